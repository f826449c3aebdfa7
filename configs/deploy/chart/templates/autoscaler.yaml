{{- if .Values.autoscaler.enabled }}
{{- $spare := int .Values.autoscaler.spareWorlds }}
{{- $least := int .Values.autoscaler.minWorlds }}
{{- $most := int .Values.autoscaler.maxWorlds }}
{{- if or (lt $spare 1) (lt $least $spare) (lt $most $least) }}
{{- fail "the autoscaler needs 0 < spareWorlds <= minWorlds <= maxWorlds" }}
{{- end }}
apiVersion: autoscaling.agones.dev/v1
kind: FleetAutoscaler
metadata:
  name: {{ include "hawser.name" . | quote }}
  labels: {{- include "hawser.labels" . | nindent 4 }}
spec:
  fleetName: {{ include "hawser.name" . | quote }}
  policy:
    type: Counter
    counter: {key: worlds, bufferSize: {{ $spare }}, minCapacity: {{ $least }}, maxCapacity: {{ $most }}}
  sync:
    type: FixedInterval
    fixedInterval: {seconds: 10}
{{- end }}

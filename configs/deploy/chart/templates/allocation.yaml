{{- if .Values.allocation.enabled }}
# Reserves room for one world. A server that is in use comes first, so that others can empty.
apiVersion: allocation.agones.dev/v1
kind: GameServerAllocation
spec:
  scheduling: Packed
  selectors:
    {{- range list "Allocated" "Ready" }}
    - gameServerState: {{ . }}
      matchLabels:
        agones.dev/fleet: {{ include "hawser.name" $ | quote }}
      counters:
        worlds: {minAvailable: 1}
        players: {minAvailable: 4}
    {{- end }}
  priorities:
    - {type: Counter, key: worlds, order: Ascending}
  counters:
    worlds: {action: Increment, amount: 1}
{{- end }}

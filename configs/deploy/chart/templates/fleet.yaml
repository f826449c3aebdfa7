apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: {{ include "hawser.name" . | quote }}
  labels: {{- include "hawser.labels" . | nindent 4 }}
spec:
  {{- if not .Values.autoscaler.enabled }}
  replicas: {{ int .Values.replicas }}
  {{- end }}
  scheduling: Packed
  template:
    metadata:
      labels: {{- include "hawser.labels" . | nindent 8 }}
    spec:
      container: hawser
      ports:
        - {name: game, containerPort: 7777, protocol: UDP, portPolicy: Dynamic}
        - {name: http, containerPort: 8000, protocol: TCP, portPolicy: {{ .Values.httpPortPolicy | quote }}}
      health: {initialDelaySeconds: 10, periodSeconds: 5, failureThreshold: 3}
      counters:
        worlds: {count: 0, capacity: {{ int .Values.config.max_worlds }}}
        players: {count: 0, capacity: {{ int .Values.config.max_clients }}}
      template:
        metadata:
          labels: {{- include "hawser.labels" . | nindent 12 }}
          annotations:
            prometheus.io/scrape: "true"
            prometheus.io/port: "8000"
            checksum/config: {{ include "hawser.config" . | sha256sum | quote }}
        spec:
          {{- include "hawser.pod" . | nindent 10 }}
          containers:
            - {{ include "hawser.container" . | indent 14 | trim }}
              args: [serve, --config, /etc/hawser/config/server.yaml]
              resources: # Agones takes amounts only as strings
                {{- range $kind, $amounts := .Values.resources }}
                {{ $kind }}:
                  {{- range $name, $amount := $amounts }}
                  {{ $name }}: {{ toJson $amount | trimAll "\"" | quote }}
                  {{- end }}
                {{- end }}
              {{- if .Values.recordings.claim }}
              env:
                - {name: POD_NAME, valueFrom: {fieldRef: {fieldPath: metadata.name}}}
                - {name: HAWSER_RESUME, value: /recordings/$(POD_NAME)}
              {{- end }}
              volumeMounts:
                - {name: config, mountPath: /etc/hawser/config, readOnly: true}
                - {name: keys, mountPath: /etc/hawser/keys, readOnly: true}
                {{- if .Values.recordings.claim }}
                - {name: recordings, mountPath: /recordings}
                {{- end }}
          volumes:
            - {name: config, configMap: {name: {{ include "hawser.name" . | quote }}}}
            - {name: keys, secret: {secretName: {{ .Values.keysSecret | quote }}}}
            {{- with .Values.recordings.claim }}
            - {name: recordings, persistentVolumeClaim: {claimName: {{ . | quote }}}}
            {{- end }}

apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ include "hawser.name" . | quote }}
  labels: {{- include "hawser.labels" . | nindent 4 }}
data:
  server.yaml: | {{- include "hawser.config" . | nindent 4 }}

{{/* Short enough for the suffixes that Agones and Jobs add. */}}
{{- define "hawser.name" -}}
{{ .Release.Name | trunc 40 | trimSuffix "-" }}
{{- end }}

{{- define "hawser.labels" -}}
app.kubernetes.io/name: hawser
app.kubernetes.io/instance: {{ .Release.Name | quote }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
{{- end }}

{{/* What the servers' pods and the verifying pods share. */}}
{{- define "hawser.pod" -}}
enableServiceLinks: false # their variables could pass for the server's settings
imagePullSecrets: {{ toJson .Values.image.pullSecrets }}
nodeSelector: {{ toJson .Values.nodeSelector }}
tolerations: {{ toJson .Values.tolerations }}
securityContext:
  runAsNonRoot: true
  runAsUser: 10001
  fsGroup: 10001
  fsGroupChangePolicy: OnRootMismatch
  seccompProfile: {type: RuntimeDefault}
{{- end }}

{{- define "hawser.container" -}}
{{- $repository := required "set image.repository to where the image is" .Values.image.repository -}}
name: hawser
image: {{ printf "%s:%v" $repository (.Values.image.tag | default .Chart.AppVersion) | quote }}
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: {drop: [ALL]}
{{- end }}

{{- define "hawser.config" -}}
{{- $fixed := dict "listen" "0.0.0.0:7777" "http" "0.0.0.0:8000" "key_file" "/etc/hawser/keys/token.key" "api_key_file" "/etc/hawser/keys/api.key" -}}
{{- range $key := concat (keys $fixed) (list "record" "resume") }}
{{- if hasKey $.Values.config $key }}{{ fail (printf "config.%s is the chart's to set" $key) }}{{ end }}
{{- end -}}
{{ toYaml (merge $fixed .Values.config) }}
{{- end }}

{{- if .Values.verify.enabled }}
apiVersion: batch/v1
kind: Job
metadata:
  name: {{ include "hawser.name" . }}-verify
  labels: {{- include "hawser.labels" . | nindent 4 }}
spec:
  completionMode: Indexed
  completions: {{ int .Values.verify.shards }}
  parallelism: {{ int .Values.verify.parallelism }}
  backoffLimitPerIndex: 2
  ttlSecondsAfterFinished: 86400
  # A bad recording would be bad again: it fails its shard, and the others go on.
  podFailurePolicy:
    rules:
      - action: FailIndex
        onExitCodes: {containerName: hawser, operator: In, values: [1, 2]}
  template:
    metadata:
      labels: {{- include "hawser.labels" . | nindent 8 }}
    spec:
      {{- include "hawser.pod" . | nindent 6 }}
      restartPolicy: Never
      automountServiceAccountToken: false
      containers:
        - {{ include "hawser.container" . | indent 10 | trim }}
          command:
            - bash
            - -c
            - | {{- .Files.Get "files/verify-shard" | replace "$" "$$" | trim | nindent 14 }}
            - verify-shard
          args: [{{ printf "/recordings/%s" .Values.verify.folder | quote }}, "{{ int .Values.verify.shards }}"]
          resources: {{ toJson .Values.verify.resources }}
          volumeMounts:
            - {name: recordings, mountPath: /recordings, readOnly: true}
      volumes:
        - name: recordings
          persistentVolumeClaim:
            claimName: {{ required "verify needs recordings.claim" .Values.recordings.claim | quote }}
            readOnly: true
{{- end }}

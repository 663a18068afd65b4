{{- $volume := .Values.hub.database.volume }}
{{- if and (include "allot.embedded" .) (not $volume.existingClaim) }}
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: allot-hub
  namespace: {{ quote .Release.Namespace }}
  labels: {{- include "allot.labels" (list . "hub") | nindent 4 }}
  annotations: {{- include "allot.keep" . | nindent 4 }}
spec:
  accessModes: [ReadWriteOnce]
  {{- with $volume.storageClass }}
  storageClassName: {{ quote . }}
  {{- end }}
  resources:
    requests: { storage: {{ quote $volume.size }} }
{{- end }}

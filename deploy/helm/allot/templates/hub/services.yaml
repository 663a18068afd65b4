{{- if include "allot.hub" . }}
{{- $services := list (list "allot-hub" "http" .Values.hub.service) }}
{{- if .Values.hub.grpc.enabled }}
{{- $services = append $services (list "allot-grpc" "grpc" .Values.hub.grpc.service) }}
{{- end }}
{{- range $services }}
{{- $port := index . 1 }}
{{- $service := last . }}
---
apiVersion: v1
kind: Service
metadata:
  name: {{ first . }}
  namespace: {{ quote $.Release.Namespace }}
  labels: {{- include "allot.labels" (list $ "hub") | nindent 4 }}
  {{- with $service.annotations }}
  annotations: {{ toJson . }}
  {{- end }}
spec:
  type: {{ $service.type }}
  selector: {{- include "allot.selector" (list $ "hub") | nindent 4 }}
  ports:
    - name: {{ $port }}
      port: {{ $service.port }}
      targetPort: {{ $port }}
      {{- /* A mesh would take a port named grpc for HTTP/2 without TLS. */}}
      appProtocol: {{ eq $port "grpc" | ternary "tcp" (include "allot.hubScheme" $) }}
      {{- with $service.nodePort }}
      nodePort: {{ . }}
      {{- end }}
{{- end }}
{{- end }}

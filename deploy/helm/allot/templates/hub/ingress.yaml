{{- $ingress := .Values.hub.ingress }}
{{- if and (include "allot.hub" .) $ingress.enabled }}
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: allot-hub
  namespace: {{ quote .Release.Namespace }}
  labels: {{- include "allot.labels" (list . "hub") | nindent 4 }}
  {{- with $ingress.annotations }}
  annotations: {{ toJson . }}
  {{- end }}
spec:
  {{- with $ingress.className }}
  ingressClassName: {{ quote . }}
  {{- end }}
  tls:
    - hosts: [{{ quote $ingress.host }}]
      {{- with $ingress.tlsSecretName }}
      secretName: {{ quote . }}
      {{- end }}
  rules:
    - host: {{ quote $ingress.host }}
      http:
        paths:
          - path: /metrics
            pathType: Prefix
            backend: { service: { name: allot-nowhere, port: { name: none } } }
          - path: /
            pathType: Prefix
            backend: { service: { name: allot-hub, port: { name: http } } }
---
# Each replica is scraped by its own address. An Ingress cannot refuse a path, so /metrics leads to this empty Service.
apiVersion: v1
kind: Service
metadata:
  name: allot-nowhere
  namespace: {{ quote .Release.Namespace }}
  labels: {{- include "allot.labels" (list . "hub") | nindent 4 }}
spec:
  ports:
    - { name: none, port: 80 }
{{- end }}

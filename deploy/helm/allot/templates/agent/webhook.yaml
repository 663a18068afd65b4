{{- if include "allot.webhook" . }}
{{- $namespace := .Release.Namespace }}
{{- $certManager := .Values.webhook.certManager.enabled }}
{{- range $object := .Files.Get "generated/agent/webhook.yaml" | include "allot.objectsIn" | fromJsonArray }}
  {{- range .webhooks }}
    {{- $_ := set .clientConfig.service "namespace" $namespace }}
    {{- range .namespaceSelector.matchExpressions }}
      {{- if has "allot" .values }}{{ $_ := set . "values" (append (without .values "allot") $namespace | uniq) }}{{ end }}
    {{- end }}
    {{- if $certManager }}
      {{- $_ := set $object.metadata "annotations" (dict "cert-manager.io/inject-ca-from" (print $namespace "/allot-webhook")) }}
    {{- end }}
  {{- end }}
  {{- /* The other objects are for the agent's own certificate. */}}
  {{- if or (not $certManager) (has .kind (list "Service" "MutatingWebhookConfiguration")) }}
{{ include "allot.adopt" (list $ "agent" .) }}
  {{- end }}
{{- end }}

{{- if $certManager }}
---
apiVersion: cert-manager.io/v1
kind: Issuer
metadata:
  name: allot-webhook
  namespace: {{ quote $namespace }}
  labels: {{- include "allot.labels" (list . "agent") | nindent 4 }}
spec:
  selfSigned: {}
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: allot-webhook
  namespace: {{ quote $namespace }}
  labels: {{- include "allot.labels" (list . "agent") | nindent 4 }}
spec:
  secretName: allot-webhook-cert
  commonName: allot-webhook
  dnsNames: [allot-webhook.{{ $namespace }}.svc]
  duration: 8760h
  issuerRef: { kind: Issuer, name: allot-webhook }
{{- end }}
{{- end }}

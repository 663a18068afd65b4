{{- $monitoring := .Values.monitoring }}
{{- $components := list }}
{{- if include "allot.hub" . }}{{ $components = append $components "hub" }}{{ end }}
{{- if include "allot.agent" . }}{{ $components = append $components "agent" }}{{ end }}
{{- if .Values.tenants.enabled }}{{ $components = append $components "tenants" }}{{ end }}

{{- if $monitoring.serviceMonitor.enabled }}
{{- $token := include "allot.metricsToken" . | fromYaml }}
{{- if and (has "hub" $components) (not (dig "tokenSecret" "name" "" $monitoring)) }}
---
apiVersion: v1
kind: Secret
metadata:
  name: {{ $token.name }}
  namespace: {{ quote .Release.Namespace }}
  labels: {{- include "allot.labels" (list . "monitoring") | nindent 4 }}
data:
  {{- /* An upgrade keeps the token that is there. */}}
  {{ quote $token.key }}: {{ lookup "v1" "Secret" .Release.Namespace $token.name | dig "data" $token.key (randAlphaNum 48 | b64enc) | quote }}
{{- end }}
{{- range $components }}
{{- $labels := include "allot.labels" (list $ .) }}
{{- $selector := include "allot.selector" (list $ .) }}
{{- if ne . "hub" }}
---
apiVersion: v1
kind: Service
metadata:
  name: allot-{{ . }}
  namespace: {{ quote $.Release.Namespace }}
  labels: {{- $labels | nindent 4 }}
spec:
  clusterIP: None
  selector: {{- $selector | nindent 4 }}
  ports:
    - { name: http, port: 8081, targetPort: http }
{{- end }}
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: allot-{{ . }}
  namespace: {{ quote $.Release.Namespace }}
  labels: {{- merge (fromYaml $labels) $monitoring.serviceMonitor.labels | toYaml | nindent 4 }}
spec:
  selector:
    matchLabels: {{- $selector | nindent 6 }}
  endpoints:
    - port: http
      {{- if eq . "hub" }}
      # Its cluster and namespace labels are those of what it reports on.
      honorLabels: true
      authorization: { type: Bearer, credentials: {{ toJson $token }} }
      scheme: {{ include "allot.hubScheme" $ }}
      {{- with $monitoring.serviceMonitor.tlsConfig }}
      tlsConfig: {{ toJson . }}
      {{- end }}
      {{- end }}
{{- end }}
{{- end }}

{{- if $monitoring.prometheusRule.enabled }}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: allot
  namespace: {{ quote .Release.Namespace }}
  labels: {{- merge (include "allot.labels" (list . "monitoring") | fromYaml) $monitoring.prometheusRule.labels | toYaml | nindent 4 }}
spec:
  groups:
    {{- if has "hub" $components }}
    {{- (.Files.Get "generated/monitoring/hub-alerts.yaml" | fromYaml).groups | toYaml | nindent 4 }}
    {{- end }}
    {{- if without $components "hub" }}
    {{- (.Files.Get "generated/monitoring/agent-alerts.yaml" | fromYaml).groups | toYaml | nindent 4 }}
    {{- end }}
{{- end }}

{{- if $monitoring.dashboard.enabled }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: allot-dashboard
  namespace: {{ quote .Release.Namespace }}
  labels: {{- merge (include "allot.labels" (list . "monitoring") | fromYaml) $monitoring.dashboard.labels | toYaml | nindent 4 }}
data:
  allot.json: {{ .Files.Get "generated/monitoring/dashboard.json" | quote }}
{{- end }}

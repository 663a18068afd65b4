{{/* What runs. Each of these gives some text, or none. */}}

{{- define "allot.hub" -}}
{{- if ne .Values.global.mode "spoke" }}true{{ end -}}
{{- end }}

{{- define "allot.embedded" -}}
{{- if and (include "allot.hub" .) (not .Values.hub.database.urlSecret.name) }}true{{ end -}}
{{- end }}

{{- define "allot.rightsizing" -}}
{{- if and (ne .Values.global.mode "hub") .Values.agent.rightsizing }}rightsizing{{ end -}}
{{- end }}

{{- define "allot.leases" -}}
{{- if .Values.agent.leaseNamespaces }}leases{{ end -}}
{{- end }}

{{/* The agent's --controllers. */}}
{{- define "allot.agent" -}}
{{- list (include "allot.rightsizing" .) (include "allot.leases" .) | compact | join "," -}}
{{- end }}

{{/* The webhook of a read-only agent would change nothing, while the right to configure it reaches every new pod. */}}
{{- define "allot.webhook" -}}
{{- if and .Values.webhook.enabled (not .Values.agent.readOnly) }}true{{ end -}}
{{- end }}

{{/* Addresses. */}}

{{- define "allot.anyHost" -}}
{{- ternary "[::]" "0.0.0.0" .Values.global.ipv6 -}}
{{- end }}

{{- define "allot.hubScheme" -}}
{{- if .Values.hub.tlsSecretName }}https{{ else }}http{{ end -}}
{{- end }}

{{- define "allot.hubUrl" -}}
{{- if .Values.agent.hub.url -}}
{{ .Values.agent.hub.url }}
{{- else if include "allot.hub" . -}}
{{ include "allot.hubScheme" . }}://allot-hub.{{ .Release.Namespace }}.svc:{{ .Values.hub.service.port }}
{{- end -}}
{{- end }}

{{- define "allot.publicUrl" -}}
{{- if .Values.hub.publicUrl -}}
{{ .Values.hub.publicUrl }}
{{- else if .Values.hub.ingress.enabled -}}
https://{{ .Values.hub.ingress.host }}
{{- end -}}
{{- end }}

{{/* Labels. These take the root and a component: hub, agent or tenants. */}}

{{- define "allot.selector" -}}
app.kubernetes.io/name: allot-{{ index . 1 }}
app.kubernetes.io/instance: {{ (first .).Release.Name | quote }}
{{- end }}

{{- define "allot.labels" -}}
{{ include "allot.selector" . }}
app.kubernetes.io/part-of: allot
app.kubernetes.io/version: {{ (first .).Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ (first .).Release.Service }}
{{- end }}

{{/* For what must outlive the release. */}}
{{- define "allot.keep" -}}
helm.sh/resource-policy: keep
argocd.argoproj.io/sync-options: Prune=false,Delete=false
{{- end }}

{{/* Takes a variable's name and a { name, key }. */}}
{{- define "allot.secretVariable" -}}
{{- $secret := index . 1 -}}
{{- if $secret.name -}}
- name: {{ first . }}
  valueFrom: { secretKeyRef: {{ toJson $secret }} }
{{- end -}}
{{- end }}

{{/* Takes a file's path and a { name, key }. */}}
{{- define "allot.secretFile" -}}
{{- $secret := index . 1 -}}
{{- if $secret.name -}}
- secret: {{ dict "name" $secret.name "items" (list (dict "key" $secret.key "path" (first .))) | toJson }}
{{- end -}}
{{- end }}

{{/* Takes the start of two files' names, and the name of a kubernetes.io/tls Secret. */}}
{{- define "allot.keyPairFiles" -}}
{{- if index . 1 -}}
- secret:
    name: {{ index . 1 | quote }}
    items:
      - { key: tls.crt, path: {{ first . }}.crt }
      - { key: tls.key, path: {{ first . }}.key }
{{- end -}}
{{- end }}

{{/* How the agent and the tenant controller reach the hub, as a part of a `pod` for allot.workload. */}}
{{- define "allot.hubConnection" -}}
{{- $hub := .Values.agent.hub -}}
{{- with include "allot.hubUrl" . -}}
flags:
  hub-url: {{ quote . }}
  cluster: {{ quote $.Values.global.clusterName }}
  hub-ca: {{ if $hub.caSecret.name }}/etc/allot/hub-ca.crt{{ end }}
env:
{{ include "allot.secretVariable" (list "ALLOT_AGENT_TOKEN" $hub.tokenSecret) }}
secrets:
{{ include "allot.secretFile" (list "hub-ca.crt" $hub.caSecret) }}
{{- end -}}
{{- end }}

{{/* The { name, key } of the token for the hub's /metrics. After --reuse-values, monitoring.tokenSecret may be absent. */}}
{{- define "allot.metricsToken" -}}
{{- $own := .Values.monitoring.tokenSecret | default dict -}}
name: {{ $own.name | default (ternary "allot-metrics" "" .Values.monitoring.serviceMonitor.enabled) | quote }}
key: {{ $own.key | default "token" | quote }}
{{- end }}

{{/* Which series in the metrics store are this cluster's. */}}
{{- define "allot.series" -}}
{{- $health := .Values.agent.health -}}
clusterLabel: {{ quote $health.clusterLabel }}
{{- if $health.clusterLabel }}
clusterLabelValue: {{ $health.clusterLabelValue | default .Values.global.clusterName | quote }}
{{- end }}
extraMatchers: {{- toYaml $health.extraMatchers | nindent 2 }}
{{- end }}

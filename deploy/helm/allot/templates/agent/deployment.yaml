{{- define "allot.agentPod" -}}
{{- $agent := .Values.agent -}}
{{- $health := $agent.health -}}
command: agent
flags:
  controllers: {{ include "allot.agent" . }}
  namespace: {{ quote .Release.Namespace }}
  health-listen: "{{ include "allot.anyHost" . }}:8081"
  read-only: {{ $agent.readOnly }}
  kubelet-metrics: {{ $health.kubeletMetrics }}
  {{- if $health.prometheusUrl }}
  {{- $series := include "allot.series" . | fromYaml }}
  prometheus-url: {{ quote $health.prometheusUrl }}
  cluster-label: {{ quote $series.clusterLabel }}
  cluster-label-value: {{ quote $series.clusterLabelValue }}
  matcher: {{- toYaml $series.extraMatchers | nindent 4 }}
  {{- end }}
  {{- if $health.bearerTokenSecret.name }}
  prometheus-bearer-token-file: /etc/allot/prometheus-token
  {{- end }}
  {{- if $agent.clusterDefaults }}
  cluster-defaults: /etc/allot/cluster-defaults.json
  {{- end }}
  {{- if $agent.freezeWindows }}
  freeze-windows: /etc/allot/freeze-windows.json
  {{- end }}
  {{- if include "allot.webhook" . }}
  webhook-listen: "{{ include "allot.anyHost" . }}:9443"
  {{- if .Values.webhook.certManager.enabled }}
  webhook-cert: /etc/allot/webhook.crt
  webhook-key: /etc/allot/webhook.key
  {{- end }}
  {{- end }}
secrets:
{{ include "allot.secretFile" (list "prometheus-token" $health.bearerTokenSecret) }}
{{- if and (include "allot.webhook" .) .Values.webhook.certManager.enabled }}
{{ include "allot.keyPairFiles" (list "webhook" "allot-webhook-cert") }}
{{- end }}
files:
  {{- with $agent.clusterDefaults }}
  cluster-defaults.json: {{- toYaml . | nindent 4 }}
  {{- end }}
  {{- with $agent.freezeWindows }}
  freeze-windows.json: {{- toYaml . | nindent 4 }}
  {{- end }}
ports:
  http: 8081
  {{- if include "allot.webhook" . }}
  webhook: 9443
stopping: { delay: 5, grace: 30 }
  {{- end }}
{{- end }}

{{- if include "allot.agent" . }}
{{- $pod := include "allot.agentPod" . | fromYaml }}
{{- $connection := include "allot.hubConnection" . | fromYaml }}
{{- $secrets := concat ($pod.secrets | default list) ($connection.secrets | default list) }}
{{ include "allot.workload" (list . "agent" (set (merge $pod $connection) "secrets" $secrets)) }}
{{- end }}

{{- define "allot.hubPod" -}}
{{- $hub := .Values.hub -}}
{{- $metricsToken := include "allot.metricsToken" . | fromYaml -}}
command: serve
scheme: {{ include "allot.hubScheme" . }}
flags:
  listen: "{{ include "allot.anyHost" . }}:8080"
  public-url: {{ include "allot.publicUrl" . | quote }}
  chart-version: {{ quote .Chart.Version }}
  image-registry: {{ quote .Values.global.imageRegistry }}
  config: /etc/allot/config.json
  {{- if include "allot.embedded" . }}
  data-dir: /var/lib/allot/hub
  {{- end }}
  {{- if $hub.secretsKeySecret.name }}
  secrets-key-file: /etc/allot/secrets.key
  {{- end }}
  prometheus-url: {{ quote $hub.prometheus.url }}
  {{- if $hub.prometheus.bearerTokenSecret.name }}
  prometheus-bearer-token-file: /etc/allot/prometheus-token
  {{- end }}
  {{- if $metricsToken.name }}
  metrics-token-file: /etc/allot/metrics-token
  {{- end }}
  {{- if $hub.tlsSecretName }}
  tls-cert: /etc/allot/http.crt
  tls-key: /etc/allot/http.key
  {{- else }}
  allow-plain-http: true
  {{- end }}
  {{- if $hub.grpc.enabled }}
  grpc-listen: "{{ include "allot.anyHost" . }}:8082"
  grpc-advertise: {{ $hub.grpc.advertise | default (print "allot-grpc." .Release.Namespace ".svc:" $hub.grpc.service.port) | quote }}
  grpc-drain: {{ int $hub.grpc.drainSeconds }}s
  {{- if $hub.grpc.tlsSecretName }}
  grpc-tls-cert: /etc/allot/grpc.crt
  grpc-tls-key: /etc/allot/grpc.key
  {{- end }}
  {{- else }}
  disable-grpc: true
  {{- end }}
env:
{{ include "allot.secretVariable" (list "ALLOT_ADMIN_TOKEN" $hub.admin.tokenSecret) }}
{{ include "allot.secretVariable" (list "ALLOT_ADMIN_PASSWORD" $hub.admin.passwordSecret) }}
{{ include "allot.secretVariable" (list "ALLOT_DATABASE_URL" $hub.database.urlSecret) }}
secrets:
{{ include "allot.secretFile" (list "secrets.key" $hub.secretsKeySecret) }}
{{ include "allot.secretFile" (list "prometheus-token" $hub.prometheus.bearerTokenSecret) }}
{{ include "allot.secretFile" (list "metrics-token" $metricsToken) }}
{{ include "allot.keyPairFiles" (list "http" $hub.tlsSecretName) }}
{{ include "allot.keyPairFiles" (list "grpc" $hub.grpc.tlsSecretName) }}
{{- if eq .Values.global.mode "all" }}
{{ include "allot.secretFile" (list "agent-token" .Values.agent.hub.tokenSecret) }}
{{- end }}
files:
  config.json: {{- include "allot.hubConfig" . | nindent 4 }}
ports:
  http: 8080
  {{- if $hub.grpc.enabled }}
  grpc: 8082
  {{- end }}
{{- if include "allot.embedded" . }}
claim: {{ $hub.database.volume.existingClaim | default "allot-hub" | quote }}
{{- end }}
{{- /* After the tunnels, requests get ten seconds. */}}
stopping: { delay: 5, grace: {{ add $hub.grpc.drainSeconds 20 }} }
{{- end }}

{{- /* In the mode `all`, the file registers this cluster with the agent's token. An entry of that name refines it. */}}
{{- define "allot.hubConfig" -}}
{{- $config := deepCopy .Values.hub.config -}}
{{- if eq .Values.global.mode "all" -}}
  {{- $own := dict "name" .Values.global.clusterName "environment" "prod" -}}
  {{- $_ := set $own "metrics" (include "allot.series" . | fromYaml) -}}
  {{- $others := list -}}
  {{- range $config.clusters -}}
    {{- if eq .name $own.name }}{{ $own = mergeOverwrite $own . }}{{ else }}{{ $others = append $others . }}{{ end -}}
  {{- end -}}
  {{- $_ := set $own "agentTokens" (append ($own.agentTokens | default list) (dict "file" "agent-token")) -}}
  {{- $_ := set $config "clusters" (append $others $own) -}}
{{- end -}}
{{- toYaml $config -}}
{{- end }}

{{- if include "allot.hub" . }}
{{ include "allot.workload" (list . "hub" (include "allot.hubPod" . | fromYaml)) }}
{{- end }}

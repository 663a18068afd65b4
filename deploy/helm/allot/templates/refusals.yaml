{{- /* What values.schema.json cannot say in a sentence. Each entry is a condition, then the cause and the fix. */}}
{{- $mode := .Values.global.mode }}
{{- $hub := .Values.hub }}
{{- $agent := .Values.agent }}
{{- $health := $agent.health }}
{{- $hasHub := include "allot.hub" . }}
{{- $hasAgent := include "allot.agent" . }}
{{- $hubUrl := include "allot.hubUrl" . }}

{{- $refusals := list
  (and (include "allot.embedded" .) (gt (int $hub.replicas) 1))
  "hub.replicas: the embedded database serves one replica. Set hub.database.urlSecret.name to use PostgreSQL, or run one."

  (and $hasHub $hub.database.urlSecret.name (not $hub.secretsKeySecret.name))
  "hub.secretsKeySecret.name: PostgreSQL needs a key that all replicas share. Make one with: openssl rand -base64 32"

  (and $hub.ingress.enabled (not $hub.ingress.host))
  "hub.ingress.host: the ingress needs the hub's host name."

  (and (ne $hub.service.type "ClusterIP") (not $hub.tlsSecretName))
  "hub.service.type: plain HTTP would carry tokens outside the cluster. Set hub.tlsSecretName, or use hub.ingress."

  (and $hub.grpc.enabled (ne $hub.grpc.service.type "ClusterIP") (not $hub.grpc.advertise))
  "hub.grpc.advertise: jmp opens each tunnel at this address. Give the host:port that leads to the Service from outside."

  (and (eq $mode "hub") (or $agent.leaseNamespaces .Values.tenants.enabled .Values.webhook.enabled))
  "global.mode: the mode hub runs no agent. Use all for agent.leaseNamespaces, tenants.enabled or webhook.enabled."

  (and (eq $mode "spoke") (not $hasAgent) (not .Values.tenants.enabled))
  "agent.rightsizing: nothing would run. Turn it on, or set agent.leaseNamespaces or tenants.enabled."

  (and $hasAgent (not $hubUrl))
  "agent.hub.url: the agent needs the address of its hub."

  (and (ne $mode "hub") $hubUrl (not .Values.global.clusterName))
  "global.clusterName: give the name that this cluster has on the hub."

  (not $agent.leaderElection)
  "agent.leaderElection: the agent always elects a leader, since even one replica overlaps with the next in an upgrade."

  (has .Release.Namespace $agent.leaseNamespaces)
  "agent.leaseNamespaces: the agent could read Allot's own Secrets. Keep the lab in another namespace than the release."

  (and .Values.webhook.enabled (not $agent.rightsizing))
  "webhook.enabled: the webhook belongs to rightsizing. Turn agent.rightsizing on, or the webhook off."

  (and $health.kubeletMetrics $health.prometheusUrl)
  "agent.health.kubeletMetrics: choose either this or agent.health.prometheusUrl."

  (and $health.kubeletMetrics $agent.readOnly)
  "agent.health.kubeletMetrics: it would let a read-only agent run commands in pods, and only changes need it. Turn it off."
}}

{{- /* An install snippet names the same release as a hub may have. Argo CD and `helm template` cannot look this up. */}}
{{- if not $hasHub }}
  {{- $running := lookup "apps/v1" "Deployment" .Release.Namespace "allot-hub" }}
  {{- $refusals = concat $refusals (list
    (eq (dig "metadata" "annotations" "meta.helm.sh/release-name" "" $running) .Release.Name)
    "global.mode: this release runs the hub, which spoke would remove. Use all, or first delete the Deployment allot-hub."
  ) }}
{{- end }}

{{- range $path, $url := dict "hub.prometheus.url" $hub.prometheus.url "agent.health.prometheusUrl" $health.prometheusUrl "agent.hub.url" $agent.hub.url "tenants.chart" .Values.tenants.chart }}
  {{- $refusals = concat $refusals (list
    (regexMatch "^\\w+://[^/]*@" $url)
    (print $path ": the password would show in the pod's spec. Leave it out of the URL, and supply it from a Secret.")
  ) }}
{{- end }}

{{- $secret := "(DATABASE_URL|TOKEN|PASSWORD|BASIC_AUTH|CLIENT_SECRET)" }}
{{- range $component := list "hub" "agent" "tenants" }}
  {{- $own := get $.Values $component }}
  {{- $inPlainText := list }}
  {{- range $own.extraEnv }}{{ if .value }}{{ $inPlainText = append $inPlainText .name }}{{ end }}{{ end }}
  {{- range $own.extraArgs }}
    {{- $inPlainText = append $inPlainText (regexFind "^--[a-z-]+" . | replace "--" "allot-" | replace "-" "_" | upper) }}
  {{- end }}
  {{- range $inPlainText }}
    {{- $refusals = concat $refusals (list
      (regexMatch (print "^ALLOT_(.*_)?" $secret "$") .)
      (printf "%s: %s is a secret. Set it in %s.extraEnv, with valueFrom.secretKeyRef." $component . $component)
    ) }}
  {{- end }}
{{- end }}

{{- $messages := list }}
{{- range chunk 2 $refusals }}{{ if first . }}{{ $messages = append $messages (last .) }}{{ end }}{{ end }}
{{- with $messages }}{{ fail (print "\n" (join "\n" .)) }}{{ end }}

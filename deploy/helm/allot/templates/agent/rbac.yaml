{{- if include "allot.rightsizing" . }}
{{- range .Files.Get "generated/agent/rbac.yaml" | include "allot.objectsIn" | fromJsonArray }}
  {{- if and $.Values.agent.readOnly (eq .kind "ClusterRole") }}
    {{- /* What stays is named here, so that a right to write which the manifest gains later is left out too. */}}
    {{- $rules := list }}
    {{- range .rules }}
      {{- $onlyReads := not (without .verbs "get" "list" "watch") }}
      {{- $onlyAdvises := or (not (without .apiGroups "kerf.getkerf.dev")) (not (without .resources "events")) }}
      {{- if or $onlyReads $onlyAdvises }}{{ $rules = append $rules . }}{{ end }}
    {{- end }}
    {{- $_ := set . "rules" $rules }}
  {{- end }}
{{ include "allot.adopt" (list $ "agent" .) }}
{{- end }}
{{- if .Values.agent.health.kubeletMetrics }}
{{ include "allot.manifest" (list . "agent" "agent/optional/kubelet-metrics.yaml") }}
{{- end }}
{{- end }}

{{- if include "allot.leases" . }}
{{ include "allot.manifest" (list . "agent" "agent/leases.yaml") }}
{{- range .Values.agent.leaseNamespaces }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: allot-agent-leases
  namespace: {{ quote . }}
  labels: {{- include "allot.labels" (list $ "agent") | nindent 4 }}
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: allot-agent-leases }
subjects:
  - { kind: ServiceAccount, name: allot-agent, namespace: {{ quote $.Release.Namespace }} }
{{- end }}
{{- end }}

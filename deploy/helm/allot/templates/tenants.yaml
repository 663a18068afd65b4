{{- define "allot.tenantsPod" -}}
{{- $tenants := .Values.tenants -}}
command: agent
flags:
  controllers: tenants
  namespace: {{ quote .Release.Namespace }}
  health-listen: "{{ include "allot.anyHost" . }}:8081"
  tenant-chart: {{ quote $tenants.chart }}
  tenant-chart-version: {{ quote $tenants.chartVersion }}
{{- with $tenants.values }}
  tenant-values: /etc/allot/tenant-values.json
files:
  tenant-values.json: {{- toYaml . | nindent 4 }}
{{- end }}
ports:
  http: 8081
{{- end }}

{{- if .Values.tenants.enabled }}
{{- $pod := merge (include "allot.tenantsPod" . | fromYaml) (include "allot.hubConnection" . | fromYaml) }}
{{ include "allot.workload" (list . "tenants" $pod) }}
{{ include "allot.manifest" (list . "tenants" "tenants/rbac.yaml") }}
{{ include "allot.manifest" (list . "tenants" "tenants/deletion-protection.yaml") }}
{{- end }}

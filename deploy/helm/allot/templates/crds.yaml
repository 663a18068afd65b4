{{- /* Helm never upgrades what is in a chart's crds/ folder, so these are templates. */}}
{{- if .Values.crds.install }}
{{- $wanted := dict
  "kerf.getkerf.dev" (include "allot.rightsizing" .)
  "jumpstarter.dev" (include "allot.leases" .)
  "kubespaces.io" .Values.tenants.enabled
}}
{{- range $path, $_ := .Files.Glob "generated/crds/*" }}
{{- $crd := $.Files.Get $path | fromYaml }}
{{- if get $wanted $crd.spec.group }}
{{- $_ := set $crd.metadata "annotations" (merge (include "allot.keep" $ | fromYaml) ($crd.metadata.annotations | default dict)) }}
---
{{ toYaml $crd }}
{{- end }}
{{- end }}
{{- end }}

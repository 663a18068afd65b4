{{/*
The chart has no roles or CRDs of its own. It installs the plain manifests, which `make generate` copies to generated/.
*/}}

{{/* Takes a file's text, and gives its objects as a JSON list. Namespaces and accounts come from elsewhere. */}}
{{- define "allot.objectsIn" -}}
{{- $objects := list -}}
{{- range regexSplit "(?m)^---\\s*$" . -1 -}}
  {{- $object := fromYaml . -}}
  {{- if not $object.kind }}{{ fail "A manifest in the chart's generated/ is missing or damaged. Run: make generate" }}{{ end -}}
  {{- if not (has $object.kind (list "Namespace" "ServiceAccount")) }}{{ $objects = append $objects $object }}{{ end -}}
{{- end -}}
{{- toJson $objects -}}
{{- end }}

{{/* Takes the root, a component and an object, and moves that into the release. */}}
{{- define "allot.adopt" -}}
{{- $namespace := (first .).Release.Namespace -}}
{{- $object := last . -}}
{{- $_ := set $object.metadata "labels" (include "allot.labels" . | fromYaml) -}}
{{- range concat (list $object.metadata) ($object.subjects | default list) -}}
  {{- if .namespace }}{{ $_ := set . "namespace" $namespace }}{{ end -}}
{{- end }}
---
{{ toYaml $object }}
{{- end }}

{{/* Takes the root, a component and the path of a manifest. */}}
{{- define "allot.manifest" -}}
{{- range (first .).Files.Get (print "generated/" (last .)) | include "allot.objectsIn" | fromJsonArray -}}
{{ include "allot.adopt" (append (initial $) .) }}
{{- end -}}
{{- end }}

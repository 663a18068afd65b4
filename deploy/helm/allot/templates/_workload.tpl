{{/*
The ServiceAccount, Deployment and disruption budget of a component. Takes the root, the component and its `pod`:

  command   serve or agent
  flags     by name. One that is empty or false is left out, and a list repeats the flag
  env       variables
  files     content by name, for a ConfigMap. A change restarts the pods
  secrets   sources of a projected volume. They share /etc/allot with the files
  ports     numbers by name. `http` answers the probes, with `scheme`
  claim     a volume for /var/lib/allot
  stopping  seconds: `delay` before SIGTERM, and `grace` in all
*/}}
{{- define "allot.workload" -}}
{{- $root := first . -}}
{{- $component := index . 1 -}}
{{- $pod := last . -}}
{{- with $pod.Error }}{{ fail . }}{{ end -}}
{{- $name := print "allot-" $component -}}
{{- $own := get $root.Values $component -}}
{{- $labels := include "allot.labels" . -}}
{{- $selector := include "allot.selector" . -}}
{{- $sources := $pod.secrets | default list -}}
{{- if $pod.files }}{{ $sources = append $sources (dict "configMap" (dict "name" (print $name "-files"))) }}{{ end -}}
{{- $scheme := $pod.scheme | default "http" | upper -}}
apiVersion: v1
kind: ServiceAccount
metadata:
  name: {{ $name }}
  namespace: {{ quote $root.Release.Namespace }}
  labels: {{- $labels | nindent 4 }}
  {{- with $own.serviceAccountAnnotations }}
  annotations: {{ toJson . }}
  {{- end }}
{{- with $pod.files }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ $name }}-files
  namespace: {{ quote $root.Release.Namespace }}
  labels: {{- $labels | nindent 4 }}
data:
  {{- range $file, $content := . }}
  {{ $file }}: {{ toJson $content | quote }}
  {{- end }}
{{- end }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ $name }}
  namespace: {{ quote $root.Release.Namespace }}
  labels: {{- $labels | nindent 4 }}
spec:
  replicas: {{ $own.replicas }}
  strategy:
    {{- if $pod.claim }}
    type: Recreate
    {{- else }}
    type: RollingUpdate
    rollingUpdate: { maxSurge: 1, maxUnavailable: 0 }
    {{- end }}
  selector:
    matchLabels: {{- $selector | nindent 6 }}
  template:
    metadata:
      labels: {{- merge (fromYaml $labels) ($own.podLabels | default dict) | toYaml | nindent 8 }}
      annotations: {{- merge (dict "checksum/files" (toJson $pod.files | sha256sum)) ($own.podAnnotations | default dict) | toYaml | nindent 8 }}
    spec:
      serviceAccountName: {{ $name }}
      automountServiceAccountToken: {{ eq $pod.command "agent" }}
      {{- /* The variables of a Service named allot-… would look like settings. */}}
      enableServiceLinks: false
      securityContext: {{- toYaml $root.Values.podSecurityContext | nindent 8 }}
      terminationGracePeriodSeconds: {{ dig "stopping" "grace" 30 $pod }}
      {{- with $root.Values.image.pullSecrets }}
      imagePullSecrets:
        {{- range . }}
        - name: {{ quote . }}
        {{- end }}
      {{- end }}
      {{- with pick $own "nodeSelector" "tolerations" "affinity" "priorityClassName" "topologySpreadConstraints" }}
      {{- toYaml . | nindent 6 }}
      {{- end }}
      {{- if not (hasKey $own "topologySpreadConstraints") }}
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {{- $selector | nindent 14 }}
      {{- end }}
      containers:
        - name: {{ $component }}
          image: {{ include "allot.image" $root | quote }}
          imagePullPolicy: {{ $root.Values.image.pullPolicy }}
          args:
            - {{ $pod.command }}
            {{- include "allot.arguments" $pod.flags | indent 12 }}
            {{- range $own.extraArgs }}
            - {{ quote . }}
            {{- end }}
          {{- with concat ($pod.env | default list) ($own.extraEnv | default list) }}
          env: {{- toYaml . | nindent 12 }}
          {{- end }}
          ports:
            {{- range $port, $number := $pod.ports }}
            - { name: {{ $port }}, containerPort: {{ $number }} }
            {{- end }}
          {{- /* The hub opens its port only after its migrations, which get ten minutes. */}}
          startupProbe:
            httpGet: { path: /healthz, port: http, scheme: {{ $scheme }} }
            periodSeconds: 2
            timeoutSeconds: 2
            failureThreshold: 300
          livenessProbe:
            httpGet: { path: /healthz, port: http, scheme: {{ $scheme }} }
            periodSeconds: 20
            timeoutSeconds: 10
            failureThreshold: 6
          readinessProbe:
            httpGet: { path: /readyz, port: http, scheme: {{ $scheme }} }
            periodSeconds: 10
            timeoutSeconds: 5
          {{- with dig "stopping" "delay" 0 $pod }}
          {{- /* Until the Services have stopped sending it new connections. */}}
          lifecycle:
            preStop: { sleep: { seconds: {{ . }} } }
          {{- end }}
          resources: {{- toYaml ($own.resources | default dict) | nindent 12 }}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: tmp, mountPath: /tmp }
            {{- if $sources }}
            - { name: files, mountPath: /etc/allot, readOnly: true }
            {{- end }}
            {{- if $pod.claim }}
            - { name: data, mountPath: /var/lib/allot }
            {{- end }}
            {{- with $own.extraVolumeMounts }}
            {{- toYaml . | nindent 12 }}
            {{- end }}
      volumes:
        - { name: tmp, emptyDir: {} }
        {{- with $sources }}
        - name: files
          projected:
            sources: {{- toYaml . | nindent 14 }}
        {{- end }}
        {{- with $pod.claim }}
        - { name: data, persistentVolumeClaim: { claimName: {{ quote . }} } }
        {{- end }}
        {{- with $own.extraVolumes }}
        {{- toYaml . | nindent 8 }}
        {{- end }}
{{- if gt (int $own.replicas) 1 }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: {{ $name }}
  namespace: {{ quote $root.Release.Namespace }}
  labels: {{- $labels | nindent 4 }}
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {{- $selector | nindent 6 }}
{{- end }}
{{- end }}

{{- define "allot.image" -}}
{{- $image := .Values.image -}}
{{- list (trimSuffix "/" .Values.global.imageRegistry) $image.repository | compact | join "/" -}}
{{- if $image.digest }}@{{ $image.digest }}{{ else }}:{{ $image.tag | default .Chart.AppVersion }}{{ end -}}
{{- end }}

{{/* The kubelet would replace $(NAME) by a variable, such as the token. It reads $$ as $. */}}
{{- define "allot.arguments" -}}
{{- range $flag, $value := . -}}
  {{- range ternary $value (list $value) (kindIs "slice" $value) | compact }}
- {{ ternary (print "--" $flag) (print "--" $flag "=" .) (kindIs "bool" .) | replace "$" "$$" | quote }}
  {{- end -}}
{{- end -}}
{{- end }}

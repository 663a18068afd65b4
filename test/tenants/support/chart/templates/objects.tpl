{{- $name := .Release.Name }}
{{- $namespace := .Release.Namespace }}
{{- $set := .Values.controlPlane.statefulSet }}
{{- $claim := $set.persistence.volumeClaim }}
{{- $labels := dict "app" "vcluster" "release" $name | toJson }}
{{- range list "vc" "vc-workload" }}
---
apiVersion: v1
kind: ServiceAccount
metadata: { name: {{ . }}-{{ $name }}, namespace: {{ $namespace }}, labels: {{ $labels }} }
{{- end }}
---
apiVersion: v1
kind: Secret
metadata: { name: vc-config-{{ $name }}, namespace: {{ $namespace }}, labels: {{ $labels }} }
data:
  config.yaml: {{ toYaml .Values | b64enc }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: { name: vc-{{ $name }}-v-{{ $namespace }}, labels: {{ $labels }} }
rules:
  - { apiGroups: [''], resources: [nodes], verbs: [get, list, watch] }
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: { name: vc-{{ $name }}-v-{{ $namespace }}, labels: {{ $labels }} }
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: vc-{{ $name }}-v-{{ $namespace }} }
subjects:
  - { kind: ServiceAccount, name: vc-{{ $name }}, namespace: {{ $namespace }} }
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: { name: vc-{{ $name }}, namespace: {{ $namespace }}, labels: {{ $labels }} }
rules:
  - { apiGroups: [''], resources: [pods, pods/exec, secrets, services, persistentvolumeclaims], verbs: ['*'] }
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: { name: vc-{{ $name }}, namespace: {{ $namespace }}, labels: {{ $labels }} }
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: Role, name: vc-{{ $name }} }
subjects:
  - { kind: ServiceAccount, name: vc-{{ $name }}, namespace: {{ $namespace }} }
---
apiVersion: v1
kind: Service
metadata: { name: {{ $name }}, namespace: {{ $namespace }}, labels: {{ $labels }} }
spec:
  selector: {{ $labels }}
  ports:
    - { name: https, port: 443, targetPort: 8443 }
    - { name: kubelet, port: 10250, targetPort: 8443 }
{{- if $claim.enabled }}
---
apiVersion: v1
kind: Service
metadata: { name: {{ $name }}-headless, namespace: {{ $namespace }}, labels: {{ $labels }} }
spec:
  clusterIP: None
  selector: {{ $labels }}
  ports:
    - { name: https, port: 443, targetPort: 8443 }
{{- end }}
---
apiVersion: apps/v1
kind: {{ ternary "StatefulSet" "Deployment" $claim.enabled }}
metadata: { name: {{ $name }}, namespace: {{ $namespace }}, labels: {{ $labels }} }
spec:
  replicas: {{ $set.highAvailability.replicas }}
  selector: { matchLabels: {{ $labels }} }
  {{- if $claim.enabled }}
  serviceName: {{ $name }}-headless
  podManagementPolicy: Parallel
  volumeClaimTemplates:
    - metadata: { name: data }
      spec:
        accessModes: [ReadWriteOnce]
        resources: { requests: { storage: {{ $claim.size }} } }
  {{- end }}
  template:
    metadata:
      labels: {{ $labels }}
      annotations: { configHash: {{ toYaml .Values | sha256sum | quote }} }
    spec:
      serviceAccountName: vc-{{ $name }}
      initContainers:
        - name: kubernetes
          image: stand-in.invalid/kubernetes:{{ .Values.controlPlane.distro.k8s.image.tag }}
      containers:
        - name: syncer
          image: stand-in.invalid/vcluster:{{ .Chart.Version }}
          resources: {{ toJson $set.resources }}

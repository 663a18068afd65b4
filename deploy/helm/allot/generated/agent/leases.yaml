# Generated from deploy/agent/leases.yaml. Do not edit.
# What the agent needs for device leases, beside rbac.yaml. The ClusterRole can read Secrets, so it is bound only in
# the namespaces that hold a lab, each with:
#
#   kubectl -n lab create rolebinding allot-agent-leases --clusterrole allot-agent-leases --serviceaccount allot:allot-agent
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: allot-agent-leases
rules:
  # It creates and deletes only its mirrors of the hub's objects.
  - apiGroups: [jumpstarter.dev]
    resources: [leases, exporters, clients, exporteraccesspolicies]
    verbs: [list, watch, create, patch, delete]
  - apiGroups: [jumpstarter.dev]
    resources: [leases/status, exporters/status, clients/status]
    verbs: [patch]
  # The tokens of clients and exporters. RBAC cannot limit this to names that end in -client or -exporter.
  - apiGroups: ['']
    resources: [secrets]
    verbs: [get, list, watch, create, patch]
  # The certificate that `jmp admin` puts into config files. RBAC cannot limit `create` to a name.
  - apiGroups: ['']
    resources: [configmaps]
    resourceNames: [jumpstarter-service-ca-cert]
    verbs: [list, watch, patch]
  - apiGroups: ['']
    resources: [configmaps, events]
    verbs: [create]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: allot-agent-leases
  namespace: allot
rules:
  # Leader election, and the hub's epoch and namespaces.
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [create]
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    resourceNames: [allot-agent-leases]
    verbs: [get, update]
  - apiGroups: ['']
    resources: [configmaps]
    verbs: [create]
  - apiGroups: ['']
    resources: [configmaps]
    resourceNames: [allot-agent-leases]
    verbs: [get, patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: allot-agent-leases
  namespace: allot
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: Role, name: allot-agent-leases }
subjects:
  - { kind: ServiceAccount, name: allot-agent, namespace: allot }

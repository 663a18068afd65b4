# Generated from deploy/tenants/rbac.yaml. Do not edit.
# The tenant controller's identity, for `allot agent --controllers tenants`. It reads every Secret, and creates and
# binds the roles that vCluster's chart holds, which amounts to cluster-admin. So it has an account of its own, and
# whoever may write a Tenant's valuesOverrides must be trusted as much.
apiVersion: v1
kind: Namespace
metadata:
  name: allot
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: allot-tenants
  namespace: allot
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: allot-tenants
rules:
  - apiGroups: [kubespaces.io]
    resources: [tenants]
    verbs: [get, list, watch, create, patch, update, delete]
  - apiGroups: [kubespaces.io]
    resources: [tenants/status]
    verbs: [patch]

  # A tenant's namespace and its bounds.
  - apiGroups: ['']
    resources: [namespaces, resourcequotas, limitranges]
    verbs: [get, list, watch, create, patch, update, delete]
  - apiGroups: [networking.k8s.io]
    resources: [networkpolicies]
    verbs: [get, list, watch, create, patch, update, delete]

  # Why a control plane is not ready, and sleep.
  - apiGroups: ['']
    resources: [events]
    verbs: [list]
  - apiGroups: ['']
    resources: [pods]
    verbs: [list, delete]

  # Exposure. These are needed while it is off too, to remove what it left.
  - apiGroups: [gateway.networking.k8s.io]
    resources: [referencegrants, tlsroutes]
    verbs: [get, list, watch, create, patch, update, delete]
  - apiGroups: [gateway.networking.k8s.io]
    resources: [gateways]
    verbs: [get, list, watch, patch]
  - apiGroups: [cert-manager.io]
    resources: [certificates]
    verbs: [get, list, watch, create, update, delete]

  # What Helm makes of the chart. Add the kinds that your values bring in.
  - apiGroups: ['']
    resources: [configmaps, secrets, serviceaccounts, services]
    verbs: [get, list, watch, create, patch, update, delete]
  - apiGroups: [apps]
    resources: [deployments, statefulsets]
    verbs: [get, list, watch, create, patch, update, delete]
  - apiGroups: [policy]
    resources: [poddisruptionbudgets]
    verbs: [get, create, patch, delete]
  - apiGroups: [rbac.authorization.k8s.io]
    resources: [clusterrolebindings, rolebindings]
    verbs: [get, list, watch, create, patch, update, delete]
  - apiGroups: [rbac.authorization.k8s.io]
    resources: [clusterroles, roles]
    verbs: [get, list, watch, create, patch, update, delete, bind, escalate]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: allot-tenants
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: allot-tenants }
subjects:
  - { kind: ServiceAccount, name: allot-tenants, namespace: allot }
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: allot-tenants
  namespace: allot
rules:
  # Leader election. RBAC cannot limit `create` to a name.
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [create]
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    resourceNames: [allot-agent-tenants]
    verbs: [get, update]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: allot-tenants
  namespace: allot
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: Role, name: allot-tenants }
subjects:
  - { kind: ServiceAccount, name: allot-tenants, namespace: allot }

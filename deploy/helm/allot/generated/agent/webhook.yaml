# Generated from deploy/agent/webhook.yaml. Do not edit.
# Optional. With it, new pods of a workload that is resized in place start at their applied size.
apiVersion: v1
kind: Service
metadata:
  name: allot-webhook
  namespace: allot
spec:
  selector:
    app.kubernetes.io/name: allot-agent
  ports:
    - name: https
      port: 443
      targetPort: 9443
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata:
  name: allot
webhooks:
  - name: pods.kerf.getkerf.dev
    admissionReviewVersions: [v1]
    # The agent fills in caBundle.
    clientConfig:
      service:
        name: allot-webhook
        namespace: allot
        path: /mutate-v1-pod
    rules:
      - apiGroups: ['']
        apiVersions: [v1]
        resources: [pods]
        operations: [CREATE]
        scope: Namespaced
    # An agent that is down or slow must never keep a pod from starting.
    failurePolicy: Ignore
    timeoutSeconds: 2
    sideEffects: None
    namespaceSelector:
      matchExpressions:
        - { key: kubernetes.io/metadata.name, operator: NotIn, values: [kube-system, allot] }
        - { key: kerf.getkerf.dev/skip-webhook, operator: NotIn, values: ['true'] }
    objectSelector:
      matchExpressions:
        - { key: kerf.getkerf.dev/skip-webhook, operator: NotIn, values: ['true'] }
---
# The rest is for the agent's own certificate. Leave it out when the agent is given certificate files.
#
# The agent fills this Secret in. It is created here because the right to create Secrets cannot be limited to one
# name, and would let the agent obtain the token of any ServiceAccount in its namespace.
apiVersion: v1
kind: Secret
metadata:
  name: allot-webhook-tls
  namespace: allot
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: allot-webhook
  namespace: allot
rules:
  - apiGroups: ['']
    resources: [secrets]
    resourceNames: [allot-webhook-tls]
    verbs: [get, update]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: allot-webhook
  namespace: allot
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: Role, name: allot-webhook }
subjects:
  - { kind: ServiceAccount, name: allot-agent, namespace: allot }
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: allot-webhook
rules:
  - apiGroups: [admissionregistration.k8s.io]
    resources: [mutatingwebhookconfigurations]
    resourceNames: [allot]
    verbs: [get, patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: allot-webhook
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: allot-webhook }
subjects:
  - { kind: ServiceAccount, name: allot-agent, namespace: allot }

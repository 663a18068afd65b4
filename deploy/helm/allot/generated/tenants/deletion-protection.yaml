# Generated from deploy/tenants/deletion-protection.yaml. Do not edit.
# Refuses to delete a Tenant with spec.deletionProtection, or its namespace. It needs Kubernetes 1.30, and works while
# the agent is down.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: allot-tenant-protection
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
      - { apiGroups: [kubespaces.io], apiVersions: ['*'], resources: [tenants], operations: [DELETE] }
  validations:
    - expression: '!oldObject.spec.?deletionProtection.orValue(false)'
      reason: Forbidden
      message: the tenant is protected. Set spec.deletionProtection to false first
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: allot-tenant-protection
spec:
  policyName: allot-tenant-protection
  validationActions: [Deny]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: allot-tenant-namespace-protection
spec:
  failurePolicy: Fail
  matchConstraints:
    objectSelector:
      matchLabels: { kubespaces.io/deletion-protection: 'true' }
    resourceRules:
      - { apiGroups: [''], apiVersions: [v1], resources: [namespaces], operations: [DELETE] }
  validations:
    # Kubernetes ends a deletion that has begun with one more request, which must pass.
    - expression: has(oldObject.metadata.deletionTimestamp)
      reason: Forbidden
      message: the namespace holds a protected tenant. Set that tenant's spec.deletionProtection to false first
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: allot-tenant-namespace-protection
spec:
  policyName: allot-tenant-namespace-protection
  validationActions: [Deny]

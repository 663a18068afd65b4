# The hub's contract refers to this schema. modules/tenants/domain/validate.ts mirrors its rules, and
# test/tenants/agent/admission.test.ts holds the two together.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: tenants.kubespaces.io
  annotations:
    operationId: reconcileTenant
spec:
  group: kubespaces.io
  scope: Cluster
  names:
    kind: Tenant
    listKind: TenantList
    plural: tenants
    singular: tenant
    shortNames: [ten]
  versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources:
        status: {}
      additionalPrinterColumns:
        - { name: Owner, type: string, jsonPath: .spec.owner }
        - { name: Phase, type: string, jsonPath: .status.phase }
        - { name: API, type: string, jsonPath: .status.apiServerUrl }
        - { name: Age, type: date, jsonPath: .metadata.creationTimestamp }
        - { name: Team, type: string, jsonPath: .spec.team, priority: 1 }
        - { name: Expires, type: string, jsonPath: .spec.expiresAt, priority: 1 }
        - { name: Message, type: string, jsonPath: .status.message, priority: 1 }
      schema:
        openAPIV3Schema:
          description: A virtual cluster in a namespace of its own, with a quota.
          type: object
          required: [spec]
          properties:
            apiVersion:
              type: string
            kind:
              type: string
            metadata:
              type: object
              properties:
                name:
                  type: string
                  maxLength: 40
                  x-kubernetes-validations:
                    - message:
                        must be lower-case letters, digits and '-', with a letter first and a letter or digit last
                      rule: self.matches('^[a-z]([-a-z0-9]*[a-z0-9])?$')
            spec:
              description: Whose cluster it is, how much it may use, and for how long.
              type: object
              required: [owner]
              x-kubernetes-validations:
                - message: cannot change, because the tenant's data would stay behind. Create another tenant
                  fieldPath: .targetNamespace
                  rule: >-
                    (has(self.targetNamespace) ? self.targetNamespace : '') == (has(oldSelf.targetNamespace) ?
                    oldSelf.targetNamespace : '')
              properties:
                displayName:
                  description: A name for people.
                  type: string
                  maxLength: 200
                owner:
                  description: The owner's email address, user name or OIDC subject. The hub lets the owner manage it.
                  type: string
                  minLength: 1
                  maxLength: 320
                team:
                  description: The id of the team whose members see the tenant, and whose budget its quota counts for.
                  type: string
                  maxLength: 63
                  pattern: '^([a-z0-9]([-a-z0-9]*[a-z0-9])?)?$'
                targetNamespace:
                  description:
                    The namespace to create for the tenant, by default kubespaces-tenant-<name>. It must not exist, and
                    cannot change.
                  type: string
                  maxLength: 63
                  pattern: '^([a-z0-9]([-a-z0-9]*[a-z0-9])?)?$'
                  x-kubernetes-validations:
                    - message: must not be default or start with kube-. Leave it out, or name a new namespace
                      rule: self != 'default' && !self.startsWith('kube-')
                resources:
                  description: The quota of the namespace. The virtual cluster's own control plane counts too.
                  type: object
                  properties:
                    cpu:
                      description: Caps the sum of CPU requests, and that of CPU limits. Such as 8 or 2500m.
                      x-kubernetes-int-or-string: true
                      maxLength: 64
                      x-kubernetes-validations: &quantity
                        - message: must be a quantity above zero, such as 8, 2500m or 16Gi
                          rule: >-
                            type(self) == int ? self > 0 : self == '' || isQuantity(self) &&
                            quantity(self).isGreaterThan(quantity('0'))
                    memory:
                      description: Caps the sum of memory requests, and that of memory limits. Such as 16Gi.
                      x-kubernetes-int-or-string: true
                      maxLength: 64
                      x-kubernetes-validations: *quantity
                    storage:
                      description: Caps the sum of what volume claims request. Such as 50Gi.
                      x-kubernetes-int-or-string: true
                      maxLength: 64
                      x-kubernetes-validations: *quantity
                vcluster:
                  description: Settings of the vCluster Helm release.
                  type: object
                  properties:
                    version:
                      description: The version of the chart, such as 0.35.2. By default the agent's.
                      type: string
                      maxLength: 64
                      pattern: '^(v?[0-9]+\.[0-9]+\.[0-9]+([-+][-+.0-9A-Za-z]+)?)?$'
                    kubernetesVersion:
                      description:
                        The Kubernetes version of the virtual cluster, such as v1.32.1. By default the chart's.
                      type: string
                      maxLength: 64
                      pattern: '^(v?[0-9]+\.[0-9]+\.[0-9]+(-[-.0-9A-Za-z]+)?)?$'
                    valuesOverrides:
                      description:
                        Chart values that win over Allot's. They can put any object on the host cluster, so they are for
                        admins.
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                expiresAt:
                  description: When the tenant is deleted with all its data, unless it is protected.
                  type: string
                  format: date-time
                sleep:
                  description: Stops the control plane and the tenant's pods. Volumes stay, and false wakes it.
                  type: boolean
                deletionProtection:
                  description: While true, the tenant cannot be deleted and does not expire.
                  type: boolean
            status:
              description: What the agent made of the tenant.
              type: object
              properties:
                phase:
                  description: Where the tenant is in its life.
                  type: string
                  enum: [Pending, Provisioning, Ready, Sleeping, Deleting, Failed]
                message:
                  description: Why it is in that phase, and what to do about it.
                  type: string
                namespace:
                  description: The namespace that was created for the tenant.
                  type: string
                kubeconfigSecretRef:
                  description: The Secret in that namespace with the kubeconfig. Set while the tenant is Ready.
                  type: object
                  required: [name, key]
                  properties:
                    name:
                      description: The name of the Secret.
                      type: string
                    key:
                      description: The key within it.
                      type: string
                apiServerUrl:
                  description: The public address of the tenant's API, if the agent exposes it.
                  type: string
                appsDomain:
                  description: The wildcard domain of the tenant's apps, if the agent exposes them.
                  type: string
                observedGeneration:
                  description: The generation of the spec that this status is about.
                  type: integer
                  format: int64
                conditions:
                  description: Ready is true when the virtual cluster runs and its kubeconfig can be used.
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [type]
                  items:
                    type: object
                    required: [type, status]
                    properties:
                      type:
                        description: What the condition is about.
                        type: string
                      status:
                        description: Whether it holds.
                        type: string
                        enum: ['True', 'False', Unknown]
                      reason:
                        description: The cause, as one word for programs.
                        type: string
                      message:
                        description: The cause, for people.
                        type: string
                      lastTransitionTime:
                        description: When the status last changed.
                        type: string
                        format: date-time
                      observedGeneration:
                        description: The generation of the spec that the condition is about.
                        type: integer
                        format: int64

# Generated from crds/exporteraccesspolicies.yaml. Do not edit.
# The hub's contract refers to this schema.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: exporteraccesspolicies.jumpstarter.dev
  annotations:
    operationId: reconcileExporterAccessPolicy
spec:
  group: jumpstarter.dev
  scope: Namespaced
  names:
    kind: ExporterAccessPolicy
    listKind: ExporterAccessPolicyList
    plural: exporteraccesspolicies
    singular: exporteraccesspolicy
  versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources:
        status: {}
      schema:
        openAPIV3Schema:
          description:
            Says which clients may lease which exporters. Once a namespace has one, whatever no rule allows is refused.
          type: object
          properties:
            apiVersion:
              type: string
            kind:
              type: string
            metadata:
              type: object
            spec:
              description: The exporters, and the rules for them.
              type: object
              properties:
                exporterSelector:
                  description: The exporters that the rules are for. None selects all.
                  type: object
                  properties:
                    matchLabels:
                      description: Labels that must all be there, with these values.
                      type: object
                      maxProperties: 64
                      additionalProperties: { type: string }
                    matchExpressions:
                      description: Further terms, which must all hold.
                      type: array
                      maxItems: 64
                      items:
                        type: object
                        required: [key, operator]
                        properties:
                          key: { description: The key of a label., type: string }
                          operator:
                            description: NotIn also matches where the label is missing.
                            type: string
                            enum: [In, NotIn, Exists, DoesNotExist]
                          values:
                            description: At least one for In and NotIn, and none for the others.
                            type: array
                            maxItems: 256
                            items: { type: string }
                policies:
                  description: Of the rules that admit a request, one that is not spot wins, then the highest priority.
                  type: array
                  maxItems: 64
                  items:
                    description: One rule.
                    type: object
                    properties:
                      description:
                        description: Shown to a client whom the rule does not admit.
                        type: string
                        maxLength: 1024
                      priority:
                        description: Higher is served first. The default is 0.
                        type: integer
                        minimum: -2147483648
                        maximum: 2147483647
                      from:
                        description: Whom it admits. An empty list admits nobody.
                        type: array
                        maxItems: 64
                        items:
                          description: A group of clients.
                          type: object
                          properties:
                            clientSelector:
                              description: Clients with these labels. None selects all.
                              type: object
                              properties:
                                matchLabels:
                                  description: Labels that must all be there, with these values.
                                  type: object
                                  maxProperties: 64
                                  additionalProperties: { type: string }
                                matchExpressions:
                                  description: Further terms, which must all hold.
                                  type: array
                                  maxItems: 64
                                  items:
                                    type: object
                                    required: [key, operator]
                                    properties:
                                      key: { description: The key of a label., type: string }
                                      operator:
                                        description: NotIn also matches where the label is missing.
                                        type: string
                                        enum: [In, NotIn, Exists, DoesNotExist]
                                      values:
                                        description: At least one for In and NotIn, and none for the others.
                                        type: array
                                        maxItems: 256
                                        items: { type: string }
                      maximumDuration:
                        description: The longest lease that it admits, extensions included.
                        type: string
                        maxLength: 64
                        pattern: '^([0-9]+(\.[0-9]+)?(ns|us|µs|ms|s|m|h))+$'
                        example: 1h30m
                      spotAccess:
                        description: Leases under this rule make way for others, after a notice.
                        type: boolean
            status:
              description: Empty.
              type: object

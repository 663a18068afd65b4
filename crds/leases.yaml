# The hub's contract refers to this schema. modules/leases/domain/request.ts holds the rules that a schema cannot.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: leases.jumpstarter.dev
  annotations:
    operationId: reconcileLease
spec:
  group: jumpstarter.dev
  scope: Namespaced
  names:
    kind: Lease
    listKind: LeaseList
    plural: leases
    singular: lease
  versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources:
        status: {}
      additionalPrinterColumns:
        - { name: Ended, type: boolean, jsonPath: .status.ended }
        - { name: Client, type: string, jsonPath: .spec.clientRef.name }
        - { name: Exporter, type: string, jsonPath: .status.exporterRef.name }
        - { name: Place, type: integer, jsonPath: .status.queuePosition, priority: 1 }
        - { name: Until, type: string, jsonPath: .status.expiresAt, priority: 1 }
      schema:
        openAPIV3Schema:
          description: A client's request for a device, and then its hold on it.
          type: object
          properties:
            apiVersion:
              type: string
            kind:
              type: string
            metadata:
              type: object
            spec:
              description: What is asked for. Give a selector or an exporterRef, and a duration or both times.
              type: object
              required: [clientRef]
              properties:
                clientRef:
                  description: The Client that owns the lease. Changing it on a granted lease transfers the lease.
                  type: object
                  properties:
                    name: { description: Its name in this namespace., type: string, maxLength: 253 }
                selector:
                  description: Any exporter with these labels will do.
                  type: object
                  default: {}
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
                exporterRef:
                  description: Only this Exporter will do.
                  type: object
                  properties:
                    name: { description: Its name in this namespace., type: string, maxLength: 253 }
                allowDisabled:
                  description: With exporterRef, also takes an exporter that is disabled or set aside, to look into it.
                  type: boolean
                duration:
                  description: The whole length, from the grant or from beginTime.
                  type: string
                  maxLength: 64
                  pattern: '^([0-9]+(\.[0-9]+)?(ns|us|µs|ms|s|m|h))+$'
                  example: 1h30m
                beginTime:
                  description: A time in the future reserves a device from then. It cannot change after the grant.
                  type: string
                  format: date-time
                endTime:
                  description: When the lease ends, however late it was granted.
                  type: string
                  format: date-time
                maxWait:
                  description: Gives up after waiting this long. The namespace's limit holds too.
                  type: string
                  maxLength: 64
                  pattern: '^([0-9]+(\.[0-9]+)?(ns|us|µs|ms|s|m|h))+$'
                  example: 1h30m
                release:
                  description: Ends the lease, or withdraws the request. It cannot be taken back.
                  type: boolean
                sharedWith:
                  description: Other Clients that may connect to the device. Only the owner changes the lease.
                  type: array
                  maxItems: 10
                  items:
                    type: string
                    maxLength: 253
                tags:
                  description: Labels to find the lease by. A key has no slash. They cannot change.
                  type: object
                  maxProperties: 10
                  additionalProperties: { type: string, maxLength: 63 }
                context:
                  description:
                    Passed to the exporter for its log, such as a build's id. A key has up to 32 characters. It cannot
                    change.
                  type: object
                  maxProperties: 8
                  additionalProperties: { type: string, maxLength: 64 }
              x-kubernetes-validations:
                - message: give a selector or an exporterRef.name
                  rule: >-
                    (has(self.selector.matchLabels) && size(self.selector.matchLabels) > 0) ||
                    (has(self.selector.matchExpressions) && size(self.selector.matchExpressions) > 0) ||
                    (has(self.exporterRef) && has(self.exporterRef.name) && self.exporterRef.name != '')
                - message: a release is final; create a new lease
                  rule: '!has(oldSelf.release) || !oldSelf.release || (has(self.release) && self.release)'
                - message: tags cannot change
                  rule: 'has(self.tags) == has(oldSelf.tags) && (!has(self.tags) || self.tags == oldSelf.tags)'
                - message: context cannot change
                  rule:
                    'has(self.context) == has(oldSelf.context) && (!has(self.context) || self.context ==
                    oldSelf.context)'
            status:
              description: Where the lease stands.
              type: object
              required: [ended]
              properties:
                ended:
                  description: The lease is over, whether or not it was ever granted.
                  type: boolean
                exporterRef:
                  description: The Exporter that was granted.
                  type: object
                  properties:
                    name: { description: Its name in this namespace., type: string, maxLength: 253 }
                reservedExporterRef:
                  description: The Exporter that is kept free for a lease that begins later.
                  type: object
                  properties:
                    name: { description: Its name in this namespace., type: string, maxLength: 253 }
                queuePosition:
                  description: The place among those who wait for the same devices. The next to be served has 1.
                  type: integer
                beginTime:
                  description: When it was granted.
                  type: string
                  format: date-time
                expiresAt:
                  description: When a granted lease will end, unless it is extended or released.
                  type: string
                  format: date-time
                endTime:
                  description: When it ended.
                  type: string
                  format: date-time
                priority:
                  description: The priority of the rule that allowed the grant.
                  type: integer
                spotAccess:
                  description: The lease makes way, after a notice, for one that is not spot.
                  type: boolean
                sharedWith:
                  description: Those of spec.sharedWith whom a policy admits to the exporter.
                  type: array
                  items:
                    type: string
                    maxLength: 253
                conditions:
                  description:
                    Pending while it waits and Ready once it is granted. Preempting and Degraded warn of an early end.
                    Unsatisfiable or Invalid when it ended without a grant.
                  type: array
                  items:
                    type: object
                    required: [type, status, reason, message, lastTransitionTime]
                    properties:
                      type: { description: What the condition is about., type: string }
                      status: { description: Whether it holds., type: string, enum: ['True', 'False', Unknown] }
                      reason: { description: 'The cause, as one word for programs.', type: string }
                      message: { description: 'The cause, for people.', type: string }
                      lastTransitionTime:
                        { description: When the status last changed., type: string, format: date-time }
                      observedGeneration:
                        { description: The generation that it is about., type: integer, format: int64 }

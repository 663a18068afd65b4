# Generated from crds/exporters.yaml. Do not edit.
# The hub's contract refers to this schema.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: exporters.jumpstarter.dev
  annotations:
    operationId: reconcileExporter
spec:
  group: jumpstarter.dev
  scope: Namespaced
  names:
    kind: Exporter
    listKind: ExporterList
    plural: exporters
    singular: exporter
  versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources:
        status: {}
      additionalPrinterColumns:
        - { name: Enabled, type: boolean, jsonPath: .spec.enabled }
        - { name: Status, type: string, jsonPath: .status.exporterStatus }
        - { name: Message, type: string, jsonPath: .status.statusMessage, priority: 1 }
      schema:
        openAPIV3Schema:
          description: A device that can be leased. Selectors and policies match its labels.
          type: object
          properties:
            apiVersion:
              type: string
            kind:
              type: string
            metadata:
              type: object
            spec:
              description: What an admin sets.
              type: object
              properties:
                enabled:
                  description: False stops new grants. A lease that holds the device runs on.
                  type: boolean
                  default: true
                username:
                  description: An outside identity. It is kept, and an exporter still signs in with its token.
                  type: string
                  maxLength: 253
            status:
              description: What the exporter has reported, and who holds it.
              type: object
              properties:
                credential:
                  description: The Secret that holds its token, under the key token.
                  type: object
                  properties:
                    name: { description: Its name in this namespace., type: string, maxLength: 253 }
                endpoint:
                  description: The hub's gRPC address, as host:port.
                  type: string
                devices:
                  description: Its drivers, while it is registered.
                  type: array
                  items:
                    type: object
                    properties:
                      uuid: { description: The driver's id., type: string }
                      parent_uuid: { description: The id of the driver that contains it., type: string }
                      labels:
                        {
                          description: What the driver says of itself.,
                          type: object,
                          additionalProperties: { type: string },
                        }
                leaseRef:
                  description: The Lease that holds it.
                  type: object
                  properties:
                    name: { description: Its name in this namespace., type: string, maxLength: 253 }
                lastSeen:
                  description: When the hub last had a sign of life.
                  type: string
                  format: date-time
                exporterStatus:
                  description: What it is doing.
                  type: string
                  enum:
                    [
                      Unspecified,
                      Offline,
                      Available,
                      BeforeLeaseHook,
                      LeaseReady,
                      AfterLeaseHook,
                      BeforeLeaseHookFailed,
                      AfterLeaseHookFailed,
                    ]
                statusMessage:
                  description: The exporter's own words, or why the hub grants it to nobody.
                  type: string
                conditions:
                  description: Registered and Online. Degraded while it is set aside or stays unready with no lease.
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

# Generated from crds/clients.yaml. Do not edit.
# The hub's contract refers to this schema.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: clients.jumpstarter.dev
  annotations:
    operationId: reconcileClient
spec:
  group: jumpstarter.dev
  scope: Namespaced
  names:
    kind: Client
    listKind: ClientList
    plural: clients
    singular: client
  versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources:
        status: {}
      schema:
        openAPIV3Schema:
          description: A person or a program that may lease devices. Policies match its labels.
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
                username:
                  description: The user of the hub who may act as this Client.
                  type: string
                  maxLength: 253
                team:
                  description: The team that the ledger charges. Without one, it is the namespace's.
                  type: string
                  pattern: '^[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?$'
            status:
              description: How it connects.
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

# Generated from crds/rightsizingrecommendations.yaml. Do not edit.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: rightsizingrecommendations.kerf.getkerf.dev
  annotations:
    operationId: reconcileRightsizingRecommendation
spec:
  group: kerf.getkerf.dev
  scope: Namespaced
  names:
    kind: RightsizingRecommendation
    listKind: RightsizingRecommendationList
    plural: rightsizingrecommendations
    singular: rightsizingrecommendation
    shortNames: [rsr]
    categories: [kerf]
  versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources:
        status: {}
      additionalPrinterColumns:
        - { name: Kind, type: string, jsonPath: .spec.targetRef.kind }
        - { name: Target, type: string, jsonPath: .spec.targetRef.name }
        - { name: Phase, type: string, jsonPath: .status.phase }
        - { name: Reason, type: string, jsonPath: .status.reason }
        - { name: Strategy, type: string, jsonPath: .spec.strategy }
        - { name: CPU, type: string, jsonPath: '.spec.containers[0].requests.cpu' }
        - { name: Memory, type: string, jsonPath: '.spec.containers[0].requests.memory' }
        - { name: Live CPU, type: string, jsonPath: '.status.live[0].requests.cpu' }
        - { name: Live Memory, type: string, jsonPath: '.status.live[0].requests.memory' }
        - { name: Advised CPU, type: string, jsonPath: '.status.advised[0].requests.cpu' }
        - { name: Advised Memory, type: string, jsonPath: '.status.advised[0].requests.memory' }
        - { name: Next Window, type: string, jsonPath: .status.nextWindow }
        - { name: Age, type: date, jsonPath: .metadata.creationTimestamp }
        - { name: Message, type: string, jsonPath: .status.message, priority: 1 }
      schema:
        openAPIV3Schema:
          type: object
          description: >-
            What the Allot agent advises for one workload, and its record of what it has changed there. The agent writes
            it. Deleting it makes the agent forget those changes, so that they can no longer be rolled back or undone.
          required: [spec]
          properties:
            apiVersion: { type: string }
            kind: { type: string }
            metadata: { type: object }
            spec:
              type: object
              required: [targetRef, containers]
              properties:
                targetRef:
                  type: object
                  description: The workload, in the same namespace.
                  required: [apiVersion, kind, name]
                  x-kubernetes-validations:
                    - { rule: self == oldSelf, message: 'targetRef cannot change; delete this object instead' }
                  properties:
                    apiVersion: { type: string, maxLength: 253 }
                    kind: { type: string, maxLength: 63, pattern: '^[A-Z][A-Za-z0-9-]*$' }
                    name: { type: string, minLength: 1, maxLength: 253 }
                containers:
                  type: array
                  description: The values that are in force, or else those that the guardrails would let through next.
                  minItems: 1
                  maxItems: 64
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [name]
                  items:
                    type: object
                    required: [name]
                    x-kubernetes-validations:
                      - rule: >-
                          !has(self.limits) || !has(self.removeLimits) || !(has(self.limits.cpu) && 'cpu' in
                          self.removeLimits || has(self.limits.memory) && 'memory' in self.removeLimits)
                        message: a limit cannot be both set and removed
                    properties:
                      name: { type: string, maxLength: 63 }
                      requests: &quantities
                        type: object
                        properties:
                          cpu:
                            &quantity {
                              type: string,
                              maxLength: 32,
                              pattern: '^[0-9]+(\.[0-9]+)?(m|k|M|G|T|Ki|Mi|Gi|Ti)?$',
                            }
                          memory: *quantity
                      limits: *quantities
                      removeLimits:
                        type: array
                        maxItems: 2
                        items: &resource { type: string, enum: [cpu, memory] }
                strategy: &strategy { type: string, enum: [in-place, rollout, deferred] }
                source:
                  type: object
                  description: The hub's recommendation behind these values.
                  properties:
                    recommendationID: { type: string }
                    generatedAt: { type: string, format: date-time }
                    confidence: { type: string }
                    riskFlags: { type: array, items: { type: string } }
                hpa:
                  type: object
                  description: The autoscaler target that goes with these requests.
                  required: [name, resource, averageUtilization]
                  properties:
                    name: { type: string }
                    resource: *resource
                    averageUtilization: { type: integer, minimum: 1 }
            status:
              type: object
              properties:
                phase: { type: string, enum: [Pending, Applying, Applied, Blocked, RolledBack, Released, Deferred] }
                reason: { type: string, description: Why the workload is in this phase or what it waits for. }
                message: { type: string }
                observedGeneration: { type: integer }
                effective:
                  type: object
                  description: The outcome of policy resolution.
                  properties:
                    policy: { type: string }
                    cpuMode: { type: string }
                    cpuModeSource: { type: string }
                    memoryMode: { type: string }
                    memoryModeSource: { type: string }
                    strategy: { type: string }
                    profile: { type: string }
                live:
                  type: array
                  description: What the containers have now.
                  items: &container
                    type: object
                    required: [name]
                    properties: { name: { type: string }, requests: *quantities, limits: *quantities }
                advised:
                  type: array
                  description: What the hub recommends. It may take several capped steps to get there.
                  items: *container
                previous:
                  type: array
                  description: The values before the latest change.
                  items: *container
                previousHPATarget: { type: integer }
                changedAt: { type: string, format: date-time, description: When the latest change began. }
                appliedAt: { type: string, format: date-time }
                appliedRecommendationID: { type: string }
                rolledBackAt: { type: string, format: date-time }
                undoneAt:
                  type: string
                  format: date-time
                  description: Set by `allot undo`. No new change starts until `allot undo --resume`.
                nextWindow: { type: string, format: date-time }
                conditions:
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [type]
                  items:
                    type: object
                    required: [type, status]
                    properties:
                      type: { type: string }
                      status: { type: string, enum: ['True', 'False', Unknown] }
                      reason: { type: string }
                      message: { type: string }
                      lastTransitionTime: { type: string, format: date-time }
                      observedGeneration: { type: integer }

                holds:
                  type: array
                  description: The values that the agent keeps in force, for each container and resource.
                  items: &hold
                    type: object
                    required: [container, resource, size, declared, original]
                    properties:
                      container: { type: string }
                      resource: *resource
                      size: &size
                        type: object
                        description: In millicores or bytes.
                        properties: { request: { type: integer }, limit: { type: integer } }
                      declared: *size
                      original: *size
                      inTemplate:
                        type: boolean
                        description: >-
                          The agent wrote `declared` into the pod template, over `original`. Either way pods are kept at
                          `size`.
                      approvedRequest:
                        type: integer
                        description: After an approval, the hold lasts while usage calls for about this much.
                nodeGroups:
                  type: array
                  description:
                    Where a DaemonSet is sized by node group, each has its own changes, and none are listed here.
                  items:
                    type: object
                    required: [name, podShare, status]
                    properties:
                      name: { type: string }
                      podShare: { type: number, description: Its share of the pods when its values were first changed. }
                      status:
                        type: object
                        description: With the same fields as this status.
                        x-kubernetes-preserve-unknown-fields: true
                startupBoost:
                  type: object
                  description: The CPU that the webhook gives a new pod until it is ready.
                  required: [moves]
                  properties:
                    moves:
                      type: array
                      items:
                        type: object
                        required: [container, resource, from, to]
                        properties: { container: { type: string }, resource: *resource, from: *size, to: *size }
                    pods: { type: integer, description: A quota must have room for the boost of so many. }
                    heldBack: { type: string, description: Why new pods get none. }
                heldTarget:
                  type: object
                  description: The autoscaler target that the agent keeps in force.
                  required: [name, resource, target, original]
                  properties:
                    name: { type: string }
                    resource: *resource
                    target: { type: integer }
                    original: { type: integer }
                changes:
                  type: array
                  description: The latest changes that can be taken back, oldest first.
                  items:
                    type: object
                    required: [startedAt, method, strategy, recommendationID, moves]
                    properties:
                      startedAt: { type: string, format: date-time }
                      method: { type: string, enum: [resize, rollout] }
                      strategy: *strategy
                      recommendationID: { type: string }
                      approvedBy: { type: string }
                      moves:
                        type: array
                        items:
                          type: object
                          required: [container, resource, from, to, templateBefore]
                          properties:
                            container: { type: string }
                            resource: *resource
                            from: *size
                            to: *size
                            templateBefore: *size
                            earlierHold: *hold
                            oomKills: { type: integer, description: Those that were seen under these values. }
                      target:
                        type: object
                        required: [name, resource, from, to]
                        properties:
                          name: { type: string }
                          resource: *resource
                          from: { type: integer }
                          to: { type: integer }
                progress:
                  type: object
                  description: Present while the latest change is under way.
                  required: [unreadyBefore, running]
                  properties:
                    unreadyBefore: { type: integer }
                    running: { type: integer, description: The most pods seen running with the new values. }
                    advancedAt: { type: string, format: date-time }
                    canarySince: { type: string, format: date-time }
                    canaryPassed: { type: boolean }
                    deferredSince: { type: string, format: date-time }
                    resizeRejected: { type: boolean }
                    resizeInfeasible: { type: boolean, description: The API server has answered for the node. }
                    templateWritten: { type: boolean }
                    revision:
                      { type: string, description: The pod template hash of a Rollout's canary with the change. }
                    quotaClaims:
                      type: array
                      description: What the change needs of each ResourceQuota. Other changes leave that much free.
                      items:
                        type: object
                        required: [quota, key, amount]
                        properties: { quota: { type: string }, key: { type: string }, amount: { type: integer } }
                watch:
                  type: object
                  description: Present while the latest change is watched for harm.
                  required: [unreadyBefore, restarts, oomKills, seen]
                  properties:
                    unreadyBefore: { type: integer }
                    until: { type: string, format: date-time }
                    healthSince: { type: string, format: date-time, description: The health query counts from then. }
                    unhealthyBefore: { type: boolean, description: The query was out of bounds before the change. }
                    restarts: { type: integer }
                    oomKills: { type: integer }
                    seen:
                      type: array
                      description: The exits that each container is known to have had.
                      items:
                        type: object
                        required: [key, exits]
                        properties:
                          key: { type: string }
                          exits: { type: integer }
                          restartExpected: { type: boolean }
                exits:
                  type: array
                  description: The exits that are accounted for, in the containers whose memory was changed.
                  items:
                    type: object
                    required: [key, exits]
                    properties: { key: { type: string }, exits: { type: integer } }
                restore:
                  type: object
                  description: Present while earlier values are being put back.
                  required: [since, slots]
                  properties:
                    since: { type: string, format: date-time }
                    raised:
                      type: array
                      description: The containers whose memory limit was put back in place, with their exits until then.
                      items:
                        type: object
                        required: [key, exits]
                        properties: { key: { type: string }, exits: { type: integer } }
                    writes: { type: integer, description: How often the template or the target was put back. }
                    resizeRejected: { type: boolean }
                    slots:
                      type: array
                      items:
                        type: object
                        required: [container, resource, size, replaces]
                        properties:
                          container: { type: string }
                          resource: *resource
                          size: *size
                          template: *size
                          replaces: { type: array, items: *size }
                    target:
                      type: object
                      required: [name, resource, to, replaces]
                      properties:
                        name: { type: string }
                        resource: *resource
                        to: { type: integer }
                        replaces: { type: array, items: { type: integer } }
                setbacks:
                  type: array
                  description: Values that did not last, so that they are not tried again.
                  items:
                    type: object
                    required: [container, resource, reason, at]
                    properties:
                      container: { type: string }
                      resource: *resource
                      reason: { type: string, enum: [RolledBack, ChangedByOthers, GitOpsConflict] }
                      at: { type: string, format: date-time }
                      size: *size
                      cause: { type: string, description: The reason for a rollback or the other field manager. }
                      quotas: { type: string, description: The limits of the ResourceQuotas that refused the pods. }
                reverts:
                  type: array
                  description: When the agent last wrote values again that something had reverted.
                  items: { type: string, format: date-time }
                resizedPods:
                  type: array
                  description: An operator's pods that have got the values, to tell when it undoes that.
                  items:
                    type: object
                    required: [uid, at]
                    properties:
                      uid: { type: string }
                      at: { type: string, format: date-time }
                fallbackReason: { type: string, description: Why changes roll out although the strategy is in-place. }
                approvalID: { type: string, description: The latest approval that was used. }
                announced:
                  type: object
                  description: The reasons that were already reported for this policy and this demand.
                  required: [policy, requests, reasons]
                  properties:
                    policy: { type: string }
                    requests: { type: object, additionalProperties: { type: integer } }
                    reasons: { type: array, items: { type: string } }
                eventCount: { type: integer, description: Event ids derive from this count and the object's UID. }
                outbox:
                  type: array
                  description: Events that the hub has not confirmed yet.
                  items: { type: object, x-kubernetes-preserve-unknown-fields: true }

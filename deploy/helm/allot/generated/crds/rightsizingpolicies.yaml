# Generated from crds/rightsizingpolicies.yaml. Do not edit.
# The hub's contract refers to this schema. modules/rightsizing/domain/policy/validate.ts mirrors the CEL rules, and
# test/rightsizing/agent/policy-parity.test.ts holds the two together. There are no defaults, because an unset field inherits.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: rightsizingpolicies.kerf.getkerf.dev
  annotations:
    operationId: reconcileRightsizingPolicy
spec:
  group: kerf.getkerf.dev
  scope: Cluster
  names:
    kind: RightsizingPolicy
    listKind: RightsizingPolicyList
    plural: rightsizingpolicies
    singular: rightsizingpolicy
    shortNames: [rsp]
    categories: [kerf]
  versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources:
        status: {}
      additionalPrinterColumns:
        - { name: Priority, type: integer, jsonPath: .spec.priority }
        - { name: CPU, type: string, jsonPath: .spec.cpu.mode }
        - { name: Memory, type: string, jsonPath: .spec.memory.mode }
        - { name: Strategy, type: string, jsonPath: .spec.apply.strategy }
        - { name: Matched, type: integer, jsonPath: .status.matchedWorkloads }
        - { name: Age, type: date, jsonPath: .metadata.creationTimestamp }
      schema:
        openAPIV3Schema:
          description: Says which workloads Allot may resize, how, and within what bounds.
          type: object
          properties:
            apiVersion:
              type: string
            kind:
              type: string
            metadata:
              type: object
            spec:
              description:
                The rules. A field that is not set comes from the cluster's defaults, the global ones, or the built-in
                value.
              type: object
              properties:
                selector:
                  description:
                    The workloads that the policy is for. Every criterion that is set must hold; none selects all.
                  type: object
                  properties:
                    namespaces:
                      description: Names of namespaces, or globs with *, ? and [a-z]. One of them must match.
                      type: array
                      maxItems: 64
                      items:
                        type: string
                        maxLength: 253
                        x-kubernetes-validations:
                          - message: must be a name or a glob such as team-*, with every [ ] closed and not empty
                            rule: >-
                              self.matches(r'(?s)^([^\\\[]|\\.|\[(\^[^\\\]-]|\^?\\.|[^\\\]^-])(-([^\\\]-]|\\.))?' +
                              r'(([^\\\]-]|\\.)(-([^\\\]-]|\\.))?)*\])+$')
                      x-kubernetes-validations:
                        - message: must not repeat an entry
                          rule: self.all(a, self.exists_one(b, a == b))
                    excludeNamespaces:
                      description: Names or globs of namespaces to leave out, even if namespaces matches them.
                      type: array
                      maxItems: 64
                      items:
                        type: string
                        maxLength: 253
                        x-kubernetes-validations:
                          - message: must be a name or a glob such as team-*, with every [ ] closed and not empty
                            rule: >-
                              self.matches(r'(?s)^([^\\\[]|\\.|\[(\^[^\\\]-]|\^?\\.|[^\\\]^-])(-([^\\\]-]|\\.))?' +
                              r'(([^\\\]-]|\\.)(-([^\\\]-]|\\.))?)*\])+$')
                      x-kubernetes-validations:
                        - message: must not repeat an entry
                          rule: self.all(a, self.exists_one(b, a == b))
                    matchLabels:
                      description: Labels that the workload itself must carry. Those of its pod template do not count.
                      type: object
                      additionalProperties:
                        type: string
                        maxLength: 63
                        pattern: '^([A-Za-z0-9]([-A-Za-z0-9_.]*[A-Za-z0-9])?)?$'
                      # Two rules, because one would exceed the API server's cost limit for a map of any size.
                      x-kubernetes-validations:
                        - message:
                            each key must end in a name of up to 63 letters, digits, '-', '_' or '.', with a letter or
                            digit at both ends
                          rule: self.all(key, key.matches(r'^([^/]{1,253}/)?[^\W_]([\w.-]{0,61}[^\W_])?$'))
                        - message: the prefix of a key must be a DNS name in lower case, as in example.com/tier
                          rule: self.all(key, key.matches(r'^[^/]*$|^([a-z\d]([a-z\d-]*[a-z\d])?(\.\b|/))+[^/]*$'))
                    kinds:
                      description: Kinds of workload, such as Deployment or StrimziPodSet. One of them must match.
                      type: array
                      maxItems: 32
                      items:
                        type: string
                        maxLength: 63
                        pattern: '^[A-Z][A-Za-z0-9-]*$'
                      x-kubernetes-validations:
                        - message: must not repeat an entry
                          rule: self.all(a, self.exists_one(b, a == b))
                    workloads:
                      description: Single workloads by their exact names. One of them must match.
                      type: array
                      maxItems: 100
                      items:
                        type: object
                        required: [kind, namespace, name]
                        properties:
                          kind:
                            description: The kind of the workload.
                            type: string
                            maxLength: 63
                            pattern: '^[A-Z][A-Za-z0-9-]*$'
                          namespace:
                            description: The namespace of the workload.
                            type: string
                            minLength: 1
                            maxLength: 63
                          name:
                            description: The name of the workload.
                            type: string
                            minLength: 1
                            maxLength: 253
                priority:
                  description: >-
                    Of the policies that select a workload, only the one with the highest priority is used. A tie goes
                    to the name that sorts first. 0 if unset.
                  type: integer
                  minimum: 0
                  maximum: 1000000
                profile:
                  description: >-
                    How much history and headroom go into a recommendation: dev reads 7 days, production 14 and
                    high-availability 28. Built in: production.
                  type: string
                  enum: [dev, production, high-availability]
                cpu:
                  description: How CPU is sized.
                  type: object
                  properties:
                    mode:
                      description: >-
                        What happens to CPU recommendations. "off" ignores them, "audit" reports them and changes
                        nothing, and "auto-patch" applies them. Built in: audit.
                      type: string
                      enum: ['off', audit, auto-patch]
                    limits:
                      description: >-
                        What happens to CPU limits. "keep" leaves them, "remove" deletes them, and "ratio" sets them to
                        limitRatio times the request. Built in: keep.
                      type: string
                      enum: [keep, remove, ratio]
                    limitRatio:
                      description:
                        The limit as a multiple of the request, such as "2" or "1.5". Goes with limits "ratio" only.
                      type: string
                      pattern: '^([1-9][0-9]*)(\.[0-9]{1,3})?$'
                      example: '1.5'
                    startupBoost:
                      description: >-
                        How many times its CPU a new pod gets until it is ready, from "1" to "10". It needs the webhook
                        and the mode auto-patch. Built in: "1", which is no boost.
                      type: string
                      pattern: '^([1-9](\.[0-9]{1,3})?|10)$'
                      example: '3'
                  x-kubernetes-validations:
                    - message: limitRatio must be set when limits is ratio, and only then
                      rule: has(self.limitRatio) == (has(self.limits) && self.limits == 'ratio')
                memory:
                  description: How memory is sized.
                  type: object
                  properties:
                    mode:
                      description: >-
                        What happens to memory recommendations. "off" ignores them, "audit" reports them and changes
                        nothing, and "auto-patch" applies them. Built in: audit.
                      type: string
                      enum: ['off', audit, auto-patch]
                    limitEqualsRequest:
                      description: >-
                        With true, the memory limit is set to the request. With false, it stays or rises. Unset, a limit
                        that equals its request stays equal, and no other is added or lowered.
                      type: boolean
                apply:
                  description: How and when changes are made.
                  type: object
                  properties:
                    strategy:
                      description: >-
                        "in-place" resizes running pods, "rollout" changes the pod template, and "deferred" changes the
                        template during a maintenance window. Built in: in-place.
                      type: string
                      enum: [in-place, rollout, deferred]
                    fallbackAfter:
                      description: >-
                        How long a node may put off an in-place resize before a rollout takes its place. Built in: 10m.
                      type: string
                      pattern: '^([0-9]+(\.[0-9]+)?(ns|us|µs|ms|s|m|h))+$'
                      example: 10m
                    maintenanceWindows:
                      description:
                        When the deferred strategy may roll out. With no window it never does. Replaces the list of a
                        lower layer.
                      type: array
                      maxItems: 16
                      items:
                        description: A recurring window (schedule and duration) or a single one (start and end).
                        type: object
                        properties:
                          schedule:
                            description: >-
                              When the window opens, written as for a CronJob: five fields such as "0 2 * * sat", or
                              @hourly, @daily, @midnight, @weekly, @monthly, @yearly or @annually.
                            type: string
                            maxLength: 128
                            x-kubernetes-validations:
                              - message: must be five cron fields, such as "0 2 * * sat", or a shorthand such as @daily
                                rule: >-
                                  self.matches('^@(hourly|daily|midnight|weekly|monthly|yearly|annually)$') || (self + '
                                  ').matches(r'^ *(([*?]|\w+(-\w+)?)(/0*[1-9]\d*)?' +
                                  r'(,([*?]|\w+(-\w+)?)(/0*[1-9]\d*)?)* +){5}$')
                              - message:
                                  must keep to minutes 0-59, hours 0-23, days 1-31, months 1-12 or jan-dec, and weekdays
                                  0-6 or sun-sat
                                rule: >-
                                  self.startsWith('@') || self.lowerAscii().matches( r'^ *([*?,-]|/\d+|\b0*[1-5]?\d\b)+'
                                  + r' +([*?,-]|/\d+|\b0*(1?\d|2[0-3])\b)+' + r'
                                  +([*?,-]|/\d+|\b0*([1-9]|[12]\d|3[01])\b)+' + r'
                                  +([*?,-]|/\d+|\b(0*([1-9]|1[0-2])|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\b)+'
                                  + r' +([*?,-]|/\d+|\b(0*[0-6]|sun|mon|tue|wed|thu|fri|sat)\b)+ *$')
                              - message:
                                  must write each range from low to high; split one that wraps around, as in 22-23,0-2
                                rule: >-
                                  [{'jan': 1, 'feb': 2, 'mar': 3, 'apr': 4, 'may': 5, 'jun': 6, 'jul': 7, 'aug': 8,
                                  'sep': 9, 'oct': 10, 'nov': 11, 'dec': 12, 'sun': 0, 'mon': 1, 'tue': 2, 'wed': 3,
                                  'thu': 4, 'fri': 5, 'sat': 6}].all(names,
                                  self.lowerAscii().findAll(r'\w+-\w+').all(range,
                                  names[?range.split('-')[0]].orValue(int(range.split('-')[0])) <=
                                  names[?range.split('-')[1]].orValue(int(range.split('-')[1]))))
                          duration:
                            description: How long the window stays open each time, such as 4h.
                            type: string
                            pattern: '^([0-9]+(\.[0-9]+)?(ns|us|µs|ms|s|m|h))+$'
                            example: 4h
                            x-kubernetes-validations:
                              - message: must be longer than zero and shorter than 292 years
                                rule: duration(self) > duration('0s') && duration(self) < duration('2562047h')
                          start:
                            description: The first moment of a single window, such as 2026-11-27T00:00:00Z.
                            type: string
                            format: date-time
                          end:
                            description: The moment at which a single window is over.
                            type: string
                            format: date-time
                          timeZone:
                            description:
                              The IANA time zone in which the schedule is read, such as Europe/Berlin. UTC if unset.
                            type: string
                            maxLength: 64
                            x-kubernetes-validations:
                              # getHours fails on a zone that it does not know. It also takes offsets and Local, which are not zones.
                              - message: must be an IANA time zone, such as Europe/Berlin
                                rule: >-
                                  self == '' || self.matches(r'^[A-Z][\w+-]*(/[A-Z][\w+-]*)*$') && !(self in ['Local',
                                  'Factory']) && timestamp('2026-01-01T00:00:00Z').getHours(self) >= 0
                        x-kubernetes-validations:
                          - message: needs either schedule and duration, or start and end
                            rule: >-
                              has(self.schedule) == has(self.duration) && has(self.start) == has(self.end) &&
                              has(self.schedule) != has(self.start)
                          - message: start must be earlier than end
                            rule: '!has(self.start) || !has(self.end) || self.start < self.end'
                    freezeWindows:
                      description: When nothing is changed, except by a rollback. Replaces the list of a lower layer.
                      type: array
                      maxItems: 16
                      items:
                        description: A recurring window (schedule and duration) or a single one (start and end).
                        type: object
                        properties:
                          schedule:
                            description: >-
                              When the window opens, written as for a CronJob: five fields such as "0 2 * * sat", or
                              @hourly, @daily, @midnight, @weekly, @monthly, @yearly or @annually.
                            type: string
                            maxLength: 128
                            x-kubernetes-validations:
                              - message: must be five cron fields, such as "0 2 * * sat", or a shorthand such as @daily
                                rule: >-
                                  self.matches('^@(hourly|daily|midnight|weekly|monthly|yearly|annually)$') || (self + '
                                  ').matches(r'^ *(([*?]|\w+(-\w+)?)(/0*[1-9]\d*)?' +
                                  r'(,([*?]|\w+(-\w+)?)(/0*[1-9]\d*)?)* +){5}$')
                              - message:
                                  must keep to minutes 0-59, hours 0-23, days 1-31, months 1-12 or jan-dec, and weekdays
                                  0-6 or sun-sat
                                rule: >-
                                  self.startsWith('@') || self.lowerAscii().matches( r'^ *([*?,-]|/\d+|\b0*[1-5]?\d\b)+'
                                  + r' +([*?,-]|/\d+|\b0*(1?\d|2[0-3])\b)+' + r'
                                  +([*?,-]|/\d+|\b0*([1-9]|[12]\d|3[01])\b)+' + r'
                                  +([*?,-]|/\d+|\b(0*([1-9]|1[0-2])|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\b)+'
                                  + r' +([*?,-]|/\d+|\b(0*[0-6]|sun|mon|tue|wed|thu|fri|sat)\b)+ *$')
                              - message:
                                  must write each range from low to high; split one that wraps around, as in 22-23,0-2
                                rule: >-
                                  [{'jan': 1, 'feb': 2, 'mar': 3, 'apr': 4, 'may': 5, 'jun': 6, 'jul': 7, 'aug': 8,
                                  'sep': 9, 'oct': 10, 'nov': 11, 'dec': 12, 'sun': 0, 'mon': 1, 'tue': 2, 'wed': 3,
                                  'thu': 4, 'fri': 5, 'sat': 6}].all(names,
                                  self.lowerAscii().findAll(r'\w+-\w+').all(range,
                                  names[?range.split('-')[0]].orValue(int(range.split('-')[0])) <=
                                  names[?range.split('-')[1]].orValue(int(range.split('-')[1]))))
                          duration:
                            description: How long the window stays open each time, such as 4h.
                            type: string
                            pattern: '^([0-9]+(\.[0-9]+)?(ns|us|µs|ms|s|m|h))+$'
                            example: 4h
                            x-kubernetes-validations:
                              - message: must be longer than zero and shorter than 292 years
                                rule: duration(self) > duration('0s') && duration(self) < duration('2562047h')
                          start:
                            description: The first moment of a single window, such as 2026-11-27T00:00:00Z.
                            type: string
                            format: date-time
                          end:
                            description: The moment at which a single window is over.
                            type: string
                            format: date-time
                          timeZone:
                            description:
                              The IANA time zone in which the schedule is read, such as Europe/Berlin. UTC if unset.
                            type: string
                            maxLength: 64
                            x-kubernetes-validations:
                              # getHours fails on a zone that it does not know. It also takes offsets and Local, which are not zones.
                              - message: must be an IANA time zone, such as Europe/Berlin
                                rule: >-
                                  self == '' || self.matches(r'^[A-Z][\w+-]*(/[A-Z][\w+-]*)*$') && !(self in ['Local',
                                  'Factory']) && timestamp('2026-01-01T00:00:00Z').getHours(self) >= 0
                        x-kubernetes-validations:
                          - message: needs either schedule and duration, or start and end
                            rule: >-
                              has(self.schedule) == has(self.duration) && has(self.start) == has(self.end) &&
                              has(self.schedule) != has(self.start)
                          - message: start must be earlier than end
                            rule: '!has(self.start) || !has(self.end) || self.start < self.end'
                guardrails:
                  description: What must hold before a change, and what undoes one.
                  type: object
                  properties:
                    learningPeriod:
                      description: >-
                        How much usage history a workload needs before it is changed. Built in: 168h.
                      type: string
                      pattern: '^([0-9]+(\.[0-9]+)?(ns|us|µs|ms|s|m|h))+$'
                      example: 168h
                    minConfidence:
                      description:
                        'The lowest confidence, from "0" to "1", at which a recommendation is applied. Built in: "0.7".'
                      type: string
                      pattern: '^(0(\.[0-9]{1,3})?|1(\.0{1,3})?)$'
                      example: '0.7'
                    maxChangePercent:
                      description:
                        'How far one change may lower a request or limit. Increases are not capped. Built in: 50.'
                      type: integer
                      minimum: 1
                      maximum: 100
                    minCPU:
                      description: 'The smallest CPU request that is set. Built in: 10m.'
                      type: string
                      pattern: '^[0-9]+(\.[0-9]+)?(m|k|M|G|T|Ki|Mi|Gi|Ti)?$'
                      example: 10m
                    minMemory:
                      description: 'The smallest memory request that is set. Built in: 32Mi.'
                      type: string
                      pattern: '^[0-9]+(\.[0-9]+)?(m|k|M|G|T|Ki|Mi|Gi|Ti)?$'
                      example: 32Mi
                    maxCPU:
                      description: 'The largest CPU request that is set for a container. Built in: none.'
                      type: string
                      pattern: '^[0-9]+(\.[0-9]+)?(m|k|M|G|T|Ki|Mi|Gi|Ti)?$'
                      example: '4'
                    maxMemory:
                      description: >-
                        The largest memory request that is set for a container. It never takes a limit under what the
                        container uses. Built in: none.
                      type: string
                      pattern: '^[0-9]+(\.[0-9]+)?(m|k|M|G|T|Ki|Mi|Gi|Ti)?$'
                      example: 8Gi
                    cooldown:
                      description: >-
                        The least time between two changes to a workload. Built in: 24h.
                      type: string
                      pattern: '^([0-9]+(\.[0-9]+)?(ns|us|µs|ms|s|m|h))+$'
                      example: 24h
                    rollback:
                      description:
                        The signs of harm that undo a change. They are counted from the change, over all pods.
                      type: object
                      properties:
                        watchDuration:
                          description: >-
                            How long a workload is watched after a change. Built in: 30m.
                          type: string
                          pattern: '^([0-9]+(\.[0-9]+)?(ns|us|µs|ms|s|m|h))+$'
                          example: 30m
                        oomKills:
                          description: 'The number of OOM kills that restores memory. Built in: 1.'
                          type: integer
                          minimum: 1
                        restarts:
                          description:
                            'The number of container restarts that restores all that was changed. Built in: 3.'
                          type: integer
                          minimum: 1
                        throttlingRatio:
                          description:
                            'The share of throttled CPU periods, from "0" to "1", that restores CPU. Built in: "0.25".'
                          type: string
                          pattern: '^(0(\.[0-9]{1,3})?|1(\.0{1,3})?)$'
                          example: '0.25'
                        health:
                          description: >-
                            The application's own measure of health. A value out of bounds during the watch restores all
                            that was changed, and without data the watch does not end. Replaces that of a lower layer.
                          type: object
                          properties:
                            query:
                              description: >-
                                PromQL, such as an error rate. $namespace and $workload stand for the workload's own. It
                                sees only series of that cluster and namespace. "" turns off a lower layer's query.
                              type: string
                              maxLength: 2000
                              example: sum(rate(http_errors_total{service="$workload"}[2m]))
                            min:
                              description: The lowest healthy value, such as "0.99".
                              type: string
                              maxLength: 32
                              pattern: '^-?[0-9]+(\.[0-9]+)?$'
                              example: '0'
                            max:
                              description: The highest healthy value, such as "0.01".
                              type: string
                              maxLength: 32
                              pattern: '^-?[0-9]+(\.[0-9]+)?$'
                              example: '0.01'
                          x-kubernetes-validations:
                            - message: a query needs min or max, and they need a query
                              rule: (has(self.query) && self.query != '') == (has(self.min) || has(self.max))
                            - message: min must not be above max
                              rule: '!has(self.min) || !has(self.max) || double(self.min) <= double(self.max)'
                hpa:
                  description: What to do when a HorizontalPodAutoscaler scales on a resource that is being sized.
                  type: object
                  properties:
                    coordinate:
                      description: >-
                        Whether the autoscaler's target moves with the request, so that it scales at the same load as
                        before. Otherwise the change is blocked. Built in: false.
                      type: boolean
                    targetBounds:
                      description: The range within which the target may move.
                      type: object
                      properties:
                        minUtilization:
                          description: 'The lowest target, in percent. Built in: 40.'
                          type: integer
                          minimum: 1
                          maximum: 100
                        maxUtilization:
                          description: 'The highest target, in percent. Built in: 90.'
                          type: integer
                          minimum: 1
                          maximum: 100
                      x-kubernetes-validations:
                        - message: minUtilization must not be above maxUtilization
                          rule: >-
                            !has(self.minUtilization) || !has(self.maxUtilization) || self.minUtilization <=
                            self.maxUtilization
                jvm:
                  description: Care for runtimes that size their heap once, at start.
                  type: object
                  properties:
                    detect:
                      description: >-
                        Whether JVM and Python containers are recognized, so that their memory is resized in place only
                        if that restarts them. Built in: true.
                      type: boolean
            status:
              description: What the agent made of the policy.
              type: object
              properties:
                observedGeneration:
                  description: The generation of the spec that this status is about.
                  type: integer
                  format: int64
                matchedWorkloads:
                  description: The number of workloads for which this policy wins, or is the override.
                  type: integer
                  minimum: 0
                conditions:
                  description: Ready is true when the policy is valid and in use.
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

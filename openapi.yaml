openapi: 3.0.3
info:
  title: Allot
  version: 0.1.0
  license: { name: Apache-2.0, url: 'https://www.apache.org/licenses/LICENSE-2.0' }
  description: |
    The API of the Allot hub. Send an API token as `Authorization: Bearer <token>`.

    - **Access.** `x-access.allow` lists who may call an operation. A `ui` token counts as `viewer`, and an `admin`
      token passes everywhere. `x-access.teamScoped` marks operations that also serve callers who are limited to some
      teams, with filtered data.
    - **Errors** are RFC 9457 problem details with a stable `code`. Coordination Leases have Kubernetes' `Status`.
      An invalid value gets the nearest `x-error-code` on or around it, or else `invalid_<field>`.
    - **Versions.** A versioned object answers with an `ETag`; a change to it needs that value in `If-Match`.
    - **Paging.** Pass a reply's `continue` back, with the same filters, until it is absent.
    - **Limits.** A body holds at most 256 KiB, or its operation's `x-body-limit-kib`, nested at most 32 levels.
      Unknown query parameters are refused. Unknown body fields are ignored, except inside the fields
      that a schema lists under `x-strict`.
servers:
  - url: /
security:
  - token: []
tags:
  - { name: Rightsizing, description: 'Workloads, their usage and what they should request.' }
  - { name: Clusters, description: The clusters that the hub sizes. }
  - { name: Policies, description: 'What may be changed automatically, and how carefully.' }
  - { name: Automation, description: Approving one change and pausing all of them. }
  - { name: Agent, description: What a cluster's agent pulls and reports. }
  - { name: Access, description: Who is calling and with which token. }
  - { name: Audit, description: Who changed what and why. }
  - { name: Notifications, description: 'Messages to Slack, Teams and webhooks.' }
  - { name: Maintenance, description: What runs in which version. }
  - { name: Savings, description: 'What applied changes have saved, and what that means for nodes.' }
  - { name: Settings, description: How the recommender sizes and what resources cost. }
  - { name: Datasources, description: The metrics stores that clusters are read from. }
  - { name: Readiness, description: Whether a cluster is fit for automatic changes. }
  - { name: Teams, description: Who owns which workloads. }
  - { name: Device leases, description: 'Hardware, who may use it, and the queue for it.' }
  - { name: Coordination, description: "Kubernetes' Leases, for electing a leader across clusters." }
  - { name: Tenants, description: Virtual clusters with a quota. }
  - { name: Ledger, description: 'What each team held, used and cost.' }

paths:
  /v1/summary:
    get:
      operationId: getSummary
      tags: [Rightsizing]
      summary: Totals for the fleet and for each cluster
      x-access: { allow: [viewer], teamScoped: true }
      responses:
        '200':
          description: The totals.
          content: { application/json: { schema: { $ref: '#/components/schemas/FleetSummary' } } }
        default: { $ref: '#/components/responses/Problem' }

  /v1/workloads:
    get:
      operationId: listWorkloads
      tags: [Rightsizing]
      summary: List workloads with their latest recommendation
      description: Workloads without a recommendation come last, except when sorting by name. Ties are ordered by id.
      x-access: { allow: [viewer], teamScoped: true }
      parameters:
        - $ref: '#/components/parameters/ClusterFilter'
        - $ref: '#/components/parameters/NamespaceFilter'
        - $ref: '#/components/parameters/KindFilter'
        - $ref: '#/components/parameters/ModeFilter'
        - $ref: '#/components/parameters/ExclusionFilter'
        - $ref: '#/components/parameters/RiskFlagFilter'
        - $ref: '#/components/parameters/GPUFilter'
        - $ref: '#/components/parameters/TeamFilter'
        - $ref: '#/components/parameters/MinSavings'
        - $ref: '#/components/parameters/Search'
        - name: sort
          in: query
          schema: { type: string, enum: [savings, confidence, name], default: savings }
        - name: order
          in: query
          description: Defaults to `asc` for names and to `desc` otherwise.
          schema: { type: string, enum: [asc, desc] }
        - name: limit
          in: query
          schema: { type: integer, minimum: 1, maximum: 500, default: 50 }
        - $ref: '#/components/parameters/Continue'
      responses:
        '200':
          description: One page.
          content: { application/json: { schema: { $ref: '#/components/schemas/WorkloadList' } } }
        default: { $ref: '#/components/responses/Problem' }

  /v1/workloads/facets:
    get:
      operationId: getWorkloadFacets
      tags: [Rightsizing]
      summary: Count workloads by each filter's values
      description: Each facet applies every filter but its own, so it shows what choosing another value would give.
      x-access: { allow: [viewer], teamScoped: true }
      parameters:
        - $ref: '#/components/parameters/ClusterFilter'
        - $ref: '#/components/parameters/NamespaceFilter'
        - $ref: '#/components/parameters/KindFilter'
        - $ref: '#/components/parameters/ModeFilter'
        - $ref: '#/components/parameters/ExclusionFilter'
        - $ref: '#/components/parameters/RiskFlagFilter'
        - $ref: '#/components/parameters/GPUFilter'
        - $ref: '#/components/parameters/TeamFilter'
        - $ref: '#/components/parameters/MinSavings'
        - $ref: '#/components/parameters/Search'
      responses:
        '200':
          description: The counts, sorted by value.
          content: { application/json: { schema: { $ref: '#/components/schemas/WorkloadFacets' } } }
        default: { $ref: '#/components/responses/Problem' }

  /v1/workloads/{id}:
    get:
      operationId: getWorkload
      tags: [Rightsizing]
      summary: Read a workload and the explanation of its recommendation
      x-access: { allow: [viewer], teamScoped: true }
      parameters:
        - $ref: '#/components/parameters/WorkloadID'
      responses:
        '200':
          description: The workload.
          content: { application/json: { schema: { $ref: '#/components/schemas/WorkloadDetail' } } }
        '404': { $ref: '#/components/responses/NotFound' }
        default: { $ref: '#/components/responses/Problem' }

  /v1/workloads/{id}/usage:
    get:
      operationId: getWorkloadUsage
      tags: [Rightsizing]
      summary: Chart usage against request, limit and recommendation
      description: Read from the cluster's metrics store on each call. A step without data has no point.
      x-access: { allow: [viewer], teamScoped: true }
      parameters:
        - $ref: '#/components/parameters/WorkloadID'
        - name: resource
          in: query
          required: true
          schema: { $ref: '#/components/schemas/ResourceName' }
        - name: container
          in: query
          description: Only this container.
          schema: { type: string, maxLength: 253 }
        - $ref: '#/components/parameters/From'
        - $ref: '#/components/parameters/To'
        - $ref: '#/components/parameters/Step'
      responses:
        '200':
          description: The series of each container.
          content: { application/json: { schema: { $ref: '#/components/schemas/UsageSeries' } } }
        '404': { $ref: '#/components/responses/NotFound' }
        '502': { $ref: '#/components/responses/StoreUnavailable' }
        default: { $ref: '#/components/responses/Problem' }

  /v1/workloads/{id}/history:
    get:
      operationId: getWorkloadHistory
      tags: [Rightsizing]
      summary: Read a workload's recommendations, events and configuration changes
      x-access: { allow: [viewer], teamScoped: true }
      parameters:
        - $ref: '#/components/parameters/WorkloadID'
        - $ref: '#/components/parameters/From'
        - $ref: '#/components/parameters/To'
        - $ref: '#/components/parameters/Limit'
      responses:
        '200':
          description: The history, newest first.
          content: { application/json: { schema: { $ref: '#/components/schemas/WorkloadHistory' } } }
        '404': { $ref: '#/components/responses/NotFound' }
        default: { $ref: '#/components/responses/Problem' }

  /v1/savings/trend:
    get:
      operationId: getSavingsTrend
      tags: [Rightsizing]
      summary: Chart estimated savings over time
      description: >-
        Buckets start on multiples of the step. A point holds the estimate at the end of its bucket, so the last one
        equals the summary. Buckets before the first run have no point.
      x-access: { allow: [viewer], teamScoped: true }
      parameters:
        - $ref: '#/components/parameters/ClusterFilter'
        - $ref: '#/components/parameters/TeamFilter'
        - name: groupBy
          in: query
          schema: { type: string, enum: [none, cluster, team], default: none }
        - $ref: '#/components/parameters/From'
        - $ref: '#/components/parameters/To'
        - $ref: '#/components/parameters/Step'
      responses:
        '200':
          description: One series for each group.
          content: { application/json: { schema: { $ref: '#/components/schemas/SavingsTrend' } } }
        default: { $ref: '#/components/responses/Problem' }

  /v1/clusters/{cluster}/recommendations:
    get:
      operationId: listRecommendations
      tags: [Rightsizing]
      summary: Pull a cluster's latest recommendations
      description: Ordered by namespace, kind and name, without explanations. The ETag changes with every run.
      x-access: { allow: [agent] }
      parameters:
        - $ref: '#/components/parameters/Cluster'
        - name: namespace
          in: query
          schema: { type: string, maxLength: 253 }
        - name: limit
          in: query
          description: Without it the reply holds every recommendation.
          schema: { type: integer, minimum: 1, maximum: 5000 }
        - $ref: '#/components/parameters/Continue'
        - $ref: '#/components/parameters/IfNoneMatch'
      responses:
        '200':
          description: One page.
          headers: { ETag: { $ref: '#/components/headers/ETag' } }
          content: { application/json: { schema: { $ref: '#/components/schemas/RecommendationList' } } }
        '304': { $ref: '#/components/responses/NotModified' }
        '404': { $ref: '#/components/responses/NotFound' }
        default: { $ref: '#/components/responses/Problem' }

  /v1/admin/recompute:
    post:
      operationId: recompute
      tags: [Rightsizing]
      summary: Run the recommender now
      description: The run is done when the summary's `lastRecommenderRunAt` passes the reply's `requestedAt`.
      x-access: { allow: [admin] }
      parameters:
        - name: cluster
          in: query
          description: Without it every cluster is run.
          schema: { $ref: '#/components/schemas/ClusterName' }
        - name: discardHistory
          in: query
          description:
            Drops the usage that earlier runs have kept, so that all of it is read again. What the store no longer has
            is lost.
          schema: { type: boolean, default: false }
      responses:
        '202':
          description: The run is queued.
          content: { application/json: { schema: { $ref: '#/components/schemas/RecomputeAccepted' } } }
        '404': { $ref: '#/components/responses/NotFound' }
        default: { $ref: '#/components/responses/Problem' }

  /v1/clusters:
    get:
      operationId: listClusters
      tags: [Clusters]
      summary: List clusters by name
      x-access: { allow: [viewer], teamScoped: true }
      responses:
        '200':
          description: Every registered cluster.
          content: { application/json: { schema: { $ref: '#/components/schemas/ClusterList' } } }
        default: { $ref: '#/components/responses/Problem' }

  /v1/admin/clusters:
    post:
      operationId: createCluster
      tags: [Clusters]
      summary: Register a cluster
      description: Its first recommender run starts at once. The name of a deleted cluster may be used again.
      x-access: { allow: [admin] }
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: '#/components/schemas/ClusterCreate' } } }
      responses:
        '201':
          description: The cluster and, unless declined, a token for its agent.
          headers: { ETag: { $ref: '#/components/headers/ETag' } }
          content: { application/json: { schema: { $ref: '#/components/schemas/ClusterCreated' } } }
        '409':
          description: The name is taken (`already_exists`).
          content: { application/problem+json: { schema: { $ref: '#/components/schemas/Problem' } } }
        default: { $ref: '#/components/responses/Problem' }

  /v1/admin/clusters/{cluster}:
    parameters:
      - $ref: '#/components/parameters/Cluster'
    get:
      operationId: getClusterAdmin
      tags: [Clusters]
      summary: Read a cluster's settings
      x-access: { allow: [viewer] }
      responses:
        '200':
          description: The cluster.
          headers: { ETag: { $ref: '#/components/headers/ETag' } }
          content: { application/json: { schema: { $ref: '#/components/schemas/ClusterAdmin' } } }
        '404': { $ref: '#/components/responses/NotFound' }
        default: { $ref: '#/components/responses/Problem' }
    patch:
      operationId: updateCluster
      tags: [Clusters]
      summary: Change a cluster's settings
      description: Fields that are left out stay as they are. A new `metrics` binding starts a recommender run.
      x-access: { allow: [admin] }
      parameters:
        - $ref: '#/components/parameters/IfMatch'
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: '#/components/schemas/ClusterUpdate' } } }
      responses:
        '200':
          description: The cluster after the change.
          headers: { ETag: { $ref: '#/components/headers/ETag' } }
          content: { application/json: { schema: { $ref: '#/components/schemas/ClusterAdmin' } } }
        '404': { $ref: '#/components/responses/NotFound' }
        '412': { $ref: '#/components/responses/VersionConflict' }
        '428': { $ref: '#/components/responses/VersionRequired' }
        default: { $ref: '#/components/responses/Problem' }
    delete:
      operationId: deleteCluster
      tags: [Clusters]
      summary: Remove a cluster
      description: >-
        Its tokens are revoked and its workloads leave every list and total. Its history, its policies and its pause are
        kept, and hold again if the name is registered anew. While it has tenants that were made through the hub, the
        answer is 409 `has_tenants`.
      x-access: { allow: [admin] }
      parameters:
        - $ref: '#/components/parameters/IfMatch'
        - name: keepTenants
          in: query
          description: Remove it all the same. The hub forgets the tenants, and they keep running.
          schema: { type: boolean, default: false }
      requestBody: { $ref: '#/components/requestBodies/ChangeReason' }
      responses:
        '204': { description: Removed. }
        '404': { $ref: '#/components/responses/NotFound' }
        '412': { $ref: '#/components/responses/VersionConflict' }
        '428': { $ref: '#/components/responses/VersionRequired' }
        default: { $ref: '#/components/responses/Problem' }

  /v1/admin/policies:
    get:
      operationId: listPolicies
      tags: [Policies]
      summary: List the hub's policies
      description: >-
        By type from the lowest layer to the highest, then by falling priority.
      x-access: { allow: [viewer] }
      parameters:
        - name: cluster
          in: query
          description: Only policies that name this cluster or are for all.
          schema: { $ref: '#/components/schemas/ClusterName' }
        - name: type
          in: query
          schema: { type: array, maxItems: 100, items: { $ref: '#/components/schemas/HubPolicyType' } }
        - name: includeDeleted
          in: query
          schema: { type: boolean, default: false }
      responses:
        '200':
          description: The policies, overrides included.
          content: { application/json: { schema: { $ref: '#/components/schemas/AdminPolicyList' } } }
        default: { $ref: '#/components/responses/Problem' }
    post:
      operationId: createPolicy
      x-body-limit-kib: 2048
      tags: [Policies]
      summary: Create a policy or a set of defaults
      x-access: { allow: [admin] }
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: '#/components/schemas/PolicyInput' } } }
      responses:
        '201':
          description: The policy. Agents get it with their next pull.
          headers: { ETag: { $ref: '#/components/headers/ETag' } }
          content: { application/json: { schema: { $ref: '#/components/schemas/AdminPolicy' } } }
        '409':
          description: The name, or the place of that default, is taken (`already_exists`).
          content: { application/problem+json: { schema: { $ref: '#/components/schemas/Problem' } } }
        default: { $ref: '#/components/responses/Problem' }

  /v1/admin/policies/{policyId}:
    parameters:
      - $ref: '#/components/parameters/PolicyID'
    get:
      operationId: getPolicy
      tags: [Policies]
      summary: Read a policy, even a deleted one
      x-access: { allow: [viewer] }
      responses:
        '200':
          description: The policy.
          headers: { ETag: { $ref: '#/components/headers/ETag' } }
          content: { application/json: { schema: { $ref: '#/components/schemas/AdminPolicy' } } }
        '404': { $ref: '#/components/responses/NotFound' }
        default: { $ref: '#/components/responses/Problem' }
    put:
      operationId: updatePolicy
      x-body-limit-kib: 2048
      tags: [Policies]
      summary: Replace a policy
      description: >-
        Its type cannot change (`type_immutable`).
      x-access: { allow: [admin] }
      parameters:
        - $ref: '#/components/parameters/IfMatch'
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: '#/components/schemas/PolicyInput' } } }
      responses:
        '200':
          description: The new version.
          headers: { ETag: { $ref: '#/components/headers/ETag' } }
          content: { application/json: { schema: { $ref: '#/components/schemas/AdminPolicy' } } }
        '404': { $ref: '#/components/responses/NotFound' }
        '409':
          description: It is deleted (`policy_deleted`), or another has that name (`already_exists`).
          content: { application/problem+json: { schema: { $ref: '#/components/schemas/Problem' } } }
        '412': { $ref: '#/components/responses/VersionConflict' }
        '428': { $ref: '#/components/responses/VersionRequired' }
        default: { $ref: '#/components/responses/Problem' }
    delete:
      operationId: deletePolicy
      tags: [Policies]
      summary: Delete a policy
      description: >-
        The deletion is a version like any other, and a revert undoes it.
      x-access: { allow: [admin] }
      parameters:
        - $ref: '#/components/parameters/IfMatch'
      requestBody: { $ref: '#/components/requestBodies/ChangeReason' }
      responses:
        '200':
          description: The policy, marked deleted.
          headers: { ETag: { $ref: '#/components/headers/ETag' } }
          content: { application/json: { schema: { $ref: '#/components/schemas/AdminPolicy' } } }
        '404': { $ref: '#/components/responses/NotFound' }
        '409':
          description: It is deleted already (`policy_deleted`).
          content: { application/problem+json: { schema: { $ref: '#/components/schemas/Problem' } } }
        '412': { $ref: '#/components/responses/VersionConflict' }
        '428': { $ref: '#/components/responses/VersionRequired' }
        default: { $ref: '#/components/responses/Problem' }

  /v1/admin/policies/{policyId}/versions:
    get:
      operationId: listPolicyVersions
      tags: [Policies]
      summary: List a policy's versions, newest first
      x-access: { allow: [viewer] }
      parameters:
        - $ref: '#/components/parameters/PolicyID'
        - $ref: '#/components/parameters/Limit'
        - $ref: '#/components/parameters/Continue'
      responses:
        '200':
          description: One page.
          content: { application/json: { schema: { $ref: '#/components/schemas/PolicyVersionList' } } }
        '404': { $ref: '#/components/responses/NotFound' }
        default: { $ref: '#/components/responses/Problem' }

  /v1/admin/policies/{policyId}/revert:
    post:
      operationId: revertPolicy
      tags: [Policies]
      summary: Bring back an earlier version of a policy
      description: >-
        Also brings back a deleted policy.
      x-access: { allow: [admin] }
      parameters:
        - $ref: '#/components/parameters/PolicyID'
        - $ref: '#/components/parameters/IfMatch'
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: '#/components/schemas/PolicyRevert' } } }
      responses:
        '200':
          description: A new version with the earlier content.
          headers: { ETag: { $ref: '#/components/headers/ETag' } }
          content: { application/json: { schema: { $ref: '#/components/schemas/AdminPolicy' } } }
        '404': { $ref: '#/components/responses/NotFound' }
        '409':
          description: The name, or the place of that default, is taken (`already_exists`).
          content: { application/problem+json: { schema: { $ref: '#/components/schemas/Problem' } } }
        '412': { $ref: '#/components/responses/VersionConflict' }
        '428': { $ref: '#/components/responses/VersionRequired' }
        default: { $ref: '#/components/responses/Problem' }

  /v1/admin/policy-inventory:
    get:
      operationId: getPolicyInventory
      tags: [Policies]
      summary: List the policies that agents found in their clusters
      x-access: { allow: [viewer] }
      parameters:
        - $ref: '#/components/parameters/ClusterFilter'
      responses:
        '200':
          description: One entry for each cluster, by name.
          content: { application/json: { schema: { $ref: '#/components/schemas/PolicyInventoryList' } } }
        default: { $ref: '#/components/responses/Problem' }

  /v1/admin/preview:
    post:
      operationId: previewPolicyChange
      x-body-limit-kib: 8192
      tags: [Policies]
      summary: See which workloads some policy changes would affect
      description: >-
        Nothing is stored. A change that fits the schema but that a write would refuse is left out, with a warning.
      x-access: { allow: [operator] }
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: '#/components/schemas/PreviewRequest' } } }
      responses:
        '200':
          description: The workloads whose mode would change.
          content: { application/json: { schema: { $ref: '#/components/schemas/ImpactPreview' } } }
        default: { $ref: '#/components/responses/Problem' }

  /v1/workloads/{id}/effective-policy:
    get:
      operationId: getEffectivePolicy
      tags: [Policies]
      summary: Explain which rules hold for a workload, and why
      x-access: { allow: [viewer], teamScoped: true }
      parameters:
        - $ref: '#/components/parameters/WorkloadID'
      responses:
        '200':
          description: Every layer that matches, and the source of each field.
          content: { application/json: { schema: { $ref: '#/components/schemas/EffectivePolicy' } } }
        '404': { $ref: '#/components/responses/NotFound' }
        default: { $ref: '#/components/responses/Problem' }

  /v1/workloads/{id}/override:
    parameters:
      - $ref: '#/components/parameters/WorkloadID'
    get:
      operationId: getWorkloadOverride
      tags: [Policies]
      summary: Read a workload's override
      x-access: { allow: [viewer], teamScoped: true }
      responses:
        '200':
          description: The override.
          headers: { ETag: { $ref: '#/components/headers/ETag' } }
          content: { application/json: { schema: { $ref: '#/components/schemas/AdminPolicy' } } }
        '404': { $ref: '#/components/responses/NotFound' }
        default: { $ref: '#/components/responses/Problem' }
    put:
      operationId: putWorkloadOverride
      x-body-limit-kib: 2048
      tags: [Policies]
      summary: Set rules for one workload
      description: >-
        Send `If-Match` to replace an override, and none to create one. To exclude a workload, set both modes to `off`.
        Only an admin may set `auto-patch` in a `prod` cluster.
      x-access: { allow: [operator], teamScoped: true }
      parameters:
        - $ref: '#/components/parameters/OptionalIfMatch'
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: '#/components/schemas/WorkloadOverrideInput' } } }
      responses:
        '200':
          description: The override.
          headers: { ETag: { $ref: '#/components/headers/ETag' } }
          content: { application/json: { schema: { $ref: '#/components/schemas/AdminPolicy' } } }
        '404': { $ref: '#/components/responses/NotFound' }
        '412': { $ref: '#/components/responses/VersionConflict' }
        '428': { $ref: '#/components/responses/VersionRequired' }
        default: { $ref: '#/components/responses/Problem' }
    delete:
      operationId: deleteWorkloadOverride
      tags: [Policies]
      summary: Remove a workload's override
      x-access: { allow: [operator], teamScoped: true }
      parameters:
        - $ref: '#/components/parameters/IfMatch'
      requestBody: { $ref: '#/components/requestBodies/ChangeReason' }
      responses:
        '204': { description: Removed. }
        '404': { $ref: '#/components/responses/NotFound' }
        '412': { $ref: '#/components/responses/VersionConflict' }
        '428': { $ref: '#/components/responses/VersionRequired' }
        default: { $ref: '#/components/responses/Problem' }

  /v1/workloads/{id}/approve:
    post:
      operationId: approveRecommendation
      tags: [Automation]
      summary: Let the agent apply one recommendation once
      x-access: { allow: [operator], teamScoped: true }
      parameters:
        - $ref: '#/components/parameters/WorkloadID'
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: '#/components/schemas/ApprovalRequest' } } }
      responses:
        '201':
          description: The approval. It replaces one that was pending.
          content: { application/json: { schema: { $ref: '#/components/schemas/Approval' } } }
        '404': { $ref: '#/components/responses/NotFound' }
        '409':
          description: It is not the latest (`recommendation_stale`), or no resource is in `audit` (`not_in_audit`).
          content: { application/problem+json: { schema: { $ref: '#/components/schemas/Problem' } } }
        default: { $ref: '#/components/responses/Problem' }

  /v1/clusters/{cluster}/automation:
    put:
      operationId: setClusterAutomation
      tags: [Automation]
      summary: Pause or resume automatic changes in a cluster
      description: >-
        Only an admin may end or shorten the pause of a `prod` cluster.
      x-access: { allow: [operator] }
      parameters:
        - $ref: '#/components/parameters/Cluster'
        - $ref: '#/components/parameters/OptionalIfMatch'
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: '#/components/schemas/AutomationUpdate' } } }
      responses:
        '200':
          description: The cluster's own state. A pause of the fleet holds whatever this says.
          headers: { ETag: { $ref: '#/components/headers/ETag' } }
          content: { application/json: { schema: { $ref: '#/components/schemas/Automation' } } }
        '404': { $ref: '#/components/responses/NotFound' }
        '412': { $ref: '#/components/responses/VersionConflict' }
        default: { $ref: '#/components/responses/Problem' }

  /v1/admin/automation:
    get:
      operationId: getFleetAutomation
      tags: [Automation]
      summary: See what is paused
      x-access: { allow: [viewer], teamScoped: true }
      responses:
        '200':
          description: The fleet and each cluster. The ETag is the fleet's version.
          headers: { ETag: { $ref: '#/components/headers/ETag' } }
          content: { application/json: { schema: { $ref: '#/components/schemas/FleetAutomation' } } }
        default: { $ref: '#/components/responses/Problem' }
    put:
      operationId: setFleetAutomation
      tags: [Automation]
      summary: Pause or resume automatic changes everywhere
      description: >-
        Only an admin may end or shorten the pause.
      x-access: { allow: [operator] }
      parameters:
        - $ref: '#/components/parameters/OptionalIfMatch'
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: '#/components/schemas/AutomationUpdate' } } }
      responses:
        '200':
          description: The fleet's state. Pauses of single clusters stay as they are.
          headers: { ETag: { $ref: '#/components/headers/ETag' } }
          content: { application/json: { schema: { $ref: '#/components/schemas/Automation' } } }
        '412': { $ref: '#/components/responses/VersionConflict' }
        default: { $ref: '#/components/responses/Problem' }

  /v1/clusters/{cluster}/config:
    get:
      operationId: getClusterConfig
      tags: [Agent]
      summary: Pull a cluster's policies, pause and approvals
      description: The ETag is the `configVersion`.
      x-access: { allow: [agent] }
      parameters:
        - $ref: '#/components/parameters/Cluster'
        - $ref: '#/components/parameters/IfNoneMatch'
      responses:
        '200':
          description: All that the hub asks of the agent.
          headers: { ETag: { $ref: '#/components/headers/ETag' } }
          content: { application/json: { schema: { $ref: '#/components/schemas/ClusterConfig' } } }
        '304': { $ref: '#/components/responses/NotModified' }
        '404': { $ref: '#/components/responses/NotFound' }
        default: { $ref: '#/components/responses/Problem' }

  /v1/clusters/{cluster}/workload-status:
    post:
      operationId: reportWorkloadStatus
      x-body-limit-kib: 8192
      tags: [Agent]
      summary: Report the state of workloads and of the agent
      description: >-
        Sending a batch again is harmless. One bad item refuses the whole batch (`invalid_item`). Settings or JVM flags
        that differ from those behind a workload's recommendation queue a recommender run.
      x-access: { allow: [agent] }
      parameters:
        - $ref: '#/components/parameters/Cluster'
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: '#/components/schemas/WorkloadStatusBatch' } } }
      responses:
        '200':
          description: The batch is stored.
          content: { application/json: { schema: { $ref: '#/components/schemas/BatchResult' } } }
        '404': { $ref: '#/components/responses/NotFound' }
        '413': { $ref: '#/components/responses/BatchTooLarge' }
        default: { $ref: '#/components/responses/Problem' }

  /v1/clusters/{cluster}/events:
    post:
      operationId: reportEvents
      x-body-limit-kib: 8192
      tags: [Agent]
      summary: Report what the agent did or declined to do
      description: Each id is stored once. One bad item refuses the whole batch (`invalid_item`).
      x-access: { allow: [agent] }
      parameters:
        - $ref: '#/components/parameters/Cluster'
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: '#/components/schemas/EventBatch' } } }
      responses:
        '200':
          description: Every event of the batch is stored, by this request or an earlier one.
          content: { application/json: { schema: { $ref: '#/components/schemas/BatchResult' } } }
        '404': { $ref: '#/components/responses/NotFound' }
        '413': { $ref: '#/components/responses/BatchTooLarge' }
        default: { $ref: '#/components/responses/Problem' }

  /v1/clusters/{cluster}/throttling:
    get:
      operationId: listThrottledContainers
      tags: [Agent]
      summary: List the containers whose CPU was throttled just now
      description: >-
        From the cluster's datasource. The agent rolls back on this evidence. It lists at most the 5,000 containers with
        the most throttled periods, and none for a cluster without a metrics store.
      x-access: { allow: [agent] }
      parameters:
        - $ref: '#/components/parameters/Cluster'
        - name: seconds
          in: query
          required: true
          description: How far back to count.
          schema: { type: integer, minimum: 60, maximum: 600 }
        - name: namespace
          in: query
          description: Without it, the whole cluster.
          schema: { type: string, minLength: 1, maxLength: 63 }
      responses:
        '200':
          description: The containers, in no order.
          content: { application/json: { schema: { $ref: '#/components/schemas/ThrottledContainerList' } } }
        '404': { $ref: '#/components/responses/NotFound' }
        '502': { $ref: '#/components/responses/StoreUnavailable' }
        default: { $ref: '#/components/responses/Problem' }

  /v1/clusters/{cluster}/application-health:
    get:
      operationId: getApplicationHealth
      tags: [Agent]
      summary: Evaluate a policy's health query for one workload
      description: >-
        From the cluster's datasource. The agent rolls back on this evidence. Every selector in the query is confined to
        the cluster and the namespace. A cluster without a metrics store has no data.
      x-access: { allow: [agent] }
      parameters:
        - $ref: '#/components/parameters/Cluster'
        - name: query
          in: query
          required: true
          description: As the policy has it in `guardrails.rollback.health.query`.
          schema: { type: string, minLength: 1, maxLength: 2000 }
        - name: namespace
          in: query
          required: true
          schema: { type: string, maxLength: 63, pattern: '^[a-z0-9][a-z0-9-]*$' }
        - name: workload
          in: query
          required: true
          description: The workload's name.
          schema: { type: string, maxLength: 253, pattern: '^[a-z0-9][a-z0-9.-]*$' }
        - name: seconds
          in: query
          required: true
          description: How far back to look.
          schema: { type: integer, minimum: 0, maximum: 3600 }
      responses:
        '200':
          description: What the query gave in that time.
          content: { application/json: { schema: { $ref: '#/components/schemas/ApplicationHealth' } } }
        '404': { $ref: '#/components/responses/NotFound' }
        '502': { $ref: '#/components/responses/StoreUnavailable' }
        default: { $ref: '#/components/responses/Problem' }

  /v1/admin/clusters/{cluster}/epoch:
    post:
      operationId: confirmClusterEpoch
      tags: [Agent]
      summary: Let a cluster's agent follow a new or restored database
      description: >-
        Check the cluster's policies and pauses first: the agent will remove the hub policies that this database lacks.
        The confirmation holds for the present epoch only.
      x-access: { allow: [admin] }
      parameters:
        - $ref: '#/components/parameters/Cluster'
      requestBody: { $ref: '#/components/requestBodies/ChangeReason' }
      responses:
        '204': { description: Confirmed. }
        '404': { $ref: '#/components/responses/NotFound' }
        default: { $ref: '#/components/responses/Problem' }

  /v1/me:
    get:
      operationId: getMe
      tags: [Access]
      summary: Describe the caller
      x-access: { allow: [viewer], teamScoped: true, beforePasswordChange: true }
      responses:
        '200':
          description: The caller.
          content: { application/json: { schema: { $ref: '#/components/schemas/Me' } } }
        default: { $ref: '#/components/responses/Problem' }

  /v1/admin/tokens:
    get:
      operationId: listTokens
      tags: [Access]
      summary: List API tokens, newest first
      x-access: { allow: [admin] }
      parameters:
        - name: cluster
          in: query
          schema: { $ref: '#/components/schemas/ClusterName' }
        - name: includeRevoked
          in: query
          schema: { type: boolean, default: false }
      responses:
        '200':
          description: The tokens, without their values.
          content: { application/json: { schema: { $ref: '#/components/schemas/TokenList' } } }
        default: { $ref: '#/components/responses/Problem' }
    post:
      operationId: createToken
      tags: [Access]
      summary: Create an API token
      x-access: { allow: [admin] }
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: '#/components/schemas/TokenCreate' } } }
      responses:
        '201':
          description: The token. No later reply holds its value.
          content: { application/json: { schema: { $ref: '#/components/schemas/TokenCreated' } } }
        default: { $ref: '#/components/responses/Problem' }

  /v1/admin/tokens/{tokenId}:
    delete:
      operationId: revokeToken
      tags: [Access]
      summary: Revoke an API token
      description: It stops working at once, on every replica. Revoking it again changes nothing.
      x-access: { allow: [admin] }
      parameters:
        - name: tokenId
          in: path
          required: true
          schema: { $ref: '#/components/schemas/TokenID' }
      requestBody: { $ref: '#/components/requestBodies/ChangeReason' }
      responses:
        '200':
          description: The revoked token.
          content: { application/json: { schema: { $ref: '#/components/schemas/TokenInfo' } } }
        '404': { $ref: '#/components/responses/NotFound' }
        default: { $ref: '#/components/responses/Problem' }

  /v1/admin/suspended-credentials:
    get:
      operationId: listSuspendedCredentials
      tags: [Access]
      summary: List the credentials that await review after a restore
      description: >-
        A backup does not know what was revoked after it, so a restore suspends every token and user. One leaves this
        list when it is reinstated, revoked, replaced, disabled or deleted.
      x-access: { allow: [admin] }
      responses:
        '200':
          description: All of them.
          content: { application/json: { schema: { $ref: '#/components/schemas/SuspendedCredentialList' } } }
        default: { $ref: '#/components/responses/Problem' }

  /v1/admin/suspended-credentials/reinstate:
    post:
      operationId: reinstateCredentials
      tags: [Access]
      summary: Let suspended credentials work again
      x-access: { allow: [admin] }
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: '#/components/schemas/Reinstatement' } } }
      responses:
        '200':
          description: Those that were reinstated.
          content: { application/json: { schema: { $ref: '#/components/schemas/SuspendedCredentialList' } } }
        default: { $ref: '#/components/responses/Problem' }

  /v1/audit:
    get:
      operationId: queryAudit
      tags: [Audit]
      summary: Search what agents did to workloads
      description: >-
        Ordered by the time of the event. An agent sees its own cluster only.
      x-access: { allow: [viewer, agent], teamScoped: true }
      parameters:
        - name: cluster
          in: query
          schema: { $ref: '#/components/schemas/ClusterName' }
        - name: namespace
          in: query
          schema: { type: string, maxLength: 253 }
        - name: kind
          in: query
          schema: { $ref: '#/components/schemas/WorkloadKind' }
        - name: workload
          in: query
          description: A workload's name.
          schema: { type: string, maxLength: 253 }
        - name: type
          in: query
          schema: { type: array, maxItems: 100, items: { $ref: '#/components/schemas/EventType' } }
        - $ref: '#/components/parameters/Since'
        - $ref: '#/components/parameters/Until'
        - name: order
          in: query
          schema: { type: string, enum: [asc, desc], default: asc }
        - $ref: '#/components/parameters/Limit'
        - $ref: '#/components/parameters/Continue'
      responses:
        '200':
          description: One page.
          content: { application/json: { schema: { $ref: '#/components/schemas/AuditEventList' } } }
        default: { $ref: '#/components/responses/Problem' }

  /v1/audit/config:
    get:
      operationId: queryConfigAudit
      tags: [Audit]
      summary: Search configuration changes
      description: Entries about users and tokens are listed for admins only.
      x-access: { allow: [viewer], teamScoped: true }
      parameters:
        - name: cluster
          in: query
          schema: { $ref: '#/components/schemas/ClusterName' }
        - name: targetType
          in: query
          schema: { type: array, maxItems: 100, items: { $ref: '#/components/schemas/ConfigTargetType' } }
        - name: targetId
          in: query
          schema: { type: string, maxLength: 1024 }
        - name: workloadId
          in: query
          schema: { $ref: '#/components/schemas/WorkloadID' }
        - name: actor
          in: query
          description: An actor's name, such as `token:1`.
          schema: { type: string, maxLength: 256 }
        - name: action
          in: query
          schema: { type: array, maxItems: 100, items: { $ref: '#/components/schemas/ConfigAction' } }
        - $ref: '#/components/parameters/Since'
        - $ref: '#/components/parameters/Until'
        - name: order
          in: query
          schema: { type: string, enum: [asc, desc], default: desc }
        - $ref: '#/components/parameters/Limit'
        - $ref: '#/components/parameters/Continue'
      responses:
        '200':
          description: One page.
          content: { application/json: { schema: { $ref: '#/components/schemas/ConfigChangeList' } } }
        default: { $ref: '#/components/responses/Problem' }

  /v1/admin/clusters/{cluster}/install:
    parameters:
      - $ref: '#/components/parameters/Cluster'
    get:
      operationId: getClusterInstall
      tags: [Clusters]
      summary: Get what installs a cluster's agent
      description: >-
        It never holds a token. The agent reads that from the Secret `kerf-agent-token`. Read `notes` before using it.
      x-access: { allow: [admin] }
      parameters:
        - name: format
          in: query
          required: true
          schema: { $ref: '#/components/schemas/InstallFormat' }
        - name: webhook
          in: query
          description: Turns on the admission webhook.
          schema: { type: boolean, default: false }
        - name: certManager
          in: query
          description: Has cert-manager issue the webhook's certificate. It has no effect without `webhook`.
          schema: { type: boolean, default: false }
      responses:
        '200':
          description: The file.
          content: { application/json: { schema: { $ref: '#/components/schemas/InstallSnippet' } } }
        '404': { $ref: '#/components/responses/NotFound' }
        default: { $ref: '#/components/responses/Problem' }

  /v1/admin/maintenance:
    get:
      operationId: getMaintenance
      tags: [Maintenance]
      summary: List what runs in which version
      x-access: { allow: [viewer] }
      responses:
        '200':
          description: The components, and the result of the last update check.
          content: { application/json: { schema: { $ref: '#/components/schemas/Maintenance' } } }
        default: { $ref: '#/components/responses/Problem' }

  /v1/admin/maintenance/update-check:
    post:
      operationId: checkForUpdate
      tags: [Maintenance]
      summary: Look for a newer release now
      description: >-
        Within 30 seconds of another check, the stored result is returned.
      x-access: { allow: [admin] }
      responses:
        '200':
          description: The result, also when the list of releases could not be read.
          content: { application/json: { schema: { $ref: '#/components/schemas/UpdateStatus' } } }
        '409':
          description: The hub has no `--update-url` (`update_check_disabled`).
          content: { application/problem+json: { schema: { $ref: '#/components/schemas/Problem' } } }
        default: { $ref: '#/components/responses/Problem' }

  /v1/admin/notifications/status:
    get:
      operationId: getNotificationStatus
      tags: [Notifications]
      summary: Read how the hub sends messages
      x-access: { allow: [viewer] }
      responses:
        '200':
          description: The settings in force.
          content: { application/json: { schema: { $ref: '#/components/schemas/NotificationStatus' } } }
        default: { $ref: '#/components/responses/Problem' }

  /v1/admin/notifications/channels:
    get:
      operationId: listNotificationChannels
      tags: [Notifications]
      summary: List the channels
      x-access: { allow: [viewer] }
      responses:
        '200':
          description: The channels by name.
          content: { application/json: { schema: { $ref: '#/components/schemas/NotificationChannelList' } } }
        default: { $ref: '#/components/responses/Problem' }
    post:
      operationId: createNotificationChannel
      tags: [Notifications]
      summary: Add a channel
      description: >-
        The URL and the secret are stored encrypted, and no reply holds them.
      x-access: { allow: [admin] }
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: '#/components/schemas/NotificationChannelInput' } } }
      responses:
        '201':
          description: The channel.
          headers: { ETag: { $ref: '#/components/headers/ETag' } }
          content: { application/json: { schema: { $ref: '#/components/schemas/NotificationChannel' } } }
        '409':
          description: The name is taken (`already_exists`), or there are 100 channels (`limit_reached`).
          content: { application/problem+json: { schema: { $ref: '#/components/schemas/Problem' } } }
        default: { $ref: '#/components/responses/Problem' }

  /v1/admin/notifications/channels/{channelId}:
    parameters:
      - $ref: '#/components/parameters/ChannelID'
    get:
      operationId: getNotificationChannel
      tags: [Notifications]
      summary: Read a channel
      x-access: { allow: [viewer] }
      responses:
        '200':
          description: The channel.
          headers: { ETag: { $ref: '#/components/headers/ETag' } }
          content: { application/json: { schema: { $ref: '#/components/schemas/NotificationChannel' } } }
        '404': { $ref: '#/components/responses/NotFound' }
        default: { $ref: '#/components/responses/Problem' }
    put:
      operationId: updateNotificationChannel
      tags: [Notifications]
      summary: Replace a channel
      description: >-
        Its type cannot change. A `url` or `secret` that is left out stays as it is. Disabling it fails what is queued
        for it.
      x-access: { allow: [admin] }
      parameters:
        - $ref: '#/components/parameters/IfMatch'
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: '#/components/schemas/NotificationChannelInput' } } }
      responses:
        '200':
          description: The new version.
          headers: { ETag: { $ref: '#/components/headers/ETag' } }
          content: { application/json: { schema: { $ref: '#/components/schemas/NotificationChannel' } } }
        '404': { $ref: '#/components/responses/NotFound' }
        '409':
          description: It is from the configuration file (`channel_read_only`), or the name is taken (`already_exists`).
          content: { application/problem+json: { schema: { $ref: '#/components/schemas/Problem' } } }
        '412': { $ref: '#/components/responses/VersionConflict' }
        '428': { $ref: '#/components/responses/VersionRequired' }
        default: { $ref: '#/components/responses/Problem' }
    delete:
      operationId: deleteNotificationChannel
      tags: [Notifications]
      summary: Remove a channel
      description: >-
        Its URL and secret are erased, and what is queued for it fails. Its deliveries stay in the history.
      x-access: { allow: [admin] }
      parameters:
        - $ref: '#/components/parameters/IfMatch'
      requestBody: { $ref: '#/components/requestBodies/ChangeReason' }
      responses:
        '204': { description: Removed. }
        '404': { $ref: '#/components/responses/NotFound' }
        '409':
          description: A rule or the digest uses it (`channel_in_use`), or it is from the file (`channel_read_only`).
          content: { application/problem+json: { schema: { $ref: '#/components/schemas/Problem' } } }
        '412': { $ref: '#/components/responses/VersionConflict' }
        '428': { $ref: '#/components/responses/VersionRequired' }
        default: { $ref: '#/components/responses/Problem' }

  /v1/admin/notifications/channels/{channelId}/test:
    parameters:
      - $ref: '#/components/parameters/ChannelID'
    post:
      operationId: testNotificationChannel
      tags: [Notifications]
      summary: Send a test message
      description: >-
        It is sent at once and tried once, even on a disabled channel, and enters the history.
      x-access: { allow: [admin] }
      responses:
        '200':
          description: What happened, also when the message did not arrive.
          content: { application/json: { schema: { $ref: '#/components/schemas/NotificationTestResult' } } }
        '404': { $ref: '#/components/responses/NotFound' }
        default: { $ref: '#/components/responses/Problem' }

  /v1/admin/notifications/rules:
    get:
      operationId: listNotificationRules
      tags: [Notifications]
      summary: List the rules
      x-access: { allow: [viewer] }
      responses:
        '200':
          description: The rules by name.
          content: { application/json: { schema: { $ref: '#/components/schemas/NotificationRuleList' } } }
        default: { $ref: '#/components/responses/Problem' }
    post:
      operationId: createNotificationRule
      tags: [Notifications]
      summary: Add a rule
      x-access: { allow: [admin] }
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: '#/components/schemas/NotificationRuleInput' } } }
      responses:
        '201':
          description: The rule. It holds for events that arrive from now on.
          headers: { ETag: { $ref: '#/components/headers/ETag' } }
          content: { application/json: { schema: { $ref: '#/components/schemas/NotificationRule' } } }
        '409':
          description: The name is taken (`already_exists`), or there are 200 rules (`limit_reached`).
          content: { application/problem+json: { schema: { $ref: '#/components/schemas/Problem' } } }
        default: { $ref: '#/components/responses/Problem' }

  /v1/admin/notifications/rules/{ruleId}:
    parameters:
      - $ref: '#/components/parameters/RuleID'
    put:
      operationId: updateNotificationRule
      tags: [Notifications]
      summary: Replace a rule
      x-access: { allow: [admin] }
      parameters:
        - $ref: '#/components/parameters/IfMatch'
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: '#/components/schemas/NotificationRuleInput' } } }
      responses:
        '200':
          description: The new version.
          headers: { ETag: { $ref: '#/components/headers/ETag' } }
          content: { application/json: { schema: { $ref: '#/components/schemas/NotificationRule' } } }
        '404': { $ref: '#/components/responses/NotFound' }
        '409':
          description: The name is taken (`already_exists`).
          content: { application/problem+json: { schema: { $ref: '#/components/schemas/Problem' } } }
        '412': { $ref: '#/components/responses/VersionConflict' }
        '428': { $ref: '#/components/responses/VersionRequired' }
        default: { $ref: '#/components/responses/Problem' }
    delete:
      operationId: deleteNotificationRule
      tags: [Notifications]
      summary: Remove a rule
      x-access: { allow: [admin] }
      parameters:
        - $ref: '#/components/parameters/IfMatch'
      requestBody: { $ref: '#/components/requestBodies/ChangeReason' }
      responses:
        '204': { description: Removed. }
        '404': { $ref: '#/components/responses/NotFound' }
        '412': { $ref: '#/components/responses/VersionConflict' }
        '428': { $ref: '#/components/responses/VersionRequired' }
        default: { $ref: '#/components/responses/Problem' }

  /v1/admin/notifications/digest:
    get:
      operationId: getNotificationDigest
      tags: [Notifications]
      summary: Read when and where the weekly digest goes
      x-access: { allow: [viewer] }
      responses:
        '200':
          description: The schedule.
          headers: { ETag: { $ref: '#/components/headers/ETag' } }
          content: { application/json: { schema: { $ref: '#/components/schemas/NotificationDigest' } } }
        default: { $ref: '#/components/responses/Problem' }
    put:
      operationId: updateNotificationDigest
      tags: [Notifications]
      summary: Schedule the weekly digest
      description: >-
        An enabled digest needs a channel. One that the hub missed is sent up to 12 hours late.
      x-access: { allow: [admin] }
      parameters:
        - $ref: '#/components/parameters/IfMatch'
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: '#/components/schemas/NotificationDigestInput' } } }
      responses:
        '200':
          description: The new version.
          headers: { ETag: { $ref: '#/components/headers/ETag' } }
          content: { application/json: { schema: { $ref: '#/components/schemas/NotificationDigest' } } }
        '412': { $ref: '#/components/responses/VersionConflict' }
        '428': { $ref: '#/components/responses/VersionRequired' }
        default: { $ref: '#/components/responses/Problem' }

  /v1/admin/notifications/digest/send:
    post:
      operationId: sendNotificationDigest
      tags: [Notifications]
      summary: Send the digest now
      description: >-
        It covers the last seven days. The schedule stays as it is, and need not be enabled.
      x-access: { allow: [admin] }
      responses:
        '202':
          description: It is queued.
          content: { application/json: { schema: { $ref: '#/components/schemas/NotificationDigestQueued' } } }
        '409':
          description: The digest has no enabled channel (`no_channels`).
          content: { application/problem+json: { schema: { $ref: '#/components/schemas/Problem' } } }
        default: { $ref: '#/components/responses/Problem' }

  /v1/admin/notifications/deliveries:
    get:
      operationId: listNotificationDeliveries
      tags: [Notifications]
      summary: List queued and past messages
      description: >-
        Newest first. They are kept for 30 days.
      x-access: { allow: [viewer] }
      parameters:
        - name: channelId
          in: query
          schema: { type: string, format: uuid }
        - name: status
          in: query
          schema: { $ref: '#/components/schemas/NotificationDeliveryStatus' }
        - name: limit
          in: query
          schema: { type: integer, minimum: 1, maximum: 5000, default: 100 }
        - $ref: '#/components/parameters/Continue'
      responses:
        '200':
          description: One page.
          content: { application/json: { schema: { $ref: '#/components/schemas/NotificationDeliveryList' } } }
        default: { $ref: '#/components/responses/Problem' }

  /v1/auth/providers:
    get:
      operationId: getAuthProviders
      tags: [Access]
      summary: List the ways to sign in
      x-access: { allow: [anyone] }
      security: []
      responses:
        '200':
          description: What a sign-in page should offer.
          content: { application/json: { schema: { $ref: '#/components/schemas/AuthProviders' } } }
        default: { $ref: '#/components/responses/Problem' }

  /v1/auth/login:
    post:
      operationId: login
      x-body-limit-kib: 64
      tags: [Access]
      summary: Sign in with a password
      description: >-
        Starts a session of 12 hours. Five wrong passwords in a row lock the user for 15 minutes. All replicas together
        take 10 attempts a minute for one name, and by default 30 from one address.
      x-access: { allow: [anyone] }
      security: []
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: '#/components/schemas/LoginRequest' } } }
      responses:
        '200':
          description: The user, with the session's CSRF token.
          headers:
            Set-Cookie: { description: The cookie `kerf_session`., required: true, schema: { type: string } }
          content: { application/json: { schema: { $ref: '#/components/schemas/Me' } } }
        '401':
          description: The user is unknown, disabled or locked, or the password is wrong (`invalid_credentials`).
          content: { application/problem+json: { schema: { $ref: '#/components/schemas/Problem' } } }
        '429':
          description: Too many attempts (`rate_limited`).
          headers:
            Retry-After: { description: Seconds to wait., required: true, schema: { type: integer } }
          content: { application/problem+json: { schema: { $ref: '#/components/schemas/Problem' } } }
        default: { $ref: '#/components/responses/Problem' }

  /v1/auth/logout:
    post:
      operationId: logout
      tags: [Access]
      summary: End the session
      description: Without a live session it only clears the cookie.
      x-access: { allow: [anyone] }
      security: []
      parameters:
        - name: X-CSRF-Token
          in: header
          description: Needed while the session is live.
          schema: { type: string }
      responses:
        '204':
          description: Signed out.
          headers:
            Set-Cookie: { description: Clears `kerf_session`., required: true, schema: { type: string } }
        default: { $ref: '#/components/responses/Problem' }

  /v1/auth/oidc/login:
    get:
      operationId: oidcLogin
      tags: [Access]
      summary: Send the browser to the identity provider
      x-access: { allow: [anyone] }
      security: []
      parameters:
        - name: next
          in: query
          description: The page of the hub to end on. Anything but a local path counts as `/`.
          schema: { type: string, maxLength: 2048 }
      responses:
        '302':
          description: To the provider, or to `/login?error=oidc_unavailable`.
          headers:
            Location: { description: Where to go., required: true, schema: { type: string } }
            Set-Cookie:
              {
                description: The cookie `kerf_oidc`. It works once within 10 minutes.,
                required: true,
                schema: { type: string },
              }
        '404':
          description: No identity provider is configured (`not_found`).
          content: { application/problem+json: { schema: { $ref: '#/components/schemas/Problem' } } }
        '429':
          description: Too many attempts (`rate_limited`).
          headers:
            Retry-After: { description: Seconds to wait., required: true, schema: { type: integer } }
          content: { application/problem+json: { schema: { $ref: '#/components/schemas/Problem' } } }
        default: { $ref: '#/components/responses/Problem' }

  /v1/auth/oidc/callback:
    get:
      operationId: oidcCallback
      tags: [Access]
      summary: Take the browser back from the identity provider
      description: >-
        A failure leads to `/login?error=` with `oidc_expired`, `oidc_failed`, `oidc_denied`, `oidc_conflict`,
        `oidc_groups_overage`, `oidc_suspended` or `oidc_unavailable`. The hub's log has the cause.
      x-access: { allow: [anyone] }
      security: []
      parameters:
        - { name: code, in: query, schema: { type: string } }
        - { name: state, in: query, schema: { type: string } }
        - { name: error, in: query, schema: { type: string } }
        - { name: iss, in: query, schema: { type: string } }
        - name: others
          in: query
          description: Providers add parameters of their own. They are ignored.
          schema: { type: object, additionalProperties: true }
      responses:
        '302':
          description: To the page that the sign-in was started for.
          headers:
            Location: { description: Where to go., required: true, schema: { type: string } }
            Set-Cookie:
              {
                description: Clears `kerf_oidc`. On success it also sets `kerf_session`.,
                required: true,
                schema: { type: string },
              }
        '404':
          description: No identity provider is configured (`not_found`).
          content: { application/problem+json: { schema: { $ref: '#/components/schemas/Problem' } } }
        default: { $ref: '#/components/responses/Problem' }

  /v1/me/password:
    post:
      operationId: changeOwnPassword
      tags: [Access]
      summary: Change one's own password
      description: The user's other sessions end. Attempts count against the limits of signing in.
      x-access: { allow: [session], teamScoped: true, beforePasswordChange: true }
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: '#/components/schemas/PasswordChange' } } }
      responses:
        '204': { description: Changed. }
        '409':
          description: The user signs in with the identity provider (`idp_managed`).
          content: { application/problem+json: { schema: { $ref: '#/components/schemas/Problem' } } }
        '429':
          description: Too many attempts (`rate_limited`).
          headers:
            Retry-After: { description: Seconds to wait., required: true, schema: { type: integer } }
          content: { application/problem+json: { schema: { $ref: '#/components/schemas/Problem' } } }
        default: { $ref: '#/components/responses/Problem' }

  /v1/admin/users:
    get:
      operationId: listUsers
      tags: [Access]
      summary: List users by name
      x-access: { allow: [admin] }
      parameters:
        - name: includeDeleted
          in: query
          schema: { type: boolean, default: false }
      responses:
        '200':
          description: The users.
          content: { application/json: { schema: { $ref: '#/components/schemas/UserList' } } }
        default: { $ref: '#/components/responses/Problem' }
    post:
      operationId: createUser
      tags: [Access]
      summary: Create a local user
      x-access: { allow: [admin] }
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: '#/components/schemas/UserCreate' } } }
      responses:
        '201':
          description: The user.
          headers: { ETag: { $ref: '#/components/headers/ETag' } }
          content: { application/json: { schema: { $ref: '#/components/schemas/User' } } }
        '409':
          description: The name is taken (`already_exists`), or passwords are switched off (`local_sign_in_disabled`).
          content: { application/problem+json: { schema: { $ref: '#/components/schemas/Problem' } } }
        default: { $ref: '#/components/responses/Problem' }

  /v1/admin/users/{username}:
    parameters:
      - $ref: '#/components/parameters/Username'
    get:
      operationId: getUser
      tags: [Access]
      summary: Read a user
      x-access: { allow: [admin] }
      responses:
        '200':
          description: The user.
          headers: { ETag: { $ref: '#/components/headers/ETag' } }
          content: { application/json: { schema: { $ref: '#/components/schemas/User' } } }
        '404': { $ref: '#/components/responses/NotFound' }
        default: { $ref: '#/components/responses/Problem' }
    patch:
      operationId: updateUser
      tags: [Access]
      summary: Change a user
      description: Disabling a user or changing any of its roles ends its sessions.
      x-access: { allow: [admin] }
      parameters:
        - $ref: '#/components/parameters/IfMatch'
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: '#/components/schemas/UserUpdate' } } }
      responses:
        '200':
          description: The user after the change.
          headers: { ETag: { $ref: '#/components/headers/ETag' } }
          content: { application/json: { schema: { $ref: '#/components/schemas/User' } } }
        '404': { $ref: '#/components/responses/NotFound' }
        '409':
          description: No admin would be left (`last_admin`), or the identity provider sets the roles (`idp_managed`).
          content: { application/problem+json: { schema: { $ref: '#/components/schemas/Problem' } } }
        '412': { $ref: '#/components/responses/VersionConflict' }
        '428': { $ref: '#/components/responses/VersionRequired' }
        default: { $ref: '#/components/responses/Problem' }
    delete:
      operationId: deleteUser
      tags: [Access]
      summary: Delete a user
      description: Its sessions end. The name stays taken, so that the audit log never means two people by it.
      x-access: { allow: [admin] }
      parameters:
        - $ref: '#/components/parameters/IfMatch'
      requestBody: { $ref: '#/components/requestBodies/ChangeReason' }
      responses:
        '204': { description: Deleted. }
        '404': { $ref: '#/components/responses/NotFound' }
        '409':
          description: No admin would be left (`last_admin`).
          content: { application/problem+json: { schema: { $ref: '#/components/schemas/Problem' } } }
        '412': { $ref: '#/components/responses/VersionConflict' }
        '428': { $ref: '#/components/responses/VersionRequired' }
        default: { $ref: '#/components/responses/Problem' }

  /v1/admin/users/{username}/reset-password:
    post:
      operationId: resetUserPassword
      tags: [Access]
      summary: Give a user a temporary password
      description: It lifts a lock and ends the user's sessions.
      x-access: { allow: [admin] }
      parameters:
        - $ref: '#/components/parameters/Username'
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: '#/components/schemas/PasswordReset' } } }
      responses:
        '200':
          description: The password is set.
          content: { application/json: { schema: { $ref: '#/components/schemas/PasswordResetResult' } } }
        '404': { $ref: '#/components/responses/NotFound' }
        '409':
          description: The user does not sign in with a password (`idp_managed`, `local_sign_in_disabled`).
          content: { application/problem+json: { schema: { $ref: '#/components/schemas/Problem' } } }
        default: { $ref: '#/components/responses/Problem' }

  /v1/savings/realized:
    get:
      operationId: getRealizedSavings
      tags: [Savings]
      summary: Chart what applied changes have saved
      description: >-
        The range is widened to whole UTC days, and may span three years. A workload counts for the team that owns it
        today. Deleted workloads count for the time that they ran.
      x-access: { allow: [viewer], teamScoped: true }
      parameters:
        - $ref: '#/components/parameters/ClusterFilter'
        - $ref: '#/components/parameters/NamespaceFilter'
        - $ref: '#/components/parameters/TeamFilter'
        - $ref: '#/components/parameters/RealizedFrom'
        - $ref: '#/components/parameters/To'
        - name: step
          in: query
          description: Defaults to `month`.
          schema: { $ref: '#/components/schemas/RealizedStep' }
      responses:
        '200':
          description: The totals, and a point for each bucket.
          content: { application/json: { schema: { $ref: '#/components/schemas/RealizedSavings' } } }
        default: { $ref: '#/components/responses/Problem' }

  /v1/workloads/{id}/savings/realized:
    get:
      operationId: getWorkloadRealizedSavings
      tags: [Savings]
      summary: Chart what applied changes have saved on one workload
      description: It also answers for a workload that has been deleted.
      x-access: { allow: [viewer], teamScoped: true }
      parameters:
        - $ref: '#/components/parameters/WorkloadID'
        - $ref: '#/components/parameters/RealizedFrom'
        - $ref: '#/components/parameters/To'
        - name: step
          in: query
          description: Defaults to `day`.
          schema: { $ref: '#/components/schemas/RealizedStep' }
      responses:
        '200':
          description: The totals, and a point for each bucket.
          content: { application/json: { schema: { $ref: '#/components/schemas/RealizedSavings' } } }
        '404': { $ref: '#/components/responses/NotFound' }
        default: { $ref: '#/components/responses/Problem' }

  /v1/savings/realized/node-cost:
    get:
      operationId: getNodeCostTrend
      tags: [Savings]
      summary: Chart a cluster's node cost beside the requests that were released
      description: The range is widened to whole buckets. It may span 400 days, or 31 by the hour.
      x-access: { allow: [viewer] }
      parameters:
        - name: cluster
          in: query
          required: true
          schema: { $ref: '#/components/schemas/ClusterName' }
        - name: from
          in: query
          x-error-code: invalid_time_range
          description: Inclusive. Defaults to 30 days before `to`.
          schema: { type: string, format: date-time }
        - $ref: '#/components/parameters/To'
        - name: step
          in: query
          description: Defaults to `hour` for up to seven days, and to `day` for more.
          schema: { $ref: '#/components/schemas/NodeCostStep' }
      responses:
        '200':
          description: A point for each bucket.
          content: { application/json: { schema: { $ref: '#/components/schemas/NodeCostTrend' } } }
        '404': { $ref: '#/components/responses/NotFound' }
        '502': { $ref: '#/components/responses/StoreUnavailable' }
        default: { $ref: '#/components/responses/Problem' }

  /v1/clusters/{cluster}/capacity:
    get:
      operationId: getClusterCapacity
      tags: [Savings]
      summary: Estimate how many nodes a cluster needs, and list what keeps the others
      description: |
        Until the agent has reported, the totals are zero and there is no estimate. The method, for each node pool:

        1. Every pod gets its workload's latest recommendation, whatever the mode.
        2. The largest pod of each DaemonSet is set aside on every node.
        3. The candidates are the instance types that run in the pool now and that it allows.
        4. The pods go, largest first, into the first node of the biggest type that has room. Each node then becomes the
           cheapest type that holds its pods. A pod that fits no type costs one node of the biggest.
        5. Nodes of the cheapest type are added up to the pool's minimum.

        Affinity, taints, topology spread, GPUs and the limit of pods on a node are ignored.
      x-access: { allow: [viewer] }
      parameters:
        - $ref: '#/components/parameters/Cluster'
      responses:
        '200':
          description: The estimate for each node pool.
          content: { application/json: { schema: { $ref: '#/components/schemas/ClusterCapacity' } } }
        '404': { $ref: '#/components/responses/NotFound' }
        default: { $ref: '#/components/responses/Problem' }

  /v1/admin/settings:
    get:
      operationId: getSettings
      tags: [Settings]
      summary: Read both sections of the settings
      x-access: { allow: [viewer], teamScoped: true }
      responses:
        '200':
          description: The settings in force.
          content: { application/json: { schema: { $ref: '#/components/schemas/Settings' } } }
        default: { $ref: '#/components/responses/Problem' }

  /v1/admin/settings/recommender:
    get:
      operationId: getRecommenderSettings
      tags: [Settings]
      summary: Read the recommender's settings
      x-access: { allow: [viewer], teamScoped: true }
      responses:
        '200':
          description: The settings in force.
          headers: { ETag: { $ref: '#/components/headers/ETag' } }
          content: { application/json: { schema: { $ref: '#/components/schemas/RecommenderSettingsDoc' } } }
        default: { $ref: '#/components/responses/Problem' }
    put:
      operationId: putRecommenderSettings
      tags: [Settings]
      summary: Replace the recommender's settings
      description: >-
        A change queues a run of every cluster. A value out of range is refused with `invalid_settings`.
      x-access: { allow: [admin] }
      parameters:
        - $ref: '#/components/parameters/IfMatch'
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: '#/components/schemas/RecommenderSettingsUpdate' } } }
      responses:
        '200':
          description: The new version.
          headers: { ETag: { $ref: '#/components/headers/ETag' } }
          content: { application/json: { schema: { $ref: '#/components/schemas/RecommenderSettingsDoc' } } }
        '412': { $ref: '#/components/responses/VersionConflict' }
        '428': { $ref: '#/components/responses/VersionRequired' }
        default: { $ref: '#/components/responses/Problem' }

  /v1/admin/settings/pricing:
    get:
      operationId: getPricingSettings
      tags: [Settings]
      summary: Read discounts and fixed rates, and where prices come from
      description: >-
        A caller who is limited to some teams sees only the clusters in which they have workloads.
      x-access: { allow: [viewer], teamScoped: true }
      responses:
        '200':
          description: The settings in force.
          headers: { ETag: { $ref: '#/components/headers/ETag' } }
          content: { application/json: { schema: { $ref: '#/components/schemas/PricingSettingsDoc' } } }
        default: { $ref: '#/components/responses/Problem' }
    put:
      operationId: putPricingSettings
      x-body-limit-kib: 2048
      tags: [Settings]
      summary: Replace discounts and fixed rates
      description: >-
        A change queues a run of every cluster. Each cluster that it names must be registered (`unknown_cluster`).
      x-access: { allow: [admin] }
      parameters:
        - $ref: '#/components/parameters/IfMatch'
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: '#/components/schemas/PricingSettingsUpdate' } } }
      responses:
        '200':
          description: The new version.
          headers: { ETag: { $ref: '#/components/headers/ETag' } }
          content: { application/json: { schema: { $ref: '#/components/schemas/PricingSettingsDoc' } } }
        '412': { $ref: '#/components/responses/VersionConflict' }
        '428': { $ref: '#/components/responses/VersionRequired' }
        default: { $ref: '#/components/responses/Problem' }

  /v1/admin/settings/{section}/versions:
    get:
      operationId: listSettingsVersions
      tags: [Settings]
      summary: List a section's saved versions, newest first
      x-access: { allow: [viewer] }
      parameters:
        - name: section
          in: path
          required: true
          schema: { $ref: '#/components/schemas/SettingsSection' }
        - $ref: '#/components/parameters/Limit'
        - $ref: '#/components/parameters/Continue'
      responses:
        '200':
          description: One page.
          content: { application/json: { schema: { $ref: '#/components/schemas/SettingsVersionList' } } }
        default: { $ref: '#/components/responses/Problem' }

  /v1/admin/datasources:
    get:
      operationId: listDatasources
      tags: [Datasources]
      summary: List the metrics stores
      x-access: { allow: [viewer] }
      responses:
        '200':
          description: The built-in `local`, then the others by name.
          content: { application/json: { schema: { $ref: '#/components/schemas/DatasourceList' } } }
        default: { $ref: '#/components/responses/Problem' }
    post:
      operationId: createDatasource
      x-body-limit-kib: 2048
      tags: [Datasources]
      summary: Add a metrics store
      description: >-
        The store is not called. Test it afterwards.
      x-access: { allow: [admin] }
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: '#/components/schemas/DatasourceInput' } } }
      responses:
        '201':
          description: The datasource, without its secrets.
          headers: { ETag: { $ref: '#/components/headers/ETag' } }
          content: { application/json: { schema: { $ref: '#/components/schemas/Datasource' } } }
        '409':
          description: The name is taken (`already_exists`).
          content: { application/problem+json: { schema: { $ref: '#/components/schemas/Problem' } } }
        default: { $ref: '#/components/responses/Problem' }

  /v1/admin/datasources/{datasourceId}:
    parameters:
      - $ref: '#/components/parameters/DatasourceID'
    get:
      operationId: getDatasource
      tags: [Datasources]
      summary: Read a datasource
      x-access: { allow: [viewer] }
      responses:
        '200':
          description: The datasource, without its secrets.
          headers: { ETag: { $ref: '#/components/headers/ETag' } }
          content: { application/json: { schema: { $ref: '#/components/schemas/Datasource' } } }
        '404': { $ref: '#/components/responses/NotFound' }
        default: { $ref: '#/components/responses/Problem' }
    put:
      operationId: updateDatasource
      x-body-limit-kib: 2048
      tags: [Datasources]
      summary: Replace a datasource
      description: >-
        A stored secret is kept only while the URL stays the same; otherwise it must be sent again (`secret_required`).
        Of `local` only `timeout` and `maxPoints` can change (`builtin`). The clusters that are bound to it are checked
        and run again.
      x-access: { allow: [admin] }
      parameters:
        - $ref: '#/components/parameters/IfMatch'
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: '#/components/schemas/DatasourceInput' } } }
      responses:
        '200':
          description: The new version.
          headers: { ETag: { $ref: '#/components/headers/ETag' } }
          content: { application/json: { schema: { $ref: '#/components/schemas/Datasource' } } }
        '404': { $ref: '#/components/responses/NotFound' }
        '409':
          description: Another has that name (`already_exists`).
          content: { application/problem+json: { schema: { $ref: '#/components/schemas/Problem' } } }
        '412': { $ref: '#/components/responses/VersionConflict' }
        '428': { $ref: '#/components/responses/VersionRequired' }
        default: { $ref: '#/components/responses/Problem' }
    delete:
      operationId: deleteDatasource
      tags: [Datasources]
      summary: Remove a datasource and erase its secrets
      x-access: { allow: [admin] }
      parameters:
        - $ref: '#/components/parameters/IfMatch'
      requestBody: { $ref: '#/components/requestBodies/ChangeReason' }
      responses:
        '204': { description: Removed. }
        '404': { $ref: '#/components/responses/NotFound' }
        '409':
          description: A cluster is bound to it (`datasource_in_use`), or it is `local` (`builtin`).
          content: { application/problem+json: { schema: { $ref: '#/components/schemas/Problem' } } }
        '412': { $ref: '#/components/responses/VersionConflict' }
        '428': { $ref: '#/components/responses/VersionRequired' }
        default: { $ref: '#/components/responses/Problem' }

  /v1/admin/datasources/{datasourceId}/test:
    post:
      operationId: testDatasource
      tags: [Datasources]
      summary: Try a datasource, and a binding before it is stored
      description: >-
        Without a binding it checks only that the store answers. Nothing is stored.
      x-access: { allow: [admin] }
      parameters:
        - $ref: '#/components/parameters/DatasourceID'
      requestBody:
        required: false
        content: { application/json: { schema: { $ref: '#/components/schemas/DatasourceTestRequest' } } }
      responses:
        '200':
          description: What was found, also when a check failed.
          content: { application/json: { schema: { $ref: '#/components/schemas/DatasourceTestResult' } } }
        '404': { $ref: '#/components/responses/NotFound' }
        default: { $ref: '#/components/responses/Problem' }

  /v1/internal/metrics-bindings:
    parameters:
      - $ref: '#/components/parameters/UserAgent'
    get:
      operationId: listMetricsBindings
      tags: [Datasources]
      summary: List where each cluster's metrics are
      x-access: { allow: [pricing] }
      responses:
        '200':
          description: One entry for each cluster, by name.
          content: { application/json: { schema: { $ref: '#/components/schemas/MetricsBindingList' } } }
        default: { $ref: '#/components/responses/Problem' }

  /v1/internal/datasources/{datasourceId}/api/v1/query:
    parameters:
      - $ref: '#/components/parameters/DatasourceID'
      - $ref: '#/components/parameters/UserAgent'
    get:
      operationId: proxyInstantQuery
      tags: [Datasources]
      summary: Pass an instant query to a datasource
      description: >-
        The hub adds the datasource's credentials, so that the caller needs none of them.
      x-access: { allow: [pricing] }
      x-passthrough: true
      parameters:
        - $ref: '#/components/parameters/PromQuery'
        - name: time
          in: query
          description: Unix seconds or RFC 3339. Defaults to now.
          schema: { type: string, maxLength: 64 }
        - $ref: '#/components/parameters/PromTimeout'
      responses:
        '200':
          description: The store's answer, unchanged.
          content: { application/json: { schema: { $ref: '#/components/schemas/PromQueryResponse' } } }
        '404': { $ref: '#/components/responses/NotFound' }
        '502':
          description: The store gave no answer in JSON (`datasource_unavailable`).
          content: { application/problem+json: { schema: { $ref: '#/components/schemas/Problem' } } }
        default:
          description: The hub's refusal, or the store's with its own status and body.
          content:
            application/problem+json: { schema: { $ref: '#/components/schemas/Problem' } }
            application/json: { schema: { $ref: '#/components/schemas/PromQueryResponse' } }
    post:
      operationId: proxyInstantQueryPost
      x-body-limit-kib: 2048
      tags: [Datasources]
      summary: Pass an instant query to a datasource, sent as a form
      description: >-
        For an expression that is too long for a URL.
      x-access: { allow: [pricing] }
      x-passthrough: true
      requestBody:
        required: true
        content: { application/x-www-form-urlencoded: { schema: { $ref: '#/components/schemas/PromQueryForm' } } }
      responses:
        '200':
          description: The store's answer, unchanged.
          content: { application/json: { schema: { $ref: '#/components/schemas/PromQueryResponse' } } }
        '404': { $ref: '#/components/responses/NotFound' }
        '502':
          description: The store gave no answer in JSON (`datasource_unavailable`).
          content: { application/problem+json: { schema: { $ref: '#/components/schemas/Problem' } } }
        default:
          description: The hub's refusal, or the store's with its own status and body.
          content:
            application/problem+json: { schema: { $ref: '#/components/schemas/Problem' } }
            application/json: { schema: { $ref: '#/components/schemas/PromQueryResponse' } }

  /v1/internal/datasources/{datasourceId}/api/v1/query_range:
    parameters:
      - $ref: '#/components/parameters/DatasourceID'
      - $ref: '#/components/parameters/UserAgent'
    get:
      operationId: proxyRangeQuery
      tags: [Datasources]
      summary: Pass a range query to a datasource
      description: >-
        The hub adds the datasource's credentials, so that the caller needs none of them.
      x-access: { allow: [pricing] }
      x-passthrough: true
      parameters:
        - $ref: '#/components/parameters/PromQuery'
        - name: start
          in: query
          required: true
          description: Unix seconds or RFC 3339.
          schema: { type: string, maxLength: 64 }
        - name: end
          in: query
          required: true
          description: Unix seconds or RFC 3339.
          schema: { type: string, maxLength: 64 }
        - name: step
          in: query
          required: true
          description: Seconds, or a duration such as `5m`.
          schema: { type: string, maxLength: 64 }
        - $ref: '#/components/parameters/PromTimeout'
      responses:
        '200':
          description: The store's answer, unchanged.
          content: { application/json: { schema: { $ref: '#/components/schemas/PromQueryResponse' } } }
        '404': { $ref: '#/components/responses/NotFound' }
        '502':
          description: The store gave no answer in JSON (`datasource_unavailable`).
          content: { application/problem+json: { schema: { $ref: '#/components/schemas/Problem' } } }
        default:
          description: The hub's refusal, or the store's with its own status and body.
          content:
            application/problem+json: { schema: { $ref: '#/components/schemas/Problem' } }
            application/json: { schema: { $ref: '#/components/schemas/PromQueryResponse' } }
    post:
      operationId: proxyRangeQueryPost
      x-body-limit-kib: 2048
      tags: [Datasources]
      summary: Pass a range query to a datasource, sent as a form
      description: >-
        For an expression that is too long for a URL.
      x-access: { allow: [pricing] }
      x-passthrough: true
      requestBody:
        required: true
        content: { application/x-www-form-urlencoded: { schema: { $ref: '#/components/schemas/PromQueryForm' } } }
      responses:
        '200':
          description: The store's answer, unchanged.
          content: { application/json: { schema: { $ref: '#/components/schemas/PromQueryResponse' } } }
        '404': { $ref: '#/components/responses/NotFound' }
        '502':
          description: The store gave no answer in JSON (`datasource_unavailable`).
          content: { application/problem+json: { schema: { $ref: '#/components/schemas/Problem' } } }
        default:
          description: The hub's refusal, or the store's with its own status and body.
          content:
            application/problem+json: { schema: { $ref: '#/components/schemas/Problem' } }
            application/json: { schema: { $ref: '#/components/schemas/PromQueryResponse' } }

  /v1/clusters/{cluster}/readiness:
    get:
      operationId: getClusterReadiness
      tags: [Readiness]
      summary: See what a cluster still needs, and how to provide it
      x-access: { allow: [viewer] }
      parameters:
        - $ref: '#/components/parameters/Cluster'
      responses:
        '200':
          description: The state and the latest result of every check.
          content: { application/json: { schema: { $ref: '#/components/schemas/ClusterReadiness' } } }
        '404': { $ref: '#/components/responses/NotFound' }
        default: { $ref: '#/components/responses/Problem' }

  /v1/clusters/{cluster}/readiness/recheck:
    post:
      operationId: recheckClusterReadiness
      tags: [Readiness]
      summary: Run a cluster's checks again
      description: >-
        The hub starts at once and the agent with its next pull. They are done when the cluster's readiness no longer
        has `recheckRequestedAt`.
      x-access: { allow: [operator] }
      parameters:
        - $ref: '#/components/parameters/Cluster'
      responses:
        '202':
          description: The checks are queued.
          content: { application/json: { schema: { $ref: '#/components/schemas/RecheckAccepted' } } }
        '404': { $ref: '#/components/responses/NotFound' }
        default: { $ref: '#/components/responses/Problem' }

  /v1/clusters/{cluster}/readiness/history:
    get:
      operationId: getClusterReadinessHistory
      tags: [Readiness]
      summary: List the changes of a cluster's state and checks, newest first
      x-access: { allow: [viewer] }
      parameters:
        - $ref: '#/components/parameters/Cluster'
        - $ref: '#/components/parameters/From'
        - $ref: '#/components/parameters/To'
        - $ref: '#/components/parameters/Limit'
        - $ref: '#/components/parameters/Continue'
      responses:
        '200':
          description: One page.
          content: { application/json: { schema: { $ref: '#/components/schemas/ReadinessHistory' } } }
        '404': { $ref: '#/components/responses/NotFound' }
        default: { $ref: '#/components/responses/Problem' }

  /v1/admin/teams:
    get:
      operationId: listTeams
      tags: [Teams]
      summary: List teams by id
      description: A caller who is limited to some teams gets only those.
      x-access: { allow: [viewer], teamScoped: true }
      responses:
        '200':
          description: The teams, with what each owns now.
          content: { application/json: { schema: { $ref: '#/components/schemas/TeamList' } } }
        default: { $ref: '#/components/responses/Problem' }
    post:
      operationId: createTeam
      tags: [Teams]
      summary: Create a team
      description: >-
        Workloads are reassigned before the reply. A bad id is refused with `invalid_team_id`, and a bad glob, label or
        owner value with `invalid_selector`. The id of a deleted team may be used again.
      x-access: { allow: [admin] }
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: '#/components/schemas/TeamInput' } } }
      responses:
        '201':
          description: The team.
          headers: { ETag: { $ref: '#/components/headers/ETag' } }
          content: { application/json: { schema: { $ref: '#/components/schemas/Team' } } }
        '409':
          description: The id is taken (`already_exists`).
          content: { application/problem+json: { schema: { $ref: '#/components/schemas/Problem' } } }
        default: { $ref: '#/components/responses/Problem' }

  /v1/admin/teams/{teamId}:
    parameters:
      - $ref: '#/components/parameters/TeamID'
    get:
      operationId: getTeam
      tags: [Teams]
      summary: Read a team
      description: To a caller who is limited to some teams, the others do not exist.
      x-access: { allow: [viewer], teamScoped: true }
      responses:
        '200':
          description: The team.
          headers: { ETag: { $ref: '#/components/headers/ETag' } }
          content: { application/json: { schema: { $ref: '#/components/schemas/Team' } } }
        '404': { $ref: '#/components/responses/NotFound' }
        default: { $ref: '#/components/responses/Problem' }
    put:
      operationId: updateTeam
      tags: [Teams]
      summary: Replace a team's definition
      description: Fields that are left out are cleared. Workloads are reassigned before the reply.
      x-access: { allow: [admin] }
      parameters:
        - $ref: '#/components/parameters/IfMatch'
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: '#/components/schemas/TeamInput' } } }
      responses:
        '200':
          description: The team after the change.
          headers: { ETag: { $ref: '#/components/headers/ETag' } }
          content: { application/json: { schema: { $ref: '#/components/schemas/Team' } } }
        '404': { $ref: '#/components/responses/NotFound' }
        '412': { $ref: '#/components/responses/VersionConflict' }
        '428': { $ref: '#/components/responses/VersionRequired' }
        default: { $ref: '#/components/responses/Problem' }
    delete:
      operationId: deleteTeam
      tags: [Teams]
      summary: Delete a team
      description: >-
        Users lose their roles on it, its workloads go to the next rule that matches, and its budget is removed. While
        it has tenants that were made through the hub, the answer is 409 `has_tenants`.
      x-access: { allow: [admin] }
      parameters:
        - $ref: '#/components/parameters/IfMatch'
      requestBody: { $ref: '#/components/requestBodies/ChangeReason' }
      responses:
        '204': { description: Deleted. }
        '404': { $ref: '#/components/responses/NotFound' }
        '412': { $ref: '#/components/responses/VersionConflict' }
        '428': { $ref: '#/components/responses/VersionRequired' }
        default: { $ref: '#/components/responses/Problem' }

  # Device leases

  /v1/namespaces:
    get:
      operationId: listLeaseNamespaces
      tags: [Device leases]
      summary: List the namespaces of devices
      description: >-
        A user who is limited to some teams sees theirs, and those in which a Client has the user's name.
      x-access: { allow: [viewer], teamScoped: true }
      responses:
        '200':
          description: The namespaces, by name.
          content: { application/json: { schema: { $ref: '#/components/schemas/LeaseNamespaceList' } } }
        default: { $ref: '#/components/responses/Problem' }

  /v1/namespaces/{namespace}:
    parameters:
      - $ref: '#/components/parameters/Namespace'
    get:
      operationId: getLeaseNamespace
      tags: [Device leases]
      summary: Get a namespace
      x-access: { allow: [viewer, client], teamScoped: true }
      responses:
        '200':
          description: The namespace.
          headers: { ETag: { $ref: '#/components/headers/ETag' } }
          content: { application/json: { schema: { $ref: '#/components/schemas/LeaseNamespace' } } }
        '404': { $ref: '#/components/responses/NotFound' }
        default: { $ref: '#/components/responses/Problem' }
    put:
      operationId: putLeaseNamespace
      tags: [Device leases]
      summary: Bind a namespace to a team and a cluster, and set its limits
      description: >-
        Replaces all of its settings. A namespace is created by this call, or by the first exporter, client or policy in
        it.
      x-access: { allow: [admin] }
      parameters:
        - $ref: '#/components/parameters/OptionalIfMatch'
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: '#/components/schemas/LeaseNamespaceInput' } } }
      responses:
        '200':
          description: The namespace.
          headers: { ETag: { $ref: '#/components/headers/ETag' } }
          content: { application/json: { schema: { $ref: '#/components/schemas/LeaseNamespace' } } }
        '404': { $ref: '#/components/responses/NotFound' }
        '412': { $ref: '#/components/responses/VersionConflict' }
        default: { $ref: '#/components/responses/Problem' }
    delete:
      operationId: deleteLeaseNamespace
      tags: [Device leases]
      summary: Delete an empty namespace
      x-access: { allow: [admin] }
      parameters:
        - $ref: '#/components/parameters/OptionalIfMatch'
      responses:
        '204':
          description: Deleted.
        '404': { $ref: '#/components/responses/NotFound' }
        '412': { $ref: '#/components/responses/VersionConflict' }
        default: { $ref: '#/components/responses/Problem' }

  /v1/namespaces/{namespace}/leases:
    parameters:
      - $ref: '#/components/parameters/Namespace'
    get:
      operationId: listLeases
      tags: [Device leases]
      summary: List leases
      x-access: { allow: [viewer, client], teamScoped: true }
      parameters:
        - name: state
          in: query
          description: An active lease is one that has not ended, also while it waits.
          schema: { type: string, enum: [active, ended, all], default: active }
        - name: client
          in: query
          description: The name of the owner.
          schema: { $ref: '#/components/schemas/ObjectName' }
        - name: endedAfter
          in: query
          description: Leaves out the leases that ended earlier.
          schema: { type: string, format: date-time }
        - name: labelSelector
          in: query
          description: As in Kubernetes, such as `board=rpi4,rack notin (a,b)`.
          schema: { type: string, maxLength: 4096 }
        - name: tagSelector
          in: query
          description: The same notation, for tags.
          schema: { type: string, maxLength: 4096 }
        - name: order
          in: query
          description: By arrival.
          schema: { type: string, enum: [asc, desc], default: asc }
        - $ref: '#/components/parameters/Limit'
        - $ref: '#/components/parameters/Continue'
      responses:
        '200':
          description: The leases, in order of arrival.
          content: { application/json: { schema: { $ref: '#/components/schemas/LeaseList' } } }
        '404': { $ref: '#/components/responses/NotFound' }
        default: { $ref: '#/components/responses/Problem' }
    post:
      operationId: createLease
      tags: [Device leases]
      summary: Ask for a device
      description: >-
        A free device is granted before the call returns. Otherwise the lease waits, or it has ended with the condition
        Unsatisfiable. A reservation that clashes is refused with 409 `reservation_clash`. With an empty `clientRef`,
        the owner is the caller's own Client. A client has at most 2,000 active leases, and a namespace 10,000.
      x-access: { allow: [client, session, admin] }
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: '#/components/schemas/LeaseInput' } } }
      responses:
        '201':
          description: The lease.
          headers: { ETag: { $ref: '#/components/headers/ETag' } }
          content: { application/json: { schema: { $ref: '#/components/schemas/Lease' } } }
        '404': { $ref: '#/components/responses/NotFound' }
        default: { $ref: '#/components/responses/Problem' }

  /v1/namespaces/{namespace}/leases/{name}:
    parameters:
      - $ref: '#/components/parameters/Namespace'
      - $ref: '#/components/parameters/ObjectName'
    get:
      operationId: getLease
      tags: [Device leases]
      summary: Get a lease
      description: >-
        With `wait`, the reply is held until the lease is granted or has ended, or that time is up.
      x-access: { allow: [viewer, client], teamScoped: true }
      parameters:
        - $ref: '#/components/parameters/Wait'
      responses:
        '200':
          description: The lease.
          headers: { ETag: { $ref: '#/components/headers/ETag' } }
          content: { application/json: { schema: { $ref: '#/components/schemas/Lease' } } }
        '404': { $ref: '#/components/responses/NotFound' }
        default: { $ref: '#/components/responses/Problem' }
    patch:
      operationId: updateLease
      tags: [Device leases]
      summary: Extend, shorten, share or transfer a lease
      description: >-
        For its owner or an admin. The access policies and the reservations of others are checked again.
      x-access: { allow: [client, session, admin] }
      parameters:
        - $ref: '#/components/parameters/OptionalIfMatch'
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: '#/components/schemas/LeaseUpdate' } } }
      responses:
        '200':
          description: The lease.
          headers: { ETag: { $ref: '#/components/headers/ETag' } }
          content: { application/json: { schema: { $ref: '#/components/schemas/Lease' } } }
        '404': { $ref: '#/components/responses/NotFound' }
        '412': { $ref: '#/components/responses/VersionConflict' }
        default: { $ref: '#/components/responses/Problem' }
    delete:
      operationId: releaseLease
      tags: [Device leases]
      summary: Release a lease, or withdraw the request
      description: >-
        For its owner or an admin. The lease stays as history. Releasing one that has ended changes nothing.
      x-access: { allow: [client, session, admin] }
      responses:
        '200':
          description: The ended lease.
          headers: { ETag: { $ref: '#/components/headers/ETag' } }
          content: { application/json: { schema: { $ref: '#/components/schemas/Lease' } } }
        '404': { $ref: '#/components/responses/NotFound' }
        default: { $ref: '#/components/responses/Problem' }

  /v1/namespaces/{namespace}/exporters:
    parameters:
      - $ref: '#/components/parameters/Namespace'
    get:
      operationId: listExporters
      tags: [Device leases]
      summary: List exporters
      x-access: { allow: [viewer, client], teamScoped: true }
      parameters:
        - name: labelSelector
          in: query
          description: As in Kubernetes, such as `board=rpi4,rack notin (a,b)`.
          schema: { type: string, maxLength: 4096 }
        - $ref: '#/components/parameters/Limit'
        - $ref: '#/components/parameters/Continue'
      responses:
        '200':
          description: Ordered by name.
          content: { application/json: { schema: { $ref: '#/components/schemas/ExporterList' } } }
        '404': { $ref: '#/components/responses/NotFound' }
        default: { $ref: '#/components/responses/Problem' }
    post:
      operationId: createExporter
      tags: [Device leases]
      summary: Create an exporter
      description: >-
        A namespace holds at most 5,000.
      x-access: { allow: [admin] }
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: '#/components/schemas/ExporterInput' } } }
      responses:
        '201':
          description: The exporter.
          headers: { ETag: { $ref: '#/components/headers/ETag' } }
          content: { application/json: { schema: { $ref: '#/components/schemas/Exporter' } } }
        '404': { $ref: '#/components/responses/NotFound' }
        default: { $ref: '#/components/responses/Problem' }

  /v1/namespaces/{namespace}/exporters/{name}:
    parameters:
      - $ref: '#/components/parameters/Namespace'
      - $ref: '#/components/parameters/ObjectName'
    get:
      operationId: getExporter
      tags: [Device leases]
      summary: Get an exporter
      x-access: { allow: [viewer, client], teamScoped: true }
      responses:
        '200':
          description: The exporter.
          headers: { ETag: { $ref: '#/components/headers/ETag' } }
          content: { application/json: { schema: { $ref: '#/components/schemas/Exporter' } } }
        '404': { $ref: '#/components/responses/NotFound' }
        default: { $ref: '#/components/responses/Problem' }
    put:
      operationId: updateExporter
      tags: [Device leases]
      summary: Replace the labels and spec of an exporter
      description: >-
        One that was made with `kubectl` is changed there. An exporter that was set aside is taken back.
      x-access: { allow: [admin] }
      parameters:
        - $ref: '#/components/parameters/OptionalIfMatch'
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: '#/components/schemas/ExporterInput' } } }
      responses:
        '200':
          description: The exporter.
          headers: { ETag: { $ref: '#/components/headers/ETag' } }
          content: { application/json: { schema: { $ref: '#/components/schemas/Exporter' } } }
        '404': { $ref: '#/components/responses/NotFound' }
        '412': { $ref: '#/components/responses/VersionConflict' }
        default: { $ref: '#/components/responses/Problem' }
    delete:
      operationId: deleteExporter
      tags: [Device leases]
      summary: Delete an exporter
      description: >-
        Its token stops working, and its leases end.
      x-access: { allow: [admin] }
      parameters:
        - $ref: '#/components/parameters/OptionalIfMatch'
      responses:
        '204':
          description: Deleted.
        '404': { $ref: '#/components/responses/NotFound' }
        '412': { $ref: '#/components/responses/VersionConflict' }
        default: { $ref: '#/components/responses/Problem' }

  /v1/namespaces/{namespace}/exporters/{name}/credential:
    parameters:
      - $ref: '#/components/parameters/Namespace'
      - $ref: '#/components/parameters/ObjectName'
    post:
      operationId: issueExporterCredential
      tags: [Device leases]
      summary: Issue a new token for an exporter
      description: >-
        The old token stops working at once.
      x-access: { allow: [admin] }
      responses:
        '201':
          description: What a config file needs. The token is not shown again.
          content: { application/json: { schema: { $ref: '#/components/schemas/DeviceCredential' } } }
        '404': { $ref: '#/components/responses/NotFound' }
        default: { $ref: '#/components/responses/Problem' }

  /v1/namespaces/{namespace}/clients:
    parameters:
      - $ref: '#/components/parameters/Namespace'
    get:
      operationId: listClients
      tags: [Device leases]
      summary: List clients
      x-access: { allow: [viewer], teamScoped: true }
      parameters:
        - name: labelSelector
          in: query
          description: As in Kubernetes, such as `board=rpi4,rack notin (a,b)`.
          schema: { type: string, maxLength: 4096 }
        - $ref: '#/components/parameters/Limit'
        - $ref: '#/components/parameters/Continue'
      responses:
        '200':
          description: Ordered by name.
          content: { application/json: { schema: { $ref: '#/components/schemas/LeaseClientList' } } }
        '404': { $ref: '#/components/responses/NotFound' }
        default: { $ref: '#/components/responses/Problem' }
    post:
      operationId: createClient
      tags: [Device leases]
      summary: Create a client
      description: >-
        A namespace holds at most 5,000.
      x-access: { allow: [admin] }
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: '#/components/schemas/LeaseClientInput' } } }
      responses:
        '201':
          description: The client.
          headers: { ETag: { $ref: '#/components/headers/ETag' } }
          content: { application/json: { schema: { $ref: '#/components/schemas/LeaseClient' } } }
        '404': { $ref: '#/components/responses/NotFound' }
        default: { $ref: '#/components/responses/Problem' }

  /v1/namespaces/{namespace}/clients/{name}:
    parameters:
      - $ref: '#/components/parameters/Namespace'
      - $ref: '#/components/parameters/ObjectName'
    get:
      operationId: getClient
      tags: [Device leases]
      summary: Get a client
      x-access: { allow: [viewer], teamScoped: true }
      responses:
        '200':
          description: The client.
          headers: { ETag: { $ref: '#/components/headers/ETag' } }
          content: { application/json: { schema: { $ref: '#/components/schemas/LeaseClient' } } }
        '404': { $ref: '#/components/responses/NotFound' }
        default: { $ref: '#/components/responses/Problem' }
    put:
      operationId: updateClient
      tags: [Device leases]
      summary: Replace the labels and spec of a client
      description: >-
        One that was made with `kubectl` is changed there.
      x-access: { allow: [admin] }
      parameters:
        - $ref: '#/components/parameters/OptionalIfMatch'
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: '#/components/schemas/LeaseClientInput' } } }
      responses:
        '200':
          description: The client.
          headers: { ETag: { $ref: '#/components/headers/ETag' } }
          content: { application/json: { schema: { $ref: '#/components/schemas/LeaseClient' } } }
        '404': { $ref: '#/components/responses/NotFound' }
        '412': { $ref: '#/components/responses/VersionConflict' }
        default: { $ref: '#/components/responses/Problem' }
    delete:
      operationId: deleteClient
      tags: [Device leases]
      summary: Delete a client
      description: >-
        Its token stops working, and its leases end.
      x-access: { allow: [admin] }
      parameters:
        - $ref: '#/components/parameters/OptionalIfMatch'
      responses:
        '204':
          description: Deleted.
        '404': { $ref: '#/components/responses/NotFound' }
        '412': { $ref: '#/components/responses/VersionConflict' }
        default: { $ref: '#/components/responses/Problem' }

  /v1/namespaces/{namespace}/clients/{name}/credential:
    parameters:
      - $ref: '#/components/parameters/Namespace'
      - $ref: '#/components/parameters/ObjectName'
    post:
      operationId: issueClientCredential
      tags: [Device leases]
      summary: Issue a new token for a client
      description: >-
        The old token stops working at once. For an admin, the Client itself or its user.
      x-access: { allow: [client, session, admin] }
      responses:
        '201':
          description: What a config file needs. The token is not shown again.
          content: { application/json: { schema: { $ref: '#/components/schemas/DeviceCredential' } } }
        '404': { $ref: '#/components/responses/NotFound' }
        default: { $ref: '#/components/responses/Problem' }

  /v1/namespaces/{namespace}/access-policies:
    parameters:
      - $ref: '#/components/parameters/Namespace'
    get:
      operationId: listAccessPolicies
      tags: [Device leases]
      summary: List access policies
      x-access: { allow: [viewer, client], teamScoped: true }
      parameters:
        - name: labelSelector
          in: query
          description: As in Kubernetes, such as `board=rpi4,rack notin (a,b)`.
          schema: { type: string, maxLength: 4096 }
        - $ref: '#/components/parameters/Limit'
        - $ref: '#/components/parameters/Continue'
      responses:
        '200':
          description: Ordered by name.
          content: { application/json: { schema: { $ref: '#/components/schemas/ExporterAccessPolicyList' } } }
        '404': { $ref: '#/components/responses/NotFound' }
        default: { $ref: '#/components/responses/Problem' }
    post:
      operationId: createAccessPolicy
      x-body-limit-kib: 2048
      tags: [Device leases]
      summary: Create an access policy
      description: >-
        A namespace holds at most 200.
      x-access: { allow: [admin] }
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: '#/components/schemas/ExporterAccessPolicyInput' } } }
      responses:
        '201':
          description: The access policy.
          headers: { ETag: { $ref: '#/components/headers/ETag' } }
          content: { application/json: { schema: { $ref: '#/components/schemas/ExporterAccessPolicy' } } }
        '404': { $ref: '#/components/responses/NotFound' }
        default: { $ref: '#/components/responses/Problem' }

  /v1/namespaces/{namespace}/access-policies/{name}:
    parameters:
      - $ref: '#/components/parameters/Namespace'
      - $ref: '#/components/parameters/ObjectName'
    get:
      operationId: getAccessPolicy
      tags: [Device leases]
      summary: Get an access policy
      x-access: { allow: [viewer, client], teamScoped: true }
      responses:
        '200':
          description: The access policy.
          headers: { ETag: { $ref: '#/components/headers/ETag' } }
          content: { application/json: { schema: { $ref: '#/components/schemas/ExporterAccessPolicy' } } }
        '404': { $ref: '#/components/responses/NotFound' }
        default: { $ref: '#/components/responses/Problem' }
    put:
      operationId: updateAccessPolicy
      x-body-limit-kib: 2048
      tags: [Device leases]
      summary: Replace the labels and spec of an access policy
      description: >-
        One that was made with `kubectl` is changed there.
      x-access: { allow: [admin] }
      parameters:
        - $ref: '#/components/parameters/OptionalIfMatch'
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: '#/components/schemas/ExporterAccessPolicyInput' } } }
      responses:
        '200':
          description: The access policy.
          headers: { ETag: { $ref: '#/components/headers/ETag' } }
          content: { application/json: { schema: { $ref: '#/components/schemas/ExporterAccessPolicy' } } }
        '404': { $ref: '#/components/responses/NotFound' }
        '412': { $ref: '#/components/responses/VersionConflict' }
        default: { $ref: '#/components/responses/Problem' }
    delete:
      operationId: deleteAccessPolicy
      tags: [Device leases]
      summary: Delete an access policy
      description: >-
        Granted leases run on.
      x-access: { allow: [admin] }
      parameters:
        - $ref: '#/components/parameters/OptionalIfMatch'
      responses:
        '204':
          description: Deleted.
        '404': { $ref: '#/components/responses/NotFound' }
        '412': { $ref: '#/components/responses/VersionConflict' }
        default: { $ref: '#/components/responses/Problem' }

  # Device leases in a cluster

  /v1/clusters/{cluster}/lease-namespaces:
    get:
      operationId: listClusterLeaseNamespaces
      tags: [Agent]
      summary: Wait for a change in the lease namespaces that are bound to a cluster
      x-access: { allow: [agent] }
      parameters:
        - $ref: '#/components/parameters/Cluster'
        - $ref: '#/components/parameters/IfNoneMatch'
        - $ref: '#/components/parameters/Wait'
      responses:
        '200':
          description: The namespaces, each with its revision.
          headers: { ETag: { $ref: '#/components/headers/ETag' } }
          content: { application/json: { schema: { $ref: '#/components/schemas/BoundNamespaces' } } }
        '304': { $ref: '#/components/responses/NotModified' }
        '404': { $ref: '#/components/responses/NotFound' }
        default: { $ref: '#/components/responses/Problem' }

  /v1/clusters/{cluster}/lease-namespaces/{namespace}/sync:
    post:
      operationId: syncLeaseNamespace
      x-body-limit-kib: 8192
      tags: [Agent]
      summary: Report a namespace's changed objects, and get all of the hub's
      description: Sending a report again is harmless. An object that is refused does not hold up the others.
      x-access: { allow: [agent] }
      parameters:
        - $ref: '#/components/parameters/Cluster'
        - $ref: '#/components/parameters/Namespace'
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: '#/components/schemas/LabReport' } } }
      responses:
        '200':
          description: The namespace after the report.
          content: { application/json: { schema: { $ref: '#/components/schemas/LabState' } } }
        '404': { $ref: '#/components/responses/NotFound' }
        default: { $ref: '#/components/responses/Problem' }

  /v1/clusters/{cluster}/lease-namespaces/{namespace}/history:
    get:
      operationId: listClusterLeaseHistory
      tags: [Agent]
      summary: List a namespace's ended leases, to mirror them
      x-access: { allow: [agent] }
      parameters:
        - $ref: '#/components/parameters/Cluster'
        - $ref: '#/components/parameters/Namespace'
        - $ref: '#/components/parameters/Limit'
        - $ref: '#/components/parameters/Continue'
      responses:
        '200':
          description: A page of ended leases.
          content: { application/json: { schema: { $ref: '#/components/schemas/LabEntryList' } } }
        '404': { $ref: '#/components/responses/NotFound' }
        default: { $ref: '#/components/responses/Problem' }

  /v1/clusters/{cluster}/lease-namespaces/{namespace}/credentials:
    post:
      operationId: fetchClusterCredential
      tags: [Agent]
      summary: Get the token for the Secret of a client or an exporter
      description: A token that the hub knows only by its hash, or that has expired, is replaced by a new one.
      x-access: { allow: [agent] }
      parameters:
        - $ref: '#/components/parameters/Cluster'
        - $ref: '#/components/parameters/Namespace'
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: '#/components/schemas/CredentialRequest' } } }
      responses:
        '200':
          description: The token.
          content: { application/json: { schema: { $ref: '#/components/schemas/DeviceCredential' } } }
        '404': { $ref: '#/components/responses/NotFound' }
        default: { $ref: '#/components/responses/Problem' }

  /v1/namespaces/{namespace}/import:
    post:
      operationId: importLeaseNamespace
      x-body-limit-kib: 8192
      tags: [Device leases]
      summary: Take over a namespace from another controller
      description: >-
        One transaction, and safe to repeat. If an exporter, a client or a policy is refused, nothing is imported. A
        lease that is refused is left out.
      x-access: { allow: [admin] }
      parameters:
        - $ref: '#/components/parameters/Namespace'
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: '#/components/schemas/LabImport' } } }
      responses:
        '200':
          description: What became, or would become, of each object.
          content: { application/json: { schema: { $ref: '#/components/schemas/LabImportResult' } } }
        default: { $ref: '#/components/responses/Problem' }

  # Coordination Leases

  /version:
    get:
      operationId: getKubernetesVersion
      tags: [Coordination]
      summary: The version of Kubernetes whose Lease API the hub serves
      x-access: { allow: [viewer, coordination] }
      parameters:
        - $ref: '#/components/parameters/KubernetesTimeout'
      responses:
        '200':
          description: The version.
          content: { application/json: { schema: { $ref: '#/components/schemas/KubernetesVersion' } } }
        default: { $ref: '#/components/responses/KubernetesFailure' }

  /api:
    get:
      operationId: listKubernetesCoreVersions
      tags: [Coordination]
      summary: Discover Kubernetes' core API
      x-access: { allow: [viewer, coordination] }
      parameters:
        - $ref: '#/components/parameters/KubernetesTimeout'
      responses:
        '200':
          description: No version, as the hub has none of its resources.
          content: { application/json: { schema: { $ref: '#/components/schemas/KubernetesAPIVersions' } } }
        default: { $ref: '#/components/responses/KubernetesFailure' }

  /api/v1/namespaces/{namespace}:
    get:
      operationId: getKubernetesNamespace
      tags: [Coordination]
      summary: Confirm a namespace, as kubectl does before it reports a missing Lease
      x-access: { allow: [viewer, coordination] }
      parameters:
        - $ref: '#/components/parameters/Namespace'
        - $ref: '#/components/parameters/KubernetesTimeout'
      responses:
        '200':
          description: Every namespace exists.
          content: { application/json: { schema: { $ref: '#/components/schemas/KubernetesNamespace' } } }
        default: { $ref: '#/components/responses/KubernetesFailure' }

  /apis:
    get:
      operationId: listKubernetesGroups
      tags: [Coordination]
      summary: Discover the API groups
      x-access: { allow: [viewer, coordination] }
      parameters:
        - $ref: '#/components/parameters/KubernetesTimeout'
      responses:
        '200':
          description: The one group.
          content: { application/json: { schema: { $ref: '#/components/schemas/KubernetesAPIGroupList' } } }
        default: { $ref: '#/components/responses/KubernetesFailure' }

  /apis/coordination.k8s.io:
    get:
      operationId: getCoordinationGroup
      tags: [Coordination]
      summary: Discover the group's versions
      x-access: { allow: [viewer, coordination] }
      parameters:
        - $ref: '#/components/parameters/KubernetesTimeout'
      responses:
        '200':
          description: The one version.
          content: { application/json: { schema: { $ref: '#/components/schemas/KubernetesAPIGroup' } } }
        default: { $ref: '#/components/responses/KubernetesFailure' }

  /apis/coordination.k8s.io/v1:
    get:
      operationId: listCoordinationResources
      tags: [Coordination]
      summary: Discover the version's resources
      x-access: { allow: [viewer, coordination] }
      parameters:
        - $ref: '#/components/parameters/KubernetesTimeout'
      responses:
        '200':
          description: The one resource.
          content: { application/json: { schema: { $ref: '#/components/schemas/KubernetesAPIResourceList' } } }
        default: { $ref: '#/components/responses/KubernetesFailure' }

  /openapi/v3:
    get:
      operationId: listKubernetesSchemas
      tags: [Coordination]
      summary: Discover the OpenAPI documents for kubectl
      x-access: { allow: [viewer, coordination] }
      parameters:
        - $ref: '#/components/parameters/KubernetesTimeout'
      responses:
        '200':
          description: Where the one document is.
          content: { application/json: { schema: { $ref: '#/components/schemas/KubernetesOpenAPIIndex' } } }
        default: { $ref: '#/components/responses/KubernetesFailure' }

  /openapi/v3/apis/coordination.k8s.io/v1:
    get:
      operationId: getCoordinationSchema
      tags: [Coordination]
      summary: The part of this contract that `kubectl apply` and `kubectl explain` read
      x-access: { allow: [viewer, coordination] }
      parameters:
        - $ref: '#/components/parameters/KubernetesTimeout'
      responses:
        '200':
          description: An OpenAPI document.
          content: { application/json: { schema: { $ref: '#/components/schemas/KubernetesOpenAPIDocument' } } }
        default: { $ref: '#/components/responses/KubernetesFailure' }

  /apis/coordination.k8s.io/v1/leases:
    parameters:
      - $ref: '#/components/parameters/KubernetesTimeout'
      - $ref: '#/components/parameters/KubernetesPretty'
    get:
      operationId: listAllCoordinationLeases
      tags: [Coordination]
      summary: List or watch the Leases of every namespace that the caller reaches
      x-access: { allow: [viewer, coordination] }
      x-kubernetes-group-version-kind: { group: coordination.k8s.io, version: v1, kind: Lease }
      parameters:
        - $ref: '#/components/parameters/KubernetesLabelSelector'
        - $ref: '#/components/parameters/KubernetesFieldSelector'
        - $ref: '#/components/parameters/KubernetesLimit'
        - $ref: '#/components/parameters/Continue'
        - $ref: '#/components/parameters/KubernetesWatch'
        - $ref: '#/components/parameters/KubernetesWatchBookmarks'
        - $ref: '#/components/parameters/KubernetesInitialEvents'
        - $ref: '#/components/parameters/KubernetesWatchTimeout'
        - $ref: '#/components/parameters/KubernetesResourceVersion'
        - $ref: '#/components/parameters/KubernetesVersionMatch'
        - $ref: '#/components/parameters/KubernetesIncludeObject'
      responses:
        '200':
          description: The Leases by namespace and name, or with `watch` their changes, one on each line.
          content:
            application/json: { schema: { $ref: '#/components/schemas/CoordinationLeaseList' } }
            application/json;as=Table;v=v1;g=meta.k8s.io: { schema: { $ref: '#/components/schemas/KubernetesTable' } }
            application/json;stream=watch: { schema: { $ref: '#/components/schemas/CoordinationLeaseEvent' } }
        default: { $ref: '#/components/responses/KubernetesFailure' }

  /apis/coordination.k8s.io/v1/namespaces/{namespace}/leases:
    parameters:
      - $ref: '#/components/parameters/Namespace'
      - $ref: '#/components/parameters/KubernetesTimeout'
      - $ref: '#/components/parameters/KubernetesPretty'
    get:
      operationId: listCoordinationLeases
      tags: [Coordination]
      summary: List or watch a namespace's Leases
      x-access: { allow: [viewer, coordination] }
      x-kubernetes-group-version-kind: { group: coordination.k8s.io, version: v1, kind: Lease }
      parameters:
        - $ref: '#/components/parameters/KubernetesLabelSelector'
        - $ref: '#/components/parameters/KubernetesFieldSelector'
        - $ref: '#/components/parameters/KubernetesLimit'
        - $ref: '#/components/parameters/Continue'
        - $ref: '#/components/parameters/KubernetesWatch'
        - $ref: '#/components/parameters/KubernetesWatchBookmarks'
        - $ref: '#/components/parameters/KubernetesInitialEvents'
        - $ref: '#/components/parameters/KubernetesWatchTimeout'
        - $ref: '#/components/parameters/KubernetesResourceVersion'
        - $ref: '#/components/parameters/KubernetesVersionMatch'
        - $ref: '#/components/parameters/KubernetesIncludeObject'
      responses:
        '200':
          description: The Leases by namespace and name, or with `watch` their changes, one on each line.
          content:
            application/json: { schema: { $ref: '#/components/schemas/CoordinationLeaseList' } }
            application/json;as=Table;v=v1;g=meta.k8s.io: { schema: { $ref: '#/components/schemas/KubernetesTable' } }
            application/json;stream=watch: { schema: { $ref: '#/components/schemas/CoordinationLeaseEvent' } }
        default: { $ref: '#/components/responses/KubernetesFailure' }
    post:
      operationId: createCoordinationLease
      tags: [Coordination]
      summary: Create a Lease
      description: >-
        A namespace holds at most 1,000 Leases, of at most 64 KiB each.
      x-access: { allow: [admin, coordination] }
      x-kubernetes-group-version-kind: { group: coordination.k8s.io, version: v1, kind: Lease }
      parameters:
        - $ref: '#/components/parameters/KubernetesDryRun'
        - $ref: '#/components/parameters/KubernetesFieldManager'
        - $ref: '#/components/parameters/KubernetesFieldValidation'
      requestBody:
        required: true
        content:
          application/json: { schema: { $ref: '#/components/schemas/CoordinationLease' } }
          application/vnd.kubernetes.protobuf: { schema: { $ref: '#/components/schemas/CoordinationLease' } }
      responses:
        '201':
          description: The Lease.
          content: { application/json: { schema: { $ref: '#/components/schemas/CoordinationLease' } } }
        default: { $ref: '#/components/responses/KubernetesFailure' }

  /apis/coordination.k8s.io/v1/namespaces/{namespace}/leases/{name}:
    parameters:
      - $ref: '#/components/parameters/Namespace'
      - $ref: '#/components/parameters/ObjectName'
      - $ref: '#/components/parameters/KubernetesTimeout'
      - $ref: '#/components/parameters/KubernetesPretty'
    get:
      operationId: getCoordinationLease
      tags: [Coordination]
      summary: Read a Lease
      x-access: { allow: [viewer, coordination] }
      x-kubernetes-group-version-kind: { group: coordination.k8s.io, version: v1, kind: Lease }
      parameters:
        - $ref: '#/components/parameters/KubernetesResourceVersion'
        - $ref: '#/components/parameters/KubernetesIncludeObject'
      responses:
        '200':
          description: The Lease.
          content:
            application/json: { schema: { $ref: '#/components/schemas/CoordinationLease' } }
            application/json;as=Table;v=v1;g=meta.k8s.io: { schema: { $ref: '#/components/schemas/KubernetesTable' } }
        default: { $ref: '#/components/responses/KubernetesFailure' }
    put:
      operationId: replaceCoordinationLease
      tags: [Coordination]
      summary: Replace a Lease, to acquire, renew or release it
      description: >-
        `metadata.resourceVersion` must be the current one, so of two callers that read the same version one gets 409. A
        Lease that does not exist is created, unless the body has a `uid`.
      x-access: { allow: [admin, coordination] }
      x-kubernetes-group-version-kind: { group: coordination.k8s.io, version: v1, kind: Lease }
      parameters:
        - $ref: '#/components/parameters/KubernetesDryRun'
        - $ref: '#/components/parameters/KubernetesFieldManager'
        - $ref: '#/components/parameters/KubernetesFieldValidation'
      requestBody:
        required: true
        content:
          application/json: { schema: { $ref: '#/components/schemas/CoordinationLease' } }
          application/vnd.kubernetes.protobuf: { schema: { $ref: '#/components/schemas/CoordinationLease' } }
      responses:
        '200':
          description: The Lease. Its `resourceVersion` stays if nothing changed.
          content: { application/json: { schema: { $ref: '#/components/schemas/CoordinationLease' } } }
        '201':
          description: The new Lease.
          content: { application/json: { schema: { $ref: '#/components/schemas/CoordinationLease' } } }
        default: { $ref: '#/components/responses/KubernetesFailure' }
    patch:
      operationId: patchCoordinationLease
      tags: [Coordination]
      summary: Change part of a Lease
      description: >-
        The patch applies to the current version, unless it sets `metadata.resourceVersion`. Server-side apply is
        refused with 415.
      x-access: { allow: [admin, coordination] }
      x-kubernetes-group-version-kind: { group: coordination.k8s.io, version: v1, kind: Lease }
      parameters:
        - $ref: '#/components/parameters/KubernetesDryRun'
        - $ref: '#/components/parameters/KubernetesFieldManager'
        - $ref: '#/components/parameters/KubernetesFieldValidation'
      requestBody:
        required: true
        content:
          application/merge-patch+json: { schema: { $ref: '#/components/schemas/KubernetesMergePatch' } }
          application/strategic-merge-patch+json: { schema: { $ref: '#/components/schemas/KubernetesMergePatch' } }
          application/json-patch+json: { schema: { $ref: '#/components/schemas/KubernetesJSONPatch' } }
      responses:
        '200':
          description: The Lease.
          content: { application/json: { schema: { $ref: '#/components/schemas/CoordinationLease' } } }
        default: { $ref: '#/components/responses/KubernetesFailure' }
    delete:
      operationId: deleteCoordinationLease
      tags: [Coordination]
      summary: Delete a Lease
      x-access: { allow: [admin, coordination] }
      x-kubernetes-group-version-kind: { group: coordination.k8s.io, version: v1, kind: Lease }
      parameters:
        - $ref: '#/components/parameters/KubernetesDryRun'
        - { name: gracePeriodSeconds, in: query, description: Has no effect., schema: { type: integer } }
        - { name: propagationPolicy, in: query, description: Has no effect., schema: { type: string } }
      requestBody:
        content:
          application/json: { schema: { $ref: '#/components/schemas/KubernetesDeleteOptions' } }
          application/vnd.kubernetes.protobuf: { schema: { $ref: '#/components/schemas/KubernetesDeleteOptions' } }
      responses:
        '200':
          description: It is gone.
          content: { application/json: { schema: { $ref: '#/components/schemas/KubernetesStatus' } } }
        default: { $ref: '#/components/responses/KubernetesFailure' }

  # Tenants

  /v1/tenants:
    get:
      operationId: listAllTenants
      tags: [Tenants]
      summary: List tenants across clusters
      description: >-
        By cluster and name. A user sees their own and their teams'. An admin and a `ui` token see all.
      x-access: { allow: [viewer], teamScoped: true }
      parameters:
        - $ref: '#/components/parameters/ClusterFilter'
        - $ref: '#/components/parameters/TeamFilter'
      responses:
        '200':
          description: The tenants.
          content: { application/json: { schema: { $ref: '#/components/schemas/TenantList' } } }
        default: { $ref: '#/components/responses/Problem' }

  /v1/tenant-clusters:
    get:
      operationId: listTenantClusters
      tags: [Tenants]
      summary: List the clusters whose agent runs tenants
      x-access: { allow: [viewer], teamScoped: true }
      responses:
        '200':
          description: The clusters, by name.
          content: { application/json: { schema: { $ref: '#/components/schemas/TenantClusterList' } } }
        default: { $ref: '#/components/responses/Problem' }

  /v1/clusters/{cluster}/tenants:
    get:
      operationId: listTenants
      tags: [Tenants]
      summary: List a cluster's tenants
      description: By name. A user sees their own and their teams'. An admin and a `ui` token see all.
      x-access: { allow: [viewer], teamScoped: true }
      parameters:
        - $ref: '#/components/parameters/Cluster'
      responses:
        '200':
          description: The tenants.
          content: { application/json: { schema: { $ref: '#/components/schemas/TenantList' } } }
        '404': { $ref: '#/components/responses/NotFound' }
        default: { $ref: '#/components/responses/Problem' }
    post:
      operationId: createTenant
      x-body-limit-kib: 2048
      tags: [Tenants]
      summary: Ask for a tenant
      description: >-
        This needs the role operator, on the tenant's team or on the fleet. `owner` defaults to the caller, and `team`
        to the caller's only team. Another `owner`, `targetNamespace`, `vcluster.version` and `vcluster.valuesOverrides`
        are for admins. A quota that does not fit the team's budget is refused with 409 `budget_exceeded`.
      x-access: { allow: [session, admin], teamScoped: true }
      parameters:
        - $ref: '#/components/parameters/Cluster'
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: '#/components/schemas/TenantCreate' } } }
      responses:
        '201':
          description: The tenant, which the cluster's agent will create.
          headers: { ETag: { $ref: '#/components/headers/ETag' } }
          content: { application/json: { schema: { $ref: '#/components/schemas/Tenant' } } }
        '404': { $ref: '#/components/responses/NotFound' }
        default: { $ref: '#/components/responses/Problem' }

  /v1/clusters/{cluster}/tenants/{name}:
    get:
      operationId: getTenant
      tags: [Tenants]
      summary: Read a tenant
      x-access: { allow: [viewer], teamScoped: true }
      parameters:
        - $ref: '#/components/parameters/Cluster'
        - $ref: '#/components/parameters/ObjectName'
      responses:
        '200':
          description: The tenant.
          headers: { ETag: { $ref: '#/components/headers/ETag' } }
          content: { application/json: { schema: { $ref: '#/components/schemas/Tenant' } } }
        '404': { $ref: '#/components/responses/NotFound' }
        default: { $ref: '#/components/responses/Problem' }
    patch:
      operationId: updateTenant
      x-body-limit-kib: 2048
      tags: [Tenants]
      summary: Resize, extend, protect, put to sleep or wake a tenant
      description: >-
        For its owner, its team's operators and admins. A field that is left out stays, also inside `resources` and
        `vcluster`. An empty string removes a field, and null removes `expiresAt`. A tenant that the hub does not manage
        is refused with 409 `read_only`.
      x-access: { allow: [session, admin], teamScoped: true }
      parameters:
        - $ref: '#/components/parameters/Cluster'
        - $ref: '#/components/parameters/ObjectName'
        - $ref: '#/components/parameters/OptionalIfMatch'
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: '#/components/schemas/TenantUpdate' } } }
      responses:
        '200':
          description: The tenant as it is now wanted.
          headers: { ETag: { $ref: '#/components/headers/ETag' } }
          content: { application/json: { schema: { $ref: '#/components/schemas/Tenant' } } }
        '404': { $ref: '#/components/responses/NotFound' }
        '412': { $ref: '#/components/responses/VersionConflict' }
        default: { $ref: '#/components/responses/Problem' }
    delete:
      operationId: deleteTenant
      tags: [Tenants]
      summary: Delete a tenant with all its data
      description: >-
        For its owner, its team's operators and admins. It stays in the phase `Deleting`, and keeps its name and its
        part of the budget, until it is gone from the cluster. A protected one is refused with 409 `deletion_protected`.
      x-access: { allow: [session, admin], teamScoped: true }
      parameters:
        - $ref: '#/components/parameters/Cluster'
        - $ref: '#/components/parameters/ObjectName'
        - $ref: '#/components/parameters/OptionalIfMatch'
      requestBody:
        content: { application/json: { schema: { $ref: '#/components/schemas/OptionalTenantReason' } } }
      responses:
        '202': { description: The cluster's agent will delete it. }
        '404': { $ref: '#/components/responses/NotFound' }
        '412': { $ref: '#/components/responses/VersionConflict' }
        default: { $ref: '#/components/responses/Problem' }

  /v1/clusters/{cluster}/tenants/{name}/kubeconfig:
    get:
      operationId: getTenantKubeconfig
      tags: [Tenants]
      summary: Download a tenant's kubeconfig
      description: >-
        For its owner, its team's operators and admins. Each download is audited. Unless the tenant is Ready the answer
        is 409 `not_ready`.
      x-access: { allow: [session, admin], teamScoped: true }
      parameters:
        - $ref: '#/components/parameters/Cluster'
        - $ref: '#/components/parameters/ObjectName'
      responses:
        '200':
          description: One cluster, one user and one context, with no reference to a program or a file.
          content: { text/yaml: { schema: { type: string } } }
        '404': { $ref: '#/components/responses/NotFound' }
        default: { $ref: '#/components/responses/Problem' }

  /v1/clusters/{cluster}/tenants/{name}/usage:
    get:
      operationId: getTenantUsage
      tags: [Tenants]
      summary: What a tenant's namespace used beside its quota
      description: Over the last seven days, from the cluster's metrics store.
      x-access: { allow: [viewer], teamScoped: true }
      parameters:
        - $ref: '#/components/parameters/Cluster'
        - $ref: '#/components/parameters/ObjectName'
      responses:
        '200':
          description: The usage, with advice.
          content: { application/json: { schema: { $ref: '#/components/schemas/TenantUsage' } } }
        '404': { $ref: '#/components/responses/NotFound' }
        '502': { $ref: '#/components/responses/StoreUnavailable' }
        default: { $ref: '#/components/responses/Problem' }

  /v1/clusters/{cluster}/tenants/{name}/adopt:
    post:
      operationId: adoptTenant
      tags: [Tenants]
      summary: Manage an orphaned tenant again
      description: >-
        The hub takes over the spec that the tenant has in the cluster, whatever the budget says. An expiry that has
        passed is dropped.
      x-access: { allow: [admin] }
      parameters:
        - $ref: '#/components/parameters/Cluster'
        - $ref: '#/components/parameters/ObjectName'
      requestBody:
        content: { application/json: { schema: { $ref: '#/components/schemas/OptionalTenantReason' } } }
      responses:
        '200':
          description: The tenant.
          headers: { ETag: { $ref: '#/components/headers/ETag' } }
          content: { application/json: { schema: { $ref: '#/components/schemas/Tenant' } } }
        '404': { $ref: '#/components/responses/NotFound' }
        default: { $ref: '#/components/responses/Problem' }

  /v1/tenant-budgets:
    get:
      operationId: listTenantBudgets
      tags: [Tenants]
      summary: List each team's budget and what is used of it
      description: By team. Tenants without a team count for `unassigned`.
      x-access: { allow: [viewer], teamScoped: true }
      responses:
        '200':
          description: One entry for each of the caller's teams, with or without limits.
          content: { application/json: { schema: { $ref: '#/components/schemas/TenantBudgetList' } } }
        default: { $ref: '#/components/responses/Problem' }

  /v1/admin/tenant-budgets/{teamId}:
    put:
      operationId: setTenantBudget
      tags: [Tenants]
      summary: Cap the sum of a team's quotas
      description: >-
        The cap holds across clusters. `unassigned` names the tenants without a team, and empty `limits` remove the
        budget. Below what is used, it changes no tenant and stops all growth.
      x-access: { allow: [admin] }
      parameters:
        - $ref: '#/components/parameters/TeamID'
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: '#/components/schemas/TenantBudgetInput' } } }
      responses:
        '200':
          description: The budget.
          content: { application/json: { schema: { $ref: '#/components/schemas/TenantBudget' } } }
        '404': { $ref: '#/components/responses/NotFound' }
        default: { $ref: '#/components/responses/Problem' }

  /v1/clusters/{cluster}/tenant-config:
    get:
      operationId: getTenantConfig
      tags: [Agent]
      summary: Wait for the tenants that the hub wants in a cluster
      x-access: { allow: [agent] }
      parameters:
        - $ref: '#/components/parameters/Cluster'
        - $ref: '#/components/parameters/IfNoneMatch'
        - $ref: '#/components/parameters/Wait'
      responses:
        '200':
          description: The tenants to have and those to delete.
          headers: { ETag: { $ref: '#/components/headers/ETag' } }
          content: { application/json: { schema: { $ref: '#/components/schemas/TenantConfig' } } }
        '304': { $ref: '#/components/responses/NotModified' }
        '404': { $ref: '#/components/responses/NotFound' }
        default: { $ref: '#/components/responses/Problem' }

  /v1/clusters/{cluster}/tenant-status:
    post:
      operationId: reportTenants
      x-body-limit-kib: 8192
      tags: [Agent]
      summary: Report every tenant in a cluster
      description: Each report replaces the one before.
      x-access: { allow: [agent] }
      parameters:
        - $ref: '#/components/parameters/Cluster'
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: '#/components/schemas/TenantReport' } } }
      responses:
        '200':
          description: The report is stored.
          content: { application/json: { schema: { $ref: '#/components/schemas/TenantReportResult' } } }
        '404': { $ref: '#/components/responses/NotFound' }
        '413': { $ref: '#/components/responses/Problem' }
        default: { $ref: '#/components/responses/Problem' }

  # Ledger

  /v1/ledger:
    get:
      operationId: getLedger
      tags: [Ledger]
      summary: What each team held, used and cost
      description: >-
        One row for each team and period with anything in it. Periods are in UTC, weeks begin on Monday, and the first
        and the last are cut to the range. The range spans at most 400 days, and nothing is counted beyond now.
      x-access: { allow: [viewer], teamScoped: true }
      parameters:
        - name: from
          in: query
          x-error-code: invalid_time_range
          description: Inclusive. Defaults to the start of the month in which the range ends.
          schema: { type: string, format: date-time }
        - $ref: '#/components/parameters/To'
        - name: period
          in: query
          schema: { $ref: '#/components/schemas/LedgerPeriod' }
        - $ref: '#/components/parameters/TeamFilter'
        - name: format
          in: query
          description: The CSV has the rows, and no line for the total.
          schema: { type: string, enum: [json, csv], default: json }
      responses:
        '200':
          description: The rows by period and team, and their sum.
          content:
            application/json: { schema: { $ref: '#/components/schemas/Ledger' } }
            text/csv: { schema: { type: string } }
        default: { $ref: '#/components/responses/Problem' }

components:
  securitySchemes:
    token: { type: http, scheme: bearer, description: An API token. }

  headers:
    ETag:
      description: The version of the reply, in quotes.
      required: true
      schema: { type: string }

  parameters:
    Cluster:
      name: cluster
      in: path
      required: true
      schema: { $ref: '#/components/schemas/ClusterName' }
    WorkloadID:
      name: id
      in: path
      x-error-code: invalid_workload_id
      required: true
      description: The workload's id as one path segment, with each slash written `%2F`.
      schema: { $ref: '#/components/schemas/WorkloadID' }
    PolicyID:
      name: policyId
      in: path
      required: true
      schema: { type: string, format: uuid }
    IfMatch:
      name: If-Match
      in: header
      required: true
      description: The version that the change is based on, as `"3"`, `W/"3"` or `3`.
      schema: { type: string }
    OptionalIfMatch:
      name: If-Match
      in: header
      description: The version that the change is based on. It is checked when it is sent.
      schema: { type: string }
    IfNoneMatch:
      name: If-None-Match
      in: header
      description: The ETag of the reply that the caller already has.
      schema: { type: string }
    Limit:
      name: limit
      in: query
      schema: { type: integer, minimum: 1, maximum: 1000, default: 100 }
    Continue:
      name: continue
      in: query
      description: The `continue` of the previous page.
      schema: { type: string, maxLength: 4096 }
    From:
      name: from
      in: query
      x-error-code: invalid_time_range
      description: Inclusive. Defaults to seven days before `to`.
      schema: { type: string, format: date-time }
    To:
      name: to
      in: query
      x-error-code: invalid_time_range
      description: Exclusive. Defaults to now.
      schema: { type: string, format: date-time }
    Since:
      name: from
      in: query
      x-error-code: invalid_time_range
      description: Inclusive.
      schema: { type: string, format: date-time }
    Until:
      name: to
      in: query
      x-error-code: invalid_time_range
      description: Exclusive.
      schema: { type: string, format: date-time }
    Step:
      name: step
      in: query
      description: >-
        Whole seconds, at least `10s`, giving at most 11,000 points. Defaults to the shortest round step that gives at
        most 1,000.
      schema: { $ref: '#/components/schemas/Duration' }
    ClusterFilter:
      name: cluster
      in: query
      schema: { type: array, maxItems: 100, items: { $ref: '#/components/schemas/ClusterName' } }
    NamespaceFilter:
      name: namespace
      in: query
      description: Matches the name in any cluster.
      schema: { type: array, maxItems: 100, items: { type: string, maxLength: 253 } }
    KindFilter:
      name: kind
      in: query
      schema: { type: array, maxItems: 100, items: { $ref: '#/components/schemas/WorkloadKind' } }
    ModeFilter:
      name: mode
      in: query
      description: Matches when either CPU or memory is in the mode.
      schema: { type: array, maxItems: 100, items: { $ref: '#/components/schemas/Mode' } }
    ExclusionFilter:
      name: exclusion
      in: query
      schema: { type: array, maxItems: 100, items: { $ref: '#/components/schemas/Exclusion' } }
    RiskFlagFilter:
      name: riskFlag
      in: query
      schema: { type: array, maxItems: 100, items: { $ref: '#/components/schemas/RiskFlag' } }
    GPUFilter:
      name: gpu
      in: query
      schema: { type: array, maxItems: 100, items: { $ref: '#/components/schemas/GPUFilter' } }
    TeamFilter:
      name: team
      in: query
      schema: { type: array, maxItems: 100, items: { $ref: '#/components/schemas/TeamFilterValue' } }
    MinSavings:
      name: minSavings
      in: query
      description: The least total savings, in USD a month.
      schema: { type: number }
    Search:
      name: q
      in: query
      description: Text to find in the namespace or the name, in any letter case.
      schema: { type: string, maxLength: 253 }

    ChannelID:
      name: channelId
      in: path
      required: true
      schema: { type: string, format: uuid }
    RuleID:
      name: ruleId
      in: path
      required: true
      schema: { type: string, format: uuid }

    Username:
      name: username
      in: path
      required: true
      schema: { $ref: '#/components/schemas/Username' }

    RealizedFrom:
      name: from
      in: query
      x-error-code: invalid_time_range
      description: Inclusive. The default gives 12 months or 30 days, depending on the step.
      schema: { type: string, format: date-time }

    DatasourceID:
      name: datasourceId
      in: path
      required: true
      description: '`local`, or the UUID of another datasource.'
      schema: { type: string, maxLength: 253 }
    PromQuery:
      name: query
      in: query
      required: true
      description: A PromQL expression.
      schema: { type: string }
    PromTimeout:
      name: timeout
      in: query
      description: How long the store may work on it. The datasource's own timeout holds too.
      schema: { type: string, maxLength: 64 }
    UserAgent:
      name: User-Agent
      in: header
      description: A price exporter that sends `kerf-pricing/<version> (<pod>)` is listed among the hub's components.
      schema: { type: string }

    KubernetesLabelSelector:
      name: labelSelector
      in: query
      description: As `kubectl get -l` takes it.
      schema: { type: string, maxLength: 4096, example: 'app=billing' }
    KubernetesFieldSelector:
      name: fieldSelector
      in: query
      description: Compares `metadata.name` or `metadata.namespace`, with `=`, `==` or `!=`.
      schema: { type: string, maxLength: 1024, example: metadata.name=billing-leader }
    KubernetesLimit:
      name: limit
      in: query
      description: The size of a page. Without it, or with 0, there is one page.
      schema: { type: integer, format: int32, minimum: 0 }
    KubernetesWatch:
      name: watch
      in: query
      description: Send the changes after `resourceVersion` as they happen. Without a version, every Lease comes first.
      schema: { $ref: '#/components/schemas/KubernetesFlag' }
    KubernetesWatchBookmarks:
      name: allowWatchBookmarks
      in: query
      description: End a watch with a `BOOKMARK` that holds the version to go on from.
      schema: { $ref: '#/components/schemas/KubernetesFlag' }
    KubernetesInitialEvents:
      name: sendInitialEvents
      in: query
      description: Start a watch with every Lease, and then a `BOOKMARK`.
      schema: { $ref: '#/components/schemas/KubernetesFlag' }
    KubernetesWatchTimeout:
      name: timeoutSeconds
      in: query
      description: When a watch ends. None lasts over 30 minutes.
      schema: { type: integer, format: int32, minimum: 0 }
    KubernetesResourceVersion:
      name: resourceVersion
      in: query
      description: Where a watch starts. Any other read is always of the newest state.
      schema: { type: string, pattern: '^[0-9]{0,18}$', example: '1769860800000000' }
    KubernetesVersionMatch:
      name: resourceVersionMatch
      in: query
      description: The hub keeps no past states, so `Exact` is refused.
      schema: { type: string, enum: [NotOlderThan] }
    KubernetesIncludeObject:
      name: includeObject
      in: query
      description: Has no effect. The row of a Table always holds its whole Lease.
      schema: { type: string, enum: [None, Metadata, Object] }
    KubernetesDryRun:
      name: dryRun
      in: query
      description: Check the change and answer, but store nothing.
      schema: { type: string, enum: [All] }
    KubernetesFieldValidation:
      name: fieldValidation
      in: query
      description: With `Strict` an unknown field is refused. Otherwise it is dropped.
      schema: { type: string, enum: [Ignore, Warn, Strict] }
    KubernetesFieldManager:
      name: fieldManager
      in: query
      description: Has no effect.
      schema: { type: string }
    KubernetesTimeout:
      name: timeout
      in: query
      description: Has no effect. Kubernetes clients send it with every request.
      schema: { type: string }
    KubernetesPretty:
      name: pretty
      in: query
      description: Has no effect.
      schema: { type: string }

    TeamID:
      name: teamId
      in: path
      required: true
      schema: { $ref: '#/components/schemas/TeamID' }
    Namespace:
      name: namespace
      in: path
      required: true
      schema: { $ref: '#/components/schemas/NamespaceName' }
    ObjectName:
      name: name
      in: path
      required: true
      schema: { $ref: '#/components/schemas/ObjectName' }
    Wait:
      name: wait
      in: query
      description: For how many seconds to hold the request while there is no news.
      schema: { type: integer, minimum: 0, maximum: 50, default: 0 }

  requestBodies:
    ChangeReason:
      required: true
      content: { application/json: { schema: { $ref: '#/components/schemas/ChangeReason' } } }

  responses:
    Problem:
      description: The request was refused or failed.
      content: { application/problem+json: { schema: { $ref: '#/components/schemas/Problem' } } }
    NotFound:
      description: It does not exist, or the caller may not see it.
      content: { application/problem+json: { schema: { $ref: '#/components/schemas/Problem' } } }
    StoreUnavailable:
      description: The metrics store gave no complete answer (`datasource_unavailable`).
      content: { application/problem+json: { schema: { $ref: '#/components/schemas/Problem' } } }
    KubernetesFailure:
      description: The request was refused or failed. One that is too large to be routed gets a Problem.
      content:
        application/json: { schema: { $ref: '#/components/schemas/KubernetesStatus' } }
        application/problem+json: { schema: { $ref: '#/components/schemas/Problem' } }
    NotModified:
      description: Nothing has changed since the reply with that ETag.
      headers: { ETag: { $ref: '#/components/headers/ETag' } }
    BatchTooLarge:
      description: The batch has over 1,000 items (`batch_too_large`) or over 8 MiB (`body_too_large`).
      content: { application/problem+json: { schema: { $ref: '#/components/schemas/Problem' } } }
    VersionConflict:
      description: '`If-Match` is not the current version (`version_conflict`).'
      content: { application/problem+json: { schema: { $ref: '#/components/schemas/Problem' } } }
    VersionRequired:
      description: '`If-Match` is missing (`precondition_required`).'
      content: { application/problem+json: { schema: { $ref: '#/components/schemas/Problem' } } }

  schemas:
    # Shared by every area

    Problem:
      type: object
      description: An error, as RFC 9457 describes it.
      properties:
        type: { type: string, format: uri-reference }
        title: { type: string, description: The text of the HTTP status. }
        status: { type: integer }
        detail: { type: string, description: The cause and what to do about it. }
        instance: { type: string, description: The path of the request. }
        code: { type: string, description: A stable name for programs to test., example: workload_not_found }
    Duration:
      type: string
      description: A length of time in Go's notation.
      pattern: '^([0-9]+(\.[0-9]+)?(ns|us|µs|ms|s|m|h))+$'
      example: 1h30m
    Quantity:
      type: string
      description: An amount of CPU or memory in Kubernetes notation.
      pattern: '^[0-9]+(\.[0-9]+)?(m|k|M|G|T|Ki|Mi|Gi|Ti)?$'
      example: 200m
    Decimal: { type: number, minimum: 0, maximum: 1 }
    ReasonText:
      type: string
      x-error-code: invalid_reason
      description: The purpose of a change, not blank. The audit log keeps it.
      pattern: '\S'
      example: Moving the cluster to a new region
      minLength: 1
      maxLength: 1024
    ChangeReason:
      type: object
      required: [reason]
      properties:
        reason: { $ref: '#/components/schemas/ReasonText' }
    NamespaceName:
      type: string
      pattern: '^[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?$'
      example: lab
    ObjectName:
      type: string
      description: A name as Kubernetes allows it.
      pattern: '^[a-z0-9]([a-z0-9-]*[a-z0-9])?(\.[a-z0-9]([a-z0-9-]*[a-z0-9])?)*$'
      maxLength: 253
      example: bench-1
    TeamFilterValue:
      type: string
      description: The id of a team. Workloads that no team owns have `unassigned`.
      pattern: '^[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?$'
      example: unassigned

    # Workloads

    WorkloadID:
      type: string
      description: Cluster, namespace, kind and name, joined by slashes.
      pattern: '^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?/[^/]+/[A-Z][A-Za-z0-9-]*/[^/]+$'
      example: prod-eu/shop/Deployment/storefront
    WorkloadKind:
      type: string
      description: >-
        The kind of the pods' top-most controller, such as `Deployment`, `Rollout` or `StrimziPodSet`. It is `Job` for a
        Job without an owner, and `Pod` for a pod without one.
      pattern: '^[A-Z][A-Za-z0-9-]*$'
      maxLength: 63
      example: Deployment
    WorkloadRef:
      type: object
      required: [namespace, kind, name]
      properties:
        namespace: { type: string }
        kind: { $ref: '#/components/schemas/WorkloadKind' }
        name: { type: string }
    Mode:
      type: string
      description: Whether a resource is ignored, only advised on, or changed automatically.
      enum: ['off', audit, auto-patch]
    ModeSource: { type: string, enum: [global-default, cluster-default, policy, annotation] }
    EffectiveModes:
      type: object
      description: Each mode, and the kind of layer that sets it. The built-in `audit` counts as a `global-default`.
      required: [cpu, memory]
      properties:
        cpu: { $ref: '#/components/schemas/Mode' }
        memory: { $ref: '#/components/schemas/Mode' }
        cpuSource: { $ref: '#/components/schemas/ModeSource' }
        memorySource: { $ref: '#/components/schemas/ModeSource' }
    Phase:
      type: string
      description: How far applying has come. A workload that no agent has reported is `Pending`.
      enum: [Pending, Applying, Applied, Blocked, RolledBack, Released, Deferred]
    Exclusion:
      type: string
      description: |
        - `excluded`: both modes are `off`. It cannot be approved, and counts in no saving.
        - `uncertain`: a policy that selects by labels would turn a mode `off`, and no agent has reported the labels.
        - `included`: any other workload.
      enum: [excluded, uncertain, included]
    WorkloadHeader:
      type: object
      required: [id, cluster, namespace, kind, name, modes, phase]
      properties:
        id: { $ref: '#/components/schemas/WorkloadID' }
        cluster: { $ref: '#/components/schemas/ClusterName' }
        namespace: { type: string }
        kind: { $ref: '#/components/schemas/WorkloadKind' }
        name: { type: string }
        modes: { $ref: '#/components/schemas/EffectiveModes' }
        phase: { $ref: '#/components/schemas/Phase' }
        team: { $ref: '#/components/schemas/TeamFilterValue' }
        exclusion: { $ref: '#/components/schemas/Exclusion' }
        mayBeExcludedBy:
          type: array
          description: The policies that make `exclusion` uncertain.
          items: { type: string }
        nextStep:
          type: array
          description: >-
            What the agent's next change would set, for the resources that `guardrails.maxChangePercent` keeps short of
            the recommendation. The agent's other guardrails may still hold it back.
          items: { $ref: '#/components/schemas/ContainerResources' }
    WorkloadRow:
      description: A workload in a list. The fields of the recommendation are absent while it has none.
      allOf:
        - $ref: '#/components/schemas/WorkloadHeader'
        - type: object
          properties:
            recommendationID: { type: string, format: uuid }
            generatedAt: { type: string, format: date-time }
            containers: { type: array, items: { $ref: '#/components/schemas/ContainerRecommendation' } }
            confidence: { $ref: '#/components/schemas/Decimal' }
            riskFlags: { type: array, items: { $ref: '#/components/schemas/RiskFlag' } }
            monthlySavingsUSD: { $ref: '#/components/schemas/Savings' }
            gpu: { $ref: '#/components/schemas/GPUUsage' }
            settings: { $ref: '#/components/schemas/ValueSettings' }
            hpa: { $ref: '#/components/schemas/HPACoordination' }
            facts: { $ref: '#/components/schemas/WorkloadFacts' }
            original: { $ref: '#/components/schemas/OriginalValues' }
            live:
              type: array
              description: What the containers have now, where an agent reports it.
              items: { $ref: '#/components/schemas/ContainerResources' }
    WorkloadList:
      type: object
      required: [items, total]
      properties:
        items: { type: array, items: { $ref: '#/components/schemas/WorkloadRow' } }
        total: { type: integer, minimum: 0, description: The matches on all pages together. }
        continue: { type: string, description: Absent on the last page. }
    WorkloadDetail:
      allOf:
        - $ref: '#/components/schemas/WorkloadHeader'
        - type: object
          properties:
            firstSeenAt: { type: string, format: date-time }
            lastSeenAt:
              { type: string, format: date-time, description: When a run last found it or a report last changed it. }
            recommendation: { $ref: '#/components/schemas/WorkloadRecommendation' }
            status: { $ref: '#/components/schemas/WorkloadStatus' }
            approval: { $ref: '#/components/schemas/Approval' }
            override: { $ref: '#/components/schemas/AdminPolicy' }
    FacetCount:
      type: object
      required: [value, count]
      properties:
        value: { type: string }
        count: { type: integer, minimum: 1 }
    WorkloadFacets:
      type: object
      required: [total, clusters, namespaces, kinds, modes, riskFlags]
      properties:
        total: { type: integer, minimum: 0, description: The workloads that pass every filter. }
        clusters: { type: array, items: { $ref: '#/components/schemas/FacetCount' } }
        namespaces: { type: array, items: { $ref: '#/components/schemas/FacetCount' } }
        kinds: { type: array, items: { $ref: '#/components/schemas/FacetCount' } }
        modes: { type: array, items: { $ref: '#/components/schemas/FacetCount' } }
        exclusions: { type: array, items: { $ref: '#/components/schemas/FacetCount' } }
        riskFlags: { type: array, items: { $ref: '#/components/schemas/FacetCount' } }
        gpu: { type: array, items: { $ref: '#/components/schemas/FacetCount' } }
        teams: { type: array, items: { $ref: '#/components/schemas/FacetCount' } }
    Point:
      type: array
      description: A time in Unix seconds, then the value at that time.
      minItems: 2
      maxItems: 2
      items: { type: number }
    ContainerSeries:
      type: object
      required: [name, usage, request, limit, recommendation]
      properties:
        name: { type: string }
        usage: { type: array, description: The busiest pod., items: { $ref: '#/components/schemas/Point' } }
        usageAvg: { type: array, description: The mean of the pods., items: { $ref: '#/components/schemas/Point' } }
        request: { type: array, items: { $ref: '#/components/schemas/Point' } }
        limit: { type: array, items: { $ref: '#/components/schemas/Point' } }
        recommendation:
          type: array
          description: The recommended request, as it stood just before the next point.
          items: { $ref: '#/components/schemas/Point' }
    UsageSeries:
      type: object
      required: [workloadId, resource, unit, from, to, step, containers]
      properties:
        workloadId: { $ref: '#/components/schemas/WorkloadID' }
        resource: { $ref: '#/components/schemas/ResourceName' }
        unit: { type: string, enum: [cores, bytes] }
        from: { type: string, format: date-time }
        to: { type: string, format: date-time }
        step: { $ref: '#/components/schemas/Duration' }
        containers: { type: array, items: { $ref: '#/components/schemas/ContainerSeries' } }
    WorkloadHistory:
      type: object
      description: Each list is newest first and holds at most `limit` entries.
      required: [workloadId, recommendations, events]
      properties:
        workloadId: { $ref: '#/components/schemas/WorkloadID' }
        recommendations: { type: array, items: { $ref: '#/components/schemas/WorkloadRecommendation' } }
        events: { type: array, items: { $ref: '#/components/schemas/AuditEvent' } }
        configChanges: { type: array, items: { $ref: '#/components/schemas/ConfigChange' } }

    # Recommendations

    ResourceName: { type: string, enum: [cpu, memory] }
    Profile:
      type: string
      description: How much history is read and how much room is left above it.
      enum: [dev, production, high-availability]
    RiskFlag:
      type: string
      description: |
        - `throttled`: CPU was throttled in over 10 % of periods in the last week. CPU is never lowered.
        - `oom-killed`: killed for lack of memory in the last week. Memory is never lowered.
        - `restarting`: three or more restarts in the last week.
        - `hpa-coupled`: an autoscaler watches CPU or memory utilization, which depends on the request.
        - `sidecar`: a native sidecar or a well-known proxy.
        - `short-lived`: a Job or CronJob, or running less than half of the time.
        - `low-confidence`: confidence is under 0.5.
        - `jvm-fixed-heap`: the JVM's maximum heap is set by a flag and does not follow the memory limit.
        - `node-limited`: it needs more than its nodes have room for, and is advised what fits.
        - `policy-limited`: it needs more than the policy's `maxCPU` or `maxMemory`.
      enum:
        - throttled
        - oom-killed
        - restarting
        - hpa-coupled
        - sidecar
        - short-lived
        - low-confidence
        - jvm-fixed-heap
        - node-limited
        - policy-limited
    ResourceValues:
      type: object
      description: A resource that is absent is not set.
      properties:
        cpu: { $ref: '#/components/schemas/Quantity' }
        memory: { $ref: '#/components/schemas/Quantity' }
    Resources:
      type: object
      properties:
        requests: { $ref: '#/components/schemas/ResourceValues' }
        limits: { $ref: '#/components/schemas/ResourceValues' }
    ValueSettings:
      type: object
      description: The choices that a recommendation was computed with.
      properties:
        profile: { $ref: '#/components/schemas/Profile' }
        cpuLimits: { type: string, enum: [keep, remove, ratio] }
        cpuLimitRatio:
          { type: string, description: 'With `ratio`, the limit as a multiple of the request.', example: '1.5' }
        memoryLimitEqualsRequest:
          type: boolean
          description: When absent, a limit that equals its request stays equal, and no other is added or lowered.
        excluded:
          type: array
          description: The resources whose mode is `off`. They stay as they are.
          items: { $ref: '#/components/schemas/ResourceName' }
        minRequests: { $ref: '#/components/schemas/ResourceValues' }
        maxRequests: { $ref: '#/components/schemas/ResourceValues' }
        hpaTargetBounds:
          type: object
          description: In percent. When absent, 40 and 90.
          required: [min, max]
          properties:
            min: { type: integer, minimum: 1 }
            max: { type: integer, minimum: 1 }
    Savings:
      type: object
      description: >-
        An estimate in USD a month: the request given up, times its hourly price, the average number of replicas and 730
        hours. It is negative where requests should rise.
      required: [cpu, memory, total]
      properties:
        cpu: { type: number }
        memory: { type: number }
        total: { type: number }
    SavingsSplit:
      type: object
      description: >-
        The two sides of a sum of `Savings`, which equals `savings` less `increases`. Each workload's CPU figure and its
        memory figure go to a side by their sign, so nothing here is negative.
      required: [savings, increases]
      properties:
        savings: { $ref: '#/components/schemas/Savings' }
        increases: { $ref: '#/components/schemas/Savings' }
    DataCoverage:
      type: object
      description: How much usage data there was, for the container that had the most.
      required: [ratio, window]
      properties:
        ratio: { type: number, description: The share of the window's steps that have a sample. }
        window: { $ref: '#/components/schemas/Duration' }
        covered: { $ref: '#/components/schemas/Duration' }
        firstSample: { type: string, format: date-time }
        lastSample: { type: string, format: date-time }
        samples: { type: integer, minimum: 0 }
    RecommendationPricing:
      type: object
      description: The prices behind the savings, after the cluster's fixed rates and discount.
      required: [source, cpuCoreHourUSD, memoryGiBHourUSD]
      properties:
        source:
          type: string
          description: '`metrics` when the cluster has priced nodes, whose mean is taken. `default` when it has none.'
          enum: [metrics, default]
        cpuCoreHourUSD: { type: number, minimum: 0 }
        memoryGiBHourUSD: { type: number, minimum: 0 }
        rateSources:
          type: array
          description: How many of the priced nodes took their price from each source.
          items: { $ref: '#/components/schemas/PricingRateSource' }
        curPeriod: { $ref: '#/components/schemas/PricingPeriod' }
    NodeGroupRecommendation:
      type: object
      required: [name, containers, confidence, riskFlags, monthlySavingsUSD, dataCoverage]
      properties:
        name:
          type: string
          description: The nodes' allocatable CPU and memory, each rounded up to a power of two.
          example: 4cpu-16Gi
        averageReplicas: { type: number, minimum: 0 }
        containers: { type: array, minItems: 1, items: { $ref: '#/components/schemas/ContainerRecommendation' } }
        confidence: { $ref: '#/components/schemas/Decimal' }
        riskFlags: { type: array, items: { $ref: '#/components/schemas/RiskFlag' } }
        monthlySavingsUSD: { $ref: '#/components/schemas/Savings' }
        dataCoverage: { $ref: '#/components/schemas/DataCoverage' }
    StartupCPU:
      type: object
      description:
        Present where a container uses markedly more CPU when it starts. Both amounts are medians over its starts.
      required: [starts, peak, settled]
      properties:
        starts: { type: integer, minimum: 1, description: How many were seen. }
        peak: { $ref: '#/components/schemas/Quantity' }
        settled: { $ref: '#/components/schemas/Quantity' }
        boosted: { type: boolean, description: 'Its starts get a boost, and are left out of its demand.' }
    WorkloadFacts:
      type: object
      description:
        What was known of the workload, beside its containers and its autoscaler, when its change was planned.
      properties:
        initContainers:
          type: array
          description: Those that run once and are not sized. They count for the pod's requests and its QoS class.
          items: { $ref: '#/components/schemas/ContainerResources' }
        nodeRoom: { $ref: '#/components/schemas/Resources' }
        jvm: { type: array, items: { $ref: '#/components/schemas/JVMContainer' } }
        memoryTargets: { type: array, items: { $ref: '#/components/schemas/MemoryTarget' } }
        templateRead:
          type: boolean
          description: Whether the pod template was read. If not, a JVM is known by its image alone, without its flags.
        requestsUnknown:
          type: boolean
          description: The source, such as a usage file, does not say what a container without requests has now.

    ResourceDemand:
      type: object
      description: >-
        What usage calls for, before any rule of safety. It is the input of the plan, and not for applying. Without any
        sample it has no `request`, `limit` or `peak`.
      required: [history]
      properties:
        request: { $ref: '#/components/schemas/Quantity' }
        limit: { $ref: '#/components/schemas/Quantity' }
        peak: { $ref: '#/components/schemas/Quantity' }
        history: { $ref: '#/components/schemas/Duration' }
        sparse: { type: boolean, description: There are too few samples to lower anything. }
        starved:
          type: object
          description: What cures the throttling or the OOM kills, going by the values under which they happened.
          properties:
            request: { $ref: '#/components/schemas/Quantity' }
            limit: { $ref: '#/components/schemas/Quantity' }

    HeldBack:
      type: object
      description: Why a resource stops short of what its usage calls for.
      required: [resource, reason, message]
      properties:
        resource: { $ref: '#/components/schemas/ResourceName' }
        reason:
          type: string
          description: >-
            Such as `ModeOff`, `TooLittleData`, `ShortHistory`, `Throttled`, `OOMKilled`, `JVMFixedHeap`, `RuntimeHeap`,
            `QoSClass`, `HPACoupled`, `NodeCapacity` or `PolicyMaximum`.
        message: { type: string }

    ContainerRecommendation:
      type: object
      description: >-
        `recommended` is safe to apply as it stands, together with the workload's `hpa.recommendedTarget` where there is
        one. It repeats `current` for whatever should stay.
      required: [name, current, recommended]
      properties:
        name: { type: string }
        init: { type: boolean, description: 'Declared under `initContainers`, as native sidecars are.' }
        current: { $ref: '#/components/schemas/Resources' }
        recommended: { $ref: '#/components/schemas/Resources' }
        removeLimits:
          type: array
          description: Limits that exist now and should go.
          items: { $ref: '#/components/schemas/ResourceName' }
        riskFlags: { type: array, items: { $ref: '#/components/schemas/RiskFlag' } }
        monthlySavingsUSD: { $ref: '#/components/schemas/Savings' }
        explanation: { $ref: '#/components/schemas/ContainerExplanation' }
        startup: { $ref: '#/components/schemas/StartupCPU' }
        heldBack: { type: array, items: { $ref: '#/components/schemas/HeldBack' } }
        demand:
          type: object
          properties:
            cpu: { $ref: '#/components/schemas/ResourceDemand' }
            memory: { $ref: '#/components/schemas/ResourceDemand' }
    WorkloadRecommendation:
      type: object
      required:
        [id, workload, generatedAt, settings, containers, confidence, riskFlags, monthlySavingsUSD, dataCoverage]
      properties:
        id: { type: string, format: uuid, description: 'New with every run, even when the values are the same.' }
        workload: { $ref: '#/components/schemas/WorkloadRef' }
        generatedAt: { type: string, format: date-time }
        strategyName: { type: string, example: percentile }
        settings: { $ref: '#/components/schemas/ValueSettings' }
        averageReplicas: { type: number, minimum: 0 }
        containers: { type: array, minItems: 1, items: { $ref: '#/components/schemas/ContainerRecommendation' } }
        confidence: { $ref: '#/components/schemas/Decimal' }
        riskFlags:
          type: array
          description: The flags of the workload and of all its containers.
          items: { $ref: '#/components/schemas/RiskFlag' }
        monthlySavingsUSD: { $ref: '#/components/schemas/Savings' }
        dataCoverage: { $ref: '#/components/schemas/DataCoverage' }
        pricing: { $ref: '#/components/schemas/RecommendationPricing' }
        hpa: { $ref: '#/components/schemas/HPACoordination' }
        gpu: { $ref: '#/components/schemas/GPUUsage' }
        facts: { $ref: '#/components/schemas/WorkloadFacts' }
        nodeGroups:
          type: array
          description: >-
            For a DaemonSet whose use follows the size of the node, smallest nodes first. The agent applies these.
            `containers` then has the values for a manifest, which fit every node.
          items: { $ref: '#/components/schemas/NodeGroupRecommendation' }
    RecommendationList:
      type: object
      required: [cluster, items]
      properties:
        cluster: { $ref: '#/components/schemas/ClusterName' }
        items: { type: array, items: { $ref: '#/components/schemas/WorkloadRecommendation' } }
        continue: { type: string, description: Absent on the last page. }
        warnings:
          type: array
          description: 'From `allot report`: what it left out or could not check.'
          items: { type: string }
    HPACoordination:
      type: object
      description: >-
        A utilization target is a share of the request, so a new request needs a new target for the autoscaler to scale
        as it does today. Apply `recommendedTarget` together with the requests. With a `skipReason` there is no such
        target, and the requests that it depends on stay as they are.
      required: [name, metric, currentTarget]
      properties:
        name: { type: string }
        metric: { $ref: '#/components/schemas/ResourceName' }
        container: { type: string, description: 'The one container that it watches, for a `ContainerResource` metric.' }
        resources:
          type: array
          description: All the resources whose requests it depends on.
          items: { $ref: '#/components/schemas/ResourceName' }
        currentTarget: { type: integer, minimum: 1, description: In percent. }
        recommendedTarget: { type: integer, minimum: 1, description: In percent. }
        minReplicas: { type: integer, minimum: 0 }
        maxReplicas: { type: integer, minimum: 1 }
        skipReason:
          type: string
          description: |
            - `unsupported-metrics`: it scales on more than this one metric.
            - `max-replicas-reached`: it ran at its maximum during the window.
            - `missing-request`: a container has no request for the metric.
            - `target-out-of-bounds`: a target within 40 to 90 % would need a request that is unsafely low.
          enum: [max-replicas-reached, unsupported-metrics, missing-request, target-out-of-bounds]
    RecomputeAccepted:
      type: object
      required: [runId, requestedAt, coalesced]
      properties:
        runId: { type: string, format: uuid }
        cluster: { $ref: '#/components/schemas/ClusterName' }
        requestedAt: { type: string, format: date-time }
        coalesced:
          { type: boolean, description: 'The same request was already waiting, and this reply describes that one.' }

    # Explanations

    ContainerExplanation:
      type: object
      description: How the values came about. Present in a workload's detail and in `allot report`.
      required: [profile, strategyName, window]
      properties:
        profile: { $ref: '#/components/schemas/Profile' }
        strategyName: { type: string }
        window: { $ref: '#/components/schemas/Duration' }
        cpu: { $ref: '#/components/schemas/ResourceExplanation' }
        memory: { $ref: '#/components/schemas/ResourceExplanation' }
        confidenceFactors: { $ref: '#/components/schemas/ConfidenceFactors' }
        trial:
          type: object
          description: For each resource that has usage. Absent from recommendations of earlier versions.
          properties:
            cpu: { $ref: '#/components/schemas/ResourceTrial' }
            memory: { $ref: '#/components/schemas/ResourceTrial' }
    UsageStats:
      type: object
      description: The usage of the busiest pod at each step of the window. Empty when there was no data.
      properties:
        p50: { $ref: '#/components/schemas/Quantity' }
        p95: { $ref: '#/components/schemas/Quantity' }
        p99: { $ref: '#/components/schemas/Quantity' }
        max: { $ref: '#/components/schemas/Quantity' }
    ResourceExplanation:
      type: object
      description:
        The request is `base` plus the `margin` and any `growth`, rounded up to `roundedTo`, unless a note says
        otherwise.
      required: [statistic, observed]
      properties:
        statistic: { type: string, description: What `base` measures., example: p95 }
        observed: { $ref: '#/components/schemas/UsageStats' }
        base: { $ref: '#/components/schemas/Quantity' }
        margin: { type: number, minimum: 0, description: '0.3 adds 30 %.' }
        burstiness:
          type: number
          minimum: 0
          maximum: 1
          description: With `adaptive`, for memory. The share of `base` by which last week's peak passed the median.
        growth: { $ref: '#/components/schemas/Quantity' }
        roundedTo: { $ref: '#/components/schemas/Quantity' }
        limitRule: { type: string, example: equals request }
        notes: { type: array, items: { type: string } }
        jvm: { $ref: '#/components/schemas/JVMExplanation' }
    ResourceTrial:
      type: object
      description: >-
        How the same rule, computed without the last `days`, would have fared in them. It has either `skipReason` or all
        the other fields.
      properties:
        skipReason: { type: string, enum: [too-little-history, no-recent-usage] }
        days: { type: integer, minimum: 1 }
        request: { $ref: '#/components/schemas/Quantity' }
        peak: { $ref: '#/components/schemas/Quantity' }
        timeAbove:
          { type: number, minimum: 0, maximum: 1, description: The share of the steps with usage above `request`. }
        daysAbove: { type: integer, minimum: 0, description: The days with such a step. }
    Autoscaler:
      type: object
      description: The HorizontalPodAutoscaler of a workload. Where there are several, their metrics stand together.
      required: [name, metrics]
      properties:
        name: { type: string }
        metrics:
          type: array
          items:
            type: object
            required: [name, type, target]
            properties:
              name: { type: string, example: cpu }
              type: { type: string, description: Only `utilization` depends on a request., example: utilization }
              target: { type: number }
              container: { type: string, description: The one container that it watches. }
        minReplicas: { type: integer, minimum: 0 }
        maxReplicas: { type: integer, minimum: 1 }

    MemoryTarget:
      type: object
      description: How much memory a container's runtime has been told that it has.
      required: [name, setting]
      properties:
        name: { type: string, description: Of the container. }
        setting: { type: string, description: 'The variable or the flag. Without a `size`, it could not be read.' }
        size: { $ref: '#/components/schemas/Quantity' }

    JVMContainer:
      type: object
      description: The heap flags of a container that runs a JVM. An absent one is left to the JVM's default.
      required: [name, detectedBy]
      properties:
        name: { type: string }
        detectedBy: { type: array, items: { $ref: '#/components/schemas/JVMEvidence' } }
        maxHeap: { $ref: '#/components/schemas/Quantity' }
        initialHeap: { $ref: '#/components/schemas/Quantity' }
        maxRAMPercentage: { type: number, minimum: 0, maximum: 100 }
        maxRAM: { $ref: '#/components/schemas/Quantity' }
        unresolved:
          type: array
          description:
            Where there may be flags that could not be read, such as a variable whose value is in a ConfigMap.
          items: { type: string }
    JVMEvidence: { type: string, enum: [image, command, env] }
    JVMExplanation:
      type: object
      description: The least memory that leaves a JVM the heap it needs.
      required: [heapSizing, detectedBy]
      properties:
        heapSizing:
          type: string
          description:
            '`fixed` by `-Xmx`, a `percentage` of the limit by a flag, or the `default` quarter of the limit.'
          enum: [fixed, percentage, default]
        detectedBy: { type: array, items: { $ref: '#/components/schemas/JVMEvidence' } }
        source:
          type: string
          description: With `image` the flags are unknown, so the memory limit is not lowered.
          enum: [agent, image]
        maxRAMPercentage: { type: number }
        maxHeapBefore: { $ref: '#/components/schemas/Quantity' }
        maxHeapAfter: { $ref: '#/components/schemas/Quantity' }
        heapNeed: { $ref: '#/components/schemas/Quantity' }
        nonHeap: { $ref: '#/components/schemas/Quantity' }
        floor: { $ref: '#/components/schemas/Quantity' }
    ConfidenceFactor:
      type: object
      required: [score, weight]
      properties:
        score: { $ref: '#/components/schemas/Decimal' }
        weight: { $ref: '#/components/schemas/Decimal' }
    ConfidenceFactors:
      type: object
      description: >-
        A container's confidence is the weighted sum of three scores: the share of the window that was observed, that
        time against a week, and the steadiness of usage. A workload has that of its weakest container.
      required: [coverage, samples, variance, confidence]
      properties:
        coverage: { $ref: '#/components/schemas/ConfidenceFactor' }
        samples: { $ref: '#/components/schemas/ConfidenceFactor' }
        variance: { $ref: '#/components/schemas/ConfidenceFactor' }
        confidence: { $ref: '#/components/schemas/Decimal' }

    # GPUs

    GPUStatus:
      type: string
      description: >-
        By the 95th percentile over the window: `idle` under 5 % utilization; `under-used` under 40 % utilization or
        under 30 % of the GPU's memory; otherwise `ok`. `no-data` when the DCGM exporter reports nothing for the pods.
      enum: [idle, under-used, ok, no-data]
    GPUFilter:
      type: string
      description: A GPU status, or `any` for all workloads with GPUs.
      enum: [any, idle, under-used, ok, no-data]
    GPUSuggestionKind: { type: string, enum: [time-slicing, mig, smaller-gpu, scale-to-zero] }
    GPUSuggestion:
      type: object
      required: [kind, message]
      properties:
        kind: { $ref: '#/components/schemas/GPUSuggestionKind' }
        message: { type: string }
        targetModel: { type: string, description: The model that `smaller-gpu` proposes. }
        monthlySavingsUSD: { type: number, minimum: 0 }
    GPUUsage:
      type: object
      description: How well a workload uses its NVIDIA GPUs. Advice only, and never counted in `Savings`.
      required:
        [
          status,
          gpusPerPod,
          gpus,
          pods,
          samples,
          priced,
          monthlyCostUSD,
          perPodMonthlyCostUSD,
          unusedMonthlyCostUSD,
          suggestions,
        ]
      properties:
        status: { $ref: '#/components/schemas/GPUStatus' }
        gpusPerPod: { type: integer, minimum: 1, description: The most that one pod asks for. }
        gpus: { type: integer, minimum: 1, description: What all pods hold now. }
        pods: { type: integer, minimum: 1 }
        model: { type: string }
        window: { $ref: '#/components/schemas/Duration' }
        samples: { type: integer, minimum: 0 }
        utilizationP95: { type: number, minimum: 0, maximum: 100 }
        utilizationAvg: { type: number, minimum: 0, maximum: 100 }
        memoryUsedP95Bytes: { type: number, minimum: 0, description: On the fullest GPU. }
        memoryTotalBytes: { type: number, minimum: 0, description: Of one GPU. }
        memoryUtilizationP95: { type: number, minimum: 0, maximum: 100 }
        priced: { type: boolean, description: 'Without a GPU price for any of the nodes, the costs are 0.' }
        monthlyCostUSD: { type: number, minimum: 0 }
        perPodMonthlyCostUSD: { type: number, minimum: 0 }
        unusedMonthlyCostUSD: { type: number, minimum: 0, description: The cost of the time that the GPUs sit unused. }
        suggestions: { type: array, items: { $ref: '#/components/schemas/GPUSuggestion' } }

    # Totals

    ModeCounts:
      type: object
      required: ['off', audit, auto-patch]
      properties:
        'off': { type: integer, minimum: 0 }
        audit: { type: integer, minimum: 0 }
        auto-patch: { type: integer, minimum: 0 }
    ResourceTotals:
      type: object
      description: In cores or bytes, counting every replica. `used` is the mean of the last day.
      required: [requested, used, recommended]
      properties:
        requested: { type: number }
        used: { type: number }
        recommended: { type: number }
    Summary:
      type: object
      required: [workloads, workloadsByMode, workloadsByRiskFlag, cpu, memory, monthlySavingsUSD]
      properties:
        workloads: { type: integer, minimum: 0 }
        workloadsByMode:
          type: object
          required: [cpu, memory]
          properties:
            cpu: { $ref: '#/components/schemas/ModeCounts' }
            memory: { $ref: '#/components/schemas/ModeCounts' }
        workloadsByRiskFlag: { type: object, additionalProperties: { type: integer } }
        workloadsByPhase: { type: object, additionalProperties: { type: integer } }
        cpu: { $ref: '#/components/schemas/ResourceTotals' }
        memory: { $ref: '#/components/schemas/ResourceTotals' }
        monthlySavingsUSD: { $ref: '#/components/schemas/Savings' }
        monthlySplitUSD: { $ref: '#/components/schemas/SavingsSplit' }
        excludedWorkloads: { type: integer, minimum: 0, description: Those with both modes `off`. }
        lastRecommenderRunAt: { type: string, format: date-time, description: The latest run that succeeded. }
    ClusterSummary:
      allOf:
        - $ref: '#/components/schemas/Summary'
        - type: object
          required: [cluster]
          properties:
            cluster: { $ref: '#/components/schemas/ClusterName' }
    FleetSummary:
      type: object
      required: [generatedAt, fleet, clusters]
      properties:
        generatedAt: { type: string, format: date-time }
        sample: { type: boolean, description: The totals include the generated sample fleet. }
        fleet: { $ref: '#/components/schemas/Summary' }
        clusters: { type: array, items: { $ref: '#/components/schemas/ClusterSummary' } }
        teams:
          type: array
          description: >-
            Each team that the caller sees, by id, then `unassigned` if it has workloads. Absent until there is a team.
          items: { $ref: '#/components/schemas/TeamSummary' }
    SavingsPoint:
      type: object
      required: [time, cpu, memory, total]
      properties:
        time: { type: string, format: date-time, description: The start of the bucket. }
        cpu: { type: number }
        memory: { type: number }
        total: { type: number }
    SavingsTrend:
      type: object
      required: [from, to, step, series]
      properties:
        from: { type: string, format: date-time }
        to: { type: string, format: date-time }
        step: { $ref: '#/components/schemas/Duration' }
        series:
          type: array
          items:
            type: object
            required: [points]
            properties:
              cluster: { type: string, description: When grouped by cluster. }
              team: { type: string, description: When grouped by team. }
              points: { type: array, items: { $ref: '#/components/schemas/SavingsPoint' } }

    # Clusters

    ClusterName:
      type: string
      description: Lower-case letters, digits and inner hyphens; at most 63 characters.
      pattern: '^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$'
      example: prod-eu
    Environment: { type: string, enum: [prod, non-prod] }
    ClusterPolicySource:
      type: string
      description: Whether the cluster's policies are kept in the hub, in Git, or in both.
      enum: [hub, git, both]
    MetricsJobNames:
      type: object
      description: The scrape jobs that should supply the metrics. They are named when a metric is missing.
      properties:
        cadvisor: { type: array, maxItems: 16, items: { type: string, maxLength: 253 } }
        kubeStateMetrics: { type: array, maxItems: 16, items: { type: string, maxLength: 253 } }
    MetricsBinding:
      type: object
      description: >-
        Which series in which store belong to a cluster. Without one, a cluster is read from `local` where the label
        `cluster` equals its name.
      required: [datasourceId, clusterLabel]
      properties:
        datasourceId: { type: string, maxLength: 253, description: '`local` is the store at `--prometheus-url`.' }
        clusterLabel:
          type: string
          description: Empty for a store that holds this cluster alone.
          pattern: '^([a-zA-Z_][a-zA-Z0-9_]*)?$'
          maxLength: 253
        clusterLabelValue: { type: string, maxLength: 1024, description: Defaults to the cluster's name. }
        extraMatchers:
          type: array
          description: PromQL label matchers that every query adds.
          maxItems: 16
          items: { type: string, maxLength: 1024, example: region="eu-west-1" }
        jobNames: { $ref: '#/components/schemas/MetricsJobNames' }
    RecommenderRun:
      type: object
      description: How the cluster's latest recommender run ended. A failed run leaves the earlier results in place.
      required: [finishedAt, succeeded, warnings]
      properties:
        finishedAt: { type: string, format: date-time }
        succeeded: { type: boolean }
        error: { type: string }
        warnings: { type: array, description: What the run left out or could not check., items: { type: string } }
    AgentConfigSync:
      type: object
      required: [configVersion, inSync]
      properties:
        lastHeartbeatAt: { type: string, format: date-time }
        agentVersion: { type: string }
        lastConfigPullAt: { type: string, format: date-time, description: Accurate to 15 seconds. }
        configVersion: { type: string, description: A digest of the settings that concern the cluster's agent. }
        appliedConfigVersion: { type: string, description: The version that the agent last said it follows. }
        inSync: { type: boolean, description: The two versions are the same. }
        epochChanged:
          type: boolean
          description: The agent follows another epoch than this database's, and holds still until an admin confirms.
    ReadinessState: { type: string, enum: [Registered, AgentConnected, MetricsOK, ReadyAudit, AutomationReady] }
    ReadinessSummary:
      type: object
      description: How close the cluster is to automatic changes. A check without a result counts as not passing.
      required: [state, blocking, warnings]
      properties:
        state: { $ref: '#/components/schemas/ReadinessState' }
        blocking: { type: integer, minimum: 0, description: The blocking checks that do not pass. }
        warnings: { type: integer, minimum: 0, description: The checks of severity `warning` that found a fault. }
        checkedAt: { type: string, format: date-time, description: The time of the newest result. }
    ClusterInfo:
      type: object
      required: [name, agentStatus, counts]
      properties:
        name: { $ref: '#/components/schemas/ClusterName' }
        description: { type: string }
        sample: { type: boolean, description: Part of the generated sample fleet. }
        createdAt: { type: string, format: date-time }
        lastHeartbeatAt: { type: string, format: date-time, description: The latest call with one of its agent tokens. }
        agentStatus:
          type: string
          description: '`stale` after ten minutes without a heartbeat.'
          enum: [connected, stale, never]
        environment: { $ref: '#/components/schemas/Environment' }
        owner: { type: string }
        policySource: { $ref: '#/components/schemas/ClusterPolicySource' }
        agentVersion: { type: string }
        paused: { type: boolean, description: The cluster or the whole fleet is paused. }
        automation: { $ref: '#/components/schemas/Automation' }
        configSync: { $ref: '#/components/schemas/AgentConfigSync' }
        readiness: { $ref: '#/components/schemas/ReadinessSummary' }
        lastRun: { $ref: '#/components/schemas/RecommenderRun' }
        counts:
          type: object
          required: [workloads, withRecommendation, autoPatch, blocked]
          properties:
            workloads: { type: integer, minimum: 0 }
            withRecommendation: { type: integer, minimum: 0 }
            autoPatch: { type: integer, minimum: 0 }
            blocked: { type: integer, minimum: 0 }
    ClusterList:
      type: object
      required: [items]
      properties:
        items: { type: array, items: { $ref: '#/components/schemas/ClusterInfo' } }
    ClusterAdmin:
      type: object
      required: [name, description, owner, policySource, version, automation, paused, agent, metrics, readiness]
      properties:
        name: { $ref: '#/components/schemas/ClusterName' }
        description: { type: string }
        sample: { type: boolean, description: Part of the generated sample fleet. }
        environment: { $ref: '#/components/schemas/Environment' }
        owner: { type: string }
        policySource: { $ref: '#/components/schemas/ClusterPolicySource' }
        provider: { type: string, maxLength: 64 }
        region: { type: string, maxLength: 64 }
        metrics: { $ref: '#/components/schemas/MetricsBinding' }
        version: { type: integer, minimum: 1 }
        createdAt: { type: string, format: date-time }
        updatedAt: { type: string, format: date-time }
        updatedBy: { $ref: '#/components/schemas/Actor' }
        automation: { $ref: '#/components/schemas/Automation' }
        paused: { type: boolean, description: The cluster or the whole fleet is paused. }
        policyInventory: { $ref: '#/components/schemas/ClusterPolicyInventory' }
        deletedAt:
          { type: string, format: date-time, description: Set once it is removed. A removed cluster is not found. }
        agent: { $ref: '#/components/schemas/AgentConfigSync' }
        readiness: { $ref: '#/components/schemas/ReadinessSummary' }
    ClusterUpdate:
      type: object
      required: [reason]
      properties:
        description: { type: string, maxLength: 1024 }
        environment: { $ref: '#/components/schemas/Environment' }
        owner: { type: string, maxLength: 128 }
        policySource: { $ref: '#/components/schemas/ClusterPolicySource' }
        provider: { type: string, maxLength: 64 }
        region: { type: string, maxLength: 64 }
        metrics: { $ref: '#/components/schemas/MetricsBinding' }
        reason: { $ref: '#/components/schemas/ReasonText' }
    ClusterCreate:
      type: object
      description: '`policySource` defaults to `both`.'
      required: [name, environment, reason]
      properties:
        name: { $ref: '#/components/schemas/ClusterName' }
        description: { type: string, maxLength: 1024 }
        environment: { $ref: '#/components/schemas/Environment' }
        owner: { type: string, maxLength: 128 }
        policySource: { $ref: '#/components/schemas/ClusterPolicySource' }
        provider: { type: string, maxLength: 64 }
        region: { type: string, maxLength: 64 }
        metrics: { $ref: '#/components/schemas/MetricsBinding' }
        createAgentToken: { type: boolean, default: true }
        reason: { $ref: '#/components/schemas/ReasonText' }
    ClusterCreated:
      type: object
      required: [cluster]
      properties:
        cluster: { $ref: '#/components/schemas/ClusterAdmin' }
        agentToken: { $ref: '#/components/schemas/TokenCreated' }

    # Policies. The spec and its parts are those of the RightsizingPolicy CRD.

    RightsizingPolicySpec:
      $ref: 'crds/rightsizingpolicies.yaml#/spec/versions/0/schema/openAPIV3Schema/properties/spec'
    PolicySelector:
      $ref: 'crds/rightsizingpolicies.yaml#/spec/versions/0/schema/openAPIV3Schema/properties/spec/properties/selector'
    NamespacedWorkloadRef:
      $ref: 'crds/rightsizingpolicies.yaml#/spec/versions/0/schema/openAPIV3Schema/properties/spec/properties/selector/properties/workloads/items'
    CPUPolicy:
      $ref: 'crds/rightsizingpolicies.yaml#/spec/versions/0/schema/openAPIV3Schema/properties/spec/properties/cpu'
    MemoryPolicy:
      $ref: 'crds/rightsizingpolicies.yaml#/spec/versions/0/schema/openAPIV3Schema/properties/spec/properties/memory'
    ApplyPolicy:
      $ref: 'crds/rightsizingpolicies.yaml#/spec/versions/0/schema/openAPIV3Schema/properties/spec/properties/apply'
    Strategy:
      $ref: 'crds/rightsizingpolicies.yaml#/spec/versions/0/schema/openAPIV3Schema/properties/spec/properties/apply/properties/strategy'
    TimeWindow:
      $ref: 'crds/rightsizingpolicies.yaml#/spec/versions/0/schema/openAPIV3Schema/properties/spec/properties/apply/properties/maintenanceWindows/items'
    Guardrails:
      $ref: 'crds/rightsizingpolicies.yaml#/spec/versions/0/schema/openAPIV3Schema/properties/spec/properties/guardrails'
    RollbackPolicy:
      $ref: 'crds/rightsizingpolicies.yaml#/spec/versions/0/schema/openAPIV3Schema/properties/spec/properties/guardrails/properties/rollback'
    HPAPolicy:
      $ref: 'crds/rightsizingpolicies.yaml#/spec/versions/0/schema/openAPIV3Schema/properties/spec/properties/hpa'
    HPATargetBounds:
      $ref: 'crds/rightsizingpolicies.yaml#/spec/versions/0/schema/openAPIV3Schema/properties/spec/properties/hpa/properties/targetBounds'
    JVMPolicy:
      $ref: 'crds/rightsizingpolicies.yaml#/spec/versions/0/schema/openAPIV3Schema/properties/spec/properties/jvm'
    HubPolicyType:
      type: string
      description: |
        From the lowest layer to the highest:
        - `global-default`: one for the fleet, named `ro-global-defaults`, of priority 0.
        - `cluster-default`: one for each cluster, named `ro-cluster-defaults`, of priority 10.
        - `policy`: has a name, a selector and a priority from 1 to 899999. Of those that match, only the highest counts.
        - `workload-override`: one for each workload, named `ro-override-` and a digest, of priority 900000.
      enum: [global-default, cluster-default, policy, workload-override]
    PolicyOrigin:
      type: string
      description: '`hub` for a policy that the hub sent; `git` for one that reached the cluster in any other way.'
      enum: [hub, git]
    OverrideReadiness:
      type: boolean
      x-error-code: invalid_override_readiness
      description: >-
        A write that newly allows automatic changes in a cluster below `AutomationReady` is refused with 409
        `cluster_not_automation_ready`. With this an admin passes, and the audit log says so.
    PolicyInput:
      type: object
      x-error-code: invalid_policy
      description: >-
        A `policy` needs `name` and `spec.priority`. For the two default types the hub sets both, and they take no
        selector. Overrides are written through their workload.
      required: [type, spec, reason]
      x-strict: [spec]
      properties:
        type: { $ref: '#/components/schemas/HubPolicyType' }
        name:
          type: string
          description: A DNS subdomain that does not start with `ro-`.
          pattern: '^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$'
          maxLength: 253
          example: payments
        description: { type: string, maxLength: 1024 }
        clusters:
          { type: array, items: { type: string }, description: 'None means all. A `cluster-default` has exactly one.' }
        spec: { $ref: '#/components/schemas/RightsizingPolicySpec' }
        overrideReadiness: { $ref: '#/components/schemas/OverrideReadiness' }
        reason: { $ref: '#/components/schemas/ReasonText' }
    WorkloadOverrideInput:
      type: object
      x-error-code: invalid_override
      description: The hub sets the spec's `selector` and `priority`, and refuses a spec that has either.
      required: [spec, reason]
      x-strict: [spec]
      properties:
        description: { type: string, maxLength: 1024 }
        spec: { $ref: '#/components/schemas/RightsizingPolicySpec' }
        overrideReadiness: { $ref: '#/components/schemas/OverrideReadiness' }
        reason: { $ref: '#/components/schemas/ReasonText' }
    PolicyRevert:
      type: object
      required: [version, reason]
      properties:
        version: { type: integer, minimum: 1, description: The version whose content comes back. }
        overrideReadiness: { $ref: '#/components/schemas/OverrideReadiness' }
        reason: { $ref: '#/components/schemas/ReasonText' }
    AdminPolicy:
      type: object
      description: A policy that the hub owns.
      required: [id, type, name, priority, clusters, spec, version, createdAt, createdBy, updatedAt, updatedBy]
      properties:
        id: { type: string, format: uuid }
        type: { $ref: '#/components/schemas/HubPolicyType' }
        name: { type: string, description: Also the name of its RightsizingPolicy in each cluster. }
        description: { type: string }
        priority: { type: integer, description: Repeats `spec.priority`. }
        clusters: { type: array, items: { type: string }, description: None means all. }
        workloadId: { $ref: '#/components/schemas/WorkloadID' }
        spec: { $ref: '#/components/schemas/RightsizingPolicySpec' }
        version: { type: integer, minimum: 1 }
        createdAt: { type: string, format: date-time }
        createdBy: { $ref: '#/components/schemas/Actor' }
        updatedAt: { type: string, format: date-time }
        updatedBy: { $ref: '#/components/schemas/Actor' }
        deletedAt: { type: string, format: date-time }
    AdminPolicyList:
      type: object
      required: [items]
      properties:
        items: { type: array, items: { $ref: '#/components/schemas/AdminPolicy' } }
    PolicyVersion:
      type: object
      description: A policy as one change left it.
      required: [version, operation, name, priority, clusters, spec, deleted, createdAt, actor, reason]
      properties:
        version: { type: integer, minimum: 1 }
        operation: { type: string, enum: [create, update, delete, revert] }
        revertedFrom: { type: integer, description: The version that a `revert` brought back. }
        name: { type: string }
        description: { type: string }
        priority: { type: integer }
        clusters: { type: array, items: { type: string } }
        spec: { $ref: '#/components/schemas/RightsizingPolicySpec' }
        deleted: { type: boolean }
        createdAt: { type: string, format: date-time }
        actor: { $ref: '#/components/schemas/Actor' }
        reason: { type: string }
    PolicyVersionList:
      type: object
      required: [items]
      properties:
        items: { type: array, items: { $ref: '#/components/schemas/PolicyVersion' } }
        continue: { type: string, description: Absent on the last page. }
    PolicyInventoryItem:
      type: object
      description: A RightsizingPolicy in a cluster, or a hub policy that the agent did not write there.
      required: [name, source, priority, generation, valid]
      properties:
        name: { type: string }
        source: { $ref: '#/components/schemas/PolicyOrigin' }
        priority: { type: integer }
        generation: { type: integer, minimum: 0, description: 0 when it was not written. }
        valid: { type: boolean }
        message: { type: string, maxLength: 1024, description: What is wrong with it. }
        hubPolicyId: { type: string, format: uuid }
        hubVersion: { type: integer }
        hubPolicyType: { $ref: '#/components/schemas/HubPolicyType' }
        matchedWorkloads: { type: integer, minimum: 0, description: The workloads for which it won or is the override. }
        spec: { $ref: '#/components/schemas/RightsizingPolicySpec' }
    ClusterPolicyInventory:
      type: object
      required: [cluster, items]
      properties:
        cluster: { $ref: '#/components/schemas/ClusterName' }
        reportedAt: { type: string, format: date-time, description: Absent until the agent has sent one. }
        configVersion: { type: string, description: The configuration that the agent followed then. }
        items: { type: array, items: { $ref: '#/components/schemas/PolicyInventoryItem' } }
    PolicyInventoryList:
      type: object
      required: [items]
      properties:
        items: { type: array, items: { $ref: '#/components/schemas/ClusterPolicyInventory' } }
    LayerSource:
      type: string
      description: >-
        Where a setting can come from. A later one beats an earlier one, field by field. `cluster-default-chart` is what
        the agent itself was configured with.
      enum: [built-in, global-default, cluster-default-chart, cluster-default, policy, workload-override, annotation]
    PolicyLayer:
      type: object
      required: [source, applied]
      properties:
        source: { $ref: '#/components/schemas/LayerSource' }
        name: { type: string, description: The policy's name or the annotation's key. }
        origin: { $ref: '#/components/schemas/PolicyOrigin' }
        policyId: { type: string, format: uuid, description: For a policy that the hub owns. }
        priority: { type: integer }
        applied: { type: boolean, description: False when it matches but lost to another or is invalid. }
        note: { type: string, description: Why it is not applied. }
        spec: { $ref: '#/components/schemas/RightsizingPolicySpec' }
    EffectiveField:
      type: object
      required: [path, value, source]
      properties:
        path: { type: string, example: guardrails.cooldown }
        value: { type: string, description: A list is written as JSON. }
        source: { $ref: '#/components/schemas/LayerSource' }
        name: { type: string, description: The policy or annotation that set it. }
    EffectivePolicy:
      type: object
      description: >-
        `modes` follows from the policies as they are now. `agentModes` is what the agent last reported, and lags until
        it has pulled a change.
      required: [workloadId, layers, fields, modes]
      properties:
        workloadId: { $ref: '#/components/schemas/WorkloadID' }
        layers:
          {
            type: array,
            description: From the lowest to the highest.,
            items: { $ref: '#/components/schemas/PolicyLayer' },
          }
        fields: { type: array, description: Sorted by path., items: { $ref: '#/components/schemas/EffectiveField' } }
        modes: { $ref: '#/components/schemas/EffectiveModes' }
        agentModes: { $ref: '#/components/schemas/EffectiveModes' }
        agentPolicy: { type: string, description: The policy that won in the agent's last report. }
        unknownCriteria:
          type: array
          description: What only an agent can tell, and none has reported. The result assumes that there are none.
          items: { type: string, enum: [labels, annotations, cluster-policies] }
        warnings: { type: array, items: { type: string }, description: What was skipped or had to be assumed. }
    PolicyDraft:
      type: object
      x-error-code: invalid_policy
      description: A policy that is not stored. The rules of `PolicyInput` and `WorkloadOverrideInput` hold.
      required: [type, spec]
      x-strict: [spec]
      properties:
        type: { $ref: '#/components/schemas/HubPolicyType' }
        name: { type: string, maxLength: 253 }
        description: { type: string, maxLength: 1024 }
        clusters: { type: array, items: { type: string } }
        workloadId: { type: string, description: A `workload-override` needs it. }
        spec: { $ref: '#/components/schemas/RightsizingPolicySpec' }
    PolicyChange:
      type: object
      description: >-
        `upsert` needs `policy`, which replaces the one with `policyId` or else is added. An override also replaces the
        one that its workload has. `delete` needs `policyId`.
      required: [op]
      properties:
        op: { type: string, enum: [upsert, delete] }
        policyId: { type: string, format: uuid }
        policy: { $ref: '#/components/schemas/PolicyDraft' }
    PreviewRequest:
      type: object
      required: [changes]
      properties:
        changes:
          {
            type: array,
            description: Taken in order.,
            minItems: 1,
            maxItems: 500,
            items: { $ref: '#/components/schemas/PolicyChange' },
          }
        limit: { type: integer, minimum: 1, maximum: 1000, default: 200, description: Cuts `items` but no total. }
    ImpactItem:
      type: object
      required: [workloadId, cluster, namespace, kind, name, before, after]
      properties:
        workloadId: { $ref: '#/components/schemas/WorkloadID' }
        cluster: { $ref: '#/components/schemas/ClusterName' }
        namespace: { type: string }
        kind: { $ref: '#/components/schemas/WorkloadKind' }
        name: { type: string }
        before: { $ref: '#/components/schemas/EffectiveModes' }
        after: { $ref: '#/components/schemas/EffectiveModes' }
        policyBefore: { type: string, description: The policy that wins now. }
        policyAfter: { type: string, description: The policy that would win. }
        monthlySavingsUSD: { $ref: '#/components/schemas/Savings' }
    ImpactPreview:
      type: object
      description: The two sums count each resource by itself, where its mode enters or leaves `auto-patch`.
      required:
        [workloadsEvaluated, workloadsChanged, savingsIntoAutoPatchUSD, savingsOutOfAutoPatchUSD, items, truncated]
      properties:
        workloadsEvaluated: { type: integer, minimum: 0 }
        workloadsChanged: { type: integer, minimum: 0, description: Those with another CPU or memory mode afterwards. }
        savingsIntoAutoPatchUSD: { $ref: '#/components/schemas/Savings' }
        savingsOutOfAutoPatchUSD: { $ref: '#/components/schemas/Savings' }
        splitIntoAutoPatchUSD: { $ref: '#/components/schemas/SavingsSplit' }
        splitOutOfAutoPatchUSD: { $ref: '#/components/schemas/SavingsSplit' }
        items:
          {
            type: array,
            description: 'The changed workloads, largest savings first.',
            items: { $ref: '#/components/schemas/ImpactItem' },
          }
        truncated: { type: boolean }
        warnings:
          {
            type: array,
            items: { type: string },
            description: 'Changes that were left out, and what had to be assumed.',
          }

    # Automation

    Automation:
      type: object
      description: Whether one cluster, or the fleet, is paused.
      required: [paused, version]
      properties:
        paused: { type: boolean }
        reason: { type: string }
        by: { $ref: '#/components/schemas/Actor' }
        since: { type: string, format: date-time, description: When this was set. }
        resumeAt: { type: string, format: date-time, description: When the hub will end the pause. }
        version: { type: integer, minimum: 0, description: 0 until it is first changed. }
    AutomationUpdate:
      type: object
      required: [paused, reason]
      properties:
        paused: { type: boolean }
        resumeAt:
          {
            type: string,
            format: date-time,
            description: 'For a pause, and in the future. Without it the pause lasts until it is ended.',
          }
        reason: { $ref: '#/components/schemas/ReasonText' }
    FleetAutomation:
      type: object
      required: [fleet, clusters]
      properties:
        fleet: { $ref: '#/components/schemas/Automation' }
        clusters:
          type: array
          items:
            type: object
            required: [cluster, automation, paused]
            properties:
              cluster: { $ref: '#/components/schemas/ClusterName' }
              automation: { $ref: '#/components/schemas/Automation' }
              paused: { type: boolean, description: The cluster or the whole fleet is paused. }
    ApprovalRequest:
      type: object
      required: [recommendationID, reason]
      properties:
        recommendationID: { type: string, format: uuid, description: The workload's latest recommendation. }
        expiresAt:
          type: string
          format: date-time
          x-error-code: invalid_expiry
          description: Within 7 days. Defaults to 24 hours from now.
        overrideReadiness: { $ref: '#/components/schemas/OverrideReadiness' }
        reason: { $ref: '#/components/schemas/ReasonText' }
    Approval:
      type: object
      description: Leave to apply one recommendation once, to resources that are otherwise only advised on.
      required: [id, workloadId, recommendationID, approvedBy, approvedAt, expiresAt, reason, state]
      properties:
        id: { type: string, format: uuid }
        workloadId: { $ref: '#/components/schemas/WorkloadID' }
        recommendationID: { type: string, format: uuid }
        approvedBy: { $ref: '#/components/schemas/Actor' }
        approvedAt: { type: string, format: date-time }
        expiresAt: { type: string, format: date-time }
        reason: { type: string }
        state:
          type: string
          description: >-
            `superseded` when the values or the modes changed, or another approval came first. After a run that gives
            the same values it stays `pending`, with that run's `recommendationID`.
          enum: [pending, consumed, expired, superseded]
        lapsedAt: { type: string, format: date-time, description: When it expired or was superseded. }
        lapseReason: { type: string, description: 'Why, as a sentence.' }
        consumedAt: { type: string, format: date-time }
        consumedEventId: { type: string, format: uuid, description: The event that reported the change. }

    # What an agent pulls

    Epoch:
      type: string
      description: >-
        Identifies one life of the hub's database. A new or restored database may lack policies and pauses, so an agent
        that sees another epoch deletes and resizes nothing until an admin confirms it.
      maxLength: 64
    ClusterConfig:
      type: object
      required: [cluster, configVersion, generatedAt, policySource, policies, flags, approvals]
      properties:
        cluster: { $ref: '#/components/schemas/ClusterName' }
        configVersion: { type: string, description: A digest of everything here but `generatedAt`. }
        generatedAt: { type: string, format: date-time }
        policySource: { $ref: '#/components/schemas/ClusterPolicySource' }
        policies:
          type: array
          description:
            All of the hub's policies for the cluster. The agent removes those that it wrote and that are not here.
          items: { $ref: '#/components/schemas/ConfigPolicy' }
        flags: { $ref: '#/components/schemas/ConfigFlags' }
        approvals:
          { type: array, description: Those that are pending., items: { $ref: '#/components/schemas/ConfigApproval' } }
        hubVersion: { type: string }
        minAgentVersion: { type: string, description: The oldest agent that works with this hub. }
        epoch: { $ref: '#/components/schemas/Epoch' }
        epochConfirmed: { type: boolean, description: An admin has allowed this cluster's agent to move to `epoch`. }
    ConfigPolicy:
      type: object
      required: [id, name, type, version, priority, spec]
      properties:
        id: { type: string, format: uuid }
        name: { type: string }
        type: { $ref: '#/components/schemas/HubPolicyType' }
        version: { type: integer, minimum: 1 }
        priority: { type: integer }
        spec: { $ref: '#/components/schemas/RightsizingPolicySpec' }
    ConfigFlags:
      type: object
      required: [paused]
      properties:
        paused: { type: boolean, description: No change may start. Rollbacks go on. }
        pauseScope: { type: string, description: '`fleet` when both are paused.', enum: [cluster, fleet] }
        pauseReason: { type: string }
        pausedAt: { type: string, format: date-time }
        resumeAt: { type: string, format: date-time, description: For display. Only the hub ends a pause. }
        recheck: { type: boolean, description: Asks for self-checks newer than `recheckRequestedAt`. }
        recheckRequestedAt: { type: string, format: date-time }
    ConfigApproval:
      type: object
      description: >-
        While this is the workload's latest recommendation, the agent may apply it once as if `audit` were `auto-patch`.
        Every guardrail holds. An `applied` event with reason `ApprovedOnce` and `details.approvalId` uses it up.
      required: [id, workload, recommendationID, expiresAt, approvedBy, approvedAt]
      properties:
        id: { type: string, format: uuid }
        workload: { $ref: '#/components/schemas/WorkloadRef' }
        recommendationID: { type: string, format: uuid }
        expiresAt: { type: string, format: date-time }
        approvedBy: { type: string, description: An actor's name. }
        approvedAt: { type: string, format: date-time }

    # What an agent reports

    ContainerResources:
      type: object
      required: [name]
      properties:
        name: { type: string }
        requests: { $ref: '#/components/schemas/ResourceValues' }
        limits: { $ref: '#/components/schemas/ResourceValues' }
    OriginalValues:
      type: object
      description: What the workload's owner declared, wherever the agent keeps another value in force.
      required: [sizes]
      properties:
        sizes:
          type: array
          items:
            type: object
            required: [container, resource]
            properties:
              container: { type: string }
              resource: { $ref: '#/components/schemas/ResourceName' }
              request: { $ref: '#/components/schemas/Quantity' }
              limit: { $ref: '#/components/schemas/Quantity' }
        hpaTarget: { type: integer, minimum: 1, description: In percent. }
    ApplicationHealth:
      type: object
      required: [current]
      properties:
        lowest: { type: number, description: Of all series and times. Absent without data. NaN is no data. }
        highest: { type: number }
        current: { type: boolean, description: Whether the query still had a value at the end. }
    ThrottledContainerList:
      type: object
      required: [items]
      properties:
        items: { type: array, items: { $ref: '#/components/schemas/ThrottledContainer' } }
    ThrottledContainer:
      type: object
      required: [namespace, pod, container, periods, throttled]
      properties:
        namespace: { type: string }
        pod: { type: string }
        container: { type: string }
        periods: { type: integer, minimum: 0, description: The CFS periods in which it ran. }
        throttled: { type: integer, minimum: 0, description: Those of them in which it hit its CPU limit. }
    WorkloadStatus:
      type: object
      description: A workload as its cluster's agent sees it.
      required: [workload, modes, phase]
      properties:
        workload: { $ref: '#/components/schemas/WorkloadRef' }
        policy: { type: string, description: 'The policy that won, if any.' }
        override: { type: string, description: 'The override on top of it, if any.' }
        modes: { $ref: '#/components/schemas/EffectiveModes' }
        strategy: { $ref: '#/components/schemas/Strategy' }
        settings: { $ref: '#/components/schemas/ValueSettings' }
        phase: { $ref: '#/components/schemas/Phase' }
        reason: { type: string, description: Why it is in that phase., example: Cooldown }
        message: { type: string }
        recommendationID: { type: string, format: uuid, description: The recommendation that the phase is about. }
        live:
          {
            type: array,
            description: What the containers have now.,
            items: { $ref: '#/components/schemas/ContainerResources' },
          }
        original: { $ref: '#/components/schemas/OriginalValues' }
        appliedAt: { type: string, format: date-time }
        nextWindow: { type: string, format: date-time, description: When a deferred change may go ahead. }
        observedAt:
          {
            type: string,
            format: date-time,
            description: The hub keeps the time of the first report that said the same.,
          }
        jvm:
          {
            type: array,
            description: Absent when there is none or detection is off.,
            items: { $ref: '#/components/schemas/JVMContainer' },
          }
        memoryTargets: { type: array, items: { $ref: '#/components/schemas/MemoryTarget' } }
        autoscaler: { $ref: '#/components/schemas/Autoscaler' }
        unboosted:
          type: array
          description: >-
            The regular CPU of the containers that get a start-up boost. The metrics also show the boost, which counts
            for nothing.
          items: { $ref: '#/components/schemas/ContainerResources' }
        liftedLimits:
          type: array
          description: >-
            Limits that a rollback has raised to the size of the node, since a running pod cannot lose one. The metrics
            show them, and they count as none.
          items:
            type: object
            required: [container, resource]
            properties:
              container: { type: string }
              resource: { $ref: '#/components/schemas/ResourceName' }
        labels:
          {
            type: object,
            additionalProperties: { type: string },
            description: "All of the workload's labels. When absent, the hub keeps those that it has.",
          }
        namespaceLabels:
          {
            type: object,
            additionalProperties: { type: string },
            description: 'When absent, the hub keeps those that it has.',
          }
        annotations:
          {
            type: object,
            additionalProperties: { type: string },
            description: Only those that take part in resolving the policy.,
          }
    WorkloadStatusBatch:
      type: object
      description: >-
        Apart from `items`, each list is complete, and a field that is absent leaves what the hub knows as it is.
        `clusterDefaults` comes together with `policyInventory`, and there its absence means none.
      required: [items]
      properties:
        agentVersion: { type: string }
        configVersion: { type: string, description: The configuration that the agent follows. }
        epoch: { $ref: '#/components/schemas/Epoch' }
        readOnly: { type: boolean, description: 'The agent changes nothing, so no mode goes beyond `audit`.' }
        policyInventory: { type: array, items: { $ref: '#/components/schemas/PolicyInventoryItem' } }
        clusterDefaults: { $ref: '#/components/schemas/RightsizingPolicySpec' }
        capabilities: { type: array, items: { $ref: '#/components/schemas/AgentCapability' } }
        checks: { type: array, items: { $ref: '#/components/schemas/ReadinessCheck' } }
        components: { type: array, items: { $ref: '#/components/schemas/AgentComponent' } }
        capacity: { $ref: '#/components/schemas/CapacityReport' }
        fullReport: { $ref: '#/components/schemas/FullReport' }
        items:
          {
            type: array,
            x-error-code: invalid_item,
            maxItems: 1000,
            items: { $ref: '#/components/schemas/WorkloadStatus' },
          }
    FullReport:
      type: object
      description: >-
        Marks the batches that together list every workload of the cluster. The hub forgets the status of a workload
        that two such reports in a row leave out.
      required: [id, complete]
      properties:
        id: { type: string, format: uuid, description: The same in each batch of one report. }
        complete: { type: boolean, description: 'This is the last batch, and the hub has accepted all the others.' }
    BatchResult:
      type: object
      required: [accepted]
      properties:
        accepted: { type: integer, minimum: 0 }
        duplicates:
          { type: integer, minimum: 0, description: Events that the hub had already. They are not in `accepted`. }
    EventType: { type: string, enum: [applied, skipped, blocked, fallback, rolled_back, released, failed] }
    ContainerChange:
      type: object
      description: Holds only the values that changed.
      required: [name]
      properties:
        name: { type: string }
        from: { $ref: '#/components/schemas/Resources' }
        to: { $ref: '#/components/schemas/Resources' }
    Event:
      type: object
      description: Something that an agent did to a workload, or declined to do.
      required: [id, type, time, workload, reason]
      properties:
        id:
          {
            type: string,
            format: uuid,
            description: 'Chosen by the agent, and the same when it sends the event again.',
          }
        type: { $ref: '#/components/schemas/EventType' }
        time: { type: string, format: date-time }
        workload: { $ref: '#/components/schemas/WorkloadRef' }
        recommendationID: { type: string, format: uuid }
        strategy: { $ref: '#/components/schemas/Strategy' }
        resources: { type: array, items: { $ref: '#/components/schemas/ResourceName' } }
        containers: { type: array, items: { $ref: '#/components/schemas/ContainerChange' } }
        reason: { type: string, pattern: '^[A-Z][A-Za-z0-9]*$', example: RecommendationApplied }
        message: { type: string, maxLength: 1024 }
        details: { type: object, additionalProperties: { type: string } }
    EventBatch:
      type: object
      required: [items]
      properties:
        items:
          { type: array, x-error-code: invalid_item, maxItems: 1000, items: { $ref: '#/components/schemas/Event' } }
    ReadinessCheckID: { type: string, pattern: '^[a-z]+\.[a-z0-9-]+$', example: rbac.resize }
    ReadinessCategory:
      type: string
      enum: [datasource, metrics, pricing, agent, rbac, apply, webhook, nodes, integration, policy]
    ReadinessSeverity: { type: string, enum: [blocking, warning, info] }
    ReadinessStatus: { type: string, enum: [pass, warn, fail, unknown] }
    ReadinessCheck:
      type: object
      description: The result of one check. A blocking one names the state that it `gates`.
      required: [id, category, severity, source, status, message, checkedAt]
      properties:
        id: { $ref: '#/components/schemas/ReadinessCheckID' }
        category: { $ref: '#/components/schemas/ReadinessCategory' }
        severity: { $ref: '#/components/schemas/ReadinessSeverity' }
        source: { type: string, description: Who runs it., enum: [hub, agent] }
        gates: { $ref: '#/components/schemas/ReadinessState' }
        status: { $ref: '#/components/schemas/ReadinessStatus' }
        message: { type: string, maxLength: 2048 }
        remediation: { type: string, description: What to run or change so that it passes. }
        remediationType: { type: string, enum: [command, yaml, text] }
        docsURL: { type: string }
        checkedAt: { type: string, format: date-time }
        details: { type: object, additionalProperties: { type: string } }
    AgentCapability:
      type: object
      description: Whether the agent has the Kubernetes permissions for one kind of work.
      required: [name, granted]
      properties:
        name: { type: string, enum: [read, resize, rollout, hpa, evict, policies, events] }
        granted: { type: boolean }
        missing:
          { type: array, items: { type: string }, description: 'The ClusterRole rules that it lacks, each as JSON.' }
        message: { type: string }
    AgentComponent:
      type: object
      description: A pod that serves the admission webhook.
      required: [component, instance, version]
      properties:
        component: { type: string, enum: [webhook] }
        instance: { type: string, description: The pod's name. }
        version: { type: string, description: 'The tag of its image, or else the start of the digest.' }

    # Capacity

    CapacityReport:
      type: object
      description: A cluster's nodes, what runs on them, and what could keep an autoscaler from removing one.
      required: [observedAt, nodePools, nodes, podGroups]
      properties:
        observedAt: { type: string, format: date-time }
        autoscalers: { type: array, maxItems: 10, items: { $ref: '#/components/schemas/CapacityAutoscaler' } }
        nodePools: { type: array, maxItems: 1000, items: { $ref: '#/components/schemas/CapacityNodePool' } }
        nodes: { type: array, maxItems: 10000, items: { $ref: '#/components/schemas/CapacityNode' } }
        podGroups: { type: array, maxItems: 50000, items: { $ref: '#/components/schemas/CapacityPodGroup' } }
        pdbs: { type: array, maxItems: 500, items: { $ref: '#/components/schemas/CapacityPDB' } }
        pods: { type: array, maxItems: 500, items: { $ref: '#/components/schemas/CapacityPod' } }
        truncated: { type: boolean, description: A list was cut at its limit. }
    CapacityObjectRef:
      type: object
      required: [kind, name]
      properties:
        apiVersion: { type: string }
        kind: { type: string }
        namespace: { type: string }
        name: { type: string }
    NodeAutoscalerKind: { type: string, enum: [karpenter, cluster-autoscaler, none] }
    CapacityAutoscaler:
      type: object
      description: Only Cluster Autoscaler publishes `status`, `scaleDown` and `lastProbeTime`.
      required: [kind]
      properties:
        kind: { $ref: '#/components/schemas/NodeAutoscalerKind' }
        object: { $ref: '#/components/schemas/CapacityObjectRef' }
        status: { type: string, example: Healthy }
        scaleDown: { type: string, example: NoCandidates }
        lastProbeTime: { type: string, format: date-time }
    CapacityNodePool:
      type: object
      description: Nodes that an autoscaler manages together, or that share a pool label.
      required: [name, autoscaler]
      properties:
        name: { type: string }
        autoscaler: { $ref: '#/components/schemas/NodeAutoscalerKind' }
        object: { $ref: '#/components/schemas/CapacityObjectRef' }
        minNodes: { type: integer, minimum: 0 }
        maxNodes: { type: integer, minimum: 0 }
        instanceTypes:
          { type: array, items: { type: string }, description: Those that it may start. Absent when no limit is known. }
        capacityTypes: { type: array, items: { type: string } }
        consolidationPolicy: { type: string, example: WhenEmpty }
        consolidateAfter: { type: string }
        budgets: { type: array, items: { $ref: '#/components/schemas/CapacityDisruptionBudget' } }
    CapacityDisruptionBudget:
      type: object
      description: How many nodes Karpenter may disrupt at once.
      required: [nodes]
      properties:
        nodes: { type: string, example: 10% }
        schedule: { type: string }
        duration: { type: string }
        reasons: { type: array, items: { type: string } }
    CapacityNode:
      type: object
      required: [name, allocatable]
      properties:
        name: { type: string }
        nodePool: { type: string }
        instanceType: { type: string }
        capacityType: { type: string }
        zone: { type: string }
        allocatable: { $ref: '#/components/schemas/ResourceValues' }
        unschedulable: { type: boolean }
        doNotDisrupt: { type: boolean, description: Karpenter is told to leave it. }
        scaleDownDisabled: { type: boolean, description: Cluster Autoscaler is told to leave it. }
    CapacityPodGroup:
      type: object
      description: Pods that hold a place on a node and have the same owner, pool and requests.
      required: [nodePool, count, containers]
      properties:
        owner: { $ref: '#/components/schemas/CapacityObjectRef' }
        workload: { $ref: '#/components/schemas/WorkloadRef' }
        nodePool: { type: string }
        daemonSet: { type: boolean }
        count: { type: integer, minimum: 1 }
        containers:
          {
            type: array,
            description: Native sidecars included.,
            items: { $ref: '#/components/schemas/ContainerResources' },
          }
        initRequests: { $ref: '#/components/schemas/ResourceValues' }
        overhead: { $ref: '#/components/schemas/ResourceValues' }
    CapacityPDB:
      type: object
      description: A PodDisruptionBudget that allows no eviction at present.
      required: [namespace, name, disruptionsAllowed]
      properties:
        namespace: { type: string }
        name: { type: string }
        disruptionsAllowed: { type: integer }
        currentHealthy: { type: integer }
        desiredHealthy: { type: integer }
        expectedPods: { type: integer }
        workload: { $ref: '#/components/schemas/WorkloadRef' }
    CapacityPodReason: { type: string, enum: [do-not-disrupt, safe-to-evict-false, local-storage] }
    CapacityPod:
      type: object
      description: A pod that keeps its node from being removed.
      required: [namespace, name, reasons]
      properties:
        namespace: { type: string }
        name: { type: string }
        node: { type: string }
        nodePool: { type: string }
        workload: { $ref: '#/components/schemas/WorkloadRef' }
        reasons: { type: array, items: { $ref: '#/components/schemas/CapacityPodReason' } }

    # Access

    UserRole:
      type: string
      description: >-
        A `viewer` reads. An `operator` also overrides, approves and pauses. An `admin` also manages policies, settings,
        clusters, tokens and users.
      enum: [viewer, operator, admin]
    UserScope:
      type: string
      description: >-
        With `fleet`, `role` holds for every workload, and `teamRoles` can raise it on some teams. With `teams`, the
        user has only its `teamRoles`: `role` shows the highest of them, and one that is sent is ignored. Moving to
        `fleet` needs a `role` (`role_required`). An admin is always `fleet`.
      enum: [fleet, teams]
    Me:
      type: object
      description: >-
        `role` is the highest that the caller has anywhere. A token has `tokenId`; a session has `user`, `csrfToken` and
        `sessionExpiresAt`.
      required: [authMethod, role]
      properties:
        authMethod: { type: string, enum: [session, token] }
        role: { $ref: '#/components/schemas/UserRole' }
        user: { $ref: '#/components/schemas/User' }
        tokenId: { $ref: '#/components/schemas/TokenID' }
        csrfToken: { type: string, description: Send it as `X-CSRF-Token` with every method but GET. }
        sessionExpiresAt: { type: string, format: date-time }
        scope: { $ref: '#/components/schemas/UserScope' }
        teamRoles: { $ref: '#/components/schemas/TeamRoles' }
    TokenID: { type: string, pattern: '^[0-9]+$', maxLength: 18 }
    TokenRole:
      type: string
      description: >-
        `agent` acts for one cluster, `ui` only reads, `admin` may do everything, `pricing` is for a price exporter,
        `metrics` reads only `/metrics`, and `coordination` reaches the coordination Leases of one namespace.
      enum: [agent, ui, admin, pricing, coordination, metrics]
    TokenInfo:
      type: object
      required: [id, role, description, createdAt]
      properties:
        id: { $ref: '#/components/schemas/TokenID' }
        role: { $ref: '#/components/schemas/TokenRole' }
        cluster: { $ref: '#/components/schemas/ClusterName' }
        namespace: { $ref: '#/components/schemas/NamespaceName' }
        description: { type: string }
        createdAt: { type: string, format: date-time }
        createdBy: { type: string, description: Absent when the hub made it at start-up. }
        expiresAt: { type: string, format: date-time }
        lastUsedAt: { type: string, format: date-time, description: Accurate to a minute. }
        revokedAt: { type: string, format: date-time }
        suspendedAt: { type: string, format: date-time, description: Only while it awaits review after a restore. }
    SuspendedCredential:
      type: object
      required: [id, kind, name, suspendedAt]
      properties:
        id: { type: string, description: The kind and the name., example: 'client:lab/ci' }
        kind: { type: string, enum: [token, user, client, exporter] }
        name: { type: string, description: "A token's id, a username, or a namespace and a name with a slash between." }
        role: { type: string, description: Of a token or a user. }
        description: { type: string, description: "A token's description, or a user's display name." }
        suspendedAt: { type: string, format: date-time }
    SuspendedCredentialList:
      type: object
      required: [items]
      properties:
        items: { type: array, items: { $ref: '#/components/schemas/SuspendedCredential' } }
    Reinstatement:
      type: object
      description: Give either `ids` or `all`. If one of the ids is not suspended, nothing changes.
      required: [reason]
      properties:
        ids: { type: array, minItems: 1, maxItems: 1000, items: { type: string, maxLength: 400 } }
        all: { type: boolean }
        reason: { $ref: '#/components/schemas/ReasonText' }
    TokenList:
      type: object
      required: [items]
      properties:
        items: { type: array, items: { $ref: '#/components/schemas/TokenInfo' } }
    TokenCreate:
      type: object
      description:
        An `agent` token needs a `cluster` and a `coordination` token a `namespace`; no other role takes them.
      required: [role, description, reason]
      properties:
        role: { $ref: '#/components/schemas/TokenRole' }
        cluster: { $ref: '#/components/schemas/ClusterName' }
        namespace: { $ref: '#/components/schemas/NamespaceName' }
        description: { type: string, maxLength: 256 }
        expiresAt:
          type: string
          format: date-time
          x-error-code: invalid_expiry
          description: Without it an `admin` token expires after 90 days, and any other works until it is revoked.
        neverExpires: { type: boolean, description: Lets an `admin` token too work until it is revoked. }
        reason: { $ref: '#/components/schemas/ReasonText' }
    TokenCreated:
      type: object
      required: [token, value]
      properties:
        token: { $ref: '#/components/schemas/TokenInfo' }
        value: { type: string, description: The secret. The hub keeps only its hash. }

    # Audit

    AuditEvent:
      allOf:
        - $ref: '#/components/schemas/Event'
        - type: object
          required: [cluster, receivedAt]
          properties:
            cluster: { $ref: '#/components/schemas/ClusterName' }
            workloadId: { $ref: '#/components/schemas/WorkloadID' }
            receivedAt: { type: string, format: date-time }
    AuditEventList:
      type: object
      required: [items]
      properties:
        items: { type: array, items: { $ref: '#/components/schemas/AuditEvent' } }
        continue: { type: string, description: Absent on the last page. }
    Actor:
      type: object
      description: >-
        Who made a change: a user by its name, a token as `token:<id>`, or the system. The system's name is `oidc` where
        it follows the identity provider.
      required: [type, name]
      properties:
        type: { type: string, enum: [user, token, system] }
        name: { type: string, example: 'token:1' }
        role: { type: string, description: The role that it had then. }
        subject: { type: string, description: The user's `sub` at the identity provider. }
        email: { type: string, description: The user's address at the identity provider. }
        teams:
          type: array
          description: The team whose role allowed the change. Absent when a role on the whole fleet did.
          items: { type: string }
    ConfigTargetType:
      type: string
      enum:
        [
          settings,
          policy,
          workload-override,
          approval,
          cluster,
          automation,
          token,
          user,
          datasource,
          readiness,
          notification,
          team,
          lease-namespace,
          lease,
          exporter,
          client,
          access-policy,
          tenant,
          tenant-budget,
          database,
        ]
    ConfigAction:
      type: string
      enum:
        [
          SettingsUpdated,
          PolicyCreated,
          PolicyUpdated,
          PolicyDeleted,
          PolicyReverted,
          OverrideSet,
          OverrideCleared,
          WorkloadApproved,
          ApprovalLapsed,
          ClusterCreated,
          ClusterUpdated,
          ClusterEpochConfirmed,
          ClusterDeleted,
          AutomationPaused,
          AutomationResumed,
          TokenCreated,
          TokenRevoked,
          UserCreated,
          UserUpdated,
          UserDeleted,
          PasswordReset,
          DatasourceCreated,
          DatasourceUpdated,
          DatasourceDeleted,
          ReadinessChanged,
          NotificationChannelCreated,
          NotificationChannelUpdated,
          NotificationChannelDeleted,
          NotificationRuleCreated,
          NotificationRuleUpdated,
          NotificationRuleDeleted,
          NotificationDigestUpdated,
          TeamCreated,
          TeamUpdated,
          TeamDeleted,
          LeaseNamespaceCreated,
          LeaseNamespaceUpdated,
          LeaseNamespaceDeleted,
          LeaseNamespaceImported,
          LeaseGranted,
          LeaseUpdated,
          LeaseTransferred,
          LeaseReleased,
          LeasePreempted,
          LeaseEnded,
          ExporterCreated,
          ExporterUpdated,
          ExporterDeleted,
          ClientCreated,
          ClientUpdated,
          ClientDeleted,
          CredentialRotated,
          AccessPolicyCreated,
          AccessPolicyUpdated,
          AccessPolicyDeleted,
          TenantCreated,
          TenantUpdated,
          TenantDeleted,
          TenantExpiring,
          TenantKubeconfigDownloaded,
          TenantBudgetSet,
          DatabaseRestored,
          CredentialsSuspended,
          CredentialReinstated,
          SecretsKeyRotated,
        ]
    ConfigTarget:
      type: object
      required: [type, id]
      properties:
        type: { $ref: '#/components/schemas/ConfigTargetType' }
        id: { type: string }
        name: { type: string }
        cluster: { $ref: '#/components/schemas/ClusterName' }
        workloadId: { $ref: '#/components/schemas/WorkloadID' }
    ConfigChange:
      type: object
      description: One audit entry. It never holds a secret.
      required: [id, type, time, actor, action, target, reason]
      properties:
        id: { type: string, format: uuid }
        type: { type: string, enum: [config_changed] }
        time: { type: string, format: date-time }
        actor: { $ref: '#/components/schemas/Actor' }
        action: { $ref: '#/components/schemas/ConfigAction' }
        target: { $ref: '#/components/schemas/ConfigTarget' }
        reason: { type: string }
        version: { type: integer, description: The version that the change produced. }
        before: { type: object, nullable: true, additionalProperties: true, description: Null for a creation. }
        after:
          type: object
          nullable: true
          additionalProperties: true
          description: Null for a deletion. Its `redactedChanges` names the fields that changed and are not shown.
    ConfigChangeList:
      type: object
      required: [items]
      properties:
        items: { type: array, items: { $ref: '#/components/schemas/ConfigChange' } }
        continue: { type: string, description: Absent on the last page. }

    # Notifications

    NotificationChannelType: { type: string, enum: [slack, teams, webhook] }
    NotificationEventType:
      type: string
      description: The first four are an agent's events. The others follow from entries of the configuration audit.
      enum:
        [
          applied,
          rolled_back,
          failed,
          blocked,
          readiness_degraded,
          automation_paused,
          automation_resumed,
          lease_granted,
          lease_released,
          lease_preempted,
          tenant_expiring,
        ]
    NotificationDeliveryKind: { type: string, enum: [event, digest, test] }
    NotificationDeliveryStatus: { type: string, enum: [pending, sent, failed] }
    NotificationStatus:
      type: object
      required: [secretsKey, links, rateLimitPerMinute, retryWindowSeconds]
      properties:
        secretsKey: { type: boolean, description: 'Always true, since the hub does not start without a key.' }
        links: { type: boolean, description: Messages link to the hub. That needs `--public-url`. }
        rateLimitPerMinute: { type: integer, description: For each channel. What is over it waits. }
        retryWindowSeconds:
          { type: integer, description: For how long after its first attempt a message is tried again. }
    NotificationChannelInput:
      type: object
      x-error-code: invalid_notification
      required: [name, type, reason]
      properties:
        name:
          type: string
          description: Lower-case letters, digits and inner hyphens; at most 63 characters.
          pattern: '^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$'
          example: platform-alerts
        type: { $ref: '#/components/schemas/NotificationChannelType' }
        url:
          type: string
          format: uri
          writeOnly: true
          maxLength: 4096
          description: A new channel needs it. It must be `https` unless the hub has `--notify-allow-http`.
          example: https://hooks.example.com/allot
        secret:
          type: string
          writeOnly: true
          maxLength: 1024
          description: For a `webhook`, the key that signs each body with HMAC-SHA256. At least 16 characters.
        clearSecret: { type: boolean, description: Removes the stored secret. }
        enabled: { type: boolean, description: True unless given. }
        reason: { $ref: '#/components/schemas/ReasonText' }
    NotificationLastDelivery:
      type: object
      description: The latest attempt on a channel.
      required: [status, at]
      properties:
        status: { type: string, enum: [sent, failed, retrying] }
        at: { type: string, format: date-time }
        error: { type: string, description: It never holds the URL or the secret. }
    NotificationChannel:
      type: object
      required: [id, name, type, source, enabled, url, secretSet, pending, version, createdAt, updatedAt]
      properties:
        id: { type: string, format: uuid }
        name: { type: string }
        type: { $ref: '#/components/schemas/NotificationChannelType' }
        source: { type: string, enum: [api, config], description: One from the configuration file is read-only here. }
        enabled: { type: boolean }
        url: { type: string, description: Only the scheme and the host., example: 'https://hooks.slack.com/***' }
        secretSet: { type: boolean }
        pending: { type: integer, description: How many messages wait for it. }
        lastDelivery: { $ref: '#/components/schemas/NotificationLastDelivery' }
        lastSuccessAt: { type: string, format: date-time }
        version: { type: integer }
        createdAt: { type: string, format: date-time }
        createdBy: { $ref: '#/components/schemas/Actor' }
        updatedAt: { type: string, format: date-time }
        updatedBy: { $ref: '#/components/schemas/Actor' }
    NotificationChannelList:
      type: object
      required: [items]
      properties:
        items: { type: array, items: { $ref: '#/components/schemas/NotificationChannel' } }
    NotificationTestResult:
      type: object
      required: [ok, latencyMs]
      properties:
        ok: { type: boolean }
        httpStatus: { type: integer, description: Absent when the receiver did not answer. }
        latencyMs: { type: integer }
        error: { type: string }
    NotificationRuleInput:
      type: object
      x-error-code: invalid_notification
      description: A channel gets an event once, however many rules match.
      required: [name, eventTypes, channelIds, reason]
      properties:
        name: { type: string, minLength: 1, maxLength: 100, example: Rollbacks in production }
        enabled: { type: boolean, description: True unless given. }
        eventTypes:
          { type: array, minItems: 1, maxItems: 100, items: { $ref: '#/components/schemas/NotificationEventType' } }
        clusters:
          type: array
          description: Globs. None means every cluster. A pause of the whole fleet concerns every cluster.
          maxItems: 100
          items: { type: string, maxLength: 253, example: prod-* }
        namespaces:
          type: array
          description: Globs. None means every namespace. With any, events that have no namespace do not match.
          maxItems: 100
          items: { type: string, maxLength: 253, example: team-* }
        channelIds: { type: array, minItems: 1, maxItems: 100, items: { type: string, format: uuid } }
        reason: { $ref: '#/components/schemas/ReasonText' }
    NotificationRule:
      type: object
      required: [id, name, enabled, eventTypes, clusters, namespaces, channelIds, version, createdAt, updatedAt]
      properties:
        id: { type: string, format: uuid }
        name: { type: string }
        enabled: { type: boolean }
        eventTypes: { type: array, items: { $ref: '#/components/schemas/NotificationEventType' } }
        clusters: { type: array, items: { type: string } }
        namespaces: { type: array, items: { type: string } }
        channelIds: { type: array, items: { type: string, format: uuid } }
        version: { type: integer }
        createdAt: { type: string, format: date-time }
        createdBy: { $ref: '#/components/schemas/Actor' }
        updatedAt: { type: string, format: date-time }
        updatedBy: { $ref: '#/components/schemas/Actor' }
    NotificationRuleList:
      type: object
      required: [items]
      properties:
        items: { type: array, items: { $ref: '#/components/schemas/NotificationRule' } }
    NotificationDigestInput:
      type: object
      x-error-code: invalid_notification
      required: [enabled, weekday, time, timezone, channelIds, reason]
      properties:
        enabled: { type: boolean }
        weekday: { type: integer, minimum: 0, maximum: 6, description: 0 is Sunday. }
        time:
          type: string
          description: On the clocks of `timezone`.
          pattern: '^([01][0-9]|2[0-3]):[0-5][0-9]$'
          example: '09:00'
        timezone: { type: string, maxLength: 64, description: An IANA name., example: Europe/Berlin }
        channelIds: { type: array, maxItems: 100, items: { type: string, format: uuid } }
        reason: { $ref: '#/components/schemas/ReasonText' }
    NotificationDigest:
      type: object
      required: [enabled, weekday, time, timezone, channelIds, version, updatedAt]
      properties:
        enabled: { type: boolean }
        weekday: { type: integer }
        time: { type: string }
        timezone: { type: string }
        channelIds: { type: array, items: { type: string, format: uuid } }
        nextSendAt: { type: string, format: date-time, description: Absent while it is disabled. }
        lastSentAt: { type: string, format: date-time, description: The time for which the last one was scheduled. }
        version: { type: integer }
        updatedAt: { type: string, format: date-time }
        updatedBy: { $ref: '#/components/schemas/Actor' }
    NotificationDigestQueued:
      type: object
      required: [queued]
      properties:
        queued: { type: integer, description: One for each enabled channel. }
    NotificationDelivery:
      type: object
      description: One message to one channel.
      required: [id, channelId, channelName, kind, summary, status, attempts, createdAt]
      properties:
        id: { type: string, format: uuid }
        channelId: { type: string, format: uuid }
        channelName: { type: string }
        kind: { $ref: '#/components/schemas/NotificationDeliveryKind' }
        eventType: { $ref: '#/components/schemas/NotificationEventType' }
        summary: { type: string }
        status: { $ref: '#/components/schemas/NotificationDeliveryStatus' }
        attempts: { type: integer }
        nextAttemptAt: { type: string, format: date-time, description: 'The earliest, while it is `pending`.' }
        lastError: { type: string }
        httpStatus: { type: integer }
        createdAt: { type: string, format: date-time }
        lastAttemptAt: { type: string, format: date-time }
        sentAt: { type: string, format: date-time }
    NotificationDeliveryList:
      type: object
      required: [items]
      properties:
        items: { type: array, items: { $ref: '#/components/schemas/NotificationDelivery' } }
        continue: { type: string, description: Absent on the last page. }

    # Maintenance

    InstallFormat:
      type: string
      description: A shell script that runs Helm, a values file, or an Argo CD Application.
      enum: [helm, values, argocd]
    InstallSnippet:
      type: object
      required: [format, content, filename, argocdIgnoreDifferences]
      properties:
        format: { $ref: '#/components/schemas/InstallFormat' }
        content: { type: string }
        filename: { type: string, example: install.sh }
        argocdIgnoreDifferences:
          type: string
          description: A merge patch for the ConfigMap `argocd-cm`, so that Argo CD leaves the agent's changes alone.
        notes: { type: array, items: { type: string } }
    ComponentName: { type: string, enum: [hub, pricing, agent, webhook] }
    VersionCompat:
      type: string
      description: Compared with the hub that answers. `unknown` when either has no semantic version.
      enum: [same, older, newer, unknown]
    ComponentVersion:
      type: object
      required: [component, version, compat]
      properties:
        component: { $ref: '#/components/schemas/ComponentName' }
        cluster: { type: string, description: Of an agent or a webhook. }
        instance: { type: string, description: The name of the pod or host. }
        version: { type: string, description: Empty until it has reported one. }
        startedAt: { type: string, format: date-time, description: Of a hub replica. }
        lastSeenAt: { type: string, format: date-time }
        leader:
          type: boolean
          description: >-
            True for one hub replica: the longest running of those that still check in. It has no duties of its own,
            since any replica may claim any job.
        agentStatus: { type: string, description: 'Of an agent, as in `ClusterInfo`.' }
        compat: { $ref: '#/components/schemas/VersionCompat' }
        message: { type: string, description: What to do about another version. }
    UpdateState:
      type: string
      description: >-
        `disabled` without `--update-url`, and `pending` before the first check. After `failed`, the release fields are
        those of the last success. `dev_build` means that the hub has no semantic version to compare.
      enum: [up_to_date, update_available, disabled, failed, pending, dev_build]
    UpdateStatus:
      type: object
      required: [enabled, state, currentVersion, interval, source]
      properties:
        enabled: { type: boolean }
        state: { $ref: '#/components/schemas/UpdateState' }
        currentVersion: { type: string }
        latestVersion:
          type: string
          description: The highest stable release. A hub that is a pre-release also counts those of its minor version.
        releaseName: { type: string }
        releaseURL: { type: string, format: uri }
        publishedAt: { type: string, format: date-time }
        checkedAt: { type: string, format: date-time }
        lastSuccessAt: { type: string, format: date-time }
        error: { type: string }
        interval: { $ref: '#/components/schemas/Duration' }
        source: { type: string, description: 'The URL that is read, without its query. Empty while disabled.' }
    UpgradeCommands:
      type: object
      description: Upgrade the hub first, then each cluster. Fill in what stands in angle brackets.
      required: [version, chart, hubCommand, spokeCommand, docsURL]
      properties:
        version: { type: string }
        chart: { type: string }
        hubCommand: { type: string }
        spokeCommand: { type: string }
        docsURL: { type: string, format: uri, description: The notes of the release. }
    Maintenance:
      type: object
      description: '`upgrade` is present only while a newer release is known.'
      required: [hubVersion, components, update]
      properties:
        hubVersion: { type: string, description: Of the replica that answers. }
        chartVersion: { type: string, description: What that replica was given as `--chart-version`. }
        components:
          type: array
          description: The hub's replicas, any outside pricing services, then each cluster's agent and webhook pods.
          items: { $ref: '#/components/schemas/ComponentVersion' }
        update: { $ref: '#/components/schemas/UpdateStatus' }
        upgrade: { $ref: '#/components/schemas/UpgradeCommands' }

    TeamID:
      type: string
      description: A DNS label other than `unassigned`. It cannot be changed.
      pattern: '^[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?$'
      example: payments
    TeamRole:
      type: object
      required: [team, role]
      properties:
        team: { $ref: '#/components/schemas/TeamID' }
        role: { type: string, enum: [viewer, operator] }
    TeamRoles:
      type: array
      description: Each team at most once. An admin has none, and a user with the scope `teams` needs one.
      maxItems: 1000
      items: { $ref: '#/components/schemas/TeamRole' }
    Username:
      type: string
      description: >-
        A local user's has at most 63 characters and no `@` or `+`. A user of the identity provider is named after the
        e-mail address of its first sign-in, in lower case.
      pattern: '^(?:[a-z0-9][a-z0-9._@+-]{1,126}|[^\x00-\x20\x7fA-Z@]{1,251}@[^\x00-\x20\x7fA-Z@]{1,251})$'
      example: alice
    Password:
      type: string
      description: At least 8 characters, and at most 72 bytes of UTF-8.
      minLength: 8
      maxLength: 72
    LoginRequest:
      type: object
      required: [username, password]
      properties:
        username: { type: string, maxLength: 63, description: Letter case and surrounding spaces do not matter. }
        password: { type: string, maxLength: 72 }
    AuthProviders:
      type: object
      required: [local]
      properties:
        local: { type: boolean, description: 'When false, only the user `admin` can sign in with a password.' }
        oidc: { $ref: '#/components/schemas/OIDCProvider' }
    OIDCProvider:
      type: object
      required: [name, loginURL]
      properties:
        name: { type: string, description: For the label of a button., example: Okta }
        loginURL: { type: string, description: Where a browser starts. It takes `next`., example: /v1/auth/oidc/login }
    PasswordChange:
      type: object
      x-error-code: invalid_password
      required: [currentPassword, newPassword]
      properties:
        currentPassword: { type: string, maxLength: 72 }
        newPassword: { $ref: '#/components/schemas/Password' }
    User:
      type: object
      required: [username, displayName, role, disabled, mustChangePassword, createdAt, version]
      properties:
        username: { $ref: '#/components/schemas/Username' }
        displayName: { type: string, maxLength: 128 }
        role: { $ref: '#/components/schemas/UserRole' }
        disabled: { type: boolean }
        mustChangePassword:
          type: boolean
          description: Until the user has, other calls are refused with `password_change_required`.
        createdAt: { type: string, format: date-time }
        createdBy: { type: string, description: Absent for the first admin. }
        updatedAt: { type: string, format: date-time }
        lastLoginAt: { type: string, format: date-time }
        lockedUntil:
          type: string
          format: date-time
          description: Only while guesses from many addresses keep the user from signing in at a new one.
        suspendedAt:
          { type: string, format: date-time, description: Only while the user awaits review after a restore. }
        deletedAt: { type: string, format: date-time }
        version: { type: integer, minimum: 1 }
        source:
          type: string
          description: An `oidc` user is created by signing in, has no password, and gets its roles from its groups.
          enum: [local, oidc]
        email: { type: string, description: From the identity provider. }
        scope: { $ref: '#/components/schemas/UserScope' }
        teamRoles: { $ref: '#/components/schemas/TeamRoles' }
    UserList:
      type: object
      required: [items]
      properties:
        items: { type: array, items: { $ref: '#/components/schemas/User' } }
    UserCreate:
      type: object
      required: [username, role, password, reason]
      properties:
        username:
          type: string
          description:
            At most 63 characters, and no `@` or `+`. Users of the identity provider are created by signing in.
          pattern: '^[a-z0-9][a-z0-9._@+-]{1,126}$'
          example: alice
        displayName: { type: string, maxLength: 128, description: Defaults to the username. }
        role: { $ref: '#/components/schemas/UserRole' }
        password: { $ref: '#/components/schemas/Password' }
        mustChangePassword: { type: boolean, default: true }
        scope: { $ref: '#/components/schemas/UserScope' }
        teamRoles: { $ref: '#/components/schemas/TeamRoles' }
        reason: { $ref: '#/components/schemas/ReasonText' }
    UserUpdate:
      type: object
      description: What is left out stays as it is. `teamRoles` replaces the whole list.
      required: [reason]
      properties:
        displayName: { type: string, maxLength: 128 }
        role: { $ref: '#/components/schemas/UserRole' }
        disabled: { type: boolean }
        scope: { $ref: '#/components/schemas/UserScope' }
        teamRoles: { $ref: '#/components/schemas/TeamRoles' }
        reason: { $ref: '#/components/schemas/ReasonText' }
    PasswordReset:
      type: object
      description: Without `password` the hub makes one up.
      required: [reason]
      properties:
        password: { $ref: '#/components/schemas/Password' }
        reason: { $ref: '#/components/schemas/ReasonText' }
    PasswordResetResult:
      type: object
      required: [mustChangePassword]
      properties:
        temporaryPassword: { type: string, description: The one that the hub made up. No later reply holds it. }
        mustChangePassword: { type: boolean }

    PricingRateSource:
      type: object
      required: [source, nodes]
      properties:
        source:
          type: string
          description: >-
            `cur` is what was paid by the AWS Cost and Usage Report, with Savings Plans and Reserved Instances
            amortised. `list` is the AWS on-demand price, `spot` the AWS spot price, and `static` the price file.
          enum: [cur, list, spot, static]
        nodes: { type: integer, minimum: 0 }
    PricingPeriod:
      type: object
      description: The time whose usage the `cur` prices are the average of.
      required: [start, end]
      properties:
        start: { type: string, format: date-time }
        end: { type: string, format: date-time }
    PricingRates:
      type: object
      description: Where node prices come from at present. It cannot be written.
      required: [clusters]
      properties:
        cur: { $ref: '#/components/schemas/PricingCURStatus' }
        clusters:
          type: array
          description: The clusters with priced nodes, by name.
          items: { $ref: '#/components/schemas/ClusterPricingRates' }
    PricingCURStatus:
      type: object
      description: >-
        Absent unless an AWS Cost and Usage Report is read. While it cannot be, the last rates serve for
        `--cur-max-age`, and then nodes take their next source.
      required: [lastReadOK, rates]
      properties:
        lastReadOK: { type: boolean }
        lastSuccess: { type: string, format: date-time }
        rates:
          type: integer
          minimum: 0
          description: How many combinations of instance type, region and capacity type have a rate that may be used.
        period: { $ref: '#/components/schemas/PricingPeriod' }
    ClusterPricingRates:
      type: object
      required: [cluster, sources]
      properties:
        cluster: { $ref: '#/components/schemas/ClusterName' }
        sources: { type: array, items: { $ref: '#/components/schemas/PricingRateSource' } }

    RealizedStep: { type: string, description: Days and months are those of UTC., enum: [day, month] }
    NodeCostStep: { type: string, description: Days are those of UTC., enum: [hour, day] }
    RealizedAmount:
      type: object
      description: >-
        USD: the requests that applied changes gave up, times the replicas that ran and the prices of that hour. It is
        negative where changes raised requests. It is never added to the estimate in `Savings`.
      required: [cpu, memory, total]
      properties:
        cpu: { type: number }
        memory: { type: number }
        total: { type: number }
    ReleasedRequests:
      type: object
      description: The requests that applied changes gave up, over all replicas that ran.
      required: [cpuCores, memoryBytes]
      properties:
        cpuCores: { type: number }
        memoryBytes: { type: number }
    RealizedPoint:
      type: object
      description: USD in one bucket. `released` is the mean over those of its hours that have been computed.
      required: [time, cpu, memory, total, released]
      properties:
        time: { type: string, format: date-time, description: The start of the bucket. }
        cpu: { type: number }
        memory: { type: number }
        total: { type: number }
        released: { $ref: '#/components/schemas/ReleasedRequests' }
    RealizedCoverage:
      type: object
      description:
        How much of the range rests on a fall-back. One workload with a change in force for one hour counts 1.
      required: [workloadHours, replicasFromRecommendations, withoutReplicas, defaultPricing]
      properties:
        workloadHours: { type: integer, minimum: 0 }
        replicasFromRecommendations:
          type: integer
          minimum: 0
          description: The store had nothing on the cluster in that hour, so a recommendation's replicas stood in.
        withoutReplicas:
          type: integer
          minimum: 0
          description: There was no recommendation either. These hours count as zero.
        defaultPricing: { type: integer, minimum: 0, description: Priced at the built-in rates. }
    RealizedSavings:
      type: object
      description: '`total` is for all time, `inRange` for the range, and `releasedNow` for the last computed hour.'
      required: [from, to, step, total, inRange, releasedNow, points, coverage]
      properties:
        since:
          { type: string, format: date-time, description: 'The first hour with a change in force, if there is one.' }
        computedThrough:
          type: string
          format: date-time
          description: The hours before this are computed for every cluster that was asked for.
        from: { type: string, format: date-time }
        to: { type: string, format: date-time }
        step: { $ref: '#/components/schemas/RealizedStep' }
        total: { $ref: '#/components/schemas/RealizedAmount' }
        inRange: { $ref: '#/components/schemas/RealizedAmount' }
        releasedNow: { $ref: '#/components/schemas/ReleasedRequests' }
        points: { type: array, items: { $ref: '#/components/schemas/RealizedPoint' } }
        coverage: { $ref: '#/components/schemas/RealizedCoverage' }
    NodeCostPoint:
      type: object
      description: Means over the hours of one bucket. A figure for which there are no data is left out.
      required: [time, released]
      properties:
        time: { type: string, format: date-time, description: The start of the bucket. }
        nodeCostUSDPerHour: { type: number, description: 'Of the nodes that have a price, after the discount.' }
        nodes: { type: number }
        cpuRequestedRatio: { type: number, description: The share of allocatable CPU that scheduled pods request. }
        memoryRequestedRatio: { type: number }
        released: { $ref: '#/components/schemas/ReleasedRequests' }
    NodeCostTrend:
      type: object
      required: [cluster, from, to, step, relation, points]
      properties:
        cluster: { $ref: '#/components/schemas/ClusterName' }
        from: { type: string, format: date-time }
        to: { type: string, format: date-time }
        step: { $ref: '#/components/schemas/NodeCostStep' }
        relation:
          type: string
          description: A reminder that node cost also moves for other reasons than released requests.
          enum: [correlated]
        computedThrough: { type: string, format: date-time, description: '`released` is computed up to here.' }
        points: { type: array, items: { $ref: '#/components/schemas/NodeCostPoint' } }
    ClusterCapacity:
      type: object
      required: [cluster, autoscalers, totals, pools, blockers]
      properties:
        cluster: { type: string }
        reportedAt: { type: string, format: date-time, description: "When the agent's report arrived, if one has." }
        observedAt: { type: string, format: date-time, description: When the agent built it. }
        autoscalers: { type: array, items: { $ref: '#/components/schemas/CapacityAutoscaler' } }
        totals: { $ref: '#/components/schemas/CapacityTotals' }
        estimate: { $ref: '#/components/schemas/NodeEstimate' }
        pools: { type: array, items: { $ref: '#/components/schemas/CapacityPoolEstimate' } }
        blockers: { type: array, items: { $ref: '#/components/schemas/ConsolidationBlocker' } }
        blockersOmitted: { type: integer, description: How many more there are than the 200 listed. }
        truncated: { type: boolean, description: 'The report was cut at a limit, so figures may be too low.' }
    CapacityAmounts:
      type: object
      required: [cpuCores, memoryBytes]
      properties:
        cpuCores: { type: number }
        memoryBytes: { type: number }
    CapacityTotals:
      type: object
      description: Of all nodes and pods, DaemonSets included. `requestedAfter` has the latest recommendations applied.
      required: [nodes, allocatable, requested, requestedAfter]
      properties:
        nodes: { type: integer }
        allocatable: { $ref: '#/components/schemas/CapacityAmounts' }
        requested: { $ref: '#/components/schemas/CapacityAmounts' }
        requestedAfter: { $ref: '#/components/schemas/CapacityAmounts' }
    NodeEstimate:
      type: object
      description: >-
        The nodes that the pods would fill with every recommendation applied. It does not predict what an autoscaler
        will do. Prices are after the discount, and a month has 730 hours.
      required:
        [
          method,
          methodURL,
          currentNodes,
          estimatedNodes,
          currentMonthlyUSD,
          estimatedMonthlyUSD,
          savingsMonthlyUSD,
          recommendations,
        ]
      properties:
        method: { type: string, enum: [first-fit-decreasing] }
        methodURL: { type: string, description: Where this hub describes the method. }
        currentNodes: { type: integer }
        estimatedNodes: { type: integer }
        currentMonthlyUSD: { type: number }
        estimatedMonthlyUSD: { type: number }
        savingsMonthlyUSD: { type: number, description: Negative when the estimate costs more. }
        recommendations: { type: integer, description: The workloads whose recommendation changed a pod's requests. }
        priceSource:
          type: string
          description:
            "`metrics`: the prices of the nodes. `rates`: the cluster's prices of a core and a GiB, times allocatable."
          enum: [metrics, rates, mixed, none]
    CapacityPoolEstimate:
      type: object
      description: '`daemonSetOverhead` is what is set aside on each node: the largest pod of each DaemonSet.'
      required: [name, autoscaler, nodes, estimatedNodes, allocatable, requested, requestedAfter, instanceTypes]
      properties:
        name: { type: string, description: Empty for the nodes that are in no pool. }
        autoscaler: { $ref: '#/components/schemas/NodeAutoscalerKind' }
        object: { $ref: '#/components/schemas/CapacityObjectRef' }
        nodes: { type: integer }
        estimatedNodes: { type: integer }
        minNodes: { type: integer }
        allocatable: { $ref: '#/components/schemas/CapacityAmounts' }
        requested: { $ref: '#/components/schemas/CapacityAmounts' }
        requestedAfter: { $ref: '#/components/schemas/CapacityAmounts' }
        daemonSetOverhead: { $ref: '#/components/schemas/CapacityAmounts' }
        currentMonthlyUSD: { type: number }
        estimatedMonthlyUSD: { type: number }
        instanceTypes: { type: array, items: { $ref: '#/components/schemas/CapacityInstanceType' } }
        unplaced: { type: integer, description: Pods too large for any of the pool's types. Each counts as a node. }
        consolidationPolicy: { type: string }
    CapacityInstanceType:
      type: object
      description: '`allocatable` is that of the smallest such node.'
      required: [instanceType, nodes, estimatedNodes, allocatable]
      properties:
        instanceType: { type: string, description: Empty for nodes without that label. }
        capacityType: { type: string }
        nodes: { type: integer }
        estimatedNodes: { type: integer }
        allocatable: { $ref: '#/components/schemas/CapacityAmounts' }
        hourlyUSD: { type: number, description: Of one node. }
        priceSource: { type: string, enum: [metrics, rates, none] }
    ConsolidationBlocker:
      type: object
      description: Something that keeps an autoscaler from removing a node.
      required: [type, object, message, fix]
      properties:
        type: { $ref: '#/components/schemas/BlockerType' }
        object: { $ref: '#/components/schemas/CapacityObjectRef' }
        nodePool: { type: string }
        workloadId: { type: string, description: When the object belongs to a workload. }
        message: { type: string }
        fix: { type: string, description: What would lift it. }
    BlockerType:
      type: string
      enum:
        [
          pdb-zero-disruptions,
          do-not-disrupt-pod,
          do-not-disrupt-node,
          safe-to-evict-false,
          local-storage,
          node-pool-minimum,
          consolidation-policy,
          disruption-budget-zero,
          scale-down-disabled,
        ]

    # Settings

    SettingsSection: { type: string, enum: [recommender, pricing] }
    SizingStrategy:
      type: string
      description: >-
        How a request follows from usage. `percentile` adds the profile's margins as they are. `adaptive`, the default,
        follows recent usage and growth, and gives small containers a wider margin than large ones. On a hub that had
        data before `adaptive` became the default, a profile that names no strategy has `percentile`.
      enum: [percentile, adaptive]
    RecommenderProfileSettings:
      type: object
      description: A request is a percentile of the usage in `window`, plus a margin. A margin of 0.15 adds 15 %.
      required: [name, window, cpuPercentile, memoryPercentile, cpuHeadroom, memoryBuffer]
      properties:
        name: { $ref: '#/components/schemas/Profile' }
        strategy: { $ref: '#/components/schemas/SizingStrategy' }
        window: { $ref: '#/components/schemas/Duration' }
        cpuPercentile: { type: number, minimum: 0, maximum: 1, description: Above 0. }
        memoryPercentile: { type: number, minimum: 0, maximum: 1, description: Above 0. }
        memoryPeakWindow:
          type: string
          description: >-
            Memory never goes below its peak in this last part of the window. A duration from `5m` up to `window`;
            absent or `0` for all of it, and the peak then outweighs any percentile.
          maxLength: 64
        cpuHeadroom: { type: number, minimum: 0, maximum: 10 }
        memoryBuffer: { type: number, minimum: 0, maximum: 10 }
    RecommenderSettings:
      type: object
      required: [interval, retention, profiles]
      properties:
        interval: { type: string, description: 'Between scheduled runs, from `1m` to `168h`.', example: 24h }
        retention:
          type: string
          description:
            How long earlier recommendations are kept, from `24h` to ten years. A workload's latest always is.
          example: 2160h
        profiles:
          type: array
          description: Each of the three profiles once. A window lasts from `5m` to `2160h`.
          minItems: 3
          maxItems: 3
          items: { $ref: '#/components/schemas/RecommenderProfileSettings' }
    RecommenderSettingsDoc:
      type: object
      required: [version, value]
      properties:
        version:
          { type: integer, minimum: 0, description: '0 until it is first saved, with the defaults and `--interval`.' }
        updatedAt: { type: string, format: date-time }
        updatedBy: { $ref: '#/components/schemas/Actor' }
        reason: { type: string }
        value: { $ref: '#/components/schemas/RecommenderSettings' }
    RecommenderSettingsUpdate:
      type: object
      x-error-code: invalid_settings
      required: [value, reason]
      properties:
        value: { $ref: '#/components/schemas/RecommenderSettings' }
        reason: { $ref: '#/components/schemas/ReasonText' }
    ClusterPricingAdjustment:
      type: object
      description: A fixed rate takes the place of the one from node prices. The discount comes off either.
      required: [cluster]
      properties:
        cluster: { $ref: '#/components/schemas/ClusterName' }
        discountPercent: { type: number, minimum: 0, maximum: 100, description: Below 100. }
        cpuCoreHourUSD: { type: number, minimum: 0, maximum: 1000 }
        memoryGiBHourUSD: { type: number, minimum: 0, maximum: 1000 }
    PricingSettings:
      type: object
      required: [clusters]
      properties:
        defaultDiscountPercent:
          type: number
          description: Below 100. For the clusters that have no entry.
          minimum: 0
          maximum: 100
        clusters:
          type: array
          description: A cluster may appear once.
          items: { $ref: '#/components/schemas/ClusterPricingAdjustment' }
    PricingSettingsDoc:
      type: object
      description: Only a read has `rates`.
      required: [version, value]
      properties:
        version: { type: integer, minimum: 0, description: 0 until it is first saved. }
        updatedAt: { type: string, format: date-time }
        updatedBy: { $ref: '#/components/schemas/Actor' }
        reason: { type: string, description: Not shown to a caller who is limited to some teams. }
        value: { $ref: '#/components/schemas/PricingSettings' }
        rates: { $ref: '#/components/schemas/PricingRates' }
    PricingSettingsUpdate:
      type: object
      x-error-code: invalid_settings
      required: [value, reason]
      properties:
        value: { $ref: '#/components/schemas/PricingSettings' }
        reason: { $ref: '#/components/schemas/ReasonText' }
    Settings:
      type: object
      required: [recommender, pricing]
      properties:
        recommender: { $ref: '#/components/schemas/RecommenderSettingsDoc' }
        pricing: { $ref: '#/components/schemas/PricingSettingsDoc' }
    SettingsVersion:
      type: object
      required: [section, version, value, createdAt, actor, reason]
      properties:
        section: { $ref: '#/components/schemas/SettingsSection' }
        version: { type: integer, minimum: 1 }
        value: { type: object, additionalProperties: true, description: The section's `value` as it was saved. }
        createdAt: { type: string, format: date-time }
        actor: { $ref: '#/components/schemas/Actor' }
        reason: { type: string }
    SettingsVersionList:
      type: object
      required: [items]
      properties:
        items: { type: array, items: { $ref: '#/components/schemas/SettingsVersion' } }
        continue: { type: string, description: Absent on the last page. }

    # Datasources

    DatasourceType:
      type: string
      description: All are read through the same query API. The type decides which remedies readiness suggests.
      enum: [prometheus, victoriametrics, thanos, mimir, amp, gmp, azure-monitor]
    DatasourceAuthType: { type: string, enum: [none, bearer, basic, sigv4, mtls, google, azure] }
    DatasourceSigV4:
      type: object
      description: Signs each query with the AWS credentials that the hub finds in its environment.
      required: [region]
      properties:
        region: { type: string, pattern: '^[a-z0-9-]{1,64}$', example: eu-west-1 }
        service: { type: string, pattern: '^[a-z0-9-]{1,64}$', default: aps }
        roleARN: { type: string, maxLength: 2048, description: A role to assume first. }
    DatasourceTLSInput:
      type: object
      description: PEM text. A certificate that an update leaves out is kept, and an empty one is removed.
      properties:
        caCert: { type: string, maxLength: 262144, description: The authority that signed the store's certificate. }
        clientCert: { type: string, maxLength: 65536 }
        clientKey: { type: string, maxLength: 65536, writeOnly: true, description: Without a passphrase. }
        insecureSkipVerify: { type: boolean, description: Do not check the store's certificate. }
    DatasourceAuthInput:
      type: object
      description: >-
        `bearer` takes `token`, `basic` takes `username` and `password`, `sigv4` takes `sigv4`, and `mtls` needs a
        client certificate. `google` and `azure` use the hub's own identity, and only with that cloud's own host. `tls`
        goes with any type. An update keeps the secrets that it leaves out.
      required: [type]
      properties:
        type: { $ref: '#/components/schemas/DatasourceAuthType' }
        token: { type: string, maxLength: 16384, writeOnly: true }
        username: { type: string, maxLength: 256 }
        password: { type: string, maxLength: 4096, writeOnly: true }
        sigv4: { $ref: '#/components/schemas/DatasourceSigV4' }
        tls: { $ref: '#/components/schemas/DatasourceTLSInput' }
    DatasourceAuthInfo:
      type: object
      required: [type, secretConfigured]
      properties:
        type: { $ref: '#/components/schemas/DatasourceAuthType' }
        username: { type: string }
        sigv4: { $ref: '#/components/schemas/DatasourceSigV4' }
        secretConfigured: { type: boolean, description: 'It has a token, a password or a client key.' }
        caConfigured: { type: boolean }
        clientCertConfigured: { type: boolean }
        insecureSkipVerify: { type: boolean }
    DatasourceInput:
      type: object
      description: '`timeout` is for one query, from `100ms` to `1h`, and defaults to `30s`. No `auth` means `none`.'
      required: [name, type, url, reason]
      properties:
        name: { type: string, pattern: '^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$', example: thanos-eu }
        type: { $ref: '#/components/schemas/DatasourceType' }
        url:
          type: string
          format: uri
          description: What comes before `/api/v1/query`, without a user or password.
          maxLength: 2048
          example: https://thanos.example.com
        auth: { $ref: '#/components/schemas/DatasourceAuthInput' }
        clearSecrets: { type: boolean, description: Erase the stored secrets. Those in this request are stored. }
        headers:
          type: object
          description: Sent with every query, such as `X-Scope-OrgID`. One named like a credential reads as `(hidden)`.
          maxProperties: 32
          additionalProperties: { type: string, maxLength: 1024 }
        timeout: { $ref: '#/components/schemas/Duration' }
        maxPoints:
          type: integer
          description: The most steps that one query asks for. Longer reads are split. Defaults to 11,000.
          minimum: 100
          maximum: 1000000
        reason: { $ref: '#/components/schemas/ReasonText' }
    Datasource:
      type: object
      required: [id, name, type, url, builtIn, auth, headers, usedBy, version]
      properties:
        id: { type: string, description: '`local` or a UUID.' }
        name: { type: string }
        type: { $ref: '#/components/schemas/DatasourceType' }
        url: { type: string, description: Empty for `local` on a hub without `--prometheus-url`. }
        builtIn: { type: boolean, description: It is set up by the hub's flags. }
        auth: { $ref: '#/components/schemas/DatasourceAuthInfo' }
        headers:
          type: object
          description: Those of `local` are not shown, since a flag may hold a secret.
          additionalProperties: { type: string }
        timeout: { $ref: '#/components/schemas/Duration' }
        maxPoints: { type: integer }
        usedBy: { type: array, items: { type: string }, description: The clusters that are read from it. }
        version: { type: integer, minimum: 1 }
        createdAt: { type: string, format: date-time }
        createdBy: { $ref: '#/components/schemas/Actor' }
        updatedAt: { type: string, format: date-time }
        updatedBy: { $ref: '#/components/schemas/Actor' }
    DatasourceList:
      type: object
      required: [items]
      properties:
        items: { type: array, items: { $ref: '#/components/schemas/Datasource' } }
    DatasourceTestRequest:
      type: object
      description: The binding is tried on the datasource in the path. Its `clusterLabelValue` defaults to empty.
      properties:
        binding: { $ref: '#/components/schemas/MetricsBinding' }
    DatasourceTestResult:
      type: object
      required: [ok, checks]
      properties:
        ok: { type: boolean, description: Every blocking check passed. }
        latencyMs: { type: integer, minimum: 0, description: Of the simplest query. Absent when it got no answer. }
        found:
          type: object
          description: What the binding matched in the last hour.
          properties:
            containerSeries: { type: integer, minimum: 0 }
            pods: { type: integer, minimum: 0 }
            nodes: { type: integer, minimum: 0 }
        labelValues: { type: array, items: { type: string }, description: Up to 100 values of the cluster label. }
        checks: { type: array, items: { $ref: '#/components/schemas/ReadinessCheck' } }
    ClusterMetricsBinding:
      type: object
      required: [cluster, binding, bound]
      properties:
        cluster: { $ref: '#/components/schemas/ClusterName' }
        binding: { $ref: '#/components/schemas/MetricsBinding' }
        bound: { type: boolean, description: False while the cluster has the default binding. }
    MetricsBindingList:
      type: object
      required: [items]
      properties:
        items: { type: array, items: { $ref: '#/components/schemas/ClusterMetricsBinding' } }
    PromQueryForm:
      type: object
      description: The parameters of Prometheus's query API.
      required: [query]
      properties:
        query: { type: string }
        time: { type: string, maxLength: 64 }
        start: { type: string, maxLength: 64 }
        end: { type: string, maxLength: 64 }
        step: { type: string, maxLength: 64 }
        timeout: { type: string, maxLength: 64 }
    PromQueryResponse:
      type: object
      description: A reply of Prometheus's query API. A store may add fields of its own.
      required: [status]
      properties:
        status: { type: string, enum: [success, error] }
        data: { type: object, additionalProperties: true }
        errorType: { type: string }
        error: { type: string }
        warnings: { type: array, items: { type: string } }

    # Readiness

    ClusterReadiness:
      type: object
      description: A state holds while the blocking checks that gate it, or an earlier state, all pass.
      required: [cluster, state, summary, checks]
      properties:
        cluster: { $ref: '#/components/schemas/ClusterName' }
        state: { $ref: '#/components/schemas/ReadinessState' }
        stateSince: { type: string, format: date-time }
        checkedAt: { type: string, format: date-time, description: The time of the newest result. }
        summary:
          type: object
          required: [blocking, warnings, unknown]
          properties:
            blocking: { type: integer, minimum: 0, description: The blocking checks that do not pass. }
            warnings: { type: integer, minimum: 0, description: The checks of severity `warning` that found a fault. }
            unknown: { type: integer, minimum: 0, description: The checks without a result. }
        nextState: { $ref: '#/components/schemas/ReadinessState' }
        blockedBy: { type: array, items: { type: string }, description: The checks that must pass for `nextState`. }
        capabilities: { type: array, items: { $ref: '#/components/schemas/AgentCapability' } }
        recheckRequestedAt:
          type: string
          format: date-time
          description: Present until the hub, and the agent if it is connected, have answered a recheck.
        checks:
          type: array
          description: Every check there is, always in the same order.
          items: { $ref: '#/components/schemas/ReadinessCheck' }
    RecheckAccepted:
      type: object
      required: [requestedAt, hubChecks, agentRecheck]
      properties:
        requestedAt: { type: string, format: date-time }
        hubChecks: { type: boolean, description: The hub's checks are queued. }
        agentRecheck: { type: boolean, description: The agent's configuration now asks for its checks. }
    ReadinessHistoryEntry:
      type: object
      description: The cluster moved to another `state`, or a `check` got another status.
      required: [time, kind]
      properties:
        time: { type: string, format: date-time }
        kind: { type: string, enum: [state, check] }
        fromState: { $ref: '#/components/schemas/ReadinessState' }
        toState: { $ref: '#/components/schemas/ReadinessState' }
        checkId: { $ref: '#/components/schemas/ReadinessCheckID' }
        fromStatus: { $ref: '#/components/schemas/ReadinessStatus' }
        toStatus: { $ref: '#/components/schemas/ReadinessStatus' }
        message: { type: string }
    ReadinessHistory:
      type: object
      required: [items]
      properties:
        items: { type: array, items: { $ref: '#/components/schemas/ReadinessHistoryEntry' } }
        continue: { type: string, description: Absent on the last page. }

    TeamInput:
      type: object
      description: |
        A workload goes to the first of these that gives a team, and is otherwise `unassigned`:

        1. Its own owner label (`TeamList.ownerLabel`), whose value is a team's id or one of its `ownerValues`.
        2. The owner label of its namespace.
        3. The first team, by id, whose `namespaces`, `namespaceLabels` and `clusters` all match. A team that sets
           neither of the first two matches nothing here.
      required: [reason]
      properties:
        id:
          {
            type: string,
            x-error-code: invalid_team_id,
            description: 'Needed to create a team. In an update it may only repeat the id in the path.',
          }
        displayName: { type: string, maxLength: 128 }
        description: { type: string, maxLength: 1024 }
        namespaces:
          type: array
          x-error-code: invalid_selector
          description: Globs such as `shop-*`, of which one must match. Empty allows any name.
          maxItems: 100
          items: { type: string }
        namespaceLabels:
          type: object
          x-error-code: invalid_selector
          description: At most 20 labels, all of which the namespace must have.
          additionalProperties: { type: string }
        clusters:
          type: array
          x-error-code: invalid_selector
          description: Globs that confine the namespace rule, and not the owner label. Empty allows every cluster.
          maxItems: 100
          items: { type: string }
        ownerValues:
          type: array
          x-error-code: invalid_selector
          description: Other values of the owner label that name this team.
          maxItems: 50
          items: { type: string }
        reason: { $ref: '#/components/schemas/ReasonText' }
    Team:
      type: object
      required:
        [
          id,
          displayName,
          namespaces,
          namespaceLabels,
          clusters,
          ownerValues,
          version,
          createdAt,
          workloads,
          monthlySavingsUSD,
        ]
      properties:
        id: { $ref: '#/components/schemas/TeamID' }
        displayName: { type: string, description: Defaults to the id. }
        description: { type: string }
        namespaces: { type: array, items: { type: string } }
        namespaceLabels: { type: object, additionalProperties: { type: string } }
        clusters: { type: array, items: { type: string } }
        ownerValues: { type: array, items: { type: string } }
        version: { type: integer, minimum: 1 }
        createdAt: { type: string, format: date-time }
        createdBy: { type: string }
        updatedAt: { type: string, format: date-time }
        workloads: { type: integer, minimum: 0, description: How many workloads it owns now. }
        monthlySavingsUSD: { $ref: '#/components/schemas/Savings' }
        monthlySplitUSD: { $ref: '#/components/schemas/SavingsSplit' }
    TeamCounts:
      type: object
      required: [workloads, monthlySavingsUSD]
      properties:
        workloads: { type: integer, minimum: 0 }
        monthlySavingsUSD: { $ref: '#/components/schemas/Savings' }
        monthlySplitUSD: { $ref: '#/components/schemas/SavingsSplit' }
    TeamList:
      type: object
      description: '`unassigned` counts the workloads of no team, for callers who see the whole fleet.'
      required: [items, ownerLabel]
      properties:
        items: { type: array, items: { $ref: '#/components/schemas/Team' } }
        ownerLabel:
          { type: string, description: The label that names the team of a workload or a namespace., example: team }
        unassigned: { $ref: '#/components/schemas/TeamCounts' }
    TeamSummary:
      allOf:
        - $ref: '#/components/schemas/Summary'
        - type: object
          required: [team, displayName]
          properties:
            team: { $ref: '#/components/schemas/TeamFilterValue' }
            displayName: { type: string }

    # Device leases

    LeaseSpec: { $ref: 'crds/leases.yaml#/spec/versions/0/schema/openAPIV3Schema/properties/spec' }
    LeaseStatus: { $ref: 'crds/leases.yaml#/spec/versions/0/schema/openAPIV3Schema/properties/status' }
    LeaseSelector:
      {
        $ref: 'crds/exporteraccesspolicies.yaml#/spec/versions/0/schema/openAPIV3Schema/properties/spec/properties/exporterSelector',
      }
    LeaseCondition:
      { $ref: 'crds/leases.yaml#/spec/versions/0/schema/openAPIV3Schema/properties/status/properties/conditions/items' }
    LeaseObjectRef:
      { $ref: 'crds/leases.yaml#/spec/versions/0/schema/openAPIV3Schema/properties/spec/properties/clientRef' }
    ExporterSpec: { $ref: 'crds/exporters.yaml#/spec/versions/0/schema/openAPIV3Schema/properties/spec' }
    ExporterStatus: { $ref: 'crds/exporters.yaml#/spec/versions/0/schema/openAPIV3Schema/properties/status' }
    ExporterState:
      {
        $ref: 'crds/exporters.yaml#/spec/versions/0/schema/openAPIV3Schema/properties/status/properties/exporterStatus',
      }
    ExporterDevice:
      { $ref: 'crds/exporters.yaml#/spec/versions/0/schema/openAPIV3Schema/properties/status/properties/devices/items' }
    ClientSpec: { $ref: 'crds/clients.yaml#/spec/versions/0/schema/openAPIV3Schema/properties/spec' }
    ClientStatus: { $ref: 'crds/clients.yaml#/spec/versions/0/schema/openAPIV3Schema/properties/status' }
    ExporterAccessPolicySpec:
      { $ref: 'crds/exporteraccesspolicies.yaml#/spec/versions/0/schema/openAPIV3Schema/properties/spec' }
    ExporterAccessRule:
      {
        $ref: 'crds/exporteraccesspolicies.yaml#/spec/versions/0/schema/openAPIV3Schema/properties/spec/properties/policies/items',
      }
    LeaseMetadataInput:
      type: object
      properties:
        name: { $ref: '#/components/schemas/ObjectName' }
        namespace: { $ref: '#/components/schemas/NamespaceName' }
        labels: { type: object, maxProperties: 64, additionalProperties: { type: string } }
    LeaseMetadata:
      type: object
      required: [name, namespace, uid, generation, creationTimestamp, labels]
      properties:
        name: { $ref: '#/components/schemas/ObjectName' }
        namespace: { $ref: '#/components/schemas/NamespaceName' }
        uid: { type: string, format: uuid }
        generation: { type: integer, description: Counts the changes to the labels and the spec. It is the ETag. }
        creationTimestamp: { type: string, format: date-time }
        labels: { type: object, additionalProperties: { type: string } }
    LeaseObjectOrigin:
      type: string
      description: Where it was made. An exporter, client or policy from a cluster is read-only in the hub.
      enum: [hub, cluster]
    LeaseInput:
      type: object
      required: [spec]
      x-strict: [spec]
      properties:
        apiVersion: { type: string, enum: [jumpstarter.dev/v1alpha1] }
        kind: { type: string, enum: [Lease] }
        metadata: { $ref: '#/components/schemas/LeaseMetadataInput' }
        spec: { $ref: '#/components/schemas/LeaseSpec' }
    Lease:
      type: object
      required: [apiVersion, kind, metadata, origin, spec, status]
      properties:
        apiVersion: { type: string, enum: [jumpstarter.dev/v1alpha1] }
        kind: { type: string, enum: [Lease] }
        metadata: { $ref: '#/components/schemas/LeaseMetadata' }
        origin: { $ref: '#/components/schemas/LeaseObjectOrigin' }
        spec: { $ref: '#/components/schemas/LeaseSpec' }
        status: { $ref: '#/components/schemas/LeaseStatus' }
    LeaseList:
      type: object
      required: [items]
      properties:
        items: { type: array, items: { $ref: '#/components/schemas/Lease' } }
        continue: { type: string, description: Absent on the last page. }
    ExporterInput:
      type: object
      required: [metadata]
      x-strict: [spec]
      properties:
        apiVersion: { type: string, enum: [jumpstarter.dev/v1alpha1] }
        kind: { type: string, enum: [Exporter] }
        metadata: { $ref: '#/components/schemas/LeaseMetadataInput' }
        spec: { $ref: '#/components/schemas/ExporterSpec' }
    Exporter:
      type: object
      required: [apiVersion, kind, metadata, origin, spec, status]
      properties:
        apiVersion: { type: string, enum: [jumpstarter.dev/v1alpha1] }
        kind: { type: string, enum: [Exporter] }
        metadata: { $ref: '#/components/schemas/LeaseMetadata' }
        origin: { $ref: '#/components/schemas/LeaseObjectOrigin' }
        spec: { $ref: '#/components/schemas/ExporterSpec' }
        status: { $ref: '#/components/schemas/ExporterStatus' }
    ExporterList:
      type: object
      required: [items]
      properties:
        items: { type: array, items: { $ref: '#/components/schemas/Exporter' } }
        continue: { type: string, description: Absent on the last page. }
    LeaseClientInput:
      type: object
      required: [metadata]
      x-strict: [spec]
      properties:
        apiVersion: { type: string, enum: [jumpstarter.dev/v1alpha1] }
        kind: { type: string, enum: [Client] }
        metadata: { $ref: '#/components/schemas/LeaseMetadataInput' }
        spec: { $ref: '#/components/schemas/ClientSpec' }
    LeaseClient:
      type: object
      required: [apiVersion, kind, metadata, origin, spec, status]
      properties:
        apiVersion: { type: string, enum: [jumpstarter.dev/v1alpha1] }
        kind: { type: string, enum: [Client] }
        metadata: { $ref: '#/components/schemas/LeaseMetadata' }
        origin: { $ref: '#/components/schemas/LeaseObjectOrigin' }
        spec: { $ref: '#/components/schemas/ClientSpec' }
        status: { $ref: '#/components/schemas/ClientStatus' }
    LeaseClientList:
      type: object
      required: [items]
      properties:
        items: { type: array, items: { $ref: '#/components/schemas/LeaseClient' } }
        continue: { type: string, description: Absent on the last page. }
    ExporterAccessPolicyInput:
      type: object
      required: [metadata, spec]
      x-strict: [spec]
      properties:
        apiVersion: { type: string, enum: [jumpstarter.dev/v1alpha1] }
        kind: { type: string, enum: [ExporterAccessPolicy] }
        metadata: { $ref: '#/components/schemas/LeaseMetadataInput' }
        spec: { $ref: '#/components/schemas/ExporterAccessPolicySpec' }
    ExporterAccessPolicy:
      type: object
      required: [apiVersion, kind, metadata, origin, spec]
      properties:
        apiVersion: { type: string, enum: [jumpstarter.dev/v1alpha1] }
        kind: { type: string, enum: [ExporterAccessPolicy] }
        metadata: { $ref: '#/components/schemas/LeaseMetadata' }
        origin: { $ref: '#/components/schemas/LeaseObjectOrigin' }
        spec: { $ref: '#/components/schemas/ExporterAccessPolicySpec' }
    ExporterAccessPolicyList:
      type: object
      required: [items]
      properties:
        items: { type: array, items: { $ref: '#/components/schemas/ExporterAccessPolicy' } }
        continue: { type: string, description: Absent on the last page. }
    LeaseUpdate:
      type: object
      description: What is left out stays as it is.
      x-strict: [spec]
      properties:
        spec:
          type: object
          description: '`duration` is the whole length, from the start. A new `clientRef` transfers the lease.'
          properties:
            duration: { $ref: '#/components/schemas/Duration' }
            beginTime: { type: string, format: date-time }
            endTime: { type: string, format: date-time }
            clientRef: { $ref: '#/components/schemas/LeaseObjectRef' }
            sharedWith: { type: array, maxItems: 10, items: { $ref: '#/components/schemas/ObjectName' } }
            release: { type: boolean }
        extendBy: { $ref: '#/components/schemas/Duration' }
        addSharedWith: { type: array, maxItems: 10, items: { $ref: '#/components/schemas/ObjectName' } }
        removeSharedWith: { type: array, maxItems: 10, items: { $ref: '#/components/schemas/ObjectName' } }
    DeviceCredential:
      type: object
      required: [token]
      properties:
        token: { type: string }
        endpoint: { type: string, description: "The hub's gRPC address, as `host:port`. Absent while gRPC is off." }
        ca: { type: string, description: The PEM certificates to trust there. Absent when the usual roots will do. }
    LeaseNamespaceSpec:
      type: object
      properties:
        team: { $ref: '#/components/schemas/TeamID' }
        cluster: { $ref: '#/components/schemas/ClusterName' }
        maxWait: { $ref: '#/components/schemas/Duration' }
        idleTimeout: { $ref: '#/components/schemas/Duration' }
      description: >-
        The users of `team` see the namespace, and the ledger charges it for clients without a team. Only the agent of
        `cluster` syncs it. No lease waits longer than `maxWait`, and one that nobody has connected to for `idleTimeout`
        ends; both default to the hub's flags, and an `idleTimeout` of `0s` is off.
    LeaseNamespaceInput:
      type: object
      required: [spec]
      x-strict: [spec]
      properties:
        spec: { $ref: '#/components/schemas/LeaseNamespaceSpec' }
        reason: { $ref: '#/components/schemas/ReasonText' }
    LeaseNamespace:
      type: object
      required: [name, version, spec]
      properties:
        name: { $ref: '#/components/schemas/NamespaceName' }
        version: { type: integer }
        spec: { $ref: '#/components/schemas/LeaseNamespaceSpec' }
    LeaseNamespaceList:
      type: object
      required: [items]
      properties:
        items: { type: array, items: { $ref: '#/components/schemas/LeaseNamespace' } }

    # Device leases in a cluster

    LabKind: { type: string, enum: [policies, clients, exporters, leases] }
    BoundNamespaces:
      type: object
      required: [epoch, epochConfirmed, items]
      properties:
        epoch: { type: string }
        epochConfirmed: { type: boolean }
        items:
          type: array
          items:
            type: object
            required: [name, revision]
            properties:
              name: { $ref: '#/components/schemas/NamespaceName' }
              revision: { type: integer, description: Changes with anything in the namespace but `lastSeen`. }
    ReportedRef:
      type: object
      required: [kind, name, uid]
      properties:
        kind: { $ref: '#/components/schemas/LabKind' }
        name: { $ref: '#/components/schemas/ObjectName' }
        uid: { type: string, minLength: 1, maxLength: 64 }
    ReportedMetadata:
      type: object
      description: As the cluster has it.
      required: [name, uid, generation, creationTimestamp, labels]
      properties:
        name: { $ref: '#/components/schemas/ObjectName' }
        uid: { type: string, minLength: 1, maxLength: 64 }
        generation: { type: integer, minimum: 0, maximum: 2147483647 }
        creationTimestamp: { type: string, format: date-time }
        labels: { type: object, maxProperties: 64, additionalProperties: { type: string } }
    ReportedToken:
      type: object
      description: The token in an object's Secret. It never replaces one that the hub has issued.
      required: [sha256]
      properties:
        sha256: { type: string, pattern: '^[0-9a-f]{64}$' }
        expiresAt: { type: string, format: date-time }
    ReportedPolicy:
      type: object
      required: [metadata, spec]
      properties:
        metadata: { $ref: '#/components/schemas/ReportedMetadata' }
        spec: { $ref: '#/components/schemas/ExporterAccessPolicySpec' }
    ReportedClient:
      type: object
      required: [metadata, spec]
      properties:
        metadata: { $ref: '#/components/schemas/ReportedMetadata' }
        spec: { $ref: '#/components/schemas/ClientSpec' }
        token: { $ref: '#/components/schemas/ReportedToken' }
    ReportedExporter:
      type: object
      description: A running exporter does not repeat its devices or its state, so a hub that is new to it takes these.
      required: [metadata, spec]
      properties:
        metadata: { $ref: '#/components/schemas/ReportedMetadata' }
        spec: { $ref: '#/components/schemas/ExporterSpec' }
        token: { $ref: '#/components/schemas/ReportedToken' }
        devices: { type: array, maxItems: 1000, items: { $ref: '#/components/schemas/ExporterDevice' } }
        state: { $ref: '#/components/schemas/ExporterState' }
    ReportedLease:
      type: object
      required: [metadata, spec]
      properties:
        metadata: { $ref: '#/components/schemas/ReportedMetadata' }
        spec: { $ref: '#/components/schemas/LeaseSpec' }
        edited:
          type: array
          description:
            The fields of the spec that were changed in the cluster since it was last in step. Absent if unknown.
          maxItems: 16
          items: { type: string, maxLength: 64 }
        grant:
          type: object
          description: What its status says of a grant, which another controller or an earlier hub may have made.
          required: [exporter, beginTime]
          properties:
            exporter: { $ref: '#/components/schemas/ObjectName' }
            beginTime: { type: string, format: date-time }
            priority: { type: integer, minimum: -2147483648, maximum: 2147483647 }
            spotAccess: { type: boolean }
    LabReport:
      type: object
      properties:
        policies: { type: array, maxItems: 200, items: { $ref: '#/components/schemas/ReportedPolicy' } }
        clients: { type: array, maxItems: 5000, items: { $ref: '#/components/schemas/ReportedClient' } }
        exporters: { type: array, maxItems: 5000, items: { $ref: '#/components/schemas/ReportedExporter' } }
        leases:
          type: array
          description: In the order of their arrival.
          maxItems: 10000
          items: { $ref: '#/components/schemas/ReportedLease' }
        removed:
          type: array
          description: Objects that are being deleted, and leases that were released or have ended there.
          maxItems: 10000
          items: { $ref: '#/components/schemas/ReportedRef' }
        missing:
          type: array
          description: Objects that are gone without a deletion having been seen. They are kept, and become the hub's.
          maxItems: 10000
          items: { $ref: '#/components/schemas/ReportedRef' }
    ReportOutcome:
      type: object
      required: [kind, name, uid, result]
      properties:
        kind: { $ref: '#/components/schemas/LabKind' }
        name: { type: string }
        uid: { type: string }
        result: { type: string, enum: [created, updated, unchanged, removed, refused] }
        code: { type: string, description: Of a refusal. }
        message: { type: string, description: Of a refusal. }
    LabEntry:
      type: object
      required: [kind, object]
      properties:
        kind: { $ref: '#/components/schemas/LabKind' }
        object:
          oneOf:
            - $ref: '#/components/schemas/ExporterAccessPolicy'
            - $ref: '#/components/schemas/LeaseClient'
            - $ref: '#/components/schemas/Exporter'
            - $ref: '#/components/schemas/Lease'
        clusterUid: { type: string, description: 'Of the object in a cluster that it came from, if any.' }
        clusterGeneration: { type: integer }
        tokenSha256: { type: string, description: Absent while it has no valid token. }
    LabEntryList:
      type: object
      required: [items]
      properties:
        items: { type: array, items: { $ref: '#/components/schemas/LabEntry' } }
        continue: { type: string, description: Absent on the last page. }
    LabState:
      type: object
      required: [epoch, epochConfirmed, revision, outcomes, live, lastEnded, endedCount]
      properties:
        epoch: { type: string }
        epochConfirmed: { type: boolean }
        revision: { type: integer }
        ca: { type: string, description: The PEM certificates that `jmp` must trust. }
        outcomes: { type: array, items: { $ref: '#/components/schemas/ReportOutcome' } }
        live:
          type: array
          description: Everything but the ended leases.
          items: { $ref: '#/components/schemas/LabEntry' }
        lastEnded:
          type: array
          description: The 100 leases that ended last.
          items: { $ref: '#/components/schemas/LabEntry' }
        endedCount: { type: integer, description: How many ended leases the hub keeps. }
    CredentialRequest:
      type: object
      required: [kind, name, uid]
      properties:
        kind: { type: string, enum: [clients, exporters] }
        name: { $ref: '#/components/schemas/ObjectName' }
        uid: { type: string, maxLength: 64, description: The hub's. }
        rotate: { type: boolean, description: Revoke the current token. Only for an object that the cluster owns. }
    LabImport:
      type: object
      required: [objects]
      properties:
        objects: { $ref: '#/components/schemas/LabReport' }
        dryRun: { type: boolean }
        reason: { $ref: '#/components/schemas/ReasonText' }
    LabImportResult:
      type: object
      required: [imported, outcomes]
      properties:
        imported: { type: boolean, description: 'False for a dry run, and when a refusal has stopped it.' }
        outcomes: { type: array, items: { $ref: '#/components/schemas/ReportOutcome' } }
        endpoint: { type: string, description: "The hub's gRPC address, as `host:port`. Absent while gRPC is off." }
        cluster: { type: string, description: The cluster that the namespace is bound to. }

    # Coordination Leases

    CoordinationLease:
      type: object
      description: A lock with a time limit. The hub stores it; the candidates decide when it has run out.
      x-kubernetes-group-version-kind: [{ group: coordination.k8s.io, version: v1, kind: Lease }]
      required: [metadata]
      properties:
        apiVersion: { type: string, enum: [coordination.k8s.io/v1] }
        kind: { type: string, enum: [Lease] }
        metadata: { $ref: '#/components/schemas/CoordinationLeaseMetadata' }
        spec: { $ref: '#/components/schemas/CoordinationLeaseSpec' }
    CoordinationLeaseMetadata:
      type: object
      description: Kubernetes' ObjectMeta.
      properties:
        name: { type: string, description: A DNS subdomain., example: billing-leader }
        generateName: { type: string, description: 'Without a name, the start of a random one.' }
        namespace: { type: string }
        uid: { type: string, description: Set by the hub. }
        resourceVersion: { type: string, description: 'Set by the hub, anew with every change.' }
        creationTimestamp: { type: string, description: 'Set by the hub, in whole seconds.' }
        labels: { type: object, additionalProperties: { type: string } }
        annotations: { type: object, additionalProperties: { type: string } }
        ownerReferences:
          type: array
          description: Kept, but no Lease is deleted with its owner.
          x-kubernetes-patch-strategy: merge
          x-kubernetes-patch-merge-key: uid
          items:
            type: object
            required: [apiVersion, kind, name, uid]
            properties:
              apiVersion: { type: string }
              kind: { type: string }
              name: { type: string }
              uid: { type: string }
              controller: { type: boolean }
              blockOwnerDeletion: { type: boolean }
        finalizers: { type: array, description: Must be empty., items: { type: string } }
        generation: { type: integer, description: Ignored. }
        managedFields: { type: array, description: Ignored., items: { type: object } }
    CoordinationLeaseSpec:
      type: object
      description: Who holds the Lease, since when and for how long.
      properties:
        holderIdentity: { type: string, description: Who holds it. Empty once it is released. }
        leaseDurationSeconds:
          type: integer
          format: int32
          description: How long others wait after the last renewal that they saw. Above 0.
        acquireTime: { $ref: '#/components/schemas/MicroTime' }
        renewTime: { $ref: '#/components/schemas/MicroTime' }
        leaseTransitions: { type: integer, format: int32, description: How often it has changed hands. At least 0. }
        strategy: { type: string, description: 'Kept, but the hub picks no leader itself.' }
        preferredHolder: { type: string, description: 'Kept, but the hub picks no leader itself.' }
    MicroTime:
      type: string
      description: RFC 3339 with exactly six digits after the seconds. Replies give it in UTC.
      pattern: '^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{6}(Z|[+-]\d\d:\d\d)$'
      example: '2026-01-31T12:00:00.000000Z'
    CoordinationLeaseList:
      type: object
      required: [apiVersion, kind, metadata, items]
      properties:
        apiVersion: { type: string, enum: [coordination.k8s.io/v1] }
        kind: { type: string, enum: [LeaseList] }
        metadata: { $ref: '#/components/schemas/KubernetesListMetadata' }
        items: { type: array, items: { $ref: '#/components/schemas/CoordinationLease' } }
    CoordinationLeaseEvent:
      type: object
      required: [type, object]
      properties:
        type: { type: string, enum: [ADDED, MODIFIED, DELETED, BOOKMARK, ERROR] }
        object:
          description: The Lease, or a Table of it if `Accept` asks for one. An `ERROR` has a Status, and is the last.
          anyOf:
            - $ref: '#/components/schemas/CoordinationLease'
            - $ref: '#/components/schemas/KubernetesTable'
            - $ref: '#/components/schemas/KubernetesStatus'
    KubernetesFlag:
      type: string
      enum: ['true', 'True', '1', 'false', 'False', '0']
      # Generators would give two spellings one name.
      x-enum-varnames: [LowerTrue, CapitalTrue, One, LowerFalse, CapitalFalse, Zero]
    KubernetesListMetadata:
      type: object
      properties:
        resourceVersion: { type: string, description: A watch from here misses nothing. }
        continue: { type: string }
    KubernetesTable:
      type: object
      description: What `kubectl get` prints.
      required: [apiVersion, kind, metadata, columnDefinitions, rows]
      properties:
        apiVersion: { type: string, enum: [meta.k8s.io/v1] }
        kind: { type: string, enum: [Table] }
        metadata: { $ref: '#/components/schemas/KubernetesListMetadata' }
        columnDefinitions:
          type: array
          items:
            type: object
            required: [name, type, format, description, priority]
            properties:
              name: { type: string }
              type: { type: string }
              format: { type: string }
              description: { type: string }
              priority: { type: integer, description: 'Above 0, it is shown only with `-o wide`.' }
        rows:
          type: array
          items:
            type: object
            required: [cells, object]
            properties:
              cells: { type: array, items: { type: string } }
              object: { $ref: '#/components/schemas/CoordinationLease' }
    KubernetesMergePatch: { type: object, description: 'The fields to set, with null for those to remove (RFC 7396).' }
    KubernetesJSONPatch: { type: array, description: At most 100 operations of RFC 6902., items: { type: object } }
    KubernetesDeleteOptions:
      type: object
      properties:
        preconditions:
          type: object
          description: If one does not hold, the answer is 409.
          properties:
            uid: { type: string }
            resourceVersion: { type: string }
        dryRun: { type: array, items: { type: string, enum: [All] } }
    KubernetesStatus:
      type: object
      description: An error, or the outcome of a deletion, as Kubernetes reports it.
      required: [apiVersion, kind, metadata, status, code]
      properties:
        apiVersion: { type: string, enum: [v1] }
        kind: { type: string, enum: [Status] }
        metadata: { type: object }
        status: { type: string, enum: [Success, Failure] }
        message: { type: string, description: The cause and what to do about it. }
        reason: { type: string, description: A stable name for programs to test., example: Conflict }
        code: { type: integer, description: The HTTP status. }
        details: { $ref: '#/components/schemas/KubernetesStatusDetails' }
    KubernetesStatusDetails:
      type: object
      properties:
        name: { type: string }
        group: { type: string }
        kind: { type: string }
        uid: { type: string }
        causes: { type: array, items: { $ref: '#/components/schemas/KubernetesStatusCause' } }
    KubernetesStatusCause:
      type: object
      required: [reason, field, message]
      properties:
        reason: { type: string, example: FieldValueInvalid }
        field: { type: string, example: spec.leaseDurationSeconds }
        message: { type: string }
    KubernetesVersion:
      type: object
      required: [major, minor, gitVersion]
      properties:
        major: { type: string }
        minor: { type: string }
        gitVersion: { type: string, example: v1.34.0+allot-0.1.0 }
    KubernetesNamespace:
      type: object
      required: [apiVersion, kind, metadata]
      properties:
        apiVersion: { type: string, enum: [v1] }
        kind: { type: string, enum: [Namespace] }
        metadata: { type: object, required: [name], properties: { name: { type: string } } }
    KubernetesAPIVersions:
      type: object
      required: [kind, versions]
      properties:
        kind: { type: string, enum: [APIVersions] }
        versions: { type: array, items: { type: string } }
    KubernetesAPIGroupList:
      type: object
      required: [apiVersion, kind, groups]
      properties:
        apiVersion: { type: string, enum: [v1] }
        kind: { type: string, enum: [APIGroupList] }
        groups: { type: array, items: { $ref: '#/components/schemas/KubernetesAPIGroup' } }
    KubernetesAPIGroup:
      type: object
      required: [apiVersion, kind, name, versions, preferredVersion]
      properties:
        apiVersion: { type: string, enum: [v1] }
        kind: { type: string, enum: [APIGroup] }
        name: { type: string }
        versions: { type: array, items: { $ref: '#/components/schemas/KubernetesGroupVersion' } }
        preferredVersion: { $ref: '#/components/schemas/KubernetesGroupVersion' }
    KubernetesGroupVersion:
      type: object
      required: [groupVersion, version]
      properties:
        groupVersion: { type: string }
        version: { type: string }
    KubernetesAPIResourceList:
      type: object
      required: [apiVersion, kind, groupVersion, resources]
      properties:
        apiVersion: { type: string, enum: [v1] }
        kind: { type: string, enum: [APIResourceList] }
        groupVersion: { type: string }
        resources:
          type: array
          items:
            type: object
            required: [name, singularName, namespaced, kind, verbs]
            properties:
              name: { type: string }
              singularName: { type: string }
              namespaced: { type: boolean }
              kind: { type: string }
              verbs: { type: array, items: { type: string } }
    KubernetesOpenAPIIndex:
      type: object
      required: [paths]
      properties:
        paths:
          type: object
          additionalProperties:
            type: object
            required: [serverRelativeURL]
            properties:
              serverRelativeURL: { type: string }
    KubernetesOpenAPIDocument:
      type: object
      required: [openapi, info, paths, components]
      properties:
        openapi: { type: string }
        info: { type: object }
        paths: { type: object }
        components: { type: object }

    # Tenants

    TenantSpec:
      $ref: 'crds/tenants.yaml#/spec/versions/0/schema/openAPIV3Schema/properties/spec'
    TenantResources:
      $ref: 'crds/tenants.yaml#/spec/versions/0/schema/openAPIV3Schema/properties/spec/properties/resources'
    TenantVCluster:
      $ref: 'crds/tenants.yaml#/spec/versions/0/schema/openAPIV3Schema/properties/spec/properties/vcluster'
    TenantStatus:
      $ref: 'crds/tenants.yaml#/spec/versions/0/schema/openAPIV3Schema/properties/status'
    TenantSpecInput:
      type: object
      description: A spec in which every field is optional.
      properties:
        displayName:
          { $ref: 'crds/tenants.yaml#/spec/versions/0/schema/openAPIV3Schema/properties/spec/properties/displayName' }
        owner: { $ref: 'crds/tenants.yaml#/spec/versions/0/schema/openAPIV3Schema/properties/spec/properties/owner' }
        team: { $ref: 'crds/tenants.yaml#/spec/versions/0/schema/openAPIV3Schema/properties/spec/properties/team' }
        targetNamespace:
          {
            $ref: 'crds/tenants.yaml#/spec/versions/0/schema/openAPIV3Schema/properties/spec/properties/targetNamespace',
          }
        resources: { $ref: '#/components/schemas/TenantResources' }
        vcluster: { $ref: '#/components/schemas/TenantVCluster' }
        expiresAt: { type: string, format: date-time, nullable: true, description: In the future. Null for never. }
        sleep: { $ref: 'crds/tenants.yaml#/spec/versions/0/schema/openAPIV3Schema/properties/spec/properties/sleep' }
        deletionProtection:
          {
            $ref: 'crds/tenants.yaml#/spec/versions/0/schema/openAPIV3Schema/properties/spec/properties/deletionProtection',
          }
    TenantCreate:
      type: object
      required: [metadata]
      x-strict: [spec]
      properties:
        apiVersion: { type: string, enum: [kubespaces.io/v1alpha1] }
        kind: { type: string, enum: [Tenant] }
        metadata:
          type: object
          required: [name]
          properties:
            name:
              type: string
              description: Up to 40 lower-case letters, digits and `-`, with a letter first and a letter or digit last.
              example: team-atlas
        spec: { $ref: '#/components/schemas/TenantSpecInput' }
        reason: { $ref: '#/components/schemas/ReasonText' }
    TenantUpdate:
      type: object
      required: [spec]
      x-strict: [spec]
      properties:
        spec: { $ref: '#/components/schemas/TenantSpecInput' }
        reason: { $ref: '#/components/schemas/ReasonText' }
    OptionalTenantReason:
      type: object
      properties:
        reason: { $ref: '#/components/schemas/ReasonText' }
    Tenant:
      type: object
      description: The custom resource, and what the hub knows of it. Only an admin is shown `valuesOverrides`.
      required: [apiVersion, kind, metadata, spec, status, cluster, managedBy, sync, version, mayUse, mayChange]
      properties:
        apiVersion: { type: string, enum: [kubespaces.io/v1alpha1] }
        kind: { type: string, enum: [Tenant] }
        metadata:
          type: object
          required: [name, uid, creationTimestamp]
          properties:
            name: { $ref: '#/components/schemas/ObjectName' }
            uid: { type: string, format: uuid, description: Given by the hub to a tenant that was made through it. }
            creationTimestamp: { type: string, format: date-time }
            deletionTimestamp: { type: string, format: date-time }
        spec: { $ref: '#/components/schemas/TenantSpec' }
        status: { $ref: '#/components/schemas/TenantStatus' }
        cluster: { $ref: '#/components/schemas/ClusterName' }
        managedBy: { $ref: '#/components/schemas/TenantManager' }
        sync: { $ref: '#/components/schemas/TenantSync' }
        version: { type: integer, description: Counts the changes made through the hub. }
        mayUse: { type: boolean, description: The caller may download the kubeconfig when the tenant is Ready. }
        mayChange: { type: boolean, description: The caller may change or delete the tenant. }
    TenantManager:
      type: string
      description: |
        - `hub`: made through the hub.
        - `cluster`: made with `kubectl`, and read-only here.
        - `nobody`: an orphan, made through a hub that no longer lists it. Read-only until an admin adopts it.
      enum: [hub, cluster, nobody]
    TenantSyncState:
      type: string
      description: |
        - `Pending`: the cluster has yet to act on the latest change.
        - `Synced`: the status is about this spec.
        - `Refused`: the agent or the API server refused the latest change.
        - `Held`: the hub's database is new or restored, and an admin has yet to confirm its epoch.
      enum: [Pending, Synced, Refused, Held]
    TenantSync:
      type: object
      required: [state]
      properties:
        state: { $ref: '#/components/schemas/TenantSyncState' }
        message: { type: string }
        reportedAt:
          { type: string, format: date-time, description: When the cluster's agent last reported its tenants. }
    TenantList:
      type: object
      required: [items]
      properties:
        items: { type: array, items: { $ref: '#/components/schemas/Tenant' } }
    TenantCluster:
      type: object
      required: [name, reportedAt]
      properties:
        name: { $ref: '#/components/schemas/ClusterName' }
        reportedAt: { type: string, format: date-time }
    TenantClusterList:
      type: object
      required: [items]
      properties:
        items: { type: array, items: { $ref: '#/components/schemas/TenantCluster' } }
    TenantResourceName: { type: string, enum: [cpu, memory, storage] }
    TenantUsage:
      type: object
      required: [from, to, items]
      properties:
        namespace: { type: string, description: Absent until the tenant has one. }
        from: { type: string, format: date-time }
        to: { type: string, format: date-time }
        items: { type: array, items: { $ref: '#/components/schemas/TenantResourceUsage' } }
    TenantResourceUsage:
      type: object
      description: In cores or bytes, summed over the namespace. Time without pods, as during sleep, does not count.
      required: [resource, verdict, message]
      properties:
        resource: { $ref: '#/components/schemas/TenantResourceName' }
        quota: { type: number }
        usedMean: { type: number, description: Absent for storage. }
        usedPeak: { type: number, description: Absent for storage. }
        claimedPeak: { type: number, description: The most that requests or limits took of the quota. }
        verdict: { type: string, enum: [unknown, fits, shrink, grow] }
        suggested: { type: string, description: 'A quantity, with `shrink` and `grow`.' }
        message: { type: string }
    TenantBudget:
      type: object
      required: [team, limits, used, tenants, uncapped]
      properties:
        team: { $ref: '#/components/schemas/TeamFilterValue' }
        limits: { $ref: '#/components/schemas/TenantResources' }
        used: { $ref: '#/components/schemas/TenantResources' }
        tenants: { type: integer }
        uncapped:
          type: integer
          description: Tenants that lack a quota which the budget caps. They are older than it, or made with `kubectl`.
    TenantBudgetList:
      type: object
      required: [items]
      properties:
        items: { type: array, items: { $ref: '#/components/schemas/TenantBudget' } }
    TenantBudgetInput:
      type: object
      required: [limits]
      x-strict: [limits]
      properties:
        limits: { $ref: '#/components/schemas/TenantResources' }
        reason: { $ref: '#/components/schemas/ReasonText' }
    TenantConfig:
      type: object
      required: [version, epoch, epochConfirmed, items, tombstones]
      properties:
        version: { type: string }
        epoch: { type: string }
        epochConfirmed: { type: boolean }
        items: { type: array, items: { $ref: '#/components/schemas/WantedTenant' } }
        tombstones:
          type: array
          description: The only tenants that the agent may delete.
          items: { $ref: '#/components/schemas/TenantIdentity' }
    TenantIdentity:
      type: object
      required: [name, uid, version]
      properties:
        name: { $ref: '#/components/schemas/ObjectName' }
        uid: { type: string, format: uuid }
        version: { type: integer }
    WantedTenant:
      type: object
      required: [name, uid, version, spec]
      properties:
        name: { $ref: '#/components/schemas/ObjectName' }
        uid: { type: string, format: uuid }
        version: { type: integer }
        spec: { $ref: '#/components/schemas/TenantSpec' }
    TenantReport:
      type: object
      required: [items, outcomes]
      properties:
        items: { type: array, maxItems: 5000, items: { $ref: '#/components/schemas/ObservedTenant' } }
        outcomes:
          type: array
          description: What came of each item and tombstone of the configuration.
          maxItems: 5000
          items: { $ref: '#/components/schemas/TenantOutcome' }
    ObservedTenant:
      type: object
      required: [name, uid, fromHub, createdAt, spec, status]
      properties:
        name: { $ref: '#/components/schemas/ObjectName' }
        uid: { type: string, format: uuid, description: "With `fromHub` the hub's, and otherwise the cluster's." }
        fromHub: { type: boolean }
        epoch: { type: string, maxLength: 64, description: Of the database that last wrote it. }
        createdAt: { type: string, format: date-time }
        spec: { $ref: '#/components/schemas/TenantSpec' }
        status: { $ref: '#/components/schemas/TenantStatus' }
        kubeconfigDigest: { type: string, maxLength: 64, description: 'SHA-256, while the tenant is Ready.' }
        kubeconfig: { type: string, maxLength: 65536, description: Only when the hub has asked for it. }
    TenantOutcome:
      type: object
      required: [uid, version, state]
      properties:
        uid: { type: string, format: uuid }
        version: { type: integer }
        state: { $ref: '#/components/schemas/TenantSyncState' }
        message: { type: string, maxLength: 2000 }
    TenantReportResult:
      type: object
      required: [kubeconfigsWanted]
      properties:
        kubeconfigsWanted:
          type: array
          description: The names of the tenants whose kubeconfig the next report should carry.
          items: { type: string }

    # Ledger

    LedgerPeriod:
      type: string
      description: '`total`, the default, is the whole range.'
      enum: [total, month, week, day]
    LedgerFigures:
      type: object
      description: What a tenant's quota covers is counted under the tenant, and not again under workloads.
      required:
        [
          cpuRequestedCoreHours,
          cpuUsedCoreHours,
          memoryRequestedGiBHours,
          memoryUsedGiBHours,
          requestedUSD,
          usedUSD,
          tenantHours,
          tenantCpuCoreHours,
          tenantMemoryGiBHours,
          tenantStorageGiBHours,
          tenantUSD,
          deviceGrants,
          deviceHours,
          deviceWaitHours,
          totalUSD,
        ]
      properties:
        cpuRequestedCoreHours: { type: number }
        cpuUsedCoreHours: { type: number }
        memoryRequestedGiBHours: { type: number }
        memoryUsedGiBHours: { type: number }
        requestedUSD: { type: number, description: The workloads' requests at their cluster's rates of the time. }
        usedUSD: { type: number, description: Their usage at the same rates. }
        tenantHours: { type: number, description: For how long tenants were awake. }
        tenantCpuCoreHours: { type: number, description: The quotas of tenants while awake. }
        tenantMemoryGiBHours: { type: number }
        tenantStorageGiBHours: { type: number, description: Also while asleep. It has no price. }
        tenantUSD: { type: number, description: The quotas of CPU and memory at the cluster's rates. }
        deviceGrants: { type: integer }
        deviceHours: { type: number }
        deviceWaitHours: { type: number, description: Also of requests that were never granted. }
        totalUSD: { type: number, description: '`requestedUSD` and `tenantUSD` together.' }
    LedgerRow:
      allOf:
        - type: object
          required: [team, from, to]
          properties:
            team: { $ref: '#/components/schemas/TeamFilterValue' }
            from: { type: string, format: date-time }
            to: { type: string, format: date-time }
        - $ref: '#/components/schemas/LedgerFigures'
    Ledger:
      type: object
      required: [from, to, period, items, total]
      properties:
        from: { type: string, format: date-time }
        to: { type: string, format: date-time }
        period: { $ref: '#/components/schemas/LedgerPeriod' }
        items: { type: array, items: { $ref: '#/components/schemas/LedgerRow' } }
        total: { $ref: '#/components/schemas/LedgerFigures' }

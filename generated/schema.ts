// Generated from openapi.yaml and crds/ by `make generate`. Do not edit.

export interface paths {
  '/v1/summary': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** Totals for the fleet and for each cluster */
    get: operations['getSummary'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/workloads': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * List workloads with their latest recommendation
     * @description Workloads without a recommendation come last, except when sorting by name. Ties are ordered by id.
     */
    get: operations['listWorkloads'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/workloads/facets': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Count workloads by each filter's values
     * @description Each facet applies every filter but its own, so it shows what choosing another value would give.
     */
    get: operations['getWorkloadFacets'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/workloads/{id}': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** Read a workload and the explanation of its recommendation */
    get: operations['getWorkload'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/workloads/{id}/usage': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Chart usage against request, limit and recommendation
     * @description Read from the cluster's metrics store on each call. A step without data has no point.
     */
    get: operations['getWorkloadUsage'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/workloads/{id}/history': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** Read a workload's recommendations, events and configuration changes */
    get: operations['getWorkloadHistory'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/savings/trend': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Chart estimated savings over time
     * @description Buckets start on multiples of the step. A point holds the estimate at the end of its bucket, so the last one equals the summary. Buckets before the first run have no point.
     */
    get: operations['getSavingsTrend'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/clusters/{cluster}/recommendations': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Pull a cluster's latest recommendations
     * @description Ordered by namespace, kind and name, without explanations. The ETag changes with every run.
     */
    get: operations['listRecommendations'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/admin/recompute': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * Run the recommender now
     * @description The run is done when the summary's `lastRecommenderRunAt` passes the reply's `requestedAt`.
     */
    post: operations['recompute'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/clusters': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** List clusters by name */
    get: operations['listClusters'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/admin/clusters': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * Register a cluster
     * @description Its first recommender run starts at once. The name of a deleted cluster may be used again.
     */
    post: operations['createCluster'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/admin/clusters/{cluster}': {
    parameters: {
      query?: never;
      header?: never;
      path: {
        cluster: components['parameters']['Cluster'];
      };
      cookie?: never;
    };
    /** Read a cluster's settings */
    get: operations['getClusterAdmin'];
    put?: never;
    post?: never;
    /**
     * Remove a cluster
     * @description Its tokens are revoked and its workloads leave every list and total. Its history, its policies and its pause are kept, and hold again if the name is registered anew. While it has tenants that were made through the hub, the answer is 409 `has_tenants`.
     */
    delete: operations['deleteCluster'];
    options?: never;
    head?: never;
    /**
     * Change a cluster's settings
     * @description Fields that are left out stay as they are. A new `metrics` binding starts a recommender run.
     */
    patch: operations['updateCluster'];
    trace?: never;
  };
  '/v1/admin/policies': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * List the hub's policies
     * @description By type from the lowest layer to the highest, then by falling priority.
     */
    get: operations['listPolicies'];
    put?: never;
    /** Create a policy or a set of defaults */
    post: operations['createPolicy'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/admin/policies/{policyId}': {
    parameters: {
      query?: never;
      header?: never;
      path: {
        policyId: components['parameters']['PolicyID'];
      };
      cookie?: never;
    };
    /** Read a policy, even a deleted one */
    get: operations['getPolicy'];
    /**
     * Replace a policy
     * @description Its type cannot change (`type_immutable`).
     */
    put: operations['updatePolicy'];
    post?: never;
    /**
     * Delete a policy
     * @description The deletion is a version like any other, and a revert undoes it.
     */
    delete: operations['deletePolicy'];
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/admin/policies/{policyId}/versions': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** List a policy's versions, newest first */
    get: operations['listPolicyVersions'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/admin/policies/{policyId}/revert': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * Bring back an earlier version of a policy
     * @description Also brings back a deleted policy.
     */
    post: operations['revertPolicy'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/admin/policy-inventory': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** List the policies that agents found in their clusters */
    get: operations['getPolicyInventory'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/admin/preview': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * See which workloads some policy changes would affect
     * @description Nothing is stored. A change that fits the schema but that a write would refuse is left out, with a warning.
     */
    post: operations['previewPolicyChange'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/workloads/{id}/effective-policy': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** Explain which rules hold for a workload, and why */
    get: operations['getEffectivePolicy'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/workloads/{id}/override': {
    parameters: {
      query?: never;
      header?: never;
      path: {
        /** @description The workload's id as one path segment, with each slash written `%2F`. */
        id: components['parameters']['WorkloadID'];
      };
      cookie?: never;
    };
    /** Read a workload's override */
    get: operations['getWorkloadOverride'];
    /**
     * Set rules for one workload
     * @description Send `If-Match` to replace an override, and none to create one. To exclude a workload, set both modes to `off`. Only an admin may set `auto-patch` in a `prod` cluster.
     */
    put: operations['putWorkloadOverride'];
    post?: never;
    /** Remove a workload's override */
    delete: operations['deleteWorkloadOverride'];
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/workloads/{id}/approve': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /** Let the agent apply one recommendation once */
    post: operations['approveRecommendation'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/clusters/{cluster}/automation': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    /**
     * Pause or resume automatic changes in a cluster
     * @description Only an admin may end or shorten the pause of a `prod` cluster.
     */
    put: operations['setClusterAutomation'];
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/admin/automation': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** See what is paused */
    get: operations['getFleetAutomation'];
    /**
     * Pause or resume automatic changes everywhere
     * @description Only an admin may end or shorten the pause.
     */
    put: operations['setFleetAutomation'];
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/clusters/{cluster}/config': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Pull a cluster's policies, pause and approvals
     * @description The ETag is the `configVersion`.
     */
    get: operations['getClusterConfig'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/clusters/{cluster}/workload-status': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * Report the state of workloads and of the agent
     * @description Sending a batch again is harmless. One bad item refuses the whole batch (`invalid_item`). Settings or JVM flags that differ from those behind a workload's recommendation queue a recommender run.
     */
    post: operations['reportWorkloadStatus'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/clusters/{cluster}/events': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * Report what the agent did or declined to do
     * @description Each id is stored once. One bad item refuses the whole batch (`invalid_item`).
     */
    post: operations['reportEvents'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/clusters/{cluster}/throttling': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * List the containers whose CPU was throttled just now
     * @description From the cluster's datasource. The agent rolls back on this evidence. It lists at most the 5,000 containers with the most throttled periods, and none for a cluster without a metrics store.
     */
    get: operations['listThrottledContainers'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/clusters/{cluster}/application-health': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Evaluate a policy's health query for one workload
     * @description From the cluster's datasource. The agent rolls back on this evidence. Every selector in the query is confined to the cluster and the namespace. A cluster without a metrics store has no data.
     */
    get: operations['getApplicationHealth'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/admin/clusters/{cluster}/epoch': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * Let a cluster's agent follow a new or restored database
     * @description Check the cluster's policies and pauses first: the agent will remove the hub policies that this database lacks. The confirmation holds for the present epoch only.
     */
    post: operations['confirmClusterEpoch'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/me': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** Describe the caller */
    get: operations['getMe'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/admin/tokens': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** List API tokens, newest first */
    get: operations['listTokens'];
    put?: never;
    /** Create an API token */
    post: operations['createToken'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/admin/tokens/{tokenId}': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    post?: never;
    /**
     * Revoke an API token
     * @description It stops working at once, on every replica. Revoking it again changes nothing.
     */
    delete: operations['revokeToken'];
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/admin/suspended-credentials': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * List the credentials that await review after a restore
     * @description A backup does not know what was revoked after it, so a restore suspends every token and user. One leaves this list when it is reinstated, revoked, replaced, disabled or deleted.
     */
    get: operations['listSuspendedCredentials'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/admin/suspended-credentials/reinstate': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /** Let suspended credentials work again */
    post: operations['reinstateCredentials'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/audit': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Search what agents did to workloads
     * @description Ordered by the time of the event. An agent sees its own cluster only.
     */
    get: operations['queryAudit'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/audit/config': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Search configuration changes
     * @description Entries about users and tokens are listed for admins only.
     */
    get: operations['queryConfigAudit'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/admin/clusters/{cluster}/install': {
    parameters: {
      query?: never;
      header?: never;
      path: {
        cluster: components['parameters']['Cluster'];
      };
      cookie?: never;
    };
    /**
     * Get what installs a cluster's agent
     * @description It never holds a token. The agent reads that from the Secret `kerf-agent-token`. Read `notes` before using it.
     */
    get: operations['getClusterInstall'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/admin/maintenance': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** List what runs in which version */
    get: operations['getMaintenance'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/admin/maintenance/update-check': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * Look for a newer release now
     * @description Within 30 seconds of another check, the stored result is returned.
     */
    post: operations['checkForUpdate'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/admin/notifications/status': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** Read how the hub sends messages */
    get: operations['getNotificationStatus'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/admin/notifications/channels': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** List the channels */
    get: operations['listNotificationChannels'];
    put?: never;
    /**
     * Add a channel
     * @description The URL and the secret are stored encrypted, and no reply holds them.
     */
    post: operations['createNotificationChannel'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/admin/notifications/channels/{channelId}': {
    parameters: {
      query?: never;
      header?: never;
      path: {
        channelId: components['parameters']['ChannelID'];
      };
      cookie?: never;
    };
    /** Read a channel */
    get: operations['getNotificationChannel'];
    /**
     * Replace a channel
     * @description Its type cannot change. A `url` or `secret` that is left out stays as it is. Disabling it fails what is queued for it.
     */
    put: operations['updateNotificationChannel'];
    post?: never;
    /**
     * Remove a channel
     * @description Its URL and secret are erased, and what is queued for it fails. Its deliveries stay in the history.
     */
    delete: operations['deleteNotificationChannel'];
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/admin/notifications/channels/{channelId}/test': {
    parameters: {
      query?: never;
      header?: never;
      path: {
        channelId: components['parameters']['ChannelID'];
      };
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * Send a test message
     * @description It is sent at once and tried once, even on a disabled channel, and enters the history.
     */
    post: operations['testNotificationChannel'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/admin/notifications/rules': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** List the rules */
    get: operations['listNotificationRules'];
    put?: never;
    /** Add a rule */
    post: operations['createNotificationRule'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/admin/notifications/rules/{ruleId}': {
    parameters: {
      query?: never;
      header?: never;
      path: {
        ruleId: components['parameters']['RuleID'];
      };
      cookie?: never;
    };
    get?: never;
    /** Replace a rule */
    put: operations['updateNotificationRule'];
    post?: never;
    /** Remove a rule */
    delete: operations['deleteNotificationRule'];
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/admin/notifications/digest': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** Read when and where the weekly digest goes */
    get: operations['getNotificationDigest'];
    /**
     * Schedule the weekly digest
     * @description An enabled digest needs a channel. One that the hub missed is sent up to 12 hours late.
     */
    put: operations['updateNotificationDigest'];
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/admin/notifications/digest/send': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * Send the digest now
     * @description It covers the last seven days. The schedule stays as it is, and need not be enabled.
     */
    post: operations['sendNotificationDigest'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/admin/notifications/deliveries': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * List queued and past messages
     * @description Newest first. They are kept for 30 days.
     */
    get: operations['listNotificationDeliveries'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/auth/providers': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** List the ways to sign in */
    get: operations['getAuthProviders'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/auth/login': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * Sign in with a password
     * @description Starts a session of 12 hours. Five wrong passwords in a row lock the user for 15 minutes. All replicas together take 10 attempts a minute for one name, and by default 30 from one address.
     */
    post: operations['login'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/auth/logout': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * End the session
     * @description Without a live session it only clears the cookie.
     */
    post: operations['logout'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/auth/oidc/login': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** Send the browser to the identity provider */
    get: operations['oidcLogin'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/auth/oidc/callback': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Take the browser back from the identity provider
     * @description A failure leads to `/login?error=` with `oidc_expired`, `oidc_failed`, `oidc_denied`, `oidc_conflict`, `oidc_groups_overage`, `oidc_suspended` or `oidc_unavailable`. The hub's log has the cause.
     */
    get: operations['oidcCallback'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/me/password': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * Change one's own password
     * @description The user's other sessions end. Attempts count against the limits of signing in.
     */
    post: operations['changeOwnPassword'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/admin/users': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** List users by name */
    get: operations['listUsers'];
    put?: never;
    /** Create a local user */
    post: operations['createUser'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/admin/users/{username}': {
    parameters: {
      query?: never;
      header?: never;
      path: {
        username: components['parameters']['Username'];
      };
      cookie?: never;
    };
    /** Read a user */
    get: operations['getUser'];
    put?: never;
    post?: never;
    /**
     * Delete a user
     * @description Its sessions end. The name stays taken, so that the audit log never means two people by it.
     */
    delete: operations['deleteUser'];
    options?: never;
    head?: never;
    /**
     * Change a user
     * @description Disabling a user or changing any of its roles ends its sessions.
     */
    patch: operations['updateUser'];
    trace?: never;
  };
  '/v1/admin/users/{username}/reset-password': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * Give a user a temporary password
     * @description It lifts a lock and ends the user's sessions.
     */
    post: operations['resetUserPassword'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/savings/realized': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Chart what applied changes have saved
     * @description The range is widened to whole UTC days, and may span three years. A workload counts for the team that owns it today. Deleted workloads count for the time that they ran.
     */
    get: operations['getRealizedSavings'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/workloads/{id}/savings/realized': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Chart what applied changes have saved on one workload
     * @description It also answers for a workload that has been deleted.
     */
    get: operations['getWorkloadRealizedSavings'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/savings/realized/node-cost': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Chart a cluster's node cost beside the requests that were released
     * @description The range is widened to whole buckets. It may span 400 days, or 31 by the hour.
     */
    get: operations['getNodeCostTrend'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/clusters/{cluster}/capacity': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Estimate how many nodes a cluster needs, and list what keeps the others
     * @description Until the agent has reported, the totals are zero and there is no estimate. The method, for each node pool:
     *
     *     1. Every pod gets its workload's latest recommendation, whatever the mode.
     *     2. The largest pod of each DaemonSet is set aside on every node.
     *     3. The candidates are the instance types that run in the pool now and that it allows.
     *     4. The pods go, largest first, into the first node of the biggest type that has room. Each node then becomes the
     *        cheapest type that holds its pods. A pod that fits no type costs one node of the biggest.
     *     5. Nodes of the cheapest type are added up to the pool's minimum.
     *
     *     Affinity, taints, topology spread, GPUs and the limit of pods on a node are ignored.
     */
    get: operations['getClusterCapacity'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/admin/settings': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** Read both sections of the settings */
    get: operations['getSettings'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/admin/settings/recommender': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** Read the recommender's settings */
    get: operations['getRecommenderSettings'];
    /**
     * Replace the recommender's settings
     * @description A change queues a run of every cluster. A value out of range is refused with `invalid_settings`.
     */
    put: operations['putRecommenderSettings'];
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/admin/settings/pricing': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Read discounts and fixed rates, and where prices come from
     * @description A caller who is limited to some teams sees only the clusters in which they have workloads.
     */
    get: operations['getPricingSettings'];
    /**
     * Replace discounts and fixed rates
     * @description A change queues a run of every cluster. Each cluster that it names must be registered (`unknown_cluster`).
     */
    put: operations['putPricingSettings'];
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/admin/settings/{section}/versions': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** List a section's saved versions, newest first */
    get: operations['listSettingsVersions'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/admin/datasources': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** List the metrics stores */
    get: operations['listDatasources'];
    put?: never;
    /**
     * Add a metrics store
     * @description The store is not called. Test it afterwards.
     */
    post: operations['createDatasource'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/admin/datasources/{datasourceId}': {
    parameters: {
      query?: never;
      header?: never;
      path: {
        /** @description `local`, or the UUID of another datasource. */
        datasourceId: components['parameters']['DatasourceID'];
      };
      cookie?: never;
    };
    /** Read a datasource */
    get: operations['getDatasource'];
    /**
     * Replace a datasource
     * @description A stored secret is kept only while the URL stays the same; otherwise it must be sent again (`secret_required`). Of `local` only `timeout` and `maxPoints` can change (`builtin`). The clusters that are bound to it are checked and run again.
     */
    put: operations['updateDatasource'];
    post?: never;
    /** Remove a datasource and erase its secrets */
    delete: operations['deleteDatasource'];
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/admin/datasources/{datasourceId}/test': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * Try a datasource, and a binding before it is stored
     * @description Without a binding it checks only that the store answers. Nothing is stored.
     */
    post: operations['testDatasource'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/internal/metrics-bindings': {
    parameters: {
      query?: never;
      header?: {
        /** @description A price exporter that sends `kerf-pricing/<version> (<pod>)` is listed among the hub's components. */
        'User-Agent'?: components['parameters']['UserAgent'];
      };
      path?: never;
      cookie?: never;
    };
    /** List where each cluster's metrics are */
    get: operations['listMetricsBindings'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/internal/datasources/{datasourceId}/api/v1/query': {
    parameters: {
      query?: never;
      header?: {
        /** @description A price exporter that sends `kerf-pricing/<version> (<pod>)` is listed among the hub's components. */
        'User-Agent'?: components['parameters']['UserAgent'];
      };
      path: {
        /** @description `local`, or the UUID of another datasource. */
        datasourceId: components['parameters']['DatasourceID'];
      };
      cookie?: never;
    };
    /**
     * Pass an instant query to a datasource
     * @description The hub adds the datasource's credentials, so that the caller needs none of them.
     */
    get: operations['proxyInstantQuery'];
    put?: never;
    /**
     * Pass an instant query to a datasource, sent as a form
     * @description For an expression that is too long for a URL.
     */
    post: operations['proxyInstantQueryPost'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/internal/datasources/{datasourceId}/api/v1/query_range': {
    parameters: {
      query?: never;
      header?: {
        /** @description A price exporter that sends `kerf-pricing/<version> (<pod>)` is listed among the hub's components. */
        'User-Agent'?: components['parameters']['UserAgent'];
      };
      path: {
        /** @description `local`, or the UUID of another datasource. */
        datasourceId: components['parameters']['DatasourceID'];
      };
      cookie?: never;
    };
    /**
     * Pass a range query to a datasource
     * @description The hub adds the datasource's credentials, so that the caller needs none of them.
     */
    get: operations['proxyRangeQuery'];
    put?: never;
    /**
     * Pass a range query to a datasource, sent as a form
     * @description For an expression that is too long for a URL.
     */
    post: operations['proxyRangeQueryPost'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/clusters/{cluster}/readiness': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** See what a cluster still needs, and how to provide it */
    get: operations['getClusterReadiness'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/clusters/{cluster}/readiness/recheck': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * Run a cluster's checks again
     * @description The hub starts at once and the agent with its next pull. They are done when the cluster's readiness no longer has `recheckRequestedAt`.
     */
    post: operations['recheckClusterReadiness'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/clusters/{cluster}/readiness/history': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** List the changes of a cluster's state and checks, newest first */
    get: operations['getClusterReadinessHistory'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/admin/teams': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * List teams by id
     * @description A caller who is limited to some teams gets only those.
     */
    get: operations['listTeams'];
    put?: never;
    /**
     * Create a team
     * @description Workloads are reassigned before the reply. A bad id is refused with `invalid_team_id`, and a bad glob, label or owner value with `invalid_selector`. The id of a deleted team may be used again.
     */
    post: operations['createTeam'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/admin/teams/{teamId}': {
    parameters: {
      query?: never;
      header?: never;
      path: {
        teamId: components['parameters']['TeamID'];
      };
      cookie?: never;
    };
    /**
     * Read a team
     * @description To a caller who is limited to some teams, the others do not exist.
     */
    get: operations['getTeam'];
    /**
     * Replace a team's definition
     * @description Fields that are left out are cleared. Workloads are reassigned before the reply.
     */
    put: operations['updateTeam'];
    post?: never;
    /**
     * Delete a team
     * @description Users lose their roles on it, its workloads go to the next rule that matches, and its budget is removed. While it has tenants that were made through the hub, the answer is 409 `has_tenants`.
     */
    delete: operations['deleteTeam'];
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/namespaces': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * List the namespaces of devices
     * @description A user who is limited to some teams sees theirs, and those in which a Client has the user's name.
     */
    get: operations['listLeaseNamespaces'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/namespaces/{namespace}': {
    parameters: {
      query?: never;
      header?: never;
      path: {
        namespace: components['parameters']['Namespace'];
      };
      cookie?: never;
    };
    /** Get a namespace */
    get: operations['getLeaseNamespace'];
    /**
     * Bind a namespace to a team and a cluster, and set its limits
     * @description Replaces all of its settings. A namespace is created by this call, or by the first exporter, client or policy in it.
     */
    put: operations['putLeaseNamespace'];
    post?: never;
    /** Delete an empty namespace */
    delete: operations['deleteLeaseNamespace'];
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/namespaces/{namespace}/leases': {
    parameters: {
      query?: never;
      header?: never;
      path: {
        namespace: components['parameters']['Namespace'];
      };
      cookie?: never;
    };
    /** List leases */
    get: operations['listLeases'];
    put?: never;
    /**
     * Ask for a device
     * @description A free device is granted before the call returns. Otherwise the lease waits, or it has ended with the condition Unsatisfiable. A reservation that clashes is refused with 409 `reservation_clash`. With an empty `clientRef`, the owner is the caller's own Client. A client has at most 2,000 active leases, and a namespace 10,000.
     */
    post: operations['createLease'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/namespaces/{namespace}/leases/{name}': {
    parameters: {
      query?: never;
      header?: never;
      path: {
        namespace: components['parameters']['Namespace'];
        name: components['parameters']['ObjectName'];
      };
      cookie?: never;
    };
    /**
     * Get a lease
     * @description With `wait`, the reply is held until the lease is granted or has ended, or that time is up.
     */
    get: operations['getLease'];
    put?: never;
    post?: never;
    /**
     * Release a lease, or withdraw the request
     * @description For its owner or an admin. The lease stays as history. Releasing one that has ended changes nothing.
     */
    delete: operations['releaseLease'];
    options?: never;
    head?: never;
    /**
     * Extend, shorten, share or transfer a lease
     * @description For its owner or an admin. The access policies and the reservations of others are checked again.
     */
    patch: operations['updateLease'];
    trace?: never;
  };
  '/v1/namespaces/{namespace}/exporters': {
    parameters: {
      query?: never;
      header?: never;
      path: {
        namespace: components['parameters']['Namespace'];
      };
      cookie?: never;
    };
    /** List exporters */
    get: operations['listExporters'];
    put?: never;
    /**
     * Create an exporter
     * @description A namespace holds at most 5,000.
     */
    post: operations['createExporter'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/namespaces/{namespace}/exporters/{name}': {
    parameters: {
      query?: never;
      header?: never;
      path: {
        namespace: components['parameters']['Namespace'];
        name: components['parameters']['ObjectName'];
      };
      cookie?: never;
    };
    /** Get an exporter */
    get: operations['getExporter'];
    /**
     * Replace the labels and spec of an exporter
     * @description One that was made with `kubectl` is changed there. An exporter that was set aside is taken back.
     */
    put: operations['updateExporter'];
    post?: never;
    /**
     * Delete an exporter
     * @description Its token stops working, and its leases end.
     */
    delete: operations['deleteExporter'];
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/namespaces/{namespace}/exporters/{name}/credential': {
    parameters: {
      query?: never;
      header?: never;
      path: {
        namespace: components['parameters']['Namespace'];
        name: components['parameters']['ObjectName'];
      };
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * Issue a new token for an exporter
     * @description The old token stops working at once.
     */
    post: operations['issueExporterCredential'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/namespaces/{namespace}/clients': {
    parameters: {
      query?: never;
      header?: never;
      path: {
        namespace: components['parameters']['Namespace'];
      };
      cookie?: never;
    };
    /** List clients */
    get: operations['listClients'];
    put?: never;
    /**
     * Create a client
     * @description A namespace holds at most 5,000.
     */
    post: operations['createClient'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/namespaces/{namespace}/clients/{name}': {
    parameters: {
      query?: never;
      header?: never;
      path: {
        namespace: components['parameters']['Namespace'];
        name: components['parameters']['ObjectName'];
      };
      cookie?: never;
    };
    /** Get a client */
    get: operations['getClient'];
    /**
     * Replace the labels and spec of a client
     * @description One that was made with `kubectl` is changed there.
     */
    put: operations['updateClient'];
    post?: never;
    /**
     * Delete a client
     * @description Its token stops working, and its leases end.
     */
    delete: operations['deleteClient'];
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/namespaces/{namespace}/clients/{name}/credential': {
    parameters: {
      query?: never;
      header?: never;
      path: {
        namespace: components['parameters']['Namespace'];
        name: components['parameters']['ObjectName'];
      };
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * Issue a new token for a client
     * @description The old token stops working at once. For an admin, the Client itself or its user.
     */
    post: operations['issueClientCredential'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/namespaces/{namespace}/access-policies': {
    parameters: {
      query?: never;
      header?: never;
      path: {
        namespace: components['parameters']['Namespace'];
      };
      cookie?: never;
    };
    /** List access policies */
    get: operations['listAccessPolicies'];
    put?: never;
    /**
     * Create an access policy
     * @description A namespace holds at most 200.
     */
    post: operations['createAccessPolicy'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/namespaces/{namespace}/access-policies/{name}': {
    parameters: {
      query?: never;
      header?: never;
      path: {
        namespace: components['parameters']['Namespace'];
        name: components['parameters']['ObjectName'];
      };
      cookie?: never;
    };
    /** Get an access policy */
    get: operations['getAccessPolicy'];
    /**
     * Replace the labels and spec of an access policy
     * @description One that was made with `kubectl` is changed there.
     */
    put: operations['updateAccessPolicy'];
    post?: never;
    /**
     * Delete an access policy
     * @description Granted leases run on.
     */
    delete: operations['deleteAccessPolicy'];
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/clusters/{cluster}/lease-namespaces': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** Wait for a change in the lease namespaces that are bound to a cluster */
    get: operations['listClusterLeaseNamespaces'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/clusters/{cluster}/lease-namespaces/{namespace}/sync': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * Report a namespace's changed objects, and get all of the hub's
     * @description Sending a report again is harmless. An object that is refused does not hold up the others.
     */
    post: operations['syncLeaseNamespace'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/clusters/{cluster}/lease-namespaces/{namespace}/history': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** List a namespace's ended leases, to mirror them */
    get: operations['listClusterLeaseHistory'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/clusters/{cluster}/lease-namespaces/{namespace}/credentials': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * Get the token for the Secret of a client or an exporter
     * @description A token that the hub knows only by its hash, or that has expired, is replaced by a new one.
     */
    post: operations['fetchClusterCredential'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/namespaces/{namespace}/import': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * Take over a namespace from another controller
     * @description One transaction, and safe to repeat. If an exporter, a client or a policy is refused, nothing is imported. A lease that is refused is left out.
     */
    post: operations['importLeaseNamespace'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/version': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** The version of Kubernetes whose Lease API the hub serves */
    get: operations['getKubernetesVersion'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/api': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** Discover Kubernetes' core API */
    get: operations['listKubernetesCoreVersions'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/api/v1/namespaces/{namespace}': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** Confirm a namespace, as kubectl does before it reports a missing Lease */
    get: operations['getKubernetesNamespace'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/apis': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** Discover the API groups */
    get: operations['listKubernetesGroups'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/apis/coordination.k8s.io': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** Discover the group's versions */
    get: operations['getCoordinationGroup'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/apis/coordination.k8s.io/v1': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** Discover the version's resources */
    get: operations['listCoordinationResources'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/openapi/v3': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** Discover the OpenAPI documents for kubectl */
    get: operations['listKubernetesSchemas'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/openapi/v3/apis/coordination.k8s.io/v1': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** The part of this contract that `kubectl apply` and `kubectl explain` read */
    get: operations['getCoordinationSchema'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/apis/coordination.k8s.io/v1/leases': {
    parameters: {
      query?: {
        /** @description Has no effect. Kubernetes clients send it with every request. */
        timeout?: components['parameters']['KubernetesTimeout'];
        /** @description Has no effect. */
        pretty?: components['parameters']['KubernetesPretty'];
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** List or watch the Leases of every namespace that the caller reaches */
    get: operations['listAllCoordinationLeases'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/apis/coordination.k8s.io/v1/namespaces/{namespace}/leases': {
    parameters: {
      query?: {
        /** @description Has no effect. Kubernetes clients send it with every request. */
        timeout?: components['parameters']['KubernetesTimeout'];
        /** @description Has no effect. */
        pretty?: components['parameters']['KubernetesPretty'];
      };
      header?: never;
      path: {
        namespace: components['parameters']['Namespace'];
      };
      cookie?: never;
    };
    /** List or watch a namespace's Leases */
    get: operations['listCoordinationLeases'];
    put?: never;
    /**
     * Create a Lease
     * @description A namespace holds at most 1,000 Leases, of at most 64 KiB each.
     */
    post: operations['createCoordinationLease'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/apis/coordination.k8s.io/v1/namespaces/{namespace}/leases/{name}': {
    parameters: {
      query?: {
        /** @description Has no effect. Kubernetes clients send it with every request. */
        timeout?: components['parameters']['KubernetesTimeout'];
        /** @description Has no effect. */
        pretty?: components['parameters']['KubernetesPretty'];
      };
      header?: never;
      path: {
        namespace: components['parameters']['Namespace'];
        name: components['parameters']['ObjectName'];
      };
      cookie?: never;
    };
    /** Read a Lease */
    get: operations['getCoordinationLease'];
    /**
     * Replace a Lease, to acquire, renew or release it
     * @description `metadata.resourceVersion` must be the current one, so of two callers that read the same version one gets 409. A Lease that does not exist is created, unless the body has a `uid`.
     */
    put: operations['replaceCoordinationLease'];
    post?: never;
    /** Delete a Lease */
    delete: operations['deleteCoordinationLease'];
    options?: never;
    head?: never;
    /**
     * Change part of a Lease
     * @description The patch applies to the current version, unless it sets `metadata.resourceVersion`. Server-side apply is refused with 415.
     */
    patch: operations['patchCoordinationLease'];
    trace?: never;
  };
  '/v1/tenants': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * List tenants across clusters
     * @description By cluster and name. A user sees their own and their teams'. An admin and a `ui` token see all.
     */
    get: operations['listAllTenants'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/tenant-clusters': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** List the clusters whose agent runs tenants */
    get: operations['listTenantClusters'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/clusters/{cluster}/tenants': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * List a cluster's tenants
     * @description By name. A user sees their own and their teams'. An admin and a `ui` token see all.
     */
    get: operations['listTenants'];
    put?: never;
    /**
     * Ask for a tenant
     * @description This needs the role operator, on the tenant's team or on the fleet. `owner` defaults to the caller, and `team` to the caller's only team. Another `owner`, `targetNamespace`, `vcluster.version` and `vcluster.valuesOverrides` are for admins. A quota that does not fit the team's budget is refused with 409 `budget_exceeded`.
     */
    post: operations['createTenant'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/clusters/{cluster}/tenants/{name}': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** Read a tenant */
    get: operations['getTenant'];
    put?: never;
    post?: never;
    /**
     * Delete a tenant with all its data
     * @description For its owner, its team's operators and admins. It stays in the phase `Deleting`, and keeps its name and its part of the budget, until it is gone from the cluster. A protected one is refused with 409 `deletion_protected`.
     */
    delete: operations['deleteTenant'];
    options?: never;
    head?: never;
    /**
     * Resize, extend, protect, put to sleep or wake a tenant
     * @description For its owner, its team's operators and admins. A field that is left out stays, also inside `resources` and `vcluster`. An empty string removes a field, and null removes `expiresAt`. A tenant that the hub does not manage is refused with 409 `read_only`.
     */
    patch: operations['updateTenant'];
    trace?: never;
  };
  '/v1/clusters/{cluster}/tenants/{name}/kubeconfig': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Download a tenant's kubeconfig
     * @description For its owner, its team's operators and admins. Each download is audited. Unless the tenant is Ready the answer is 409 `not_ready`.
     */
    get: operations['getTenantKubeconfig'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/clusters/{cluster}/tenants/{name}/usage': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * What a tenant's namespace used beside its quota
     * @description Over the last seven days, from the cluster's metrics store.
     */
    get: operations['getTenantUsage'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/clusters/{cluster}/tenants/{name}/adopt': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * Manage an orphaned tenant again
     * @description The hub takes over the spec that the tenant has in the cluster, whatever the budget says. An expiry that has passed is dropped.
     */
    post: operations['adoptTenant'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/tenant-budgets': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * List each team's budget and what is used of it
     * @description By team. Tenants without a team count for `unassigned`.
     */
    get: operations['listTenantBudgets'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/admin/tenant-budgets/{teamId}': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    /**
     * Cap the sum of a team's quotas
     * @description The cap holds across clusters. `unassigned` names the tenants without a team, and empty `limits` remove the budget. Below what is used, it changes no tenant and stops all growth.
     */
    put: operations['setTenantBudget'];
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/clusters/{cluster}/tenant-config': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** Wait for the tenants that the hub wants in a cluster */
    get: operations['getTenantConfig'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/clusters/{cluster}/tenant-status': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * Report every tenant in a cluster
     * @description Each report replaces the one before.
     */
    post: operations['reportTenants'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/ledger': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * What each team held, used and cost
     * @description One row for each team and period with anything in it. Periods are in UTC, weeks begin on Monday, and the first and the last are cut to the range. The range spans at most 400 days, and nothing is counted beyond now.
     */
    get: operations['getLedger'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
}
export type webhooks = Record<string, never>;
export interface components {
  schemas: {
    /** @description An error, as RFC 9457 describes it. */
    Problem: {
      /** Format: uri-reference */
      type?: string;
      /** @description The text of the HTTP status. */
      title?: string;
      status?: number;
      /** @description The cause and what to do about it. */
      detail?: string;
      /** @description The path of the request. */
      instance?: string;
      /**
       * @description A stable name for programs to test.
       * @example workload_not_found
       */
      code?: string;
    };
    /**
     * @description A length of time in Go's notation.
     * @example 1h30m
     */
    Duration: string;
    /**
     * @description An amount of CPU or memory in Kubernetes notation.
     * @example 200m
     */
    Quantity: string;
    Decimal: number;
    /**
     * @description The purpose of a change, not blank. The audit log keeps it.
     * @example Moving the cluster to a new region
     */
    ReasonText: string;
    ChangeReason: {
      reason: components['schemas']['ReasonText'];
    };
    /** @example lab */
    NamespaceName: string;
    /**
     * @description A name as Kubernetes allows it.
     * @example bench-1
     */
    ObjectName: string;
    /**
     * @description The id of a team. Workloads that no team owns have `unassigned`.
     * @example unassigned
     */
    TeamFilterValue: string;
    /**
     * @description Cluster, namespace, kind and name, joined by slashes.
     * @example prod-eu/shop/Deployment/storefront
     */
    WorkloadID: string;
    /**
     * @description The kind of the pods' top-most controller, such as `Deployment`, `Rollout` or `StrimziPodSet`. It is `Job` for a Job without an owner, and `Pod` for a pod without one.
     * @example Deployment
     */
    WorkloadKind: string;
    WorkloadRef: {
      namespace: string;
      kind: components['schemas']['WorkloadKind'];
      name: string;
    };
    /**
     * @description Whether a resource is ignored, only advised on, or changed automatically.
     * @enum {string}
     */
    Mode: 'off' | 'audit' | 'auto-patch';
    /** @enum {string} */
    ModeSource: 'global-default' | 'cluster-default' | 'policy' | 'annotation';
    /** @description Each mode, and the kind of layer that sets it. The built-in `audit` counts as a `global-default`. */
    EffectiveModes: {
      cpu: components['schemas']['Mode'];
      memory: components['schemas']['Mode'];
      cpuSource?: components['schemas']['ModeSource'];
      memorySource?: components['schemas']['ModeSource'];
    };
    /**
     * @description How far applying has come. A workload that no agent has reported is `Pending`.
     * @enum {string}
     */
    Phase: 'Pending' | 'Applying' | 'Applied' | 'Blocked' | 'RolledBack' | 'Released' | 'Deferred';
    /**
     * @description - `excluded`: both modes are `off`. It cannot be approved, and counts in no saving.
     *     - `uncertain`: a policy that selects by labels would turn a mode `off`, and no agent has reported the labels.
     *     - `included`: any other workload.
     * @enum {string}
     */
    Exclusion: 'excluded' | 'uncertain' | 'included';
    WorkloadHeader: {
      id: components['schemas']['WorkloadID'];
      cluster: components['schemas']['ClusterName'];
      namespace: string;
      kind: components['schemas']['WorkloadKind'];
      name: string;
      modes: components['schemas']['EffectiveModes'];
      phase: components['schemas']['Phase'];
      team?: components['schemas']['TeamFilterValue'];
      exclusion?: components['schemas']['Exclusion'];
      /** @description The policies that make `exclusion` uncertain. */
      mayBeExcludedBy?: string[];
      /** @description What the agent's next change would set, for the resources that `guardrails.maxChangePercent` keeps short of the recommendation. The agent's other guardrails may still hold it back. */
      nextStep?: components['schemas']['ContainerResources'][];
    };
    /** @description A workload in a list. The fields of the recommendation are absent while it has none. */
    WorkloadRow: components['schemas']['WorkloadHeader'] & {
      /** Format: uuid */
      recommendationID?: string;
      /** Format: date-time */
      generatedAt?: string;
      containers?: components['schemas']['ContainerRecommendation'][];
      confidence?: components['schemas']['Decimal'];
      riskFlags?: components['schemas']['RiskFlag'][];
      monthlySavingsUSD?: components['schemas']['Savings'];
      gpu?: components['schemas']['GPUUsage'];
      settings?: components['schemas']['ValueSettings'];
      hpa?: components['schemas']['HPACoordination'];
      facts?: components['schemas']['WorkloadFacts'];
      original?: components['schemas']['OriginalValues'];
      /** @description What the containers have now, where an agent reports it. */
      live?: components['schemas']['ContainerResources'][];
    };
    WorkloadList: {
      items: components['schemas']['WorkloadRow'][];
      /** @description The matches on all pages together. */
      total: number;
      /** @description Absent on the last page. */
      continue?: string;
    };
    WorkloadDetail: components['schemas']['WorkloadHeader'] & {
      /** Format: date-time */
      firstSeenAt?: string;
      /**
       * Format: date-time
       * @description When a run last found it or a report last changed it.
       */
      lastSeenAt?: string;
      recommendation?: components['schemas']['WorkloadRecommendation'];
      status?: components['schemas']['WorkloadStatus'];
      approval?: components['schemas']['Approval'];
      override?: components['schemas']['AdminPolicy'];
    };
    FacetCount: {
      value: string;
      count: number;
    };
    WorkloadFacets: {
      /** @description The workloads that pass every filter. */
      total: number;
      clusters: components['schemas']['FacetCount'][];
      namespaces: components['schemas']['FacetCount'][];
      kinds: components['schemas']['FacetCount'][];
      modes: components['schemas']['FacetCount'][];
      exclusions?: components['schemas']['FacetCount'][];
      riskFlags: components['schemas']['FacetCount'][];
      gpu?: components['schemas']['FacetCount'][];
      teams?: components['schemas']['FacetCount'][];
    };
    /** @description A time in Unix seconds, then the value at that time. */
    Point: number[];
    ContainerSeries: {
      name: string;
      /** @description The busiest pod. */
      usage: components['schemas']['Point'][];
      /** @description The mean of the pods. */
      usageAvg?: components['schemas']['Point'][];
      request: components['schemas']['Point'][];
      limit: components['schemas']['Point'][];
      /** @description The recommended request, as it stood just before the next point. */
      recommendation: components['schemas']['Point'][];
    };
    UsageSeries: {
      workloadId: components['schemas']['WorkloadID'];
      resource: components['schemas']['ResourceName'];
      /** @enum {string} */
      unit: 'cores' | 'bytes';
      /** Format: date-time */
      from: string;
      /** Format: date-time */
      to: string;
      step: components['schemas']['Duration'];
      containers: components['schemas']['ContainerSeries'][];
    };
    /** @description Each list is newest first and holds at most `limit` entries. */
    WorkloadHistory: {
      workloadId: components['schemas']['WorkloadID'];
      recommendations: components['schemas']['WorkloadRecommendation'][];
      events: components['schemas']['AuditEvent'][];
      configChanges?: components['schemas']['ConfigChange'][];
    };
    /** @enum {string} */
    ResourceName: 'cpu' | 'memory';
    /**
     * @description How much history is read and how much room is left above it.
     * @enum {string}
     */
    Profile: 'dev' | 'production' | 'high-availability';
    /**
     * @description - `throttled`: CPU was throttled in over 10 % of periods in the last week. CPU is never lowered.
     *     - `oom-killed`: killed for lack of memory in the last week. Memory is never lowered.
     *     - `restarting`: three or more restarts in the last week.
     *     - `hpa-coupled`: an autoscaler watches CPU or memory utilization, which depends on the request.
     *     - `sidecar`: a native sidecar or a well-known proxy.
     *     - `short-lived`: a Job or CronJob, or running less than half of the time.
     *     - `low-confidence`: confidence is under 0.5.
     *     - `jvm-fixed-heap`: the JVM's maximum heap is set by a flag and does not follow the memory limit.
     *     - `node-limited`: it needs more than its nodes have room for, and is advised what fits.
     *     - `policy-limited`: it needs more than the policy's `maxCPU` or `maxMemory`.
     * @enum {string}
     */
    RiskFlag:
      | 'throttled'
      | 'oom-killed'
      | 'restarting'
      | 'hpa-coupled'
      | 'sidecar'
      | 'short-lived'
      | 'low-confidence'
      | 'jvm-fixed-heap'
      | 'node-limited'
      | 'policy-limited';
    /** @description A resource that is absent is not set. */
    ResourceValues: {
      cpu?: components['schemas']['Quantity'];
      memory?: components['schemas']['Quantity'];
    };
    Resources: {
      requests?: components['schemas']['ResourceValues'];
      limits?: components['schemas']['ResourceValues'];
    };
    /** @description The choices that a recommendation was computed with. */
    ValueSettings: {
      profile?: components['schemas']['Profile'];
      /** @enum {string} */
      cpuLimits?: 'keep' | 'remove' | 'ratio';
      /**
       * @description With `ratio`, the limit as a multiple of the request.
       * @example 1.5
       */
      cpuLimitRatio?: string;
      /** @description When absent, a limit that equals its request stays equal, and no other is added or lowered. */
      memoryLimitEqualsRequest?: boolean;
      /** @description The resources whose mode is `off`. They stay as they are. */
      excluded?: components['schemas']['ResourceName'][];
      minRequests?: components['schemas']['ResourceValues'];
      maxRequests?: components['schemas']['ResourceValues'];
      /** @description In percent. When absent, 40 and 90. */
      hpaTargetBounds?: {
        min: number;
        max: number;
      };
    };
    /** @description An estimate in USD a month: the request given up, times its hourly price, the average number of replicas and 730 hours. It is negative where requests should rise. */
    Savings: {
      cpu: number;
      memory: number;
      total: number;
    };
    /** @description The two sides of a sum of `Savings`, which equals `savings` less `increases`. Each workload's CPU figure and its memory figure go to a side by their sign, so nothing here is negative. */
    SavingsSplit: {
      savings: components['schemas']['Savings'];
      increases: components['schemas']['Savings'];
    };
    /** @description How much usage data there was, for the container that had the most. */
    DataCoverage: {
      /** @description The share of the window's steps that have a sample. */
      ratio: number;
      window: components['schemas']['Duration'];
      covered?: components['schemas']['Duration'];
      /** Format: date-time */
      firstSample?: string;
      /** Format: date-time */
      lastSample?: string;
      samples?: number;
    };
    /** @description The prices behind the savings, after the cluster's fixed rates and discount. */
    RecommendationPricing: {
      /**
       * @description `metrics` when the cluster has priced nodes, whose mean is taken. `default` when it has none.
       * @enum {string}
       */
      source: 'metrics' | 'default';
      cpuCoreHourUSD: number;
      memoryGiBHourUSD: number;
      /** @description How many of the priced nodes took their price from each source. */
      rateSources?: components['schemas']['PricingRateSource'][];
      curPeriod?: components['schemas']['PricingPeriod'];
    };
    NodeGroupRecommendation: {
      /**
       * @description The nodes' allocatable CPU and memory, each rounded up to a power of two.
       * @example 4cpu-16Gi
       */
      name: string;
      averageReplicas?: number;
      containers: components['schemas']['ContainerRecommendation'][];
      confidence: components['schemas']['Decimal'];
      riskFlags: components['schemas']['RiskFlag'][];
      monthlySavingsUSD: components['schemas']['Savings'];
      dataCoverage: components['schemas']['DataCoverage'];
    };
    /** @description Present where a container uses markedly more CPU when it starts. Both amounts are medians over its starts. */
    StartupCPU: {
      /** @description How many were seen. */
      starts: number;
      peak: components['schemas']['Quantity'];
      settled: components['schemas']['Quantity'];
      /** @description Its starts get a boost, and are left out of its demand. */
      boosted?: boolean;
    };
    /** @description What was known of the workload, beside its containers and its autoscaler, when its change was planned. */
    WorkloadFacts: {
      /** @description Those that run once and are not sized. They count for the pod's requests and its QoS class. */
      initContainers?: components['schemas']['ContainerResources'][];
      nodeRoom?: components['schemas']['Resources'];
      jvm?: components['schemas']['JVMContainer'][];
      memoryTargets?: components['schemas']['MemoryTarget'][];
      /** @description Whether the pod template was read. If not, a JVM is known by its image alone, without its flags. */
      templateRead?: boolean;
      /** @description The source, such as a usage file, does not say what a container without requests has now. */
      requestsUnknown?: boolean;
    };
    /** @description What usage calls for, before any rule of safety. It is the input of the plan, and not for applying. Without any sample it has no `request`, `limit` or `peak`. */
    ResourceDemand: {
      request?: components['schemas']['Quantity'];
      limit?: components['schemas']['Quantity'];
      peak?: components['schemas']['Quantity'];
      history: components['schemas']['Duration'];
      /** @description There are too few samples to lower anything. */
      sparse?: boolean;
      /** @description What cures the throttling or the OOM kills, going by the values under which they happened. */
      starved?: {
        request?: components['schemas']['Quantity'];
        limit?: components['schemas']['Quantity'];
      };
    };
    /** @description Why a resource stops short of what its usage calls for. */
    HeldBack: {
      resource: components['schemas']['ResourceName'];
      /** @description Such as `ModeOff`, `TooLittleData`, `ShortHistory`, `Throttled`, `OOMKilled`, `JVMFixedHeap`, `RuntimeHeap`, `QoSClass`, `HPACoupled`, `NodeCapacity` or `PolicyMaximum`. */
      reason: string;
      message: string;
    };
    /** @description `recommended` is safe to apply as it stands, together with the workload's `hpa.recommendedTarget` where there is one. It repeats `current` for whatever should stay. */
    ContainerRecommendation: {
      name: string;
      /** @description Declared under `initContainers`, as native sidecars are. */
      init?: boolean;
      current: components['schemas']['Resources'];
      recommended: components['schemas']['Resources'];
      /** @description Limits that exist now and should go. */
      removeLimits?: components['schemas']['ResourceName'][];
      riskFlags?: components['schemas']['RiskFlag'][];
      monthlySavingsUSD?: components['schemas']['Savings'];
      explanation?: components['schemas']['ContainerExplanation'];
      startup?: components['schemas']['StartupCPU'];
      heldBack?: components['schemas']['HeldBack'][];
      demand?: {
        cpu?: components['schemas']['ResourceDemand'];
        memory?: components['schemas']['ResourceDemand'];
      };
    };
    WorkloadRecommendation: {
      /**
       * Format: uuid
       * @description New with every run, even when the values are the same.
       */
      id: string;
      workload: components['schemas']['WorkloadRef'];
      /** Format: date-time */
      generatedAt: string;
      /** @example percentile */
      strategyName?: string;
      settings: components['schemas']['ValueSettings'];
      averageReplicas?: number;
      containers: components['schemas']['ContainerRecommendation'][];
      confidence: components['schemas']['Decimal'];
      /** @description The flags of the workload and of all its containers. */
      riskFlags: components['schemas']['RiskFlag'][];
      monthlySavingsUSD: components['schemas']['Savings'];
      dataCoverage: components['schemas']['DataCoverage'];
      pricing?: components['schemas']['RecommendationPricing'];
      hpa?: components['schemas']['HPACoordination'];
      gpu?: components['schemas']['GPUUsage'];
      facts?: components['schemas']['WorkloadFacts'];
      /** @description For a DaemonSet whose use follows the size of the node, smallest nodes first. The agent applies these. `containers` then has the values for a manifest, which fit every node. */
      nodeGroups?: components['schemas']['NodeGroupRecommendation'][];
    };
    RecommendationList: {
      cluster: components['schemas']['ClusterName'];
      items: components['schemas']['WorkloadRecommendation'][];
      /** @description Absent on the last page. */
      continue?: string;
      /** @description From `allot report`: what it left out or could not check. */
      warnings?: string[];
    };
    /** @description A utilization target is a share of the request, so a new request needs a new target for the autoscaler to scale as it does today. Apply `recommendedTarget` together with the requests. With a `skipReason` there is no such target, and the requests that it depends on stay as they are. */
    HPACoordination: {
      name: string;
      metric: components['schemas']['ResourceName'];
      /** @description The one container that it watches, for a `ContainerResource` metric. */
      container?: string;
      /** @description All the resources whose requests it depends on. */
      resources?: components['schemas']['ResourceName'][];
      /** @description In percent. */
      currentTarget: number;
      /** @description In percent. */
      recommendedTarget?: number;
      minReplicas?: number;
      maxReplicas?: number;
      /**
       * @description - `unsupported-metrics`: it scales on more than this one metric.
       *     - `max-replicas-reached`: it ran at its maximum during the window.
       *     - `missing-request`: a container has no request for the metric.
       *     - `target-out-of-bounds`: a target within 40 to 90 % would need a request that is unsafely low.
       * @enum {string}
       */
      skipReason?: 'max-replicas-reached' | 'unsupported-metrics' | 'missing-request' | 'target-out-of-bounds';
    };
    RecomputeAccepted: {
      /** Format: uuid */
      runId: string;
      cluster?: components['schemas']['ClusterName'];
      /** Format: date-time */
      requestedAt: string;
      /** @description The same request was already waiting, and this reply describes that one. */
      coalesced: boolean;
    };
    /** @description How the values came about. Present in a workload's detail and in `allot report`. */
    ContainerExplanation: {
      profile: components['schemas']['Profile'];
      strategyName: string;
      window: components['schemas']['Duration'];
      cpu?: components['schemas']['ResourceExplanation'];
      memory?: components['schemas']['ResourceExplanation'];
      confidenceFactors?: components['schemas']['ConfidenceFactors'];
      /** @description For each resource that has usage. Absent from recommendations of earlier versions. */
      trial?: {
        cpu?: components['schemas']['ResourceTrial'];
        memory?: components['schemas']['ResourceTrial'];
      };
    };
    /** @description The usage of the busiest pod at each step of the window. Empty when there was no data. */
    UsageStats: {
      p50?: components['schemas']['Quantity'];
      p95?: components['schemas']['Quantity'];
      p99?: components['schemas']['Quantity'];
      max?: components['schemas']['Quantity'];
    };
    /** @description The request is `base` plus the `margin` and any `growth`, rounded up to `roundedTo`, unless a note says otherwise. */
    ResourceExplanation: {
      /**
       * @description What `base` measures.
       * @example p95
       */
      statistic: string;
      observed: components['schemas']['UsageStats'];
      base?: components['schemas']['Quantity'];
      /** @description 0.3 adds 30 %. */
      margin?: number;
      /** @description With `adaptive`, for memory. The share of `base` by which last week's peak passed the median. */
      burstiness?: number;
      growth?: components['schemas']['Quantity'];
      roundedTo?: components['schemas']['Quantity'];
      /** @example equals request */
      limitRule?: string;
      notes?: string[];
      jvm?: components['schemas']['JVMExplanation'];
    };
    /** @description How the same rule, computed without the last `days`, would have fared in them. It has either `skipReason` or all the other fields. */
    ResourceTrial: {
      /** @enum {string} */
      skipReason?: 'too-little-history' | 'no-recent-usage';
      days?: number;
      request?: components['schemas']['Quantity'];
      peak?: components['schemas']['Quantity'];
      /** @description The share of the steps with usage above `request`. */
      timeAbove?: number;
      /** @description The days with such a step. */
      daysAbove?: number;
    };
    /** @description The HorizontalPodAutoscaler of a workload. Where there are several, their metrics stand together. */
    Autoscaler: {
      name: string;
      metrics: {
        /** @example cpu */
        name: string;
        /**
         * @description Only `utilization` depends on a request.
         * @example utilization
         */
        type: string;
        target: number;
        /** @description The one container that it watches. */
        container?: string;
      }[];
      minReplicas?: number;
      maxReplicas?: number;
    };
    /** @description How much memory a container's runtime has been told that it has. */
    MemoryTarget: {
      /** @description Of the container. */
      name: string;
      /** @description The variable or the flag. Without a `size`, it could not be read. */
      setting: string;
      size?: components['schemas']['Quantity'];
    };
    /** @description The heap flags of a container that runs a JVM. An absent one is left to the JVM's default. */
    JVMContainer: {
      name: string;
      detectedBy: components['schemas']['JVMEvidence'][];
      maxHeap?: components['schemas']['Quantity'];
      initialHeap?: components['schemas']['Quantity'];
      maxRAMPercentage?: number;
      maxRAM?: components['schemas']['Quantity'];
      /** @description Where there may be flags that could not be read, such as a variable whose value is in a ConfigMap. */
      unresolved?: string[];
    };
    /** @enum {string} */
    JVMEvidence: 'image' | 'command' | 'env';
    /** @description The least memory that leaves a JVM the heap it needs. */
    JVMExplanation: {
      /**
       * @description `fixed` by `-Xmx`, a `percentage` of the limit by a flag, or the `default` quarter of the limit.
       * @enum {string}
       */
      heapSizing: 'fixed' | 'percentage' | 'default';
      detectedBy: components['schemas']['JVMEvidence'][];
      /**
       * @description With `image` the flags are unknown, so the memory limit is not lowered.
       * @enum {string}
       */
      source?: 'agent' | 'image';
      maxRAMPercentage?: number;
      maxHeapBefore?: components['schemas']['Quantity'];
      maxHeapAfter?: components['schemas']['Quantity'];
      heapNeed?: components['schemas']['Quantity'];
      nonHeap?: components['schemas']['Quantity'];
      floor?: components['schemas']['Quantity'];
    };
    ConfidenceFactor: {
      score: components['schemas']['Decimal'];
      weight: components['schemas']['Decimal'];
    };
    /** @description A container's confidence is the weighted sum of three scores: the share of the window that was observed, that time against a week, and the steadiness of usage. A workload has that of its weakest container. */
    ConfidenceFactors: {
      coverage: components['schemas']['ConfidenceFactor'];
      samples: components['schemas']['ConfidenceFactor'];
      variance: components['schemas']['ConfidenceFactor'];
      confidence: components['schemas']['Decimal'];
    };
    /**
     * @description By the 95th percentile over the window: `idle` under 5 % utilization; `under-used` under 40 % utilization or under 30 % of the GPU's memory; otherwise `ok`. `no-data` when the DCGM exporter reports nothing for the pods.
     * @enum {string}
     */
    GPUStatus: 'idle' | 'under-used' | 'ok' | 'no-data';
    /**
     * @description A GPU status, or `any` for all workloads with GPUs.
     * @enum {string}
     */
    GPUFilter: 'any' | 'idle' | 'under-used' | 'ok' | 'no-data';
    /** @enum {string} */
    GPUSuggestionKind: 'time-slicing' | 'mig' | 'smaller-gpu' | 'scale-to-zero';
    GPUSuggestion: {
      kind: components['schemas']['GPUSuggestionKind'];
      message: string;
      /** @description The model that `smaller-gpu` proposes. */
      targetModel?: string;
      monthlySavingsUSD?: number;
    };
    /** @description How well a workload uses its NVIDIA GPUs. Advice only, and never counted in `Savings`. */
    GPUUsage: {
      status: components['schemas']['GPUStatus'];
      /** @description The most that one pod asks for. */
      gpusPerPod: number;
      /** @description What all pods hold now. */
      gpus: number;
      pods: number;
      model?: string;
      window?: components['schemas']['Duration'];
      samples: number;
      utilizationP95?: number;
      utilizationAvg?: number;
      /** @description On the fullest GPU. */
      memoryUsedP95Bytes?: number;
      /** @description Of one GPU. */
      memoryTotalBytes?: number;
      memoryUtilizationP95?: number;
      /** @description Without a GPU price for any of the nodes, the costs are 0. */
      priced: boolean;
      monthlyCostUSD: number;
      perPodMonthlyCostUSD: number;
      /** @description The cost of the time that the GPUs sit unused. */
      unusedMonthlyCostUSD: number;
      suggestions: components['schemas']['GPUSuggestion'][];
    };
    ModeCounts: {
      off: number;
      audit: number;
      'auto-patch': number;
    };
    /** @description In cores or bytes, counting every replica. `used` is the mean of the last day. */
    ResourceTotals: {
      requested: number;
      used: number;
      recommended: number;
    };
    Summary: {
      workloads: number;
      workloadsByMode: {
        cpu: components['schemas']['ModeCounts'];
        memory: components['schemas']['ModeCounts'];
      };
      workloadsByRiskFlag: {
        [key: string]: number;
      };
      workloadsByPhase?: {
        [key: string]: number;
      };
      cpu: components['schemas']['ResourceTotals'];
      memory: components['schemas']['ResourceTotals'];
      monthlySavingsUSD: components['schemas']['Savings'];
      monthlySplitUSD?: components['schemas']['SavingsSplit'];
      /** @description Those with both modes `off`. */
      excludedWorkloads?: number;
      /**
       * Format: date-time
       * @description The latest run that succeeded.
       */
      lastRecommenderRunAt?: string;
    };
    ClusterSummary: components['schemas']['Summary'] & {
      cluster: components['schemas']['ClusterName'];
    };
    FleetSummary: {
      /** Format: date-time */
      generatedAt: string;
      /** @description The totals include the generated sample fleet. */
      sample?: boolean;
      fleet: components['schemas']['Summary'];
      clusters: components['schemas']['ClusterSummary'][];
      /** @description Each team that the caller sees, by id, then `unassigned` if it has workloads. Absent until there is a team. */
      teams?: components['schemas']['TeamSummary'][];
    };
    SavingsPoint: {
      /**
       * Format: date-time
       * @description The start of the bucket.
       */
      time: string;
      cpu: number;
      memory: number;
      total: number;
    };
    SavingsTrend: {
      /** Format: date-time */
      from: string;
      /** Format: date-time */
      to: string;
      step: components['schemas']['Duration'];
      series: {
        /** @description When grouped by cluster. */
        cluster?: string;
        /** @description When grouped by team. */
        team?: string;
        points: components['schemas']['SavingsPoint'][];
      }[];
    };
    /**
     * @description Lower-case letters, digits and inner hyphens; at most 63 characters.
     * @example prod-eu
     */
    ClusterName: string;
    /** @enum {string} */
    Environment: 'prod' | 'non-prod';
    /**
     * @description Whether the cluster's policies are kept in the hub, in Git, or in both.
     * @enum {string}
     */
    ClusterPolicySource: 'hub' | 'git' | 'both';
    /** @description The scrape jobs that should supply the metrics. They are named when a metric is missing. */
    MetricsJobNames: {
      cadvisor?: string[];
      kubeStateMetrics?: string[];
    };
    /** @description Which series in which store belong to a cluster. Without one, a cluster is read from `local` where the label `cluster` equals its name. */
    MetricsBinding: {
      /** @description `local` is the store at `--prometheus-url`. */
      datasourceId: string;
      /** @description Empty for a store that holds this cluster alone. */
      clusterLabel: string;
      /** @description Defaults to the cluster's name. */
      clusterLabelValue?: string;
      /** @description PromQL label matchers that every query adds. */
      extraMatchers?: string[];
      jobNames?: components['schemas']['MetricsJobNames'];
    };
    /** @description How the cluster's latest recommender run ended. A failed run leaves the earlier results in place. */
    RecommenderRun: {
      /** Format: date-time */
      finishedAt: string;
      succeeded: boolean;
      error?: string;
      /** @description What the run left out or could not check. */
      warnings: string[];
    };
    AgentConfigSync: {
      /** Format: date-time */
      lastHeartbeatAt?: string;
      agentVersion?: string;
      /**
       * Format: date-time
       * @description Accurate to 15 seconds.
       */
      lastConfigPullAt?: string;
      /** @description A digest of the settings that concern the cluster's agent. */
      configVersion: string;
      /** @description The version that the agent last said it follows. */
      appliedConfigVersion?: string;
      /** @description The two versions are the same. */
      inSync: boolean;
      /** @description The agent follows another epoch than this database's, and holds still until an admin confirms. */
      epochChanged?: boolean;
    };
    /** @enum {string} */
    ReadinessState: 'Registered' | 'AgentConnected' | 'MetricsOK' | 'ReadyAudit' | 'AutomationReady';
    /** @description How close the cluster is to automatic changes. A check without a result counts as not passing. */
    ReadinessSummary: {
      state: components['schemas']['ReadinessState'];
      /** @description The blocking checks that do not pass. */
      blocking: number;
      /** @description The checks of severity `warning` that found a fault. */
      warnings: number;
      /**
       * Format: date-time
       * @description The time of the newest result.
       */
      checkedAt?: string;
    };
    ClusterInfo: {
      name: components['schemas']['ClusterName'];
      description?: string;
      /** @description Part of the generated sample fleet. */
      sample?: boolean;
      /** Format: date-time */
      createdAt?: string;
      /**
       * Format: date-time
       * @description The latest call with one of its agent tokens.
       */
      lastHeartbeatAt?: string;
      /**
       * @description `stale` after ten minutes without a heartbeat.
       * @enum {string}
       */
      agentStatus: 'connected' | 'stale' | 'never';
      environment?: components['schemas']['Environment'];
      owner?: string;
      policySource?: components['schemas']['ClusterPolicySource'];
      agentVersion?: string;
      /** @description The cluster or the whole fleet is paused. */
      paused?: boolean;
      automation?: components['schemas']['Automation'];
      configSync?: components['schemas']['AgentConfigSync'];
      readiness?: components['schemas']['ReadinessSummary'];
      lastRun?: components['schemas']['RecommenderRun'];
      counts: {
        workloads: number;
        withRecommendation: number;
        autoPatch: number;
        blocked: number;
      };
    };
    ClusterList: {
      items: components['schemas']['ClusterInfo'][];
    };
    ClusterAdmin: {
      name: components['schemas']['ClusterName'];
      description: string;
      /** @description Part of the generated sample fleet. */
      sample?: boolean;
      environment?: components['schemas']['Environment'];
      owner: string;
      policySource: components['schemas']['ClusterPolicySource'];
      provider?: string;
      region?: string;
      metrics: components['schemas']['MetricsBinding'];
      version: number;
      /** Format: date-time */
      createdAt?: string;
      /** Format: date-time */
      updatedAt?: string;
      updatedBy?: components['schemas']['Actor'];
      automation: components['schemas']['Automation'];
      /** @description The cluster or the whole fleet is paused. */
      paused: boolean;
      policyInventory?: components['schemas']['ClusterPolicyInventory'];
      /**
       * Format: date-time
       * @description Set once it is removed. A removed cluster is not found.
       */
      deletedAt?: string;
      agent: components['schemas']['AgentConfigSync'];
      readiness: components['schemas']['ReadinessSummary'];
    };
    ClusterUpdate: {
      description?: string;
      environment?: components['schemas']['Environment'];
      owner?: string;
      policySource?: components['schemas']['ClusterPolicySource'];
      provider?: string;
      region?: string;
      metrics?: components['schemas']['MetricsBinding'];
      reason: components['schemas']['ReasonText'];
    };
    /** @description `policySource` defaults to `both`. */
    ClusterCreate: {
      name: components['schemas']['ClusterName'];
      description?: string;
      environment: components['schemas']['Environment'];
      owner?: string;
      policySource?: components['schemas']['ClusterPolicySource'];
      provider?: string;
      region?: string;
      metrics?: components['schemas']['MetricsBinding'];
      /** @default true */
      createAgentToken?: boolean;
      reason: components['schemas']['ReasonText'];
    };
    ClusterCreated: {
      cluster: components['schemas']['ClusterAdmin'];
      agentToken?: components['schemas']['TokenCreated'];
    };
    /** @description The rules. A field that is not set comes from the cluster's defaults, the global ones, or the built-in value. */
    RightsizingPolicySpec: {
      selector?: components['schemas']['PolicySelector'];
      /** @description Of the policies that select a workload, only the one with the highest priority is used. A tie goes to the name that sorts first. 0 if unset. */
      priority?: number;
      /**
       * @description How much history and headroom go into a recommendation: dev reads 7 days, production 14 and high-availability 28. Built in: production.
       * @enum {string}
       */
      profile?: 'dev' | 'production' | 'high-availability';
      cpu?: components['schemas']['CPUPolicy'];
      memory?: components['schemas']['MemoryPolicy'];
      apply?: components['schemas']['ApplyPolicy'];
      guardrails?: components['schemas']['Guardrails'];
      hpa?: components['schemas']['HPAPolicy'];
      jvm?: components['schemas']['JVMPolicy'];
    };
    /** @description The workloads that the policy is for. Every criterion that is set must hold; none selects all. */
    PolicySelector: {
      /** @description Names of namespaces, or globs with *, ? and [a-z]. One of them must match. */
      namespaces?: string[];
      /** @description Names or globs of namespaces to leave out, even if namespaces matches them. */
      excludeNamespaces?: string[];
      /** @description Labels that the workload itself must carry. Those of its pod template do not count. */
      matchLabels?: {
        [key: string]: string;
      };
      /** @description Kinds of workload, such as Deployment or StrimziPodSet. One of them must match. */
      kinds?: string[];
      /** @description Single workloads by their exact names. One of them must match. */
      workloads?: components['schemas']['NamespacedWorkloadRef'][];
    };
    NamespacedWorkloadRef: {
      /** @description The kind of the workload. */
      kind: string;
      /** @description The namespace of the workload. */
      namespace: string;
      /** @description The name of the workload. */
      name: string;
    };
    /** @description How CPU is sized. */
    CPUPolicy: {
      /**
       * @description What happens to CPU recommendations. "off" ignores them, "audit" reports them and changes nothing, and "auto-patch" applies them. Built in: audit.
       * @enum {string}
       */
      mode?: 'off' | 'audit' | 'auto-patch';
      /**
       * @description What happens to CPU limits. "keep" leaves them, "remove" deletes them, and "ratio" sets them to limitRatio times the request. Built in: keep.
       * @enum {string}
       */
      limits?: 'keep' | 'remove' | 'ratio';
      /**
       * @description The limit as a multiple of the request, such as "2" or "1.5". Goes with limits "ratio" only.
       * @example 1.5
       */
      limitRatio?: string;
      /**
       * @description How many times its CPU a new pod gets until it is ready, from "1" to "10". It needs the webhook and the mode auto-patch. Built in: "1", which is no boost.
       * @example 3
       */
      startupBoost?: string;
    };
    /** @description How memory is sized. */
    MemoryPolicy: {
      /**
       * @description What happens to memory recommendations. "off" ignores them, "audit" reports them and changes nothing, and "auto-patch" applies them. Built in: audit.
       * @enum {string}
       */
      mode?: 'off' | 'audit' | 'auto-patch';
      /** @description With true, the memory limit is set to the request. With false, it stays or rises. Unset, a limit that equals its request stays equal, and no other is added or lowered. */
      limitEqualsRequest?: boolean;
    };
    /** @description How and when changes are made. */
    ApplyPolicy: {
      strategy?: components['schemas']['Strategy'];
      /**
       * @description How long a node may put off an in-place resize before a rollout takes its place. Built in: 10m.
       * @example 10m
       */
      fallbackAfter?: string;
      /** @description When the deferred strategy may roll out. With no window it never does. Replaces the list of a lower layer. */
      maintenanceWindows?: components['schemas']['TimeWindow'][];
      /** @description When nothing is changed, except by a rollback. Replaces the list of a lower layer. */
      freezeWindows?: components['schemas']['TimeWindow'][];
    };
    /**
     * @description "in-place" resizes running pods, "rollout" changes the pod template, and "deferred" changes the template during a maintenance window. Built in: in-place.
     * @enum {string}
     */
    Strategy: 'in-place' | 'rollout' | 'deferred';
    /** @description A recurring window (schedule and duration) or a single one (start and end). */
    TimeWindow: {
      /** @description When the window opens, written as for a CronJob: five fields such as "0 2 * * sat", or @hourly, @daily, @midnight, @weekly, @monthly, @yearly or @annually. */
      schedule?: string;
      /**
       * @description How long the window stays open each time, such as 4h.
       * @example 4h
       */
      duration?: string;
      /**
       * Format: date-time
       * @description The first moment of a single window, such as 2026-11-27T00:00:00Z.
       */
      start?: string;
      /**
       * Format: date-time
       * @description The moment at which a single window is over.
       */
      end?: string;
      /** @description The IANA time zone in which the schedule is read, such as Europe/Berlin. UTC if unset. */
      timeZone?: string;
    };
    /** @description What must hold before a change, and what undoes one. */
    Guardrails: {
      /**
       * @description How much usage history a workload needs before it is changed. Built in: 168h.
       * @example 168h
       */
      learningPeriod?: string;
      /**
       * @description The lowest confidence, from "0" to "1", at which a recommendation is applied. Built in: "0.7".
       * @example 0.7
       */
      minConfidence?: string;
      /** @description How far one change may lower a request or limit. Increases are not capped. Built in: 50. */
      maxChangePercent?: number;
      /**
       * @description The smallest CPU request that is set. Built in: 10m.
       * @example 10m
       */
      minCPU?: string;
      /**
       * @description The smallest memory request that is set. Built in: 32Mi.
       * @example 32Mi
       */
      minMemory?: string;
      /**
       * @description The largest CPU request that is set for a container. Built in: none.
       * @example 4
       */
      maxCPU?: string;
      /**
       * @description The largest memory request that is set for a container. It never takes a limit under what the container uses. Built in: none.
       * @example 8Gi
       */
      maxMemory?: string;
      /**
       * @description The least time between two changes to a workload. Built in: 24h.
       * @example 24h
       */
      cooldown?: string;
      rollback?: components['schemas']['RollbackPolicy'];
    };
    /** @description The signs of harm that undo a change. They are counted from the change, over all pods. */
    RollbackPolicy: {
      /**
       * @description How long a workload is watched after a change. Built in: 30m.
       * @example 30m
       */
      watchDuration?: string;
      /** @description The number of OOM kills that restores memory. Built in: 1. */
      oomKills?: number;
      /** @description The number of container restarts that restores all that was changed. Built in: 3. */
      restarts?: number;
      /**
       * @description The share of throttled CPU periods, from "0" to "1", that restores CPU. Built in: "0.25".
       * @example 0.25
       */
      throttlingRatio?: string;
      /** @description The application's own measure of health. A value out of bounds during the watch restores all that was changed, and without data the watch does not end. Replaces that of a lower layer. */
      health?: {
        /**
         * @description PromQL, such as an error rate. $namespace and $workload stand for the workload's own. It sees only series of that cluster and namespace. "" turns off a lower layer's query.
         * @example sum(rate(http_errors_total{service="$workload"}[2m]))
         */
        query?: string;
        /**
         * @description The lowest healthy value, such as "0.99".
         * @example 0
         */
        min?: string;
        /**
         * @description The highest healthy value, such as "0.01".
         * @example 0.01
         */
        max?: string;
      };
    };
    /** @description What to do when a HorizontalPodAutoscaler scales on a resource that is being sized. */
    HPAPolicy: {
      /** @description Whether the autoscaler's target moves with the request, so that it scales at the same load as before. Otherwise the change is blocked. Built in: false. */
      coordinate?: boolean;
      targetBounds?: components['schemas']['HPATargetBounds'];
    };
    /** @description The range within which the target may move. */
    HPATargetBounds: {
      /** @description The lowest target, in percent. Built in: 40. */
      minUtilization?: number;
      /** @description The highest target, in percent. Built in: 90. */
      maxUtilization?: number;
    };
    /** @description Care for runtimes that size their heap once, at start. */
    JVMPolicy: {
      /** @description Whether JVM and Python containers are recognized, so that their memory is resized in place only if that restarts them. Built in: true. */
      detect?: boolean;
    };
    /**
     * @description From the lowest layer to the highest:
     *     - `global-default`: one for the fleet, named `ro-global-defaults`, of priority 0.
     *     - `cluster-default`: one for each cluster, named `ro-cluster-defaults`, of priority 10.
     *     - `policy`: has a name, a selector and a priority from 1 to 899999. Of those that match, only the highest counts.
     *     - `workload-override`: one for each workload, named `ro-override-` and a digest, of priority 900000.
     * @enum {string}
     */
    HubPolicyType: 'global-default' | 'cluster-default' | 'policy' | 'workload-override';
    /**
     * @description `hub` for a policy that the hub sent; `git` for one that reached the cluster in any other way.
     * @enum {string}
     */
    PolicyOrigin: 'hub' | 'git';
    /** @description A write that newly allows automatic changes in a cluster below `AutomationReady` is refused with 409 `cluster_not_automation_ready`. With this an admin passes, and the audit log says so. */
    OverrideReadiness: boolean;
    /** @description A `policy` needs `name` and `spec.priority`. For the two default types the hub sets both, and they take no selector. Overrides are written through their workload. */
    PolicyInput: {
      type: components['schemas']['HubPolicyType'];
      /**
       * @description A DNS subdomain that does not start with `ro-`.
       * @example payments
       */
      name?: string;
      description?: string;
      /** @description None means all. A `cluster-default` has exactly one. */
      clusters?: string[];
      spec: components['schemas']['RightsizingPolicySpec'];
      overrideReadiness?: components['schemas']['OverrideReadiness'];
      reason: components['schemas']['ReasonText'];
    };
    /** @description The hub sets the spec's `selector` and `priority`, and refuses a spec that has either. */
    WorkloadOverrideInput: {
      description?: string;
      spec: components['schemas']['RightsizingPolicySpec'];
      overrideReadiness?: components['schemas']['OverrideReadiness'];
      reason: components['schemas']['ReasonText'];
    };
    PolicyRevert: {
      /** @description The version whose content comes back. */
      version: number;
      overrideReadiness?: components['schemas']['OverrideReadiness'];
      reason: components['schemas']['ReasonText'];
    };
    /** @description A policy that the hub owns. */
    AdminPolicy: {
      /** Format: uuid */
      id: string;
      type: components['schemas']['HubPolicyType'];
      /** @description Also the name of its RightsizingPolicy in each cluster. */
      name: string;
      description?: string;
      /** @description Repeats `spec.priority`. */
      priority: number;
      /** @description None means all. */
      clusters: string[];
      workloadId?: components['schemas']['WorkloadID'];
      spec: components['schemas']['RightsizingPolicySpec'];
      version: number;
      /** Format: date-time */
      createdAt: string;
      createdBy: components['schemas']['Actor'];
      /** Format: date-time */
      updatedAt: string;
      updatedBy: components['schemas']['Actor'];
      /** Format: date-time */
      deletedAt?: string;
    };
    AdminPolicyList: {
      items: components['schemas']['AdminPolicy'][];
    };
    /** @description A policy as one change left it. */
    PolicyVersion: {
      version: number;
      /** @enum {string} */
      operation: 'create' | 'update' | 'delete' | 'revert';
      /** @description The version that a `revert` brought back. */
      revertedFrom?: number;
      name: string;
      description?: string;
      priority: number;
      clusters: string[];
      spec: components['schemas']['RightsizingPolicySpec'];
      deleted: boolean;
      /** Format: date-time */
      createdAt: string;
      actor: components['schemas']['Actor'];
      reason: string;
    };
    PolicyVersionList: {
      items: components['schemas']['PolicyVersion'][];
      /** @description Absent on the last page. */
      continue?: string;
    };
    /** @description A RightsizingPolicy in a cluster, or a hub policy that the agent did not write there. */
    PolicyInventoryItem: {
      name: string;
      source: components['schemas']['PolicyOrigin'];
      priority: number;
      /** @description 0 when it was not written. */
      generation: number;
      valid: boolean;
      /** @description What is wrong with it. */
      message?: string;
      /** Format: uuid */
      hubPolicyId?: string;
      hubVersion?: number;
      hubPolicyType?: components['schemas']['HubPolicyType'];
      /** @description The workloads for which it won or is the override. */
      matchedWorkloads?: number;
      spec?: components['schemas']['RightsizingPolicySpec'];
    };
    ClusterPolicyInventory: {
      cluster: components['schemas']['ClusterName'];
      /**
       * Format: date-time
       * @description Absent until the agent has sent one.
       */
      reportedAt?: string;
      /** @description The configuration that the agent followed then. */
      configVersion?: string;
      items: components['schemas']['PolicyInventoryItem'][];
    };
    PolicyInventoryList: {
      items: components['schemas']['ClusterPolicyInventory'][];
    };
    /**
     * @description Where a setting can come from. A later one beats an earlier one, field by field. `cluster-default-chart` is what the agent itself was configured with.
     * @enum {string}
     */
    LayerSource:
      | 'built-in'
      | 'global-default'
      | 'cluster-default-chart'
      | 'cluster-default'
      | 'policy'
      | 'workload-override'
      | 'annotation';
    PolicyLayer: {
      source: components['schemas']['LayerSource'];
      /** @description The policy's name or the annotation's key. */
      name?: string;
      origin?: components['schemas']['PolicyOrigin'];
      /**
       * Format: uuid
       * @description For a policy that the hub owns.
       */
      policyId?: string;
      priority?: number;
      /** @description False when it matches but lost to another or is invalid. */
      applied: boolean;
      /** @description Why it is not applied. */
      note?: string;
      spec?: components['schemas']['RightsizingPolicySpec'];
    };
    EffectiveField: {
      /** @example guardrails.cooldown */
      path: string;
      /** @description A list is written as JSON. */
      value: string;
      source: components['schemas']['LayerSource'];
      /** @description The policy or annotation that set it. */
      name?: string;
    };
    /** @description `modes` follows from the policies as they are now. `agentModes` is what the agent last reported, and lags until it has pulled a change. */
    EffectivePolicy: {
      workloadId: components['schemas']['WorkloadID'];
      /** @description From the lowest to the highest. */
      layers: components['schemas']['PolicyLayer'][];
      /** @description Sorted by path. */
      fields: components['schemas']['EffectiveField'][];
      modes: components['schemas']['EffectiveModes'];
      agentModes?: components['schemas']['EffectiveModes'];
      /** @description The policy that won in the agent's last report. */
      agentPolicy?: string;
      /** @description What only an agent can tell, and none has reported. The result assumes that there are none. */
      unknownCriteria?: ('labels' | 'annotations' | 'cluster-policies')[];
      /** @description What was skipped or had to be assumed. */
      warnings?: string[];
    };
    /** @description A policy that is not stored. The rules of `PolicyInput` and `WorkloadOverrideInput` hold. */
    PolicyDraft: {
      type: components['schemas']['HubPolicyType'];
      name?: string;
      description?: string;
      clusters?: string[];
      /** @description A `workload-override` needs it. */
      workloadId?: string;
      spec: components['schemas']['RightsizingPolicySpec'];
    };
    /** @description `upsert` needs `policy`, which replaces the one with `policyId` or else is added. An override also replaces the one that its workload has. `delete` needs `policyId`. */
    PolicyChange: {
      /** @enum {string} */
      op: 'upsert' | 'delete';
      /** Format: uuid */
      policyId?: string;
      policy?: components['schemas']['PolicyDraft'];
    };
    PreviewRequest: {
      /** @description Taken in order. */
      changes: components['schemas']['PolicyChange'][];
      /**
       * @description Cuts `items` but no total.
       * @default 200
       */
      limit?: number;
    };
    ImpactItem: {
      workloadId: components['schemas']['WorkloadID'];
      cluster: components['schemas']['ClusterName'];
      namespace: string;
      kind: components['schemas']['WorkloadKind'];
      name: string;
      before: components['schemas']['EffectiveModes'];
      after: components['schemas']['EffectiveModes'];
      /** @description The policy that wins now. */
      policyBefore?: string;
      /** @description The policy that would win. */
      policyAfter?: string;
      monthlySavingsUSD?: components['schemas']['Savings'];
    };
    /** @description The two sums count each resource by itself, where its mode enters or leaves `auto-patch`. */
    ImpactPreview: {
      workloadsEvaluated: number;
      /** @description Those with another CPU or memory mode afterwards. */
      workloadsChanged: number;
      savingsIntoAutoPatchUSD: components['schemas']['Savings'];
      savingsOutOfAutoPatchUSD: components['schemas']['Savings'];
      splitIntoAutoPatchUSD?: components['schemas']['SavingsSplit'];
      splitOutOfAutoPatchUSD?: components['schemas']['SavingsSplit'];
      /** @description The changed workloads, largest savings first. */
      items: components['schemas']['ImpactItem'][];
      truncated: boolean;
      /** @description Changes that were left out, and what had to be assumed. */
      warnings?: string[];
    };
    /** @description Whether one cluster, or the fleet, is paused. */
    Automation: {
      paused: boolean;
      reason?: string;
      by?: components['schemas']['Actor'];
      /**
       * Format: date-time
       * @description When this was set.
       */
      since?: string;
      /**
       * Format: date-time
       * @description When the hub will end the pause.
       */
      resumeAt?: string;
      /** @description 0 until it is first changed. */
      version: number;
    };
    AutomationUpdate: {
      paused: boolean;
      /**
       * Format: date-time
       * @description For a pause, and in the future. Without it the pause lasts until it is ended.
       */
      resumeAt?: string;
      reason: components['schemas']['ReasonText'];
    };
    FleetAutomation: {
      fleet: components['schemas']['Automation'];
      clusters: {
        cluster: components['schemas']['ClusterName'];
        automation: components['schemas']['Automation'];
        /** @description The cluster or the whole fleet is paused. */
        paused: boolean;
      }[];
    };
    ApprovalRequest: {
      /**
       * Format: uuid
       * @description The workload's latest recommendation.
       */
      recommendationID: string;
      /**
       * Format: date-time
       * @description Within 7 days. Defaults to 24 hours from now.
       */
      expiresAt?: string;
      overrideReadiness?: components['schemas']['OverrideReadiness'];
      reason: components['schemas']['ReasonText'];
    };
    /** @description Leave to apply one recommendation once, to resources that are otherwise only advised on. */
    Approval: {
      /** Format: uuid */
      id: string;
      workloadId: components['schemas']['WorkloadID'];
      /** Format: uuid */
      recommendationID: string;
      approvedBy: components['schemas']['Actor'];
      /** Format: date-time */
      approvedAt: string;
      /** Format: date-time */
      expiresAt: string;
      reason: string;
      /**
       * @description `superseded` when the values or the modes changed, or another approval came first. After a run that gives the same values it stays `pending`, with that run's `recommendationID`.
       * @enum {string}
       */
      state: 'pending' | 'consumed' | 'expired' | 'superseded';
      /**
       * Format: date-time
       * @description When it expired or was superseded.
       */
      lapsedAt?: string;
      /** @description Why, as a sentence. */
      lapseReason?: string;
      /** Format: date-time */
      consumedAt?: string;
      /**
       * Format: uuid
       * @description The event that reported the change.
       */
      consumedEventId?: string;
    };
    /** @description Identifies one life of the hub's database. A new or restored database may lack policies and pauses, so an agent that sees another epoch deletes and resizes nothing until an admin confirms it. */
    Epoch: string;
    ClusterConfig: {
      cluster: components['schemas']['ClusterName'];
      /** @description A digest of everything here but `generatedAt`. */
      configVersion: string;
      /** Format: date-time */
      generatedAt: string;
      policySource: components['schemas']['ClusterPolicySource'];
      /** @description All of the hub's policies for the cluster. The agent removes those that it wrote and that are not here. */
      policies: components['schemas']['ConfigPolicy'][];
      flags: components['schemas']['ConfigFlags'];
      /** @description Those that are pending. */
      approvals: components['schemas']['ConfigApproval'][];
      hubVersion?: string;
      /** @description The oldest agent that works with this hub. */
      minAgentVersion?: string;
      epoch?: components['schemas']['Epoch'];
      /** @description An admin has allowed this cluster's agent to move to `epoch`. */
      epochConfirmed?: boolean;
    };
    ConfigPolicy: {
      /** Format: uuid */
      id: string;
      name: string;
      type: components['schemas']['HubPolicyType'];
      version: number;
      priority: number;
      spec: components['schemas']['RightsizingPolicySpec'];
    };
    ConfigFlags: {
      /** @description No change may start. Rollbacks go on. */
      paused: boolean;
      /**
       * @description `fleet` when both are paused.
       * @enum {string}
       */
      pauseScope?: 'cluster' | 'fleet';
      pauseReason?: string;
      /** Format: date-time */
      pausedAt?: string;
      /**
       * Format: date-time
       * @description For display. Only the hub ends a pause.
       */
      resumeAt?: string;
      /** @description Asks for self-checks newer than `recheckRequestedAt`. */
      recheck?: boolean;
      /** Format: date-time */
      recheckRequestedAt?: string;
    };
    /** @description While this is the workload's latest recommendation, the agent may apply it once as if `audit` were `auto-patch`. Every guardrail holds. An `applied` event with reason `ApprovedOnce` and `details.approvalId` uses it up. */
    ConfigApproval: {
      /** Format: uuid */
      id: string;
      workload: components['schemas']['WorkloadRef'];
      /** Format: uuid */
      recommendationID: string;
      /** Format: date-time */
      expiresAt: string;
      /** @description An actor's name. */
      approvedBy: string;
      /** Format: date-time */
      approvedAt: string;
    };
    ContainerResources: {
      name: string;
      requests?: components['schemas']['ResourceValues'];
      limits?: components['schemas']['ResourceValues'];
    };
    /** @description What the workload's owner declared, wherever the agent keeps another value in force. */
    OriginalValues: {
      sizes: {
        container: string;
        resource: components['schemas']['ResourceName'];
        request?: components['schemas']['Quantity'];
        limit?: components['schemas']['Quantity'];
      }[];
      /** @description In percent. */
      hpaTarget?: number;
    };
    ApplicationHealth: {
      /** @description Of all series and times. Absent without data. NaN is no data. */
      lowest?: number;
      highest?: number;
      /** @description Whether the query still had a value at the end. */
      current: boolean;
    };
    ThrottledContainerList: {
      items: components['schemas']['ThrottledContainer'][];
    };
    ThrottledContainer: {
      namespace: string;
      pod: string;
      container: string;
      /** @description The CFS periods in which it ran. */
      periods: number;
      /** @description Those of them in which it hit its CPU limit. */
      throttled: number;
    };
    /** @description A workload as its cluster's agent sees it. */
    WorkloadStatus: {
      workload: components['schemas']['WorkloadRef'];
      /** @description The policy that won, if any. */
      policy?: string;
      /** @description The override on top of it, if any. */
      override?: string;
      modes: components['schemas']['EffectiveModes'];
      strategy?: components['schemas']['Strategy'];
      settings?: components['schemas']['ValueSettings'];
      phase: components['schemas']['Phase'];
      /**
       * @description Why it is in that phase.
       * @example Cooldown
       */
      reason?: string;
      message?: string;
      /**
       * Format: uuid
       * @description The recommendation that the phase is about.
       */
      recommendationID?: string;
      /** @description What the containers have now. */
      live?: components['schemas']['ContainerResources'][];
      original?: components['schemas']['OriginalValues'];
      /** Format: date-time */
      appliedAt?: string;
      /**
       * Format: date-time
       * @description When a deferred change may go ahead.
       */
      nextWindow?: string;
      /**
       * Format: date-time
       * @description The hub keeps the time of the first report that said the same.
       */
      observedAt?: string;
      /** @description Absent when there is none or detection is off. */
      jvm?: components['schemas']['JVMContainer'][];
      memoryTargets?: components['schemas']['MemoryTarget'][];
      autoscaler?: components['schemas']['Autoscaler'];
      /** @description The regular CPU of the containers that get a start-up boost. The metrics also show the boost, which counts for nothing. */
      unboosted?: components['schemas']['ContainerResources'][];
      /** @description Limits that a rollback has raised to the size of the node, since a running pod cannot lose one. The metrics show them, and they count as none. */
      liftedLimits?: {
        container: string;
        resource: components['schemas']['ResourceName'];
      }[];
      /** @description All of the workload's labels. When absent, the hub keeps those that it has. */
      labels?: {
        [key: string]: string;
      };
      /** @description When absent, the hub keeps those that it has. */
      namespaceLabels?: {
        [key: string]: string;
      };
      /** @description Only those that take part in resolving the policy. */
      annotations?: {
        [key: string]: string;
      };
    };
    /** @description Apart from `items`, each list is complete, and a field that is absent leaves what the hub knows as it is. `clusterDefaults` comes together with `policyInventory`, and there its absence means none. */
    WorkloadStatusBatch: {
      agentVersion?: string;
      /** @description The configuration that the agent follows. */
      configVersion?: string;
      epoch?: components['schemas']['Epoch'];
      /** @description The agent changes nothing, so no mode goes beyond `audit`. */
      readOnly?: boolean;
      policyInventory?: components['schemas']['PolicyInventoryItem'][];
      clusterDefaults?: components['schemas']['RightsizingPolicySpec'];
      capabilities?: components['schemas']['AgentCapability'][];
      checks?: components['schemas']['ReadinessCheck'][];
      components?: components['schemas']['AgentComponent'][];
      capacity?: components['schemas']['CapacityReport'];
      fullReport?: components['schemas']['FullReport'];
      items: components['schemas']['WorkloadStatus'][];
    };
    /** @description Marks the batches that together list every workload of the cluster. The hub forgets the status of a workload that two such reports in a row leave out. */
    FullReport: {
      /**
       * Format: uuid
       * @description The same in each batch of one report.
       */
      id: string;
      /** @description This is the last batch, and the hub has accepted all the others. */
      complete: boolean;
    };
    BatchResult: {
      accepted: number;
      /** @description Events that the hub had already. They are not in `accepted`. */
      duplicates?: number;
    };
    /** @enum {string} */
    EventType: 'applied' | 'skipped' | 'blocked' | 'fallback' | 'rolled_back' | 'released' | 'failed';
    /** @description Holds only the values that changed. */
    ContainerChange: {
      name: string;
      from?: components['schemas']['Resources'];
      to?: components['schemas']['Resources'];
    };
    /** @description Something that an agent did to a workload, or declined to do. */
    Event: {
      /**
       * Format: uuid
       * @description Chosen by the agent, and the same when it sends the event again.
       */
      id: string;
      type: components['schemas']['EventType'];
      /** Format: date-time */
      time: string;
      workload: components['schemas']['WorkloadRef'];
      /** Format: uuid */
      recommendationID?: string;
      strategy?: components['schemas']['Strategy'];
      resources?: components['schemas']['ResourceName'][];
      containers?: components['schemas']['ContainerChange'][];
      /** @example RecommendationApplied */
      reason: string;
      message?: string;
      details?: {
        [key: string]: string;
      };
    };
    EventBatch: {
      items: components['schemas']['Event'][];
    };
    /** @example rbac.resize */
    ReadinessCheckID: string;
    /** @enum {string} */
    ReadinessCategory:
      | 'datasource'
      | 'metrics'
      | 'pricing'
      | 'agent'
      | 'rbac'
      | 'apply'
      | 'webhook'
      | 'nodes'
      | 'integration'
      | 'policy';
    /** @enum {string} */
    ReadinessSeverity: 'blocking' | 'warning' | 'info';
    /** @enum {string} */
    ReadinessStatus: 'pass' | 'warn' | 'fail' | 'unknown';
    /** @description The result of one check. A blocking one names the state that it `gates`. */
    ReadinessCheck: {
      id: components['schemas']['ReadinessCheckID'];
      category: components['schemas']['ReadinessCategory'];
      severity: components['schemas']['ReadinessSeverity'];
      /**
       * @description Who runs it.
       * @enum {string}
       */
      source: 'hub' | 'agent';
      gates?: components['schemas']['ReadinessState'];
      status: components['schemas']['ReadinessStatus'];
      message: string;
      /** @description What to run or change so that it passes. */
      remediation?: string;
      /** @enum {string} */
      remediationType?: 'command' | 'yaml' | 'text';
      docsURL?: string;
      /** Format: date-time */
      checkedAt: string;
      details?: {
        [key: string]: string;
      };
    };
    /** @description Whether the agent has the Kubernetes permissions for one kind of work. */
    AgentCapability: {
      /** @enum {string} */
      name: 'read' | 'resize' | 'rollout' | 'hpa' | 'evict' | 'policies' | 'events';
      granted: boolean;
      /** @description The ClusterRole rules that it lacks, each as JSON. */
      missing?: string[];
      message?: string;
    };
    /** @description A pod that serves the admission webhook. */
    AgentComponent: {
      /** @enum {string} */
      component: 'webhook';
      /** @description The pod's name. */
      instance: string;
      /** @description The tag of its image, or else the start of the digest. */
      version: string;
    };
    /** @description A cluster's nodes, what runs on them, and what could keep an autoscaler from removing one. */
    CapacityReport: {
      /** Format: date-time */
      observedAt: string;
      autoscalers?: components['schemas']['CapacityAutoscaler'][];
      nodePools: components['schemas']['CapacityNodePool'][];
      nodes: components['schemas']['CapacityNode'][];
      podGroups: components['schemas']['CapacityPodGroup'][];
      pdbs?: components['schemas']['CapacityPDB'][];
      pods?: components['schemas']['CapacityPod'][];
      /** @description A list was cut at its limit. */
      truncated?: boolean;
    };
    CapacityObjectRef: {
      apiVersion?: string;
      kind: string;
      namespace?: string;
      name: string;
    };
    /** @enum {string} */
    NodeAutoscalerKind: 'karpenter' | 'cluster-autoscaler' | 'none';
    /** @description Only Cluster Autoscaler publishes `status`, `scaleDown` and `lastProbeTime`. */
    CapacityAutoscaler: {
      kind: components['schemas']['NodeAutoscalerKind'];
      object?: components['schemas']['CapacityObjectRef'];
      /** @example Healthy */
      status?: string;
      /** @example NoCandidates */
      scaleDown?: string;
      /** Format: date-time */
      lastProbeTime?: string;
    };
    /** @description Nodes that an autoscaler manages together, or that share a pool label. */
    CapacityNodePool: {
      name: string;
      autoscaler: components['schemas']['NodeAutoscalerKind'];
      object?: components['schemas']['CapacityObjectRef'];
      minNodes?: number;
      maxNodes?: number;
      /** @description Those that it may start. Absent when no limit is known. */
      instanceTypes?: string[];
      capacityTypes?: string[];
      /** @example WhenEmpty */
      consolidationPolicy?: string;
      consolidateAfter?: string;
      budgets?: components['schemas']['CapacityDisruptionBudget'][];
    };
    /** @description How many nodes Karpenter may disrupt at once. */
    CapacityDisruptionBudget: {
      /** @example 10% */
      nodes: string;
      schedule?: string;
      duration?: string;
      reasons?: string[];
    };
    CapacityNode: {
      name: string;
      nodePool?: string;
      instanceType?: string;
      capacityType?: string;
      zone?: string;
      allocatable: components['schemas']['ResourceValues'];
      unschedulable?: boolean;
      /** @description Karpenter is told to leave it. */
      doNotDisrupt?: boolean;
      /** @description Cluster Autoscaler is told to leave it. */
      scaleDownDisabled?: boolean;
    };
    /** @description Pods that hold a place on a node and have the same owner, pool and requests. */
    CapacityPodGroup: {
      owner?: components['schemas']['CapacityObjectRef'];
      workload?: components['schemas']['WorkloadRef'];
      nodePool: string;
      daemonSet?: boolean;
      count: number;
      /** @description Native sidecars included. */
      containers: components['schemas']['ContainerResources'][];
      initRequests?: components['schemas']['ResourceValues'];
      overhead?: components['schemas']['ResourceValues'];
    };
    /** @description A PodDisruptionBudget that allows no eviction at present. */
    CapacityPDB: {
      namespace: string;
      name: string;
      disruptionsAllowed: number;
      currentHealthy?: number;
      desiredHealthy?: number;
      expectedPods?: number;
      workload?: components['schemas']['WorkloadRef'];
    };
    /** @enum {string} */
    CapacityPodReason: 'do-not-disrupt' | 'safe-to-evict-false' | 'local-storage';
    /** @description A pod that keeps its node from being removed. */
    CapacityPod: {
      namespace: string;
      name: string;
      node?: string;
      nodePool?: string;
      workload?: components['schemas']['WorkloadRef'];
      reasons: components['schemas']['CapacityPodReason'][];
    };
    /**
     * @description A `viewer` reads. An `operator` also overrides, approves and pauses. An `admin` also manages policies, settings, clusters, tokens and users.
     * @enum {string}
     */
    UserRole: 'viewer' | 'operator' | 'admin';
    /**
     * @description With `fleet`, `role` holds for every workload, and `teamRoles` can raise it on some teams. With `teams`, the user has only its `teamRoles`: `role` shows the highest of them, and one that is sent is ignored. Moving to `fleet` needs a `role` (`role_required`). An admin is always `fleet`.
     * @enum {string}
     */
    UserScope: 'fleet' | 'teams';
    /** @description `role` is the highest that the caller has anywhere. A token has `tokenId`; a session has `user`, `csrfToken` and `sessionExpiresAt`. */
    Me: {
      /** @enum {string} */
      authMethod: 'session' | 'token';
      role: components['schemas']['UserRole'];
      user?: components['schemas']['User'];
      tokenId?: components['schemas']['TokenID'];
      /** @description Send it as `X-CSRF-Token` with every method but GET. */
      csrfToken?: string;
      /** Format: date-time */
      sessionExpiresAt?: string;
      scope?: components['schemas']['UserScope'];
      teamRoles?: components['schemas']['TeamRoles'];
    };
    TokenID: string;
    /**
     * @description `agent` acts for one cluster, `ui` only reads, `admin` may do everything, `pricing` is for a price exporter, `metrics` reads only `/metrics`, and `coordination` reaches the coordination Leases of one namespace.
     * @enum {string}
     */
    TokenRole: 'agent' | 'ui' | 'admin' | 'pricing' | 'coordination' | 'metrics';
    TokenInfo: {
      id: components['schemas']['TokenID'];
      role: components['schemas']['TokenRole'];
      cluster?: components['schemas']['ClusterName'];
      namespace?: components['schemas']['NamespaceName'];
      description: string;
      /** Format: date-time */
      createdAt: string;
      /** @description Absent when the hub made it at start-up. */
      createdBy?: string;
      /** Format: date-time */
      expiresAt?: string;
      /**
       * Format: date-time
       * @description Accurate to a minute.
       */
      lastUsedAt?: string;
      /** Format: date-time */
      revokedAt?: string;
      /**
       * Format: date-time
       * @description Only while it awaits review after a restore.
       */
      suspendedAt?: string;
    };
    SuspendedCredential: {
      /**
       * @description The kind and the name.
       * @example client:lab/ci
       */
      id: string;
      /** @enum {string} */
      kind: 'token' | 'user' | 'client' | 'exporter';
      /** @description A token's id, a username, or a namespace and a name with a slash between. */
      name: string;
      /** @description Of a token or a user. */
      role?: string;
      /** @description A token's description, or a user's display name. */
      description?: string;
      /** Format: date-time */
      suspendedAt: string;
    };
    SuspendedCredentialList: {
      items: components['schemas']['SuspendedCredential'][];
    };
    /** @description Give either `ids` or `all`. If one of the ids is not suspended, nothing changes. */
    Reinstatement: {
      ids?: string[];
      all?: boolean;
      reason: components['schemas']['ReasonText'];
    };
    TokenList: {
      items: components['schemas']['TokenInfo'][];
    };
    /** @description An `agent` token needs a `cluster` and a `coordination` token a `namespace`; no other role takes them. */
    TokenCreate: {
      role: components['schemas']['TokenRole'];
      cluster?: components['schemas']['ClusterName'];
      namespace?: components['schemas']['NamespaceName'];
      description: string;
      /**
       * Format: date-time
       * @description Without it an `admin` token expires after 90 days, and any other works until it is revoked.
       */
      expiresAt?: string;
      /** @description Lets an `admin` token too work until it is revoked. */
      neverExpires?: boolean;
      reason: components['schemas']['ReasonText'];
    };
    TokenCreated: {
      token: components['schemas']['TokenInfo'];
      /** @description The secret. The hub keeps only its hash. */
      value: string;
    };
    AuditEvent: components['schemas']['Event'] & {
      cluster: components['schemas']['ClusterName'];
      workloadId?: components['schemas']['WorkloadID'];
      /** Format: date-time */
      receivedAt: string;
    };
    AuditEventList: {
      items: components['schemas']['AuditEvent'][];
      /** @description Absent on the last page. */
      continue?: string;
    };
    /** @description Who made a change: a user by its name, a token as `token:<id>`, or the system. The system's name is `oidc` where it follows the identity provider. */
    Actor: {
      /** @enum {string} */
      type: 'user' | 'token' | 'system';
      /** @example token:1 */
      name: string;
      /** @description The role that it had then. */
      role?: string;
      /** @description The user's `sub` at the identity provider. */
      subject?: string;
      /** @description The user's address at the identity provider. */
      email?: string;
      /** @description The team whose role allowed the change. Absent when a role on the whole fleet did. */
      teams?: string[];
    };
    /** @enum {string} */
    ConfigTargetType:
      | 'settings'
      | 'policy'
      | 'workload-override'
      | 'approval'
      | 'cluster'
      | 'automation'
      | 'token'
      | 'user'
      | 'datasource'
      | 'readiness'
      | 'notification'
      | 'team'
      | 'lease-namespace'
      | 'lease'
      | 'exporter'
      | 'client'
      | 'access-policy'
      | 'tenant'
      | 'tenant-budget'
      | 'database';
    /** @enum {string} */
    ConfigAction:
      | 'SettingsUpdated'
      | 'PolicyCreated'
      | 'PolicyUpdated'
      | 'PolicyDeleted'
      | 'PolicyReverted'
      | 'OverrideSet'
      | 'OverrideCleared'
      | 'WorkloadApproved'
      | 'ApprovalLapsed'
      | 'ClusterCreated'
      | 'ClusterUpdated'
      | 'ClusterEpochConfirmed'
      | 'ClusterDeleted'
      | 'AutomationPaused'
      | 'AutomationResumed'
      | 'TokenCreated'
      | 'TokenRevoked'
      | 'UserCreated'
      | 'UserUpdated'
      | 'UserDeleted'
      | 'PasswordReset'
      | 'DatasourceCreated'
      | 'DatasourceUpdated'
      | 'DatasourceDeleted'
      | 'ReadinessChanged'
      | 'NotificationChannelCreated'
      | 'NotificationChannelUpdated'
      | 'NotificationChannelDeleted'
      | 'NotificationRuleCreated'
      | 'NotificationRuleUpdated'
      | 'NotificationRuleDeleted'
      | 'NotificationDigestUpdated'
      | 'TeamCreated'
      | 'TeamUpdated'
      | 'TeamDeleted'
      | 'LeaseNamespaceCreated'
      | 'LeaseNamespaceUpdated'
      | 'LeaseNamespaceDeleted'
      | 'LeaseNamespaceImported'
      | 'LeaseGranted'
      | 'LeaseUpdated'
      | 'LeaseTransferred'
      | 'LeaseReleased'
      | 'LeasePreempted'
      | 'LeaseEnded'
      | 'ExporterCreated'
      | 'ExporterUpdated'
      | 'ExporterDeleted'
      | 'ClientCreated'
      | 'ClientUpdated'
      | 'ClientDeleted'
      | 'CredentialRotated'
      | 'AccessPolicyCreated'
      | 'AccessPolicyUpdated'
      | 'AccessPolicyDeleted'
      | 'TenantCreated'
      | 'TenantUpdated'
      | 'TenantDeleted'
      | 'TenantExpiring'
      | 'TenantKubeconfigDownloaded'
      | 'TenantBudgetSet'
      | 'DatabaseRestored'
      | 'CredentialsSuspended'
      | 'CredentialReinstated'
      | 'SecretsKeyRotated';
    ConfigTarget: {
      type: components['schemas']['ConfigTargetType'];
      id: string;
      name?: string;
      cluster?: components['schemas']['ClusterName'];
      workloadId?: components['schemas']['WorkloadID'];
    };
    /** @description One audit entry. It never holds a secret. */
    ConfigChange: {
      /** Format: uuid */
      id: string;
      /** @enum {string} */
      type: 'config_changed';
      /** Format: date-time */
      time: string;
      actor: components['schemas']['Actor'];
      action: components['schemas']['ConfigAction'];
      target: components['schemas']['ConfigTarget'];
      reason: string;
      /** @description The version that the change produced. */
      version?: number;
      /** @description Null for a creation. */
      before?: {
        [key: string]: unknown;
      } | null;
      /** @description Null for a deletion. Its `redactedChanges` names the fields that changed and are not shown. */
      after?: {
        [key: string]: unknown;
      } | null;
    };
    ConfigChangeList: {
      items: components['schemas']['ConfigChange'][];
      /** @description Absent on the last page. */
      continue?: string;
    };
    /** @enum {string} */
    NotificationChannelType: 'slack' | 'teams' | 'webhook';
    /**
     * @description The first four are an agent's events. The others follow from entries of the configuration audit.
     * @enum {string}
     */
    NotificationEventType:
      | 'applied'
      | 'rolled_back'
      | 'failed'
      | 'blocked'
      | 'readiness_degraded'
      | 'automation_paused'
      | 'automation_resumed'
      | 'lease_granted'
      | 'lease_released'
      | 'lease_preempted'
      | 'tenant_expiring';
    /** @enum {string} */
    NotificationDeliveryKind: 'event' | 'digest' | 'test';
    /** @enum {string} */
    NotificationDeliveryStatus: 'pending' | 'sent' | 'failed';
    NotificationStatus: {
      /** @description Always true, since the hub does not start without a key. */
      secretsKey: boolean;
      /** @description Messages link to the hub. That needs `--public-url`. */
      links: boolean;
      /** @description For each channel. What is over it waits. */
      rateLimitPerMinute: number;
      /** @description For how long after its first attempt a message is tried again. */
      retryWindowSeconds: number;
    };
    NotificationChannelInput: {
      /**
       * @description Lower-case letters, digits and inner hyphens; at most 63 characters.
       * @example platform-alerts
       */
      name: string;
      type: components['schemas']['NotificationChannelType'];
      /**
       * Format: uri
       * @description A new channel needs it. It must be `https` unless the hub has `--notify-allow-http`.
       * @example https://hooks.example.com/allot
       */
      url?: string;
      /** @description For a `webhook`, the key that signs each body with HMAC-SHA256. At least 16 characters. */
      secret?: string;
      /** @description Removes the stored secret. */
      clearSecret?: boolean;
      /** @description True unless given. */
      enabled?: boolean;
      reason: components['schemas']['ReasonText'];
    };
    /** @description The latest attempt on a channel. */
    NotificationLastDelivery: {
      /** @enum {string} */
      status: 'sent' | 'failed' | 'retrying';
      /** Format: date-time */
      at: string;
      /** @description It never holds the URL or the secret. */
      error?: string;
    };
    NotificationChannel: {
      /** Format: uuid */
      id: string;
      name: string;
      type: components['schemas']['NotificationChannelType'];
      /**
       * @description One from the configuration file is read-only here.
       * @enum {string}
       */
      source: 'api' | 'config';
      enabled: boolean;
      /**
       * @description Only the scheme and the host.
       * @example https://hooks.slack.com/***
       */
      url: string;
      secretSet: boolean;
      /** @description How many messages wait for it. */
      pending: number;
      lastDelivery?: components['schemas']['NotificationLastDelivery'];
      /** Format: date-time */
      lastSuccessAt?: string;
      version: number;
      /** Format: date-time */
      createdAt: string;
      createdBy?: components['schemas']['Actor'];
      /** Format: date-time */
      updatedAt: string;
      updatedBy?: components['schemas']['Actor'];
    };
    NotificationChannelList: {
      items: components['schemas']['NotificationChannel'][];
    };
    NotificationTestResult: {
      ok: boolean;
      /** @description Absent when the receiver did not answer. */
      httpStatus?: number;
      latencyMs: number;
      error?: string;
    };
    /** @description A channel gets an event once, however many rules match. */
    NotificationRuleInput: {
      /** @example Rollbacks in production */
      name: string;
      /** @description True unless given. */
      enabled?: boolean;
      eventTypes: components['schemas']['NotificationEventType'][];
      /** @description Globs. None means every cluster. A pause of the whole fleet concerns every cluster. */
      clusters?: string[];
      /** @description Globs. None means every namespace. With any, events that have no namespace do not match. */
      namespaces?: string[];
      channelIds: string[];
      reason: components['schemas']['ReasonText'];
    };
    NotificationRule: {
      /** Format: uuid */
      id: string;
      name: string;
      enabled: boolean;
      eventTypes: components['schemas']['NotificationEventType'][];
      clusters: string[];
      namespaces: string[];
      channelIds: string[];
      version: number;
      /** Format: date-time */
      createdAt: string;
      createdBy?: components['schemas']['Actor'];
      /** Format: date-time */
      updatedAt: string;
      updatedBy?: components['schemas']['Actor'];
    };
    NotificationRuleList: {
      items: components['schemas']['NotificationRule'][];
    };
    NotificationDigestInput: {
      enabled: boolean;
      /** @description 0 is Sunday. */
      weekday: number;
      /**
       * @description On the clocks of `timezone`.
       * @example 09:00
       */
      time: string;
      /**
       * @description An IANA name.
       * @example Europe/Berlin
       */
      timezone: string;
      channelIds: string[];
      reason: components['schemas']['ReasonText'];
    };
    NotificationDigest: {
      enabled: boolean;
      weekday: number;
      time: string;
      timezone: string;
      channelIds: string[];
      /**
       * Format: date-time
       * @description Absent while it is disabled.
       */
      nextSendAt?: string;
      /**
       * Format: date-time
       * @description The time for which the last one was scheduled.
       */
      lastSentAt?: string;
      version: number;
      /** Format: date-time */
      updatedAt: string;
      updatedBy?: components['schemas']['Actor'];
    };
    NotificationDigestQueued: {
      /** @description One for each enabled channel. */
      queued: number;
    };
    /** @description One message to one channel. */
    NotificationDelivery: {
      /** Format: uuid */
      id: string;
      /** Format: uuid */
      channelId: string;
      channelName: string;
      kind: components['schemas']['NotificationDeliveryKind'];
      eventType?: components['schemas']['NotificationEventType'];
      summary: string;
      status: components['schemas']['NotificationDeliveryStatus'];
      attempts: number;
      /**
       * Format: date-time
       * @description The earliest, while it is `pending`.
       */
      nextAttemptAt?: string;
      lastError?: string;
      httpStatus?: number;
      /** Format: date-time */
      createdAt: string;
      /** Format: date-time */
      lastAttemptAt?: string;
      /** Format: date-time */
      sentAt?: string;
    };
    NotificationDeliveryList: {
      items: components['schemas']['NotificationDelivery'][];
      /** @description Absent on the last page. */
      continue?: string;
    };
    /**
     * @description A shell script that runs Helm, a values file, or an Argo CD Application.
     * @enum {string}
     */
    InstallFormat: 'helm' | 'values' | 'argocd';
    InstallSnippet: {
      format: components['schemas']['InstallFormat'];
      content: string;
      /** @example install.sh */
      filename: string;
      /** @description A merge patch for the ConfigMap `argocd-cm`, so that Argo CD leaves the agent's changes alone. */
      argocdIgnoreDifferences: string;
      notes?: string[];
    };
    /** @enum {string} */
    ComponentName: 'hub' | 'pricing' | 'agent' | 'webhook';
    /**
     * @description Compared with the hub that answers. `unknown` when either has no semantic version.
     * @enum {string}
     */
    VersionCompat: 'same' | 'older' | 'newer' | 'unknown';
    ComponentVersion: {
      component: components['schemas']['ComponentName'];
      /** @description Of an agent or a webhook. */
      cluster?: string;
      /** @description The name of the pod or host. */
      instance?: string;
      /** @description Empty until it has reported one. */
      version: string;
      /**
       * Format: date-time
       * @description Of a hub replica.
       */
      startedAt?: string;
      /** Format: date-time */
      lastSeenAt?: string;
      /** @description True for one hub replica: the longest running of those that still check in. It has no duties of its own, since any replica may claim any job. */
      leader?: boolean;
      /** @description Of an agent, as in `ClusterInfo`. */
      agentStatus?: string;
      compat: components['schemas']['VersionCompat'];
      /** @description What to do about another version. */
      message?: string;
    };
    /**
     * @description `disabled` without `--update-url`, and `pending` before the first check. After `failed`, the release fields are those of the last success. `dev_build` means that the hub has no semantic version to compare.
     * @enum {string}
     */
    UpdateState: 'up_to_date' | 'update_available' | 'disabled' | 'failed' | 'pending' | 'dev_build';
    UpdateStatus: {
      enabled: boolean;
      state: components['schemas']['UpdateState'];
      currentVersion: string;
      /** @description The highest stable release. A hub that is a pre-release also counts those of its minor version. */
      latestVersion?: string;
      releaseName?: string;
      /** Format: uri */
      releaseURL?: string;
      /** Format: date-time */
      publishedAt?: string;
      /** Format: date-time */
      checkedAt?: string;
      /** Format: date-time */
      lastSuccessAt?: string;
      error?: string;
      interval: components['schemas']['Duration'];
      /** @description The URL that is read, without its query. Empty while disabled. */
      source: string;
    };
    /** @description Upgrade the hub first, then each cluster. Fill in what stands in angle brackets. */
    UpgradeCommands: {
      version: string;
      chart: string;
      hubCommand: string;
      spokeCommand: string;
      /**
       * Format: uri
       * @description The notes of the release.
       */
      docsURL: string;
    };
    /** @description `upgrade` is present only while a newer release is known. */
    Maintenance: {
      /** @description Of the replica that answers. */
      hubVersion: string;
      /** @description What that replica was given as `--chart-version`. */
      chartVersion?: string;
      /** @description The hub's replicas, any outside pricing services, then each cluster's agent and webhook pods. */
      components: components['schemas']['ComponentVersion'][];
      update: components['schemas']['UpdateStatus'];
      upgrade?: components['schemas']['UpgradeCommands'];
    };
    /**
     * @description A DNS label other than `unassigned`. It cannot be changed.
     * @example payments
     */
    TeamID: string;
    TeamRole: {
      team: components['schemas']['TeamID'];
      /** @enum {string} */
      role: 'viewer' | 'operator';
    };
    /** @description Each team at most once. An admin has none, and a user with the scope `teams` needs one. */
    TeamRoles: components['schemas']['TeamRole'][];
    /**
     * @description A local user's has at most 63 characters and no `@` or `+`. A user of the identity provider is named after the e-mail address of its first sign-in, in lower case.
     * @example alice
     */
    Username: string;
    /** @description At least 8 characters, and at most 72 bytes of UTF-8. */
    Password: string;
    LoginRequest: {
      /** @description Letter case and surrounding spaces do not matter. */
      username: string;
      password: string;
    };
    AuthProviders: {
      /** @description When false, only the user `admin` can sign in with a password. */
      local: boolean;
      oidc?: components['schemas']['OIDCProvider'];
    };
    OIDCProvider: {
      /**
       * @description For the label of a button.
       * @example Okta
       */
      name: string;
      /**
       * @description Where a browser starts. It takes `next`.
       * @example /v1/auth/oidc/login
       */
      loginURL: string;
    };
    PasswordChange: {
      currentPassword: string;
      newPassword: components['schemas']['Password'];
    };
    User: {
      username: components['schemas']['Username'];
      displayName: string;
      role: components['schemas']['UserRole'];
      disabled: boolean;
      /** @description Until the user has, other calls are refused with `password_change_required`. */
      mustChangePassword: boolean;
      /** Format: date-time */
      createdAt: string;
      /** @description Absent for the first admin. */
      createdBy?: string;
      /** Format: date-time */
      updatedAt?: string;
      /** Format: date-time */
      lastLoginAt?: string;
      /**
       * Format: date-time
       * @description Only while guesses from many addresses keep the user from signing in at a new one.
       */
      lockedUntil?: string;
      /**
       * Format: date-time
       * @description Only while the user awaits review after a restore.
       */
      suspendedAt?: string;
      /** Format: date-time */
      deletedAt?: string;
      version: number;
      /**
       * @description An `oidc` user is created by signing in, has no password, and gets its roles from its groups.
       * @enum {string}
       */
      source?: 'local' | 'oidc';
      /** @description From the identity provider. */
      email?: string;
      scope?: components['schemas']['UserScope'];
      teamRoles?: components['schemas']['TeamRoles'];
    };
    UserList: {
      items: components['schemas']['User'][];
    };
    UserCreate: {
      /**
       * @description At most 63 characters, and no `@` or `+`. Users of the identity provider are created by signing in.
       * @example alice
       */
      username: string;
      /** @description Defaults to the username. */
      displayName?: string;
      role: components['schemas']['UserRole'];
      password: components['schemas']['Password'];
      /** @default true */
      mustChangePassword?: boolean;
      scope?: components['schemas']['UserScope'];
      teamRoles?: components['schemas']['TeamRoles'];
      reason: components['schemas']['ReasonText'];
    };
    /** @description What is left out stays as it is. `teamRoles` replaces the whole list. */
    UserUpdate: {
      displayName?: string;
      role?: components['schemas']['UserRole'];
      disabled?: boolean;
      scope?: components['schemas']['UserScope'];
      teamRoles?: components['schemas']['TeamRoles'];
      reason: components['schemas']['ReasonText'];
    };
    /** @description Without `password` the hub makes one up. */
    PasswordReset: {
      password?: components['schemas']['Password'];
      reason: components['schemas']['ReasonText'];
    };
    PasswordResetResult: {
      /** @description The one that the hub made up. No later reply holds it. */
      temporaryPassword?: string;
      mustChangePassword: boolean;
    };
    PricingRateSource: {
      /**
       * @description `cur` is what was paid by the AWS Cost and Usage Report, with Savings Plans and Reserved Instances amortised. `list` is the AWS on-demand price, `spot` the AWS spot price, and `static` the price file.
       * @enum {string}
       */
      source: 'cur' | 'list' | 'spot' | 'static';
      nodes: number;
    };
    /** @description The time whose usage the `cur` prices are the average of. */
    PricingPeriod: {
      /** Format: date-time */
      start: string;
      /** Format: date-time */
      end: string;
    };
    /** @description Where node prices come from at present. It cannot be written. */
    PricingRates: {
      cur?: components['schemas']['PricingCURStatus'];
      /** @description The clusters with priced nodes, by name. */
      clusters: components['schemas']['ClusterPricingRates'][];
    };
    /** @description Absent unless an AWS Cost and Usage Report is read. While it cannot be, the last rates serve for `--cur-max-age`, and then nodes take their next source. */
    PricingCURStatus: {
      lastReadOK: boolean;
      /** Format: date-time */
      lastSuccess?: string;
      /** @description How many combinations of instance type, region and capacity type have a rate that may be used. */
      rates: number;
      period?: components['schemas']['PricingPeriod'];
    };
    ClusterPricingRates: {
      cluster: components['schemas']['ClusterName'];
      sources: components['schemas']['PricingRateSource'][];
    };
    /**
     * @description Days and months are those of UTC.
     * @enum {string}
     */
    RealizedStep: 'day' | 'month';
    /**
     * @description Days are those of UTC.
     * @enum {string}
     */
    NodeCostStep: 'hour' | 'day';
    /** @description USD: the requests that applied changes gave up, times the replicas that ran and the prices of that hour. It is negative where changes raised requests. It is never added to the estimate in `Savings`. */
    RealizedAmount: {
      cpu: number;
      memory: number;
      total: number;
    };
    /** @description The requests that applied changes gave up, over all replicas that ran. */
    ReleasedRequests: {
      cpuCores: number;
      memoryBytes: number;
    };
    /** @description USD in one bucket. `released` is the mean over those of its hours that have been computed. */
    RealizedPoint: {
      /**
       * Format: date-time
       * @description The start of the bucket.
       */
      time: string;
      cpu: number;
      memory: number;
      total: number;
      released: components['schemas']['ReleasedRequests'];
    };
    /** @description How much of the range rests on a fall-back. One workload with a change in force for one hour counts 1. */
    RealizedCoverage: {
      workloadHours: number;
      /** @description The store had nothing on the cluster in that hour, so a recommendation's replicas stood in. */
      replicasFromRecommendations: number;
      /** @description There was no recommendation either. These hours count as zero. */
      withoutReplicas: number;
      /** @description Priced at the built-in rates. */
      defaultPricing: number;
    };
    /** @description `total` is for all time, `inRange` for the range, and `releasedNow` for the last computed hour. */
    RealizedSavings: {
      /**
       * Format: date-time
       * @description The first hour with a change in force, if there is one.
       */
      since?: string;
      /**
       * Format: date-time
       * @description The hours before this are computed for every cluster that was asked for.
       */
      computedThrough?: string;
      /** Format: date-time */
      from: string;
      /** Format: date-time */
      to: string;
      step: components['schemas']['RealizedStep'];
      total: components['schemas']['RealizedAmount'];
      inRange: components['schemas']['RealizedAmount'];
      releasedNow: components['schemas']['ReleasedRequests'];
      points: components['schemas']['RealizedPoint'][];
      coverage: components['schemas']['RealizedCoverage'];
    };
    /** @description Means over the hours of one bucket. A figure for which there are no data is left out. */
    NodeCostPoint: {
      /**
       * Format: date-time
       * @description The start of the bucket.
       */
      time: string;
      /** @description Of the nodes that have a price, after the discount. */
      nodeCostUSDPerHour?: number;
      nodes?: number;
      /** @description The share of allocatable CPU that scheduled pods request. */
      cpuRequestedRatio?: number;
      memoryRequestedRatio?: number;
      released: components['schemas']['ReleasedRequests'];
    };
    NodeCostTrend: {
      cluster: components['schemas']['ClusterName'];
      /** Format: date-time */
      from: string;
      /** Format: date-time */
      to: string;
      step: components['schemas']['NodeCostStep'];
      /**
       * @description A reminder that node cost also moves for other reasons than released requests.
       * @enum {string}
       */
      relation: 'correlated';
      /**
       * Format: date-time
       * @description `released` is computed up to here.
       */
      computedThrough?: string;
      points: components['schemas']['NodeCostPoint'][];
    };
    ClusterCapacity: {
      cluster: string;
      /**
       * Format: date-time
       * @description When the agent's report arrived, if one has.
       */
      reportedAt?: string;
      /**
       * Format: date-time
       * @description When the agent built it.
       */
      observedAt?: string;
      autoscalers: components['schemas']['CapacityAutoscaler'][];
      totals: components['schemas']['CapacityTotals'];
      estimate?: components['schemas']['NodeEstimate'];
      pools: components['schemas']['CapacityPoolEstimate'][];
      blockers: components['schemas']['ConsolidationBlocker'][];
      /** @description How many more there are than the 200 listed. */
      blockersOmitted?: number;
      /** @description The report was cut at a limit, so figures may be too low. */
      truncated?: boolean;
    };
    CapacityAmounts: {
      cpuCores: number;
      memoryBytes: number;
    };
    /** @description Of all nodes and pods, DaemonSets included. `requestedAfter` has the latest recommendations applied. */
    CapacityTotals: {
      nodes: number;
      allocatable: components['schemas']['CapacityAmounts'];
      requested: components['schemas']['CapacityAmounts'];
      requestedAfter: components['schemas']['CapacityAmounts'];
    };
    /** @description The nodes that the pods would fill with every recommendation applied. It does not predict what an autoscaler will do. Prices are after the discount, and a month has 730 hours. */
    NodeEstimate: {
      /** @enum {string} */
      method: 'first-fit-decreasing';
      /** @description Where this hub describes the method. */
      methodURL: string;
      currentNodes: number;
      estimatedNodes: number;
      currentMonthlyUSD: number;
      estimatedMonthlyUSD: number;
      /** @description Negative when the estimate costs more. */
      savingsMonthlyUSD: number;
      /** @description The workloads whose recommendation changed a pod's requests. */
      recommendations: number;
      /**
       * @description `metrics`: the prices of the nodes. `rates`: the cluster's prices of a core and a GiB, times allocatable.
       * @enum {string}
       */
      priceSource?: 'metrics' | 'rates' | 'mixed' | 'none';
    };
    /** @description `daemonSetOverhead` is what is set aside on each node: the largest pod of each DaemonSet. */
    CapacityPoolEstimate: {
      /** @description Empty for the nodes that are in no pool. */
      name: string;
      autoscaler: components['schemas']['NodeAutoscalerKind'];
      object?: components['schemas']['CapacityObjectRef'];
      nodes: number;
      estimatedNodes: number;
      minNodes?: number;
      allocatable: components['schemas']['CapacityAmounts'];
      requested: components['schemas']['CapacityAmounts'];
      requestedAfter: components['schemas']['CapacityAmounts'];
      daemonSetOverhead?: components['schemas']['CapacityAmounts'];
      currentMonthlyUSD?: number;
      estimatedMonthlyUSD?: number;
      instanceTypes: components['schemas']['CapacityInstanceType'][];
      /** @description Pods too large for any of the pool's types. Each counts as a node. */
      unplaced?: number;
      consolidationPolicy?: string;
    };
    /** @description `allocatable` is that of the smallest such node. */
    CapacityInstanceType: {
      /** @description Empty for nodes without that label. */
      instanceType: string;
      capacityType?: string;
      nodes: number;
      estimatedNodes: number;
      allocatable: components['schemas']['CapacityAmounts'];
      /** @description Of one node. */
      hourlyUSD?: number;
      /** @enum {string} */
      priceSource?: 'metrics' | 'rates' | 'none';
    };
    /** @description Something that keeps an autoscaler from removing a node. */
    ConsolidationBlocker: {
      type: components['schemas']['BlockerType'];
      object: components['schemas']['CapacityObjectRef'];
      nodePool?: string;
      /** @description When the object belongs to a workload. */
      workloadId?: string;
      message: string;
      /** @description What would lift it. */
      fix: string;
    };
    /** @enum {string} */
    BlockerType:
      | 'pdb-zero-disruptions'
      | 'do-not-disrupt-pod'
      | 'do-not-disrupt-node'
      | 'safe-to-evict-false'
      | 'local-storage'
      | 'node-pool-minimum'
      | 'consolidation-policy'
      | 'disruption-budget-zero'
      | 'scale-down-disabled';
    /** @enum {string} */
    SettingsSection: 'recommender' | 'pricing';
    /**
     * @description How a request follows from usage. `percentile` adds the profile's margins as they are. `adaptive`, the default, follows recent usage and growth, and gives small containers a wider margin than large ones. On a hub that had data before `adaptive` became the default, a profile that names no strategy has `percentile`.
     * @enum {string}
     */
    SizingStrategy: 'percentile' | 'adaptive';
    /** @description A request is a percentile of the usage in `window`, plus a margin. A margin of 0.15 adds 15 %. */
    RecommenderProfileSettings: {
      name: components['schemas']['Profile'];
      strategy?: components['schemas']['SizingStrategy'];
      window: components['schemas']['Duration'];
      /** @description Above 0. */
      cpuPercentile: number;
      /** @description Above 0. */
      memoryPercentile: number;
      /** @description Memory never goes below its peak in this last part of the window. A duration from `5m` up to `window`; absent or `0` for all of it, and the peak then outweighs any percentile. */
      memoryPeakWindow?: string;
      cpuHeadroom: number;
      memoryBuffer: number;
    };
    RecommenderSettings: {
      /**
       * @description Between scheduled runs, from `1m` to `168h`.
       * @example 24h
       */
      interval: string;
      /**
       * @description How long earlier recommendations are kept, from `24h` to ten years. A workload's latest always is.
       * @example 2160h
       */
      retention: string;
      /** @description Each of the three profiles once. A window lasts from `5m` to `2160h`. */
      profiles: components['schemas']['RecommenderProfileSettings'][];
    };
    RecommenderSettingsDoc: {
      /** @description 0 until it is first saved, with the defaults and `--interval`. */
      version: number;
      /** Format: date-time */
      updatedAt?: string;
      updatedBy?: components['schemas']['Actor'];
      reason?: string;
      value: components['schemas']['RecommenderSettings'];
    };
    RecommenderSettingsUpdate: {
      value: components['schemas']['RecommenderSettings'];
      reason: components['schemas']['ReasonText'];
    };
    /** @description A fixed rate takes the place of the one from node prices. The discount comes off either. */
    ClusterPricingAdjustment: {
      cluster: components['schemas']['ClusterName'];
      /** @description Below 100. */
      discountPercent?: number;
      cpuCoreHourUSD?: number;
      memoryGiBHourUSD?: number;
    };
    PricingSettings: {
      /** @description Below 100. For the clusters that have no entry. */
      defaultDiscountPercent?: number;
      /** @description A cluster may appear once. */
      clusters: components['schemas']['ClusterPricingAdjustment'][];
    };
    /** @description Only a read has `rates`. */
    PricingSettingsDoc: {
      /** @description 0 until it is first saved. */
      version: number;
      /** Format: date-time */
      updatedAt?: string;
      updatedBy?: components['schemas']['Actor'];
      /** @description Not shown to a caller who is limited to some teams. */
      reason?: string;
      value: components['schemas']['PricingSettings'];
      rates?: components['schemas']['PricingRates'];
    };
    PricingSettingsUpdate: {
      value: components['schemas']['PricingSettings'];
      reason: components['schemas']['ReasonText'];
    };
    Settings: {
      recommender: components['schemas']['RecommenderSettingsDoc'];
      pricing: components['schemas']['PricingSettingsDoc'];
    };
    SettingsVersion: {
      section: components['schemas']['SettingsSection'];
      version: number;
      /** @description The section's `value` as it was saved. */
      value: {
        [key: string]: unknown;
      };
      /** Format: date-time */
      createdAt: string;
      actor: components['schemas']['Actor'];
      reason: string;
    };
    SettingsVersionList: {
      items: components['schemas']['SettingsVersion'][];
      /** @description Absent on the last page. */
      continue?: string;
    };
    /**
     * @description All are read through the same query API. The type decides which remedies readiness suggests.
     * @enum {string}
     */
    DatasourceType: 'prometheus' | 'victoriametrics' | 'thanos' | 'mimir' | 'amp' | 'gmp' | 'azure-monitor';
    /** @enum {string} */
    DatasourceAuthType: 'none' | 'bearer' | 'basic' | 'sigv4' | 'mtls' | 'google' | 'azure';
    /** @description Signs each query with the AWS credentials that the hub finds in its environment. */
    DatasourceSigV4: {
      /** @example eu-west-1 */
      region: string;
      /** @default aps */
      service?: string;
      /** @description A role to assume first. */
      roleARN?: string;
    };
    /** @description PEM text. A certificate that an update leaves out is kept, and an empty one is removed. */
    DatasourceTLSInput: {
      /** @description The authority that signed the store's certificate. */
      caCert?: string;
      clientCert?: string;
      /** @description Without a passphrase. */
      clientKey?: string;
      /** @description Do not check the store's certificate. */
      insecureSkipVerify?: boolean;
    };
    /** @description `bearer` takes `token`, `basic` takes `username` and `password`, `sigv4` takes `sigv4`, and `mtls` needs a client certificate. `google` and `azure` use the hub's own identity, and only with that cloud's own host. `tls` goes with any type. An update keeps the secrets that it leaves out. */
    DatasourceAuthInput: {
      type: components['schemas']['DatasourceAuthType'];
      token?: string;
      username?: string;
      password?: string;
      sigv4?: components['schemas']['DatasourceSigV4'];
      tls?: components['schemas']['DatasourceTLSInput'];
    };
    DatasourceAuthInfo: {
      type: components['schemas']['DatasourceAuthType'];
      username?: string;
      sigv4?: components['schemas']['DatasourceSigV4'];
      /** @description It has a token, a password or a client key. */
      secretConfigured: boolean;
      caConfigured?: boolean;
      clientCertConfigured?: boolean;
      insecureSkipVerify?: boolean;
    };
    /** @description `timeout` is for one query, from `100ms` to `1h`, and defaults to `30s`. No `auth` means `none`. */
    DatasourceInput: {
      /** @example thanos-eu */
      name: string;
      type: components['schemas']['DatasourceType'];
      /**
       * Format: uri
       * @description What comes before `/api/v1/query`, without a user or password.
       * @example https://thanos.example.com
       */
      url: string;
      auth?: components['schemas']['DatasourceAuthInput'];
      /** @description Erase the stored secrets. Those in this request are stored. */
      clearSecrets?: boolean;
      /** @description Sent with every query, such as `X-Scope-OrgID`. One named like a credential reads as `(hidden)`. */
      headers?: {
        [key: string]: string;
      };
      timeout?: components['schemas']['Duration'];
      /** @description The most steps that one query asks for. Longer reads are split. Defaults to 11,000. */
      maxPoints?: number;
      reason: components['schemas']['ReasonText'];
    };
    Datasource: {
      /** @description `local` or a UUID. */
      id: string;
      name: string;
      type: components['schemas']['DatasourceType'];
      /** @description Empty for `local` on a hub without `--prometheus-url`. */
      url: string;
      /** @description It is set up by the hub's flags. */
      builtIn: boolean;
      auth: components['schemas']['DatasourceAuthInfo'];
      /** @description Those of `local` are not shown, since a flag may hold a secret. */
      headers: {
        [key: string]: string;
      };
      timeout?: components['schemas']['Duration'];
      maxPoints?: number;
      /** @description The clusters that are read from it. */
      usedBy: string[];
      version: number;
      /** Format: date-time */
      createdAt?: string;
      createdBy?: components['schemas']['Actor'];
      /** Format: date-time */
      updatedAt?: string;
      updatedBy?: components['schemas']['Actor'];
    };
    DatasourceList: {
      items: components['schemas']['Datasource'][];
    };
    /** @description The binding is tried on the datasource in the path. Its `clusterLabelValue` defaults to empty. */
    DatasourceTestRequest: {
      binding?: components['schemas']['MetricsBinding'];
    };
    DatasourceTestResult: {
      /** @description Every blocking check passed. */
      ok: boolean;
      /** @description Of the simplest query. Absent when it got no answer. */
      latencyMs?: number;
      /** @description What the binding matched in the last hour. */
      found?: {
        containerSeries?: number;
        pods?: number;
        nodes?: number;
      };
      /** @description Up to 100 values of the cluster label. */
      labelValues?: string[];
      checks: components['schemas']['ReadinessCheck'][];
    };
    ClusterMetricsBinding: {
      cluster: components['schemas']['ClusterName'];
      binding: components['schemas']['MetricsBinding'];
      /** @description False while the cluster has the default binding. */
      bound: boolean;
    };
    MetricsBindingList: {
      items: components['schemas']['ClusterMetricsBinding'][];
    };
    /** @description The parameters of Prometheus's query API. */
    PromQueryForm: {
      query: string;
      time?: string;
      start?: string;
      end?: string;
      step?: string;
      timeout?: string;
    };
    /** @description A reply of Prometheus's query API. A store may add fields of its own. */
    PromQueryResponse: {
      /** @enum {string} */
      status: 'success' | 'error';
      data?: {
        [key: string]: unknown;
      };
      errorType?: string;
      error?: string;
      warnings?: string[];
    };
    /** @description A state holds while the blocking checks that gate it, or an earlier state, all pass. */
    ClusterReadiness: {
      cluster: components['schemas']['ClusterName'];
      state: components['schemas']['ReadinessState'];
      /** Format: date-time */
      stateSince?: string;
      /**
       * Format: date-time
       * @description The time of the newest result.
       */
      checkedAt?: string;
      summary: {
        /** @description The blocking checks that do not pass. */
        blocking: number;
        /** @description The checks of severity `warning` that found a fault. */
        warnings: number;
        /** @description The checks without a result. */
        unknown: number;
      };
      nextState?: components['schemas']['ReadinessState'];
      /** @description The checks that must pass for `nextState`. */
      blockedBy?: string[];
      capabilities?: components['schemas']['AgentCapability'][];
      /**
       * Format: date-time
       * @description Present until the hub, and the agent if it is connected, have answered a recheck.
       */
      recheckRequestedAt?: string;
      /** @description Every check there is, always in the same order. */
      checks: components['schemas']['ReadinessCheck'][];
    };
    RecheckAccepted: {
      /** Format: date-time */
      requestedAt: string;
      /** @description The hub's checks are queued. */
      hubChecks: boolean;
      /** @description The agent's configuration now asks for its checks. */
      agentRecheck: boolean;
    };
    /** @description The cluster moved to another `state`, or a `check` got another status. */
    ReadinessHistoryEntry: {
      /** Format: date-time */
      time: string;
      /** @enum {string} */
      kind: 'state' | 'check';
      fromState?: components['schemas']['ReadinessState'];
      toState?: components['schemas']['ReadinessState'];
      checkId?: components['schemas']['ReadinessCheckID'];
      fromStatus?: components['schemas']['ReadinessStatus'];
      toStatus?: components['schemas']['ReadinessStatus'];
      message?: string;
    };
    ReadinessHistory: {
      items: components['schemas']['ReadinessHistoryEntry'][];
      /** @description Absent on the last page. */
      continue?: string;
    };
    /**
     * @description A workload goes to the first of these that gives a team, and is otherwise `unassigned`:
     *
     *     1. Its own owner label (`TeamList.ownerLabel`), whose value is a team's id or one of its `ownerValues`.
     *     2. The owner label of its namespace.
     *     3. The first team, by id, whose `namespaces`, `namespaceLabels` and `clusters` all match. A team that sets
     *        neither of the first two matches nothing here.
     */
    TeamInput: {
      /** @description Needed to create a team. In an update it may only repeat the id in the path. */
      id?: string;
      displayName?: string;
      description?: string;
      /** @description Globs such as `shop-*`, of which one must match. Empty allows any name. */
      namespaces?: string[];
      /** @description At most 20 labels, all of which the namespace must have. */
      namespaceLabels?: {
        [key: string]: string;
      };
      /** @description Globs that confine the namespace rule, and not the owner label. Empty allows every cluster. */
      clusters?: string[];
      /** @description Other values of the owner label that name this team. */
      ownerValues?: string[];
      reason: components['schemas']['ReasonText'];
    };
    Team: {
      id: components['schemas']['TeamID'];
      /** @description Defaults to the id. */
      displayName: string;
      description?: string;
      namespaces: string[];
      namespaceLabels: {
        [key: string]: string;
      };
      clusters: string[];
      ownerValues: string[];
      version: number;
      /** Format: date-time */
      createdAt: string;
      createdBy?: string;
      /** Format: date-time */
      updatedAt?: string;
      /** @description How many workloads it owns now. */
      workloads: number;
      monthlySavingsUSD: components['schemas']['Savings'];
      monthlySplitUSD?: components['schemas']['SavingsSplit'];
    };
    TeamCounts: {
      workloads: number;
      monthlySavingsUSD: components['schemas']['Savings'];
      monthlySplitUSD?: components['schemas']['SavingsSplit'];
    };
    /** @description `unassigned` counts the workloads of no team, for callers who see the whole fleet. */
    TeamList: {
      items: components['schemas']['Team'][];
      /**
       * @description The label that names the team of a workload or a namespace.
       * @example team
       */
      ownerLabel: string;
      unassigned?: components['schemas']['TeamCounts'];
    };
    TeamSummary: components['schemas']['Summary'] & {
      team: components['schemas']['TeamFilterValue'];
      displayName: string;
    };
    /** @description What is asked for. Give a selector or an exporterRef, and a duration or both times. */
    LeaseSpec: {
      clientRef: components['schemas']['LeaseObjectRef'];
      selector?: components['schemas']['LeaseSelector'];
      exporterRef?: components['schemas']['LeaseObjectRef'];
      /** @description With exporterRef, also takes an exporter that is disabled or set aside, to look into it. */
      allowDisabled?: boolean;
      /**
       * @description The whole length, from the grant or from beginTime.
       * @example 1h30m
       */
      duration?: string;
      /**
       * Format: date-time
       * @description A time in the future reserves a device from then. It cannot change after the grant.
       */
      beginTime?: string;
      /**
       * Format: date-time
       * @description When the lease ends, however late it was granted.
       */
      endTime?: string;
      /**
       * @description Gives up after waiting this long. The namespace's limit holds too.
       * @example 1h30m
       */
      maxWait?: string;
      /** @description Ends the lease, or withdraws the request. It cannot be taken back. */
      release?: boolean;
      /** @description Other Clients that may connect to the device. Only the owner changes the lease. */
      sharedWith?: string[];
      /** @description Labels to find the lease by. A key has no slash. They cannot change. */
      tags?: {
        [key: string]: string;
      };
      /** @description Passed to the exporter for its log, such as a build's id. A key has up to 32 characters. It cannot change. */
      context?: {
        [key: string]: string;
      };
    };
    /** @description Where the lease stands. */
    LeaseStatus: {
      /** @description The lease is over, whether or not it was ever granted. */
      ended: boolean;
      exporterRef?: components['schemas']['LeaseObjectRef'];
      reservedExporterRef?: components['schemas']['LeaseObjectRef'];
      /** @description The place among those who wait for the same devices. The next to be served has 1. */
      queuePosition?: number;
      /**
       * Format: date-time
       * @description When it was granted.
       */
      beginTime?: string;
      /**
       * Format: date-time
       * @description When a granted lease will end, unless it is extended or released.
       */
      expiresAt?: string;
      /**
       * Format: date-time
       * @description When it ended.
       */
      endTime?: string;
      /** @description The priority of the rule that allowed the grant. */
      priority?: number;
      /** @description The lease makes way, after a notice, for one that is not spot. */
      spotAccess?: boolean;
      /** @description Those of spec.sharedWith whom a policy admits to the exporter. */
      sharedWith?: string[];
      /** @description Pending while it waits and Ready once it is granted. Preempting and Degraded warn of an early end. Unsatisfiable or Invalid when it ended without a grant. */
      conditions?: components['schemas']['LeaseCondition'][];
    };
    /** @description The exporters that the rules are for. None selects all. */
    LeaseSelector: {
      /** @description Labels that must all be there, with these values. */
      matchLabels?: {
        [key: string]: string;
      };
      /** @description Further terms, which must all hold. */
      matchExpressions?: {
        /** @description The key of a label. */
        key: string;
        /**
         * @description NotIn also matches where the label is missing.
         * @enum {string}
         */
        operator: 'In' | 'NotIn' | 'Exists' | 'DoesNotExist';
        /** @description At least one for In and NotIn, and none for the others. */
        values?: string[];
      }[];
    };
    LeaseCondition: {
      /** @description What the condition is about. */
      type: string;
      /**
       * @description Whether it holds.
       * @enum {string}
       */
      status: 'True' | 'False' | 'Unknown';
      /** @description The cause, as one word for programs. */
      reason: string;
      /** @description The cause, for people. */
      message: string;
      /**
       * Format: date-time
       * @description When the status last changed.
       */
      lastTransitionTime: string;
      /**
       * Format: int64
       * @description The generation that it is about.
       */
      observedGeneration?: number;
    };
    /** @description The Client that owns the lease. Changing it on a granted lease transfers the lease. */
    LeaseObjectRef: {
      /** @description Its name in this namespace. */
      name?: string;
    };
    /** @description What an admin sets. */
    ExporterSpec: {
      /**
       * @description False stops new grants. A lease that holds the device runs on.
       * @default true
       */
      enabled?: boolean;
      /** @description An outside identity. It is kept, and an exporter still signs in with its token. */
      username?: string;
    };
    /** @description What the exporter has reported, and who holds it. */
    ExporterStatus: {
      credential?: components['schemas']['LeaseObjectRef'];
      /** @description The hub's gRPC address, as host:port. */
      endpoint?: string;
      /** @description Its drivers, while it is registered. */
      devices?: components['schemas']['ExporterDevice'][];
      leaseRef?: components['schemas']['LeaseObjectRef'];
      /**
       * Format: date-time
       * @description When the hub last had a sign of life.
       */
      lastSeen?: string;
      exporterStatus?: components['schemas']['ExporterState'];
      /** @description The exporter's own words, or why the hub grants it to nobody. */
      statusMessage?: string;
      /** @description Registered and Online. Degraded while it is set aside or stays unready with no lease. */
      conditions?: components['schemas']['LeaseCondition'][];
    };
    /**
     * @description What it is doing.
     * @enum {string}
     */
    ExporterState:
      | 'Unspecified'
      | 'Offline'
      | 'Available'
      | 'BeforeLeaseHook'
      | 'LeaseReady'
      | 'AfterLeaseHook'
      | 'BeforeLeaseHookFailed'
      | 'AfterLeaseHookFailed';
    ExporterDevice: {
      /** @description The driver's id. */
      uuid?: string;
      /** @description The id of the driver that contains it. */
      parent_uuid?: string;
      /** @description What the driver says of itself. */
      labels?: {
        [key: string]: string;
      };
    };
    /** @description What an admin sets. */
    ClientSpec: {
      /** @description The user of the hub who may act as this Client. */
      username?: string;
      /** @description The team that the ledger charges. Without one, it is the namespace's. */
      team?: string;
    };
    /** @description How it connects. */
    ClientStatus: {
      credential?: components['schemas']['LeaseObjectRef'];
      /** @description The hub's gRPC address, as host:port. */
      endpoint?: string;
    };
    /** @description The exporters, and the rules for them. */
    ExporterAccessPolicySpec: {
      exporterSelector?: components['schemas']['LeaseSelector'];
      /** @description Of the rules that admit a request, one that is not spot wins, then the highest priority. */
      policies?: components['schemas']['ExporterAccessRule'][];
    };
    /** @description One rule. */
    ExporterAccessRule: {
      /** @description Shown to a client whom the rule does not admit. */
      description?: string;
      /** @description Higher is served first. The default is 0. */
      priority?: number;
      /** @description Whom it admits. An empty list admits nobody. */
      from?: {
        clientSelector?: components['schemas']['LeaseSelector'];
      }[];
      /**
       * @description The longest lease that it admits, extensions included.
       * @example 1h30m
       */
      maximumDuration?: string;
      /** @description Leases under this rule make way for others, after a notice. */
      spotAccess?: boolean;
    };
    LeaseMetadataInput: {
      name?: components['schemas']['ObjectName'];
      namespace?: components['schemas']['NamespaceName'];
      labels?: {
        [key: string]: string;
      };
    };
    LeaseMetadata: {
      name: components['schemas']['ObjectName'];
      namespace: components['schemas']['NamespaceName'];
      /** Format: uuid */
      uid: string;
      /** @description Counts the changes to the labels and the spec. It is the ETag. */
      generation: number;
      /** Format: date-time */
      creationTimestamp: string;
      labels: {
        [key: string]: string;
      };
    };
    /**
     * @description Where it was made. An exporter, client or policy from a cluster is read-only in the hub.
     * @enum {string}
     */
    LeaseObjectOrigin: 'hub' | 'cluster';
    LeaseInput: {
      /** @enum {string} */
      apiVersion?: 'jumpstarter.dev/v1alpha1';
      /** @enum {string} */
      kind?: 'Lease';
      metadata?: components['schemas']['LeaseMetadataInput'];
      spec: components['schemas']['LeaseSpec'];
    };
    Lease: {
      /** @enum {string} */
      apiVersion: 'jumpstarter.dev/v1alpha1';
      /** @enum {string} */
      kind: 'Lease';
      metadata: components['schemas']['LeaseMetadata'];
      origin: components['schemas']['LeaseObjectOrigin'];
      spec: components['schemas']['LeaseSpec'];
      status: components['schemas']['LeaseStatus'];
    };
    LeaseList: {
      items: components['schemas']['Lease'][];
      /** @description Absent on the last page. */
      continue?: string;
    };
    ExporterInput: {
      /** @enum {string} */
      apiVersion?: 'jumpstarter.dev/v1alpha1';
      /** @enum {string} */
      kind?: 'Exporter';
      metadata: components['schemas']['LeaseMetadataInput'];
      spec?: components['schemas']['ExporterSpec'];
    };
    Exporter: {
      /** @enum {string} */
      apiVersion: 'jumpstarter.dev/v1alpha1';
      /** @enum {string} */
      kind: 'Exporter';
      metadata: components['schemas']['LeaseMetadata'];
      origin: components['schemas']['LeaseObjectOrigin'];
      spec: components['schemas']['ExporterSpec'];
      status: components['schemas']['ExporterStatus'];
    };
    ExporterList: {
      items: components['schemas']['Exporter'][];
      /** @description Absent on the last page. */
      continue?: string;
    };
    LeaseClientInput: {
      /** @enum {string} */
      apiVersion?: 'jumpstarter.dev/v1alpha1';
      /** @enum {string} */
      kind?: 'Client';
      metadata: components['schemas']['LeaseMetadataInput'];
      spec?: components['schemas']['ClientSpec'];
    };
    LeaseClient: {
      /** @enum {string} */
      apiVersion: 'jumpstarter.dev/v1alpha1';
      /** @enum {string} */
      kind: 'Client';
      metadata: components['schemas']['LeaseMetadata'];
      origin: components['schemas']['LeaseObjectOrigin'];
      spec: components['schemas']['ClientSpec'];
      status: components['schemas']['ClientStatus'];
    };
    LeaseClientList: {
      items: components['schemas']['LeaseClient'][];
      /** @description Absent on the last page. */
      continue?: string;
    };
    ExporterAccessPolicyInput: {
      /** @enum {string} */
      apiVersion?: 'jumpstarter.dev/v1alpha1';
      /** @enum {string} */
      kind?: 'ExporterAccessPolicy';
      metadata: components['schemas']['LeaseMetadataInput'];
      spec: components['schemas']['ExporterAccessPolicySpec'];
    };
    ExporterAccessPolicy: {
      /** @enum {string} */
      apiVersion: 'jumpstarter.dev/v1alpha1';
      /** @enum {string} */
      kind: 'ExporterAccessPolicy';
      metadata: components['schemas']['LeaseMetadata'];
      origin: components['schemas']['LeaseObjectOrigin'];
      spec: components['schemas']['ExporterAccessPolicySpec'];
    };
    ExporterAccessPolicyList: {
      items: components['schemas']['ExporterAccessPolicy'][];
      /** @description Absent on the last page. */
      continue?: string;
    };
    /** @description What is left out stays as it is. */
    LeaseUpdate: {
      /** @description `duration` is the whole length, from the start. A new `clientRef` transfers the lease. */
      spec?: {
        duration?: components['schemas']['Duration'];
        /** Format: date-time */
        beginTime?: string;
        /** Format: date-time */
        endTime?: string;
        clientRef?: components['schemas']['LeaseObjectRef'];
        sharedWith?: components['schemas']['ObjectName'][];
        release?: boolean;
      };
      extendBy?: components['schemas']['Duration'];
      addSharedWith?: components['schemas']['ObjectName'][];
      removeSharedWith?: components['schemas']['ObjectName'][];
    };
    DeviceCredential: {
      token: string;
      /** @description The hub's gRPC address, as `host:port`. Absent while gRPC is off. */
      endpoint?: string;
      /** @description The PEM certificates to trust there. Absent when the usual roots will do. */
      ca?: string;
    };
    /** @description The users of `team` see the namespace, and the ledger charges it for clients without a team. Only the agent of `cluster` syncs it. No lease waits longer than `maxWait`, and one that nobody has connected to for `idleTimeout` ends; both default to the hub's flags, and an `idleTimeout` of `0s` is off. */
    LeaseNamespaceSpec: {
      team?: components['schemas']['TeamID'];
      cluster?: components['schemas']['ClusterName'];
      maxWait?: components['schemas']['Duration'];
      idleTimeout?: components['schemas']['Duration'];
    };
    LeaseNamespaceInput: {
      spec: components['schemas']['LeaseNamespaceSpec'];
      reason?: components['schemas']['ReasonText'];
    };
    LeaseNamespace: {
      name: components['schemas']['NamespaceName'];
      version: number;
      spec: components['schemas']['LeaseNamespaceSpec'];
    };
    LeaseNamespaceList: {
      items: components['schemas']['LeaseNamespace'][];
    };
    /** @enum {string} */
    LabKind: 'policies' | 'clients' | 'exporters' | 'leases';
    BoundNamespaces: {
      epoch: string;
      epochConfirmed: boolean;
      items: {
        name: components['schemas']['NamespaceName'];
        /** @description Changes with anything in the namespace but `lastSeen`. */
        revision: number;
      }[];
    };
    ReportedRef: {
      kind: components['schemas']['LabKind'];
      name: components['schemas']['ObjectName'];
      uid: string;
    };
    /** @description As the cluster has it. */
    ReportedMetadata: {
      name: components['schemas']['ObjectName'];
      uid: string;
      generation: number;
      /** Format: date-time */
      creationTimestamp: string;
      labels: {
        [key: string]: string;
      };
    };
    /** @description The token in an object's Secret. It never replaces one that the hub has issued. */
    ReportedToken: {
      sha256: string;
      /** Format: date-time */
      expiresAt?: string;
    };
    ReportedPolicy: {
      metadata: components['schemas']['ReportedMetadata'];
      spec: components['schemas']['ExporterAccessPolicySpec'];
    };
    ReportedClient: {
      metadata: components['schemas']['ReportedMetadata'];
      spec: components['schemas']['ClientSpec'];
      token?: components['schemas']['ReportedToken'];
    };
    /** @description A running exporter does not repeat its devices or its state, so a hub that is new to it takes these. */
    ReportedExporter: {
      metadata: components['schemas']['ReportedMetadata'];
      spec: components['schemas']['ExporterSpec'];
      token?: components['schemas']['ReportedToken'];
      devices?: components['schemas']['ExporterDevice'][];
      state?: components['schemas']['ExporterState'];
    };
    ReportedLease: {
      metadata: components['schemas']['ReportedMetadata'];
      spec: components['schemas']['LeaseSpec'];
      /** @description The fields of the spec that were changed in the cluster since it was last in step. Absent if unknown. */
      edited?: string[];
      /** @description What its status says of a grant, which another controller or an earlier hub may have made. */
      grant?: {
        exporter: components['schemas']['ObjectName'];
        /** Format: date-time */
        beginTime: string;
        priority?: number;
        spotAccess?: boolean;
      };
    };
    LabReport: {
      policies?: components['schemas']['ReportedPolicy'][];
      clients?: components['schemas']['ReportedClient'][];
      exporters?: components['schemas']['ReportedExporter'][];
      /** @description In the order of their arrival. */
      leases?: components['schemas']['ReportedLease'][];
      /** @description Objects that are being deleted, and leases that were released or have ended there. */
      removed?: components['schemas']['ReportedRef'][];
      /** @description Objects that are gone without a deletion having been seen. They are kept, and become the hub's. */
      missing?: components['schemas']['ReportedRef'][];
    };
    ReportOutcome: {
      kind: components['schemas']['LabKind'];
      name: string;
      uid: string;
      /** @enum {string} */
      result: 'created' | 'updated' | 'unchanged' | 'removed' | 'refused';
      /** @description Of a refusal. */
      code?: string;
      /** @description Of a refusal. */
      message?: string;
    };
    LabEntry: {
      kind: components['schemas']['LabKind'];
      object:
        | components['schemas']['ExporterAccessPolicy']
        | components['schemas']['LeaseClient']
        | components['schemas']['Exporter']
        | components['schemas']['Lease'];
      /** @description Of the object in a cluster that it came from, if any. */
      clusterUid?: string;
      clusterGeneration?: number;
      /** @description Absent while it has no valid token. */
      tokenSha256?: string;
    };
    LabEntryList: {
      items: components['schemas']['LabEntry'][];
      /** @description Absent on the last page. */
      continue?: string;
    };
    LabState: {
      epoch: string;
      epochConfirmed: boolean;
      revision: number;
      /** @description The PEM certificates that `jmp` must trust. */
      ca?: string;
      outcomes: components['schemas']['ReportOutcome'][];
      /** @description Everything but the ended leases. */
      live: components['schemas']['LabEntry'][];
      /** @description The 100 leases that ended last. */
      lastEnded: components['schemas']['LabEntry'][];
      /** @description How many ended leases the hub keeps. */
      endedCount: number;
    };
    CredentialRequest: {
      /** @enum {string} */
      kind: 'clients' | 'exporters';
      name: components['schemas']['ObjectName'];
      /** @description The hub's. */
      uid: string;
      /** @description Revoke the current token. Only for an object that the cluster owns. */
      rotate?: boolean;
    };
    LabImport: {
      objects: components['schemas']['LabReport'];
      dryRun?: boolean;
      reason?: components['schemas']['ReasonText'];
    };
    LabImportResult: {
      /** @description False for a dry run, and when a refusal has stopped it. */
      imported: boolean;
      outcomes: components['schemas']['ReportOutcome'][];
      /** @description The hub's gRPC address, as `host:port`. Absent while gRPC is off. */
      endpoint?: string;
      /** @description The cluster that the namespace is bound to. */
      cluster?: string;
    };
    /** @description A lock with a time limit. The hub stores it; the candidates decide when it has run out. */
    CoordinationLease: {
      /** @enum {string} */
      apiVersion?: 'coordination.k8s.io/v1';
      /** @enum {string} */
      kind?: 'Lease';
      metadata: components['schemas']['CoordinationLeaseMetadata'];
      spec?: components['schemas']['CoordinationLeaseSpec'];
    };
    /** @description Kubernetes' ObjectMeta. */
    CoordinationLeaseMetadata: {
      /**
       * @description A DNS subdomain.
       * @example billing-leader
       */
      name?: string;
      /** @description Without a name, the start of a random one. */
      generateName?: string;
      namespace?: string;
      /** @description Set by the hub. */
      uid?: string;
      /** @description Set by the hub, anew with every change. */
      resourceVersion?: string;
      /** @description Set by the hub, in whole seconds. */
      creationTimestamp?: string;
      labels?: {
        [key: string]: string;
      };
      annotations?: {
        [key: string]: string;
      };
      /** @description Kept, but no Lease is deleted with its owner. */
      ownerReferences?: {
        apiVersion: string;
        kind: string;
        name: string;
        uid: string;
        controller?: boolean;
        blockOwnerDeletion?: boolean;
      }[];
      /** @description Must be empty. */
      finalizers?: string[];
      /** @description Ignored. */
      generation?: number;
      /** @description Ignored. */
      managedFields?: Record<string, unknown>[];
    };
    /** @description Who holds the Lease, since when and for how long. */
    CoordinationLeaseSpec: {
      /** @description Who holds it. Empty once it is released. */
      holderIdentity?: string;
      /**
       * Format: int32
       * @description How long others wait after the last renewal that they saw. Above 0.
       */
      leaseDurationSeconds?: number;
      acquireTime?: components['schemas']['MicroTime'];
      renewTime?: components['schemas']['MicroTime'];
      /**
       * Format: int32
       * @description How often it has changed hands. At least 0.
       */
      leaseTransitions?: number;
      /** @description Kept, but the hub picks no leader itself. */
      strategy?: string;
      /** @description Kept, but the hub picks no leader itself. */
      preferredHolder?: string;
    };
    /**
     * @description RFC 3339 with exactly six digits after the seconds. Replies give it in UTC.
     * @example 2026-01-31T12:00:00.000000Z
     */
    MicroTime: string;
    CoordinationLeaseList: {
      /** @enum {string} */
      apiVersion: 'coordination.k8s.io/v1';
      /** @enum {string} */
      kind: 'LeaseList';
      metadata: components['schemas']['KubernetesListMetadata'];
      items: components['schemas']['CoordinationLease'][];
    };
    CoordinationLeaseEvent: {
      /** @enum {string} */
      type: 'ADDED' | 'MODIFIED' | 'DELETED' | 'BOOKMARK' | 'ERROR';
      /** @description The Lease, or a Table of it if `Accept` asks for one. An `ERROR` has a Status, and is the last. */
      object:
        | components['schemas']['CoordinationLease']
        | components['schemas']['KubernetesTable']
        | components['schemas']['KubernetesStatus'];
    };
    /** @enum {string} */
    KubernetesFlag: 'true' | 'True' | '1' | 'false' | 'False' | '0';
    KubernetesListMetadata: {
      /** @description A watch from here misses nothing. */
      resourceVersion?: string;
      continue?: string;
    };
    /** @description What `kubectl get` prints. */
    KubernetesTable: {
      /** @enum {string} */
      apiVersion: 'meta.k8s.io/v1';
      /** @enum {string} */
      kind: 'Table';
      metadata: components['schemas']['KubernetesListMetadata'];
      columnDefinitions: {
        name: string;
        type: string;
        format: string;
        description: string;
        /** @description Above 0, it is shown only with `-o wide`. */
        priority: number;
      }[];
      rows: {
        cells: string[];
        object: components['schemas']['CoordinationLease'];
      }[];
    };
    /** @description The fields to set, with null for those to remove (RFC 7396). */
    KubernetesMergePatch: Record<string, unknown>;
    /** @description At most 100 operations of RFC 6902. */
    KubernetesJSONPatch: Record<string, unknown>[];
    KubernetesDeleteOptions: {
      /** @description If one does not hold, the answer is 409. */
      preconditions?: {
        uid?: string;
        resourceVersion?: string;
      };
      dryRun?: 'All'[];
    };
    /** @description An error, or the outcome of a deletion, as Kubernetes reports it. */
    KubernetesStatus: {
      /** @enum {string} */
      apiVersion: 'v1';
      /** @enum {string} */
      kind: 'Status';
      metadata: Record<string, unknown>;
      /** @enum {string} */
      status: 'Success' | 'Failure';
      /** @description The cause and what to do about it. */
      message?: string;
      /**
       * @description A stable name for programs to test.
       * @example Conflict
       */
      reason?: string;
      /** @description The HTTP status. */
      code: number;
      details?: components['schemas']['KubernetesStatusDetails'];
    };
    KubernetesStatusDetails: {
      name?: string;
      group?: string;
      kind?: string;
      uid?: string;
      causes?: components['schemas']['KubernetesStatusCause'][];
    };
    KubernetesStatusCause: {
      /** @example FieldValueInvalid */
      reason: string;
      /** @example spec.leaseDurationSeconds */
      field: string;
      message: string;
    };
    KubernetesVersion: {
      major: string;
      minor: string;
      /** @example v1.34.0+allot-0.1.0 */
      gitVersion: string;
    };
    KubernetesNamespace: {
      /** @enum {string} */
      apiVersion: 'v1';
      /** @enum {string} */
      kind: 'Namespace';
      metadata: {
        name: string;
      };
    };
    KubernetesAPIVersions: {
      /** @enum {string} */
      kind: 'APIVersions';
      versions: string[];
    };
    KubernetesAPIGroupList: {
      /** @enum {string} */
      apiVersion: 'v1';
      /** @enum {string} */
      kind: 'APIGroupList';
      groups: components['schemas']['KubernetesAPIGroup'][];
    };
    KubernetesAPIGroup: {
      /** @enum {string} */
      apiVersion: 'v1';
      /** @enum {string} */
      kind: 'APIGroup';
      name: string;
      versions: components['schemas']['KubernetesGroupVersion'][];
      preferredVersion: components['schemas']['KubernetesGroupVersion'];
    };
    KubernetesGroupVersion: {
      groupVersion: string;
      version: string;
    };
    KubernetesAPIResourceList: {
      /** @enum {string} */
      apiVersion: 'v1';
      /** @enum {string} */
      kind: 'APIResourceList';
      groupVersion: string;
      resources: {
        name: string;
        singularName: string;
        namespaced: boolean;
        kind: string;
        verbs: string[];
      }[];
    };
    KubernetesOpenAPIIndex: {
      paths: {
        [key: string]: {
          serverRelativeURL: string;
        };
      };
    };
    KubernetesOpenAPIDocument: {
      openapi: string;
      info: Record<string, unknown>;
      paths: Record<string, unknown>;
      components: Record<string, unknown>;
    };
    /** @description Whose cluster it is, how much it may use, and for how long. */
    TenantSpec: {
      /** @description A name for people. */
      displayName?: string;
      /** @description The owner's email address, user name or OIDC subject. The hub lets the owner manage it. */
      owner: string;
      /** @description The id of the team whose members see the tenant, and whose budget its quota counts for. */
      team?: string;
      /** @description The namespace to create for the tenant, by default kubespaces-tenant-<name>. It must not exist, and cannot change. */
      targetNamespace?: string;
      resources?: components['schemas']['TenantResources'];
      vcluster?: components['schemas']['TenantVCluster'];
      /**
       * Format: date-time
       * @description When the tenant is deleted with all its data, unless it is protected.
       */
      expiresAt?: string;
      /** @description Stops the control plane and the tenant's pods. Volumes stay, and false wakes it. */
      sleep?: boolean;
      /** @description While true, the tenant cannot be deleted and does not expire. */
      deletionProtection?: boolean;
    };
    /** @description The quota of the namespace. The virtual cluster's own control plane counts too. */
    TenantResources: {
      /** @description Caps the sum of CPU requests, and that of CPU limits. Such as 8 or 2500m. */
      cpu?: number | string;
      /** @description Caps the sum of memory requests, and that of memory limits. Such as 16Gi. */
      memory?: number | string;
      /** @description Caps the sum of what volume claims request. Such as 50Gi. */
      storage?: number | string;
    };
    /** @description Settings of the vCluster Helm release. */
    TenantVCluster: {
      /** @description The version of the chart, such as 0.35.2. By default the agent's. */
      version?: string;
      /** @description The Kubernetes version of the virtual cluster, such as v1.32.1. By default the chart's. */
      kubernetesVersion?: string;
      /** @description Chart values that win over Allot's. They can put any object on the host cluster, so they are for admins. */
      valuesOverrides?: Record<string, unknown>;
    };
    /** @description What the agent made of the tenant. */
    TenantStatus: {
      /**
       * @description Where the tenant is in its life.
       * @enum {string}
       */
      phase?: 'Pending' | 'Provisioning' | 'Ready' | 'Sleeping' | 'Deleting' | 'Failed';
      /** @description Why it is in that phase, and what to do about it. */
      message?: string;
      /** @description The namespace that was created for the tenant. */
      namespace?: string;
      /** @description The Secret in that namespace with the kubeconfig. Set while the tenant is Ready. */
      kubeconfigSecretRef?: {
        /** @description The name of the Secret. */
        name: string;
        /** @description The key within it. */
        key: string;
      };
      /** @description The public address of the tenant's API, if the agent exposes it. */
      apiServerUrl?: string;
      /** @description The wildcard domain of the tenant's apps, if the agent exposes them. */
      appsDomain?: string;
      /**
       * Format: int64
       * @description The generation of the spec that this status is about.
       */
      observedGeneration?: number;
      /** @description Ready is true when the virtual cluster runs and its kubeconfig can be used. */
      conditions?: {
        /** @description What the condition is about. */
        type: string;
        /**
         * @description Whether it holds.
         * @enum {string}
         */
        status: 'True' | 'False' | 'Unknown';
        /** @description The cause, as one word for programs. */
        reason?: string;
        /** @description The cause, for people. */
        message?: string;
        /**
         * Format: date-time
         * @description When the status last changed.
         */
        lastTransitionTime?: string;
        /**
         * Format: int64
         * @description The generation of the spec that the condition is about.
         */
        observedGeneration?: number;
      }[];
    };
    /** @description A spec in which every field is optional. */
    TenantSpecInput: {
      /** @description A name for people. */
      displayName?: string;
      /** @description The owner's email address, user name or OIDC subject. The hub lets the owner manage it. */
      owner?: string;
      /** @description The id of the team whose members see the tenant, and whose budget its quota counts for. */
      team?: string;
      /** @description The namespace to create for the tenant, by default kubespaces-tenant-<name>. It must not exist, and cannot change. */
      targetNamespace?: string;
      resources?: components['schemas']['TenantResources'];
      vcluster?: components['schemas']['TenantVCluster'];
      /**
       * Format: date-time
       * @description In the future. Null for never.
       */
      expiresAt?: string | null;
      /** @description Stops the control plane and the tenant's pods. Volumes stay, and false wakes it. */
      sleep?: boolean;
      /** @description While true, the tenant cannot be deleted and does not expire. */
      deletionProtection?: boolean;
    };
    TenantCreate: {
      /** @enum {string} */
      apiVersion?: 'kubespaces.io/v1alpha1';
      /** @enum {string} */
      kind?: 'Tenant';
      metadata: {
        /**
         * @description Up to 40 lower-case letters, digits and `-`, with a letter first and a letter or digit last.
         * @example team-atlas
         */
        name: string;
      };
      spec?: components['schemas']['TenantSpecInput'];
      reason?: components['schemas']['ReasonText'];
    };
    TenantUpdate: {
      spec: components['schemas']['TenantSpecInput'];
      reason?: components['schemas']['ReasonText'];
    };
    OptionalTenantReason: {
      reason?: components['schemas']['ReasonText'];
    };
    /** @description The custom resource, and what the hub knows of it. Only an admin is shown `valuesOverrides`. */
    Tenant: {
      /** @enum {string} */
      apiVersion: 'kubespaces.io/v1alpha1';
      /** @enum {string} */
      kind: 'Tenant';
      metadata: {
        name: components['schemas']['ObjectName'];
        /**
         * Format: uuid
         * @description Given by the hub to a tenant that was made through it.
         */
        uid: string;
        /** Format: date-time */
        creationTimestamp: string;
        /** Format: date-time */
        deletionTimestamp?: string;
      };
      spec: components['schemas']['TenantSpec'];
      status: components['schemas']['TenantStatus'];
      cluster: components['schemas']['ClusterName'];
      managedBy: components['schemas']['TenantManager'];
      sync: components['schemas']['TenantSync'];
      /** @description Counts the changes made through the hub. */
      version: number;
      /** @description The caller may download the kubeconfig when the tenant is Ready. */
      mayUse: boolean;
      /** @description The caller may change or delete the tenant. */
      mayChange: boolean;
    };
    /**
     * @description - `hub`: made through the hub.
     *     - `cluster`: made with `kubectl`, and read-only here.
     *     - `nobody`: an orphan, made through a hub that no longer lists it. Read-only until an admin adopts it.
     * @enum {string}
     */
    TenantManager: 'hub' | 'cluster' | 'nobody';
    /**
     * @description - `Pending`: the cluster has yet to act on the latest change.
     *     - `Synced`: the status is about this spec.
     *     - `Refused`: the agent or the API server refused the latest change.
     *     - `Held`: the hub's database is new or restored, and an admin has yet to confirm its epoch.
     * @enum {string}
     */
    TenantSyncState: 'Pending' | 'Synced' | 'Refused' | 'Held';
    TenantSync: {
      state: components['schemas']['TenantSyncState'];
      message?: string;
      /**
       * Format: date-time
       * @description When the cluster's agent last reported its tenants.
       */
      reportedAt?: string;
    };
    TenantList: {
      items: components['schemas']['Tenant'][];
    };
    TenantCluster: {
      name: components['schemas']['ClusterName'];
      /** Format: date-time */
      reportedAt: string;
    };
    TenantClusterList: {
      items: components['schemas']['TenantCluster'][];
    };
    /** @enum {string} */
    TenantResourceName: 'cpu' | 'memory' | 'storage';
    TenantUsage: {
      /** @description Absent until the tenant has one. */
      namespace?: string;
      /** Format: date-time */
      from: string;
      /** Format: date-time */
      to: string;
      items: components['schemas']['TenantResourceUsage'][];
    };
    /** @description In cores or bytes, summed over the namespace. Time without pods, as during sleep, does not count. */
    TenantResourceUsage: {
      resource: components['schemas']['TenantResourceName'];
      quota?: number;
      /** @description Absent for storage. */
      usedMean?: number;
      /** @description Absent for storage. */
      usedPeak?: number;
      /** @description The most that requests or limits took of the quota. */
      claimedPeak?: number;
      /** @enum {string} */
      verdict: 'unknown' | 'fits' | 'shrink' | 'grow';
      /** @description A quantity, with `shrink` and `grow`. */
      suggested?: string;
      message: string;
    };
    TenantBudget: {
      team: components['schemas']['TeamFilterValue'];
      limits: components['schemas']['TenantResources'];
      used: components['schemas']['TenantResources'];
      tenants: number;
      /** @description Tenants that lack a quota which the budget caps. They are older than it, or made with `kubectl`. */
      uncapped: number;
    };
    TenantBudgetList: {
      items: components['schemas']['TenantBudget'][];
    };
    TenantBudgetInput: {
      limits: components['schemas']['TenantResources'];
      reason?: components['schemas']['ReasonText'];
    };
    TenantConfig: {
      version: string;
      epoch: string;
      epochConfirmed: boolean;
      items: components['schemas']['WantedTenant'][];
      /** @description The only tenants that the agent may delete. */
      tombstones: components['schemas']['TenantIdentity'][];
    };
    TenantIdentity: {
      name: components['schemas']['ObjectName'];
      /** Format: uuid */
      uid: string;
      version: number;
    };
    WantedTenant: {
      name: components['schemas']['ObjectName'];
      /** Format: uuid */
      uid: string;
      version: number;
      spec: components['schemas']['TenantSpec'];
    };
    TenantReport: {
      items: components['schemas']['ObservedTenant'][];
      /** @description What came of each item and tombstone of the configuration. */
      outcomes: components['schemas']['TenantOutcome'][];
    };
    ObservedTenant: {
      name: components['schemas']['ObjectName'];
      /**
       * Format: uuid
       * @description With `fromHub` the hub's, and otherwise the cluster's.
       */
      uid: string;
      fromHub: boolean;
      /** @description Of the database that last wrote it. */
      epoch?: string;
      /** Format: date-time */
      createdAt: string;
      spec: components['schemas']['TenantSpec'];
      status: components['schemas']['TenantStatus'];
      /** @description SHA-256, while the tenant is Ready. */
      kubeconfigDigest?: string;
      /** @description Only when the hub has asked for it. */
      kubeconfig?: string;
    };
    TenantOutcome: {
      /** Format: uuid */
      uid: string;
      version: number;
      state: components['schemas']['TenantSyncState'];
      message?: string;
    };
    TenantReportResult: {
      /** @description The names of the tenants whose kubeconfig the next report should carry. */
      kubeconfigsWanted: string[];
    };
    /**
     * @description `total`, the default, is the whole range.
     * @enum {string}
     */
    LedgerPeriod: 'total' | 'month' | 'week' | 'day';
    /** @description What a tenant's quota covers is counted under the tenant, and not again under workloads. */
    LedgerFigures: {
      cpuRequestedCoreHours: number;
      cpuUsedCoreHours: number;
      memoryRequestedGiBHours: number;
      memoryUsedGiBHours: number;
      /** @description The workloads' requests at their cluster's rates of the time. */
      requestedUSD: number;
      /** @description Their usage at the same rates. */
      usedUSD: number;
      /** @description For how long tenants were awake. */
      tenantHours: number;
      /** @description The quotas of tenants while awake. */
      tenantCpuCoreHours: number;
      tenantMemoryGiBHours: number;
      /** @description Also while asleep. It has no price. */
      tenantStorageGiBHours: number;
      /** @description The quotas of CPU and memory at the cluster's rates. */
      tenantUSD: number;
      deviceGrants: number;
      deviceHours: number;
      /** @description Also of requests that were never granted. */
      deviceWaitHours: number;
      /** @description `requestedUSD` and `tenantUSD` together. */
      totalUSD: number;
    };
    LedgerRow: {
      team: components['schemas']['TeamFilterValue'];
      /** Format: date-time */
      from: string;
      /** Format: date-time */
      to: string;
    } & components['schemas']['LedgerFigures'];
    Ledger: {
      /** Format: date-time */
      from: string;
      /** Format: date-time */
      to: string;
      period: components['schemas']['LedgerPeriod'];
      items: components['schemas']['LedgerRow'][];
      total: components['schemas']['LedgerFigures'];
    };
  };
  responses: {
    /** @description The request was refused or failed. */
    Problem: {
      headers: {
        [name: string]: unknown;
      };
      content: {
        'application/problem+json': components['schemas']['Problem'];
      };
    };
    /** @description It does not exist, or the caller may not see it. */
    NotFound: {
      headers: {
        [name: string]: unknown;
      };
      content: {
        'application/problem+json': components['schemas']['Problem'];
      };
    };
    /** @description The metrics store gave no complete answer (`datasource_unavailable`). */
    StoreUnavailable: {
      headers: {
        [name: string]: unknown;
      };
      content: {
        'application/problem+json': components['schemas']['Problem'];
      };
    };
    /** @description The request was refused or failed. One that is too large to be routed gets a Problem. */
    KubernetesFailure: {
      headers: {
        [name: string]: unknown;
      };
      content: {
        'application/json': components['schemas']['KubernetesStatus'];
        'application/problem+json': components['schemas']['Problem'];
      };
    };
    /** @description Nothing has changed since the reply with that ETag. */
    NotModified: {
      headers: {
        ETag: components['headers']['ETag'];
        [name: string]: unknown;
      };
      content?: never;
    };
    /** @description The batch has over 1,000 items (`batch_too_large`) or over 8 MiB (`body_too_large`). */
    BatchTooLarge: {
      headers: {
        [name: string]: unknown;
      };
      content: {
        'application/problem+json': components['schemas']['Problem'];
      };
    };
    /** @description `If-Match` is not the current version (`version_conflict`). */
    VersionConflict: {
      headers: {
        [name: string]: unknown;
      };
      content: {
        'application/problem+json': components['schemas']['Problem'];
      };
    };
    /** @description `If-Match` is missing (`precondition_required`). */
    VersionRequired: {
      headers: {
        [name: string]: unknown;
      };
      content: {
        'application/problem+json': components['schemas']['Problem'];
      };
    };
  };
  parameters: {
    Cluster: components['schemas']['ClusterName'];
    /** @description The workload's id as one path segment, with each slash written `%2F`. */
    WorkloadID: components['schemas']['WorkloadID'];
    PolicyID: string;
    /** @description The version that the change is based on, as `"3"`, `W/"3"` or `3`. */
    IfMatch: string;
    /** @description The version that the change is based on. It is checked when it is sent. */
    OptionalIfMatch: string;
    /** @description The ETag of the reply that the caller already has. */
    IfNoneMatch: string;
    Limit: number;
    /** @description The `continue` of the previous page. */
    Continue: string;
    /** @description Inclusive. Defaults to seven days before `to`. */
    From: string;
    /** @description Exclusive. Defaults to now. */
    To: string;
    /** @description Inclusive. */
    Since: string;
    /** @description Exclusive. */
    Until: string;
    /** @description Whole seconds, at least `10s`, giving at most 11,000 points. Defaults to the shortest round step that gives at most 1,000. */
    Step: components['schemas']['Duration'];
    ClusterFilter: components['schemas']['ClusterName'][];
    /** @description Matches the name in any cluster. */
    NamespaceFilter: string[];
    KindFilter: components['schemas']['WorkloadKind'][];
    /** @description Matches when either CPU or memory is in the mode. */
    ModeFilter: components['schemas']['Mode'][];
    ExclusionFilter: components['schemas']['Exclusion'][];
    RiskFlagFilter: components['schemas']['RiskFlag'][];
    GPUFilter: components['schemas']['GPUFilter'][];
    TeamFilter: components['schemas']['TeamFilterValue'][];
    /** @description The least total savings, in USD a month. */
    MinSavings: number;
    /** @description Text to find in the namespace or the name, in any letter case. */
    Search: string;
    ChannelID: string;
    RuleID: string;
    Username: components['schemas']['Username'];
    /** @description Inclusive. The default gives 12 months or 30 days, depending on the step. */
    RealizedFrom: string;
    /** @description `local`, or the UUID of another datasource. */
    DatasourceID: string;
    /** @description A PromQL expression. */
    PromQuery: string;
    /** @description How long the store may work on it. The datasource's own timeout holds too. */
    PromTimeout: string;
    /** @description A price exporter that sends `kerf-pricing/<version> (<pod>)` is listed among the hub's components. */
    UserAgent: string;
    /** @description As `kubectl get -l` takes it. */
    KubernetesLabelSelector: string;
    /** @description Compares `metadata.name` or `metadata.namespace`, with `=`, `==` or `!=`. */
    KubernetesFieldSelector: string;
    /** @description The size of a page. Without it, or with 0, there is one page. */
    KubernetesLimit: number;
    /** @description Send the changes after `resourceVersion` as they happen. Without a version, every Lease comes first. */
    KubernetesWatch: components['schemas']['KubernetesFlag'];
    /** @description End a watch with a `BOOKMARK` that holds the version to go on from. */
    KubernetesWatchBookmarks: components['schemas']['KubernetesFlag'];
    /** @description Start a watch with every Lease, and then a `BOOKMARK`. */
    KubernetesInitialEvents: components['schemas']['KubernetesFlag'];
    /** @description When a watch ends. None lasts over 30 minutes. */
    KubernetesWatchTimeout: number;
    /** @description Where a watch starts. Any other read is always of the newest state. */
    KubernetesResourceVersion: string;
    /** @description The hub keeps no past states, so `Exact` is refused. */
    KubernetesVersionMatch: 'NotOlderThan';
    /** @description Has no effect. The row of a Table always holds its whole Lease. */
    KubernetesIncludeObject: 'None' | 'Metadata' | 'Object';
    /** @description Check the change and answer, but store nothing. */
    KubernetesDryRun: 'All';
    /** @description With `Strict` an unknown field is refused. Otherwise it is dropped. */
    KubernetesFieldValidation: 'Ignore' | 'Warn' | 'Strict';
    /** @description Has no effect. */
    KubernetesFieldManager: string;
    /** @description Has no effect. Kubernetes clients send it with every request. */
    KubernetesTimeout: string;
    /** @description Has no effect. */
    KubernetesPretty: string;
    TeamID: components['schemas']['TeamID'];
    Namespace: components['schemas']['NamespaceName'];
    ObjectName: components['schemas']['ObjectName'];
    /** @description For how many seconds to hold the request while there is no news. */
    Wait: number;
  };
  requestBodies: {
    ChangeReason: {
      content: {
        'application/json': components['schemas']['ChangeReason'];
      };
    };
  };
  headers: {
    /** @description The version of the reply, in quotes. */
    ETag: string;
  };
  pathItems: never;
}
export type $defs = Record<string, never>;
export interface operations {
  getSummary: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description The totals. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['FleetSummary'];
        };
      };
      default: components['responses']['Problem'];
    };
  };
  listWorkloads: {
    parameters: {
      query?: {
        cluster?: components['parameters']['ClusterFilter'];
        /** @description Matches the name in any cluster. */
        namespace?: components['parameters']['NamespaceFilter'];
        kind?: components['parameters']['KindFilter'];
        /** @description Matches when either CPU or memory is in the mode. */
        mode?: components['parameters']['ModeFilter'];
        exclusion?: components['parameters']['ExclusionFilter'];
        riskFlag?: components['parameters']['RiskFlagFilter'];
        gpu?: components['parameters']['GPUFilter'];
        team?: components['parameters']['TeamFilter'];
        /** @description The least total savings, in USD a month. */
        minSavings?: components['parameters']['MinSavings'];
        /** @description Text to find in the namespace or the name, in any letter case. */
        q?: components['parameters']['Search'];
        sort?: 'savings' | 'confidence' | 'name';
        /** @description Defaults to `asc` for names and to `desc` otherwise. */
        order?: 'asc' | 'desc';
        limit?: number;
        /** @description The `continue` of the previous page. */
        continue?: components['parameters']['Continue'];
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description One page. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['WorkloadList'];
        };
      };
      default: components['responses']['Problem'];
    };
  };
  getWorkloadFacets: {
    parameters: {
      query?: {
        cluster?: components['parameters']['ClusterFilter'];
        /** @description Matches the name in any cluster. */
        namespace?: components['parameters']['NamespaceFilter'];
        kind?: components['parameters']['KindFilter'];
        /** @description Matches when either CPU or memory is in the mode. */
        mode?: components['parameters']['ModeFilter'];
        exclusion?: components['parameters']['ExclusionFilter'];
        riskFlag?: components['parameters']['RiskFlagFilter'];
        gpu?: components['parameters']['GPUFilter'];
        team?: components['parameters']['TeamFilter'];
        /** @description The least total savings, in USD a month. */
        minSavings?: components['parameters']['MinSavings'];
        /** @description Text to find in the namespace or the name, in any letter case. */
        q?: components['parameters']['Search'];
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description The counts, sorted by value. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['WorkloadFacets'];
        };
      };
      default: components['responses']['Problem'];
    };
  };
  getWorkload: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        /** @description The workload's id as one path segment, with each slash written `%2F`. */
        id: components['parameters']['WorkloadID'];
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description The workload. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['WorkloadDetail'];
        };
      };
      404: components['responses']['NotFound'];
      default: components['responses']['Problem'];
    };
  };
  getWorkloadUsage: {
    parameters: {
      query: {
        resource: components['schemas']['ResourceName'];
        /** @description Only this container. */
        container?: string;
        /** @description Inclusive. Defaults to seven days before `to`. */
        from?: components['parameters']['From'];
        /** @description Exclusive. Defaults to now. */
        to?: components['parameters']['To'];
        /** @description Whole seconds, at least `10s`, giving at most 11,000 points. Defaults to the shortest round step that gives at most 1,000. */
        step?: components['parameters']['Step'];
      };
      header?: never;
      path: {
        /** @description The workload's id as one path segment, with each slash written `%2F`. */
        id: components['parameters']['WorkloadID'];
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description The series of each container. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['UsageSeries'];
        };
      };
      404: components['responses']['NotFound'];
      502: components['responses']['StoreUnavailable'];
      default: components['responses']['Problem'];
    };
  };
  getWorkloadHistory: {
    parameters: {
      query?: {
        /** @description Inclusive. Defaults to seven days before `to`. */
        from?: components['parameters']['From'];
        /** @description Exclusive. Defaults to now. */
        to?: components['parameters']['To'];
        limit?: components['parameters']['Limit'];
      };
      header?: never;
      path: {
        /** @description The workload's id as one path segment, with each slash written `%2F`. */
        id: components['parameters']['WorkloadID'];
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description The history, newest first. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['WorkloadHistory'];
        };
      };
      404: components['responses']['NotFound'];
      default: components['responses']['Problem'];
    };
  };
  getSavingsTrend: {
    parameters: {
      query?: {
        cluster?: components['parameters']['ClusterFilter'];
        team?: components['parameters']['TeamFilter'];
        groupBy?: 'none' | 'cluster' | 'team';
        /** @description Inclusive. Defaults to seven days before `to`. */
        from?: components['parameters']['From'];
        /** @description Exclusive. Defaults to now. */
        to?: components['parameters']['To'];
        /** @description Whole seconds, at least `10s`, giving at most 11,000 points. Defaults to the shortest round step that gives at most 1,000. */
        step?: components['parameters']['Step'];
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description One series for each group. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['SavingsTrend'];
        };
      };
      default: components['responses']['Problem'];
    };
  };
  listRecommendations: {
    parameters: {
      query?: {
        namespace?: string;
        /** @description Without it the reply holds every recommendation. */
        limit?: number;
        /** @description The `continue` of the previous page. */
        continue?: components['parameters']['Continue'];
      };
      header?: {
        /** @description The ETag of the reply that the caller already has. */
        'If-None-Match'?: components['parameters']['IfNoneMatch'];
      };
      path: {
        cluster: components['parameters']['Cluster'];
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description One page. */
      200: {
        headers: {
          ETag: components['headers']['ETag'];
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['RecommendationList'];
        };
      };
      304: components['responses']['NotModified'];
      404: components['responses']['NotFound'];
      default: components['responses']['Problem'];
    };
  };
  recompute: {
    parameters: {
      query?: {
        /** @description Without it every cluster is run. */
        cluster?: components['schemas']['ClusterName'];
        /** @description Drops the usage that earlier runs have kept, so that all of it is read again. What the store no longer has is lost. */
        discardHistory?: boolean;
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description The run is queued. */
      202: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['RecomputeAccepted'];
        };
      };
      404: components['responses']['NotFound'];
      default: components['responses']['Problem'];
    };
  };
  listClusters: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Every registered cluster. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['ClusterList'];
        };
      };
      default: components['responses']['Problem'];
    };
  };
  createCluster: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['ClusterCreate'];
      };
    };
    responses: {
      /** @description The cluster and, unless declined, a token for its agent. */
      201: {
        headers: {
          ETag: components['headers']['ETag'];
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['ClusterCreated'];
        };
      };
      /** @description The name is taken (`already_exists`). */
      409: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      default: components['responses']['Problem'];
    };
  };
  getClusterAdmin: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        cluster: components['parameters']['Cluster'];
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description The cluster. */
      200: {
        headers: {
          ETag: components['headers']['ETag'];
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['ClusterAdmin'];
        };
      };
      404: components['responses']['NotFound'];
      default: components['responses']['Problem'];
    };
  };
  deleteCluster: {
    parameters: {
      query?: {
        /** @description Remove it all the same. The hub forgets the tenants, and they keep running. */
        keepTenants?: boolean;
      };
      header: {
        /** @description The version that the change is based on, as `"3"`, `W/"3"` or `3`. */
        'If-Match': components['parameters']['IfMatch'];
      };
      path: {
        cluster: components['parameters']['Cluster'];
      };
      cookie?: never;
    };
    requestBody: components['requestBodies']['ChangeReason'];
    responses: {
      /** @description Removed. */
      204: {
        headers: {
          [name: string]: unknown;
        };
        content?: never;
      };
      404: components['responses']['NotFound'];
      412: components['responses']['VersionConflict'];
      428: components['responses']['VersionRequired'];
      default: components['responses']['Problem'];
    };
  };
  updateCluster: {
    parameters: {
      query?: never;
      header: {
        /** @description The version that the change is based on, as `"3"`, `W/"3"` or `3`. */
        'If-Match': components['parameters']['IfMatch'];
      };
      path: {
        cluster: components['parameters']['Cluster'];
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['ClusterUpdate'];
      };
    };
    responses: {
      /** @description The cluster after the change. */
      200: {
        headers: {
          ETag: components['headers']['ETag'];
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['ClusterAdmin'];
        };
      };
      404: components['responses']['NotFound'];
      412: components['responses']['VersionConflict'];
      428: components['responses']['VersionRequired'];
      default: components['responses']['Problem'];
    };
  };
  listPolicies: {
    parameters: {
      query?: {
        /** @description Only policies that name this cluster or are for all. */
        cluster?: components['schemas']['ClusterName'];
        type?: components['schemas']['HubPolicyType'][];
        includeDeleted?: boolean;
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description The policies, overrides included. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['AdminPolicyList'];
        };
      };
      default: components['responses']['Problem'];
    };
  };
  createPolicy: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['PolicyInput'];
      };
    };
    responses: {
      /** @description The policy. Agents get it with their next pull. */
      201: {
        headers: {
          ETag: components['headers']['ETag'];
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['AdminPolicy'];
        };
      };
      /** @description The name, or the place of that default, is taken (`already_exists`). */
      409: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      default: components['responses']['Problem'];
    };
  };
  getPolicy: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        policyId: components['parameters']['PolicyID'];
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description The policy. */
      200: {
        headers: {
          ETag: components['headers']['ETag'];
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['AdminPolicy'];
        };
      };
      404: components['responses']['NotFound'];
      default: components['responses']['Problem'];
    };
  };
  updatePolicy: {
    parameters: {
      query?: never;
      header: {
        /** @description The version that the change is based on, as `"3"`, `W/"3"` or `3`. */
        'If-Match': components['parameters']['IfMatch'];
      };
      path: {
        policyId: components['parameters']['PolicyID'];
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['PolicyInput'];
      };
    };
    responses: {
      /** @description The new version. */
      200: {
        headers: {
          ETag: components['headers']['ETag'];
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['AdminPolicy'];
        };
      };
      404: components['responses']['NotFound'];
      /** @description It is deleted (`policy_deleted`), or another has that name (`already_exists`). */
      409: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      412: components['responses']['VersionConflict'];
      428: components['responses']['VersionRequired'];
      default: components['responses']['Problem'];
    };
  };
  deletePolicy: {
    parameters: {
      query?: never;
      header: {
        /** @description The version that the change is based on, as `"3"`, `W/"3"` or `3`. */
        'If-Match': components['parameters']['IfMatch'];
      };
      path: {
        policyId: components['parameters']['PolicyID'];
      };
      cookie?: never;
    };
    requestBody: components['requestBodies']['ChangeReason'];
    responses: {
      /** @description The policy, marked deleted. */
      200: {
        headers: {
          ETag: components['headers']['ETag'];
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['AdminPolicy'];
        };
      };
      404: components['responses']['NotFound'];
      /** @description It is deleted already (`policy_deleted`). */
      409: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      412: components['responses']['VersionConflict'];
      428: components['responses']['VersionRequired'];
      default: components['responses']['Problem'];
    };
  };
  listPolicyVersions: {
    parameters: {
      query?: {
        limit?: components['parameters']['Limit'];
        /** @description The `continue` of the previous page. */
        continue?: components['parameters']['Continue'];
      };
      header?: never;
      path: {
        policyId: components['parameters']['PolicyID'];
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description One page. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['PolicyVersionList'];
        };
      };
      404: components['responses']['NotFound'];
      default: components['responses']['Problem'];
    };
  };
  revertPolicy: {
    parameters: {
      query?: never;
      header: {
        /** @description The version that the change is based on, as `"3"`, `W/"3"` or `3`. */
        'If-Match': components['parameters']['IfMatch'];
      };
      path: {
        policyId: components['parameters']['PolicyID'];
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['PolicyRevert'];
      };
    };
    responses: {
      /** @description A new version with the earlier content. */
      200: {
        headers: {
          ETag: components['headers']['ETag'];
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['AdminPolicy'];
        };
      };
      404: components['responses']['NotFound'];
      /** @description The name, or the place of that default, is taken (`already_exists`). */
      409: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      412: components['responses']['VersionConflict'];
      428: components['responses']['VersionRequired'];
      default: components['responses']['Problem'];
    };
  };
  getPolicyInventory: {
    parameters: {
      query?: {
        cluster?: components['parameters']['ClusterFilter'];
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description One entry for each cluster, by name. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['PolicyInventoryList'];
        };
      };
      default: components['responses']['Problem'];
    };
  };
  previewPolicyChange: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['PreviewRequest'];
      };
    };
    responses: {
      /** @description The workloads whose mode would change. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['ImpactPreview'];
        };
      };
      default: components['responses']['Problem'];
    };
  };
  getEffectivePolicy: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        /** @description The workload's id as one path segment, with each slash written `%2F`. */
        id: components['parameters']['WorkloadID'];
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Every layer that matches, and the source of each field. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['EffectivePolicy'];
        };
      };
      404: components['responses']['NotFound'];
      default: components['responses']['Problem'];
    };
  };
  getWorkloadOverride: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        /** @description The workload's id as one path segment, with each slash written `%2F`. */
        id: components['parameters']['WorkloadID'];
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description The override. */
      200: {
        headers: {
          ETag: components['headers']['ETag'];
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['AdminPolicy'];
        };
      };
      404: components['responses']['NotFound'];
      default: components['responses']['Problem'];
    };
  };
  putWorkloadOverride: {
    parameters: {
      query?: never;
      header?: {
        /** @description The version that the change is based on. It is checked when it is sent. */
        'If-Match'?: components['parameters']['OptionalIfMatch'];
      };
      path: {
        /** @description The workload's id as one path segment, with each slash written `%2F`. */
        id: components['parameters']['WorkloadID'];
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['WorkloadOverrideInput'];
      };
    };
    responses: {
      /** @description The override. */
      200: {
        headers: {
          ETag: components['headers']['ETag'];
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['AdminPolicy'];
        };
      };
      404: components['responses']['NotFound'];
      412: components['responses']['VersionConflict'];
      428: components['responses']['VersionRequired'];
      default: components['responses']['Problem'];
    };
  };
  deleteWorkloadOverride: {
    parameters: {
      query?: never;
      header: {
        /** @description The version that the change is based on, as `"3"`, `W/"3"` or `3`. */
        'If-Match': components['parameters']['IfMatch'];
      };
      path: {
        /** @description The workload's id as one path segment, with each slash written `%2F`. */
        id: components['parameters']['WorkloadID'];
      };
      cookie?: never;
    };
    requestBody: components['requestBodies']['ChangeReason'];
    responses: {
      /** @description Removed. */
      204: {
        headers: {
          [name: string]: unknown;
        };
        content?: never;
      };
      404: components['responses']['NotFound'];
      412: components['responses']['VersionConflict'];
      428: components['responses']['VersionRequired'];
      default: components['responses']['Problem'];
    };
  };
  approveRecommendation: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        /** @description The workload's id as one path segment, with each slash written `%2F`. */
        id: components['parameters']['WorkloadID'];
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['ApprovalRequest'];
      };
    };
    responses: {
      /** @description The approval. It replaces one that was pending. */
      201: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Approval'];
        };
      };
      404: components['responses']['NotFound'];
      /** @description It is not the latest (`recommendation_stale`), or no resource is in `audit` (`not_in_audit`). */
      409: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      default: components['responses']['Problem'];
    };
  };
  setClusterAutomation: {
    parameters: {
      query?: never;
      header?: {
        /** @description The version that the change is based on. It is checked when it is sent. */
        'If-Match'?: components['parameters']['OptionalIfMatch'];
      };
      path: {
        cluster: components['parameters']['Cluster'];
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['AutomationUpdate'];
      };
    };
    responses: {
      /** @description The cluster's own state. A pause of the fleet holds whatever this says. */
      200: {
        headers: {
          ETag: components['headers']['ETag'];
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Automation'];
        };
      };
      404: components['responses']['NotFound'];
      412: components['responses']['VersionConflict'];
      default: components['responses']['Problem'];
    };
  };
  getFleetAutomation: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description The fleet and each cluster. The ETag is the fleet's version. */
      200: {
        headers: {
          ETag: components['headers']['ETag'];
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['FleetAutomation'];
        };
      };
      default: components['responses']['Problem'];
    };
  };
  setFleetAutomation: {
    parameters: {
      query?: never;
      header?: {
        /** @description The version that the change is based on. It is checked when it is sent. */
        'If-Match'?: components['parameters']['OptionalIfMatch'];
      };
      path?: never;
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['AutomationUpdate'];
      };
    };
    responses: {
      /** @description The fleet's state. Pauses of single clusters stay as they are. */
      200: {
        headers: {
          ETag: components['headers']['ETag'];
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Automation'];
        };
      };
      412: components['responses']['VersionConflict'];
      default: components['responses']['Problem'];
    };
  };
  getClusterConfig: {
    parameters: {
      query?: never;
      header?: {
        /** @description The ETag of the reply that the caller already has. */
        'If-None-Match'?: components['parameters']['IfNoneMatch'];
      };
      path: {
        cluster: components['parameters']['Cluster'];
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description All that the hub asks of the agent. */
      200: {
        headers: {
          ETag: components['headers']['ETag'];
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['ClusterConfig'];
        };
      };
      304: components['responses']['NotModified'];
      404: components['responses']['NotFound'];
      default: components['responses']['Problem'];
    };
  };
  reportWorkloadStatus: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        cluster: components['parameters']['Cluster'];
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['WorkloadStatusBatch'];
      };
    };
    responses: {
      /** @description The batch is stored. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['BatchResult'];
        };
      };
      404: components['responses']['NotFound'];
      413: components['responses']['BatchTooLarge'];
      default: components['responses']['Problem'];
    };
  };
  reportEvents: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        cluster: components['parameters']['Cluster'];
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['EventBatch'];
      };
    };
    responses: {
      /** @description Every event of the batch is stored, by this request or an earlier one. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['BatchResult'];
        };
      };
      404: components['responses']['NotFound'];
      413: components['responses']['BatchTooLarge'];
      default: components['responses']['Problem'];
    };
  };
  listThrottledContainers: {
    parameters: {
      query: {
        /** @description How far back to count. */
        seconds: number;
        /** @description Without it, the whole cluster. */
        namespace?: string;
      };
      header?: never;
      path: {
        cluster: components['parameters']['Cluster'];
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description The containers, in no order. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['ThrottledContainerList'];
        };
      };
      404: components['responses']['NotFound'];
      502: components['responses']['StoreUnavailable'];
      default: components['responses']['Problem'];
    };
  };
  getApplicationHealth: {
    parameters: {
      query: {
        /** @description As the policy has it in `guardrails.rollback.health.query`. */
        query: string;
        namespace: string;
        /** @description The workload's name. */
        workload: string;
        /** @description How far back to look. */
        seconds: number;
      };
      header?: never;
      path: {
        cluster: components['parameters']['Cluster'];
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description What the query gave in that time. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['ApplicationHealth'];
        };
      };
      404: components['responses']['NotFound'];
      502: components['responses']['StoreUnavailable'];
      default: components['responses']['Problem'];
    };
  };
  confirmClusterEpoch: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        cluster: components['parameters']['Cluster'];
      };
      cookie?: never;
    };
    requestBody: components['requestBodies']['ChangeReason'];
    responses: {
      /** @description Confirmed. */
      204: {
        headers: {
          [name: string]: unknown;
        };
        content?: never;
      };
      404: components['responses']['NotFound'];
      default: components['responses']['Problem'];
    };
  };
  getMe: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description The caller. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Me'];
        };
      };
      default: components['responses']['Problem'];
    };
  };
  listTokens: {
    parameters: {
      query?: {
        cluster?: components['schemas']['ClusterName'];
        includeRevoked?: boolean;
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description The tokens, without their values. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['TokenList'];
        };
      };
      default: components['responses']['Problem'];
    };
  };
  createToken: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['TokenCreate'];
      };
    };
    responses: {
      /** @description The token. No later reply holds its value. */
      201: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['TokenCreated'];
        };
      };
      default: components['responses']['Problem'];
    };
  };
  revokeToken: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        tokenId: components['schemas']['TokenID'];
      };
      cookie?: never;
    };
    requestBody: components['requestBodies']['ChangeReason'];
    responses: {
      /** @description The revoked token. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['TokenInfo'];
        };
      };
      404: components['responses']['NotFound'];
      default: components['responses']['Problem'];
    };
  };
  listSuspendedCredentials: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description All of them. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['SuspendedCredentialList'];
        };
      };
      default: components['responses']['Problem'];
    };
  };
  reinstateCredentials: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['Reinstatement'];
      };
    };
    responses: {
      /** @description Those that were reinstated. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['SuspendedCredentialList'];
        };
      };
      default: components['responses']['Problem'];
    };
  };
  queryAudit: {
    parameters: {
      query?: {
        cluster?: components['schemas']['ClusterName'];
        namespace?: string;
        kind?: components['schemas']['WorkloadKind'];
        /** @description A workload's name. */
        workload?: string;
        type?: components['schemas']['EventType'][];
        /** @description Inclusive. */
        from?: components['parameters']['Since'];
        /** @description Exclusive. */
        to?: components['parameters']['Until'];
        order?: 'asc' | 'desc';
        limit?: components['parameters']['Limit'];
        /** @description The `continue` of the previous page. */
        continue?: components['parameters']['Continue'];
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description One page. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['AuditEventList'];
        };
      };
      default: components['responses']['Problem'];
    };
  };
  queryConfigAudit: {
    parameters: {
      query?: {
        cluster?: components['schemas']['ClusterName'];
        targetType?: components['schemas']['ConfigTargetType'][];
        targetId?: string;
        workloadId?: components['schemas']['WorkloadID'];
        /** @description An actor's name, such as `token:1`. */
        actor?: string;
        action?: components['schemas']['ConfigAction'][];
        /** @description Inclusive. */
        from?: components['parameters']['Since'];
        /** @description Exclusive. */
        to?: components['parameters']['Until'];
        order?: 'asc' | 'desc';
        limit?: components['parameters']['Limit'];
        /** @description The `continue` of the previous page. */
        continue?: components['parameters']['Continue'];
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description One page. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['ConfigChangeList'];
        };
      };
      default: components['responses']['Problem'];
    };
  };
  getClusterInstall: {
    parameters: {
      query: {
        format: components['schemas']['InstallFormat'];
        /** @description Turns on the admission webhook. */
        webhook?: boolean;
        /** @description Has cert-manager issue the webhook's certificate. It has no effect without `webhook`. */
        certManager?: boolean;
      };
      header?: never;
      path: {
        cluster: components['parameters']['Cluster'];
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description The file. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['InstallSnippet'];
        };
      };
      404: components['responses']['NotFound'];
      default: components['responses']['Problem'];
    };
  };
  getMaintenance: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description The components, and the result of the last update check. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Maintenance'];
        };
      };
      default: components['responses']['Problem'];
    };
  };
  checkForUpdate: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description The result, also when the list of releases could not be read. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['UpdateStatus'];
        };
      };
      /** @description The hub has no `--update-url` (`update_check_disabled`). */
      409: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      default: components['responses']['Problem'];
    };
  };
  getNotificationStatus: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description The settings in force. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['NotificationStatus'];
        };
      };
      default: components['responses']['Problem'];
    };
  };
  listNotificationChannels: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description The channels by name. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['NotificationChannelList'];
        };
      };
      default: components['responses']['Problem'];
    };
  };
  createNotificationChannel: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['NotificationChannelInput'];
      };
    };
    responses: {
      /** @description The channel. */
      201: {
        headers: {
          ETag: components['headers']['ETag'];
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['NotificationChannel'];
        };
      };
      /** @description The name is taken (`already_exists`), or there are 100 channels (`limit_reached`). */
      409: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      default: components['responses']['Problem'];
    };
  };
  getNotificationChannel: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        channelId: components['parameters']['ChannelID'];
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description The channel. */
      200: {
        headers: {
          ETag: components['headers']['ETag'];
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['NotificationChannel'];
        };
      };
      404: components['responses']['NotFound'];
      default: components['responses']['Problem'];
    };
  };
  updateNotificationChannel: {
    parameters: {
      query?: never;
      header: {
        /** @description The version that the change is based on, as `"3"`, `W/"3"` or `3`. */
        'If-Match': components['parameters']['IfMatch'];
      };
      path: {
        channelId: components['parameters']['ChannelID'];
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['NotificationChannelInput'];
      };
    };
    responses: {
      /** @description The new version. */
      200: {
        headers: {
          ETag: components['headers']['ETag'];
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['NotificationChannel'];
        };
      };
      404: components['responses']['NotFound'];
      /** @description It is from the configuration file (`channel_read_only`), or the name is taken (`already_exists`). */
      409: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      412: components['responses']['VersionConflict'];
      428: components['responses']['VersionRequired'];
      default: components['responses']['Problem'];
    };
  };
  deleteNotificationChannel: {
    parameters: {
      query?: never;
      header: {
        /** @description The version that the change is based on, as `"3"`, `W/"3"` or `3`. */
        'If-Match': components['parameters']['IfMatch'];
      };
      path: {
        channelId: components['parameters']['ChannelID'];
      };
      cookie?: never;
    };
    requestBody: components['requestBodies']['ChangeReason'];
    responses: {
      /** @description Removed. */
      204: {
        headers: {
          [name: string]: unknown;
        };
        content?: never;
      };
      404: components['responses']['NotFound'];
      /** @description A rule or the digest uses it (`channel_in_use`), or it is from the file (`channel_read_only`). */
      409: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      412: components['responses']['VersionConflict'];
      428: components['responses']['VersionRequired'];
      default: components['responses']['Problem'];
    };
  };
  testNotificationChannel: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        channelId: components['parameters']['ChannelID'];
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description What happened, also when the message did not arrive. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['NotificationTestResult'];
        };
      };
      404: components['responses']['NotFound'];
      default: components['responses']['Problem'];
    };
  };
  listNotificationRules: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description The rules by name. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['NotificationRuleList'];
        };
      };
      default: components['responses']['Problem'];
    };
  };
  createNotificationRule: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['NotificationRuleInput'];
      };
    };
    responses: {
      /** @description The rule. It holds for events that arrive from now on. */
      201: {
        headers: {
          ETag: components['headers']['ETag'];
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['NotificationRule'];
        };
      };
      /** @description The name is taken (`already_exists`), or there are 200 rules (`limit_reached`). */
      409: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      default: components['responses']['Problem'];
    };
  };
  updateNotificationRule: {
    parameters: {
      query?: never;
      header: {
        /** @description The version that the change is based on, as `"3"`, `W/"3"` or `3`. */
        'If-Match': components['parameters']['IfMatch'];
      };
      path: {
        ruleId: components['parameters']['RuleID'];
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['NotificationRuleInput'];
      };
    };
    responses: {
      /** @description The new version. */
      200: {
        headers: {
          ETag: components['headers']['ETag'];
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['NotificationRule'];
        };
      };
      404: components['responses']['NotFound'];
      /** @description The name is taken (`already_exists`). */
      409: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      412: components['responses']['VersionConflict'];
      428: components['responses']['VersionRequired'];
      default: components['responses']['Problem'];
    };
  };
  deleteNotificationRule: {
    parameters: {
      query?: never;
      header: {
        /** @description The version that the change is based on, as `"3"`, `W/"3"` or `3`. */
        'If-Match': components['parameters']['IfMatch'];
      };
      path: {
        ruleId: components['parameters']['RuleID'];
      };
      cookie?: never;
    };
    requestBody: components['requestBodies']['ChangeReason'];
    responses: {
      /** @description Removed. */
      204: {
        headers: {
          [name: string]: unknown;
        };
        content?: never;
      };
      404: components['responses']['NotFound'];
      412: components['responses']['VersionConflict'];
      428: components['responses']['VersionRequired'];
      default: components['responses']['Problem'];
    };
  };
  getNotificationDigest: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description The schedule. */
      200: {
        headers: {
          ETag: components['headers']['ETag'];
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['NotificationDigest'];
        };
      };
      default: components['responses']['Problem'];
    };
  };
  updateNotificationDigest: {
    parameters: {
      query?: never;
      header: {
        /** @description The version that the change is based on, as `"3"`, `W/"3"` or `3`. */
        'If-Match': components['parameters']['IfMatch'];
      };
      path?: never;
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['NotificationDigestInput'];
      };
    };
    responses: {
      /** @description The new version. */
      200: {
        headers: {
          ETag: components['headers']['ETag'];
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['NotificationDigest'];
        };
      };
      412: components['responses']['VersionConflict'];
      428: components['responses']['VersionRequired'];
      default: components['responses']['Problem'];
    };
  };
  sendNotificationDigest: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description It is queued. */
      202: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['NotificationDigestQueued'];
        };
      };
      /** @description The digest has no enabled channel (`no_channels`). */
      409: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      default: components['responses']['Problem'];
    };
  };
  listNotificationDeliveries: {
    parameters: {
      query?: {
        channelId?: string;
        status?: components['schemas']['NotificationDeliveryStatus'];
        limit?: number;
        /** @description The `continue` of the previous page. */
        continue?: components['parameters']['Continue'];
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description One page. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['NotificationDeliveryList'];
        };
      };
      default: components['responses']['Problem'];
    };
  };
  getAuthProviders: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description What a sign-in page should offer. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['AuthProviders'];
        };
      };
      default: components['responses']['Problem'];
    };
  };
  login: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['LoginRequest'];
      };
    };
    responses: {
      /** @description The user, with the session's CSRF token. */
      200: {
        headers: {
          /** @description The cookie `kerf_session`. */
          'Set-Cookie': string;
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Me'];
        };
      };
      /** @description The user is unknown, disabled or locked, or the password is wrong (`invalid_credentials`). */
      401: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      /** @description Too many attempts (`rate_limited`). */
      429: {
        headers: {
          /** @description Seconds to wait. */
          'Retry-After': number;
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      default: components['responses']['Problem'];
    };
  };
  logout: {
    parameters: {
      query?: never;
      header?: {
        /** @description Needed while the session is live. */
        'X-CSRF-Token'?: string;
      };
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Signed out. */
      204: {
        headers: {
          /** @description Clears `kerf_session`. */
          'Set-Cookie': string;
          [name: string]: unknown;
        };
        content?: never;
      };
      default: components['responses']['Problem'];
    };
  };
  oidcLogin: {
    parameters: {
      query?: {
        /** @description The page of the hub to end on. Anything but a local path counts as `/`. */
        next?: string;
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description To the provider, or to `/login?error=oidc_unavailable`. */
      302: {
        headers: {
          /** @description Where to go. */
          Location: string;
          /** @description The cookie `kerf_oidc`. It works once within 10 minutes. */
          'Set-Cookie': string;
          [name: string]: unknown;
        };
        content?: never;
      };
      /** @description No identity provider is configured (`not_found`). */
      404: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      /** @description Too many attempts (`rate_limited`). */
      429: {
        headers: {
          /** @description Seconds to wait. */
          'Retry-After': number;
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      default: components['responses']['Problem'];
    };
  };
  oidcCallback: {
    parameters: {
      query?: {
        code?: string;
        state?: string;
        error?: string;
        iss?: string;
        /** @description Providers add parameters of their own. They are ignored. */
        others?: {
          [key: string]: unknown;
        };
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description To the page that the sign-in was started for. */
      302: {
        headers: {
          /** @description Where to go. */
          Location: string;
          /** @description Clears `kerf_oidc`. On success it also sets `kerf_session`. */
          'Set-Cookie': string;
          [name: string]: unknown;
        };
        content?: never;
      };
      /** @description No identity provider is configured (`not_found`). */
      404: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      default: components['responses']['Problem'];
    };
  };
  changeOwnPassword: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['PasswordChange'];
      };
    };
    responses: {
      /** @description Changed. */
      204: {
        headers: {
          [name: string]: unknown;
        };
        content?: never;
      };
      /** @description The user signs in with the identity provider (`idp_managed`). */
      409: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      /** @description Too many attempts (`rate_limited`). */
      429: {
        headers: {
          /** @description Seconds to wait. */
          'Retry-After': number;
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      default: components['responses']['Problem'];
    };
  };
  listUsers: {
    parameters: {
      query?: {
        includeDeleted?: boolean;
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description The users. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['UserList'];
        };
      };
      default: components['responses']['Problem'];
    };
  };
  createUser: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['UserCreate'];
      };
    };
    responses: {
      /** @description The user. */
      201: {
        headers: {
          ETag: components['headers']['ETag'];
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['User'];
        };
      };
      /** @description The name is taken (`already_exists`), or passwords are switched off (`local_sign_in_disabled`). */
      409: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      default: components['responses']['Problem'];
    };
  };
  getUser: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        username: components['parameters']['Username'];
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description The user. */
      200: {
        headers: {
          ETag: components['headers']['ETag'];
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['User'];
        };
      };
      404: components['responses']['NotFound'];
      default: components['responses']['Problem'];
    };
  };
  deleteUser: {
    parameters: {
      query?: never;
      header: {
        /** @description The version that the change is based on, as `"3"`, `W/"3"` or `3`. */
        'If-Match': components['parameters']['IfMatch'];
      };
      path: {
        username: components['parameters']['Username'];
      };
      cookie?: never;
    };
    requestBody: components['requestBodies']['ChangeReason'];
    responses: {
      /** @description Deleted. */
      204: {
        headers: {
          [name: string]: unknown;
        };
        content?: never;
      };
      404: components['responses']['NotFound'];
      /** @description No admin would be left (`last_admin`). */
      409: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      412: components['responses']['VersionConflict'];
      428: components['responses']['VersionRequired'];
      default: components['responses']['Problem'];
    };
  };
  updateUser: {
    parameters: {
      query?: never;
      header: {
        /** @description The version that the change is based on, as `"3"`, `W/"3"` or `3`. */
        'If-Match': components['parameters']['IfMatch'];
      };
      path: {
        username: components['parameters']['Username'];
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['UserUpdate'];
      };
    };
    responses: {
      /** @description The user after the change. */
      200: {
        headers: {
          ETag: components['headers']['ETag'];
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['User'];
        };
      };
      404: components['responses']['NotFound'];
      /** @description No admin would be left (`last_admin`), or the identity provider sets the roles (`idp_managed`). */
      409: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      412: components['responses']['VersionConflict'];
      428: components['responses']['VersionRequired'];
      default: components['responses']['Problem'];
    };
  };
  resetUserPassword: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        username: components['parameters']['Username'];
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['PasswordReset'];
      };
    };
    responses: {
      /** @description The password is set. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['PasswordResetResult'];
        };
      };
      404: components['responses']['NotFound'];
      /** @description The user does not sign in with a password (`idp_managed`, `local_sign_in_disabled`). */
      409: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      default: components['responses']['Problem'];
    };
  };
  getRealizedSavings: {
    parameters: {
      query?: {
        cluster?: components['parameters']['ClusterFilter'];
        /** @description Matches the name in any cluster. */
        namespace?: components['parameters']['NamespaceFilter'];
        team?: components['parameters']['TeamFilter'];
        /** @description Inclusive. The default gives 12 months or 30 days, depending on the step. */
        from?: components['parameters']['RealizedFrom'];
        /** @description Exclusive. Defaults to now. */
        to?: components['parameters']['To'];
        /** @description Defaults to `month`. */
        step?: components['schemas']['RealizedStep'];
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description The totals, and a point for each bucket. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['RealizedSavings'];
        };
      };
      default: components['responses']['Problem'];
    };
  };
  getWorkloadRealizedSavings: {
    parameters: {
      query?: {
        /** @description Inclusive. The default gives 12 months or 30 days, depending on the step. */
        from?: components['parameters']['RealizedFrom'];
        /** @description Exclusive. Defaults to now. */
        to?: components['parameters']['To'];
        /** @description Defaults to `day`. */
        step?: components['schemas']['RealizedStep'];
      };
      header?: never;
      path: {
        /** @description The workload's id as one path segment, with each slash written `%2F`. */
        id: components['parameters']['WorkloadID'];
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description The totals, and a point for each bucket. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['RealizedSavings'];
        };
      };
      404: components['responses']['NotFound'];
      default: components['responses']['Problem'];
    };
  };
  getNodeCostTrend: {
    parameters: {
      query: {
        cluster: components['schemas']['ClusterName'];
        /** @description Inclusive. Defaults to 30 days before `to`. */
        from?: string;
        /** @description Exclusive. Defaults to now. */
        to?: components['parameters']['To'];
        /** @description Defaults to `hour` for up to seven days, and to `day` for more. */
        step?: components['schemas']['NodeCostStep'];
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description A point for each bucket. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['NodeCostTrend'];
        };
      };
      404: components['responses']['NotFound'];
      502: components['responses']['StoreUnavailable'];
      default: components['responses']['Problem'];
    };
  };
  getClusterCapacity: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        cluster: components['parameters']['Cluster'];
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description The estimate for each node pool. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['ClusterCapacity'];
        };
      };
      404: components['responses']['NotFound'];
      default: components['responses']['Problem'];
    };
  };
  getSettings: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description The settings in force. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Settings'];
        };
      };
      default: components['responses']['Problem'];
    };
  };
  getRecommenderSettings: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description The settings in force. */
      200: {
        headers: {
          ETag: components['headers']['ETag'];
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['RecommenderSettingsDoc'];
        };
      };
      default: components['responses']['Problem'];
    };
  };
  putRecommenderSettings: {
    parameters: {
      query?: never;
      header: {
        /** @description The version that the change is based on, as `"3"`, `W/"3"` or `3`. */
        'If-Match': components['parameters']['IfMatch'];
      };
      path?: never;
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['RecommenderSettingsUpdate'];
      };
    };
    responses: {
      /** @description The new version. */
      200: {
        headers: {
          ETag: components['headers']['ETag'];
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['RecommenderSettingsDoc'];
        };
      };
      412: components['responses']['VersionConflict'];
      428: components['responses']['VersionRequired'];
      default: components['responses']['Problem'];
    };
  };
  getPricingSettings: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description The settings in force. */
      200: {
        headers: {
          ETag: components['headers']['ETag'];
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['PricingSettingsDoc'];
        };
      };
      default: components['responses']['Problem'];
    };
  };
  putPricingSettings: {
    parameters: {
      query?: never;
      header: {
        /** @description The version that the change is based on, as `"3"`, `W/"3"` or `3`. */
        'If-Match': components['parameters']['IfMatch'];
      };
      path?: never;
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['PricingSettingsUpdate'];
      };
    };
    responses: {
      /** @description The new version. */
      200: {
        headers: {
          ETag: components['headers']['ETag'];
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['PricingSettingsDoc'];
        };
      };
      412: components['responses']['VersionConflict'];
      428: components['responses']['VersionRequired'];
      default: components['responses']['Problem'];
    };
  };
  listSettingsVersions: {
    parameters: {
      query?: {
        limit?: components['parameters']['Limit'];
        /** @description The `continue` of the previous page. */
        continue?: components['parameters']['Continue'];
      };
      header?: never;
      path: {
        section: components['schemas']['SettingsSection'];
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description One page. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['SettingsVersionList'];
        };
      };
      default: components['responses']['Problem'];
    };
  };
  listDatasources: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description The built-in `local`, then the others by name. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['DatasourceList'];
        };
      };
      default: components['responses']['Problem'];
    };
  };
  createDatasource: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['DatasourceInput'];
      };
    };
    responses: {
      /** @description The datasource, without its secrets. */
      201: {
        headers: {
          ETag: components['headers']['ETag'];
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Datasource'];
        };
      };
      /** @description The name is taken (`already_exists`). */
      409: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      default: components['responses']['Problem'];
    };
  };
  getDatasource: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        /** @description `local`, or the UUID of another datasource. */
        datasourceId: components['parameters']['DatasourceID'];
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description The datasource, without its secrets. */
      200: {
        headers: {
          ETag: components['headers']['ETag'];
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Datasource'];
        };
      };
      404: components['responses']['NotFound'];
      default: components['responses']['Problem'];
    };
  };
  updateDatasource: {
    parameters: {
      query?: never;
      header: {
        /** @description The version that the change is based on, as `"3"`, `W/"3"` or `3`. */
        'If-Match': components['parameters']['IfMatch'];
      };
      path: {
        /** @description `local`, or the UUID of another datasource. */
        datasourceId: components['parameters']['DatasourceID'];
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['DatasourceInput'];
      };
    };
    responses: {
      /** @description The new version. */
      200: {
        headers: {
          ETag: components['headers']['ETag'];
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Datasource'];
        };
      };
      404: components['responses']['NotFound'];
      /** @description Another has that name (`already_exists`). */
      409: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      412: components['responses']['VersionConflict'];
      428: components['responses']['VersionRequired'];
      default: components['responses']['Problem'];
    };
  };
  deleteDatasource: {
    parameters: {
      query?: never;
      header: {
        /** @description The version that the change is based on, as `"3"`, `W/"3"` or `3`. */
        'If-Match': components['parameters']['IfMatch'];
      };
      path: {
        /** @description `local`, or the UUID of another datasource. */
        datasourceId: components['parameters']['DatasourceID'];
      };
      cookie?: never;
    };
    requestBody: components['requestBodies']['ChangeReason'];
    responses: {
      /** @description Removed. */
      204: {
        headers: {
          [name: string]: unknown;
        };
        content?: never;
      };
      404: components['responses']['NotFound'];
      /** @description A cluster is bound to it (`datasource_in_use`), or it is `local` (`builtin`). */
      409: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      412: components['responses']['VersionConflict'];
      428: components['responses']['VersionRequired'];
      default: components['responses']['Problem'];
    };
  };
  testDatasource: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        /** @description `local`, or the UUID of another datasource. */
        datasourceId: components['parameters']['DatasourceID'];
      };
      cookie?: never;
    };
    requestBody?: {
      content: {
        'application/json': components['schemas']['DatasourceTestRequest'];
      };
    };
    responses: {
      /** @description What was found, also when a check failed. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['DatasourceTestResult'];
        };
      };
      404: components['responses']['NotFound'];
      default: components['responses']['Problem'];
    };
  };
  listMetricsBindings: {
    parameters: {
      query?: never;
      header?: {
        /** @description A price exporter that sends `kerf-pricing/<version> (<pod>)` is listed among the hub's components. */
        'User-Agent'?: components['parameters']['UserAgent'];
      };
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description One entry for each cluster, by name. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['MetricsBindingList'];
        };
      };
      default: components['responses']['Problem'];
    };
  };
  proxyInstantQuery: {
    parameters: {
      query: {
        /** @description A PromQL expression. */
        query: components['parameters']['PromQuery'];
        /** @description Unix seconds or RFC 3339. Defaults to now. */
        time?: string;
        /** @description How long the store may work on it. The datasource's own timeout holds too. */
        timeout?: components['parameters']['PromTimeout'];
      };
      header?: {
        /** @description A price exporter that sends `kerf-pricing/<version> (<pod>)` is listed among the hub's components. */
        'User-Agent'?: components['parameters']['UserAgent'];
      };
      path: {
        /** @description `local`, or the UUID of another datasource. */
        datasourceId: components['parameters']['DatasourceID'];
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description The store's answer, unchanged. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['PromQueryResponse'];
        };
      };
      404: components['responses']['NotFound'];
      /** @description The store gave no answer in JSON (`datasource_unavailable`). */
      502: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      /** @description The hub's refusal, or the store's with its own status and body. */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
          'application/json': components['schemas']['PromQueryResponse'];
        };
      };
    };
  };
  proxyInstantQueryPost: {
    parameters: {
      query?: never;
      header?: {
        /** @description A price exporter that sends `kerf-pricing/<version> (<pod>)` is listed among the hub's components. */
        'User-Agent'?: components['parameters']['UserAgent'];
      };
      path: {
        /** @description `local`, or the UUID of another datasource. */
        datasourceId: components['parameters']['DatasourceID'];
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/x-www-form-urlencoded': components['schemas']['PromQueryForm'];
      };
    };
    responses: {
      /** @description The store's answer, unchanged. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['PromQueryResponse'];
        };
      };
      404: components['responses']['NotFound'];
      /** @description The store gave no answer in JSON (`datasource_unavailable`). */
      502: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      /** @description The hub's refusal, or the store's with its own status and body. */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
          'application/json': components['schemas']['PromQueryResponse'];
        };
      };
    };
  };
  proxyRangeQuery: {
    parameters: {
      query: {
        /** @description A PromQL expression. */
        query: components['parameters']['PromQuery'];
        /** @description Unix seconds or RFC 3339. */
        start: string;
        /** @description Unix seconds or RFC 3339. */
        end: string;
        /** @description Seconds, or a duration such as `5m`. */
        step: string;
        /** @description How long the store may work on it. The datasource's own timeout holds too. */
        timeout?: components['parameters']['PromTimeout'];
      };
      header?: {
        /** @description A price exporter that sends `kerf-pricing/<version> (<pod>)` is listed among the hub's components. */
        'User-Agent'?: components['parameters']['UserAgent'];
      };
      path: {
        /** @description `local`, or the UUID of another datasource. */
        datasourceId: components['parameters']['DatasourceID'];
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description The store's answer, unchanged. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['PromQueryResponse'];
        };
      };
      404: components['responses']['NotFound'];
      /** @description The store gave no answer in JSON (`datasource_unavailable`). */
      502: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      /** @description The hub's refusal, or the store's with its own status and body. */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
          'application/json': components['schemas']['PromQueryResponse'];
        };
      };
    };
  };
  proxyRangeQueryPost: {
    parameters: {
      query?: never;
      header?: {
        /** @description A price exporter that sends `kerf-pricing/<version> (<pod>)` is listed among the hub's components. */
        'User-Agent'?: components['parameters']['UserAgent'];
      };
      path: {
        /** @description `local`, or the UUID of another datasource. */
        datasourceId: components['parameters']['DatasourceID'];
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/x-www-form-urlencoded': components['schemas']['PromQueryForm'];
      };
    };
    responses: {
      /** @description The store's answer, unchanged. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['PromQueryResponse'];
        };
      };
      404: components['responses']['NotFound'];
      /** @description The store gave no answer in JSON (`datasource_unavailable`). */
      502: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      /** @description The hub's refusal, or the store's with its own status and body. */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
          'application/json': components['schemas']['PromQueryResponse'];
        };
      };
    };
  };
  getClusterReadiness: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        cluster: components['parameters']['Cluster'];
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description The state and the latest result of every check. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['ClusterReadiness'];
        };
      };
      404: components['responses']['NotFound'];
      default: components['responses']['Problem'];
    };
  };
  recheckClusterReadiness: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        cluster: components['parameters']['Cluster'];
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description The checks are queued. */
      202: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['RecheckAccepted'];
        };
      };
      404: components['responses']['NotFound'];
      default: components['responses']['Problem'];
    };
  };
  getClusterReadinessHistory: {
    parameters: {
      query?: {
        /** @description Inclusive. Defaults to seven days before `to`. */
        from?: components['parameters']['From'];
        /** @description Exclusive. Defaults to now. */
        to?: components['parameters']['To'];
        limit?: components['parameters']['Limit'];
        /** @description The `continue` of the previous page. */
        continue?: components['parameters']['Continue'];
      };
      header?: never;
      path: {
        cluster: components['parameters']['Cluster'];
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description One page. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['ReadinessHistory'];
        };
      };
      404: components['responses']['NotFound'];
      default: components['responses']['Problem'];
    };
  };
  listTeams: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description The teams, with what each owns now. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['TeamList'];
        };
      };
      default: components['responses']['Problem'];
    };
  };
  createTeam: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['TeamInput'];
      };
    };
    responses: {
      /** @description The team. */
      201: {
        headers: {
          ETag: components['headers']['ETag'];
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Team'];
        };
      };
      /** @description The id is taken (`already_exists`). */
      409: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
      default: components['responses']['Problem'];
    };
  };
  getTeam: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        teamId: components['parameters']['TeamID'];
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description The team. */
      200: {
        headers: {
          ETag: components['headers']['ETag'];
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Team'];
        };
      };
      404: components['responses']['NotFound'];
      default: components['responses']['Problem'];
    };
  };
  updateTeam: {
    parameters: {
      query?: never;
      header: {
        /** @description The version that the change is based on, as `"3"`, `W/"3"` or `3`. */
        'If-Match': components['parameters']['IfMatch'];
      };
      path: {
        teamId: components['parameters']['TeamID'];
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['TeamInput'];
      };
    };
    responses: {
      /** @description The team after the change. */
      200: {
        headers: {
          ETag: components['headers']['ETag'];
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Team'];
        };
      };
      404: components['responses']['NotFound'];
      412: components['responses']['VersionConflict'];
      428: components['responses']['VersionRequired'];
      default: components['responses']['Problem'];
    };
  };
  deleteTeam: {
    parameters: {
      query?: never;
      header: {
        /** @description The version that the change is based on, as `"3"`, `W/"3"` or `3`. */
        'If-Match': components['parameters']['IfMatch'];
      };
      path: {
        teamId: components['parameters']['TeamID'];
      };
      cookie?: never;
    };
    requestBody: components['requestBodies']['ChangeReason'];
    responses: {
      /** @description Deleted. */
      204: {
        headers: {
          [name: string]: unknown;
        };
        content?: never;
      };
      404: components['responses']['NotFound'];
      412: components['responses']['VersionConflict'];
      428: components['responses']['VersionRequired'];
      default: components['responses']['Problem'];
    };
  };
  listLeaseNamespaces: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description The namespaces, by name. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['LeaseNamespaceList'];
        };
      };
      default: components['responses']['Problem'];
    };
  };
  getLeaseNamespace: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        namespace: components['parameters']['Namespace'];
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description The namespace. */
      200: {
        headers: {
          ETag: components['headers']['ETag'];
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['LeaseNamespace'];
        };
      };
      404: components['responses']['NotFound'];
      default: components['responses']['Problem'];
    };
  };
  putLeaseNamespace: {
    parameters: {
      query?: never;
      header?: {
        /** @description The version that the change is based on. It is checked when it is sent. */
        'If-Match'?: components['parameters']['OptionalIfMatch'];
      };
      path: {
        namespace: components['parameters']['Namespace'];
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['LeaseNamespaceInput'];
      };
    };
    responses: {
      /** @description The namespace. */
      200: {
        headers: {
          ETag: components['headers']['ETag'];
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['LeaseNamespace'];
        };
      };
      404: components['responses']['NotFound'];
      412: components['responses']['VersionConflict'];
      default: components['responses']['Problem'];
    };
  };
  deleteLeaseNamespace: {
    parameters: {
      query?: never;
      header?: {
        /** @description The version that the change is based on. It is checked when it is sent. */
        'If-Match'?: components['parameters']['OptionalIfMatch'];
      };
      path: {
        namespace: components['parameters']['Namespace'];
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Deleted. */
      204: {
        headers: {
          [name: string]: unknown;
        };
        content?: never;
      };
      404: components['responses']['NotFound'];
      412: components['responses']['VersionConflict'];
      default: components['responses']['Problem'];
    };
  };
  listLeases: {
    parameters: {
      query?: {
        /** @description An active lease is one that has not ended, also while it waits. */
        state?: 'active' | 'ended' | 'all';
        /** @description The name of the owner. */
        client?: components['schemas']['ObjectName'];
        /** @description Leaves out the leases that ended earlier. */
        endedAfter?: string;
        /** @description As in Kubernetes, such as `board=rpi4,rack notin (a,b)`. */
        labelSelector?: string;
        /** @description The same notation, for tags. */
        tagSelector?: string;
        /** @description By arrival. */
        order?: 'asc' | 'desc';
        limit?: components['parameters']['Limit'];
        /** @description The `continue` of the previous page. */
        continue?: components['parameters']['Continue'];
      };
      header?: never;
      path: {
        namespace: components['parameters']['Namespace'];
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description The leases, in order of arrival. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['LeaseList'];
        };
      };
      404: components['responses']['NotFound'];
      default: components['responses']['Problem'];
    };
  };
  createLease: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        namespace: components['parameters']['Namespace'];
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['LeaseInput'];
      };
    };
    responses: {
      /** @description The lease. */
      201: {
        headers: {
          ETag: components['headers']['ETag'];
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Lease'];
        };
      };
      404: components['responses']['NotFound'];
      default: components['responses']['Problem'];
    };
  };
  getLease: {
    parameters: {
      query?: {
        /** @description For how many seconds to hold the request while there is no news. */
        wait?: components['parameters']['Wait'];
      };
      header?: never;
      path: {
        namespace: components['parameters']['Namespace'];
        name: components['parameters']['ObjectName'];
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description The lease. */
      200: {
        headers: {
          ETag: components['headers']['ETag'];
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Lease'];
        };
      };
      404: components['responses']['NotFound'];
      default: components['responses']['Problem'];
    };
  };
  releaseLease: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        namespace: components['parameters']['Namespace'];
        name: components['parameters']['ObjectName'];
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description The ended lease. */
      200: {
        headers: {
          ETag: components['headers']['ETag'];
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Lease'];
        };
      };
      404: components['responses']['NotFound'];
      default: components['responses']['Problem'];
    };
  };
  updateLease: {
    parameters: {
      query?: never;
      header?: {
        /** @description The version that the change is based on. It is checked when it is sent. */
        'If-Match'?: components['parameters']['OptionalIfMatch'];
      };
      path: {
        namespace: components['parameters']['Namespace'];
        name: components['parameters']['ObjectName'];
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['LeaseUpdate'];
      };
    };
    responses: {
      /** @description The lease. */
      200: {
        headers: {
          ETag: components['headers']['ETag'];
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Lease'];
        };
      };
      404: components['responses']['NotFound'];
      412: components['responses']['VersionConflict'];
      default: components['responses']['Problem'];
    };
  };
  listExporters: {
    parameters: {
      query?: {
        /** @description As in Kubernetes, such as `board=rpi4,rack notin (a,b)`. */
        labelSelector?: string;
        limit?: components['parameters']['Limit'];
        /** @description The `continue` of the previous page. */
        continue?: components['parameters']['Continue'];
      };
      header?: never;
      path: {
        namespace: components['parameters']['Namespace'];
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Ordered by name. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['ExporterList'];
        };
      };
      404: components['responses']['NotFound'];
      default: components['responses']['Problem'];
    };
  };
  createExporter: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        namespace: components['parameters']['Namespace'];
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['ExporterInput'];
      };
    };
    responses: {
      /** @description The exporter. */
      201: {
        headers: {
          ETag: components['headers']['ETag'];
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Exporter'];
        };
      };
      404: components['responses']['NotFound'];
      default: components['responses']['Problem'];
    };
  };
  getExporter: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        namespace: components['parameters']['Namespace'];
        name: components['parameters']['ObjectName'];
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description The exporter. */
      200: {
        headers: {
          ETag: components['headers']['ETag'];
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Exporter'];
        };
      };
      404: components['responses']['NotFound'];
      default: components['responses']['Problem'];
    };
  };
  updateExporter: {
    parameters: {
      query?: never;
      header?: {
        /** @description The version that the change is based on. It is checked when it is sent. */
        'If-Match'?: components['parameters']['OptionalIfMatch'];
      };
      path: {
        namespace: components['parameters']['Namespace'];
        name: components['parameters']['ObjectName'];
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['ExporterInput'];
      };
    };
    responses: {
      /** @description The exporter. */
      200: {
        headers: {
          ETag: components['headers']['ETag'];
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Exporter'];
        };
      };
      404: components['responses']['NotFound'];
      412: components['responses']['VersionConflict'];
      default: components['responses']['Problem'];
    };
  };
  deleteExporter: {
    parameters: {
      query?: never;
      header?: {
        /** @description The version that the change is based on. It is checked when it is sent. */
        'If-Match'?: components['parameters']['OptionalIfMatch'];
      };
      path: {
        namespace: components['parameters']['Namespace'];
        name: components['parameters']['ObjectName'];
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Deleted. */
      204: {
        headers: {
          [name: string]: unknown;
        };
        content?: never;
      };
      404: components['responses']['NotFound'];
      412: components['responses']['VersionConflict'];
      default: components['responses']['Problem'];
    };
  };
  issueExporterCredential: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        namespace: components['parameters']['Namespace'];
        name: components['parameters']['ObjectName'];
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description What a config file needs. The token is not shown again. */
      201: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['DeviceCredential'];
        };
      };
      404: components['responses']['NotFound'];
      default: components['responses']['Problem'];
    };
  };
  listClients: {
    parameters: {
      query?: {
        /** @description As in Kubernetes, such as `board=rpi4,rack notin (a,b)`. */
        labelSelector?: string;
        limit?: components['parameters']['Limit'];
        /** @description The `continue` of the previous page. */
        continue?: components['parameters']['Continue'];
      };
      header?: never;
      path: {
        namespace: components['parameters']['Namespace'];
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Ordered by name. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['LeaseClientList'];
        };
      };
      404: components['responses']['NotFound'];
      default: components['responses']['Problem'];
    };
  };
  createClient: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        namespace: components['parameters']['Namespace'];
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['LeaseClientInput'];
      };
    };
    responses: {
      /** @description The client. */
      201: {
        headers: {
          ETag: components['headers']['ETag'];
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['LeaseClient'];
        };
      };
      404: components['responses']['NotFound'];
      default: components['responses']['Problem'];
    };
  };
  getClient: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        namespace: components['parameters']['Namespace'];
        name: components['parameters']['ObjectName'];
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description The client. */
      200: {
        headers: {
          ETag: components['headers']['ETag'];
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['LeaseClient'];
        };
      };
      404: components['responses']['NotFound'];
      default: components['responses']['Problem'];
    };
  };
  updateClient: {
    parameters: {
      query?: never;
      header?: {
        /** @description The version that the change is based on. It is checked when it is sent. */
        'If-Match'?: components['parameters']['OptionalIfMatch'];
      };
      path: {
        namespace: components['parameters']['Namespace'];
        name: components['parameters']['ObjectName'];
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['LeaseClientInput'];
      };
    };
    responses: {
      /** @description The client. */
      200: {
        headers: {
          ETag: components['headers']['ETag'];
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['LeaseClient'];
        };
      };
      404: components['responses']['NotFound'];
      412: components['responses']['VersionConflict'];
      default: components['responses']['Problem'];
    };
  };
  deleteClient: {
    parameters: {
      query?: never;
      header?: {
        /** @description The version that the change is based on. It is checked when it is sent. */
        'If-Match'?: components['parameters']['OptionalIfMatch'];
      };
      path: {
        namespace: components['parameters']['Namespace'];
        name: components['parameters']['ObjectName'];
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Deleted. */
      204: {
        headers: {
          [name: string]: unknown;
        };
        content?: never;
      };
      404: components['responses']['NotFound'];
      412: components['responses']['VersionConflict'];
      default: components['responses']['Problem'];
    };
  };
  issueClientCredential: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        namespace: components['parameters']['Namespace'];
        name: components['parameters']['ObjectName'];
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description What a config file needs. The token is not shown again. */
      201: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['DeviceCredential'];
        };
      };
      404: components['responses']['NotFound'];
      default: components['responses']['Problem'];
    };
  };
  listAccessPolicies: {
    parameters: {
      query?: {
        /** @description As in Kubernetes, such as `board=rpi4,rack notin (a,b)`. */
        labelSelector?: string;
        limit?: components['parameters']['Limit'];
        /** @description The `continue` of the previous page. */
        continue?: components['parameters']['Continue'];
      };
      header?: never;
      path: {
        namespace: components['parameters']['Namespace'];
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Ordered by name. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['ExporterAccessPolicyList'];
        };
      };
      404: components['responses']['NotFound'];
      default: components['responses']['Problem'];
    };
  };
  createAccessPolicy: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        namespace: components['parameters']['Namespace'];
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['ExporterAccessPolicyInput'];
      };
    };
    responses: {
      /** @description The access policy. */
      201: {
        headers: {
          ETag: components['headers']['ETag'];
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['ExporterAccessPolicy'];
        };
      };
      404: components['responses']['NotFound'];
      default: components['responses']['Problem'];
    };
  };
  getAccessPolicy: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        namespace: components['parameters']['Namespace'];
        name: components['parameters']['ObjectName'];
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description The access policy. */
      200: {
        headers: {
          ETag: components['headers']['ETag'];
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['ExporterAccessPolicy'];
        };
      };
      404: components['responses']['NotFound'];
      default: components['responses']['Problem'];
    };
  };
  updateAccessPolicy: {
    parameters: {
      query?: never;
      header?: {
        /** @description The version that the change is based on. It is checked when it is sent. */
        'If-Match'?: components['parameters']['OptionalIfMatch'];
      };
      path: {
        namespace: components['parameters']['Namespace'];
        name: components['parameters']['ObjectName'];
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['ExporterAccessPolicyInput'];
      };
    };
    responses: {
      /** @description The access policy. */
      200: {
        headers: {
          ETag: components['headers']['ETag'];
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['ExporterAccessPolicy'];
        };
      };
      404: components['responses']['NotFound'];
      412: components['responses']['VersionConflict'];
      default: components['responses']['Problem'];
    };
  };
  deleteAccessPolicy: {
    parameters: {
      query?: never;
      header?: {
        /** @description The version that the change is based on. It is checked when it is sent. */
        'If-Match'?: components['parameters']['OptionalIfMatch'];
      };
      path: {
        namespace: components['parameters']['Namespace'];
        name: components['parameters']['ObjectName'];
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Deleted. */
      204: {
        headers: {
          [name: string]: unknown;
        };
        content?: never;
      };
      404: components['responses']['NotFound'];
      412: components['responses']['VersionConflict'];
      default: components['responses']['Problem'];
    };
  };
  listClusterLeaseNamespaces: {
    parameters: {
      query?: {
        /** @description For how many seconds to hold the request while there is no news. */
        wait?: components['parameters']['Wait'];
      };
      header?: {
        /** @description The ETag of the reply that the caller already has. */
        'If-None-Match'?: components['parameters']['IfNoneMatch'];
      };
      path: {
        cluster: components['parameters']['Cluster'];
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description The namespaces, each with its revision. */
      200: {
        headers: {
          ETag: components['headers']['ETag'];
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['BoundNamespaces'];
        };
      };
      304: components['responses']['NotModified'];
      404: components['responses']['NotFound'];
      default: components['responses']['Problem'];
    };
  };
  syncLeaseNamespace: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        cluster: components['parameters']['Cluster'];
        namespace: components['parameters']['Namespace'];
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['LabReport'];
      };
    };
    responses: {
      /** @description The namespace after the report. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['LabState'];
        };
      };
      404: components['responses']['NotFound'];
      default: components['responses']['Problem'];
    };
  };
  listClusterLeaseHistory: {
    parameters: {
      query?: {
        limit?: components['parameters']['Limit'];
        /** @description The `continue` of the previous page. */
        continue?: components['parameters']['Continue'];
      };
      header?: never;
      path: {
        cluster: components['parameters']['Cluster'];
        namespace: components['parameters']['Namespace'];
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description A page of ended leases. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['LabEntryList'];
        };
      };
      404: components['responses']['NotFound'];
      default: components['responses']['Problem'];
    };
  };
  fetchClusterCredential: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        cluster: components['parameters']['Cluster'];
        namespace: components['parameters']['Namespace'];
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['CredentialRequest'];
      };
    };
    responses: {
      /** @description The token. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['DeviceCredential'];
        };
      };
      404: components['responses']['NotFound'];
      default: components['responses']['Problem'];
    };
  };
  importLeaseNamespace: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        namespace: components['parameters']['Namespace'];
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['LabImport'];
      };
    };
    responses: {
      /** @description What became, or would become, of each object. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['LabImportResult'];
        };
      };
      default: components['responses']['Problem'];
    };
  };
  getKubernetesVersion: {
    parameters: {
      query?: {
        /** @description Has no effect. Kubernetes clients send it with every request. */
        timeout?: components['parameters']['KubernetesTimeout'];
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description The version. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['KubernetesVersion'];
        };
      };
      default: components['responses']['KubernetesFailure'];
    };
  };
  listKubernetesCoreVersions: {
    parameters: {
      query?: {
        /** @description Has no effect. Kubernetes clients send it with every request. */
        timeout?: components['parameters']['KubernetesTimeout'];
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description No version, as the hub has none of its resources. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['KubernetesAPIVersions'];
        };
      };
      default: components['responses']['KubernetesFailure'];
    };
  };
  getKubernetesNamespace: {
    parameters: {
      query?: {
        /** @description Has no effect. Kubernetes clients send it with every request. */
        timeout?: components['parameters']['KubernetesTimeout'];
      };
      header?: never;
      path: {
        namespace: components['parameters']['Namespace'];
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Every namespace exists. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['KubernetesNamespace'];
        };
      };
      default: components['responses']['KubernetesFailure'];
    };
  };
  listKubernetesGroups: {
    parameters: {
      query?: {
        /** @description Has no effect. Kubernetes clients send it with every request. */
        timeout?: components['parameters']['KubernetesTimeout'];
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description The one group. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['KubernetesAPIGroupList'];
        };
      };
      default: components['responses']['KubernetesFailure'];
    };
  };
  getCoordinationGroup: {
    parameters: {
      query?: {
        /** @description Has no effect. Kubernetes clients send it with every request. */
        timeout?: components['parameters']['KubernetesTimeout'];
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description The one version. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['KubernetesAPIGroup'];
        };
      };
      default: components['responses']['KubernetesFailure'];
    };
  };
  listCoordinationResources: {
    parameters: {
      query?: {
        /** @description Has no effect. Kubernetes clients send it with every request. */
        timeout?: components['parameters']['KubernetesTimeout'];
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description The one resource. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['KubernetesAPIResourceList'];
        };
      };
      default: components['responses']['KubernetesFailure'];
    };
  };
  listKubernetesSchemas: {
    parameters: {
      query?: {
        /** @description Has no effect. Kubernetes clients send it with every request. */
        timeout?: components['parameters']['KubernetesTimeout'];
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Where the one document is. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['KubernetesOpenAPIIndex'];
        };
      };
      default: components['responses']['KubernetesFailure'];
    };
  };
  getCoordinationSchema: {
    parameters: {
      query?: {
        /** @description Has no effect. Kubernetes clients send it with every request. */
        timeout?: components['parameters']['KubernetesTimeout'];
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description An OpenAPI document. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['KubernetesOpenAPIDocument'];
        };
      };
      default: components['responses']['KubernetesFailure'];
    };
  };
  listAllCoordinationLeases: {
    parameters: {
      query?: {
        /** @description Has no effect. Kubernetes clients send it with every request. */
        timeout?: components['parameters']['KubernetesTimeout'];
        /** @description Has no effect. */
        pretty?: components['parameters']['KubernetesPretty'];
        /** @description As `kubectl get -l` takes it. */
        labelSelector?: components['parameters']['KubernetesLabelSelector'];
        /** @description Compares `metadata.name` or `metadata.namespace`, with `=`, `==` or `!=`. */
        fieldSelector?: components['parameters']['KubernetesFieldSelector'];
        /** @description The size of a page. Without it, or with 0, there is one page. */
        limit?: components['parameters']['KubernetesLimit'];
        /** @description The `continue` of the previous page. */
        continue?: components['parameters']['Continue'];
        /** @description Send the changes after `resourceVersion` as they happen. Without a version, every Lease comes first. */
        watch?: components['parameters']['KubernetesWatch'];
        /** @description End a watch with a `BOOKMARK` that holds the version to go on from. */
        allowWatchBookmarks?: components['parameters']['KubernetesWatchBookmarks'];
        /** @description Start a watch with every Lease, and then a `BOOKMARK`. */
        sendInitialEvents?: components['parameters']['KubernetesInitialEvents'];
        /** @description When a watch ends. None lasts over 30 minutes. */
        timeoutSeconds?: components['parameters']['KubernetesWatchTimeout'];
        /** @description Where a watch starts. Any other read is always of the newest state. */
        resourceVersion?: components['parameters']['KubernetesResourceVersion'];
        /** @description The hub keeps no past states, so `Exact` is refused. */
        resourceVersionMatch?: components['parameters']['KubernetesVersionMatch'];
        /** @description Has no effect. The row of a Table always holds its whole Lease. */
        includeObject?: components['parameters']['KubernetesIncludeObject'];
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description The Leases by namespace and name, or with `watch` their changes, one on each line. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['CoordinationLeaseList'];
          'application/json;as=Table;v=v1;g=meta.k8s.io': components['schemas']['KubernetesTable'];
          'application/json;stream=watch': components['schemas']['CoordinationLeaseEvent'];
        };
      };
      default: components['responses']['KubernetesFailure'];
    };
  };
  listCoordinationLeases: {
    parameters: {
      query?: {
        /** @description Has no effect. Kubernetes clients send it with every request. */
        timeout?: components['parameters']['KubernetesTimeout'];
        /** @description Has no effect. */
        pretty?: components['parameters']['KubernetesPretty'];
        /** @description As `kubectl get -l` takes it. */
        labelSelector?: components['parameters']['KubernetesLabelSelector'];
        /** @description Compares `metadata.name` or `metadata.namespace`, with `=`, `==` or `!=`. */
        fieldSelector?: components['parameters']['KubernetesFieldSelector'];
        /** @description The size of a page. Without it, or with 0, there is one page. */
        limit?: components['parameters']['KubernetesLimit'];
        /** @description The `continue` of the previous page. */
        continue?: components['parameters']['Continue'];
        /** @description Send the changes after `resourceVersion` as they happen. Without a version, every Lease comes first. */
        watch?: components['parameters']['KubernetesWatch'];
        /** @description End a watch with a `BOOKMARK` that holds the version to go on from. */
        allowWatchBookmarks?: components['parameters']['KubernetesWatchBookmarks'];
        /** @description Start a watch with every Lease, and then a `BOOKMARK`. */
        sendInitialEvents?: components['parameters']['KubernetesInitialEvents'];
        /** @description When a watch ends. None lasts over 30 minutes. */
        timeoutSeconds?: components['parameters']['KubernetesWatchTimeout'];
        /** @description Where a watch starts. Any other read is always of the newest state. */
        resourceVersion?: components['parameters']['KubernetesResourceVersion'];
        /** @description The hub keeps no past states, so `Exact` is refused. */
        resourceVersionMatch?: components['parameters']['KubernetesVersionMatch'];
        /** @description Has no effect. The row of a Table always holds its whole Lease. */
        includeObject?: components['parameters']['KubernetesIncludeObject'];
      };
      header?: never;
      path: {
        namespace: components['parameters']['Namespace'];
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description The Leases by namespace and name, or with `watch` their changes, one on each line. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['CoordinationLeaseList'];
          'application/json;as=Table;v=v1;g=meta.k8s.io': components['schemas']['KubernetesTable'];
          'application/json;stream=watch': components['schemas']['CoordinationLeaseEvent'];
        };
      };
      default: components['responses']['KubernetesFailure'];
    };
  };
  createCoordinationLease: {
    parameters: {
      query?: {
        /** @description Has no effect. Kubernetes clients send it with every request. */
        timeout?: components['parameters']['KubernetesTimeout'];
        /** @description Has no effect. */
        pretty?: components['parameters']['KubernetesPretty'];
        /** @description Check the change and answer, but store nothing. */
        dryRun?: components['parameters']['KubernetesDryRun'];
        /** @description Has no effect. */
        fieldManager?: components['parameters']['KubernetesFieldManager'];
        /** @description With `Strict` an unknown field is refused. Otherwise it is dropped. */
        fieldValidation?: components['parameters']['KubernetesFieldValidation'];
      };
      header?: never;
      path: {
        namespace: components['parameters']['Namespace'];
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['CoordinationLease'];
        'application/vnd.kubernetes.protobuf': components['schemas']['CoordinationLease'];
      };
    };
    responses: {
      /** @description The Lease. */
      201: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['CoordinationLease'];
        };
      };
      default: components['responses']['KubernetesFailure'];
    };
  };
  getCoordinationLease: {
    parameters: {
      query?: {
        /** @description Has no effect. Kubernetes clients send it with every request. */
        timeout?: components['parameters']['KubernetesTimeout'];
        /** @description Has no effect. */
        pretty?: components['parameters']['KubernetesPretty'];
        /** @description Where a watch starts. Any other read is always of the newest state. */
        resourceVersion?: components['parameters']['KubernetesResourceVersion'];
        /** @description Has no effect. The row of a Table always holds its whole Lease. */
        includeObject?: components['parameters']['KubernetesIncludeObject'];
      };
      header?: never;
      path: {
        namespace: components['parameters']['Namespace'];
        name: components['parameters']['ObjectName'];
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description The Lease. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['CoordinationLease'];
          'application/json;as=Table;v=v1;g=meta.k8s.io': components['schemas']['KubernetesTable'];
        };
      };
      default: components['responses']['KubernetesFailure'];
    };
  };
  replaceCoordinationLease: {
    parameters: {
      query?: {
        /** @description Has no effect. Kubernetes clients send it with every request. */
        timeout?: components['parameters']['KubernetesTimeout'];
        /** @description Has no effect. */
        pretty?: components['parameters']['KubernetesPretty'];
        /** @description Check the change and answer, but store nothing. */
        dryRun?: components['parameters']['KubernetesDryRun'];
        /** @description Has no effect. */
        fieldManager?: components['parameters']['KubernetesFieldManager'];
        /** @description With `Strict` an unknown field is refused. Otherwise it is dropped. */
        fieldValidation?: components['parameters']['KubernetesFieldValidation'];
      };
      header?: never;
      path: {
        namespace: components['parameters']['Namespace'];
        name: components['parameters']['ObjectName'];
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['CoordinationLease'];
        'application/vnd.kubernetes.protobuf': components['schemas']['CoordinationLease'];
      };
    };
    responses: {
      /** @description The Lease. Its `resourceVersion` stays if nothing changed. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['CoordinationLease'];
        };
      };
      /** @description The new Lease. */
      201: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['CoordinationLease'];
        };
      };
      default: components['responses']['KubernetesFailure'];
    };
  };
  deleteCoordinationLease: {
    parameters: {
      query?: {
        /** @description Has no effect. Kubernetes clients send it with every request. */
        timeout?: components['parameters']['KubernetesTimeout'];
        /** @description Has no effect. */
        pretty?: components['parameters']['KubernetesPretty'];
        /** @description Check the change and answer, but store nothing. */
        dryRun?: components['parameters']['KubernetesDryRun'];
        /** @description Has no effect. */
        gracePeriodSeconds?: number;
        /** @description Has no effect. */
        propagationPolicy?: string;
      };
      header?: never;
      path: {
        namespace: components['parameters']['Namespace'];
        name: components['parameters']['ObjectName'];
      };
      cookie?: never;
    };
    requestBody?: {
      content: {
        'application/json': components['schemas']['KubernetesDeleteOptions'];
        'application/vnd.kubernetes.protobuf': components['schemas']['KubernetesDeleteOptions'];
      };
    };
    responses: {
      /** @description It is gone. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['KubernetesStatus'];
        };
      };
      default: components['responses']['KubernetesFailure'];
    };
  };
  patchCoordinationLease: {
    parameters: {
      query?: {
        /** @description Has no effect. Kubernetes clients send it with every request. */
        timeout?: components['parameters']['KubernetesTimeout'];
        /** @description Has no effect. */
        pretty?: components['parameters']['KubernetesPretty'];
        /** @description Check the change and answer, but store nothing. */
        dryRun?: components['parameters']['KubernetesDryRun'];
        /** @description Has no effect. */
        fieldManager?: components['parameters']['KubernetesFieldManager'];
        /** @description With `Strict` an unknown field is refused. Otherwise it is dropped. */
        fieldValidation?: components['parameters']['KubernetesFieldValidation'];
      };
      header?: never;
      path: {
        namespace: components['parameters']['Namespace'];
        name: components['parameters']['ObjectName'];
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/merge-patch+json': components['schemas']['KubernetesMergePatch'];
        'application/strategic-merge-patch+json': components['schemas']['KubernetesMergePatch'];
        'application/json-patch+json': components['schemas']['KubernetesJSONPatch'];
      };
    };
    responses: {
      /** @description The Lease. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['CoordinationLease'];
        };
      };
      default: components['responses']['KubernetesFailure'];
    };
  };
  listAllTenants: {
    parameters: {
      query?: {
        cluster?: components['parameters']['ClusterFilter'];
        team?: components['parameters']['TeamFilter'];
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description The tenants. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['TenantList'];
        };
      };
      default: components['responses']['Problem'];
    };
  };
  listTenantClusters: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description The clusters, by name. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['TenantClusterList'];
        };
      };
      default: components['responses']['Problem'];
    };
  };
  listTenants: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        cluster: components['parameters']['Cluster'];
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description The tenants. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['TenantList'];
        };
      };
      404: components['responses']['NotFound'];
      default: components['responses']['Problem'];
    };
  };
  createTenant: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        cluster: components['parameters']['Cluster'];
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['TenantCreate'];
      };
    };
    responses: {
      /** @description The tenant, which the cluster's agent will create. */
      201: {
        headers: {
          ETag: components['headers']['ETag'];
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Tenant'];
        };
      };
      404: components['responses']['NotFound'];
      default: components['responses']['Problem'];
    };
  };
  getTenant: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        cluster: components['parameters']['Cluster'];
        name: components['parameters']['ObjectName'];
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description The tenant. */
      200: {
        headers: {
          ETag: components['headers']['ETag'];
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Tenant'];
        };
      };
      404: components['responses']['NotFound'];
      default: components['responses']['Problem'];
    };
  };
  deleteTenant: {
    parameters: {
      query?: never;
      header?: {
        /** @description The version that the change is based on. It is checked when it is sent. */
        'If-Match'?: components['parameters']['OptionalIfMatch'];
      };
      path: {
        cluster: components['parameters']['Cluster'];
        name: components['parameters']['ObjectName'];
      };
      cookie?: never;
    };
    requestBody?: {
      content: {
        'application/json': components['schemas']['OptionalTenantReason'];
      };
    };
    responses: {
      /** @description The cluster's agent will delete it. */
      202: {
        headers: {
          [name: string]: unknown;
        };
        content?: never;
      };
      404: components['responses']['NotFound'];
      412: components['responses']['VersionConflict'];
      default: components['responses']['Problem'];
    };
  };
  updateTenant: {
    parameters: {
      query?: never;
      header?: {
        /** @description The version that the change is based on. It is checked when it is sent. */
        'If-Match'?: components['parameters']['OptionalIfMatch'];
      };
      path: {
        cluster: components['parameters']['Cluster'];
        name: components['parameters']['ObjectName'];
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['TenantUpdate'];
      };
    };
    responses: {
      /** @description The tenant as it is now wanted. */
      200: {
        headers: {
          ETag: components['headers']['ETag'];
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Tenant'];
        };
      };
      404: components['responses']['NotFound'];
      412: components['responses']['VersionConflict'];
      default: components['responses']['Problem'];
    };
  };
  getTenantKubeconfig: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        cluster: components['parameters']['Cluster'];
        name: components['parameters']['ObjectName'];
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description One cluster, one user and one context, with no reference to a program or a file. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'text/yaml': string;
        };
      };
      404: components['responses']['NotFound'];
      default: components['responses']['Problem'];
    };
  };
  getTenantUsage: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        cluster: components['parameters']['Cluster'];
        name: components['parameters']['ObjectName'];
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description The usage, with advice. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['TenantUsage'];
        };
      };
      404: components['responses']['NotFound'];
      502: components['responses']['StoreUnavailable'];
      default: components['responses']['Problem'];
    };
  };
  adoptTenant: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        cluster: components['parameters']['Cluster'];
        name: components['parameters']['ObjectName'];
      };
      cookie?: never;
    };
    requestBody?: {
      content: {
        'application/json': components['schemas']['OptionalTenantReason'];
      };
    };
    responses: {
      /** @description The tenant. */
      200: {
        headers: {
          ETag: components['headers']['ETag'];
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Tenant'];
        };
      };
      404: components['responses']['NotFound'];
      default: components['responses']['Problem'];
    };
  };
  listTenantBudgets: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description One entry for each of the caller's teams, with or without limits. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['TenantBudgetList'];
        };
      };
      default: components['responses']['Problem'];
    };
  };
  setTenantBudget: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        teamId: components['parameters']['TeamID'];
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['TenantBudgetInput'];
      };
    };
    responses: {
      /** @description The budget. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['TenantBudget'];
        };
      };
      404: components['responses']['NotFound'];
      default: components['responses']['Problem'];
    };
  };
  getTenantConfig: {
    parameters: {
      query?: {
        /** @description For how many seconds to hold the request while there is no news. */
        wait?: components['parameters']['Wait'];
      };
      header?: {
        /** @description The ETag of the reply that the caller already has. */
        'If-None-Match'?: components['parameters']['IfNoneMatch'];
      };
      path: {
        cluster: components['parameters']['Cluster'];
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description The tenants to have and those to delete. */
      200: {
        headers: {
          ETag: components['headers']['ETag'];
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['TenantConfig'];
        };
      };
      304: components['responses']['NotModified'];
      404: components['responses']['NotFound'];
      default: components['responses']['Problem'];
    };
  };
  reportTenants: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        cluster: components['parameters']['Cluster'];
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['TenantReport'];
      };
    };
    responses: {
      /** @description The report is stored. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['TenantReportResult'];
        };
      };
      404: components['responses']['NotFound'];
      413: components['responses']['Problem'];
      default: components['responses']['Problem'];
    };
  };
  getLedger: {
    parameters: {
      query?: {
        /** @description Inclusive. Defaults to the start of the month in which the range ends. */
        from?: string;
        /** @description Exclusive. Defaults to now. */
        to?: components['parameters']['To'];
        period?: components['schemas']['LedgerPeriod'];
        team?: components['parameters']['TeamFilter'];
        /** @description The CSV has the rows, and no line for the total. */
        format?: 'json' | 'csv';
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description The rows by period and team, and their sum. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Ledger'];
          'text/csv': string;
        };
      };
      default: components['responses']['Problem'];
    };
  };
}

// Generated from openapi.yaml and crds/ by `make generate`. Do not edit.

export type { ClientSpec } from './models.ts';
export type { ClientStatus } from './models.ts';
export type { ExporterAccessPolicySpec } from './models.ts';
export type ExporterAccessPolicyStatus = components['schemas']['ExporterAccessPolicyStatus'];
export type { ExporterSpec } from './models.ts';
export type { ExporterStatus } from './models.ts';
export type { LeaseSpec } from './models.ts';
export type { LeaseStatus } from './models.ts';
export type { RightsizingPolicySpec } from './models.ts';
export type RightsizingPolicyStatus = components['schemas']['RightsizingPolicyStatus'];
export type RightsizingRecommendationSpec = components['schemas']['RightsizingRecommendationSpec'];
export type RightsizingRecommendationStatus = components['schemas']['RightsizingRecommendationStatus'];
export type { TenantSpec } from './models.ts';
export type { TenantStatus } from './models.ts';

export interface components {
  schemas: {
    /** @description Empty. */
    ExporterAccessPolicyStatus: Record<string, unknown>;
    /** @description What the agent made of the policy. */
    RightsizingPolicyStatus: {
      /**
       * Format: int64
       * @description The generation of the spec that this status is about.
       */
      observedGeneration?: number;
      /** @description The number of workloads for which this policy wins, or is the override. */
      matchedWorkloads?: number;
      /** @description Ready is true when the policy is valid and in use. */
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
    RightsizingRecommendationSpec: {
      /** @description The workload, in the same namespace. */
      targetRef: {
        apiVersion: string;
        kind: string;
        name: string;
      };
      /** @description The values that are in force, or else those that the guardrails would let through next. */
      containers: {
        name: string;
        requests?: {
          cpu?: string;
          memory?: string;
        };
        limits?: {
          cpu?: string;
          memory?: string;
        };
        removeLimits?: ('cpu' | 'memory')[];
      }[];
      /** @enum {string} */
      strategy?: 'in-place' | 'rollout' | 'deferred';
      /** @description The hub's recommendation behind these values. */
      source?: {
        recommendationID?: string;
        /** Format: date-time */
        generatedAt?: string;
        confidence?: string;
        riskFlags?: string[];
      };
      /** @description The autoscaler target that goes with these requests. */
      hpa?: {
        name: string;
        /** @enum {string} */
        resource: 'cpu' | 'memory';
        averageUtilization: number;
      };
    };
    RightsizingRecommendationStatus: {
      /** @enum {string} */
      phase?: 'Pending' | 'Applying' | 'Applied' | 'Blocked' | 'RolledBack' | 'Released' | 'Deferred';
      /** @description Why the workload is in this phase or what it waits for. */
      reason?: string;
      message?: string;
      observedGeneration?: number;
      /** @description The outcome of policy resolution. */
      effective?: {
        policy?: string;
        cpuMode?: string;
        cpuModeSource?: string;
        memoryMode?: string;
        memoryModeSource?: string;
        strategy?: string;
        profile?: string;
      };
      /** @description What the containers have now. */
      live?: {
        name: string;
        requests?: {
          cpu?: string;
          memory?: string;
        };
        limits?: {
          cpu?: string;
          memory?: string;
        };
      }[];
      /** @description What the hub recommends. It may take several capped steps to get there. */
      advised?: {
        name: string;
        requests?: {
          cpu?: string;
          memory?: string;
        };
        limits?: {
          cpu?: string;
          memory?: string;
        };
      }[];
      /** @description The values before the latest change. */
      previous?: {
        name: string;
        requests?: {
          cpu?: string;
          memory?: string;
        };
        limits?: {
          cpu?: string;
          memory?: string;
        };
      }[];
      previousHPATarget?: number;
      /**
       * Format: date-time
       * @description When the latest change began.
       */
      changedAt?: string;
      /** Format: date-time */
      appliedAt?: string;
      appliedRecommendationID?: string;
      /** Format: date-time */
      rolledBackAt?: string;
      /**
       * Format: date-time
       * @description Set by `allot undo`. No new change starts until `allot undo --resume`.
       */
      undoneAt?: string;
      /** Format: date-time */
      nextWindow?: string;
      conditions?: {
        type: string;
        /** @enum {string} */
        status: 'True' | 'False' | 'Unknown';
        reason?: string;
        message?: string;
        /** Format: date-time */
        lastTransitionTime?: string;
        observedGeneration?: number;
      }[];
      /** @description The values that the agent keeps in force, for each container and resource. */
      holds?: {
        container: string;
        /** @enum {string} */
        resource: 'cpu' | 'memory';
        /** @description In millicores or bytes. */
        size: {
          request?: number;
          limit?: number;
        };
        /** @description In millicores or bytes. */
        declared: {
          request?: number;
          limit?: number;
        };
        /** @description In millicores or bytes. */
        original: {
          request?: number;
          limit?: number;
        };
        /** @description The agent wrote `declared` into the pod template, over `original`. Either way pods are kept at `size`. */
        inTemplate?: boolean;
        /** @description After an approval, the hold lasts while usage calls for about this much. */
        approvedRequest?: number;
      }[];
      /** @description Where a DaemonSet is sized by node group, each has its own changes, and none are listed here. */
      nodeGroups?: {
        name: string;
        /** @description Its share of the pods when its values were first changed. */
        podShare: number;
        /** @description With the same fields as this status. */
        status: Record<string, unknown>;
      }[];
      /** @description The CPU that the webhook gives a new pod until it is ready. */
      startupBoost?: {
        moves: {
          container: string;
          /** @enum {string} */
          resource: 'cpu' | 'memory';
          /** @description In millicores or bytes. */
          from: {
            request?: number;
            limit?: number;
          };
          /** @description In millicores or bytes. */
          to: {
            request?: number;
            limit?: number;
          };
        }[];
        /** @description A quota must have room for the boost of so many. */
        pods?: number;
        /** @description Why new pods get none. */
        heldBack?: string;
      };
      /** @description The autoscaler target that the agent keeps in force. */
      heldTarget?: {
        name: string;
        /** @enum {string} */
        resource: 'cpu' | 'memory';
        target: number;
        original: number;
      };
      /** @description The latest changes that can be taken back, oldest first. */
      changes?: {
        /** Format: date-time */
        startedAt: string;
        /** @enum {string} */
        method: 'resize' | 'rollout';
        /** @enum {string} */
        strategy: 'in-place' | 'rollout' | 'deferred';
        recommendationID: string;
        approvedBy?: string;
        moves: {
          container: string;
          /** @enum {string} */
          resource: 'cpu' | 'memory';
          /** @description In millicores or bytes. */
          from: {
            request?: number;
            limit?: number;
          };
          /** @description In millicores or bytes. */
          to: {
            request?: number;
            limit?: number;
          };
          /** @description In millicores or bytes. */
          templateBefore: {
            request?: number;
            limit?: number;
          };
          earlierHold?: {
            container: string;
            /** @enum {string} */
            resource: 'cpu' | 'memory';
            /** @description In millicores or bytes. */
            size: {
              request?: number;
              limit?: number;
            };
            /** @description In millicores or bytes. */
            declared: {
              request?: number;
              limit?: number;
            };
            /** @description In millicores or bytes. */
            original: {
              request?: number;
              limit?: number;
            };
            /** @description The agent wrote `declared` into the pod template, over `original`. Either way pods are kept at `size`. */
            inTemplate?: boolean;
            /** @description After an approval, the hold lasts while usage calls for about this much. */
            approvedRequest?: number;
          };
          /** @description Those that were seen under these values. */
          oomKills?: number;
        }[];
        target?: {
          name: string;
          /** @enum {string} */
          resource: 'cpu' | 'memory';
          from: number;
          to: number;
        };
      }[];
      /** @description Present while the latest change is under way. */
      progress?: {
        unreadyBefore: number;
        /** @description The most pods seen running with the new values. */
        running: number;
        /** Format: date-time */
        advancedAt?: string;
        /** Format: date-time */
        canarySince?: string;
        canaryPassed?: boolean;
        /** Format: date-time */
        deferredSince?: string;
        resizeRejected?: boolean;
        /** @description The API server has answered for the node. */
        resizeInfeasible?: boolean;
        templateWritten?: boolean;
        /** @description The pod template hash of a Rollout's canary with the change. */
        revision?: string;
        /** @description What the change needs of each ResourceQuota. Other changes leave that much free. */
        quotaClaims?: {
          quota: string;
          key: string;
          amount: number;
        }[];
      };
      /** @description Present while the latest change is watched for harm. */
      watch?: {
        unreadyBefore: number;
        /** Format: date-time */
        until?: string;
        /**
         * Format: date-time
         * @description The health query counts from then.
         */
        healthSince?: string;
        /** @description The query was out of bounds before the change. */
        unhealthyBefore?: boolean;
        restarts: number;
        oomKills: number;
        /** @description The exits that each container is known to have had. */
        seen: {
          key: string;
          exits: number;
          restartExpected?: boolean;
        }[];
      };
      /** @description The exits that are accounted for, in the containers whose memory was changed. */
      exits?: {
        key: string;
        exits: number;
      }[];
      /** @description Present while earlier values are being put back. */
      restore?: {
        /** Format: date-time */
        since: string;
        /** @description The containers whose memory limit was put back in place, with their exits until then. */
        raised?: {
          key: string;
          exits: number;
        }[];
        /** @description How often the template or the target was put back. */
        writes?: number;
        resizeRejected?: boolean;
        slots: {
          container: string;
          /** @enum {string} */
          resource: 'cpu' | 'memory';
          /** @description In millicores or bytes. */
          size: {
            request?: number;
            limit?: number;
          };
          /** @description In millicores or bytes. */
          template?: {
            request?: number;
            limit?: number;
          };
          replaces: {
            request?: number;
            limit?: number;
          }[];
        }[];
        target?: {
          name: string;
          /** @enum {string} */
          resource: 'cpu' | 'memory';
          to: number;
          replaces: number[];
        };
      };
      /** @description Values that did not last, so that they are not tried again. */
      setbacks?: {
        container: string;
        /** @enum {string} */
        resource: 'cpu' | 'memory';
        /** @enum {string} */
        reason: 'RolledBack' | 'ChangedByOthers' | 'GitOpsConflict';
        /** Format: date-time */
        at: string;
        /** @description In millicores or bytes. */
        size?: {
          request?: number;
          limit?: number;
        };
        /** @description The reason for a rollback or the other field manager. */
        cause?: string;
        /** @description The limits of the ResourceQuotas that refused the pods. */
        quotas?: string;
      }[];
      /** @description When the agent last wrote values again that something had reverted. */
      reverts?: string[];
      /** @description An operator's pods that have got the values, to tell when it undoes that. */
      resizedPods?: {
        uid: string;
        /** Format: date-time */
        at: string;
      }[];
      /** @description Why changes roll out although the strategy is in-place. */
      fallbackReason?: string;
      /** @description The latest approval that was used. */
      approvalID?: string;
      /** @description The reasons that were already reported for this policy and this demand. */
      announced?: {
        policy: string;
        requests: {
          [key: string]: number;
        };
        reasons: string[];
      };
      /** @description Event ids derive from this count and the object's UID. */
      eventCount?: number;
      /** @description Events that the hub has not confirmed yet. */
      outbox?: Record<string, unknown>[];
    };
  };
  responses: never;
  parameters: never;
  requestBodies: never;
  headers: never;
  pathItems: never;
}

export const crds = {
  reconcileClient: {
    apiVersion: 'jumpstarter.dev/v1alpha1',
    kind: 'Client',
    plural: 'clients',
    name: 'clients.jumpstarter.dev',
    namespaced: true,
    fields: [
      'apiVersion',
      'kind',
      'metadata',
      'spec',
      'spec.username',
      'spec.team',
      'status',
      'status.credential',
      'status.credential.name',
      'status.endpoint',
    ],
  },
  reconcileExporterAccessPolicy: {
    apiVersion: 'jumpstarter.dev/v1alpha1',
    kind: 'ExporterAccessPolicy',
    plural: 'exporteraccesspolicies',
    name: 'exporteraccesspolicies.jumpstarter.dev',
    namespaced: true,
    fields: [
      'apiVersion',
      'kind',
      'metadata',
      'spec',
      'spec.exporterSelector',
      'spec.exporterSelector.matchLabels',
      'spec.exporterSelector.matchExpressions[]',
      'spec.exporterSelector.matchExpressions[].key',
      'spec.exporterSelector.matchExpressions[].operator',
      'spec.exporterSelector.matchExpressions[].values[]',
      'spec.policies[]',
      'spec.policies[].description',
      'spec.policies[].priority',
      'spec.policies[].from[]',
      'spec.policies[].from[].clientSelector',
      'spec.policies[].from[].clientSelector.matchLabels',
      'spec.policies[].from[].clientSelector.matchExpressions[]',
      'spec.policies[].from[].clientSelector.matchExpressions[].key',
      'spec.policies[].from[].clientSelector.matchExpressions[].operator',
      'spec.policies[].from[].clientSelector.matchExpressions[].values[]',
      'spec.policies[].maximumDuration',
      'spec.policies[].spotAccess',
      'status',
    ],
  },
  reconcileExporter: {
    apiVersion: 'jumpstarter.dev/v1alpha1',
    kind: 'Exporter',
    plural: 'exporters',
    name: 'exporters.jumpstarter.dev',
    namespaced: true,
    fields: [
      'apiVersion',
      'kind',
      'metadata',
      'spec',
      'spec.enabled',
      'spec.username',
      'status',
      'status.credential',
      'status.credential.name',
      'status.endpoint',
      'status.devices[]',
      'status.devices[].uuid',
      'status.devices[].parent_uuid',
      'status.devices[].labels',
      'status.leaseRef',
      'status.leaseRef.name',
      'status.lastSeen',
      'status.exporterStatus',
      'status.statusMessage',
      'status.conditions[]',
      'status.conditions[].type',
      'status.conditions[].status',
      'status.conditions[].reason',
      'status.conditions[].message',
      'status.conditions[].lastTransitionTime',
      'status.conditions[].observedGeneration',
    ],
  },
  reconcileLease: {
    apiVersion: 'jumpstarter.dev/v1alpha1',
    kind: 'Lease',
    plural: 'leases',
    name: 'leases.jumpstarter.dev',
    namespaced: true,
    fields: [
      'apiVersion',
      'kind',
      'metadata',
      'spec',
      'spec.clientRef',
      'spec.clientRef.name',
      'spec.selector',
      'spec.selector.matchLabels',
      'spec.selector.matchExpressions[]',
      'spec.selector.matchExpressions[].key',
      'spec.selector.matchExpressions[].operator',
      'spec.selector.matchExpressions[].values[]',
      'spec.exporterRef',
      'spec.exporterRef.name',
      'spec.allowDisabled',
      'spec.duration',
      'spec.beginTime',
      'spec.endTime',
      'spec.maxWait',
      'spec.release',
      'spec.sharedWith[]',
      'spec.tags',
      'spec.context',
      'status',
      'status.ended',
      'status.exporterRef',
      'status.exporterRef.name',
      'status.reservedExporterRef',
      'status.reservedExporterRef.name',
      'status.queuePosition',
      'status.beginTime',
      'status.expiresAt',
      'status.endTime',
      'status.priority',
      'status.spotAccess',
      'status.sharedWith[]',
      'status.conditions[]',
      'status.conditions[].type',
      'status.conditions[].status',
      'status.conditions[].reason',
      'status.conditions[].message',
      'status.conditions[].lastTransitionTime',
      'status.conditions[].observedGeneration',
    ],
  },
  reconcileRightsizingPolicy: {
    apiVersion: 'kerf.getkerf.dev/v1alpha1',
    kind: 'RightsizingPolicy',
    plural: 'rightsizingpolicies',
    name: 'rightsizingpolicies.kerf.getkerf.dev',
    namespaced: false,
    fields: [
      'apiVersion',
      'kind',
      'metadata',
      'spec',
      'spec.selector',
      'spec.selector.namespaces[]',
      'spec.selector.excludeNamespaces[]',
      'spec.selector.matchLabels',
      'spec.selector.kinds[]',
      'spec.selector.workloads[]',
      'spec.selector.workloads[].kind',
      'spec.selector.workloads[].namespace',
      'spec.selector.workloads[].name',
      'spec.priority',
      'spec.profile',
      'spec.cpu',
      'spec.cpu.mode',
      'spec.cpu.limits',
      'spec.cpu.limitRatio',
      'spec.cpu.startupBoost',
      'spec.memory',
      'spec.memory.mode',
      'spec.memory.limitEqualsRequest',
      'spec.apply',
      'spec.apply.strategy',
      'spec.apply.fallbackAfter',
      'spec.apply.maintenanceWindows[]',
      'spec.apply.maintenanceWindows[].schedule',
      'spec.apply.maintenanceWindows[].duration',
      'spec.apply.maintenanceWindows[].start',
      'spec.apply.maintenanceWindows[].end',
      'spec.apply.maintenanceWindows[].timeZone',
      'spec.apply.freezeWindows[]',
      'spec.apply.freezeWindows[].schedule',
      'spec.apply.freezeWindows[].duration',
      'spec.apply.freezeWindows[].start',
      'spec.apply.freezeWindows[].end',
      'spec.apply.freezeWindows[].timeZone',
      'spec.guardrails',
      'spec.guardrails.learningPeriod',
      'spec.guardrails.minConfidence',
      'spec.guardrails.maxChangePercent',
      'spec.guardrails.minCPU',
      'spec.guardrails.minMemory',
      'spec.guardrails.maxCPU',
      'spec.guardrails.maxMemory',
      'spec.guardrails.cooldown',
      'spec.guardrails.rollback',
      'spec.guardrails.rollback.watchDuration',
      'spec.guardrails.rollback.oomKills',
      'spec.guardrails.rollback.restarts',
      'spec.guardrails.rollback.throttlingRatio',
      'spec.guardrails.rollback.health',
      'spec.guardrails.rollback.health.query',
      'spec.guardrails.rollback.health.min',
      'spec.guardrails.rollback.health.max',
      'spec.hpa',
      'spec.hpa.coordinate',
      'spec.hpa.targetBounds',
      'spec.hpa.targetBounds.minUtilization',
      'spec.hpa.targetBounds.maxUtilization',
      'spec.jvm',
      'spec.jvm.detect',
      'status',
      'status.observedGeneration',
      'status.matchedWorkloads',
      'status.conditions[]',
      'status.conditions[].type',
      'status.conditions[].status',
      'status.conditions[].reason',
      'status.conditions[].message',
      'status.conditions[].lastTransitionTime',
      'status.conditions[].observedGeneration',
    ],
  },
  reconcileRightsizingRecommendation: {
    apiVersion: 'kerf.getkerf.dev/v1alpha1',
    kind: 'RightsizingRecommendation',
    plural: 'rightsizingrecommendations',
    name: 'rightsizingrecommendations.kerf.getkerf.dev',
    namespaced: true,
    fields: [
      'apiVersion',
      'kind',
      'metadata',
      'spec',
      'spec.targetRef',
      'spec.targetRef.apiVersion',
      'spec.targetRef.kind',
      'spec.targetRef.name',
      'spec.containers[]',
      'spec.containers[].name',
      'spec.containers[].requests',
      'spec.containers[].requests.cpu',
      'spec.containers[].requests.memory',
      'spec.containers[].limits',
      'spec.containers[].limits.cpu',
      'spec.containers[].limits.memory',
      'spec.containers[].removeLimits[]',
      'spec.strategy',
      'spec.source',
      'spec.source.recommendationID',
      'spec.source.generatedAt',
      'spec.source.confidence',
      'spec.source.riskFlags[]',
      'spec.hpa',
      'spec.hpa.name',
      'spec.hpa.resource',
      'spec.hpa.averageUtilization',
      'status',
      'status.phase',
      'status.reason',
      'status.message',
      'status.observedGeneration',
      'status.effective',
      'status.effective.policy',
      'status.effective.cpuMode',
      'status.effective.cpuModeSource',
      'status.effective.memoryMode',
      'status.effective.memoryModeSource',
      'status.effective.strategy',
      'status.effective.profile',
      'status.live[]',
      'status.live[].name',
      'status.live[].requests',
      'status.live[].requests.cpu',
      'status.live[].requests.memory',
      'status.live[].limits',
      'status.live[].limits.cpu',
      'status.live[].limits.memory',
      'status.advised[]',
      'status.advised[].name',
      'status.advised[].requests',
      'status.advised[].requests.cpu',
      'status.advised[].requests.memory',
      'status.advised[].limits',
      'status.advised[].limits.cpu',
      'status.advised[].limits.memory',
      'status.previous[]',
      'status.previous[].name',
      'status.previous[].requests',
      'status.previous[].requests.cpu',
      'status.previous[].requests.memory',
      'status.previous[].limits',
      'status.previous[].limits.cpu',
      'status.previous[].limits.memory',
      'status.previousHPATarget',
      'status.changedAt',
      'status.appliedAt',
      'status.appliedRecommendationID',
      'status.rolledBackAt',
      'status.undoneAt',
      'status.nextWindow',
      'status.conditions[]',
      'status.conditions[].type',
      'status.conditions[].status',
      'status.conditions[].reason',
      'status.conditions[].message',
      'status.conditions[].lastTransitionTime',
      'status.conditions[].observedGeneration',
      'status.holds[]',
      'status.holds[].container',
      'status.holds[].resource',
      'status.holds[].size',
      'status.holds[].size.request',
      'status.holds[].size.limit',
      'status.holds[].declared',
      'status.holds[].declared.request',
      'status.holds[].declared.limit',
      'status.holds[].original',
      'status.holds[].original.request',
      'status.holds[].original.limit',
      'status.holds[].inTemplate',
      'status.holds[].approvedRequest',
      'status.nodeGroups[]',
      'status.nodeGroups[].name',
      'status.nodeGroups[].podShare',
      'status.nodeGroups[].status',
      'status.startupBoost',
      'status.startupBoost.moves[]',
      'status.startupBoost.moves[].container',
      'status.startupBoost.moves[].resource',
      'status.startupBoost.moves[].from',
      'status.startupBoost.moves[].from.request',
      'status.startupBoost.moves[].from.limit',
      'status.startupBoost.moves[].to',
      'status.startupBoost.moves[].to.request',
      'status.startupBoost.moves[].to.limit',
      'status.startupBoost.pods',
      'status.startupBoost.heldBack',
      'status.heldTarget',
      'status.heldTarget.name',
      'status.heldTarget.resource',
      'status.heldTarget.target',
      'status.heldTarget.original',
      'status.changes[]',
      'status.changes[].startedAt',
      'status.changes[].method',
      'status.changes[].strategy',
      'status.changes[].recommendationID',
      'status.changes[].approvedBy',
      'status.changes[].moves[]',
      'status.changes[].moves[].container',
      'status.changes[].moves[].resource',
      'status.changes[].moves[].from',
      'status.changes[].moves[].from.request',
      'status.changes[].moves[].from.limit',
      'status.changes[].moves[].to',
      'status.changes[].moves[].to.request',
      'status.changes[].moves[].to.limit',
      'status.changes[].moves[].templateBefore',
      'status.changes[].moves[].templateBefore.request',
      'status.changes[].moves[].templateBefore.limit',
      'status.changes[].moves[].earlierHold',
      'status.changes[].moves[].earlierHold.container',
      'status.changes[].moves[].earlierHold.resource',
      'status.changes[].moves[].earlierHold.size',
      'status.changes[].moves[].earlierHold.size.request',
      'status.changes[].moves[].earlierHold.size.limit',
      'status.changes[].moves[].earlierHold.declared',
      'status.changes[].moves[].earlierHold.declared.request',
      'status.changes[].moves[].earlierHold.declared.limit',
      'status.changes[].moves[].earlierHold.original',
      'status.changes[].moves[].earlierHold.original.request',
      'status.changes[].moves[].earlierHold.original.limit',
      'status.changes[].moves[].earlierHold.inTemplate',
      'status.changes[].moves[].earlierHold.approvedRequest',
      'status.changes[].moves[].oomKills',
      'status.changes[].target',
      'status.changes[].target.name',
      'status.changes[].target.resource',
      'status.changes[].target.from',
      'status.changes[].target.to',
      'status.progress',
      'status.progress.unreadyBefore',
      'status.progress.running',
      'status.progress.advancedAt',
      'status.progress.canarySince',
      'status.progress.canaryPassed',
      'status.progress.deferredSince',
      'status.progress.resizeRejected',
      'status.progress.resizeInfeasible',
      'status.progress.templateWritten',
      'status.progress.revision',
      'status.progress.quotaClaims[]',
      'status.progress.quotaClaims[].quota',
      'status.progress.quotaClaims[].key',
      'status.progress.quotaClaims[].amount',
      'status.watch',
      'status.watch.unreadyBefore',
      'status.watch.until',
      'status.watch.healthSince',
      'status.watch.unhealthyBefore',
      'status.watch.restarts',
      'status.watch.oomKills',
      'status.watch.seen[]',
      'status.watch.seen[].key',
      'status.watch.seen[].exits',
      'status.watch.seen[].restartExpected',
      'status.exits[]',
      'status.exits[].key',
      'status.exits[].exits',
      'status.restore',
      'status.restore.since',
      'status.restore.raised[]',
      'status.restore.raised[].key',
      'status.restore.raised[].exits',
      'status.restore.writes',
      'status.restore.resizeRejected',
      'status.restore.slots[]',
      'status.restore.slots[].container',
      'status.restore.slots[].resource',
      'status.restore.slots[].size',
      'status.restore.slots[].size.request',
      'status.restore.slots[].size.limit',
      'status.restore.slots[].template',
      'status.restore.slots[].template.request',
      'status.restore.slots[].template.limit',
      'status.restore.slots[].replaces[]',
      'status.restore.slots[].replaces[].request',
      'status.restore.slots[].replaces[].limit',
      'status.restore.target',
      'status.restore.target.name',
      'status.restore.target.resource',
      'status.restore.target.to',
      'status.restore.target.replaces[]',
      'status.setbacks[]',
      'status.setbacks[].container',
      'status.setbacks[].resource',
      'status.setbacks[].reason',
      'status.setbacks[].at',
      'status.setbacks[].size',
      'status.setbacks[].size.request',
      'status.setbacks[].size.limit',
      'status.setbacks[].cause',
      'status.setbacks[].quotas',
      'status.reverts[]',
      'status.resizedPods[]',
      'status.resizedPods[].uid',
      'status.resizedPods[].at',
      'status.fallbackReason',
      'status.approvalID',
      'status.announced',
      'status.announced.policy',
      'status.announced.requests',
      'status.announced.reasons[]',
      'status.eventCount',
      'status.outbox[]',
    ],
  },
  reconcileTenant: {
    apiVersion: 'kubespaces.io/v1alpha1',
    kind: 'Tenant',
    plural: 'tenants',
    name: 'tenants.kubespaces.io',
    namespaced: false,
    fields: [
      'apiVersion',
      'kind',
      'metadata',
      'metadata.name',
      'spec',
      'spec.displayName',
      'spec.owner',
      'spec.team',
      'spec.targetNamespace',
      'spec.resources',
      'spec.resources.cpu',
      'spec.resources.memory',
      'spec.resources.storage',
      'spec.vcluster',
      'spec.vcluster.version',
      'spec.vcluster.kubernetesVersion',
      'spec.vcluster.valuesOverrides',
      'spec.expiresAt',
      'spec.sleep',
      'spec.deletionProtection',
      'status',
      'status.phase',
      'status.message',
      'status.namespace',
      'status.kubeconfigSecretRef',
      'status.kubeconfigSecretRef.name',
      'status.kubeconfigSecretRef.key',
      'status.apiServerUrl',
      'status.appsDomain',
      'status.observedGeneration',
      'status.conditions[]',
      'status.conditions[].type',
      'status.conditions[].status',
      'status.conditions[].reason',
      'status.conditions[].message',
      'status.conditions[].lastTransitionTime',
      'status.conditions[].observedGeneration',
    ],
  },
} as const;

export type ReconcilerId = keyof typeof crds;

/** Refuses unknown fields. The CRD's CEL rules are not in it. */
export const policySpecSchema = {
  type: 'object',
  properties: {
    selector: {
      type: 'object',
      properties: {
        namespaces: { type: 'array', maxItems: 64, items: { type: 'string', maxLength: 253 } },
        excludeNamespaces: { type: 'array', maxItems: 64, items: { type: 'string', maxLength: 253 } },
        matchLabels: {
          type: 'object',
          additionalProperties: {
            type: 'string',
            maxLength: 63,
            pattern: '^([A-Za-z0-9]([-A-Za-z0-9_.]*[A-Za-z0-9])?)?$',
          },
        },
        kinds: {
          type: 'array',
          maxItems: 32,
          items: { type: 'string', maxLength: 63, pattern: '^[A-Z][A-Za-z0-9-]*$' },
        },
        workloads: {
          type: 'array',
          maxItems: 100,
          items: {
            type: 'object',
            required: ['kind', 'namespace', 'name'],
            properties: {
              kind: { type: 'string', maxLength: 63, pattern: '^[A-Z][A-Za-z0-9-]*$' },
              namespace: { type: 'string', minLength: 1, maxLength: 63 },
              name: { type: 'string', minLength: 1, maxLength: 253 },
            },
            additionalProperties: false,
          },
        },
      },
      additionalProperties: false,
    },
    priority: { type: 'integer', minimum: 0, maximum: 1000000 },
    profile: { type: 'string', enum: ['dev', 'production', 'high-availability'] },
    cpu: {
      type: 'object',
      properties: {
        mode: { type: 'string', enum: ['off', 'audit', 'auto-patch'] },
        limits: { type: 'string', enum: ['keep', 'remove', 'ratio'] },
        limitRatio: { type: 'string', pattern: '^([1-9][0-9]*)(\\.[0-9]{1,3})?$', example: '1.5' },
        startupBoost: { type: 'string', pattern: '^([1-9](\\.[0-9]{1,3})?|10)$', example: '3' },
      },
      additionalProperties: false,
    },
    memory: {
      type: 'object',
      properties: {
        mode: { type: 'string', enum: ['off', 'audit', 'auto-patch'] },
        limitEqualsRequest: { type: 'boolean' },
      },
      additionalProperties: false,
    },
    apply: {
      type: 'object',
      properties: {
        strategy: { type: 'string', enum: ['in-place', 'rollout', 'deferred'] },
        fallbackAfter: { type: 'string', pattern: '^([0-9]+(\\.[0-9]+)?(ns|us|µs|ms|s|m|h))+$', example: '10m' },
        maintenanceWindows: {
          type: 'array',
          maxItems: 16,
          items: {
            type: 'object',
            properties: {
              schedule: { type: 'string', maxLength: 128 },
              duration: { type: 'string', pattern: '^([0-9]+(\\.[0-9]+)?(ns|us|µs|ms|s|m|h))+$', example: '4h' },
              start: { type: 'string', format: 'date-time' },
              end: { type: 'string', format: 'date-time' },
              timeZone: { type: 'string', maxLength: 64 },
            },
            additionalProperties: false,
          },
        },
        freezeWindows: {
          type: 'array',
          maxItems: 16,
          items: {
            type: 'object',
            properties: {
              schedule: { type: 'string', maxLength: 128 },
              duration: { type: 'string', pattern: '^([0-9]+(\\.[0-9]+)?(ns|us|µs|ms|s|m|h))+$', example: '4h' },
              start: { type: 'string', format: 'date-time' },
              end: { type: 'string', format: 'date-time' },
              timeZone: { type: 'string', maxLength: 64 },
            },
            additionalProperties: false,
          },
        },
      },
      additionalProperties: false,
    },
    guardrails: {
      type: 'object',
      properties: {
        learningPeriod: { type: 'string', pattern: '^([0-9]+(\\.[0-9]+)?(ns|us|µs|ms|s|m|h))+$', example: '168h' },
        minConfidence: { type: 'string', pattern: '^(0(\\.[0-9]{1,3})?|1(\\.0{1,3})?)$', example: '0.7' },
        maxChangePercent: { type: 'integer', minimum: 1, maximum: 100 },
        minCPU: { type: 'string', pattern: '^[0-9]+(\\.[0-9]+)?(m|k|M|G|T|Ki|Mi|Gi|Ti)?$', example: '10m' },
        minMemory: { type: 'string', pattern: '^[0-9]+(\\.[0-9]+)?(m|k|M|G|T|Ki|Mi|Gi|Ti)?$', example: '32Mi' },
        maxCPU: { type: 'string', pattern: '^[0-9]+(\\.[0-9]+)?(m|k|M|G|T|Ki|Mi|Gi|Ti)?$', example: '4' },
        maxMemory: { type: 'string', pattern: '^[0-9]+(\\.[0-9]+)?(m|k|M|G|T|Ki|Mi|Gi|Ti)?$', example: '8Gi' },
        cooldown: { type: 'string', pattern: '^([0-9]+(\\.[0-9]+)?(ns|us|µs|ms|s|m|h))+$', example: '24h' },
        rollback: {
          type: 'object',
          properties: {
            watchDuration: { type: 'string', pattern: '^([0-9]+(\\.[0-9]+)?(ns|us|µs|ms|s|m|h))+$', example: '30m' },
            oomKills: { type: 'integer', minimum: 1 },
            restarts: { type: 'integer', minimum: 1 },
            throttlingRatio: { type: 'string', pattern: '^(0(\\.[0-9]{1,3})?|1(\\.0{1,3})?)$', example: '0.25' },
            health: {
              type: 'object',
              properties: {
                query: {
                  type: 'string',
                  maxLength: 2000,
                  example: 'sum(rate(http_errors_total{service="$workload"}[2m]))',
                },
                min: { type: 'string', maxLength: 32, pattern: '^-?[0-9]+(\\.[0-9]+)?$', example: '0' },
                max: { type: 'string', maxLength: 32, pattern: '^-?[0-9]+(\\.[0-9]+)?$', example: '0.01' },
              },
              additionalProperties: false,
            },
          },
          additionalProperties: false,
        },
      },
      additionalProperties: false,
    },
    hpa: {
      type: 'object',
      properties: {
        coordinate: { type: 'boolean' },
        targetBounds: {
          type: 'object',
          properties: {
            minUtilization: { type: 'integer', minimum: 1, maximum: 100 },
            maxUtilization: { type: 'integer', minimum: 1, maximum: 100 },
          },
          additionalProperties: false,
        },
      },
      additionalProperties: false,
    },
    jvm: { type: 'object', properties: { detect: { type: 'boolean' } }, additionalProperties: false },
  },
  additionalProperties: false,
} as const;

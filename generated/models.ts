// Generated from openapi.yaml and crds/ by `make generate`. Do not edit.

import type { components } from './schema.ts';

export type Problem = components['schemas']['Problem'];
export type Duration = components['schemas']['Duration'];
export type Quantity = components['schemas']['Quantity'];
export type Decimal = components['schemas']['Decimal'];
export type ReasonText = components['schemas']['ReasonText'];
export type ChangeReason = components['schemas']['ChangeReason'];
export type NamespaceName = components['schemas']['NamespaceName'];
export type ObjectName = components['schemas']['ObjectName'];
export type TeamFilterValue = components['schemas']['TeamFilterValue'];
export type WorkloadID = components['schemas']['WorkloadID'];
export type WorkloadKind = components['schemas']['WorkloadKind'];
export type WorkloadRef = components['schemas']['WorkloadRef'];
export type Mode = components['schemas']['Mode'];
export const Mode = ['off', 'audit', 'auto-patch'] as const;
export type ModeSource = components['schemas']['ModeSource'];
export const ModeSource = ['global-default', 'cluster-default', 'policy', 'annotation'] as const;
export type EffectiveModes = components['schemas']['EffectiveModes'];
export type Phase = components['schemas']['Phase'];
export const Phase = ['Pending', 'Applying', 'Applied', 'Blocked', 'RolledBack', 'Released', 'Deferred'] as const;
export type Exclusion = components['schemas']['Exclusion'];
export const Exclusion = ['excluded', 'uncertain', 'included'] as const;
export type WorkloadHeader = components['schemas']['WorkloadHeader'];
export type WorkloadRow = components['schemas']['WorkloadRow'];
export type WorkloadList = components['schemas']['WorkloadList'];
export type WorkloadDetail = components['schemas']['WorkloadDetail'];
export type FacetCount = components['schemas']['FacetCount'];
export type WorkloadFacets = components['schemas']['WorkloadFacets'];
export type Point = components['schemas']['Point'];
export type ContainerSeries = components['schemas']['ContainerSeries'];
export type UsageSeries = components['schemas']['UsageSeries'];
export type WorkloadHistory = components['schemas']['WorkloadHistory'];
export type ResourceName = components['schemas']['ResourceName'];
export const ResourceName = ['cpu', 'memory'] as const;
export type Profile = components['schemas']['Profile'];
export const Profile = ['dev', 'production', 'high-availability'] as const;
export type RiskFlag = components['schemas']['RiskFlag'];
export const RiskFlag = [
  'throttled',
  'oom-killed',
  'restarting',
  'hpa-coupled',
  'sidecar',
  'short-lived',
  'low-confidence',
  'jvm-fixed-heap',
  'node-limited',
  'policy-limited',
] as const;
export type ResourceValues = components['schemas']['ResourceValues'];
export type Resources = components['schemas']['Resources'];
export type ValueSettings = components['schemas']['ValueSettings'];
export type Savings = components['schemas']['Savings'];
export type SavingsSplit = components['schemas']['SavingsSplit'];
export type DataCoverage = components['schemas']['DataCoverage'];
export type RecommendationPricing = components['schemas']['RecommendationPricing'];
export type NodeGroupRecommendation = components['schemas']['NodeGroupRecommendation'];
export type StartupCPU = components['schemas']['StartupCPU'];
export type WorkloadFacts = components['schemas']['WorkloadFacts'];
export type ResourceDemand = components['schemas']['ResourceDemand'];
export type HeldBack = components['schemas']['HeldBack'];
export type ContainerRecommendation = components['schemas']['ContainerRecommendation'];
export type WorkloadRecommendation = components['schemas']['WorkloadRecommendation'];
export type RecommendationList = components['schemas']['RecommendationList'];
export type HPACoordination = components['schemas']['HPACoordination'];
export type RecomputeAccepted = components['schemas']['RecomputeAccepted'];
export type ContainerExplanation = components['schemas']['ContainerExplanation'];
export type UsageStats = components['schemas']['UsageStats'];
export type ResourceExplanation = components['schemas']['ResourceExplanation'];
export type ResourceTrial = components['schemas']['ResourceTrial'];
export type Autoscaler = components['schemas']['Autoscaler'];
export type MemoryTarget = components['schemas']['MemoryTarget'];
export type JVMContainer = components['schemas']['JVMContainer'];
export type JVMEvidence = components['schemas']['JVMEvidence'];
export const JVMEvidence = ['image', 'command', 'env'] as const;
export type JVMExplanation = components['schemas']['JVMExplanation'];
export type ConfidenceFactor = components['schemas']['ConfidenceFactor'];
export type ConfidenceFactors = components['schemas']['ConfidenceFactors'];
export type GPUStatus = components['schemas']['GPUStatus'];
export const GPUStatus = ['idle', 'under-used', 'ok', 'no-data'] as const;
export type GPUFilter = components['schemas']['GPUFilter'];
export const GPUFilter = ['any', 'idle', 'under-used', 'ok', 'no-data'] as const;
export type GPUSuggestionKind = components['schemas']['GPUSuggestionKind'];
export const GPUSuggestionKind = ['time-slicing', 'mig', 'smaller-gpu', 'scale-to-zero'] as const;
export type GPUSuggestion = components['schemas']['GPUSuggestion'];
export type GPUUsage = components['schemas']['GPUUsage'];
export type ModeCounts = components['schemas']['ModeCounts'];
export type ResourceTotals = components['schemas']['ResourceTotals'];
export type Summary = components['schemas']['Summary'];
export type ClusterSummary = components['schemas']['ClusterSummary'];
export type FleetSummary = components['schemas']['FleetSummary'];
export type SavingsPoint = components['schemas']['SavingsPoint'];
export type SavingsTrend = components['schemas']['SavingsTrend'];
export type ClusterName = components['schemas']['ClusterName'];
export type Environment = components['schemas']['Environment'];
export const Environment = ['prod', 'non-prod'] as const;
export type ClusterPolicySource = components['schemas']['ClusterPolicySource'];
export const ClusterPolicySource = ['hub', 'git', 'both'] as const;
export type MetricsJobNames = components['schemas']['MetricsJobNames'];
export type MetricsBinding = components['schemas']['MetricsBinding'];
export type RecommenderRun = components['schemas']['RecommenderRun'];
export type AgentConfigSync = components['schemas']['AgentConfigSync'];
export type ReadinessState = components['schemas']['ReadinessState'];
export const ReadinessState = ['Registered', 'AgentConnected', 'MetricsOK', 'ReadyAudit', 'AutomationReady'] as const;
export type ReadinessSummary = components['schemas']['ReadinessSummary'];
export type ClusterInfo = components['schemas']['ClusterInfo'];
export type ClusterList = components['schemas']['ClusterList'];
export type ClusterAdmin = components['schemas']['ClusterAdmin'];
export type ClusterUpdate = components['schemas']['ClusterUpdate'];
export type ClusterCreate = components['schemas']['ClusterCreate'];
export type ClusterCreated = components['schemas']['ClusterCreated'];
export type RightsizingPolicySpec = components['schemas']['RightsizingPolicySpec'];
export type PolicySelector = components['schemas']['PolicySelector'];
export type NamespacedWorkloadRef = components['schemas']['NamespacedWorkloadRef'];
export type CPUPolicy = components['schemas']['CPUPolicy'];
export type MemoryPolicy = components['schemas']['MemoryPolicy'];
export type ApplyPolicy = components['schemas']['ApplyPolicy'];
export type Strategy = components['schemas']['Strategy'];
export const Strategy = ['in-place', 'rollout', 'deferred'] as const;
export type TimeWindow = components['schemas']['TimeWindow'];
export type Guardrails = components['schemas']['Guardrails'];
export type RollbackPolicy = components['schemas']['RollbackPolicy'];
export type HPAPolicy = components['schemas']['HPAPolicy'];
export type HPATargetBounds = components['schemas']['HPATargetBounds'];
export type JVMPolicy = components['schemas']['JVMPolicy'];
export type HubPolicyType = components['schemas']['HubPolicyType'];
export const HubPolicyType = ['global-default', 'cluster-default', 'policy', 'workload-override'] as const;
export type PolicyOrigin = components['schemas']['PolicyOrigin'];
export const PolicyOrigin = ['hub', 'git'] as const;
export type OverrideReadiness = components['schemas']['OverrideReadiness'];
export type PolicyInput = components['schemas']['PolicyInput'];
export type WorkloadOverrideInput = components['schemas']['WorkloadOverrideInput'];
export type PolicyRevert = components['schemas']['PolicyRevert'];
export type AdminPolicy = components['schemas']['AdminPolicy'];
export type AdminPolicyList = components['schemas']['AdminPolicyList'];
export type PolicyVersion = components['schemas']['PolicyVersion'];
export type PolicyVersionList = components['schemas']['PolicyVersionList'];
export type PolicyInventoryItem = components['schemas']['PolicyInventoryItem'];
export type ClusterPolicyInventory = components['schemas']['ClusterPolicyInventory'];
export type PolicyInventoryList = components['schemas']['PolicyInventoryList'];
export type LayerSource = components['schemas']['LayerSource'];
export const LayerSource = [
  'built-in',
  'global-default',
  'cluster-default-chart',
  'cluster-default',
  'policy',
  'workload-override',
  'annotation',
] as const;
export type PolicyLayer = components['schemas']['PolicyLayer'];
export type EffectiveField = components['schemas']['EffectiveField'];
export type EffectivePolicy = components['schemas']['EffectivePolicy'];
export type PolicyDraft = components['schemas']['PolicyDraft'];
export type PolicyChange = components['schemas']['PolicyChange'];
export type PreviewRequest = components['schemas']['PreviewRequest'];
export type ImpactItem = components['schemas']['ImpactItem'];
export type ImpactPreview = components['schemas']['ImpactPreview'];
export type Automation = components['schemas']['Automation'];
export type AutomationUpdate = components['schemas']['AutomationUpdate'];
export type FleetAutomation = components['schemas']['FleetAutomation'];
export type ApprovalRequest = components['schemas']['ApprovalRequest'];
export type Approval = components['schemas']['Approval'];
export type Epoch = components['schemas']['Epoch'];
export type ClusterConfig = components['schemas']['ClusterConfig'];
export type ConfigPolicy = components['schemas']['ConfigPolicy'];
export type ConfigFlags = components['schemas']['ConfigFlags'];
export type ConfigApproval = components['schemas']['ConfigApproval'];
export type ContainerResources = components['schemas']['ContainerResources'];
export type OriginalValues = components['schemas']['OriginalValues'];
export type ApplicationHealth = components['schemas']['ApplicationHealth'];
export type ThrottledContainerList = components['schemas']['ThrottledContainerList'];
export type ThrottledContainer = components['schemas']['ThrottledContainer'];
export type WorkloadStatus = components['schemas']['WorkloadStatus'];
export type WorkloadStatusBatch = components['schemas']['WorkloadStatusBatch'];
export type FullReport = components['schemas']['FullReport'];
export type BatchResult = components['schemas']['BatchResult'];
export type EventType = components['schemas']['EventType'];
export const EventType = ['applied', 'skipped', 'blocked', 'fallback', 'rolled_back', 'released', 'failed'] as const;
export type ContainerChange = components['schemas']['ContainerChange'];
export type Event = components['schemas']['Event'];
export type EventBatch = components['schemas']['EventBatch'];
export type ReadinessCheckID = components['schemas']['ReadinessCheckID'];
export type ReadinessCategory = components['schemas']['ReadinessCategory'];
export const ReadinessCategory = [
  'datasource',
  'metrics',
  'pricing',
  'agent',
  'rbac',
  'apply',
  'webhook',
  'nodes',
  'integration',
  'policy',
] as const;
export type ReadinessSeverity = components['schemas']['ReadinessSeverity'];
export const ReadinessSeverity = ['blocking', 'warning', 'info'] as const;
export type ReadinessStatus = components['schemas']['ReadinessStatus'];
export const ReadinessStatus = ['pass', 'warn', 'fail', 'unknown'] as const;
export type ReadinessCheck = components['schemas']['ReadinessCheck'];
export type AgentCapability = components['schemas']['AgentCapability'];
export type AgentComponent = components['schemas']['AgentComponent'];
export type CapacityReport = components['schemas']['CapacityReport'];
export type CapacityObjectRef = components['schemas']['CapacityObjectRef'];
export type NodeAutoscalerKind = components['schemas']['NodeAutoscalerKind'];
export const NodeAutoscalerKind = ['karpenter', 'cluster-autoscaler', 'none'] as const;
export type CapacityAutoscaler = components['schemas']['CapacityAutoscaler'];
export type CapacityNodePool = components['schemas']['CapacityNodePool'];
export type CapacityDisruptionBudget = components['schemas']['CapacityDisruptionBudget'];
export type CapacityNode = components['schemas']['CapacityNode'];
export type CapacityPodGroup = components['schemas']['CapacityPodGroup'];
export type CapacityPDB = components['schemas']['CapacityPDB'];
export type CapacityPodReason = components['schemas']['CapacityPodReason'];
export const CapacityPodReason = ['do-not-disrupt', 'safe-to-evict-false', 'local-storage'] as const;
export type CapacityPod = components['schemas']['CapacityPod'];
export type UserRole = components['schemas']['UserRole'];
export const UserRole = ['viewer', 'operator', 'admin'] as const;
export type UserScope = components['schemas']['UserScope'];
export const UserScope = ['fleet', 'teams'] as const;
export type Me = components['schemas']['Me'];
export type TokenID = components['schemas']['TokenID'];
export type TokenRole = components['schemas']['TokenRole'];
export const TokenRole = ['agent', 'ui', 'admin', 'pricing', 'coordination', 'metrics'] as const;
export type TokenInfo = components['schemas']['TokenInfo'];
export type SuspendedCredential = components['schemas']['SuspendedCredential'];
export type SuspendedCredentialList = components['schemas']['SuspendedCredentialList'];
export type Reinstatement = components['schemas']['Reinstatement'];
export type TokenList = components['schemas']['TokenList'];
export type TokenCreate = components['schemas']['TokenCreate'];
export type TokenCreated = components['schemas']['TokenCreated'];
export type AuditEvent = components['schemas']['AuditEvent'];
export type AuditEventList = components['schemas']['AuditEventList'];
export type Actor = components['schemas']['Actor'];
export type ConfigTargetType = components['schemas']['ConfigTargetType'];
export const ConfigTargetType = [
  'settings',
  'policy',
  'workload-override',
  'approval',
  'cluster',
  'automation',
  'token',
  'user',
  'datasource',
  'readiness',
  'notification',
  'team',
  'lease-namespace',
  'lease',
  'exporter',
  'client',
  'access-policy',
  'tenant',
  'tenant-budget',
  'database',
] as const;
export type ConfigAction = components['schemas']['ConfigAction'];
export const ConfigAction = [
  'SettingsUpdated',
  'PolicyCreated',
  'PolicyUpdated',
  'PolicyDeleted',
  'PolicyReverted',
  'OverrideSet',
  'OverrideCleared',
  'WorkloadApproved',
  'ApprovalLapsed',
  'ClusterCreated',
  'ClusterUpdated',
  'ClusterEpochConfirmed',
  'ClusterDeleted',
  'AutomationPaused',
  'AutomationResumed',
  'TokenCreated',
  'TokenRevoked',
  'UserCreated',
  'UserUpdated',
  'UserDeleted',
  'PasswordReset',
  'DatasourceCreated',
  'DatasourceUpdated',
  'DatasourceDeleted',
  'ReadinessChanged',
  'NotificationChannelCreated',
  'NotificationChannelUpdated',
  'NotificationChannelDeleted',
  'NotificationRuleCreated',
  'NotificationRuleUpdated',
  'NotificationRuleDeleted',
  'NotificationDigestUpdated',
  'TeamCreated',
  'TeamUpdated',
  'TeamDeleted',
  'LeaseNamespaceCreated',
  'LeaseNamespaceUpdated',
  'LeaseNamespaceDeleted',
  'LeaseNamespaceImported',
  'LeaseGranted',
  'LeaseUpdated',
  'LeaseTransferred',
  'LeaseReleased',
  'LeasePreempted',
  'LeaseEnded',
  'ExporterCreated',
  'ExporterUpdated',
  'ExporterDeleted',
  'ClientCreated',
  'ClientUpdated',
  'ClientDeleted',
  'CredentialRotated',
  'AccessPolicyCreated',
  'AccessPolicyUpdated',
  'AccessPolicyDeleted',
  'TenantCreated',
  'TenantUpdated',
  'TenantDeleted',
  'TenantExpiring',
  'TenantKubeconfigDownloaded',
  'TenantBudgetSet',
  'DatabaseRestored',
  'CredentialsSuspended',
  'CredentialReinstated',
  'SecretsKeyRotated',
] as const;
export type ConfigTarget = components['schemas']['ConfigTarget'];
export type ConfigChange = components['schemas']['ConfigChange'];
export type ConfigChangeList = components['schemas']['ConfigChangeList'];
export type NotificationChannelType = components['schemas']['NotificationChannelType'];
export const NotificationChannelType = ['slack', 'teams', 'webhook'] as const;
export type NotificationEventType = components['schemas']['NotificationEventType'];
export const NotificationEventType = [
  'applied',
  'rolled_back',
  'failed',
  'blocked',
  'readiness_degraded',
  'automation_paused',
  'automation_resumed',
  'lease_granted',
  'lease_released',
  'lease_preempted',
  'tenant_expiring',
] as const;
export type NotificationDeliveryKind = components['schemas']['NotificationDeliveryKind'];
export const NotificationDeliveryKind = ['event', 'digest', 'test'] as const;
export type NotificationDeliveryStatus = components['schemas']['NotificationDeliveryStatus'];
export const NotificationDeliveryStatus = ['pending', 'sent', 'failed'] as const;
export type NotificationStatus = components['schemas']['NotificationStatus'];
export type NotificationChannelInput = components['schemas']['NotificationChannelInput'];
export type NotificationLastDelivery = components['schemas']['NotificationLastDelivery'];
export type NotificationChannel = components['schemas']['NotificationChannel'];
export type NotificationChannelList = components['schemas']['NotificationChannelList'];
export type NotificationTestResult = components['schemas']['NotificationTestResult'];
export type NotificationRuleInput = components['schemas']['NotificationRuleInput'];
export type NotificationRule = components['schemas']['NotificationRule'];
export type NotificationRuleList = components['schemas']['NotificationRuleList'];
export type NotificationDigestInput = components['schemas']['NotificationDigestInput'];
export type NotificationDigest = components['schemas']['NotificationDigest'];
export type NotificationDigestQueued = components['schemas']['NotificationDigestQueued'];
export type NotificationDelivery = components['schemas']['NotificationDelivery'];
export type NotificationDeliveryList = components['schemas']['NotificationDeliveryList'];
export type InstallFormat = components['schemas']['InstallFormat'];
export const InstallFormat = ['helm', 'values', 'argocd'] as const;
export type InstallSnippet = components['schemas']['InstallSnippet'];
export type ComponentName = components['schemas']['ComponentName'];
export const ComponentName = ['hub', 'pricing', 'agent', 'webhook'] as const;
export type VersionCompat = components['schemas']['VersionCompat'];
export const VersionCompat = ['same', 'older', 'newer', 'unknown'] as const;
export type ComponentVersion = components['schemas']['ComponentVersion'];
export type UpdateState = components['schemas']['UpdateState'];
export const UpdateState = ['up_to_date', 'update_available', 'disabled', 'failed', 'pending', 'dev_build'] as const;
export type UpdateStatus = components['schemas']['UpdateStatus'];
export type UpgradeCommands = components['schemas']['UpgradeCommands'];
export type Maintenance = components['schemas']['Maintenance'];
export type TeamID = components['schemas']['TeamID'];
export type TeamRole = components['schemas']['TeamRole'];
export type TeamRoles = components['schemas']['TeamRoles'];
export type Username = components['schemas']['Username'];
export type Password = components['schemas']['Password'];
export type LoginRequest = components['schemas']['LoginRequest'];
export type AuthProviders = components['schemas']['AuthProviders'];
export type OIDCProvider = components['schemas']['OIDCProvider'];
export type PasswordChange = components['schemas']['PasswordChange'];
export type User = components['schemas']['User'];
export type UserList = components['schemas']['UserList'];
export type UserCreate = components['schemas']['UserCreate'];
export type UserUpdate = components['schemas']['UserUpdate'];
export type PasswordReset = components['schemas']['PasswordReset'];
export type PasswordResetResult = components['schemas']['PasswordResetResult'];
export type PricingRateSource = components['schemas']['PricingRateSource'];
export type PricingPeriod = components['schemas']['PricingPeriod'];
export type PricingRates = components['schemas']['PricingRates'];
export type PricingCURStatus = components['schemas']['PricingCURStatus'];
export type ClusterPricingRates = components['schemas']['ClusterPricingRates'];
export type RealizedStep = components['schemas']['RealizedStep'];
export const RealizedStep = ['day', 'month'] as const;
export type NodeCostStep = components['schemas']['NodeCostStep'];
export const NodeCostStep = ['hour', 'day'] as const;
export type RealizedAmount = components['schemas']['RealizedAmount'];
export type ReleasedRequests = components['schemas']['ReleasedRequests'];
export type RealizedPoint = components['schemas']['RealizedPoint'];
export type RealizedCoverage = components['schemas']['RealizedCoverage'];
export type RealizedSavings = components['schemas']['RealizedSavings'];
export type NodeCostPoint = components['schemas']['NodeCostPoint'];
export type NodeCostTrend = components['schemas']['NodeCostTrend'];
export type ClusterCapacity = components['schemas']['ClusterCapacity'];
export type CapacityAmounts = components['schemas']['CapacityAmounts'];
export type CapacityTotals = components['schemas']['CapacityTotals'];
export type NodeEstimate = components['schemas']['NodeEstimate'];
export type CapacityPoolEstimate = components['schemas']['CapacityPoolEstimate'];
export type CapacityInstanceType = components['schemas']['CapacityInstanceType'];
export type ConsolidationBlocker = components['schemas']['ConsolidationBlocker'];
export type BlockerType = components['schemas']['BlockerType'];
export const BlockerType = [
  'pdb-zero-disruptions',
  'do-not-disrupt-pod',
  'do-not-disrupt-node',
  'safe-to-evict-false',
  'local-storage',
  'node-pool-minimum',
  'consolidation-policy',
  'disruption-budget-zero',
  'scale-down-disabled',
] as const;
export type SettingsSection = components['schemas']['SettingsSection'];
export const SettingsSection = ['recommender', 'pricing'] as const;
export type SizingStrategy = components['schemas']['SizingStrategy'];
export const SizingStrategy = ['percentile', 'adaptive'] as const;
export type RecommenderProfileSettings = components['schemas']['RecommenderProfileSettings'];
export type RecommenderSettings = components['schemas']['RecommenderSettings'];
export type RecommenderSettingsDoc = components['schemas']['RecommenderSettingsDoc'];
export type RecommenderSettingsUpdate = components['schemas']['RecommenderSettingsUpdate'];
export type ClusterPricingAdjustment = components['schemas']['ClusterPricingAdjustment'];
export type PricingSettings = components['schemas']['PricingSettings'];
export type PricingSettingsDoc = components['schemas']['PricingSettingsDoc'];
export type PricingSettingsUpdate = components['schemas']['PricingSettingsUpdate'];
export type Settings = components['schemas']['Settings'];
export type SettingsVersion = components['schemas']['SettingsVersion'];
export type SettingsVersionList = components['schemas']['SettingsVersionList'];
export type DatasourceType = components['schemas']['DatasourceType'];
export const DatasourceType = [
  'prometheus',
  'victoriametrics',
  'thanos',
  'mimir',
  'amp',
  'gmp',
  'azure-monitor',
] as const;
export type DatasourceAuthType = components['schemas']['DatasourceAuthType'];
export const DatasourceAuthType = ['none', 'bearer', 'basic', 'sigv4', 'mtls', 'google', 'azure'] as const;
export type DatasourceSigV4 = components['schemas']['DatasourceSigV4'];
export type DatasourceTLSInput = components['schemas']['DatasourceTLSInput'];
export type DatasourceAuthInput = components['schemas']['DatasourceAuthInput'];
export type DatasourceAuthInfo = components['schemas']['DatasourceAuthInfo'];
export type DatasourceInput = components['schemas']['DatasourceInput'];
export type Datasource = components['schemas']['Datasource'];
export type DatasourceList = components['schemas']['DatasourceList'];
export type DatasourceTestRequest = components['schemas']['DatasourceTestRequest'];
export type DatasourceTestResult = components['schemas']['DatasourceTestResult'];
export type ClusterMetricsBinding = components['schemas']['ClusterMetricsBinding'];
export type MetricsBindingList = components['schemas']['MetricsBindingList'];
export type PromQueryForm = components['schemas']['PromQueryForm'];
export type PromQueryResponse = components['schemas']['PromQueryResponse'];
export type ClusterReadiness = components['schemas']['ClusterReadiness'];
export type RecheckAccepted = components['schemas']['RecheckAccepted'];
export type ReadinessHistoryEntry = components['schemas']['ReadinessHistoryEntry'];
export type ReadinessHistory = components['schemas']['ReadinessHistory'];
export type TeamInput = components['schemas']['TeamInput'];
export type Team = components['schemas']['Team'];
export type TeamCounts = components['schemas']['TeamCounts'];
export type TeamList = components['schemas']['TeamList'];
export type TeamSummary = components['schemas']['TeamSummary'];
export type LeaseSpec = components['schemas']['LeaseSpec'];
export type LeaseStatus = components['schemas']['LeaseStatus'];
export type LeaseSelector = components['schemas']['LeaseSelector'];
export type LeaseCondition = components['schemas']['LeaseCondition'];
export type LeaseObjectRef = components['schemas']['LeaseObjectRef'];
export type ExporterSpec = components['schemas']['ExporterSpec'];
export type ExporterStatus = components['schemas']['ExporterStatus'];
export type ExporterState = components['schemas']['ExporterState'];
export const ExporterState = [
  'Unspecified',
  'Offline',
  'Available',
  'BeforeLeaseHook',
  'LeaseReady',
  'AfterLeaseHook',
  'BeforeLeaseHookFailed',
  'AfterLeaseHookFailed',
] as const;
export type ExporterDevice = components['schemas']['ExporterDevice'];
export type ClientSpec = components['schemas']['ClientSpec'];
export type ClientStatus = components['schemas']['ClientStatus'];
export type ExporterAccessPolicySpec = components['schemas']['ExporterAccessPolicySpec'];
export type ExporterAccessRule = components['schemas']['ExporterAccessRule'];
export type LeaseMetadataInput = components['schemas']['LeaseMetadataInput'];
export type LeaseMetadata = components['schemas']['LeaseMetadata'];
export type LeaseObjectOrigin = components['schemas']['LeaseObjectOrigin'];
export const LeaseObjectOrigin = ['hub', 'cluster'] as const;
export type LeaseInput = components['schemas']['LeaseInput'];
export type Lease = components['schemas']['Lease'];
export type LeaseList = components['schemas']['LeaseList'];
export type ExporterInput = components['schemas']['ExporterInput'];
export type Exporter = components['schemas']['Exporter'];
export type ExporterList = components['schemas']['ExporterList'];
export type LeaseClientInput = components['schemas']['LeaseClientInput'];
export type LeaseClient = components['schemas']['LeaseClient'];
export type LeaseClientList = components['schemas']['LeaseClientList'];
export type ExporterAccessPolicyInput = components['schemas']['ExporterAccessPolicyInput'];
export type ExporterAccessPolicy = components['schemas']['ExporterAccessPolicy'];
export type ExporterAccessPolicyList = components['schemas']['ExporterAccessPolicyList'];
export type LeaseUpdate = components['schemas']['LeaseUpdate'];
export type DeviceCredential = components['schemas']['DeviceCredential'];
export type LeaseNamespaceSpec = components['schemas']['LeaseNamespaceSpec'];
export type LeaseNamespaceInput = components['schemas']['LeaseNamespaceInput'];
export type LeaseNamespace = components['schemas']['LeaseNamespace'];
export type LeaseNamespaceList = components['schemas']['LeaseNamespaceList'];
export type LabKind = components['schemas']['LabKind'];
export const LabKind = ['policies', 'clients', 'exporters', 'leases'] as const;
export type BoundNamespaces = components['schemas']['BoundNamespaces'];
export type ReportedRef = components['schemas']['ReportedRef'];
export type ReportedMetadata = components['schemas']['ReportedMetadata'];
export type ReportedToken = components['schemas']['ReportedToken'];
export type ReportedPolicy = components['schemas']['ReportedPolicy'];
export type ReportedClient = components['schemas']['ReportedClient'];
export type ReportedExporter = components['schemas']['ReportedExporter'];
export type ReportedLease = components['schemas']['ReportedLease'];
export type LabReport = components['schemas']['LabReport'];
export type ReportOutcome = components['schemas']['ReportOutcome'];
export type LabEntry = components['schemas']['LabEntry'];
export type LabEntryList = components['schemas']['LabEntryList'];
export type LabState = components['schemas']['LabState'];
export type CredentialRequest = components['schemas']['CredentialRequest'];
export type LabImport = components['schemas']['LabImport'];
export type LabImportResult = components['schemas']['LabImportResult'];
export type CoordinationLease = components['schemas']['CoordinationLease'];
export type CoordinationLeaseMetadata = components['schemas']['CoordinationLeaseMetadata'];
export type CoordinationLeaseSpec = components['schemas']['CoordinationLeaseSpec'];
export type MicroTime = components['schemas']['MicroTime'];
export type CoordinationLeaseList = components['schemas']['CoordinationLeaseList'];
export type CoordinationLeaseEvent = components['schemas']['CoordinationLeaseEvent'];
export type KubernetesFlag = components['schemas']['KubernetesFlag'];
export const KubernetesFlag = ['true', 'True', '1', 'false', 'False', '0'] as const;
export type KubernetesListMetadata = components['schemas']['KubernetesListMetadata'];
export type KubernetesTable = components['schemas']['KubernetesTable'];
export type KubernetesMergePatch = components['schemas']['KubernetesMergePatch'];
export type KubernetesJSONPatch = components['schemas']['KubernetesJSONPatch'];
export type KubernetesDeleteOptions = components['schemas']['KubernetesDeleteOptions'];
export type KubernetesStatus = components['schemas']['KubernetesStatus'];
export type KubernetesStatusDetails = components['schemas']['KubernetesStatusDetails'];
export type KubernetesStatusCause = components['schemas']['KubernetesStatusCause'];
export type KubernetesVersion = components['schemas']['KubernetesVersion'];
export type KubernetesNamespace = components['schemas']['KubernetesNamespace'];
export type KubernetesAPIVersions = components['schemas']['KubernetesAPIVersions'];
export type KubernetesAPIGroupList = components['schemas']['KubernetesAPIGroupList'];
export type KubernetesAPIGroup = components['schemas']['KubernetesAPIGroup'];
export type KubernetesGroupVersion = components['schemas']['KubernetesGroupVersion'];
export type KubernetesAPIResourceList = components['schemas']['KubernetesAPIResourceList'];
export type KubernetesOpenAPIIndex = components['schemas']['KubernetesOpenAPIIndex'];
export type KubernetesOpenAPIDocument = components['schemas']['KubernetesOpenAPIDocument'];
export type TenantSpec = components['schemas']['TenantSpec'];
export type TenantResources = components['schemas']['TenantResources'];
export type TenantVCluster = components['schemas']['TenantVCluster'];
export type TenantStatus = components['schemas']['TenantStatus'];
export type TenantSpecInput = components['schemas']['TenantSpecInput'];
export type TenantCreate = components['schemas']['TenantCreate'];
export type TenantUpdate = components['schemas']['TenantUpdate'];
export type OptionalTenantReason = components['schemas']['OptionalTenantReason'];
export type Tenant = components['schemas']['Tenant'];
export type TenantManager = components['schemas']['TenantManager'];
export const TenantManager = ['hub', 'cluster', 'nobody'] as const;
export type TenantSyncState = components['schemas']['TenantSyncState'];
export const TenantSyncState = ['Pending', 'Synced', 'Refused', 'Held'] as const;
export type TenantSync = components['schemas']['TenantSync'];
export type TenantList = components['schemas']['TenantList'];
export type TenantCluster = components['schemas']['TenantCluster'];
export type TenantClusterList = components['schemas']['TenantClusterList'];
export type TenantResourceName = components['schemas']['TenantResourceName'];
export const TenantResourceName = ['cpu', 'memory', 'storage'] as const;
export type TenantUsage = components['schemas']['TenantUsage'];
export type TenantResourceUsage = components['schemas']['TenantResourceUsage'];
export type TenantBudget = components['schemas']['TenantBudget'];
export type TenantBudgetList = components['schemas']['TenantBudgetList'];
export type TenantBudgetInput = components['schemas']['TenantBudgetInput'];
export type TenantConfig = components['schemas']['TenantConfig'];
export type TenantIdentity = components['schemas']['TenantIdentity'];
export type WantedTenant = components['schemas']['WantedTenant'];
export type TenantReport = components['schemas']['TenantReport'];
export type ObservedTenant = components['schemas']['ObservedTenant'];
export type TenantOutcome = components['schemas']['TenantOutcome'];
export type TenantReportResult = components['schemas']['TenantReportResult'];
export type LedgerPeriod = components['schemas']['LedgerPeriod'];
export const LedgerPeriod = ['total', 'month', 'week', 'day'] as const;
export type LedgerFigures = components['schemas']['LedgerFigures'];
export type LedgerRow = components['schemas']['LedgerRow'];
export type Ledger = components['schemas']['Ledger'];

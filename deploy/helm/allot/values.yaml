# docs/deployment.md has examples. No value holds a secret: { name, key } names a Secret in the release's namespace.

global:
  # hub, spoke (the agent, for a hub elsewhere), or all (a hub and the agent of its cluster).
  mode: hub
  # This cluster's name on the hub. The agent needs it.
  clusterName: ''
  # Where you pushed the image of deploy/Dockerfile, such as registry.example.com/platform. None is published.
  imageRegistry: ''
  # Listen on IPv6 too.
  ipv6: false

image:
  repository: allot
  # By default the chart's appVersion. A digest wins over the tag.
  tag: ''
  digest: ''
  pullPolicy: IfNotPresent
  pullSecrets: []

crds:
  # Those of the controllers that run. They are upgraded with the release, and stay when it is uninstalled.
  install: true

# Where the platform assigns ids, as OpenShift does, set the three numbers to null.
podSecurityContext:
  runAsUser: 1000
  runAsGroup: 1000
  fsGroup: 1000
  fsGroupChangePolicy: OnRootMismatch
  runAsNonRoot: true
  seccompProfile: { type: RuntimeDefault }

# hub, agent and tenants each also take: extraArgs (any flag of `allot serve` or `allot agent`), extraEnv, extraVolumes,
# extraVolumeMounts, podLabels, podAnnotations, serviceAccountAnnotations, nodeSelector, tolerations, affinity,
# topologySpreadConstraints and priorityClassName.

hub:
  # More than one needs PostgreSQL.
  replicas: 1
  resources:
    requests: { cpu: 250m, memory: 768Mi }
  # The address that people and other clusters use. By default that of the ingress.
  publicUrl: ''
  admin:
    tokenSecret: { name: allot-admin, key: token }
    passwordSecret: { name: allot-admin, key: password }
  database:
    # A postgres:// URL. Without it, the hub keeps an embedded database on a volume.
    urlSecret: { name: '', key: url }
    volume:
      # The empty database, its WAL and its reserve take up to 400 MB of this.
      size: 10Gi
      storageClass: ''
      # A ReadWriteOnce claim of your own. The database's lock does not reach across nodes.
      existingClaim: ''
  # Encrypts stored secrets. PostgreSQL needs it; the embedded database otherwise makes one on its volume.
  secretsKeySecret: { name: '', key: secrets.key }
  prometheus:
    url: ''
    bearerTokenSecret: { name: '', key: token }
  # The content of the configuration file, as in docs/config-file.md. Supply what it refers to through extraEnv.
  config: {}
  # A kubernetes.io/tls Secret, read at start. Without it, the API is plain HTTP inside the cluster.
  tlsSecretName: ''
  service: { type: ClusterIP, port: 8080, annotations: {} }
  ingress:
    enabled: false
    host: ''
    className: ''
    # Empty for the ingress controller's default certificate.
    tlsSecretName: ''
    annotations: {}
  # The endpoint for jmp. The hub ends TLS itself, so it has a Service of its own and no ingress.
  grpc:
    enabled: true
    # The host:port that jmp dials. By default the Service's, which works only inside the cluster.
    advertise: ''
    # A kubernetes.io/tls Secret, instead of the hub's own certificate.
    tlsSecretName: ''
    # How long open tunnels may go on when a pod stops.
    drainSeconds: 20
    service: { type: ClusterIP, port: 8082, annotations: {} }

agent:
  replicas: 2
  # The agent always elects a leader.
  leaderElection: true
  resources:
    requests: { cpu: 100m, memory: 256Mi }
  # The tenant controller uses these too.
  hub:
    # In the mode `all`, by default the hub's Service.
    url: ''
    tokenSecret: { name: kerf-agent-token, key: token }
    caSecret: { name: '', key: ca.crt }
  rightsizing: true
  # Advise only. The agent then has no right to change a workload or a pod, and no webhook.
  readOnly: false
  # The namespaces of device labs. They must exist. The agent can read Secrets in these and in no others.
  leaseNamespaces: []
  # A policy spec that lies under every policy, and windows in which the whole cluster is frozen.
  clusterDefaults: {}
  freezeWindows: []
  # Where the agent sees CPU throttling after a change. Without a source of its own, it asks the hub.
  health:
    prometheusUrl: ''
    bearerTokenSecret: { name: '', key: token }
    # Instead of Prometheus. It opens the kubelets' whole API to the agent.
    kubeletMetrics: false
    # Which series are this cluster's. No label is for a store that holds nothing else; the value defaults to its name.
    clusterLabel: ''
    clusterLabelValue: ''
    extraMatchers: []

# Lets new pods of a workload that is resized in place start at their applied size.
webhook:
  enabled: false
  # Otherwise the agent makes and renews its own certificate.
  certManager:
    enabled: false

# The tenant controller. Its ServiceAccount amounts to cluster-admin.
tenants:
  enabled: false
  replicas: 2
  resources:
    requests: { cpu: 100m, memory: 256Mi }
  # vCluster's chart, its version, and values for every tenant. Empty for the agent's defaults.
  chart: ''
  chartVersion: ''
  values: {}

monitoring:
  # The token with which a scraper reads the hub's /metrics, and nothing else. Without a name, the ServiceMonitor gets
  # one that the chart makes. Name your own where manifests are rendered away from the cluster, as by Argo CD.
  tokenSecret: { name: '', key: token }
  # These two need the Prometheus Operator. `labels` are those by which your Prometheus selects them.
  serviceMonitor:
    enabled: false
    labels: {}
    # For a hub with tlsSecretName.
    tlsConfig: {}
  prometheusRule:
    enabled: false
    labels: {}
  # A ConfigMap for Grafana's sidecar.
  dashboard:
    enabled: false
    labels: { grafana_dashboard: '1' }

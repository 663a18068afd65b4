import type { InstallFormat, MetricsBinding } from '../../../../generated/models.ts';
import { DEFAULT_CHART, RELEASE, type Chart } from './chart.ts';

export const TOKEN_SECRET = { name: 'kerf-agent-token', key: 'token' } as const;

export interface Installation {
  cluster: { name: string; description: string; metrics: MetricsBinding };
  chart: Chart;
  version: string;
  /** For Argo CD, when the chart is a path. */
  gitRepository?: string;
  imageRegistry?: string;
  hubUrl: string;
  hasPublicUrl: boolean;
  readOnly: boolean;
  webhook: boolean;
  certManager: boolean;
}

export function valuesOf({ cluster, imageRegistry, hubUrl, readOnly, webhook, certManager }: Installation): object {
  // Helm would keep an earlier value for one that is left out.
  const { clusterLabel, clusterLabelValue = cluster.name, extraMatchers = [] } = cluster.metrics;
  return {
    global: { mode: 'spoke', clusterName: cluster.name, imageRegistry },
    agent: {
      replicas: 2,
      leaderElection: true,
      readOnly,
      hub: { url: hubUrl, tokenSecret: TOKEN_SECRET },
      health: { clusterLabel, clusterLabelValue, extraMatchers },
    },
    webhook: { enabled: webhook, certManager: { enabled: webhook && certManager } },
  };
}

export function notesOn(format: InstallFormat, install: Installation): string[] {
  const { chart, cluster, hubUrl, webhook, certManager } = install;
  const token =
    format === 'helm'
      ? `Set ALLOT_AGENT_TOKEN to an agent token of ${cluster.name}. The script uses the current context of kubectl.`
      : `First put an agent token of ${cluster.name} in the Secret ${RELEASE}/${TOKEN_SECRET.name}, under the key ${TOKEN_SECRET.key}.`;
  const ifTrue: [boolean, string][] = [
    [
      !install.imageRegistry,
      'No image of Allot is published. Build deploy/Dockerfile and push it, then start the hub with --image-registry, or set global.imageRegistry.',
    ],
    [
      format !== 'argocd' && chart.reference === DEFAULT_CHART,
      `The chart is ${DEFAULT_CHART}, in a checkout of Allot or in its installed package. Run Helm from there.`,
    ],
    [
      !install.hasPublicUrl,
      `The cluster may not reach ${hubUrl}. Start the hub with --public-url, or edit agent.hub.url.`,
    ],
    [install.readOnly, 'agent.readOnly is true, since the agent runs that way now. It changes nothing in the cluster.'],
    [install.readOnly && webhook, 'A read-only agent gets no webhook.'],
    [!install.readOnly, 'Set agent.health.prometheusUrl, so that CPU throttling after a change causes a rollback.'],
    [webhook && certManager, "cert-manager must be installed. It issues the webhook's certificate."],
    [!webhook && certManager, 'certManager has no effect without webhook.'],
    [
      format === 'argocd' && chart.path !== undefined && !install.gitRepository,
      'Fill in spec.source.repoURL, or start the hub with --chart-repository.',
    ],
  ];
  return [
    token,
    ...ifTrue.filter(([applies]) => applies).map(([, note]) => note),
    'If Argo CD manages workloads in this cluster, merge argocdIgnoreDifferences into argocd-cm, and give their Applications the sync option RespectIgnoreDifferences=true.',
  ];
}

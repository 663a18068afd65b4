import type { Command } from 'commander';

type Commands = Record<string, [summary: string, load: () => Promise<(command: Command) => void>]>;

const ON_THEIR_OWN: Commands = {
  report: [
    'recommend requests and limits, without a hub',
    async () => (await import('../../modules/rightsizing/cli/report/command.ts')).defineReport,
  ],
  backtest: [
    'compare sizing rules on past usage',
    async () => (await import('../../modules/rightsizing/cli/backtest/command.ts')).defineBacktest,
  ],
  patch: [
    'write recommendations into manifests',
    async () => (await import('../../modules/rightsizing/cli/patch/command.ts')).definePatch,
  ],
  serve: ['run the hub', async () => (await import('../hub/serve/command.ts')).defineServe],
  backup: ["save the hub's database in a file", async () => (await import('../hub/backup/command.ts')).defineBackup],
  restore: ['fill a new database from a backup', async () => (await import('../hub/backup/command.ts')).defineRestore],
  'rotate-key': [
    "encrypt the hub's secrets with a new key",
    async () => (await import('../hub/rotate-key/command.ts')).defineRotateKey,
  ],
  agent: ['run the agent of a cluster', async () => (await import('../agent/command.ts')).defineAgent],
  undo: [
    "take the agent's changes back",
    async () => (await import('../../modules/rightsizing/cli/undo/command.ts')).defineUndo,
  ],
};

const WITH_A_HUB: Commands = {
  login: ['sign in to a hub', async () => (await import('../../modules/identity/cli/login/command.ts')).defineLogin],
  logout: [
    'end and forget a login',
    async () => (await import('../../modules/identity/cli/login/command.ts')).defineLogout,
  ],
  workloads: [
    'list workloads and what they could save',
    async () => (await import('../../modules/rightsizing/cli/workloads/command.ts')).defineWorkloads,
  ],
  explain: [
    "show how a workload's recommendation and modes came about",
    async () => (await import('../../modules/rightsizing/cli/workloads/command.ts')).defineExplain,
  ],
  approve: [
    "let the agent apply a workload's recommendation once",
    async () => (await import('../../modules/rightsizing/cli/workloads/command.ts')).defineApprove,
  ],
  pause: [
    'stop automatic changes in a cluster or the fleet',
    async () => (await import('../../modules/rightsizing/cli/pause/command.ts')).definePause,
  ],
  resume: ['end a pause', async () => (await import('../../modules/rightsizing/cli/pause/command.ts')).defineResume],
  clusters: [
    'list, add and remove clusters',
    async () => (await import('../../modules/fleet/cli/clusters/command.ts')).defineClusters,
  ],
  tokens: [
    'list, create and revoke API tokens',
    async () => (await import('../../modules/identity/cli/tokens/command.ts')).defineTokens,
  ],
  suspended: [
    'review tokens and users after a restore',
    async () => (await import('../../modules/identity/cli/suspended/command.ts')).defineSuspended,
  ],
  doctor: [
    'check whether clusters are ready, and say what to fix',
    async () => (await import('../../modules/fleet/cli/doctor/command.ts')).defineDoctor,
  ],
  lease: [
    'take, extend, share and release devices',
    async () => (await import('../../modules/leases/cli/command.ts')).defineLease,
  ],
  client: [
    'who may lease devices',
    async () => (await import('../../modules/leases/cli/clients/command.ts')).defineClient,
  ],
  exporter: [
    'the devices that can be leased',
    async () => (await import('../../modules/leases/cli/exporters/command.ts')).defineExporter,
  ],
  import: [
    'take over from another controller',
    async () => (await import('../../modules/leases/cli/import/command.ts')).defineImport,
  ],
  tenant: [
    'virtual clusters with a quota',
    async () => (await import('../../modules/tenants/cli/command.ts')).defineTenant,
  ],
  ledger: [
    'show what each team held, used and cost',
    async () => (await import('../../modules/cost/cli/ledger/command.ts')).defineLedger,
  ],
};

/** By the heading in the help. */
export const COMMANDS = { 'Commands:': ON_THEIR_OWN, 'With a hub:': WITH_A_HUB };

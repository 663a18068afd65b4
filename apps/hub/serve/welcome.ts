// What a person sees after starting the hub.
import { describeClusters } from '../../../db/fleet/overview.ts';
import { summarize } from '../../../db/rightsizing/summary.ts';
import { listWorkloads } from '../../../db/rightsizing/workloads.ts';
import type { AdminAccess, AdminUser } from '../../../modules/identity/hub/bootstrap.ts';
import { describeSplit } from '../../../modules/rightsizing/domain/explaining/status.ts';
import { splitIn } from '../../../modules/rightsizing/domain/sizing/split.ts';
import { plainTable } from '../../../platform/cli/table.ts';
import { dollars, printable } from '../../../platform/cli/terminal.ts';
import { EVERYTHING } from '../../../platform/domain/caller.ts';
import { countOf } from '../../../platform/domain/text.ts';
import type { Platform } from '../../../platform/hub/platform.ts';
import { addSampleHistory } from '../sample/history.ts';
import type { RunningHub } from '../start.ts';

const TOP = 5;

export function describeSignIn(url: string, { adminAccess: access, adminUser, modules }: RunningHub): string {
  const { grpc } = modules.leases;
  const variable = access.token === 'configured' ? 'ALLOT_ADMIN_TOKEN' : 'ALLOT_TOKEN';
  return [
    `Allot is listening on ${url}`,
    `Console: ${url}/`,
    `API reference: ${url}/docs`,
    ...(grpc ? [`Endpoint for jmp: ${grpc.endpoint}`] : []),
    '',
    ...passwordAdvice(adminUser),
    ...tokenAdvice(access),
    `  curl -H "Authorization: Bearer $${variable}" ${url}/v1/summary`,
    '\n',
  ].join('\n');
}

function passwordAdvice(user: AdminUser): string[] {
  switch (user.password) {
    case 'generated':
      return [
        'The user admin has this password, to be changed at sign-in. It is shown only once:',
        `  ${user.value}`,
        '',
      ];
    case 'configured':
      return ['The user admin now has the password in ALLOT_ADMIN_PASSWORD.', ''];
    case 'unchanged':
      return [];
  }
}

function tokenAdvice(access: AdminAccess): string[] {
  switch (access.token) {
    case 'generated':
      return ['Sign in with this admin token. It is shown only once:', `  export ALLOT_TOKEN=${access.value}`];
    case 'configured':
      return ['Sign in with the token in ALLOT_ADMIN_TOKEN:'];
    case 'configured-but-revoked':
      return ['The token in ALLOT_ADMIN_TOKEN was revoked. Sign in with another, or restart with a new value:'];
    case 'existing':
      return ['Sign in with your admin token. If it is lost, restart with ALLOT_ADMIN_TOKEN set to a new one:'];
  }
}

/** Waits for the runs that a start sets off, and gives the sample its past. Empty when the hub is stopped first. */
export async function describeResults(running: RunningHub, url: string): Promise<string> {
  const settled = await running.settled();
  if (!settled) return '';
  if (running.platform.sample) await addSampleHistory(running.modules);
  const clusters = await describeClusters(running.platform.db, EVERYTHING);
  const problems = clusters.flatMap(({ name, lastRun }) => [
    ...(lastRun?.error ? [`${name} could not be sized. ${lastRun.error}`] : []),
    ...(lastRun?.warnings ?? []).map((warning) => `${name}: ${warning}`),
  ]);
  if (settled.discoveryError) problems.push(`No cluster was found; the hub keeps looking. ${settled.discoveryError}`);
  else if (clusters.length === 0)
    problems.push('No cluster is registered. Start with --prometheus-url <url>, or with --sample to look around.');

  const notes = problems
    .flatMap((problem) => problem.split('\n'))
    .map(printable)
    .join('\n');
  return `${[notes, await topSavings(running.platform, url)].filter(Boolean).join('\n\n')}\n`;
}

async function topSavings({ db, pageKey }: Platform, url: string): Promise<string> {
  const { fleet, clusters, sample } = await summarize(db, EVERYTHING);
  const { items } = await listWorkloads(db, EVERYTHING, { sort: 'savings' }, { limit: TOP, key: pageKey });
  const rows = items.flatMap(({ id, monthlySavingsUSD, riskFlags = [] }) =>
    monthlySavingsUSD ? [[id, dollars(splitIn({ monthlySavingsUSD }).savings.total), riskFlags.join(', ')]] : [],
  );
  if (rows.length === 0) return '';
  return [
    `Top savings${sample ? ' in the sample fleet (generated data)' : ''}:`,
    plainTable([{ title: 'Workload' }, { title: 'Savings/mo', align: 'right' }, { title: 'Risks' }], rows),
    '',
    `${countOf(fleet.workloads, 'workload')} in ${countOf(clusters.length, 'cluster')} could save ` +
      `${describeSplit(splitIn(fleet), dollars)}. All of them: ${url}/opportunities`,
  ].join('\n');
}

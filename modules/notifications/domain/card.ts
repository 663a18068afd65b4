// A message as people read it. All of it is plain text, which each chat's format must keep from becoming markup.
import { countOf, onOneLine, shorten } from '../../../platform/domain/text.ts';
import type { AttentionReason, Digest, EventNotice, Message, Sides } from './message.ts';

export interface Line {
  text: string;
  link?: string;
}

export interface Card {
  title: string;
  sections: { heading?: string; lines: Line[] }[];
  link?: string;
}

/** These keep a card within what Slack and Teams accept. */
const MAX_TITLE = 300;
const MAX_LINES = 10;
const MAX_LINE = 500;

const ATTENTION: Record<AttentionReason, string> = {
  agent_silent: 'its agent is silent',
  not_automation_ready: 'not ready for automation',
  paused: 'paused',
};
const USD = new Intl.NumberFormat('en-US', { style: 'currency', currency: 'USD' });

export function summaryOf(message: Message): string {
  return shorten(onOneLine(titleOf(message)), MAX_TITLE);
}

export function cardOf(message: Message): Card {
  const { sections, link } = contentOf(message);
  return {
    title: summaryOf(message),
    sections: sections.filter(({ lines }) => lines.length > 0).map((one) => ({ ...one, lines: fitted(one.lines) })),
    link,
  };
}

function titleOf(message: Message): string {
  switch (message.kind) {
    case 'event':
      return eventTitle(message.event);
    case 'digest':
      return `Allot's weekly digest, ${message.digest.periodStart.slice(0, 10)} to ${message.digest.periodEnd.slice(0, 10)}`;
    case 'test':
      return `Test of the channel ${message.test.channel}`;
  }
}

function eventTitle({
  type,
  cluster = 'the whole fleet',
  namespace = '',
  workload,
  lease = '',
  tenant = '',
  toState = '',
}: EventNotice): string {
  const subject = workload ? `${workload.kind} ${namespace}/${workload.name} in ${cluster}` : cluster;
  return {
    applied: `Resized ${subject}`,
    rolled_back: `Rolled back ${subject}`,
    failed: `Failed to change ${subject}`,
    blocked: `Held back a change to ${subject}`,
    readiness_degraded: `The readiness of ${subject} fell to ${toState}`,
    automation_paused: `Automation is paused for ${subject}`,
    automation_resumed: `Automation has resumed for ${subject}`,
    lease_granted: `Granted the lease ${namespace}/${lease}`,
    lease_released: `The lease ${namespace}/${lease} has ended`,
    lease_preempted: `The spot lease ${namespace}/${lease} has to make way`,
    tenant_expiring: `The tenant ${tenant} in ${cluster} expires soon`,
  }[type];
}

function contentOf(message: Message): Omit<Card, 'title'> {
  switch (message.kind) {
    case 'event':
      return eventContent(message.event);
    case 'digest':
      return digestContent(message.digest);
    case 'test':
      return { sections: [{ lines: plain(['Allot can send to this channel.']) }] };
  }
}

function eventContent(event: EventNotice): Omit<Card, 'title'> {
  const facts = {
    Reason: event.workload && event.reason,
    Strategy: event.strategy,
    Before: event.fromState,
    By: event.actor,
    ...event.details,
  };
  const changes = (event.changes ?? []).map(
    ({ container, resource, field, from = 'none', to = 'none' }) =>
      `${container}: ${resource} ${field} ${from} → ${to}`,
  );
  return {
    sections: [
      { lines: plain([event.message]) },
      { lines: plain(changes) },
      { lines: plain(Object.entries(facts).map(([name, value]) => value && `${name}: ${value}`)) },
    ],
    link: event.link,
  };
}

function digestContent(digest: Digest): Omit<Card, 'title'> {
  const { estimatedSavings: estimated, realizedSavings: realized, changes } = digest;
  const before = estimated.previousUSD === undefined ? '' : ` (a week ago: ${USD.format(estimated.previousUSD)})`;
  const totals = [
    `Estimated savings, if applied: ${bothSides(estimated.currentUSD, estimated)}${before}`,
    realized &&
      `Realized this week: ${USD.format(realized.periodUSD)} (the week before: ${USD.format(realized.previousPeriodUSD)})`,
    `Changes: ${changes.applied} applied, ${changes.rolledBack} rolled back, ${changes.failed} failed`,
  ];
  const opportunities = digest.topOpportunities.map(({ cluster, namespace, name, monthlySavingsUSD, link }) => ({
    text: `${monthly(monthlySavingsUSD)}: ${namespace}/${name} in ${cluster}`,
    link,
  }));
  const attention = digest.attention.map(({ cluster, reasons, link }) => ({
    text: `${cluster}: ${reasons.map((reason) => ATTENTION[reason]).join(', ')}`,
    link,
  }));
  const teams = digest.teams.map(({ team, displayName, workloads, monthlySavingsUSD, link, ...sides }) => ({
    text: `${bothSides(monthlySavingsUSD, sides)}: ${displayName || team}, ${countOf(workloads, 'workload')}`,
    link,
  }));
  return {
    sections: [
      { lines: plain(totals) },
      { heading: 'Top opportunities', lines: opportunities },
      { heading: 'Needs attention', lines: attention },
      { heading: 'Teams', lines: teams },
    ],
    link: digest.link,
  };
}

function bothSides(net: number, { grossSavingsUSD = net, increasesUSD }: Sides): string {
  if (!increasesUSD) return monthly(net);
  return `${monthly(grossSavingsUSD)}, beside ${USD.format(increasesUSD)} of needed increases, so ${USD.format(net)} net`;
}

function monthly(usd: number): string {
  return `${USD.format(usd)} a month`;
}

function plain(texts: (string | undefined)[]): Line[] {
  return texts.flatMap((text = '') => (onOneLine(text) ? [{ text }] : []));
}

function fitted(lines: Line[]): Line[] {
  const shown = lines.slice(0, MAX_LINES).map((line) => ({ ...line, text: shorten(onOneLine(line.text), MAX_LINE) }));
  return lines.length > MAX_LINES ? [...shown, { text: `and ${lines.length - MAX_LINES} more` }] : shown;
}

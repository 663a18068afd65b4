// Which exporters a lease may have, and on what terms. Whether they are free is another question.
import type { ExporterAccessRule } from '../../../generated/models.ts';
import { compareText, getOrCreate, unique } from '../../../platform/domain/collections.ts';
import type { LabelSelector } from '../../../platform/domain/kubernetes/objects.ts';
import { formatSelector } from '../../../platform/domain/kubernetes/selector-text.ts';
import { selects } from '../../../platform/domain/kubernetes/selectors.ts';
import { listSome } from '../../../platform/domain/text.ts';
import { formatDuration, parseDuration } from '../../../platform/domain/time.ts';
import type { Ending, Lab, LabClient, LabExporter, LabLease } from './lab.ts';

export interface Terms {
  spot: boolean;
  priority: number;
}

export interface Offer extends Terms {
  exporter: LabExporter;
}

interface Rule extends Terms {
  id: number;
  description?: string;
  longest: number;
  admits(client: LabClient): boolean;
  covers(exporter: LabExporter): boolean;
}

type Wish = Pick<LabLease, 'client' | 'duration' | 'selector' | 'pinned' | 'allowDisabled'>;

/** For a namespace without policies. */
const OPEN: Rule = { id: 0, spot: false, priority: 0, longest: Infinity, admits: () => true, covers: () => true };
const targetKeys = new WeakMap<Wish, string>();

/** The better terms first. */
export function compareTerms(a: Terms, b: Terms): number {
  return Number(a.spot) - Number(b.spot) || b.priority - a.priority;
}

/** A long queue holds few kinds of request, so each kind is worked out once. */
export class Offers {
  readonly #lab: Lab;
  readonly #rules: Rule[];
  readonly #rulesOfClient = new Map<string, Map<number, Rule[]>>();
  /** The same rules are the very same array. */
  readonly #ruleSets = new Map<string, Rule[]>();
  readonly #byKind = new Map<Rule[], Map<string, Offer[]>>();

  constructor(lab: Lab) {
    this.#lab = lab;
    this.#rules = lab.policies.size === 0 ? [OPEN] : rulesOf(lab).sort(compareTerms);
  }

  /** The best first. Leases of one kind get the very same array. */
  to(wish: Wish): readonly Offer[] {
    const rules = this.#rulesFor(wish.client, wish.duration);
    const byTarget = getOrCreate(this.#byKind, rules, () => new Map<string, Offer[]>());
    return getOrCreate(byTarget, targetKeyOf(wish), () =>
      this.#matching(wish)
        .filter((exporter) => isUsable(wish, exporter))
        .flatMap((exporter) => {
          const rule = rules.find((one) => one.covers(exporter));
          return rule ? [{ exporter, spot: rule.spot, priority: rule.priority }] : [];
        })
        .sort((a, b) => compareTerms(a, b) || compareText(a.exporter.name, b.exporter.name)),
    );
  }

  /** The best terms on which a client may have one exporter for so long, whether or not it is enabled. */
  termsFor(client: string, exporter: LabExporter, duration = 0): Terms | undefined {
    const rule = this.#rulesFor(client, duration).find((one) => one.covers(exporter));
    return rule && { spot: rule.spot, priority: rule.priority };
  }

  /** For a lease that has no offer. */
  whyNone(wish: Wish): Ending {
    const { client, pinned, selector } = wish;
    const matching = this.#matching(wish);
    const usable = matching.filter((exporter) => isUsable(wish, exporter));
    if (!this.#lab.clients.has(client)) return { reason: 'ClientNotFound', message: `There is no client ${client}.` };
    if (usable.length > 0) return { reason: 'NoAccess', message: this.whyNot(wish, usable) };
    const terms = formatSelector(selector);
    if (pinned === undefined) {
      return matching.length === 0
        ? { reason: 'NoAccess', message: `No exporter has the labels ${terms}. \`jmp get exporters\` lists them.` }
        : { reason: 'AllDisabled', message: `Every exporter with the labels ${terms} is disabled.` };
    }
    if (!this.#lab.exporters.has(pinned))
      return { reason: 'ExporterNotFound', message: `There is no exporter ${pinned}.` };
    return matching.length === 0
      ? { reason: 'SelectorMismatch', message: `The exporter ${pinned} lacks the labels ${terms}.` }
      : {
          reason: 'ExporterDisabled',
          message: `The exporter ${pinned} is disabled. Set allowDisabled to take it anyway.`,
        };
  }

  /** Why the policies refuse a client these exporters. With `firm`, a rule for spot access does not count. */
  whyNot({ client, duration }: Pick<Wish, 'client' | 'duration'>, exporters: LabExporter[], firm = false): string {
    const concerns = (rule: Rule): boolean => !(firm && rule.spot) && exporters.some((one) => rule.covers(one));
    const names = listSome(exporters.map(({ name }) => name));
    const own = this.#rulesFor(client, 0).filter(concerns);
    if (own.length > 0) {
      const longest = formatDuration(Math.max(...own.map((rule) => rule.longest)));
      return `The access policies let ${client} lease ${names} for at most ${longest}, and this is ${formatDuration(duration)}.`;
    }
    const others = unique(this.#rules.filter(concerns).flatMap(({ description }) => description ?? []));
    const hint = others.length > 0 ? ` The rules there: ${listSome(others)}` : '';
    return `No access policy lets ${client} lease ${names}.${hint}`;
  }

  #rulesFor(name: string, duration: number): Rule[] {
    const byDuration = getOrCreate(this.#rulesOfClient, name, () => new Map<number, Rule[]>());
    return getOrCreate(byDuration, duration, () => {
      const client = this.#lab.clients.get(name);
      const rules = client ? this.#rules.filter((rule) => duration <= rule.longest && rule.admits(client)) : [];
      return getOrCreate(this.#ruleSets, rules.map(({ id }) => id).join(), () => rules);
    });
  }

  #matching({ selector, pinned }: Wish): LabExporter[] {
    return [...this.#lab.exporters.values()].filter(
      ({ name, labels }) => (pinned ?? name) === name && selects(selector, labels),
    );
  }
}

function isUsable({ pinned, allowDisabled }: Wish, { enabled }: LabExporter): boolean {
  return enabled || (allowDisabled && pinned !== undefined);
}

function targetKeyOf(wish: Wish): string {
  let key = targetKeys.get(wish);
  if (key === undefined) targetKeys.set(wish, (key = JSON.stringify([wish.selector, wish.pinned, wish.allowDisabled])));
  return key;
}

function rulesOf(lab: Lab): Rule[] {
  return [...lab.policies.values()]
    .flatMap(({ spec }) => (spec.policies ?? []).map((rule) => compile(rule, spec.exporterSelector ?? {})))
    .map((rule, id) => ({ ...rule, id }));
}

function compile(rule: ExporterAccessRule, exporterSelector: LabelSelector): Omit<Rule, 'id'> {
  const { description, priority = 0, spotAccess = false, from = [], maximumDuration } = rule;
  return {
    description,
    priority,
    spot: spotAccess,
    longest: maximumDuration === undefined ? Infinity : (parseDuration(maximumDuration) ?? 0),
    admits: ({ labels }) => from.some(({ clientSelector = {} }) => selects(clientSelector, labels)),
    covers: ({ labels }) => selects(exporterSelector, labels),
  };
}

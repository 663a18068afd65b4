// Builds the modules, and gathers what they hand the hub.
import { vacuum } from '../../db/database.ts';
import type { OperationId } from '../../generated/operations.ts';
import { admit, bindToTeam } from '../../modules/identity/hub/admission.ts';
import type { IdentityExtensions } from '../../modules/identity/hub/context.ts';
import { notifyOfChange } from '../../modules/notifications/hub/queue.ts';
import { HOUR, MINUTE } from '../../platform/domain/time.ts';
import { Extensions } from '../../platform/hub/extensions.ts';
import type { Surface } from '../../platform/hub/http/surface.ts';
import type { Job } from '../../platform/hub/jobs.ts';
import type { HubModule, HubsOf } from '../../platform/hub/module.ts';
import type { Platform } from '../../platform/hub/platform.ts';
import type { Place } from '../../platform/hub/secrets.ts';
import * as modules from './modules.ts';

type Modules = typeof modules;
export type ModuleName = keyof Modules;
export type Hubs = HubsOf<Modules>;
/** What is left out has its default. */
export type ModuleOptions = { [Name in ModuleName]?: Hubs[Name]['options'] };

type Served = { [Name in ModuleName]: keyof Modules[Name]['handlers'] }[ModuleName];
type OneForEachOperation<Unserved extends never> = Unserved;
/** An operation for which no module has a handler does not compile. */
export type Unserved = OneForEachOperation<Exclude<OperationId, Served>>;

/** Each module's types were checked where it is defined, so from here on they are all alike. */
type AnyHub = Platform & { options: object };
type AnyModule = HubModule<AnyHub, object, never>;

/** Lower modules first. */
export const MODULES = inOrderOfNeed(Object.keys(modules) as ModuleName[]);

function inOrderOfNeed(names: ModuleName[]): ReadonlyMap<ModuleName, AnyModule> {
  const ordered = new Map<ModuleName, AnyModule>();
  const visit = (name: ModuleName): void => {
    for (const need of Object.keys(modules[name].needs)) visit(need as ModuleName);
    ordered.set(name, modules[name] as unknown as AnyModule);
  };
  names.forEach(visit);
  return ordered;
}

export function buildModules(platform: Platform, options: ModuleOptions): Hubs {
  const hubs: Record<string, AnyHub> = {};
  for (const [name, module] of MODULES) {
    const needs = Object.fromEntries(Object.keys(module.needs).map((need) => [need, hubs[need]]));
    hubs[name] = module.create({ ...platform, ...needs, options: options[name] ?? {} });
  }
  return hubs as unknown as Hubs;
}

export function eachModule(hubs: Hubs): [AnyModule, AnyHub][] {
  return [...MODULES].map(([name, module]) => [module, hubs[name]]);
}

export function surfaceOf(platform: Platform, hubs: Hubs, metricsTokenFile?: string): Surface {
  const handlers: Record<string, (request: object) => unknown> = {};
  const gauges: Surface['gauges'] = {};
  for (const [module, hub] of eachModule(hubs)) {
    const own = module.handlers as Record<string, (request: object, hub: AnyHub) => unknown>;
    for (const [id, handler] of Object.entries(own)) handlers[id] = (request) => handler(request, hub);
    for (const [part, read] of Object.entries(module.gauges ?? {})) gauges[part] = () => read(hub);
  }
  return {
    platform,
    options: hubs.identity.options,
    metricsTokenFile,
    handlers,
    gauges,
    dialects: [...MODULES.values()].flatMap(({ dialect }) => dialect ?? []),
    admission: {
      admit: (access, arrival) => admit(hubs.identity, access, arrival),
      bindToTeam: (caller, access, workloadId) => bindToTeam(hubs.identity, caller, access, workloadId),
    },
  };
}

export function jobsOf({ db, isShared }: Platform, hubs: Hubs): Job[] {
  const retention: Job = { name: 'retention', every: HOUR, run: (stopping) => applyRetention(hubs, stopping) };
  // The first one waits, as it holds the only connection, and has more to learn once the first runs are stored.
  const upkeep: Job = { name: 'vacuum', every: HOUR, onEveryReplica: { firstAfter: MINUTE }, run: () => vacuum(db) };
  return [
    ...eachModule(hubs).flatMap(([module, hub]) => module.jobs?.(hub) ?? []),
    retention,
    ...(isShared ? [] : [upkeep]),
  ];
}

/** A module that fails does not keep the others from their turn. */
async function applyRetention(hubs: Hubs, stopping: AbortSignal): Promise<void> {
  const errors: unknown[] = [];
  for (const [module, hub] of eachModule(hubs)) {
    await module.retention?.(hub, stopping).catch((error: unknown) => errors.push(error));
  }
  if (errors.length > 0) throw new AggregateError(errors, 'Could not delete all that has grown too old');
}

export const PLACES: readonly Place[] = [...MODULES.values()].flatMap(({ sealed }) => sealed ?? []);

/** For a command that writes to the audit log while no hub runs. */
export const OFFLINE_AUDIT = { extensions: new Extensions<IdentityExtensions>().add({ onAudit: notifyOfChange }) };

// Stands in for the sample's exporters. To the scheduler they are exporters like any other, with quick hooks.
import { SAMPLE_EXPORTERS, SAMPLE_LAB } from '../../adapters/sample.ts';
import { listPulses } from '../../../../db/leases/namespaces.ts';
import { isBehind, registered, reported, streamOpened, told } from '../../domain/exporter-state.ts';
import { holdersOf, put, type Draft, type Lab, type LabExporter } from '../../domain/lab.ts';
import type { LeasesHub } from '../context.ts';

/** The same on every replica, so that any of them can answer and vouch for it. */
const STREAM = 'sample';
const DRIVERS = ['power', 'serial'].map((uuid) => ({ uuid, labels: { 'jumpstarter.dev/name': uuid } }));

export async function playExporters(hub: LeasesHub): Promise<void> {
  if (!(await listPulses(hub.db)).some(({ name }) => name === SAMPLE_LAB)) return;
  const { labs, streams } = hub;
  streams.add(STREAM);
  if (unanswered((await labs.read(SAMPLE_LAB)).lab).length === 0) return;
  await labs.change({ namespace: SAMPLE_LAB }, ({ draft, now }) => answer(draft, now));
}

/** Each connects, hears where it stands and reports. False if none had to. */
export function answer(draft: Draft, now: number): boolean {
  const holders = holdersOf(draft);
  const exporters = unanswered(draft);
  for (const before of exporters) {
    const holder = holders.get(before.name);
    let exporter = before.stream ? before : streamOpened(registered(before, DRIVERS, now), STREAM, now);
    while (isBehind(exporter, holder)) exporter = told(exporter, holder, now);
    put(draft.exporters, reported(exporter, { state: holder ? 'LeaseReady' : 'Available' }, now));
  }
  return exporters.length > 0;
}

/** A real exporter that has connected under one of the names speaks for itself. */
function unanswered(lab: Lab): LabExporter[] {
  const holders = holdersOf(lab);
  return SAMPLE_EXPORTERS.filter(({ isOffline }) => !isOffline)
    .flatMap(({ name }) => lab.exporters.get(name) ?? [])
    .filter((one) => one.stream === undefined || (one.stream === STREAM && isBehind(one, holders.get(one.name))));
}

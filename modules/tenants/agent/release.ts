// Runs Helm when the chart or the values have changed, or something of the release is missing.
import { sha256Of } from '../../../platform/adapters/digest.ts';
import { SECRETS } from '../../../platform/adapters/kubernetes/resources.ts';
import { compareText } from '../../../platform/domain/collections.ts';
import { isMapping } from '../../../platform/domain/json-data.ts';
import { CLUSTER_RBAC } from '../adapters/custom-resources.ts';
import { listRecords, type RenderedObject } from '../adapters/helm/records.ts';
import { INPUTS_LABEL } from '../domain/names.ts';
import { helmFailure, inputsLabel, releaseStep, revisionOf, type ReleaseRecord } from '../domain/release.ts';
import { chartVersionOf } from '../domain/settings.ts';
import { provisioning } from '../domain/status.ts';
import { valuesOf } from '../domain/values.ts';
import { Halt, orHalt, Refusal, type Pass } from './pass.ts';

interface Revision {
  revision: number;
  /** For the log. */
  cause: string;
  stuck?: ReleaseRecord;
}

/** Halts unless the release is as wanted afterwards. */
export async function keepRelease(pass: Pass): Promise<void> {
  const { term, tenant, release, memory } = pass;
  const { client, helm, chart, settings } = term;
  const version = chartVersionOf(tenant, settings);
  const values = valuesOf(tenant, settings);
  const inputs = digestOf([chart.identityOf(version), values]);

  const next = await nextRevision(pass, inputs);
  if (!next) {
    memory.settle();
    return;
  }
  const { revision, cause, stuck } = next;
  const upgrade = async (): Promise<void> => {
    // A tenant that has failed says so until a retry succeeds.
    if (tenant.status?.phase !== 'Failed' || tenant.status.observedGeneration !== tenant.metadata.generation)
      await pass.report(provisioning(`${revision === 1 ? 'Installing' : 'Upgrading'} the Helm release.`));
    pass.log.info({ revision, cause }, 'running Helm');
    if (stuck) await client.delete(SECRETS, stuck.metadata, stuck.metadata);
    const labels = { [INPUTS_LABEL]: inputsLabel(revision, inputs) };
    await helm.upgrade({ ...release, chart: chart.argumentsFor(version), values, labels }, term.leading);
  };
  const hasRun = await orHalt(memory.attempt(`${inputs} ${tenant.metadata.generation ?? 0}`, upgrade), helmFailure);
  if (!hasRun) throw new Halt(provisioning(`Helm has just run, and will again shortly: ${cause}.`));
}

async function nextRevision(pass: Pass, inputs: string): Promise<Revision | undefined> {
  const { term, release } = pass;
  const records = await listRecords(term.client, release);
  const step = releaseStep({ release: release.name, records, inputs, stuckAfter: term.stuckAfter, now: term.clock() });
  switch (step.kind) {
    case 'refuse':
      throw new Refusal(step.message);
    case 'wait':
      throw new Halt(
        provisioning(`The Helm release is ${step.status}. If no Helm finishes it, that revision is discarded.`),
      );
    case 'upgrade':
      return { ...step, cause: step.stuck ? 'the last revision was abandoned' : 'the release is not as wanted' };
    case 'current': {
      const lost = await firstLost(pass, await pass.memory.rendered(term.client, step.record));
      return lost && { revision: revisionOf(step.record) + 1, cause: `the ${lost.kind} ${lost.name} is missing` };
    }
  }
}

async function firstLost({ term, release }: Pass, rendered: RenderedObject[]): Promise<RenderedObject | undefined> {
  for (const object of rendered) {
    const isNamespaced = !CLUSTER_RBAC.some(({ kind }) => kind === object.kind);
    const name = { name: object.name, namespace: isNamespaced ? (object.namespace ?? release.namespace) : undefined };
    const cache = term.view.chartObjects(object.kind);
    if (cache && !cache.get(name) && !(await term.client.get(cache.resource, name))) return object;
  }
  return undefined;
}

/** The order of keys does not count. Short enough for a label. */
function digestOf(value: unknown): string {
  const ordered = (_key: string, part: unknown): unknown =>
    isMapping(part) ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => compareText(a, b))) : part;
  return sha256Of(JSON.stringify(value, ordered)).slice(0, 40);
}

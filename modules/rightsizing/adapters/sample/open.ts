import { SourceError } from '../../domain/sizing/usage-source.ts';
import { sampleFleet } from './fleet.ts';
import { withResizes } from './history.ts';
import { SampleSource } from './source.ts';

export function openSample(name: string, registeredAt: number): SampleSource {
  const cluster = sampleFleet().find((candidate) => candidate.name === name);
  if (!cluster) throw new SourceError(`The sample fleet has no cluster named ${name}.`);
  return new SampleSource(withResizes(cluster, registeredAt));
}

import { writeRevisions } from '../../../../platform/adapters/yaml/write.ts';
import { readAdvice, type PatchFlags } from './input.ts';
import { preparePatch, toDiff, toSummary } from './patch.ts';

export async function patch(directory: string, flags: PatchFlags): Promise<void> {
  const prepared = preparePatch(directory, await readAdvice(flags), flags);
  const writes = !flags.diff && !flags.check;
  if (writes) await writeRevisions(prepared.revisions);
  if (flags.diff) process.stdout.write(toDiff(prepared.revisions, directory));
  // With --diff, standard output holds nothing else, so that it can be piped.
  (flags.diff ? process.stderr : process.stdout).write(toSummary(prepared, writes));
  if (flags.check && (prepared.changes.length > 0 || prepared.matched === 0)) process.exitCode = 1;
}

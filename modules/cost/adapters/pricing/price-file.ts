import { readFile } from 'node:fs/promises';
import { isMap, isScalar, LineCounter, parseDocument, type Document } from 'yaml';
import { decodeText } from '../../../../platform/adapters/text.ts';
import { SourceError } from '../../../../platform/domain/problem.ts';
import { messageOf } from '../../../../platform/domain/text.ts';
import type { Offer } from '../../domain/pricing/offers.ts';
import { offersIn, PriceFileFault } from '../../domain/pricing/price-file.ts';

/** YAML or JSON. A fault is reported with its line. */
export async function readPriceFile(path: string): Promise<Offer[]> {
  const lineCounter = new LineCounter();
  const fault = (message: string, offset?: number): SourceError => {
    const line = offset === undefined ? '' : `, line ${lineCounter.linePos(offset).line}`;
    return new SourceError(`Price file ${path}${line}: ${message}`);
  };
  const bytes = await readFile(path).catch((error: unknown) => {
    throw fault(`It cannot be read (${messageOf(error)}). Check the path and its permissions.`);
  });
  const text = decodeText(bytes, (reason) => fault(`Its ${reason}.`));
  const document = parseDocument(text, { lineCounter, merge: true, prettyErrors: false, logLevel: 'error' });
  const [invalid] = document.errors;
  if (invalid) throw fault(`This is not one valid YAML or JSON document (${invalid.message}).`, invalid.pos[0]);
  try {
    return offersIn(document.toJS({ maxAliasCount: 10_000 }));
  } catch (error) {
    throw fault(messageOf(error), error instanceof PriceFileFault ? offsetOf(document, error.path) : undefined);
  }
}

/** Of the last key of the path that the file spells out. */
function offsetOf(document: Document, path: readonly string[]): number | undefined {
  let node: unknown = document.contents;
  let offset: number | undefined;
  for (const name of path) {
    const pair = isMap(node) ? node.items.find(({ key }) => isScalar(key) && String(key.value) === name) : undefined;
    if (!pair || !isScalar(pair.key)) break;
    offset = pair.key.range?.[0];
    node = pair.value;
  }
  return offset;
}

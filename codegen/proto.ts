import { execFile } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { readFolder } from './folder.ts';

const BANNER = '// Generated from proto/ by `make generate`. Do not edit.\n';
/** Types, codecs and a table of each service's methods, and nothing else. */
const OPTIONS = [
  'outputServices=generic-definitions',
  'outputJsonMethods=false',
  'outputPartialMethods=false',
  'exportCommonSymbols=false',
  'annotateFilesWithVersion=false',
  'comments=false',
  'enumsAsLiterals=true',
  'removeEnumPrefix=true',
  'unrecognizedEnum=false',
  'useDate=false',
  'importSuffix=.ts',
];

/** The content of every file in `generated/proto/`, by its path from `generated/`. */
export async function renderProto(): Promise<Record<string, string>> {
  const folder = await mkdtemp(join(tmpdir(), 'allot-proto-'));
  const plugin = [process.execPath, 'node_modules/ts-proto/protoc-gen-ts_proto'];
  const template = { version: 'v2', plugins: [{ local: plugin, out: 'proto', opt: OPTIONS, strategy: 'all' }] };
  try {
    await promisify(execFile)(
      'node_modules/.bin/buf',
      ['generate', 'proto', '--template', JSON.stringify(template), '--output', folder],
      { env: { ...process.env, BUF_CACHE_DIR: join(folder, 'cache') } },
    );
    const files = Object.entries(await readFolder(join(folder, 'proto')));
    return Object.fromEntries(files.map(([name, text]) => [`proto/${name}`, text.replace(/^(?:\/\/.*\n)+/, BANNER)]));
  } finally {
    await rm(folder, { recursive: true });
  }
}

import { chmodSync, lstatSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { preparePatch } from '../../../../modules/rightsizing/cli/patch/patch.ts';
import { writeRevisions } from '../../../../platform/adapters/yaml/write.ts';
import { containerAdvice, deployment, folderOf, patched, recommendation, requests, textsIn, yaml } from './builders.ts';

const WEB = yaml(deployment(requests('1')));
const ADVICE = [recommendation(containerAdvice(requests('300m')))];

describe('the files that patching touches', () => {
  const prepare = (folder, advice = ADVICE) => preparePatch(folder, advice, { minConfidence: 0.7 });

  it('exclude templates and encrypted or broken files, which it names without quoting them', async () => {
    const files = {
      'web.yaml': `${WEB}note: "{{ $labels.pod }}"\n`,
      'chart/Chart.yaml': 'name: web\n',
      'chart/templates/web.yaml': WEB,
      'loose.yaml': WEB.replace('name: web', 'name: {{ .Release.Name }}'),
      'sealed.yaml': `${WEB}sops:\n  mac: ENC[x]\n`,
      'broken.yaml': 'kind: Secret\npassword: "hunter2\\q"\n',
      'wide.yaml': Buffer.from(`\ufeff${WEB}`, 'utf16le'),
      'mac.yaml': WEB.replaceAll('\n', '\r'),
      'loop.yaml': 'a: &a [*a]\n',
      '.git/web.yaml': WEB,
      'node_modules/web/web.yaml': WEB,
    };
    const { changes, skips } = await patched(files, ADVICE);
    expect(changes).to.deep.equal(['web.yaml app requests.cpu=300m']);
    expect(skips.split('\n').map((line) => line.split(/[.,] /)[0])).to.deep.equal([
      'broken.yaml: it is not valid YAML or JSON: bad dq escape on line 2',
      'chart/templates/web.yaml: it is a template',
      'loop.yaml: it has an alias that cannot be resolved',
      'loose.yaml: it is a template',
      'mac.yaml: it has lines that end in CR alone',
      'sealed.yaml: it is encrypted with SOPS',
      'wide.yaml: it is not UTF-8 text',
    ]);
  });

  it('exclude whatever a link leads to outside the folder', () => {
    const outside = folderOf({ 'web.yaml': WEB });
    const folder = folderOf({});
    symlinkSync(outside, join(folder, 'apps'));
    symlinkSync(join(outside, 'web.yaml'), join(folder, 'web.yaml'));
    expect(prepare(folder).skips.map(({ subject }) => subject)).to.deep.equal(['apps', 'web.yaml']);
    expect(prepare(folder).revisions).to.deep.equal([]);

    writeFileSync(join(folder, 'kustomization.yaml'), 'resources: [web.yaml]');
    expect(prepare(folder).revisions).to.deep.equal([]);
    expect(prepare(folder).skips[0].reason).to.include('outside the folder');
  });

  it('keep their mode and the links to them', async () => {
    const folder = folderOf({ 'web.yaml': WEB });
    chmodSync(join(folder, 'web.yaml'), 0o664);
    symlinkSync('web.yaml', join(folder, 'link.yaml'));
    await writeRevisions(prepare(folder).revisions);
    const after = WEB.replace('"1"', '"300m"');
    expect(textsIn(folder)).to.deep.equal({ 'link.yaml': after, 'web.yaml': after });
    expect(statSync(join(folder, 'web.yaml')).mode & 0o777).to.equal(0o664);
    expect(lstatSync(join(folder, 'link.yaml')).isSymbolicLink()).to.equal(true);
  });

  it('all stay as they are when one was edited in the meantime', async () => {
    const folder = folderOf({ 'a.yaml': WEB, 'b.yaml': WEB.replace('web', 'api') });
    const { revisions } = prepare(folder, [
      ...ADVICE,
      { ...ADVICE[0], workload: { ...ADVICE[0].workload, name: 'api' } },
    ]);
    writeFileSync(join(folder, 'b.yaml'), 'edited');
    const error = await writeRevisions(revisions).catch((failure) => failure);
    expect(error.message).to.include('b.yaml has changed since it was read. No file was changed');
    expect(textsIn(folder)).to.deep.equal({ 'a.yaml': WEB, 'b.yaml': 'edited' });
  });
});

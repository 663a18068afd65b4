import {
  chmodSync,
  existsSync,
  lstatSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { parse, parseAllDocuments, stringify } from 'yaml';
import { mergeKubeconfig } from '../../../modules/tenants/adapters/kubeconfig/merge.ts';
import {
  formatKubeconfig,
  readSelfContained,
  renamed,
  UnsafeKubeconfig,
} from '../../../modules/tenants/adapters/kubeconfig/self-contained.ts';
import { scratchFolder } from '../../support/cleanup.ts';
import { findProgram, mustRun, needs } from '../../support/programs.ts';
import { kubeconfigText } from './fixtures.ts';

const SOURCE = { hub: 'https://allot.example.com', cluster: 'east', tenant: 'atlas' };
const merge = (paths, { token = 'first', name = 'atlas', source = SOURCE } = {}) =>
  mergeKubeconfig([paths].flat(), renamed(readSelfContained(kubeconfigText(token)), name), source);
const refusalOf = (merging) =>
  merging.then(
    () => 'merged',
    (error) => error.message,
  );

const MINE = `# Work clusters
apiVersion: v1
kind: Config
current-context: prod # careful
clusters:
- cluster:
    server: https://prod.example.com
  name: prod
contexts:
- context: { cluster: prod, user: me }
  name: prod
users:
  # Through the identity provider
  - name: me
    user:
      exec:
        apiVersion: client.authentication.k8s.io/v1beta1
        command: sign-in
        args: ["0123", 'on']   # as text
# The end
`;

function fileWith(content, name = 'config') {
  const path = join(scratchFolder(), name);
  if (content !== undefined) writeFileSync(path, content, { mode: 0o600 });
  return path;
}

function isSubsequence(part, whole) {
  let at = 0;
  for (const character of whole) if (character === part[at]) at++;
  return at === part.length;
}

describe('a kubeconfig from a cluster', () => {
  const text = kubeconfigText();
  const UNSAFE = {
    'a program': kubeconfigText('x', 'exec: { command: sign-in }'),
    'a program in capitals': kubeconfigText('x', 'Exec: { command: sign-in }'),
    'a program behind a merge key': kubeconfigText('x', '<<: { exec: { command: sign-in } }'),
    'an auth provider': kubeconfigText('x', 'auth-provider: { name: oidc }'),
    'a token file': kubeconfigText('x', 'tokenFile: token.txt'),
    'a key file': kubeconfigText('x', 'client-key: key.pem'),
    'an authority file': text.replace('certificate-authority-data', 'certificate-authority'),
    'a proxy': text.replace('{ server', '{ proxy-url: "http://127.0.0.1:1", server'),
    'plain HTTP': text.replace('https', 'http'),
    'a key twice': kubeconfigText('x', 'token: y'),
    'a line break that only YAML 1.1 sees': kubeconfigText('x\u2028y'),
    'data that is not base64': kubeconfigText('x', 'client-key-data: "%%"'),
    'two documents': `${text}---\n${text}`,
    'no user': text.replace('user: admin', 'user: other'),
    nothing: '',
  };
  for (const [what, unsafe] of Object.entries(UNSAFE)) {
    it(`is refused with ${what}`, () => expect(() => readSelfContained(unsafe)).to.throw(UnsafeKubeconfig));
  }

  it('loses whatever its current context does not use', () => {
    const padded = text.replace(
      'users:\n',
      '# a comment\npreferences: {}\nusers:\n- { name: other, user: { exec: { command: sign-in } } }\n',
    );
    expect(parse(formatKubeconfig(readSelfContained(padded)))).to.deep.equal(parse(text));
  });
});

describe('merging a kubeconfig', () => {
  const data = parse(MINE);
  const SPELLINGS = {
    plain: MINE,
    CRLF: MINE.replaceAll('\n', '\r\n'),
    'a byte order mark': `\ufeff${MINE}`,
    'UTF-16': Buffer.from(`\ufeff${MINE.replaceAll('\n', '\r\n')}`, 'utf16le'),
    'no last line break': MINE.replace('\n# The end\n', ''),
    'document markers': `---\n${MINE}...\n`,
    'an empty second document': `${MINE}---\n`,
    'indented throughout': MINE.replace(/^/gm, '  '),
    'four spaces': stringify(data, { indent: 4 }),
    JSON: JSON.stringify(data, undefined, 2),
    'JSON with tabs': JSON.stringify(data, undefined, '\t'),
    'JSON without lists': '{"kind": "Config", "users": null, "contexts": []}',
    'empty JSON': '{}',
    'empty lists':
      'apiVersion: v1\nclusters: null\ncontexts: [] # none yet\ncurrent-context: ""\nusers:\nkind: Config\n',
    'a comment for a list': 'kind: Config\nclusters: # none yet\ncontexts: ~\nusers:',
    'lists in one line': 'kind: Config\nusers: [{ name: me, user: {} }, ] # one\n',
    'a block of text at the end': 'users:\n- name: me\n  user:\n    token: |\n      abc\n',
    anchors: 'users:\n- name: me\n  user: &me { token: abc }\n- name: you\n  user:\n    <<: *me\n',
    'only a comment': '# Nothing yet',
    empty: '',
  };
  const read = (path, original) => readFileSync(path, Buffer.isBuffer(original) ? 'utf16le' : 'utf8');
  const dataIn = (text) => parseAllDocuments(text.replace(/^\ufeff/, ''))[0]?.toJS() ?? {};

  for (const [spelling, original] of Object.entries(SPELLINGS)) {
    it(`only adds to a file, and later renews in place: ${spelling}`, async () => {
      const path = fileWith(original);
      const before = read(path, original);
      await merge(path);
      const added = read(path, original);
      expect(isSubsequence(before.replace(/null|\[\]|~/g, ''), added), added).to.equal(true);
      if (before.includes('\r\n')) expect(added).to.not.match(/[^\r]\n/);
      const [was, is] = [dataIn(before), dataIn(added)];
      for (const list of ['clusters', 'users', 'contexts']) {
        expect(is[list].slice(0, -1)).to.deep.equal(was[list] ?? []);
        expect(is[list].at(-1).name).to.equal('atlas');
      }
      expect(is['current-context']).to.equal(original === '' ? 'atlas' : was['current-context']);

      expect((await merge(path)).files).to.deep.equal([]);
      await merge(path, { token: 'second' });
      expect(read(path, original)).to.equal(added.replace('first', 'second'));
    });
  }

  it('changes nothing in a file that it cannot read or edit safely, and quotes none of it', async () => {
    const cases = [
      ['users:\n- name: me\n token: a-secret\n', 'on line 3'],
      ['kind: Deployment\n', 'not a kubeconfig'],
      ['users: a-secret\n', 'not a kubeconfig'],
      [MINE.replaceAll('\n', '\r'), 'CR alone'],
      [Buffer.from(`# caf\xe9\n${MINE}`, 'latin1'), 'not UTF-8'],
      ['clusters: &none []\nusers: *none\n', 'cannot be edited safely'],
    ];
    for (const [content, cause] of cases) {
      const path = fileWith(content);
      expect(await refusalOf(merge(path)))
        .to.include(cause)
        .and.include('Nothing was changed')
        .and.not.include('a-secret');
      expect(readFileSync(path)).to.deep.equal(Buffer.from(content));
      expect(readdirSync(join(path, '..'))).to.deep.equal(['config']);
    }
  });

  it("replaces no entry that is not this tenant's, in any file of the list", async () => {
    const paths = [fileWith(''), fileWith(MINE)];
    for (const name of ['prod', 'me']) expect(await refusalOf(merge(paths, { name }))).to.include('--context');
    expect(paths.map((path) => readFileSync(path, 'utf8'))).to.deep.equal(['', MINE]);
    await merge(paths);
    expect(await refusalOf(merge(paths, { source: { ...SOURCE, hub: 'https://other.example.com' } }))).to.include(
      '--context',
    );
    expect(parse(readFileSync(paths[0], 'utf8'))).to.not.have.property('current-context');
  });

  it('adds to the first file of a list that exists, and renews in the one that has the entry', async () => {
    const [missing, first, second] = [fileWith(), fileWith(MINE), fileWith('')];
    expect((await merge(['/dev/null', missing, second, first])).files).to.deep.equal([second]);
    expect((await merge([missing, first, second], { token: 'second' })).files).to.deep.equal([second]);
    expect([existsSync(missing), readFileSync(first, 'utf8')]).to.deep.equal([false, MINE]);
  });

  it('keeps permissions and symbolic links, and makes a new file private', async () => {
    const [real, link, dangling] = [fileWith(MINE), fileWith(), fileWith()];
    const fresh = fileWith(undefined, '.kube/config');
    chmodSync(real, 0o640);
    symlinkSync(real, link);
    symlinkSync(fresh, dangling);
    expect((await merge(link)).readableByOthers).to.deep.equal([link]);
    expect(await merge(dangling)).to.deep.include({ isCurrent: true, readableByOthers: [] });
    expect([link, dangling].map((path) => lstatSync(path).isSymbolicLink())).to.deep.equal([true, true]);
    expect([real, fresh, join(fresh, '..')].map((path) => statSync(path).mode & 0o777)).to.deep.equal([
      0o640, 0o600, 0o700,
    ]);
    expect(readFileSync(real, 'utf8')).to.include('token: first');
  });

  it('loses none of several merges at once', async () => {
    const path = fileWith(MINE);
    await Promise.all(['a', 'b', 'c'].map((name) => merge(path, { name })));
    expect(parse(readFileSync(path, 'utf8')).users.map(({ name }) => name)).to.have.members(['me', 'a', 'b', 'c']);
  });

  describe('beside kubectl', () => {
    needs('kubectl');
    it('renews an entry that kubectl has rewritten, and keeps the namespace chosen there', async () => {
      const path = fileWith(SPELLINGS['UTF-16']);
      const kubectl = (...args) => mustRun(findProgram('kubectl'), ['config', `--kubeconfig=${path}`, ...args]);
      await merge(path);
      await kubectl('set-context', 'atlas', '--namespace=shop');
      await merge(path, { token: 'second' });
      const view = JSON.parse((await kubectl('view', '--raw', '--minify', '--context=atlas', '-o=json')).stdout);
      expect([view.users[0].user.token, view.contexts[0].context.namespace]).to.deep.equal(['second', 'shop']);
    });
  });
});

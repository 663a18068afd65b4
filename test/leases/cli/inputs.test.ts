import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import fc from 'fast-check';
import { parse, stringify } from 'yaml';
import { clientConfigText, findClientConfig } from '../../../modules/leases/adapters/jumpstarter/config-files.ts';
import { readAccessPolicies } from '../../../modules/leases/adapters/jumpstarter/policy-file.ts';
import { lengthFrom } from '../../../modules/leases/cli/options.ts';
import { formatDuration } from '../../../platform/domain/time.ts';
import { scratchFolder } from '../../support/cleanup.ts';
import { fileWith, spellingsOf } from './support.ts';

describe('the duration of a lease', () => {
  const length = lengthFrom(1);

  it('is the same in every notation', () => {
    const property = fc.property(fc.integer({ min: 1, max: 400 * 86400 }), (seconds) => {
      const clock = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map((part) =>
        String(Math.floor(part)).padStart(2, '0'),
      );
      const withDays = `${Math.floor(seconds / 86400)}d${formatDuration(seconds % 86400)}`;
      for (const text of [clock.join(':'), formatDuration(seconds), withDays, `${seconds}`, `${seconds}000ms`]) {
        expect(length(text), text).to.equal(seconds);
      }
    });
    fc.assert(property, { seed: 5, numRuns: 500 });
    expect(['1.5h', '2d', '1:00:00', ' 90m\r'].map(length)).to.deep.equal([5400, 172800, 3600, 5400]);
  });

  it('is a whole number in range, or is refused with examples', () => {
    const text = fc.string({ unit: fc.constantFrom(...'0159:.-dhms e'), maxLength: 10 });
    const property = fc.property(text, (one) => {
      let seconds;
      try {
        seconds = length(one);
      } catch (error) {
        return error.message.includes('such as 01:30:00');
      }
      return Number.isInteger(seconds) && seconds >= 1 && seconds <= 3650 * 86400;
    });
    fc.assert(property, { seed: 5, numRuns: 2000 });
    for (const wrong of ['', 'd', '1:30', '00:60:00', '-5m', '1h30', '1e3', '3651d']) {
      expect(() => lengthFrom(0)(wrong), wrong).to.throw('Give a duration');
    }
    expect(() => length('00:00:00')).to.throw('from 1s');
  });
});

describe('a ClientConfig', () => {
  const ca = '-----BEGIN CERTIFICATE-----\nAAAA\n-----END CERTIFICATE-----\n';
  const textOf = (name) =>
    clientConfigText({ namespace: 'lab', name, endpoint: '127.0.0.1:8082', token: 's3cret', ca }, {});
  const read = (content, env = {}) => {
    const { source, url, ...config } = findClientConfig({ path: fileWith(content) }, env);
    return { ...config, url: url.href, isFile: source.endsWith('file.yaml') };
  };
  const changed = (keys) => stringify({ ...parse(textOf('ci')), ...keys });

  it('reads the same however it was saved', () => {
    const expected = read(textOf('ci'));
    expect(expected).to.include({ namespace: 'lab', name: 'ci', token: 's3cret', ca, insecure: false });
    expect(expected.url).to.equal('https://127.0.0.1:8082/');
    const wrapped = Buffer.from(ca).toString('base64').replace(/.{20}/g, '$&\n');
    const others = {
      JSON: JSON.stringify(parse(textOf('ci'))),
      wrapped: changed({ tls: { ca: wrapped }, token: 's3cret\n' }),
    };
    for (const [name, content] of Object.entries({ ...spellingsOf(textOf('ci')), ...others })) {
      expect(read(content), name).to.deep.equal(expected);
    }
  });

  it('quotes the names that YAML 1.1 would read as something else', () => {
    for (const name of ['no', 'on', '007', '1e3', '2026-01-31']) {
      expect(parse(textOf(name), { version: '1.1' }).metadata.name).to.equal(name);
      expect(read(textOf(name)).name).to.equal(name);
    }
  });

  it('turns verification off only when asked to', () => {
    const insecure = (value, env) => read(changed({ tls: { ca: '', insecure: value } }), env).insecure;
    expect([true, 'yes', 'True'].map((value) => insecure(value))).to.deep.equal([true, true, true]);
    expect([false, 'no', 'false', null].map((value) => insecure(value))).to.not.include(true);
    expect(insecure(false, { JMP_GRPC_INSECURE: '1' })).to.equal(true);
  });

  it('names what is wrong, and never the token', () => {
    const faults = [
      ['', 'must hold one ClientConfig'],
      [changed({ kind: 'ExporterConfig' }), 'must hold one ClientConfig'],
      [changed({ token: null }), 'There is no token'],
      [changed({ endpoint: 'https://s3cret@127.0.0.1' }), 'must be a host and a port'],
      [changed({ tls: { ca: '/etc/ca.crt' } }), 'must be the base64 of PEM'],
      [textOf('ci').replace('token: ', 'token: ['), 'not valid YAML'],
    ];
    for (const [content, message] of faults) {
      expect(() => read(content))
        .to.throw(message)
        .with.property('message')
        .that.does.not.include('s3cret');
    }
  });

  it('is found by alias, else in the environment, else as the current client', () => {
    const XDG_CONFIG_HOME = scratchFolder();
    const home = join(XDG_CONFIG_HOME, 'jumpstarter');
    const nameOf = (choice, env) => findClientConfig(choice, { XDG_CONFIG_HOME, ...env })?.name;
    expect(nameOf({})).to.equal(undefined);

    mkdirSync(join(home, 'clients'), { recursive: true });
    for (const name of ['one', 'two']) writeFileSync(join(home, 'clients', `${name}.yaml`), textOf(name));
    writeFileSync(join(home, 'config.yaml'), 'kind: UserConfig\nconfig:\n  current-client: one\n');
    const variables = { JMP_NAMESPACE: 'lab', JMP_NAME: 'three', JMP_ENDPOINT: '127.0.0.1:8082', JMP_TOKEN: 't' };
    expect([nameOf({}), nameOf({}, variables), nameOf({ alias: 'two' }, variables)]).to.deep.equal([
      'one',
      'three',
      'two',
    ]);
    expect(nameOf({}, { JMP_CLIENT_CONFIG_HOME: scratchFolder() })).to.equal(undefined);
    expect(() => nameOf({ alias: 'six' })).to.throw('Choose from one, two.');
  });
});

describe('a file of access policies', () => {
  const policy = (name, spec = { policies: [{ from: [{ clientSelector: {} }] }] }) => ({
    kind: 'ExporterAccessPolicy',
    metadata: { name },
    spec,
  });
  const textOf = (...objects) => objects.map((object) => stringify(object)).join('---\n');
  const read = (content) => readAccessPolicies(fileWith(content));

  it('reads the same however it was saved, and as a list', () => {
    const text = textOf(policy('a'), policy('b'));
    expect(read(text).map(({ metadata }) => metadata.name)).to.deep.equal(['a', 'b']);
    const others = { list: textOf({ items: [policy('a'), policy('b')] }), 'empty key': `${text}  exporterSelector:\n` };
    for (const [name, content] of Object.entries({ ...spellingsOf(text), ...others })) {
      expect(read(content), name).to.deep.equal(read(text));
    }
  });

  it('is refused whole for a fault in any object', () => {
    const faults = [
      [policy('a'), 'same name'],
      [policy('B'), 'The name must be'],
      [{ ...policy('b'), kind: 'Client' }, 'kind must be ExporterAccessPolicy'],
      [policy('b', { exporterSelector: { matchLabel: {} } }), 'spec.exporterSelector.matchLabel is unknown'],
      [policy('b', { exporterSelector: { matchLabels: { rack: null } } }), 'matchLabels.rack must be string'],
      [policy('b', { exporterSelector: { matchLabels: { 'a b': 'c' } } }), 'key "a b"'],
      [policy('b', { policies: [{ maximumDuration: '1d' }] }), 'for example "1h30m"'],
    ];
    for (const [second, message] of faults) {
      expect(() => read(textOf(policy('a'), second)))
        .to.throw(message)
        .with.property('message')
        .that.includes('Object 2');
    }
    expect(() => read('# nothing\n')).to.throw('holds no ExporterAccessPolicy');
  });
});

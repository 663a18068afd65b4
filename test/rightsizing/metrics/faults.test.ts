import { gzipSync } from 'node:zlib';
import { expect } from 'chai';
import { SourceError } from '../../../platform/domain/problem.ts';
import { DAY, distinct, Gi, HOUR, Mi, pod, recentStep } from '../../support/exporters.ts';
import { freePort, needs } from '../../support/programs.ts';
import { startProxy } from '../../support/proxy.ts';
import { size, sourceAt, startStore } from '../../support/stores.ts';

const END = recentStep();

/** No two hours or workloads are alike, so a part that is lost or read twice changes the result. */
function fleet(workloads, namespaces = 2, span = DAY) {
  const pods = Array.from({ length: workloads * 2 }, (_, index) => {
    const name = `service-with-quite-a-long-name-${index >> 1}`;
    const level = (time) => 1 + ((Math.floor(time / HOUR) * 7 + index) % 24);
    const container = {
      cpu: (time) => level(time) / 20,
      memory: (time) => level(time) * 50 * Mi,
      requests: { cpu: 2, memory: 2 * Gi },
    };
    const identity = {
      namespace: `team-${(index >> 1) % namespaces}`,
      name: `${name}-r1-${'ab'[index % 2]}`,
      owner: `Deployment/${name}`,
    };
    return pod({ ...identity, containers: [container], from: END - span, to: END });
  });
  return distinct(pods);
}

async function failureOf(promise) {
  const error = await promise.then(
    () => expect.fail('it succeeded'),
    (thrown) => thrown,
  );
  expect(error).to.be.instanceOf(SourceError);
  return error.message;
}

describe('a store with limits', () => {
  needs('prometheus', 'victoria-metrics');

  for (const [program, flag, refusal] of [
    ['prometheus', '--query.max-samples=600', /too many samples/],
    ['victoria-metrics', '-search.maxPointsPerTimeseries=200', /maxPointsPerTimeseries|too many points/],
    ['victoria-metrics', '-search.maxUniqueTimeseries=20', /number of matching timeseries exceeds/],
  ]) {
    it(`gives the same numbers under ${flag}`, async () => {
      const [free, limited] = await Promise.all([startStore(program, fleet(6)), startStore(program, fleet(6), [flag])]);
      const refusals = [];
      const intercept = async ({ forward, answer }) => {
        const { status, text } = await forward();
        if (status !== 200) refusals.push(text);
        return answer(status, text);
      };
      const proxy = await startProxy(limited.url, { intercept });

      const expected = await size(sourceAt(free.url), END);
      expect(expected.items).to.have.length(6);
      expect((await size(sourceAt(proxy.url), END)).items).to.deep.equal(expected.items);
      expect(refusals.join()).to.match(refusal);
      await Promise.all([free.stop(), limited.stop()]);
    });
  }

  it('reads a large namespace in batches, with few and short queries', async () => {
    const store = await startStore('prometheus', fleet(300, 1, 2 * HOUR));
    const proxy = await startProxy(store.url);
    const { items } = await size(sourceAt(proxy.url, undefined, { queryApiOnly: true }), END);

    expect(items).to.have.length(300);
    expect(new Set(items.map(({ averageReplicas }) => averageReplicas))).to.deep.equal(new Set([2]));
    expect(proxy.requests.length).to.be.below(150);
    expect(proxy.mostAtOnce).to.be.within(2, 4);
    expect(Math.max(...proxy.requests.map(({ url }) => url.href.length))).to.be.below(8000);
    await store.stop();
  });
});

describe('a store behind a proxy', () => {
  needs('prometheus');
  let store, expected;
  before(async () => {
    store = await startStore('prometheus', fleet(4));
    expected = (await size(sourceAt(store.url), END)).items;
  });
  after(() => store?.stop());

  const sizeThrough = async (intercept, options) => {
    const proxy = await startProxy(store.url, { prefix: '/metrics/prod', intercept });
    return { proxy, result: size(sourceAt(proxy.url.replace('//', '//reader:hunter2@'), undefined, options), END) };
  };
  const rewrite =
    (change, when = () => true) =>
    async (exchange) =>
      when(exchange) && exchange.answer(200, { ...JSON.parse((await exchange.forward()).text), ...change });
  const isMemory = ({ query }) => query.startsWith('max_over_time(container_memory');

  it('asks with GET for complete, raw, deduplicated data, and never for 11,000 points', async () => {
    const { proxy, result } = await sizeThrough(undefined, { queryApiOnly: true });
    expect((await result).items).to.deep.equal(expected);
    for (const { method, url } of proxy.requests) {
      const parameters = Object.fromEntries(url.searchParams);
      expect(method).to.equal('GET');
      expect(parameters).to.include({
        dedup: 'true',
        partial_response: 'false',
        max_source_resolution: '0s',
        deny_partial_response: '1',
      });
      if (!parameters.step) continue;
      expect((parameters.end - parameters.start) / parameters.step).to.be.below(11_000);
      // Query frontends move a range that does not start on a multiple of its step.
      expect(parameters.start % parameters.step).to.equal(0);
    }
  });

  const longerThan = (seconds, url) => url.searchParams.get('end') - url.searchParams.get('start') > seconds;
  let [calls, compactions] = [0, 1];
  const compacted = 'cannot populate chunk 3841982464 from block 00000000000000000000000000: not found';
  for (const [what, intercept] of [
    [
      'times out on long ranges',
      ({ url, answer }) => longerThan(2 * DAY, url) && answer(504, '<html>Gateway Timeout</html>'),
    ],
    [
      'limits the points',
      ({ url, answer }) =>
        longerThan(DAY, url) &&
        answer(400, { status: 'error', error: 'exceeded maximum resolution of 11,000 points per timeseries' }),
    ],
    ['fails now and then', ({ answer }) => ++calls % 20 === 0 && answer(calls % 40 ? 429 : 502, 'busy')],
    [
      'compacts during a query',
      ({ answer }) => compactions-- > 0 && answer(422, { status: 'error', error: compacted }),
    ],
    [
      'compresses',
      async ({ forward, answer }) => answer(200, gzipSync((await forward()).text), { 'content-encoding': 'gzip' }),
    ],
    ['remarks on the expression', rewrite({ warnings: ['PromQL info: metric might not be a counter'] })],
  ]) {
    it(`gives the same numbers when it ${what}`, async () => {
      expect((await (await sizeThrough(intercept)).result).items).to.deep.equal(expected);
    });
  }

  const coversNoon = ({ url: { searchParams: at } }) =>
    (at.get('start') ?? at.get('time')) <= END - 12 * HOUR && (at.get('end') ?? at.get('time')) >= END - 12 * HOUR;
  const tooMany = { status: 'error', error: 'query processing would load too many samples into memory' };
  const cutShort = async ({ forward, response }) => {
    const { text } = await forward();
    response.writeHead(200, { 'content-length': text.length }).write(text.slice(0, 50), () => response.destroy());
    return true;
  };
  for (const [what, intercept, cause] of [
    [
      'a warning in a 200',
      rewrite({ warnings: ['receive series from store-1: unavailable'] }, isMemory),
      /only partial \(receive series/,
    ],
    ['isPartial', rewrite({ isPartial: true }, isMemory), /only partial/],
    [
      'a part that stays refused',
      (exchange) => isMemory(exchange) && coversNoon(exchange) && exchange.answer(422, tooMany),
      /too many samples.*smallest query for \d{4}-/,
    ],
    ['a connection that drops', cutShort, /cut short/],
    ['half of the JSON', async ({ forward, answer }) => answer(200, (await forward()).text.slice(0, 50)), /cut short/],
    ['a sign-in page', ({ answer }) => answer(200, '<html>Sign in</html>'), /not from a Prometheus API/],
    [
      'a redirect',
      ({ answer }) => answer(302, '', { location: 'http://127.0.0.1:1/login?state=abc' }),
      /redirect \(http:\/\/127.0.0.1:1\/login\)/,
    ],
    [
      'a refusal that repeats the credentials',
      ({ request, answer }) => answer(401, `bad ${request.headers.authorization} (hunter2)`),
      /401 \(bad Basic \*\*\* \(\*\*\*\)\)/,
    ],
    ['malformed series', rewrite({ data: { result: [{ metric: {}, values: [[1, null]] }] } }), /malformed/],
    ['a server error', ({ answer }) => answer(500, 'out of disk'), /HTTP 500 \(out of disk\)/],
  ]) {
    it(`reports ${what}, with the URL and without the password`, async () => {
      const { proxy, result } = await sizeThrough(intercept);
      expect(await failureOf(result))
        .to.include(`Could not read ${proxy.url}:`)
        .and.match(cause)
        .and.not.match(/hunter2|reader/);
    });
  }

  it('waits for as long as a store asks, however often', async () => {
    const [times, waits] = [[], ['1', new Date(0).toUTCString(), '0']];
    let throttled;
    const { result } = await sizeThrough(({ url, query, answer }) => {
      if (!query || url.href !== (throttled ??= url.href)) return false;
      times.push(performance.now());
      return waits.length > 0 && answer(429, 'slow down', { 'retry-after': waits.shift() });
    });
    expect((await result).items).to.deep.equal(expected);
    expect(times[1] - times[0]).to.be.above(990);
  });

  it('does not wait for an hour', async () => {
    const later = new Date(Date.now() + HOUR * 1000).toUTCString();
    const { result } = await sizeThrough(({ answer }) => answer(429, 'quota', { 'retry-after': later }));
    expect(await failureOf(result)).to.include('HTTP 429 (quota). It asks for a wait of over 120s');
  });

  it('gives up on a store that never answers', async () => {
    const { proxy, result } = await sizeThrough(() => true, { timeout: 0.2 });
    expect(await failureOf(result)).to.include(`${proxy.url}: no complete answer within 0.2s`);
  });

  it('does not flood a store that refuses everything', async () => {
    const { proxy, result } = await sizeThrough(({ answer }) => answer(422, tooMany));
    await failureOf(result);
    expect(proxy.requests.length).to.be.below(50);
  });

  it('names a store that is not there', async () => {
    const address = `127.0.0.1:${await freePort()}`;
    const message = await failureOf(size(sourceAt(`http://reader:hunter2@${address}/?key=also-secret`), END));
    expect(message)
      .to.include(`http://${address}: connect ECONNREFUSED`)
      .and.not.match(/hunter2|also-secret/);
  });

  for (const ending of ['/', '/graph', '/api/v1', '/api/v1/query']) {
    it(`accepts a URL that ends in ${ending}`, async () => {
      expect((await size(sourceAt(store.url + ending), END)).items).to.deep.equal(expected);
    });
  }
});

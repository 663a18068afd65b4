// Thanos has not been run. One real Prometheus holds its raw samples, and another what it answers when it may use
// five-minute aggregates: for a gauge under max_over_time, each one's maximum.
import { expect } from 'chai';
import { DAY, Gi, HOUR, Mi, MINUTE, pod, recentStep } from '../../support/exporters.ts';
import { needs } from '../../support/programs.ts';
import { startProxy } from '../../support/proxy.ts';
import { size, sourceAt, startStore } from '../../support/stores.ts';

const END = recentStep();
const [BEGIN, RAW_SINCE] = [END - 5 * DAY, END - 2 * DAY];

function web(from, every) {
  const container = {
    cpu: (time) => (time < END - 4 * DAY ? 1 : 0.2),
    memory: (time) => (time === END - 4 * DAY ? 900 : 200) * Mi,
    requests: { cpu: 4, memory: 4 * Gi },
  };
  return pod({
    namespace: 'shop',
    name: 'web-r1-a',
    owner: 'Deployment/web',
    containers: [container],
    from,
    to: END,
    every,
  });
}

describe('Thanos with raw samples for only part of the window', () => {
  needs('prometheus');

  it('is read from five-minute aggregates for the rest, with their peaks', async () => {
    const [raw, aggregates] = await Promise.all([
      startStore('prometheus', web(RAW_SINCE, MINUTE)),
      startStore('prometheus', web(BEGIN, 5 * MINUTE)),
    ]);
    const isDownsampled = ({ url }) => url.searchParams.get('max_source_resolution') === '5m';
    const thanos = await startProxy(raw.url, {
      intercept: async ({ url, request, answer }) => {
        if (url.pathname.endsWith('/read')) return answer(404, '');
        return isDownsampled({ url }) && answer(200, await (await fetch(aggregates.url + request.url)).text());
      },
    });

    const { containers, dataCoverage } = (await size(sourceAt(thanos.url), END)).get('shop/web');
    expect(containers[0].recommended.requests).to.deep.equal({ cpu: '1150m', memory: '1036Mi' });
    expect(dataCoverage.covered).to.match(/^1(?:19|20)h/);
    const ends = thanos.requests.filter(isDownsampled).map(({ url }) => Number(url.searchParams.get('end')));
    expect(Math.max(...ends)).to.be.at.most(RAW_SINCE + 7 * HOUR);
    await Promise.all([raw.stop(), aggregates.stop()]);
  });
});

import { expect } from 'chai';
import { open, read, refusal, REQUESTS_HEADER, T0, USAGE_HEADER } from './helpers.ts';

const usageOf = (...names) => [USAGE_HEADER, ...names.map((name) => `${name},${T0},0.1,100Mi`)];
const IN_TWO_NAMESPACES = [
  `${USAGE_HEADER},namespace`,
  `api,${T0},0.1,100Mi,shop`,
  `api,${T0},0.1,100Mi,blog`,
  `db,${T0},0.1,100Mi,shop`,
];
const cpuRequests = ({ workloads }) => workloads.map(({ containers }) => containers[0].requests.cpu);

describe('a requests file', () => {
  it('gives exact amounts', async () => {
    const requests = [REQUESTS_HEADER, 'a,0.5,0.2Gi', 'b,250m,129e6', 'c,2,131072k', 'd,0.0001,644245094400m'];
    const { workloads, warnings } = await read(usageOf('a', 'b', 'c', 'd'), requests);
    expect(workloads.map(({ containers }) => containers[0].requests)).to.deep.equal([
      { cpu: 500, memory: 214748365 },
      { cpu: 250, memory: 129000000 },
      { cpu: 2000, memory: 131072000 },
      { cpu: 1, memory: 644245095 },
    ]);
    expect(warnings).to.deep.equal([]);
  });

  it('gives limits, and leaves unset what is empty or zero', async () => {
    const requests = [`${REQUESTS_HEADER},cpu_limit_cores,memory_limit_bytes`, 'api,,1Gi,0,2Gi'];
    expect((await read(usageOf('api'), requests)).workloads[0].containers).to.deep.equal([
      { name: 'main', requests: { memory: 2 ** 30 }, limits: { memory: 2 ** 31 } },
    ]);
  });

  it('may have decimal commas and a totals row', async () => {
    const requests = [REQUESTS_HEADER.replaceAll(',', ';'), 'a;1,125;1Gi', 'b;0,5;1Gi', 'Total;1,625;2Gi'];
    const result = await read(usageOf('a', 'b'), requests);
    expect(cpuRequests(result)).to.deep.equal([1125, 500]);
    expect(result.warnings).to.deep.equal([]);
  });

  it('applies a row without a namespace only where one series matches', async () => {
    const result = await read(IN_TWO_NAMESPACES, [REQUESTS_HEADER, 'api,1,1Gi', 'db,2,1Gi', 'gone,3,1Gi']);
    expect(cpuRequests(result)).to.deep.equal([undefined, undefined, 2000]);
    expect(result.warnings).to.have.length(3);
    expect(result.warnings[0]).to.match(/^requests.csv: .* several series match.*"api" on line 2/);
    expect(result.warnings[1]).to.match(/no series in the usage file matches.*"gone" on line 4/);
    expect(result.warnings[2]).to.match(/No requests for 2 series.*shop\/Deployment\/api, blog\/Deployment\/api/);
  });

  it('lets the more specific row go first', async () => {
    const requests = [`${REQUESTS_HEADER},namespace`, 'api,1,1Gi,', 'api,2,1Gi,shop', 'db,3,1Gi,'];
    const result = await read(IN_TWO_NAMESPACES, requests);
    expect(cpuRequests(result)).to.deep.equal([2000, 1000, 3000]);
    expect(result.warnings).to.deep.equal([]);
  });

  it('keeps the first of two rows, and warns if they differ', async () => {
    const result = await read(usageOf('api'), [REQUESTS_HEADER, 'api,1,1Gi', 'api,1000m,1Gi', 'api,2,1Gi']);
    expect(cpuRequests(result)).to.deep.equal([1000]);
    expect(result.warnings).to.have.length(1);
    expect(result.warnings[0]).to.match(/1 row because another row .*"api" on line 4/);
  });

  it('loses one row to a bad value', async () => {
    const result = await read(usageOf('a', 'b'), [REQUESTS_HEADER, 'a,1,lots', 'b,2,1Gi']);
    expect(cpuRequests(result)).to.deep.equal([undefined, 2000]);
    expect(result.warnings[0]).to.include('requests.csv, line 2: memory_request_bytes "lots" is not a number');
  });

  it('is refused if its memory is not in bytes', async () => {
    const refused = await refusal(open(usageOf('api'), [REQUESTS_HEADER, 'api,1,512m']));
    expect(refused).to.include('requests.csv: Most values of memory_request_bytes are below');
  });

  it('is asked for when there is none', async () => {
    const { source } = await open(usageOf('api'));
    const { warnings } = await source.readInventory({ until: T0, namespaces: [] });
    expect(warnings.join()).to.include('Add them with --requests');
  });
});

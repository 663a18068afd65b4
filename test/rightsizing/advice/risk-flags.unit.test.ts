import { expect } from 'chai';
import { OOM_KILLED, pods, recommendation, repeat, THROTTLED } from './builders.ts';

describe('risk flags', () => {
  describe('of a container', () => {
    for (const [title, given, expected] of [
      ['a healthy container', { usage: { throttling: 0, restarts: 0, oomKills: 0 } }, []],
      ['throttling of exactly 10 %', { usage: { throttling: 0.1 } }, []],
      ['throttling just over 10 %', { usage: { throttling: 0.1001 } }, ['throttled']],
      ['a burst of throttling with a mean of 9 %', { usage: { throttling: [0.9, ...repeat(0, 9)] } }, []],
      ['throttling of one pod in three', { usage: { throttling: pods(0, 0.15, 0) } }, ['throttled']],
      ['one OOM kill a week ago', { usage: { oomKills: [1, ...repeat(0, 167)] } }, ['oom-killed']],
      ['two restarts', { usage: { restarts: [1, 0, 1] } }, []],
      ['three restarts', { usage: { restarts: [1, 0, 2] } }, ['restarting']],
      ['one restart in each of three pods', { usage: { restarts: pods([1], [1], [1]) } }, ['restarting']],
      ...['istio-proxy', 'linkerd-proxy', 'envoy', 'vault-agent', 'cloud-sql-proxy'].map((name) => [
        `the name ${name}`,
        { name },
        ['sidecar'],
      ]),
      ['the name envoy-gateway', { name: 'envoy-gateway' }, []],
    ]) {
      it(`are [${expected}] for ${title}`, () => {
        const { containers, riskFlags } = recommendation({ containers: [given] });
        expect(containers[0].riskFlags).to.deep.equal(expected);
        expect(riskFlags).to.deep.equal(expected);
      });
    }
  });

  describe('of a workload', () => {
    const withCpu = (cpu) => recommendation({ containers: [{ usage: { cpu } }] });

    it("unite the containers' flags and its own, each once", () => {
      const { riskFlags } = recommendation({
        kind: 'CronJob',
        containers: [{ usage: { ...THROTTLED, ...OOM_KILLED } }, { name: 'envoy', usage: THROTTLED }],
      });
      expect(riskFlags).to.deep.equal(['throttled', 'oom-killed', 'sidecar', 'short-lived']);
    });

    it('say short-lived when under half of the steps between the first and last sample have data', () => {
      expect(withCpu([1, null, null, 1]).riskFlags).not.to.include('short-lived');
      expect(withCpu([1, null, null, null, 1]).riskFlags).to.include('short-lived');
    });

    it('do not say short-lived for a workload that is new or has stopped', () => {
      expect(withCpu([1, 1, 1, ...repeat(null, 100)]).riskFlags).not.to.include('short-lived');
    });

    it('say low-confidence under 0.5', () => {
      // Steady usage gives 0.2 + samples / 4032.
      expect(withCpu(repeat(200, 1210))).to.deep.include({ confidence: 0.5, riskFlags: [] });
      expect(withCpu(repeat(200, 1170))).to.deep.include({ confidence: 0.49, riskFlags: ['low-confidence'] });
    });
  });
});

import { expect } from 'chai';
import { TENANTS } from '../../../modules/tenants/adapters/custom-resources.ts';
import { changeFindings, nameFindings, specFindings } from '../../../modules/tenants/domain/validate.ts';
import { tenantOf } from '../support/lab.ts';
import { refusalOf, useLab } from './suite.ts';

describe('the Tenant CRD and the shared checks', () => {
  const lab = useLab();

  /** Both must refuse the same field, or both accept. */
  async function expectVerdict(field, name, spec = {}) {
    const answer = await refusalOf(lab.client.create(TENANTS, tenantOf(name, spec), { dryRun: true }));
    const findings = [...nameFindings(name), ...specFindings(spec)];
    const input = JSON.stringify([name, spec]);
    expect(answer, input).to.include(field ?? 'it was accepted');
    expect(
      findings.map((finding) => finding.field),
      input,
    ).to.deep.equal(field ? [field] : []);
  }

  it('take a name that a Service can have, of up to 40 characters', async () => {
    for (const name of ['a', 'team-7', 'a'.repeat(40)]) await expectVerdict(undefined, name);
    for (const name of ['7up', 'a.b', 'Team', 'a-', 'a_b', 'a'.repeat(41)]) await expectVerdict('metadata.name', name);
  });

  it('take quantities above zero, whole numbers among them', async () => {
    for (const resource of ['cpu', 'memory', 'storage']) {
      for (const value of [4, '4', '0.5', '.5', '2500m', '16Gi', '1e3', '+1', ''])
        await expectVerdict(undefined, 'a', { resources: { [resource]: value } });
      for (const value of [0, -1, '0', '0Gi', '-1', 'lots', '16GB', '16 Gi', 'Gi', '1,5'])
        await expectVerdict(`spec.resources.${resource}`, 'a', { resources: { [resource]: value } });
    }
  });

  it("refuse Kubernetes' own namespaces", async () => {
    for (const targetNamespace of ['', 'kubernetes-fans', 'defaults'])
      await expectVerdict(undefined, 'a', { targetNamespace });
    for (const targetNamespace of ['kube-system', 'kube-public', 'kube-node-lease', 'default'])
      await expectVerdict('spec.targetNamespace', 'a', { targetNamespace });
  });

  it('keep targetNamespace as it was, set or not', async () => {
    const changes = [
      [undefined, 'x', false],
      ['x', 'y', false],
      ['x', undefined, false],
      [undefined, '', true],
      ['x', 'x', true],
    ];
    for (const [index, [before, after, isAllowed]] of changes.entries()) {
      await lab.create(`moved-${index}`, { targetNamespace: before });
      const answer = await refusalOf(
        lab.edit(`moved-${index}`, { targetNamespace: after ?? null, displayName: 'Edited' }),
      );
      expect(answer).to.match(isAllowed ? /accepted/ : /spec.targetNamespace.*cannot change/);
      expect(changeFindings({ targetNamespace: before }, { targetNamespace: after })).to.have.length(isAllowed ? 0 : 1);
    }
  });
});

import { expect } from 'chai';
import { parse } from 'yaml';
import { adminOf, person } from '../../apps/cli/support.ts';
import { expectProblem, ok } from '../../support/api.ts';
import { benchLab, fileWith } from './support.ts';

describe('the commands for leases and their namespace', () => {
  let lab, admin, user, asCi, inLab;
  beforeEach(async () => {
    lab = await benchLab();
    [admin, user] = [adminOf(lab.hub), person()];
    [asCi, inLab] = [`--client-config ${lab.file}`, `-n ${lab.namespace}`];
  });

  it('lists and shows leases, with a ClientConfig and on the signed-in hub', async () => {
    await lab.rival.take({}, { name: 'held' });
    await lab.ci.take({ tags: { run: '7' } }, { name: 'next' });
    await lab.ci.release(await lab.ci.take({}, { name: 'gone' }));
    const [table, owned, tagged, one] = await Promise.all([
      user.ok(`lease list ${asCi}`),
      admin.ok(`lease list ${inLab} --all --owner ci -o name`),
      user.ok(`lease list ${asCi} --tag run=7 -o yaml`),
      user.ok(`lease get next ${asCi}`),
    ]);
    expect(table.stdout).to.match(/^NAME .*\nheld +rival +Granted +bench .*Z\nnext +ci +Waiting \(place 1\) .*\n$/);
    expect(owned.stdout).to.equal('next\ngone\n');
    expect(parse(tagged.stdout).items).to.deep.equal([await lab.get('next')]);
    expect(one.stdout)
      .to.match(/Detail: +Place 1 of 1/)
      .and.match(/Tags: +run=7/);
  });

  it('extends by a duration, prints the new end, and shortens only when told to', async () => {
    await lab.addPolicy('all', [{ from: [{ clientSelector: {} }], maximumDuration: '3h' }]);
    const { status } = await lab.ci.take({}, { name: 'mine' });
    const after = (minutes) =>
      new Date(Date.parse(status.beginTime) + minutes * 60_000).toISOString().replace('.000', '');
    const extend = `lease extend mine ${asCi}`;

    const { stdout } = await user.ok(`lease extend --by 00:30:00 ${asCi}`, { env: { JMP_LEASE: 'mine' } });
    expect(stdout).to.equal(`mine now ends at ${after(90)}, after 1h30m0s in all.\n`);
    await user.refused(1, `${extend} --duration 1h`, 'would shorten mine from 1h30m0s to 1h0m0s');
    await user.refused(1, `${extend} --by 2h`, '(no_access)');
    expect((await user.json(`${extend} --until ${after(120)}`)).status.expiresAt).to.equal(after(120));
    expect((await user.json(`${extend} --duration 1h --shorten`)).status.expiresAt).to.equal(after(60));
  });

  it('shares, transfers and releases', async () => {
    await lab.ci.take({}, { name: 'first' });
    await lab.ci.take({}, { name: 'second' });
    expect((await user.json(`lease share first rival ${asCi}`)).status.sharedWith).to.deep.equal(['rival']);
    expect((await user.ok(`lease share first rival --remove ${asCi}`)).stdout).to.include('shared with nobody');
    await user.ok(`lease transfer first rival ${asCi}`);

    await user.refused(1, `lease release first second ${asCi}`, 'first belongs to the client rival');
    expect((await lab.get('second')).status.ended).to.equal(true);
    expect((await admin.ok(`lease release first second ${inLab} -o name`)).stdout).to.equal('first\nsecond\n');
    expect((await lab.get('first')).status.ended).to.equal(true);
    await admin.refused(2, `lease release .. ${inLab}`, 'A name starts with');
  });

  it('creates, changes, rotates and deletes a client', async () => {
    const config = parse((await admin.ok(`client create dev ${inLab} -l a=1,b=2 --user ada -o config`)).stdout);
    const call = (token) => lab.hub.as(token).listLeases({ path: lab.path });
    await ok(call(config.token));

    await admin.ok(`client label dev a- c=3 ${inLab}`);
    expect((await admin.ok(`client list ${inLab} -l c=3`)).stdout).to.match(/\ndev +ada +- +b=2,c=3\n$/);
    const updated = await admin.json(`client update dev --user= ${inLab}`);
    expect([updated.spec, updated.metadata.labels]).to.deep.equal([{}, { b: '2', c: '3' }]);

    const token = (await admin.ok(`client rotate dev ${inLab} -o token`)).stdout.trim();
    expect([(await call(config.token)).status, (await call(token)).status]).to.deep.equal([401, 200]);
    await admin.refused(1, `client create dev ${inLab}`, 'exists already');
    await admin.ok(`client delete dev ${inLab}`);
    expect((await call(token)).status).to.equal(401);
  });

  it('disables an exporter, and deletes a leased one only by force', async () => {
    const lease = await lab.ci.take({}, { name: 'mine' });
    expect((await admin.ok(`exporter disable bench ${inLab}`)).stdout).to.match(/Enabled: +no\nLease: +mine\n/);
    expect((await admin.json(`exporter label bench rack=b ${inLab}`)).spec.enabled).to.equal(false);
    await admin.ok(`exporter enable bench ${inLab}`);
    expect((await admin.ok(`exporter list ${inLab}`)).stdout).to.match(/\nbench +\w+ +yes +mine +board=mock,rack=b\n/);

    await admin.refused(1, `exporter delete bench ${inLab}`, 'would end these leases: mine');
    await admin.ok(`exporter delete bench ${inLab} --force`);
    expect((await lab.get(lease)).status.ended).to.equal(true);
  });

  it("changes only the namespace's settings that are given", async () => {
    await admin.ok('lease namespace set spare --max-wait 02:00:00 --idle-timeout 15m');
    expect((await admin.json('lease namespace set spare --idle-timeout=')).spec).to.deep.equal({ maxWait: '2h0m0s' });
    expect((await admin.ok('lease namespace list')).stdout).to.match(/\nspare +- +- +2h0m0s +-\n/);
    await admin.refused(2, 'exporter list', 'Say which namespace with -n: ');
    await admin.ok('lease namespace delete spare');
    await expectProblem(lab.hub.api.getLeaseNamespace({ path: { namespace: 'spare' } }), 404, 'not_found');
  });

  it('applies access policies from a file, and takes back what it lists', async () => {
    const policy = `kind: ExporterAccessPolicy
metadata: { name: short, namespace: ${lab.namespace} }
spec:
  exporterSelector: { matchLabels: { board: mock } }
  policies: [{ from: [{ clientSelector: {} }], maximumDuration: 10m }]
`;
    const apply = async (input) => (await admin.ok('lease policy apply -f -', { input })).stderr;
    await admin.refused(2, `lease policy apply -n other -f ${fileWith(policy)}`, 'one namespace at a time');
    expect(await apply(policy)).to.include('Created');
    expect((await lab.ci.take()).status.conditions[0].reason).to.equal('NoAccess');

    const listed = (await admin.ok(`lease policy list ${inLab} -o yaml`)).stdout;
    expect(await apply(listed)).to.include('Kept');
    expect(await apply(listed.replace('10m', '2h'))).to.include('Replaced');
    expect((await admin.ok(`lease policy list ${inLab}`)).stdout).to.match(/\nshort +board=mock +all +0 +2h +no\n/);
    await admin.ok(`lease policy delete short ${inLab}`);
    expect((await lab.ci.take({ duration: '3h' })).status.exporterRef.name).to.equal('bench');
  });
});

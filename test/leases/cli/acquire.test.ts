import { text } from 'node:stream/consumers';
import { expect } from 'chai';
import { adminOf, person } from '../../apps/cli/support.ts';
import { ok } from '../../support/api.ts';
import { freePort } from '../../support/programs.ts';
import { startProxy } from '../../support/proxy.ts';
import { writeConfig } from '../support/jmp.ts';
import { playExporter } from '../support/labs.ts';
import { benchLab, says, startAllot } from './support.ts';

describe('allot lease acquire', () => {
  let lab, acquire;
  beforeEach(async () => {
    lab = await benchLab();
    acquire = `lease acquire -l board=mock --client-config ${lab.file}`;
  });

  /** Lets the hub carry out the first request for a lease, and keeps the answer until `meanwhile` says whether to send it. */
  async function holdingTheGrant(meanwhile) {
    let isFirst = true;
    const intercept = async ({ request, answer }) => {
      const { method, url, headers } = request;
      const reply = await fetch(lab.hub.url + url, {
        method,
        headers: { authorization: headers.authorization, 'content-type': 'application/json' },
        body: method === 'POST' ? await text(request) : undefined,
      });
      const isHeld = method === 'POST' && isFirst;
      if (isHeld) isFirst = false;
      return isHeld && !(await meanwhile()) ? answer(502, '') : answer(reply.status, await reply.text());
    };
    return (await startProxy(lab.hub.url, { intercept })).url;
  }

  it("prints only the lease's name, having called the config's endpoint and not ALLOT_URL", async () => {
    const elsewhere = await startProxy(lab.hub.url);
    const { stdout, stderr } = await person({ ALLOT_URL: elsewhere.url }).ok(
      `${acquire} -l !broken --duration 01:30:00 --timeout 10m --tag run=7 --context build=a,b --share rival`,
    );
    const [{ metadata, spec, status }] = await lab.leases();
    expect(stdout).to.equal(`${metadata.name}\n`);
    expect(stderr).to.equal(`Leased bench until ${status.expiresAt}.\n`);
    expect(spec).to.deep.equal({
      clientRef: { name: 'ci' },
      selector: { matchLabels: { board: 'mock' }, matchExpressions: [{ key: 'broken', operator: 'DoesNotExist' }] },
      duration: '1h30m0s',
      maxWait: '10m0s',
      tags: { run: '7' },
      context: { build: 'a,b' },
      sharedWith: ['rival'],
    });
    expect(elsewhere.requests).to.deep.equal([]);
  });

  it('shows its place in the queue, and keeps it through a restart of the hub', async () => {
    const held = await lab.rival.take();
    const waiter = startAllot(acquire);
    await says(waiter, 'Place 1 of 1 in the queue');
    const later = await lab.rival.take();
    await lab.hub.restart(() => says(waiter, 'Still trying'));
    await playExporter(lab.hub, lab.bench.token);
    await lab.rival.release(held);

    expect(await waiter.exited, waiter.stderr).to.equal(0);
    expect((await lab.get(waiter.stdout.trim())).status.exporterRef.name).to.equal('bench');
    expect((await lab.get(later)).status.queuePosition).to.equal(1);
  });

  it('leaves no request behind after a timeout, Ctrl-C or SIGTERM', async () => {
    await lab.rival.take();
    await person().refused(1, `${acquire} --timeout 0`, 'exporter came free within');
    for (const [signal, code] of Object.entries({ SIGINT: 130, SIGTERM: 143 })) {
      const waiter = startAllot(acquire);
      await says(waiter, 'in the queue');
      expect(await waiter.stop(signal), waiter.stderr).to.equal(code);
      expect(waiter.stdout).to.equal('');
    }
    expect(await lab.leases('ended')).to.have.length(3);
    expect(await lab.leases()).to.deep.equal([]);
  });

  it('gives back a device that was granted as the signal came', async () => {
    const url = await holdingTheGrant(() => (void waiter.stop(), says(waiter, 'Withdrawing')));
    const waiter = startAllot(`${acquire} --url ${url}`);
    expect(await waiter.exited, waiter.stderr).to.equal(143);
    expect(waiter.stdout).to.equal('');
    const [{ status }] = await lab.leases('all');
    expect(status).to.deep.include({ ended: true, exporterRef: { name: 'bench' } });
  });

  it('takes one device when the answer to its request is lost', async () => {
    const { stdout } = await person().ok(`${acquire} --url ${await holdingTheGrant(() => false)}`);
    expect((await lab.leases('all')).map(({ metadata }) => metadata.name)).to.deep.equal([stdout.trim()]);
  });

  it('returns at once with a reservation, or with --no-wait', async () => {
    await lab.rival.take();
    const tomorrow = Math.round(Date.now() / 1000) + 86400;
    expect((await person().json(`${acquire} --begin ${tomorrow}`)).status.reservedExporterRef.name).to.equal('bench');
    const { spec, status } = await person().json(`${acquire} --no-wait`);
    expect([spec.maxWait, status.queuePosition]).to.deep.equal([undefined, 1]);
  });

  it('uses the signed-in hub without a ClientConfig', async () => {
    const lease = await adminOf(lab.hub).json(`lease acquire -n ${lab.namespace} --as rival --exporter bench`);
    expect([lease.spec.clientRef.name, lease.status.exporterRef.name]).to.deep.equal(['rival', 'bench']);
  });

  it('verifies the certificate unless tls.insecure is set', async () => {
    const using = (tls) =>
      `lease acquire -l board=mock --client-config ${writeConfig('ClientConfig', lab.identity, { tls })}`;
    await person().refused(1, using({ ca: '' }), 'certificate');
    expect(await lab.leases('all')).to.deep.equal([]);
    await person().ok(using({ ca: '', insecure: true }));
  });

  it('fails at once when waiting cannot help', async () => {
    const user = person();
    await Promise.all([
      user.refused(1, `${acquire} -l rack=b`, 'No lease: No exporter has the labels board=mock,rack=b'),
      user.refused(2, `${acquire} -l board=other`, 'two values for "board"'),
      user.refused(2, `${acquire} -n other`, `belongs to the namespace ${lab.namespace}`),
      user.refused(1, `${acquire} --url https://127.0.0.1:${await freePort()}`, 'Could not reach the hub'),
      user.refused(2, 'lease acquire -l board=mock', 'Say who you are'),
    ]);
    await ok(lab.hub.api.issueClientCredential({ path: lab.pathOf('ci') }));
    await user.refused(1, acquire, `The client comes from ${lab.file}`);
  });
});

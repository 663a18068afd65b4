// Stock kubectl and client-go, over TLS, with a token for one namespace.
import { expect } from 'chai';
import { findLease } from '../../db/coordination/leases.ts';
import { makeCertificate } from '../support/certificates.ts';
import { once, scratchFolder } from '../support/cleanup.ts';
import { startWithFlags, writeKubeconfig } from '../support/cluster-programs.ts';
import { onEachEngine, startTestHub } from '../support/hub.ts';
import { eventually, findProgram, mustRun, needs, run, start } from '../support/programs.ts';
import { leaseOf, PROTOBUF, tokenFor } from './fixtures.ts';

const namespace = 'locks';
const certificate = once(() => makeCertificate('hub'));

onEachEngine('Kubernetes clients', (newStorage, engine) => {
  needs('openssl', 'kubectl', 'kube-controller-manager');
  let hubs, kubeconfigs, flags;
  before(async () => {
    const [storage, { cert, key, certFile }] = [await newStorage(), await certificate()];
    hubs = [await startTestHub(storage, { tls: { cert, key } })];
    if (engine === 'PostgreSQL') hubs.push(await startTestHub(storage, { tls: { cert, key } }));
    const user = { token: (await tokenFor(hubs[0], namespace)).value };
    kubeconfigs = hubs.map(({ url }) =>
      writeKubeconfig({ cluster: { server: url, 'certificate-authority': certFile }, user, namespace }),
    );
    flags = [`--kubeconfig=${kubeconfigs[0]}`, `--cache-dir=${scratchFolder()}`];
  });
  after(() => Promise.all(hubs?.map((hub) => hub.stop()) ?? []));

  const commandOf = (line, object) => [
    findProgram('kubectl'),
    [...flags, ...line.split(' ')],
    { input: object && JSON.stringify(object) },
  ];
  const kubectl = async (line, object) => {
    const { stdout, stderr } = await mustRun(...commandOf(line, object));
    expect(stderr).to.equal('');
    return stdout;
  };
  const refusalOf = async (line, object) => (await run(...commandOf(line, object))).stderr;

  it('elect one leader with client-go, and another after a crash', async () => {
    // With no controller to run, the controller manager is nothing but client-go's election. On PostgreSQL each of the
    // two has a replica of its own.
    const candidates = [kubeconfigs[0], kubeconfigs.at(-1)].map((kubeconfig) =>
      startWithFlags('kube-controller-manager', {
        kubeconfig,
        controllers: '',
        'secure-port': 0,
        'leader-elect-resource-namespace': namespace,
        'leader-elect-resource-name': 'billing',
        // So long that it does not run out, however busy the machine is.
        'leader-elect-lease-duration': '1h',
        'leader-elect-renew-deadline': '30m',
        'leader-elect-retry-period': '250ms',
        v: 8,
      }),
    );
    const says = (program, pattern) =>
      eventually(
        () => pattern.test(program.stderr),
        () => program.stderr.slice(-5000),
      );
    const LEADS = /successfully acquired lease/i;
    const specNow = async () => (await findLease(hubs[0].db, { namespace, name: 'billing' })).content.spec;

    const leader = await eventually(() => candidates.find(({ stderr }) => LEADS.test(stderr)));
    const other = candidates.find((one) => one !== leader);
    const { holderIdentity, renewTime } = await specNow();
    await says(other, new RegExp(`lock is held by ${holderIdentity}`));
    await says(leader, new RegExp(`Content-Type: ${PROTOBUF['content-type']}`));
    await eventually(async () => (await specNow()).renewTime > renewTime);
    expect(await kubectl('get leases')).to.match(new RegExp(`^NAME +HOLDER +AGE\nbilling +${holderIdentity} +\\w+\n$`));
    expect(other.stderr).to.not.match(LEADS);

    // A crash leaves the Lease held. Shortening it spares the test the hour.
    await leader.stop('SIGKILL');
    await kubectl('patch lease billing -p {"spec":{"leaseDurationSeconds":1}}');
    await says(other, LEADS);
    expect(await specNow())
      .to.include({ leaseTransitions: 1 })
      .and.not.include({ holderIdentity });
    await other.stop('SIGKILL');
  });

  if (engine !== 'embedded') return;

  it('manage a Lease with kubectl', async () => {
    const watch = start(...commandOf('get leases --watch --output-watch-events --field-selector=metadata.name=manual'));
    const shows = (pattern) =>
      eventually(
        () => pattern.test(watch.stdout),
        () => watch.stdout + watch.stderr,
      );
    expect(await kubectl('apply -f -', leaseOf('manual', { holderIdentity: 'ann' }))).to.match(/manual created/);
    await shows(/ADDED +manual +ann/);
    const changed = leaseOf('manual', { holderIdentity: 'bob', leaseDurationSeconds: 15 });
    expect(await kubectl('apply -f -', changed)).to.match(/manual configured/);
    await shows(/MODIFIED +manual +bob/);
    expect(await kubectl('apply -f -', changed)).to.match(/manual unchanged/);

    await kubectl('label lease manual app=shop');
    expect(await kubectl('get leases -A -l app=shop -o wide')).to.match(/DURATION.*\nlocks +manual +bob +\w+ +15 *\n$/);
    expect(await kubectl('describe lease manual')).to.match(/Holder Identity: +bob/);
    expect(await kubectl('delete lease manual')).to.match(/"manual" deleted/);
    await shows(/DELETED +manual/);
    await watch.stop();
  });

  it('tell kubectl about the API, and why a request is refused', async () => {
    expect(await kubectl('version')).to.match(/Server Version: v1\.34\.0\+allot-/);
    expect(await kubectl('explain lease.spec.renewTime')).to.include('exactly six digits');
    expect(await refusalOf('get lease missing')).to.include(
      '(NotFound): leases.coordination.k8s.io "missing" not found',
    );
    expect(await refusalOf('get leases -n other')).to.include(
      '(Forbidden): This token is for the namespace locks only.',
    );
    expect(await refusalOf('get leases --token=wrong')).to.include('The token is unknown');
    expect(await refusalOf('create -f -', leaseOf('typo', { holder: 'a' }))).to.include('spec.holder is unknown');
    expect(await refusalOf('create -f -', leaseOf('zero', { leaseDurationSeconds: 0 }))).to.include(
      'spec.leaseDurationSeconds: must be greater than 0',
    );
  });
});

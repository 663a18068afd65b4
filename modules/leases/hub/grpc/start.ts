import type { RequestListener } from 'node:http';
import { Loop } from '../../../../platform/adapters/loop.ts';
import { messageOf } from '../../../../platform/domain/text.ts';
import { MINUTE, toSeconds } from '../../../../platform/domain/time.ts';
import { PEER_NAME } from '../../adapters/tunnels/peer.ts';
import type { GrpcConfig, LeasesHub } from '../context.ts';
import { ensureAuthority } from '../tunnels/authority.ts';
import { Router, shuttingDown } from '../tunnels/router.ts';
import { Calls } from './calls.ts';
import { generatedCertificate, suppliedCertificate, type CertificateSource } from './certificates.ts';
import type { Rpcs } from './contract.ts';
import { advertisedHost, formatAddress, ownHost, TlsListener } from './listener.ts';
import { countTunnels, measureCalls } from './metrics.ts';
import { restForClients } from './rest.ts';
import { Transport } from './transport.ts';

/** Seconds for which the port stays open at shutdown, for the streams of a Dial that was just answered. */
const LAST_ARRIVALS = 2;
const LAST_WORDS_MS = 1000;

export interface RunningGrpc {
  /** Takes no new work and lets open tunnels go on for the configured time. Then it ends every call. */
  stop(): Promise<void>;
}

/** Sets `hub.grpc`. */
export async function startGrpc(
  hub: LeasesHub,
  config: GrpcConfig,
  { api, rpcs }: { api: RequestListener; rpcs: Rpcs },
): Promise<RunningGrpc> {
  const { listen, advertise, peerAddress, drain = 0 } = config;
  const host = advertisedHost(config, hub.site.isPublic ? new URL(hub.site.url) : undefined);
  const listener = new TlsListener();
  const sources = await certificateSources(hub, config, host);
  const renew = async (): Promise<{ ca?: string; authority?: string }> => {
    const now = toSeconds(new Date());
    const [forPeers, served] = [await sources.forPeers?.(now), await sources.served(now)];
    listener.present(served, forPeers);
    return { ca: served.ca, authority: forPeers?.ca };
  };
  const { ca, authority } = await renew();

  const port = await listener.listen(config);
  const endpoint = formatAddress({ host, port: advertise?.port ?? port });
  const address = formatAddress(peerAddress ?? { host: ownHost(listen), port });
  const router = new Router({ secrets: hub.secrets, endpoint, address, authority });
  const transport = new Transport();
  const calls = new Calls(transport, { hub, rpcs, router, durations: measureCalls(hub.metrics.registry) });
  countTunnels(hub.metrics.registry, router);
  listener.serve({ http2: transport.accept.bind(transport), http1: restForClients(hub, api) });
  hub.grpc = { endpoint, ca };
  hub.grpcPort = port;
  hub.log.info({ endpoint, peerAddress: authority && address }, 'listening for gRPC');
  if (![0, port].includes(listen.port)) {
    hub.log.warn(
      `Port ${listen.port} is in use, so gRPC is on ${port} until the next start. Fix one with --grpc-listen.`,
    );
  }

  const renewal = new Loop();
  renewal.start({
    every: MINUTE,
    pass: async () => {
      hub.grpc = { endpoint, ca: (await renew()).ca };
    },
    onError: (error) => {
      hub.log.error({ error: messageOf(error) }, 'could not renew the gRPC certificate, and keeps the one it has');
    },
  });

  return {
    stop: async () => {
      const grace = Math.min(LAST_ARRIVALS, drain);
      const began = performance.now();
      router.refuseNewTunnels();
      await router.waitUntil(({ unpaired }) => unpaired === 0, grace);
      listener.stopAccepting();
      transport.close();
      const { open, forwarded } = router.counts;
      if (open + forwarded > 0) hub.log.info({ open, forwarded, seconds: drain }, 'waiting for open tunnels');
      await router.waitUntil((left) => left.open + left.forwarded === 0, drain - (performance.now() - began) / 1000);
      router.close();
      await Promise.all([calls.failAll(shuttingDown()), listener.closeConnections(LAST_WORDS_MS), renewal.stop()]);
    },
  };
}

async function certificateSources(
  hub: LeasesHub,
  grpc: GrpcConfig,
  host: string,
): Promise<{ served: CertificateSource; forPeers?: CertificateSource }> {
  const generated = async (hosts: string[]): Promise<CertificateSource> =>
    generatedCertificate(await ensureAuthority(hub), [...new Set(hosts)]);
  return {
    // Loopback is for a forwarded port.
    served: grpc.certificate
      ? suppliedCertificate(grpc.certificate, host)
      : await generated([host, 'localhost', '127.0.0.1', '::1']),
    forPeers: hub.isShared ? await generated([PEER_NAME]) : undefined,
  };
}

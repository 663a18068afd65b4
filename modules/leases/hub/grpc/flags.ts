import { InvalidArgumentError, type Option } from 'commander';
import { address, durationFrom, setting, UsageError, type Address } from '../../../../platform/cli/arguments.ts';
import type { FlagGroup } from '../../../../platform/cli/flag-group.ts';
import { DAY } from '../../../../platform/domain/time.ts';
import type { CertificateFiles, GrpcConfig, LeasesOptions } from '../context.ts';

const DEFAULT_LISTEN = { host: '127.0.0.1', port: 8082 };
/** With the ten seconds that requests get, it fits the 30 that Kubernetes allows by default. */
const DEFAULT_DRAIN = 20;

export interface GrpcFlags {
  disableGrpc?: boolean;
  grpcListen?: Address;
  grpcAdvertise?: Address;
  grpcPeerAddress?: Address;
  grpcTlsCert?: string;
  grpcTlsKey?: string;
  grpcTlsCa?: string;
  grpcDrain: number;
}

export const grpcFlags: FlagGroup<GrpcFlags & { listen: Address }, LeasesOptions> = {
  heading: 'gRPC, for jmp clients and exporters:',
  options: grpcOptions,
  read: (flags) => ({ grpc: grpcConfigOf(flags) }),
};

function grpcOptions(): Option[] {
  return [
    setting('--grpc-listen <host:port>', 'the address for jmp (default: 127.0.0.1:8082)').argParser(address),
    setting('--grpc-advertise <host:port>', 'the address that jmp dials, if not that one').argParser(reachable),
    setting('--grpc-peer-address <host:port>', 'where other replicas reach this one').argParser(reachable),
    setting('--grpc-tls-cert <file>', 'serve this certificate instead of a generated one'),
    setting('--grpc-tls-key <file>', 'the key of that certificate'),
    setting('--grpc-tls-ca <file>', 'the authority that signed it, for config files'),
    setting('--grpc-drain <duration>', 'how long open tunnels may go on at shutdown')
      .argParser(durationFrom(0, DAY))
      .default(DEFAULT_DRAIN, `${DEFAULT_DRAIN}s`),
    setting('--disable-grpc', 'do not listen for jmp'),
  ];
}

function grpcConfigOf(flags: GrpcFlags & { listen: Address }): GrpcConfig | undefined {
  const { grpcListen, grpcAdvertise: advertise, grpcPeerAddress: peerAddress, grpcDrain: drain } = flags;
  if (flags.disableGrpc) return undefined;
  return {
    // Whoever asks for any free port for the API runs several hubs side by side.
    listen: grpcListen ?? { ...DEFAULT_LISTEN, port: flags.listen.port && DEFAULT_LISTEN.port },
    mayMove: !grpcListen && !advertise && !peerAddress,
    advertise,
    peerAddress,
    certificate: certificateFilesOf(flags),
    drain,
  };
}

function certificateFilesOf(flags: GrpcFlags): CertificateFiles | undefined {
  const { grpcTlsCert: certFile, grpcTlsKey: keyFile, grpcTlsCa: caFile } = flags;
  if (certFile !== undefined && keyFile !== undefined) return { certFile, keyFile, caFile };
  if ((certFile ?? keyFile ?? caFile) === undefined) return undefined;
  throw new UsageError('A certificate for gRPC needs both --grpc-tls-cert and --grpc-tls-key.');
}

function reachable(text: string): Address {
  const { host, port } = address(text);
  if (port > 0 && !['0.0.0.0', '::'].includes(host)) return { host, port };
  throw new InvalidArgumentError('Give an address that others can dial, such as lab.example.com:8082.');
}

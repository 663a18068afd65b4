import { serveOn } from '../test/support/cli.ts';
import { ENGINES } from '../test/support/hub.ts';

const ENDPOINT = /Endpoint for jmp: .*:(\d+)\n/;

/** A built hub on PostgreSQL, in the shape that the tests' gRPC helpers take. */
export async function startGrpcHub({ cert, certFile, keyFile }) {
  const tls = ['--grpc-tls-cert', certFile, '--grpc-tls-key', keyFile];
  const { pid, api, stdout } = await serveOn(await ENGINES.PostgreSQL(), tls, { until: ENDPOINT });
  return { pid, api, modules: { leases: { grpcPort: ENDPOINT.exec(stdout)[1], grpc: { ca: cert } } } };
}

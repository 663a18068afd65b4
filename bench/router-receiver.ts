// The far end for bench/router.ts, in a process of its own. It answers a GOAWAY frame with the count of bytes before it.
import { setTimeout as sleep } from 'node:timers/promises';
import { Frame, FrameType } from '../generated/proto/jumpstarter/v1/router.ts';
import { TlsListener } from '../modules/leases/hub/grpc/listener.ts';
import { Transport } from '../modules/leases/hub/grpc/transport.ts';
import { grpcAt } from '../test/leases/support/grpc.ts';

const asItIs = (frame) => frame;

function count(stream, decode = asItIs, encode = asItIs) {
  let bytes = 0;
  stream.on('data', (message) => {
    const { payload, frameType } = decode(message);
    bytes += payload.length;
    if (frameType === FrameType.GOAWAY)
      stream.write(encode({ payload: Buffer.from(`${bytes}`), frameType }), () => stream.end());
  });
}

/** With the hub's own TLS and HTTP/2 settings, which make it faster than a stock server. */
async function serveDirectly(certificate) {
  const [listener, transport] = [new TlsListener(), new Transport()];
  const encode = (frame) => Buffer.from(Frame.encode(frame).finish());
  transport.serveMessages('/jumpstarter.v1.RouterService/Stream', ({ stream }) => count(stream, Frame.decode, encode));
  listener.present(certificate);
  const port = await listener.listen({ listen: { host: '127.0.0.1', port: 0 } });
  listener.serve({ http2: (socket) => transport.accept(socket), http1: () => undefined });
  process.send(port);
}

process.on('disconnect', () => process.exit());
process.on('message', async ({ certificate, address, token, stall = 0 }) => {
  if (certificate) return serveDirectly(certificate);
  const stream = grpcAt(address, { authorization: `Bearer ${token}` }).stream();
  await sleep(stall * 1000);
  count(stream);
});

// The far end for bench/router.ts, in a process of its own. It answers a GOAWAY frame with the count of bytes before it.
import { setTimeout as sleep } from 'node:timers/promises';
import { Frame, FrameType } from '../generated/proto/jumpstarter/v1/router.ts';
import { TlsListener } from '../modules/leases/hub/grpc/listener.ts';
import { Transport } from '../modules/leases/hub/grpc/transport.ts';
import { grpcAt } from '../test/leases/support/grpc.ts';

function count(stream) {
  let bytes = 0;
  stream.on('data', ({ payload, frameType }) => {
    bytes += payload.length;
    if (frameType === FrameType.GOAWAY)
      stream.write({ payload: Buffer.from(`${bytes}`), frameType }, () => stream.end());
  });
}

/** The same on a bare stream, where each message follows five bytes that end in its length. */
function countOnWire(wire) {
  let [chunks, held, needed, bytes] = [[], 0, 5, 0];
  wire.stream.on('data', (chunk) => {
    chunks.push(chunk);
    if ((held += chunk.length) < needed) return;
    let rest = Buffer.concat(chunks);
    while (rest.length >= (needed = rest.length < 5 ? 5 : 5 + rest.readUInt32BE(1))) {
      const { payload, frameType } = Frame.decode(rest.subarray(5, needed));
      rest = rest.subarray(needed);
      bytes += payload.length;
      if (frameType !== FrameType.GOAWAY) continue;
      wire.send(Frame.encode({ payload: Buffer.from(`${bytes}`), frameType }).finish());
      wire.finish({ code: 'OK', details: '' });
    }
    [chunks, held] = [[rest], rest.length];
  });
}

/** With the hub's own TLS and HTTP/2 settings, which make it faster than a stock server. */
async function serveDirectly(certificate) {
  const [listener, transport] = [new TlsListener(), new Transport()];
  transport.serve('/jumpstarter.v1.RouterService/Stream', countOnWire);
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

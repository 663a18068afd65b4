// Sends the same frames through the router of a built hub and straight to a gRPC server, and reads the hub's memory.
import { fork } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { FrameType } from '../generated/proto/jumpstarter/v1/router.ts';
import { newLeasedLab, openStream } from '../test/leases/grpc/lab.ts';
import { addressOf, grpcAt } from '../test/leases/support/grpc.ts';
import { makeCertificate } from '../test/support/certificates.ts';
import { atTheEnd } from '../test/support/cleanup.ts';
import { startGrpcHub } from './grpc-hub.ts';
import { alternate, benchmark, median, printRatios } from './measuring.ts';
import { memoryOf } from './memory.ts';

const TARGET_RATIO = 0.5;
const MOST_GROWTH_MB = 150;
const ROUNDS = 5;
const STALL_SECONDS = 10;
const FRAME = { payload: randomBytes(64 * 1024) };
const FRAMES = 4096;

/** Megabytes a second, from the first frame until the receiver has confirmed the last. */
async function send(stream) {
  const began = performance.now();
  for (let sent = 0; sent < FRAMES; sent++) if (!stream.write(FRAME)) await once(stream, 'drain');
  stream.end({ frameType: FrameType.GOAWAY });
  const bytes = Number(String((await stream.next()).payload));
  if (bytes !== FRAMES * FRAME.payload.length) throw new Error(`${bytes} bytes arrived.`);
  return bytes / 1000 / (performance.now() - began);
}

await benchmark(async () => {
  const certificate = await makeCertificate('bench');
  const hub = await startGrpcHub(certificate);
  const lab = await newLeasedLab(hub, { duration: { seconds: 3600, nanos: 0 } });
  const receiver = fork(new URL('router-receiver.ts', import.meta.url));
  atTheEnd(() => receiver.kill());
  receiver.send({ certificate });
  const [port] = await once(receiver, 'message');

  const direct = () => send(grpcAt({ endpoint: `127.0.0.1:${port}`, ca: certificate.cert }).stream());
  const routed = async (stall) => {
    const { forClient, forExporter } = await lab.dial();
    receiver.send({ address: addressOf(hub), token: forExporter.routerToken, stall });
    return send(openStream(hub, forClient));
  };

  const before = memoryOf(hub.pid).now;
  const [baseline, measured] = (await alternate(ROUNDS, [direct, routed])).map(median);
  await routed(STALL_SECONDS);
  const { peak } = memoryOf(hub.pid);

  printRatios({
    'Router, MB/s, beside a direct stream': { measured, baseline, atLeast: TARGET_RATIO },
    [`The hub's growth, beside ${MOST_GROWTH_MB} MB`]: { measured: peak - before, baseline: MOST_GROWTH_MB, atMost: 1 },
  });
});

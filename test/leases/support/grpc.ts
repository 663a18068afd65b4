import { checkServerIdentity } from 'node:tls';
import { Client, credentials, Metadata, status } from '@grpc/grpc-js';
import { expect } from 'chai';
import { FLOW_WINDOW } from '../../../modules/leases/domain/tunnels.ts';
import { services } from '../../../modules/leases/hub/grpc/contract.ts';
import { atTheEnd } from '../../support/cleanup.ts';

/** For `startTestHub`: gRPC on a free loopback port. */
export const withGrpc = (settings = {}) => ({ grpc: { listen: { host: '127.0.0.1', port: 0 }, ...settings } });

/** The port of this one replica, whatever address it advertises. */
export const addressOf = (hub) => ({
  endpoint: `127.0.0.1:${hub.modules.leases.grpcPort}`,
  ca: hub.modules.leases.grpc.ca,
});

/**
 * A method for each RPC, on a connection of its own. Unary ones return a promise and the others grpc-js's stream. What a
 * request leaves out has its default, and a Buffer is sent as it is.
 */
export function grpcAt({ endpoint, ca }, headers = {}) {
  const options = {
    // Node takes no IP address as a server name, so the address is checked apart.
    'grpc.ssl_target_name_override': 'localhost',
    'grpc.use_local_subchannel_pool': 1,
    'grpc.enable_http_proxy': 0,
    'grpc.enable_retries': 0,
    'grpc-node.flow_control_window': FLOW_WINDOW,
  };
  const verify = { checkServerIdentity: (_, certificate) => checkServerIdentity('127.0.0.1', certificate) };
  const client = new Client(endpoint, credentials.createSsl(Buffer.from(ca), null, null, verify), options);
  atTheEnd(() => client.close());
  const metadata = new Metadata();
  for (const [name, value] of Object.entries(headers)) if (value !== undefined) metadata.set(name, value);

  const bind = (path, { requestType, responseType, requestStream, responseStream }) => {
    const encode = (message) =>
      Buffer.isBuffer(message) ? message : Buffer.from(requestType.encode(complete(requestType, message)).finish());
    const head = [path, encode, (bytes) => responseType.decode(bytes)];
    if (requestStream) return () => observed(client.makeBidiStreamRequest(...head, metadata));
    if (responseStream) return (request = {}) => observed(client.makeServerStreamRequest(...head, request, metadata));
    return (request = {}) =>
      new Promise((resolve, reject) => {
        client.makeUnaryRequest(...head, request, metadata, (error, reply) => (error ? reject(error) : resolve(reply)));
      });
  };
  const methods = Object.values(services).flatMap(({ fullName, methods }) =>
    Object.entries(methods).map(([key, method]) => [key, bind(`/${fullName}/${method.name}`, method)]),
  );
  return { ...Object.fromEntries(methods), close: () => client.close() };
}

export function complete(type, message) {
  return { ...type.decode(new Uint8Array()), ...message };
}

/** Adds `next()`, for one message at a time, and `ended`, a promise of the status. */
function observed(stream) {
  const ended = new Promise((resolve) => stream.on('error', () => undefined).on('status', resolve));
  let messages;
  const next = async () => (await (messages ??= stream.iterator({ destroyOnReturn: false })).next()).value;
  atTheEnd(() => stream.cancel());
  return Object.assign(stream, { next, ended });
}

/** Takes a unary call or a stream. */
export async function expectStatus(call, code, text = '') {
  const outcome = await (call.resume?.().ended ??
    call.then(
      () => ({ code: status.OK, details: '' }),
      (error) => error,
    ));
  expect(status[outcome.code], outcome.details ?? outcome.stack).to.equal(code);
  expect(outcome.details).to.include(text);
}

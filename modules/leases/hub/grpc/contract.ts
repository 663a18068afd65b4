// The types of an RPC's handler, derived from proto/.
import type { Duplex } from 'node:stream';
import { HealthDefinition } from '../../../../generated/proto/grpc/health/v1/health.ts';
import { ClientServiceDefinition } from '../../../../generated/proto/jumpstarter/client/v1/client.ts';
import { ControllerServiceDefinition } from '../../../../generated/proto/jumpstarter/v1/controller.ts';
import { RouterServiceDefinition } from '../../../../generated/proto/jumpstarter/v1/router.ts';
import type { DeviceIdentity } from '../authentication.ts';
import type { LeasesHub } from '../context.ts';
import type { Router } from '../tunnels/router.ts';

export const services = {
  client: ClientServiceDefinition,
  controller: ControllerServiceDefinition,
  router: RouterServiceDefinition,
  health: HealthDefinition,
};

export type ServiceName = keyof typeof services;

/** Who may call an RPC, and what its handler learns about them. */
export interface Callers {
  Client: DeviceIdentity;
  Exporter: DeviceIdentity;
  /** The router checks the token. */
  ticket: { token: string; isForwarded: boolean };
  anyone: undefined;
}

export interface Call<Request, Caller> {
  request: Request;
  caller: Caller;
  router: Router;
  /** Aborted when the call is over, for whatever reason. */
  signal: AbortSignal;
}

type Message<Codec> = Codec extends { decode(input: Uint8Array): infer Decoded } ? Decoded : never;

/** To refuse, throw a Problem. A stream in both directions is not decoded: its handler gets the bytes. */
type Handler<Method, Caller> = Method extends { requestStream: true }
  ? (call: Call<Duplex, Caller>, hub: LeasesHub) => Promise<void>
  : Method extends { requestType: infer In; responseType: infer Out; responseStream: infer IsStream }
    ? (
        call: Call<Message<In>, Caller>,
        hub: LeasesHub,
      ) => IsStream extends true ? AsyncIterable<Message<Out>> : Promise<Message<Out>>
    : never;

type Rpc<Method> = { [Kind in keyof Callers]: { allow: Kind; handle: Handler<Method, Callers[Kind]> } }[keyof Callers];
type Methods<Name extends ServiceName> = (typeof services)[Name]['methods'];

export type Service<Name extends ServiceName> = { [Key in keyof Methods<Name>]: Rpc<Methods<Name>[Key]> };

export type Rpcs = { [Name in ServiceName]: Service<Name> };

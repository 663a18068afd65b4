// What passes between a run and the thread that computes it. All of it must survive a structured clone.
import type { MessagePort } from 'node:worker_threads';
import type { ConnectionOptions, Message, Signer } from '../../../../../platform/adapters/prometheus/connection.ts';
import type { ClusterSelector } from '../../../../../platform/domain/matchers.ts';
import type { Repricing } from '../../../domain/pricing/rates.ts';
import type { HistoryStore } from '../../../domain/sizing/history-store.ts';
import type { WorkloadResult } from '../../../domain/sizing/recommend.ts';
import type { Rates } from '../../../domain/sizing/savings.ts';
import type { SizingRequest } from '../../../shared/size-cluster.ts';

export interface Order {
  /** For this run's calls. The run cancels the work by closing it. */
  port: MessagePort;
  source: SampleRecipe | StoreRecipe;
  request: Omit<SizingRequest, 'onProgress' | 'inputs'>;
}

export interface SampleRecipe {
  sample: string;
  registeredAt: number;
}

export interface StoreRecipe {
  connection: Omit<ConnectionOptions, 'url' | 'bearerToken' | 'sign' | 'gateway'> & {
    url: string;
    signer?: Omit<Signer, 'sign'>;
  };
  allowed: readonly string[];
  cluster: ClusterSelector;
}

/** What only the main thread has: the database, credentials that change, and the limit on a store's load. */
export interface StoreCalls extends HistoryStore {
  /** Waits until one more query may be sent, and gives the bearer token of that moment. */
  takeTurn(): Promise<string | undefined>;
  endTurn(): Promise<void>;
  sign(
    message: Omit<Message, 'url'> & { url: string },
  ): Promise<{ headers: Record<string, string> } | { error: string }>;
}

export interface RunCalls {
  prices(found: Rates | undefined): Promise<Repricing>;
  inputs: NonNullable<SizingRequest['inputs']>;
  deliver(workloads: WorkloadResult[]): Promise<void>;
}

export type Calls = StoreCalls & RunCalls;

/** A call that throws gets no answer: it ends the run, with the error as it was. */
export type FromThread =
  | { type: 'call'; id: number; name: keyof Calls; args: unknown[] }
  | { type: 'done'; warnings: string[] }
  | { type: 'failed'; error: Error; isSourceError: boolean };

export interface Answer {
  id: number;
  result: unknown;
}

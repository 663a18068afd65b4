import type { Hub } from './hub.ts';

export interface RetentionOptions {
  audit?: number;
}

export async function applyRetention(hub: Hub, stopping: AbortSignal): Promise<void> {}

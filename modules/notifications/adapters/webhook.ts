import { createHmac } from 'node:crypto';
import type { Message } from '../domain/message.ts';

const FORMAT_VERSION = 1;
const HEADERS = {
  event: 'X-Kerf-Event',
  delivery: 'X-Kerf-Delivery',
  timestamp: 'X-Kerf-Timestamp',
  signature: 'X-Kerf-Signature',
} as const;

/** The timestamp is in the body too, where the signature covers it and a receiver can trust it. */
export function webhookRequest(
  message: Message,
  secret: string | undefined,
  now: number,
): { body: string; headers: Record<string, string> } {
  const timestamp = Math.floor(now);
  const body = JSON.stringify({ version: FORMAT_VERSION, timestamp, ...message });
  const headers: Record<string, string> = {
    [HEADERS.event]: message.kind === 'event' ? message.event.type : message.kind,
    [HEADERS.delivery]: message.id,
    [HEADERS.timestamp]: String(timestamp),
  };
  if (secret) headers[HEADERS.signature] = `sha256=${createHmac('sha256', secret).update(body).digest('hex')}`;
  return { body, headers };
}

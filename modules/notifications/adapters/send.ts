import { STATUS_CODES } from 'node:http';
import type { NotificationChannelType } from '../../../generated/models.ts';
import type { Destinations } from '../../../platform/adapters/outbound/destinations.ts';
import { exchange, OutboundError, type OutboundResponse } from '../../../platform/adapters/outbound/http.ts';
import { through } from '../../../platform/adapters/outbound/proxy.ts';
import { MIB } from '../../../platform/domain/quantity.ts';
import { onOneLine, shorten } from '../../../platform/domain/text.ts';
import { hubUserAgent } from '../../fleet/domain/maintenance/user-agents.ts';
import { cardOf } from '../domain/card.ts';
import type { Message } from '../domain/message.ts';
import { resultOf, SEND_TIMEOUT, type Attempt } from '../domain/pacing.ts';
import { slackBody, teamsBody, webhookRequest } from './payloads.ts';

export interface Receiver {
  type: NotificationChannelType;
  url: URL;
  secret?: string;
}

export interface Sender {
  destinations: Destinations;
  version: string;
  now: number;
  signal?: AbortSignal;
}

/** One try. It throws only when `signal` is aborted. */
export async function send(receiver: Receiver, message: Message, sender: Sender): Promise<Attempt> {
  const { body, headers } = requestFor(receiver, message, sender.now);
  try {
    const response = await exchange(sender.destinations, {
      url: receiver.url,
      method: 'POST',
      headers: {
        'Content-Type': 'application/json; charset=utf-8',
        'User-Agent': hubUserAgent(sender.version),
        ...headers,
      },
      body,
      timeout: SEND_TIMEOUT,
      maxBytes: MIB,
      signal: sender.signal,
    });
    return readAnswer(receiver, response);
  } catch (error) {
    if (!(error instanceof OutboundError)) throw error;
    // These messages name the host at most.
    return {
      result: error.kind === 'network' || error.kind === 'timeout' ? 'unavailable' : 'rejected',
      error: `The request failed: ${shorten(onOneLine(error.message), 300)}.`,
    };
  }
}

function requestFor({ type, secret }: Receiver, message: Message, now: number): { body: string; headers?: object } {
  if (type === 'webhook') return webhookRequest(message, secret, now);
  return { body: JSON.stringify((type === 'slack' ? slackBody : teamsBody)(cardOf(message))) };
}

/** The body is not quoted, since error pages repeat the path. The exception is Slack's one-word reason. */
function readAnswer({ type, url }: Receiver, { status, headers, body, proxy }: OutboundResponse): Attempt {
  // A Teams connector answers 200 and names its real status in the text.
  const hidden = type === 'teams' && status === 200 ? /returned HTTP error (\d{3})/.exec(body)?.[1] : undefined;
  const httpStatus = Number(hidden ?? status);
  const result = resultOf(httpStatus);
  if (result === 'sent') return { result, httpStatus };

  const reason = type === 'slack' && /^[a-z_]{1,40}$/.test(body) && !url.href.includes(body) ? ` (${body})` : '';
  const advice = httpStatus >= 300 && httpStatus < 400 ? ' Redirects are not followed: give the final URL.' : '';
  const name = `${httpStatus} ${STATUS_CODES[httpStatus] ?? ''}`.trim();
  const error = `The receiver answered ${name}${reason}${through(proxy)}.${advice}`;
  return { result, httpStatus, error, retryAfter: headers['retry-after'] };
}

// A channel's URL and secret: checked, sealed, and opened again only to send.
import type { ChannelColumns, ChannelRow } from '../../../db/notifications/channels.ts';
import { DestinationRefused } from '../../../platform/adapters/outbound/destinations.ts';
import { UnreadableSecret } from '../../../platform/hub/secrets.ts';
import { send, type Receiver } from '../adapters/send.ts';
import { withLinks } from '../domain/links.ts';
import type { Message } from '../domain/message.ts';
import type { Attempt } from '../domain/pacing.ts';
import { hasAllowedScheme, HTTPS_ONLY, invalidNotification, maskUrl, parseChannelUrl } from '../domain/validate.ts';
import type { NotificationsHub } from './context.ts';

type Stored = Pick<ChannelRow, 'id' | 'type' | 'sealed_url' | 'sealed_secret'>;

export const channelContext = (id: string, field: 'url' | 'secret'): string => `notification channel ${id} ${field}`;
const allowsHttp = (hub: NotificationsHub): boolean => hub.options.allowHttp ?? false;

export function sealUrl(
  hub: NotificationsHub,
  id: string,
  text: string,
): Pick<ChannelColumns, 'masked_url' | 'sealed_url'> {
  const url = parseChannelUrl(text, allowsHttp(hub));
  try {
    hub.destinations.check(url);
  } catch (error) {
    if (error instanceof DestinationRefused) throw invalidNotification(`url is refused: ${error.message}.`);
    throw error;
  }
  return { masked_url: maskUrl(url), sealed_url: hub.secrets.seal(url.href, channelContext(id, 'url')) };
}

export function sealSecret(hub: NotificationsHub, id: string, secret: string | undefined): string | null {
  return secret === undefined ? null : hub.secrets.seal(secret, channelContext(id, 'secret'));
}

/** The error, if the channel was stored with another key. */
export function openReceiver(
  hub: NotificationsHub,
  { id, type, sealed_url, sealed_secret }: Stored,
): Receiver | UnreadableSecret {
  try {
    const url = new URL(hub.secrets.open(sealed_url ?? '', channelContext(id, 'url')));
    return {
      type,
      url,
      secret: sealed_secret ? hub.secrets.open(sealed_secret, channelContext(id, 'secret')) : undefined,
    };
  } catch (error) {
    if (error instanceof UnreadableSecret) return error;
    throw error;
  }
}

export async function sendTo(
  hub: NotificationsHub,
  channel: Stored,
  message: Message,
  { now, signal }: { now: number; signal?: AbortSignal },
): Promise<Attempt> {
  const receiver = openReceiver(hub, channel);
  // Worth a retry: the right key may come back, or the URL be entered again.
  if (receiver instanceof UnreadableSecret) return { result: 'unavailable', error: receiver.message };
  if (!hasAllowedScheme(receiver.url, allowsHttp(hub))) return { result: 'rejected', error: HTTPS_ONLY };
  const linked = hub.site.isPublic ? withLinks(message, hub.site.url) : message;
  return send(receiver, linked, { destinations: hub.destinations, version: hub.version, now, signal });
}

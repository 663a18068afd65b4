// What the contract's schemas cannot say about channels, rules and the digest. No message repeats a URL or a secret.
import type {
  NotificationChannelType,
  NotificationDigestInput,
  NotificationRuleInput,
} from '../../../generated/models.ts';
import { unique } from '../../../platform/domain/collections.ts';
import { isDnsLabel } from '../../../platform/domain/dns-label.ts';
import { parseGlob } from '../../../platform/domain/glob.ts';
import { Problem } from '../../../platform/domain/problem.ts';
import { isTimeZone } from '../../../platform/domain/time-zone.ts';

const MIN_SECRET = 16;

export const HTTPS_ONLY = 'url must start with https://, unless the hub is started with --notify-allow-http.';

export type RuleSettings = Required<Omit<NotificationRuleInput, 'reason'>>;
export type DigestSettings = Omit<NotificationDigestInput, 'reason'>;

export function invalidNotification(message: string): Problem {
  return new Problem(400, 'invalid_notification', message);
}

export function checkChannel(channel: { name: string; type: NotificationChannelType; secret?: string }): void {
  const { name, type, secret } = channel;
  if (!isDnsLabel(name)) {
    throw invalidNotification('name must be at most 63 lower-case letters, digits and inner hyphens.');
  }
  if (secret === undefined) return;
  if (type !== 'webhook') throw invalidNotification(`A ${type} channel takes no secret: only webhooks are signed.`);
  if (secret.length < MIN_SECRET) throw invalidNotification(`secret must have at least ${MIN_SECRET} characters.`);
}

export function parseChannelUrl(text: string, allowHttp: boolean): URL {
  if (!URL.canParse(text)) throw invalidNotification('url must be a URL such as https://hooks.example.com/allot.');
  const url = new URL(text);
  if (!hasAllowedScheme(url, allowHttp)) throw invalidNotification(HTTPS_ONLY);
  return url;
}

export function hasAllowedScheme({ protocol }: URL, allowHttp: boolean): boolean {
  return protocol === 'https:' || (allowHttp && protocol === 'http:');
}

/** For Slack and Teams, the rest of the URL is the credential. */
export function maskUrl(url: URL): string {
  return `${url.origin}/***`;
}

/** `channels` are the ids of those that exist. */
export function resolveRule(input: NotificationRuleInput, channels: readonly string[]): RuleSettings {
  const name = input.name.trim();
  if (!name) throw invalidNotification('name must not be blank.');
  return {
    name,
    enabled: input.enabled ?? true,
    eventTypes: unique(input.eventTypes),
    clusters: resolveGlobs('clusters', input.clusters),
    namespaces: resolveGlobs('namespaces', input.namespaces),
    channelIds: resolveChannelIds(input.channelIds, channels),
  };
}

export function resolveDigest(input: NotificationDigestInput, channels: readonly string[]): DigestSettings {
  const { enabled, weekday, time, timezone } = input;
  if (!isTimeZone(timezone)) throw invalidNotification('timezone must be an IANA name such as Europe/Berlin or UTC.');
  if (enabled && input.channelIds.length === 0) {
    throw invalidNotification('An enabled digest needs at least one entry in channelIds.');
  }
  return { enabled, weekday, time, timezone, channelIds: resolveChannelIds(input.channelIds, channels) };
}

function resolveGlobs(field: string, patterns: readonly string[] = []): string[] {
  const bad = patterns.findIndex((pattern) => !parseGlob(pattern));
  if (bad >= 0) throw invalidNotification(`${field}.${bad} is not a glob. Write a name, or use *, ? and [a-z].`);
  return unique(patterns);
}

function resolveChannelIds(given: readonly string[], channels: readonly string[]): string[] {
  const ids = unique(given.map((id) => id.toLowerCase()));
  const unknown = ids.find((id) => !channels.includes(id));
  if (unknown !== undefined) {
    throw invalidNotification(`There is no channel ${unknown}. GET /v1/admin/notifications/channels lists the ids.`);
  }
  return ids;
}

// A message in the format of each kind of channel.
import { createHmac } from 'node:crypto';
import { inBatches } from '../../../platform/domain/collections.ts';
import { shorten } from '../../../platform/domain/text.ts';
import type { Card, Line } from '../domain/card.ts';
import type { Message } from '../domain/message.ts';

/** Block Kit's limits, in characters. */
const MAX_HEADER = 150;
const MAX_SECTION = 3000;
/** Leaves room for the URL, and for every character to be escaped. */
const MAX_LINK_LABEL = 200;

const FORMAT_VERSION = 1;
const HEADERS = {
  event: 'X-Kerf-Event',
  delivery: 'X-Kerf-Delivery',
  timestamp: 'X-Kerf-Timestamp',
  signature: 'X-Kerf-Signature',
} as const;

export function slackBody({ title, sections, link }: Card): object {
  const blocks = [
    { type: 'header', text: plainText(shorten(title, MAX_HEADER)) },
    ...sections.flatMap(({ heading, lines }) => [...(heading ? [markup(`*${heading}*`)] : []), ...blocksOf(lines)]),
    ...(link ? [markup(markupOf({ text: 'Open in Allot', link }))] : []),
  ];
  // `text` is what a push notification shows.
  return { text: escape(title), mrkdwn: false, blocks };
}

/** Only a link needs markup. Everything else is sent as plain text, in which Slack finds no mention and no style. */
function blocksOf(lines: Line[]): object[] {
  const hasLinks = lines.some(({ link }) => link);
  const texts = lines.map((line) => (hasLinks ? markupOf(line) : line.text));
  return inBatches(texts, MAX_SECTION, (text) => text.length + 1)
    .map((batch) => batch.join('\n'))
    .map((text) => (hasLinks ? markup(text) : { type: 'section', text: plainText(text) }));
}

function markupOf({ text, link }: Line): string {
  const label = escape(shorten(text, MAX_LINK_LABEL));
  return link ? `<${escape(link.replaceAll('|', '%7C'))}|${label}>` : label;
}

function markup(text: string): object {
  return { type: 'section', text: { type: 'mrkdwn', text, verbatim: true } };
}

function plainText(text: string): object {
  return { type: 'plain_text', text, emoji: false };
}

function escape(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
}

export function teamsBody({ title, sections, link }: Card): object {
  const body = [
    paragraph({ text: title }, 'None', { weight: 'Bolder', size: 'Medium' }),
    ...sections.flatMap(({ heading, lines }) => [
      ...(heading ? [paragraph({ text: heading }, 'Medium', { weight: 'Bolder' })] : []),
      ...lines.map((line, index) => paragraph(line, index === 0 && !heading ? 'Medium' : 'None')),
    ]),
  ];
  const content = {
    $schema: 'http://adaptivecards.io/schemas/adaptive-card.json',
    type: 'AdaptiveCard',
    version: '1.4',
    body,
    actions: link && [{ type: 'Action.OpenUrl', title: 'Open in Allot', url: link }],
  };
  return { type: 'message', attachments: [{ contentType: 'application/vnd.microsoft.card.adaptive', content }] };
}

/** A TextRun shows its text as it is, where a TextBlock or a FactSet would read it as Markdown. */
function paragraph({ text, link }: Line, spacing: 'None' | 'Medium', style: object = {}): object {
  const selectAction = link && { type: 'Action.OpenUrl', url: link };
  return { type: 'RichTextBlock', spacing, inlines: [{ type: 'TextRun', text, selectAction, ...style }] };
}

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

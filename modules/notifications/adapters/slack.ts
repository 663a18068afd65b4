import { inBatches } from '../../../platform/domain/collections.ts';
import type { Card, Line } from '../domain/card.ts';
import { shorten } from '../../../platform/domain/text.ts';

/** Block Kit's limits, in characters. */
const MAX_HEADER = 150;
const MAX_SECTION = 3000;
/** Leaves room for the URL, and for every character to be escaped. */
const MAX_LINK_LABEL = 200;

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

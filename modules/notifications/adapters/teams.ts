import type { Card, Line } from '../domain/card.ts';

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

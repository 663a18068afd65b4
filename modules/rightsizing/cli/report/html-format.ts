// One page that needs nothing else: no script, no font and no request.
import { ResourceName, type WorkloadRecommendation } from '../../../../generated/models.ts';
import { dollars } from '../../../../platform/cli/terminal.ts';
import type { Usage } from '../../domain/sizing/usage-source.ts';
import { html, Markup } from './markup.ts';
import { apart, headline, pricesOf, remarks, tableOf, totalOf } from './readable-formats.ts';
import type { Report } from './report.ts';
import { usageChart } from './usage-chart.ts';

const STYLE = new Markup(`<style>
body { font: 15px/1.5 system-ui, sans-serif; color: #1c2430; background: #fff; max-width: 1180px; margin: 0 auto; padding: 24px }
h1 { margin: 0; font-size: 26px } h2 { margin: 32px 0 8px; font-size: 19px } h3 { margin: 20px 0 4px; font-size: 15px }
h1, h3, li, figcaption { overflow-wrap: anywhere }
p, dt, small, figcaption, th { color: #545f6e } small { font-size: 13px; font-weight: 400 }
dl, .charts { display: grid; gap: 12px 20px; grid-template-columns: repeat(auto-fit, minmax(220px, 1fr)) }
dl div { border: 1px solid #dde2e8; border-radius: 8px; padding: 12px 16px }
dd { margin: 0; font-size: 24px; font-weight: 600 } dd small { display: block }
dl div:first-child dd { color: #0b7a4b }
.table { overflow-x: auto } table { border-collapse: collapse; width: 100%; font-size: 13px }
th, td { padding: 6px 8px; border-bottom: 1px solid #dde2e8; text-align: left; font-variant-numeric: tabular-nums }
td:not(:first-child, :last-child) { white-space: nowrap } .right { text-align: right }
figure { margin: 0; font-size: 13px } section, tr { break-inside: avoid }
svg { width: 100% } text { font-size: 10px; fill: #545f6e } .grid { stroke: #dde2e8 } .usage { fill: #9cc0ee }
.current { stroke: #545f6e; stroke-width: 1.5; stroke-dasharray: 5 4 } .recommended { stroke: #0b7a4b; stroke-width: 2 }
</style>`);

export function toHtml(report: Report): string {
  const title = `Rightsizing report for ${report.cluster}`;
  const notes = [...remarks(report), ...report.warnings];
  return html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'" />
        <title>${title}</title>
        ${STYLE}
      </head>
      <body>
        <main>
          <h1>${title}</h1>
          <p>${headline(report)}. ${pricesOf(report)}.</p>
          <dl>${totals(report)}</dl>
          <h2>Workloads, by savings</h2>
          <div class="table" tabindex="0">${table(report)}</div>
          ${charts(report)}
          ${
            notes.length > 0
              ? html`<h2>Notes</h2>
                  <ul>
                    ${notes.map((note) => html`<li>${note}</li>`)}
                  </ul>`
              : ''
          }
        </main>
      </body>
    </html> `.text;
}

function totals(report: Report): Markup[] {
  const { savings, increases } = apart(report.all.map(({ recommendation }) => recommendation));
  const total = (name: string, figure: string, remark: string): Markup =>
    html`<div>
      <dt>${name}</dt>
      <dd>${figure}<small>${remark}</small></dd>
    </div>`;
  const requests = (name: string, resource: ResourceName, unit: string): Markup =>
    total(
      name,
      `${totalOf(report, resource, 'requested')} → ${totalOf(report, resource, 'recommended')} ${unit}`,
      `${totalOf(report, resource, 'used')} ${unit} in use`,
    );
  return [
    total('Savings a month', dollars(savings), 'from requests that can fall'),
    total('Needed increases a month', dollars(increases), 'for requests that must rise'),
    requests('CPU requests', 'cpu', 'cores'),
    requests('Memory requests', 'memory', 'GiB'),
  ];
}

function table(report: Report): Markup {
  const [columns, rows] = tableOf(report);
  const row = (cells: string[]): Markup =>
    html`<tr>
      ${cells.map((cell, index) => html`<td class="${columns[index]?.align ?? ''}">${cell}</td>`)}
    </tr>`;
  return html`<table>
    <thead>
      <tr>
        ${columns.map(({ title, align = '' }) => html`<th class="${align}">${title}</th>`)}
      </tr>
    </thead>
    <tbody>
      ${rows.map(row)}
    </tbody>
  </table>`;
}

function charts({ charted }: Report): Markup | string {
  if (!charted) return '';
  return html`<h2>Usage of the top workloads</h2>
    <p>
      Blue is the busiest pod. The dashed line is the request today, and the green line the advised one. Times are UTC.
    </p>
    ${charted.workloads.map((workload) => chartsOf(workload, charted.usage))}`;
}

function chartsOf(recommendation: WorkloadRecommendation, usage: Usage): Markup {
  const { workload, containers } = recommendation;
  const figures = containers.map((container) => {
    const signals = usage.of(workload).containers.get(container.name);
    return html`<div class="charts">
      ${ResourceName.map((resource) => usageChart(container, resource, signals?.[resource]))}
    </div>`;
  });
  return html`<section>
    <h3>
      ${workload.namespace}/${workload.name}
      <small>${workload.kind}, saves ${dollars(apart([recommendation]).savings)} a month</small>
    </h3>
    ${figures}
  </section>`;
}

// One container's use of one resource, beside its request today and as advised.
import type { ContainerRecommendation, ResourceName } from '../../../../generated/models.ts';
import { AMOUNT_PER_UNIT, GIB, MIB, parseQuantity } from '../../../../platform/domain/quantity.ts';
import { round } from '../../../../platform/domain/rounding.ts';
import { indexAt, type PodSeries } from '../../../../platform/domain/series.ts';
import { formatTime } from '../../../../platform/domain/time.ts';
import { requestChange, RESOURCE_TITLES } from '../../domain/explaining/amounts.ts';
import { html, type Markup } from './markup.ts';

const [WIDTH, HEIGHT] = [480, 150];
const PLOT = { left: 52, right: WIDTH - 4, top: 8, bottom: HEIGHT - 22 };
const MOST_BARS = 200;

export function usageChart(container: ContainerRecommendation, resource: ResourceName, series?: PodSeries): Markup {
  const title = `${RESOURCE_TITLES[resource]} of ${container.name}: ${requestChange(container, resource)}`;
  const span = series?.span();
  if (!series || !span)
    return html`<figure>
      <figcaption>${title}</figcaption>
      No data.
    </figure>`;

  const peaks = peaksOf(series, indexAt(series.grid, span.first), indexAt(series.grid, span.last));
  const requests = (['current', 'recommended'] as const).flatMap((which) => {
    const amount = parseQuantity(container[which].requests?.[resource] ?? '', resource);
    return amount ? { which, value: amount / AMOUNT_PER_UNIT[resource] } : [];
  });
  const top = Math.max(...peaks.filter(Number.isFinite), ...requests.map(({ value }) => value)) || 1;
  const x = (bar: number): number => round(PLOT.left + (bar / peaks.length) * (PLOT.right - PLOT.left), 1);
  const y = (value: number): number => round(PLOT.bottom - (value / top) * (PLOT.bottom - PLOT.top), 1);
  const bars = peaks.map((peak, bar) => (peak >= 0 ? `M${x(bar)} ${y(0)}V${y(peak)}H${x(bar + 1)}V${y(0)}` : ''));
  const across = (name: string, value: number): Markup =>
    html`<path class="${name}" d="M${PLOT.left} ${y(value)}H${PLOT.right}" />`;
  const label = (text: string, atX: number, atY: number, anchor: string): Markup =>
    html`<text x="${atX}" y="${atY}" text-anchor="${anchor}">${text}</text>`;

  return html`<figure>
    <figcaption>${title}</figcaption>
    <svg viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" aria-label="${title}">
      ${[0, top / 2, top].map((at) => [across('grid', at), label(amountOf(at, resource), PLOT.left - 6, y(at) + 4, 'end')])}
      <path class="usage" d="${bars.join('')}" />
      ${requests.map(({ which, value }) => across(which, value))}
      ${label(momentOf(span.first), PLOT.left, HEIGHT - 4, 'start')}
      ${label(momentOf(span.last), PLOT.right, HEIGHT - 4, 'end')}
    </svg>
  </figure>`;
}

/** The highest step of each stretch, so that no peak is lost. One without data has -Infinity. */
function peaksOf(series: PodSeries, first: number, last: number): number[] {
  const steps = last - first + 1;
  const peaks = new Array<number>(Math.min(steps, MOST_BARS)).fill(-Infinity);
  for (let step = 0; step < steps; step++) {
    const [bar, value] = [Math.floor((step * peaks.length) / steps), series.valueAt(first + step, 'max')];
    if (value > (peaks[bar] ?? 0)) peaks[bar] = value;
  }
  return peaks;
}

function amountOf(value: number, resource: ResourceName): string {
  if (value === 0) return '0';
  if (resource === 'cpu') return value < 1 ? `${Math.round(value * 1000)}m` : `${round(value, 1)}`;
  return value < GIB ? `${Math.round(value / MIB)}Mi` : `${round(value / GIB, 1)}Gi`;
}

function momentOf(time: number): string {
  return formatTime(time).slice(0, 16).replace('T', ' ');
}

import UPlot from 'uplot';
import { DAY } from '../../platform/domain/time.ts';

export const CHART_COLORS = ['blue', 'green', 'orange', 'purple', 'red', 'gray'] as const;

export interface Series {
  label: string;
  color: (typeof CHART_COLORS)[number];
  style?: 'line' | 'area' | 'dashed' | 'steps' | 'bars';
  /** In order of time, which is Unix seconds. `null` leaves a gap. */
  points: (readonly [time: number, value: number | null])[];
}

export interface ChartSpec {
  series: Series[];
  format: (value: number) => string;
  height?: number;
  /** Puts the ticks on powers of two, for bytes. */
  binary?: boolean;
  /** Each point stands for a UTC day or month. */
  bucket?: 'day' | 'month';
}

const FONT = "11px 'Inter Variable', system-ui, sans-serif";
const BINARY_STEPS = Array.from({ length: 60 }, (_, power) => 2 ** power);
const BUCKET_SECONDS = { day: DAY, month: 30 * DAY };
const BUCKET_STEPS = { day: [1, 2, 3, 5, 7, 15, 30, 60, 90, 180, 365], month: [30, 60, 90, 180, 365] };
const LEAST_SPAN = 600;

export function dataOf(series: Series[]): UPlot.AlignedData {
  if (series.length === 0) return [[]];
  return UPlot.join(series.map(({ points }) => [points.map(([time]) => time), points.map(([, value]) => value)]));
}

export function optionsOf(
  { series, format, height = 220, binary, bucket }: ChartSpec,
  element: HTMLElement,
): UPlot.Options {
  // A canvas knows nothing of custom properties, so the element resolves them.
  const resolve = (token: string, opacity = 1): string => {
    element.style.color = `var(--${token})`;
    return getComputedStyle(element).color.replace(')', `, ${opacity})`);
  };
  const axis = { font: FONT, stroke: resolve('muted'), ticks: { show: false } };
  const margin = bucket ? BUCKET_SECONDS[bucket] / 2 : 0;
  return {
    width: element.clientWidth,
    height,
    padding: [10, 20, 0, 0],
    legend: { show: false },
    cursor: { y: false, drag: { x: false, y: false }, points: { show: false } },
    scales: {
      x: { range: (_, from, to) => [Math.min(from - margin, to - LEAST_SPAN), to + margin] },
      y: { range: (_, least, most) => [Math.min(least * 1.08, 0), Math.max(most * 1.08, 0) || 1] },
    },
    tzDate: bucket && ((time) => UPlot.tzDate(new Date(time * 1000), 'Etc/UTC')),
    axes: [
      {
        ...axis,
        size: 26,
        space: 80,
        grid: { show: false },
        ...(bucket && { incrs: BUCKET_STEPS[bucket].map((days) => days * DAY) }),
        values: (...[, ticks]) => ticks.map((time) => tickLabel(time, bucket)),
      },
      {
        ...axis,
        size: 64,
        space: 36,
        grid: { stroke: resolve('line'), width: 1 },
        ...(binary && { incrs: BINARY_STEPS }),
        values: (_, ticks) => ticks.map(format),
      },
    ],
    series: [{}, ...series.map((one) => seriesOf(one, (opacity) => resolve(one.color, opacity)))],
  };
}

function seriesOf({ style = 'line', points }: Series, paint: (opacity?: number) => string): UPlot.Series {
  // One value alone makes no line.
  const isAlone = points.filter(([, value]) => value !== null).length === 1;
  const line = { stroke: paint(), width: 1.5, points: { show: isAlone, size: 7, fill: paint() } };
  switch (style) {
    case 'line':
      return line;
    case 'area':
      return { ...line, fill: paint(0.12) };
    case 'dashed':
      return { ...line, dash: [6, 4] };
    case 'steps':
      return { ...line, paths: UPlot.paths.stepped?.({ align: 1 }) };
    case 'bars':
      return { width: 0, fill: paint(0.85), points: { show: false }, paths: UPlot.paths.bars?.({ size: [0.7, 48] }) };
  }
}

function tickLabel(time: number, bucket: ChartSpec['bucket']): string {
  const date = new Date(time * 1000);
  const timeZone = bucket && 'UTC';
  if (bucket === 'month') return date.toLocaleDateString('en-US', { month: 'short', year: 'numeric', timeZone });
  if (bucket ?? date.getHours() + date.getMinutes() === 0) {
    return date.toLocaleDateString('en-US', { month: 'short', day: 'numeric', timeZone });
  }
  return date.toLocaleTimeString('en-US', { hour: '2-digit', minute: '2-digit', hourCycle: 'h23' });
}

import 'uplot/dist/uPlot.min.css';
import { useEffect, useEffectEvent, useRef, useState, type ReactNode } from 'react';
import UPlot from 'uplot';
import { CHART_COLORS, dataOf, optionsOf, type ChartSpec, type Series } from './chart-options.ts';
import { dateTime, utcDate } from './format.ts';
import { useTheme } from './theme.ts';

export type { Series };

interface Hover {
  time: number;
  values: (number | null | undefined)[];
  left: number;
  isPastMiddle: boolean;
}

/** Series over time. `label` says what it shows, for those who cannot see it. */
export function TimeChart({ label, ...spec }: ChartSpec & { label: string }): ReactNode {
  const holder = useRef<HTMLDivElement>(null);
  const [hover, setHover] = useState<Hover>();
  const theme = useTheme();
  const { series, format, height = 220, bucket } = spec;

  const draw = useEffectEvent((element: HTMLElement) => {
    const options = { ...optionsOf(spec, element), hooks: { setCursor: [(plot: UPlot) => setHover(hoverOf(plot))] } };
    return new UPlot(options, dataOf(series), element);
  });
  // Callers build their series while rendering, so only the content tells whether they have changed.
  const content = JSON.stringify(spec);
  useEffect(() => {
    const element = holder.current;
    if (!element) return undefined;
    const plot = draw(element);
    const observer = new ResizeObserver(() => plot.setSize({ width: element.clientWidth, height }));
    observer.observe(element);
    return () => {
      observer.disconnect();
      plot.destroy();
    };
  }, [content, theme, height]);

  return (
    <figure className="chart">
      <div ref={holder} role="img" aria-label={label} style={{ height }} />
      {hover && (
        <div className="chart-tip" data-flipped={hover.isPastMiddle} style={{ left: hover.left }}>
          <strong>{bucket ? utcDate(hover.time, bucket) : dateTime(hover.time)}</strong>
          {series.map((one, index) => {
            const value = hover.values[index];
            return (
              typeof value === 'number' && (
                <p key={one.label}>
                  <Key {...one} /> <span>{format(value)}</span>
                </p>
              )
            );
          })}
        </div>
      )}
      <figcaption>
        {series.map((one) => (
          <Key key={one.label} {...one} />
        ))}
      </figcaption>
    </figure>
  );
}

interface RankedProps extends Omit<ChartSpec, 'series'> {
  label: string;
  /** The largest first. */
  ranked: Omit<Series, 'color'>[];
}

/** Draws as many series as there are colours, and says so if that leaves some out. */
export function RankedChart({ ranked, ...chart }: RankedProps): ReactNode {
  const series = CHART_COLORS.flatMap((color, index) => {
    const one = ranked[index];
    return one ? [{ ...one, color }] : [];
  });
  return (
    <>
      <TimeChart {...chart} series={series} />
      {ranked.length > series.length && (
        <p className="sub">
          The {series.length} largest of {ranked.length}.
        </p>
      )}
    </>
  );
}

function Key({ label, color, style }: Series): ReactNode {
  return (
    <span className="chart-key">
      <i data-style={style} style={{ color: `var(--${color})` }} />
      {label}
    </span>
  );
}

function hoverOf({ cursor: { idx, left = 0 }, data: [times, ...columns], over }: UPlot): Hover | undefined {
  if (typeof idx !== 'number') return undefined;
  return {
    time: times[idx] ?? 0,
    // A series without a point at this time, such as a level, still has its last value.
    values: columns.map((column) => Array.from(column).findLast((value, index) => index <= idx && value !== undefined)),
    left: over.offsetLeft + left,
    isPastMiddle: left > over.clientWidth / 2,
  };
}

// The names under which prices are exported and read.

export const NODE_SERIES = {
  hourlyUSD: 'kerf_node_hourly_cost_usd',
  cpuCoreHourUSD: 'kerf_cpu_core_hourly_cost_usd',
  memoryGiBHourUSD: 'kerf_memory_gib_hourly_cost_usd',
  gpuHourUSD: 'kerf_gpu_hourly_cost_usd',
  gpus: 'kerf_node_gpus',
} as const;

export const CUR_SERIES = {
  lastReadOK: 'kerf_pricing_cur_last_read_ok',
  lastSuccess: 'kerf_pricing_cur_last_success_timestamp_seconds',
  rates: 'kerf_pricing_cur_rates',
  periodStart: 'kerf_pricing_cur_period_start_timestamp_seconds',
  periodEnd: 'kerf_pricing_cur_period_end_timestamp_seconds',
} as const;

export type NodeFigure = keyof typeof NODE_SERIES;

export const NODE_FIGURES = Object.keys(NODE_SERIES) as NodeFigure[];

/**
 * On every price that a hub exports, and no such series is read. Read back, a price would outlive its source, and a
 * scrape that sets `cluster` would pass it to another cluster.
 */
export const OWN_SERIES = { label: 'priced_by', value: 'allot' } as const;

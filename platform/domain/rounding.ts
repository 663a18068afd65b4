/** Rounds half away from zero, and never to -0. */
export function round(value: number, decimals: number): number {
  const scale = 10 ** decimals;
  return (Math.sign(value) * Math.round(Math.abs(value) * scale)) / scale + 0;
}

/** Rounds up to a multiple of `step`, forgiving float noise: 200 x 1.15 is 230, not the step after it. */
export function roundUp(value: number, step: number): number {
  return Math.ceil(value / step - 1e-6) * step + 0;
}

export function clamp(value: number, min: number, max: number): number {
  return Math.min(Math.max(value, min), max);
}

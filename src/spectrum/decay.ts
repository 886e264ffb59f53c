/** e^−x at every 512th from x = −1 to 16. */
const STEPS = new Float64Array(17 * 512 + 1).map((_, at) => Math.exp(1 - at / 512));

/** In f64, numbers of this size are 1/512 apart. So adding and subtracting it rounds to a 512th, quickly. */
const ROUNDER = 1.5 * 2 ** 43;

/**
 * e^−x, within two roundings. Seeding needs one for each cell, and where the table reaches this
 * takes a third of the time of `Math.exp`.
 */
export function decay(x: number): number {
  if (!(x >= -1 && x <= 16)) return Math.exp(-x);
  const rounded = x + ROUNDER - ROUNDER;
  // |r| ≤ 1/1024, where the series' next term is under 1e-17.
  const r = rounded - x;
  const square = r * r;
  const near = STEPS[(512 * rounded + 512) | 0];
  return near + near * (r + square * (1 / 2 + r * (1 / 6) + square * (1 / 24)));
}

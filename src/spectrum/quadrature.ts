/** Adaptive Gauss–Legendre quadrature, for integrals over frequency and over direction. */
import type { FrequencySpectrum } from "./wave-system.js";

/** The positive half of the eight-point rule on [−1, 1]. Source: Abramowitz and Stegun, 25.4. */
const NODES = [0.1834346424956498, 0.525532409916329, 0.7966664774136267, 0.9602898564975363];
const WEIGHTS = [0.362683783378362, 0.3137066458778873, 0.2223810344533745, 0.1012285362903763];

/** A panel is halved until that changes it by less than this share of the whole integral. */
const TOLERANCE = 1e-12;
/** Bounds the work on an integrand that never settles, such as noise. */
const MAX_HALVINGS = 2000;

function gauss(f: (x: number) => number, from: number, to: number): number {
  const middle = (from + to) / 2;
  const half = (to - from) / 2;
  let sum = 0;
  for (let node = 0; node < NODES.length; node++) {
    sum += WEIGHTS[node] * (f(middle - half * NODES[node]) + f(middle + half * NODES[node]));
  }
  return sum * half;
}

/**
 * ∫ f dx between finite limits, to about 1e-12 of ∫ |f| dx. The limits are never evaluated.
 *
 * @param breakpoints Where f has a jump, a corner or a narrow peak. Those outside are ignored.
 */
export function integrate(
  f: (x: number) => number,
  from: number,
  to: number,
  breakpoints: readonly number[] = [],
): number {
  const edges = [from, ...breakpoints.filter((x) => x > from && x < to).sort((a, b) => a - b), to];
  const panels = edges.slice(1).map((end, at) => [edges[at], end, gauss(f, edges[at], end)]);
  const limit = TOLERANCE * panels.reduce((sum, [, , estimate]) => sum + Math.abs(estimate), 0);
  const mostPanels = panels.length + 2 * MAX_HALVINGS;
  let total = 0;
  // The list grows as it is read, so wide panels are settled before narrow ones.
  for (const [start, end, estimate] of panels) {
    const middle = (start + end) / 2;
    const left = gauss(f, start, middle);
    const right = gauss(f, middle, end);
    if (Math.abs(left + right - estimate) > limit && panels.length < mostPanels) {
      panels.push([start, middle, left], [middle, end, right]);
    } else total += left + right;
  }
  return total;
}

/**
 * ∫ S(ω) weight(ω) dω. Without a weight it is the variance in m².
 *
 * @param from The lowest ω in rad/s.
 * @param to The highest. Where it is `Infinity`, the integrand must fall faster than 1/ω.
 */
export function integrateSpectrum(
  { density, peak, knots = [] }: FrequencySpectrum,
  weight: (omega: number) => number = () => 1,
  from = 0,
  to = Infinity,
): number {
  const f = (omega: number) => {
    const value = density(omega);
    return value === 0 ? 0 : value * weight(omega);
  };
  // Half-octaves from a sixteenth of the peak to 256 times it, so that no panel can miss it.
  const breakpoints = [...knots, ...Array.from({ length: 25 }, (_, n) => peak * 2 ** (n / 2 - 4))];
  if (to !== Infinity) return integrate(f, from, to, breakpoints);
  const tail = breakpoints.reduce((a, b) => Math.max(a, b), from);
  return integrate(f, from, tail, breakpoints) + integrate((u) => f(1 / u) / u ** 2, 0, 1 / tail);
}

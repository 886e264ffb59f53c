/**
 * D(θ) at one frequency, from what was measured there. The moments are
 *
 *     c1 = a1 + i b1 = ∫ D e^(iθ) dθ        c2 = a2 + i b2 = ∫ D e^(2iθ) dθ
 *
 * Their plain Fourier series goes negative for nearly every real record. The distribution of
 * maximum entropy (Lygre and Krogstad 1986) has the same moments and cannot:
 *
 *     D(θ) = (1 − |c1|²) (1 − |φ2|²) / (2π |1 − φ1 e^(−iθ) − φ2 e^(−2iθ)|²)
 *     φ2 = (c2 − c1²) / (1 − |c1|²)        φ1 = c1 − φ2 conj(c1)
 */
import { fractionAlong, intervalOf, padded } from "../spectra/table.js";
import { cosineLobe } from "./cosine.js";

type Distribution = (angle: number) => number;

/**
 * The largest |c1| and |φ2| that are used. At 1 the distribution is spikes of no width, and
 * beyond it none exists, though a buoy's rounded figures can say so.
 */
const MOST_FIRST = 0.999;
const MOST_SECOND = 0.95;

/** Where c2 is too extreme for c1, it gives way: the mean direction and the spread are kept. */
export function maximumEntropy(a1: number, b1: number, a2: number, b2: number): Distribution {
  const shrinkFirst = Math.min(1, MOST_FIRST / Math.hypot(a1, b1));
  const [re, im] = [a1 * shrinkFirst, b1 * shrinkFirst];
  const room = 1 - re * re - im * im;
  const [excessRe, excessIm] = [a2 - re * re + im * im, b2 - 2 * re * im];
  const gain = Math.min(1 / room, MOST_SECOND / Math.hypot(excessRe, excessIm));
  const [phi2Re, phi2Im] = [gain * excessRe, gain * excessIm];
  const phi1Re = re - phi2Re * re - phi2Im * im;
  const phi1Im = im - phi2Im * re + phi2Re * im;
  const scale = (room * (1 - phi2Re ** 2 - phi2Im ** 2)) / (2 * Math.PI);
  return (angle) => {
    // The denominator, turned by e^(iθ): e^(iθ) − φ1 − φ2 e^(−iθ).
    const cos = Math.cos(angle);
    const sin = Math.sin(angle);
    const x = cos - phi1Re - phi2Re * cos - phi2Im * sin;
    const y = sin - phi1Im - phi2Im * cos + phi2Re * sin;
    return scale / (x * x + y * y);
  };
}

/** With c1 alone: the cos-2s lobe that has it, with s = |c1| / (1 − |c1|). */
export function firstMomentLobe(a1: number, b1: number): Distribution {
  const length = Math.min(Math.hypot(a1, b1), MOST_FIRST);
  const lobe = cosineLobe(length / (1 - length));
  const mean = Math.atan2(b1, a1);
  return (angle) => lobe(angle - mean);
}

/**
 * A distribution through given weights, linear between them and normalised. Angles that cover a
 * sector fall to 0 one step beyond its sides. Weights that are all 0 favour no direction.
 *
 * @param angles In radians, rising, and less than a turn from first to last.
 */
export function sampledDistribution(
  angles: readonly number[],
  weights: readonly number[],
): Distribution {
  const turn = 2 * Math.PI;
  const first = angles[0];
  const wide = padded(angles);
  const [before, after] = [wide[0] + turn, wide[wide.length - 1]];
  const points = [...angles, ...(after < before ? [after, before] : []), first + turn];
  const values = [...weights, ...(after < before ? [0, 0] : []), weights[0]];
  let area = 0;
  for (let at = 1; at < points.length; at++) {
    area += ((values[at - 1] + values[at]) * (points[at] - points[at - 1])) / 2;
  }
  if (area === 0) return () => 1 / turn;
  return (angle) => {
    const x = angle - turn * Math.floor((angle - first) / turn);
    const at = intervalOf(points, x);
    const along = fractionAlong(points, at, x);
    return ((1 - along) * values[at] + along * values[at + 1]) / area;
  };
}

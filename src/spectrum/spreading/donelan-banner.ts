/**
 * Donelan, Hamilton and Hui (1985), with Banner's (1990) range for short waves. With x = ω / ωp:
 *
 *     D(θ) = β sech²(βθ) / (2 tanh πβ)
 *
 *     β = 1.24                           x < 0.56
 *         2.61 x^1.3                     x < 0.95
 *         2.28 x^−1.3                    x < 1.6
 *         10^(−0.4 + 0.8393 x^−1.134)    above
 */
import { decay } from "../decay.js";
import type { SpreadingModel } from "../model.js";
import { QUARTER_SAMPLERS, type Spreading } from "../wave-system.js";

/** The values of ω / ωp at which β jumps. */
export const DONELAN_BANNER_JOINS = [0.56, 0.95, 1.6] as const;

/** @param log ln x. */
function beta(x: number, log = Math.log(x)): number {
  if (x < DONELAN_BANNER_JOINS[0]) return 1.24;
  if (x < DONELAN_BANNER_JOINS[1]) return 2.61 * decay(-1.3 * log);
  if (x < DONELAN_BANNER_JOINS[2]) return 2.28 * decay(1.3 * log);
  return decay(Math.LN10 * (0.4 - 0.8393 * decay(1.134 * log)));
}

/** With f = exp(−2β|θ|), sech² βθ is 4f / (1 + f)². This is D over f / (1 + f)², given f at θ = π. */
const scaleOf = (width: number, behind: number) => (2 * width * (1 + behind)) / (1 - behind);

/**
 * Replaces each ring's ω with β. Each exponential waits for the one before, so the work is cut into
 * short loops, in which a processor overlaps several rings.
 */
function findWidths(rings: Float64Array, first: number, end: number, count: number, peak: number) {
  for (let at = first + count; at < end; at += 4 * count + 1) {
    if (rings[at + 3 * count] === 0) continue;
    rings[at] /= peak;
    rings[at + 1] = Math.log(rings[at]);
  }
  for (let at = first + count; at < end; at += 4 * count + 1) {
    if (rings[at + 3 * count] !== 0) rings[at] = beta(rings[at], rings[at + 1]);
  }
}

/** Puts f at a quarter turn after each β, and then the ring's scale. */
function findScales(rings: Float64Array, first: number, end: number, count: number): void {
  for (let at = first + count; at < end; at += 4 * count + 1) {
    const gain = rings[at + 3 * count];
    if (gain === 0) continue;
    const quarter = decay(Math.PI * rings[at]);
    rings[at + 1] = quarter;
    rings[at + 2] = gain * scaleOf(rings[at], quarter * quarter);
  }
}

/** A quarter turn multiplies or divides f by one factor, so four angles need one exponential. */
function sampleQuarters(rings: Float64Array, first: number, end: number, count: number): void {
  for (let ring = first; ring < end; ring += 4 * count + 1) {
    const width = rings[ring + count];
    const quarter = rings[ring + count + 1];
    const scale = rings[ring + count + 2];
    const half = quarter * quarter;
    if (rings[ring + 4 * count] === 0) continue;
    for (let at = ring; at < ring + count; at++) {
      // Neighbouring rings take the same branches, which a processor predicts. `Math.floor` is slower.
      let angle = rings[at];
      let turns = 0;
      for (; angle < 0; turns--) angle += Math.PI / 2;
      for (; angle >= Math.PI / 2; turns++) angle -= Math.PI / 2;
      const fall = decay(2 * width * angle);
      const top = scale * fall;
      rings[at + ((4 - turns) & 3) * count] = top / (1 + fall) ** 2;
      rings[at + ((1 - turns) & 3) * count] = (top * quarter) / (1 + fall * quarter) ** 2;
      rings[at + ((2 - turns) & 3) * count] = (top * half) / (fall + half) ** 2;
      rings[at + ((3 - turns) & 3) * count] = (top * quarter) / (fall + quarter) ** 2;
    }
  }
}

/** @param peak ωp in rad/s. */
export function donelanBanner(peak: number): Spreading {
  const spreading: Spreading = (omega) => {
    const width = beta(omega / peak);
    const scale = scaleOf(width, decay(2 * Math.PI * width));
    return (angle) => {
      const fall = decay(2 * width * Math.abs(angle));
      return (scale * fall) / (1 + fall) ** 2;
    };
  };
  QUARTER_SAMPLERS.set(spreading, (...rings) => {
    findWidths(...rings, peak);
    findScales(...rings);
    sampleQuarters(...rings);
  });
  return spreading;
}

export const DONELAN_BANNER = {
  kind: "formula",
  parameters: {},
  joins: DONELAN_BANNER_JOINS,
  build: ({ peak }) => donelanBanner(peak),
} satisfies SpreadingModel;

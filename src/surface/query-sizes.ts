/** How large the grids of `query-grids.ts` must be, from the aliases that each size would leave. */
import { QUERY_MODES } from "../config/schema.js";
import type { Modes } from "../spectrum/modes.js";
import { memoised } from "./memoised.js";
import { forEachPair, pairVariance } from "./pairs.js";

/** The share of a sea's height variance that its grids may get wrong: 0.5% of Hs, as an RMS. */
const ALLOWED_ERROR = 0.02 ** 2;
/**
 * A sea with few pairs is summed exactly, and moves onto grids only for a transition to or from a
 * larger one. Its answers then jump by the grids' error, so they are allowed only 0.01% of Hs.
 */
const SMALL_SEA_ERROR = 0.0004 ** 2;
/** A grid of this size or more takes most of a tick's time. */
const DEAR_GRID = 256;
/** So queries open one only if their RMS error would otherwise pass 0.8% of Hs. */
const DEAR_ERROR = 0.032 ** 2;
const SMALLEST_GRID = 16;
const LARGEST_GRID = 512;

/** The variance of a mode's error along one axis, over its own. A mode that does not fit is lost. */
export function aliasVariance(mode: number, size: number): number {
  return 2 * mode < size ? (mode / (size - mode)) ** 8 + (mode / (size + mode)) ** 8 : 1;
}

/** The same for a bound on the error and on its derivative: Σ |f / (f + n)|³ ≤ 2 ζ(3) (f / (1 − f))³. */
export function aliasBound(mode: number, size: number): number {
  return 2 * mode < size ? 2.41 * (mode / (size - mode)) ** 3 : 1;
}

/**
 * A size for each of a sea's cascades, or 0 for one that is too faint to need a grid. The grid that
 * errs most is doubled, until their errors together are allowed.
 *
 * @param dearError The share of the height variance that may be wrong before a grid of `DEAR_GRID` is opened.
 */
export function chooseSizes(seeded: readonly Modes[], dearError = DEAR_ERROR): number[] {
  let total = 0;
  let pairs = 0;
  // Errors along the two axes add, so each cascade's variance is tallied by its mode along either.
  const tallies = seeded.map((modes) => {
    const tally = new Float64Array(modes.reach + 1);
    forEachPair(modes, (x, z) => {
      const variance = pairVariance(modes, x, z);
      tally[Math.abs(x)] += variance;
      tally[z] += variance;
      total += variance;
      if (variance) pairs++;
    });
    return tally;
  });
  const aim = pairs > QUERY_MODES ? ALLOWED_ERROR : SMALL_SEA_ERROR;
  const sizes = seeded.map(() => 0);
  for (;;) {
    const errors = sizes.map((size, at) =>
      tallies[at].reduce((sum, variance, mode) => sum + variance * aliasVariance(mode, size), 0),
    );
    const worst = errors.indexOf(Math.max(...errors));
    const allowed = sizes[worst] < DEAR_GRID / 2 ? aim : dearError;
    const isEnough = errors.reduce((a, b) => a + b) <= allowed * total;
    if (isEnough || sizes[worst] === LARGEST_GRID) return sizes;
    sizes[worst] = 2 * sizes[worst] || SMALLEST_GRID;
  }
}

/** One choice of sizes. Its grids are kept apart from those of any other. */
export interface GridSizes {
  readonly name: string;
  of(seeded: readonly Modes[]): number[];
}

export const QUERY_SIZES: GridSizes = { name: "query", of: /* @__PURE__ */ memoised(chooseSizes) };

/** The grids that hulls read. A hull feels only a mean over its faces, so ripples need no large grid. */
import type { Modes } from "../../spectrum/modes.js";
import { memoised } from "../memoised.js";
import type { SplineWaves } from "../query-grids.js";
import { chooseSizes, type GridSizes, QUERY_SIZES } from "../query-sizes.js";
import { runningCascades } from "../state.js";
import type { SummedSurface } from "../surface.js";

/** The share of the height variance that may be wrong. Since Hs = 4σ, its RMS is 1.5% of Hs. */
const HULL_ERROR = 0.06 ** 2;
/** In m. A grid is made smaller only if its cells stay within this. */
const WIDEST_CELL = 0.25;

function chooseHullSizes(seeded: readonly Modes[]): number[] {
  const coarse = chooseSizes(seeded, HULL_ERROR);
  return QUERY_SIZES.of(seeded).map((size, at) =>
    seeded[at].patchSize / coarse[at] <= WIDEST_CELL ? coarse[at] : size,
  );
}

const HULL_SIZES: GridSizes = { name: "hull", of: /* @__PURE__ */ memoised(chooseHullSizes) };

/** Asking for these frees the grids that hulls had to themselves. */
const NO_SIZES: GridSizes = { name: "hull", of: (seeded) => seeded.map(() => 0) };

/** Hulls share the queries' grids, unless smaller ones will do. */
export function hullGrids(surface: SummedSurface, kind: "shape" | "orbit"): readonly SplineWaves[] {
  const areSmaller = runningCascades(surface.state).some(({ cascade }) =>
    cascade.parts.some(
      ({ seeded, member }) => HULL_SIZES.of(seeded)[member] < QUERY_SIZES.of(seeded)[member],
    ),
  );
  if (areSmaller) return surface.splines(kind, HULL_SIZES);
  surface.splines(kind, NO_SIZES);
  return surface.splines(kind, QUERY_SIZES);
}

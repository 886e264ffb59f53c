/**
 * Where a ray first crosses the surface. It marches through the layer that the waves can reach, in
 * steps too short for the steepest wave to close the gap, and bisects once the gap changes sign.
 */
import type { Vector3 } from "./point.js";
import { shoaledBudget } from "./query-error.js";
import type { SurfaceCursor } from "./site.js";
import type { SummedSurface } from "./surface.js";

export interface RayHit {
  /** In m along the ray. */
  distance: number;
  position: Vector3;
  /** The surface's, which points up from whichever side it is hit. */
  normal: Vector3;
}

/** No height, slope or stretch is taken to pass this many deviations, as 1 in 10⁹ would. */
const DEVIATIONS = 6;
/** Choppiness steepens a crest without limit. Steps allow for this factor. */
const STEEPENING = 4;
/** A crossing may be missed if the ray goes no further through than this part of the layer's height. */
const GRAZE = 1e-4;
/** Or if it is through for less than this part of the way that it has marched. */
const LEAST_STEP = 1e-4;
/** A level ray ends after this many metres. */
const HORIZON = 1e7;

/** @param direction Of unit length. */
export function castRay(
  surface: SummedSurface,
  cursor: SurfaceCursor,
  origin: readonly number[],
  direction: readonly number[],
  maxDistance: number,
): RayHit | null {
  const { ground, level } = surface;
  const { whole } = ground ? shoaledBudget(surface.budget(), ground, 0, 0) : surface.budget();
  const most = (bound: number, variance: number) =>
    Math.min(bound, DEVIATIONS * Math.sqrt(variance));
  const wake = surface.wake?.bounds() ?? { height: 0, slope: 0 };
  // The margin holds the grids' error, and gives a flat sea's layer two sides.
  const crest = 1.1 * most(whole.heightBound, whole.heightVariance) + wake.height + 1e-6;
  const squeezed = Math.max(1 / STEEPENING, 1 - most(whole.stretchBound, whole.stretchVariance));
  const slope = (most(whole.slopeBound, whole.slopeXX + whole.slopeZZ) + wake.slope) / squeezed;
  const closing = Math.abs(direction[1]) + slope * Math.hypot(direction[0], direction[2]);

  const along = (distance: number, axis: number) => origin[axis] + distance * direction[axis];
  const gapAt = (distance: number) =>
    along(distance, 1) - cursor.moveTo(along(distance, 0), along(distance, 2)).height();
  const edges = [-crest, crest].map((edge) => (level + edge - origin[1]) / direction[1]);
  const start = Math.max(0, Math.min(...edges));
  const end = Math.min(maxDistance, direction[1] ? Infinity : HORIZON, Math.max(...edges));
  if (!(start <= end)) return null;

  let [near, far] = [start, start];
  let gap = gapAt(start);
  const side = Math.sign(gap);
  while (side * gap > 0) {
    if (far === end) return null;
    const safe = Math.max(side * gap, GRAZE * crest) / closing;
    near = far;
    // The last term moves a ray that starts so far off that rounding would swallow the others.
    far = Math.min(end, far + Math.max(safe, LEAST_STEP * (far - start), 1e-15 * far));
    gap = gapAt(far);
  }
  while (far - near > 1e-9 + 1e-15 * far) {
    const middle = (near + far) / 2;
    if (side * gapAt(middle) > 0) near = middle;
    else far = middle;
  }
  gapAt(far);
  const position = [0, 1, 2].map((axis) => along(far, axis)) as Vector3;
  return { distance: far, position, normal: cursor.point().normal() };
}

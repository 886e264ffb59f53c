/**
 * Finds the undisplaced position q whose water lies at a world position x:
 *
 *     F(q) = q + D(q) − x = 0
 *
 * D is a gradient, so F is the gradient of a potential that grows without limit far from x. A
 * root therefore always exists, even where the surface folds, and descent on that potential finds
 * one. This is Newton's method, kept descending by a trust radius.
 */
import type { Moments } from "./moments.js";
import { SurfacePoint, type Waves } from "./point.js";

const MAX_EVALUATIONS = 100;
/** A residual of this many metres is rounding. */
const EXACT = 1e-13;
/** The least stretch that a step is computed with. */
const STRETCH_FLOOR = 1e-4;

/** A solver and its last answer. One is reused for every query, so a batch allocates nothing. */
export class Inversion {
  /** The root, in m. */
  qx = 0;
  qz = 0;
  /** The height there, in m. */
  height = 0;
  readonly #point = new SurfacePoint();

  /** @param tolerance A Newton step shorter than this, in m, is taken without evaluating again. */
  solve(waves: Waves, x: number, z: number, tolerance: number): this {
    const point = this.#point;
    // The unknown is q − x, which stays small however far x is from the origin.
    let ux = 0;
    let uz = 0;
    let stepX = 0;
    let stepZ = 0;
    let descent = 0;
    let radius = Infinity;
    for (let evaluations = 1; ; evaluations++) {
      waves.addTo(point.clear(), x + ux + stepX, z + uz + stepZ);
      const fx = ux + stepX + point.dx;
      const fz = uz + stepZ + point.dz;
      const ascent = fx * stepX + fz * stepZ;
      const last = evaluations === MAX_EVALUATIONS;
      if (ascent > descent / 2 && !last) {
        // The step ran well past the potential's lowest point along it: go back by the secant.
        const part = Math.max(0.1, descent / (descent + ascent));
        stepX *= part;
        stepZ *= part;
        descent *= part;
        radius = Math.sqrt(stepX * stepX + stepZ * stepZ);
        continue;
      }
      ux += stepX;
      uz += stepZ;
      const residual = Math.sqrt(fx * fx + fz * fz);
      if (residual <= EXACT || last) return this.#answer(x + ux, z + uz, 0, 0);

      // In a fold Newton's step would climb, so the stretches are raised until both are positive.
      const stretch = point.leastStretch();
      const raise = stretch < STRETCH_FLOOR ? Math.max(-stretch, STRETCH_FLOOR) - stretch : 0;
      const xx = 1 + point.dxx + raise;
      const zz = 1 + point.dzz + raise;
      const inverse = 1 / (xx * zz - point.dxz * point.dzx);
      stepX = (point.dxz * fz - zz * fx) * inverse;
      stepZ = (point.dzx * fx - xx * fz) * inverse;
      const length = Math.sqrt(stepX * stepX + stepZ * stepZ);
      if (length <= tolerance && raise === 0) return this.#answer(x + ux, z + uz, stepX, stepZ);

      if (evaluations === 1) radius = 1.5 * residual;
      if (length > radius) {
        stepX *= radius / length;
        stepZ *= radius / length;
        radius *= 1.5;
      }
      descent = -(fx * stepX + fz * stepZ);
    }
  }

  /** Takes a last step from (qx, qz), and follows the slope for its height. */
  #answer(qx: number, qz: number, stepX: number, stepZ: number): this {
    const point = this.#point;
    this.qx = qx + stepX;
    this.qz = qz + stepZ;
    this.height = point.height + point.hx * stepX + point.hz * stepZ;
    return this;
  }
}

const probe = new SurfacePoint();

/**
 * Whether another sheet of the surface lies over the same world position as the point `root`, at
 * q. Descent ends on a sheet with J > 0, so J alone would hide every fold. This looks both ways
 * along the direction of least stretch for water that has been carried back past the root.
 *
 * @param moments Those of `waves`: they set the distances to look at.
 */
export function liesUnderFold(
  waves: Waves,
  qx: number,
  qz: number,
  root: SurfacePoint,
  moments: Moments,
): boolean {
  const stretch = root.leastStretch();
  if (stretch <= 0) return true;
  // Beside a fold of depth ε the stretch is under 3ε, and ε is seldom above one deviation.
  const deviation = Math.sqrt(moments.stretchVariance);
  if (moments.stretchBound < 1 || stretch > 3 * deviation) return false;

  const angle = Math.atan2(-(root.dxz + root.dzx), root.dzz - root.dxx) / 2;
  const ex = Math.cos(angle);
  const ez = Math.sin(angle);
  const nearest = 0.2 * Math.sqrt(moments.stretchVariance / moments.curvatureVariance);
  const furthest = 4 * Math.sqrt(moments.shiftXX + moments.shiftZZ);
  for (let distance = nearest; distance < furthest; distance *= 1.25) {
    for (const offset of [distance, -distance]) {
      waves.addTo(probe.clear(), qx + offset * ex, qz + offset * ez);
      const carried = (probe.dx - root.dx) * ex + (probe.dz - root.dz) * ez;
      if (carried / offset <= -1) return true;
    }
  }
  return false;
}

/**
 * Finds the undisplaced position q whose water lies at a world position x:
 *
 *     F(q) = q + D(q) − x = 0
 *
 * D is a gradient, so F is the gradient of a potential that grows without limit far from x. A
 * root therefore always exists, even where the surface folds, and descent on that potential finds
 * one. This is Newton's method, kept descending by a trust radius.
 */
import type { ShoaledWaves } from "./ground.js";
import { SurfacePoint, type Waves } from "./point.js";

const MAX_EVALUATIONS = 100;
const HALVINGS = 40;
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
  /** False if the evaluations ran out first. */
  converged = true;
  readonly #point = new SurfacePoint();

  /**
   * @param tolerance A Newton step shorter than this, in m, is taken without evaluating again.
   * @param startX The first guess at q − x, in m.
   */
  solve(waves: Waves, x: number, z: number, tolerance: number, startX = 0, startZ = 0): this {
    const point = this.#point;
    // The unknown is q − x, which stays small however far x is from the origin.
    let ux = startX;
    let uz = startZ;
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
      this.converged = !last;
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

  /**
   * A ground's ramp s makes D no gradient, and beside a cliff descent can then circle. Held at any
   * one value σ it is a gradient again, and s(q) − σ changes sign from σ = 0 to 1: so this bisects.
   */
  bisect(waves: ShoaledWaves, x: number, z: number, tolerance: number): this {
    let [low, high] = [0, 1];
    for (let halvings = 0; halvings < HALVINGS; halvings++) {
      const middle = (low + high) / 2;
      this.solve(waves.heldAt(middle), x, z, tolerance);
      if (waves.rampAt(this.qx, this.qz) > middle) low = middle;
      else high = middle;
    }
    return this;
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

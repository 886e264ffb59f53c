/** A wake as queries read it: Catmull–Rom's spline through the heights of its cells. */
import type { Window } from "../surface/foam/step.js";
import { SurfacePoint, type WakeWaves, type Waves, type XZ } from "../surface/point.js";
import { onLattice, type WakeLayout } from "./planner.js";
import type { WakePlanes } from "./step.js";

/** A wake after a step. */
export interface WakeInstant {
  readonly planes: WakePlanes;
  readonly window: Window;
  /** In s: that step's length, and that of the tick that it ended. */
  readonly dt: number;
  readonly tick: number;
  /** In m/s. */
  readonly current: XZ;
}

/** Along one axis: the most that the spline can pass its cells by, and its slope their differences. */
const [OVERSHOOT, STEEPENING] = [1.25, 1.5];

/**
 * In s. A hull feels its own waves up to a tick late, which pumps its bobbing in proportion to that
 * delay. The default damping outweighs it up to this tick, and after a longer one hulls feel less.
 */
const LONGEST_FELT = 1 / 20;

export class SplineWake implements WakeWaves {
  readonly #layout: WakeLayout;
  /** The four cells' weights along x and along z, and then the weights' derivatives. */
  readonly #weights = new Float64Array(16);
  readonly #point = new SurfacePoint();
  #now: WakeInstant | undefined;
  #bounds: ReturnType<WakeWaves["bounds"]> | undefined;

  readonly shape: Waves = {
    addTo: (point, qx, qz) => this.#add(point, "heights", qx, qz),
  };

  /** The rise over the last step, as the water that the current carries sees it. */
  readonly orbit: Waves = {
    addTo: (point, qx, qz) => {
      const rise = this.heightAt(qx, qz) - this.#read("oldHeights", qx, qz).height;
      if (this.#now) point.height += rise / this.#now.dt;
    },
  };

  readonly rate: Waves = {
    addTo: (point, qx, qz) => {
      const [u, w] = this.#now?.current ?? [0, 0];
      const { hx, hz } = this.#read("heights", qx, qz);
      point.height -= u * hx + w * hz;
      this.orbit.addTo(point, qx, qz);
    },
  };

  constructor(layout: WakeLayout) {
    this.#layout = layout;
  }

  /** Undefined is still water. */
  set now(instant: WakeInstant | undefined) {
    this.#now = instant;
    this.#bounds = undefined;
  }

  get felt(): number {
    return Math.min(1, LONGEST_FELT / (this.#now?.tick ?? 0));
  }

  /** The wake as it is now, which later steps leave alone. */
  snapshot(): Waves {
    const copy = new SplineWake(this.#layout);
    if (this.#now) {
      const { planes } = this.#now;
      const heights = planes.heights.slice(0, planes.stride * this.#layout.size);
      copy.now = { ...this.#now, planes: { ...planes, heights } };
    }
    return copy.shape;
  }

  heightAt(qx: number, qz: number): number {
    return this.#read("heights", qx, qz).height;
  }

  bounds(): ReturnType<WakeWaves["bounds"]> {
    if (!this.#now) return { height: 0, slope: 0 };
    this.#bounds ??= boundsOf(this.#now.planes, this.#layout);
    return this.#bounds;
  }

  #read(plane: "heights" | "oldHeights", qx: number, qz: number): SurfacePoint {
    this.#add(this.#point.clear(), plane, qx, qz);
    return this.#point;
  }

  #add(point: SurfacePoint, plane: "heights" | "oldHeights", qx: number, qz: number): void {
    if (!this.#now) return;
    const { size, cell } = this.#layout;
    const { planes, window } = this.#now;
    const u = onLattice(qx, window.corner[0], cell);
    const v = onLattice(qz, window.corner[1], cell);
    // The outermost cells are always zero.
    if (!(u > 0 && u < size - 1 && v > 0 && v < size - 1)) return;
    const weights = this.#weights;
    const left = this.#weigh(0, u) + (window.index[0] & (size - 1));
    const top = this.#weigh(4, v) + (window.index[1] & (size - 1));
    const cells = planes[plane];
    for (let j = 0; j < 4; j++) {
      const row = ((top + j) & (size - 1)) * planes.stride;
      let height = 0;
      let rise = 0;
      for (let i = 0; i < 4; i++) {
        const value = cells[row + ((left + i) & (size - 1))];
        height += weights[i] * value;
        rise += weights[8 + i] * value;
      }
      point.height += weights[4 + j] * height;
      point.hx += (weights[4 + j] * rise) / cell;
      point.hz += (weights[12 + j] * height) / cell;
    }
  }

  /** Fills one axis's weights, and returns the first of their cells. */
  #weigh(at: number, place: number): number {
    const weights = this.#weights;
    const whole = Math.floor(place);
    const t = place - whole;
    const s = 1 - t;
    weights[at] = -0.5 * t * s * s;
    weights[at + 1] = 1 + t * t * (1.5 * t - 2.5);
    weights[at + 2] = 1 + s * s * (1.5 * s - 2.5);
    weights[at + 3] = -0.5 * s * t * t;
    weights[at + 8] = s * (1.5 * t - 0.5);
    weights[at + 9] = t * (4.5 * t - 5);
    weights[at + 10] = s * (5 - 4.5 * s);
    weights[at + 11] = t * (0.5 - 1.5 * s);
    return whole - 1;
  }
}

function boundsOf({ heights, stride }: WakePlanes, { size, cell }: WakeLayout) {
  let [height, rise] = [0, 0];
  for (let z = 0; z < size; z++) {
    const next = (((z + 1) & (size - 1)) - z) * stride;
    for (let at = z * stride; at < z * stride + size; at++) {
      const own = heights[at];
      height = Math.max(height, Math.abs(own));
      rise = Math.max(rise, Math.abs(heights[at + 1] - own), Math.abs(heights[at + next] - own));
    }
  }
  return {
    height: OVERSHOOT ** 2 * height,
    slope: (Math.SQRT2 * OVERSHOOT * STEEPENING * rise) / cell,
  };
}

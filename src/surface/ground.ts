/**
 * The ground under the sea, and the ramp that fades waves toward the shoreline. With b the
 * bilinear ground height at the undisplaced position q:
 *
 *     t = clamp((level − b) / shoalDepth, 0, 1)        s = t² (3 − 2t)
 *     position = (qx + s dx, level + s height, qz + s dz)
 *
 * This is a display effect. No wave slows, turns, steepens or breaks.
 */
import { SurfacePoint, type Waves } from "./point.js";

/** Heights on a rectangle, in m in the sea's own frame. Its edges carry on outward for ever. */
export interface GroundGrid {
  /** Where `heights[0]` lies. */
  readonly corner: readonly [number, number];
  /** The distance between neighbouring heights, along x and z. */
  readonly spacing: readonly [number, number];
  /** The number of heights along x, and along z: 2 or more. */
  readonly columns: number;
  readonly rows: number;
  /** The ground's y, with index z·columns + x. Do not change them: `setGround` replaces them. */
  readonly heights: Float32Array;
}

/** A grid under a water level. Whenever any of it changes, the ocean makes a new one. */
export interface Ground extends GroundGrid {
  /** The height y of still water, in m. */
  readonly level: number;
  /** The depth in m at and below which waves are whole. */
  readonly shoalDepth: number;
}

/** The ramp s at one place, and its gradient in 1/m. */
export class Ramp {
  value = 1;
  alongX = 0;
  alongZ = 0;
  /** ∂s/∂level in 1/m. */
  perLevel = 0;
  /** The ground's y there, in m. */
  bed = 0;

  /** Reads it at an undisplaced position in m, in the sea's own frame. */
  read(ground: Ground, qx: number, qz: number): this {
    const { corner, spacing, columns, rows, heights, level, shoalDepth } = ground;
    const freeX = (qx - corner[0]) / spacing[0];
    const freeZ = (qz - corner[1]) / spacing[1];
    const x = Math.max(0, Math.min(columns - 1, freeX));
    const z = Math.max(0, Math.min(rows - 1, freeZ));
    const column = Math.min(columns - 2, Math.floor(x));
    const row = Math.min(rows - 2, Math.floor(z));
    const u = x - column;
    const v = z - row;
    const near = row * columns + column;
    const riseX = heights[near + 1] - heights[near];
    const riseZ = heights[near + columns] - heights[near];
    const twist = heights[near + columns + 1] - heights[near] - riseX - riseZ;
    const bed = heights[near] + u * riseX + v * (riseZ + u * twist);

    const t = Math.max(0, Math.min(1, (level - bed) / shoalDepth));
    const perRise = (-6 * t * (1 - t)) / shoalDepth;
    this.bed = bed;
    this.perLevel = -perRise;
    this.value = t * t * (3 - 2 * t);
    this.alongX = x === freeX ? (perRise * (riseX + v * twist)) / spacing[0] : 0;
    this.alongZ = z === freeZ ? (perRise * (riseZ + u * twist)) / spacing[1] : 0;
    return this;
  }

  /** Fades a point's waves, by the product rule. Afterwards `dxz` and `dzx` differ. */
  fade(point: SurfacePoint): SurfacePoint {
    const { value, alongX, alongZ } = this;
    point.hx = value * point.hx + alongX * point.height;
    point.hz = value * point.hz + alongZ * point.height;
    point.dxx = value * point.dxx + alongX * point.dx;
    point.dxz = value * point.dxz + alongZ * point.dx;
    point.dzx = value * point.dzx + alongX * point.dz;
    point.dzz = value * point.dzz + alongZ * point.dz;
    point.height *= value;
    point.dx *= value;
    point.dz *= value;
    return point;
  }
}

/** Waves, or their motion, as they are over a ground. */
export class ShoaledWaves implements Waves {
  readonly #waves: Waves;
  readonly #ground: Ground;
  readonly #ramp = new Ramp();
  readonly #own = new SurfacePoint();

  constructor(waves: Waves, ground: Ground) {
    this.#waves = waves;
    this.#ground = ground;
  }

  addTo(point: SurfacePoint, qx: number, qz: number): void {
    const ramp = this.#ramp.read(this.#ground, qx, qz);
    if (ramp.value === 0) return;
    this.#waves.addTo(this.#own.clear(), qx, qz);
    point.add(ramp.fade(this.#own));
  }

  rampAt(qx: number, qz: number): number {
    return this.#ramp.read(this.#ground, qx, qz).value;
  }

  /** The waves as they would be if the ramp had one value everywhere. */
  heldAt(value: number): Waves {
    const ramp = new Ramp();
    ramp.value = value;
    return {
      addTo: (point, qx, qz) => {
        this.#waves.addTo(this.#own.clear(), qx, qz);
        point.add(ramp.fade(this.#own));
      },
    };
  }
}

/** What a level that rises at `rate` m/s adds to the velocity of open-water waves, by moving the ramp. */
export function rampMotion(waves: Waves, ground: Ground, rate: number): Waves {
  const [ramp, own] = [new Ramp(), new SurfacePoint()];
  return {
    addTo(point, qx, qz) {
      ramp.value = rate * ramp.read(ground, qx, qz).perLevel;
      waves.addTo(own.clear(), qx, qz);
      point.add(ramp.fade(own));
    },
  };
}

const steepest = new WeakMap<Ground, number>();

/** A bound in 1/m on the ramp's gradient anywhere: ds/dt is at most 3/2. */
export function steepestRamp(ground: Ground): number {
  let bound = steepest.get(ground);
  if (bound === undefined) {
    bound = steepestInRows(ground, 0, ground.rows - 1);
    steepest.set(ground, bound);
  }
  return bound;
}

/**
 * Saves `steepestRamp` a search of the whole of an edited ground, unless the edit eased its steepest
 * place. The two differ only in the rows from `top` to before `bottom`.
 */
export function carrySteepest(before: Ground, after: Ground, top: number, bottom: number): void {
  const known = steepest.get(before);
  if (known === undefined) return;
  const [was, is] = [before, after].map((ground) =>
    steepestInRows(ground, Math.max(top - 1, 0), Math.min(bottom, ground.rows - 1)),
  );
  if (was < known || is >= known) steepest.set(after, Math.max(known, is));
}

/** That bound between two rows of heights. */
function steepestInRows(ground: Ground, first: number, last: number): number {
  const { spacing, columns, heights, level, shoalDepth } = ground;
  let squared = 0;
  for (let row = first; row < last; row++) {
    for (let near = row * columns; near < (row + 1) * columns - 1; near++) {
      const a = heights[near];
      const b = heights[near + 1];
      const c = heights[near + columns];
      const d = heights[near + columns + 1];
      if (Math.min(a, b, c, d) >= level || Math.max(a, b, c, d) <= level - shoalDepth) continue;
      const slopeX = Math.max(Math.abs(b - a), Math.abs(d - c)) / spacing[0];
      const slopeZ = Math.max(Math.abs(c - a), Math.abs(d - b)) / spacing[1];
      squared = Math.max(squared, slopeX * slopeX + slopeZ * slopeZ);
    }
  }
  return (1.5 * Math.sqrt(squared)) / shoalDepth;
}

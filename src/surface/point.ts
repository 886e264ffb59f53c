/** The surface at one undisplaced position q, as the sum that every kind of wave adds to. */

/**
 * The point sits at (qx + dx, height, qz + dz), in m. The rest are derivatives along q: `dxz` is
 * ∂dx/∂qz and `dzx` is ∂dz/∂qx. For linear waves those two are equal.
 */
export class SurfacePoint {
  height = 0;
  dx = 0;
  dz = 0;
  hx = 0;
  hz = 0;
  dxx = 0;
  dzz = 0;
  dxz = 0;
  dzx = 0;

  /** Back to still water. */
  clear(): this {
    this.height = this.dx = this.dz = this.hx = this.hz = 0;
    this.dxx = this.dzz = this.dxz = this.dzx = 0;
    return this;
  }

  add(other: SurfacePoint): void {
    this.height += other.height;
    this.dx += other.dx;
    this.dz += other.dz;
    this.hx += other.hx;
    this.hz += other.hz;
    this.dxx += other.dxx;
    this.dzz += other.dzz;
    this.dxz += other.dxz;
    this.dzx += other.dzx;
  }

  /** J, the area that a unit square of q covers once displaced. J ≤ 0 is a fold. */
  jacobian(): number {
    return (1 + this.dxx) * (1 + this.dzz) - this.dxz * this.dzx;
  }

  /** The smaller principal stretch of the displacement: 1 on still water, ≤ 0 in a fold. */
  leastStretch(): number {
    const split = (this.dxx - this.dzz) / 2;
    const shear = (this.dxz + this.dzx) / 2;
    return 1 + (this.dxx + this.dzz) / 2 - Math.sqrt(split * split + shear * shear);
  }

  /** ∂position/∂qx and ∂position/∂qz. */
  tangents(): [Vector3, Vector3] {
    return [
      [1 + this.dxx, this.hx, this.dzx],
      [this.dxz, this.hz, 1 + this.dzz],
    ];
  }

  /** The unit normal. It points down inside a fold, and up at a cusp, where there is none. */
  normal(): Vector3 {
    const x = this.hz * this.dzx - (1 + this.dzz) * this.hx;
    const y = this.jacobian();
    const z = this.hx * this.dxz - (1 + this.dxx) * this.hz;
    const length = Math.sqrt(x * x + y * y + z * z);
    return length === 0 ? [0, 1, 0] : [x / length, y / length, z / length];
  }
}

/** A horizontal position or vector. */
export type XZ = readonly [x: number, z: number];

/** x, y (up), z. */
export type Vector3 = [number, number, number];

/** Waves at one instant. */
export interface Waves {
  /** Adds them to `point`, at the undisplaced position (qx, qz) in m. */
  addTo(point: SurfacePoint, qx: number, qz: number): void;
}

/** Several kinds of wave as one. */
export function sumOf(parts: readonly Waves[]): Waves {
  return parts.length === 1 ? parts[0] : new WaveSum(parts);
}

class WaveSum implements Waves {
  readonly #parts: readonly Waves[];

  constructor(parts: readonly Waves[]) {
    this.#parts = parts;
  }

  addTo(point: SurfacePoint, qx: number, qz: number): void {
    for (const part of this.#parts) part.addTo(point, qx, qz);
  }
}

/** Waves and their motion at one instant. Only `height`, `dx` and `dz` of a motion are read. */
export interface MovingWaves {
  readonly shape: Waves;
  /** ∂/∂t of the shape at fixed q, in m/s. */
  readonly rate: Waves;
  /** Linear theory's orbital velocity in m/s, whatever the choppiness, without the current. */
  readonly orbit: Waves;
}

/** The waves of a wake, at its last tick. They move water only up and down. */
export interface WakeWaves extends MovingWaves {
  /** The share of it that hulls feel. */
  readonly felt: number;
  /** In m, at an undisplaced position, before a ground fades it. */
  heightAt(qx: number, qz: number): number;
  /** The most that its height in m, and its slope, can be. */
  bounds(): { readonly height: number; readonly slope: number };
}

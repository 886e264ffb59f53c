/** A cascade's fields between its cells, by bilinear interpolation. They repeat with the patch. */
import type { Fields } from "../spectrum/fields.js";
import type { Modes } from "../spectrum/modes.js";
import type { SurfacePoint, Waves } from "./point.js";

/** One cascade's grids. */
export interface Grid extends Pick<Modes, "size" | "patchSize"> {
  /** Cell (x, z) has index z·stride + x. */
  readonly stride: number;
  readonly fields: Readonly<Fields>;
}

/**
 * Height and displacement, with the derivatives of the interpolation itself. Newton's method
 * needs just those, and they come from the same twelve numbers.
 */
export class GridPosition implements Waves {
  readonly #size: number;
  readonly #stride: number;
  readonly #cellsPerMetre: number;
  readonly #fields: Fields;

  constructor({ size, stride, patchSize, fields }: Grid) {
    this.#stride = stride;
    this.#size = size;
    this.#cellsPerMetre = size / patchSize;
    this.#fields = fields;
  }

  addTo(point: SurfacePoint, qx: number, qz: number): void {
    const size = this.#size;
    const scale = this.#cellsPerMetre;
    const { height, dx, dz } = this.#fields;
    const column = Math.floor(qx * scale);
    const row = Math.floor(qz * scale);
    const u = qx * scale - column;
    const v = qz * scale - row;
    const left = column & (size - 1);
    const right = (left + 1) & (size - 1);
    const near = (row & (size - 1)) * this.#stride;
    const far = ((row + 1) & (size - 1)) * this.#stride;
    const a = near + left;
    const b = near + right;
    const c = far + left;
    const d = far + right;

    let twist = height[d] - height[c] - height[b] + height[a];
    let alongZ = height[c] - height[a] + u * twist;
    point.height += height[a] + u * (height[b] - height[a]) + v * alongZ;
    point.hx += scale * (height[b] - height[a] + v * twist);
    point.hz += scale * alongZ;

    twist = dx[d] - dx[c] - dx[b] + dx[a];
    alongZ = dx[c] - dx[a] + u * twist;
    point.dx += dx[a] + u * (dx[b] - dx[a]) + v * alongZ;
    point.dxx += scale * (dx[b] - dx[a] + v * twist);
    point.dxz += scale * alongZ;

    twist = dz[d] - dz[c] - dz[b] + dz[a];
    alongZ = dz[c] - dz[a] + u * twist;
    point.dz += dz[a] + u * (dz[b] - dz[a]) + v * alongZ;
    point.dzx += scale * (dz[b] - dz[a] + v * twist);
    point.dzz += scale * alongZ;
  }
}

/** All eight fields, each interpolated. These derivatives are continuous, and exact at a cell. */
export class GridWaves implements Waves {
  readonly #grid: Grid;

  constructor(grid: Grid) {
    this.#grid = grid;
  }

  addTo(point: SurfacePoint, qx: number, qz: number): void {
    const grid = this.#grid;
    const { size, patchSize, fields } = grid;
    const x = qx * (size / patchSize);
    const z = qz * (size / patchSize);
    const shear = bilinear(fields.dxz, grid, x, z);
    point.height += bilinear(fields.height, grid, x, z);
    point.dx += bilinear(fields.dx, grid, x, z);
    point.dz += bilinear(fields.dz, grid, x, z);
    point.hx += bilinear(fields.hx, grid, x, z);
    point.hz += bilinear(fields.hz, grid, x, z);
    point.dxx += bilinear(fields.dxx, grid, x, z);
    point.dzz += bilinear(fields.dzz, grid, x, z);
    point.dxz += shear;
    point.dzx += shear;
  }
}

/** A periodic field at (x, z), in cells. */
function bilinear(field: ArrayLike<number>, { size, stride }: Grid, x: number, z: number): number {
  const column = Math.floor(x);
  const row = Math.floor(z);
  const left = column & (size - 1);
  const right = (left + 1) & (size - 1);
  const near = (row & (size - 1)) * stride;
  const far = ((row + 1) & (size - 1)) * stride;
  const nearValue = field[near + left] + (x - column) * (field[near + right] - field[near + left]);
  const farValue = field[far + left] + (x - column) * (field[far + right] - field[far + left]);
  return nearValue + (z - row) * (farValue - nearValue);
}

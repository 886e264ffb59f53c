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
  readonly #grids;

  constructor(grids: readonly Grid[]) {
    this.#grids = grids.map(({ size, stride, patchSize, fields: { height, dx, dz } }) => {
      return { mask: size - 1, stride, scale: size / patchSize, height, dx, dz };
    });
  }

  addTo(point: SurfacePoint, qx: number, qz: number): void {
    const grids = this.#grids;
    for (let slot = 0; slot < grids.length; slot++) {
      const { mask, stride, scale, height, dx, dz } = grids[slot];
      const column = Math.floor(qx * scale);
      const row = Math.floor(qz * scale);
      const u = qx * scale - column;
      const v = qz * scale - row;
      const left = column & mask;
      const right = (left + 1) & mask;
      const near = (row & mask) * stride;
      const far = (((row & mask) + 1) & mask) * stride;

      let corner = height[near + left];
      let alongX = height[near + right] - corner;
      let alongZ = height[far + left] - corner;
      let twist = height[far + right] - corner - alongX - alongZ;
      point.height += corner + u * alongX + v * (alongZ + u * twist);
      point.hx += scale * (alongX + v * twist);
      point.hz += scale * (alongZ + u * twist);

      corner = dx[near + left];
      alongX = dx[near + right] - corner;
      alongZ = dx[far + left] - corner;
      twist = dx[far + right] - corner - alongX - alongZ;
      point.dx += corner + u * alongX + v * (alongZ + u * twist);
      point.dxx += scale * (alongX + v * twist);
      point.dxz += scale * (alongZ + u * twist);

      corner = dz[near + left];
      alongX = dz[near + right] - corner;
      alongZ = dz[far + left] - corner;
      twist = dz[far + right] - corner - alongX - alongZ;
      point.dz += corner + u * alongX + v * (alongZ + u * twist);
      point.dzx += scale * (alongX + v * twist);
      point.dzz += scale * (alongZ + u * twist);
    }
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

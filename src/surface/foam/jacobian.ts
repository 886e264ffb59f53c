/** The smoothed Jacobian of all cascades and the swell, on the texels of a foam field. */

import type { Grid } from "../grid-waves.js";
import { SurfacePoint } from "../point.js";
import { addSwell } from "../swell.js";
import type { FieldStep, FoamStep } from "./step.js";

/** One mip level of a cascade's partials. */
interface Level {
  readonly size: number;
  /** Cell (x, z) is centred on (x + centre, z + centre) / scale, in m. */
  readonly scale: number;
  readonly centre: number;
  /** dxx, dzz and dxz of each cell. */
  readonly partials: Float32Array;
}

/** Sums the Jacobian a row at a time, as a shader's bilinear samples of the mip chains would. */
export class SmoothedJacobian {
  readonly #size: number;
  readonly #levels: Level[] = [];
  /** dxx, dzz and dxz of each texel in a row. */
  readonly #row: Float64Array;
  readonly #point = new SurfacePoint();

  /** @param size The texels along each side of a field. */
  constructor(size: number) {
    this.#size = size;
    this.#row = new Float64Array(3 * size);
  }

  get bytes(): number {
    return this.#levels.reduce((sum, { partials }) => sum + partials.byteLength, 0);
  }

  /** Takes the means of a cascade's partials over blocks of 2^level cells a side. */
  load(slot: number, { size, stride, patchSize, fields }: Grid, level: number): void {
    const side = size >> level;
    const old = this.#levels[slot];
    const partials = old?.size === side ? old.partials.fill(0) : new Float32Array(3 * side * side);
    const { dxx, dzz, dxz } = fields;
    const share = 4 ** -level;
    for (let z = 0; z < size; z++) {
      for (let x = 0, cell = z * stride; x < size; x++, cell++) {
        const block = 3 * ((z >> level) * side + (x >> level));
        partials[block] += share * dxx[cell];
        partials[block + 1] += share * dzz[cell];
        partials[block + 2] += share * dxz[cell];
      }
    }
    const centre = (1 - 2 ** -level) / 2;
    this.#levels[slot] = { size: side, scale: side / patchSize, centre, partials };
  }

  /** Writes J at the centre of every texel. */
  fill(jacobian: Float32Array, field: FieldStep, { swell, time }: FoamStep): void {
    const size = this.#size;
    const row = this.#row;
    const point = this.#point;
    const { first, texel } = field;
    for (let z = 0; z < size; z++) {
      const qz = first[1] + z * texel;
      row.fill(0);
      for (const level of this.#levels) addRow(row, level, field, qz);
      for (let x = 0; x < size; x++) {
        point.dxx = row[3 * x];
        point.dzz = row[3 * x + 1];
        point.dxz = point.dzx = row[3 * x + 2];
        if (swell.length > 0) addSwell(point, swell, first[0] + x * texel, qz, time);
        jacobian[z * size + x] = point.jacobian();
      }
    }
  }
}

function addRow(row: Float64Array, level: Level, { first, texel }: FieldStep, qz: number): void {
  const { size, scale, centre, partials } = level;
  const mask = size - 1;
  const z = qz * scale - centre;
  const v = z - Math.floor(z);
  const near = 3 * size * (Math.floor(z) & mask);
  const far = 3 * size * ((Math.floor(z) + 1) & mask);
  for (let at = 0, count = 0; at < row.length; count++) {
    const x = (first[0] + count * texel) * scale - centre;
    const column = Math.floor(x);
    const u = x - column;
    const left = 3 * (column & mask);
    const right = 3 * ((column + 1) & mask);
    for (let part = 0; part < 3; part++, at++) {
      const a = partials[near + left + part];
      const b = partials[far + left + part];
      const nearValue = a + u * (partials[near + right + part] - a);
      const farValue = b + u * (partials[far + right + part] - b);
      row[at] += nearValue + v * (farValue - nearValue);
    }
  }
}

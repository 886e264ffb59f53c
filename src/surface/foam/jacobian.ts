/** The smoothed Jacobian of all cascades and the swell, on the texels of a foam field. */

import type { Grid } from "../grid-waves.js";
import { Ramp } from "../ground.js";
import { SurfacePoint } from "../point.js";
import { addSwell } from "../swell.js";
import type { FieldStep, FoamStep } from "./step.js";

/** The fields that J depends on. Over a ground, the product rule brings in the displacement. */
const OPEN_WATER = ["dxx", "dzz", "dxz"] as const;
const OVER_GROUND = [...OPEN_WATER, "dx", "dz"] as const;

/** One mip level of those fields of a cascade. */
interface Level {
  readonly size: number;
  /** Cell (x, z) is centred on (x + centre, z + centre) / scale, in m. */
  readonly scale: number;
  readonly centre: number;
  /** The fields of each cell in turn, and how many those are. */
  readonly values: Float32Array;
  readonly parts: number;
}

/** Sums the Jacobian a row at a time, as a shader's bilinear samples of the mip chains would. */
export class SmoothedJacobian {
  readonly #size: number;
  readonly #levels: Level[] = [];
  /** The fields of each texel in a row. */
  readonly #row: Float64Array;
  readonly #point = new SurfacePoint();
  readonly #ramp = new Ramp();

  /** @param size The texels along each side of a field. */
  constructor(size: number) {
    this.#size = size;
    this.#row = new Float64Array(OVER_GROUND.length * size);
  }

  get bytes(): number {
    return this.#levels.reduce((sum, { values }) => sum + values.byteLength, 0);
  }

  /** Takes the means of a cascade's fields over blocks of 2^level cells a side. */
  load(slot: number, grid: Grid, level: number, { ground }: FoamStep): void {
    const { size, stride, patchSize, fields } = grid;
    const names = ground ? OVER_GROUND : OPEN_WATER;
    const parts = names.length;
    const side = size >> level;
    const length = parts * side * side;
    const old = this.#levels[slot]?.values;
    const values = old?.length === length ? old.fill(0) : new Float32Array(length);
    const share = 4 ** -level;
    for (const [part, name] of names.entries()) {
      const field = fields[name];
      for (let z = 0; z < size; z++) {
        for (let x = 0, cell = z * stride; x < size; x++, cell++) {
          values[parts * ((z >> level) * side + (x >> level)) + part] += share * field[cell];
        }
      }
    }
    const centre = (1 - 2 ** -level) / 2;
    this.#levels[slot] = { size: side, scale: side / patchSize, centre, values, parts };
  }

  /** Writes J at the centre of every texel. */
  fill(jacobian: Float32Array, field: FieldStep, { swell, time, ground }: FoamStep): void {
    const size = this.#size;
    const { parts } = this.#levels[0];
    const row = this.#row.subarray(0, parts * size);
    const point = this.#point;
    const { first, texel } = field;
    for (let z = 0; z < size; z++) {
      const qz = first[1] + z * texel;
      row.fill(0);
      for (const level of this.#levels) addRow(row, level, field, qz);
      for (let x = 0, at = 0; x < size; x++, at += parts) {
        const qx = first[0] + x * texel;
        point.clear();
        point.dxx = row[at];
        point.dzz = row[at + 1];
        point.dxz = point.dzx = row[at + 2];
        if (swell.length > 0) addSwell(point, swell, qx, qz, time);
        if (ground) {
          point.dx += row[at + 3];
          point.dz += row[at + 4];
          this.#ramp.read(ground, qx, qz).fade(point);
        }
        jacobian[z * size + x] = point.jacobian();
      }
    }
  }
}

function addRow(row: Float64Array, level: Level, { first, texel }: FieldStep, qz: number): void {
  const { size, scale, centre, values, parts } = level;
  const mask = size - 1;
  const z = qz * scale - centre;
  const v = z - Math.floor(z);
  const near = parts * size * (Math.floor(z) & mask);
  const far = parts * size * ((Math.floor(z) + 1) & mask);
  for (let at = 0, count = 0; at < row.length; count++) {
    const x = (first[0] + count * texel) * scale - centre;
    const column = Math.floor(x);
    const u = x - column;
    const left = parts * (column & mask);
    const right = parts * ((column + 1) & mask);
    for (let part = 0; part < parts; part++, at++) {
      const a = values[near + left + part];
      const b = values[far + left + part];
      const nearValue = a + u * (values[near + right + part] - a);
      const farValue = b + u * (values[far + right + part] - b);
      row[at] += nearValue + v * (farValue - nearValue);
    }
  }
}

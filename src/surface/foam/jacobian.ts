/** The smoothed Jacobian of all cascades and the swell, on the texels of a foam field. */

import type { Grid } from "../grid-waves.js";
import { Ramp } from "../ground.js";
import { SurfacePoint } from "../point.js";
import { addSwell, type SwellWave } from "../swell.js";
import type { FieldStep, FoamStep } from "./step.js";

/** The fields that J depends on. Over a ground, the product rule brings in the displacement. */
const OPEN_WATER = ["dxx", "dzz", "dxz"] as const;
const OVER_GROUND = [...OPEN_WATER, "dx", "dz"] as const;

type Plane = Float32Array | Float64Array;

/** One mip level of those fields of a cascade. Cell (x, z) has index z·stride + x. */
interface Level {
  readonly size: number;
  readonly stride: number;
  /** Cell (x, z) is centred on (x + centre, z + centre) / scale, in m. */
  readonly scale: number;
  readonly centre: number;
  readonly planes: readonly Plane[];
}

/** Adds some waves to each field's row of texels, at a place at rest qz in m. */
type AddRow = (rows: readonly Float64Array[], qz: number) => void;

/** Sums the Jacobian a row at a time, as a shader's bilinear samples of the mip chains would. */
export class SmoothedJacobian {
  readonly #size: number;
  readonly #levels: Level[] = [];
  /** By slot, the planes of a level above 0. Level 0 is read where the backend keeps it. */
  readonly #means: Float32Array[][] = [];
  readonly #rows: Float64Array[];
  readonly #point = new SurfacePoint();
  readonly #ramp = new Ramp();

  /** @param size The texels along each side of a field. */
  constructor(size: number) {
    this.#size = size;
    this.#rows = OVER_GROUND.map(() => new Float64Array(size));
  }

  get bytes(): number {
    return this.#means.flat().reduce((sum, { byteLength }) => sum + byteLength, 0);
  }

  /** Takes the means of a cascade's fields over blocks of 2^level cells a side. */
  load(slot: number, grid: Grid, level: number, { ground }: FoamStep): void {
    const size = grid.size >> level;
    const fields = (ground ? OVER_GROUND : OPEN_WATER).map((name) => grid.fields[name]);
    const means = (level === 0 ? [] : fields).map((field, part) => {
      const old = this.#means[slot]?.[part];
      const plane = old?.length === size * size ? old : new Float32Array(size * size);
      return blockMeans(plane, field, grid, 2 ** level);
    });
    this.#means[slot] = means;
    this.#levels[slot] = {
      size,
      scale: size / grid.patchSize,
      centre: (1 - 2 ** -level) / 2,
      ...(level === 0 ? { stride: grid.stride, planes: fields } : { stride: size, planes: means }),
    };
  }

  /** Writes J at the centre of every texel. */
  fill(jacobian: Float32Array, { first, texel }: FieldStep, step: FoamStep): void {
    const { swell, time, ground } = step;
    const size = this.#size;
    const rows = this.#rows.slice(0, this.#levels[0].planes.length);
    const [dxx, dzz, dxz, dx, dz] = this.#rows;
    const point = this.#point;
    const qx = new Float64Array(size).map((_, x) => first[0] + x * texel);
    const parts = [
      ...this.#levels.map((level) => levelRows(level, qx)),
      ...swell.map((wave) => swellRows(wave, qx, time)),
    ];
    for (let z = 0; z < size; z++) {
      const qz = first[1] + z * texel;
      for (const row of rows) row.fill(0);
      for (const addRow of parts) addRow(rows, qz);
      for (let x = 0; x < size; x++) {
        point.dxx = dxx[x];
        point.dzz = dzz[x];
        point.dxz = point.dzx = dxz[x];
        if (ground) {
          point.dx = dx[x];
          point.dz = dz[x];
          this.#ramp.read(ground, qx[x], qz).fade(point);
        }
        jacobian[z * size + x] = point.jacobian();
      }
    }
  }
}

function blockMeans(means: Float32Array, field: Plane, { size, stride }: Grid, width: number) {
  const share = 1 / (width * width);
  for (let z = 0, at = 0; z < size; z += width) {
    for (let x = 0; x < size; x += width) {
      let sum = 0;
      for (let row = z; row < z + width; row++) {
        const start = row * stride + x;
        for (let cell = start; cell < start + width; cell += 2) {
          sum += field[cell] + field[cell + 1];
        }
      }
      means[at++] = share * sum;
    }
  }
  return means;
}

/** Every row of texels meets the same columns of a level, so those are found once. */
function levelRows({ size, stride, scale, centre, planes }: Level, qx: Float64Array): AddRow {
  const mask = size - 1;
  const columns = new Int32Array(qx.length).map(
    (_, x) => Math.floor(qx[x] * scale - centre) & mask,
  );
  const weights = qx.map((q) => q * scale - centre).map((x) => x - Math.floor(x));
  return (rows, qz) => {
    const z = qz * scale - centre;
    const v = z - Math.floor(z);
    const near = stride * (Math.floor(z) & mask);
    const far = stride * ((Math.floor(z) + 1) & mask);
    for (let part = 0; part < rows.length; part++) {
      addBilinear(rows[part], planes[part], columns, weights, mask, near, far, v);
    }
  };
}

function addBilinear(
  row: Float64Array,
  plane: Plane,
  columns: Int32Array,
  weights: Float64Array,
  mask: number,
  near: number,
  far: number,
  v: number,
): void {
  for (let x = 0; x < row.length; x++) {
    const left = columns[x];
    const right = (left + 1) & mask;
    const a = plane[near + left];
    const b = plane[far + left];
    const nearValue = a + weights[x] * (plane[near + right] - a);
    const farValue = b + weights[x] * (plane[far + right] - b);
    row[x] += nearValue + v * (farValue - nearValue);
  }
}

/** A wave at x is cos(kx x) of itself at x = 0, plus sin(kx x) of itself a quarter turn on. */
function swellRows(wave: SwellWave, qx: Float64Array, time: number): AddRow {
  const cos = qx.map((q) => Math.cos(wave.kx * q));
  const sin = qx.map((q) => Math.sin(wave.kx * q));
  const [own, turned] = [0, Math.PI / 2].map((turn) => [{ ...wave, phase: wave.phase + turn }]);
  const [here, ahead] = [new SurfacePoint(), new SurfacePoint()];
  return (rows, qz) => {
    addSwell(here.clear(), own, 0, qz, time);
    addSwell(ahead.clear(), turned, 0, qz, time);
    for (let part = 0; part < rows.length; part++) {
      addSinusoid(rows[part], here[OVER_GROUND[part]], cos, ahead[OVER_GROUND[part]], sin);
    }
  };
}

function addSinusoid(
  row: Float64Array,
  a: number,
  cos: Float64Array,
  b: number,
  sin: Float64Array,
) {
  for (let x = 0; x < row.length; x++) row[x] += a * cos[x] + b * sin[x];
}

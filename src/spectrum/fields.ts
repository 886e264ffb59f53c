/**
 * The eight fields of a cascade, each a multiple of the height spectrum H. With
 * c = χ coth(k · orbitDepth) / k:
 *
 *     height  1          hx   i kx        dx   i kx c       dxx  −kx² c
 *                        hz   i kz        dz   i kz c       dzz  −kz² c       dxz  −kx kz c
 *
 * On a Nyquist line +k and −k are one cell, so a multiplier that is odd along that axis must be
 * zero there for the field to stay real.
 */
import { decay } from "./decay.js";
import { heightSpectrum, type Modes } from "./modes.js";

export const FIELD_NAMES = ["height", "dx", "dz", "hx", "hz", "dxx", "dzz", "dxz"] as const;

export type FieldName = (typeof FIELD_NAMES)[number];

/**
 * A cascade's fields, each N² values with index z·N + x, at position (x, z)·L/N. `height`, `dx`
 * and `dz` are in m and the rest are their dimensionless derivatives. They are as applied: a
 * point sits at (x + dx, height, z + dz).
 */
export type Fields = Record<FieldName, Float32Array | Float64Array>;

/** What the multipliers depend on. */
export type FieldGrid = Pick<Modes, "size" | "patchSize" | "choppiness" | "orbitDepth">;

/** Each multiplier is (i kx)^x (i kz)^z, times c for the horizontal fields. */
export const FIELD_ORDERS: Record<FieldName, { x: number; z: number; horizontal: boolean }> = {
  height: { x: 0, z: 0, horizontal: false },
  hx: { x: 1, z: 0, horizontal: false },
  hz: { x: 0, z: 1, horizontal: false },
  dx: { x: 1, z: 0, horizontal: true },
  dz: { x: 0, z: 1, horizontal: true },
  dxx: { x: 2, z: 0, horizontal: true },
  dzz: { x: 0, z: 2, horizontal: true },
  dxz: { x: 1, z: 1, horizontal: true },
};

/**
 * c = χ coth(k · orbitDepth) / k in m, and 0 at k = 0.
 *
 * @param k Wavenumber in rad/m, ≥ 0.
 */
export function displacementGain(
  k: number,
  { choppiness, orbitDepth }: Pick<Modes, "choppiness" | "orbitDepth">,
): number {
  if (k === 0) return 0;
  if (orbitDepth === Infinity) return choppiness / k;
  // From k d = ½ on, 1 − e^(−2kd) loses under a bit, and this is faster than `Math.tanh`.
  const fall = decay(2 * k * orbitDepth);
  return (
    choppiness / (k * (fall < 1 / Math.E ? (1 - fall) / (1 + fall) : Math.tanh(k * orbitDepth)))
  );
}

/** k in rad/m for each cell along one axis. */
function axisWavenumbers({ size, patchSize }: FieldGrid): Float64Array {
  return Float64Array.from(
    { length: size },
    (_, index) => (2 * Math.PI * (index - size / 2)) / patchSize,
  );
}

/** c H, of which the horizontal fields are derivatives. */
function displacementPotential(height: Float64Array, grid: FieldGrid): Float64Array {
  const k = axisWavenumbers(grid);
  const potential = new Float64Array(height.length);
  for (let z = 0, at = 0; z < k.length; z++) {
    for (let x = 0; x < k.length; x++, at += 2) {
      if (height[at] === 0 && height[at + 1] === 0) continue;
      const gain = displacementGain(Math.sqrt(k[x] * k[x] + k[z] * k[z]), grid);
      potential[at] = gain * height[at];
      potential[at + 1] = gain * height[at + 1];
    }
  }
  return potential;
}

/** A spectrum times a field's (i kx)^x (i kz)^z. */
function derivative(name: FieldName, of: Float64Array, grid: FieldGrid): Float64Array {
  const order = FIELD_ORDERS[name];
  const k = axisWavenumbers(grid);
  const powers = (power: number) =>
    k.map((value, index) => (index === 0 && power % 2 === 1 ? 0 : value ** power));
  const alongX = powers(order.x);
  const alongZ = powers(order.z);
  const turnRe = [1, 0, -1][order.x + order.z];
  const turnIm = [0, 1, 0][order.x + order.z];

  const spectrum = new Float64Array(of.length);
  for (let z = 0, at = 0; z < k.length; z++) {
    for (let x = 0; x < k.length; x++, at += 2) {
      const gain = alongX[x] * alongZ[z];
      spectrum[at] = gain * (turnRe * of[at] - turnIm * of[at + 1]);
      spectrum[at + 1] = gain * (turnRe * of[at + 1] + turnIm * of[at]);
    }
  }
  return spectrum;
}

/** The spectrum of one field, from the height's. Both are centred, as N² pairs of re, im. */
export function fieldSpectrum(
  name: FieldName,
  height: Float64Array,
  grid: FieldGrid,
): Float64Array {
  const { horizontal } = FIELD_ORDERS[name];
  return derivative(name, horizontal ? displacementPotential(height, grid) : height, grid);
}

/**
 * The spectra of all eight fields: each transforms to a real field. A backend needs no more
 * than this and a transform.
 *
 * @param time In s.
 */
export function fieldSpectra(modes: Modes, time: number): Record<FieldName, Float64Array> {
  const height = heightSpectrum(modes, time);
  const potential = displacementPotential(height, modes);
  return mapFields((name) =>
    derivative(name, FIELD_ORDERS[name].horizontal ? potential : height, modes),
  );
}

/** Makes one value for each of the eight fields. */
export function mapFields<T>(make: (name: FieldName) => T): Record<FieldName, T> {
  return Object.fromEntries(FIELD_NAMES.map((name) => [name, make(name)])) as Record<FieldName, T>;
}

/**
 * A + iB. Where both spectra are Hermitian, its transform holds A's field in the real parts and
 * B's in the imaginary parts, so eight fields take four transforms.
 */
export function packSpectra(a: Float64Array, b: Float64Array): Float64Array {
  const packed = new Float64Array(a.length);
  for (let at = 0; at < a.length; at += 2) {
    packed[at] = a[at] - b[at + 1];
    packed[at + 1] = a[at + 1] + b[at];
  }
  return packed;
}

/** The real parts and the imaginary parts of an interleaved field. */
export function unpackField(packed: ArrayLike<number>): [Float64Array, Float64Array] {
  const real = new Float64Array(packed.length / 2);
  const imaginary = new Float64Array(packed.length / 2);
  for (let cell = 0; cell < real.length; cell++) {
    real[cell] = packed[2 * cell];
    imaginary[cell] = packed[2 * cell + 1];
  }
  return [real, imaginary];
}

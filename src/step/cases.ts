/** Synthetic modes, each with the fields that it must give. */
import { gridTransform } from "../fft/grid-transform.js";
import {
  type FieldName,
  type Fields,
  fieldSpectra,
  mapFields,
  packSpectra,
  unpackField,
} from "../spectrum/fields.js";
import { type Modes, makeModes } from "../spectrum/modes.js";
import { unitNoise } from "../spectrum/noise.js";
import type { Plane } from "./plane.js";

/** One slot's input and its answer. */
export interface SlotCase {
  readonly modes: Modes;
  /** The fields are these times `scale`. */
  readonly fields: Record<FieldName, Plane>;
  readonly scale: number;
}

/** Late enough that a phase kept in f32 is wholly wrong, and not a whole number. */
export const LATE_TIME = 1_000_000.03;

/** h = amplitude · cos(k·x + phase − (ω + k·U) t), with k = 2π · mode / patchSize. */
export interface Wave
  extends Pick<Modes, "size" | "patchSize" | "omega" | "current" | "choppiness"> {
  /** Each from −3 to 3. */
  readonly mode: readonly [x: number, z: number];
  readonly amplitude: number;
  readonly phase: number;
}

/**
 * One oblique wave. Its fields are written out from h = A cos θ, so they owe nothing to a
 * transform or to the spectral formulas.
 */
export function oneWave(
  { mode: [modeX, modeZ], amplitude, phase, ...grid }: Wave,
  time: number,
): SlotCase {
  const { size, patchSize, omega, current, choppiness } = grid;
  const cell = (modeZ + size / 2) * size + modeX + size / 2;
  const coefficients = new Float64Array(2 * size * size);
  coefficients.set(
    [(amplitude / 2) * Math.cos(phase), (amplitude / 2) * Math.sin(phase)],
    2 * cell,
  );

  const [kx, kz] = [modeX, modeZ].map((mode) => (2 * Math.PI * mode) / patchSize);
  const gain = choppiness / Math.hypot(kx, kz);
  const start = phase - (omega[cell] + kx * current[0] + kz * current[1]) * time;
  // θ takes only N values on the grid, since both modes are whole numbers. They repeat far enough
  // for modeX · x + modeZ · z to be an index from the middle.
  const [cos, sin] = [Math.cos, Math.sin].map((shape) =>
    new Float64Array(size).map((_, turn) => shape(start + (2 * Math.PI * turn) / size)),
  );
  const wave = (shape: Float64Array, factor: number): Plane => {
    const values = new Float64Array(12 * size);
    const period = scaled(shape, amplitude * factor);
    for (let at = 0; at < 12 * size; at += size) values.set(period, at);
    return [values, 6 * size, modeX, modeZ];
  };
  const fields = {
    height: wave(cos, 1),
    hx: wave(sin, -kx),
    hz: wave(sin, -kz),
    dx: wave(sin, -gain * kx),
    dz: wave(sin, -gain * kz),
    dxx: wave(cos, -gain * kx * kx),
    dzz: wave(cos, -gain * kz * kz),
    dxz: wave(cos, -gain * kx * kz),
  };
  return { modes: makeModes({ ...grid, coefficients, reach: 3 }), fields, scale: 1 };
}

const PAIRS: readonly (readonly [FieldName, FieldName])[] = [
  ["dx", "dz"],
  ["hx", "hz"],
  ["dxx", "dzz"],
  ["height", "dxz"],
];

/** The fields of any modes, by the plain formulas and the reference transform. */
export function referenceFields(modes: Modes, time: number): Fields {
  return transformSpectra(fieldSpectra(modes, time), modes.size);
}

/** The fields of eight Hermitian spectra, two to a transform. */
export function transformSpectra(spectra: Record<FieldName, Float64Array>, size: number): Fields {
  const fields = mapFields((name) => spectra[name]);
  for (const [a, b] of PAIRS) {
    const packed = gridTransform(packSpectra(spectra[a], spectra[b]), size);
    [fields[a], fields[b]] = unpackField(packed);
  }
  return fields;
}

export function scaled(values: Float64Array, by: number): Float64Array {
  const result = new Float64Array(values.length);
  // A page of memory that is never written costs nothing.
  for (let at = 0; at < values.length; at++) if (values[at] !== 0) result[at] = by * values[at];
  return result;
}

/** Noise in every mode within reach but k = 0, on a patch that suits it. */
export function noiseInReach(size: number, reach: number, seed = 0x6a7e) {
  const coefficients = scaled(unitNoise([seed, size], 0, size, reach), 1 / size);
  coefficients.fill(0, size * (size + 1), size * (size + 1) + 2);
  // The highest wavenumber is about 3 rad/m at every size, so all eight fields are of one order.
  return { patchSize: 2 * reach + 3, coefficients };
}

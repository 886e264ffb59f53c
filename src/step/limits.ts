/** How far a field of a whole step is from the right one, and how far it may be. */
import { type Precision, UNIT_ROUNDOFF } from "../fft/port.js";
import { defaultTolerances } from "../gates/tolerances.js";
import type { Modes } from "../spectrum/modes.js";

/**
 * The relative L2 error that an f32 field may have. The transform takes up to 1.4e-6, and a phase
 * of 3e7 rad kept in 48 bits about 1e-7. A phase in f32, or twiddles in f16, err by 1e-4 or more.
 */
const F32_FIELD_LIMIT = 2e-5;

/**
 * The limit on a field's relative L2 error. In f16 it is the transform's, which dwarfs the rest.
 * In f64 it is the transform's, and four roundings of the largest phase.
 */
export function fieldLimit(
  precision: Precision,
  modes: Omit<Modes, "coefficients">,
  time: number,
): number {
  if (precision === "f32") return F32_FIELD_LIMIT;
  const { size, reach, patchSize, omega, current } = modes;
  const doppler = (2 * Math.PI * reach * (Math.abs(current[0]) + Math.abs(current[1]))) / patchSize;
  const phase = (omega[(size / 2 + reach) * (size + 1)] + doppler) * time;
  return defaultTolerances(precision, size).relativeL2 + 4 * UNIT_ROUNDOFF.f64 * phase;
}

export interface FieldError {
  /** The RMS of the right field. */
  readonly rms: number;
  /** The RMS error over `rms`. NaN for a field of the wrong length, or with a NaN. */
  readonly relativeL2: number;
  /** The error of the worst cell over `rms`, and that cell's index. */
  readonly peak: number;
  readonly worstCell: number;
}

/** Compares a field with `scale` times `expected`, cell by cell. */
export function fieldError(
  expected: ArrayLike<number>,
  actual: ArrayLike<number> | undefined,
  scale = 1,
): FieldError {
  if (actual?.length !== expected.length) {
    return { rms: Number.NaN, relativeL2: Number.NaN, peak: Number.NaN, worstCell: 0 };
  }
  let error = 0;
  let whole = 0;
  let worst = 0;
  let worstCell = 0;
  for (let cell = 0; cell < expected.length; cell++) {
    const value = scale * expected[cell];
    const square = (actual[cell] - value) ** 2;
    error += square;
    whole += value * value;
    if (!(square <= worst) && !Number.isNaN(worst)) {
      worst = square;
      worstCell = cell;
    }
  }
  const rms = Math.sqrt(whole / expected.length);
  return { rms, relativeL2: Math.sqrt(error / whole), peak: Math.sqrt(worst) / rms, worstCell };
}

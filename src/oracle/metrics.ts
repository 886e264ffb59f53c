/** How far an answer g lies from the exact field f of a spectrum F. */
import { cellCount, type Shape, type Size, shapeOf } from "../fft/shape.js";
import { requireField, requireOracleSize, show } from "./arguments.js";
import { positiveInverseDft2D } from "./dft.js";
import { conjugateMirror } from "./spectra.js";

export type TransformMetrics = {
  /** The largest |g − f| of any cell. */
  readonly maximum: number;
  /** The root mean square of |g − f| over the cells. */
  readonly rms: number;
  /** ‖g − f‖ / ‖f‖. */
  readonly relativeL2: number;
  /** |‖g‖² / (N² ‖F‖²) − 1|. */
  readonly parseval: number;
  /** The largest |F(k) − conj F(−k)|, a property of the input. Null unless `expectReal`. */
  readonly hermitianPartner: number | null;
  /** ‖Im g‖ / ‖Re g‖. Null unless `expectReal`. */
  readonly imaginaryLeakage: number | null;
};

/** A ratio of magnitudes. Over zero it is 0 when the numerator is 0, else Infinity. */
export function ratio(numerator: number, denominator: number): number {
  return numerator === 0 ? 0 : numerator / denominator;
}

/** Whether a sum of squares lost nothing that matters to overflow or underflow. */
const isInRange = (squares: number) => squares > 1e-280 && squares < Infinity;

/** The Euclidean norm of every `stride`th value from `start`, free of overflow and underflow. */
export function norm(values: ArrayLike<number>, start = 0, stride = 1): number {
  let squares = 0;
  for (let at = start; at < values.length; at += stride) squares += values[at] * values[at];
  if (isInRange(squares) || Number.isNaN(squares)) return Math.sqrt(squares);

  const scale = squares === Infinity ? 2 ** -600 : 2 ** 600;
  squares = 0;
  for (let at = start; at < values.length; at += stride) squares += (values[at] * scale) ** 2;
  return Math.sqrt(squares) / scale;
}

/** The largest |value|, or NaN if there is one. */
export function largestMagnitude(values: ArrayLike<number>): number {
  let largest = 0;
  for (let at = 0; at < values.length; at++) {
    if (!(Math.abs(values[at]) <= largest)) largest = Math.max(largest, Math.abs(values[at]));
  }
  return largest;
}

/** The largest modulus in an interleaved field, or NaN if it holds one. */
export function largestModulus(field: Float64Array): number {
  let square = 0;
  for (let at = 0; at < field.length; at += 2) {
    square = Math.max(square, field[at] * field[at] + field[at + 1] * field[at + 1]);
  }
  if (isInRange(square) || Number.isNaN(square)) return Math.sqrt(square);

  let largest = 0;
  for (let at = 0; at < field.length; at += 2) {
    if (field[at] || field[at + 1])
      largest = Math.max(largest, Math.hypot(field[at], field[at + 1]));
  }
  return largest;
}

export function dot(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += a[at] * b[at];
  return sum;
}

/** Of an even count, the upper of the middle two. */
export const median = (values: readonly number[]) =>
  values.toSorted((a, b) => a - b)[values.length >> 1];

/** actual − expected. */
export function difference(expected: ArrayLike<number>, actual: ArrayLike<number>): Float64Array {
  if (actual.length !== expected.length) {
    throw new RangeError(`actual must have length ${expected.length}, got ${actual.length}`);
  }
  const error = new Float64Array(expected.length);
  for (let at = 0; at < error.length; at++) error[at] = actual[at] - expected[at];
  return error;
}

/** ‖actual − expected‖ / ‖expected‖, for real or interleaved arrays of one length. NaN stays NaN. */
export function relativeL2(expected: ArrayLike<number>, actual: ArrayLike<number>): number {
  return ratio(norm(difference(expected, actual)), norm(expected));
}

/** The largest |F(k) − conj F(−k)| of a centred spectrum: 0 exactly when its field is real. */
export function hermitianResidual(spectrum: ArrayLike<number>, size: Size | Shape): number {
  return largestModulus(difference(conjugateMirror(spectrum, shapeOf(size)), spectrum));
}

/** An answer's errors for any shape, given the exact field. It checks no argument, and NaN stays NaN. */
export function fieldErrors(
  spectrum: ArrayLike<number>,
  expected: ArrayLike<number>,
  actual: ArrayLike<number>,
  shape: Shape,
) {
  const error = difference(expected, actual);
  const errorNorm = norm(error);
  const actualNorm = norm(actual);
  const rootCells = Math.sqrt(cellCount(shape));
  const parsevalNorm = rootCells * norm(spectrum);
  return {
    maximum: largestModulus(error),
    rms: errorNorm / rootCells,
    relativeL2: ratio(errorNorm, norm(expected)),
    parseval: actualNorm === parsevalNorm ? 0 : Math.abs((actualNorm / parsevalNorm) ** 2 - 1),
  };
}

/** ‖Im g‖ / ‖Re g‖. */
export const imaginaryLeakage = (field: ArrayLike<number>) =>
  ratio(norm(field, 1, 2), norm(field, 0, 2));

/**
 * Measures an answer against the direct sum.
 *
 * @param spectrum The centred input: 2·N·N finite numbers.
 * @param actual What the transform under test made of it: 2·N·N finite numbers.
 * @param size N: 8, 16 or 32.
 * @param expectReal Whether the field should be real, which adds the last two metrics.
 */
export function measureTransform(
  spectrum: ArrayLike<number>,
  actual: ArrayLike<number>,
  size: number,
  expectReal = false,
): TransformMetrics {
  requireOracleSize(size);
  const expected = positiveInverseDft2D(spectrum, size);
  requireField("actual", actual, size);
  if (typeof expectReal !== "boolean") {
    throw new TypeError(`expectReal must be a boolean, true or false, got ${show(expectReal)}`);
  }
  return {
    ...fieldErrors(spectrum, expected, actual, shapeOf(size)),
    hermitianPartner: expectReal ? hermitianResidual(spectrum, size) : null,
    imaginaryLeakage: expectReal ? imaginaryLeakage(actual) : null,
  };
}

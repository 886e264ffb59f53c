/** The right answer at any size. */
import { referenceTransform } from "../fft/reference.js";
import { ORACLE_SIZES } from "./arguments.js";
import { directCell, positiveInverseDft2D } from "./dft.js";
import { norm } from "./metrics.js";

/** A cell's error over the field's RMS. fft.js stays under 1e-14, and the f64 gate is 1e-11. */
const SPOT_LIMIT = 1e-13;

/**
 * Throws unless a field matches the direct sum at two cells. Both have odd coordinates, so every
 * twiddle takes part, and neither is on an axis of symmetry.
 */
export function spotCheck(spectrum: Float64Array, field: Float64Array, size: number): void {
  const limit = SPOT_LIMIT * norm(spectrum);
  for (const [x, z] of [
    [3, size / 2 + 1],
    [size - 5, size / 4 - 1],
  ]) {
    const [re, im] = directCell(spectrum, size, x, z);
    const at = 2 * (z * size + x);
    if (!(Math.hypot(field[at] - re, field[at + 1] - im) <= limit)) {
      throw new Error(
        `the reference transform disagrees with the direct sum at size ${size}, so nothing can be judged`,
      );
    }
  }
}

/** The transform: by direct sums up to size 32, and above that by fft.js, spot-checked by them. */
export function exactField(spectrum: Float64Array, size: number): Float64Array {
  if (ORACLE_SIZES.includes(size)) return positiveInverseDft2D(spectrum, size);
  const field = referenceTransform(spectrum, size);
  spotCheck(spectrum, field, size);
  return field;
}

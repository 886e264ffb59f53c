/** The right answer for any shape. */
import { gridTransform, type InPlaceTransform } from "../fft/grid-transform.js";
import { referenceTransform } from "../fft/reference.js";
import { centre, type Shape, type Size, shapeOf, wrap } from "../fft/shape.js";
import { isOracleShape, ORACLE_SIZES } from "./arguments.js";
import { directCells, directField, positiveInverseDft2D } from "./dft.js";
import { norm } from "./metrics.js";

/** A cell's error over the field's RMS. fft.js stays under 1e-14, and the f64 gate is 1e-11. */
const SPOT_LIMIT = 1e-13;

/**
 * Throws unless a field matches the direct sum at two cells. For a power of two both have odd
 * coordinates, so every twiddle takes part, and neither is on an axis of symmetry.
 */
export function spotCheck(spectrum: Float64Array, field: Float64Array, size: Size | Shape): void {
  const shape = shapeOf(size);
  const { width, height } = shape;
  const limit = SPOT_LIMIT * norm(spectrum);
  const directCell = directCells(spectrum, shape);
  for (const [x, z] of [
    [wrap(3, width), wrap(centre(height) + 1, height)],
    [wrap(-5, width), wrap((height >> 2) - 1, height)],
  ]) {
    const [re, im] = directCell(x, z);
    const at = 2 * (z * width + x);
    if (!(Math.hypot(field[at] - re, field[at + 1] - im) <= limit)) {
      const message = `the reference transform disagrees with the direct sum at size ${width}x${height}, so nothing can be judged`;
      // The flag tells the gates that this says nothing about the port.
      throw Object.assign(new Error(message), { couldNotRun: true });
    }
  }
}

/** The transform: by direct sums at the oracle's sizes, and else by fft.js, checked by them. */
export function exactField(spectrum: Float64Array, shape: Shape): Float64Array {
  if (isOracleShape(shape)) return positiveInverseDft2D(spectrum, shape.width);
  const field = referenceTransform(spectrum, shape);
  spotCheck(spectrum, field, shape);
  return field;
}

/** The same for a backend's gate, which has only sound spectra on a sea's grids, and must bundle small. */
export function exactGrid(
  spectrum: Float64Array,
  size: number,
  transform?: InPlaceTransform,
): Float64Array {
  if (ORACLE_SIZES.includes(size)) return directField(spectrum, size);
  const field = gridTransform(spectrum, size, transform);
  spotCheck(spectrum, field, size);
  return field;
}

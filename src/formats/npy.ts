/** NumPy's `.npy` files. */
import { dump } from "npyjs";

/** A field of N² values with index z·N + x, as an N×N array with rows along z. */
export function encodeNpy(field: Float32Array | Float64Array, size: number): Uint8Array {
  if (field.length !== size * size) {
    throw new RangeError(`a field must hold ${size}² = ${size * size} values, got ${field.length}`);
  }
  return new Uint8Array(dump(field, [size, size]));
}

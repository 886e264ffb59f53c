/** NumPy's `.npy` files. */
import { dump, parse } from "npyjs";
import { shown } from "../config/quantity.js";
import type { Precision } from "../fft/port.js";

/** A field of N² values with index z·N + x, as an N×N array with rows along z. */
export function encodeNpy(field: Float32Array | Float64Array, size: number): Uint8Array {
  if (field.length !== size * size) {
    throw new RangeError(`a field must hold ${size}² = ${size * size} values, got ${field.length}`);
  }
  return new Uint8Array(dump(field, [size, size]));
}

/** Where a `.npy` file keeps its numbers. */
export interface NpyHeader {
  readonly type: Precision;
  readonly bigEndian: boolean;
  readonly shape: readonly number[];
  /** The bytes from one index to the next, along each axis. */
  readonly strides: readonly number[];
  /** The bytes before the first number. */
  readonly offset: number;
}

/** Room for the header of any array of floats, which NumPy pads to 128 bytes. */
const HEAD_BYTES = 4096;

/** npyjs is given the file's start alone, in whole numbers, so that a short file has a header too. */
function parseHead(bytes: Uint8Array) {
  const head = new Uint8Array(bytes.subarray(0, Math.min(bytes.length, HEAD_BYTES) & ~7));
  // npyjs refuses big-endian types, so it is told the other order, and reads none of the numbers.
  const order = new TextDecoder("latin1").decode(head).search(/(?<='descr'\s*:\s*')>/);
  if (order >= 0) head[order] = "<".charCodeAt(0);
  try {
    return { ...parse(head.buffer, { convertFloat16: false }), bigEndian: order >= 0 };
  } catch (cause) {
    const message = `is not a sound .npy file (${(cause as Error).message}). For a raw dump, declare layout.type`;
    throw new SyntaxError(message, { cause });
  }
}

export function npyHeader(bytes: Uint8Array): NpyHeader {
  const { data, dtype, shape, fortranOrder, bigEndian } = parseHead(bytes);
  if (dtype[0] !== "f") {
    throw new TypeError(`must hold real floats (f2, f4 or f8), got ${shown(dtype)}`);
  }
  const width = Number(dtype[1]);
  const strides = shape.map((_, axis) =>
    (fortranOrder ? shape.slice(0, axis) : shape.slice(axis + 1)).reduce((a, b) => a * b, width),
  );
  return { type: `f${8 * width}` as Precision, bigEndian, shape, strides, offset: data.byteOffset };
}

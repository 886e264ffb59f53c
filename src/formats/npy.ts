/** NumPy's `.npy` files. */
import { dump } from "npyjs";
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

const MAGIC = [0x93, 0x4e, 0x55, 0x4d, 0x50, 0x59];

/** Reads the header of any version. npyjs reads no big-endian file, so it is not used here. */
export function npyHeader(bytes: Uint8Array): NpyHeader {
  if (bytes.length < 12 || MAGIC.some((byte, at) => bytes[at] !== byte)) {
    throw new SyntaxError("is not a .npy file. For a raw dump, declare layout.type");
  }
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const offset = bytes[6] === 1 ? 10 + view.getUint16(8, true) : 12 + view.getUint32(8, true);
  const text = new TextDecoder().decode(bytes.subarray(10, Math.min(offset, 4096)));
  const descr = text.match(/["']descr["']\s*:\s*["']([^"']*)/)?.[1];
  const shape = text.match(/["']shape["']\s*:\s*\(([^)]*)\)/)?.[1];
  if (descr === undefined || shape === undefined || offset > bytes.length) {
    throw new SyntaxError("has a damaged .npy header");
  }
  const width = Number(descr.match(/^[<>=]f([248])$/)?.[1]);
  if (!width) {
    throw new TypeError(`must hold real floats (f2, f4 or f8), got ${shown(descr)}`);
  }
  const sides = (shape.match(/\d+/g) ?? []).map(Number);
  const isFortran = /["']fortran_order["']\s*:\s*True/.test(text);
  return {
    type: `f${8 * width}` as Precision,
    bigEndian: descr[0] === ">",
    shape: sides,
    strides: sides.map((_, axis) =>
      (isFortran ? sides.slice(0, axis) : sides.slice(axis + 1)).reduce((a, b) => a * b, width),
    ),
    offset,
  };
}

/** IEEE 754 binary16, which Node 20 has no array for, and fields as bytes in any precision. */
import type { Precision } from "./port.js";

export const BYTES_PER_NUMBER: Readonly<Record<Precision, number>> = { f16: 2, f32: 4, f64: 8 };

const SMALLEST_NORMAL = 2 ** -14;
/** Half way from the largest f16, 65504, to 2¹⁶. */
const OVERFLOW = 65520;

/** Rounds to the nearest f16, ties to even. */
export function roundToHalf(value: number): number {
  const magnitude = Math.abs(value);
  if (magnitude >= OVERFLOW) return value * Infinity;
  // Adding 2²⁸ leaves f64 a last bit of 2⁻²⁴, the spacing of the subnormals.
  if (magnitude < SMALLEST_NORMAL) return Math.sign(value) * (magnitude + 2 ** 28 - 2 ** 28);
  // Veltkamp's split drops 42 of f64's 53 bits.
  const spread = value * (2 ** 42 + 1);
  return spread - (spread - value);
}

/** Rounds to the nearest number that a precision can hold. */
export const ROUND: Readonly<Record<Precision, (value: number) => number>> = {
  f16: roundToHalf,
  f32: Math.fround,
  f64: (value) => value,
};

const single = new Float32Array(1);
const singleBits = new Uint32Array(single.buffer);

/** The bits of the nearest f16. */
export function halfBits(value: number): number {
  if (Number.isNaN(value)) return 0x7e00;
  single[0] = roundToHalf(value);
  const sign = (singleBits[0] >>> 16) & 0x8000;
  const magnitude = Math.abs(single[0]);
  if (magnitude === Infinity) return sign | 0x7c00;
  if (magnitude < SMALLEST_NORMAL) return sign | (magnitude * 2 ** 24);
  // The exponent's bias goes from 127 to 15, and the fraction from 23 bits to 10.
  return sign | (((singleBits[0] & 0x7fffffff) >>> 13) - ((127 - 15) << 10));
}

/** The number that an f16's bits stand for. */
export function halfValue(bits: number): number {
  const sign = bits & 0x8000 ? -1 : 1;
  const exponent = (bits >>> 10) & 0x1f;
  const fraction = bits & 0x3ff;
  if (exponent === 0x1f) return fraction === 0 ? sign * Infinity : Number.NaN;
  const steps = exponent === 0 ? fraction : (0x400 + fraction) * (1 << (exponent - 1));
  return sign * steps * 2 ** -24;
}

/** Numbers as raw bytes. They are little-endian, as on every platform that has WebGPU. */
export function toBytes(values: Float64Array, precision: Precision): Uint8Array<ArrayBuffer> {
  if (precision === "f64") return new Uint8Array(values.slice().buffer);
  if (precision === "f32") return new Uint8Array(new Float32Array(values).buffer);
  return new Uint8Array(new Uint16Array(values.map(halfBits)).buffer);
}

/** The numbers in raw bytes, which must be a whole number of them. */
export function fromBytes(bytes: Uint8Array, precision: Precision): Float64Array {
  const { buffer } = new Uint8Array(bytes);
  if (precision === "f64") return new Float64Array(buffer);
  if (precision === "f32") return new Float64Array(new Float32Array(buffer));
  return new Float64Array(new Uint16Array(buffer)).map(halfValue);
}

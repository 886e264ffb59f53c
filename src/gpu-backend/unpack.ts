/** Turns the bytes that were read back into arrays of f32. */
import { halfValue } from "../fft/half-float.js";
import { FIRST_PART, INPUT, readbackKernels, SECOND_PART } from "./readback-kernels.js";

/** An array of this length: the one that is offered, if it fits. */
export function floatsOf(length: number, offered?: ArrayLike<number>): Float32Array {
  const fits = offered instanceof Float32Array && offered.length === length;
  return fits ? offered : new Float32Array(length);
}

/** The values of f16 numbers. With a `stride` of 4, only of the last in each texel. */
export function decodeHalves(bytes: Uint8Array, reuse?: Float32Array, stride: 1 | 4 = 1) {
  const values = floatsOf(bytes.length / 2 / stride, reuse);
  const kernels = readbackKernels();
  if (kernels) {
    const decode = stride === 1 ? kernels.exports.decodeAll : kernels.exports.decodeLast;
    kernels.eachRun(bytes, (offset, length) => {
      decode(INPUT, INPUT + length, FIRST_PART);
      values.set(kernels.read(FIRST_PART, length / 2 / stride), offset / 2 / stride);
    });
    return values;
  }
  const halves = new Uint16Array(bytes.buffer, bytes.byteOffset, bytes.length / 2);
  for (let at = 0; at < values.length; at++) values[at] = halfValue(halves[(at + 1) * stride - 1]);
  return values;
}

/** Deals pairs of f32 into two arrays. */
export function splitPairs(bytes: Uint8Array, firsts: Float32Array, seconds: Float32Array): void {
  const kernels = readbackKernels();
  if (kernels) {
    kernels.eachRun(bytes, (offset, length) => {
      kernels.exports.splitPairs(INPUT, INPUT + length, FIRST_PART, SECOND_PART);
      firsts.set(kernels.read(FIRST_PART, length / 8), offset / 8);
      seconds.set(kernels.read(SECOND_PART, length / 8), offset / 8);
    });
    return;
  }
  const pairs = new Float32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4);
  for (let at = 0; at < firsts.length; at++) {
    firsts[at] = pairs[2 * at];
    seconds[at] = pairs[2 * at + 1];
  }
}

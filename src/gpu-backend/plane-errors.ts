/** `relativeErrors` in WebAssembly SIMD, for the fields and maps that this backend reads back. */
import type { Reals } from "../fft/simd-kernels.js";
import { type Comparison, type Plane, relativeErrors } from "../step/plane.js";
import { INPUT, type ReadbackKernels, STRIP, SUMS } from "./readback-kernels.js";

/** The cells that are copied in at a time, as whole rows. */
const CELLS_AT_ONCE = 4096;

/** The least index of some rows of a plane, and the index after their greatest. */
function spanOf([, first, across, down]: Plane, size: number, z: number, rows: number) {
  const [alongX, alongZ] = [(size - 1) * across, (rows - 1) * down];
  const from = first + z * down + Math.min(0, alongX) + Math.min(0, alongZ);
  return { from, end: from + Math.abs(alongX) + Math.abs(alongZ) + 1 };
}

/** Whether a plane lies within an array of reals, and that many of its rows fit in a `STRIP`. */
function fits(plane: Plane, size: number, rows: number): boolean {
  const [values] = plane;
  if (!(values instanceof Float32Array || values instanceof Float64Array)) return false;
  const [whole, strip] = [size, rows].map((count) => spanOf(plane, size, 0, count));
  const bytes = values.BYTES_PER_ELEMENT * (strip.end - strip.from);
  return whole.from >= 0 && whole.end <= values.length && bytes <= STRIP;
}

/** Copies some rows of a plane in. It gives their first cell's address, and their steps in bytes. */
function writeStrip(
  kernels: ReadbackKernels,
  address: number,
  plane: Plane,
  size: number,
  z: number,
  rows: number,
) {
  const [values, first, across, down] = plane as readonly [Reals, number, number, number];
  const { from, end } = spanOf(plane, size, z, rows);
  const bytes = values.BYTES_PER_ELEMENT;
  kernels.write(address, values.subarray(from, end));
  return {
    cell: address + bytes * (first + z * down - from),
    across: bytes * across,
    down: bytes * down,
  };
}

/** What does not suit the kernel, such as an array of the wrong length, is left to the plain loop. */
export function planeErrors(
  kernels: ReadbackKernels,
  comparisons: readonly Comparison[],
  size: number,
): number[] {
  const rows = Math.min(size, CELLS_AT_ONCE / size);
  const suits = ({ expected, actual }: Comparison) =>
    actual[0] instanceof Float32Array && fits(expected, size, rows) && fits(actual, size, rows);
  if (!comparisons.every(suits)) return relativeErrors(comparisons, size);

  const sums = comparisons.map(() => new Float64Array(4));
  // Planes may share an array, so all take some rows in turn, while the cache still holds them.
  for (let z = 0; z < size; z += rows) {
    for (const [at, { expected, actual, scale }] of comparisons.entries()) {
      const right = writeStrip(kernels, INPUT, expected, size, z, rows);
      const given = writeStrip(kernels, INPUT + STRIP, actual, size, z, rows);
      const isWide = expected[0] instanceof Float64Array;
      kernels.sums.set(sums[at]);
      for (let row = 0; row < rows; row++) {
        const [from, to] = [right.cell + row * right.down, given.cell + row * given.down];
        kernels.exports.addErrors(SUMS, size, scale, isWide, from, right.across, to, given.across);
      }
      sums[at].set(kernels.sums);
    }
  }
  return sums.map(([a, b, c, d], at) => Math.sqrt((a + b) / (c + d)) / comparisons[at].scale);
}

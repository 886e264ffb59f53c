/** `relativeErrors` in WebAssembly SIMD, for the fields and maps that this backend reads back. */
import type { Reals } from "../fft/simd-kernels.js";
import { type Comparison, type Plane, relativeErrors } from "../step/plane.js";
import { INPUT, PLANE_ROOM, type ReadbackKernels, SUMS } from "./readback-kernels.js";

/** The cells that are copied in at a time, as whole rows. */
const CELLS_AT_ONCE = 4096;

/** Numbers that are copied beyond each end of those rows, so that a texel's other channels come too. */
const SLACK = 3;

/** The least index in some rows of a plane, and the index after their greatest. */
function spanOf([, first, across, down]: Plane, size: number, z: number, rows: number) {
  const [alongX, alongZ] = [(size - 1) * across, (rows - 1) * down];
  const from = first + z * down + Math.min(0, alongX) + Math.min(0, alongZ);
  return { from, end: from + Math.abs(alongX) + Math.abs(alongZ) + 1 };
}

/** Some rows of a plane, in the kernels' memory. */
class HeldRows {
  readonly #kernels: ReadbackKernels;
  readonly #address: number;
  readonly #size: number;
  readonly #rows: number;
  #held: { values: Reals; from: number; end: number } | undefined;

  constructor(kernels: ReadbackKernels, address: number, size: number, rows: number) {
    this.#kernels = kernels;
    this.#address = address;
    this.#size = size;
    this.#rows = rows;
  }

  /** Whether a plane lies within an array of reals, and its rows are short enough. */
  fits(plane: Plane): boolean {
    const [values] = plane;
    if (!(values instanceof Float32Array || values instanceof Float64Array)) return false;
    const [whole, part] = [this.#size, this.#rows].map((rows) =>
      spanOf(plane, this.#size, 0, rows),
    );
    const bytes = values.BYTES_PER_ELEMENT * (part.end - part.from + 2 * SLACK);
    return whole.from >= 0 && whole.end <= values.length && bytes <= PLANE_ROOM;
  }

  /** Holds the rows from z on of a plane that fits. Gives their first cell's address, and their steps in bytes. */
  hold(plane: Plane, z: number) {
    const [values, first, across, down] = plane as readonly [Reals, number, number, number];
    const { from, end } = spanOf(plane, this.#size, z, this.#rows);
    if (this.#held?.values !== values || from < this.#held.from || end > this.#held.end) {
      this.#held = { values, from: Math.max(0, from - SLACK), end: end + SLACK };
      this.#kernels.write(this.#address, values.subarray(this.#held.from, this.#held.end));
    }
    const bytes = values.BYTES_PER_ELEMENT;
    const cell = this.#address + bytes * (first + z * down - this.#held.from);
    return { cell, across: bytes * across, down: bytes * down };
  }
}

/** What does not suit the kernel, such as an array of the wrong length, is left to the plain loop. */
export function planeErrors(
  kernels: ReadbackKernels,
  comparisons: readonly Comparison[],
  size: number,
): number[] {
  const rows = Math.min(size, CELLS_AT_ONCE / size);
  const [expectedRows, actualRows] = [INPUT, INPUT + PLANE_ROOM].map(
    (at) => new HeldRows(kernels, at, size, rows),
  );
  const suits = ({ expected, actual }: Comparison) =>
    actual[0] instanceof Float32Array && expectedRows.fits(expected) && actualRows.fits(actual);
  if (!comparisons.every(suits)) return relativeErrors(comparisons, size);

  const sums = comparisons.map(() => new Float64Array(4));
  // Planes may share an array, so all take some rows in turn, and one copy serves them.
  for (let z = 0; z < size; z += rows) {
    for (const [at, { expected, actual, scale }] of comparisons.entries()) {
      const [right, given] = [expectedRows.hold(expected, z), actualRows.hold(actual, z)];
      const isWide = expected[0] instanceof Float64Array;
      kernels.sums.set(sums[at]);
      for (let row = 0; row < rows; row++) {
        const [from, to] = [right.cell + row * right.down, given.cell + row * given.down];
        kernels.exports.addErrors(SUMS, size, scale, isWide, from, right.across, to, given.across);
      }
      sums[at].set(kernels.sums);
    }
  }
  // Each sum was made in two lanes.
  return sums.map((sum, at) => {
    const [errors, squares] = [sum[0] + sum[1], sum[2] + sum[3]];
    return Math.sqrt(errors / squares) / comparisons[at].scale;
  });
}

/**
 * The direct sum, against which every fast transform is checked:
 *
 *     f[j] = Σn F[n] exp(+2πi n·j / N),   n from −N/2 to N/2 − 1
 */
import { requireField, requireOracleSize } from "./arguments.js";

/**
 * exp(2πi m / N) for m from 0 to N − 1, interleaved. Only angles up to π/4 reach `Math.cos` and
 * `Math.sin`, where the angle's own rounding is least. The rest follow by exact symmetry.
 */
export function twiddles(size: number): Float64Array {
  const table = new Float64Array(2 * size);
  const quarter = size / 4;
  for (let m = 0; m < quarter; m++) {
    const mirrored = 2 * m > quarter;
    const angle = (2 * Math.PI * (mirrored ? quarter - m : m)) / size;
    let [re, im] = [Math.cos(angle), Math.sin(angle)];
    if (mirrored) [re, im] = [im, re];
    if (2 * m === quarter) re = im = Math.SQRT1_2;
    for (let turn = m; turn < size; turn += quarter) {
      table[2 * turn] = re;
      table[2 * turn + 1] = im;
      [re, im] = [-im, re];
    }
  }
  return table;
}

/** Writes Σn row[n] exp(2πi n·j / N) to `target[at]` and the next, by Kahan's compensated sum. */
function sumRow(
  row: Float64Array,
  j: number,
  table: Float64Array,
  target: Float64Array,
  at: number,
): void {
  const size = row.length / 2;
  let re = 0;
  let im = 0;
  let lostRe = 0;
  let lostIm = 0;
  for (let index = 0; index < size; index++) {
    const turn = 2 * (((index - size / 2) * j) & (size - 1));
    const termRe = row[2 * index] * table[turn] - row[2 * index + 1] * table[turn + 1] - lostRe;
    const termIm = row[2 * index] * table[turn + 1] + row[2 * index + 1] * table[turn] - lostIm;
    lostRe = re + termRe - re - termRe;
    lostIm = im + termIm - im - termIm;
    re += termRe;
    im += termIm;
  }
  target[at] = re;
  target[at + 1] = im;
}

/** Sums along each row and stores it as a column: twice over, that is the 2D transform. */
function rowsToColumns(source: Float64Array, size: number, table: Float64Array): Float64Array {
  const target = new Float64Array(source.length);
  for (let z = 0; z < size; z++) {
    const row = source.subarray(2 * z * size, 2 * (z + 1) * size);
    if (row.every((value) => value === 0)) continue;
    for (let j = 0; j < size; j++) sumRow(row, j, table, target, 2 * (j * size + z));
  }
  return target;
}

/**
 * The unnormalised 2D transform with the positive exponent, by direct sums. Its own relative L2
 * error is under 5e-16.
 *
 * @param spectrum 2·N·N finite numbers: re, im at index 2·(z·N + x). Index i holds mode i − N/2.
 * @param size N: 8, 16 or 32.
 * @returns The field in the same layout, in natural order.
 */
export function positiveInverseDft2D(spectrum: ArrayLike<number>, size: number): Float64Array {
  requireOracleSize(size);
  requireField("spectrum", spectrum, size);
  const table = twiddles(size);
  return rowsToColumns(rowsToColumns(Float64Array.from(spectrum), size, table), size, table);
}

/** One cell of the transform as [re, im], by direct sums, at any power of two from 4 up. */
export function directCell(spectrum: Float64Array, size: number, x: number, z: number) {
  const table = twiddles(size);
  const column = new Float64Array(2 * size);
  for (let row = 0; row < size; row++) {
    sumRow(spectrum.subarray(2 * row * size, 2 * (row + 1) * size), x, table, column, 2 * row);
  }
  const cell = new Float64Array(2);
  sumRow(column, z, table, cell, 0);
  return cell;
}

/**
 * The bare two-dimensional transform, in place on N rows of N re, im pairs.
 *
 * No loop walks down a column, which the cache does not foresee: a pass down the columns streams
 * along four rows at a time. `rows.ts` makes the first such pass and transforms the rows. They are
 * stored in bit-reversed order, so the other passes work in place and end in natural order.
 */
import { butterfly4At, Output, TWIDDLE_BYTES } from "./butterflies";
import { CELL, ENTRY, REAL, VECTOR } from "./lanes";
import { allocate, beginLayout, laidOut } from "./memory";
import { allocateStrips, size, twiddles } from "./plan";
import { allocateGroups, beginGroup, finishRow, groupRows } from "./rows";

/** The smallest grid whose rows fill a tile. */
const SMALLEST: i32 = 16;

let grid = 0;
let rowBytes = 0;
/** One for each group of the two clusters in hand. */
let buffers = 0;
let bufferBytes = 0;
/** Whether the host's grid is of 8, in the corner of one of `SMALLEST`. */
let isSpread = false;

/** Lays out transforms of one size, from an address on. Returns the bytes that it takes. */
export function layOutTransform(length: i32, start: i32): i32 {
  beginLayout(start);
  isSpread = length < SMALLEST;
  allocateStrips(isSpread ? SMALLEST : length);
  bufferBytes = allocateGroups();
  buffers = allocate(2 * groupRows * bufferBytes);
  // With no padding, a pass down the columns is one loop over many rows.
  rowBytes = size * CELL;
  grid = allocate(size * rowBytes);
  return laidOut();
}

export function gridAddress(): i32 {
  return grid;
}

/** Reals from one row of the grid to the next. */
export function gridStride(): i32 {
  return rowBytes / REAL;
}

/** Where the host may put one row in f64, for `narrowRow`. The transform overwrites it. */
export function wideRowAddress(): i32 {
  return buffers;
}

/** In the f32 build, rounds that row into the grid's row z. */
export function narrowRow(z: i32): void {
  let from = buffers;
  let to = grid + z * rowBytes;
  const end = to + rowBytes;
  do {
    const low = f32x4.demote_f64x2_zero(v128.load(from));
    const high = f32x4.demote_f64x2_zero(v128.load(from, VECTOR));
    v128.store(to, f64x2.shuffle(low, high, 0, 2));
    from += ENTRY;
    to += VECTOR;
  } while (to < end);
}

/** Doubles every mode of a spectrum of 8, with zeros between. Its field then repeats after 8 cells. */
function spread(): void {
  for (let cell = SMALLEST * SMALLEST - 1; cell >= 0; cell--) {
    const offset = (cell / SMALLEST) * rowBytes + (cell % SMALLEST) * CELL;
    // In an odd row or an odd column.
    if (cell & (SMALLEST + 1)) memory.fill(grid + offset, 0, CELL);
    else memory.copy(grid + offset, grid + offset / 2, CELL);
  }
}

/** A row's number with its bits in reverse order. */
function reversed(z: i32): i32 {
  let result = 0;
  for (let bit = 1; bit < size; bit <<= 1, z >>= 1) result = 2 * result + (z & 1);
  return result;
}

/**
 * Transforms the rows. Those of group z go to the rows from `reversed(z)` on. So a cluster of
 * `groupRows` adjacent groups changes places with one other, or stays, and both are read first.
 */
function transformRows(): void {
  const groups = size / groupRows;
  for (let cluster = 0; cluster < groups; cluster += groupRows) {
    const other = reversed(cluster);
    if (other < cluster) continue;
    const count = other > cluster ? 2 * groupRows : groupRows;
    for (let index = 0; index < count; index++) {
      const z = (index < groupRows ? cluster : other - groupRows) + index;
      beginGroup(z, grid + z * rowBytes, groups * rowBytes, buffers + index * bufferBytes);
    }
    for (let index = 0; index < count; index++) {
      const z = (index < groupRows ? cluster : other - groupRows) + index;
      const first = grid + reversed(z) * rowBytes;
      for (let s = 0; s < groupRows; s++)
        finishRow(buffers + index * bufferBytes, s, first + s * rowBytes);
    }
  }
}

/** A pass down the columns, on the `4 * span` rows from z on. They all take the same twiddles. */
// @inline
function columnPass(output: Output, z: i32, span: i32, twiddle: i32): void {
  const gap = span * rowBytes;
  let a = grid + z * rowBytes;
  const end = a + gap;
  do {
    // In bit-reversed order, the four inputs lie as a, c, b, d.
    const b = a + 2 * gap;
    butterfly4At(output, a, gap, twiddle, a, b, a + gap, b + gap);
    a += ENTRY;
  } while (a < end);
}

/** The passes down the columns of a block of rows, depth first, so that small blocks stay in cache. */
function transformColumns(z: i32, rows: i32): void {
  if (rows === groupRows) return;
  const span = rows >> 2;
  for (let part = z; part < z + rows; part += span) transformColumns(part, span);
  if (rows === size) columnPass(Output.Zipped, z, span, 0);
  else if (z === 0) columnPass(Output.Plain, z, span, 0);
  else columnPass(Output.Twiddled, z, span, twiddles + reversed(z) * span * TWIDDLE_BYTES);
}

/** Replaces the centred spectrum in the grid by its transform. */
export function transform(): void {
  if (isSpread) spread();
  transformRows();
  transformColumns(0, size);
}

/**
 * The first pass down the columns of the bare transform, and every pass along its rows.
 *
 * They work on a group: the 4 rows z + s·N/4 that one butterfly down the columns joins. Where N is
 * not a power of 4, it is the 2 rows z + s·N/2, and the first pass halves the rows too. Either way
 * four lines are left, each a power of 4 long. A buffer interleaves them leaf by leaf, where a leaf is
 * four adjacent cells, so each pass is one long loop.
 *
 * The passes are Stockham's, which keep results in natural order, with adjacent cells in the lanes.
 * Only the last needs a transpose. Additions set the pace, so the shuffles go into the two passes
 * that have no twiddles. The first has none because its twiddles, exp(2πi·s·z/N), are constant along
 * a row: they are folded into those of the last pass but one.
 */
import { butterfly2, butterfly4, butterfly4At, Output } from "./butterflies";
import {
  add,
  CELL,
  ENTRY,
  loadIm,
  loadRe,
  storeProduct,
  storeReal,
  sub,
  tileColumn,
  unzipIm,
  unzipRe,
  VECTOR,
} from "./lanes";
import { allocate } from "./memory";
import { size } from "./plan";
import { cosTurns, sinTurns } from "./turns";

const LEAF: i32 = 4 * CELL;
/** Bytes in the twiddles of a leaf: for each of its entries, an entry for each of four results. */
const LEAF_TWIDDLES: i32 = 4 * LEAF;

/** Rows in a group. */
export let groupRows = 0;
/** Bytes in one of a group's four lines. */
let line = 0;
/** A table for each pass in turn, `4 * line` bytes apart. */
let passTwiddles = 0;
/** For each line of each group, the twiddles of the last pass but one. */
let foldedTwiddles = 0;
/** The buffer that every other pass writes to. */
let spare = 0;

/** Returns the bytes in a group's buffer. */
export function allocateGroups(): i32 {
  groupRows = 4 >> (ctz(size) & 1);
  line = groupRows * (size / 4) * CELL;
  passTwiddles = allocate(2 * line * ctz(size));
  foldedTwiddles = allocate(4 * LEAF_TWIDDLES * (size / groupRows));
  spare = allocate(4 * line);
  return 4 * line;
}

/** Stores exp(2πi·(turns + result·mode/length)) for the four results of each cell of a leaf. */
function planLeaf(table: i32, leaf: i32, length: i32, turns: f64): void {
  for (let index = 0; index < 16; index++) {
    const cell = index / 4;
    const result = index % 4;
    const entry = table + (4 * (cell / LANES) + result) * ENTRY;
    const angle = turns + f64(result * (4 * leaf + cell - size / 2)) / f64(length);
    storeReal(entry, cell % LANES, cosTurns(angle));
    storeReal(entry + VECTOR, cell % LANES, sinTurns(angle));
  }
}

/** Fills the tables. They count modes from −N/2, which is all that a centred spectrum needs. */
export function planRows(): void {
  for (let run = LEAF, table = passTwiddles; run < line; run *= 4, table += 4 * line) {
    const count = line / run;
    for (let leaf = 0; leaf < count; leaf++) planLeaf(table + 4 * leaf * run, leaf, 16 * count, 0);
  }
  for (let index = 0; index < 4 * (size / groupRows); index++) {
    const turns = f64((index % groupRows) * (index / 4 - size / 2)) / f64(size);
    planLeaf(foldedTwiddles + index * LEAF_TWIDDLES, 0, 16, turns);
  }
}

/** Where line 0 of a buffer has the entry that is `at` bytes along it. */
// @inline
function interleaved(buffer: i32, at: i32): i32 {
  return buffer + 4 * at - 3 * (at & (LEAF - ENTRY));
}

/** The first pass for four rows of pairs, `gap` bytes apart. */
// @inline
function splitFourRows(row: i32, gap: i32, buffer: i32): void {
  const end = line;
  let at = 0;
  do {
    const a = row + at;
    const b = a + gap;
    const c = b + gap;
    const d = c + gap;
    butterfly4(
      Output.Plain,
      interleaved(buffer, at),
      LEAF,
      0,
      unzipRe(a),
      unzipIm(a),
      unzipRe(b),
      unzipIm(b),
      unzipRe(c),
      unzipIm(c),
      unzipRe(d),
      unzipIm(d),
    );
    at += ENTRY;
  } while (at < end);
}

/** The first pass for two rows: radix 2 along both axes. Lines 2 and 3 give the rows' odd cells. */
// @inline
function splitTwoRows(row: i32, gap: i32, buffer: i32): void {
  const end = line;
  // The table is that of a radix-4 pass twice as long, whose result 2 has the twiddle wanted here.
  const table = passTwiddles + ENTRY;
  let at = 0;
  do {
    const a = row + at;
    const b = a + end;
    const c = a + gap;
    const d = b + gap;
    const to = interleaved(buffer, at);
    const twiddles = table + 4 * at;
    const aRe = unzipRe(a);
    const aIm = unzipIm(a);
    const bRe = unzipRe(b);
    const bIm = unzipIm(b);
    const cRe = unzipRe(c);
    const cIm = unzipIm(c);
    const dRe = unzipRe(d);
    const dIm = unzipIm(d);
    butterfly2(
      Output.LaneTwiddled,
      to,
      2 * LEAF,
      twiddles,
      add(aRe, cRe),
      add(aIm, cIm),
      add(bRe, dRe),
      add(bIm, dIm),
    );
    butterfly2(
      Output.LaneTwiddled,
      to + LEAF,
      2 * LEAF,
      twiddles,
      sub(aRe, cRe),
      sub(aIm, cIm),
      sub(bRe, dRe),
      sub(bIm, dIm),
    );
    at += ENTRY;
  } while (at < end);
}

/**
 * A radix-4 pass, which stores its four results `run` bytes apart.
 *
 * @param mask The bits of an entry's offset that its twiddles depend on.
 */
function rowPass(source: i32, target: i32, run: i32, table: i32, mask: i32): void {
  const gap = line;
  let at = 0;
  do {
    const a = source + at;
    const c = a + 2 * gap;
    const to = target + at + 3 * (at & -run);
    butterfly4At(Output.LaneTwiddled, to, run, table + 4 * (at & mask), a, a + gap, c, c + gap);
    at += ENTRY;
  } while (at < gap);
}

/**
 * Makes all of a group's passes but the last, into a buffer.
 *
 * @param row The address of row z. The group's others follow, `gap` bytes apart.
 */
export function beginGroup(z: i32, row: i32, gap: i32, buffer: i32): void {
  if (groupRows === 4) splitFourRows(row, gap, buffer);
  else splitTwoRows(row, gap, buffer);
  let source = buffer;
  let table = passTwiddles;
  for (let run = 4 * LEAF; run < line; run *= 4) {
    const target = buffer + spare - source;
    table += 4 * line;
    rowPass(source, target, run, table, -run | (LEAF - ENTRY));
    source = target;
  }
  // A run is now a whole line, so this pass can work in place.
  table = foldedTwiddles + 4 * z * LEAF_TWIDDLES;
  rowPass(source, buffer, line, table, 4 * LEAF - ENTRY);
  // Its result 0 has no twiddle of its own, but needs the folded one, which is 1 in row 0.
  const step = groupRows * LEAF;
  const end = buffer + line;
  for (let entry = LEAF; entry < step; entry += ENTRY) {
    const cos = loadRe(table + 4 * entry);
    const sin = loadIm(table + 4 * entry);
    let at = buffer + entry;
    do {
      storeProduct(at, loadRe(at), loadIm(at), cos, sin);
      at += step;
    } while (at < end);
  }
}

/** One part of one cell of `LANES` leaves, `step` bytes apart. */
// @inline
function cellOf(leaves: i32, step: i32, cell: i32, part: i32): v128 {
  return tileColumn(leaves, step, (cell / LANES) * ENTRY + part, cell % LANES);
}

/** The last pass: transforms the leaves of a group's row s, and stores them as a row of entries. */
export function finishRow(buffer: i32, s: i32, row: i32): void {
  const gap = (size >> 2) * CELL;
  const step = groupRows * LEAF;
  let at = buffer + s * LEAF;
  let to = row;
  do {
    butterfly4(
      Output.Plain,
      to,
      gap,
      0,
      cellOf(at, step, 0, 0),
      cellOf(at, step, 0, VECTOR),
      cellOf(at, step, 1, 0),
      cellOf(at, step, 1, VECTOR),
      cellOf(at, step, 2, 0),
      cellOf(at, step, 2, VECTOR),
      cellOf(at, step, 3, 0),
      cellOf(at, step, 3, VECTOR),
    );
    at += LANES * step;
    to += ENTRY;
  } while (to < row + gap);
}

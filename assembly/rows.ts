/**
 * The first pass down the columns of the bare transform, and every pass along its rows.
 *
 * They work on a group: the 4 rows z + s·N/4 that one butterfly down the columns joins. Where N is
 * not a power of 4, it is the 2 rows z + s·N/2, and the first pass halves the rows too. Either way
 * four lines are left, each a power of 4 long. A buffer interleaves them leaf by leaf, where a leaf
 * is four adjacent cells, so that one pass serves all four.
 *
 * The passes are Stockham's, which keep results in natural order, with adjacent cells in the lanes.
 * Only the last needs a transpose. A pass with twiddles already fills the processor's vector
 * units, so all shuffles go into the first pass and the last. The columns' twiddles of the first, exp(2πi·s·z/N), are constant
 * along a row, so they are folded into the twiddles of the last pass but one.
 */
import { butterfly2, butterfly4, butterfly4At, Output } from "./butterflies";
import {
  add,
  CELL,
  ENTRY,
  evenLanes,
  loadIm,
  loadRe,
  oddLanes,
  SINGLE,
  storeProduct,
  storeReal,
  sub,
  tileColumn,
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
/** The twiddles of each pass in turn, leaf by leaf. */
let passTwiddles = 0;
/** For each line of each group, the twiddles of the last pass but one. */
let foldedTwiddles = 0;
/** The passes write to this and to the group's own buffer by turns. */
let spare = 0;

/** Returns the bytes in a group's buffer. */
export function allocateGroups(): i32 {
  groupRows = 4 >> (ctz(size) & 1);
  line = groupRows * (size / 4) * CELL;
  // The first table takes four lines, and each of the rest a quarter of the one before.
  passTwiddles = allocate(6 * line);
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
  let table = passTwiddles;
  for (let count = line / LEAF; count > 1; count /= 4) {
    for (let leaf = 0; leaf < count; leaf++, table += LEAF_TWIDDLES)
      planLeaf(table, leaf, 16 * count, 0);
  }
  for (let index = 0; index < 4 * (size / groupRows); index++) {
    const turns = f64((index % groupRows) * (index / 4 - size / 2)) / f64(size);
    planLeaf(foldedTwiddles + index * LEAF_TWIDDLES, 0, 16, turns);
  }
}

/**
 * One butterfly of the first pass, on a to d as two vectors of pairs each. They are from four rows,
 * or else a and b are from the halves of one row, and c and d from those of another.
 */
// @inline
function firstButterfly(
  isRadix4: bool,
  to: i32,
  twiddles: i32,
  a0: v128,
  a1: v128,
  b0: v128,
  b1: v128,
  c0: v128,
  c1: v128,
  d0: v128,
  d1: v128,
): void {
  const aRe = evenLanes(a0, a1);
  const aIm = oddLanes(a0, a1);
  const bRe = evenLanes(b0, b1);
  const bIm = oddLanes(b0, b1);
  const cRe = evenLanes(c0, c1);
  const cIm = oddLanes(c0, c1);
  const dRe = evenLanes(d0, d1);
  const dIm = oddLanes(d0, d1);
  if (isRadix4) {
    butterfly4(Output.Plain, to, LEAF, 0, aRe, aIm, bRe, bIm, cRe, cIm, dRe, dIm);
    return;
  }
  // Lines 0 and 1 give the even cells of the two rows, and lines 2 and 3 the odd ones.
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
}

/** Unzips a group's rows, `gap` bytes apart, and splits them into the four lines of `spare`. */
function firstPass(row: i32, gap: i32): void {
  const isRadix4 = groupRows === 4;
  const near = isRadix4 ? gap : line;
  const far = isRadix4 ? 2 * gap : gap;
  const end = line;
  const buffer = spare;
  // The first table is for a radix-4 pass twice as long, whose result 2 has a halving's twiddle.
  const table = passTwiddles + ENTRY;
  let at = 0;
  do {
    const a = row + at;
    const b = a + near;
    const c = a + far;
    const d = b + far;
    firstButterfly(
      isRadix4,
      buffer + 4 * at - 3 * (at & (LEAF - ENTRY)),
      table + 4 * at,
      v128.load(a),
      v128.load(a, VECTOR),
      v128.load(b),
      v128.load(b, VECTOR),
      v128.load(c),
      v128.load(c, VECTOR),
      v128.load(d),
      v128.load(d, VECTOR),
    );
    at += ENTRY;
  } while (at < end);
}

/**
 * A radix-4 pass, which stores its four results `run` bytes apart.
 *
 * @param period Within a run, entries this many bytes apart take the same twiddles.
 * @returns The end of its table.
 */
function rowPass(source: i32, target: i32, run: i32, period: i32, table: i32): i32 {
  const gap = line;
  let at = 0;
  do {
    let a = source + at;
    let to = target + at + 3 * (at & -run);
    const end = a + run;
    do {
      const c = a + 2 * gap;
      butterfly4At(Output.LaneTwiddled, to, run, table, a, a + gap, c, c + gap);
      a += period;
      to += period;
    } while (a < end);
    table += 4 * ENTRY;
    at += ENTRY;
    if (at & period) at += run - period;
  } while (at < gap);
  return table;
}

/** Multiplies result 0 of a pass by its folded twiddle, which is 1 in the group's first row. */
function turnFirstResults(buffer: i32, table: i32): void {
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

/**
 * Makes all of a group's passes but the last, into a buffer.
 *
 * @param row The address of row z. The group's others follow, `gap` bytes apart.
 */
export function beginGroup(z: i32, row: i32, gap: i32, buffer: i32): void {
  firstPass(row, gap);
  let source = spare;
  let table = passTwiddles + 4 * line;
  for (let run = 4 * LEAF; run < line; run *= 4) {
    const target = buffer + spare - source;
    table = rowPass(source, target, run, LEAF, table);
    source = target;
  }
  // A run is now a whole line, so this pass can work in place.
  table = foldedTwiddles + 4 * z * LEAF_TWIDDLES;
  rowPass(source, buffer, line, 4 * LEAF, table);
  turnFirstResults(buffer, table);
}

/** The last pass: transforms the leaves of a group's row s, and stores them as a row of entries. */
export function finishRow(buffer: i32, s: i32, row: i32): void {
  const gap = (size >> 2) * CELL;
  const step = groupRows * LEAF;
  let a = buffer + s * LEAF;
  let to = row;
  do {
    // Four leaves of one entry, or in f64 two of two.
    const b = a + step;
    const c = a + (SINGLE ? 2 * step : ENTRY);
    const d = c + step;
    const aRe = loadRe(a);
    const aIm = loadIm(a);
    const bRe = loadRe(b);
    const bIm = loadIm(b);
    const cRe = loadRe(c);
    const cIm = loadIm(c);
    const dRe = loadRe(d);
    const dIm = loadIm(d);
    butterfly4(
      Output.Plain,
      to,
      gap,
      0,
      tileColumn(0, aRe, bRe, cRe, dRe),
      tileColumn(0, aIm, bIm, cIm, dIm),
      tileColumn(1, aRe, bRe, cRe, dRe),
      tileColumn(1, aIm, bIm, cIm, dIm),
      tileColumn(2, aRe, bRe, cRe, dRe),
      tileColumn(2, aIm, bIm, cIm, dIm),
      tileColumn(3, aRe, bRe, cRe, dRe),
      tileColumn(3, aIm, bIm, cIm, dIm),
    );
    a += LANES * step;
    to += ENTRY;
  } while (to < row + gap);
}

/**
 * A cascade's eight fields, from the strips of H and c·H.
 *
 * Along x, only the rows with kz ≥ 0 are transformed, and only five times: fields that differ by
 * a power of kz share the result. Along z, two columns of one field share each complex transform
 * as A + iB. No field is ever packed with another, so each keeps its own relative accuracy however
 * small it is. That is 6.5 passes over the grid, where four packed transforms take 8.
 *
 * The half-way results lie in the output planes, so there is no other buffer of their size.
 */
import { allocateModes, beginEvolution, evolveStrip, heights, orbits } from "./evolve";
import { add, ENTRY, REAL, storeColumns, sub, tileRow, VECTOR } from "./lanes";
import { allocate, beginLayout, laidOut, padded, prefetchPanel } from "./memory";
import { allocateStrips, size } from "./plan";
import { begin, beginFirstDerivative, beginSecondDerivative, finish } from "./strip";

/** In the order of the host's `FIELD_NAMES`. */
enum Field {
  Height,
  Dx,
  Dz,
  Hx,
  Hz,
  Dxx,
  Dzz,
  Dxz,
}

const PLANES: i32 = Field.Dxz + 1;

let planes = 0;
let rowBytes = 0;
/** A strip that has been transformed along x. */
let line = 0;
/** Whether the step in hand computes only height, dx and dz. */
let positionsOnly = false;

/** Lays out one cascade, from an address on. Returns the bytes that it takes. */
export function layOutCascade(length: i32, start: i32): i32 {
  beginLayout(start);
  allocateStrips(length);
  allocateModes();
  line = allocate(size * ENTRY);
  rowBytes = padded(size * REAL);
  planes = allocate(PLANES * size * rowBytes);
  return laidOut();
}

export function planeAddress(field: Field): i32 {
  return planes + field * size * rowBytes;
}

/** Reals from one row of a plane to the next. */
export function planeStride(): i32 {
  return rowBytes / REAL;
}

// @inline
function mixRow(a: i32, b: i32, subtract: bool, row: i32): v128 {
  const first = tileRow(a, ENTRY, row);
  const second = tileRow(b, ENTRY, row);
  return subtract ? sub(first, second) : add(first, second);
}

/** Stores the transpose of a ± b, which are tiles of a strip. */
// @inline
function mixTiles(a: i32, b: i32, subtract: bool, target: i32, step: i32): void {
  storeColumns(
    target,
    step,
    mixRow(a, b, subtract, 0),
    mixRow(a, b, subtract, 1),
    mixRow(a, b, subtract, 2),
    mixRow(a, b, subtract, 3),
  );
}

/**
 * Finishes a strip along x, into a plane's rows for kz and −kz. Of each 2·LANES columns, the
 * first half are A and the second B: row kz gets A + iB, and row −kz gets conj A + i conj B.
 */
function finishRows(field: Field, strip: i32): void {
  finish(line, ENTRY);
  const step = rowBytes;
  const end = line + size * ENTRY;
  let plus = planeAddress(field) + (size / 2 + strip * LANES) * step;
  let minus = planeAddress(field) + (size / 2 - strip * LANES) * step;
  for (let a = line; a < end; a += 2 * LANES * ENTRY, plus += ENTRY, minus += ENTRY) {
    const b = a + LANES * ENTRY;
    mixTiles(a, b + VECTOR, true, plus, step);
    mixTiles(a + VECTOR, b, false, plus + VECTOR, step);
    mixTiles(a, b + VECTOR, false, minus, -step);
    mixTiles(b, a + VECTOR, true, minus + VECTOR, -step);
  }
}

/** The five transforms along x of the strip in hand, or the three that the positions need. */
function transformRows(strip: i32): void {
  begin(heights, ENTRY);
  finishRows(Field.Height, strip);
  // Until its columns are transformed, the plane of dzz holds c·H, from which dz derives too.
  begin(orbits, ENTRY);
  finishRows(positionsOnly ? Field.Dz : Field.Dzz, strip);
  beginFirstDerivative(orbits, ENTRY);
  finishRows(Field.Dx, strip);
  if (positionsOnly) return;
  beginFirstDerivative(heights, ENTRY);
  finishRows(Field.Hx, strip);
  beginSecondDerivative(orbits, ENTRY);
  finishRows(Field.Dxx, strip);
}

/** The field that is the first derivative along z of what a plane holds, or else its own. */
function derivativeOf(field: Field): Field {
  if (positionsOnly) return field;
  if (field === Field.Height) return Field.Hz;
  if (field === Field.Dzz) return Field.Dz;
  return field === Field.Dx ? Field.Dxz : field;
}

/**
 * Transforms a plane along z in place, and fills the plane of its derivative if it has one.
 *
 * @param rows How many rows with kz ≥ 0 have been written. The rest stand for zeros.
 */
function transformColumns(field: Field, rows: i32): void {
  const plane = planeAddress(field);
  const derivative = planeAddress(derivativeOf(field));
  const emptyRows = size / 2 - rows;
  memory.fill(plane, 0, (emptyRows + 1) * rowBytes);
  memory.fill(plane + (size - emptyRows) * rowBytes, 0, emptyRows * rowBytes);
  for (let column = 0; column < size * REAL; column += ENTRY) {
    prefetchPanel(plane, size, rowBytes, column);
    if (derivative !== plane) {
      prefetchPanel(derivative, size, rowBytes, column);
      beginFirstDerivative(plane + column, rowBytes);
      finish(derivative + column, rowBytes);
    }
    if (field === Field.Dzz) beginSecondDerivative(plane + column, rowBytes);
    else if (field === Field.Dz) beginFirstDerivative(plane + column, rowBytes);
    else begin(plane + column, rowBytes);
    finish(plane + column, rowBytes);
  }
}

/**
 * Brings the planes to a time in s.
 *
 * @param reach The furthest mode that is not zero, along either axis.
 * @param driftX Ux·t / L: how many patches the current has carried the sea. Likewise `driftZ`.
 * @param forSpline Computes only height, dx and dz, and repeats the start of each of their rows in
 *   the padding after it, for `readSpline`.
 */
export function step(time: f64, reach: i32, driftX: f64, driftZ: f64, forSpline: bool): void {
  positionsOnly = forSpline;
  const strips = reach / LANES + 1;
  beginEvolution(driftX, driftZ);
  for (let strip = 0; strip < strips; strip++) {
    evolveStrip(strip, reach, time);
    transformRows(strip);
  }
  const rows = strips * LANES;
  transformColumns(Field.Height, rows);
  transformColumns(Field.Dx, rows);
  if (forSpline) {
    transformColumns(Field.Dz, rows);
    for (let row = planes; row < planeAddress(Field.Hx); row += rowBytes) {
      v128.store(row + size * REAL, v128.load(row));
    }
    return;
  }
  transformColumns(Field.Hx, rows);
  transformColumns(Field.Dzz, rows);
  transformColumns(Field.Dxx, rows);
}

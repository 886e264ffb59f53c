/**
 * Arithmetic on vectors of reals. This is the only file that knows the precision: the build sets
 * `LANES` to 4 for f32 and to 2 for f64, and the compiler drops the other branch.
 * It sets `RELAXED` to 1 for the f32 build whose products may be fused with their sums.
 */

/** Bytes in a vector. */
export const VECTOR: i32 = 16;
/** Bytes in a real. */
export const REAL: i32 = VECTOR / LANES;
/** Bytes in an entry: one complex number for each lane, as a vector of re and a vector of im. */
export const ENTRY: i32 = 2 * VECTOR;
/** Bytes in a cell of a complex grid: one re, im pair. */
export const CELL: i32 = 2 * REAL;
/** Whether reals are f32. */
export const SINGLE: bool = LANES === 4;

// @inline
export function add(a: v128, b: v128): v128 {
  return SINGLE ? f32x4.add(a, b) : f64x2.add(a, b);
}

// @inline
export function sub(a: v128, b: v128): v128 {
  return SINGLE ? f32x4.sub(a, b) : f64x2.sub(a, b);
}

// @inline
export function mul(a: v128, b: v128): v128 {
  return SINGLE ? f32x4.mul(a, b) : f64x2.mul(a, b);
}

// @inline
export function min(a: v128, b: v128): v128 {
  return SINGLE ? f32x4.pmin(a, b) : f64x2.pmin(a, b);
}

// @inline
export function max(a: v128, b: v128): v128 {
  return SINGLE ? f32x4.pmax(a, b) : f64x2.pmax(a, b);
}

/** The real part of a·b. */
// @inline
export function productRe(aRe: v128, aIm: v128, bRe: v128, bIm: v128): v128 {
  if (RELAXED) return f32x4.relaxed_nmadd(aIm, bIm, mul(aRe, bRe));
  return sub(mul(aRe, bRe), mul(aIm, bIm));
}

/** The imaginary part of a·b. */
// @inline
export function productIm(aRe: v128, aIm: v128, bRe: v128, bIm: v128): v128 {
  if (RELAXED) return f32x4.relaxed_madd(aIm, bRe, mul(aRe, bIm));
  return add(mul(aRe, bIm), mul(aIm, bRe));
}

// @inline
export function splat(value: f64): v128 {
  return SINGLE ? f32x4.splat(f32(value)) : f64x2.splat(value);
}

/** Real number `index` of a table, in every lane. */
// @inline
export function loadSplat(table: i32, index: i32): v128 {
  const address = table + index * REAL;
  return SINGLE ? v128.load32_splat(address) : v128.load64_splat(address);
}

/** The real after the one at `address`, in every lane. Its offset costs no instruction. */
// @inline
export function loadNextSplat(address: i32): v128 {
  return SINGLE ? v128.load32_splat(address, REAL) : v128.load64_splat(address, REAL);
}

// @inline
export function storeReal(table: i32, index: i32, value: f64): void {
  if (SINGLE) store<f32>(table + index * REAL, f32(value));
  else store<f64>(table + index * REAL, value);
}

// @inline
export function loadRe(entry: i32): v128 {
  return v128.load(entry);
}

// @inline
export function loadIm(entry: i32): v128 {
  return v128.load(entry, VECTOR);
}

// @inline
export function storeEntry(entry: i32, re: v128, im: v128): void {
  v128.store(entry, re);
  v128.store(entry, im, VECTOR);
}

/** Stores a·b as an entry. */
// @inline
export function storeProduct(entry: i32, aRe: v128, aIm: v128, bRe: v128, bIm: v128): void {
  storeEntry(entry, productRe(aRe, aIm, bRe, bIm), productIm(aRe, aIm, bRe, bIm));
}

/** a0 b0 a1 b1: the low halves, interleaved. */
// @inline
export function zipLow(a: v128, b: v128): v128 {
  return SINGLE ? f32x4.shuffle(a, b, 0, 4, 1, 5) : f64x2.shuffle(a, b, 0, 2);
}

/** a2 b2 a3 b3: the high halves, interleaved. */
// @inline
export function zipHigh(a: v128, b: v128): v128 {
  return SINGLE ? f32x4.shuffle(a, b, 2, 6, 3, 7) : f64x2.shuffle(a, b, 1, 3);
}

/** a0 a2 b0 b2: the real parts, if a and b hold re, im pairs. */
// @inline
export function evenLanes(a: v128, b: v128): v128 {
  return SINGLE ? f32x4.shuffle(a, b, 0, 2, 4, 6) : f64x2.shuffle(a, b, 0, 2);
}

/** a1 a3 b1 b3: their imaginary parts. */
// @inline
export function oddLanes(a: v128, b: v128): v128 {
  return SINGLE ? f32x4.shuffle(a, b, 1, 3, 5, 7) : f64x2.shuffle(a, b, 1, 3);
}

/** The real parts of `LANES` re, im pairs in memory. */
// @inline
export function unzipRe(pairs: i32): v128 {
  return evenLanes(v128.load(pairs), v128.load(pairs, VECTOR));
}

/** Their imaginary parts. */
// @inline
export function unzipIm(pairs: i32): v128 {
  return oddLanes(v128.load(pairs), v128.load(pairs, VECTOR));
}

/** One row of a square tile of `LANES` vectors, `step` bytes apart. Rows past its end are zero. */
// @inline
export function tileRow(tile: i32, step: i32, row: i32): v128 {
  return row < LANES ? v128.load(tile + row * step) : splat(0);
}

// @inline
function zip(isHigh: bool, a: v128, b: v128): v128 {
  return isHigh ? zipHigh(a, b) : zipLow(a, b);
}

/** Column n of the tile whose rows are a to d. In f64, c and d are a second tile, with columns 2 and 3. */
// @inline
export function tileColumn(n: i32, a: v128, b: v128, c: v128, d: v128): v128 {
  if (SINGLE) return zip(n % 2 === 1, zip(n >= 2, a, c), zip(n >= 2, b, d));
  return n < 2 ? zip(n === 1, a, b) : zip(n === 3, c, d);
}

/** Stores the columns of the tile whose rows are a to d (in f64, a and b), `step` bytes apart. */
// @inline
export function storeColumns(target: i32, step: i32, a: v128, b: v128, c: v128, d: v128): void {
  v128.store(target, tileColumn(0, a, b, c, d));
  v128.store(target + step, tileColumn(1, a, b, c, d));
  if (!SINGLE) return;
  v128.store(target + 2 * step, tileColumn(2, a, b, c, d));
  v128.store(target + 3 * step, tileColumn(3, a, b, c, d));
}

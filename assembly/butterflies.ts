/** Small transforms with the positive exponent, from registers into memory. */
import {
  add,
  ENTRY,
  loadIm,
  loadNextSplat,
  loadRe,
  loadSplat,
  mul,
  REAL,
  splat,
  storeEntry,
  storeProduct,
  sub,
  VECTOR,
  zipHigh,
  zipLow,
} from "./lanes";

/** Bytes in the twiddles of one butterfly: cos and sin for each result but the first. */
export const TWIDDLE_BYTES: i32 = 6 * REAL;

/** How a butterfly stores its results. */
export enum Output {
  Plain,
  /** Each but the first times its twiddle, which all the lanes share. */
  Twiddled,
  /** The same, with a twiddle for each lane: result n is multiplied by entry n of a table. */
  LaneTwiddled,
  /** The complex numbers of an entry one after another, as re, im pairs. */
  Zipped,
}

/** Stores result `n` of a butterfly. */
// @inline
function emit(output: Output, target: i32, twiddles: i32, n: i32, re: v128, im: v128): void {
  if (output === Output.Twiddled && n > 0) {
    const twiddle = twiddles + 2 * (n - 1) * REAL;
    storeProduct(target, re, im, loadSplat(twiddle, 0), loadNextSplat(twiddle));
  } else if (output === Output.LaneTwiddled && n > 0) {
    const twiddle = twiddles + n * ENTRY;
    storeProduct(target, re, im, loadRe(twiddle), loadIm(twiddle));
  } else if (output === Output.Zipped) storeEntry(target, zipLow(re, im), zipHigh(re, im));
  else storeEntry(target, re, im);
}

/** Stores the transform of (a, b) at `target`, `step` bytes apart. */
// @inline
export function butterfly2(
  output: Output,
  target: i32,
  step: i32,
  twiddles: i32,
  aRe: v128,
  aIm: v128,
  bRe: v128,
  bIm: v128,
): void {
  emit(output, target, twiddles, 0, add(aRe, bRe), add(aIm, bIm));
  emit(output, target + step, twiddles, 1, sub(aRe, bRe), sub(aIm, bIm));
}

/**
 * Stores the transform of (a, b, c, d) at `target`, `step` bytes apart. Twiddles are loaded only
 * once the inputs are spent, so that everything fits in sixteen registers.
 */
// @inline
export function butterfly4(
  output: Output,
  target: i32,
  step: i32,
  twiddles: i32,
  aRe: v128,
  aIm: v128,
  bRe: v128,
  bIm: v128,
  cRe: v128,
  cIm: v128,
  dRe: v128,
  dIm: v128,
): void {
  const evenSumRe = add(aRe, cRe);
  const evenSumIm = add(aIm, cIm);
  const oddSumRe = add(bRe, dRe);
  const oddSumIm = add(bIm, dIm);
  const evenGapRe = sub(aRe, cRe);
  const evenGapIm = sub(aIm, cIm);
  const oddGapRe = sub(bRe, dRe);
  const oddGapIm = sub(bIm, dIm);
  const half = target + 2 * step;
  emit(output, target, twiddles, 0, add(evenSumRe, oddSumRe), add(evenSumIm, oddSumIm));
  emit(output, half, twiddles, 2, sub(evenSumRe, oddSumRe), sub(evenSumIm, oddSumIm));
  emit(output, target + step, twiddles, 1, sub(evenGapRe, oddGapIm), add(evenGapIm, oddGapRe));
  emit(output, half + step, twiddles, 3, add(evenGapRe, oddGapIm), sub(evenGapIm, oddGapRe));
}

/** `butterfly4` of the entries at the addresses a to d. */
// @inline
export function butterfly4At(
  output: Output,
  target: i32,
  step: i32,
  twiddles: i32,
  a: i32,
  b: i32,
  c: i32,
  d: i32,
): void {
  butterfly4(
    output,
    target,
    step,
    twiddles,
    loadRe(a),
    loadIm(a),
    loadRe(b),
    loadIm(b),
    loadRe(c),
    loadIm(c),
    loadRe(d),
    loadIm(d),
  );
}

/** The sum of the vector at `address` and the one four entries on. */
// @inline
function sum(address: i32): v128 {
  return add(v128.load(address), v128.load(address, 4 * ENTRY));
}

/** The vector at `address` less the one four entries on. */
// @inline
function gap(address: i32): v128 {
  return sub(v128.load(address), v128.load(address, 4 * ENTRY));
}

/**
 * Transforms eight adjacent entries. The sums of entries four apart give the even results. Their
 * differences, turned by 0, 1, 2 and 3 eighths of a turn, give the odd ones.
 */
// @inline
export function leaf8(source: i32, target: i32, step: i32): void {
  const a = source;
  const b = source + ENTRY;
  const c = source + 2 * ENTRY;
  const d = source + 3 * ENTRY;
  butterfly4(
    Output.Plain,
    target,
    2 * step,
    0,
    sum(a),
    sum(a + VECTOR),
    sum(b),
    sum(b + VECTOR),
    sum(c),
    sum(c + VECTOR),
    sum(d),
    sum(d + VECTOR),
  );
  const bRe = gap(b);
  const bIm = gap(b + VECTOR);
  const dRe = gap(d);
  const dIm = gap(d + VECTOR);
  const root = splat(Math.SQRT1_2);
  butterfly4(
    Output.Plain,
    target + step,
    2 * step,
    0,
    gap(a),
    gap(a + VECTOR),
    mul(sub(bRe, bIm), root),
    mul(add(bRe, bIm), root),
    sub(v128.load(c, 4 * ENTRY + VECTOR), loadIm(c)),
    gap(c),
    mul(add(dRe, dIm), splat(-Math.SQRT1_2)),
    mul(sub(dRe, dIm), root),
  );
}

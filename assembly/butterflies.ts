/** Small transforms with the positive exponent, from registers into memory. */
import {
  add,
  ENTRY,
  loadIm,
  loadNextSplat,
  loadRe,
  loadSplat,
  mul,
  productIm,
  productRe,
  REAL,
  splat,
  storeEntry,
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
  /** Each times its twiddle. */
  Twiddled,
  /** The complex numbers of an entry one after another, as re, im pairs. */
  Zipped,
}

// @inline
function emit(output: Output, target: i32, twiddle: i32, re: v128, im: v128): void {
  if (output === Output.Twiddled) {
    const cos = loadSplat(twiddle, 0);
    const sin = loadNextSplat(twiddle);
    storeEntry(target, productRe(re, im, cos, sin), productIm(re, im, cos, sin));
  } else if (output === Output.Zipped) storeEntry(target, zipLow(re, im), zipHigh(re, im));
  else storeEntry(target, re, im);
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
  const first = output === Output.Zipped ? Output.Zipped : Output.Plain;
  emit(first, target, 0, add(evenSumRe, oddSumRe), add(evenSumIm, oddSumIm));
  emit(
    output,
    target + 2 * step,
    twiddles + 2 * REAL,
    sub(evenSumRe, oddSumRe),
    sub(evenSumIm, oddSumIm),
  );
  emit(output, target + step, twiddles, sub(evenGapRe, oddGapIm), add(evenGapIm, oddGapRe));
  emit(
    output,
    target + 3 * step,
    twiddles + 4 * REAL,
    add(evenGapRe, oddGapIm),
    sub(evenGapIm, oddGapRe),
  );
}

/** Transforms two adjacent entries. */
// @inline
export function leaf2(output: Output, source: i32, target: i32, step: i32): void {
  const aRe = loadRe(source);
  const aIm = loadIm(source);
  const bRe = loadRe(source + ENTRY);
  const bIm = loadIm(source + ENTRY);
  emit(output, target, 0, add(aRe, bRe), add(aIm, bIm));
  emit(output, target + step, 0, sub(aRe, bRe), sub(aIm, bIm));
}

/** Transforms four adjacent entries. */
// @inline
export function leaf4(output: Output, source: i32, target: i32, step: i32): void {
  butterfly4(
    output,
    target,
    step,
    0,
    loadRe(source),
    loadIm(source),
    loadRe(source + ENTRY),
    loadIm(source + ENTRY),
    loadRe(source + 2 * ENTRY),
    loadIm(source + 2 * ENTRY),
    loadRe(source + 3 * ENTRY),
    loadIm(source + 3 * ENTRY),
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
export function leaf8(output: Output, source: i32, target: i32, step: i32): void {
  const a = source;
  const b = source + ENTRY;
  const c = source + 2 * ENTRY;
  const d = source + 3 * ENTRY;
  butterfly4(
    output,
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
    output,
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

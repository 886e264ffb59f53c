/** Transforms of 4 and 8 entries with the positive exponent, from registers into memory. */
import { add, mul, splat, storeEntry, sub, zipHigh, zipLow } from "./lanes";

/** Stores an entry, or with `zipped` its complex numbers one after another as re, im pairs. */
// @inline
export function emit(target: i32, zipped: bool, re: v128, im: v128): void {
  if (zipped) storeEntry(target, zipLow(re, im), zipHigh(re, im));
  else storeEntry(target, re, im);
}

/** Stores the transform of (a, b, c, d) at `target`, `step` bytes apart. */
// @inline
export function butterfly4(
  target: i32,
  step: i32,
  zipped: bool,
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
  emit(target, zipped, add(evenSumRe, oddSumRe), add(evenSumIm, oddSumIm));
  emit(target + step, zipped, sub(evenGapRe, oddGapIm), add(evenGapIm, oddGapRe));
  emit(target + 2 * step, zipped, sub(evenSumRe, oddSumRe), sub(evenSumIm, oddSumIm));
  emit(target + 3 * step, zipped, add(evenGapRe, oddGapIm), sub(evenGapIm, oddGapRe));
}

/** As `butterfly4`, after turning a, b, c and d by 0, 1, 2 and 3 eighths of a turn. */
// @inline
export function turnedButterfly4(
  target: i32,
  step: i32,
  aRe: v128,
  aIm: v128,
  bRe: v128,
  bIm: v128,
  cRe: v128,
  cIm: v128,
  dRe: v128,
  dIm: v128,
): void {
  const root = splat(Math.SQRT1_2);
  butterfly4(
    target,
    step,
    false,
    aRe,
    aIm,
    mul(sub(bRe, bIm), root),
    mul(add(bRe, bIm), root),
    sub(splat(0), cIm),
    cRe,
    mul(add(dRe, dIm), splat(-Math.SQRT1_2)),
    mul(sub(dRe, dIm), root),
  );
}

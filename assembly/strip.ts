/**
 * The one-dimensional transform of a strip: N entries, so `LANES` independent lines side by side.
 * No lane ever meets another, so the passes need no shuffles.
 *
 * It is decimation in frequency, in two calls. A `begin` function reads a centred spectrum into
 * `work`, which stays in the first-level cache, and splits it there by radix-4 passes. Then
 * `finish` transforms the leaves that are left, and writes the results in natural order. Each
 * `step` is the bytes from one entry to the next, and the target may be the source.
 */
import { butterfly2, butterfly4, butterfly4At, leaf8, Output, TWIDDLE_BYTES } from "./butterflies";
import { ENTRY, loadIm, loadNextSplat, loadRe, loadSplat, mul } from "./lanes";
import { FACTOR_BYTES, factors, leafSize, leaves, size, twiddles, work } from "./plan";

/** The real part of an entry times (ik)^order. */
// @inline
function inputRe(order: i32, entry: i32, factor: i32): v128 {
  if (order === 1) return mul(loadIm(entry), loadNextSplat(factor));
  if (order === 2) return mul(loadRe(entry), loadSplat(factor, 2));
  return loadRe(entry);
}

/** The imaginary part of an entry times (ik)^order. */
// @inline
function inputIm(order: i32, entry: i32, factor: i32): v128 {
  if (order === 1) return mul(loadRe(entry), loadSplat(factor, 0));
  if (order === 2) return mul(loadIm(entry), loadSplat(factor, 2));
  return loadIm(entry);
}

/** Mode 0 is half way along the source, so its quarters are taken from there on: c, d, a, b. */
// @inline
function firstPass(order: i32, source: i32, step: i32): void {
  const gap = (size / 4) * step;
  const span = (size / 4) * ENTRY;
  const end = work + span;
  let a = source;
  let twiddle = twiddles;
  let factor = factors;
  let to = work;
  do {
    const b = a + gap;
    const c = b + gap;
    const d = c + gap;
    butterfly4(
      Output.Twiddled,
      to,
      span,
      twiddle,
      inputRe(order, c, factor + 2 * FACTOR_BYTES),
      inputIm(order, c, factor + 2 * FACTOR_BYTES),
      inputRe(order, d, factor + 3 * FACTOR_BYTES),
      inputIm(order, d, factor + 3 * FACTOR_BYTES),
      inputRe(order, a, factor),
      inputIm(order, a, factor),
      inputRe(order, b, factor + FACTOR_BYTES),
      inputIm(order, b, factor + FACTOR_BYTES),
    );
    a += step;
    twiddle += TWIDDLE_BYTES;
    factor += 4 * FACTOR_BYTES;
    to += ENTRY;
  } while (to < end);
}

/** One butterfly in place, on entries that are `span` bytes apart. */
// @inline
function split(output: Output, a: i32, span: i32, twiddle: i32): void {
  const c = a + 2 * span;
  butterfly4At(output, a, span, twiddle, a, a + span, c, c + span);
}

/** Splits each block of `work` into four of `span` bytes. */
function middlePass(span: i32, table: i32): void {
  const end = work + size * ENTRY;
  for (let block = work; block < end; block += 4 * span) {
    // The first butterfly's twiddles are all 1.
    split(Output.Plain, block, span, 0);
    let at = block + ENTRY;
    let twiddle = table + TWIDDLE_BYTES;
    do {
      split(Output.Twiddled, at, span, twiddle);
      at += ENTRY;
      twiddle += TWIDDLE_BYTES;
    } while (at < block + span);
  }
}

/** Splits the quarters of `work` into their leaves. */
function middlePasses(): void {
  let table = twiddles + (size / 4) * TWIDDLE_BYTES;
  for (let span = size / 16; span >= leafSize; span /= 4) {
    middlePass(span * ENTRY, table);
    table += span * TWIDDLE_BYTES;
  }
}

/** Begins the transform of a spectrum. */
export function begin(source: i32, step: i32): void {
  firstPass(0, source, step);
  middlePasses();
}

/** Begins the transform of a spectrum times ik. */
export function beginFirstDerivative(source: i32, step: i32): void {
  firstPass(1, source, step);
  middlePasses();
}

/** Begins the transform of a spectrum times −k². */
export function beginSecondDerivative(source: i32, step: i32): void {
  firstPass(2, source, step);
  middlePasses();
}

/** Transforms the leaves, and stores the results. */
export function finish(target: i32, step: i32): void {
  const count = size >> ctz(leafSize);
  const gap = count * step;
  const end = leaves + count * sizeof<i32>();
  let leaf = leaves;
  let to = target;
  if (leafSize === 4) {
    do {
      const at = load<i32>(leaf);
      butterfly4At(Output.Plain, to, gap, 0, at, at + ENTRY, at + 2 * ENTRY, at + 3 * ENTRY);
      leaf += sizeof<i32>();
      to += step;
    } while (leaf < end);
  } else if (leafSize === 8) {
    do {
      leaf8(load<i32>(leaf), to, gap);
      leaf += sizeof<i32>();
      to += step;
    } while (leaf < end);
  } else {
    do {
      const at = load<i32>(leaf);
      butterfly2(
        Output.Plain,
        to,
        gap,
        0,
        loadRe(at),
        loadIm(at),
        loadRe(at + ENTRY),
        loadIm(at + ENTRY),
      );
      leaf += sizeof<i32>();
      to += step;
    } while (leaf < end);
  }
}

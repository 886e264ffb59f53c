/**
 * The one-dimensional transform of a strip: N entries, so `LANES` independent lines side by side.
 * No lane ever meets another, so the passes need no shuffles.
 *
 * It is Cooley and Tukey's decimation in time. A first pass of radix 4 or 8 reads the source and
 * leaves its results in digit-reversed order in a buffer that stays in the first-level cache.
 * Radix-4 passes work there in place, and the last of them writes to the target.
 */
import { butterfly4, emit, turnedButterfly4 } from "./butterflies";
import {
  add,
  ENTRY,
  loadIm,
  loadRe,
  loadSplat,
  mul,
  productIm,
  productRe,
  REAL,
  storeReal,
  sub,
} from "./lanes";
import { allocate } from "./memory";
import { cosTurns, sinTurns } from "./turns";

/** What to do to a strip on its way through. */
export enum Variant {
  Plain,
  /** Multiply the spectrum by ik. */
  FirstDerivative,
  /** Multiply the spectrum by −k². */
  SecondDerivative,
  /** Store the result as re, im pairs. */
  Zipped,
}

/** Reals in the twiddles of one butterfly: cos and sin for each of three inputs. */
const TWIDDLES: i32 = 6;

/** N. */
export let size = 0;
/** A strip's buffer. It may be the target of `transformStrip`. */
export let work = 0;
let firstRadix = 0;
/** For each butterfly of the first pass, a i32: the address in `work` of its results. */
let places = 0;
/** The twiddles of each later pass in turn. */
let twiddles = 0;
/** For each entry of a spectrum, the reals k, −k and −k². */
let wavenumbers = 0;

export function allocateStrips(length: i32): void {
  size = length;
  firstRadix = ctz(size) % 2 === 0 ? 4 : 8;
  work = allocate(size * ENTRY);
  places = allocate((size / firstRadix) * sizeof<i32>());
  twiddles = allocate((size / 3) * TWIDDLES * REAL);
  wavenumbers = allocate(3 * size * REAL);
}

export function planStrips(): void {
  const count = size / firstRadix;
  for (let index = 0; index < count; index++) {
    let reversed = 0;
    for (let digit: i32 = 1; digit < count; digit *= 4) {
      reversed = 4 * reversed + ((index / digit) % 4);
    }
    store<i32>(places + index * sizeof<i32>(), work + reversed * firstRadix * ENTRY);
  }
  let next = 0;
  for (let span = firstRadix; span < size; span *= 4) {
    for (let index = 0; index < span; index++) {
      for (let input: i32 = 1; input < 4; input++) {
        const turns = f64(input * index) / f64(4 * span);
        storeReal(twiddles, next++, cosTurns(turns));
        storeReal(twiddles, next++, sinTurns(turns));
      }
    }
  }
}

/** Sets the k of the derivatives, from the distance in m at which the result repeats. */
export function setPatchSize(patchSize: f64): void {
  for (let index = 0; index < size; index++) {
    const k = (2 * Math.PI * (f64(index) - f64(size / 2))) / patchSize;
    storeReal(wavenumbers, 3 * index, k);
    storeReal(wavenumbers, 3 * index + 1, -k);
    storeReal(wavenumbers, 3 * index + 2, -k * k);
  }
}

// @inline
function inputRe(variant: Variant, entry: i32, k: i32): v128 {
  if (variant === Variant.FirstDerivative) return mul(loadIm(entry), loadSplat(k, 1));
  if (variant === Variant.SecondDerivative) return mul(loadRe(entry), loadSplat(k, 2));
  return loadRe(entry);
}

// @inline
function inputIm(variant: Variant, entry: i32, k: i32): v128 {
  if (variant === Variant.FirstDerivative) return mul(loadRe(entry), loadSplat(k, 0));
  if (variant === Variant.SecondDerivative) return mul(loadIm(entry), loadSplat(k, 2));
  return loadIm(entry);
}

/** Mode 0 is half way along the source, so the inputs are taken from there on: 2, 3, 0, 1. */
// @inline
function firstPass4(variant: Variant, source: i32, step: i32): void {
  const gap = (size / 4) * step;
  const kGap = (size / 4) * 3 * REAL;
  const end = places + (size / 4) * sizeof<i32>();
  for (let place = places, at = source, k = wavenumbers; place < end; place += sizeof<i32>()) {
    butterfly4(
      load<i32>(place),
      ENTRY,
      false,
      inputRe(variant, at + 2 * gap, k + 2 * kGap),
      inputIm(variant, at + 2 * gap, k + 2 * kGap),
      inputRe(variant, at + 3 * gap, k + 3 * kGap),
      inputIm(variant, at + 3 * gap, k + 3 * kGap),
      inputRe(variant, at, k),
      inputIm(variant, at, k),
      inputRe(variant, at + gap, k + kGap),
      inputIm(variant, at + gap, k + kGap),
    );
    at += step;
    k += 3 * REAL;
  }
}

/** Sums of inputs half a strip apart give the even results, and their differences the odd ones. */
// @inline
function firstPass8(variant: Variant, source: i32, step: i32): void {
  const gap = (size / 8) * step;
  const kGap = (size / 8) * 3 * REAL;
  const end = places + (size / 8) * sizeof<i32>();
  for (let place = places, at = source, k = wavenumbers; place < end; place += sizeof<i32>()) {
    const target = load<i32>(place);
    const re0 = inputRe(variant, at + 4 * gap, k + 4 * kGap);
    const im0 = inputIm(variant, at + 4 * gap, k + 4 * kGap);
    const re1 = inputRe(variant, at + 5 * gap, k + 5 * kGap);
    const im1 = inputIm(variant, at + 5 * gap, k + 5 * kGap);
    const re2 = inputRe(variant, at + 6 * gap, k + 6 * kGap);
    const im2 = inputIm(variant, at + 6 * gap, k + 6 * kGap);
    const re3 = inputRe(variant, at + 7 * gap, k + 7 * kGap);
    const im3 = inputIm(variant, at + 7 * gap, k + 7 * kGap);
    const re4 = inputRe(variant, at, k);
    const im4 = inputIm(variant, at, k);
    const re5 = inputRe(variant, at + gap, k + kGap);
    const im5 = inputIm(variant, at + gap, k + kGap);
    const re6 = inputRe(variant, at + 2 * gap, k + 2 * kGap);
    const im6 = inputIm(variant, at + 2 * gap, k + 2 * kGap);
    const re7 = inputRe(variant, at + 3 * gap, k + 3 * kGap);
    const im7 = inputIm(variant, at + 3 * gap, k + 3 * kGap);
    butterfly4(
      target,
      2 * ENTRY,
      false,
      add(re0, re4),
      add(im0, im4),
      add(re1, re5),
      add(im1, im5),
      add(re2, re6),
      add(im2, im6),
      add(re3, re7),
      add(im3, im7),
    );
    turnedButterfly4(
      target + ENTRY,
      2 * ENTRY,
      sub(re0, re4),
      sub(im0, im4),
      sub(re1, re5),
      sub(im1, im5),
      sub(re2, re6),
      sub(im2, im6),
      sub(re3, re7),
      sub(im3, im7),
    );
    at += step;
    k += 3 * REAL;
  }
}

// @inline
function firstPass(variant: Variant, source: i32, step: i32): void {
  if (firstRadix === 4) firstPass4(variant, source, step);
  else firstPass8(variant, source, step);
}

/** Joins four transforms of `span` entries that lie one after another at `source`. */
// @inline
function join(source: i32, span: i32, table: i32, target: i32, step: i32, zipped: bool): void {
  const gap = span * ENTRY;
  for (let at = source, to = target, twiddle = table; at < source + gap; at += ENTRY) {
    const re1 = loadRe(at + gap);
    const im1 = loadIm(at + gap);
    const cos1 = loadSplat(twiddle, 0);
    const sin1 = loadSplat(twiddle, 1);
    const re2 = loadRe(at + 2 * gap);
    const im2 = loadIm(at + 2 * gap);
    const cos2 = loadSplat(twiddle, 2);
    const sin2 = loadSplat(twiddle, 3);
    const re3 = loadRe(at + 3 * gap);
    const im3 = loadIm(at + 3 * gap);
    const cos3 = loadSplat(twiddle, 4);
    const sin3 = loadSplat(twiddle, 5);
    butterfly4(
      to,
      span * step,
      zipped,
      loadRe(at),
      loadIm(at),
      productRe(re1, im1, cos1, sin1),
      productIm(re1, im1, cos1, sin1),
      productRe(re2, im2, cos2, sin2),
      productIm(re2, im2, cos2, sin2),
      productRe(re3, im3, cos3, sin3),
      productIm(re3, im3, cos3, sin3),
    );
    to += step;
    twiddle += TWIDDLES * REAL;
  }
}

/**
 * Transforms a centred strip into natural order. The target may be the source.
 *
 * @param sourceStep Bytes from one entry of the source to the next; likewise `targetStep`.
 */
export function transformStrip(
  variant: Variant,
  source: i32,
  sourceStep: i32,
  target: i32,
  targetStep: i32,
): void {
  if (variant === Variant.FirstDerivative) firstPass(Variant.FirstDerivative, source, sourceStep);
  else if (variant === Variant.SecondDerivative)
    firstPass(Variant.SecondDerivative, source, sourceStep);
  else firstPass(Variant.Plain, source, sourceStep);

  let table = twiddles;
  let span = firstRadix;
  for (; 4 * span < size; span *= 4) {
    for (let block = work; block < work + size * ENTRY; block += 4 * span * ENTRY) {
      join(block, span, table, block, ENTRY, false);
    }
    table += span * TWIDDLES * REAL;
  }

  const zipped = variant === Variant.Zipped;
  if (span === size) {
    for (let index = 0; index < size; index++) {
      const entry = work + index * ENTRY;
      emit(target + index * targetStep, zipped, loadRe(entry), loadIm(entry));
    }
  } else if (zipped) join(work, span, table, target, targetStep, true);
  else join(work, span, table, target, targetStep, false);
}

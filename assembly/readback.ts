/**
 * Loops over what a GPU has read back: they unpack it, measure it, and find where a gate should look. Each works
 * on a run of whole vectors, which the host has copied in. Arguments are addresses, unless said.
 */
import { add, ENTRY, mul, splat, sub, unzipIm, unzipRe, VECTOR } from "./lanes";

/** The least normal f16, and the relative error of a store in f16, as `gates/textures.ts` has them. */
const HALF_UNDERFLOW: f64 = 1.0 / 16384;
const HALF_STORE: f64 = 1.0 / 1024;

/** The values of four f16 numbers, each in the low half of a lane. */
// @inline
function halfValues(halves: v128): v128 {
  const sign = i32x4.shl(v128.and(halves, i32x4.splat(0x8000)), 16);
  const magnitude = v128.and(halves, i32x4.splat(0x7fff));
  // The exponent's bias goes from 15 to 127. Infinity and NaN take that step twice, to reach 255.
  const rebias = i32x4.splat((127 - 15) << 23);
  const isSpecial = i32x4.gt_s(magnitude, i32x4.splat(0x7bff));
  const normal = i32x4.add(
    i32x4.add(i32x4.shl(magnitude, 13), rebias),
    v128.and(isSpecial, rebias),
  );
  const subnormal = mul(f32x4.convert_i32x4_s(magnitude), splat(HALF_UNDERFLOW / 1024));
  const isNormal = i32x4.gt_s(magnitude, i32x4.splat(0x3ff));
  return v128.or(sign, v128.bitselect(normal, subnormal, isNormal));
}

/** Stores each f16 as an f32. */
export function decodeAll(from: i32, end: i32, to: i32): void {
  do {
    v128.store(to, halfValues(v128.load16x4_u(from)));
    from += VECTOR / 2;
    to += VECTOR;
  } while (from < end);
}

/** Stores the last of each four f16 as an f32. */
export function decodeLast(from: i32, end: i32, to: i32): void {
  do {
    v128.store(to, halfValues(i32x4.shr_u(unzipIm(from), 16)));
    from += ENTRY;
    to += VECTOR;
  } while (from < end);
}

/** Stores the first f32 of each pair in one run, and the second in another. */
export function splitPairs(from: i32, end: i32, firsts: i32, seconds: i32): void {
  do {
    v128.store(firsts, unzipRe(from));
    v128.store(seconds, unzipIm(from));
    from += ENTRY;
    firsts += VECTOR;
    seconds += VECTOR;
  } while (from < end);
}

/** Whether every f32 lies from the value `low` to the value `high`. NaN does not. */
export function isWithin(from: i32, end: i32, low: f64, high: f64): bool {
  const lows = splat(low);
  const highs = splat(high);
  let inside = i32x4.splat(-1);
  do {
    const values = v128.load(from);
    inside = v128.and(inside, v128.and(f32x4.ge(values, lows), f32x4.le(values, highs)));
    from += VECTOR;
  } while (from < end);
  return i32x4.all_true(inside);
}

/** The most that storing a value of this magnitude in f16 can change it. */
// @inline
function halfError(magnitude: v128): v128 {
  return add(mul(magnitude, splat(HALF_STORE)), splat(HALF_UNDERFLOW));
}

/** Of magnitudes, by their bits. That puts NaN above infinity, and so keeps it. */
// @inline
function larger(a: v128, b: v128): v128 {
  return i32x4.max_u(a, b);
}

/** The larger of `worst` and an error's share of its limit. */
// @inline
function worse(worst: v128, error: v128, limit: v128): v128 {
  return larger(worst, f32x4.abs(f32x4.div(error, limit)));
}

function largestLane(values: v128): f32 {
  const pairs = larger(values, f32x4.shuffle(values, values, 2, 3, 0, 1));
  return f32x4.extract_lane(larger(pairs, f32x4.shuffle(pairs, pairs, 1, 0, 3, 2)), 0);
}

/**
 * The worst error in a row of a mip, as a share of its limit. A vector is a texel.
 *
 * @param upper The first of the two rows that it covers. The other follows.
 */
export function mipShare(from: i32, end: i32, upper: i32): f32 {
  let lower = upper + 2 * (end - from);
  let worst = splat(0);
  do {
    const a = v128.load(upper);
    const b = v128.load(upper, VECTOR);
    const c = v128.load(lower);
    const d = v128.load(lower, VECTOR);
    const mean = mul(add(add(a, b), add(c, d)), splat(0.25));
    const largest = larger(larger(f32x4.abs(a), f32x4.abs(b)), larger(f32x4.abs(c), f32x4.abs(d)));
    worst = worse(worst, sub(v128.load(from), mean), mul(halfError(largest), splat(3)));
    from += VECTOR;
    upper += ENTRY;
    lower += ENTRY;
  } while (from < end);
  return largestLane(worst);
}

/** The worst error of a squared slope in a row of a slope map, as a share of its limit. */
export function squareShare(from: i32, end: i32): f32 {
  let worst = splat(0);
  do {
    const first = v128.load(from);
    const second = v128.load(from, VECTOR);
    const slope = f32x4.abs(f64x2.shuffle(first, second, 0, 2));
    const error = halfError(slope);
    const square = mul(slope, slope);
    // (slope + error)² − slope², with nothing to cancel.
    const excess = mul(error, add(add(slope, slope), error));
    const limit = add(excess, halfError(add(square, excess)));
    worst = worse(worst, sub(f64x2.shuffle(first, second, 1, 3), square), limit);
    from += ENTRY;
  } while (from < end);
  return largestLane(worst);
}

/** Two numbers that are `step` bytes apart, in f64. */
// @inline
function loadTwo(isWide: bool, at: i32, step: i32): v128 {
  if (isWide) return v128.load64_lane(at + step, v128.load64_zero(at), 1);
  return f64x2.promote_low_f32x4(v128.load32_lane(at + step, v128.load32_zero(at), 1));
}

// @inline
function addSquare(sum: v128, value: v128): v128 {
  return f64x2.add(sum, f64x2.mul(value, value));
}

/**
 * Compares a row of `count` f32 with the expected ones times `scale`. Steps are in bytes.
 *
 * @param sums Two vectors of f64: it adds the squared errors to one, and the squares of the expected to the other.
 * @param isWide Whether the expected numbers are f64.
 */
export function addErrors(
  sums: i32,
  count: i32,
  scale: f64,
  isWide: bool,
  expected: i32,
  expectedStep: i32,
  actual: i32,
  actualStep: i32,
): void {
  const scales = f64x2.splat(scale);
  let errors = v128.load(sums);
  let squares = v128.load(sums, VECTOR);
  do {
    const right = loadTwo(isWide, expected, expectedStep);
    errors = addSquare(
      errors,
      f64x2.sub(loadTwo(false, actual, actualStep), f64x2.mul(scales, right)),
    );
    squares = addSquare(squares, right);
    expected += 2 * expectedStep;
    actual += 2 * actualStep;
    count -= 2;
  } while (count > 0);
  v128.store(sums, errors);
  v128.store(sums, squares, VECTOR);
}

/** The gates on a seeded sea: is it the sea that its spectrum describes? */

import type { Port, Precision } from "../fft/port.js";
import { ratio } from "../oracle/metrics.js";
import { type Band, powerWindow, windowEdges } from "../spectrum/bands.js";
import { bandVariance, totalVariance } from "../spectrum/cascade.js";
import { copyWith } from "../spectrum/copy-with.js";
import { angularFrequency } from "../spectrum/dispersion.js";
import { heightRows, type Modes, partnerIndex } from "../spectrum/modes.js";
import { integrate } from "../spectrum/quadrature.js";
import { type SeededCascade, slicedSeeding } from "../spectrum/seeding.js";
import { atOnce, inSlices, type Pause, type Sliced } from "../spectrum/slices.js";
import { weakSlot } from "../spectrum/weak-slot.js";
import { type Check, checkAtMost } from "./report.js";
import { defaultTolerances } from "./tolerances.js";

/** How far the cells' variances may sum from the band's integral. */
const VARIANCE_LIMIT = 0.005;
/** A correct sea fails a statistical gate on at most this share of seeds, on each side. */
const FALSE_ALARM = 1e-9;
/** A variance in m² below which squares lose digits to underflow. It counts as none. */
const NO_VARIANCE = 1e-280;
/** Any time in s but 0, at which ω and the current would drop out. */
const PROBE_TIME = 1;

/** ∫ D dθ = 1, at five frequencies across the band. The limit is a tenth of the variance's. */
export function checkNormalisation({ cascade }: SeededCascade): Check {
  const { band, water, systems } = cascade;
  const panels = Array.from({ length: 15 }, (_, at) => ((at - 7) * Math.PI) / 8);
  const errors = [0.1, 0.3, 0.5, 0.7, 0.9].flatMap((across) => {
    const omega = angularFrequency(band.kMin * (band.kMax / band.kMin) ** across, water);
    return systems.map(({ spreading, rays = [] }) =>
      Math.abs(integrate(spreading(omega), -Math.PI, Math.PI, [...panels, ...rays]) - 1),
    );
  });
  return checkAtMost("normalisation", Math.max(0, ...errors), VARIANCE_LIMIT / 10, "|∫ D dθ − 1|");
}

/** Σ w = 1 wherever any band reaches. The limit allows for a rounding in each of eight windows. */
export function checkWindowSum(bands: readonly Band[]): Check {
  const edges = bands.flatMap(windowEdges).sort((a, b) => a - b);
  const errors = edges
    .slice(1)
    .flatMap((end, at) => [0.25, 0.5, 0.75].map((across) => edges[at] + across * (end - edges[at])))
    .filter((k) => bands.some(({ kMin, kMax }) => kMin <= k && k < kMax))
    .map((k) => Math.abs(bands.reduce((total, band) => total + powerWindow(k, band), -1)));
  return checkAtMost("window-sum", Math.max(0, ...errors), 8 * Number.EPSILON, "|Σ w − 1|");
}

/** The variance in m² of each list of systems, which cascades usually share. */
const totals = new WeakMap<object, number>();

/**
 * The cells' variances against the band's integral over frequency. A band with under 1e-9 of the
 * spectrum, on the cliff below its peak, is judged against that much.
 */
export function checkExpectedVariance({ cascade }: SeededCascade, expected: number): Check {
  const integral = bandVariance(cascade);
  const total = totals.get(cascade.systems) ?? totalVariance(cascade.systems);
  totals.set(cascade.systems, total);
  const floor = Math.max(NO_VARIANCE, 1e-9 * cascade.powerGain * total);
  const error = Math.abs(expected - integral) / Math.max(integral, floor);
  return checkAtMost("expected-variance", error, VARIANCE_LIMIT, "|Σ cells / band's integral − 1|");
}

/**
 * Judges a weighted mean of independent exponentials, each with mean 1, by the tail bounds of
 * Laurent and Massart (2000, lemma 1).
 *
 * @param squares The sum of the squares of the weights, which sum to 1.
 * @param largest The largest weight.
 */
function checkScatter(name: string, mean: number, squares: number, largest: number, of: string) {
  const exponent = -Math.log(FALSE_ALARM);
  const below = Math.sqrt(2 * squares * exponent);
  const limit = mean < 1 ? Math.min(1, below) : below + largest * exponent;
  return checkAtMost(name, Math.abs(mean - 1), limit, `|${of} − 1|`);
}

/** What one pass over a cascade's ±k pairs finds. */
export interface PairSums {
  /** The sum of the cells' variances, in m². */
  expected: number;
  /** The height's variance at t = 0, in m². */
  realised: number;
  /** The sum of the squares of the pairs' shares in `expected`, and the largest share. */
  squares: number;
  largest: number;
  /** The sum of |a|² over its expectation, and the number of modes with energy that it has. */
  power: number;
  count: number;
}

/** `sumPairs`, with no pause. */
export const realisedVariance = (seeded: SeededCascade) => atOnce(sumPairs(seeded));

export function* sumPairs(seeded: SeededCascade): Sliced<PairSums> {
  const sums = { expected: 0, realised: 0, squares: 0, largest: 0, power: 0, count: 0 };
  for (let z = 0; z <= seeded.modes.size / 2; z++) {
    addPairs(sums, seeded, z);
    yield;
  }
  sums.largest /= sums.expected;
  sums.squares *= sums.largest ** 2;
  return sums;
}

/**
 * Adds row z and its partners. Until the end,
 * `largest` is in m², and `squares` is relative to it, so that no square underflows.
 */
function addPairs(sums: PairSums, { variances, modes }: SeededCascade, z: number): void {
  const { size, coefficients: a } = modes;
  // A row that is its own partner meets each pair twice.
  const weight = z === 0 || 2 * z === size ? 0.5 : 1;
  let expected = 0;
  let realised = 0;
  let { squares, largest } = sums;
  let power = 0;
  let count = 0;
  for (let x = 0; x < size; x++) {
    const cell = z * size + x;
    const partner = partnerIndex(x, z, size);
    const own = variances[cell];
    const other = variances[partner];
    const re = a[2 * cell];
    const im = a[2 * cell + 1];
    const partnerRe = a[2 * partner];
    const partnerIm = a[2 * partner + 1];
    const pair = own + other;
    expected += pair;
    realised += (re + partnerRe) ** 2 + (im - partnerIm) ** 2;
    if (pair > largest) {
      squares *= (largest / pair) ** 2;
      largest = pair;
    }
    if (pair > 0) squares += weight * (pair / largest) ** 2;
    if (!(Math.abs(own) < NO_VARIANCE)) {
      power += (re * re + im * im) / own;
      count++;
    }
    if (!(Math.abs(other) < NO_VARIANCE)) {
      power += (partnerRe * partnerRe + partnerIm * partnerIm) / other;
      count++;
    }
  }
  sums.expected += weight * expected;
  sums.realised += 2 * weight * realised;
  sums.squares = squares;
  sums.largest = largest;
  sums.power += 2 * weight * power;
  sums.count += weight * count;
}

/** The variance that this seed gave, inside the scatter that its strongest modes allow. */
export function checkRealisedVariance({ expected, realised, squares, largest }: PairSums): Check {
  const name = "realised-variance";
  if (expected < NO_VARIANCE) return checkAtMost(name, realised, 100 * NO_VARIANCE, "flat, in m²");
  return checkScatter(name, realised / expected, squares, largest, "realised / expected");
}

/**
 * The mean of |a|² over its expectation. Every mode counts alike, so this sees an error of a few
 * percent in the amplitudes, which the scatter of the total would hide.
 */
export function checkModePower({ power, count }: PairSums): Check {
  if (count === 0) return checkAtMost("mode-power", 0, 0, "no mode has energy");
  return checkScatter("mode-power", power / count, 1 / count, 1 / count, "mean |a|² / E|a|²");
}

/**
 * By a cascade's noise: the noise and ω of its second seeding. A change of wind alters neither, and
 * the two noises were compared when they were made.
 */
const secondSeedings = new WeakMap<Float64Array, SeededCascade>();

/** Seeds the band's lowest modes afresh on a smaller grid, where they must be the very same. */
export function* checkDeterminism({ cascade, modes, noise }: SeededCascade): Sliced<Check> {
  const lowest = (cascade.band.kMin * cascade.patchSize) / (2 * Math.PI);
  const size = Math.min(modes.size, 2 ** Math.ceil(Math.log2(2 * (lowest + 3))));
  const second = yield* slicedSeeding(
    copyWith(cascade, { size }),
    secondSeedings.get(noise),
    false,
  );
  secondSeedings.set(noise, second);
  const again = second.modes.coefficients;
  const shift = (modes.size - size) / 2;
  let largest = 0;
  for (let z = 1; z < size; z++) {
    const row = 2 * ((z + shift) * modes.size + shift);
    for (let at = 2; at < 2 * size; at++) {
      largest = Math.max(
        largest,
        Math.abs(again[2 * z * size + at] - modes.coefficients[row + at]),
      );
    }
  }
  return checkAtMost("determinism", largest, 0, "largest change on seeding again, in m");
}

/** Writes the height spectrum H times a gain, and gives ‖H‖² and the largest |H(k) − conj H(−k)|². */
function* measureHeight(height: Float64Array, modes: Modes, gain: number): Sliced<Float64Array> {
  const sums = new Float64Array(2);
  for (const z of heightRows(height, modes, PROBE_TIME, gain)) {
    measureRows(sums, height, modes, z);
    yield;
  }
  return sums;
}

/** Reads rows ±z back, while they are still in the cache. */
function measureRows(
  sums: Float64Array,
  height: Float64Array,
  { size, reach }: Modes,
  z: number,
): void {
  const origin = size * size + size;
  let energy = 0;
  let residual = sums[1];
  for (let at = 2 * (z * size - reach); at <= 2 * (z * size + reach); at += 2) {
    const re = height[origin + at];
    const im = height[origin + at + 1];
    const partnerRe = height[origin - at];
    const partnerIm = height[origin - at + 1];
    energy += re ** 2 + im ** 2 + (partnerRe ** 2 + partnerIm ** 2);
    const square = (re - partnerRe) ** 2 + (im + partnerIm) ** 2;
    if (square > residual) residual = square; // A NaN shows in the energy.
  }
  sums[0] += z === 0 ? energy / 2 : energy; // That row is its own partner.
  sums[1] = residual;
}

/** Σ re² and Σ im². */
function squaredParts(field: ArrayLike<number>): [number, number] {
  let real = 0;
  let imaginary = 0;
  for (let at = 0; at < field.length; at += 8) {
    real += field[at] ** 2 + field[at + 2] ** 2 + field[at + 4] ** 2 + field[at + 6] ** 2;
    imaginary += field[at + 1] ** 2 + field[at + 3] ** 2 + field[at + 5] ** 2 + field[at + 7] ** 2;
  }
  return [real, imaginary];
}

/** The last spectrum's array. Each new one would bring a full garbage collection, and its stall, nearer. */
const spare = weakSlot<Float64Array>();

function zeros(length: number): Float64Array {
  const array = spare().value;
  spare().value = undefined;
  return array?.length === length ? array.fill(0) : new Float64Array(length);
}

/**
 * The height spectrum is Hermitian, and a transform keeps its energy and makes it real.
 *
 * @param realised The height's variance in m².
 * @param backend It must have passed its own gate, since it is given production coefficients.
 */
export async function checkHeightField(
  { modes }: SeededCascade,
  realised: number,
  backend: { readonly transform: Port; readonly precision: Precision },
  pause?: Pause,
): Promise<Check[]> {
  const { size } = modes;
  // Near unit norm, a band that is all but empty does not underflow in f32.
  const gain = 1 / Math.sqrt(realised || Number.MIN_VALUE);
  const spectrum = zeros(2 * size * size);
  const [whole, residual] = await inSlices(measureHeight(spectrum, modes, gain), pause);
  await pause?.(size * size);
  const field = await backend.transform(spectrum, size);
  await pause?.();
  const [real, imaginary] = squaredParts(field);
  spare().value = spectrum;
  const energy = (real + imaginary) / size ** 2;
  const limits = defaultTolerances(backend.precision, size);
  return [
    // H(k) and H(−k) are made by the same few operations, each good to one rounding.
    checkAtMost(
      "hermitian",
      Math.sqrt(whole === 0 ? 0 : residual / whole),
      4 * Number.EPSILON,
      "max |H(k) − conj H(−k)| / ‖H‖",
    ),
    checkAtMost(
      "parseval",
      ratio(Math.abs(energy - whole), whole),
      limits.parseval,
      "|mean h² / Σ |H|² − 1|",
    ),
    checkAtMost(
      "leakage",
      Math.sqrt(ratio(imaginary, real)),
      limits.imaginaryLeakage,
      "‖Im h‖ / ‖Re h‖",
    ),
  ];
}

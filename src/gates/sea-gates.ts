/** The gates on a seeded sea: is it the sea that its spectrum describes? */
import type { Port, Precision } from "../fft/port.js";
import { hermitianResidual, norm, ratio } from "../oracle/metrics.js";
import { type Band, powerWindow, windowEdges } from "../spectrum/bands.js";
import { bandVariance, totalVariance } from "../spectrum/cascade.js";
import { angularFrequency } from "../spectrum/dispersion.js";
import { heightSpectrum, partnerIndex } from "../spectrum/modes.js";
import { integrate } from "../spectrum/quadrature.js";
import { type SeededCascade, seedCascade } from "../spectrum/seeding.js";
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

const sum = (values: Float64Array) => {
  let total = 0;
  for (let at = 0; at < values.length; at++) total += values[at];
  return total;
};

const divide = (values: Float64Array, by: number) => {
  for (let at = 0; at < values.length; at++) values[at] /= by;
};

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

/**
 * The cells' variances against the band's integral over frequency. A band with under 1e-9 of the
 * spectrum, on the cliff below its peak, is judged against that much.
 */
export function checkExpectedVariance({ cascade, variances }: SeededCascade): Check {
  const integral = bandVariance(cascade);
  const floor = Math.max(NO_VARIANCE, 1e-9 * cascade.powerGain * totalVariance(cascade.systems));
  const error = Math.abs(sum(variances) - integral) / Math.max(integral, floor);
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

/** The height's variance at t = 0, in m², and how its expectation is shared among the ±k pairs. */
export function realisedVariance({ variances, modes }: SeededCascade) {
  const { size, coefficients: a } = modes;
  const expected = sum(variances);
  let realised = 0;
  let squares = 0;
  let largest = 0;
  for (let z = 0, cell = 0; z < size; z++) {
    for (let x = 0; x < size; x++, cell++) {
      const partner = partnerIndex(x, z, size);
      if (partner <= cell) continue;
      const re = a[2 * cell] + a[2 * partner];
      const im = a[2 * cell + 1] - a[2 * partner + 1];
      const share = (variances[cell] + variances[partner]) / expected;
      realised += 2 * (re * re + im * im);
      squares += share * share;
      if (share > largest) largest = share;
    }
  }
  return { expected, realised, squares, largest };
}

/** The variance that this seed gave, inside the scatter that its strongest modes allow. */
export function checkRealisedVariance(figures: ReturnType<typeof realisedVariance>): Check {
  const { expected, realised, squares, largest } = figures;
  const name = "realised-variance";
  if (expected < NO_VARIANCE) return checkAtMost(name, realised, 100 * NO_VARIANCE, "flat, in m²");
  return checkScatter(name, realised / expected, squares, largest, "realised / expected");
}

/**
 * The mean of |a|² over its expectation. Every mode counts alike, so this sees an error of a few
 * percent in the amplitudes, which the scatter of the total would hide.
 */
export function checkModePower({ variances, modes: { coefficients: a } }: SeededCascade): Check {
  let total = 0;
  let count = 0;
  for (let cell = 0; cell < variances.length; cell++) {
    if (Math.abs(variances[cell]) < NO_VARIANCE) continue;
    total += (2 * (a[2 * cell] ** 2 + a[2 * cell + 1] ** 2)) / variances[cell];
    count++;
  }
  if (count === 0) return checkAtMost("mode-power", 0, 0, "no mode has energy");
  return checkScatter("mode-power", total / count, 1 / count, 1 / count, "mean |a|² / E|a|²");
}

/** Seeds the band's lowest modes afresh on a smaller grid, where they must be the very same. */
export function checkDeterminism({ cascade, modes }: SeededCascade): Check {
  const lowest = (cascade.band.kMin * cascade.patchSize) / (2 * Math.PI);
  const size = Math.min(modes.size, 2 ** Math.ceil(Math.log2(2 * (lowest + 3))));
  const again = seedCascade({ ...cascade, size }).modes.coefficients;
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

/**
 * The height spectrum is Hermitian, and a transform keeps its energy and makes it real.
 *
 * @param backend It must have passed its own gate, since it is given production coefficients.
 */
export async function checkHeightField(
  { modes }: SeededCascade,
  backend: { readonly transform: Port; readonly precision: Precision },
): Promise<Check[]> {
  const spectrum = heightSpectrum(modes, PROBE_TIME);
  // At unit norm, a band that is all but empty does not underflow in f32.
  const scale = norm(spectrum);
  if (scale !== 0) divide(spectrum, scale);
  const residual = hermitianResidual(spectrum, modes.size);
  const field = await backend.transform(spectrum, modes.size);
  const [real, imaginary] = [norm(field, 0, 2), norm(field, 1, 2)];
  const energy = (real ** 2 + imaginary ** 2) / modes.size ** 2;
  const limits = defaultTolerances(backend.precision, modes.size);
  return [
    // H(k) and H(−k) are made by the same few operations, each good to one rounding.
    checkAtMost("hermitian", residual, 4 * Number.EPSILON, "max |H(k) − conj H(−k)| / ‖H‖"),
    checkAtMost(
      "parseval",
      Math.abs(energy - Math.sign(scale)),
      limits.parseval,
      "|mean h² / Σ |H|² − 1|",
    ),
    checkAtMost("leakage", ratio(imaginary, real), limits.imaginaryLeakage, "‖Im h‖ / ‖Re h‖"),
  ];
}

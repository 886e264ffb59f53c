/**
 * The spectra that a port is given at each size: the fixtures up to 32, and production cases
 * above. Every production case has ‖F‖ near N, and so a field of that RMS. In f16 it then
 * neither overflows unscaled nor turns subnormal when scaled by 1/N².
 */
import { ROUND } from "../fft/half-float.js";
import type { Precision } from "../fft/port.js";
import { ORACLE_SIZES } from "./arguments.js";
import { makeConventionFixtures } from "./fixtures.js";
import { LAWS, type Law } from "./laws.js";
import { norm } from "./metrics.js";
import { hermitianPart, randomSpectrum, sparseSpectrum } from "./spectra.js";

export interface TransformCase {
  readonly name: string;
  /** Already rounded to the port's precision, so that storing it adds no error. */
  readonly spectrum: Float64Array;
  readonly expectReal: boolean;
  /** The law that ties this case's field to those of `dense` and `sea`. */
  readonly law?: Law;
}

export interface CaseOptions {
  readonly precision: Precision;
  readonly seed: number;
  /** Whether to give the Hermitian part of each spectrum. */
  readonly realOnly: boolean;
}

/** Random parts times a weight by signed mode, scaled to ‖F‖ = N/2. */
function shaped(size: number, seed: string, weight: (modeX: number, modeZ: number) => number) {
  const spectrum = randomSpectrum(size, seed);
  for (let z = 0, at = 0; z < size; z++) {
    for (let x = 0; x < size; x++, at += 2) {
      const gain = weight(x - size / 2, z - size / 2);
      spectrum[at] *= gain;
      spectrum[at + 1] *= gain;
    }
  }
  const gain = size / 2 / norm(spectrum);
  for (let at = 0; at < spectrum.length; at++) spectrum[at] *= gain;
  return spectrum;
}

/** Amplitudes that peak at mode 3 and fall as k⁻², as those of a saturated sea do. */
function seaWeight(modeX: number, modeZ: number): number {
  const square = modeX * modeX + modeZ * modeZ;
  return square / (81 + square * square);
}

/**
 * The cases of one size, made one at a time, since each is 64 MiB at 2048. The first is dense and
 * random, so that it shares no symmetry with any fault.
 */
export function* transformCases(size: number, options: CaseOptions): Generator<TransformCase> {
  const { precision, seed, realOnly } = options;
  const round = ROUND[precision];
  const make = (name: string, exact: Float64Array, isReal = false): TransformCase => {
    const spectrum = realOnly ? hermitianPart(exact, size) : exact;
    for (let at = 0; at < spectrum.length; at++) spectrum[at] = round(spectrum[at]);
    return { name, spectrum, expectReal: isReal || realOnly };
  };

  if (ORACLE_SIZES.includes(size)) {
    const fixtures = makeConventionFixtures(size, seed);
    fixtures.sort(
      (a, b) => Number(b.name === "random-complex") - Number(a.name === "random-complex"),
    );
    for (const { name, spectrum, expectReal } of fixtures) yield make(name, spectrum, expectReal);
    return;
  }

  const half = size / 2;
  const dense = make("dense", randomSpectrum(size, `${seed} dense`));
  yield dense;
  yield make("impulse-low", sparseSpectrum(size, [[1, -2, 0.6 * half, 0.8 * half]]));
  yield make("impulse-high", sparseSpectrum(size, [[half - 1, 3 - half, -0.8 * half, 0.6 * half]]));
  const onEdge = (x: number, z: number) =>
    Number(x === -half || z === -half || (x === 0 && z === 0));
  yield make("nyquist-and-dc", shaped(size, `${seed} edges`, onEdge));
  const sea = make("sea", hermitianPart(shaped(size, `${seed} sea`, seaWeight), size), true);
  yield sea;
  for (const law of LAWS) {
    const spectrum = law.spectrum({ dense: dense.spectrum, sea: sea.spectrum, size, realOnly });
    yield { ...make(law.name, spectrum), law };
  }
}

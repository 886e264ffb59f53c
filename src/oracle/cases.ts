/**
 * The spectra that a port is given: the fixtures at sizes 8, 16 and 32, and production cases for
 * any other shape. Every production case has ‖F‖ near N, the root of the number of cells, and so a
 * field of that RMS. In f16 it then neither overflows unscaled nor turns subnormal when scaled by
 * 1/N².
 *
 * Stored answers are judged against cases that are made again from the seed, so no case may change.
 */
import type { Symmetry } from "../fft/convention.js";
import { ROUND } from "../fft/half-float.js";
import type { Precision } from "../fft/port.js";
import { cellCount, centre, type Shape, type Size, shapeOf } from "../fft/shape.js";
import { isOracleShape } from "./arguments.js";
import { fixturesAt } from "./fixtures.js";
import { type Law, lawsFor } from "./laws.js";
import { norm } from "./metrics.js";
import { hermitianPart, randomSpectrum, sparseSpectrum, symmetricPart } from "./spectra.js";

export interface TransformCase {
  readonly name: string;
  /** Already rounded to the port's precision, so that storing it adds no error. */
  readonly spectrum: Float64Array;
  readonly expectReal: boolean;
  /** The law that ties this case's field to those of `dense` and `sea`. */
  readonly law?: Law;
  /** What the other two lanes of "rgba" cells hold. Default: zero. */
  readonly otherLanes?: Float64Array;
}

export interface CaseOptions {
  readonly precision: Precision;
  readonly seed: number;
  /** What every spectrum must be, if the port cannot take just any. */
  readonly symmetry?: Symmetry;
}

const productionNorm = (shape: Shape) => Math.sqrt(cellCount(shape)) / 2;

/** Random parts times a weight by signed mode, scaled to ‖F‖ = N/2. */
function weighted(shape: Shape, seed: string, weight: (modeX: number, modeZ: number) => number) {
  const { width, height } = shape;
  const spectrum = randomSpectrum(shape, seed);
  for (let z = 0, at = 0; z < height; z++) {
    for (let x = 0; x < width; x++, at += 2) {
      const gain = weight(x - centre(width), z - centre(height));
      spectrum[at] *= gain;
      spectrum[at + 1] *= gain;
    }
  }
  const gain = productionNorm(shape) / norm(spectrum);
  for (let at = 0; at < spectrum.length; at++) spectrum[at] *= gain;
  return spectrum;
}

/** Amplitudes that peak at mode 3 and fall as k⁻², as those of a saturated sea do. */
function seaWeight(modeX: number, modeZ: number): number {
  const square = modeX * modeX + modeZ * modeZ;
  return square / (81 + square * square);
}

/** Makes cases from exact spectra, as a port with these options can take them. */
function caseMaker(shape: Shape, { precision, symmetry }: CaseOptions) {
  const round = ROUND[precision];
  return (name: string, exact: Float64Array, isHermitian = false): TransformCase => {
    const spectrum = symmetricPart(exact, shape, symmetry);
    for (let at = 0; at < spectrum.length; at++) spectrum[at] = round(spectrum[at]);
    return { name, spectrum, expectReal: isHermitian || symmetry === "hermitian" };
  };
}

/** The fixtures are about what a sea's spectra hold, and mean nothing as real inputs. */
const hasFixtures = (shape: Shape, { symmetry }: CaseOptions) =>
  isOracleShape(shape) && symmetry !== "real";

/**
 * The cases that a shape starts with, before rounding, and all that a backend's gate runs: the
 * fixtures, or else one dense case. The first is dense and random, so that it shares no symmetry
 * with any fault.
 */
export function leadingCases(shape: Shape, seed: number, withFixtures: boolean): TransformCase[] {
  if (!withFixtures) {
    return [{ name: "dense", spectrum: randomSpectrum(shape, `${seed} dense`), expectReal: false }];
  }
  return fixturesAt(shape.width, seed).sort(
    (a, b) => Number(b.name === "random-complex") - Number(a.name === "random-complex"),
  );
}

/** All the cases of one size, made one at a time, since each is 64 MiB at 2048. */
export function* transformCases(
  size: Size | Shape,
  options: CaseOptions,
): Generator<TransformCase> {
  const { seed, symmetry } = options;
  const shape = shapeOf(size);
  const make = caseMaker(shape, options);
  const leading = leadingCases(shape, seed, hasFixtures(shape, options)).map((one) =>
    make(one.name, one.spectrum, one.expectReal),
  );
  yield* leading;
  if (hasFixtures(shape, options)) return;

  const [dense] = leading;
  const [edgeX, edgeZ] = [centre(shape.width), centre(shape.height)];
  const peak = productionNorm(shape);
  yield make("impulse-low", sparseSpectrum(shape, [[1, -2, 0.6 * peak, 0.8 * peak]]));
  yield make(
    "impulse-high",
    sparseSpectrum(shape, [[edgeX - 1, 3 - edgeZ, -0.8 * peak, 0.6 * peak]]),
  );
  const onEdge = (x: number, z: number) =>
    Number((x < 0 && x === -edgeX) || (z < 0 && z === -edgeZ) || (x === 0 && z === 0));
  yield make("nyquist-and-dc", weighted(shape, `${seed} edges`, onEdge));
  const sea = make("sea", hermitianPart(weighted(shape, `${seed} sea`, seaWeight), shape), true);
  yield sea;
  for (const law of lawsFor(shape, symmetry)) {
    yield { ...make(law.name, law.spectrum({ dense: dense.spectrum, sea: sea.spectrum })), law };
  }
}

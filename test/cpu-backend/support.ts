import { referenceTransform } from "../../src/fft/reference.js";
import { roundingScale } from "../../src/gates/tolerances.js";
import { relativeL2 } from "../../src/oracle/metrics.js";
import { randomSpectrum } from "../../src/oracle/spectra.js";
import { FIELD_NAMES, fieldSpectra, mapFields, unpackField } from "../../src/spectrum/fields.js";
import type { Modes } from "../../src/spectrum/modes.js";
import { frequencyTable } from "../../src/spectrum/seeding.js";

export const PRECISIONS = ["f32", "f64"] as const;
export const LATE = 1_000_000.03;

/** Noise in every mode within reach. */
export function noiseModes(size: number, settings: Partial<Modes> = {}): Modes {
  const { reach = size / 2 - 1, patchSize = 50 } = settings;
  const coefficients = randomSpectrum(size, `modes ${reach}`).map((value, at) => {
    const cell = at >> 1;
    const distance = Math.max(
      Math.abs((cell % size) - size / 2),
      Math.abs(Math.floor(cell / size) - size / 2),
    );
    return distance > 0 && distance <= reach ? value : 0;
  });
  const omega = frequencyTable({
    size,
    patchSize,
    water: { gravity: 9.81, depth: 20, capillarity: 7e-5 },
  });
  const still = { current: [0, 0], choppiness: 0.9, orbitDepth: Infinity } as const;
  return { size, patchSize, coefficients, reach, omega, ...still, ...settings };
}

/** Each field by a reference transform of its own. */
export function exactFields(modes: Modes, time: number) {
  const spectra = fieldSpectra(modes, time);
  return mapFields((name) => unpackField(referenceTransform(spectra[name], modes.size))[0]);
}

/**
 * The worst field's relative L2 error, as a share of what is allowed: c = 2 for the transform, as
 * much again for the evolution, and four f64 roundings of each phase that the kernels and the
 * plain formula round differently. That is k·U t, and in f32 also ωt.
 */
export function errorShare(
  precision,
  actual,
  modes: Modes,
  time: number,
  expected = exactFields(modes, time),
) {
  const { size, reach, patchSize, current, omega } = modes;
  const doppler = (2 * Math.PI * reach * (Math.abs(current[0]) + Math.abs(current[1]))) / patchSize;
  const rate = doppler + (precision === "f32" ? omega[0] : 0);
  const limit = 4 * roundingScale(precision, size) + 4 * 2 ** -53 * rate * Math.abs(time);
  return Math.max(...FIELD_NAMES.map((name) => relativeL2(expected[name], actual[name]))) / limit;
}

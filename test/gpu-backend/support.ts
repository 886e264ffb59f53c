import { expect } from "vitest";
import { referenceTransform } from "../../src/fft/reference.js";
import { roundingScale } from "../../src/gates/tolerances.js";
import { fieldErrors } from "../../src/gpu-backend/maps.js";
import { relativeL2 } from "../../src/oracle/metrics.js";
import { randomSpectrum } from "../../src/oracle/spectra.js";
import { fieldSpectra, mapFields, unpackField } from "../../src/spectrum/fields.js";
import { frequencyTable } from "../../src/spectrum/seeding.js";

export const LATE = 1_000_000.03;

/** Modes with noise in every cell within reach. */
export function noiseModes(size, settings = {}) {
  const { patchSize = 90, reach = size / 2 - 1, seed = "modes" } = settings;
  const coefficients = randomSpectrum(size, seed).map((value, at) => {
    const x = ((at >> 1) % size) - size / 2;
    const z = Math.floor(at / 2 / size) - size / 2;
    const distance = Math.max(Math.abs(x), Math.abs(z));
    return distance === 0 || distance > reach ? 0 : value / size;
  });
  const water = { gravity: 9.81, depth: 20, capillarity: 7.2e-5 };
  const omega = frequencyTable({ size, patchSize, water });
  const defaults = { current: [0.6, -0.35], choppiness: 1.2, orbitDepth: 4 };
  return { size, patchSize, reach, coefficients, omega, ...defaults, ...settings };
}

/** The f64 answer, with a transform for each field so that none leaks into another. */
export function exactFields(modes, time) {
  const spectra = fieldSpectra(modes, time);
  return mapFields((name) => unpackField(referenceTransform(spectra[name], modes.size))[0]);
}

/** The largest relative L2 error among the eight fields. */
export function worstError(expected, actual) {
  return Math.max(...Object.values(fieldErrors(expected, actual)));
}

/**
 * A step is a transform (c ≤ 2) of inputs that took under ten roundings each, phasor included.
 * So 2·u·√log2(N²) + 10·u bounds it: 1.2e-6 at most, far inside the gate's 2e-5.
 */
export function expectStep(actual, modes, time) {
  const limit = 2 * roundingScale("f32", modes.size) + 10 * 2 ** -24;
  expect(worstError(exactFields(modes, time), actual)).toBeLessThan(limit);
}

/** Holds a backend's transform of random data to c ≤ 2. */
export async function expectTransform(backend, size) {
  const spectrum = randomSpectrum(size, "transform");
  const error = relativeL2(
    referenceTransform(spectrum, size),
    await backend.transform(spectrum, size),
  );
  expect(error / roundingScale("f32", size)).toBeLessThanOrEqual(2);
}

/** A simulation with these modes loaded, one in each slot. */
export async function loaded(backend, ...cascades) {
  const simulation = await backend.createSimulation(cascades.map((modes) => modes.size));
  for (const [slot, modes] of cascades.entries()) simulation.load(slot, modes);
  return simulation;
}

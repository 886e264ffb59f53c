import fc from "fast-check";
import { expect, test } from "vitest";
import { referenceTransform } from "../../src/fft/reference.js";
import { hermitianResidual, relativeL2 } from "../../src/oracle/metrics.js";
import { hermitianPart, randomSpectrum } from "../../src/oracle/spectra.js";
import {
  displacementGain,
  FIELD_NAMES,
  fieldSpectra,
  fieldSpectrum,
  packSpectra,
  unpackField,
} from "../../src/spectrum/fields.js";
import { seeded } from "../support/seas.js";

const real = (spectrum, size) => unpackField(referenceTransform(spectrum, size))[0];

/** h = cos(kx − ωt) along +x, with k = 1 rad/m and ω = 2 rad/s. */
function oneWave(settings) {
  const coefficients = new Float64Array(2 * 64);
  coefficients[2 * (4 * 8 + 5)] = 0.5;
  const omega = new Float64Array(64).fill(2);
  const rest = { current: [0, 0], choppiness: 0.5, orbitDepth: Infinity, ...settings };
  return { size: 8, patchSize: 2 * Math.PI, coefficients, reach: 1, omega, ...rest };
}
const alongX = (shape) =>
  Array.from({ length: 8 }, (_, x) => expect.closeTo(shape((x * Math.PI) / 4), 14));
const firstRow = (spectrum) => [...real(spectrum, 8).slice(0, 8)];

test("one mode travels along +k at ω/k plus the current, and its crest is squeezed", () => {
  const { height, dx, dxx } = fieldSpectra(oneWave({ current: [0.25, 9] }), 0.4);
  expect(firstRow(height)).toEqual(alongX((x) => Math.cos(x - 2.25 * 0.4)));
  expect(firstRow(dx)).toEqual(alongX((x) => -0.5 * Math.sin(x - 2.25 * 0.4)));
  expect(firstRow(dxx)).toEqual(alongX((x) => -0.5 * Math.cos(x - 2.25 * 0.4)));
});

test("orbits over a bed are wider by coth(kd)", () => {
  const { dx } = fieldSpectra(oneWave({ orbitDepth: 0.7 }), 0);
  expect(firstRow(dx)).toEqual(alongX((x) => (-0.5 * Math.sin(x)) / Math.tanh(0.7)));
});

test("every field's spectrum is Hermitian, with energy on the Nyquist lines too", () => {
  fc.assert(
    fc.property(fc.string(), fc.constantFrom(8, 16), (seed, size) => {
      const height = hermitianPart(randomSpectrum(size, seed), size);
      for (const name of FIELD_NAMES) {
        const spectrum = fieldSpectrum(name, height, {
          size,
          patchSize: 9,
          choppiness: 1,
          orbitDepth: 3,
        });
        expect(hermitianResidual(spectrum, size)).toBe(0);
      }
    }),
    { numRuns: 10 },
  );
});

test("the five derivative fields are the derivatives of the other three", () => {
  const size = 128;
  const [{ modes }] = seeded({ resolution: size, cascades: [{ patchSize: 100, band: [0, 0.3] }] });
  const spectra = fieldSpectra(modes, 5);
  const step = 100 / size;
  for (const [name, of, x, z] of [
    ["hx", "height", 1, 0],
    ["hz", "height", 0, 1],
    ["dxx", "dx", 1, 0],
    ["dzz", "dz", 0, 1],
    ["dxz", "dx", 0, 1],
    ["dxz", "dz", 1, 0],
  ]) {
    const field = real(spectra[of], size);
    const at = (cell, by) => field[(((cell >> 7) + by * z) & 127) * size + ((cell + by * x) & 127)];
    const difference = field.map((_, cell) => (at(cell, 1) - at(cell, -1)) / (2 * step));
    // A central difference errs by (k Δx)²/6, and no cell's k is over 0.35 rad/m.
    expect(relativeL2(real(spectra[name], size), difference)).toBeLessThan((0.35 * step) ** 2 / 6);
  }
});

test("two packed fields come apart again", () => {
  const [a, b] = ["a", "b"].map((seed) => hermitianPart(randomSpectrum(16, seed), 16));
  const [first, second] = unpackField(referenceTransform(packSpectra(a, b), 16));
  expect(relativeL2(real(a, 16), first)).toBeLessThan(1e-15);
  expect(relativeL2(real(b, 16), second)).toBeLessThan(1e-15);
});

test("the gain of shallow orbits is χ coth(k d) / k on both sides of k d = ½", () => {
  for (let kd = 1e-6; kd < 100; kd *= 1.01) {
    const gain = displacementGain(kd / 4, { choppiness: 1, orbitDepth: 4 });
    // e^(−2kd) has two roundings, and the sums, quotients and `Math.tanh` about one each.
    expect(Math.abs(gain * (kd / 4) * Math.tanh(kd) - 1)).toBeLessThan(4 * Number.EPSILON);
  }
});

import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { referenceTransform } from "../../src/fft/reference.js";
import { simdPort } from "../../src/fft/simd.js";
import { BUILDS } from "../../src/fft/simd-kernels.js";
import { roundingScale } from "../../src/gates/tolerances.js";
import { positiveInverseDft2D } from "../../src/oracle/dft.js";
import { makeConventionFixtures } from "../../src/oracle/fixtures.js";
import {
  combine,
  roll,
  shiftFieldInFrequency,
  shiftSpectrumInSpace,
} from "../../src/oracle/laws.js";
import { norm, relativeL2 } from "../../src/oracle/metrics.js";
import { randomSpectrum, sparseSpectrum } from "../../src/oracle/spectra.js";
import { verifyTransform } from "../../src/verify/verify-transform.js";

describe.each(["f32", "f64"] as const)("the SIMD transform in %s", (precision) => {
  const port = simdPort(BUILDS[precision]);
  const transform = (spectrum, size) => Float64Array.from(port(spectrum, size));
  /** c ≤ 2, where the error of one transform is c·u·√log2(N²). */
  const limit = (size) => 2 * roundingScale(precision, size);

  test.each([8, 16, 32])("matches the direct sum on every fixture at %i", (size) => {
    for (const { name, spectrum } of makeConventionFixtures(size)) {
      const error = relativeL2(positiveInverseDft2D(spectrum, size), port(spectrum, size));
      expect(error, name).toBeLessThanOrEqual(limit(size));
    }
  });

  test.each([8, 16, 32, 64, 128, 256, 512, 1024])(
    "matches the reference at %i, after NaN has filled its buffers",
    (size) => {
      const spectrum = randomSpectrum(size, "simd");
      expect(
        port(
          spectrum.map(() => Number.NaN),
          size,
        )[0],
      ).toBeNaN();
      expect(
        relativeL2(referenceTransform(spectrum, size), port(spectrum, size)),
      ).toBeLessThanOrEqual(limit(size));
    },
  );

  // The twiddle tables are symmetric to the bit, so the values at k and −k are rounded alike and
  // stay conjugate through every pass. This is why a sea's `leakage` reads 0 on this backend.
  test.each([8, 16, 32, 64, 128, 256])(
    "makes a Hermitian spectrum exactly real at %i, and shows one mode that is not",
    (size) => {
      const noise = randomSpectrum(size, "real");
      const mirror = (index) => (size - index) % size;
      const spectrum = noise.map((value, at) => {
        const partner = mirror(Math.floor(at / (2 * size))) * size + mirror((at >> 1) % size);
        return at & 1 ? value - noise[2 * partner + 1] : value + noise[2 * partner];
      });
      expect(norm(port(spectrum, size), 1, 2)).toBe(0);
      // A lone mode of amplitude ε adds ε sin θ to the imaginary part, whose norm is εN/√2.
      const [stray, rounding] = [0.125, limit(size) * size * norm(spectrum)];
      spectrum[2 * (3 * size + 1)] += stray;
      const leaked = norm(port(spectrum, size), 1, 2);
      expect(Math.abs(leaked - (stray * size) / Math.SQRT2)).toBeLessThanOrEqual(rounding);
    },
  );

  test("passes the public gate", async () => {
    const report = await verifyTransform(port, { precision, sizes: [8, 64] });
    expect(report.findings).toEqual([]);
    expect(report.passed).toBe(true);
  });

  const sizes = fc.constantFrom(8, 16, 32, 64);
  const steps = fc.tuple(fc.nat(7), fc.nat(7));

  test("turns an impulse into its plane wave", () => {
    fc.assert(
      fc.property(sizes, fc.nat(), fc.nat(), (size, a, b) => {
        const [modeX, modeZ] = [a, b].map((value) => (value % size) - size / 2);
        const expected = new Float64Array(2 * size * size);
        for (let cell = 0; cell < size * size; cell++) {
          const turn = (modeX * cell + modeZ * Math.floor(cell / size) + size / 2) & (size - 1);
          const angle = (2 * Math.PI * (turn - size / 2)) / size;
          expected.set([Math.cos(angle), Math.sin(angle)], 2 * cell);
        }
        const actual = port(sparseSpectrum(size, [[modeX, modeZ, 1, 0]]), size);
        expect(relativeL2(expected, actual)).toBeLessThanOrEqual(limit(size));
      }),
    );
  });

  test("is linear, turns each shift into a phase ramp, and keeps Parseval's sum", () => {
    fc.assert(
      fc.property(sizes, fc.string(), steps, (size, seed, step) => {
        const [a, b] = [randomSpectrum(size, `a${seed}`), randomSpectrum(size, `b${seed}`)];
        const field = transform(a, size);
        const laws = [
          [combine(3, a, -2, b), combine(3, field, -2, transform(b, size))],
          [shiftSpectrumInSpace(a, size, step), roll(field, size, step)],
          [roll(a, size, step), shiftFieldInFrequency(field, size, step)],
        ];
        for (const [spectrum, expected] of laws) {
          // Each side has a transform's error.
          expect(relativeL2(expected, port(spectrum, size))).toBeLessThanOrEqual(2 * limit(size));
        }
        // Each f64 norm of n terms errs by about u√n itself.
        const slack = 2 * size * 2 ** -53;
        expect(Math.abs(norm(field) / (size * norm(a)) - 1)).toBeLessThanOrEqual(
          limit(size) + slack,
        );
      }),
    );
  });

  test("leaves its input and its earlier results alone", () => {
    const spectrum = randomSpectrum(8, "kept");
    const first = port(spectrum, 8);
    const copy = first.slice();
    port(randomSpectrum(8, "other"), 8);
    expect(first).toEqual(copy);
    expect(spectrum).toEqual(randomSpectrum(8, "kept"));
  });

  test("refuses a size or a length that it cannot transform", () => {
    for (const size of [4, 12, 4096, 8.5, Number.NaN]) {
      expect(() => port(new Float64Array(128), size)).toThrow(/size must be a power of two/);
    }
    expect(() => port(new Float64Array(64), 8)).toThrow(
      /spectrum must hold .* 128 numbers, got 64/,
    );
  });
});

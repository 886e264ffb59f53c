import { expect, test } from "vitest";
import { integrate, integrateSpectrum } from "../../src/spectrum/quadrature.js";

test("smooth, peaked and broken integrands match their antiderivatives", () => {
  expect(integrate(Math.sin, 0, Math.PI)).toBeCloseTo(2, 13);
  expect(integrate((x) => 1e-3 / (x * x + 1e-6), -1, 2)).toBeCloseTo(
    Math.atan(2e3) + Math.atan(1e3),
    10,
  );
  expect(integrate((x) => (x < 0.3 ? 0 : 1), 0, 1, [0.3, 7])).toBeCloseTo(0.7, 14);
  expect(integrate((x) => Math.abs(x - 0.3), 0, 1)).toBeCloseTo(0.29, 11);
});

test("an integrand that never settles still ends, and NaN stays NaN", () => {
  expect(integrate((x) => 1 + Math.sin(1e15 * x), 0, 1)).toBeCloseTo(1, 1);
  expect(integrate(() => Number.NaN, 0, 1)).toBeNaN();
});

test("a spectrum integrates out to infinity", () => {
  // ∫ 5 ω⁻⁵ exp(−1.25 ω⁻⁴) dω = exp(−1.25 ω⁻⁴), and with ω² it is √(1.25 π) in all.
  const spectrum = {
    peak: 1,
    density: (w) => (w < 0.1 ? 0 : 5 * w ** -5 * Math.exp(-1.25 / w ** 4)),
  };
  expect(integrateSpectrum(spectrum)).toBeCloseTo(1, 12);
  expect(integrateSpectrum(spectrum, undefined, 2)).toBeCloseTo(1 - Math.exp(-1.25 / 16), 12);
  expect(integrateSpectrum(spectrum, (w) => w * w)).toBeCloseTo(Math.sqrt(1.25 * Math.PI), 11);
});

import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { seedingVectors } from "../../fixtures/seeding-vectors.js";
import { referenceTransform } from "../../src/fft/reference.js";
import { unpackField } from "../../src/spectrum/fields.js";
import { heightSpectrum } from "../../src/spectrum/modes.js";
import { seedKey } from "../../src/spectrum/noise.js";
import { frequencyTable, seedCascade } from "../../src/spectrum/seeding.js";
import { coefficient, meanSquare, seaOf, seeded, total } from "../support/seas.js";

const seeds = fc.oneof(fc.maxSafeNat(), fc.string());

test("a higher resolution keeps every coefficient of a pinned band, bit for bit", () => {
  fc.assert(
    fc.property(seeds, fc.constantFrom(64, 128), (seed, resolution) => {
      const config = { seed, cascades: [{ patchSize: 200, band: [0, 0.43] }] };
      const [{ modes: low }] = seeded({ ...config, resolution: 32 });
      const [{ modes: high }] = seeded({ ...config, resolution });
      const row = (modes, z) => Array.from({ length: 31 }, (_, x) => coefficient(modes, x - 15, z));
      for (let z = -15; z <= 15; z++) expect(row(high, z)).toEqual(row(low, z));
      expect(coefficient(low, 3, 1)[0]).not.toBe(0);
    }),
    { numRuns: 6 },
  );
});

test("a change of wind keeps every phase", () => {
  fc.assert(
    fc.property(
      seeds,
      fc.integer({ min: 6, max: 30 }),
      fc.nat(359),
      (seed, windSpeed, directionDeg) => {
        const phases = (wave) => {
          const [{ modes }] = seeded({
            seed,
            resolution: 16,
            waves: [wave],
            cascades: [{ patchSize: 60 }],
          });
          return [
            [2, 1],
            [-3, 4],
            [0, -5],
          ].map(([x, z]) => Math.atan2(...coefficient(modes, x, z)));
        };
        expect(phases({ windSpeed, directionDeg })).toEqual(
          phases({}).map((p) => expect.closeTo(p, 14)),
        );
      },
    ),
    { numRuns: 15 },
  );
});

test("over many seeds, the surface's mean variance is the spectrum's", () => {
  // With γ = 1 the variance below ω is (Hs/4)² exp(−1.25 (ωp/ω)⁴), and here ω⁴ = (g k)².
  const expected = 0.25 * Math.exp((-1.25 * ((2 * Math.PI) / 8) ** 4) / (9.81 * 0.25) ** 2);
  const [cascade] = seaOf({
    resolution: 32,
    surfaceTension: 0,
    current: [1, 0.5],
    waves: [{ hs: 2, tp: 8, gamma: 1 }],
    cascades: [{ patchSize: 350, band: [0, 0.25] }],
  }).cascades;
  const first = seedCascade(cascade);
  const variances = Array.from({ length: 1000 }, (_, seed) => {
    const { modes } = seedCascade({ ...cascade, key: seedKey(seed) }, first);
    return meanSquare(unpackField(referenceTransform(heightSpectrum(modes, 3.7), 32))[0]);
  });
  const mean = total(variances) / variances.length;
  const standardError = Math.sqrt(meanSquare(variances.map((v) => v - mean)) / variances.length);
  expect(standardError / expected).toBeLessThan(0.006);
  expect(Math.abs(mean - expected)).toBeLessThan(4 * standardError);
});

test("sharing with an earlier cascade never changes the result", () => {
  const base = { resolution: 16, cascades: [{ patchSize: 90 }] };
  const [before] = seeded(base);
  const { cascade } = before;
  const changes = [
    { key: [1, 2] },
    { index: 3 },
    { size: 32 },
    { patchSize: 80 },
    { water: { ...cascade.water, depth: 4 } },
    { band: { ...cascade.band, kMax: 0.3 } },
    { systems: seaOf({ waves: [{ windSpeed: 5 }] }).systems },
    { suppression: 1 },
    { powerGain: 2 },
    { choppiness: 0.3 },
  ];
  for (const change of changes) {
    const next = { ...cascade, ...change };
    expect(seedCascade(next, before).modes).toEqual(seedCascade(next).modes);
  }
});

test("the frequency table holds ω(|k|) in every cell", () => {
  const water = { gravity: 9.81, depth: Infinity, capillarity: 0 };
  frequencyTable({ size: 8, patchSize: 2 * Math.PI, water }).forEach((omega, cell) => {
    expect(omega).toBeCloseTo(Math.sqrt(9.81 * Math.hypot((cell % 8) - 4, (cell >> 3) - 4)), 14);
  });
});

test("the same seed still gives the stored sea", () => {
  const stored = JSON.parse(
    readFileSync(new URL("../../fixtures/seeding.json", import.meta.url), "utf8"),
  );
  // Engines differ in the last bits of exp and pow, which the spectrum's cliff multiplies by 100.
  const near = (value) => ({
    asymmetricMatch: (got) => Math.abs(got - value) <= 1e-12 * Math.abs(value),
  });
  const loose = JSON.parse(JSON.stringify(stored), (_, v) => (typeof v === "number" ? near(v) : v));
  expect(JSON.parse(JSON.stringify(seedingVectors()))).toEqual(loose);
});

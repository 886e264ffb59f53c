import fc from "fast-check";
import { createOcean, seaStatistics, spectralDensity } from "spectral-ocean";
import { describe, expect, test } from "vitest";
import { logGamma } from "../../src/spectrum/gamma-function.js";
import { integrateSpectrum } from "../../src/spectrum/quadrature.js";
import { expectRelative, systemOf } from "../support/waves.js";

const heightOf = (wave, water) => 4 * Math.sqrt(integrateSpectrum(systemOf(wave, water)));
const between = (min, max) => fc.double({ min, max, noNaN: true });
const BY_WIND = ["jonswap", "tma", "pierson-moskowitz", "elfouhaily", "phillips"];
const BY_HEIGHT = ["jonswap", "tma", "pierson-moskowitz", "bretschneider", "torsethaugen"];

function expectSound({ density, peak, spreading }) {
  expect(peak > 0 && peak < Infinity).toBe(true);
  const omegas = [0, 1e-200, 1e-9, 0.3, peak, 2 * peak, 500, 1e9];
  const values = omegas.flatMap((omega) => [density(omega), spreading(omega)(0.5)]);
  expect(values.filter((value) => !(value >= 0 && value < Infinity))).toEqual([]);
}

test("ln Γ gives the factorials and √π", () => {
  expectRelative(Math.exp(logGamma(0.5)), Math.sqrt(Math.PI), 1e-14);
  expectRelative(Math.exp(logGamma(6)), 120, 1e-14);
  expectRelative(Math.exp(logGamma(19)), 6402373705728000, 1e-13);
});

describe("every model is finite and not negative", () => {
  const spreadings = fc.constantFrom("donelan-banner", "mitsuyasu", "hasselmann", "elfouhaily");
  const depths = fc.constantFrom(0.001, 3, Infinity);
  test.each(BY_WIND)("%s, at any wind, height, fetch and depth", (spectrum) => {
    const waves = fc.record({
      windSpeed: between(0, 100),
      windHeight: between(1, 300),
      fetch: between(1e-12, 1e9),
      spreading: spreadings,
      swell: fc.constantFrom(0, 0.5),
    });
    fc.assert(
      fc.property(waves, depths, (wave, depth) =>
        expectSound(systemOf({ spectrum, ...wave }, { depth, capillarity: 7e-5 })),
      ),
    );
  });

  test.each(BY_HEIGHT)("%s, at any height and period", (spectrum) => {
    fc.assert(
      fc.property(between(0, 100), between(0.1, 1000), depths, (hs, tp, depth) =>
        expectSound(systemOf({ spectrum, hs, tp }, { depth })),
      ),
    );
  });
});

test.each(BY_WIND)("without wind, %s is flat", (spectrum) => {
  expect(heightOf({ spectrum, windSpeed: 0 })).toBe(0);
});

// The quadrature is good to 1e-12 of the variance.
test("JONSWAP and TMA have the height asked for, at any γ and depth", () => {
  const spectra = fc.constantFrom("jonswap", "tma");
  fc.assert(
    fc.property(spectra, between(1, 20), between(1, 100), (spectrum, gamma, depth) =>
      expectRelative(heightOf({ spectrum, hs: 3, tp: 9, gamma }, { depth }), 3, 1e-10),
    ),
  );
});

test("depth lowers TMA by wind, and leaves JONSWAP alone", () => {
  expect(heightOf({}, { depth: 3 })).toBe(heightOf({}));
  expect(heightOf({ spectrum: "tma" })).toBe(heightOf({}));
  expect(heightOf({ spectrum: "tma" }, { depth: 3 })).toBeLessThan(0.6 * heightOf({}));
});

test("JONSWAP stops growing at the energy of a fully developed sea, 3.64e-3 U⁴/g²", () => {
  const limit = (4 * Math.sqrt(3.64e-3) * 100) / 9.81;
  expectRelative(heightOf({ fetch: 1e6 }), limit, 1e-4); // The cap on gF/U² has five digits.
});

test("Phillips has the height L √(8πA), in any water, and is Tessendorf's with back-scatter", () => {
  const wave = { spectrum: "phillips", windSpeed: 12, amplitude: 0.002, backscatter: 1 };
  const height = (144 / 9.81) * Math.sqrt(8 * Math.PI * 0.002);
  expectRelative(heightOf(wave, { depth: 8, capillarity: 7e-5 }), height, 1e-10);
  for (const angle of [0, 1, -2.5]) {
    expectRelative(systemOf(wave).spreading(1)(angle), Math.cos(angle) ** 2 / Math.PI, 1e-13);
  }
});

describe("a table", () => {
  const table = { spectrum: "table", frequency: [0.1, 0.12, 0.2], density: [1, 5, 2] };

  test("passes through its rows, and ends one step beyond them", () => {
    const found = spectralDensity({ waves: [table] }, [0.07, 0.09, 0.1, 0.11, 0.2, 0.29]);
    expect(found).toEqual([0, 0.5, 1, 3, 2, 0].map((value) => expect.closeTo(value, 12)));
  });

  test("holds the variance of its centred bins", () => {
    expectRelative(heightOf(table), 4 * Math.sqrt(1 * 0.02 + 5 * 0.05 + 2 * 0.08), 1e-13);
  });

  test.each([[[0, 0, 0]], [[0, 2, 0]]])("may start at 0 Hz: %j", (density) => {
    expectSound(systemOf({ ...table, frequency: [0, 0.1, 0.2], density }));
  });
});

describe("a user's own spectrum", () => {
  const spectrum = (omega) => omega ** -5 * Math.exp(-1.25 * omega ** -4);

  test("is used as it is, or scaled to a height", () => {
    expectRelative(heightOf({ spectrum, tp: 6.28 }), 4 * Math.sqrt(1 / 5), 1e-10);
    expectRelative(heightOf({ spectrum, tp: 6.28, hs: 3 }), 3, 1e-10);
  });

  test("makes a gated sea, with a spreading of the user's own too", async () => {
    const spreading = () => (angle) => (1 + Math.cos(angle)) / (2 * Math.PI);
    const waves = [{ spectrum, tp: 6.28, spreading }];
    const ocean = await createOcean({ waves, resolution: 32, cascades: [{ patchSize: 200 }] });
    const { hs, cascades, forcing } = ocean.report;
    ocean.destroy();
    // ∫ S dω is exp(−1.25 ω⁻⁴) / 5, and ω² = g k. The sea's own gate allows 0.5% of the variance.
    const [below, upTo] = cascades[0].band.map((k) => Math.exp(-1.25 / (9.81 * k) ** 2) / 5);
    expectRelative(hs.represented, 4 * Math.sqrt(upTo - below), 0.0025);
    expect(forcing).toMatchObject([{ spectrum: "custom", spreading: "custom" }]);
  });

  test.each([-1, Number.NaN, undefined])("may not return %s", (value) => {
    expect(() => heightOf({ spectrum: () => value, tp: 8 })).toThrow(`at least 0, got ${value}`);
  });
});

describe("statistics", () => {
  const swell = { hs: 2, tp: 12, spreading: "cos-2s", s: 7 };

  test("cos-2s has the spread √(2 / (s + 1)), and waves toward +z come from the north", () => {
    const found = seaStatistics({ waves: [{ ...swell, directionDeg: 100 }] });
    expectRelative(found.spread, (0.5 * 180) / Math.PI, 1e-9);
    expectRelative(found.directionDeg, 100, 1e-9);
    expectRelative(found.meanDirection, 10, 1e-9);
  });

  test("systems add by variance, and the highest peak gives Tp", () => {
    const found = seaStatistics({ waves: [{ ...swell, hs: 1.5, tp: 3, directionDeg: 90 }, swell] });
    expectRelative(found.hs, 2.5, 1e-10);
    expectRelative(found.tp, 12, 1e-7);
    expectRelative(found.directionDeg, (Math.atan2(1.5 ** 2, 4) * 180) / Math.PI, 1e-9);
  });

  test("a flat sea has no periods, and a standing one no direction", () => {
    for (const waves of [[], [{ windSpeed: 0 }]]) {
      expect(seaStatistics({ waves })).toMatchObject({ hs: 0, tp: null, te: null, spread: null });
    }
    expect(seaStatistics({ waves: [{ backscatter: 1 }] }).meanDirection).toBeNull();
  });

  test("Phillips's slope variance grows by πA for each e-fold of the cutoff", () => {
    const upTo = (slopeCutoff) =>
      seaStatistics({ waves: [{ spectrum: "phillips" }] }, { slopeCutoff }).slopeVariance;
    // exp(−1/(kL)²) is 1 to within 1e-6 there.
    expectRelative(upTo(100 * Math.E) - upTo(100), Math.PI * 0.0013, 1e-6);
  });

  test("a developed Elfouhaily sea has OceanSAR's slope variance, 0.0603 at 10 m/s", () => {
    const waves = [{ spectrum: "elfouhaily", fetch: 1e9 }];
    expect(seaStatistics({ waves }, { slopeCutoff: 1e4 }).slopeVariance).toBeCloseTo(0.0603, 4);
  });
});

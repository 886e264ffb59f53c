import fc from "fast-check";
import { expect, test } from "vitest";
import { assignBands, bandGaps, powerWindow, windowEdges } from "../../src/spectrum/bands.js";

const HARD = { guardBand: 0.125, overlap: 0 };
const TAU = 2 * Math.PI;
const grids = (size, ...patchSizes) => patchSizes.map((patchSize) => ({ size, patchSize }));

test("a crossover is the geometric mean of one Nyquist and the next fundamental", () => {
  const [fine, coarse] = assignBands(grids(256, 73, 400), HARD);
  expect(coarse.kMin).toBeCloseTo(TAU / 400 / Math.SQRT2, 14);
  expect(coarse.kMax).toBeCloseTo(Math.sqrt(((Math.PI * 256) / 400) * (TAU / 73)), 14);
  expect(fine.kMin).toBe(coarse.kMax);
  expect(fine.kMax).toBeCloseTo((112 * TAU) / 73, 13);
});

test("hard bands are half-open", () => {
  const band = { kMin: 1, kMax: 2, fadeIn: 0, fadeOut: 0 };
  expect([0.99, 1, 1.99, 2].map((k) => powerWindow(k, band))).toEqual([0, 1, 1, 0]);
});

test("assigned bands meet an explicit neighbour on both sides", () => {
  const [coarse, middle, fine] = grids(256, 400, 73, 13);
  const bands = assignBands([coarse, { ...middle, band: [0.7, 3] }, fine], HARD);
  expect([bands[0].kMax, bands[1].kMin, bands[1].kMax, bands[2].kMin]).toEqual([0.7, 0.7, 3, 3]);
});

test("what a grid cannot hold passes to the band that was to meet it, or is a gap", () => {
  const [coarse, fine] = grids(32, 400, 73);
  const reach = (14 * TAU) / 400;
  const meeting = assignBands(
    [
      { ...coarse, band: [0, 0.5] },
      { ...fine, band: [0.5, 1] },
    ],
    HARD,
  );
  expect(meeting[1].kMin).toBeCloseTo(reach, 14);
  expect(bandGaps(meeting)).toEqual([]);
  const apart = assignBands(
    [
      { ...coarse, band: [0, 0.5] },
      { ...fine, band: [0.6, 1] },
    ],
    HARD,
  );
  expect(bandGaps(apart)).toEqual([[expect.closeTo(reach, 14), 0.6]]);
});

test("windows sum to 1 wherever a band reaches, and stay off k = 0 and the Nyquist cells", () => {
  const grid = fc.record({
    size: fc.constantFrom(8, 32, 256, 2048),
    patchSize: fc.integer({ min: 1, max: 3000 }),
  });
  const rules = fc.record({
    guardBand: fc.constantFrom(0, 0.125, 0.5),
    overlap: fc.constantFrom(0, 0.01, 0.5, 4),
  });
  fc.assert(
    fc.property(fc.array(grid, { minLength: 1, maxLength: 8 }), rules, (requests, rule) => {
      const bands = assignBands(requests, rule);
      bands.forEach((band, at) => {
        if (band.kMin === band.kMax) return;
        const { size, patchSize } = requests[at];
        const [lowest, , , highest] = windowEdges(band).map((k) => (k * patchSize) / TAU);
        expect(lowest).toBeGreaterThan(Math.SQRT1_2 - 1e-12);
        expect(highest).toBeLessThan(size / 2 - 0.5 + 1e-12);
        for (const across of [0.001, 0.2, 0.5, 0.8, 0.999]) {
          const k = band.kMin * (band.kMax / band.kMin) ** across;
          const windows = bands.map((each) => powerWindow(k, each));
          expect(Math.min(...windows)).toBeGreaterThanOrEqual(0);
          expect(windows.reduce((a, b) => a + b)).toBeCloseTo(1, 14);
        }
      });
    }),
    { numRuns: 300 },
  );
});

test("an overlap fades across its stated width", () => {
  const [coarse, fine] = assignBands(grids(256, 400, 73), { ...HARD, overlap: 1 });
  const shares = [-0.5, -0.25, 0, 0.5].map((octaves) =>
    powerWindow(coarse.kMax * 2 ** octaves, fine),
  );
  expect(shares).toEqual([0, Math.sin(Math.PI / 8) ** 2, 0.5, 1].map((w) => expect.closeTo(w, 12)));
});

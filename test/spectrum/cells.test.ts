import fc from "fast-check";
import { expect, test } from "vitest";
import { powerWindow } from "../../src/spectrum/bands.js";
import { bandVariance } from "../../src/spectrum/cascade.js";
import { cellVariances } from "../../src/spectrum/cells.js";
import { seaOf, total } from "../support/seas.js";
import { oneColumn } from "./thin-spreadings.js";

/** ∫ w P over a cell by the midpoint rule on a fine Cartesian grid, for deep gravity waves. */
function bruteForce({ patchSize, band, systems: [system] }, x, z, parts = 200) {
  const step = (2 * Math.PI) / patchSize;
  let sum = 0;
  for (let i = 0; i < parts * parts; i++) {
    const kx = step * (x - 0.5 + ((i % parts) + 0.5) / parts);
    const kz = step * (z - 0.5 + (Math.floor(i / parts) + 0.5) / parts);
    const k = Math.hypot(kx, kz);
    const omega = Math.sqrt(9.81 * k);
    const turn = Math.atan2(kz, kx) - system.direction;
    const spreading = system.spreading(omega)(Math.atan2(Math.sin(turn), Math.cos(turn)));
    sum += (powerWindow(k, band) * system.density(omega) * spreading * 9.81) / (2 * omega * k);
  }
  return sum * (step / parts) ** 2;
}

test("cells match a brute-force integral in every octant, on the axes and at the band's edge", () => {
  const [cascade] = seaOf({
    resolution: 64,
    surfaceTension: 0,
    waves: [{ hs: 2, tp: 7, spreading: "cos-2s", s: 1.5, directionDeg: 25 }],
    cascades: [{ patchSize: 150, band: [0, 1] }],
  }).cascades;
  const variances = cellVariances(cascade);
  const cells = "2,0 2,1 2,2 1,2 0,3 -1,4 -5,2 -3,-1 -2,-6 1,-2 7,-7 15,4 -9,17 24,0 17,17 8,-22";
  for (const [x, z] of cells.split(" ").map((pair) => pair.split(",").map(Number))) {
    const ratio = variances[(z + 32) * 64 + x + 32] / bruteForce(cascade, x, z);
    // A centre may stand for its cell where it errs by 0.2%. The brute force places a band's
    // edge to half a part in 200, in a cell that is a third full.
    const edge = Math.abs(Math.hypot(x, z) - 150 / (2 * Math.PI)) < 0.8;
    expect(Math.abs(ratio - 1), `cell ${x}, ${z}`).toBeLessThan(edge ? 0.0075 : 0.002);
  }
});

test("the cells sum to a closed form", () => {
  // With γ = 1 the variance below ω is (Hs/4)² exp(−1.25 (ωp/ω)⁴), and here ω⁴ = (g k)².
  const below = (k) => 0.25 * Math.exp((-1.25 * ((2 * Math.PI) / 9) ** 4) / (9.81 * k) ** 2);
  const [cascade] = seaOf({
    resolution: 128,
    surfaceTension: 0,
    waves: [{ hs: 2, tp: 9, gamma: 1 }],
    cascades: [{ patchSize: 500, band: [0.04, 0.5] }],
  }).cascades;
  expect(bandVariance(cascade)).toBeCloseTo(below(0.5) - below(0.04), 11);
  expect(Math.abs(total(cellVariances(cascade)) / (below(0.5) - below(0.04)) - 1)).toBeLessThan(
    0.002,
  );
});

test("for any sea, the cells sum to the band's integral and leave k = 0 and Nyquist empty", () => {
  const spread = (min, max) => fc.nat(1000).map((n) => min * (max / min) ** (n / 1000));
  const directionDeg = fc.integer({ min: -360, max: 360 });
  const wave = fc.oneof(
    fc.record({ windSpeed: spread(1, 40), fetch: spread(500, 1e6), directionDeg }),
    fc.record({
      hs: spread(0.1, 10),
      tp: spread(2, 22),
      gamma: spread(1, 15),
      spreading: fc.constant("cos-2s"),
      s: spread(0.5, 1000),
      directionDeg,
    }),
  );
  const sea = fc.record({
    resolution: fc.constantFrom(8, 32, 64),
    depth: fc.option(spread(1, 200)),
    overlap: fc.constantFrom(0, 0.05, 1),
    guardBand: fc.constantFrom(0, 0.125),
    waves: fc.array(wave, { minLength: 1, maxLength: 2 }),
    cascades: fc.tuple(
      fc.record({ patchSize: spread(50, 3000) }),
      fc.record({ patchSize: spread(2, 50), suppression: fc.constantFrom(0, 0.1) }),
    ),
  });
  fc.assert(
    fc.property(sea, (config) => {
      for (const cascade of seaOf(config).cascades) {
        const { size } = cascade;
        const variances = cellVariances(cascade);
        const integral = bandVariance(cascade);
        expect(Math.abs(total(variances) - integral)).toBeLessThan(0.002 * integral + 1e-12);
        const empty = (cell) =>
          cell < size || cell % size === 0 || cell === (size / 2) * (size + 1);
        expect(variances.every((v, cell) => (empty(cell) ? v === 0 : v >= 0))).toBe(true);
      }
    }),
  );
});

test("a thin lobe's variance lies in the cells that it crosses", () => {
  const [cascade] = seaOf({
    resolution: 64,
    surfaceTension: 0,
    waves: [{ ...oneColumn(360), directionDeg: 200 }],
    cascades: [{ patchSize: 2000 }],
  }).cascades;
  const variances = cellVariances(cascade);
  for (const [x, z] of [
    [-10, -4],
    [-12, -4],
    [-12, -5],
    [-18, -6],
    [-18, -7],
  ]) {
    const ratio = variances[(z + 32) * 64 + x + 32] / bruteForce(cascade, x, z);
    expect(Math.abs(ratio - 1), `cell ${x}, ${z}`).toBeLessThan(0.002);
  }
});

test("wave systems add, and neither moves the other's cells", () => {
  const cells = (...waves) => cellVariances(seaOf({ resolution: 32, waves }).cascades[0]);
  const [wind, swell] = [{ windSpeed: 12 }, { hs: 1, tp: 14, directionDeg: 100 }];
  const [a, b] = [cells(wind), cells(swell)];
  const both = cells(wind, swell);
  expect(both.every((v, cell) => Math.abs(v - a[cell] - b[cell]) <= 1e-15 * v)).toBe(true);
});

test("a spreading is asked for nothing further than two cells outside the band", () => {
  const asked = [];
  const spreading = (omega) => {
    asked.push(omega ** 2 / 9.81);
    return () => 1 / (2 * Math.PI);
  };
  const water = { gravity: 9.81, surfaceTension: 0 };
  const cascades = [{ patchSize: 800, band: [0.07, 0.2] }];
  const sea = seaOf({ ...water, resolution: 64, waves: [{ windSpeed: 9, spreading }], cascades });
  asked.length = 0;
  cellVariances(sea.cascades[0]);
  const margin = (2 * (2 * Math.PI)) / 800;
  expect(Math.min(...asked)).toBeGreaterThan(0.07 - margin);
  expect(Math.max(...asked)).toBeLessThan(0.2 + margin);
});

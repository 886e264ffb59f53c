import { expect, test } from "vitest";
import { parseConfig } from "../../src/config/parse.js";
import { createOcean } from "../../src/index.js";
import { furthest, scatter } from "./support.js";

const STILL = { resolution: 8, cascades: [{ patchSize: 50 }], waves: [{ windSpeed: 0 }] };
const open = (swell, rest = {}) => createOcean({ ...STILL, swell, ...rest });

test.each([1, 2, 6, 16])(
  "with %d bands it has the height and direction asked for",
  async (bands) => {
    const ocean = await open({ hs: 2, bands, directionDeg: 70 });
    const points = scatter(4000, 1e5);
    const { height } = ocean.sampleManyUndisplaced(points, { height: new Float64Array(4000) });
    const hs = 4 * Math.sqrt(height.reduce((sum, value) => sum + value * value, 0) / 4000);
    expect(Math.abs(hs / 2 - 1)).toBeLessThan(3 / Math.sqrt(2 * 4000)); // Three standard errors.
    const mean = (of) => ocean.swell.reduce((sum, wave) => sum + of(wave), 0) / bands;
    expect(mean(({ kx, kz }) => Math.atan2(kz, kx))).toBeCloseTo((70 * Math.PI) / 180, 12);
    expect(mean(({ kx, kz }) => Math.log((2 * Math.PI) / Math.hypot(kx, kz)))).toBeCloseTo(
      Math.log(150),
      12,
    );
  },
);

test("one band is Gerstner's wave, over a bed and carried by the current", async () => {
  const swell = { hs: 2, bands: 1, wavelength: 80, directionDeg: 90, choppiness: 0.5 };
  const ocean = await open(swell, { depth: 10, current: [3, 1], surfaceTension: 0 });
  const k = (2 * Math.PI) / 80;
  const speed = Math.sqrt((9.81 / k) * Math.tanh(10 * k)) + 1;
  const amplitude = Math.SQRT1_2;
  for (const time of [0, 4.4, 1e6]) {
    ocean.update(time);
    const angle = k * (1e5 - speed * time) + ocean.swell[0].phase;
    const expected = [0, amplitude * Math.cos(angle), -0.5 * amplitude * Math.sin(angle)];
    // The phase reaches 7e5 rad, where f64 is 1e-10 apart.
    expect(furthest(ocean.sampleDisplacement(7, 1e5 + expected[2]), expected)).toBeLessThan(1e-9);
  }
});

test("the seed fixes the phases for good", async () => {
  const phases = async (seed) =>
    (await open({ bands: 2 }, { seed })).swell.map(({ phase }) => phase);
  expect(await phases(7)).toEqual([0.6187981507150027, 3.468678775510503]);
  expect(await phases(8)).not.toEqual(await phases(7));
});

test("it is off unless asked for, and null switches it off", async () => {
  expect((await open(undefined)).swell).toEqual([]);
  const ocean = await open({});
  expect(ocean.sampleHeight(0, 0)).not.toBe(0);
  await ocean.configure({ swell: null });
  expect(ocean.sampleHeight(0, 0)).toBe(0);
});

test("a bad field is named", () => {
  expect(() => parseConfig({ swell: { hs: -1 } })).toThrow(
    "swell.hs must be from 0 to 100 m, got -1",
  );
  expect(() => parseConfig({ swell: { bands: 17 } })).toThrow(/swell.bands .* 1 to 16, got 17/);
});

import { actionSpectrum, createOcean } from "spectral-ocean";
import { expect, onTestFinished, test } from "vitest";

const FOLLOWING = { hsPerWind: 0.1, windAngleDeg: 20, bands: 3 };
const wind = (windSpeed, directionDeg) => ({ waves: [{ windSpeed, directionDeg }] });

async function open(config) {
  const small = { resolution: 8, cascades: [{ patchSize: 50 }] };
  const ocean = await createOcean({ ...small, ...config }, { onWarning() {} });
  onTestFinished(() => ocean.destroy());
  return ocean;
}

/** Four standard deviations of the bank's height, in m. */
const heightOf = ({ swell }) => 4 * Math.sqrt(swell.reduce((s, w) => s + w.amplitude ** 2 / 2, 0));

test("a bank that follows the wind is the bank that one would have stated", async () => {
  const ocean = await open({ ...wind(10, 30), swell: FOLLOWING });
  const stated = async (hs, directionDeg) =>
    (await open({ swell: { hs, directionDeg, bands: 3 } })).swell;
  expect(ocean.swell).toEqual(await stated(1, 50));
  await ocean.configure(wind(20, -70));
  expect(ocean.swell).toEqual(await stated(2, -50));
  expect(actionSpectrum(ocean.getConfig()).bands.at(-1)).toEqual(
    actionSpectrum({ swell: { hs: 2, directionDeg: -50, bands: 3 } }).bands.at(-1),
  );
  await ocean.configure({ ...wind(5, 0), swell: { windAngleDeg: null } });
  expect(ocean.swell).toEqual(await stated(0.5, -50));
  await ocean.configure(wind(0, 0));
  expect(heightOf(ocean)).toBe(0);
});

test("it passes over systems that have no wind, and other banks do not follow", async () => {
  const old = { hs: 1, tp: 9, directionDeg: 100 };
  const swellOf = async (config) => (await open(config)).getConfig().swell;
  expect(await swellOf({ waves: [old, { windSpeed: 5 }], swell: FOLLOWING })).toMatchObject({
    hs: 0.5,
    directionDeg: 20,
  });
  const own = { hs: 1, directionDeg: 0 };
  expect(await swellOf({ waves: [old], swell: FOLLOWING })).toMatchObject(own);
  expect(await swellOf({ ...wind(20, 40), swell: {} })).toMatchObject(own);
});

test.each([30, 120])("it follows a gradual change to a wind toward %d°", async (directionDeg) => {
  const ocean = await open({ ...wind(10, 30), swell: FOLLOWING, transition: { duration: 10 } });
  const before = ocean.sampleHeight(3, 4);
  await ocean.configure(wind(20, directionDeg));
  expect(ocean.sampleHeight(3, 4)).toBeCloseTo(before, 6); // The queries are in f32.
  ocean.update(5);
  // Half way, the two variances have equal weight.
  expect(heightOf(ocean)).toBeCloseTo(Math.sqrt((1 + 2 ** 2) / 2), 12);
  const replay = await open(JSON.parse(JSON.stringify(ocean.getConfig())));
  replay.update(5);
  expect(replay.swell).toEqual(ocean.swell);
  ocean.update(10);
  expect(ocean.swell).toEqual((await open({ ...wind(20, directionDeg), swell: FOLLOWING })).swell);
});

import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { createOcean, updateGround } from "../../src/index.js";
import { steepestRamp } from "../../src/surface/ground.js";

const SEA = { resolution: 16, cascades: [{ patchSize: 200 }] };
/** Heights 10 m apart, at x from −30 to 50 and z from −30 to 30. */
const GRID = { center: [10, 0], size: [80, 60], resolution: [9, 7] };
const RECTANGLE = { min: [-10, -5], max: [12, 20] };
const beach = (x, z) => x / 10 + z / 40 - 5;
const isInside = ({ min, max }, x, z) => x >= min[0] && x <= max[0] && z >= min[1] && z <= max[1];
const patched = (under, rectangle, over) => (x, z) =>
  (isInside(rectangle, x, z) ? over : under)(x, z);

async function overGround(heights) {
  const ocean = await createOcean(SEA);
  await ocean.setGround(heights, GRID);
  return ocean;
}

test("an update asks only for its rectangle, and leaves the old grid as it was", async () => {
  const heightAt = vi.fn(beach);
  const ocean = await overGround(heightAt);
  const [old, oldHeights] = [ocean.ground, ocean.ground.heights.slice()];
  const edited = patched(beach, RECTANGLE, () => -1);
  heightAt.mockClear().mockImplementation(edited);
  await updateGround(ocean, RECTANGLE);
  expect(heightAt.mock.calls).toEqual([0, 10, 20].flatMap((z) => [-10, 0, 10].map((x) => [x, z])));
  expect(old.heights).toEqual(oldHeights);

  // The function is still the ground's source.
  await ocean.configure({ ground: { resolution: 2 } });
  expect([...ocean.ground.heights]).toEqual([-8.75, -0.75, -7.25, 0.75]);
});

test("any run of updates gives the ground and the answers of a whole new one", async () => {
  const [ocean, whole] = [await overGround(beach), await overGround(beach)];
  const pair = fc.tuple(fc.integer({ min: -45, max: 60 }), fc.integer({ min: -45, max: 45 }));
  const edit = fc.record({
    min: pair,
    side: fc.integer({ min: 0, max: 40 }),
    height: fc.integer({ min: -12, max: 3 }),
    asArray: fc.boolean(),
  });
  const property = fc.asyncProperty(fc.array(edit, { maxLength: 5 }), async (edits) => {
    let heightAt = beach;
    await ocean.setGround(beach);
    for (const { min, side, height, asArray } of edits) {
      // A query finds the steepest ramp, which the update then carries over.
      ocean.sample(0, 0);
      const rectangle = { min, max: min.map((low) => low + side) };
      heightAt = patched(heightAt, rectangle, () => height);
      await updateGround(ocean, rectangle, asArray ? Array(63).fill(height) : () => height);
      await whole.setGround(heightAt);
      expect(ocean.ground).toEqual(whole.ground);
      expect(steepestRamp(ocean.ground)).toBe(steepestRamp(whole.ground));
      expect(ocean.sample(...min)).toEqual(whole.sample(...min));
    }
  });
  await fc.assert(property, { numRuns: 40 });
});

test("updates take their turn, and a box lies in the scene's frame when it is given", async () => {
  const ocean = await createOcean(SEA);
  ocean.setOrigin(20, -10);
  const box = { min: { x: -30, y: 0, z: 5 }, max: { x: -8, y: 1, z: 30 } };
  const calls = [ocean.setGround(beach, GRID), updateGround(ocean, box, () => -1)];
  ocean.setOrigin(0, 0);
  await Promise.all(calls);
  expect(ocean.ground).toEqual((await overGround(patched(beach, RECTANGLE, () => -1))).ground);

  const { ground } = ocean;
  const empty = { min: { x: Infinity, z: Infinity }, max: { x: -Infinity, z: -Infinity } };
  for (const none of [empty, { min: [51, 0], max: [99, 9] }])
    await updateGround(ocean, none, beach);
  expect(ocean.ground).toBe(ground);
});

test("a bad update is refused, and the ground stays", async () => {
  const ocean = await overGround(beach);
  await updateGround(ocean, RECTANGLE, () => -1);
  const { ground } = ocean;
  const refused = (...given) => expect(updateGround(ocean, ...given)).rejects;
  await refused().toThrow(/^rectangle.min must be a pair .* got nothing/);
  await refused({ min: [0, 0], max: [1, NaN] }).toThrow(/^rectangle.max must be a pair/);
  await refused({ min: [0, 2], max: [1, 1] }).toThrow(/^rectangle.min must not lie above/);
  await refused(RECTANGLE).toThrow(/^heights must be given/);
  await refused(RECTANGLE, [1, 2]).toThrow(/whole grid's 9 × 7 values, got 2$/);
  await refused(RECTANGLE, null).toThrow(/^heights must be given/);
  await refused(RECTANGLE, -3).toThrow(/^heights must be a function .* got -3$/);
  await refused(RECTANGLE, Array(63).fill(NaN)).toThrow(/^heights\[29\] must be a number/);
  await refused(RECTANGLE, (x) => 1 / x).toThrow(/height at \(0, 0\) must be a number/);
  await expect(updateGround({}, RECTANGLE)).rejects.toThrow(/^ocean must be one from/);
  expect(ocean.ground).toBe(ground);
  await ocean.setGround(null);
  await refused(RECTANGLE, beach).toThrow(/^There is no ground to update/);
});

import { expect, test } from "vitest";
import { createOcean } from "../../src/index.js";

const SEA = { resolution: 16, cascades: [{ patchSize: 200 }] };
const RECTANGLE = { center: [5, 0], size: [40, 20], resolution: [3, 2] };
const beach = (x, z) => x / 5 + z / 10 - 4;
const BEACH = [-8, -4, 0, -6, -2, 2];

/** A height that takes 0.2 ms to find, as a raycast might. */
function slowly(x, z) {
  for (const end = performance.now() + 0.2; performance.now() < end; );
  return beach(x, z);
}

test("a function and an array give the same grid, with rows along z", async () => {
  const ocean = await createOcean(SEA);
  await ocean.setGround(beach, RECTANGLE);
  const baked = ocean.ground;
  const layout = { corner: [-15, -10], spacing: [20, 20], columns: 3, rows: 2 };
  expect(baked).toEqual({ ...layout, heights: Float32Array.from(BEACH), level: 0, shoalDepth: 8 });

  const own = Float32Array.from(BEACH);
  const pending = ocean.setGround(own);
  own.fill(99);
  await pending;
  expect(ocean.ground).toEqual(baked);
});

test("there is no ground until it has heights, and either null takes it away", async () => {
  const ocean = await createOcean({ ...SEA, ground: RECTANGLE });
  const offshore = ocean.sample(5, 0);
  expect(ocean.ground).toBeUndefined();
  await ocean.setGround(beach);
  expect(ocean.sampleHeight(5, 0)).not.toBe(offshore.height);
  await ocean.setGround(null);
  expect([ocean.ground, ocean.sample(5, 0)]).toEqual([undefined, offshore]);
  expect(ocean.getConfig().ground).toMatchObject(RECTANGLE);

  await ocean.setGround(beach);
  await ocean.configure({ ground: null });
  await ocean.setGround(null);
  expect([ocean.ground, ocean.getConfig().ground]).toEqual([undefined, undefined]);
});

test("the settings and the level survive save and load", async () => {
  const ocean = await createOcean({ ...SEA, level: 1.5 });
  await ocean.setGround(beach, { ...RECTANGLE, shoalDepth: 9 });
  const loaded = await createOcean(JSON.parse(JSON.stringify(ocean.getConfig())));
  await loaded.setGround(beach);
  expect(loaded.level).toBe(1.5);
  expect(loaded.sample(3, 4)).toEqual(ocean.sample(3, 4));
});

test("configure bakes again only for a new rectangle, and rebuild never", async () => {
  const ocean = await createOcean(SEA);
  await ocean.setGround(beach, RECTANGLE);
  const first = ocean.ground;
  await ocean.configure({ preset: "calm" });
  await ocean.rebuild(ocean.backend);
  expect(ocean.ground).toBe(first);
  await ocean.configure({ level: -1, ground: { shoalDepth: 3 } });
  expect(ocean.ground).toMatchObject({ level: -1, shoalDepth: 3 });
  expect(ocean.ground.heights).toBe(first.heights);
  await ocean.configure({ ground: { center: [10, 0] } });
  expect([...ocean.ground.heights]).toEqual(BEACH.map((height) => height + 1));
});

test("a new origin leaves the ground where it is on the sea", async () => {
  const ocean = await createOcean(SEA);
  await ocean.setGround(beach, RECTANGLE);
  const height = ocean.sampleHeight(3, 4);
  ocean.setOrigin(1000, -500);
  expect(ocean.sampleHeight(-997, 504)).toBe(height);
});

test("a slow bake lets frames pass on the old ground, and then swaps it whole", async () => {
  const ocean = await createOcean(SEA);
  await ocean.setGround(BEACH, RECTANGLE);
  const seen = new Set();
  const frames = setInterval(() => seen.add([ocean.advance(1 / 60), ocean.ground.columns].join()));
  await ocean.setGround(slowly, { resolution: 16 });
  clearInterval(frames);
  expect([...seen]).toEqual(["true,3"]);
  expect(ocean.ground.columns).toBe(16);
});

test("destroy ends a bake", async () => {
  const ocean = await createOcean(SEA);
  let asked = 0;
  const pending = ocean.setGround((x, z) => {
    if (++asked === 10) ocean.destroy();
    return slowly(x, z);
  });
  await expect(pending).rejects.toThrow(/destroyed/);
  expect(asked).toBeLessThan(100);
});

test("bad heights and settings are named, and the old ground stays", async () => {
  const ocean = await createOcean(SEA);
  await ocean.setGround(BEACH, RECTANGLE);
  const before = [ocean.ground, ocean.getConfig()];
  const refusals = [
    [() => ocean.setGround([1, 2, 3], { shoalDepth: 1 }), /3 × 2 heights, got 3/],
    [() => ocean.configure({ ground: { resolution: 4 } }), /4 × 4 heights, got 6/],
    [() => ocean.setGround([0, 0, NaN, 0, 0, 0]), /heights\[2\] must be a number.*got NaN/],
    [
      () =>
        ocean.setGround([
          [0, 0, 0],
          [0, 0, 0],
        ]),
      /heights\[0\].*got \[0,0,0\]/,
    ],
    [() => ocean.setGround((x) => (x > 0 ? undefined : 0)), /height at \(5, -10\).*got nothing/],
    [() => ocean.setGround(() => JSON.parse("{")), SyntaxError],
    [() => ocean.setGround(), /must be an array, a function.*got nothing/],
    [() => ocean.setGround({ heights: BEACH }), /must be an array, a function/],
    [() => ocean.setGround(beach, { resolution: 5000 }), /ground.resolution must be .*4096/],
    [() => ocean.setGround(beach, { shoalDepth: 0 }), /ground.shoalDepth must be/],
  ];
  for (const [call, error] of refusals) await expect(call()).rejects.toThrow(error);
  expect([ocean.ground, ocean.getConfig()]).toEqual(before);
});

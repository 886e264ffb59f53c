/** A wake's life with its ocean, and who sees it. */
import { cpuBackend, createOcean, createWake } from "spectral-ocean";
import { expect, test } from "vitest";
import { box, FLAT, largest, openWake, run } from "./support.js";

const CHOPPY = { resolution: 64, waves: [{ hs: 1.5, tp: 5 }], cascades: [{ patchSize: 160 }] };

/** A sea with a fresh mound at (3, 4). */
async function withMound(config = CHOPPY, options = {}) {
  const { ocean, wake } = await openWake(config, options);
  ocean.update(10);
  wake.splash(3, 4, { radius: 4, depth: -2 });
  ocean.update(10 + 1e-6);
  return { ocean, wake, bare: ocean.at(ocean.time) };
}

test("queries, the grids, the probe, rays and both kinds of hull see it, and `at` does not", async () => {
  const { ocean, bare } = await withMound();
  const open = bare.sampleHeight(3, 4);
  // The spline loses about (h/R)⁴ of the mound's peak.
  expect(ocean.sampleHeight(3, 4) - open).toBeCloseTo(2, 2);
  // The backend's grids are read between cells of 2.5 m.
  expect(ocean.grid.sampleHeight(3, 4) - open).toBeCloseTo(2, 0);
  expect((await ocean.probe([3, 4])).height[0]).toBeCloseTo(ocean.grid.sampleHeight(3, 4), 5);
  expect(ocean.flow(3, open + 1.9, 4).wet).toBe(true);
  const body = { position: [3, open + 2, 4] };
  const [fast, exact] = [false, true].map((everyMode) =>
    box(0.2, 1, 0.2, { everyMode }).forces(ocean, body),
  );
  for (const { submergedVolume } of [fast, exact])
    expect(submergedVolume / 0.04).toBeCloseTo(0.5, 1);
  expect(box(0.2, 1, 0.2).forces(bare, body).submergedVolume).toBe(0);

  const flat = await withMound(FLAT);
  for (const everyMode of [false, true]) {
    const { force } = box(0.2, 1, 0.2, { everyMode }).forces(flat.ocean, { position: [3, 2, 4] });
    expect(force[1] / (1025 * 9.81 * 0.04)).toBeCloseTo(0.5, 1);
  }
  const hit = flat.ocean.raycast([-30, 1, 4], [1, 0, 0]);
  // (1 − s) exp(−s) is ½ at s = r²/R² = 0.3149.
  expect(hit.position[0]).toBeCloseTo(3 - 4 * Math.sqrt(0.3149), 2);
});

test("a ground fades it as it does the sea, and `queries: false` hides it from them", async () => {
  const { ocean } = await withMound(FLAT);
  await ocean.setGround(() => -2, { resolution: 2, shoalDepth: 4 });
  expect(ocean.sampleHeight(3, 4)).toBeCloseTo(1, 2);
  const hidden = await withMound(FLAT, { queries: false });
  expect(hidden.ocean.sampleHeight(3, 4)).toBe(0);
  expect(largest((await hidden.wake.read()).height)).toBeCloseTo(2, 0);
});

test("the surface meets the open sea with no step, however far the viewer has just jumped", async () => {
  const { ocean } = await withMound(FLAT);
  for (const [tick, x] of [53, 51, 46].entries()) {
    ocean.setViewer(x, 0);
    ocean.update(10.01 + tick / 100);
    const heights = Array.from({ length: 400 }, (_, at) => ocean.sampleHeight(at / 10 - 15, 4));
    // The mound's own steepest slope is 0.7, and the fade's adds up to 0.24 twice.
    expect(largest(heights.slice(1).map((height, at) => height - heights[at]))).toBeLessThan(0.118);
  }
  // Nothing has wrapped round to the far side.
  expect(largest([88, 92, 95].map((x) => ocean.sampleHeight(x, 4)))).toBeLessThan(1e-3);
});

test.each([
  ["a pause", true, ({ ocean }) => ocean.update(ocean.time)],
  [
    "a change of colour",
    true,
    ({ ocean }) => ocean.configure({ surface: { water_color: "#102030" } }),
  ],
  [
    "a gradual change",
    true,
    ({ ocean }) => ocean.configure({ waves: [{ hs: 2 }], transition: { duration: 9 } }),
  ],
  ["a sudden change", false, ({ ocean }) => ocean.configure({ waves: [{ hs: 2 }] })],
  ["a jump in time", false, ({ ocean }) => ocean.update(12)],
  ["a step back", false, ({ ocean }) => ocean.update(9.9)],
  ["a new origin", false, ({ ocean }) => ocean.setOrigin(1, 0)],
  ["a rebuild", false, ({ ocean }) => ocean.rebuild(cpuBackend({ precision: "f64" }))],
])("over %s, it is kept: %s", async (_, isKept, act) => {
  const sea = await withMound();
  const { ocean, wake } = sea;
  const added = () => ocean.sampleHeight(3, 4) - ocean.at(ocean.time).sampleHeight(3, 4);
  await act(sea);
  expect(added()).toBeCloseTo(isKept ? 2 : 0, 2);
  run(ocean, 0.02, 50);
  expect((await wake.read()).energy > 0).toBe(isKept);
  wake.splash(-20, 0);
  run(ocean, 0.02, 50);
  expect((await wake.read()).energy).toBeGreaterThan(0);
});

test("it follows the viewer, or a source until that is removed", async () => {
  const { ocean, wake } = await openWake(FLAT, { extent: 64 });
  const source = wake.addHull(box(2, 1, 1));
  const middle = async () => {
    run(ocean, 0.1, 10);
    return (await wake.read()).origin.map((edge) => edge + 32);
  };
  ocean.setOrigin(1000, 0);
  ocean.setViewer(5, -7);
  wake.follow(source);
  expect(await middle()).toEqual([5, -7]);
  source.move({ position: [300, 0, 20] });
  expect(await middle()).toEqual([300, 20]);
  source.remove();
  expect(await middle()).toEqual([5, -7]);
});

test("once destroyed it is off the sea, and another may take its place", async () => {
  const { ocean, wake, bare } = await withMound();
  const source = wake.addHull(box(2, 1, 1));
  await expect(createWake(ocean)).rejects.toThrow("already has a wake");
  wake.destroy();
  expect(ocean.sampleHeight(3, 4)).toBe(bare.sampleHeight(3, 4));
  const next = await createWake(ocean);
  wake.destroy();
  expect(() => wake.splash(0, 0)).toThrow("this wake was destroyed");
  expect(() => source.move({ position: [0, 0, 0] })).toThrow("was removed");
  expect([wake, next].map((one) => one.resources().liveBytes > 0)).toEqual([false, true]);
  ocean.destroy();
  await expect(next.read()).rejects.toThrow("this wake was destroyed");
  await expect(createWake(ocean)).rejects.toThrow("this ocean was destroyed");

  const doomed = await createOcean(FLAT);
  const late = createWake(doomed);
  doomed.destroy();
  await expect(late).rejects.toThrow("this ocean was destroyed");
});

test("bad input is refused by name, and leaves the wake as it was", async () => {
  const { ocean, wake } = await openWake();
  const source = wake.addHull(box(2, 1, 1));
  await expect(createWake({})).rejects.toThrow("ocean must be");
  await expect(createWake(ocean, { resolution: 64 })).rejects.toThrow(
    "resolution must be one of 128",
  );
  await expect(createWake(ocean, { size: 50 })).rejects.toThrow("not size");
  expect(() => wake.addHull({})).toThrow("hull must be what createHull returns");
  expect(() => wake.addHull(box(60, 1, 1))).toThrow("extent of at least 120 m");
  expect(() => wake.addHull(box(1, 1, 1), { strength: 3 })).toThrow("strength must be from 0 to 2");
  expect(() => wake.splash(Number.NaN, 0)).toThrow("two finite numbers");
  expect(() => wake.splash(0, 0, { radius: 13 })).toThrow("at most 12.5 m");
  expect(() => wake.follow({})).toThrow("follow takes a source");
  expect(() => source.move({ position: [0, Number.NaN, 0] })).toThrow("position must be");
  expect(() => source.move({ position: [0, 0, 0], quaternion: [0, 0, 0, 0] })).toThrow(
    "quaternion",
  );
  wake.splash(1e300, -1e300);
  run(ocean, 0.1, 30);
  expect((await wake.read()).energy).toBe(0);
});

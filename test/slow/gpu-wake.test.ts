import { readFileSync } from "node:fs";
import { createHull, createOcean, createWake } from "spectral-ocean";
import { webgpuBackend } from "spectral-ocean/webgpu";
import { DirectionalLight } from "three/webgpu";
import { expect, onTestFinished, test } from "vitest";
import { failedChecks } from "../gpu-backend/support.js";
import { describeGpu, ownDevice, testDevice } from "../support/gpu.js";
import { cameraAt, mean, openScene, SMOOTH_SEA } from "../three/support.js";
import { box, FLAT, largest, openWake, run } from "../wake/support.js";

const gap = (one, other) => largest(one.map((value, at) => value - other[at]));

/** A turning boat and a splash, with a reset in the midst. */
function drive({ ocean, wake }) {
  const source = wake.addHull(box(4, 1, 2));
  wake.follow(source);
  for (const start of [5, 20]) {
    ocean.update(start);
    wake.splash(3, 4, { radius: 2 });
    run(ocean, 2, 10, (time) => {
      const half = (time - start) / 5;
      const position = [20 * Math.sin(2 * half), 0.2, 20 * Math.cos(2 * half) - 20];
      source.move({ position, quaternion: [0, Math.sin(half), 0, Math.cos(half)] });
    });
  }
}

describeGpu("a wake on WebGPU", () => {
  test("is the CPU's, for a reading, a query and a probe", async () => {
    const config = { ...SMOOTH_SEA, current: [0.4, -1] };
    const seas = [await openWake(config), await openWake(config, {}, webgpuBackend(testDevice()))];
    for (const sea of seas) drive(sea);
    const [cpu, gpu] = await Promise.all(seas.map(({ wake }) => wake.read()));
    expect(seas[1].wake.checks.map(({ name }) => name)).toContain("wake mips");
    expect(largest(cpu.height)).toBeGreaterThan(0.2);
    // Forty steps, each within the gate's 1e-6.
    expect(gap(cpu.height, gpu.height)).toBeLessThan(4e-5);
    expect(gap(cpu.foam, gpu.foam)).toBeLessThan(1e-3);
    const points = Array.from({ length: 40 }, (_, at) => [at / 2, -at / 8]).flat();
    expect(seas[1].ocean.sampleHeights(points)).toEqual(seas[0].ocean.sampleHeights(points));
    await seas[1].ocean.probe([0, 0]);
    const probing = seas.map(({ ocean }) => ocean.probe(points));
    for (const { ocean } of seas) ocean.update(22.5);
    const probes = await Promise.all(probing);
    // The maps are f16, of waves under 1 m.
    for (const name of ["height", "normal"])
      expect(gap(probes[0][name], probes[1][name])).toBeLessThan(2e-3);
  });

  test("runs on after a lost device and a rebuild, and frees what it held", async () => {
    const device = await ownDevice();
    const { ocean, wake } = await openWake(FLAT, { queries: false }, webgpuBackend(device));
    const { liveBytes } = wake.resources();
    device.destroy();
    await ocean.rebuild(webgpuBackend(testDevice()));
    wake.splash(0, 0, { radius: 5, depth: 1 });
    run(ocean, 0.1, 10);
    expect(largest((await wake.read()).height)).toBeCloseTo(1, 1);
    expect(wake.resources().liveBytes).toBe(liveBytes);
    ocean.destroy();
    expect(wake.resources().liveBytes).toBe(0);
  });

  test.each([
    [
      "waves that run backwards",
      "phasor(0u - (u32(fract",
      "phasor(0u + (u32(fract",
      "wake wavelength",
    ],
    [
      "lines that are stored mirrored",
      "stored(reversed(index))] =",
      "stored(index)] =",
      "wake step",
    ],
    [
      "slopes along the wrong axes",
      "vec4f(own.x, slope, amount)",
      "vec4f(own.x, slope.yx, amount)",
      "wake texture",
    ],
    ["phases that are not wrapped", "fract(mode.x * wake.dt)", "(mode.x * wake.dt)", "wake step"],
    ["slopes for one width of cell", "(2 * wake.cell)", "0.8", "wake texture"],
  ])("its gate refuses WGSL with %s", async (_, sound, faulty, check) => {
    const withWake = async (backend) => {
      const ocean = await createOcean(FLAT, { backend });
      onTestFinished(() => ocean.destroy());
      await createWake(ocean).finally(() => run(ocean, 0.1, 10));
    };
    expect(await failedChecks(sound, faulty, withWake)).toContain(check);
  });

  test("the mesh draws it once, where queries have it, and paints its foam", async () => {
    const { sea, scene, look } = await openScene(FLAT, { width: 128, height: 64 });
    scene.add(new DirectionalLight());
    const camera = cameraAt([3.1, 12, -2], [3.1, 0, -2.1]);
    const brightness = async () => mean((await look(camera)).map(({ value }) => value[0]));
    await brightness();
    const wake = await createWake(sea.ocean, { extent: 16 });
    wake.splash(4, -1, { radius: 2, depth: 0.4 });
    run(sea.ocean, 0.2, 10);
    sea.view = "position";
    // This view is wider than the patch.
    const points = (await look(camera)).map(({ value }) => value);
    const errors = points.map(([x, y, z]) => y - sea.ocean.sampleHeight(x, z));
    expect(largest(points.map(([, y]) => y))).toBeGreaterThan(0.3);
    // Straight lines across h = 0.25 m miss by h²/8 of the two curvatures, which are each 0.4 /m.
    expect(largest(errors)).toBeLessThan(2 * 0.00625);
    sea.view = "final";
    const white = await brightness();
    sea.showFoam = false;
    expect(white).toBeGreaterThan(await brightness());
    wake.destroy();
    sea.view = "position";
    expect(largest((await look(camera)).map(({ value }) => value[1]))).toBe(0);
  });
});

test("the manual's punt leaves crests 2πU²/g apart", async () => {
  const [, code] = readFileSync("docs/wake.md", "utf8").match(/```js\nimport.*?\n(.*?)```/s);
  const AsyncFunction = (async () => {}).constructor;
  const heights = [];
  const names = {
    createHull,
    createOcean,
    createWake,
    console: { log: (_, y) => heights.push(+y) },
  };
  await AsyncFunction(...Object.keys(names), code)(...Object.values(names));
  const crests = [...heights.keys()].filter(
    (at) => heights[at] > Math.max(heights[at - 1], heights[at + 1]),
  );
  expect(crests.length).toBeGreaterThan(1);
  // The heights are printed a metre apart.
  expect(Math.abs(crests[1] - crests[0] - 5.8)).toBeLessThan(1);
});

import { expect, onTestFinished, test, vi } from "vitest";
import { cpuBackend } from "../../src/index.js";
import { webgpuBackend } from "../../src/webgpu.js";
import { BEACH, foamySea, largest, largestGap } from "../support/foam.js";
import { describeGpu, testDevice } from "../support/gpu.js";
import { scatter } from "../surface/support.js";

const POINTS = scatter(300, 150);

const sea = (backend, changes = {}) => foamySea(backend, { ...changes, foam: null });

const onBoth = (changes) =>
  Promise.all([cpuBackend(), webgpuBackend(testDevice())].map((one) => sea(one, changes)));

/** One store to f16, which may round toward zero. */
const HALF = 2 ** -10;

/** @param share The error of a field, over the largest displacement. */
async function expectSameSurface(oceans, share = HALF) {
  const [cpu, gpu] = await Promise.all(oceans.map((ocean) => ocean.probe(POINTS)));
  const reach = largest(cpu.displacement.map(Math.abs));
  expect(reach).toBeGreaterThan(1);
  expect(gpu.time).toBe(cpu.time);
  expect(largest(gpu.residual)).toBeLessThan(1e-4);
  // The CPU's surface for the very water that an answer found.
  const exactFor = (answer) => {
    const places = POINTS.map((x, at) => x - answer.displacement[3 * (at >> 1) + 2 * (at % 2)]);
    const { time: _, residual: __, ...arrays } = structuredClone(answer);
    return oceans[0].grid.sampleManyUndisplaced(places, arrays);
  };
  for (const [name, exact] of Object.entries(exactFor(gpu))) {
    expect(largestGap(gpu[name], exact), name).toBeLessThan(share * reach);
  }
  // At a world position each also looks in a place that is off by its error, and slopes are under
  // 1. The CPU's is its residual, and it extrapolates its last step.
  const cpuError = largest(cpu.residual) + largestGap(cpu.height, exactFor(cpu).height);
  expect(largestGap(gpu.height, cpu.height)).toBeLessThan(2 * share * reach + cpuError);
}

describeGpu("the probe", () => {
  test("on the CPU backend it is the grid's queries", async () => {
    const ocean = await sea(cpuBackend(), { level: 2 });
    ocean.setOrigin(40, 7);
    const { height } = await ocean.probe(POINTS);
    expect(height).toEqual(ocean.grid.sampleHeights(POINTS, new Float32Array(300)));
  });

  test("finds the CPU's surface, late and 100 km out", async () => {
    const oceans = await onBoth({ current: [0.7, -0.4], swell: { hs: 2 } });
    await expectSameSurface(oceans);
    for (const ocean of oceans) {
      ocean.setOrigin(-100_000.3, 70_000);
      ocean.update(1_000_000.03);
    }
    await expectSameSurface(oceans);
  });

  test("the swell alone is the CPU's, to the accuracy of WGSL's sine", async () => {
    const swell = { hs: 4, wavelength: 90, bands: 16, directionDeg: 110 };
    const oceans = await onBoth({ waves: [{ windSpeed: 0 }], current: [0.7, -0.4], swell });
    for (const ocean of oceans) ocean.update(1234.5);
    await expectSameSurface(oceans, 2 ** -11);
  });

  test("heights agree over a sloping bed, after it is replaced, and after it is gone", async () => {
    const oceans = await onBoth({ level: 1.5, swell: { hs: 2 } });
    const mirrored = (x, z) => BEACH.heights(-x, z);
    const dry = [];
    for (const heights of [BEACH.heights, mirrored, null]) {
      for (const ocean of oceans) await ocean.setGround(heights, BEACH.settings);
      await expectSameSurface(oceans);
      const { height } = await oceans[1].probe([50, 0, -50, 0]);
      dry.push(Array.from(height, (y) => y === 1.5));
    }
    expect(dry).toEqual([
      [true, false],
      [false, true],
      [false, false],
    ]);
  });

  test("one readback is in flight, and each answer is the sea at the time that it bears", async () => {
    const device = testDevice();
    const [cpu, gpu] = await onBoth();
    await gpu.probe([0, 0]);
    const createBuffer = device.createBuffer.bind(device);
    const readbacks = [];
    const inFlight = [];
    const spy = vi.spyOn(device, "createBuffer").mockImplementation((descriptor) => {
      const buffer = createBuffer(descriptor);
      if (/readback/.test(descriptor.label)) {
        inFlight.push(readbacks.filter(({ mapState }) => mapState !== "unmapped").length + 1);
        readbacks.push(buffer);
      }
      return buffer;
    });
    onTestFinished(() => spy.mockRestore());

    const asked = [1, 2, 3, 4].map((time) => {
      gpu.update(time);
      return gpu.probe([10 * time, 5]);
    });
    const answers = await Promise.all(asked);
    expect(inFlight).toEqual([1, 1]);
    expect(answers.map(({ time }) => time)).toEqual([1, 4, 4, 4]);
    for (const [at, { time, height }] of answers.entries()) {
      cpu.update(time);
      expect(height[0]).toBeCloseTo(cpu.grid.sampleHeight(10 * (at + 1), 5), 2);
    }
  });

  test("it holds nothing between calls, and follows a change of resolution", async () => {
    const oceans = await onBoth();
    const { liveBytes } = oceans[1].resources();
    await oceans[1].probe(POINTS);
    expect(oceans[1].resources().liveBytes).toBe(liveBytes);
    await oceans[1].setGround([-9, -9, 1, 1], { resolution: 2 });
    await oceans[1].probe([0, 0]);
    expect(oceans[1].resources().liveBytes).toBe(liveBytes + 2 * 2 * 4);
    await oceans[1].setGround(null);
    expect(oceans[1].resources().liveBytes).toBe(liveBytes);
    for (const ocean of oceans) await ocean.configure({ resolution: 16 });
    await expectSameSurface(oceans);
  });

  test("bad points are refused, and no points are none", async () => {
    const [, ocean] = await onBoth();
    await expect(ocean.probe([1, 2, 3])).rejects.toThrow(/got 3 numbers/);
    await expect(ocean.probe([1, Number.NaN])).rejects.toThrow(/points\[1\] must be a finite/);
    await expect(ocean.probe(new Float32Array(2 ** 19 + 2))).rejects.toThrow(/at most 262144/);
    expect((await ocean.probe([])).height).toHaveLength(0);
  });

  test("calls that wait are refused when the ocean is destroyed", async () => {
    const [, ocean] = await onBoth();
    await ocean.probe([0, 0]);
    const [flying, waiting] = [ocean.probe([0, 0]), ocean.probe([1, 1])];
    ocean.destroy();
    await expect(waiting).rejects.toThrow(/ocean was destroyed/);
    expect((await flying).height).toHaveLength(1);
  });
});

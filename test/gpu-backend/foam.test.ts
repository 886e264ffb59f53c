import { expect, test, vi } from "vitest";
import { readHalfTexture } from "../../src/gpu-backend/readback.js";
import { cpuBackend } from "../../src/index.js";
import { webgpuBackend } from "../../src/webgpu.js";
import { BEACH, foamySea, largest, largestGap, run } from "../support/foam.js";
import { describeGpu, testDevice } from "../support/gpu.js";

/** One store to f16, which may round toward zero, of a value under 2. */
const HALF = 2 ** -10;

/**
 * J takes two partials from each of two cascades. Each is under ¼, and has been stored in f16 twice
 * and weighed in 8 bits along two axes. Then J itself is stored in f16.
 */
const JACOBIAN_LIMIT = 4 * 0.25 * (2 * HALF + 2 * 2 ** -9) + HALF;

const RATE = 5;

async function expectSameFoam(oceans, viewerAt = (_time) => [0, 0]) {
  const [cpu, gpu] = await Promise.all(
    oceans.map((ocean) => run(ocean, 1, 10, (time) => ocean.setViewer(...viewerAt(time)))),
  );
  expect(gpu.bias).toBe(cpu.bias);
  for (const name of ["near", "far"]) {
    expect(gpu[name].origin).toEqual(cpu[name].origin);
    expect(largestGap(gpu[name].jacobian, cpu[name].jacobian)).toBeLessThan(JACOBIAN_LIMIT);
    for (const plane of ["density", "freshness"]) {
      expect(largest(cpu[name][plane])).toBeGreaterThan(0.1);
      // An error in J enters through the source, for a second.
      expect(largestGap(gpu[name][plane], cpu[name][plane])).toBeLessThan(RATE * JACOBIAN_LIMIT);
    }
    expect(Math.abs(gpu[name].cover / cpu[name].cover - 1)).toBeLessThan(0.02);
  }
}

const onBoth = (changes = {}) =>
  Promise.all(
    [cpuBackend(), webgpuBackend(testDevice())].map((backend) =>
      foamySea(backend, { ...changes, foam: { bias: 0.95, rate: RATE, ...changes.foam } }),
    ),
  );

describeGpu("the GPU's foam", () => {
  test("is the CPU's, with swell, a current and a moving viewer, late and 100 km out", async () => {
    const oceans = await onBoth({
      waves: [{ windSpeed: 18, directionDeg: -50 }],
      current: [0.7, -0.4],
      swell: { hs: 3, wavelength: 60, bands: 16 },
      foam: { diffusion: 4 },
    });
    for (const ocean of oceans) {
      ocean.setOrigin(100_000.3, -70_000);
      ocean.update(1e6);
    }
    await expectSameFoam(oceans, (time) => [-14 * (time - 1e6), 9 * (time - 1e6)]);
  });

  test("is the CPU's over a sloping bed, after that is replaced, and after it is gone", async () => {
    const oceans = await onBoth({ level: 1.5, swell: { hs: 2 } });
    const { liveBytes } = oceans[1].resources();
    const { texture } = oceans[1].foam.near;
    const island = (x, z) => 3 - 0.9 * Math.hypot(x - 4, z + 2);
    for (const heights of [BEACH.heights, island, null]) {
      for (const ocean of oceans) await ocean.setGround(heights, BEACH.settings);
      await expectSameFoam(oceans);
      expect(oceans[1].resources().liveBytes - liveBytes).toBe(heights ? 4 * 25 * 12 : 0);
    }
    expect(oceans[1].foam.near.texture).toBe(texture);
  });

  test("shares one submission with the waves", async () => {
    const [, ocean] = await onBoth();
    const submit = vi.spyOn(testDevice().queue, "submit");
    ocean.advance(1 / 60);
    const { length } = submit.mock.calls;
    submit.mockRestore();
    expect(length).toBe(1);
  });

  test("fills a renderer's texture, and each mip level with the mean of the last", async () => {
    const [, ocean] = await onBoth();
    const reading = await run(ocean, 1);
    for (const name of ["near", "far"]) {
      const planes = ["density", "freshness", "source", "jacobian"].map(
        (one) => reading[name][one],
      );
      for (let level = 0; level < 4; level++) {
        const texels = await readHalfTexture(testDevice(), ocean.foam[name].texture, level);
        const means = new Float64Array(texels.length);
        for (const [channel, plane] of planes.entries()) {
          for (const [at, value] of plane.entries()) {
            const block = (at >> (5 + level)) * (32 >> level) + ((at % 32) >> level);
            means[4 * block + channel] += value / 4 ** level;
          }
        }
        // The reading's source comes from J in f16, and the texture's from J in f32.
        expect(largestGap(texels, means)).toBeLessThan((RATE + 2) * HALF);
      }
    }
  });
});

import { expect, test } from "vitest";
import { createOcean } from "../../src/index.js";
import { webgpuBackend } from "../../src/webgpu.js";
import { expectSameCover, run } from "../support/foam.js";
import { describeGpu, testDevice } from "../support/gpu.js";

const presetSea = (preset, waves) =>
  createOcean({ preset, waves, quality: "low", foam: { resolution: 64 } });

test.each([
  ["breeze", 8],
  ["shallow", 12],
  ["rough", 16],
  ["gale", 20],
])("%s at %d m/s is within a factor of two of Monahan's cover", async (preset, windSpeed) => {
  const ocean = await presetSea(preset, [{ windSpeed }]);
  const { cover } = await run(ocean, 16, 15);
  ocean.destroy();
  expect(Math.abs(Math.log2(cover / (3.84e-6 * windSpeed ** 3.41)))).toBeLessThan(1);
});

test.each(["breeze", "storm"])("%s has the same cover at 30 and 240 Hz, to 2%%", async (preset) => {
  const covers = [];
  for (const rate of [30, 240]) {
    const ocean = await presetSea(preset, [{}]);
    covers.push((await run(ocean, 6, rate)).cover);
    ocean.destroy();
  }
  expect(Math.abs(covers[0] / covers[1] - 1)).toBeLessThan(0.02);
});

describeGpu("foam on a GPU", () => {
  test("has the same cover at 30 and 240 Hz, to 2%", () =>
    expectSameCover(webgpuBackend(testDevice())));
});

/**
 * One WebGPU device, at WebGPU's default limits, for all the tests of a worker:
 *
 *     describeGpu("the thing", () => {
 *       test("works", async () => { const backend = webgpuBackend(testDevice()); ... });
 *     });
 *
 * Without an adapter the suite is skipped with a warning, or fails if CI_REQUIRE_TOOLS=1.
 */
import { afterEach, beforeEach, describe, expect, onTestFinished, test } from "vitest";
import { openGpu } from "../../src/cli/node-gpu.js";

const gpu = await openGpu({ defaultLimits: true });

/** The device that the tests share. Do not destroy it: for that, use `ownDevice`. */
export function testDevice(): GPUDevice {
  if (!gpu.available) throw new Error(gpu.reason);
  return gpu.device;
}

/** A device for this test alone, which it may destroy. It is closed when the test ends. */
export async function ownDevice(options = { defaultLimits: true }): Promise<GPUDevice> {
  const own = await openGpu(options);
  if (!own.available) throw new Error(own.reason);
  onTestFinished(() => own.close());
  return own.device;
}

/** A suite that needs WebGPU. A validation error that escapes on `testDevice` fails its test. */
export function describeGpu(name: string, define: () => void) {
  if (!gpu.available) {
    if (process.env.CI_REQUIRE_TOOLS === "1") {
      test(`${name} needs a WebGPU adapter`, () => expect.fail(gpu.reason));
      return;
    }
    process.stderr.write(`SKIPPED the GPU tests of "${name}". ${gpu.reason}\n`);
    describe.skip(name, define);
    return;
  }
  describe(name, () => {
    beforeEach(() => {
      gpu.device.pushErrorScope("validation");
    });
    afterEach(async () => {
      expect((await gpu.device.popErrorScope())?.message).toBeUndefined();
    });
    define();
  });
}

import { expect, test } from "vitest";
import { createOcean } from "../../src/index.js";
import { webgpuBackend } from "../../src/webgpu.js";
import { describeGpu, ownDevice } from "../support/gpu.js";

const SEA = { resolution: 8, cascades: [{ patchSize: 100 }], swell: {} };
const TEXEL_BYTES = { rgba16float: 8, rgba32float: 16, rg32float: 8, r32float: 4, rgba8unorm: 4 };

function textureBytes({ width, height, depthOrArrayLayers, mipLevelCount, format }) {
  const levels = Array.from(
    { length: mipLevelCount },
    (_, mip) => (width >> mip) * (height >> mip),
  );
  return levels.reduce((a, b) => a + b) * depthOrArrayLayers * TEXEL_BYTES[format];
}

/** Wraps a device, and gives a function that counts the bytes made on it and not yet destroyed. */
function countBytes(device) {
  const live = new Map();
  for (const [method, bytes] of [
    ["createBuffer", ({ size }) => size],
    ["createTexture", textureBytes],
  ]) {
    const create = device[method].bind(device);
    device[method] = (descriptor) => {
      const resource = create(descriptor);
      const destroy = resource.destroy.bind(resource);
      live.set(resource, bytes(resource));
      resource.destroy = () => {
        live.delete(resource);
        destroy();
      };
      return resource;
    };
  }
  return () => [...live.values()].reduce((a, b) => a + b, 0);
}

describeGpu("an ocean's life on a GPU", () => {
  test("200 cycles of configure and destroy leave no bytes behind", async () => {
    const device = await ownDevice();
    const liveBytes = countBytes(device);
    const backend = webgpuBackend(device);
    const patches = [
      { resolution: 16 },
      { seed: 3 },
      { cascades: [{}, { patchSize: 20 }] },
      { foam: { resolution: 32 } },
    ];
    for (let cycle = 0; cycle < 200; cycle++) {
      const ocean = await createOcean(SEA, { backend });
      const pending = ocean.configure(patches[cycle % patches.length]);
      // Every fifth is destroyed while it is being configured.
      if (cycle % 5 !== 4) {
        await pending;
        if (cycle % 3 === 0) {
          await ocean.setGround((x) => x / 50, { resolution: [4, 2] });
          await ocean.probe([1, 2]);
        }
        expect(liveBytes()).toBeGreaterThan(0);
        expect(ocean.resources().liveBytes).toBe(liveBytes());
      }
      ocean.destroy();
      await pending.catch(({ message }) => expect(message).toMatch(/destroyed/));
      expect(liveBytes()).toBe(0);
    }
  }, 600_000);

  test("after the device is lost, the same sea is rebuilt on another", async () => {
    const device = await ownDevice();
    const ocean = await createOcean(SEA, { backend: webgpuBackend(device) });
    await ocean.configure({ waves: [{ windSpeed: 15 }], transition: { duration: 60 } });
    ocean.update(25);
    ocean.setOrigin(1000, 0);
    const read = async () => [ocean.time, ocean.sample(1, 2), await ocean.readFields(0)];
    const before = await read();

    device.destroy();
    await device.lost;
    expect(() => ocean.update(26)).toThrow(/device was lost/);
    await expect(ocean.configure({ seed: 1 })).rejects.toThrow(/device was lost/);
    expect(ocean.sample(1, 2)).toEqual(before[1]);

    await ocean.rebuild(webgpuBackend(await ownDevice()));
    expect(await read()).toEqual(before);
    ocean.destroy();
  });
});

import { expect, test } from "vitest";
import { webgpuBackend } from "../../src/gpu-backend/backend.js";
import { readHalfTexture } from "../../src/gpu-backend/readback.js";
import { relativeL2 } from "../../src/oracle/metrics.js";
import { describeGpu, testDevice } from "../support/gpu.js";
import { exactFields, loaded, noiseModes } from "./support.js";

/** A GPU may round toward zero when it stores f16, which is off by up to twice the unit roundoff. */
const HALF_STORE = 2 ** -10;

/** What each map's texels should hold, by the documented layout. */
function expectedTexels({ height, dx, dz, hx, hz, dxx, dzz, dxz }) {
  const texels = (make) => [...height.keys()].flatMap(make);
  return {
    displacement: texels((at) => [dx[at], height[at], dz[at], 0]),
    slope: texels((at) => [hx[at], hz[at], hx[at] ** 2, hz[at] ** 2]),
    jacobian: texels((at) => [dxx[at], dzz[at], dxz[at], 0]),
  };
}

function halve(texels) {
  const side = Math.sqrt(texels.length / 4);
  return Array.from({ length: texels.length / 4 }, (_, at) => {
    const cell = at >> 2;
    const first = 8 * (Math.floor(cell / (side / 2)) * side + (cell % (side / 2))) + (at & 3);
    return [0, 4, 4 * side, 4 * side + 4].reduce((sum, step) => sum + texels[first + step], 0) / 4;
  });
}

async function expectMaps(simulation, slot, modes, time) {
  const { texture, layers } = simulation.maps(slot);
  for (const [name, top] of Object.entries(expectedTexels(exactFields(modes, time)))) {
    const stored = await readHalfTexture(simulation.device, texture, 0, layers[name]);
    expect(relativeL2(top, stored)).toBeLessThan(HALF_STORE);
    let [means, sizes] = [top, top.map(Math.abs)];
    for (let level = 1; level < texture.mipLevelCount; level++) {
      [means, sizes] = [halve(means), halve(sizes)];
      const mip = await readHalfTexture(simulation.device, texture, level, layers[name]);
      // Each level may add one f16 rounding, relative to the size of what it averages.
      const slack = (at) => (level + 2) * HALF_STORE * sizes[at] + 2 ** -23;
      expect(means.findIndex((mean, at) => !(Math.abs(mip[at] - mean) <= slack(at)))).toBe(-1);
    }
  }
}

describeGpu("the maps", () => {
  test("hold the documented fields, and each mip the means of the level above", async () => {
    const cascades = [32, 8, 32, 256].map((size, slot) => noiseModes(size, { seed: `${slot}` }));
    const simulation = await loaded(webgpuBackend(testDevice()), ...cascades);
    simulation.step(5);
    for (const [slot, modes] of cascades.entries()) {
      expect(simulation.maps(slot).texture.mipLevelCount).toBe(Math.log2(modes.size) + 1);
      await expectMaps(simulation, slot, modes, 5);
    }
    simulation.destroy();
  });

  test("a step of one slot moves its maps alone, and they stay the same objects", async () => {
    const cascades = [0, 1, 2].map((slot) => noiseModes(32, { seed: `${slot}` }));
    const simulation = await loaded(webgpuBackend(testDevice()), ...cascades);
    const maps = simulation.maps(1);
    simulation.step(5);
    simulation.step(6, 1);
    for (const [slot, modes] of cascades.entries()) {
      await expectMaps(simulation, slot, modes, slot === 1 ? 6 : 5);
    }
    expect(simulation.maps(1)).toBe(maps);
    simulation.destroy();
  });

  test("their error against f32 is that of one f16 store", async () => {
    const simulation = await loaded(webgpuBackend(testDevice()), noiseModes(32));
    simulation.step(5);
    for (const error of Object.values(await simulation.mapErrors(0))) {
      // Rounding to nearest, spread evenly, has an RMS of at least 2⁻¹¹/√12 of the value.
      expect(error).toBeGreaterThan(2 ** -13);
      expect(error).toBeLessThan(HALF_STORE);
    }
    simulation.destroy();
  });

  test("without mips, none is allocated or filled", async () => {
    const modes = noiseModes(32);
    const full = await loaded(webgpuBackend(testDevice()), modes);
    const bare = await loaded(webgpuBackend(testDevice(), { mips: false }), modes);
    bare.step(5);
    await expectMaps(bare, 0, modes, 5);
    const mipBytes = 3 * 8 * (256 + 64 + 16 + 4 + 1);
    expect(full.resources().liveBytes - bare.resources().liveBytes).toBe(mipBytes);
    expect(bare.resources().dispatchesPerStep).toBe(2);
    full.destroy();
    bare.destroy();
  });
});

import { expect, test } from "vitest";
import { webgpuBackend } from "../../src/gpu-backend/backend.js";
import { describeGpu, testDevice } from "../support/gpu.js";
import { expectMaps, HALF_STORE, loaded, noiseModes } from "./support.js";

describeGpu("the maps", () => {
  test("hold the documented fields, and each mip the means of the level above", async () => {
    const cascades = [32, 8, 32].map((size, slot) => noiseModes(size, { seed: `${slot}` }));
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

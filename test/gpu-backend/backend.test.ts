import { describe, expect, test } from "vitest";
import { webgpuBackend } from "../../src/gpu-backend/backend.js";
import { describeGpu, testDevice } from "../support/gpu.js";
import {
  exactFields,
  expectStep,
  expectTransform,
  LATE,
  loaded,
  noiseModes,
  worstError,
} from "./support.js";

describeGpu("the WebGPU backend", () => {
  // The workgroup kernel ends on radix 8, 2 and 4 in turn, and has one to three stages here.
  const SIZES = { workgroup: [8, 16, 32, 128], global: [8, 16] };

  describe.each(["workgroup", "global"])("with the %s kernel", (kernel) => {
    test.each(SIZES[kernel])("transforms size %i to c ≤ 2", async (size) => {
      await expectTransform(webgpuBackend(testDevice(), { kernel }), size);
    });

    test.each(SIZES[kernel])("steps size %i as f64 does, early and late", async (size) => {
      const modes = noiseModes(size);
      const simulation = await loaded(webgpuBackend(testDevice(), { kernel }), modes);
      for (const time of [0, LATE]) {
        simulation.step(time);
        expectStep(await simulation.read(0), modes, time);
      }
      simulation.destroy();
    });

    test("steps eight cascades of mixed sizes, together and one at a time", async () => {
      const cascades = [16, 8, 16, 16, 8, 16, 8, 16].map((size, slot) =>
        noiseModes(size, {
          seed: `${slot}`,
          patchSize: 200 / (1 + slot),
          reach: slot % (size / 2),
        }),
      );
      const simulation = await loaded(webgpuBackend(testDevice(), { kernel }), ...cascades);
      simulation.step(3);
      simulation.step(4.5, 3);
      for (const [slot, modes] of cascades.entries()) {
        expectStep(await simulation.read(slot), modes, slot === 3 ? 4.5 : 3);
      }
      simulation.destroy();
    });
  });

  async function stepped(modes, time) {
    const simulation = await loaded(webgpuBackend(testDevice()), modes);
    simulation.step(time);
    const fields = await simulation.read(0);
    simulation.destroy();
    return fields;
  }

  test.each([-LATE, -1e-12, 86_400])("is right at t = %f s", async (time) => {
    const modes = noiseModes(32);
    expectStep(await stepped(modes, time), modes, time);
  });

  test("frequencies rounded to f32 would fail at the late time", async () => {
    const modes = noiseModes(32);
    const rounded = { ...modes, omega: modes.omega.map(Math.fround) };
    expect(worstError(exactFields(modes, LATE), await stepped(rounded, LATE))).toBeGreaterThan(
      0.01,
    );
  });

  test.each([1e-3, 1e6])("every field keeps its accuracy on a patch of %f m", async (patchSize) => {
    const modes = noiseModes(32, { patchSize });
    expectStep(await stepped(modes, 7.25), modes, 7.25);
  });

  test("with no choppiness the horizontal fields are exactly 0", async () => {
    const modes = noiseModes(32, { choppiness: 0 });
    const fields = await stepped(modes, 2);
    for (const name of ["dx", "dz", "dxx", "dzz", "dxz"]) {
      expect(fields[name].every((value) => value === 0)).toBe(true);
    }
    expectStep(fields, modes, 2);
  });

  test("a wave along x leaks nothing into the fields along z", async () => {
    const modes = noiseModes(32);
    modes.coefficients.fill(0)[2 * (16 * 32 + 19)] = 0.5;
    const fields = await stepped(modes, 2);
    for (const name of ["dz", "hz", "dzz", "dxz"]) {
      expect(fields[name].every((value) => value === 0)).toBe(true);
    }
    expectStep(fields, modes, 2);
  });

  test("a load takes effect at the next step, and leaves nothing of the modes before", async () => {
    const first = noiseModes(32);
    const simulation = await loaded(webgpuBackend(testDevice()), first);
    let [modes, time] = [first, 1];
    simulation.step(time);
    for (const change of [
      { ...noiseModes(32, { reach: 3, seed: "narrow" }), omega: first.omega },
      { ...first, orbitDepth: Infinity },
      { ...first, orbitDepth: Infinity, patchSize: 15 },
      noiseModes(32, { patchSize: 0.5 }),
    ]) {
      simulation.load(0, change);
      expectStep(await simulation.read(0), modes, time);
      [modes, time] = [change, time + 1];
      simulation.step(time);
    }
    expectStep(await simulation.read(0), modes, time);
    simulation.destroy();
  });

  test("a read gives the step before it, whatever is stepped while it waits", async () => {
    const modes = noiseModes(16);
    const simulation = await loaded(webgpuBackend(testDevice()), modes);
    simulation.step(1);
    const reading = simulation.read(0);
    simulation.step(2);
    expectStep(await reading, modes, 1);
    simulation.destroy();
  });

  test("each device and variant has one frozen backend", () => {
    const backend = webgpuBackend(testDevice());
    expect(Object.isFrozen(backend)).toBe(true);
    expect(webgpuBackend(testDevice(), { kernel: "workgroup", mips: true })).toBe(backend);
    expect(webgpuBackend(testDevice(), { kernel: "global" })).not.toBe(backend);
    expect(webgpuBackend(testDevice(), { mips: false })).not.toBe(backend);
  });
});

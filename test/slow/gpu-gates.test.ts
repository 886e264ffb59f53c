import { expect, onTestFinished, test } from "vitest";
import { createOcean } from "../../src/index.js";
import { gateBackend, gateFoam, gateProbe } from "../../src/ocean/backend-gate.js";
import { webgpuBackend } from "../../src/webgpu.js";
import { doomedDevice, failedChecks, SEA } from "../gpu-backend/support.js";
import { describeGpu, ownDevice, testDevice } from "../support/gpu.js";

describeGpu("the step's gate refuses WGSL with", () => {
  test.each([
    ["a cosine good to only 3e-4", "q * (-1.0 / 720 + q * (1.0 / 40320))", "0"],
    ["frequencies of 32 bits", "vec2u(wave.frequency_low,", "vec2u(0,"],
    ["a current that runs backwards along z", "drift.zw, mz)", "drift.zw, -mz)"],
    ["modes beyond the band", "evolved, distance == within)", "evolved, true)"],
    ["columns that an earlier band left", "distance <= last_column", "true"],
  ])("%s", async (_, sound, faulty) => {
    expect(await failedChecks(sound, faulty)).toContain("step height");
  });

  test("right fields in the wrong channels of a map", async () => {
    const failed = await failedChecks("vec4f(fields, 0)", "vec4f(fields.zyx, 0)");
    expect(failed.toSorted()).toEqual(["map dx", "map dxx", "map dxz", "map dz"]);
  });

  test("cascades that are right alone and mixed up together", async () => {
    const failed = await failedChecks("row_starts = plane_start(layer)", "row_starts = 0");
    expect(failed).toContain("map height");
    expect(failed).not.toContain("step height");
  });

  test.each([
    ["slopes that are not squared", "lanes.xy * lanes.xy", "abs(lanes.xy)", "map squared slopes"],
    ["mips that sample one texel of four", "(vec2f(id) + 0.5)", "(vec2f(id) + 0.25)", "map mips"],
    ["a first mip of one row in two", "+ unpack_texel(offered)) / 2", ")", "map mips"],
  ])("%s", async (_, sound, faulty, check) => {
    expect(await failedChecks(sound, faulty)).toEqual([check]);
  });
});

describeGpu("the gates refuse, in WGSL,", () => {
  test.each([
    ["reads mip level 0 alone", "layer, cascade.level)", "layer, 0)", "foam jacobian"],
    [
      "keeps its history in f16",
      "next[index(field, at)] = foam",
      "next[index(field, at)] = quantizeToF16(foam)",
      "foam density",
    ],
    [
      "takes nothing from the far field",
      "return mix(low, high, part.y)",
      "return 0 * low",
      "foam density",
    ],
    [
      "turns the swell the wrong way between rows",
      "phasor, band.turn)",
      "phasor, band.turn * vec2f(1, -1))",
      "foam jacobian",
    ],
    ["shows freshness as density", "vec4f(foam, min(", "vec4f(foam.yx, min(", "foam texture"],
    ["has mips 1% too large", "tile0[first + 17])) / 4", "tile0[first + 17])) / 3.96", "foam mips"],
  ])("foam that %s", async (_, sound, faulty, check) => {
    const withFoam = (backend) => createOcean({ ...SEA, foam: { resolution: 16 } }, { backend });
    expect(await failedChecks(sound, faulty, withFoam)).toContain(check);
  });

  test("foam that does not spread away from the field's edges", async () => {
    const withFoam = (backend) => createOcean({ ...SEA, foam: { resolution: 64 } }, { backend });
    const failed = await failedChecks("spread(held[0], was, false)", "held[0]", withFoam);
    expect(failed).toEqual(["foam density"]);
  });

  test.each([
    ["1% too large", "tile[far.y][far.x]) / 4", "tile[far.y][far.x]) / 3.96"],
    [
      "of the wrong cascade, when one steps alone",
      "tick.first * 3 + group.x",
      "0 * tick.first + group.x",
    ],
  ])("later mips %s", async (_, sound, faulty) => {
    const larger = (backend) => createOcean({ ...SEA, resolution: 32 }, { backend });
    expect(await failedChecks(sound, faulty, larger)).toEqual(["map mips"]);
  });

  test.each([
    ["takes the nearest texel", "let part = fract(cell);", "let part = round(fract(cell));"],
    [
      "does not search, and says that it has",
      "if length(miss) < 2e-5 {",
      "miss = vec2f(); if true {",
    ],
    ["leaves out the ramp's gradient", "ramp.y * point[0], ramp.z * point[0]", "vec3f(), vec3f()"],
  ])("a probe that %s", async (_, sound, faulty) => {
    const probing = async (backend) => {
      const ocean = await createOcean(SEA, { backend });
      onTestFinished(() => ocean.destroy());
      return ocean.probe([3, 4]);
    };
    expect(await failedChecks(sound, faulty, probing)).toContain("probe hx");
  });
});

describeGpu("the blend's gate refuses", () => {
  test.each([
    ["turns every cell one way", "select(1f, -1f, (at.x + at.y) % 2 == 1)", "1"],
    ["takes the first slot's noise", "tick.blends[layer].noise * cells + cell", "cell"],
    ["writes to the first slot when one steps alone", "(tick.first + id.z) * tick", "id.z * tick"],
    ["overwrites a slot that was loaded", "tick.blends[id.z].terms == 0 ||", ""],
  ])("a kernel that %s", async (_, sound, faulty) => {
    const changing = (backend) =>
      createOcean({ ...SEA, transition: { duration: 10 } }, { backend });
    expect(await failedChecks(sound, faulty, changing)).toEqual(["blend"]);
  });
});

describeGpu("the gates raise no false alarm", () => {
  test.each([
    [[8, 8, 16, 8, 8, 32, 8, 8], 16, true],
    [[32, 16], 64, false],
    [[16], 512, true],
  ])("on cascades of %j with foam of %i, mips %s", async (sizes, foamSize, mips) => {
    const backend = webgpuBackend(testDevice(), { mips });
    expect((await gateBackend(backend, sizes)).passed).toBe(true);
    expect((await gateFoam(backend, sizes, foamSize)).passed).toBe(true);
    expect((await gateProbe(backend, sizes)).passed).toBe(true);
  });

  test("with raised limits, where one dispatch steps both fields of foam", async () => {
    const backend = webgpuBackend(await ownDevice({}));
    expect((await gateFoam(backend, [16], 64)).passed).toBe(true);
  });

  test("in compatibility mode, where a mip chain takes two dispatches", async () => {
    const backend = webgpuBackend(
      await ownDevice({ defaultLimits: true, featureLevel: "compatibility" }),
    );
    expect((await gateBackend(backend, [128, 32])).passed).toBe(true);
    expect((await gateFoam(backend, [32, 32], 64)).passed).toBe(true);
  });

  test("when the device is lost, at whatever point of any of them", async () => {
    const kinds = [];
    for (let submissions = 1; kinds.at(-1) !== "none"; submissions += 25) {
      const backend = webgpuBackend(await doomedDevice(submissions), { kernel: "global" });
      const sea = { resolution: 8, cascades: [{ patchSize: 50 }], foam: {} };
      const use = createOcean(sea, { backend }).then((ocean) => ocean.probe([0, 0]));
      kinds.push(
        await use.then(
          () => "none",
          (error) => error.kind ?? error,
        ),
      );
    }
    expect(kinds.length).toBeGreaterThan(5);
    expect(new Set(kinds)).toEqual(new Set(["device-lost", "none"]));
  });
});

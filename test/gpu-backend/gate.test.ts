import { expect, onTestFinished, test, vi } from "vitest";
import * as host from "../../src/gpu-backend/readback-kernels.js";
import { cpuBackend, createOcean } from "../../src/index.js";
import { webgpuBackend } from "../../src/webgpu.js";
import { describeGpu, testDevice } from "../support/gpu.js";
import { failedChecks, LATE, SEA, worstError } from "./support.js";

describeGpu("an ocean on WebGPU", () => {
  test.each(["workgroup", "global"])("is f64's sea with the %s kernel", async (kernel) => {
    const ocean = await createOcean(SEA, { backend: webgpuBackend(testDevice(), { kernel }) });
    const exact = await createOcean(SEA, { backend: cpuBackend({ precision: "f64" }) });
    for (const time of [0, LATE]) {
      for (const sea of [ocean, exact]) sea.update(time);
      for (const slot of [0, 1]) {
        const error = worstError(await exact.readFields(slot), await ocean.readFields(slot));
        expect(error).toBeLessThan(2e-5);
      }
    }
    for (const sea of [ocean, exact]) sea.destroy();
  });

  test("needs none of WebGPU's globals, which Node lacks, and leaves none behind", async () => {
    const names = () => Object.keys(globalThis).filter((name) => name.startsWith("GPU"));
    const installed = Object.fromEntries(names().map((name) => [name, globalThis[name]]));
    expect(installed).toHaveProperty("GPUShaderStage");
    onTestFinished(() => Object.assign(globalThis, installed));
    for (const name of names()) delete globalThis[name];
    const backend = webgpuBackend(testDevice());
    const ocean = await createOcean({ ...SEA, foam: { resolution: 16 } }, { backend });
    expect((await ocean.probe([3, 4])).height[0]).not.toBe(0);
    expect(names()).toEqual([]);
    ocean.destroy();
  });

  test("updates with one submission, and neither allocates nor reads back", async () => {
    const ocean = await createOcean(SEA, { backend: webgpuBackend(testDevice()) });
    onTestFinished(() => vi.restoreAllMocks());
    const spies = [
      vi.spyOn(testDevice().queue, "submit"),
      vi.spyOn(testDevice(), "createBuffer"),
      vi.spyOn(testDevice(), "createBindGroup"),
      vi.spyOn(GPUBuffer.prototype, "mapAsync"),
    ];
    const calls = () => spies.map(({ mock }) => mock.calls.length);
    ocean.update(1);
    expect(calls()).toEqual([1, 0, 0, 0]);
    await ocean.readFields(0);
    expect(calls()).not.toContain(0);
    ocean.destroy();
  });
});

// One fault for each of the transform, the step and the maps. test/slow/gpu-gates.test.ts has more.
describeGpu("the gate refuses WGSL with", () => {
  test("a transform whose spectrum is not centred", async () => {
    const failed = await failedChecks("N / 2 + u32(side * distance);", "u32(side * distance) % N;");
    expect(failed).toContain("size 8 relativeL2");
  });

  test("one field of the wrong sign", async () => {
    expect(await failedChecks("vec3u(3, 4, 2), dk,", "vec3u(3, 4, 2), -dk,")).toEqual(["step dxz"]);
  });

  test("mips 1% too large", async () => {
    const failed = await failedChecks("(left + right) / 4", "(left + right) / 3.96");
    expect(failed).toEqual(["map mips"]);
  });

  test("one subnormal texel in still water", async () => {
    const store = "texel_of(rows_of(point)[1])";
    const isFlat = `x == N - 1 && first_row == N - 3 && all(${store} == vec4f())`;
    const faulty = `select(${store}, vec4f(0, 1e-6, 0, 0), ${isFlat})`;
    expect(await failedChecks(store, faulty)).toEqual(["step flat"]);
  });

  test.each(["with", "without"])("one texel of foam just below 0, %s WebAssembly", async (mode) => {
    if (mode === "without") vi.spyOn(host, "readbackKernels").mockReturnValue(null);
    onTestFinished(() => vi.restoreAllMocks());
    const store = "next[index(field, at)] = foam";
    const faulty =
      "next[index(field, at)] = select(foam, vec2f(foam.x, -1e-30), all(at == vec2i(21, 37)))";
    const use = (backend) => createOcean({ ...SEA, foam: { resolution: 64 } }, { backend });
    expect(await failedChecks(store, faulty, use)).toEqual(["foam range"]);
  });
});

import { setFlagsFromString } from "node:v8";
import { expect, test } from "vitest";
import { cpuBackend } from "../../src/cpu-backend/cpu-backend.js";
import { gateBackend } from "../../src/ocean/backend-gate.js";
import { errorShare, LATE, noiseModes } from "./support.js";

test("relaxed SIMD is used only where it is asked for and can run, and passes the gate", async () => {
  if (process.versions.node.startsWith("20.")) {
    expect(cpuBackend({ relaxedSimd: true })).toBe(cpuBackend());
    setFlagsFromString("--experimental-wasm-relaxed-simd");
  }
  const backend = cpuBackend({ relaxedSimd: true });
  expect(backend.description).toBe("WebAssembly SIMD, relaxed f32x4");
  expect(cpuBackend().description).toBe("WebAssembly SIMD, f32x4");
  expect(cpuBackend({ precision: "f64", relaxedSimd: true })).toBe(
    cpuBackend({ precision: "f64" }),
  );
  expect((await gateBackend(backend, [64, 128])).passed).toBe(true);

  const modes = noiseModes(32);
  const simulation = backend.createSimulation([32]);
  simulation.load(0, modes);
  simulation.step(LATE);
  expect(errorShare("f32", simulation.read(0), modes, LATE)).toBeLessThanOrEqual(1);
  simulation.destroy();
});

test("relaxedSimd must be a boolean", () => {
  expect(() => cpuBackend({ relaxedSimd: "yes" })).toThrow(
    'relaxedSimd must be true or false, got "yes"',
  );
});

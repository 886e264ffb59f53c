import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { describeGpu } from "../support/gpu.js";

const MODULE = new URL("../../src/cli/node-gpu.ts", import.meta.url).href;

/** Runs in a process of its own, which must end by itself. */
async function openElsewhere(env = {}) {
  const script = `
    const gpu = await (await import("${MODULE}")).openGpu();
    console.log(gpu.name ?? gpu.reason);
    gpu.close?.();`;
  const args = ["--import", "tsx", "--input-type=module", "--eval", script];
  return (await promisify(execFile)(process.execPath, args, { env: { ...process.env, ...env } }))
    .stdout;
}

test.runIf(process.platform === "linux")("without an adapter it says how to get one", async () => {
  expect(await openElsewhere({ VK_DRIVER_FILES: "/dev/null" })).toMatch(/^No WebGPU .*chromium/);
});

describeGpu("a device in Node", () => {
  test("lets the process end once it is closed", async () => {
    expect(await openElsewhere()).toMatch(/^(?!No WebGPU)\S/);
  });
});

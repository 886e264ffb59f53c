import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { scratchFolder } from "../support/cli.js";

const root = fileURLToPath(new URL("../..", import.meta.url));

const USE = `
import { createOcean, verifyTransform, cpuBackend } from "spectral-ocean";
import { webgpuBackend } from "spectral-ocean/webgpu";
const ocean = await createOcean({ preset: "breeze", resolution: 32 });
const height: number = ocean.sampleHeight(1, 2);
const report = await verifyTransform(cpuBackend().transform, { precision: "f32", sizes: [8] });
console.log(Number.isFinite(height), report.passed, typeof webgpuBackend);
`;

test("the packed package installs, has its types, imports and runs", () => {
  const cwd = scratchFolder();
  const call = (program, ...args) =>
    execFileSync(program, args, { cwd, encoding: "utf8", stdio: "pipe" });
  // The kernels are not built again, since other tests are reading them.
  call(join(root, "node_modules/.bin/tsc"), "-p", join(root, "tsconfig.build.json"));
  call("npm", "pack", "--ignore-scripts", root);
  const [tarball] = readdirSync(cwd);
  writeFileSync(join(cwd, "package.json"), '{ "type": "module" }');
  call("npm", "install", "--prefer-offline", "--no-audit", `./${tarball}`);
  expect(existsSync(join(cwd, "node_modules/webgpu"))).toBe(false);

  writeFileSync(join(cwd, "use.ts"), USE);
  call(
    join(root, "node_modules/.bin/tsc"),
    "--strict",
    "--module",
    "nodenext",
    "--target",
    "es2023",
    "use.ts",
  );
  expect(call("node", "use.js")).toBe("true true function\n");

  const command = join(cwd, "node_modules/.bin/spectral-ocean");
  expect(call(command, "simulate", "--preset", "breeze", "--out", "sea")).toMatch(
    /on cpu.*PASSED/s,
  );
  expect(existsSync(join(cwd, "sea/spectrum.png"))).toBe(true);
  const noGpu = spawnSync(command, ["simulate", "--backend", "webgpu"], { cwd, encoding: "utf8" });
  expect([noGpu.status, noGpu.stderr]).toEqual([2, expect.stringContaining("npm install webgpu")]);
}, 300_000);

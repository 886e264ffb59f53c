/** Each example in examples/verify, through the command at the default sizes. */
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { scratchFolder } from "../support/cli.js";
import { describeGpu } from "../support/gpu.js";

const cwd = fileURLToPath(new URL("../..", import.meta.url));

function verify(...args) {
  const command = ["--import", "tsx", "src/cli/bin.ts", "verify", "--json", ...args];
  const { status, stdout, stderr } = spawnSync(process.execPath, command, {
    cwd,
    encoding: "utf8",
  });
  expect(stdout, stderr).not.toBe("");
  return { status, ...JSON.parse(stdout) };
}
const PASSED = { status: 0, passed: true, findings: [], sizes: { length: 7 } };

test.each(["fft-js", "ndarray-fft", "ml-fft"])("%s passes by declaration alone", (name) => {
  expect(verify(`examples/verify/${name}.mjs`)).toMatchObject({ ...PASSED, precision: "f64" });
});

test("undeclared, ndarray-fft is told what to declare", () => {
  const report = verify("examples/verify/ndarray-fft.mjs", "--sizes", "8,64", "--convention", "{}");
  expect(report.suggestedConvention).toEqual({
    sign: -1,
    scale: "1/N^2",
    order: "natural",
    layout: "split",
  });
});

test("the C program passes as FFTW, and is told so when undeclared", ({ skip }) => {
  const program = join(scratchFolder(), "fftw-port");
  const build = spawnSync("gcc", ["-O2", "examples/verify/fftw.c", "-o", program, "-lfftw3f"], {
    cwd,
  });
  skip(build.status !== 0 && process.env.CI_REQUIRE_TOOLS !== "1", "it needs gcc and libfftw3-dev");
  expect(build.status, `${build.stderr}`).toBe(0);

  const words = ["--", program, "{size}", "{input}", "{output}"];
  expect(verify("--convention", "fftw", ...words)).toMatchObject(PASSED);
  expect(verify("--sizes", "8", ...words)).toMatchObject({
    status: 1,
    findings: [{ fault: "centering", message: expect.stringContaining('"fftw"') }],
  });
});

describeGpu("the WGSL example", () => {
  test("passes", () => {
    expect(verify("examples/verify/wgsl.mjs")).toMatchObject(PASSED);
  });
});

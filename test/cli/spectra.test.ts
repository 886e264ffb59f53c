import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { decode } from "fast-png";
import { describe, expect, test } from "vitest";
import { HISTORICAL } from "../support/buoy-files.js";
import { run, scratchFolder } from "../support/cli.js";
import { expectRelative } from "../support/waves.js";

function saved(name, contents) {
  const path = join(scratchFolder(), name);
  writeFileSync(path, contents);
  return path;
}

const buoyPaths = () => HISTORICAL.map(({ name, text }) => saved(`${name}.gz`, gzipSync(text)));

describe("stats", () => {
  test("reports every record of gzipped files", async () => {
    const { status, stdout } = await run("stats", ...buoyPaths(), "--json");
    expect(status).toBe(0);
    expect(JSON.parse(stdout).records).toMatchObject([
      { time: "2021-03-04T00:40:00Z", hs: expect.closeTo(4), meanDirection: expect.closeTo(270) },
      { missing: true, hs: null },
      { missing: false },
    ]);
  });

  test("prints a table that states its bin widths", async () => {
    const { stdout } = await run("stats", ...buoyPaths());
    expect(stdout).toMatch(
      /00:40:00Z +4\.00 +5\.0 .* 270 +36\n.*01:40:00Z +missing\n[\s\S]*centred/,
    );
  });

  test("names a gzip file that is cut off", async () => {
    const path = saved("cut.gz", gzipSync(HISTORICAL[0].text).subarray(0, 40));
    expect(await run("stats", path)).toMatchObject({
      status: 2,
      stdout: "",
      stderr: expect.stringContaining("cut.gz is a damaged or cut-off gzip file"),
    });
  });
});

describe("spectrum", () => {
  const config = () =>
    saved("sea.json", '{ "waves": [{ "spectrum": "bretschneider", "hs": 4, "tp": 10 }] }');

  test("evaluates in Hz and m²/Hz", async () => {
    const { stdout } = await run("spectrum", config(), "--frequencies", "0,0.1", "--json");
    // At its peak, Bretschneider's spectrum is (5/16) Hs² Tp exp(−1.25).
    expect(JSON.parse(stdout)).toMatchObject({
      frequency: [0, 0.1],
      density: [0, expect.closeTo(50 * Math.exp(-1.25), 10)],
      statistics: { hs: expect.closeTo(4, 10) },
    });
  });

  test("prints statistics, and plots with lettering", async () => {
    const folder = scratchFolder();
    expect((await run("spectrum", config(), "--out", folder)).stdout).toMatch(/Tm01 +7\.718 s/);
    expect(readdirSync(folder)).toEqual(["spectrum.png", "spectrum.svg"]);
    const { width, data, channels } = decode(readFileSync(join(folder, "spectrum.png")));
    // The top 30 rows hold nothing but the titles.
    expect(data.subarray(0, 30 * width * channels).some((value) => value < 100)).toBe(true);
  });

  test("writes a SWAN boundary file that stats takes back", async () => {
    const path = join(scratchFolder(), "sea.sp2");
    expect((await run("spectrum", config(), "--swan", path)).status).toBe(0);
    expect((await run("stats", path)).stdout).toMatch(/stationary +1 +4\.00 +10\.0 .* 270 /);
  });

  test("takes its sea from a buoy's record", async () => {
    const { stdout, stderr } = await run(
      "spectrum",
      "--buoy",
      ...buoyPaths(),
      "--at",
      "2021-03-04T01:00Z",
    );
    expect(stdout).toMatch(/Hs +4 m/);
    expect(stderr).toContain("2021-03-04T00:40:00Z");
  });

  test.each([
    [["--frequencies", "0.1,,0.2"], "--frequencies must be numbers"],
    [["--frequencies=-1"], "frequencies must be from 0"],
    [["--out", "plot.pdf"], "--out must be"],
    [["--at", "2021-03-04"], "--buoy, which was not given"],
  ])("refuses %j", async (flags, message) => {
    const result = await run("spectrum", ...flags);
    expect(result).toMatchObject({
      status: 2,
      stdout: "",
      stderr: expect.stringContaining(message),
    });
  });
});

test("simulate makes a gated sea from a buoy's record", async () => {
  const flags = ["--at", "2021-03-04T00:40Z", "--quality", "low", "--backend", "cpu", "--json"];
  const { status, stdout } = await run("simulate", "--buoy", ...buoyPaths(), ...flags);
  expect(status).toBe(0);
  expectRelative(JSON.parse(stdout).hs.represented, 4, 0.01);
});

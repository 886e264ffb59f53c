/**
 * Reads every buoy and model file under a folder and holds the results to its expected.json, then
 * makes the gated sea of every directional record and holds its grids to the record.
 *
 *     tsx scripts/check-buoys.ts FOLDER
 */
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { readBuoyFiles } from "../src/cli/buoy-files.js";
import { readJson } from "../src/cli/files.js";
import { createOcean } from "../src/create-ocean.js";
import { type BuoyRecord, recordStatistics } from "../src/formats/buoy/record.js";
import { buoyConfig } from "../src/formats/buoy/to-config.js";
import { gridSeaState } from "./grid-sea-state.js";

type Expected = Record<string, number> & { time: string | null; missing?: boolean };
type Sets = Record<string, { files: string[]; records: Expected[] }>;

const SIZES = { Hs: "hs", Tp: "tp", Tm01: "tm01", Tm02: "tm02" } as const;
const ANGLES = {
  mean_direction: "meanDirection",
  peak_direction: "peakDirection",
  spread: "spread",
} as const;

const folder = process.argv[2];
if (!folder) {
  console.error("usage: tsx scripts/check-buoys.ts FOLDER");
  process.exit(2);
}
const { sets } = readJson(join(folder, "expected.json")) as { sets: Sets };
const worst = new Map<string, { error: number; limit: number; count: number }>();

function fail(message: string): void {
  console.error(`FAILED ${message}`);
  process.exitCode = 1;
}

function hold(what: string, where: string, error: number, limit: number): void {
  if (!(error <= limit)) fail(`${where}: ${what} is off by ${error}, over ${limit}`);
  const before = worst.get(what) ?? { error: 0, count: 0 };
  worst.set(what, { error: Math.max(error, before.error), limit, count: before.count + 1 });
}

const turn = (a: number | null, b: number) => Math.abs((((a ?? Number.NaN) - b + 540) % 360) - 180);
const ratio = (a: number | null, b: number) => Math.abs((a ?? Number.NaN) / b - 1);

async function checkRecord(record: BuoyRecord, expected: Expected, where: string): Promise<void> {
  const found = recordStatistics(record);
  const instant = (time: string | null) => time && Date.parse(time);
  if (instant(found.time) !== instant(expected.time)) fail(`${where}: time is ${found.time}`);
  if (found.location !== expected.location) fail(`${where}: location is ${found.location}`);
  if (found.missing !== Boolean(expected.missing)) fail(`${where}: missing is ${found.missing}`);
  // SWAN prints its direction steps rounded.
  const [source, limit] = found.location ? ["SWAN", 1e-4] : ["NDBC", 1e-6];
  for (const [theirs, ours] of Object.entries(SIZES).filter(([name]) => name in expected)) {
    hold(
      `${source} height or period, relative`,
      where,
      ratio(found[ours], expected[theirs]),
      limit,
    );
  }
  for (const [theirs, ours] of Object.entries(ANGLES).filter(([name]) => name in expected)) {
    hold(`${source} angle, degrees`, where, turn(found[ours], expected[theirs]), 0.01);
  }
  if (found.hs === null || found.meanDirection === null) return;
  const config = { ...buoyConfig(record), resolution: 128 };
  const ocean = await createOcean(config);
  hold("sea's Hs, relative", where, ratio(ocean.report.hs.represented, found.hs), 0.01);
  ocean.destroy();
  const { meanDirection } = gridSeaState(config);
  hold("sea's mean direction, degrees", where, turn(meanDirection, found.meanDirection), 2);
}

for (const [name, { files, records }] of Object.entries(sets)) {
  const found = readBuoyFiles(files.map((file) => join(folder, file)));
  if (found.length !== records.length) {
    fail(`${name}: ${found.length} records, not ${records.length}`);
    continue;
  }
  for (const [at, record] of found.entries()) {
    await checkRecord(record, records[at], `${name}[${at}]`);
  }
}

const read = new Set(Object.values(sets).flatMap(({ files }) => files.map((file) => join(file))));
for (const path of readdirSync(folder, { recursive: true, encoding: "utf8" })) {
  const isData = statSync(join(folder, path)).isFile() && !/\.(md|json)$/.test(path);
  if (isData && !read.has(path)) fail(`${path} is in no set of expected.json`);
}

console.log(`Read ${read.size} files.`);
for (const [what, { error, limit, count }] of worst) {
  console.log(`${what}: worst of ${count} is ${error.toExponential(1)} (limit ${limit})`);
}

/**
 * Has the SWAN wave model read our boundary files, and holds what it finds to each sea's own Hs
 * and mean direction. conda-forge's `swan` package has the program.
 *
 *     tsx scripts/check-swan.ts PATH/swan.exe
 */
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { presets, seaStatistics, swanBoundary } from "../src/index.js";

/** SWAN opens a file only once, so each side of the basin gets its own copy. */
const SIDES = ["N", "W", "S", "E"];
/** A deep basin with no sources or sinks. */
const COMMANDS = `PROJECT 'check' '1'
SET NAUTICAL
CGRID REGULAR 0 0 0 40 40 4 4 CIRCLE 72 0.02 5 120
INPGRID BOTTOM REGULAR 0 0 0 1 1 40 40
READINP BOTTOM 1 'bed' 1 0 FREE
${SIDES.map((side) => `BOUNDSPEC SIDE ${side} CCW CONSTANT FILE '${side}.sp2' 1`).join("\n")}
OFF QUADRUPL
OFF WCAPPING
OFF BREAKING
POINTS 'middle' 20 20
TABLE 'middle' NOHEADER 'table' HSIGN DIR
COMPUTE
STOP
`;

const program = process.argv[2];
if (!program) {
  console.error("usage: tsx scripts/check-swan.ts PATH/swan.exe");
  process.exit(2);
}

/** The Hs in m and the nautical mean direction that SWAN computes in the middle of the basin. */
function swanReads(boundary: string): number[] {
  const folder = mkdtempSync(join(tmpdir(), "swan-"));
  try {
    writeFileSync(join(folder, "INPUT"), COMMANDS);
    writeFileSync(join(folder, "bed"), "1000 1000\n1000 1000\n");
    for (const side of SIDES) writeFileSync(join(folder, `${side}.sp2`), boundary);
    execFileSync(resolve(program), { cwd: folder });
    const log = readFileSync(join(folder, "PRINT"), "utf8");
    if (/\*\*.*error/i.test(log)) throw new Error(`SWAN failed:\n${log}`);
    return readFileSync(join(folder, "table"), "utf8").trim().split(/\s+/).map(Number);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

for (const [at, preset] of presets().entries()) {
  // Round the compass, and off the file's columns.
  const config = { preset, waves: [{ directionDeg: 13 + 51.7 * at }] };
  const ours = seaStatistics(config);
  const [hs, direction] = swanReads(swanBoundary(config));
  const percent = 100 * Math.abs(hs / ours.hs - 1);
  const degrees = Math.abs(((direction - (ours.meanDirection ?? Number.NaN) + 540) % 360) - 180);
  const passed = percent <= 0.5 && degrees <= 1;
  const errors = `Hs is off by ${percent.toFixed(3)}%, the direction by ${degrees.toFixed(3)}°`;
  console.log(`${passed ? "ok" : "FAILED"} ${preset}: ${errors}`);
  if (!passed) process.exitCode = 1;
}

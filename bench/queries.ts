/** Batches of world queries on one core, each with its error against the sum of every mode. */
import seedrandom from "seedrandom";
import { createOcean, type SurfaceQueries } from "spectral-ocean";
import { machine, printTable, race, type Target, verdict } from "./timing.js";

const POINTS = 1000;
const random = seedrandom("queries");
const points = Float64Array.from({ length: 2 * POINTS }, () => 2000 * (random() - 0.5));
const heights = new Float64Array(POINTS);
const vectors = () => new Float64Array(3 * POINTS);
const everything = {
  height: heights,
  normal: vectors(),
  velocity: vectors(),
  waterVelocity: vectors(),
};

const CASES: readonly { name: string; queryModes: number; grid?: true; target?: Target }[] = [
  { name: "512 pairs", queryModes: 512, target: { must: 10, aim: 4 } },
  { name: "2,048 pairs", queryModes: 2048 },
  { name: "grids", queryModes: 512, grid: true, target: { must: 0.5, aim: 0.5 } },
];

for (const preset of ["breeze", "storm"]) {
  const ocean = await createOcean({ preset, queryModes: 2 ** 24 });
  ocean.update(12);
  const truth = ocean.sampleHeights(points);
  const rows = [];
  for (const { name, queryModes, grid, target } of CASES) {
    await ocean.configure({ queryModes });
    const queries: SurfaceQueries = grid ? ocean.grid : ocean;
    // Each batch is the first of its tick, so it pays for bringing the pairs to that time.
    let time = 12;
    const prepare = () => {
      time += 1 / 60;
      ocean.update(time);
    };
    const ms = race(
      {
        heights: { prepare, run: () => queries.sampleHeights(points, heights) },
        everything: { prepare, run: () => queries.sampleMany(points, everything) },
      },
      { seconds: 2 },
    );
    ocean.update(12);
    const squares = queries.sampleHeights(points).map((height, at) => (height - truth[at]) ** 2);
    const measured = Math.sqrt(squares.reduce((a, b) => a + b) / POINTS);
    const reached = target ? verdict(ms.heights, target) : "";
    if (reached === "MISSED") process.exitCode = 1;
    rows.push([
      name,
      ms.heights,
      reached,
      ms.everything,
      measured,
      queries.sample(0, 0).error.heightRms,
    ]);
  }
  printTable(
    `${POINTS} world queries on "${preset}" at 3 × 256², Hs ${ocean.report.hs.realised.toFixed(2)} m (${machine()})`,
    [
      "from",
      "heights, ms",
      "reached",
      "with normals and velocities, ms",
      "RMS error, m",
      "heightRms, m",
    ],
    rows,
  );
  ocean.destroy();
}

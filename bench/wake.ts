/** What a wake adds to a tick on one core, beside what a cascade of its size adds. */
import { createHull, createOcean, createWake, type Ocean } from "spectral-ocean";
import { boat } from "../examples/boat.js";
import { byCpuTime, machine, printTable, race } from "./timing.js";
import { FLAT, ONE_CASCADE, openTow, requireKelvinWaves } from "./wake-tow.js";

const rows = [];
for (const resolution of [128, 256, 512] as const) {
  const tick = (ocean: Ocean) => byCpuTime(() => ocean.update(ocean.time + 1 / 60));
  const open = (config: object) => createOcean(config, { onWarning() {} });
  const cascade = await open({ ...ONE_CASCADE, resolution });
  const [bare, still] = [await open(FLAT), await open(FLAT)];
  await createWake(still, { resolution });
  const tow = await openTow(await open(FLAT), createHull(boat()), resolution);
  const ms = race(
    { bare: tick(bare), cascade: tick(cascade), still: tick(still), towed: byCpuTime(tow.frame) },
    { seconds: 5 },
  );
  await requireKelvinWaves(tow);
  const [wake, towed] = [ms.still - ms.bare, ms.towed - ms.bare];
  if (wake > ms.cascade) process.exitCode = 1;
  const megabytes = tow.wake.resources().liveBytes / 1e6;
  rows.push([`${resolution}`, ms.cascade, wake, wake / ms.cascade, towed - wake, megabytes]);
}
printTable(
  `What a wake adds to a tick (${machine()})`,
  [
    "N",
    "A full cascade, ms",
    "A wake, ms",
    "÷ the cascade",
    "Each boat of 500 triangles, ms",
    "MB",
  ],
  rows,
);

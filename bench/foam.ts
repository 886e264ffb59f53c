/** What foam adds to a tick on the CPU backend. */
import { createOcean, type OceanConfigInput } from "spectral-ocean";
import { machine, printTable, race } from "./timing.js";

const FOAMS: Record<string, OceanConfigInput> = {
  "no foam": {},
  "64²": { foam: { resolution: 64 } },
  "128², the default": { foam: {} },
  "128², with a swell bank": { foam: {}, swell: {} },
  "512²": { foam: { resolution: 512 } },
};

const ticks: Record<string, () => void> = {};
for (const [name, foam] of Object.entries(FOAMS)) {
  const ocean = await createOcean({ preset: "gale", ...foam });
  ticks[name] = () => ocean.advance(1 / 60);
}
printTable(
  `A tick of "gale" at 3 × 256² on the CPU (${machine()})`,
  ["Foam", "ms"],
  Object.entries(race(ticks, { seconds: 4 })),
);

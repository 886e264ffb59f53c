/**
 * `npx tsx scripts/calibrate-foam.ts [TIER...]`: runs the default foam on the presets, and on them
 * under winds of 8 to 20 m/s, and prints its cover over Monahan's. It fails beyond a factor of two.
 */
import { createOcean, qualities } from "spectral-ocean";
import { printTable } from "../bench/timing.js";

const SEAS: readonly { preset: string; windSpeed?: number }[] = [
  { preset: "breeze" },
  { preset: "shallow" },
  { preset: "rough" },
  { preset: "gale" },
  { preset: "storm" },
  { preset: "breeze", windSpeed: 20 },
  { preset: "storm", windSpeed: 8 },
];

const RATE = 15;
/** In s. Foam starts from none, and is within 2% of its steady cover after four lifetimes. */
const [SETTLED, END] = [16, 24];

/** The mean cover of the settled foam over Monahan's. */
async function coverRatio({ preset, windSpeed }: (typeof SEAS)[number], quality: string) {
  // A texel is a point sample, so few of them give the same cover as many, with more scatter.
  const foam = { resolution: 128 } as const;
  const ocean = await createOcean({ preset, quality, waves: [{ windSpeed }], foam });
  const ratios: number[] = [];
  for (let tick = 1; tick <= END * RATE; tick++) {
    ocean.update(tick / RATE);
    const reading = tick >= SETTLED * RATE && tick % RATE === 0 && (await ocean.foam?.read());
    if (reading) ratios.push(reading.cover / reading.monahanCover);
  }
  ocean.destroy();
  return ratios.reduce((sum, ratio) => sum + ratio) / ratios.length;
}

const tiers = process.argv.length > 2 ? process.argv.slice(2) : qualities();
const rows: (string | number)[][] = [];
for (const sea of SEAS) {
  const ratios: number[] = [];
  for (const tier of tiers) ratios.push(await coverRatio(sea, tier));
  if (!ratios.every((ratio) => ratio >= 0.5 && ratio <= 2)) process.exitCode = 1;
  rows.push([sea.windSpeed ? `${sea.preset} at ${sea.windSpeed} m/s` : sea.preset, ...ratios]);
}
printTable("Whitecap cover ÷ Monahan's", ["Sea", ...tiers], rows);

/**
 * `npx tsx scripts/calibrate-foam.ts [TIER [PRESET...]]`: runs the default foam on the presets under
 * winds of 8 to 20 m/s, and prints its cover over Monahan's. It fails beyond a factor of two.
 */
import { createOcean, presets } from "spectral-ocean";
import { printTable } from "../bench/timing.js";

/** In m/s. */
const WINDS = [8, 14, 20];
/** In ticks a second. */
const RATE = 15;
/** In s. Foam starts from none, and is within 2% of its steady cover after four lifetimes. */
const [SETTLED, END] = [16, 24];

/** The mean cover of the settled foam over Monahan's. */
async function coverRatio(preset: string, quality: string, windSpeed: number) {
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

const [quality = "medium", ...named] = process.argv.slice(2);
const rows: (string | number)[][] = [];
for (const preset of named.length > 0 ? named : presets()) {
  const ratios: number[] = [];
  for (const wind of WINDS) ratios.push(await coverRatio(preset, quality, wind));
  if (!ratios.every((ratio) => ratio >= 0.5 && ratio <= 2)) process.exitCode = 1;
  rows.push([preset, ...ratios]);
}
const header = ["Preset", ...WINDS.map((wind) => `${wind} m/s`)];
printTable(`Whitecap cover ÷ Monahan's, at quality ${quality}`, header, rows);

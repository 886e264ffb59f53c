/**
 * Audits correct seas of several kinds, seed after seed, and counts those that fail.
 *
 *     tsx scripts/audit-false-alarms.ts [seeds of each kind = 1000] [part of a kind's name]
 */
import { printTable } from "../bench/timing.js";
import { auditOcean, type Capture, createOcean } from "../src/index.js";
import { type PlainSea, plainPort } from "../test/support/plain-port.js";

const wind = { windSpeed: 10, fetch: 100_000, directionDeg: 30 };
const swell = { hs: 1.5, tp: 14, spreading: "cos-2s", s: 40, directionDeg: 100 } as const;
const deep: PlainSea = { resolution: 32, waves: [wind], cascades: [{ patchSize: 250 }] };
const shallow: PlainSea = { ...deep, depth: 6, current: [0.6, -0.3] };
const times = [0, 0.5, 1];

/** The frames that `simulate` writes. */
async function simulated(seed: number): Promise<Capture> {
  const cascades = [{ patchSize: 250 }, { patchSize: 37 }];
  const ocean = await createOcean({ ...shallow, seed, cascades, queryModes: 0 });
  const frames = [];
  for (const time of [0, 0.25, 0.5]) {
    ocean.update(time);
    for (const cascade of cascades.keys()) {
      const { height, dx, hz } = await ocean.readFields(cascade);
      frames.push({ cascade, time, height, dx, hz });
    }
  }
  const config = ocean.getConfig();
  ocean.destroy();
  return { config, frames };
}

const rise = (k: number) => Math.min(1, Math.max(0, 0.5 + Math.log2(k / 0.3)));
const fading = plainPort(
  { ...deep, resolution: 64, cascades: [{ patchSize: 400, band: [0, 0.3] }, { patchSize: 173 }] },
  { window: (k, cascade) => (cascade === 0 ? 1 - rise(k) : rise(k)) },
);

/** A fade over one octave, of another shape than ours. */
function faded(seed: number): Capture {
  const { config, frames } = fading(seed);
  return { config: { ...config, overlap: 1 }, frames };
}

const KINDS: Record<string, (seed: number) => Capture | Promise<Capture>> = {
  "deep, f32, whole grid, P at centres": plainPort(deep, { times, fields: ["dx"] }),
  "shallow with a current, f16, P averaged": plainPort(shallow, {
    times,
    fields: ["dx"],
    precision: "f16",
    subsamples: 4,
    wideOrbits: true,
  }),
  "deep, f16, two frames 1/60 s apart": plainPort(deep, {
    times: [100, 100 + 1 / 60],
    precision: "f16",
  }),
  "sea and swell, f32, one frame, 64²": plainPort(
    { ...deep, resolution: 64, waves: [wind, swell], cascades: [{ patchSize: 1000 }] },
    { subsamples: 4 },
  ),
  "cos² spreading, f32, two frames, own band": plainPort(
    { ...shallow, waves: [{ ...wind, spreading: "half-plane" }] },
    { times: [2, 2.4], window: (k) => Number(k > 0.06 && k < 0.33) },
  ),
  "two cascades, f16, own crossover, uneven times": plainPort(
    { ...deep, depth: 30, cascades: [{ patchSize: 250 }, { patchSize: 61 }] },
    {
      times: [0.9, 0, 0.25],
      precision: "f16",
      subsamples: 2,
      window: (k, cascade) => Number(k < 0.36 === (cascade === 0)),
    },
  ),
  "two cascades, f32, a stated overlap, 64²": faded,
  "two cascades, f16, the coarser empty": plainPort(
    {
      ...deep,
      waves: [{ ...wind, fetch: 20_000 }],
      cascades: [{ patchSize: 400 }, { patchSize: 100 }],
    },
    { precision: "f16", window: (k, cascade) => Number(k < 0.06 === (cascade === 0)) },
  ),
  "our own, two cascades, shallow with a current": simulated,
};

const seeds = Number(process.argv[2] ?? 1000);
const rows: string[][] = [];
for (const [kind, capture] of Object.entries(KINDS)) {
  if (!kind.includes(process.argv[3] ?? "")) continue;
  let [alarms, judged] = [0, 0];
  for (let seed = 0; seed < seeds; seed++) {
    const { passed, findings, checks } = auditOcean(await capture(seed));
    judged += checks.filter(({ status }) => status !== "not-judged").length;
    if (passed) continue;
    alarms++;
    console.log(`${kind}, seed ${seed}: ${findings.map(({ message }) => message).join(" ")}`);
  }
  rows.push([kind, `${seeds}`, `${judged}`, `${alarms}`]);
  console.error(`${kind}: ${alarms} of ${seeds}`);
  if (alarms > seeds / 1000) process.exitCode = 1;
}
printTable("False alarms", ["capture", "seeds", "checks judged", "false alarms"], rows);

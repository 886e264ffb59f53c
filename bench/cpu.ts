/**
 * The CPU backend on one thread: `npm run bench cpu [section...]`. Every timed result is checked
 * against the reference, and a wrong one ends the run. All the tables but the targets are those of
 * docs/performance.md.
 */
import { setFlagsFromString } from "node:v8";
import { presets } from "../src/config/presets.js";
import { cpuBackend } from "../src/cpu-backend/cpu-backend.js";
import { createOcean } from "../src/create-ocean.js";
import { referenceTransform } from "../src/fft/reference.js";
import { BUILDS, relaxedBuild } from "../src/fft/simd-kernels.js";
import { defaultTolerances } from "../src/gates/tolerances.js";
import type { Ocean } from "../src/ocean/ocean.js";
import { relativeL2 } from "../src/oracle/metrics.js";
import { randomSpectrum } from "../src/oracle/spectra.js";
import type { Modes } from "../src/spectrum/modes.js";
import { buildFftw, type Entrant, fftJs, ours, pffft } from "./cpu-peers.js";
import { fieldError, fullSea, modesOf, oceanError, TIME } from "./cpu-seas.js";
import {
  type Contender,
  figure,
  longestStall,
  machine,
  printTable,
  race,
  shortest,
  type Target,
  verdict,
} from "./timing.js";

const SIZES = [256, 512, 1024];
const PRECISIONS = ["f32", "f64"] as const;
/** In f64, the Doppler phase at `TIME` is itself only known to about 1e-9 rad. */
const FIELD_LIMITS = { f32: 2e-5, f64: 1e-8 };

type Row = (string | number)[];

/** The main table and its targets, which the sections `transforms` and `sea` fill between them. */
const timings: Row[] = [];
const targets: Row[] = [];

/** A figure for each of the first sizes, and blanks for the rest. */
const bySize = (values: Row): Row => SIZES.map((_, at) => values[at] ?? "");

/** Adds a row of figures to the targets, with the verdict on the worst of them. */
function judge(measure: string, values: number[], target: Target): void {
  const higher = target.aim > target.must;
  const worst = higher ? Math.min(...values) : Math.max(...values);
  const limits = [target.must, target.aim].map((limit) => `${higher ? "≥" : "≤"} ${limit}`);
  targets.push([measure, ...bySize(values), ...limits, verdict(worst, target)]);
}

/** An update to `TIME`, always from another time, so that it has work to do. */
function update(ocean: Ocean): Contender {
  return { prepare: () => ocean.update(0), run: () => ocean.update(TIME) };
}

function transformError(name: string, entrant: Entrant, expected: Float64Array, size: number) {
  const error = relativeL2(expected, entrant.result());
  const precision = name.endsWith("f64") ? "f64" : "f32";
  if (!(error <= defaultTolerances(precision, size).relativeL2)) {
    throw new Error(`${name} is wrong at ${size}: its relative L2 is ${error}.`);
  }
  return error;
}

/** A plain copy that reads and writes this many bytes in all. */
function plainCopy(bytes: number): () => void {
  const buffer = new Uint8Array(bytes).fill(1);
  return () => buffer.copyWithin(0, bytes / 2);
}

/** The floor for two passes, each of which reads and writes a whole grid of this many bytes. */
function twoPasses(bytes: number): () => void {
  const buffer = new Uint8Array(bytes + 64).fill(1);
  return () => buffer.copyWithin(0, 64).copyWithin(0, 64);
}

async function transforms(): Promise<void> {
  const fftw = buildFftw();
  // Node 20 has relaxed SIMD behind a flag.
  if (!relaxedBuild()) setFlagsFromString("--experimental-wasm-relaxed-simd");
  const relaxed = relaxedBuild();
  const times: Record<string, number>[] = [];
  const errors: Record<string, number> = {};
  for (const size of SIZES) {
    const spectrum = randomSpectrum(size, "bench");
    const entrants = Object.entries({
      "ours, f32": ours(BUILDS.f32, spectrum, size),
      ...(relaxed && { "ours, relaxed f32": ours(relaxed, spectrum, size) }),
      "ours, f64": ours(BUILDS.f64, spectrum, size),
      "fft.js, f64": fftJs(spectrum, size),
      "pffft-wasm, f32": await pffft(spectrum, size),
      ...(fftw && { "native FFTW, f32": fftw(spectrum, size) }),
    });
    const contenders = Object.fromEntries(
      entrants.map(([name, { contender }]) => [name, contender]),
    );
    const floor = twoPasses(8 * size * size);
    // fftw.c runs each of its layouts four times in a row, so the others get as many runs.
    const options = { seconds: size / 32, burst: 4 };
    times.push(race({ ...contenders, "memory floor, f32": floor }, options));
    const expected = referenceTransform(spectrum, size);
    for (const [name, entrant] of entrants) {
      errors[name] = Math.max(errors[name] ?? 0, transformError(name, entrant, expected, size));
    }
  }
  for (const name of Object.keys(times[0])) {
    const cells = times.map((ms) =>
      name === "ours, f32"
        ? ms[name]
        : `${figure(ms[name])} (${figure(ms[name] / ms["ours, f32"])}×)`,
    );
    timings.push([`Transform: ${name}`, ...cells, errors[name] || ""]);
  }
  const compare = (over: string, under: string, target: Target) =>
    judge(
      `${over} ÷ ${under}`,
      times.map((ms) => ms[over] / ms[under]),
      target,
    );
  compare("fft.js, f64", "ours, f32", { must: 5.5, aim: 8 });
  compare("fft.js, f64", "ours, f64", { must: 2.8, aim: 4 });
  compare("pffft-wasm, f32", "ours, f32", { must: 1.7, aim: 2.5 });
  for (const name of ["ours, f32", "ours, relaxed f32"]) {
    if (fftw && name in times[0]) compare(name, "native FFTW, f32", { must: 1.2, aim: 1 });
  }
}

/** Each call raises the wind a little, with no transition. */
function windChange(ocean: Ocean): () => Promise<void> {
  let windSpeed = 10;
  return () => {
    windSpeed += 0.004;
    return ocean.configure({ waves: [{ windSpeed }] });
  };
}

/** The median over many changes of wind of each one's longest stall, with a frame between them. */
async function stall(size: number): Promise<{ ms: number; error: number }> {
  const ocean = await createOcean(fullSea(size));
  const change = windChange(ocean);
  const stalls: number[] = [];
  for (let run = 0; run < 21; run++) {
    ocean.update(run);
    stalls.push(await longestStall(change));
  }
  ocean.update(TIME);
  const error = await oceanError(ocean, FIELD_LIMITS.f32);
  ocean.destroy();
  return { ms: stalls.sort((a, b) => a - b)[10], error };
}

async function sea(): Promise<void> {
  const config = fullSea(256);
  const ocean = await createOcean(config);
  const peer = fftJs(randomSpectrum(256, "bench"), 256).contender;
  const ms = race({ update: update(ocean), peer }, { seconds: 3 });
  const error = await oceanError(ocean, FIELD_LIMITS.f32);
  // The unit is timed again between the runs below, so that no busy spell can make it long.
  let unit = 12 * ms.peer;
  const timeUnit = () => {
    unit = Math.min(unit, 12 * race({ peer }, { seconds: 0, rounds: 1 }).peer);
  };
  // A pass of the gate is remembered for one backend object, so a copy is gated afresh.
  let created: Ocean | undefined;
  const create = await shortest(
    async () => {
      created?.destroy();
      created = await createOcean(config, { backend: { ...cpuBackend() } });
    },
    20,
    timeUnit,
  );
  created?.update(TIME);
  const createError = await oceanError(created as Ocean, FIELD_LIMITS.f32);
  const wind = await shortest(windChange(ocean), 250, timeUnit);
  const windError = await oceanError(ocean, FIELD_LIMITS.f32);
  const stalled = await stall(512);
  timings.push(
    ["The unit: twelve of fft.js", ...bySize([unit])],
    ["Sea: `update`", ...bySize([ms.update]), error],
    ["Sea: `createOcean`, with its gate", ...bySize([create]), createError],
    ["Sea: a change of wind", ...bySize([wind]), windError],
    ["Sea: its longest stall", ...bySize(["", stalled.ms]), stalled.error],
  );
  judge("update ÷ twelve of fft.js", [ms.update / (12 * ms.peer)], { must: 0.35, aim: 0.2 });
  judge("createOcean with its gate ÷ the same", [create / unit], { must: 8, aim: 4 });
  judge("A change of wind ÷ the same", [wind / unit], { must: 1, aim: 0.5 });
  judge("Its longest stall at 512 ÷ the same", [stalled.ms / unit], { must: 0.5, aim: 0.25 });
}

async function growth(): Promise<void> {
  const rows: Row[] = [];
  for (let size = 64; size <= 2048; size *= 2) {
    const modes = modesOf(fullSea(size, 1))[0];
    rows.push([`${size}`, ...PRECISIONS.flatMap((precision) => stepFigures(precision, modes))]);
  }
  const columns = PRECISIONS.flatMap((name) => [`${name}, ms`, "÷ floor", "MB", "Relative L2"]);
  printTable("A step of one full cascade", ["N", ...columns], rows);
}

function stepFigures(precision: "f32" | "f64", modes: Modes): Row {
  const simulation = cpuBackend({ precision }).createSimulation([modes.size]);
  simulation.load(0, modes);
  const bytes = simulation.resources().liveBytes;
  // The floor for a step, which reads its tables and writes its planes: all its memory, once.
  const ms = race({ step: () => simulation.step(TIME), floor: plainCopy(bytes) }, { seconds: 2 });
  const error = fieldError(modes, simulation.read(0), FIELD_LIMITS[precision]);
  return [ms.step, ms.step / ms.floor, bytes / 1e6, error];
}

async function presetUpdates(): Promise<void> {
  const tiers = ["low", "medium", "high"] as const;
  const rows = [];
  for (const preset of presets()) {
    const row: Row = [preset];
    for (const quality of tiers) {
      const ocean = await createOcean({ preset, quality });
      row.push(race({ update: update(ocean) }, { seconds: 0.4 }).update);
      await oceanError(ocean, FIELD_LIMITS.f32);
      ocean.destroy();
    }
    rows.push(row);
  }
  printTable("An f32 update of each preset, in ms", ["Preset", ...tiers], rows);
}

const SECTIONS: Record<string, () => Promise<void>> = {
  transforms,
  sea,
  growth,
  presets: presetUpdates,
};
const wanted = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SECTIONS);
if (!wanted.every((name) => Object.hasOwn(SECTIONS, name))) {
  console.error(`The sections are: ${Object.keys(SECTIONS).join(", ")}.`);
  process.exit(2);
}
console.log(machine());
for (const name of wanted) await SECTIONS[name]();
if (timings.length > 0) {
  printTable(
    "Transforms, and a sea of three full cascades",
    ["Time in ms", ...SIZES.map(String), "Relative L2"],
    timings,
  );
  printTable("Targets", ["", ...SIZES.map(String), "Must", "Aim", "Reached"], targets);
}

/**
 * The CPU backend on one thread: `npm run bench cpu [section...]`. Every timed result is checked
 * against the reference, and a wrong one ends the run.
 */
import { presets } from "../src/config/presets.js";
import { cpuBackend } from "../src/cpu-backend/cpu-backend.js";
import { createOcean } from "../src/create-ocean.js";
import { referenceTransform } from "../src/fft/reference.js";
import { defaultTolerances, roundingScale } from "../src/gates/tolerances.js";
import { relativeL2 } from "../src/oracle/metrics.js";
import { randomSpectrum } from "../src/oracle/spectra.js";
import { buildFftw, type Entrant, fftJs, ours, pffft } from "./cpu-peers.js";
import { fieldError, fullSea, modesOf, oceanError, TIME } from "./cpu-seas.js";
import { figure, machine, printTable, race, shortest, type Target, verdict } from "./timing.js";

const SIZES = [256, 512, 1024];
const PRECISIONS = ["f32", "f64"] as const;
/** In f64, the Doppler phase at `TIME` is itself only known to about 1e-9 rad. */
const FIELD_LIMITS = { f32: 2e-5, f64: 1e-8 };

/** A row of figures, with its target and the verdict on the worst of them. */
function judged(measure: string, values: number[], target: Target): (string | number)[] {
  const higher = target.aim > target.must;
  const worst = higher ? Math.min(...values) : Math.max(...values);
  const limits = [target.must, target.aim].map((limit) => `${higher ? "≥" : "≤"} ${limit}`);
  return [measure, ...values, ...limits, verdict(worst, target)];
}

function transformError(name: string, entrant: Entrant, expected: Float64Array, size: number) {
  const error = relativeL2(expected, entrant.result());
  const precision = name === "ours, f64" || name === "fft.js" ? "f64" : "f32";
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
  const times: Record<string, number>[] = [];
  const errors: Record<string, number> = {};
  for (const size of SIZES) {
    const spectrum = randomSpectrum(size, "bench");
    const entrants = Object.entries({
      "ours, f32": ours("f32", spectrum, size),
      "ours, f64": ours("f64", spectrum, size),
      "fft.js": fftJs(spectrum, size),
      "pffft-wasm": await pffft(spectrum, size),
      ...(fftw && { FFTW: fftw(spectrum, size) }),
    });
    const contenders = Object.fromEntries(
      entrants.map(([name, { contender }]) => [name, contender]),
    );
    times.push(
      race({ ...contenders, "two copies": twoPasses(8 * size * size) }, { seconds: size / 64 }),
    );
    const expected = referenceTransform(spectrum, size);
    for (const [name, entrant] of entrants) {
      errors[name] = Math.max(errors[name] ?? 0, transformError(name, entrant, expected, size));
    }
  }
  printTable(
    "One complex transform, in ms",
    ["", ...SIZES.map(String), "Relative L2 against fft.js"],
    Object.keys(times[0]).map((name) => [name, ...times.map((ms) => ms[name]), errors[name] || ""]),
  );
  const ratios = (over: string, under: string) => times.map((ms) => ms[over] / ms[under]);
  printTable(
    "Ratios",
    ["", ...SIZES.map(String), "Must", "Aim", "Reached"],
    [
      judged("fft.js ÷ our f32", ratios("fft.js", "ours, f32"), { must: 5.5, aim: 8 }),
      judged("fft.js ÷ our f64", ratios("fft.js", "ours, f64"), { must: 2.8, aim: 4 }),
      judged("pffft-wasm ÷ our f32", ratios("pffft-wasm", "ours, f32"), { must: 1.7, aim: 2.5 }),
      ...(fftw
        ? [judged("Our f32 ÷ FFTW", ratios("ours, f32", "FFTW"), { must: 1.5, aim: 1.1 })]
        : []),
      ["Our f32 ÷ two copies", ...ratios("ours, f32", "two copies")],
    ],
  );
}

async function sea(): Promise<void> {
  const config = fullSea(256);
  const ocean = await createOcean(config);
  const peer = fftJs(randomSpectrum(256, "bench"), 256).contender;
  const ms = race({ update: () => ocean.update(TIME), peer }, { seconds: 3 });
  const error = await oceanError(ocean, FIELD_LIMITS.f32);
  // A pass of the gate is remembered for one backend object, so a copy is gated afresh.
  const create = await shortest(async () =>
    (await createOcean(config, { backend: { ...cpuBackend() } })).destroy(),
  );
  let windSpeed = 10;
  const wind = await shortest(() => {
    windSpeed += 0.1;
    return ocean.configure({ waves: [{ windSpeed }] });
  }, 30);
  await oceanError(ocean, FIELD_LIMITS.f32);
  printTable(
    `Three full cascades of 256² in f32: an update takes ${figure(ms.update)} ms, ` +
      `with a relative L2 of ${figure(error)}`,
    ["", "Measured", "Must", "Aim", "Reached"],
    [
      judged("update ÷ twelve of fft.js", [ms.update / (12 * ms.peer)], { must: 0.35, aim: 0.2 }),
      judged("createOcean with its gate, ms", [create], { must: 500, aim: 150 }),
      judged("A change of wind, ms", [wind], { must: 60, aim: 16 }),
    ],
  );
}

async function growth(): Promise<void> {
  for (const precision of PRECISIONS) {
    const rows = [];
    for (let size = 64; size <= 2048; size *= 2) rows.push(await growthRow(precision, size));
    const header = ["N", "Transform, ms", "c", "Step, ms", "Step ÷ copy", "Load, ms", "MB"];
    printTable(`One full cascade in ${precision}`, [...header, "Step's relative L2"], rows);
  }
}

async function growthRow(precision: "f32" | "f64", size: number): Promise<(string | number)[]> {
  const spectrum = randomSpectrum(size, "bench");
  const transform = ours(precision, spectrum, size);
  const modes = modesOf(fullSea(size, 1))[0];
  const simulation = cpuBackend({ precision }).createSimulation([size]);
  const bytes = simulation.resources().liveBytes;
  const ms = race({
    transform: transform.contender,
    load: () => simulation.load(0, modes),
    step: () => simulation.step(TIME),
    // The floor for a step, which reads its tables and writes its planes: all its memory, once.
    copy: plainCopy(bytes),
  });
  const expected = referenceTransform(spectrum, size);
  const error = transformError(`ours, ${precision}`, transform, expected, size);
  const c = error / roundingScale(precision, size);
  const stepError = fieldError(modes, simulation.read(0), FIELD_LIMITS[precision]);
  return [`${size}`, ms.transform, c, ms.step, ms.step / ms.copy, ms.load, bytes / 1e6, stepError];
}

async function presetUpdates(): Promise<void> {
  const tiers = ["low", "medium", "high"] as const;
  const rows = [];
  for (const preset of presets()) {
    const row: (string | number)[] = [preset];
    for (const quality of tiers) {
      const ocean = await createOcean({ preset, quality });
      row.push(race({ update: () => ocean.update(TIME) }, { seconds: 0.4 }).update);
      await oceanError(ocean, FIELD_LIMITS.f32);
      ocean.destroy();
    }
    rows.push(row);
  }
  printTable("An f32 update of each preset, in ms", ["", ...tiers], rows);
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

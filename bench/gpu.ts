/**
 * `npm run bench:gpu [-- --sizes 256,512 --only tick,start --default-limits]`: times the WebGPU backend on this
 * machine's card, beside luma.gl, and beside cuFFT if python3 has PyTorch with CUDA. It fails if a
 * timed output is wrong. Last it times the three.js sea, and with `--drawing` only that.
 */
import { parseArgs } from "node:util";
import { type NodeGpu, openGpu } from "../src/cli/node-gpu.js";
import { GpuError } from "../src/webgpu.js";
import { printDrawTimes } from "./gpu-draw.js";
import { printCloudTimes } from "./gpu-draw-clouds.js";
import { printObjectTimes } from "./gpu-draw-objects.js";
import { printGateTimes } from "./gpu-gates.js";
import { openCuFft } from "./gpu-peers.js";
import { printAccuracy, printPresetTimes } from "./gpu-presets.js";
import { MAP_LIMIT, measureSize, type SizeResult } from "./gpu-size.js";
import { printStartTimes } from "./gpu-start.js";
import { printChangeTimes, printTickTimes } from "./gpu-tick.js";
import { GpuTimer } from "./gpu-timer.js";
import { printWakeTimes } from "./gpu-wake.js";
import { figure, machine, printTable, type Target, verdict } from "./timing.js";

/** Bytes moved for each cell of a cascade. Two copies of four complex fields move 128. */
const STEP_TRAFFIC = { coefficients: 8, waves: 3, planesWritten: 20, planesRead: 20, maps: 24 };
const STEP_SHARE = Object.values(STEP_TRAFFIC).reduce((sum, bytes) => sum + bytes) / 128;

/** Our kernels' c, luma.gl's relative L2 with the device's own sine, and the gate's limits. */
const ERROR_LIMITS = { c: 2, luma: 1e-3, fields: 2e-5, maps: MAP_LIMIT };

const SIZES = [64, 128, 256, 512, 1024, 2048];

const SECTIONS = [
  "steps",
  "presets",
  "tick",
  "weather",
  "wake",
  "start",
  "gates",
  "accuracy",
  "drawing",
];

/** The resolutions of the quality tiers. */
const PRESET_SIZES = [128, 256, 512, 1024];

interface Measure extends Target {
  readonly name: string;
  readonly sizes: readonly number[];
  value(result: SizeResult): number | undefined;
}

const over = (a: number | undefined, b: number | undefined) => a && b && a / b;
const stepOverCuFft = ({ times }: SizeResult) => over(times.step, times.cuFft);

const MEASURES: readonly Measure[] = [
  {
    name: "Bare transforms ÷ cuFFT's",
    sizes: [512, 1024],
    must: 1.4,
    aim: 1.1,
    value: ({ times }) => over(times.transforms, times.cuFft),
  },
  { name: "Step ÷ cuFFT's transforms", sizes: [256], must: 1.3, aim: 1, value: stepOverCuFft },
  {
    name: "Step ÷ cuFFT's transforms",
    sizes: [512, 1024],
    must: 0.95,
    aim: 0.75,
    value: stepOverCuFft,
  },
  {
    name: "luma.gl ÷ our bare transforms",
    sizes: [512],
    must: 5,
    aim: 10,
    value: ({ times }) => over(times.luma, times.transforms),
  },
  {
    name: "Live bytes, MB",
    sizes: [512],
    must: 80,
    aim: 56,
    value: ({ resources }) => resources.liveBytes / 1e6,
  },
];

function printResults(results: readonly SizeResult[]): void {
  const table = (title: string, columns: Record<string, (r: SizeResult) => number | undefined>) =>
    printTable(
      title,
      ["N", ...Object.keys(columns)],
      results.map((r) => [`${r.size}`, ...Object.values(columns).map((cell) => cell(r) ?? "-")]),
    );
  table("GPU time in µs for three cascades, which are twelve complex transforms", {
    cuFFT: (r) => r.times.cuFft,
    "luma.gl": (r) => r.times.luma,
    "Two copies": (r) => r.times.copies,
    Transforms: (r) => r.times.transforms,
    Step: (r) => r.times.step,
    "With mips": (r) => r.times.tick,
    "Transforms ÷ floor": (r) => over(r.times.transforms, r.times.copies),
    "Step ÷ floor": (r) => over(over(r.times.step, r.times.copies), STEP_SHARE),
  });
  table("Cost to the host, memory, and the timed outputs' errors against f64", {
    "Encode, ms": (r) => r.host.encode,
    "Submit, ms": (r) => r.host.submit,
    "Reload, ms": (r) => r.host.reload,
    Dispatches: (r) => r.resources.dispatchesPerStep,
    "Live MB": (r) => r.resources.liveBytes / 1e6,
    "Transform c": (r) => r.errors.c,
    "Worst field": (r) => r.errors.fields,
    "Worst map": (r) => r.errors.maps,
  });
  const rows = MEASURES.flatMap((measure) =>
    results.flatMap((result) => {
      const value = measure.sizes.includes(result.size) ? measure.value(result) : undefined;
      const { name, must, aim } = measure;
      return value ? [[name, `${result.size}`, value, must, aim, verdict(value, measure)]] : [];
    }),
  );
  const header = ["Measure", "N", "Measured", "Must", "Aim", "Reached"];
  if (rows.length > 0) printTable("Targets, which are set for an H200", header, rows);
}

function assertRight({ size, errors }: SizeResult): void {
  for (const [name, limit] of Object.entries(ERROR_LIMITS)) {
    const error = errors[name as keyof typeof ERROR_LIMITS];
    if (error !== undefined && !(error <= limit)) {
      throw new Error(`At size ${size}, the error "${name}" is ${figure(error)}, over ${limit}.`);
    }
  }
}

/** Twelve transforms and two seas of the largest size take 2 GB, which not every card has. */
function skipIfTooLarge(error: unknown): undefined {
  if (!(error instanceof GpuError && ["limit", "out-of-memory"].includes(error.kind))) throw error;
  console.error(`Skipped: ${error.message}`);
}

async function printDrawing(gpu: NodeGpu): Promise<void> {
  await printDrawTimes(gpu);
  await printCloudTimes(gpu);
  await printObjectTimes(gpu);
}

const { values } = parseArgs({
  options: {
    sizes: { type: "string" },
    only: { type: "string" },
    drawing: { type: "boolean" },
    "default-limits": { type: "boolean" },
  },
});
const asked = values.sizes?.split(",").map(Number);
if (asked?.some((size) => !SIZES.includes(size))) {
  console.error(`--sizes must be among ${SIZES}, got ${values.sizes}.`);
  process.exit(2);
}
const only = values.only?.split(",") ?? SECTIONS;
if (only.some((section) => !SECTIONS.includes(section))) {
  console.error(`--only must be among ${SECTIONS}, got ${values.only}.`);
  process.exit(2);
}
const gpu = await openGpu({ timestamps: true, defaultLimits: values["default-limits"] });
if (!gpu.available) {
  console.error(gpu.reason);
  process.exit(2);
}
console.log(`${gpu.name}${gpu.hardware ? "" : " (software)"}; ${machine()}`);
if (values.drawing) {
  await printDrawing(gpu).finally(gpu.close);
  process.exit();
}
// While CUDA holds a context, a data-centre card also keeps its clocks up between samples.
const cuFft = gpu.hardware ? await openCuFft() : undefined;
try {
  console.log(cuFft ? `cuFFT on ${cuFft.card}` : "No cuFFT: that needs PyTorch and a CUDA card.");
  const sizes = asked ?? (gpu.hardware ? SIZES : SIZES.slice(0, 2));
  const bench = { gpu, timer: new GpuTimer(gpu.device), cuFft, rounds: gpu.hardware ? 15 : 1 };
  const tooLarge = new Set<number>();
  const tickSize = gpu.hardware ? 512 : 64;
  const sections: Record<string, () => Promise<void>> = {
    async steps() {
      const results: SizeResult[] = [];
      for (const size of sizes) {
        console.error(`Timing ${size}²`);
        const result = await measureSize(bench, size, size <= 1024).catch(skipIfTooLarge);
        if (result) assertRight(result);
        if (result) results.push(result);
        else tooLarge.add(size);
      }
      printResults(results);
    },
    presets: () =>
      printPresetTimes(
        bench,
        sizes.filter((size) => PRESET_SIZES.includes(size) && !tooLarge.has(size)),
      ),
    tick: () => printTickTimes(bench, tickSize),
    weather: () => printChangeTimes(bench, tickSize),
    wake: () => printWakeTimes(bench),
    start: () => printStartTimes(gpu.hardware, values["default-limits"]),
    gates: () => printGateTimes(gpu.device, gpu.hardware ? [256, 512, 1024] : [64]),
    accuracy: () => printAccuracy(gpu.device),
    drawing: () => printDrawing(gpu),
  };
  for (const section of only) await sections[section]();
} finally {
  cuFft?.close();
  gpu.close();
}

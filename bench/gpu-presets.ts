/** The presets on the GPU, through `createOcean` and its gate: their speed and their accuracy. */
import { fieldErrors, readMapFields } from "../src/gpu-backend/maps.js";
import type { WebGpuSimulation } from "../src/gpu-backend/simulation.js";
import { cpuBackend, createOcean } from "../src/index.js";
import { FIELD_NAMES, type FieldName } from "../src/spectrum/fields.js";
import { webgpuBackend } from "../src/webgpu.js";
import { fieldError, modesOf, TIME } from "./cpu-seas.js";
import { type Bench, MAP_LIMIT } from "./gpu-size.js";
import { raceSamplers } from "./gpu-timer.js";
import { printTable } from "./timing.js";

const PRESETS = ["breeze", "storm"] as const;
const TIMES = [0, TIME];

/** A preset's bands leave part of its grids empty, and the step skips the empty columns. */
export async function printPresetTimes({ gpu, timer, rounds }: Bench, sizes: readonly number[]) {
  const rows = [];
  for (const resolution of sizes) {
    const oceans = [];
    for (const preset of PRESETS) {
      for (const mips of [false, true]) {
        const backend = webgpuBackend(gpu.device, { mips });
        oceans.push(await createOcean({ preset, resolution }, { backend }));
      }
    }
    const samplers = oceans.map(({ simulation }) =>
      timer.recorded((recorder) => (simulation as WebGpuSimulation).record(recorder, TIME)),
    );
    const times = await raceSamplers(Object.fromEntries(samplers.entries()), rounds);
    rows.push([`${resolution}`, ...oceans.map((_, index) => times[index] ?? "-")]);
    for (const ocean of oceans) {
      const cascades = modesOf(ocean.getConfig());
      const last = cascades.length - 1;
      const timed = await readMapFields(gpu.device, ocean.simulation.maps(last));
      fieldError(cascades[last], timed, MAP_LIMIT);
      ocean.destroy();
    }
  }
  const header = ["N", ...PRESETS.flatMap((preset) => [`${preset}: step`, "with mips"])];
  if (rows.length > 0) printTable("GPU time in µs for the presets", header, rows);
}

/** The `breeze` preset against the CPU backend in f64, and the figures of the backend's gate. */
export async function printAccuracy(device: GPUDevice): Promise<void> {
  const ocean = await createOcean({ preset: "breeze" }, { backend: webgpuBackend(device) });
  const backend = cpuBackend({ precision: "f64" });
  const exact = await createOcean({ preset: "breeze" }, { backend });
  const worstOverCascades = async (
    errors: (slot: number) => Promise<Record<FieldName, number>>,
  ) => {
    const all = await Promise.all(ocean.getConfig().cascades.map((_, slot) => errors(slot)));
    return FIELD_NAMES.map((name) => Math.max(...all.map((cascade) => cascade[name])));
  };
  const rows = [];
  for (const time of TIMES) {
    for (const sea of [ocean, exact]) sea.update(time);
    const errors = await worstOverCascades(async (slot) =>
      fieldErrors(await exact.readFields(slot), await ocean.readFields(slot)),
    );
    rows.push([`f32 against f64, t = ${time} s`, ...errors]);
  }
  const mapErrors = await worstOverCascades((slot) => ocean.simulation.mapErrors(slot));
  rows.push(["f16 maps against f32", ...mapErrors]);
  printTable("Relative L2 error of breeze, in its worst cascade", ["", ...FIELD_NAMES], rows);
  printTable(
    `The gates, on ${ocean.report.adapter}`,
    ["Check", "Measured", "Limit", "Status"],
    ocean.report.checks.map(({ name, value, limit, status }) => [
      name,
      value ?? "-",
      limit ?? "-",
      status,
    ]),
  );
  for (const sea of [ocean, exact]) sea.destroy();
}

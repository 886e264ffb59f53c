/** What a wake adds to a tick on the card and in JavaScript, beside a cascade with its mips. */
import { boat } from "../examples/boat.js";
import type { WebGpuSimulation } from "../src/gpu-backend/simulation.js";
import type { GpuWakeStore } from "../src/gpu-backend/wake/store.js";
import { createHull, createOcean } from "../src/index.js";
import { Ocean } from "../src/ocean/ocean.js";
import type { RunningWake } from "../src/wake/running-wake.js";
import { webgpuBackend } from "../src/webgpu.js";
import type { Bench } from "./gpu-size.js";
import { median, raceSamplers } from "./gpu-timer.js";
import { printTable } from "./timing.js";
import { FLAT, ONE_CASCADE, openTow, requireKelvinWaves } from "./wake-tow.js";

export async function printWakeTimes({ gpu, timer, rounds }: Bench): Promise<void> {
  const backend = webgpuBackend(gpu.device);
  const open = (config: object) => createOcean(config, { backend, onWarning() {} });
  const hull = createHull(boat());
  const hostTime = async (frame: () => void) => {
    const samples = [];
    for (let count = 0; count < (gpu.hardware ? 600 : 3); count++) {
      const start = performance.now();
      frame();
      samples.push(performance.now() - start);
      await gpu.device.queue.onSubmittedWorkDone();
    }
    return median(samples);
  };
  const rows = [];
  for (const resolution of gpu.hardware ? ([256, 512, 1024] as const) : ([128] as const)) {
    const oceans: Ocean[] = [];
    for (const config of [{ ...ONE_CASCADE, resolution }, FLAT, FLAT, FLAT])
      oceans.push(await open(config));
    const [cascade, bare, hidden, queried] = oceans;
    const start = performance.now();
    const tows = [await openTow(hidden, hull, resolution, false)];
    const gate = performance.now() - start;
    tows.push(await openTow(queried, hull, resolution));
    const idle = await hostTime(() => bare.update(bare.time + 1 / 60));
    const host = [];
    for (const { frame } of tows) host.push((await hostTime(frame)) - idle);
    const store = (Ocean.engineOf(hidden).wake as RunningWake).stores?.drawn as GpuWakeStore;
    const simulation = cascade.simulation as WebGpuSimulation;
    const times = await raceSamplers(
      {
        cascade: timer.recorded((recorder) => simulation.record(recorder, 1)),
        wake: timer.recorded(store.record),
      },
      rounds,
    );
    // The timed steps repeated one step's sources, so the check starts from still water.
    hidden.update(0);
    await requireKelvinWaves(tows[0]);
    const { cascade: one = Number.NaN, wake = Number.NaN } = times;
    const megabytes = tows[0].wake.resources().liveBytes / 1e6;
    rows.push([`${resolution}`, one, wake, wake / one, ...host, megabytes, gate]);
    for (const ocean of oceans) ocean.destroy();
  }
  printTable(
    "What a wake with one boat adds to a tick",
    [
      "N",
      "A cascade, µs",
      "A wake, µs",
      "Ratio",
      "JavaScript, ms",
      "With queries",
      "MB",
      "Gate, ms",
    ],
    rows,
  );
}

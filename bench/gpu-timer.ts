/** Times work on the GPU's own clock. */
import { checked } from "../src/gpu-backend/errors.js";
import { readBuffer } from "../src/gpu-backend/readback.js";
import { Recorder } from "../src/gpu-backend/recorder.js";
import { BUFFER } from "../src/gpu-backend/usage.js";

/** Takes one sample: the time in µs for one run. */
export type Sampler = () => Promise<number>;

/** A sample repeats its work until it lasts about this long, in µs. */
const SAMPLE_TIME = 5000;
const MOST_REPEATS = 50;
/** In ms. */
const WARM_UP_PER_ROUND = 60;

export class GpuTimer {
  readonly #device: GPUDevice;
  readonly #querySet: GPUQuerySet;
  readonly #stamps: GPUBuffer;

  constructor(device: GPUDevice) {
    if (!device.features.has("timestamp-query")) {
      throw new Error("This adapter has no timestamp queries, so it cannot be timed.");
    }
    this.#device = device;
    this.#querySet = device.createQuerySet({ type: "timestamp", count: 2 });
    this.#stamps = device.createBuffer({ size: 16, usage: BUFFER.QUERY_RESOLVE | BUFFER.COPY_SRC });
  }

  /** A sampler of work that is recorded as the backend records it. */
  recorded(record: (recorder: Recorder) => void): Sampler {
    return this.encoded((repeats) => {
      const recorder = new Recorder(this.#device, "benchmark");
      for (let run = 0; run < repeats; run++) record(recorder);
      return recorder.encoder().finish();
    });
  }

  /** A sampler of any commands. `encode` records its work that many times over. */
  encoded(encode: (repeats: number) => GPUCommandBuffer): Sampler {
    let repeats = 1;
    return async () => {
      await checked(this.#device, "timing", () =>
        this.#device.queue.submit([this.#stamp(0), encode(repeats), this.#stamp(1)]),
      );
      const [start, end] = new BigUint64Array(await readBuffer(this.#device, this.#stamps));
      const each = Number(end - start) / 1000 / repeats;
      repeats = Math.min(MOST_REPEATS, Math.ceil(SAMPLE_TIME / each));
      return each;
    };
  }

  #stamp(index: 0 | 1): GPUCommandBuffer {
    const encoder = this.#device.createCommandEncoder();
    const querySet = this.#querySet;
    encoder.beginComputePass({ timestampWrites: { querySet, endOfPassWriteIndex: index } }).end();
    if (index === 1) encoder.resolveQuerySet(querySet, 0, 2, this.#stamps, 0);
    return encoder.finish();
  }
}

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/** Each sampler's median in µs. They take turns, after a warm-up that raises the card's clocks. */
export async function raceSamplers<Name extends string>(
  samplers: Partial<Record<Name, Sampler>>,
  rounds: number,
): Promise<Partial<Record<Name, number>>> {
  const entries = Object.entries(samplers).filter(([, sampler]) => sampler) as [Name, Sampler][];
  const round = async () => {
    const times: number[] = [];
    for (const [, sampler] of entries) times.push(await sampler());
    return times;
  };
  await round(); // This one compiles.
  const warm = performance.now() + WARM_UP_PER_ROUND * rounds;
  while (performance.now() < warm) await round();
  const samples: number[][] = [];
  while (samples.length < rounds) samples.push(await round());
  const medians = entries.map(([name], at) => [name, median(samples.map((times) => times[at]))]);
  return Object.fromEntries(medians);
}

/** A wake on a WebGPU device. */
import type { Resources } from "../../ocean/backend.js";
import { WAKE_LEVELS, type WakeCells, type WakeStep, type WakeStore } from "../../wake/step.js";
import { levelView, mipTargets, outputUsage } from "../compatibility.js";
import { checked } from "../errors.js";
import type { LineKernel } from "../fft/line-pass.js";
import { compileWorkgroupLines } from "../fft/workgroup.js";
import { Ledger } from "../ledger.js";
import { bind, compile } from "../pipelines.js";
import { levelsOf, readAll } from "../readback.js";
import { Recorder } from "../recorder.js";
import { type Members, type UniformData, uniformData } from "../uniform.js";
import { decodeHalves } from "../unpack.js";
import { BUFFER } from "../usage.js";
import { columnPass, rowPass, stepCode, TILE, textureCode } from "./kernels.js";

type StepViews = Members<"dt" | "cell" | "newer" | "edges" | keyof WakeStep["foam"]>;
type Kernels = readonly [columns: LineKernel, rows: LineKernel, texture: GPUComputePipeline];

/** @param size N. */
export async function openGpuWakeStore(device: GPUDevice, size: number): Promise<GpuWakeStore> {
  const kernels = await Promise.all([
    compileWorkgroupLines(device, columnPass(size)),
    compileWorkgroupLines(device, rowPass(size)),
    compile(device, `${size}² wake texture`, textureCode(size)),
  ]);
  const ledger = new Ledger(device);
  try {
    const doing = `allocating a wake of size ${size}`;
    return await checked(device, doing, () => new GpuWakeStore(ledger, size, kernels));
  } catch (error) {
    ledger.releaseAll();
    throw error;
  }
}

export class GpuWakeStore implements WakeStore<GPUTexture> {
  readonly texture: GPUTexture;
  /** Records a step, with the figures that were last sent. */
  readonly record: (recorder: Recorder) => void;
  readonly #ledger: Ledger;
  readonly #data: UniformData<StepViews>;
  readonly #buffers: Record<"step" | "modes" | "sources" | "spectra" | "field" | "foam", GPUBuffer>;
  #modes: WakeStep["modes"] | undefined;

  constructor(ledger: Ledger, size: number, [columns, rows, pipeline]: Kernels) {
    const { device } = ledger;
    const usage = BUFFER.STORAGE | BUFFER.COPY_SRC | BUFFER.COPY_DST;
    const buffer = (name: string, bytes = 8 * size * size) =>
      ledger.buffer(`wake ${name}`, bytes, usage);
    this.#ledger = ledger;
    this.#data = uniformData(stepCode(size), "Step");
    this.#buffers = {
      step: buffer("step", this.#data.bytes.length),
      modes: buffer("modes", 8 * (size / 2 + 1) ** 2),
      sources: buffer("sources"),
      spectra: buffer("spectra"),
      field: buffer("field"),
      foam: buffer("foam"),
    };
    this.texture = ledger.texture({
      label: "wake",
      size,
      format: "rgba16float",
      usage: outputUsage(device),
      mipLevelCount: WAKE_LEVELS,
    });
    const { step, modes, sources, spectra, field, foam } = this.#buffers;
    const passes = [
      columns.bind(ledger, [step, spectra, modes], 1),
      rows.bind(ledger, [step, spectra, sources, field], 1),
    ];
    const mips = mipTargets(ledger, this.texture, 1, WAKE_LEVELS - 1);
    const levels = [levelView(this.texture, 0), ...mips.views];
    const last = bind(device, pipeline, [step, sources, field, foam, ...levels]);
    this.record = (recorder) => {
      for (const run of passes) run(recorder, 1, size / 2);
      recorder.dispatch(last, size / TILE, size / TILE);
      mips.finish(recorder);
    };
  }

  step({ dt, cell, modes, edges, sources, changed, foam }: WakeStep): void {
    const { device } = this.#ledger;
    const { views, bytes } = this.#data;
    const width = 2 * this.texture.width;
    if (modes !== this.#modes) device.queue.writeBuffer(this.#buffers.modes, 0, modes);
    this.#modes = modes;
    for (const [first, end] of changed) {
      const rows = sources.subarray(first * width, end * width);
      device.queue.writeBuffer(this.#buffers.sources, 4 * first * width, rows);
    }
    for (const [name, value] of Object.entries({ dt, cell, ...foam, newer: 1 - views.newer[0] })) {
      views[name as keyof StepViews][0] = value;
    }
    views.edges.set(edges);
    device.queue.writeBuffer(this.#buffers.step, 0, bytes);
    const recorder = new Recorder(device, "wake");
    this.record(recorder);
    recorder.submit();
  }

  /** A step of the emptied buffers empties the texture. */
  clear(): void {
    const { sources, spectra, foam } = this.#buffers;
    const recorder = new Recorder(this.#ledger.device, "wake reset");
    for (const buffer of [sources, spectra, foam]) recorder.encoder().clearBuffer(buffer);
    if (this.#modes) this.record(recorder);
    recorder.submit();
  }

  read(): Promise<WakeCells> {
    const { field, foam } = this.#buffers;
    const [newer] = this.#data.views.newer;
    const cells = this.texture.width ** 2;
    return readAll(this.#ledger.device, [{ buffer: field }, { buffer: foam }], (parts) => {
      const [values, planes] = parts.map((bytes) => new Float32Array(bytes.slice().buffer));
      return { field: values, foam: planes.slice(newer * cells, (newer + 1) * cells) };
    });
  }

  readTexture(): Promise<Float32Array[]> {
    return readAll(this.#ledger.device, levelsOf(this.texture), (levels) =>
      levels.map((bytes) => decodeHalves(bytes)),
    );
  }

  resources(): Resources {
    const { liveBytes, peakBytes } = this.#ledger;
    return { liveBytes, peakBytes, dispatchesPerStep: 3 };
  }

  destroy(): void {
    this.#ledger.releaseAll();
  }
}

/** A wake on the CPU: the host's side of `assembly/wake.ts`. */
import { WAKE_BINARY } from "../fft/simd-binaries.generated.js";
import { compileKernels } from "../fft/simd-kernels.js";
import { createMemory, FIRST_ADDRESS } from "../fft/simd-memory.js";
import type { Resources } from "../ocean/backend.js";
import type { WakeCells, WakePlanes, WakeStep, WakeStore } from "./step.js";

type Address = "modes" | "edges" | "sources" | "heights" | "oldHeights" | "foam" | "planeRow";

interface Exports extends Record<Address, WebAssembly.Global> {
  layOutWake(size: number, start: number): number;
  planWake(): void;
  gridAddress(): number;
  gridStride(): number;
  stepWaves(dt: number): void;
  stepFoam(kept: number, spread: number, gain: number, onset: number, cell: number): void;
}

let module: WebAssembly.Module | undefined;

function instantiate(memory: WebAssembly.Memory): Exports {
  module ??= compileKernels(WAKE_BINARY);
  return new WebAssembly.Instance(module, { env: { memory } }).exports as unknown as Exports;
}

export class CpuWakeStore implements WakeStore {
  readonly #size: number;
  readonly #hasFoam: boolean;
  readonly #kernel: Exports;
  readonly #reals: Float32Array;
  #modes: WakeStep["modes"] | undefined;

  /** @param hasFoam A store that only answers queries needs none. */
  constructor(size: number, hasFoam = true) {
    const memory = createMemory(instantiate(createMemory(0)).layOutWake(size, FIRST_ADDRESS));
    this.#size = size;
    this.#hasFoam = hasFoam;
    this.#reals = new Float32Array(memory.buffer);
    this.#kernel = instantiate(memory);
    this.#kernel.layOutWake(size, FIRST_ADDRESS);
    this.#kernel.planWake();
  }

  step({ dt, cell, modes, edges, sources, changed, foam }: WakeStep): void {
    const width = 2 * this.#size;
    if (modes !== this.#modes) this.#loadModes(modes);
    this.#reals.set(edges, this.#indexOf("edges"));
    for (const [first, end] of changed) {
      const rows = sources.subarray(first * width, end * width);
      this.#reals.set(rows, this.#indexOf("sources") + first * width);
    }
    this.#kernel.stepWaves(dt);
    if (this.#hasFoam) this.#kernel.stepFoam(foam.kept, foam.spread, foam.gain, foam.onset, cell);
  }

  /** All that a step leaves lies from the grid on. The transform's tables lie before it. */
  clear(): void {
    this.#reals.fill(0, this.#kernel.gridAddress() / 4);
    this.#modes = undefined;
  }

  view(): WakePlanes {
    const plane = (name: Address) => this.#reals.subarray(this.#indexOf(name));
    return {
      stride: this.#indexOf("planeRow"),
      heights: plane("heights"),
      oldHeights: plane("oldHeights"),
      foam: plane("foam"),
    };
  }

  async read(): Promise<WakeCells> {
    const size = this.#size;
    const grid = this.#reals.subarray(this.#kernel.gridAddress() / 4);
    const gridStride = this.#kernel.gridStride();
    const planes = this.view();
    const [field, foam] = [2, 1].map((width) => new Float32Array(width * size * size));
    for (let z = 0, at = 0; z < size; z++) {
      for (let x = 0; x < size; x++, at++) {
        const sign = (x + z) & 1 ? -1 : 1;
        field[2 * at] = sign * grid[z * gridStride + 2 * x];
        field[2 * at + 1] = -sign * grid[z * gridStride + 2 * x + 1];
        foam[at] = planes.foam[z * planes.stride + x];
      }
    }
    return { field, foam };
  }

  resources(): Resources {
    const bytes = this.#reals.byteLength;
    return { liveBytes: bytes, peakBytes: bytes, dispatchesPerStep: 1 + Number(this.#hasFoam) };
  }

  /** Its memory is its own, and goes with it. */
  destroy(): void {}

  #indexOf(name: Address): number {
    return this.#kernel[name].value / 4;
  }

  #loadModes(modes: WakeStep["modes"]): void {
    const half = this.#size / 2;
    const table = this.#reals.subarray(this.#indexOf("modes"));
    for (let nz = 0; nz <= half; nz++) {
      for (let nx = 0; nx <= half; nx++) {
        const from = 2 * (nz * (half + 1) + nx);
        const to = (2 * half + 8) * nz + 2 * nx - (nx & 3);
        table[to] = modes[from];
        table[to + 4] = modes[from + 1];
      }
    }
    this.#modes = modes;
  }
}

export const openCpuWakeStore = (size: number): CpuWakeStore => new CpuWakeStore(size);

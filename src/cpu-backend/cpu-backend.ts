/** The backend that runs everywhere: WebAssembly SIMD, on the calling thread. */
import { simdPort } from "../fft/simd.js";
import { BUILDS, type KernelBuild, relaxedBuild } from "../fft/simd-kernels.js";
import type { Backend, FieldView, Resources, Simulation } from "../ocean/backend.js";
import { requireModes, requireSizes } from "../ocean/backend-arguments.js";
import { copyFields } from "../ocean/field-view.js";
import type { Fields } from "../spectrum/fields.js";
import type { Modes } from "../spectrum/modes.js";
import { Cascade } from "./cascade.js";

export interface CpuBackendOptions {
  /** What it stores and computes in. f64 takes twice the time and memory. Default `"f32"`. */
  readonly precision?: "f32" | "f64";
  /**
   * Lets f32 use relaxed SIMD where the runtime has it. That is faster, but its last bits differ
   * from one processor to another. Default false.
   */
  readonly relaxedSimd?: boolean;
}

/**
 * A simulation whose every call has finished when it returns, with one exception. When new modes
 * are stepped to the time that the old ones had reached, as in `configure`, the work waits for a
 * `view` or a `read`, since the next frame's step usually comes first and replaces it.
 */
export interface CpuSimulation extends Simulation {
  read(slot: number, reuse?: Fields): Fields;
  view(slot: number): FieldView;
  resources(): Resources;
}

export interface CpuBackend extends Backend<CpuSimulation> {
  readonly transform: (spectrum: Float64Array, size: number) => Float32Array | Float64Array;
  createSimulation(sizes: readonly number[]): CpuSimulation;
}

const backends: Record<string, CpuBackend> = {};

/** The CPU backend. Each build of the kernels has one, so a pass of the gate is remembered across calls. */
export function cpuBackend({
  precision = "f32",
  relaxedSimd = false,
}: CpuBackendOptions = {}): CpuBackend {
  if (precision !== "f32" && precision !== "f64") {
    throw new RangeError(`precision must be "f32" or "f64", got ${JSON.stringify(precision)}.`);
  }
  if (typeof relaxedSimd !== "boolean") {
    throw new RangeError(`relaxedSimd must be true or false, got ${JSON.stringify(relaxedSimd)}.`);
  }
  return cpuBackendOf((relaxedSimd && precision === "f32" && relaxedBuild()) || BUILDS[precision]);
}

/** The same, for a caller that must not bundle every build of the kernels. */
export function cpuBackendOf(build: KernelBuild): CpuBackend {
  const { precision, vectors } = build;
  backends[vectors] ??= Object.freeze({
    name: "cpu",
    precision,
    description: `WebAssembly SIMD, ${vectors}`,
    transform: simdPort(build),
    createSimulation: (sizes: readonly number[]) => new SimdSimulation(build, sizes),
  });
  return backends[vectors];
}

class SimdSimulation implements CpuSimulation {
  #cascades: Cascade[] | undefined;
  readonly #bytes: number;
  /** The time in s of the last step, and whether a slot has been loaded since. */
  #time: number | undefined;
  #isReloaded = false;
  /** The time in s of the step that each cascade has put off. */
  readonly #owed = new Map<Cascade, number>();
  /** Modes that came while a step was owed. They wait, since that step is of the old ones. */
  readonly #waiting = new Map<Cascade, Modes>();

  constructor(build: KernelBuild, sizes: readonly number[]) {
    requireSizes(sizes);
    this.#cascades = [];
    try {
      for (const size of sizes) this.#cascades.push(new Cascade(build, size));
    } catch (error) {
      this.destroy();
      throw error;
    }
    this.#bytes = this.#cascades.reduce((sum, { block }) => sum + block.bytes, 0);
  }

  load(slot: number, modes: Modes): void {
    const cascade = this.#cascade(slot);
    requireModes(modes, cascade.view.size);
    if (this.#owed.has(cascade) || this.#waiting.has(cascade)) this.#waiting.set(cascade, modes);
    else cascade.load(modes);
    this.#isReloaded = true;
  }

  step(time: number, slot?: number): void {
    if (!Number.isFinite(time)) throw new RangeError(`time must be finite, in s, got ${time}.`);
    const isPutOff = slot === undefined && this.#isReloaded && time === this.#time;
    for (const cascade of slot === undefined ? this.#live() : [this.#cascade(slot)]) {
      const modes = this.#waiting.get(cascade);
      if (modes) cascade.load(modes);
      this.#waiting.delete(cascade);
      this.#owed.delete(cascade);
      if (isPutOff) this.#owed.set(cascade, time);
      else cascade.step(time);
    }
    this.#time = time;
    this.#isReloaded = false;
  }

  read(slot: number, reuse?: Fields): Fields {
    return copyFields(this.view(slot), reuse);
  }

  view(slot: number): FieldView {
    const cascade = this.#cascade(slot);
    const time = this.#owed.get(cascade);
    this.#owed.delete(cascade);
    if (time !== undefined) cascade.step(time);
    return cascade.view;
  }

  resources(): Resources {
    return {
      liveBytes: this.#cascades ? this.#bytes : 0,
      peakBytes: this.#bytes,
      dispatchesPerStep: this.#cascades?.length ?? 0,
    };
  }

  destroy(): void {
    for (const { block } of this.#cascades ?? []) block.release();
    this.#cascades = undefined;
    this.#owed.clear();
    this.#waiting.clear();
  }

  #live(): readonly Cascade[] {
    if (!this.#cascades) throw new Error("This simulation has been destroyed.");
    return this.#cascades;
  }

  #cascade(slot: number): Cascade {
    const cascades = this.#live();
    if (!cascades[slot]) {
      throw new RangeError(
        `slot must be a whole number from 0 to ${cascades.length - 1}, got ${slot}.`,
      );
    }
    return cascades[slot];
  }
}

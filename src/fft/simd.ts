/** The transform of `port.ts` in WebAssembly SIMD. */
import { weakSlot } from "../spectrum/weak-slot.js";
import {
  createKernels,
  type KernelBuild,
  REALS,
  type Reals,
  type SimdPrecision,
} from "./simd-kernels.js";

/** A grid in kernel memory, and the transform that works on it in place. */
export class SimdTransform {
  readonly size: number;
  /** Views of the grid, each as N pairs of re, im. */
  readonly rows: readonly Reals[];
  /** Transforms the grid. */
  readonly run: () => void;
  readonly #precision: SimdPrecision;
  readonly #wideRow: Float64Array;
  readonly #narrowRow: (z: number) => void;

  constructor(build: KernelBuild, size: number) {
    const { precision } = build;
    const { kernels, block } = createKernels("layOutTransform", build, size);
    kernels.planRows();
    const grid = new REALS[precision](block.memory.buffer, kernels.gridAddress());
    const stride = kernels.gridStride();
    this.size = size;
    this.run = kernels.transform;
    this.#precision = precision;
    this.#wideRow = new Float64Array(block.memory.buffer, kernels.wideRowAddress(), 2 * size);
    this.#narrowRow = kernels.narrowRow;
    this.rows = Array.from({ length: size }, (_, z) =>
      grid.subarray(z * stride, z * stride + 2 * size),
    );
  }

  /** Copies a centred spectrum into the grid. */
  write(spectrum: Reals): void {
    const width = 2 * this.size;
    if (spectrum.length !== width * this.size) {
      throw new RangeError(
        `spectrum must hold 2·${this.size}² = ${width * this.size} numbers, got ${spectrum.length}.`,
      );
    }
    const isNarrowed = this.#precision === "f32" && spectrum instanceof Float64Array;
    this.rows.forEach((row, z) => {
      (isNarrowed ? this.#wideRow : row).set(spectrum.subarray(z * width, (z + 1) * width));
      if (isNarrowed) this.#narrowRow(z);
    });
  }

  /** A copy of the grid. */
  read(): Reals {
    const field = new REALS[this.#precision](2 * this.size * this.size);
    this.rows.forEach((row, z) => {
      field.set(row, z * row.length);
    });
    return field;
  }
}

/** A `Port` that leaves its input alone and returns a new array. */
export function simdPort(build: KernelBuild): (spectrum: Reals, size: number) => Reals {
  // Held weakly: a gate's one large transform should not pin its grid for good.
  const last = weakSlot<SimdTransform>();
  return (spectrum, size) => {
    const slot = last();
    if (slot.value?.size !== size) slot.value = new SimdTransform(build, size);
    const transform = slot.value;
    transform.write(spectrum);
    transform.run();
    return transform.read();
  };
}

/** The host's side of the WebAssembly kernels in `assembly/`. */
import { GRID_SIZES } from "../spectrum/modes.js";
import { F32_BINARY, F64_BINARY, RELAXED_BINARY } from "./simd-binaries.generated.js";
import {
  type Block,
  createMemory,
  FIRST_ADDRESS,
  MemoryPool,
  unsharedBlock,
} from "./simd-memory.js";

export type SimdPrecision = "f32" | "f64";

/** The kernels as compiled for one precision. */
export interface KernelBuild {
  readonly precision: SimdPrecision;
  /** Its instructions, for reports. */
  readonly vectors: string;
  /** As text, from `scripts/build-kernels.ts`. */
  readonly binary: string;
}

/** What `createOcean` needs by default. Code that names only this keeps f64 out of a bundle. */
export const F32_BUILD: KernelBuild = { precision: "f32", vectors: "f32x4", binary: F32_BINARY };

export const BUILDS: Record<SimdPrecision, KernelBuild> = {
  f32: F32_BUILD,
  f64: { precision: "f64", vectors: "f64x2", binary: F64_BINARY },
};

/** f32 with fused multiply-adds where the processor has them, or undefined if the runtime has no relaxed SIMD. */
export function relaxedBuild(): KernelBuild | undefined {
  try {
    KernelModule.of(RELAXED_BUILD);
    return RELAXED_BUILD;
  } catch (error) {
    if (error instanceof WebAssembly.CompileError) return undefined;
    throw error;
  }
}

const RELAXED_BUILD: KernelBuild = {
  precision: "f32",
  vectors: "relaxed f32x4",
  binary: RELAXED_BINARY,
};

export type Reals = Float32Array | Float64Array;

/** The array that holds each precision. */
export const REALS = { f32: Float32Array, f64: Float64Array } as const;

/** What `assembly/index.ts` exports for grids. Addresses are in bytes, and strides in reals. */
export interface Kernels {
  /** Fills the tables of the grid that has been laid out. */
  planStrips(): void;

  /** Lays a grid out from an address on, without touching memory, and returns its bytes. */
  layOutTransform(size: number, start: number): number;
  planRows(): void;
  gridAddress(): number;
  gridStride(): number;
  wideRowAddress(): number;
  narrowRow(z: number): void;
  transform(): void;

  layOutCascade(size: number, start: number): number;
  amplitudesAddress(): number;
  omegasAddress(): number;
  gainsAddress(): number;
  planeAddress(field: number): number;
  planeStride(): number;
  setPatchSize(patchSize: number): void;
  step(time: number, reach: number, driftX: number, driftZ: number, forSpline: boolean): void;
  readSpline(address: number): void;
}

/** Compiles a binary from the text that `scripts/build-kernels.ts` spells it in. */
export function compileKernels(text: string): WebAssembly.Module {
  const spellings = text.match(/~*./g) ?? [];
  const bytes = new Map(spellings.splice(0, 256).map((spelling, byte) => [spelling, byte]));
  return new WebAssembly.Module(new Uint8Array(spellings.map((one) => bytes.get(one) as number)));
}

/** One build's compiled code, and the memory that its instances share. */
export class KernelModule {
  static readonly #compiled: Record<string, KernelModule> = {};
  readonly pool = new MemoryPool();
  readonly #module: WebAssembly.Module;
  /** An instance that only says how many bytes a layout takes. */
  readonly #ruler: Kernels;

  static of({ vectors, binary }: KernelBuild): KernelModule {
    KernelModule.#compiled[vectors] ??= new KernelModule(binary);
    return KernelModule.#compiled[vectors];
  }

  private constructor(text: string) {
    this.#module = compileKernels(text);
    this.#ruler = this.instantiate<Kernels>(createMemory(0));
  }

  /** A new instance, with variables of its own. */
  instantiate<Exports>(memory: WebAssembly.Memory): Exports {
    return new WebAssembly.Instance(this.#module, { env: { memory } }).exports as Exports;
  }

  bytesFor(layout: Layout, size: number): number {
    return this.#ruler[layout](size, FIRST_ADDRESS);
  }
}

type Layout = "layOutTransform" | "layOutCascade";

/**
 * A new instance for one grid, and the block that holds the grid. Release a cascade's block after
 * use. A transform's needs no release, since a port has no end of life.
 *
 * @param size N, a power of two from 8 to 2048.
 */
export function createKernels(
  layout: Layout,
  build: KernelBuild,
  size: number,
): { kernels: Kernels; block: Block } {
  if (!GRID_SIZES.includes(size)) {
    throw new RangeError(`size must be a power of two from 8 to 2048, got ${size}.`);
  }
  const module = KernelModule.of(build);
  const bytes = module.bytesFor(layout, size);
  const block = layout === "layOutCascade" ? module.pool.allocate(bytes) : unsharedBlock(bytes);
  const kernels = module.instantiate<Kernels>(block.memory);
  kernels[layout](size, block.start);
  kernels.planStrips();
  return { kernels, block };
}

/** The host's side of `assembly/readback.ts`. Arrays pass through it in runs, which stay in the cache. */
import { READBACK_BINARY } from "../fft/simd-binaries.generated.js";
import { compileKernels } from "../fft/simd-kernels.js";
import { createMemory, FIRST_ADDRESS } from "../fft/simd-memory.js";

interface Exports {
  decodeAll(from: number, end: number, to: number): void;
  decodeLast(from: number, end: number, to: number): void;
  splitPairs(from: number, end: number, firsts: number, seconds: number): void;
  isWithin(from: number, end: number, low: number, high: number): number;
  mipShare(from: number, end: number, upper: number): number;
  squareShare(from: number, end: number): number;
  addErrors(
    sums: number,
    count: number,
    scale: number,
    isWide: boolean,
    expected: number,
    expectedStep: number,
    actual: number,
    actualStep: number,
  ): void;
}

/** Bytes in the longest run: a row of 2048 texels in f32. */
const RUN = 16 * 2048;

/** The addresses of a run, and of two more that go with it. */
export const INPUT = FIRST_ADDRESS;
export const FIRST_PART = INPUT + RUN;
export const SECOND_PART = FIRST_PART + RUN;

/** Bytes for some rows of a plane. There is room for two, from `INPUT` on, and then for `addErrors`' sums. */
export const PLANE_ROOM = 3 * RUN;
export const SUMS = INPUT + 2 * PLANE_ROOM;

export class ReadbackKernels {
  readonly exports: Exports;
  /** The four numbers at `SUMS`. */
  readonly sums: Float64Array;
  readonly #bytes: Uint8Array;
  readonly #floats: Float32Array;

  constructor() {
    const memory = createMemory(2 * PLANE_ROOM + 32);
    const instance = new WebAssembly.Instance(compileKernels(READBACK_BINARY), { env: { memory } });
    this.exports = instance.exports as unknown as Exports;
    this.sums = new Float64Array(memory.buffer, SUMS, 4);
    this.#bytes = new Uint8Array(memory.buffer);
    this.#floats = new Float32Array(memory.buffer);
  }

  /** Copies numbers in, and gives the address of their end. */
  write(address: number, { buffer, byteOffset, byteLength }: ArrayBufferView): number {
    this.#bytes.set(new Uint8Array(buffer, byteOffset, byteLength), address);
    return address + byteLength;
  }

  /** A view of some numbers, which the next run overwrites. */
  read(address: number, count: number): Float32Array {
    return this.#floats.subarray(address / 4, address / 4 + count);
  }

  /** Copies each run of some bytes to `INPUT`, and calls `work` with its offset and its length. */
  eachRun(bytes: Uint8Array, work: (offset: number, length: number) => void): void {
    for (let offset = 0; offset < bytes.length; offset += RUN) {
      const run = bytes.subarray(offset, offset + RUN);
      this.#bytes.set(run, INPUT);
      work(offset, run.length);
    }
  }
}

let kernels: ReadbackKernels | null | undefined;

/** They only save time. A page that forbids WebAssembly gets null, and runs its sea all the same. */
export function readbackKernels(): ReadbackKernels | null {
  if (kernels !== undefined) return kernels;
  try {
    kernels = new ReadbackKernels();
  } catch {
    kernels = null;
  }
  return kernels;
}

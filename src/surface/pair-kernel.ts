/** The host's side of `assembly/pairs.ts`: one instance, and the arrays that lie in its memory. */
import { instantiate } from "../fft/simd-kernels.js";

interface Exports {
  readonly memory: WebAssembly.Memory;
  heapStart(): number;
  sumPairs(...addressesAndValues: number[]): void;
}

const PAGE = 65536;
const CACHE_LINE = 64;

export class PairKernel {
  readonly #exports = instantiate("f64") as unknown as Exports;
  readonly sumPairs = this.#exports.sumPairs;
  #next = 0;

  /** The bytes that it holds. */
  get bytes(): number {
    return this.#exports.memory.buffer.byteLength;
  }

  /** Forgets every array, and makes room for this many new ones, of this many bytes in all. */
  reset(arrays: number, bytes: number): void {
    this.#next = this.#exports.heapStart();
    const lacking = this.#next + arrays * CACHE_LINE + bytes - this.bytes;
    if (lacking > 0) this.#exports.memory.grow(Math.ceil(lacking / PAGE));
  }

  /** An array in the kernel's memory, not cleared. Its address is its `byteOffset`. */
  reals(length: number): Float64Array {
    return new Float64Array(this.#exports.memory.buffer, this.#take(8 * length), length);
  }

  /** A copy of whole numbers in the kernel's memory. */
  integers(values: ArrayLike<number>): Int32Array {
    const { length } = values;
    const array = new Int32Array(this.#exports.memory.buffer, this.#take(4 * length), length);
    array.set(values);
    return array;
  }

  #take(bytes: number): number {
    const start = Math.ceil(this.#next / CACHE_LINE) * CACHE_LINE;
    this.#next = start + bytes;
    return start;
  }
}

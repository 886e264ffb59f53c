/**
 * A 2D transform is two passes of 1D transforms along lines. A pass says where its points come
 * from and where they go; a kernel (workgroup.ts or stockham.ts) supplies the transform between:
 *
 *     out[j] = Σn in[n] exp(+2πi n j / N)        for modes n from −N/2 to N/2 − 1
 */
import type { Ledger } from "../ledger.js";
import type { Binding } from "../pipelines.js";
import type { Dispatcher } from "../recorder.js";

export interface LinePass {
  readonly name: string;
  /** N, the points in a line. */
  readonly size: number;
  /** The signals in a line. They are transformed together, and share indices and twiddles. */
  readonly lanes: number;
  /** A layer has this many parts, each of N/2 lines. */
  readonly parts: number;
  /** How many neighbouring lines should run side by side, so that memory moves in whole blocks. */
  readonly neighbours: number;
  /** How many bindings `code` declares, from 0 up. */
  readonly bindings: number;
  /**
   * WGSL that may use `complexCode`, and defines:
   *
   *     fn lines_needed(layer: u32) -> u32        later lines may be skipped
   *     fn begin(layer: u32, part: u32, line: u32)
   *     fn load(distance: i32, side: i32) -> Point           mode side·distance, with side ±1
   *     fn store_point(index: u32, point: Point)
   */
  readonly code: string;
  /**
   * Whether `code` also defines these. A kernel asks once, after all its stores: a branch among
   * them would slow every step.
   *
   *     fn inspecting() -> bool
   *     fn inspect(index: u32, point: Point)
   */
  readonly inspects?: boolean;
  /**
   * Whether `code` also defines this: the distance beyond which `load` gives zeros.
   *
   *     fn reach(layer: u32) -> i32
   */
  readonly isBanded?: boolean;
  /**
   * Whether `code` also defines this. The workgroup kernel then transforms a line twice, with this
   * between, and so spares a round trip through memory. The other kernel does not take such a pass.
   *
   *     fn between(index: u32, point: Point) -> Point
   */
  readonly isDouble?: boolean;
  /** Whether the last layer should run first, so that the next pass finds layer 0 in the cache. */
  readonly isReversed?: boolean;
  /** The points that a thread of the fast kernel should hold: 4, 8 or 16. Default 8. */
  readonly points?: number;
  /**
   * Work on the results of two neighbouring lines, which a kernel does if it has both at hand. The
   * code's bindings follow the pass's own. It defines the first four of these, and may call the last:
   *
   *     fn offer(point: Point) -> vec2u                  to the neighbour, at the same index
   *     fn summary_of(point: Point, offered: vec2u) -> vec2u
   *     fn store_half(index: u32)                        for each index under N/2 of each line
   *     fn store_quarter(index: u32)                     for each index under N/4 of the two
   *     fn summary_at(other: u32, index: u32) -> vec2u   of this line (0), or of its neighbour (1)
   */
  readonly summary?: { readonly bindings: number; readonly code: string };
}

/** Records a pass over the first `layers` layers. Lines from `lines` on may be skipped. */
export type RunLines = (recorder: Dispatcher, layers: number, lines: number) => void;

/** A compiled pass. */
export interface LineKernel {
  /** Whether it runs the pass's `summary`, and so needs its resources too. */
  readonly summarises: boolean;
  /** Allocates what it needs for up to `layers` layers. */
  bind(ledger: Ledger, resources: readonly Binding[], layers: number): RunLines;
}

export type CompileLines = (device: GPUDevice, pass: LinePass) => Promise<LineKernel>;

/** The constants and complex arithmetic that a pass and its kernel share. */
export function complexCode({ size, lanes }: LinePass): string {
  return /* wgsl */ `
const N = ${size}u;

// One complex number in each lane.
alias Point = array<vec2f, ${lanes}>;

fn times_i(p: vec2f) -> vec2f {
  return vec2f(-p.y, p.x);
}

fn product(a: vec2f, b: vec2f) -> vec2f {
  return a * b.x + times_i(a) * b.y;
}
`;
}

/**
 * The twiddles of a radix-2 transform, made in f64 because WGSL's `sin` may be off by 2⁻¹¹. A stage
 * joins two transforms of length `span`, and its entry span + k is exp(πi k / span), for k < span.
 */
export function twiddleTable(size: number): Float32Array<ArrayBuffer> {
  const table = new Float32Array(2 * size);
  for (let span = 1; span < size; span *= 2) {
    for (let k = 0; k < span; k++) {
      table[2 * (span + k)] = Math.cos((Math.PI * k) / span);
      table[2 * (span + k) + 1] = Math.sin((Math.PI * k) / span);
    }
  }
  return table;
}

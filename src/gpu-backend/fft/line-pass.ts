/**
 * A 2D transform is two passes of 1D transforms along lines. A pass says where its points come
 * from and where they go; a kernel (workgroup.ts or stockham.ts) supplies the transform between:
 *
 *     out[j] = Σn in[n] exp(+2πi n j / N)
 */
import type { Ledger } from "../ledger.js";
import type { Binding } from "../pipelines.js";
import type { Dispatcher } from "../recorder.js";

export interface LinePass {
  readonly name: string;
  /** N, the points in a line. */
  readonly size: number;
  /** The signals in a line. They are transformed together, and share indices and twiddles. */
  readonly lanes: 2 | 3;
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
   *     fn load(index: u32) -> Point
   *     fn store(index: u32, low: Point, high: Point)        points index and index + N/2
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
}

/** Records a pass over the first `layers` layers. Lines from `lines` on may be skipped. */
export type RunLines = (recorder: Dispatcher, layers: number, lines: number) => void;

/** A compiled pass. Given its resources, it allocates what it needs for up to `layers` layers. */
export type LineKernel = (
  ledger: Ledger,
  resources: readonly Binding[],
  layers: number,
) => RunLines;

export type CompileLines = (device: GPUDevice, pass: LinePass) => Promise<LineKernel>;

/** The constants and complex arithmetic that a pass and its kernel share. */
export function complexCode({ size, lanes }: LinePass): string {
  return /* wgsl */ `
const N = ${size}u;
alias Lanes = vec${lanes}f;

// One complex number in each lane: [0] holds the real parts and [1] the imaginary parts.
alias Point = mat2x${lanes}f;

fn times_i(p: Point) -> Point {
  return Point(-p[1], p[0]);
}

// Multiplies every lane by the complex number w.
fn times(p: Point, w: vec2f) -> Point {
  return Point(p[0] * w.x - p[1] * w.y, p[0] * w.y + p[1] * w.x);
}
`;
}

/**
 * The twiddles of a Stockham transform, made in f64 because WGSL's `sin` may be off by 2⁻¹¹.
 * A stage of radix r joins r transforms of length `span`; its entry m·span + k is
 * exp(2πi m k / (r·span)), for 0 < m < r and k < span.
 */
export function twiddleTable(size: number, radices: readonly number[]): Float32Array<ArrayBuffer> {
  const table = new Float32Array(2 * size);
  let span = 1;
  for (const radix of radices) {
    for (let entry = span; entry < radix * span; entry++) {
      const angle = (2 * Math.PI * Math.floor(entry / span) * (entry % span)) / (radix * span);
      table[2 * entry] = Math.cos(angle);
      table[2 * entry + 1] = Math.sin(angle);
    }
    span *= radix;
  }
  return table;
}

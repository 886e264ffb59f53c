/**
 * A wake's step in WGSL, as `wake/step.ts` states it, in three dispatches.
 *
 * The kernels have only the inverse transform. Two of those give a line back reversed and N times
 * as large, and ω is the same for ±k. So each pass transforms twice, and stores in reverse. Between
 * steps ζ is kept transformed along x, which the row pass has at hand.
 */
import { WAKE_LEVELS } from "../../wake/step.js";
import type { LinePass } from "../fft/line-pass.js";
import { unroll } from "../pipelines.js";
import { PHASE_CODE } from "../step/phase.js";
import { mergeCode } from "../tile-means.js";

export const stepCode = (size: number) => /* wgsl */ `
struct Step {
  dt: f32,
  cell: f32,
  kept: f32,
  spread: f32,
  gain: f32,
  onset: f32,
  newer: u32, // Which of the two planes of foam is written.
  edges: array<f32, ${4 * size}>,
}

@group(0) @binding(0) var<storage> wake: Step;

fn absorb(at: vec2u) -> f32 { return wake.edges[at.x] * wake.edges[N + at.y]; }
fn fade(at: vec2u) -> f32 { return wake.edges[2 * N + at.x] * wake.edges[3 * N + at.y]; }
`;

/** What both passes of transforms share. `stored` is a point's place in `spectra`. */
const linesCode = (size: number, stored: string) => /* wgsl */ `${stepCode(size)}
@group(0) @binding(1) var<storage, read_write> spectra: array<vec2f>;

var<private> own_line: u32;

fn lines_needed(layer: u32) -> u32 { return N / 2; }
fn begin(layer: u32, part: u32, line: u32) { own_line = part * (N / 2) + line; }
fn stored(index: u32) -> u32 { return ${stored}; }
fn reversed(index: u32) -> u32 { return (N - index) % N; }

fn load(distance: i32, side: i32) -> Point {
  return Point(spectra[stored(u32(side * distance) % N)]);
}

fn store_point(index: u32, point: Point) {
  spectra[stored(reversed(index))] = point[0];
}
`;

/** Down each column: to modes, which are turned, damped and divided by N², and back. */
export function columnPass(size: number): LinePass {
  const code = /* wgsl */ `${linesCode(size, "index * N + own_line")}${PHASE_CODE}
@group(0) @binding(2) var<storage> modes: array<vec2f>;

fn between(index: u32, point: Point) -> Point {
  let mode = modes[min(index, N - index) * (N / 2 + 1) + min(own_line, N - own_line)];
  let turn = phasor(0u - (u32(fract(mode.x * wake.dt) * 0x1p31f) << 1));
  return Point(product(point[0], turn) / (f32(N * N) * (1 + mode.y * wake.dt)));
}
`;
  return { ...doublePass(size, "columns"), neighbours: 4, bindings: 3, code };
}

/** Along each row: to cells, which gain their sources and are absorbed at the edges, and back. */
export function rowPass(size: number): LinePass {
  const code = /* wgsl */ `${linesCode(size, "own_line * N + index")}
@group(0) @binding(2) var<storage> sources: array<vec2f>;
@group(0) @binding(3) var<storage, read_write> field: array<vec2f>;

fn between(index: u32, point: Point) -> Point {
  let x = reversed(index);
  let value = absorb(vec2u(x, own_line)) * (point[0] + vec2f(sources[stored(x)].x, 0));
  field[stored(x)] = value;
  return Point(value);
}
`;
  return { ...doublePass(size, "rows"), neighbours: 1, bindings: 4, code };
}

/** The passes are small and wait on latency, so each line has many threads and one lane. */
function doublePass(size: number, name: string) {
  return { name: `${size}² wake ${name}`, size, lanes: 1, parts: 2, points: 8, isDouble: true };
}

/** The cells along each side of a workgroup, which reduces them to one texel of the last level. */
export const TILE = 2 ** (WAKE_LEVELS - 1);

/** Steps the foam, and writes every level of the texture. */
export function textureCode(size: number): string {
  const declare = (level: number) =>
    `@group(0) @binding(${4 + level}) var level${level}: texture_storage_2d<rgba16float, write>;`;
  const reduce = (level: number) => /* wgsl */ `workgroupBarrier();
  if all(local.xy % ${2 ** level} == vec2u()) {
    textureStore(level${level}, id.xy / ${2 ** level}, merge(local.xy, ${2 ** (level - 1)}));
  }`;
  return /* wgsl */ `
const N = ${size}u;
${stepCode(size)}
@group(0) @binding(1) var<storage> sources: array<vec2f>;
@group(0) @binding(2) var<storage> field: array<vec2f>;
@group(0) @binding(3) var<storage, read_write> foam: array<array<f32, N * N>, 2>;
${unroll(WAKE_LEVELS, declare, "\n")}
${mergeCode(TILE)}

fn index_of(at: vec2u) -> u32 { return at.y * N + at.x; }

// The height and the old foam, a step away from a cell.
fn neighbour(cell: vec2u, x: i32, z: i32) -> vec2f {
  let at = vec2u(vec2i(cell) + vec2i(x, z)) % N;
  return vec2f(fade(at) * field[index_of(at)].x, foam[1 - wake.newer][index_of(at)]);
}

@compute @workgroup_size(${TILE}, ${TILE})
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_id) local: vec3u) {
  let own = neighbour(id.xy, 0, 0);
  let left = neighbour(id.xy, -1, 0);
  let right = neighbour(id.xy, 1, 0);
  let before = neighbour(id.xy, 0, -1);
  let after = neighbour(id.xy, 0, 1);
  let slope = vec2f(right.x - left.x, after.x - before.x) / (2 * wake.cell);
  let spread = own.y + wake.spread * (left.y + right.y + before.y + after.y - 4 * own.y);
  let made = sources[index_of(id.xy)].y + wake.gain * max(0, dot(slope, slope) - wake.onset);
  let amount = min(1, absorb(id.xy) * (wake.kept * spread + made));
  foam[wake.newer][index_of(id.xy)] = amount;
  tile[local.y][local.x] = vec4f(own.x, slope, amount);
  textureStore(level0, id.xy, tile[local.y][local.x]);
  ${unroll(WAKE_LEVELS - 1, (above) => reduce(above + 1))}
}
`;
}

/**
 * The fast kernel: a whole Stockham transform in one dispatch. Each thread keeps a few points in
 * registers, and between stages the threads of a line trade them through workgroup memory.
 */
import { GpuError } from "../errors.js";
import { bind, compile, unroll } from "../pipelines.js";
import { BUFFER } from "../usage.js";
import { JOIN_CODE, planStages, type Stage } from "./butterflies.js";
import { type CompileLines, complexCode, type LinePass, twiddleTable } from "./line-pass.js";

/** How a pass is spread over a workgroup. */
interface Shape {
  /** The points that a thread holds, which is also the largest radix. */
  readonly points: number;
  /** The lines in a workgroup. */
  readonly lines: number;
  /** How many of them have their threads interleaved. */
  readonly neighbours: number;
  /**
   * Whether a spare slot follows each thread's points in workgroup memory. That needs room. With only
   * four points it would also make consecutive reads wrap round the banks, and collide.
   */
  readonly isPadded: boolean;
  /**
   * Whether a pass is so small that it waits on latency, with registers and workgroup memory to
   * spare. It then loads all its twiddles first, and trades through two buffers in turn.
   */
  readonly isSmall: boolean;
}

/** Smaller workgroups leave part of a GPU's widest wave idle. */
const FEWEST_THREADS = 64;

/** Larger workgroups wait longer at barriers, which only a second line's whole blocks repay. */
const MOST_THREADS = 256;

/** Lanes cross workgroup memory one at a time, as a vec2u. */
const EXCHANGED_BYTES = 8;

/** How many such slots span all 32 banks of workgroup memory. */
const BANK_SLOTS = 16;

function chooseShape(
  { size, neighbours, points = 8 }: LinePass,
  limits: GPUSupportedLimits,
): Shape {
  const threads = size / points;
  const roomFor = limits.maxComputeWorkgroupStorageSize / (size * EXCHANGED_BYTES);
  const fitting = Math.min(
    Math.min(limits.maxComputeInvocationsPerWorkgroup, limits.maxComputeWorkgroupSizeX) / threads,
    roomFor,
  );
  if (fitting < 1) {
    throw new GpuError(
      "limit",
      `This device's workgroups are too small for a transform of size ${size}. ` +
        'Use a lower resolution, or webgpuBackend(device, { kernel: "global" }).',
    );
  }
  const sideBySide = Math.min(neighbours, Math.max(2, MOST_THREADS / threads));
  const wanted = Math.min(Math.max(sideBySide, FEWEST_THREADS / threads), size / 2);
  const lines = Math.min(wanted, 2 ** Math.floor(Math.log2(fitting)));
  const padded = lines * (1 + 1 / points);
  return {
    points,
    lines,
    neighbours: Math.min(neighbours, lines),
    isPadded: points >= 8 && padded <= roomFor,
    isSmall: size <= 256 && 2 * padded <= roomFor,
  };
}

/** The WGSL of each pass and shape. Writing it takes longer than a small transform does. */
const written = new Map<string, string>();

export const compileWorkgroupLines: CompileLines = async (device, whole) => {
  const shape = chooseShape(whole, device.limits);
  const summary = shape.neighbours === 2 && shape.points >= 8 ? whole.summary : undefined;
  const pass = { ...whole, summary };
  const key = JSON.stringify([pass, shape]);
  const code = written.get(key) ?? kernelCode(pass, shape);
  written.set(key, code);
  const pipeline = await compile(device, pass.name, code);
  return {
    summarises: summary !== undefined,
    bind(ledger, resources) {
      const table = twiddleTable(pass.size);
      const twiddles = ledger.filled(`${pass.name} twiddles`, table, BUFFER.STORAGE);
      const kernel = bind(device, pipeline, [...resources, twiddles]);
      return (recorder, layers, lines) =>
        recorder.dispatch(kernel, pass.parts, Math.ceil(lines / shape.lines), layers);
    },
  };
};

/** The place in its line of a thread's point m. */
const index = (m: number) => `thread + ${m} * THREADS`;

function kernelCode(pass: LinePass, shape: Shape): string {
  const { points, lines, neighbours, isPadded, isSmall } = shape;
  const [first, ...later] = planStages(pass.size, points, pass.lanes);
  const stages = later.map((stage, index) => stageCode(shape, stage, index));
  const transform = [...first.butterflies, ...stages].join("\n  ");
  const again = `${unroll(points, (m) => `held[${m}] = between(${index(m)}, held[${m}]);`)}
  workgroupBarrier();
  { ${transform} }`;
  const inspection = `if inspecting() {
    ${unroll(points, (m) => `inspect(${index(m)}, held[${m}]);`, "\n    ")}
  }`;
  const spread = isPadded
    ? "index + index / POINTS"
    : `index ^ (index / POINTS % ${Math.ceil(BANK_SLOTS / neighbours)})`;
  return /* wgsl */ `${complexCode(pass)}${pass.code}${JOIN_CODE}
const POINTS = ${points}u;
const THREADS = N / POINTS;
const LINES = ${lines}u;
const NEIGHBOURS = ${neighbours}u;
const LINE_SLOTS = ${isPadded ? "N + THREADS" : "N"};

@group(0) @binding(${pass.bindings + (pass.summary?.bindings ?? 0)}) var<storage> twiddles: array<vec2f, N>;

// Before and after each stage, held[m] is point (thread + m * THREADS) of the line.
var<private> held: array<Point, POINTS>;
var<private> home: u32;
var<workgroup> traded: array<array<vec2u, LINE_SLOTS * LINES>, ${isSmall ? 2 : 1}>;

// This spreads both strided writes and consecutive reads over all the memory banks.
fn slot(index: u32) -> u32 {
  return (${spread}) * NEIGHBOURS + home;
}
${pass.summary ? SUMMARY_AT + pass.summary.code : ""}

@compute @workgroup_size(THREADS * LINES)
fn main(
  @builtin(workgroup_id) group: vec3u,
  @builtin(local_invocation_index) local: u32,
  ${pass.isReversed ? "@builtin(num_workgroups) groups: vec3u," : ""}
) {
  let layer = ${pass.isReversed ? "groups.z - 1 - group.z" : "group.z"};
  _ = &twiddles;
  let thread = local / NEIGHBOURS % THREADS;
  let bundle = local / (NEIGHBOURS * THREADS) % (LINES / NEIGHBOURS) * NEIGHBOURS;
  home = bundle * LINE_SLOTS + local % NEIGHBOURS;
  ${isSmall ? later.map(({ twiddles }) => twiddles).join("\n  ") : ""}
  if group.y * LINES >= lines_needed(layer) { return; }
  begin(layer, group.x, group.y * LINES + bundle + local % NEIGHBOURS);
  ${loadCode(pass, points)}
  ${transform}
  ${pass.isDouble ? again : ""}
  ${unroll(points, (m) => `store_point(${index(m)}, held[${m}]);`)}
  ${pass.inspects ? inspection : ""}
  ${pass.summary ? summaryCode(shape) : ""}
}
`;
}

/** A stage after the first, with the exchange before it. */
function stageCode(shape: Shape, { span, twiddles, butterflies }: Stage, index: number): string {
  const exchanges = butterflies.map((_, lane) =>
    exchangeCode(shape, span / shape.points, lane, index * butterflies.length + lane),
  );
  // Twiddles are asked for before an exchange, so that they arrive while it waits at its barriers.
  const first = shape.isSmall ? "" : twiddles;
  if (shape.points >= 8) return [first, ...exchanges, ...butterflies].join("\n  ");
  // A thread with few points would wait on each lane, so it works on one while the next arrives.
  const woven = butterflies.flatMap((own, lane) => [exchanges[lane + 1] ?? "", own]);
  return [first, exchanges[0], ...woven].join("\n  ");
}

/** A band within the first eighth of the modes needs a quarter of the loads. The rest stay zero. */
function loadCode({ isBanded }: LinePass, points: number): string {
  const load = (m: number) =>
    m < points / 2
      ? `held[${m}] = load(i32(${index(m)}), 1);`
      : `held[${m}] = load(i32(N - (${index(m)})), -1);`;
  if (!isBanded) return unroll(points, load);
  return /* wgsl */ `if reach(layer) < i32(N / 8) {
    ${unroll(Math.ceil(points / 8), (m) => `${load(m)} ${load(points - 1 - m)}`, "\n    ")}
  } else {
    ${unroll(points, load, "\n    ")}
  }`;
}

/** `slot(start + offset)`. With padding the offset stays a constant, which costs no arithmetic. */
function slotCode({ isPadded }: Shape, start: string, offset: string): string {
  return isPadded
    ? `slot(${start}) + (${offset} + ${offset} / POINTS) * NEIGHBOURS`
    : `slot(${start} + ${offset})`;
}

/**
 * Moves one lane of a stage's outputs to the threads that need them next.
 *
 * @param span That stage's.
 * @param turn How many exchanges came before.
 */
function exchangeCode(shape: Shape, span: number, lane: number, turn: number): string {
  const { points, isSmall } = shape;
  const buffer = `traded[${isSmall ? turn % 2 : 0}]`;
  const to = (m: number) => `${buffer}[${slotCode(shape, "first", `${m * span}`)}]`;
  const from = (m: number) => `${buffer}[${slotCode(shape, "thread", `${m} * THREADS`)}]`;
  return /* wgsl */ `{
    let first = thread / ${span} * ${span * points} + thread % ${span};
    ${isSmall || turn === 0 ? "" : "workgroupBarrier();"}
    ${unroll(points, (m) => `${to(m)} = bitcast<vec2u>(held[${m}][${lane}]);`, "\n    ")}
    workgroupBarrier();
    ${unroll(points, (m) => `held[${m}][${lane}] = bitcast<vec2f>(${from(m)});`, "\n    ")}
  }`;
}

const SUMMARY_AT = /* wgsl */ `
fn summary_at(other: u32, index: u32) -> vec2u {
  return traded[0][slot(index) ^ other ^ 1];
}`;

/** A summary replaces the neighbour's offer, which no other thread reads, so that needs no barrier. */
function summaryCode({ points }: Shape): string {
  const theirs = (m: number) => `traded[0][slot(${index(m)}) ^ 1]`;
  return /* wgsl */ `workgroupBarrier();
  ${unroll(points, (m) => `traded[0][slot(${index(m)})] = offer(held[${m}]);`)}
  workgroupBarrier();
  ${unroll(points, (m) => `${theirs(m)} = summary_of(held[${m}], ${theirs(m)});`)}
  workgroupBarrier();
  ${unroll(points / 2, (m) => `store_half(${index(m)});`)}
  ${unroll(points / 8, (m) => `store_quarter(${index(2 * m)} + local % 2 * THREADS);`)}`;
}

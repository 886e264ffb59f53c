/**
 * The fast kernel: a whole Stockham transform in one dispatch. Each thread keeps a few points in
 * registers, and between stages the threads of a line trade them through workgroup memory.
 */
import { GpuError } from "../errors.js";
import { bind, compile, unroll } from "../pipelines.js";
import { BUFFER } from "../usage.js";
import { type CompileLines, complexCode, type LinePass, twiddleTable } from "./line-pass.js";

/** How a pass is spread over a workgroup. */
interface Shape {
  /** The points that a thread holds, which is also the largest radix. */
  readonly points: number;
  /** The lines in a workgroup. */
  readonly lines: number;
  /** How many of them have their threads interleaved. */
  readonly neighbours: number;
}

/** Smaller workgroups leave part of a GPU's widest wave idle. */
const FEWEST_THREADS = 64;

/** Larger workgroups wait longer at barriers, which only a second line's whole blocks repay. */
const MOST_THREADS = 256;

/** Lanes cross workgroup memory one at a time, as a vec2f. */
const EXCHANGED_BYTES = 8;

/** How many vec2f slots span all 32 banks of workgroup memory. */
const BANK_SLOTS = 16;

function chooseShape({ size, neighbours }: LinePass, limits: GPUSupportedLimits): Shape {
  const points = 8;
  const threads = size / points;
  const fitting = Math.min(
    Math.min(limits.maxComputeInvocationsPerWorkgroup, limits.maxComputeWorkgroupSizeX) / threads,
    limits.maxComputeWorkgroupStorageSize / (size * EXCHANGED_BYTES),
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
  return { points, lines, neighbours: Math.min(neighbours, lines) };
}

export const compileWorkgroupLines: CompileLines = async (device, pass) => {
  const shape = chooseShape(pass, device.limits);
  const radices: number[] = [];
  for (let left = pass.size; left > 1; left /= shape.points) {
    radices.push(Math.min(left, shape.points));
  }
  const pipeline = await compile(device, pass.name, kernelCode(pass, shape, radices));
  return (ledger, resources) => {
    const table = twiddleTable(pass.size, radices);
    const twiddles = ledger.filled(`${pass.name} twiddles`, table, BUFFER.STORAGE);
    const kernel = bind(device, pipeline, [...resources, twiddles]);
    return (recorder, layers, lines) =>
      recorder.dispatch(kernel, pass.parts, Math.ceil(lines / shape.lines), layers);
  };
};

function kernelCode(pass: LinePass, shape: Shape, radices: readonly number[]): string {
  const { points, lines, neighbours } = shape;
  const stages = radices.map((radix, stage) => stageCode(radix, points ** stage, points));
  const index = (m: number) => `thread + ${m} * THREADS`;
  const inspection = `if inspecting() {
    ${unroll(points, (m) => `inspect(${index(m)}, held[${m}]);`, "\n    ")}
  }`;
  return /* wgsl */ `${complexCode(pass)}${pass.code}
const POINTS = ${points}u;
const THREADS = N / POINTS;
const LINES = ${lines}u;
const NEIGHBOURS = ${neighbours}u;

@group(0) @binding(${pass.bindings}) var<storage> twiddles: array<vec2f, N>;

// Before and after each stage, held[m] is point (thread + m * THREADS) of the line.
var<private> held: array<Point, POINTS>;
${exchangeCode(pass, shape)}
${butterflyCode(points)}

@compute @workgroup_size(THREADS * LINES)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) local: u32) {
  _ = &twiddles;
  if group.y * LINES >= lines_needed(group.z) { return; }
  let thread = (local / NEIGHBOURS) % THREADS;
  let bundle = local / (NEIGHBOURS * THREADS) * NEIGHBOURS;
  let home = bundle * N + local % NEIGHBOURS;
  begin(group.z, group.x, group.y * LINES + bundle + local % NEIGHBOURS);
  ${unroll(points, (m) => `held[${m}] = load(${index(m)});`)}
  ${stages.join("\n  ")}
  ${unroll(points / 2, (m) => `store(${index(m)}, held[${m}], held[${m + points / 2}]);`)}
  ${pass.inspects ? inspection : ""}
}
`;
}

/**
 * One stage, in place. A last stage of a smaller radix gives each thread several butterflies. The
 * twiddles are asked for before the exchange, so that they arrive while it waits at its barriers.
 */
function stageCode(radix: number, span: number, points: number): string {
  const count = points / radix;
  const twiddle = (at: number) => {
    const k = `(thread + ${at % count} * THREADS) % ${span}`;
    return `let w${at} = twiddles[${Math.floor(at / count) * span} + ${k}];`;
  };
  const twiddled = (at: number) =>
    span === 1 || at < count ? `held[${at}]` : `times(held[${at}], w${at})`;
  const butterfly = (first: number) => /* wgsl */ `{
      let out = dft${radix}(${unroll(radix, (m) => twiddled(first + m * count), ", ")});
      ${unroll(radix, (m) => `held[${first + m * count}] = out[${m}];`, " ")}
    }`;
  if (span === 1) return butterfly(0);
  return /* wgsl */ `{
    ${unroll(points - count, (n) => twiddle(count + n), "\n    ")}
    exchange(thread, home, ${span / points}u);
    ${unroll(count, butterfly, " ")}
  }`;
}

/** Moves a stage's outputs to the threads that need them next. */
function exchangeCode({ lanes }: LinePass, { points, neighbours }: Shape): string {
  const exchangeLane = (lane: number) => {
    const re = (m: number) => `held[${m}][0][${lane}]`;
    const im = (m: number) => `held[${m}][1][${lane}]`;
    const give = (m: number) =>
      `traded[slot(first + ${m} * span, home)] = vec2f(${re(m)}, ${im(m)});`;
    const take = (m: number) =>
      `{ let p = traded[slot(thread + ${m} * THREADS, home)]; ${re(m)} = p.x; ${im(m)} = p.y; }`;
    return [
      "workgroupBarrier();",
      unroll(points, give),
      "workgroupBarrier();",
      unroll(points, take),
    ];
  };
  return /* wgsl */ `
var<workgroup> traded: array<vec2f, N * LINES>;

// The XOR spreads both strided writes and consecutive reads over all the memory banks.
fn slot(index: u32, home: u32) -> u32 {
  return (index ^ ((index / POINTS) % ${Math.ceil(BANK_SLOTS / neighbours)})) * NEIGHBOURS + home;
}

fn exchange(thread: u32, home: u32, span: u32) {
  let first = (thread / span) * span * POINTS + thread % span;
  ${unroll(lanes, (lane) => exchangeLane(lane).join("\n  "))}
}`;
}

/** `dft2`, `dft4` and so on up to `radix`, each made from two of the one before. */
function butterflyCode(radix: number): string {
  if (radix === 2) {
    return "fn dft2(p0: Point, p1: Point) -> array<Point, 2> { return array(p0 + p1, p0 - p1); }";
  }
  const half = radix / 2;
  const turnedOdd = (k: number) => {
    const angle = (2 * Math.PI * k) / radix;
    if (k === 0) return "odd[0]";
    if (4 * k === radix) return `times_i(odd[${k}])`;
    return `times(odd[${k}], vec2f(${Math.cos(angle)}, ${Math.sin(angle)}))`;
  };
  const outputs = (sign: string) => unroll(half, (k) => `even[${k}] ${sign} turned${k}`, ", ");
  return /* wgsl */ `${butterflyCode(half)}

fn dft${radix}(${unroll(radix, (m) => `p${m}: Point`, ", ")}) -> array<Point, ${radix}> {
  let even = dft${half}(${unroll(half, (m) => `p${2 * m}`, ", ")});
  let odd = dft${half}(${unroll(half, (m) => `p${2 * m + 1}`, ", ")});
  ${unroll(half, (k) => `let turned${k} = ${turnedOdd(k)};`)}
  return array(${outputs("+")}, ${outputs("-")});
}`;
}

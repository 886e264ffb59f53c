/** The maps' mip chains: each texel is the mean of the four above it. */
import { levelView, mipTargets } from "./compatibility.js";
import { type Ledger, labelled } from "./ledger.js";
import { MAP_NAMES } from "./maps.js";
import { bind, compile, unroll } from "./pipelines.js";
import type { Dispatcher } from "./recorder.js";
import { TICK_CODE } from "./step/tick.js";
import { mergeCode } from "./tile-means.js";

/** One dispatch. A workgroup reduces a square tile to one texel, and writes each level on the way. */
interface Stage {
  /** The level that it reads. */
  readonly source: number;
  /** How many levels it writes, each to a storage texture of its own. */
  readonly levels: number;
  /** The texels along each side of a tile, in the first of those. */
  readonly tile: number;
}

/**
 * Every device allows four storage textures. Where that was raised, a dispatch can be saved: levels
 * that are too coarse for a tile are made by one more workgroup, which reads the whole source.
 */
function planStages(first: number, last: number, limits: GPUSupportedLimits): Stage[] {
  const isRoomy =
    limits.maxStorageTexturesPerShaderStage >= 8 && limits.maxComputeInvocationsPerWorkgroup >= 256;
  const tile = isRoomy ? 16 : 8;
  const stages: Stage[] = [];
  for (let source = first; source < last; source += stages[stages.length - 1].levels) {
    const left = last - source;
    stages.push({
      source,
      tile,
      levels: isRoomy && left <= 8 ? left : Math.min(left, depth(tile)),
    });
  }
  return stages;
}

/** The levels from a tile down to one texel. */
const depth = (tile: number) => Math.log2(tile) + 1;

/** Records the mips of `cascades` cascades, from the tick's first. */
export type RunMips = (recorder: Dispatcher, cascades: number) => void;

export type MipKernel = (ledger: Ledger, texture: GPUTexture, tick: GPUBuffer) => RunMips;

/** @param made How many levels the row pass has made. */
export async function compileMips(
  device: GPUDevice,
  size: number,
  made: number,
): Promise<MipKernel> {
  const stages = await Promise.all(
    planStages(made, Math.log2(size), device.limits).map(async (stage) => {
      return { ...stage, pipeline: await compile(device, "mips", mipCode(stage)) };
    }),
  );
  return (ledger, texture, tick) => {
    const sampler = device.createSampler({
      label: labelled("mips"),
      minFilter: "linear",
      magFilter: "linear",
    });
    const dispatches = stages.map(({ source, levels, tile, pipeline }) => {
      const targets = mipTargets(ledger, texture, source + 1, levels);
      const views = [levelView(texture, source), ...targets.views];
      const tiles = Math.ceil((size >> (source + 1)) / tile) ** 2;
      const groups = levels > depth(tile) ? tiles + 1 : tiles;
      return { kernel: bind(device, pipeline, [tick, sampler, ...views]), groups, targets };
    });
    return (recorder, cascades) => {
      for (const { kernel, groups, targets } of dispatches) {
        recorder.dispatch(kernel, cascades * MAP_NAMES.length, groups);
        targets.finish(recorder);
      }
    };
  };
}

function mipCode({ levels, tile }: Stage): string {
  /** How many levels lie beyond a tile's reach. */
  const beyond = Math.max(0, levels - depth(tile));
  const declare = (n: number) =>
    `@group(0) @binding(${3 + n}) var level${n}: texture_storage_2d_array<rgba16float, write>;`;
  const reduce = (n: number) => /* wgsl */ `workgroupBarrier();
  if inside && all(local.xy % ${2 ** n} == vec2u()) {
    let mean = merge(local.xy, ${2 ** (n - 1)});
    if !whole { textureStore(level${n}, id / ${2 ** n}, layer, mean); }
    ${n + beyond < depth(tile) ? "" : `else { textureStore(level${n + beyond}, local.xy / ${2 ** n}, layer, mean); }`}
  }`;
  return /* wgsl */ `${TICK_CODE}
@group(0) @binding(1) var bilinear: sampler;
@group(0) @binding(2) var source: texture_2d_array<f32>;
${unroll(levels, declare, "\n")}
${mergeCode(tile)}

// A bilinear sample at the corner between four texels is their mean.
fn mean_at(id: vec2u, side: u32, layer: u32) -> vec4f {
  return textureSampleLevel(source, bilinear, (vec2f(id) + 0.5) / f32(side), layer, 0);
}

// x is the layer, and y the tile. The workgroup for the whole source takes longest, so it is first.
@compute @workgroup_size(${tile}, ${tile})
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) local: vec3u) {
  let layer = tick.first * ${MAP_NAMES.length} + group.x;
  let side = ${beyond ? `${tile << beyond}u` : "textureDimensions(level0).x"};
  let whole = ${beyond ? "group.y == 0" : "false"};
  let index = group.y - ${Math.min(beyond, 1)};
  let across = max(1, side / ${tile});
  let id = vec2u(index % across, index / across) * ${tile} + local.xy;
  let inside = whole || all(id < vec2u(side));
  var mean = vec4f();
  if whole {
    // Neighbouring threads take neighbouring texels, within one texel of the first level written.
    const WIDTH = ${2 ** beyond}u;
    const SHARING = ${tile >> Math.max(0, beyond - 1)}u;
    let first = local.xy / SHARING * SHARING * WIDTH + local.xy % SHARING;
    ${unroll(4 ** beyond, (n) => `mean += mean_at(first + SHARING * vec2u(${n % 2 ** beyond}, ${n >> beyond}), side, layer);`, "\n    ")}
    mean /= f32(WIDTH * WIDTH);
  } else {
    mean = mean_at(id, side, layer);
    if inside { textureStore(level0, id, layer, mean); }
  }
  tile[local.y][local.x] = mean;
  ${unroll(levels - beyond - 1, (n) => reduce(n + 1))}
}
`;
}

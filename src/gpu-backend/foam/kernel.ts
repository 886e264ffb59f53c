/**
 * One step of the foam fields, as src/surface/foam/fields.ts states it.
 *
 * The history is f32 in buffers: at 240 Hz a step's decay is about one unit in the last place of
 * an f16. The textures are only ever written, so a renderer holds the same ones on every frame.
 */
import { GROUND_CODE } from "../ground.js";
import { HALF_CODE } from "../half.js";
import type { CascadeMaps, MapName } from "../maps.js";
import { unroll } from "../pipelines.js";
import { MAP_POINT, POINT_JACOBIAN } from "../point.js";
import { SWELL_PHASOR, SWELL_POINT } from "../swell.js";
import { FOAM_STEP_CODE, ROWS_APART } from "./uniform.js";

/** Every WebGPU device lets a shader write this many textures. */
export const FOAM_LEVELS = 4;

/**
 * A workgroup steps a square of this many texels a side. Each invocation takes one texel, and the one
 * two rows below it.
 */
export const FOAM_TILE = 16;

/** The bindings, in order. A kernel for one field has the last, which says which. */
function bindings(fields: number, cascades: number): string {
  const level = "texture_storage_2d<rgba16float, write>";
  return [
    "var<uniform> step: Step",
    "var bilinear: sampler",
    "var heights: texture_2d<f32>",
    ...Array.from({ length: cascades }, (_, slot) => `var maps${slot}: texture_2d_array<f32>`),
    "var<storage, read> old: array<vec2f, 2 * CELLS>",
    "var<storage, read_write> next: array<vec2f, 2 * CELLS>",
    ...Array.from({ length: fields * FOAM_LEVELS }, (_, n) => `var level${n}: ${level}`),
    ...(fields === 1 ? ["var<uniform> only_field: i32"] : []),
  ]
    .map((declaration, binding) => `@group(0) @binding(${binding}) ${declaration};`)
    .join("\n");
}

/** Density and freshness, moved to the field's new window, and the density spread. */
const CARRY = /* wgsl */ `
fn in_field(at: vec2i) -> bool { return all(vec2u(at) < vec2u(SIZE)); }

fn index(field: i32, at: vec2i) -> i32 { return field * CELLS + at.y * SIZE + at.x; }

fn far_texel(at: vec2i) -> vec2f {
  return select(vec2f(), old[index(FAR, at & vec2i(SIZE - 1))], in_field(at));
}

// Water that enters the near field brings the far field's history; the far field's brings none.
fn inflow(at: vec2i) -> vec2f {
  if field == FAR { return vec2f(); }
  let place = step.near_in_far + vec2f(at) * (step.fields[NEAR].texel / step.fields[FAR].texel);
  let corner = vec2i(floor(place));
  let part = fract(place);
  let low = mix(far_texel(corner), far_texel(corner + vec2i(1, 0)), part.x);
  let high = mix(far_texel(corner + vec2i(0, 1)), far_texel(corner + 1), part.x);
  return mix(low, high, part.y);
}

// A neighbour's density. Nothing crosses the edge, so beyond it a texel is its own neighbour.
fn neighbour(at: vec2i, apart: vec2i, near_edge: bool) -> f32 {
  return old[index(field, select(at + apart, at, near_edge & !in_field(at + apart)))].x;
}

fn exchange(at: vec2i, density: f32, apart: vec2i, near_edge: bool) -> f32 {
  return (neighbour(at, apart, near_edge) - density) + (neighbour(at, -apart, near_edge) - density);
}

fn spread(foam: vec2f, was: vec2i, near_edge: bool) -> vec2f {
  let reach = step.fields[field].reach;
  let excess = vec3f(
    exchange(was, foam.x, reach * vec2i(1, 0), near_edge),
    exchange(was, foam.x, reach * vec2i(0, 1), near_edge),
    exchange(was, foam.x, reach * vec2i(1, step.fields[field].slant), near_edge),
  );
  return vec2f(foam.x + dot(step.fields[field].weights, excess), foam.y);
}

// What a texel held before the step. Where water has just entered, this is another texel's.
fn history(at: vec2i) -> vec2f {
  return old[index(field, (at + step.fields[field].shift) & vec2i(SIZE - 1))];
}

// For a texel and the one BELOW it, from their histories. Most tiles need no test of an edge.
fn carried(held: mat2x2f, corner: vec2i, at: vec2i) -> mat2x2f {
  let shift = step.fields[field].shift;
  let reach = step.fields[field].reach;
  let was = at + shift;
  if in_field(corner + shift - reach) && in_field(corner + shift + reach + TILE - 1) {
    return mat2x2f(spread(held[0], was, false), spread(held[1], was + BELOW, false));
  }
  let mask = vec2i(SIZE - 1);
  var foam = mat2x2f(spread(held[0], was & mask, true), spread(held[1], (was + BELOW) & mask, true));
  if !in_field(was) { foam[0] = inflow(at); }
  if !in_field(was + BELOW) { foam[1] = inflow(at + BELOW); }
  return foam;
}`;

/** The smoothed Jacobian, and the ramp over the ground. */
function jacobianCode(layers: readonly CascadeMaps["layers"][]): string {
  const sum = (name: MapName) =>
    unroll(
      layers.length,
      (slot) => `smoothed(maps${slot}, ${layers[slot][name]}, ${slot}, at)`,
      " + ",
    );
  return /* wgsl */ `
fn smoothed(maps: texture_2d_array<f32>, layer: i32, slot: i32, at: vec2i) -> vec3f {
  let cascade = step.fields[field].cascades[slot];
  return textureSampleLevel(maps, bilinear, cascade.uv + vec2f(at) * cascade.scale, layer, cascade.level).xyz;
}

fn cascade_partials(at: vec2i) -> vec3f { return ${sum("jacobian")}; }

// Of a texel and the one BELOW it, whose phases in the swell differ by the same turn everywhere.
fn partials_at(at: vec2i) -> mat2x3f {
  var partials = mat2x3f(cascade_partials(at), cascade_partials(at + BELOW));
  for (var index = 0u; index < step.bands; index++) {
    let band = step.fields[field].bands[index];
    let phasor = swell_phasor(band.wave, band.phase, vec2f(at) * step.fields[field].texel);
    partials += mat2x3f(band.partials * phasor.x, band.partials * dot(phasor, band.turn));
  }
  return partials;
}

fn over_ground(at: vec2i, partials: vec3f) -> vec2f {
  let offset = vec2f(at) * step.fields[field].texel;
  let ramp = ramp_at(heights, step.ground, step.fields[field].ground_cell, offset);
  var point = map_point(vec3f(), vec2f(), partials);
  // The displacement counts only where the ramp has a gradient.
  if any(ramp.yz != vec2f()) {
    point[0] = ${sum("displacement")};
    for (var index = 0u; index < step.bands; index++) {
      let band = step.fields[field].bands[index];
      point[0] += swell_point(band.wave, band.phase, offset)[0];
    }
  }
  return vec2f(point_jacobian(shoal_point(point, ramp)), ramp.x);
}

fn in_open_water(partials: vec3f) -> vec2f {
  return vec2f(point_jacobian(map_point(vec3f(), vec2f(), partials)), 1);
}

// J and the ramp, for a texel and the one BELOW it.
fn surface_at(at: vec2i) -> mat2x2f {
  let partials = partials_at(at);
  if step.ground.shoal_depth == 0 { return mat2x2f(in_open_water(partials[0]), in_open_water(partials[1])); }
  return mat2x2f(over_ground(at, partials[0]), over_ground(at + BELOW, partials[1]));
}`;
}

/** Each level's texels wait in workgroup memory for the next. */
function mipCode(level: number): string {
  const side = FOAM_TILE >> level;
  const above = (offset: number) => `unpack_texel(tile${level - 1}[first + ${offset}])`;
  return /* wgsl */ `workgroupBarrier();
  if thread < ${side * side} {
    let place = in_squares(thread, ${side}, 2);
    let first = place.y * ${4 * side} + 2 * place.x;
    let mean = (${[0, 1, 2 * side, 2 * side + 1].map(above).join(" + ")}) / 4;
    store_level${level}(vec2i(group * ${side} + place), mean);
    ${level < FOAM_LEVELS - 1 ? `tile${level}[place.y * ${side} + place.x] = pack_texel(mean);` : ""}
  }`;
}

/**
 * @param fields How many fields a dispatch steps: 1 or 2.
 * @param size The texels along each side of a field.
 * @param layers By slot.
 */
export function foamCode(
  fields: number,
  size: number,
  layers: readonly CascadeMaps["layers"][],
): string {
  const store = (level: number) => `textureStore(level${level}, at, texel);`;
  const storeLevel = (level: number) => `fn store_level${level}(at: vec2i, texel: vec4f) {
  ${fields === 1 ? store(level) : `if field == NEAR { ${store(level)} } else { ${store(FOAM_LEVELS + level)} }`}
}`;
  const tile = (level: number) =>
    `var<workgroup> tile${level}: array<vec2u, ${FOAM_TILE ** 2 / 4 ** level}>;`;
  const stepOf = (field: string) => `field = ${field}; step_tile(group.xy, thread);`;
  // Written out for each field, the step finds its uniforms and its textures without an index.
  const eitherField = `if group.z == NEAR { ${stepOf("NEAR")} } else { ${stepOf("FAR")} }`;
  const shared = [MAP_POINT, POINT_JACOBIAN, SWELL_POINT, SWELL_PHASOR, GROUND_CODE, HALF_CODE];
  return /* wgsl */ `${shared.join("\n")}${FOAM_STEP_CODE}
const SIZE = ${size};
const CELLS = SIZE * SIZE;
const TILE = ${FOAM_TILE};
const NEAR = 0;
const FAR = 1;
const BELOW = vec2i(0, ${ROWS_APART});

${bindings(fields, layers.length)}

var<private> field: i32;
${unroll(FOAM_LEVELS - 1, tile, "\n")}
${unroll(FOAM_LEVELS, storeLevel, "\n")}
${CARRY}
${jacobianCode(layers)}

fn react(foam: vec2f, source: f32) -> vec2f {
  let rate = source + step.fading;
  let x = rate * step.dt;
  // 1 − e⁻ˣ. Where x is small the subtraction would lose it, and the series is good to 1e-7.
  let series = x * (1 - x * (1.0 / 2 - x * (1.0 / 6 - x * (1.0 / 24))));
  let settled = select(1 - exp(-x), series, x < vec2f(0.05));
  return saturate(foam + (source / rate - foam) * settled);
}

fn advance(at: vec2i, before: vec2f, jacobian: f32, ramp: f32) -> vec4f {
  let source = step.rate * max(0, step.bias - jacobian);
  let foam = select(react(before, source), vec2f(), (step.reset != 0) | (ramp == 0));
  next[index(field, at)] = foam;
  let texel = vec4f(foam, min(source, 65504), jacobian); // The largest f16.
  store_level0(at, texel);
  return texel;
}

// Four neighbouring invocations take a square of texels, which is how textures lie in memory.
fn in_squares(thread: u32, side: u32, rows_apart: u32) -> vec2u {
  return vec2u(thread / 4 % (side / 2) * 2 + thread % 2, thread / (2 * side) * rows_apart + thread / 2 % 2);
}

fn step_tile(group: vec2u, thread: u32) {
  let corner = vec2i(group * TILE);
  let own = in_squares(thread, TILE, 4);
  let at = corner + vec2i(own);
  // The history is asked for first, so that it arrives while the cascades are sampled.
  let held = mat2x2f(history(at), history(at + BELOW));
  let surface = surface_at(at);
  let before = carried(held, corner, at);
  tile0[own.y * TILE + own.x] = pack_texel(advance(at, before[0], surface[0].x, surface[0].y));
  tile0[(own.y + 2) * TILE + own.x] = pack_texel(advance(at + BELOW, before[1], surface[1].x, surface[1].y));
  ${unroll(FOAM_LEVELS - 1, (n) => mipCode(n + 1))}
}

@compute @workgroup_size(TILE * TILE / 2)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
  ${fields === 1 ? stepOf("only_field") : eitherField}
}
`;
}

/**
 * The step, as two passes. Let (mx, mz) be the signed mode, Δk = 2π/L and g = Δk·coth(k·d)/k.
 *
 * The column pass evolves H for mx ≥ 0 (the fields are real, so the other half is its conjugate)
 * and transforms five planes along z:
 *
 *     0  H        1  i mz H        2  g H        3  i mz g H        4  −mz² g H
 *
 * Every field is one of these times a power of i mx, which the row pass applies as it loads. That
 * pass packs rows z and z + N/2 of one field as A + iB. Fields never share a transform, so each keeps its
 * own relative accuracy, however much they differ in size.
 */
import type { FieldName } from "../../spectrum/fields.js";
import type { LinePass } from "../fft/line-pass.js";
import { MAP_NAMES } from "../maps.js";
import { PHASE_CODE } from "./phase.js";
import { TICK_CODE } from "./tick.js";

export const PLANES = 5;

/** The order of the fields in the inspection buffer. */
export const INSPECTED = [
  "dx",
  "height",
  "dz",
  "hx",
  "hz",
  "dxx",
  "dzz",
  "dxz",
] as const satisfies readonly FieldName[];

/**
 * A cell of a plane holds rows z and z + N/2 at one mx. Cells lie in blocks of two z by two mx,
 * so that both passes, which each run two lines side by side, move whole blocks.
 */
const PLANE_CODE = /* wgsl */ `
const PLANE_PAIRS = (N / 2) * (N / 2);

fn plane_start(layer: u32) -> u32 {
  return layer * ${PLANES} * PLANE_PAIRS;
}

fn plane_cell(mx: u32, z: u32) -> u32 {
  return (z / 2) * N + 2 * mx + z % 2;
}

// The mode that a transform's input index stands for.
fn signed_mode(index: u32) -> i32 {
  return i32(index ^ (N / 2)) - i32(N / 2);
}
`;

/** A line is the column of one mx. Part 0 makes planes 0 and 1, and part 1 the other three. */
const COLUMNS = /* wgsl */ `${TICK_CODE}${PHASE_CODE}${PLANE_CODE}
struct Wave { frequency_low: u32, frequency_high: u32, gain: f32 }

@group(0) @binding(1) var<storage> coefficients: array<vec4f>; // a(k), a(−k)
@group(0) @binding(2) var<storage> waves: array<Wave>;
@group(0) @binding(3) var<storage, read_write> planes: array<vec4f>;

var<private> cascade: Cascade;
var<private> horizontal: bool;
var<private> coefficient_centre: i32;
var<private> wave_start: i32;
var<private> drift_along_x: u32;
var<private> column_start: u32;

fn lines_needed(layer: u32) -> u32 {
  return u32(tick.cascades[tick.first + layer].reach) + 1;
}

fn begin(layer: u32, part: u32, line: u32) {
  let member = tick.first + layer;
  cascade = tick.cascades[member];
  horizontal = part == 1;
  let mx = min(i32(line), cascade.reach);
  coefficient_centre = i32(member * N * (N / 2)) + mx * (2 * cascade.reach + 1) + cascade.reach;
  wave_start = (i32(member * (N / 2)) + mx) * i32(N / 2);
  drift_along_x = multiple_of_phase(cascade.drift.xy, mx);
  column_start = plane_start(layer) + 2 * part * PLANE_PAIRS + plane_cell(line, 0);
}

fn product(a: vec2f, b: vec2f) -> vec2f {
  return vec2f(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

fn load(index: u32) -> Point {
  let wanted = signed_mode(index);
  let mz = clamp(wanted, -cascade.reach, cascade.reach);
  let a = coefficients[coefficient_centre + mz];
  let wave = waves[wave_start + abs(mz)];

  let elapsed = elapsed_phase(vec2u(wave.frequency_low, wave.frequency_high), cascade.clock);
  let drift = drift_along_x + multiple_of_phase(cascade.drift.zw, mz);
  let height = product(a.xy, phasor(drift - elapsed))
    + product(vec2f(a.z, -a.w), phasor(drift + elapsed));

  let h = height * select(0, select(1, wave.gain, horizontal), mz == wanted);
  let m = f32(mz);
  return Point(Lanes(h.x, -m * h.y, -m * m * h.x), Lanes(h.y, m * h.x, -m * m * h.y));
}

fn store(z: u32, low: Point, high: Point) {
  let cell = column_start + plane_cell(0, z);
  let lanes = transpose(mat4x3f(low[0], low[1], high[0], high[1]));
  planes[cell] = lanes[0];
  planes[cell + PLANE_PAIRS] = lanes[1];
  if horizontal { planes[cell + 2 * PLANE_PAIRS] = lanes[2]; }
}
`;

/**
 * A line is rows z and z + N/2. A part is one map, with a field in each lane. Textures lie in
 * tiles, so two lines run side by side and each store fills squares of texels.
 */
const ROWS = /* wgsl */ `${TICK_CODE}${PLANE_CODE}
const DISPLACEMENT = ${MAP_NAMES.indexOf("displacement")}u;
const SLOPE = ${MAP_NAMES.indexOf("slope")}u;

// Each lane is its plane times (constant + linear·i mx + quadratic·(i mx)²).
struct Recipe { plane: vec3u, constant: Lanes, linear: Lanes, quadratic: Lanes }

@group(0) @binding(1) var<storage> planes: array<vec4f>;
@group(0) @binding(2) var maps: texture_storage_2d_array<rgba16float, write>;
@group(0) @binding(3) var<storage, read_write> inspection: array<f32>;

var<private> recipe: Recipe;
var<private> reach: i32;
var<private> row_starts: vec3u;
var<private> first_row: u32;
var<private> map: u32;
var<private> map_layer: u32;

fn recipe_of(map: u32, chi: f32, dk: f32) -> Recipe {
  switch map {
    case DISPLACEMENT: { // dx, height, dz
      return Recipe(vec3u(2, 0, 3), Lanes(0, 1, chi), Lanes(chi, 0, 0), Lanes());
    }
    case SLOPE: { // hx, hz, and hz again
      return Recipe(vec3u(0, 1, 1), Lanes(0, dk, dk), Lanes(dk, 0, 0), Lanes());
    }
    default: { // dxx, dzz, dxz
      let s = chi * dk;
      return Recipe(vec3u(2, 4, 3), Lanes(0, s, 0), Lanes(0, 0, s), Lanes(s, 0, 0));
    }
  }
}

fn lines_needed(layer: u32) -> u32 { return N / 2; }

fn begin(layer: u32, part: u32, line: u32) {
  let cascade = tick.cascades[tick.first + layer];
  recipe = recipe_of(part, cascade.choppiness, cascade.spacing);
  reach = cascade.reach;
  row_starts = plane_start(layer) + recipe.plane * PLANE_PAIRS + plane_cell(0, line);
  first_row = line;
  map = part;
  map_layer = (tick.first + layer) * ${MAP_NAMES.length} + part;
}

fn load(index: u32) -> Point {
  let mx = signed_mode(index);
  let cells = row_starts + plane_cell(u32(min(abs(mx), reach)), 0);
  let rows = transpose(mat3x4f(planes[cells.x], planes[cells.y], planes[cells.z]));

  // A + iB, with A and B conjugated where mx is negative.
  let side = select(1f, -1f, mx < 0);
  let re = rows[0] - side * rows[3];
  let im = rows[2] + side * rows[1];

  let within = select(0f, 1f, abs(mx) <= reach);
  let m = f32(mx) * within;
  let even = recipe.constant * within - recipe.quadratic * (m * m);
  let odd = recipe.linear * m;
  return Point(re * even - im * odd, re * odd + im * even);
}

fn store_texel(x: u32, z: u32, fields: Lanes) {
  let texel = select(vec4f(fields, 0), vec4f(fields.xy, fields.xy * fields.xy), map == SLOPE);
  textureStore(maps, vec2u(x, z), map_layer, texel);
}

fn store(x: u32, low: Point, high: Point) {
  store_texel(x, first_row, low[0]);
  store_texel(x + N / 2, first_row, high[0]);
  store_texel(x, first_row + N / 2, low[1]);
  store_texel(x + N / 2, first_row + N / 2, high[1]);
}

fn inspecting() -> bool { return tick.inspect != 0; }

fn inspect_row(cells: vec3u, values: Lanes) {
  inspection[cells.z] = values.z;
  inspection[cells.y] = values.y;
  inspection[cells.x] = values.x;
}

fn inspect(x: u32, point: Point) {
  // Each lane's place in INSPECTED.
  let fields = array(vec3u(0, 1, 2), vec3u(3, 4, 4), vec3u(5, 6, 7))[map];
  let cells = (fields * N + first_row) * N + x;
  inspect_row(cells, point[0]);
  inspect_row(cells + N * (N / 2), point[1]);
}
`;

/** Binds the tick, the coefficients, the waves and the planes. */
export function columnPass(size: number): LinePass {
  const name = `${size}² step columns`;
  return { name, size, lanes: 3, parts: 2, neighbours: 2, bindings: 4, code: COLUMNS };
}

/** Binds the tick, the planes, level 0 of the maps and the inspection buffer. */
export function rowPass(size: number): LinePass {
  const name = `${size}² step rows`;
  return {
    name,
    size,
    lanes: 3,
    parts: MAP_NAMES.length,
    neighbours: 2,
    bindings: 4,
    code: ROWS,
    inspects: true,
  };
}

/** The patterns that foam is drawn with. They are computed, and repeat along both axes. */
import seedrandom from "seedrandom";
import { DataTexture, LinearFilter, LinearMipmapLinearFilter, RepeatWrapping } from "three/webgpu";

export const PATTERN_SIZE = 512;

const TEXELS = PATTERN_SIZE ** 2;

/**
 * Does some work on each row of texels, given the index of its first. The patterns are painted once,
 * and V8 runs each function slowly until it has compiled it. So the work is done in few sweeps, each
 * of which calls many small functions, and those are compiled side by side.
 */
function eachRow(work: (first: number, z: number) => void): void {
  for (let z = 0; z < PATTERN_SIZE; z++) work(z * PATTERN_SIZE, z);
}

/** Gives one row of a pattern, in an array that the next call overwrites. */
type Rows = (z: number) => Float32Array;

/** Value noise about 0 at each texel, summed over octaves from `cells` a side. */
function clouds(random: () => number, cells: number, octaves: number, gain = 0.55): Rows {
  const lattices = Array.from({ length: octaves }, (_, octave) => {
    const count = (cells + 1) * 2 ** octave - 1;
    return Array.from({ length: count }, () => easedRow(random, count));
  });
  const sum = new Float32Array(PATTERN_SIZE);
  return (z) => {
    sum.fill(0);
    lattices.forEach((rows, octave) => {
      const place = (z * rows.length) / PATTERN_SIZE;
      const cell = Math.floor(place);
      addBlend(sum, rows[cell], rows[(cell + 1) % rows.length], ease(place - cell), gain ** octave);
    });
    return sum;
  };
}

const ease = (share: number) => share ** 2 * (3 - 2 * share);

/** `count` random values, eased over the pattern's side. */
function easedRow(random: () => number, count: number): Float32Array {
  const values = new Float32Array(count + 1);
  for (let cell = 0; cell < count; cell++) values[cell] = random() - 0.5;
  values[count] = values[0];
  const row = new Float32Array(PATTERN_SIZE);
  for (let x = 0; x < PATTERN_SIZE; x++) {
    const place = (x * count) / PATTERN_SIZE;
    const cell = place | 0;
    row[x] = values[cell] + ease(place - cell) * (values[cell + 1] - values[cell]);
  }
  return row;
}

/** Adds a blend of two rows to `sum`. */
function addBlend(
  sum: Float32Array,
  low: Float32Array,
  high: Float32Array,
  share: number,
  weight: number,
): void {
  for (let x = 0; x < PATTERN_SIZE; x += 2) {
    sum[x] += weight * (low[x] + share * (high[x] - low[x]));
    sum[x + 1] += weight * (low[x + 1] + share * (high[x + 1] - low[x + 1]));
  }
}

/** One random point in each of some cells a side, and their repeats in a margin around them. */
interface Points {
  readonly cells: number;
  /** In cells, on each side. */
  readonly margin: number;
  /** Pairs of x and z by rows, in cells from the corner of the repeat before. */
  readonly places: Float64Array;
}

/** How far the holes are bent, as a share of the pattern's side. The noise that bends them is under 1.1. */
const BEND = 0.055;

function scatterPoints(random: () => number, cells: number): Points {
  const drawn = new Float32Array(3 * cells * cells).map(random);
  const margin = Math.ceil(1.1 * BEND * cells) + 1;
  const side = cells + 2 * margin;
  const places = new Float64Array(2 * side * side);
  for (let row = cells - margin, at = 0; row < 2 * cells + margin; row++) {
    for (let column = cells - margin; column < 2 * cells + margin; column++, at += 2) {
      const point = 3 * ((row % cells) * cells + (column % cells));
      places[at] = column + drawn[point];
      places[at + 1] = row + drawn[point + 1];
    }
  }
  return { cells, margin, places };
}

/** `Math.min` to a rounding. It has no branch, which here would often be mispredicted. */
const lesser = (a: number, b: number) => (a + b - Math.abs(a - b)) / 2;

/** At each of a row's places, the distance to the nearest point: 0 in a hole, high on its rim. */
function findHoles(
  distances: Float32Array,
  { cells, margin, places }: Points,
  us: Float32Array,
  vs: Float32Array,
): void {
  const down = 2 * (cells + 2 * margin);
  const before = cells - margin + 1;
  for (let texel = 0; texel < PATTERN_SIZE; texel++) {
    const x = (us[texel] + 1) * cells;
    const z = (vs[texel] + 1) * cells;
    const first = ((z | 0) - before) * down + 2 * ((x | 0) - before);
    let nearest = 9;
    let second = 9;
    for (let at = first; at < first + 3 * down; at += down) {
      const a = (places[at] - x) ** 2 + (places[at + 1] - z) ** 2;
      const b = (places[at + 2] - x) ** 2 + (places[at + 3] - z) ** 2;
      const c = (places[at + 4] - x) ** 2 + (places[at + 5] - z) ** 2;
      const low = lesser(a, b);
      const least = lesser(low, c);
      const next = lesser(a + b - low, low + c - least);
      const best = lesser(nearest, least);
      second = lesser(nearest + least - best, lesser(second, next));
      nearest = best;
    }
    // Round near a hole's middle, and 1 all along the line between two holes.
    distances[texel] = Math.sqrt(Math.abs(nearest) / second);
  }
}

/** Ranks come from a counting sort, with as many bins from −2 to 4 as there are texels. */
const binOf = (value: number) => (((Math.fround(value) + 2) / 6) * TEXELS) | 0;

/** The shares of large, middling and small holes, of mottle and of grain in each `foamTexture`. */
const RECIPES = {
  crest: (a: number, b: number, c: number, soft: number, fine: number) =>
    a ** 2 + 0.8 * b ** 2 + 0.45 * c + 0.9 * soft + 0.3 * fine,
  ambientcg_001: (a: number, b: number, c: number, soft: number, fine: number) =>
    0.3 * a + 0.7 * b + c + soft + 0.5 * fine,
  procedural: (_a: number, b: number, _c: number, soft: number, fine: number) =>
    soft + 0.15 * b + 0.35 * fine,
};

export type PatternName = keyof typeof RECIPES;

/** The RMS of the relief's slopes along each axis, as a share of a channel's range. */
export const RELIEF_DEVIATION = 0.16;

const texelAt = (x: number, z: number) =>
  (z & (PATTERN_SIZE - 1)) * PATTERN_SIZE + (x & (PATTERN_SIZE - 1));

/** Writes a row's slopes along u and v, and adds their squares to the `sums`. */
function findSlopes(slopes: Float32Array, sums: Float64Array, heights: Float32Array, z: number) {
  let alongU = 0;
  let alongV = 0;
  for (let x = 0, at = 2 * z * PATTERN_SIZE; x < PATTERN_SIZE; x++, at += 2) {
    slopes[at] = heights[texelAt(x + 1, z)] - heights[texelAt(x - 1, z)];
    slopes[at + 1] = heights[texelAt(x, z + 1)] - heights[texelAt(x, z - 1)];
    alongU += slopes[at] ** 2;
    alongV += slopes[at + 1] ** 2;
  }
  sums[0] += alongU;
  sums[1] += alongV;
}

/** A slope as a byte about 127.5. */
const slopeByte = (slope: number, rms: number) =>
  Math.fround(255 * (0.5 + (RELIEF_DEVIATION * slope) / rms));

/** Each texel's bin of the pattern, and the height of its relief: round lumps with creases between them. */
function sample(name: PatternName): { bins: Int32Array; heights: Float32Array } {
  const random = seedrandom("foam");
  const [bendU, bendV, mottle] = [clouds(random, 7, 4), clouds(random, 7, 4), clouds(random, 6, 5)];
  const grain = clouds(random, 60, 3, 0.8);
  const points = [9, 23, 61].map((cells) => scatterPoints(random, cells));
  const [largeLumps, smallLumps] = [clouds(random, 11, 2, 0.3), clouds(random, 37, 2, 0.3)];
  const holes = points.map(() => new Float32Array(PATTERN_SIZE));
  const [large, middle, small] = holes;
  const recipe = RECIPES[name];
  const bins = new Int32Array(TEXELS);
  const heights = new Float32Array(TEXELS);
  const bend = (us: Float32Array, vs: Float32Array, z: number) => {
    for (let x = 0; x < PATTERN_SIZE; x++) {
      us[x] = x / PATTERN_SIZE + BEND * us[x];
      vs[x] = z / PATTERN_SIZE + BEND * vs[x];
    }
  };
  const mix = (first: number, soft: Float32Array, fine: Float32Array) => {
    for (let x = 0; x < PATTERN_SIZE; x++) {
      bins[first + x] = binOf(recipe(large[x], middle[x], small[x], soft[x], fine[x]));
    }
  };
  const raise = (first: number, wide: Float32Array, narrow: Float32Array) => {
    for (let x = 0; x < PATTERN_SIZE; x++) {
      heights[first + x] = Math.abs(wide[x]) + 0.25 * Math.abs(narrow[x]);
    }
  };
  eachRow((first, z) => {
    const [us, vs] = [bendU(z), bendV(z)];
    bend(us, vs, z);
    for (const [scale, distances] of holes.entries()) findHoles(distances, points[scale], us, vs);
    mix(first, mottle(z), grain(z));
    raise(first, largeLumps(z), smallLumps(z));
  });
  return { bins, heights };
}

/** The pattern is each texel's rank as a byte, so that a threshold t keeps the share 1 − t of the area. */
function paint(name: PatternName): Uint8Array {
  const { bins, heights } = sample(name);
  const below = new Int32Array(TEXELS + 1);
  const slopes = new Float32Array(2 * TEXELS);
  const squares = new Float64Array(2);
  eachRow((first, z) => {
    for (let at = first; at < first + PATTERN_SIZE; at++) below[bins[at] + 1]++;
    findSlopes(slopes, squares, heights, z);
  });
  eachRow((first) => {
    for (let bin = first; bin < first + PATTERN_SIZE; bin++) below[bin + 1] += below[bin];
  });
  const [rmsU, rmsV] = squares.map((sum) => Math.sqrt(sum / TEXELS));
  const texels = new Uint8ClampedArray(4 * TEXELS);
  eachRow((first, z) => {
    for (let x = 0, at = first; x < PATTERN_SIZE; x++, at++) {
      const rank = ((below[bins[at]]++ / TEXELS) * 256) | 0;
      texels[4 * at] = rank;
      texels[4 * texelAt(PATTERN_SIZE / 2 - z, x) + 1] = rank;
      texels[4 * at + 2] = slopeByte(slopes[2 * at], rmsU);
      texels[4 * at + 3] = slopeByte(slopes[2 * at + 1], rmsV);
    }
  });
  return new Uint8Array(texels.buffer);
}

const painted: Partial<Record<PatternName, Uint8Array>> = {};

/**
 * Four bytes a texel: the pattern; the same turned by a right angle, which is unrelated to it; and
 * the slopes of foam's relief along u and v.
 */
export function foamPatternBytes(name: PatternName): Uint8Array {
  painted[name] ??= paint(name);
  return painted[name];
}

/** It holds nothing until `showPattern` is called. */
export function patternTexture(anisotropy: number): DataTexture {
  return Object.assign(new DataTexture(null, PATTERN_SIZE, PATTERN_SIZE), {
    name: "foam pattern",
    wrapS: RepeatWrapping,
    wrapT: RepeatWrapping,
    minFilter: LinearMipmapLinearFilter,
    magFilter: LinearFilter,
    anisotropy,
    generateMipmaps: true,
  });
}

export function showPattern(texture: DataTexture, name: PatternName): void {
  const bytes = foamPatternBytes(name);
  if (texture.image.data === bytes) return;
  texture.image.data = bytes;
  texture.needsUpdate = true;
}

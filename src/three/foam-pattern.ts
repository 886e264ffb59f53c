/** The patterns that foam is drawn with. They are computed, and repeat along both axes. */
import seedrandom from "seedrandom";
import { DataTexture, LinearFilter, LinearMipmapLinearFilter, RepeatWrapping } from "three/webgpu";

export const PATTERN_SIZE = 512;

const TEXELS = PATTERN_SIZE ** 2;

/**
 * Does some work on each row of texels, given the index of its first. The patterns are painted once,
 * and V8 compiles a function that is called often much sooner than one long loop.
 */
function eachRow(work: (first: number, z: number) => void): void {
  for (let z = 0; z < PATTERN_SIZE; z++) work(z * PATTERN_SIZE, z);
}

/** Value noise about 0 at each texel, summed over octaves from `cells` a side. */
function clouds(random: () => number, cells: number, octaves: number, gain = 0.55): Float32Array {
  const sum = new Float32Array(TEXELS);
  for (let octave = 0, count = cells; octave < octaves; octave++, count = 2 * count + 1) {
    const rows = Array.from({ length: count }, () => easedRow(random, count));
    eachRow((first, z) => {
      const place = (z * count) / PATTERN_SIZE;
      const cell = Math.floor(place);
      addBlend(
        sum,
        first,
        rows[cell],
        rows[(cell + 1) % count],
        ease(place - cell),
        gain ** octave,
      );
    });
  }
  return sum;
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

/** Adds a blend of two rows to one of `sum`. */
function addBlend(
  sum: Float32Array,
  first: number,
  low: Float32Array,
  high: Float32Array,
  share: number,
  weight: number,
): void {
  for (let x = 0; x < PATTERN_SIZE; x += 2) {
    sum[first + x] += weight * (low[x] + share * (high[x] - low[x]));
    sum[first + x + 1] += weight * (low[x + 1] + share * (high[x + 1] - low[x + 1]));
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

/** Each texel's rank as a byte, so that a threshold t keeps the share 1 − t of the area. */
function ranks(bins: Int32Array): Uint8Array {
  const below = new Int32Array(TEXELS + 1);
  eachRow((first) => {
    for (let at = first; at < first + PATTERN_SIZE; at++) below[bins[at] + 1]++;
  });
  eachRow((first) => {
    for (let bin = first; bin < first + PATTERN_SIZE; bin++) below[bin + 1] += below[bin];
  });
  const bytes = new Uint8Array(TEXELS);
  eachRow((first) => {
    for (let at = first; at < first + PATTERN_SIZE; at++) {
      bytes[at] = (below[bins[at]]++ / TEXELS) * 256;
    }
  });
  return bytes;
}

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

/** The slopes along u and v of round lumps with creases between them, in channels 2 and 3 about 127.5. */
function paintRelief(texels: Uint8ClampedArray, random: () => number): void {
  const [heights, small] = [clouds(random, 11, 2, 0.3), clouds(random, 37, 2, 0.3)];
  eachRow((first) => {
    for (let at = first; at < first + PATTERN_SIZE; at++) {
      heights[at] = Math.abs(heights[at]) + 0.25 * Math.abs(small[at]);
    }
  });
  const slopes = small;
  for (const axis of [0, 1]) {
    let squares = 0;
    eachRow((_, z) => {
      squares += findSlopes(slopes, heights, z, axis);
    });
    const rms = Math.sqrt(squares / TEXELS);
    eachRow((first) => storeSlopes(texels, 2 + axis, slopes, first, rms));
  }
}

/** Writes a row's slopes along an axis, and gives the sum of their squares. */
function findSlopes(slopes: Float32Array, heights: Float32Array, z: number, axis: number): number {
  let squares = 0;
  for (let x = 0, at = z * PATTERN_SIZE; x < PATTERN_SIZE; x++, at++) {
    slopes[at] =
      heights[texelAt(x + 1 - axis, z + axis)] - heights[texelAt(x - 1 + axis, z - axis)];
    squares += slopes[at] ** 2;
  }
  return squares;
}

function storeSlopes(
  texels: Uint8ClampedArray,
  channel: number,
  slopes: Float32Array,
  first: number,
  rms: number,
): void {
  for (let at = first; at < first + PATTERN_SIZE; at++) {
    texels[4 * at + channel] = Math.fround(255 * (0.5 + (RELIEF_DEVIATION * slopes[at]) / rms));
  }
}

function paint(name: PatternName): Uint8Array {
  const random = seedrandom("foam");
  const [bendU, bendV, mottle] = [clouds(random, 7, 4), clouds(random, 7, 4), clouds(random, 6, 5)];
  const grain = clouds(random, 60, 3, 0.8);
  const points = [9, 23, 61].map((cells) => scatterPoints(random, cells));
  const [us, vs, ...holes] = Array.from({ length: 5 }, () => new Float32Array(PATTERN_SIZE));
  const [large, middle, small] = holes;
  const recipe = RECIPES[name];
  const bins = new Int32Array(TEXELS);
  const bend = (first: number, z: number) => {
    for (let x = 0; x < PATTERN_SIZE; x++) {
      us[x] = x / PATTERN_SIZE + BEND * bendU[first + x];
      vs[x] = z / PATTERN_SIZE + BEND * bendV[first + x];
    }
  };
  const mix = (first: number) => {
    for (let x = 0, at = first; x < PATTERN_SIZE; x++, at++) {
      bins[at] = binOf(recipe(large[x], middle[x], small[x], mottle[at], grain[at]));
    }
  };
  eachRow((first, z) => {
    bend(first, z);
    for (const [scale, distances] of holes.entries()) findHoles(distances, points[scale], us, vs);
    mix(first);
  });
  const pattern = ranks(bins);
  const texels = new Uint8Array(4 * TEXELS);
  eachRow((first, z) => {
    for (let x = 0, at = first; x < PATTERN_SIZE; x++, at++) {
      texels[4 * at] = pattern[at];
      texels[4 * at + 1] = pattern[texelAt(z, PATTERN_SIZE / 2 - x)];
    }
  });
  paintRelief(new Uint8ClampedArray(texels.buffer), random);
  return texels;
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

/** The patterns that foam is drawn with. They are computed, and repeat along both axes. */
import seedrandom from "seedrandom";
import { DataTexture, LinearFilter, LinearMipmapLinearFilter, RepeatWrapping } from "three/webgpu";

export const PATTERN_SIZE = 512;

const TEXELS = PATTERN_SIZE ** 2;

/** Value noise about 0 at each texel, summed over octaves from `cells` a side. */
function clouds(random: () => number, cells: number, octaves: number, gain = 0.55): Float32Array {
  const sum = new Float32Array(TEXELS);
  for (let octave = 0, count = cells; octave < octaves; octave++, count = 2 * count + 1) {
    const values = new Float32Array(count * count).map(() => random() - 0.5);
    // Each row of cells is spread along u, and stored as a column. Twice over, that fills the plane.
    const across = new Float32Array(count * PATTERN_SIZE);
    addSpread(across, values, count, 1);
    addSpread(sum, across, count, gain ** octave);
  }
  return sum;
}

/** Eases each row of `count` values over the pattern's side, and adds it to a column of `sum`. */
function addSpread(sum: Float32Array, values: Float32Array, count: number, weight: number): void {
  const rows = values.length / count;
  for (let texel = 0; texel < PATTERN_SIZE; texel++) {
    const place = (texel * count) / PATTERN_SIZE;
    const cell = Math.floor(place);
    const next = (cell + 1) % count;
    const share = (place - cell) ** 2 * (3 - 2 * (place - cell));
    for (let row = 0; row < rows; row++) {
      const low = values[row * count + cell];
      sum[texel * rows + row] += weight * (low + share * (values[row * count + next] - low));
    }
  }
}

/**
 * At each of some places, the distance to the nearest of one random point a cell: 0 in a hole, high
 * on its rim.
 */
function holes(random: () => number, cells: number, us: Float32Array, vs: Float32Array) {
  const points = new Float32Array(3 * cells * cells).map(random);
  const wrapped = new Int32Array(3 * cells).map((_, at) => at % cells);
  const distances = new Float32Array(TEXELS);
  for (let texel = 0; texel < TEXELS; texel++) {
    const x = (us[texel] + 1) * cells;
    const z = (vs[texel] + 1) * cells;
    let nearest = 9;
    let second = 9;
    for (let row = (z | 0) - 1; row <= (z | 0) + 1; row++) {
      for (let column = (x | 0) - 1; column <= (x | 0) + 1; column++) {
        const at = 3 * (wrapped[row] * cells + wrapped[column]);
        const squared = (column + points[at] - x) ** 2 + (row + points[at + 1] - z) ** 2;
        if (squared >= second) continue;
        second = Math.max(nearest, squared);
        nearest = Math.min(nearest, squared);
      }
    }
    // Round near a hole's middle, and 1 all along the line between two holes.
    distances[texel] = Math.sqrt(nearest / second);
  }
  return distances;
}

/** Each value's rank as a byte, so that a threshold t keeps the share 1 − t of the area. */
function ranks(values: Float32Array): Uint8Array {
  // A counting sort, with as many bins from −2 to 4 as there are values.
  const binOf = (at: number) => Math.floor(((values[at] + 2) / 6) * values.length);
  const below = new Uint32Array(values.length + 1);
  for (let at = 0; at < values.length; at++) below[binOf(at) + 1]++;
  for (let bin = 1; bin < below.length; bin++) below[bin] += below[bin - 1];
  const bytes = new Uint8Array(values.length);
  for (let at = 0; at < values.length; at++) bytes[at] = (256 * below[binOf(at)]++) / values.length;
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

/** The slopes along u and v of round lumps with creases between them, as bytes about 127.5. */
function relief(random: () => number): Uint8ClampedArray[] {
  const [large, small] = [clouds(random, 11, 2, 0.3), clouds(random, 37, 2, 0.3)];
  const heights = large.map((value, at) => Math.abs(value) + 0.25 * Math.abs(small[at]));
  return [0, 1].map((axis) => {
    const slopes = heights.map((_, at) => {
      const [x, z] = [at % PATTERN_SIZE, Math.floor(at / PATTERN_SIZE)];
      return heights[texelAt(x + 1 - axis, z + axis)] - heights[texelAt(x - 1 + axis, z - axis)];
    });
    const rms = Math.sqrt(slopes.reduce((sum, slope) => sum + slope * slope, 0) / TEXELS);
    return new Uint8ClampedArray(slopes.map((one) => 255 * (0.5 + (RELIEF_DEVIATION * one) / rms)));
  });
}

function paint(name: PatternName): Uint8Array {
  const random = seedrandom("foam");
  const [bendU, bendV, mottle] = [clouds(random, 7, 4), clouds(random, 7, 4), clouds(random, 6, 5)];
  const grain = clouds(random, 60, 3, 0.8);
  for (let at = 0; at < TEXELS; at++) {
    bendU[at] = (at % PATTERN_SIZE) / PATTERN_SIZE + 0.055 * bendU[at];
    bendV[at] = Math.floor(at / PATTERN_SIZE) / PATTERN_SIZE + 0.055 * bendV[at];
  }
  const [large, middle, small] = [9, 23, 61].map((cells) => holes(random, cells, bendU, bendV));
  const recipe = RECIPES[name];
  const pattern = ranks(
    mottle.map((soft, at) => recipe(large[at], middle[at], small[at], soft, grain[at])),
  );
  const [alongU, alongV] = relief(random);
  const texels = new Uint8Array(4 * TEXELS);
  for (let at = 0; at < TEXELS; at++) {
    const [x, z] = [at % PATTERN_SIZE, Math.floor(at / PATTERN_SIZE)];
    texels[4 * at] = pattern[at];
    texels[4 * at + 1] = pattern[texelAt(z, PATTERN_SIZE / 2 - x)];
    texels[4 * at + 2] = alongU[at];
    texels[4 * at + 3] = alongV[at];
  }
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

/** Judges what a backend shows in f16 textures: a cascade's maps, and any chain of mips. */
import { UNIT_ROUNDOFF } from "../../fft/port.js";
import { type Check, checkAtMost } from "../../gates/report.js";
import { type FieldName, type Fields, mapFields } from "../../spectrum/fields.js";
import { type Plane, planeOf, relativeError } from "../../step/plane.js";
import type { MapLevel } from "../backend.js";
import { WorstError } from "./worst-error.js";

/** The relative error of one store in f16, which a GPU may round toward zero. */
export const HALF_STORE = 2 * UNIT_ROUNDOFF.f16;

/** The least normal f16. A GPU may store anything smaller as zero. */
export const HALF_UNDERFLOW = 2 ** -14;

/** The most that storing a value of this size in f16 can change it. */
export function halfError(value: number): number {
  return HALF_STORE * Math.abs(value) + HALF_UNDERFLOW;
}

const CHANNELS: Record<FieldName, readonly [map: keyof MapLevel, channel: number]> = {
  dx: ["displacement", 0],
  height: ["displacement", 1],
  dz: ["displacement", 2],
  hx: ["slope", 0],
  hz: ["slope", 1],
  dxx: ["jacobian", 0],
  dzz: ["jacobian", 1],
  dxz: ["jacobian", 2],
};

/** The eight fields as one level of the maps holds them. */
export function fieldsInMaps(level: MapLevel): Fields {
  return mapFields((name) => {
    const [map, channel] = CHANNELS[name];
    const texels = level[map];
    return new Float32Array(texels.length / 4).map((_, at) => texels[4 * at + channel]);
  });
}

/** The relative L2 error of one field in level 0 of the maps. */
export function mapError(level: MapLevel, name: FieldName, expected: Plane, size: number): number {
  const [map, channel] = CHANNELS[name];
  return relativeError(expected, planeOf(level[map], size, channel, 4), size);
}

/** Holds the squared slopes to the slopes beside them, and each mip to the level before it. */
export function checkMaps(levels: readonly MapLevel[], size: number, where: string): Check[] {
  const chains = (["displacement", "slope", "jacobian"] as const).flatMap((map) => {
    const chain = levels.map((level) => level[map]);
    return checkMips("map mips", chain, size, `${map} map of ${where}`);
  });
  return [checkSquaredSlopes(levels[0].slope, size, where), ...chains];
}

/** The slope's own rounding counts twice in its square, which is then rounded too. */
function squareLimit(slope: number): number {
  const most = (Math.abs(slope) + halfError(slope)) ** 2;
  return most - slope * slope + halfError(most);
}

/**
 * Gives the first texel of a row that may be off by more than a share of its limit, or else the
 * row's end. Such a loop compiles far better apart from the code that words a finding.
 */
type Skip = (at: number, end: number, share: number) => number;

/** Judges the few texels that may be the worst so far. Indices count four numbers a texel. */
function screen(worst: WorstError, side: number, skip: Skip, judge: (at: number) => void): Check {
  for (let end = 4 * side, at = 0; end <= 4 * side * side; end += 4 * side) {
    for (; at < end && !Number.isNaN(worst.shareOfLimit); at += 4) {
      at = skip(at, end, worst.shareOfLimit);
      if (at === end) break;
      judge(at);
    }
  }
  return worst.check;
}

const isSquare = (texels: Float32Array, at: number, share: number) =>
  Math.abs(texels[at + 2] - texels[at] ** 2) <= share * squareLimit(texels[at]);

function skipSquares(texels: Float32Array, at: number, end: number, share: number): number {
  while (at < end && isSquare(texels, at, share) && isSquare(texels, at + 1, share)) at += 4;
  return at;
}

function checkSquaredSlopes(texels: Float32Array, size: number, where: string): Check {
  const worst = new WorstError("map squared slopes");
  const skip: Skip = (at, end, share) => skipSquares(texels, at, end, share);
  return screen(worst, size, skip, (texel) => {
    for (const at of [texel, texel + 1]) {
      const locate = () => `${at % 4 ? "hz²" : "hx²"} at ${texelName(at, size)} of ${where}`;
      worst.add(texels[at + 2], texels[at] ** 2, squareLimit(texels[at]), locate);
    }
  });
}

/**
 * Holds each texel of each mip to the mean of the four that it covers. Three roundings lie between
 * them: the stores of those four, a sampler's result, and its own store.
 *
 * @param chain From level 0, with four numbers a texel. With one level there is nothing to check.
 * @param size The texels along each side of level 0.
 */
export function checkMips(
  name: string,
  chain: readonly Float32Array[],
  size: number,
  where: string,
): Check[] {
  return chain.slice(1).map((mip, above) => {
    const side = size >> (above + 1);
    const place = `level ${above + 1} of the ${where}`;
    if (mip.length !== 4 * side * side) {
      return checkAtMost(name, Number.NaN, 0, `${place} holds ${mip.length} numbers`);
    }
    const worst = new WorstError(name);
    const [over, down] = [chain[above], 8 * side];
    const skip: Skip = (at, end, share) => skipMeans(over, mip, down, at, end, share);
    return screen(worst, side, skip, (texel) => {
      for (let at = texel; at < texel + 4; at++) {
        const first = 3 * texel + at - 2 * (texel % (4 * side));
        const four = [0, 4, down, down + 4].map((offset) => over[first + offset]);
        const limit = 3 * halfError(Math.max(...four.map(Math.abs)));
        const locate = () => `channel ${at % 4} at ${texelName(at, side)} of ${place}`;
        worst.add(mip[at], (four[0] + four[1] + four[2] + four[3]) / 4, limit, locate);
      }
    });
  });
}

/** With no branch, which would often be mispredicted: 2 max(|a|, |b|) = |a + b| + |a − b|. */
function isMean(value: number, over: Float32Array, first: number, down: number, share: number) {
  const a = over[first];
  const b = over[first + 4];
  const c = over[first + down];
  const d = over[first + down + 4];
  const upper = Math.abs(a + b) + Math.abs(a - b);
  const lower = Math.abs(c + d) + Math.abs(c - d);
  const largest = (upper + lower + Math.abs(upper - lower)) / 4;
  return Math.abs(value - (a + b + c + d) / 4) <= 3 * share * halfError(largest);
}

/** @param down From a row of `over` to the next. */
function skipMeans(
  over: Float32Array,
  mip: Float32Array,
  down: number,
  at: number,
  end: number,
  share: number,
): number {
  for (let first = 2 * (at + end) - down; at < end; at += 4, first += 8) {
    const areMeans =
      isMean(mip[at], over, first, down, share) &&
      isMean(mip[at + 1], over, first + 1, down, share) &&
      isMean(mip[at + 2], over, first + 2, down, share) &&
      isMean(mip[at + 3], over, first + 3, down, share);
    if (!areMeans) break;
  }
  return at;
}

/** @param at An index into texels of four numbers each. */
function texelName(at: number, side: number): string {
  return `texel (${(at >> 2) % side}, ${Math.floor(at / 4 / side)})`;
}

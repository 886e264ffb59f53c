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

function checkSquaredSlopes(texels: Float32Array, size: number, where: string): Check {
  const worst = new WorstError("map squared slopes");
  const add: Add = (at, square, limit) => {
    const locate = () => `${at % 4 ? "hz²" : "hx²"} at ${texelName(at, size)} of ${where}`;
    worst.add(texels[at + 2], square, limit, locate);
  };
  for (let z = 0; z < size; z++) screenSquares(worst, add, texels, size, z);
  return worst.check;
}

/** Takes the few values that may be the worst. A row's loop is apart from it, and compiles better so. */
type Add = (at: number, expected: number, limit: number) => void;

/** The slope's own rounding counts twice in its square, which is then rounded too. */
function screenSquares(worst: WorstError, add: Add, texels: Float32Array, side: number, z: number) {
  // Channels 0 and 1 of each texel.
  for (let at = 4 * side * z; at < 4 * side * (z + 1); at += 1 + 2 * (at & 1)) {
    const slope = Math.abs(texels[at]);
    const most = (slope + halfError(slope)) ** 2;
    const limit = most - slope * slope + halfError(most);
    if (worst.mayBeWorse(texels[at + 2] - slope * slope, limit)) add(at, slope * slope, limit);
  }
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
    const add: Add = (at, mean, limit) => {
      const locate = () => `channel ${at % 4} at ${texelName(at, side)} of ${place}`;
      worst.add(mip[at], mean, limit, locate);
    };
    for (let z = 0; z < side; z++) screenMeans(worst, add, chain[above], mip, side, z);
    return worst.check;
  });
}

function screenMeans(
  worst: WorstError,
  add: Add,
  above: Float32Array,
  mip: Float32Array,
  side: number,
  z: number,
): void {
  for (let lane = 0, at = 4 * side * z; lane < 4 * side; lane++, at++) {
    const first = 16 * side * z + 2 * lane - (lane & 3);
    const a = above[first];
    const b = above[first + 4];
    const c = above[first + 8 * side];
    const d = above[first + 8 * side + 4];
    const mean = (a + b + c + d) / 4;
    // The mean of their sizes is at most the largest, and is found without a branch.
    const usual = (Math.abs(a) + Math.abs(b) + Math.abs(c) + Math.abs(d)) / 4;
    if (!worst.mayBeWorse(mip[at] - mean, 3 * halfError(usual))) continue;
    const limit = 3 * halfError(Math.max(Math.abs(a), Math.abs(b), Math.abs(c), Math.abs(d)));
    if (worst.mayBeWorse(mip[at] - mean, limit)) add(at, mean, limit);
  }
}

/** @param at An index into texels of four numbers each. */
function texelName(at: number, side: number): string {
  return `texel (${(at >> 2) % side}, ${Math.floor(at / 4 / side)})`;
}

/** Judges what a backend shows in f16 textures: a cascade's maps, and any chain of mips. */
import { UNIT_ROUNDOFF } from "../../fft/port.js";
import { type Check, checkAtMost } from "../../gates/report.js";
import { type FieldName, type Fields, mapFields } from "../../spectrum/fields.js";
import { type Plane, planeOf } from "../../step/plane.js";
import type { MapLevel } from "../backend.js";
import type { GateKernels } from "./kernels.js";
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

/** Where a field lies in level 0 of the maps. */
export function mapPlane(level: MapLevel, name: FieldName, size: number): Plane {
  const [map, channel] = CHANNELS[name];
  return planeOf(level[map], size, channel, 4);
}

/** Holds the squared slopes to the slopes beside them, and each mip to the level before it. */
export function checkMaps(
  levels: readonly MapLevel[],
  size: number,
  where: string,
  kernels?: GateKernels,
): Check[] {
  const chains = (["displacement", "slope", "jacobian"] as const).flatMap((map) => {
    const chain = levels.map((level) => level[map]);
    return checkMips("map mips", chain, size, `${map} map of ${where}`, kernels);
  });
  return [checkSquaredSlopes(levels[0].slope, size, where, kernels), ...chains];
}

/** The slope's own rounding counts twice in its square, which is then rounded too. */
function squareLimit(slope: number): number {
  const most = (Math.abs(slope) + halfError(slope)) ** 2;
  return most - slope * slope + halfError(most);
}

const everyRow = (side: number) => Array(side).keys();

function checkSquaredSlopes(
  texels: Float32Array,
  size: number,
  where: string,
  kernels?: GateKernels,
): Check {
  const worst = new WorstError("map squared slopes");
  const add = (at: number) => {
    const locate = () => `${at % 4 ? "hz²" : "hx²"} at ${texelName(at, size)} of ${where}`;
    worst.add(texels[at + 2], texels[at] ** 2, squareLimit(texels[at]), locate);
  };
  for (const z of kernels?.slopeRows(texels, size) ?? everyRow(size)) {
    // The first two numbers of each texel are the slopes.
    for (let at = 4 * size * z; at < 4 * size * (z + 1); at += at & 1 ? 3 : 1) {
      if (worst.mayBeWorse(texels[at + 2] - texels[at] ** 2, squareLimit(texels[at]))) add(at);
    }
  }
  return worst.check;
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
  kernels?: GateKernels,
): Check[] {
  return chain.slice(1).map((mip, above) => {
    const side = size >> (above + 1);
    const place = `level ${above + 1} of the ${where}`;
    if (mip.length !== 4 * side * side) {
      return checkAtMost(name, Number.NaN, 0, `${place} holds ${mip.length} numbers`);
    }
    const worst = new WorstError(name);
    const locate = (at: number) => () => `channel ${at % 4} at ${texelName(at, side)} of ${place}`;
    for (const z of kernels?.mipRows(chain[above], mip, side) ?? everyRow(side)) {
      addMipRow(worst, chain[above], mip, 4 * side, z, locate);
    }
    return worst.check;
  });
}

/** @param width The numbers in a row of the mip. */
function addMipRow(
  worst: WorstError,
  over: Float32Array,
  mip: Float32Array,
  width: number,
  z: number,
  locate: (at: number) => () => string,
): void {
  for (let x = 0, at = z * width; x < width; x++, at++) {
    const upper = 4 * z * width + 2 * x - (x & 3);
    const a = over[upper];
    const b = over[upper + 4];
    const c = over[upper + 2 * width];
    const d = over[upper + 2 * width + 4];
    const mean = (a + b + c + d) / 4;
    const limit = 3 * halfError(Math.max(Math.abs(a), Math.abs(b), Math.abs(c), Math.abs(d)));
    if (worst.mayBeWorse(mip[at] - mean, limit)) worst.add(mip[at], mean, limit, locate(at));
  }
}

/** @param at An index into texels of four numbers each. */
function texelName(at: number, side: number): string {
  return `texel (${(at >> 2) % side}, ${Math.floor(at / 4 / side)})`;
}

/**
 * The fields that a backend's gate expects of some modes, made in one array with no copy between.
 * Each pair of fields A and B is one transform of A + iB, which is H times:
 *
 *     height, dx     1 − c kx                 hz, dxx      i (kz − c kx²)
 *     dz, hx         i c kz − kx              dzz, dxz     −c kz (kz + i kx)
 *
 * They are in the order in which the gate reads them, so it finds each B in the cache.
 *
 * A test holds them to the plain formulas of `fieldSpectra`.
 */
import { transformInPlace } from "../fft/grid-transform.js";
import { displacementGain, FIELD_NAMES, type FieldName, mapFields } from "../spectrum/fields.js";
import { heightSpectrum, type Modes } from "../spectrum/modes.js";
import type { Plane } from "./plane.js";

/** Numbers from row to row. Unpadded, a whole column would fall into a few sets of the cache. */
const pitch = (size: number) => 2 * size + 8;

/** Room for the planes of one size. */
export const roomForPlanes = (size: number) => new Float64Array(4 * size * pitch(size));

/** @param grids Zeros, from `roomForPlanes`. The planes lie in it. */
export function referencePlanes(
  modes: Modes,
  time: number,
  grids: Float64Array,
  transform = transformInPlace,
): Record<FieldName, Plane> {
  const { size, reach } = modes;
  const height = heightSpectrum(modes, time);
  const down = pitch(size);
  for (let z = 0; z <= reach; z++) packRows(grids, height, modes, z);
  for (let pair = 0; pair < 4; pair++)
    transform(grids.subarray(pair * size * down), size, down, reach);
  return mapFields((name) => {
    const at = FIELD_NAMES.indexOf(name);
    return [grids, (at >> 1) * size * down + (at & 1), 2, down];
  });
}

/** Fills the rows of modes ±z. A cell and its three mirror images share their gain. */
function packRows(grids: Float64Array, height: Float64Array, modes: Modes, modeZ: number): void {
  const { size, reach } = modes;
  const step = (2 * Math.PI) / modes.patchSize;
  const down = pitch(size);
  const next = size * down;
  for (let modeX = 0; modeX <= reach; modeX++) {
    const c = displacementGain(step * Math.sqrt(modeX * modeX + modeZ * modeZ), modes);
    for (let image = 0; image < 4; image++) {
      const x = image & 1 ? 0 - modeX : modeX;
      const z = image & 2 ? 0 - modeZ : modeZ;
      const kx = step * x;
      const kz = step * z;
      const cell = size * (size + 2 * z + 1) + 2 * x;
      const re = height[cell];
      const im = height[cell + 1];
      const at = ((size >> 1) + z) * down + size + 2 * x;
      storeProduct(grids, at, re, im, 1 - c * kx, 0);
      storeProduct(grids, at + next, re, im, -kx, c * kz);
      storeProduct(grids, at + 2 * next, re, im, 0, kz - c * kx * kx);
      storeProduct(grids, at + 3 * next, re, im, -c * kz * kz, -c * kx * kz);
    }
  }
}

function storeProduct(
  to: Float64Array,
  at: number,
  re: number,
  im: number,
  byRe: number,
  byIm: number,
): void {
  to[at] = re * byRe - im * byIm;
  to[at + 1] = re * byIm + im * byRe;
}

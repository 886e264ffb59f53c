/** The textures that a renderer samples. They are computed in f32 and stored in f16. */
import type { MapLevel } from "../ocean/backend.js";
import { fieldsInMaps } from "../ocean/gates/textures.js";
import { relativeL2 } from "../oracle/metrics.js";
import { type FieldName, type Fields, mapFields } from "../spectrum/fields.js";
import { outputUsage } from "./compatibility.js";
import type { Ledger } from "./ledger.js";
import { levelsOf, readAll } from "./readback.js";
import type { Spares } from "./spares.js";
import { decodeHalves } from "./unpack.js";

/** A cascade's maps, in the order of their layers. */
export const MAP_NAMES = ["displacement", "slope", "jacobian"] as const;

export type MapName = (typeof MAP_NAMES)[number];

/**
 * One cascade's `rgba16float` maps. They stay the same objects for the simulation's life.
 *
 *     displacement   dx    height   dz    0
 *     slope          hx    hz       hx²   hz²        so a mip's variance is b − r² and a − g²
 *     jacobian       dxx   dzz      dxz   0
 *
 * Texel (x, z) holds position (x, z)·L/N, so sample with repeat addressing at q/L + 0.5/N.
 */
export interface CascadeMaps {
  /** A 2D array texture, which other cascades of the same size may share. */
  readonly texture: GPUTexture;
  /** Where each map lies in `texture`. */
  readonly layers: Readonly<Record<MapName, number>>;
  /**
   * Each map as a plain 2D view with all its mips, for a `texture_2d<f32>` binding. In compatibility
   * mode these view copies, which every step renews once this has been read.
   */
  readonly views: Readonly<Record<MapName, GPUTextureView>>;
}

export function createMapTexture(ledger: Ledger, size: number, cascades: number, mips: boolean) {
  return ledger.texture({
    label: `${size}² maps`,
    size,
    format: "rgba16float",
    usage: outputUsage(ledger.device),
    layers: cascades * MAP_NAMES.length,
    mipLevelCount: mips ? Math.log2(size) + 1 : 1,
  });
}

/** Where each map lies for the cascade that comes at index `member` in a texture. */
export function cascadeLayers(member: number): CascadeMaps["layers"] {
  return forEachMap((name) => member * MAP_NAMES.length + MAP_NAMES.indexOf(name));
}

/**
 * The maps of the cascade that comes at index `member` in a texture.
 *
 * @param plainView Makes a 2D view of a layer. It is not called until `views` is first read.
 */
export function cascadeMaps(
  texture: GPUTexture,
  member: number,
  plainView: (layer: number) => GPUTextureView,
): CascadeMaps {
  const layers = cascadeLayers(member);
  let views: CascadeMaps["views"] | undefined;
  return Object.freeze({
    texture,
    layers,
    get views() {
      views ??= forEachMap((name) => plainView(layers[name]));
      return views;
    },
  });
}

/**
 * The first mip levels of the maps, as they are now.
 *
 * @param reuse Arrays that may be overwritten.
 */
export function readMapLevels(
  device: GPUDevice,
  { texture, layers }: CascadeMaps,
  count: number,
  spares?: Spares,
  reuse?: readonly MapLevel[],
): Promise<MapLevel[]> {
  const sources = MAP_NAMES.flatMap((name) => levelsOf(texture, layers[name]).slice(0, count));
  const decode = (parts: Uint8Array[]) =>
    Array.from({ length: count }, (_, level) =>
      forEachMap((name) =>
        decodeHalves(parts[MAP_NAMES.indexOf(name) * count + level], reuse?.[level]?.[name]),
      ),
    );
  return readAll(device, sources, decode, spares);
}

/** The eight fields as level 0 of the maps holds them now. */
export async function readMapFields(device: GPUDevice, maps: CascadeMaps): Promise<Fields> {
  return fieldsInMaps((await readMapLevels(device, maps, 1))[0]);
}

/** The relative L2 error of each field. */
export function fieldErrors(expected: Fields, actual: Fields): Record<FieldName, number> {
  return mapFields((name) => relativeL2(expected[name], actual[name]));
}

function forEachMap<T>(make: (name: MapName) => T): Readonly<Record<MapName, T>> {
  const entries = MAP_NAMES.map((name) => [name, make(name)]);
  return Object.freeze(Object.fromEntries(entries));
}

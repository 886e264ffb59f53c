/** The configuration's fields that move the water. An earlier sea in a transition has them too. */
import * as v from "valibot";
import { cascadesSchema, choppiness, resolution } from "./cascade-schema.js";
import { between, either, finite, flag, list, oneOf, text, tuple, whole } from "./quantity.js";
import { swellSchema } from "./swell-schema.js";
import { MAX_WAVE_SYSTEMS, waveSchema } from "./wave-schema.js";

/** The version of the format that `getConfig` writes. */
export const CONFIG_VERSION = 1;

const speed = between(-100, 100, "m/s");

export const seaEntries = {
  /** The version of this format. */
  version: v.optional(
    oneOf([CONFIG_VERSION], `${CONFIG_VERSION}, the newest that this release reads`),
    CONFIG_VERSION,
  ),
  /** Chooses the sea: a whole number, or any text. */
  seed: v.optional(
    either([whole(0, Number.MAX_SAFE_INTEGER), text()], "a whole number from 0, or text"),
    0,
  ),
  /** The cells along each axis of a cascade. */
  resolution: v.optional(resolution, 256),
  /** The gain on horizontal displacement. */
  choppiness: v.optional(choppiness, 1),
  /** Widens horizontal displacement by coth(kd), as true orbits are over a bed. */
  finiteDepthOrbits: v.optional(flag(), false),
  /** In m. Without it the water is deep. */
  depth: v.optional(between(0.001, 1e12, "m")),
  /** In m/s². */
  gravity: v.optional(between(0.01, 1000, "m/s²"), 9.81),
  /** In N/m. */
  surfaceTension: v.optional(between(0, 10, "N/m"), 0.074),
  /** The water's, in kg/m³. */
  density: v.optional(between(1, 1e5, "kg/m³"), 1025),
  /** A uniform current along x and z, in m/s. */
  current: v.optional(tuple([speed, speed], "a pair [x, z] in m/s"), [0, 0]),
  /** How far the waves are moved along x and z, in m. A gradual change of current writes it. */
  drift: v.optional(tuple([finite("m"), finite("m")], "a pair [x, z] in m")),
  /** The time in s after which the sea repeats. Without it, the sea never does. */
  loopPeriod: v.optional(between(0.1, 1e6, "s")),
  /** Wave systems, which add. */
  waves: v.optional(list(waveSchema, MAX_WAVE_SYSTEMS), [{}]),
  /** Periodic grids, which share out the wavenumbers. */
  cascades: cascadesSchema,
  /** The share of each grid's Nyquist wavenumber that is left empty below it. */
  guardBand: v.optional(between(0, 0.9), 0.125),
  /** The octaves of wavenumber over which neighbouring bands cross-fade. */
  overlap: v.optional(between(0, 4, "octaves"), 0),
  /** Art direction: gives each cascade the variance of the whole spectrum. */
  rescaleBands: v.optional(flag(), false),
  /** A bank of Gerstner waves that adds to the spectral sea and never repeats with it. */
  swell: v.optional(swellSchema),
  /** The height y of still water, in m. */
  level: v.optional(between(-1e5, 1e5, "m"), 0),
};

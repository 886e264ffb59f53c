/** The `swell` block of the configuration: a Gerstner bank beside the spectral waves. */
import * as v from "valibot";
import { between, fields, finite, whole } from "./quantity.js";

export const MAX_SWELL_BANDS = 16;

export const swellSchema = fields({
  /** Significant height of the whole bank in m, whatever its band count. */
  hs: v.optional(between(0, 100, "m"), 1),
  /** The middle wavelength in m. */
  wavelength: v.optional(between(0.01, 100_000, "m"), 150),
  /** The wavelengths lie within this factor of the middle one. */
  wavelengthRatio: v.optional(between(1, 10), 1.3),
  /** Where the swell travels to, in degrees from +x toward +z. */
  directionDeg: v.optional(finite("degrees"), 0),
  /** The directions lie within this angle of directionDeg, in radians. */
  spread: v.optional(between(0, Math.PI, "rad"), 0.2),
  /** The number of waves in the bank. */
  bands: v.optional(whole(1, MAX_SWELL_BANDS), 6),
  /** The gain on the bank's own horizontal displacement: 1 gives circular orbits. */
  choppiness: v.optional(between(0, 10), 1),
  /** Makes hs follow the wind: it is this many m for each m/s of the first windSpeed in waves. */
  hsPerWind: v.optional(between(0, 1, "s")),
  /** Makes directionDeg follow that wind: it is this many degrees from it. */
  windAngleDeg: v.optional(between(-180, 180, "degrees")),
});

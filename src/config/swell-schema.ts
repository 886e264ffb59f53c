/** The `swell` block of the configuration: a Gerstner bank beside the spectral waves. */
import { z } from "zod";
import { between, finite, must, whole } from "./quantity.js";

export const MAX_SWELL_BANDS = 16;

export const swellSchema = z
  .object(
    {
      hs: between(0, 100, "m")
        .default(1)
        .describe("Significant height of the whole bank in m, whatever its band count."),
      wavelength: between(0.01, 100_000, "m").default(150).describe("The middle wavelength in m."),
      wavelengthRatio: between(1, 10)
        .default(1.3)
        .describe("The wavelengths lie within this factor of the middle one."),
      directionDeg: finite("degrees")
        .default(0)
        .describe("Where the swell travels to, in degrees from +x toward +z."),
      spread: between(0, Math.PI, "rad")
        .default(0.2)
        .describe("The directions lie within this angle of directionDeg, in radians."),
      bands: whole(1, MAX_SWELL_BANDS).default(6).describe("The number of waves in the bank."),
      choppiness: between(0, 10)
        .default(1)
        .describe("The gain on the bank's own horizontal displacement: 1 gives circular orbits."),
    },
    must("an object"),
  )
  .describe("A bank of Gerstner waves that adds to the spectral sea and never repeats with it.");

/** The `swell` block of the configuration: a Gerstner bank beside the spectral waves. */
import { z } from "zod";

/** A finite number that obeys a rule. The message reads after the field's name. */
function number(rule: string, obeys: (schema: z.ZodNumber, params: Message) => z.ZodNumber) {
  const message: Message = { error: ({ input }) => `must be ${rule}, got ${shown(input)}` };
  return obeys(z.number(message), message);
}

type Message = { error: (issue: { input?: unknown }) => string };

const shown = (input: unknown) => (typeof input === "number" ? input : JSON.stringify(input));

const between = (least: number, most: number, unit = "") =>
  number(`from ${least} to ${most}${unit}`, (n, message) =>
    n.min(least, message).max(most, message),
  );

export const swellSchema = z
  .strictObject({
    hs: between(0, 100, " m")
      .default(1)
      .describe("Significant height of the whole bank in m, whatever its band count."),
    wavelength: between(0.01, 100_000, " m").default(150).describe("The middle wavelength in m."),
    wavelengthRatio: between(1, 10)
      .default(1.3)
      .describe("The wavelengths lie within this factor of the middle one."),
    directionDeg: number("a number of degrees", (n) => n)
      .default(0)
      .describe("Where the swell travels to, in degrees from +x toward +z."),
    spread: number("from 0 to π rad", (n, message) => n.min(0, message).max(Math.PI, message))
      .default(0.2)
      .describe("The directions lie within this angle of directionDeg, in radians."),
    bands: number("a whole number from 1 to 16", (n, message) =>
      n.int(message).min(1, message).max(16, message),
    )
      .default(6)
      .describe("The number of waves in the bank."),
    choppiness: between(0, 10)
      .optional()
      .describe("Gain on the bank's horizontal displacement. Without it, the sea's choppiness."),
  })
  .describe("A bank of Gerstner waves that adds to the spectral sea and never repeats with it.");

/** The `foam` block of the configuration, and the pattern that a renderer draws foam with. */
import { z } from "zod";
import { between, flag, must, oneOf } from "./quantity.js";

export const foamSchema = z
  .object(
    {
      enabled: flag().default(true).describe("False switches foam off, and keeps its settings."),
      amount: between(0, 100)
        .default(1)
        .describe("The cover to aim for, as a multiple of Monahan's for the wind."),
      bias: between(-10, 1)
        .optional()
        .describe("Foam is made where the Jacobian is below this. Without it, `amount` sets it."),
      rate: between(0, 1e6, "per second")
        .default(120)
        .describe("The source, per second, for each unit that the Jacobian is below the bias."),
      smoothing: between(0, 1000, "m")
        .default(1)
        .describe("The length in m over which the Jacobian is averaged: ripples trap no air."),
      lifetime: between(0.001, 1e12, "s")
        .default(4)
        .describe("The time in s over which density falls by a factor of e."),
      freshLifetime: between(0.001, 1e12, "s").default(0.8).describe("The same for freshness."),
      diffusion: between(0, 1000, "m²/s")
        .default(0.2)
        .describe("How fast density spreads along the wind, in m²/s. Across it, a fifth of that."),
      resolution: z
        .literal([16, 32, 64, 128, 256, 512, 1024, 2048], must("a power of two from 16 to 2048"))
        .optional()
        .describe(
          "The texels along each side of a field. Without it, twice the sea's, up to 1024 on a GPU and 128 on the CPU.",
        ),
      nearExtent: between(0.01, 1e6, "m").default(256).describe("The near field's side in m."),
      farExtent: between(0.01, 1e6, "m").default(2048).describe("The far field's side in m."),
    },
    must("an object"),
  )
  .refine(({ nearExtent, farExtent }) => nearExtent <= farExtent, {
    path: ["nearExtent"],
    error: ({ input }) => {
      const { nearExtent, farExtent } = input as Record<string, number>;
      return `must be at most farExtent (${farExtent} m), got ${nearExtent}`;
    },
  })
  .describe("Whitecaps and their trails. Without this block there is no foam.");

export type FoamConfig = z.output<typeof foamSchema>;

export const foamTextureSchema = oneOf(["crest", "ambientcg_001", "procedural"]).describe(
  "The pattern that a renderer draws foam with. Each is procedural: nothing is downloaded.",
);

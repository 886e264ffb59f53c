/** The `ground` block of the configuration: where a grid of heights lies, and how waves meet it. */
import { z } from "zod";
import { between, must, whole } from "./quantity.js";

/** The most heights along an axis: a grid then fits a texture at WebGPU's least limits. */
const MOST_POINTS = 4096;

/** One value for both axes, or a pair [x, z]. */
function perAxis(value: z.ZodType<number, number>, rule: string) {
  return z.union([value, z.tuple([value, value])], must(`${rule}, or a pair [x, z] of them`));
}

const coordinate = between(-1e9, 1e9, "m");

export const groundSchema = z
  .object(
    {
      center: z
        .tuple([coordinate, coordinate], must("a pair [x, z] in m"))
        .default([0, 0])
        .describe("The middle of the grid, in m in the sea's own frame."),
      size: perAxis(between(0.001, 1e7, "m"), "a length from 0.001 to 10000000 m")
        .default(512)
        .describe("From the first height to the last, in m: one length, or [x, z]."),
      resolution: perAxis(whole(2, MOST_POINTS), `a whole number from 2 to ${MOST_POINTS}`)
        .default(256)
        .describe("The heights along each axis: one count, or [x, z]."),
      shoalDepth: between(0.001, 1e4, "m")
        .default(8)
        .describe("The depth in m from which waves fade toward the shoreline."),
    },
    must("an object"),
  )
  .describe("The rectangle that `setGround` fills with heights, and how waves fade over them.");

export type GroundConfig = z.output<typeof groundSchema>;

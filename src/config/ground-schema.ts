/** The `ground` block of the configuration: where a grid of heights lies, and how waves meet it. */
import * as v from "valibot";
import { between, either, fields, tuple, whole } from "./quantity.js";

/** The most heights along an axis: a grid then fits a texture at WebGPU's least limits. */
const MOST_POINTS = 4096;

/** One value for both axes, or a pair [x, z]. */
function perAxis(value: v.GenericSchema<number>, rule: string) {
  const oneOrTwo = `${rule}, or a pair [x, z] of them`;
  return either([value, tuple([value, value], oneOrTwo)], oneOrTwo);
}

const coordinate = between(-1e9, 1e9, "m");

export const groundSchema = fields({
  /** The middle of the grid, in m in the sea's own frame. */
  center: v.optional(tuple([coordinate, coordinate], "a pair [x, z] in m"), [0, 0]),
  /** From the first height to the last, in m: one length, or [x, z]. */
  size: v.optional(perAxis(between(0.001, 1e7, "m"), "a length from 0.001 to 10000000 m"), 512),
  /** The heights along each axis: one count, or [x, z]. */
  resolution: v.optional(
    perAxis(whole(2, MOST_POINTS), `a whole number from 2 to ${MOST_POINTS}`),
    256,
  ),
  /** The depth in m from which waves fade toward the shoreline. */
  shoalDepth: v.optional(between(0.001, 1e4, "m"), 8),
});

export type GroundConfig = v.InferOutput<typeof groundSchema>;

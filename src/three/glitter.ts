/** The sun and the lamps, as the sea mirrors them. */
import { type Surroundings, sumOver } from "./lighting.js";
import type { Vec2, Vec3 } from "./nodes.js";
import { glitter } from "./optics.js";
import type { PixelSurface } from "./patch.js";
import type { SeaNodes } from "./sea-nodes.js";

/** @param slope The pixel's mean slope, as the eye sees it. */
export function mirroredLights(
  { look, shading, glints }: SeaNodes,
  { eye, variance, pixel }: PixelSurface,
  slope: Vec2,
  around: Surroundings,
): Vec3 {
  return sumOver(shading.glitter ? around.lights : [], (light) => {
    const smooth = glitter(light, eye, slope, variance);
    return shading.glints ? glints.scatter(smooth, pixel, light, look.glitter_grain) : smooth;
  }).mul(look.glitter_strength);
}

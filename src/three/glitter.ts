/** The sun and the lamps, as the sea mirrors them. */
import { exp2 } from "three/tsl";
import { octaves } from "./domain.js";
import { type Surroundings, sumOver } from "./lighting.js";
import type { Float, Vec2, Vec3 } from "./nodes.js";
import { glitter } from "./optics.js";
import type { PixelSurface } from "./patch.js";
import type { SeaNodes } from "./sea-nodes.js";

/** Glitter up to this radiance for each unit of irradiance is left as it is. White paper has 1/π. */
const KNEE = 0.06;

/**
 * Glitter toward a low sun is hundreds of times as bright as white, and a display would clip it to one
 * sheet. Above the knee it therefore grows as its logarithm, and keeps its slope at the knee.
 *
 * @param share From 0, for the law itself, to 1.
 */
function compressed(glitter: Float, share: Float): Float {
  const doublings = octaves(glitter.div(KNEE).max(1)).toVar();
  const kept = octaves(doublings.mul(Math.LN2).add(1));
  return glitter.mul(exp2(kept.sub(doublings).mul(share)));
}

/** @param slope The pixel's mean slope, as the eye sees it. */
export function mirroredLights(
  { look, shading, glints }: SeaNodes,
  { eye, variance, pixel }: PixelSurface,
  slope: Vec2,
  around: Surroundings,
): Vec3 {
  return sumOver(shading.glitter ? around.lights : [], (light) => {
    const smooth = glitter(light, eye, slope, variance);
    if (!shading.glints) return smooth;
    const grain = look.glitter_grain;
    return glints.scatter(compressed(smooth.toVar(), grain), pixel, light, grain);
  }).mul(look.glitter_strength);
}

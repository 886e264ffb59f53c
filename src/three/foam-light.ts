/** The light on foam, and foam laid over the water's own light. */
import { If, mix, vec3 } from "three/tsl";
import { unit } from "./domain.js";
import type { FoamShading } from "./foam.js";
import { type Surroundings, sumOver } from "./lighting.js";
import type { Float, Vec3 } from "./nodes.js";
import type { PixelSurface } from "./patch.js";
import type { SeaNodes } from "./sea-nodes.js";

/**
 * Lays a pixel's foam over `water`, a variable that holds the radiance without it.
 *
 * @param open A factor about 1 on the sky, which the waves around a trough hide.
 */
export function layFoam(
  water: Vec3,
  { look }: SeaNodes,
  { foam, normal }: PixelSurface,
  { open, around }: { open: Float; around: Surroundings },
): void {
  if (!foam) return;
  If(foam.cover.greaterThan(0), () => {
    const lumpy = unit(normal.sub(vec3(foam.relief.x, 0, foam.relief.y))).toVar();
    const white = whiteOf(foam, look.foam_color).mul(onFoam(lumpy, open, around));
    water.assign(mix(water, white, foam.cover));
  });
}

/** Thin foam lies partly under water, which takes some of its red. */
function whiteOf({ cover, shade }: FoamShading, color: Vec3): Vec3 {
  return color.mul(mix(vec3(0.72, 0.92, 1), vec3(1), cover)).mul(shade);
}

/** The radiance of white foam. Light spreads inside it, and so wraps around it. */
function onFoam(normal: Vec3, open: Float, around: Surroundings): Vec3 {
  return sumOver(around.lights, (light) =>
    normal
      .dot(light)
      .add(0.35)
      .saturate()
      .mul(light.y.mul(20).saturate())
      .div(1.2 * Math.PI),
  ).add(around.ambient(vec3(normal.x, normal.y.sub(0.3), normal.z)).mul(open));
}

/** The sea from below: the sky in Snell's window, and around it the water's own reflection. */
import { exp, float, mix, reflect, refract, vec2, vec3 } from "three/tsl";
import { root, unit } from "./domain.js";
import { type Rays, slopeDeviation } from "./fan.js";
import { type Surroundings, sumOver, toWorld } from "./lighting.js";
import type { Float, Vec3 } from "./nodes.js";
import { facets, fresnel, REFRACTIVE_INDEX, seenSlope } from "./optics.js";
import type { PixelSurface } from "./patch.js";
import type { SeaNodes } from "./sea-nodes.js";
import { sightInView } from "./sight.js";
import type { Tracer } from "./trace.js";
import { glow } from "./water.js";

/** Mirrors a direction in the level surface. Then the facets of the view from above serve. */
const flip = (direction: Vec3) => direction.mul(vec3(1, -1, 1));

/** @param trace Finds the objects that show in the window, where there are any. */
export function fromBelow(
  sea: SeaNodes,
  patch: PixelSurface,
  around: Surroundings,
  trace?: Tracer,
): Vec3 {
  const { look, shading } = sea;
  const { variance, foam, depth } = patch;
  const eye = flip(patch.eye).toVar();
  const slope = seenSlope(patch.slope.negate(), eye).toVar();
  // The roughness spreads each light into a Gaussian lobe, with this variance in rad².
  const spread = variance.dot(vec2(0.1)).add(3e-4).toVar();
  const peak = look.glitter_strength.div(spread.mul(2 * Math.PI)).toVar();

  const met = trace?.(refractedRays(patch));

  let sum: Vec3 = vec3(0);
  let area: Float = float(0);
  for (const one of facets(shading.facets, eye, slope, variance)) {
    const mirrored = glow(look, depth, reflect(eye.negate(), one.normal).y.negate()).mul(
      around.daylight,
    );
    // Past the critical angle there is no ray, and all is reflected.
    const out = flip(refract(eye.negate(), one.normal, REFRACTIVE_INDEX)).toVar();
    const lamps = sumOver(shading.glitter ? around.lights : [], (light) =>
      exp(out.dot(light).sub(1).div(spread)),
    );
    const sky = around.sky(vec3(out.x, out.y.abs().add(0.01), out.z), 0.1).add(lamps.mul(peak));
    const above = met ? sky.mul(met.cover.oneMinus()).add(met.radiance) : sky;
    const reflectance = fresnel(one.cosine, 1 / REFRACTIVE_INDEX);
    // The whole sky is pressed into the window, which makes it brighter by the index squared.
    sum = sum.add(mix(above.mul(REFRACTIVE_INDEX ** 2), mirrored, reflectance).mul(one.area));
    area = area.add(one.area);
  }
  const clear = sum.div(area);
  return foam ? mix(clear, look.foam_color.mul(around.daylight).mul(0.4), foam.cover) : clear;
}

/** Past the critical angle they graze the surface, as those of the facets that still let light in do. */
function refractedRays({ slope, variance }: PixelSurface): Rays {
  const sight = toWorld(sightInView()).toVar();
  const normal = unit(vec3(slope.x.negate(), 1, slope.y.negate())).toVar();
  const inWater = sight.dot(normal).toVar();
  const along = sight.sub(normal.mul(inWater)).mul(REFRACTIVE_INDEX).toVar();
  const inAir = root(along.lengthSq().oneMinus()).toVar();
  const { x, y, z } = unit(along.add(normal.mul(inAir))).toVar();
  // Snell's law, differentiated: how far the ray turns as the facet does.
  const turn = inWater.mul(REFRACTIVE_INDEX).div(inAir.max(0.2)).sub(1).abs();
  const deviation = slopeDeviation(variance, sight).mul(turn);
  return { mean: vec3(x, y.abs(), z), deviation, hiddenDepth: float(0.5) };
}

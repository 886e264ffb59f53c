/** The sea from above: the sky and the sun in it, the light from within it, and its foam. */
import { float, mix, reflect, vec2, vec3 } from "three/tsl";
import type { Column } from "./column.js";
import { ease, root, unit } from "./domain.js";
import { type Rays, slopeDeviation } from "./fan.js";
import { layFoam } from "./foam-light.js";
import { mirroredLights } from "./glitter.js";
import { throughHaze } from "./haze.js";
import { type Surroundings, sumOver, toWorld } from "./lighting.js";
import type { Float, Vec2, Vec3 } from "./nodes.js";
import { facets, fresnel, REFRACTIVE_INDEX, seenSlope } from "./optics.js";
import type { PixelSurface } from "./patch.js";
import type { SeaNodes } from "./sea-nodes.js";
import type { Shading } from "./shading.js";
import { sightInView } from "./sight.js";
import type { Hits, Tracer } from "./trace.js";
import { bodyColor } from "./water.js";

/** The share of a light that leaves through a crest. A look, and not a law. */
function throughCrest(light: Vec3, eye: Vec3, normal: Vec3): Float {
  const ahead = unit(light.xz).dot(unit(eye.xz)).mul(-0.5).add(0.5);
  const low = light.y.pow2().oneMinus().mul(eye.y.mul(-1.6).add(1.2).saturate());
  const facing = normal.xz.dot(eye.xz).mul(1.6).add(0.2).saturate();
  return facing.mul(ahead.pow3().mul(low).mul(0.17).add(0.05)).mul(light.y.mul(8).saturate());
}

/**
 * @param column What lies behind the surface, where the water is drawn clear.
 * @param trace Finds the objects that are mirrored, where there are any.
 */
export function fromAbove(
  sea: SeaNodes,
  patch: PixelSurface,
  around: Surroundings,
  column?: Column,
  trace?: Tracer,
): Vec3 {
  const { look, shading } = sea;
  const slope = seenSlope(patch.slope, patch.eye).toVar();
  const { sky, reflectance, normal } = mirror(patch, slope, around, shading);
  const met = trace?.(reflectedRays(normal, patch.variance));
  const mirrored = met ? sky.mul(met.cover.oneMinus()).add(met.radiance.mul(reflectance)) : sky;
  const sun = mirroredLights(
    sea,
    patch,
    slope,
    met && shading.glitter ? shadedBy(met, around) : around,
  );
  // The waves around a trough hide some of its sky.
  const open = patch.height.div(sea.heightRms.add(0.5)).mul(0.13).clamp(-0.3, 0.15).add(1).toVar();
  const surface = fromWithin(sea, patch, around, column)
    .mul(open)
    .mul(reflectance.oneMinus())
    .add(mirrored.mul(look.reflection_strength).mul(open.min(1)))
    .add(sun)
    .toVar();
  layFoam(surface, sea, patch, { open, around });

  const hazy = throughHaze(surface, patch, look, around);
  return column ? mix(column.behind, hazy, column.presence) : hazy;
}

/** The lights, less what the objects hide of them. */
function shadedBy(met: Hits, around: Surroundings): Surroundings {
  const lights = around.lights.map(({ direction, irradiance }) => ({
    direction,
    irradiance: irradiance.mul(met.passes(direction)),
  }));
  return { ...around, lights };
}

/** The light that comes up to the surface from inside. */
function fromWithin(
  sea: SeaNodes,
  patch: PixelSurface,
  around: Surroundings,
  column?: Column,
): Vec3 {
  const { look, shading } = sea;
  const { depth, foam } = patch;
  let light = bodyColor(look, depth).mul(around.daylight);
  if (shading.crestLight) light = light.add(look.sss_color.mul(inCrest(sea, patch, around)));
  if (column) light = mix(light, column.behind, column.through);
  if (!foam) return light;
  const milk = mix(look.sss_color.mul(1.8), look.foam_color, 0.12).mul(around.daylight);
  return mix(light, milk, foam.milkiness);
}

/** A crest glows if it stands out of its sea, is sharp, and is tall enough to colour the light. */
function inCrest({ look, heightRms }: SeaNodes, patch: PixelSurface, around: Surroundings): Vec3 {
  const { eye, slope, normal, height, squeeze } = patch;
  const thin = ease(-1, 3, height.div(heightRms))
    .mul(squeeze.add(0.6).clamp(0.2, 1.4))
    .mul(heightRms.div(heightRms.add(0.3)));
  // Ripples bend the line of sight, and so mottle the light.
  const mottle = slope.add(normal.xz).dot(eye.xz).mul(2.5).clamp(-0.6, 0.6).add(1);
  return sumOver(around.lights, (light) => throughCrest(light, eye, normal))
    .add(around.skylight.mul(0.45))
    .mul(thin.mul(mottle).mul(look.sss_strength));
}

/** The sky in the facets that the eye sees, and the share of light that they reflect. */
function mirror(
  { eye, variance }: PixelSurface,
  slope: Vec2,
  around: Surroundings,
  shading: Shading,
) {
  // The facets cover the spread along the line of sight. The environment's blur fills the gaps.
  const blur = root(root(variance.dot(vec2(1))))
    .mul(shading.skySamples === 1 ? 0.6 : 0.4)
    .toVar();
  let [reflectance, shown]: Float[] = [float(0), float(0)];
  let lean: Vec3 = vec3(0);
  const rays = facets(shading.facets, eye, slope, variance).map(({ normal, cosine, area }) => {
    const share = fresnel(cosine, REFRACTIVE_INDEX).mul(area).toVar();
    const ray = normal.mul(cosine.mul(2)).sub(eye).toVar();
    reflectance = reflectance.add(share);
    shown = shown.add(area);
    // A ray that leaves low meets the next wave, and goes on to the sky weakened.
    const weight = share.mul(mix(0.4, 1, ease(-0.08, 0.08, ray.y))).toVar();
    lean = lean.add(normal.mul(weight));
    return { weight, weighted: vec3(ray.x, ray.y.abs().add(0.02), ray.z).mul(weight) };
  });
  let sky: Vec3 = vec3(0);
  // Neighbours may share a sample, along the mean of their rays.
  const sharing = shading.facets / shading.skySamples;
  for (let at = 0; at < rays.length; at += sharing) {
    const { weight, weighted } = rays.slice(at, at + sharing).reduce((sum, one) => ({
      weight: sum.weight.add(one.weight).toVar(),
      weighted: sum.weighted.add(one.weighted),
    }));
    sky = sky.add(around.sky(weighted.div(weight), blur).mul(weight));
  }
  const perArea = shown.reciprocal().toVar();
  return {
    sky: sky.mul(perArea).toVar(),
    reflectance: reflectance.mul(perArea).toVar(),
    /** The facets' mean normal, by the light that each gives. */
    normal: unit(lean),
  };
}

/** A ray turns twice as far as its facet. One that leaves downward goes on up from the next wave. */
function reflectedRays(normal: Vec3, variance: Vec2): Rays {
  const sight = toWorld(sightInView()).toVar();
  const { x, y, z } = reflect(sight, normal).toVar();
  return {
    mean: vec3(x, y.abs(), z),
    deviation: slopeDeviation(variance, sight).mul(2),
    // The steeper the view, the more of a hull's side lies hidden under its edge.
    hiddenDepth: sight.y.abs(),
  };
}

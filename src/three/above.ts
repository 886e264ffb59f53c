/** The sea from above: the sky and the sun in it, the light from within it, and its foam. */
import { exp, float, mix, reflect, smoothstep, vec2, vec3 } from "three/tsl";
import { type Shading, type Surroundings, UP } from "./lighting.js";
import type { Look } from "./look.js";
import { type Float, shader, type Vec3 } from "./nodes.js";
import { FACETS, facet, fresnel, glitter, REFRACTIVE_INDEX, seenSlope } from "./optics.js";
import type { Patch } from "./patch.js";

/** ln(50): at the visibility, haze leaves 2% of the contrast (Koschmieder). */
const HAZE_DEPTH = 3.912;

/** The share of a light that leaves through a crest. A look, and not a law. */
const throughCrest = shader<"float">(/* wgsl */ `
fn through_crest(light: vec3f, eye: vec3f, normal: vec3f, thin: f32) -> f32 {
  let ahead = saturate(0.5 - 0.5 * dot(normalize(light.xz + 1e-6), normalize(eye.xz + 1e-6)));
  let low = 1 - light.y * light.y;
  let facing = saturate(0.25 + 2.5 * dot(normal.xz, eye.xz));
  return thin * facing * (0.15 + low * ahead * ahead * ahead) * saturate(8 * light.y);
}`);

export class FromAbove implements Shading {
  readonly #patch: Patch;
  readonly #look: Look;
  readonly #slope;
  /** How little water lies behind the surface, from 0 to 1. */
  readonly #thin: Float;
  readonly #glitter = vec3(0).toVar();
  readonly #onLevel = vec3(0).toVar();
  readonly #onFoam = vec3(0).toVar();
  readonly #throughCrests = vec3(0).toVar();

  constructor(patch: Patch, look: Look) {
    this.#patch = patch;
    this.#look = look;
    this.#slope = seenSlope(patch.slope, patch.eye).toVar();
    const sharp = patch.squeeze.mul(1.6).add(0.5).saturate();
    this.#thin = smoothstep(-0.5, 2.8, patch.crest).mul(sharp).toVar();
  }

  addLight(direction: Vec3, irradiance: Vec3): void {
    const { eye, variance, normal } = this.#patch;
    const risen = direction.y.mul(20).saturate();
    this.#glitter.addAssign(irradiance.mul(glitter(direction, eye, this.#slope, variance)));
    this.#onLevel.addAssign(irradiance.mul(direction.y.saturate()));
    // Light spreads inside foam, and so wraps around it.
    const wrapped = normal.dot(direction).add(0.3).div(1.3).saturate();
    this.#onFoam.addAssign(irradiance.mul(wrapped).mul(risen));
    this.#throughCrests.addAssign(irradiance.mul(throughCrest(direction, eye, normal, this.#thin)));
  }

  radiance(surroundings: Surroundings): Vec3 {
    const look = this.#look;
    const { eye, distance, foam, normal } = this.#patch;
    const skylight = surroundings.irradiance(UP).toVar();
    const daylight = skylight.add(this.#onLevel).div(Math.PI).toVar();
    const inCrests = this.#throughCrests.add(skylight.mul(this.#thin).mul(0.2)).div(Math.PI);
    const clear = look.water_color
      .mul(daylight)
      .add(look.sss_color.mul(look.sss_strength).mul(inCrests));
    const milk = mix(look.sss_color.mul(1.6), look.foam_color, 0.15).mul(daylight);
    const within = mix(clear, milk, foam.veil);

    const { sky, reflectance } = this.#mirror(surroundings);
    const water = within
      .mul(reflectance.oneMinus())
      .add(sky.mul(look.reflection_strength))
      .add(this.#glitter.mul(look.glitter_strength));
    const onFoam = skylight.mul(normal.y.mul(0.5).add(0.5)).add(this.#onFoam).div(Math.PI);
    const sea = mix(water, look.foam_color.mul(foam.shade).mul(onFoam), foam.cover);

    const horizon = surroundings.radiance(vec3(eye.x.negate(), 0.015, eye.z.negate()), 0);
    return mix(horizon, sea, exp(distance.mul(-HAZE_DEPTH).div(look.visibility)));
  }

  /** The sky in the facets that the eye sees, and the share of light that they reflect. */
  #mirror(surroundings: Surroundings): { sky: Vec3; reflectance: Float } {
    const { eye, variance } = this.#patch;
    // The facets cover the spread along the line of sight. The environment's blur fills the gaps.
    const blur = variance.dot(vec2(1)).pow(0.25).mul(0.45).toVar();
    let sky: Vec3 = vec3(0);
    let [reflectance, area]: Float[] = [float(0), float(0)];
    for (const deviations of FACETS) {
      const one = facet(deviations, eye, this.#slope, variance).toVar();
      const share = fresnel(one.xyz.dot(eye), REFRACTIVE_INDEX).mul(one.w).toVar();
      const ray = reflect(eye.negate(), one.xyz).toVar();
      // A ray that leaves low meets the next wave, and goes on to the sky weakened.
      const escaped = mix(0.35, 1, smoothstep(-0.08, 0.08, ray.y));
      const upward = vec3(ray.x, ray.y.abs().add(0.02), ray.z);
      sky = sky.add(surroundings.radiance(upward, blur).mul(share.mul(escaped)));
      reflectance = reflectance.add(share);
      area = area.add(one.w);
    }
    return { sky: sky.div(area), reflectance: reflectance.div(area) };
  }
}

/** The pixels of a plume of spray: how much each hides, and its light. The figures are chosen by eye. */
import { exp, mix, texture, vec3 } from "three/tsl";
import { DoubleSide, NodeMaterial } from "three/webgpu";
import { ease, inverseRoot } from "./domain.js";
import { patternTexture, showPattern } from "./foam-pattern.js";
import { throughHaze } from "./haze.js";
import { ShadingModel, type Surroundings, sumOver, toWorld } from "./lighting.js";
import type { Float, Vec3 } from "./nodes.js";
import type { SeaNodes } from "./sea-nodes.js";
import { sightInView, sightLength } from "./sight.js";
import { PLUME } from "./spray-quad.js";

/** An opacity that changes no byte of the picture. */
const LEAST_OPACITY = 1 / 255;
/** How many times finer than its wisps the pattern of a plume's drops is, and their part in its outline. */
const DROPS = { scale: 3.7, share: 0.45 };
/** How fast a plume thickens just inside its outline. Further in, it does so as a square. */
const RIM_SLOPE = 0.15;
/** The heights over the water, in radii, between which a plume fades in. */
const WATERLINE = [-0.1, 0.5] as const;
/** The mean cosine of the angle through which drops turn light. */
const FORWARD = 0.6;
/** As shares of a white surface's radiance: what thin spray sends every way, beside its forward lobe. */
const THIN_ALBEDO = 0.6;
/** The same for thick spray, when it is lit from behind and from the front. */
const THICK_ALBEDO = [0.3, 0.8] as const;
/** The sine of the elevation under which the sea begins to hide a light. */
const LOW_LIGHT = 0.05;
/** How much light gets into a plume: anywhere, for each radius up, and where each pattern thins it. */
const OPENNESS = { base: 0.18, height: 0.45, wisps: 0.6, drops: 0.5 };
/** Factors on the light, from none getting in to all. The shade takes the sea's colour. */
const TINTS = [vec3(0.42, 0.6, 0.68), vec3(1.35)] as const;

/**
 * The radiance of spray for a unit of irradiance. Thin spray throws light forward, by Henyey and
 * Greenstein's law, and thick spray scatters it evenly and shades itself from behind.
 */
function scattered(light: Vec3, eye: Vec3, cover: Float): Float {
  const cosine = light.dot(eye).toVar();
  const lobe = inverseRoot(cosine.mul(2 * FORWARD).add(1 + FORWARD ** 2)).pow3();
  const thin = lobe.mul((1 - FORWARD ** 2) / (8 * Math.PI)).add(THIN_ALBEDO / Math.PI);
  const thick = mix(...THICK_ALBEDO, cosine.add(1).div(2)).div(Math.PI);
  return mix(thin, thick, cover).mul(light.y.div(LOW_LIGHT).saturate());
}

export class SprayMaterial extends NodeMaterial {
  readonly #pattern = patternTexture(1);
  readonly #wisps = texture(this.#pattern, PLUME.place.zw).x;
  readonly #drops = texture(this.#pattern, PLUME.place.zw.mul(DROPS.scale)).y;
  sea: SeaNodes | undefined;

  constructor() {
    super();
    showPattern(this.#pattern, "procedural");
    const { place, state } = PLUME;
    const [opacity, clearance] = [state.x, state.z];
    // The pattern eats into the plume from its rim, so that no outline of the quad is left.
    const core = place.xy.dot(place.xy).oneMinus().saturate();
    const left = core.sub(mix(this.#wisps, this.#drops, DROPS.share)).max(0);
    const thickness = left.mul(left.add(RIM_SLOPE));
    const depth = thickness.mul(opacity).mul(ease(...WATERLINE, clearance));
    const cover = exp(depth.negate()).oneMinus();
    Object.assign(this, {
      name: "spray",
      transparent: true,
      depthWrite: false,
      side: DoubleSide,
      forceSinglePass: true,
      lights: true,
      opacityNode: cover,
      maskNode: cover.greaterThan(LEAST_OPACITY),
      normalNode: vec3(0, 0, 1),
    });
  }

  override setupLightingModel(): ShadingModel {
    return new ShadingModel((around) => this.#radiance(around));
  }

  #radiance(around: Surroundings): Vec3 {
    const { look } = this.sea as SeaNodes;
    const eye = toWorld(sightInView().negate()).toVar();
    const openness = PLUME.state.y
      .mul(OPENNESS.height)
      .add(this.#wisps.mul(OPENNESS.wisps))
      .add(this.#drops.mul(OPENNESS.drops))
      .add(OPENNESS.base);
    const tint = mix(...TINTS, openness.max(0)).mul(look.foam_color);
    const cover = this.opacityNode as Float;
    const direct = sumOver(around.lights, (light) => scattered(light, eye, cover));
    const air = { eye, distance: sightLength() };
    return throughHaze(direct.add(around.skylight).mul(tint), air, look, around);
  }

  override dispose(): void {
    this.#pattern.dispose();
    super.dispose();
  }
}

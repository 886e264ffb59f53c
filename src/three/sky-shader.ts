/** A daylight sky with one deck of cloud: single scattering in flat air, and a term for the rest. */
import { exp, float, fwidth, If, Loop, mix, vec2, vec3, vec4 } from "three/tsl";
import { ease, power } from "./domain.js";
import { type Float, shaderFunction, type Vec3, type Vec4 } from "./nodes.js";
import { fractalNoise } from "./noise.js";

/** The optical depth of clear air straight up, for red, green and blue. */
const RAYLEIGH_DEPTH = [0.05, 0.105, 0.24] as const;
/** The sun's irradiance above the air, in units that suit an exposure of 1. */
export const SUN_IRRADIANCE = 4.6;

/** Between these cloud covers the sun goes out. */
export const OVERCAST = [0.5, 0.85] as const;

/** How many times longer the path through the air is than straight up (Rozenberg 1966). */
const airMass = (sine: number) => 1 / (sine + 0.025 * Math.exp(-11 * sine));

/** The share of the sun's red, green and blue that comes through, at the sine of its elevation. */
export const sunlightAt = (sine: number, haze: number) =>
  RAYLEIGH_DEPTH.map((depth) => Math.exp(-(depth + haze) * airMass(sine)));

/**
 * The share that reaches the clouds and the upper air. They lie above the long, low path of a
 * setting sun, as if it stood 3° higher, and haze hands most of what it scatters onward.
 */
export function sunlightAloft(sine: number, haze: number): number[] {
  const lifted = sine + 0.05 * Math.exp(-sine / 0.05);
  return sunlightAt(lifted, Math.min(haze, 0.7 / airMass(lifted)));
}

/** What the sky depends on. */
export interface Weather {
  /** The direction to the sun, and the share of each of its colours that reaches the ground. */
  readonly sun: Vec3;
  readonly sunlight: Vec3;
  /** The share that reaches the clouds and the upper air. */
  readonly aloft: Vec3;
  readonly haze: Float;
  readonly cover: Float;
  /** From 0 to 1: how dark and how uneven an unbroken deck is. */
  readonly thickness: Float;
}

const clearSky = shaderFunction(
  "clear_sky",
  { ray: "vec3", sun: "vec3", sunlight: "vec3", haze: "float" },
  "vec3",
  ({ ray, sun, sunlight, haze }) => {
    const rayleigh = vec3(...RAYLEIGH_DEPTH);
    const depth = rayleigh.add(haze).toVar();
    const up = ray.y.max(0).toVar();
    const path = depth.div(up.add(exp(up.mul(-11)).mul(0.025)));
    const opacity = exp(path.negate()).oneMinus().toVar();
    const cosine = ray.dot(sun).toVar();
    const byAir = cosine
      .pow2()
      .add(1)
      .mul(3 / (16 * Math.PI));
    const byHaze = power(cosine.mul(-1.44).add(1.5184), -1.5).mul(0.024).add(0.022);
    // Light that scatters high up has crossed less air than light that scatters near the horizon.
    const lit = power(sunlight, mix(0.3, 0.85, opacity.g));
    const once = lit.mul(rayleigh.mul(byAir).add(haze.mul(byHaze))).div(depth);
    const again = vec3(0.04, 0.075, 0.13).mul(power(sunlight.g, 0.4).mul(1.08));
    // An eye or a camera opens up at dusk, and keeps the sky overhead as bright as by day.
    const dusk = vec3(0.06, 0.072, 0.105).mul(ease(0.1, 0.6, sunlight.g).oneMinus());
    return opacity.mul(once.add(again)).mul(SUN_IRRADIANCE).add(dusk);
  },
);

/** The samples along a ray through the clouds. */
const CLOUD_STEPS = 16;

/**
 * Marches through the clouds' smooth bulk.
 *
 * @param inside How far inside a cloud the ray is after a number of steps. It is below 0 outside.
 * @returns The share of the sky that shows through, the optical depth, and the mean step at which
 *   the ray is stopped.
 */
function march(inside: (step: Float) => Float, stride: Float) {
  const [clear, before, thickness, stoppedAt] = [1, -1, 0, 0].map((start) => float(start).toVar());
  Loop(CLOUD_STEPS + 1, ({ i }) => {
    const step = float(i).toVar();
    const now = inside(step).toVar();
    // The part above 0 of a straight line from the last sample: its share, and its optical depth.
    const ends = before.max(0).add(now.max(0)).toVar();
    const share = step.min(1).mul(ends).div(before.abs().add(now.abs()).add(1e-6)).toVar();
    const depth = stride.mul(38).mul(share).mul(ends).toVar();
    const stopped = clear.mul(exp(depth.negate()).oneMinus()).toVar();
    const entry = step.sub(before.lessThan(0).select(share, 1));
    stoppedAt.addAssign(stopped.mul(entry.add(share.div(depth.mul(0.5).add(1.6)))));
    clear.subAssign(stopped);
    thickness.addAssign(depth);
    before.assign(now);
  });
  return { clear, thickness, step: stoppedAt.div(clear.oneMinus().max(1e-3)).toVar() };
}

/**
 * The light that the deck of cloud adds to a ray, and the share of the sky that shows through it.
 * The clouds' billows are the same all along a ray, which shows no slices, and cannot be told from
 * depth by an eye that never moves.
 *
 * @param texel The angle in radians between two rays that are painted.
 */
function cloudDeck(
  ray: Vec3,
  texel: Float,
  { sun, cover }: Weather,
  sunlit: Vec3,
  skylit: Vec3,
): Vec4 {
  const onDome = ray.xz.mul(24).div(ray.y.add(0.8)).toVar();
  const billow = fractalNoise(onDome, 5, texel.mul(25)).y.toVar();
  const sunward = onDome.add(sun.xz.mul(0.2)).sub(ray.xz.mul(0.3));
  const relief = billow.sub(fractalNoise(sunward, 4, texel.mul(25)).y);
  // They are smaller far away, and an unbroken deck has few.
  const billowing = mix(0.14, 0.36, ray.y.mul(4).saturate()).mul(float(1.3).sub(cover)).toVar();
  const level = mix(0.45, -0.62, cover).sub(billowing.mul(billow)).toVar();
  const base = ray.xz.mul(1.25).div(ray.y.add(0.05)).add(vec2(31.7, 12.9)).toVar();
  const stride = float(0.42).div(ray.y.add(0.05)).min(2.6).div(CLOUD_STEPS).toVar();
  const placeAt = (step: Float) => base.add(ray.xz.mul(stride).mul(step));
  // A cloud is flat below and domed above.
  const edgeAt = (height: Float) => level.add(height.pow2().mul(0.5));
  const { clear, thickness, step } = march(
    (step) => fractalNoise(placeAt(step), 3, stride.mul(0.8)).x.sub(edgeAt(step.div(CLOUD_STEPS))),
    stride,
  );

  // The cloud is lit once, at the mean place where it stops the ray.
  const height = step.div(CLOUD_STEPS).toVar();
  const shading = fractalNoise(placeAt(step).add(sun.xz.mul(0.17)), 2, 0).x.sub(
    edgeAt(height.add(sun.y.mul(0.4))),
  );
  const thin = thickness.mul(0.15).add(1).reciprocal().toVar();
  const through = exp(shading.add(0.07).max(0).mul(-9)).mul(
    mix(0.35, 1, height.mul(2).add(thin).saturate()),
  );
  const light = skylit.mul(height.mul(0.45).add(thin.mul(0.3)).add(0.68)).add(sunlit.mul(through));
  return vec4(light.mul(clear.oneMinus()).mul(billowing.mul(relief).mul(1.3).add(1)), clear);
}

/**
 * A factor on the light of an unbroken deck, seen from below: rolls that let less through where
 * they are thick, with ragged scud under them.
 */
function underside(ray: Vec3, texel: Float, { sun, thickness }: Weather): Vec3 {
  const reach = float(2.4).div(ray.y.max(0).add(0.2)).toVar();
  const blur = texel.mul(reach.pow2()).mul(0.5).toVar();
  const place = ray.xz.mul(reach).add(vec2(7.3, 41.9)).toVar();
  const swirled = place.add(fractalNoise(place.mul(1.3), 3, blur).mul(0.3)).toVar();
  const rolls = fractalNoise(swirled, 5, blur).x.toVar();
  // The side of a roll that faces the horizon and the sun is the brighter.
  const lightward = swirled.add(ray.xz.mul(0.14)).add(sun.xz.mul(0.08));
  const relief = rolls.sub(fractalNoise(lightward, 4, blur).x);
  const masses = fractalNoise(place.mul(0.35), 2, 0).y;
  const ragged = fractalNoise(swirled.mul(0.8).add(90), 6, blur.mul(0.8)).y;
  const scud = ease(0.06, 0.3, ragged).mul(thickness);
  const depth = rolls.mul(0.8).add(masses).sub(relief.mul(1.3));
  const darkening = depth.mul(mix(0.3, 1.5, thickness)).add(scud.mul(0.45));
  // Water takes more of the red, so thick cloud is slate blue.
  return exp(vec3(-1.12, -1, -0.86).mul(darkening.add(thickness.pow2().mul(0.15)).sub(0.2)));
}

/** The radiance along a ray without the sun's disc, and as w the share of that disc that shows. */
export function skyRadiance(ray: Vec3, weather: Weather): Vec4 {
  const { sun, aloft, haze, cover } = weather;
  const up = ray.y.max(0).toVar();
  const texel = fwidth(ray).length().mul(0.5).toVar();
  const cosine = ray.dot(sun).toVar();
  const overcast = ease(...OVERCAST, cover).toVar();
  const zenith = clearSky(vec3(0, 1, 0), sun, aloft, haze).toVar();
  // The eye opens up under cloud too, so a deck keeps a least brightness.
  const daylight = zenith.g.add(aloft.g.mul(sun.y).mul(0.5)).toVar();
  const adapted = daylight.mul(0.45).add(0.17).max(daylight.mul(0.8));
  const grey = vec3(0.88, 1.02, 1.16)
    .mul(mix(daylight, adapted, ease(0.2, 0.7, cover)))
    .toVar();
  // An overcast sky is brightest overhead, and toward the sun, whose colour shows low down.
  const sunColor = mix(vec3(1), aloft.div(aloft.r.max(1e-6)).mul(1.4), exp(up.mul(-4)).mul(0.8));
  const glow = power(cosine.mul(0.5).add(0.5), 10).mul(sunColor).mul(1.6);
  const dull = grey
    .mul(up.mul(up.sub(0.25)).mul(3).add(1.25))
    .mul(glow.add(1))
    .mul(weather.thickness.pow2().mul(-0.25).add(1))
    .toVar();
  const sky = vec4(
    mix(clearSky(ray, sun, aloft, haze), dull, overcast),
    overcast.oneMinus(),
  ).toVar();

  If(cover.greaterThan(0).and(ray.y.greaterThan(0)), () => {
    const silver = power(cosine.mul(-1.2).add(1.36), -1.5).mul(0.03).add(0.15);
    const sunlit = mix(aloft.mul(silver).mul(SUN_IRRADIANCE), dull.mul(0.7), overcast);
    const skylit = mix(zenith.add(grey.mul(0.75)), dull.mul(0.6), overcast);
    const deck = cloudDeck(ray, texel, weather, sunlit, skylit).toVar();
    const closed = ease(0.5, 0.75, cover).toVar();
    If(closed.greaterThan(0), () => {
      deck.rgb.mulAssign(mix(vec3(1), underside(ray, texel, weather), closed));
    });
    // Haze hides the far clouds. Under a deck the air is in shade, and hides less.
    const seen = mix(ease(0.01, 0.14, up).mul(0.92), ease(0, 0.07, up).mul(0.95), closed);
    const light = mix(sky.rgb, sky.rgb.mul(deck.a).add(deck.rgb), seen);
    sky.assign(vec4(light, sky.a.mul(mix(1, deck.a, seen.div(0.92).min(1)))));
  });
  return sky;
}

/** The sun's disc and the glare around it, which are too fine for a texture. */
export function sunDisc(ray: Vec3, { sun, sunlight }: Weather): Vec3 {
  const cosine = ray.dot(sun).toVar();
  const glare = float(3).div(cosine.oneMinus().max(0).mul(6000).add(1));
  return sunlight.mul(ease(0.99997, 0.999992, cosine).mul(60).add(glare));
}

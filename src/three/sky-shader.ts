/** A daylight sky with one deck of cloud: single scattering in flat air, and a term for the rest. */
import { shader } from "./nodes.js";
import { fractalNoise } from "./noise.js";

/** The optical depth of clear air straight up, for red, green and blue. */
export const RAYLEIGH_DEPTH = [0.05, 0.105, 0.24] as const;
/** The sun's irradiance above the air, in units that suit an exposure of 1. */
export const SUN_IRRADIANCE = 4.6;

/** How many times longer the path through the air is than straight up (Rozenberg 1966). */
export const airMass = (sine: number) => 1 / (sine + 0.025 * Math.exp(-11 * sine));

/** `sunlight` is the share of each colour that reaches the ground. */
const clearSky = shader<"vec3">(/* wgsl */ `
fn clear_sky(ray: vec3f, sun: vec3f, sunlight: vec3f, haze: f32) -> vec3f {
  let rayleigh = vec3f(${RAYLEIGH_DEPTH.join(", ")});
  let depth = rayleigh + haze;
  let up = max(ray.y, 0);
  let opacity = 1 - exp(-depth / (up + 0.025 * exp(-11 * up)));
  let cosine = dot(ray, sun);
  let by_air = ${3 / (16 * Math.PI)} * (1 + cosine * cosine);
  let by_haze = 0.022 + 0.024 * pow(1.5184 - 1.44 * cosine, -1.5);
  // Light that scatters high up has crossed less air than light that scatters near the horizon.
  let lit = pow(sunlight, mix(vec3f(0.3), vec3f(0.85), opacity.g));
  let once = lit * (rayleigh * by_air + haze * by_haze) / depth;
  let again = vec3f(0.036, 0.062, 0.105) * sqrt(sunlight.g) * (0.45 + 0.75 * sqrt(saturate(sun.y)));
  return ${SUN_IRRADIANCE} * opacity * (once + again);
}`);

/** The radiance along a ray. `disc` is 1 to show the sun itself, and 0 to leave it to its light. */
export const skyRadiance = shader<"vec3">(
  /* wgsl */ `
fn sky_radiance(direction: vec3f, sun: vec3f, sunlight: vec3f, haze: f32, cover: f32, disc: f32) -> vec3f {
  let ray = normalize(direction);
  let up = max(ray.y, 0);
  let on_deck = ray.xz / (up + 0.07) * 0.9 + vec2f(31.7, 12.9);
  let blur = length(fwidth(on_deck));
  let zenith = clear_sky(vec3f(0, 1, 0), sun, sunlight, haze);
  let overcast = smoothstep(0.5, 1, cover);
  let gloom = (dot(zenith, vec3f(0.33)) + 0.2 * sunlight.g * sun.y) * vec3f(0.92, 1.05, 1.22);
  var sky = mix(clear_sky(ray, sun, sunlight, haze), 1.25 * gloom, overcast);
  let cosine = dot(ray, sun);
  sky += disc * (1 - overcast) * sunlight * (60 * smoothstep(0.99996, 0.99999, cosine) + 2 * pow(saturate(cosine), 1500));

  if cover > 0 && ray.y > 0 {
    let level = mix(0.55, -0.6, cover);
    let shape = fractal_noise(on_deck, 7, blur).x;
    let thickness = max(shape - level, 0);
    let sunward = fractal_noise(on_deck + 0.14 * sun.xz - 0.1 * ray.xz, 4, blur).x;
    let through = exp(-5 * max(sunward - level, 0) - 1.2 * thickness);
    let silver = 0.16 + 0.035 * pow(1.36 - 1.2 * cosine, -1.5);
    let shade = mix(0.9 * zenith + 0.7 * gloom, gloom * 1.7, overcast) * mix(0.42, 1, exp(-2.2 * thickness));
    let cloud = shade + ${SUN_IRRADIANCE} * sunlight * silver * through * (1 - 0.8 * overcast);
    sky = mix(sky, cloud, (1 - exp(-40 * thickness * thickness - 2 * thickness)) * smoothstep(0, 0.13, up));
  }
  // Below the horizon lies a sea, for whatever floats on it to mirror.
  return mix(sky, sky * vec3f(0.08, 0.13, 0.17), smoothstep(0.03, 0.3, -ray.y));
}`,
  [clearSky.include, fractalNoise.include],
);

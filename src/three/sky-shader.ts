/** A daylight sky with one deck of cloud: single scattering in flat air, and a term for the rest. */
import { shader } from "./nodes.js";
import { fractalNoise } from "./noise.js";

/** The optical depth of clear air straight up, for red, green and blue. */
export const RAYLEIGH_DEPTH = [0.05, 0.105, 0.24] as const;
/** The sun's irradiance above the air, in units that suit an exposure of 1. */
export const SUN_IRRADIANCE = 4.6;

/** Between these cloud covers the sun goes out. */
export const OVERCAST = [0.5, 0.85] as const;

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
  let again = vec3f(0.04, 0.075, 0.13) * 1.08 * pow(sunlight.g, 0.4);
  return ${SUN_IRRADIANCE} * opacity * (once + again);
}`);

/** The samples along a ray through the clouds. */
const CLOUD_STEPS = 16;

/**
 * The light that the deck of cloud adds to a ray, and the share of the sky that shows through it.
 * Only the clouds' smooth bulk is marched through. Their billows are the same all along a ray,
 * which shows no slices, and cannot be told from depth by an eye that never moves.
 */
const clouds = shader<"vec4">(
  /* wgsl */ `
fn cloud_deck(ray: vec3f, pixel: f32, sun: vec3f, sunlit: vec3f, skylit: vec3f, cover: f32) -> vec4f {
  let on_dome = 24 * ray.xz / (ray.y + 0.8);
  let billow = fractal_noise(on_dome, 5, 25 * pixel).y;
  let relief = billow - fractal_noise(on_dome + 0.2 * sun.xz - 0.3 * ray.xz, 4, 25 * pixel).y;
  // They are smaller far away, and an unbroken deck has few.
  let billowing = mix(0.14, 0.36, saturate(4 * ray.y)) * (1.3 - cover);
  let level = mix(0.45, -0.62, cover) - billowing * billow;
  let base = 1.25 * ray.xz / (ray.y + 0.05) + vec2f(31.7, 12.9);
  let stride = min(0.42 / (ray.y + 0.05), 2.6) / ${CLOUD_STEPS};
  var clear = 1.0;
  var before = -1.0;
  var thickness = 0.0;
  var stopped_at = 0.0;
  for (var step = 0.0; step <= ${CLOUD_STEPS}; step += 1) {
    let height = step / ${CLOUD_STEPS};
    // Flat below and domed above.
    let inside = fractal_noise(base + ray.xz * stride * step, 3, 0.8 * stride).x - level - 0.5 * height * height;
    // The part above 0 of a straight line from the last sample: its share, and its optical depth.
    let ends = max(vec2f(before, inside), vec2f());
    let share = min(step, 1) * (ends.x + ends.y) / (abs(before) + abs(inside) + 1e-6);
    let depth = 38 * stride * share * (ends.x + ends.y);
    let stopped = clear * (1 - exp(-depth));
    stopped_at += stopped * (step - select(1, share, before < 0) + share / (1.6 + 0.5 * depth));
    clear -= stopped;
    thickness += depth;
    before = inside;
  }
  if clear > 0.999 { return vec4f(0, 0, 0, 1); }

  // The cloud is lit once, at the mean place where it stops the ray.
  let step = stopped_at / (1 - clear);
  let height = step / ${CLOUD_STEPS};
  let above = height + 0.4 * sun.y;
  let sunward = fractal_noise(base + ray.xz * stride * step + 0.17 * sun.xz, 2, 0).x - level - 0.5 * above * above;
  let thin = 1 / (1 + 0.15 * thickness);
  let through = exp(-9 * max(sunward + 0.07, 0)) * (0.35 + 0.65 * saturate(2 * height + thin));
  let light = skylit * (0.68 + 0.45 * height + 0.3 * thin) + sunlit * through;
  return vec4f(light * (1 - clear) * (1 + 1.3 * billowing * relief), clear);
}`,
  [fractalNoise.include],
);

/** The radiance along a ray. `disc` is 1 to show the sun itself, and 0 to leave it to its light. */
export const skyRadiance = shader<"vec3">(
  /* wgsl */ `
fn sky_radiance(direction: vec3f, sun: vec3f, sunlight: vec3f, haze: f32, cover: f32, disc: f32) -> vec3f {
  let ray = normalize(direction);
  let up = max(ray.y, 0);
  let pixel = 0.5 * length(fwidth(ray));
  let cosine = dot(ray, sun);
  let overcast = smoothstep(${OVERCAST[0]}, ${OVERCAST[1]}, cover);
  let zenith = clear_sky(vec3f(0, 1, 0), sun, sunlight, haze);
  // An overcast sky is brightest overhead, and toward the sun.
  let grey = (zenith.g + 0.5 * sunlight.g * sun.y) * vec3f(0.88, 1.02, 1.16);
  let dull = grey * (1.25 + 3 * up * (up - 0.25)) * (1 + 1.6 * pow(0.5 + 0.5 * cosine, 10));
  var sky = mix(clear_sky(ray, sun, sunlight, haze), dull, overcast);
  let glare = 60 * smoothstep(0.99997, 0.999992, cosine) + 3 / (1 + 6000 * (1 - cosine));
  sky += disc * (1 - overcast) * sunlight * glare;

  if cover > 0 && ray.y > 0.01 {
    let silver = 0.15 + 0.03 * pow(1.36 - 1.2 * cosine, -1.5);
    let sunlit = mix(${SUN_IRRADIANCE} * sunlight * silver, 0.7 * dull, overcast);
    let deck = cloud_deck(ray, pixel, sun, sunlit, mix(zenith + 0.75 * grey, 0.5 * dull, overcast), cover);
    sky = mix(sky, deck.rgb + deck.a * sky, smoothstep(0.01, 0.14, up) * 0.92);
  }
  // Below the horizon lies a sea, for whatever floats on it to mirror.
  return mix(sky, sky * vec3f(0.08, 0.13, 0.17), smoothstep(0.03, 0.3, -ray.y));
}`,
  [clearSky.include, clouds.include],
);

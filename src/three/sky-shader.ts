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
  let again = vec3f(0.04, 0.075, 0.13) * sqrt(sunlight.g) * (0.75 + 0.4 * sqrt(saturate(sun.y)));
  return ${SUN_IRRADIANCE} * opacity * (once + again);
}`);

/** The samples along a ray through the clouds. */
const CLOUD_STEPS = 20;

/** The light that the deck of cloud adds to a ray, and the share of the sky that shows through it. */
const clouds = shader<"vec4">(
  /* wgsl */ `
fn cloud_deck(ray: vec3f, blur: f32, sun: vec3f, sunlit: vec3f, skylit: vec3f, cover: f32) -> vec4f {
  let level = mix(0.42, -0.62, cover);
  let base = ray.xz / (ray.y + 0.06);
  let stride = min(0.45 / (ray.y + 0.06), 2.5) / ${CLOUD_STEPS};
  var light = vec3f();
  var clear = 1.0;
  for (var step = 0.5; step < ${CLOUD_STEPS} && clear > 0.02; step += 1) {
    let height = step / ${CLOUD_STEPS};
    let at = base + ray.xz * stride * step + vec2f(31.7, 12.9);
    // Flat below and domed above.
    let least = level + 0.5 * height * height + 0.12 * exp(-14 * height);
    let bulk = fractal_noise(at, 2, 0).x - least;
    if bulk < -0.2 { continue; }
    let billow = fractal_noise(4.3 * at + 2 * height, 4, 2 * blur).y;
    let inside = bulk + 0.3 * billow;
    if inside <= 0 { continue; }
    let above = height + 0.35 * sun.y;
    let sunward = fractal_noise(at + 0.16 * sun.xz, 2, 0).x - level - 0.5 * above * above;
    let through = exp(-9 * max(sunward + 0.3 * billow + 0.06, 0));
    let own = skylit * (0.4 + 0.5 * height + 0.45 * exp(-4 * inside)) + sunlit * through;
    let stopped = clear * (1 - exp(-110 * inside * stride));
    light += stopped * own;
    clear -= stopped;
  }
  return vec4f(light, clear);
}`,
  [fractalNoise.include],
);

/** The radiance along a ray. `disc` is 1 to show the sun itself, and 0 to leave it to its light. */
export const skyRadiance = shader<"vec3">(
  /* wgsl */ `
fn sky_radiance(direction: vec3f, sun: vec3f, sunlight: vec3f, haze: f32, cover: f32, disc: f32) -> vec3f {
  let ray = normalize(direction);
  let up = max(ray.y, 0);
  let blur = length(fwidth(ray.xz / (up + 0.06)));
  let cosine = dot(ray, sun);
  let overcast = smoothstep(${OVERCAST[0]}, ${OVERCAST[1]}, cover);
  let zenith = clear_sky(vec3f(0, 1, 0), sun, sunlight, haze);
  // An overcast sky is brightest overhead (Moon and Spencer 1942), and a little toward the sun.
  let grey = (zenith.g + 0.5 * sunlight.g * sun.y) * vec3f(0.88, 1.02, 1.16);
  let dull = grey * (1 + 2 * up) * (1 + 0.8 * pow(0.5 + 0.5 * cosine, 8));
  var sky = mix(clear_sky(ray, sun, sunlight, haze), dull, overcast);
  let glare = 60 * smoothstep(0.99997, 0.999992, cosine) + 2 * pow(saturate(cosine), 2500);
  sky += disc * (1 - overcast) * sunlight * glare;

  if cover > 0 && ray.y > 0.01 {
    let silver = 0.15 + 0.03 * pow(1.36 - 1.2 * cosine, -1.5);
    let sunlit = mix(${SUN_IRRADIANCE} * sunlight * silver, 0.45 * dull, overcast);
    let deck = cloud_deck(ray, blur, sun, sunlit, mix(zenith + 0.7 * grey, 1.1 * dull, overcast), cover);
    sky = mix(sky, deck.rgb + deck.a * sky, smoothstep(0.01, 0.14, up) * 0.92);
  }
  // Below the horizon lies a sea, for whatever floats on it to mirror.
  return mix(sky, sky * vec3f(0.08, 0.13, 0.17), smoothstep(0.03, 0.3, -ray.y));
}`,
  [clearSky.include, clouds.include],
);

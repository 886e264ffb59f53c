/**
 * Light at a rough water surface. Within a pixel the slopes are Gaussian (Cox and Munk 1954): the
 * maps give their mean, and all that filtering took away is their variance along x and z.
 * Directions are unit vectors that point away from the surface.
 */
import { shader } from "./nodes.js";

/** Sea water's, for green light. */
export const REFRACTIVE_INDEX = 1.34;

/** Fresnel's reflectance for unpolarised light. `ratio` is the far side's index over the near's. */
export const fresnel = shader<"float">(/* wgsl */ `
fn fresnel(cosine: f32, ratio: f32) -> f32 {
  let c = saturate(cosine);
  let squared = ratio * ratio - 1 + c * c;
  if squared <= 0 { return 1; }
  let g = sqrt(squared);
  let across = (g - c) / (g + c);
  let along = (c * (g + c) - 1) / (c * (g - c) + 1);
  return 0.5 * across * across * (1 + along * along);
}`);

/** The area that a unit of sea shows to a direction: the mean of max(0, facet · direction). */
export const shownArea = shader<"float">(/* wgsl */ `
fn shown_area(direction: vec3f, slope: vec2f, variance: vec2f) -> f32 {
  let mean = direction.y - dot(slope, direction.xz);
  let spread = dot(variance, direction.xz * direction.xz);
  // Exact where the mean is 0 and where it is large.
  return 0.5 * (mean + sqrt(mean * mean + ${2 / Math.PI} * spread));
}`);

/** Tilts a slope that faces away from the eye, as no slope that is seen can, until it grazes. */
export const seenSlope = shader<"vec2">(/* wgsl */ `
fn seen_slope(slope: vec2f, eye: vec3f) -> vec2f {
  let facing = eye.y - dot(slope, eye.xz);
  return slope + eye.xz * min(facing, 0) / max(dot(eye.xz, eye.xz), 1e-4);
}`);

/** The variance that the sun's disc, 0.0047 rad in radius, adds to the slopes that mirror it. */
const SUN_VARIANCE = 1e-5;

/** The radiance toward the eye for each unit of a light's irradiance (Ross et al. 2005). */
export const glitter = shader<"float">(
  /* wgsl */ `
fn glitter(light: vec3f, eye: vec3f, slope: vec2f, roughness: vec2f) -> f32 {
  let half = normalize(light + eye);
  if half.y < 0.05 { return 0; }
  let variance = roughness + ${SUN_VARIANCE};
  let miss = -half.xz / half.y - slope;
  let density = exp(-0.5 * dot(miss, miss / variance)) / (${2 * Math.PI} * sqrt(variance.x * variance.y));
  let lit = saturate(light.y / shown_area(light, vec2f(), variance));
  let mirrored = fresnel(dot(eye, half), ${REFRACTIVE_INDEX}) * density * lit;
  return mirrored / (4 * pow(half.y, 4) * shown_area(eye, slope, variance));
}`,
  [fresnel.include, shownArea.include],
);

/**
 * Standard deviations from the mean slope toward the eye: four facets of equal share, with the
 * variance of the whole. The eye sees most of those that lean its way, which mirror a higher and
 * darker sky, and less of it. That is what keeps a distant sea darker than its horizon.
 */
export const FACETS = [-1.37, -0.35, 0.35, 1.37];

/** One of those facets: its normal, and the area that it shows to the eye. */
export const facet = shader<"vec4">(/* wgsl */ `
fn facet(deviations: f32, eye: vec3f, slope: vec2f, variance: vec2f) -> vec4f {
  let toward = normalize(eye.xz + 1e-6);
  let own = slope - deviations * variance * toward * inverseSqrt(dot(variance, toward * toward) + 1e-12);
  let upright = vec3f(-own.x, 1, -own.y);
  return vec4f(normalize(upright), max(dot(upright, eye), 1e-6));
}`);

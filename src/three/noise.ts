/** Smooth noise in WGSL, for clouds, gusts and all else that only has to look irregular. */
import { shader } from "./nodes.js";

/** The noise repeats after this many cells. */
export const NOISE_PERIOD = 256;

/** Two numbers from 0 to 1 for a cell, by the PCG2D hash (Jarzynski and Olano 2020). */
export const cellHash = shader<"vec2">(/* wgsl */ `
fn cell_hash(cell: vec2f) -> vec2f {
  var v = vec2u(vec2i(cell) & vec2i(${NOISE_PERIOD - 1})) * 1664525u + 1013904223u;
  for (var turn = 0; turn < 2; turn++) {
    v.x += v.y * 1664525u;
    v.y += v.x * 1664525u;
    v ^= v >> vec2u(16);
  }
  return vec2f(v >> vec2u(8)) / 16777216;
}`);

/** Two independent value noises from 0 to 1, with cells one unit wide. */
export const noise = shader<"vec2">(
  /* wgsl */ `
fn value_noise(point: vec2f) -> vec2f {
  let cell = floor(point);
  let part = smoothstep(vec2f(0), vec2f(1), point - cell);
  let low = mix(cell_hash(cell), cell_hash(cell + vec2f(1, 0)), part.x);
  let high = mix(cell_hash(cell + vec2f(0, 1)), cell_hash(cell + 1), part.x);
  return mix(low, high, part.y);
}`,
  [cellHash.include],
);

/**
 * Two sums of noise over octaves, about 0. An octave finer than `blur` fades out. Each octave's
 * lattice is the last one's turned by 27° and shrunk by √5, which keeps the period.
 */
export const fractalNoise = shader<"vec2">(
  /* wgsl */ `
fn fractal_noise(point: vec2f, octaves: i32, blur: f32) -> vec2f {
  var sum = vec2f();
  var at = point;
  var weight = 1.0;
  var width = blur;
  for (var octave = 0; octave < octaves && width < 1; octave++) {
    sum += weight * (value_noise(at) - 0.5) * (1 - smoothstep(0.3, 1, width));
    at = mat2x2f(2, 1, -1, 2) * at + 17.3;
    weight *= 0.52;
    width *= 2.236;
  }
  return sum;
}`,
  [noise.include],
);

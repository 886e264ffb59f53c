/**
 * The transform that everything here is held to, unnormalised and with the positive exponent:
 *
 *     f[j] = Σn F[n] exp(+2πi n·j / N)        so that mean |f|² = Σ |F|²
 *
 * A field is 2·N·N numbers: re and im interleaved, at index 2·(z·N + x). The spectrum is centred,
 * so index i holds signed mode i − ⌊N/2⌋. The output is in natural order. In a rectangle, each axis
 * has its own N.
 */
import type { Shape } from "./shape.js";

/**
 * Somebody's implementation of the transform, called as `port(input, size, { width, height })`,
 * where `size` is the width. It may overwrite and return `input`.
 *
 * The shape is a rest parameter so that a port may rely on getting it, while code that calls a port
 * for squares alone may leave it out.
 */
export type Port = (
  input: Float64Array,
  size: number,
  ...shape: Shape[]
) => ArrayLike<number> | Promise<ArrayLike<number>>;

/** An IEEE 754 format that a transform stores and computes in. */
export type Precision = "f16" | "f32" | "f64";

/** u, the largest relative error of one rounding to nearest. */
export const UNIT_ROUNDOFF: Readonly<Record<Precision, number>> = {
  f16: 2 ** -11,
  f32: 2 ** -24,
  f64: Number.EPSILON / 2,
};

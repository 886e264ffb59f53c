/**
 * One wave system (a wind sea, a swell, a buoy record) as a directional variance density
 *
 *     S(ω) D(ω, θ)        with ∫ D dθ = 1 on the full circle at every ω
 *
 * Every spectrum model returns a {@link FrequencySpectrum}, and every spreading model a
 * {@link Spreading}.
 */

/** A one-sided variance density over intrinsic angular frequency. */
export interface FrequencySpectrum {
  /** S(ω) in m²·s/rad, finite and ≥ 0 for every ω ≥ 0 in rad/s. */
  readonly density: (omega: number) => number;
  /** ωp in rad/s, > 0: the frequency that spreading models scale by. */
  readonly peak: number;
  /** Frequencies in rad/s where S or D has a jump or a corner. Quadratures split there. */
  readonly knots?: readonly number[];
}

/**
 * D(ω, θ) in 1/rad. It is curried so that the work for one frequency is done once: ω is in
 * rad/s, and the angle is measured from the system's direction, in [−π, π].
 */
export type Spreading = (omega: number) => (angle: number) => number;

/**
 * A faster way to one spreading's values, on many rings round k = 0. From `first` to `end`, each ring
 * has 4 · `count` + 1 numbers: `count` angles, which need not be wrapped, then ω, and last a gain.
 * All but the gain become gain · D at those angles, and then at 1, 2 and 3 quarter turns more.
 * A ring with no gain is left as it is.
 */
export type QuarterSampler = (
  rings: Float64Array,
  first: number,
  end: number,
  count: number,
) => void;

/** The spreadings that have one. */
export const QUARTER_SAMPLERS = new WeakMap<Spreading, QuarterSampler>();

/** A spectrum, its spreading and its direction. */
export interface WaveSystem extends FrequencySpectrum {
  readonly spreading: Spreading;
  /** Where the waves travel to, in radians from +x toward +z, in [−π, π]. */
  readonly direction: number;
  /**
   * Angles from the direction, in [−π, π], where D has a corner or a peak so thin that sampling
   * could miss it. Quadratures split there.
   */
  readonly rays?: readonly number[];
}

/** Brings any angle in radians into [−π, π]. */
export function wrapAngle(angle: number): number {
  // Seeding asks this for every cell, and nearly every angle is in one of these two ranges.
  if (angle > -3.14 && angle < 3.14) return angle;
  if (angle > 3.15 && angle < 9.42) return angle - 2 * Math.PI;
  return angle - 2 * Math.PI * Math.round(angle / (2 * Math.PI));
}

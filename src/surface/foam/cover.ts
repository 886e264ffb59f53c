/**
 * How much foam a wind makes, and the bias that gives it.
 *
 * A fixed bias cannot do that: the Jacobian's deviation σ hardly grows with the wind, yet depends
 * on the resolution, and cover is exponential in the square of their ratio. So the bias is set z
 * deviations out, with σ summed from the very modes that the source sees. Water then crosses it at
 * Rice's rate, (ω̄/2π) e^(−z²/2), where ω̄ is the Jacobian's RMS frequency. Nothing here is fitted.
 */
import { isFrom } from "../../config/data.js";
import { type Blend, blendModes } from "../../spectrum/blend.js";
import { displacementGain } from "../../spectrum/fields.js";
import type { Modes } from "../../spectrum/modes.js";
import { forEachPair, pairVariance } from "../pairs.js";
import type { SwellWave } from "../swell.js";
import type { FoamLaw } from "./law.js";

/**
 * The share of the sea under whitecaps, W = 3.84e-6 U^3.41, and at most 1.
 * Source: Monahan and O'Muircheartaigh 1980, J. Phys. Oceanogr. 10.
 *
 * @param windSpeed At 10 m, in m/s.
 */
export function monahanCover(windSpeed: number): number {
  return Math.min(1, 3.84e-6 * windSpeed ** 3.41);
}

/** The mip level whose cells are nearest to `smoothing` m wide. */
export function smoothingLevel(
  modes: Pick<Modes, "size" | "patchSize">,
  smoothing: number,
): number {
  const level = Math.round(Math.log2((smoothing * modes.size) / modes.patchSize));
  return Math.max(0, Math.min(level, Math.log2(modes.size)));
}

/** By a term's variances: its stretch at a choppiness of 1, and all else that this depends on. */
const termStretches = new WeakMap<Float64Array, { inputs: unknown[]; stretch: Stretch }>();

/** The statistics of the stretch S = dxx + dzz, which is J − 1 to first order. */
export class Stretch {
  /** The covariances of S with dxx, dzz and dxz. */
  xx = 0;
  zz = 0;
  xz = 0;
  /** The variance of ∂S/∂t as the water sees it, in 1/s². */
  rate = 0;

  get variance(): number {
    return this.xx + this.zz;
  }

  /** Adds a cascade as bilinear samples of one mip level see it, in the mean over a cell. */
  addCascade(modes: Modes, level: number): this {
    const { size } = modes;
    const width = 2 ** level;
    // Past its second zero the box passes under a fiftieth of a wave's variance.
    const reach = Math.min(modes.reach, (2 * size) / width);
    const passed = Float64Array.from({ length: reach + 1 }, (_, mode) => {
      const turn = (2 * Math.PI * mode) / size;
      const box = mode === 0 ? 1 : Math.sin((width * turn) / 2) / (width * Math.sin(turn / 2));
      return (box * box * (2 + Math.cos(width * turn))) / 3;
    });
    const origin = (size * size + size) / 2;
    const spacing = (2 * Math.PI) / modes.patchSize;
    forEachPair({ ...modes, reach }, (x, z) => {
      const variance = pairVariance(modes, x, z);
      const k = spacing * Math.sqrt(x * x + z * z);
      const gain = k * displacementGain(k, modes);
      const shift = gain * gain * variance * passed[Math.abs(x)] * passed[z];
      this.#add(x * spacing, z * spacing, modes.omega[origin + z * size + x], shift);
    });
    return this;
  }

  /** The same for a blend. Its sums are linear in the weights, so each term is summed only once. */
  addBlend(blend: Blend, level: number): this {
    const inputs = [level, blend.noise, blend.omega, blend.reach, blend.orbitDepth];
    for (const { variances, weight } of blend.terms) {
      let term = termStretches.get(variances);
      if (!isFrom(term, inputs)) {
        const alone = blendModes({ ...blend, terms: [{ variances, weight: 1 }], choppiness: 1 });
        term = { inputs, stretch: new Stretch().addCascade(alone, level) };
        termStretches.set(variances, term);
      }
      for (const sum of ["xx", "zz", "xz", "rate"] as const) {
        this[sum] += weight * blend.choppiness ** 2 * term.stretch[sum];
      }
    }
    return this;
  }

  addSwell(bank: readonly SwellWave[]): this {
    for (const { kx, kz, omega, gain, amplitude } of bank) {
      this.#add(kx, kz, omega, (gain * amplitude) ** 2 / 2);
    }
    return this;
  }

  /** @param shift The variance of the waves' horizontal displacement, in m². */
  #add(kx: number, kz: number, omega: number, shift: number): void {
    this.xx += kx * kx * shift;
    this.zz += kz * kz * shift;
    this.xz += kx * kz * shift;
    this.rate += (kx * kx + kz * kz) * omega * omega * shift;
  }
}

/** The range of z. Nearer the mean, crossings merge; further out, there are none. */
const DEVIATIONS = [1, 8] as const;

type Timing = Pick<FoamLaw, "rate" | "lifetime">;

/** The bias whose steady cover is `cover`. It is at least 0, so a fold always makes foam. */
export function biasForCover(cover: number, stretch: Stretch, timing: Timing): number {
  const { variance, xx, zz, xz } = stretch;
  if (!(cover > 0 && variance > 0)) return 0;
  let [low, high]: readonly number[] = DEVIATIONS;
  while (high - low > 1e-3) {
    const middle = (low + high) / 2;
    if (steadyCover(middle, stretch, timing) > cover) low = middle;
    else high = middle;
  }
  // Where S = −zσ, waves that cross each other give dxx·dzz − dxz² this mean.
  const secondOrder = ((xx * zz - xz * xz) / variance) * (low * low - 1);
  return Math.max(0, 1 - low * Math.sqrt(variance) + secondOrder);
}

/** The points of the mean over a crossing's depth x, each as x^1.5. */
const DEPTHS = Array.from({ length: 32 }, (_, at) => (-Math.log((at + 0.5) / 32)) ** 1.5);

/**
 * The steady cover with the bias z deviations out. A crossing dips x σ/z past the bias, with x
 * exponentially distributed, along a parabola of curvature z σ ω̄². The source integrates over it to
 * I = (4√2/3) rate σ x^1.5 / (ω̄ z²), and covers 1 − e^(−I) of the water that was bare.
 */
function steadyCover(z: number, stretch: Stretch, { rate, lifetime }: Timing): number {
  const frequency = Math.sqrt(stretch.rate / stretch.variance);
  const dose = (4 * Math.SQRT2 * rate * Math.sqrt(stretch.variance)) / (3 * frequency * z * z);
  let covered = 0;
  for (let at = 0; at < DEPTHS.length; at++)
    covered += (1 - Math.exp(-dose * DEPTHS[at])) / DEPTHS.length;
  const gain = (frequency / (2 * Math.PI)) * Math.exp((-z * z) / 2) * covered * lifetime;
  return gain / (1 + gain);
}

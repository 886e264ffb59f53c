/**
 * Faster forms of the gates' longest loops, which a built-in backend may bring with it. Tests hold
 * each to its plain loop. Those that screen leave to that loop whatever they do not find surely sound.
 */

import type { InPlaceTransform } from "../../fft/grid-transform.js";
import type { relativeErrors } from "../../step/plane.js";
import type { Backend } from "../backend.js";

export interface GateKernels {
  /** For the references. The gate checks it by direct sums. */
  readonly transformInPlace: InPlaceTransform;
  readonly relativeErrors: typeof relativeErrors;
  /** True only if every value lies from `low` to `high`. */
  isWithin(values: Float32Array, low: number, high: number): boolean;
  /**
   * The rows of a mip that `checkMips` needs: any that may be over a limit, and the worst.
   *
   * @param over The level before it, which has twice the `side`.
   */
  mipRows(over: Float32Array, mip: Float32Array, side: number): number[];
  /** The same for the squares in a slope map. */
  slopeRows(texels: Float32Array, side: number): number[];
}

/** By a backend's `createSimulation`. */
export const gateKernels = new WeakMap<object, () => GateKernels | undefined>();

export const kernelsOf = (backend: Partial<Backend>) =>
  gateKernels.get(backend.createSimulation as object)?.();

/** A sea's modes at a time: its own, or during a transition a blend with the earlier seas'. */
import { sameData } from "../config/merge.js";
import { transitionWeights } from "../config/transition.js";
import type { Modes } from "../spectrum/modes.js";
import { type SeededCascade, setCoefficient } from "../spectrum/seeding.js";
import type { GatedSea } from "./gated-sea.js";

/**
 * Makes a function that gives a slot's modes at a time in s. It returns the same object for as
 * long as they do not change. A blend's coefficients are overwritten by that slot's next blend.
 */
export function modesOverTime(gated: GatedSea): (slot: number, time: number) => Modes {
  const latest = new Map<number, { weights: number[]; modes: Modes }>();
  return (slot, time) => {
    const target = gated.cascades[slot];
    const weights = transitionWeights(gated.sea.config, time);
    const parts = [...gated.earlier, gated].map(({ cascades }) => cascades[slot]);
    if (weights.at(-1) === 1 || parts.every((part) => part === target)) return target.modes;
    const last = latest.get(slot);
    if (last && sameData(last.weights, weights)) return last.modes;

    const coefficients = last?.modes.coefficients ?? new Float64Array(2 * target.modes.size ** 2);
    const variances = parts.map((part) => part.variances);
    blendCoefficients(coefficients, target, variances, weights);
    const choppiness = parts.reduce(
      (sum, part, at) => sum + weights[at] * part.modes.choppiness,
      0,
    );
    const modes = { ...target.modes, coefficients, choppiness };
    latest.set(slot, { weights, modes });
    return modes;
  };
}

/** Writes the target's coefficients as they are for a weighted sum of two or more variances. */
function blendCoefficients(
  coefficients: Float64Array,
  { modes: { size, reach }, noise }: SeededCascade,
  variances: readonly Float64Array[],
  weights: readonly number[],
): void {
  // Most blends have two parts, and looking those up in every cell would double the time.
  const [first, second] = variances;
  const [firstWeight, secondWeight] = weights;
  const centre = size >> 1;
  for (let z = centre - reach; z <= centre + reach; z++) {
    const middle = z * size + centre;
    for (let cell = middle - reach; cell <= middle + reach; cell++) {
      let variance = firstWeight * first[cell] + secondWeight * second[cell];
      for (let at = 2; at < weights.length; at++) variance += weights[at] * variances[at][cell];
      setCoefficient(coefficients, cell, variance, noise);
    }
  }
}

/** A sea's modes at a time: its own, or during a transition a blend with the earlier seas'. */
import { sameData } from "../config/merge.js";
import { transitionWeights } from "../config/transition.js";
import type { Modes } from "../spectrum/modes.js";
import { setCoefficient } from "../spectrum/seeding.js";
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

    const { size, reach } = target.modes;
    const coefficients = last?.modes.coefficients ?? new Float64Array(2 * size * size);
    const variances = parts.map((part) => part.variances);
    for (let z = size / 2 - reach; z <= size / 2 + reach; z++) {
      const middle = z * size + size / 2;
      for (let cell = middle - reach; cell <= middle + reach; cell++) {
        let variance = 0;
        for (let at = 0; at < weights.length; at++) variance += weights[at] * variances[at][cell];
        setCoefficient(coefficients, cell, variance, target.noise);
      }
    }
    const choppiness = parts.reduce(
      (sum, part, at) => sum + weights[at] * part.modes.choppiness,
      0,
    );
    const modes = { ...target.modes, coefficients, choppiness };
    latest.set(slot, { weights, modes });
    return modes;
  };
}

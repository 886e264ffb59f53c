/** The time derivative of a transition's blend, which a surface's velocity includes. */
import { transitionWeights } from "../config/transition.js";
import type { Growth } from "../surface/mode-sum.js";
import type { GatedSea } from "./gated-sea.js";

/** The weights are smooth, so a central difference over this part of the duration errs by 1e-8. */
const STEP = 2e-5;

/** How fast a slot's modes change at a time in s. Nothing, outside a transition. */
export function growthAt(gated: GatedSea, slot: number, time: number): Growth | undefined {
  const { config } = gated.sea;
  const { start = 0, duration = 0 } = config.transition ?? {};
  if (gated.earlier.length === 0 || time <= start || time >= start + duration) return undefined;
  const step = STEP * duration;
  const [before, weights, after] = [-step, 0, step].map((lag) =>
    transitionWeights(config, time + lag),
  );
  const parts = [...gated.earlier, gated].map(({ cascades }) => cascades[slot]);
  /** The relative rate of a blend of one figure from each part. */
  const rateOf = (figure: (part: (typeof parts)[number]) => number) => {
    let blend = 0;
    let change = 0;
    for (let at = 0; at < parts.length; at++) {
      blend += weights[at] * figure(parts[at]);
      change += (after[at] - before[at]) * figure(parts[at]);
    }
    return blend === 0 ? 0 : change / (2 * step * blend);
  };
  const steady = parts.every(({ modes }) => modes.choppiness === parts[0].modes.choppiness);
  return {
    // An amplitude is the square root of a variance.
    amplitude: (cell) => rateOf(({ variances }) => variances[cell]) / 2,
    choppiness: steady ? 0 : rateOf(({ modes }) => modes.choppiness),
  };
}

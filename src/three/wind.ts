/** The wind that the picture answers to. No part of it jumps in a transition. */
import type { OceanConfig } from "../config/schema.js";
import { resolveSea } from "../config/sea.js";
import { earlierConfigs, transitionWeights } from "../config/transition.js";
import { windOverTime } from "../surface/foam/wind.js";
import type { Pair } from "./nodes.js";

export interface Wind {
  /** The means over the seas of a transition, in m/s. */
  readonly speed: number;
  readonly velocity: Pair;
  /** The share of the sea that each direction in radians has. The shares sum to 1. */
  readonly shares: ReadonlyMap<number, number>;
}

/** Makes a function that gives a configuration's wind at a time in s. */
export function windsOverTime(config: OceanConfig): (time: number) => Wind {
  const sea = resolveSea(config);
  const winds = [...earlierConfigs(config), config].map((one) =>
    windOverTime({ ...sea, config: { ...one, transition: undefined } })(0),
  );
  return (time) => {
    const shares = new Map<number, number>();
    let [speed, x, z] = [0, 0, 0];
    for (const [at, weight] of transitionWeights(config, time).entries()) {
      if (weight === 0) continue;
      const { direction, speed: own } = winds[at];
      shares.set(direction, (shares.get(direction) ?? 0) + weight);
      speed += weight * own;
      x += weight * own * Math.cos(direction);
      z += weight * own * Math.sin(direction);
    }
    return { speed, velocity: [x, z], shares };
  };
}

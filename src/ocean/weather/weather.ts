/** A configuration's seas through time. This is the one place where a transition is worked out. */

import { sameData } from "../../config/data.js";
import { stillWater } from "../../spectrum/modes.js";
import { type CascadeState, type Conditions, heaviest, type Wind } from "../../surface/state.js";
import { blendCascade, type Workspace } from "./cascade-blend.js";
import { assignSlots, cascadeOn, type Grid } from "./grids.js";
import { type GatedStage, type Mix, meanDepth, meanOf, mixAt } from "./mix.js";
import { blendSwell } from "./swell-blend.js";
import { TableCache } from "./tables.js";

/** The conditions at a time, with what they were made from. */
export interface Forecast {
  readonly conditions: Conditions;
  readonly mix: Mix;
  /** By slot. */
  readonly grids: readonly (Grid | undefined)[];
}

/**
 * Gives the conditions at any time, in any order. Blends are written into arrays of its own, so
 * a reader that asks for other times than the running sea's takes a `fork`.
 */
export class Weather {
  readonly stages: readonly GatedStage[];
  /** The size of each slot of the simulation. */
  readonly sizes: readonly number[];
  readonly #cache: TableCache;
  readonly #workspaces: Workspace[];
  #last: { shares: unknown; forecast: Forecast } | undefined;

  constructor(stages: readonly GatedStage[], sizes: readonly number[], cache = new TableCache()) {
    this.stages = stages;
    this.sizes = sizes;
    this.#cache = cache;
    this.#workspaces = sizes.map(() => ({}));
  }

  /** The same weather, for another reader. */
  fork(): Weather {
    return new Weather(this.stages, this.sizes, this.#cache);
  }

  /** The weather after a change of configuration: this very one, if the change leaves it alone. */
  followedBy(stages: readonly GatedStage[], sizes: readonly number[]): Weather {
    if (sameData([stages, sizes], [this.stages, this.sizes])) return this;
    return new Weather(stages, sizes, new TableCache(this.#cache));
  }

  /** The same object for as long as the conditions stay the same. */
  at(time: number): Forecast {
    if (this.#last && this.stages.length === 1) return this.#last.forecast;
    const mix = mixAt(this.stages, time);
    const shares = [mix.remaining.length, mix.seas.map(({ share }) => share)];
    if (!this.#last || !sameData(this.#last.shares, shares)) {
      const grids = assignSlots(mix, this.sizes);
      this.#last = { shares, forecast: { conditions: this.#conditions(mix, grids), mix, grids } };
    }
    return this.#last.forecast;
  }

  #conditions(mix: Mix, grids: readonly (Grid | undefined)[]): Conditions {
    const { seas } = mix;
    const each = (figure: (stage: GatedStage) => number) => seas.map(figure);
    const { swell, swellChange } = blendSwell(mix, this.#cache);
    const [x, z] = [0, 1].map(
      (axis) =>
        meanOf(
          seas,
          each(({ sea }) => sea.current[axis]),
        ).value,
    );
    let wind: Wind | undefined;
    return {
      seas: seas.map(({ gated, share }) => ({ sea: gated.sea, weight: share.value })),
      slots: grids.map((grid, slot) =>
        grid ? blendCascade(grid, mix, this.#cache, this.#workspaces[slot]) : this.#flat(slot),
      ),
      swell,
      swellChange,
      level: meanOf(
        seas,
        each(({ sea }) => sea.level),
      ),
      current: [x, z],
      depth: meanDepth(
        seas,
        each(({ gated }) => gated.sea.water.depth),
      ).value,
      variance:
        grids.reduce((sum, grid) => sum + (grid ? expectedVariance(grid) : 0), 0) +
        swell.reduce((sum, { amplitude }) => sum + amplitude ** 2 / 2, 0),
      wind: () => (wind ??= meanWind(mix)),
    };
  }

  /** What a slot holds while it is not needed. */
  #flat(slot: number): CascadeState {
    const size = this.sizes[slot];
    return this.#cache.get(["flat", size], () => {
      const modes = stillWater(size, 0);
      return { index: -1, size, patchSize: size, parts: [], modes: () => modes };
    });
  }
}

/** The variance in m² that a grid holds, as a mean over all seeds. */
export function expectedVariance(grid: Grid): number {
  return grid.owners.reduce(
    (sum, sea) => sum + sea.share.value * (cascadeOn(sea, grid)?.expected ?? 0),
    0,
  );
}

function meanWind({ seas }: Mix): Wind {
  const winds = seas.map(({ gated, share }) => {
    const { speed, direction } = gated.wind();
    return { speed, direction, weight: share.value };
  });
  const shares = new Map<number, number>();
  let [speed, x, z] = [0, 0, 0];
  for (const { direction, speed: own, weight } of winds) {
    shares.set(direction, (shares.get(direction) ?? 0) + weight);
    speed += weight * own;
    x += weight * own * Math.cos(direction);
    z += weight * own * Math.sin(direction);
  }
  return { speed, velocity: [x, z], direction: heaviest(winds).direction, shares };
}

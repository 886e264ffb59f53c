/**
 * The sea at one tick. Foam, queries, the hand-off and renderers read this and nothing else, so
 * they all see one instant, and none of them works out a transition for itself. It never changes.
 */
import type { LookConfig, PaceConfig } from "../config/parts.js";
import type { Sea } from "../config/sea.js";
import type { Changing } from "../config/transition.js";
import type { Blend } from "../spectrum/blend.js";
import type { Modes } from "../spectrum/modes.js";
import type { Ground } from "./ground.js";
import type { XZ } from "./point.js";
import type { SwellWave } from "./swell.js";

/** The water at one time. While the weather is steady, one object serves every tick. */
export interface Conditions {
  /** The seas that are mixed, oldest first, with their shares of the variance. */
  readonly seas: readonly { readonly sea: Sea; readonly weight: number }[];
  /** By slot of the simulation. A slot that is not needed is flat, and has no parts. */
  readonly slots: readonly CascadeState[];
  readonly swell: readonly SwellWave[];
  /** Waves whose sum is what a changing bank adds to the surface's velocity. */
  readonly swellChange: readonly SwellWave[];
  /** The height y of still water in m. */
  readonly level: Changing;
  /** U in m/s. */
  readonly current: XZ;
  /** In m. It sets the width of the water's orbits. */
  readonly depth: number;
  /** The expected variance of the height in m², with the swell. */
  readonly variance: number;
  wind(): Wind;
}

export interface SeaState extends Conditions {
  /** In s. */
  readonly time: number;
  /** Each slot's own time in s, which lags when the cascades are staggered. */
  readonly times: readonly number[];
  readonly ground?: Ground;
  readonly pace: PaceConfig;
  readonly look: LookConfig;
}

/** The waves on one periodic grid. */
export interface CascadeState extends Pick<Modes, "size" | "patchSize"> {
  /** Its index in the configuration. Of two grids with one index, the fainter adds 8 to it. */
  readonly index: number;
  /** What each sea gives it. */
  readonly parts: readonly CascadePart[];
  /**
   * Its modes, which are the same object for as long as they stay the same. A blend is computed
   * on the first call, into an array that a later tick's call reuses: so ask again, and keep none.
   */
  modes(): Modes;
  /** The same modes, not yet computed, while a transition only mixes variances. */
  readonly blend?: Blend;
  /** Absent while the modes are steady. */
  readonly change?: ModeChange;
}

/** One sea's part in a cascade. */
export interface CascadePart {
  /** All of that sea's cascades as they were seeded, and which of them this is. */
  readonly seeded: readonly Modes[];
  readonly member: number;
  /** Its cells' variances in m², on the blended cascade's grid. */
  readonly variances: Float64Array;
  readonly weight: Changing;
}

/** How fast a cascade's modes change in a transition, besides turning at their own frequencies. */
export interface ModeChange {
  /** (d|a|/dt)/|a| at a cell, in 1/s. */
  growth(cell: number): number;
  /** d(arg a)/dt at a cell, in rad/s. */
  turning(cell: number): number;
  /** dc/dt in m/s, where c is the displacement gain at k in rad/m. Absent while that is steady. */
  readonly gainRate?: (k: number) => number;
}

/** The wind at 10 m: of each sea, the strongest behind any of its wave systems. */
export interface Wind {
  /** Means over the seas, in m/s. */
  readonly speed: number;
  readonly velocity: XZ;
  /** Where the heaviest sea's wind blows to, in radians from +x toward +z. */
  readonly direction: number;
  /** The share of the variance that each direction has. */
  readonly shares: ReadonlyMap<number, number>;
}

/** The cascades that hold a part of some sea, in the order of index. */
export function runningSlots({ slots }: Pick<Conditions, "slots">): CascadeState[] {
  return slots.filter(({ parts }) => parts.length > 0).sort((a, b) => a.index - b.index);
}

/** The same, with their slots and times. */
export function runningCascades(state: Pick<SeaState, "slots" | "times">) {
  return runningSlots(state).map((cascade) => {
    const slot = state.slots.indexOf(cascade);
    return { cascade, slot, time: state.times[slot] };
  });
}

/** The sea with the greatest share. Of equals, the oldest. */
export function heaviest<T extends { readonly weight: number }>(seas: readonly T[]): T {
  return seas.reduce((best, one) => (one.weight > best.weight ? one : best));
}

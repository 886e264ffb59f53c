/** The seam for a part of the sea that has a history: foam, or a wake. */
import type { Check } from "../gates/report.js";
import type { XZ } from "../surface/point.js";
import type { SeaState } from "../surface/state.js";
import type { Backend, Resources, Simulation } from "./backend.js";

/** The simulation that a feature reads. `configure` may replace it. */
export interface FeatureHost {
  readonly backend: Backend;
  readonly simulation: Simulation;
  /** The size of each of its slots. */
  readonly sizes: readonly number[];
}

/** One step of a history. The simulation has already been stepped. */
export interface Tick {
  /** The sea's seconds since the last tick or reset, ≥ 0. */
  readonly dt: number;
  /** Where the viewer is, in m, in the sea's own frame: the origin is already added. */
  readonly viewer: XZ;
  /** Where the caller's (0, 0) lies on the sea, in m. */
  readonly origin: XZ;
}

export interface Feature {
  /** The figures of the gate that it passed, if it has one. */
  readonly checks: readonly Check[];
  tick(state: SeaState, tick: Tick): void;
  /**
   * Forgets its history: the clock jumped, the origin moved, or the sea changed at a stroke. A
   * tick with a `dt` of 0 follows at once, as it follows every `configure`.
   */
  reset(): void;
  resources(): Resources;
  /** Frees what it allocated. It is called once. */
  destroy(): void;
}

/** A wake, which is laid on an ocean from outside, and outlives each change of the sea. */
export interface WakeFeature extends Pick<Feature, "tick" | "reset" | "destroy"> {
  /** Gates and allocates for the backend that the next sea will run on, if that is a new one. */
  prepare(backend: Backend): Promise<void>;
  /** What adds the wake, as it is now, to the words that a probe reads for some points. */
  probe(state: SeaState): (points: Float64Array, words: Float32Array) => void;
}

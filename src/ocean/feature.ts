/** The seam for a part of the sea that has a history, such as foam. */
import type { Sea } from "../config/sea.js";
import type { Origin } from "../surface/site.js";
import type { Surface } from "../surface/surface.js";
import type { Backend, Resources, Simulation } from "./backend.js";

/** The sea that a feature lives on. `configure` replaces it. */
export interface FeatureHost {
  /** The physics, with the whole configuration. */
  readonly sea: Sea;
  readonly backend: Backend;
  readonly simulation: Simulation;
  /** Each slot's modes and time, and the swell bank. */
  readonly surface: Surface;
}

/** One step of a history. The simulation has already been stepped. */
export interface Tick {
  /** The sea's time in s. */
  readonly time: number;
  /** The sea's seconds since the last tick or reset, ≥ 0. */
  readonly dt: number;
  /** Where the viewer is, in m, in the sea's own frame: the origin is already added. */
  readonly viewer: readonly [number, number];
  readonly origin: Origin;
}

export interface Feature {
  tick(host: FeatureHost, tick: Tick): void;
  /**
   * Forgets its history: the clock jumped, the origin moved, or the sea changed at a stroke. A
   * tick with a `dt` of 0 follows at once, as it follows every `configure`.
   */
  reset(): void;
  resources(): Resources;
  /** Frees what it allocated. It is called once. */
  destroy(): void;
}

/**
 * Makes a feature for a sea that is about to run, or nothing if it is off. If this rejects, the
 * old sea runs on, so it must leave `previous` as it is.
 *
 * @param previous The running sea's, if that is on the same backend. Return it to keep it and its
 *   history. Otherwise the ocean destroys it, once the new sea runs.
 */
export type OpenFeature<F extends Feature> = (
  host: FeatureHost,
  previous: F | undefined,
) => F | undefined | Promise<F | undefined>;

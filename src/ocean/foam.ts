/** Foam as a feature of a running sea, on whichever backend runs it. */
import type { FoamConfig } from "../config/foam-schema.js";
import type { OceanConfig } from "../config/schema.js";
import type { Check } from "../gates/report.js";
import { CpuFoam } from "../surface/foam/fields.js";
import { FoamPlanner, type FoamScene } from "../surface/foam/plan.js";
import { type FoamPlace, type FoamReading, foamReading, placeOf } from "../surface/foam/reading.js";
import type { FoamPlanes, FoamStep, FoamStore, NearAndFar } from "../surface/foam/step.js";
import type { XZ } from "../surface/point.js";
import type { SeaState } from "../surface/state.js";
import type { Resources, Simulation } from "./backend.js";
import { gateFoam } from "./backend-gate.js";
import type { Feature, FeatureHost, Tick } from "./feature.js";

/** One foam field as of the last tick. */
export interface FoamField<Texture = unknown> extends FoamPlace {
  /**
   * On WebGPU, a 2D `rgba16float` texture with four mip levels that holds density, freshness,
   * source and Jacobian. Only `configure` and `rebuild` may replace it.
   */
  readonly texture: Texture;
}

/** A sea's foam: one history, in two fields that follow the viewer. */
export interface Foam<Texture = unknown> extends NearAndFar<FoamField<Texture>> {
  /** A copy of both fields as they are now, and their cover. On a GPU it waits for a readback. */
  read(): Promise<FoamReading>;
  /** @internal For a renderer, where foam runs on the CPU: both fields without a copy. */
  view?(): NearAndFar<FoamPlanes>;
}

/** The foam of an ocean whose simulation is `S`. */
export type FoamOf<S> = Foam<
  S extends {
    createFoam(size: number): FoamStore<infer Texture> | Promise<FoamStore<infer Texture>>;
  }
    ? Texture
    : unknown
>;

/** The most texels a side by default. On the CPU, more would cost many times what the waves do. */
const LARGEST_DEFAULT = { device: 1024, cpu: 128 };

/** The texels along each side of a field. */
export function foamSize({ foam, resolution }: OceanConfig, place: "device" | "cpu"): number {
  return foam?.resolution ?? Math.min(2 * resolution, LARGEST_DEFAULT[place]);
}

/**
 * Makes foam for a sea that is about to run, or nothing if it is off. While its size stays the same
 * it keeps the running foam or, on a new simulation, that foam's history.
 *
 * @param previous The running sea's, if that is on the same backend. It is left as it is, since the
 *   old sea runs on if this rejects.
 */
export async function openFoam(
  { simulation, backend, sizes }: FeatureHost,
  config: OceanConfig,
  previous: FoamFeature | undefined,
): Promise<FoamFeature | undefined> {
  if (!config.foam?.enabled) return undefined;
  const size = foamSize(config, simulation.createFoam ? "device" : "cpu");
  if (previous?.simulation === simulation && previous.size === size) return previous;
  const inherited = previous?.size === size ? previous : undefined;
  if (simulation.createFoam) {
    const { checks } = await gateFoam(backend, sizes, size);
    return new FoamFeature(simulation, size, await simulation.createFoam(size), checks, inherited);
  }
  const view = simulation.view?.bind(simulation);
  if (view) return new FoamFeature(simulation, size, new CpuFoam(size, view), [], inherited);
  throw new Error(
    `foam needs a simulation with view(slot) or createFoam(size), and backend "${backend.name}" has none of them. ` +
      "Remove foam from the configuration, or use cpuBackend() or webgpuBackend(device).",
  );
}

export class FoamFeature implements Feature {
  readonly simulation: Simulation;
  readonly size: number;
  /** The figures of its gate. Foam that runs on the CPU over `view` has none. */
  readonly checks: readonly Check[];
  /** What a user is given. It follows the ticks. */
  readonly handle: Foam;
  #store: FoamStore | undefined;
  #planner: FoamPlanner;
  /** The foam whose history it takes over at its first tick, since that runs on until then. */
  #inherited: FoamFeature | undefined;
  #last: { step: FoamStep; scene: FoamScene; origin: XZ } | undefined;

  constructor(
    simulation: Simulation,
    size: number,
    store: FoamStore,
    checks: readonly Check[],
    inherited?: FoamFeature,
  ) {
    this.#inherited = inherited;
    this.checks = checks;
    this.simulation = simulation;
    this.size = size;
    this.#store = store;
    this.#planner = new FoamPlanner(size, store.topLevel);
    const field = (name: "near" | "far"): FoamField => {
      const place = () => this.#place(name);
      return {
        size,
        texture: store.textures[name],
        get extent() {
          return place().extent;
        },
        get origin() {
          return place().origin;
        },
      };
    };
    this.handle = {
      near: field("near"),
      far: field("far"),
      read: () => this.#read(),
      view: store.view?.bind(store),
    };
  }

  tick(state: SeaState, { dt, viewer, origin }: Tick): void {
    this.#takeOver();
    const { time, current, swell, ground } = state;
    const scene: FoamScene = {
      time,
      dt,
      viewer,
      current,
      settings: state.look.foam as FoamConfig,
      cascades: state.slots.map((cascade) => cascade.blend ?? cascade.modes()),
      swell,
      ground,
      wind: state.wind(),
    };
    const step = this.#planner.next(scene);
    this.#store?.step(step);
    this.#last = { step, scene, origin };
  }

  #takeOver(): void {
    const old = this.#inherited;
    this.#inherited = undefined;
    if (!old) return;
    if (!(old.#store && this.#store?.adopt)) return;
    this.#store.adopt(old.#store);
    this.#planner = old.#planner.continued(this.#store.topLevel);
  }

  reset(): void {
    this.#inherited = undefined;
    this.#planner.reset();
  }

  resources(): Resources {
    const { bytes = 0, dispatches = 0 } = this.#store ?? {};
    return { liveBytes: bytes, peakBytes: bytes, dispatchesPerStep: dispatches };
  }

  destroy(): void {
    this.#store?.destroy();
    this.#store = undefined;
  }

  get #live() {
    if (this.#store && this.#last) return { store: this.#store, ...this.#last };
    throw new Error("this foam was destroyed: read ocean.foam again after configure or rebuild");
  }

  #place(name: "near" | "far"): FoamPlace {
    const { step, origin } = this.#live;
    return placeOf(step[name], this.size, origin);
  }

  async #read(): Promise<FoamReading> {
    const { store, step, scene } = this.#live;
    const places = { near: this.#place("near"), far: this.#place("far") };
    return foamReading(await store.read(), places, step, scene);
  }
}

/** A wake's life with its ocean: its stores on each backend, and its ticks. */
import type { Check } from "../gates/report.js";
import { type Backend, PROBE_STRIDE, type Simulation } from "../ocean/backend.js";
import type { Engine } from "../ocean/engine.js";
import type { Tick, WakeFeature } from "../ocean/feature.js";
import { Drift } from "../surface/drift.js";
import { type Window, windowAround } from "../surface/foam/step.js";
import { ShoaledWaves } from "../surface/ground.js";
import { SurfacePoint, type XZ } from "../surface/point.js";
import { heaviest, type SeaState } from "../surface/state.js";
import { CpuWakeStore, openCpuWakeStore } from "./cpu-store.js";
import { gateWake } from "./gates/gate.js";
import type { HullSource, SourceHome } from "./hull-source.js";
import { onLattice, type WakeLayout, WakePlanner } from "./planner.js";
import { addSplash } from "./sources.js";
import { type WakeStore, wakeStores } from "./step.js";
import { SplineWake } from "./waves.js";

/** A wake's stores on one backend. They take the same steps. */
interface Stores {
  readonly backend: Backend;
  readonly drawn: WakeStore;
  /** The same store if that is on the CPU, or else its twin there. */
  readonly queried: CpuWakeStore | undefined;
  readonly all: readonly WakeStore[];
  readonly checks: readonly Check[];
}

/** In m, in the sea's own frame. */
export type Splash = Readonly<Record<"x" | "z" | "radius" | "depth" | "foam", number>>;

export class RunningWake implements WakeFeature, SourceHome {
  readonly layout: WakeLayout;
  readonly waves: SplineWake;
  readonly hulls = new Set<HullSource>();
  /** Those that wait for the next tick. */
  readonly splashes: Splash[] = [];
  followed: HullSource | undefined;
  /** Undefined before its first tick, and once it is destroyed. */
  stores: Stores | undefined;
  window: Window = { index: [0, 0], corner: [0, 0] };
  /** How often its cells have changed. */
  version = 0;
  readonly #engine: Engine<Simulation>;
  readonly #isQueried: boolean;
  #planner: WakePlanner;
  #drift = new Drift();
  /** The stores for the backend that the ocean is about to run on. */
  #next: Stores | undefined;
  #isStill = true;

  constructor(engine: Engine<Simulation>, layout: WakeLayout, isQueried: boolean) {
    this.layout = layout;
    this.#engine = engine;
    this.#isQueried = isQueried;
    this.waves = new SplineWake(layout);
    this.#planner = new WakePlanner(layout);
    engine.wake = this;
    if (isQueried) engine.surface.setWake(this.waves);
  }

  get origin(): XZ {
    return this.#engine.origin;
  }

  async prepare(backend: Backend): Promise<void> {
    if (backend === this.stores?.backend) return;
    const next = await openStores(backend, this.layout.size, this.#isQueried);
    destroyStores(this.#next);
    this.#next = next;
    if (this.#engine.wake !== this) this.destroy();
  }

  tick(state: SeaState, { dt, viewer }: Tick): void {
    if (this.#next?.backend === this.#engine.live.allocation.backend) {
      destroyStores(this.stores);
      [this.stores, this.#next] = [this.#next, undefined];
      this.reset();
    }
    const { size, cell } = this.layout;
    const drift = this.#drift.advance(state.time, state.current);
    const followed = this.followed && this.hulls.has(this.followed) ? this.followed : undefined;
    const centre = followed?.position ?? viewer;
    if (dt > 0 || this.#isStill) this.window = windowAround(centre, drift, cell, size);
    if (dt > 0 && this.stores) this.#advance(this.stores, state, dt, { centre, drift });
  }

  #advance(
    { all, queried }: Stores,
    state: SeaState,
    dt: number,
    places: Record<"centre" | "drift", XZ>,
  ): void {
    const { cell } = this.layout;
    const { centre, drift } = places;
    let steps = 1;
    for (const hull of this.hulls) {
      steps = Math.max(steps, hull.aim(this.#engine.surface.forQueries(state), places, dt));
    }
    const scene = { dt: dt / steps, centre, drift, water: heaviest(state.seas).sea.water };
    for (let count = 1; count <= steps; count++) {
      const step = this.#planner.plan(scene, (sources) => {
        for (const hull of this.hulls) hull.disturb(sources, count, steps);
        for (const { x, z, radius, ...rest } of this.splashes.splice(0)) {
          const place: XZ = [onLattice(x, drift[0], cell), onLattice(z, drift[1], cell)];
          addSplash(sources, place, { radius: radius / cell, ...rest });
        }
      });
      for (const store of all) store.step(step);
    }
    const { current } = state;
    this.waves.now = queried && {
      planes: queried.view(),
      window: this.window,
      dt: scene.dt,
      tick: dt,
      current,
    };
    this.#isStill = false;
    this.version++;
  }

  reset(): void {
    for (const hull of this.hulls) hull.forget();
    this.splashes.length = 0;
    this.#drift = new Drift();
    if (this.#isStill) return;
    for (const store of this.stores?.all ?? []) store.clear();
    this.#planner = new WakePlanner(this.layout);
    this.waves.now = undefined;
    this.#isStill = true;
    this.version++;
  }

  probe({ ground }: SeaState): ReturnType<WakeFeature["probe"]> {
    const open = this.waves.snapshot();
    const waves = ground ? new ShoaledWaves(open, ground) : open;
    return (points, words) => {
      const point = new SurfacePoint();
      for (let index = 0, at = 0; at < words.length; index += 2, at += PROBE_STRIDE) {
        waves.addTo(point.clear(), points[index] - words[at], points[index + 1] - words[at + 2]);
        words[at + 1] += point.height;
        words[at + 4] += point.hx;
        words[at + 7] += point.hz;
      }
    };
  }

  destroy(): void {
    for (const stores of [this.stores, this.#next]) destroyStores(stores);
    this.stores = this.#next = this.followed = this.waves.now = undefined;
    this.hulls.clear();
    if (this.#engine.wake !== this) return;
    this.#engine.wake = undefined;
    this.#engine.surface.setWake(undefined);
  }
}

/** Gates each kind of store that is needed, and then opens it. */
async function openStores(backend: Backend, size: number, isQueried: boolean): Promise<Stores> {
  const openOwn = wakeStores.get(backend.createSimulation);
  const gateCpu = () => gateWake(openCpuWakeStore, size, "the wake on the CPU");
  if (!openOwn) {
    const checks = await gateCpu();
    const store = new CpuWakeStore(size);
    return { backend, drawn: store, queried: isQueried ? store : undefined, all: [store], checks };
  }
  const checks = await gateWake(openOwn, size, `the wake of backend "${backend.name}"`);
  if (isQueried) await gateCpu();
  const queried = isQueried ? new CpuWakeStore(size, false) : undefined;
  const drawn = await openOwn(size);
  return { backend, drawn, queried, all: queried ? [drawn, queried] : [drawn], checks };
}

function destroyStores(stores: Stores | undefined): void {
  for (const store of stores?.all ?? []) store.destroy();
}

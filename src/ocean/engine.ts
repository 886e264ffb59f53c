/** An ocean's life in time: its clock, its ticks, and the hand-over from one sea to the next. */
import type { OceanConfig } from "../config/schema.js";
import { type ChangeRequest, planTransition } from "../config/transition-plan.js";
import { scatterWarning } from "../gates/sea-scatter.js";
import type { Pause } from "../spectrum/slices.js";
import type { XZ } from "../surface/point.js";
import type { SummedSurface, Surface } from "../surface/surface.js";
import type { Backend, Resources, Simulation } from "./backend.js";
import { type Change, ChangeQueue } from "./changes.js";
import { FrameClock, LONGEST_STEP } from "./clock.js";
import type { WakeFeature } from "./feature.js";
import { layGround } from "./ground.js";
import { RunningSea } from "./running-sea.js";

export class Engine<S extends Simulation> {
  /** Where the viewer is, in m in the sea's own frame. */
  viewer: XZ = [0, 0];
  /** Sums the sea for queries. It outlives each change, and keeps whatever still holds. */
  readonly surface: Surface;
  wake: WakeFeature | undefined;
  #origin: XZ = [0, 0];
  #running: RunningSea<S> | undefined;
  readonly #clock = new FrameClock();
  readonly #warn: (message: string) => void;
  readonly #changes = new ChangeQueue<S>({
    config: () => this.live.config,
    warn: (message) => this.#warn(message),
    apply: (...change) => this.#apply(...change),
  });
  /** The time in s that the features have reached. */
  #historyTime = 0;
  #version = 0;
  #peakBytes = 0;

  private constructor(warn: (message: string) => void, surface: Surface) {
    this.surface = surface;
    this.#warn = warn;
  }

  /** Gates a backend and a sea, and runs that sea at time 0. */
  static async start<S extends Simulation>(
    config: OceanConfig,
    backend: Backend<S>,
    warn: (message: string) => void,
    surface: Surface,
  ): Promise<Engine<S>> {
    const engine = new Engine<S>(warn, surface);
    const run = (sea: RunningSea<S>) => {
      engine.#warnOfScatter(sea);
      engine.#running = sea;
      engine.update(0);
    };
    await RunningSea.open({ backend, plan: () => config, run });
    return engine;
  }

  /** The sea that runs. Every use of an ocean comes through here. */
  get live(): RunningSea<S> {
    if (!this.#running) throw new Error("this ocean was destroyed: make another with createOcean");
    return this.#running;
  }

  get origin(): XZ {
    return this.#origin;
  }

  /** How often the surface has jumped as a function of place and time. */
  get version(): number {
    return this.#version;
  }

  /** The surface as the backend's own grids hold it. */
  sumGrids(): SummedSurface {
    const { state, allocation } = this.live;
    const { simulation, backend } = allocation;
    return this.surface.fromGrids(state, (slot) => {
      if (simulation.view) return simulation.view(slot);
      throw new Error(
        `backend "${backend.name}" keeps no grids on the CPU: use the ocean's own sample or sampleMany, or cpuBackend()`,
      );
    });
  }

  setOrigin(origin: XZ): void {
    if (origin[0] === this.#origin[0] && origin[1] === this.#origin[1]) return;
    this.#origin = origin;
    this.#version++;
    this.#tickFeatures(true);
  }

  update(time: number): void {
    const gap = time - this.#historyTime;
    this.#tick(time, gap < 0 || gap > LONGEST_STEP);
    this.#clock.set(time);
  }

  /** Passes a frame of `dt` real seconds, and says whether anything ticked. */
  advance(dt: number): boolean {
    const running = this.live;
    const { pace, allocation } = running;
    const slots = allocation.sizes.length;
    // Staggered, each slot has a turn, and then the features have one.
    const turns = pace.staggered ? slots + 1 : 1;
    const due = this.#clock.advance(dt, pace, turns);
    const { time } = this.#clock;
    if (due.length === turns) {
      this.#tick(time, dt > LONGEST_STEP);
    } else {
      for (const turn of due) {
        if (turn < slots) running.step(time, turn);
        else this.#tickFeatures(false);
      }
    }
    return due.length > 0;
  }

  #tick(time: number, reset: boolean): void {
    const running = this.live;
    const tick = () => {
      running.step(time);
      this.#tickFeatures(reset);
    };
    const { simulation } = running.allocation;
    if (simulation.together) simulation.together(tick);
    else tick();
  }

  #tickFeatures(reset: boolean): void {
    const { state, allocation } = this.live;
    const dt = reset ? 0 : state.time - this.#historyTime;
    this.#historyTime = state.time;
    for (const feature of [allocation.foam, this.wake]) {
      if (reset) feature?.reset();
      feature?.tick(state, { dt, viewer: this.viewer, origin: this.#origin });
    }
  }

  /**
   * Changes the sea, after every change that was asked for earlier. The old sea runs until the
   * new one is ready, and runs on if it fails.
   */
  change(change: Change<S>): Promise<void> {
    return this.#changes.add(change);
  }

  async #apply(requests: readonly ChangeRequest[], change: Omit<Change<S>, "patch">, pause: Pause) {
    const old = this.live;
    const warnings = new Set<string>();
    const plan = () => {
      const { time } = this.live.state;
      const warn = (message: string) => warnings.add(message);
      warnings.clear();
      if (change.backend) return old.config;
      return requests.reduce((config, one) => planTransition(config, one, time, warn), old.config);
    };
    const { config } = requests[requests.length - 1];
    const laid = await layGround(config, change.heights, () => this.live.laid);
    const backend = change.backend ?? old.allocation.backend;
    await this.wake?.prepare(backend);
    const run = (next: RunningSea<S>) => {
      for (const warning of warnings) this.#warn(warning);
      this.#warnOfScatter(next, old);
      this.#handOver(old, next);
    };
    const opening = { backend, laid, pause, plan, run };
    const next = await RunningSea.open(opening, change.backend ? undefined : old);
    old.allocation.destroy(next.allocation);
  }

  /** Warns of a configured sea whose height depends much on its seed, unless the last one's did too. */
  #warnOfScatter(next: RunningSea<S>, old?: RunningSea<S>): void {
    const warningOf = ({ weather: { stages } }: RunningSea<S>) =>
      scatterWarning(stages[stages.length - 1].gated.description);
    const warning = warningOf(next);
    if (warning && !(old && warningOf(old))) this.#warn(warning);
  }

  /** Runs the next sea from the old one's time. If that throws, the old one runs on. */
  #handOver(old: RunningSea<S>, next: RunningSea<S>): void {
    const [before, after] = [old.allocation, next.allocation];
    const { time } = this.live.state;
    try {
      this.#running = next;
      next.step(time);
      const continues = next.continues(old);
      this.#tickFeatures(!continues);
      if (!continues || next.state.level.value !== old.state.level.value) this.#version++;
      const { liveBytes, peakBytes } = before.resources();
      const both = liveBytes + after.resources(before).peakBytes;
      this.#peakBytes = Math.max(this.#peakBytes, peakBytes, both);
    } catch (error) {
      this.#running = old;
      // The simulation may hold some of the new sea's modes.
      if (after.simulation === before.simulation) old.step(time);
      throw error;
    }
  }

  /** The peak covers the ocean's whole life, with the moments when two seas were held at once. */
  resources(): Resources {
    const now = this.live.allocation.resources();
    return { ...now, peakBytes: Math.max(this.#peakBytes, now.peakBytes) };
  }

  destroy(): void {
    const running = this.#running;
    this.#running = undefined;
    this.wake?.destroy();
    this.surface.release();
    running?.allocation.destroy();
  }
}

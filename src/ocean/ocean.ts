/** A running sea on a gated backend. */
import { copyData } from "../config/data.js";
import { parseConfig } from "../config/parse.js";
import { shown } from "../config/quantity.js";
import type { OceanConfig, OceanConfigInput } from "../config/schema.js";
import type { Fields } from "../spectrum/fields.js";
import { type Discharge, dischargeFields } from "../surface/discharge.js";
import {
  type GeometryReport,
  geometryReport,
  type MeshOptions,
  type SurfaceMesh,
  surfaceMesh,
} from "../surface/geometry.js";
import type { Ground } from "../surface/ground.js";
import { checkPosition, SurfaceQueries } from "../surface/queries.js";
import type { OpenGrid } from "../surface/query-grids.js";
import type { SeaState } from "../surface/state.js";
import { Surface } from "../surface/surface.js";
import type { SwellWave } from "../surface/swell.js";
import type { Backend, Resources, Simulation } from "./backend.js";
import { checkTime } from "./clock.js";
import { Engine } from "./engine.js";
import type { FoamOf } from "./foam.js";
import type { OceanReport } from "./gated-sea.js";
import { type GroundHeights, type GroundSource, groundSource } from "./ground.js";
import { HandOff, type HandOffOptions } from "./hand-off.js";
import { OtherTimes } from "./other-times.js";
import { type ProbeAnswer, Prober } from "./probe.js";
import type { RunningSea } from "./running-sea.js";

export interface OceanOptions<S extends Simulation = Simulation> {
  /** What computes the fields. The default is `cpuBackend()`. */
  readonly backend?: Backend<S>;
  /** Is told of each field of a configuration that was ignored. The default is `console.warn`. */
  readonly onWarning?: (message: string) => void;
}

/** What an ocean holds on its backend. A backend that does not count its own adds nothing. */
export interface OceanResources extends Resources {
  /** The bytes that queries hold on the CPU, whatever the backend: none before the first. */
  readonly queryBytes: number;
}

/** A sea. Its own queries run on the CPU, and give the same answers on every backend. */
export class Ocean<S extends Simulation = Simulation> extends SurfaceQueries {
  /** The same queries with every mode, interpolated from the CPU backend's own grids. */
  readonly grid: SurfaceQueries;
  readonly #engine: Engine<S>;
  readonly #prober: Prober;
  readonly #otherTimes: OtherTimes;

  private constructor(engine: Engine<S>) {
    const origin = () => engine.origin;
    super(() => engine.surface.forQueries(engine.live.state), origin);
    this.grid = new SurfaceQueries(() => engine.sumGrids(), origin);
    this.#engine = engine;
    this.#prober = new Prober(engine);
    this.#otherTimes = new OtherTimes(engine);
  }

  /** @internal `createOcean` is the public form. */
  static async open<S extends Simulation>(
    input: unknown,
    { backend, onWarning }: Required<OceanOptions<S>>,
    openGrid: OpenGrid,
  ) {
    const { config, warnings } = parseConfig(input);
    for (const warning of warnings) onWarning(warning);
    return new Ocean(await Engine.start(config, backend, onWarning, new Surface(openGrid)));
  }

  get #live(): RunningSea<S> {
    return this.#engine.live;
  }

  /** @internal The sea at the last tick, for a renderer. */
  static stateOf(ocean: Ocean<Simulation>): SeaState {
    return ocean.#live.state;
  }

  /** @internal For a wake, and what draws it. */
  static engineOf(ocean: Ocean<Simulation>): Engine<Simulation> {
    return ocean.#engine;
  }

  /** The engine, once it is known not to have been destroyed. */
  get #liveEngine(): Engine<S> {
    return this.#engine.live && this.#engine;
  }

  /** The gates' figures, the significant heights, the bands and the forcing, at `time`. */
  get report(): OceanReport {
    return this.#live.report;
  }

  /** The time in s that the sea shows: that of the last `update` or tick. */
  get time(): number {
    return this.#live.state.time;
  }

  get backend(): Backend<S> {
    return this.#live.allocation.backend;
  }

  /** The backend's state, such as a GPU's maps. `configure` and `rebuild` may replace it. */
  get simulation(): S {
    return this.#live.allocation.simulation;
  }

  /** The swell bank's waves, for a renderer to add to the cascades. Empty when it is off. */
  get swell(): readonly SwellWave[] {
    return this.#live.state.swell;
  }

  /** The foam, or undefined when it is off. `configure` and `rebuild` may replace it. */
  get foam(): FoamOf<S> | undefined {
    return this.#live.allocation.foam?.handle as FoamOf<S> | undefined;
  }

  /** The height y of still water, in m. */
  get level(): number {
    return this.#live.state.level.value;
  }

  /** The ground's grid, for a renderer. Undefined until `setGround` has laid one. */
  get ground(): Ground | undefined {
    return this.#live.state.ground;
  }

  /** Where the caller's (0, 0) lies on the sea, in m. */
  get origin(): readonly [number, number] {
    return this.#liveEngine.origin;
  }

  /** Brings the sea to a time in s. Times may come in any order. */
  update(time: number): void {
    checkTime(time);
    this.#engine.update(time);
  }

  /**
   * The same queries at a time in s, with no step of the backend. The running sea is left alone.
   * They follow later changes of the configuration, the ground and the origin.
   */
  at(time: number): SurfaceQueries {
    checkTime(time);
    return this.#otherTimes.at(time);
  }

  /**
   * Passes one frame. The clock gains `dt · timeScale`, and the sea ticks to the clock at most
   * once a frame, `simulationRate` times a second.
   *
   * @param dt The frame's length in real seconds, ≥ 0.
   * @returns Whether anything ticked.
   */
  advance(dt: number): boolean {
    if (!(Number.isFinite(dt) && dt >= 0)) {
      throw new RangeError(`dt must be a finite number of seconds from 0, got ${shown(dt)}`);
    }
    return this.#engine.advance(dt);
  }

  /** Says where the viewer is, in m. What follows the viewer moves at the next tick. */
  setViewer(x: number, z: number): void {
    checkPosition(x, z);
    const { origin } = this;
    this.#engine.viewer = [origin[0] + x, origin[1] + z];
  }

  /**
   * For a world with a floating origin: from now on the caller's (0, 0) is the sea's (x, z), in m.
   * The waves and the viewer stay where they are on the sea, and histories are reset.
   */
  setOrigin(x: number, z: number): void {
    checkPosition(x, z);
    this.#liveEngine.setOrigin([x, z]);
  }

  /**
   * A copy of a cascade's eight fields at the sea's time. On a GPU it waits for a readback.
   *
   * @param cascade An index into the configuration's `cascades`.
   */
  async readFields(cascade = 0): Promise<Fields> {
    return this.#live.allocation.simulation.read(this.#live.slotOf(cascade));
  }

  /** A cascade's discharge at the sea's time, computed on the CPU in f64: for export. */
  async readDischarge(cascade = 0): Promise<Discharge> {
    const { slots, times } = this.#live.state;
    const slot = this.#live.slotOf(cascade);
    return dischargeFields(slots[slot].modes(), times[slot], slots[slot].change);
  }

  /** A boundary along which the offshore sea is handed to a coastal model, phase by phase. */
  handOff(options: HandOffOptions): HandOff {
    return new HandOff(this.#liveEngine, options);
  }

  /**
   * The surface with every mode at world positions, laid out as x, z, x, z and so on. On a GPU it
   * reads the maps, one readback at a time, so the answer says what time it shows.
   */
  async probe(points: ArrayLike<number>): Promise<ProbeAnswer> {
    return this.#prober.probe(points, this.origin);
  }

  /** The folds and the repeat distance of the summed surface, and what a mesh leaves out of it. */
  geometry(mesh: MeshOptions = {}): GeometryReport {
    return geometryReport(this.#live.state, this.origin, mesh);
  }

  /** A square of the displaced surface, computed on the CPU: for export, not for every frame. */
  mesh(options: MeshOptions = {}): SurfaceMesh {
    return surfaceMesh(this.#live.state, this.origin, options);
  }

  resources(): OceanResources {
    return { ...this.#engine.resources(), queryBytes: this.#engine.surface.bytes };
  }

  /** A copy of the whole configuration. It gives this same sea again, from now on. */
  getConfig(): OceanConfig {
    return copyData(this.#live.savedConfig);
  }

  /**
   * Merges a patch into the configuration. Calls take effect in the order that they were made.
   * The old sea runs until the new one is ready, and runs on if that fails.
   */
  async configure<Preset extends string = string, Quality extends string = string>(
    patch: OceanConfigInput<Preset, Quality>,
  ): Promise<void> {
    await this.#change(patch);
  }

  /**
   * Lays a ground, over which waves fade toward the shoreline, or with null takes it away. A
   * function is baked a few ms at a time. It takes its turn and fails as `configure` does.
   *
   * @param settings Merged into the configuration's `ground`, at the same moment.
   */
  async setGround(
    heights: GroundHeights | null,
    settings?: OceanConfigInput["ground"],
  ): Promise<void> {
    if (heights === null) await this.#change({ ground: settings }, null);
    else await this.#change({ ground: settings ?? {} }, groundSource(heights));
  }

  async #change(patch: OceanConfigInput, heights?: GroundSource | null): Promise<void> {
    // The caller may change their patch while it waits its turn.
    await this.#engine.change({ patch: copyData(patch), heights });
    this.#prober.freeOldGround();
  }

  /**
   * Gates a backend and makes the same sea on it, at the same time and origin, as is needed after
   * a device is lost. Histories start afresh.
   */
  async rebuild(backend: Backend<S>): Promise<void> {
    if (!backend) throw new TypeError(`rebuild needs a backend, got ${shown(backend)}`);
    await this.#engine.change({ patch: {}, backend });
  }

  /** Frees what the sea allocated. It is safe to call twice, and any other use then throws. */
  destroy(): void {
    this.#engine.destroy();
  }
}

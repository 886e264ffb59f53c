/** A running sea on a gated backend. */
import { copyData, isData, sameData } from "../config/merge.js";
import { parseConfig } from "../config/parse.js";
import { shown } from "../config/quantity.js";
import type { OceanConfig, OceanConfigInput } from "../config/schema.js";
import { beginTransition } from "../config/transition.js";
import type { Fields } from "../spectrum/fields.js";
import type { Modes } from "../spectrum/modes.js";
import type { Backend, Simulation } from "./backend.js";
import { modesOverTime } from "./blend.js";
import { type GatedSea, gateSea, type OceanReport, slotSizes } from "./gated-sea.js";

export interface OceanOptions<S extends Simulation = Simulation> {
  /** What computes the fields. The default is `cpuBackend()`. */
  readonly backend?: Backend<S>;
  /** Is told of each field of a configuration that was ignored. The default is `console.warn`. */
  readonly onWarning?: (message: string) => void;
}

/** What changes together when the sea is configured. */
interface Running<S> {
  readonly gated: GatedSea;
  readonly simulation: S;
  readonly modesAt: (slot: number, time: number) => Modes;
  /** What each slot of the simulation holds. */
  readonly loaded: Modes[];
}

/** Brings a simulation to a time in s, loading whatever has changed. */
function stepTo({ gated, simulation, modesAt, loaded }: Running<Simulation>, time: number): void {
  for (let slot = 0; slot < gated.cascades.length; slot++) {
    const modes = modesAt(slot, time);
    if (modes !== loaded[slot]) simulation.load(slot, modes);
    loaded[slot] = modes;
  }
  simulation.step(time);
}

export class Ocean<S extends Simulation = Simulation> {
  readonly #options: Required<OceanOptions<S>>;
  #running: Running<S> | undefined;
  #time = 0;

  private constructor(options: Required<OceanOptions<S>>) {
    this.#options = options;
  }

  /** @internal `createOcean` is the public form. */
  static async open<S extends Simulation>(input: unknown, options: Required<OceanOptions<S>>) {
    const { config, warnings } = parseConfig(input);
    for (const warning of warnings) options.onWarning(warning);
    const ocean = new Ocean(options);
    await ocean.#start(await gateSea(config, options.backend));
    return ocean;
  }

  get #live(): Running<S> {
    if (!this.#running) throw new Error("this ocean was destroyed: make another with createOcean");
    return this.#running;
  }

  /** The gates' figures, the significant heights, the bands and the forcing. */
  get report(): OceanReport {
    return this.#live.gated.report;
  }

  /** The sea's clock in s. */
  get time(): number {
    return this.#time;
  }

  /** Brings the sea to a time in s. Times may come in any order. */
  update(time: number): void {
    const running = this.#live;
    if (!Number.isFinite(time)) {
      throw new RangeError(`time must be a finite number of seconds, got ${shown(time)}`);
    }
    stepTo(running, time);
    this.#time = time;
  }

  /**
   * A copy of a cascade's eight fields at the sea's time. On a GPU it waits for a readback.
   *
   * @param cascade An index into the configuration's `cascades`.
   */
  async readFields(cascade = 0): Promise<Fields> {
    const { gated, simulation } = this.#live;
    const running = gated.sea.cascades.map(({ index }) => index);
    if (!running.includes(cascade)) {
      throw new RangeError(
        `cascade must be the index of one that runs (${running.join(", ")}), got ${shown(cascade)}`,
      );
    }
    return simulation.read(running.indexOf(cascade));
  }

  /** A copy of the whole configuration. It gives this same sea again. */
  getConfig(): OceanConfig {
    return copyData(this.#live.gated.sea.config);
  }

  /** Merges a patch into the configuration. If that fails, the old sea runs on. */
  async configure(patch: OceanConfigInput): Promise<void> {
    const { gated } = this.#live;
    const { config, warnings } = parseConfig(patch, gated.sea.config);
    for (const warning of warnings) this.#options.onWarning(warning);
    const bringsItsOwn = isData(patch.transition) && patch.transition.from?.length;
    const next = bringsItsOwn ? config : beginTransition(gated.sea.config, config, this.#time);
    await this.#start(await gateSea(next, this.#options.backend, gated));
  }

  async #start(gated: GatedSea): Promise<void> {
    const old = this.#running;
    const sizes = slotSizes(gated.sea);
    const kept = old && sameData(slotSizes(old.gated.sea), sizes) ? old : undefined;
    const simulation = kept?.simulation ?? (await this.#options.backend.createSimulation(sizes));
    const next = { gated, simulation, modesAt: modesOverTime(gated), loaded: kept?.loaded ?? [] };
    try {
      stepTo(next, this.#time);
    } catch (error) {
      if (!kept) simulation.destroy();
      throw error;
    }
    if (!kept) old?.simulation.destroy();
    this.#running = next;
  }

  /** Frees what the sea allocated. It is safe to call twice. */
  destroy(): void {
    this.#running?.simulation.destroy();
    this.#running = undefined;
  }
}

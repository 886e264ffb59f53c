/** What a sea holds on its backend: a simulation, and the foam that reads it. */
import { sameData } from "../config/data.js";
import type { OceanConfig } from "../config/schema.js";
import type { Check } from "../gates/report.js";
import type { Blend } from "../spectrum/blend.js";
import type { Modes } from "../spectrum/modes.js";
import type { SeaState } from "../surface/state.js";
import type { Backend, Resources, Simulation } from "./backend.js";
import { blendGates, gateBackend } from "./backend-gate.js";
import { type FoamFeature, openFoam } from "./foam.js";

/** A simulation that has passed its gate. Allocations that share one share this object. */
interface Slots<S extends Simulation> {
  readonly simulation: S;
  readonly sizes: readonly number[];
  readonly checks: readonly Check[];
  /** What each slot holds. */
  readonly loaded: (Modes | Blend | undefined)[];
}

/** The slots that a configuration needs. */
export interface SlotNeeds {
  readonly sizes: readonly number[];
  /** How many of them its own sea runs in. The rest are spare ones, for its transition. */
  readonly own: number;
}

export class Allocation<S extends Simulation> {
  readonly backend: Backend<S>;
  readonly simulation: S;
  /** The size of each of its slots. */
  readonly sizes: readonly number[];
  /** Undefined while foam is off. */
  foam: FoamFeature | undefined;
  readonly #slots: Slots<S>;
  /** The figures of the gate on `loadBlend`. Until it has passed, that is not called. */
  #blendChecks: readonly Check[] = [];

  private constructor(backend: Backend<S>, slots: Slots<S>) {
    this.backend = backend;
    this.simulation = slots.simulation;
    this.sizes = slots.sizes;
    this.#slots = slots;
  }

  /**
   * Allocates for a sea, and does not step it yet.
   *
   * @param old One on this backend. What still fits is shared with it, and it is not disturbed.
   */
  static async open<S extends Simulation>(
    backend: Backend<S>,
    config: OceanConfig,
    needs: SlotNeeds,
    old?: Allocation<S>,
  ): Promise<Allocation<S>> {
    // Spare slots are kept from one cross-fade to the next, and go with the first change after.
    const isKept = needs.sizes.length > needs.own || old?.sizes.length === needs.own;
    const slots = isKept && old?.holds(needs) ? old.#slots : await openSlots(backend, needs.sizes);
    const allocation = new Allocation(backend, slots);
    try {
      const gateBlend = blendGates.get(backend.createSimulation);
      if (gateBlend && slots.simulation.loadBlend && config.transition?.duration) {
        allocation.#blendChecks = (await gateBlend(backend, slots.sizes)).checks;
      }
      allocation.foam = await openFoam(allocation, config, old?.foam);
    } catch (error) {
      allocation.destroy(old);
      throw error;
    }
    return allocation;
  }

  /** The figures of the gates that the simulation and the foam passed. */
  get checks(): readonly Check[] {
    return [...this.#slots.checks, ...(this.foam?.checks ?? []), ...this.#blendChecks];
  }

  /** Whether its first slots are the ones that are needed. */
  holds({ sizes }: SlotNeeds): boolean {
    return sameData(this.sizes.slice(0, sizes.length), sizes);
  }

  /** Brings one slot, or all, to a state, loading whatever has changed. */
  step(state: SeaState, only?: number): void {
    const { simulation, loaded } = this.#slots;
    for (const slot of only === undefined ? state.slots.keys() : [only]) {
      const cascade = state.slots[slot];
      const modes = (this.#blendChecks.length > 0 && cascade.blend) || cascade.modes();
      if (modes === loaded[slot]) continue;
      loaded[slot] = undefined; // If the load throws, the slot holds nothing that we know.
      if ("terms" in modes) simulation.loadBlend?.(slot, modes);
      else simulation.load(slot, modes);
      loaded[slot] = modes;
    }
    simulation.step(state.time, only);
  }

  /** What the simulation and the foam hold, apart from what they share with `other`. */
  resources(other?: Allocation<S>): Resources {
    const own = (["simulation", "foam"] as const)
      .filter((part) => this[part] !== other?.[part])
      .map((part) => this[part]?.resources?.());
    const total = (name: keyof Resources) => own.reduce((sum, one) => sum + (one?.[name] ?? 0), 0);
    return {
      liveBytes: total("liveBytes"),
      peakBytes: total("peakBytes"),
      dispatchesPerStep: total("dispatchesPerStep"),
    };
  }

  /** Frees all that it does not share with `kept`. */
  destroy(kept?: Allocation<S>): void {
    try {
      if (this.foam !== kept?.foam) this.foam?.destroy();
    } finally {
      if (this.simulation !== kept?.simulation) this.simulation.destroy();
    }
  }
}

async function openSlots<S extends Simulation>(
  backend: Backend<S>,
  sizes: readonly number[],
): Promise<Slots<S>> {
  const { checks } = await gateBackend(backend, sizes);
  return { simulation: await backend.createSimulation(sizes), sizes, checks, loaded: [] };
}

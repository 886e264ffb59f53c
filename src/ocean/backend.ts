/** What a backend must do. `createOcean` gates one before it is given any production spectrum. */
import type { Port } from "../fft/port.js";
import type { Fields } from "../spectrum/fields.js";
import type { Modes } from "../spectrum/modes.js";

/**
 * Something that turns modes into fields. A pass of the gate is remembered for this object, with
 * these two functions, at each list of sizes. So the built-in factories return one frozen object
 * for each device, precision and kernel variant.
 */
export interface Backend<S extends Simulation = Simulation> {
  /** Shown in reports, such as `cpu` or `webgpu`. */
  readonly name: string;
  /** The precision that it computes in. Its tolerances follow from this. */
  readonly precision: "f32" | "f64";
  /** Shown in reports: the hardware and the kernel variant. */
  readonly description?: string;
  /** The bare transform, at every power of two from 8 to 2048. */
  readonly transform: Port;
  /** Allocates for a sea whose cascades have these sizes: one to eight of them. */
  createSimulation(sizes: readonly number[]): S | Promise<S>;
}

/** The state of one sea's cascades on a backend. A slot is an index into its list of sizes. */
export interface Simulation {
  /**
   * Sets a slot's modes, for every later step. Each slot is loaded before the first step, and
   * may be loaded again at any time, on every frame while the wind changes. The coefficients
   * stay as they are until that slot's next load.
   */
  load(slot: number, modes: Modes): void;
  /**
   * Brings the fields to a time in s, without waiting for them.
   *
   * @param slot Only this slot need move. Without it, all do.
   */
  step(time: number, slot?: number): void;
  /** A slot's fields at its last step, in arrays that the caller may keep. */
  read(slot: number): Fields | Promise<Fields>;
  /** Frees what the simulation allocated. */
  destroy(): void;
}

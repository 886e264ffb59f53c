/** What a backend must do. `createOcean` gates one before it is given any production spectrum. */
import type { Port } from "../fft/port.js";
import type { FieldName, Fields } from "../spectrum/fields.js";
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
  /** A slot's fields at its last step, without a copy. Valid until the next step or load. */
  view?(slot: number): FieldView;
  /**
   * For a simulation that shows its fields in f16 maps: each field's relative L2 error there, as
   * the last step left them, against what `read` gives.
   */
  mapErrors?(slot: number): Promise<Record<FieldName, number>>;
  /** What the simulation costs. */
  resources?(): Resources;
  /** Frees what the simulation allocated. */
  destroy(): void;
}

/** Fields that lie in a backend's own memory: read them, and neither keep nor change them. */
export interface FieldView {
  /** N, the cells along each axis. */
  readonly size: number;
  /** Elements from one row to the next, N or more: cell (x, z) has index z·stride + x. */
  readonly stride: number;
  readonly fields: Readonly<Fields>;
}

/** The memory and the calls that a simulation uses. */
export interface Resources {
  /** Bytes that it holds now: 0 once it is destroyed. */
  readonly liveBytes: number;
  /** The most bytes that it has held at once. */
  readonly peakBytes: number;
  /** Kernel launches in a step of every slot. */
  readonly dispatchesPerStep: number;
}

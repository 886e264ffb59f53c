/**
 * What a backend must do, and what it may offer besides. Each part passes a gate before a
 * production sea uses it. docs/backends.md states the same contract, with the formulas.
 */
import type { Port } from "../fft/port.js";
import type { Blend } from "../spectrum/blend.js";
import type { FieldName, Fields } from "../spectrum/fields.js";
import type { Modes } from "../spectrum/modes.js";
import type { FoamStore } from "../surface/foam/step.js";
import type { Ground } from "../surface/ground.js";
import { MAX_SWELL_BANDS, type SwellWave } from "../surface/swell.js";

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
  /**
   * Says what is about to be gated, so that its kernels can compile side by side. It does not wait.
   *
   * @param foamSize What `createFoam` will be given, if the sea has foam.
   */
  prepare?(sizes: readonly number[], foamSize?: number): void;
}

/** The state of one sea's cascades on a backend. A slot is an index into its list of sizes. */
export interface Simulation {
  /**
   * Sets a slot's modes, for every later step. Each slot is loaded before the first step, and
   * may be loaded again at any time, on every frame while the wind changes. The coefficients
   * stay as they are until that slot's next load. A `reach` of 0 is still water: once such a slot
   * has been stepped, later steps may skip it.
   */
  load(slot: number, modes: Modes): void;
  /**
   * Takes the place of `load` on each frame of a change of wind, so that the coefficients are mixed
   * where they are used. From one frame to the next, only the weights and other figures differ.
   * It is called only if the backend was given to `declareBlending`.
   */
  loadBlend?(slot: number, blend: Blend): void;
  /**
   * Brings the fields to a time in s, without waiting for them.
   *
   * @param slot Only this slot need move. Without it, all do.
   */
  step(time: number, slot?: number): void;
  /**
   * A slot's fields at its last step, in arrays that the caller may keep.
   *
   * @param reuse An earlier result that the caller is done with. It may be overwritten and returned.
   */
  read(slot: number, reuse?: Fields): Fields | Promise<Fields>;
  /** A slot's fields at its last step, without a copy. Valid until the next step, load or `destroy`. */
  view?(slot: number): FieldView;
  /**
   * For a simulation that shows its fields in f16 maps: each field's relative L2 error there, as
   * the last step left them, against what `read` gives.
   */
  mapErrors?(slot: number): Promise<Record<FieldName, number>>;
  /**
   * For a simulation that shows its fields in f16 maps: a copy of each mip level, from level 0, as
   * the last step left them. The gate then judges the maps itself, and does not ask `mapErrors`.
   *
   * @param reuse As for `read`.
   */
  readMaps?(slot: number, reuse?: readonly MapLevel[]): Promise<readonly MapLevel[]>;
  /**
   * Calls `tick` once, at once. It steps this simulation and then its foam, at most once each, so
   * a GPU can send both in one submission.
   */
  together?(tick: () => void): void;
  /**
   * Makes foam fields that read this simulation's cascades. Without it, foam runs on the CPU and
   * needs `view`.
   *
   * @param size The texels along each side of a field: a power of two from 16 to 2048.
   */
  createFoam?(size: number): FoamStore | Promise<FoamStore>;
  /** Makes a probe of this simulation's cascades. Without it, `ocean.probe` needs `view`. */
  createProbe?(): Probe | Promise<Probe>;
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

/** One mip level of a cascade's maps. Each holds four numbers a texel, row after row. */
export interface MapLevel {
  /** dx, height, dz, 0. */
  readonly displacement: Float32Array;
  /** hx, hz, hx², hz². */
  readonly slope: Float32Array;
  /** dxx, dzz, dxz, 0. */
  readonly jacobian: Float32Array;
}

/** What a probe needs to know of a sea, besides the fields of its simulation's last step. */
export interface ProbeScene {
  /** The time in s at which the swell is evaluated. */
  readonly time: number;
  /** By slot. */
  readonly cascades: readonly Pick<Modes, "size" | "patchSize">[];
  readonly swell: readonly SwellWave[];
  readonly ground?: Ground;
}

/** The most swell waves that foam or a probe is given: two banks, while one fades into the other. */
export const MAX_SWELL_WAVES = 2 * MAX_SWELL_BANDS;

/** How many numbers a probe gives for each point. */
export const PROBE_STRIDE = 10;

/** Finds the water at world positions. It lives as long as its simulation. */
export interface Probe {
  /**
   * Reads the fields as they are at this call, whatever steps follow before it resolves.
   *
   * @param points x, z, x, z and so on, in m.
   * @returns Ten numbers for each point: dx, height, dz, dxx, hx, dzx, dxz, hz and dzz of the water
   *   that was found, and then its distance in m from the point.
   */
  read(scene: ProbeScene, points: Float64Array): Promise<Float32Array>;
  /** The sea's ground is now this one, or none: a copy of any other may be freed. */
  keepOnly?(ground: Ground | undefined): void;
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

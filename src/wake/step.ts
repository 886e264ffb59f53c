/**
 * One step of a wake, which every store takes alike.
 *
 * A body presses on the water with a head P, its draught. The surface sinks by P under it, and w is
 * the height in m that is left over: zero when all is at rest. With ψ for the velocity potential,
 * scaled to metres, ζ = w + iψ obeys ∂ζ/∂t = −iω(k) ζ + ∂P/∂t, and its energy is ½ ρ g Σ |ζ|².
 * With T for the transform, a step is
 *
 *     ζ      ← absorb · (T⁻¹[T ζ · exp(−iω dt) / (1 + γ dt)] + ΔP)
 *     height ← fade · w
 *     foam   ← min(1, absorb · (kept · (foam + spread · ∇²foam) + stirred + gain · max(0, |∇height|² − onset)))
 *
 * The cells lie on a lattice without end, and a store holds a window of N × N of them. Cell (i, j) is
 * at column i mod N of row j mod N, so a window that moves copies nothing. Differences wrap round.
 */
import type { Resources } from "../ocean/backend.js";
import type { XZ } from "../surface/point.js";

export interface WakeStep {
  /** In s. */
  readonly dt: number;
  /** The width of a cell in m. */
  readonly cell: number;
  /**
   * ω / 2π and γ in 1/s, for each mode of the quadrant 0 ≤ nx, nz ≤ N/2, by rows. It is the same
   * array for as long as the water stays the same.
   */
  readonly modes: Float32Array<ArrayBuffer>;
  /** Four tables of N factors: `absorb` by column and by row, and then `fade` by column and by row. */
  readonly edges: Float32Array<ArrayBuffer>;
  /** ΔP in m and `stirred`, for each cell by rows. */
  readonly sources: Float32Array<ArrayBuffer>;
  /** The runs of rows in which `sources` may differ from the last step's, or from zero after `clear`. */
  readonly changed: readonly (readonly [first: number, end: number])[];
  /** ∇² is the sum of a cell's four neighbours, less four times itself. */
  readonly foam: Readonly<Record<"kept" | "spread" | "gain" | "onset", number>>;
}

/** A store's cells, by rows. */
export interface WakeCells {
  /** w and ψ in m, for each. */
  readonly field: Float32Array;
  readonly foam: Float32Array;
}

/** A store's cells in the window's own order, from its first cell on. */
export function inWindow({ field, foam }: WakeCells, first: XZ, size: number): WakeCells {
  const [left, top] = first.map((index) => index & (size - 1));
  const stored = (cell: number) =>
    ((Math.floor(cell / size) + top) % size) * size + ((cell + left) % size);
  return {
    field: field.map((_, at) => field[2 * stored(at >> 1) + (at & 1)]),
    foam: foam.map((_, at) => foam[stored(at)]),
  };
}

/** What queries read, without a copy. Each plane is `stride` numbers from row to row. */
export interface WakePlanes {
  readonly stride: number;
  /** In m, now and a step ago. */
  readonly heights: Float32Array;
  readonly oldHeights: Float32Array;
  readonly foam: Float32Array;
}

/** What holds a wake's history, and steps it. */
export interface WakeStore<Texture = unknown> {
  /** On a GPU: height, its slopes along x and z, and foam, as `rgba16float` with `WAKE_LEVELS` levels. */
  readonly texture?: Texture;
  step(step: WakeStep): void;
  /** Back to still water. */
  clear(): void;
  /** A copy of the cells as they are when this is called. */
  read(): Promise<WakeCells>;
  /** A copy of each level of the texture, from level 0, with four numbers a texel. */
  readTexture?(): Promise<readonly Float32Array[]>;
  /** On the CPU: its planes, which are good until the next step. */
  view?(): WakePlanes;
  resources(): Resources;
  destroy(): void;
}

/** @param size N. */
export type OpenWakeStore = (size: number) => WakeStore | Promise<WakeStore>;

/** The coarsest level has a texel for 8 × 8 cells. From farther off, a wake is too fine to see. */
export const WAKE_LEVELS = 4;

/** By a backend's `createSimulation`: what opens its own store. Other backends use the CPU's. */
export const wakeStores = new WeakMap<object, OpenWakeStore>();

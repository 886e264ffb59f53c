/** Works out a wake's steps: where its window lies, how its waves turn, and what its edges absorb. */
import { sameData } from "../config/data.js";
import { angularFrequency, type Water } from "../spectrum/dispersion.js";
import { type Window, windowAround } from "../surface/foam/step.js";
import type { XZ } from "../surface/point.js";
import { Sources } from "./sources.js";
import type { WakeStep } from "./step.js";

export interface WakeLayout {
  /** N, the cells along each side. */
  readonly size: number;
  /** The width of a cell in m. */
  readonly cell: number;
  /** The time in s over which foam fades to 1/e. */
  readonly foamLifetime: number;
}

export interface WakeScene {
  /** In s. */
  readonly dt: number;
  /** The window's middle, and how far the current has carried the lattice, in m. */
  readonly centre: XZ;
  readonly drift: XZ;
  readonly water: Water;
}

/** The share of the window's width that each absorbing edge takes. */
export const EDGE_SHARE = 1 / 8;
/** The rate of absorption, over ω of a wave as long as an edge is wide. Harder edges reflect more. */
const EDGE_RATE = 0.5;

/** In m²/s: foam spreads by about a metre in ten seconds. */
const FOAM_DIFFUSIVITY = 0.05;
/** Above 1/4 a step of spreading would be unstable. */
const MOST_SPREAD = 0.2;
/** Waves begin to break near this slope. The rate is in 1/s: a slope of 0.5 is white in a quarter of a second. */
const [BREAKING_SLOPE, BREAKING_RATE] = [0.35, 30];

/**
 * γ = ½ ω (k / k_Nyquist)⁴ in 1/s. It drains the waves that the cells can barely hold. One of eight
 * cells loses 1% of its height in a period.
 *
 * @param k In rad/m.
 */
export function dampingRate(k: number, cell: number, water: Water): number {
  return 0.5 * angularFrequency(k, water) * ((k * cell) / Math.PI) ** 4;
}

/** A position in m as a place on the lattice, where the cells' middles are whole numbers. */
export function onLattice(position: number, drift: number, cell: number): number {
  return (position - drift) / cell - 0.5;
}

export class WakePlanner {
  readonly layout: WakeLayout;
  readonly #sources: Sources;
  readonly #edges: WakeStep["edges"];
  #waves: { water: Water; modes: WakeStep["modes"] } | undefined;
  #window: Window | undefined;

  constructor(layout: WakeLayout) {
    this.layout = layout;
    this.#sources = new Sources(layout.size);
    this.#edges = new Float32Array(4 * layout.size);
  }

  /** A step, which is good until the next is planned. `disturb` is given the window's first cell. */
  plan(
    { dt, centre, drift, water }: WakeScene,
    disturb: (sources: Sources, first: XZ) => void,
  ): WakeStep {
    const { size, cell, foamLifetime } = this.layout;
    if (!this.#waves || !sameData(this.#waves.water, water)) {
      this.#waves = { water, modes: tabulateModes(this.layout, water) };
    }
    const window = windowAround(centre, drift, cell, size);
    const rate = EDGE_RATE * angularFrequency((2 * Math.PI) / (EDGE_SHARE * size * cell), water);
    for (const axis of [0, 1]) {
      this.#planEdges(axis, window.index[axis], (this.#window ?? window).index[axis], rate * dt);
    }
    this.#window = window;
    this.#sources.begin(window.index);
    disturb(this.#sources, window.index);
    return {
      dt,
      cell,
      modes: this.#waves.modes,
      edges: this.#edges,
      sources: this.#sources.cells,
      changed: this.#sources.changed(),
      foam: {
        kept: Math.exp(-dt / foamLifetime),
        spread: Math.min(MOST_SPREAD, (FOAM_DIFFUSIVITY * dt) / cell ** 2),
        gain: BREAKING_RATE * dt,
        onset: BREAKING_SLOPE ** 2,
      },
    };
  }

  /**
   * At a depth x into an edge, from 0 to 1, waves decay at a rate in proportion to x² / (1 − x). That
   * starts too gently to reflect, and ends in a wall that nothing wraps round. A cell that the
   * window's move takes deeper also loses what its fade does, so that a jump cuts no cliff. One that
   * has just come into the window holds another's past, and is wiped.
   *
   * @param first The window's first cell along this axis, and `before` that at the last step.
   */
  #planEdges(axis: number, first: number, before: number, decay: number): void {
    const { size } = this.layout;
    for (let place = 0; place < size; place++) {
      const x = edgeDepth(place, size);
      const old = edgeDepth(place + (first - before), size);
      const at = axis * size + (((first & (size - 1)) + place) & (size - 1));
      const left =
        x === 0 ? 1 : Math.min(1, fadeAt(x) / fadeAt(old)) * Math.exp((-decay * x * x) / (1 - x));
      this.#edges[at] = x < 1 && old < 1 ? left : 0;
      this.#edges[at + 2 * size] = fadeAt(x);
    }
  }
}

/** How far into an edge a place in the window is: 0 inside, and 1 at its outermost cells and beyond. */
function edgeDepth(place: number, size: number): number {
  return Math.min(1, Math.max(0, 1 - Math.min(place, size - 1 - place) / (EDGE_SHARE * size)));
}

const fadeAt = (depth: number) => 1 - depth * depth * (3 - 2 * depth);

function tabulateModes({ size, cell }: WakeLayout, water: Water): WakeStep["modes"] {
  const side = size / 2 + 1;
  const modes = new Float32Array(2 * side * side);
  for (let mode = 0; mode < side * side; mode++) {
    const [nx, nz] = [mode % side, Math.floor(mode / side)];
    const k = (2 * Math.PI * Math.sqrt(nx * nx + nz * nz)) / (size * cell);
    modes[2 * mode] = angularFrequency(k, water) / (2 * Math.PI);
    modes[2 * mode + 1] = dampingRate(k, cell, water);
  }
  return modes;
}

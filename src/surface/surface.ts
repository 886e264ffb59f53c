/**
 * Sums a state of the sea for queries. All that they need is derived on first use, and again only
 * when the waves change, so a sea that is never queried pays nothing.
 */
import { isFrom } from "../config/data.js";
import { UNIT_ROUNDOFF } from "../fft/port.js";
import { FlowSum } from "./flow.js";
import { type Grid, GridPosition, GridWaves } from "./grid-waves.js";
import { type Ground, rampMotion, ShoaledWaves, steepestRamp } from "./ground.js";
import { PairChooser } from "./kept-pairs.js";
import { type ModeSum, modeSums } from "./mode-sum.js";
import { interpolationMoments, keptMoments, type Moments, omittedMoments } from "./moments.js";
import { PairKernel } from "./pair-kernel.js";
import { type MovingWaves, sumOf, type WakeWaves, type Waves } from "./point.js";
import type { ErrorBudget } from "./query-error.js";
import {
  gridBudget,
  type Kind,
  type OpenGrid,
  QueryGrids,
  type SplineWaves,
} from "./query-grids.js";
import { type GridSizes, QUERY_SIZES } from "./query-sizes.js";
import { type CascadeState, runningCascades, runningSlots, type SeaState } from "./state.js";
import { movingSwell, swellWaves } from "./swell.js";

/** One way of summing a surface, good until another state is summed. */
export interface SummedSurface {
  readonly time: number;
  /** U in m/s. */
  readonly current: readonly [number, number];
  /** The height y of still water in m, from which the waves' heights are measured. */
  readonly level: number;
  /** The ground that the waves have been faded over. The budget is that of open water. */
  readonly ground?: Ground;
  /** A wake that is among the waves. The budget leaves it out. */
  readonly wake?: WakeWaves;
  /** The waves, with the exact derivatives of their own height and displacement. */
  readonly position: Waves;
  /** The same waves, with the best derivatives at hand. */
  readonly shape: Waves;
  /** The length in m of a Newton step that is short enough to be the last. */
  readonly tolerance: number;
  /** The spacing at 1 of the numbers that hold the waves. */
  readonly epsilon: number;
  motion(kind: "rate" | "orbit"): Waves;
  budget(): ErrorBudget;
  /** What it was summed from, for readers that look below the surface. */
  readonly state: SeaState;
  readonly flow: FlowSum;
  /** The query grids of the cascades alone, whether or not it reads them itself. */
  splines(kind: Kind, sizes: GridSizes): readonly SplineWaves[];
}

/** A cascade's fields at its last step. */
export type View = (slot: number) => Omit<Grid, "patchSize">;

/** Inversion may cost this part of the omitted RMS height, or else this many metres. */
const INVERSION_SHARE = 1e-6;
const INVERSION_FLOOR = 1e-12;
/** On grids the last step is at most this part of the finest cell. */
const CELL_SHARE = 0.1;
/** On the smoother query grids it is this part, and then misses about 1e-4 of the shortest waves. */
const SPLINE_SHARE = 0.01;
/** With a swell it is at most this part of a radian of each wave. */
const SWELL_SHARE = 0.002;
const F32_EPSILON = 2 * UNIT_ROUNDOFF.f32;
/** Over a ground the ramp changes by at most this much in the last step. */
const RAMP_SHARE = 1e-3;

/** What follows from some waves, at no particular time. Each part is made when it is first needed. */
interface Derived {
  /** All that it depends on. */
  readonly inputs: readonly unknown[];
  readonly cascades: readonly CascadeState[];
  subset?: Subset;
  gridBudget?: ErrorBudget;
  /** What interpolation between the backend's cells loses. */
  interpolation?: Moments;
}

/** The strongest pairs. */
interface Subset {
  readonly sums: readonly { slot: number; sum: ModeSum }[];
  readonly tolerance: number;
  budget(): ErrorBudget;
}

export class Surface {
  readonly #openGrid: OpenGrid;
  readonly #grids: QueryGrids;
  readonly #kernel = new PairKernel();
  readonly #flow = new FlowSum();
  readonly #lent = new Set<PairKernel>();
  #wake: WakeWaves | undefined;
  #second: Surface | undefined;
  #chooser: PairChooser | undefined;
  #derived: Derived | undefined;
  #sums: { state: SeaState; [way: string]: unknown } | undefined;

  constructor(openGrid: OpenGrid) {
    this.#openGrid = openGrid;
    this.#grids = new QueryGrids(openGrid);
  }

  /** The bytes held for queries: none until the first. */
  get bytes(): number {
    return this.#kernel.bytes + this.#grids.bytes + this.#flow.bytes + (this.#second?.bytes ?? 0);
  }

  /** Another surface, for states that must not disturb this one's. It is freed with this one. */
  get second(): Surface {
    this.#second ??= new Surface(this.#openGrid);
    return this.#second;
  }

  setWake(wake: WakeWaves | undefined): void {
    this.#wake = wake;
    this.#sums = undefined;
  }

  /** What queries read: the query grids, unless pairs were asked for or leave nothing out. */
  forQueries(state: SeaState): SummedSurface {
    return this.#once(state, "queries", () => {
      const { cascades } = this.#derive(state);
      const onGrids = state.pace.queryGrids && this.#chooser?.omittedVariance(cascades);
      return onGrids ? this.#sumQueryGrids(state) : this.#sumModes(state);
    });
  }

  /** Every mode, interpolated, and the swell. A backend's grids hold no velocities: those are the queries'. */
  fromGrids(state: SeaState, view: View): SummedSurface {
    return this.#once(state, "grids", () => this.#sumGrids(state, view));
  }

  /** A kernel for sums of the caller's own. It is freed with this surface, or sooner by `release`. */
  lendKernel(): { kernel: PairKernel; release(): void } {
    const kernel = new PairKernel();
    const lent = this.#lent.add(kernel);
    const release = () => {
      kernel.release();
      lent.delete(kernel);
    };
    return { kernel, release };
  }

  /** Frees all that it holds. */
  release(): void {
    this.#chooser = this.#derived = this.#sums = undefined;
    for (const part of [this.#kernel, this.#grids, this.#flow, this.#second, ...this.#lent])
      part?.release();
    this.#lent.clear();
  }

  /** Makes something once for as long as the same state is asked about. */
  #once<T>(state: SeaState, name: string, make: () => T): T {
    if (this.#sums?.state !== state) this.#sums = { state };
    this.#sums[name] ??= make();
    return this.#sums[name] as T;
  }

  #splines(state: SeaState, kind: Kind, sizes = QUERY_SIZES): SplineWaves[] {
    return this.#once(state, kind + sizes.name, () => this.#grids.waves(state, kind, sizes));
  }

  #derive(state: SeaState): Derived {
    const { queryModes } = state.pace;
    if (this.#chooser?.count !== queryModes) this.#chooser = new PairChooser(queryModes);
    const inputs = [state.slots.length, queryModes, state.swell, state.depth, ...state.slots];
    if (!isFrom(this.#derived, inputs)) {
      this.#derived = { inputs, cascades: runningSlots(state) };
    }
    return this.#derived;
  }

  #sumModes(state: SeaState): SummedSurface {
    const derived = this.#derive(state);
    derived.subset ??= chooseSubset(state, this.#chooser as PairChooser, this.#kernel);
    const { sums, tolerance, budget } = derived.subset;
    const parts = sums.map(({ sum, slot }): MovingWaves => sum.evolve(state.times[slot]));
    const wavesOf = (kind: keyof MovingWaves) => parts.map((part) => part[kind]);
    return this.#summed(state, wavesOf, tolerance, Number.EPSILON, budget);
  }

  #sumQueryGrids(state: SeaState): SummedSurface {
    const derived = this.#derive(state);
    // Steady waves with true orbits and no current move just as their water does.
    const isOrbital = derived.cascades.every((cascade) => {
      const { choppiness, orbitDepth, current } = cascade.modes();
      return (
        !cascade.change && choppiness === 1 && orbitDepth === state.depth && !current.some(Boolean)
      );
    });
    const wavesOf = (kind: keyof MovingWaves) =>
      kind === "rate" && !isOrbital
        ? [...this.#splines(state, kind), ...this.#splines(state, "widening")]
        : this.#splines(state, kind === "rate" ? "orbit" : kind);
    const tolerance = splineTolerance(this.#splines(state, "shape"), state);
    const budget = () => (derived.gridBudget ??= gridBudget(derived.cascades, state.swell));
    return this.#summed(state, wavesOf, tolerance, F32_EPSILON, budget);
  }

  /** Adds the swell, the wake, the ground and the level to the cascades' waves. */
  #summed(
    state: SeaState,
    wavesOf: (kind: keyof MovingWaves) => readonly Waves[],
    tolerance: number,
    epsilon: number,
    budget: () => ErrorBudget,
  ): SummedSurface {
    const { time, swell, level, ground } = state;
    const wake = this.#wake;
    const added = swell.length > 0 ? [movingSwell(swell, time, state.depth)] : [];
    if (wake) added.push(wake);
    const open = (kind: keyof MovingWaves) => [...wavesOf(kind), ...added.map((one) => one[kind])];
    const shape = overGround(state, open("shape"));
    const moving: { rate?: Waves; orbit?: Waves } = {};
    const move = (kind: "rate" | "orbit") => {
      if (kind === "orbit") return overGround(state, open(kind));
      const waves = overGround(state, [...open(kind), swellWaves(state.swellChange, time)]);
      const ramp =
        ground && level.rate ? [rampMotion(sumOf(open("shape")), ground, level.rate)] : [];
      return sumOf([waves, flatAt(level.rate), ...ramp]);
    };
    return {
      time,
      current: state.current,
      level: level.value,
      ground,
      wake,
      position: shape,
      shape,
      tolerance: lastStep(state, tolerance),
      epsilon,
      motion: (kind) => (moving[kind] ??= move(kind)),
      budget,
      state,
      flow: this.#flow,
      splines: (kind, sizes) => this.#splines(state, kind, sizes),
    };
  }

  #sumGrids(state: SeaState, view: View): SummedSurface {
    const grids = runningCascades(state).map(({ cascade: { patchSize }, slot }) => {
      return { ...view(slot), patchSize };
    });
    const derived = this.#derive(state);
    const cells = grids.map(({ size, patchSize }) => patchSize / size);
    const budget = () => {
      const { whole, omitted } = this.forQueries(state).budget();
      derived.interpolation ??= interpolationMoments(derived.cascades.map((one) => one.modes()));
      return { kept: whole, whole, lost: derived.interpolation, omitted };
    };
    const tolerance = CELL_SHARE * shortest(cells, state);
    const epsilon = grids[0].fields.height instanceof Float32Array ? F32_EPSILON : Number.EPSILON;
    const summed = (waves: Waves[]) => this.#summed(state, () => waves, tolerance, epsilon, budget);
    return {
      ...summed(grids.map((grid) => new GridWaves(grid))),
      position: summed([new GridPosition(grids)]).position,
      motion: (kind) => this.forQueries(state).motion(kind),
    };
  }
}

/** The length in m of a Newton step that is short enough to be the last, on query grids. */
export function splineTolerance(grids: readonly SplineWaves[], state: SeaState): number {
  return shortest(
    grids.map(({ scale }) => SPLINE_SHARE / scale),
    state,
  );
}

/** The least of some lengths in m, and of a length over which the swell's slope hardly changes. */
export function shortest(lengths: readonly number[], { swell }: SeaState): number {
  return Math.min(...lengths, ...swell.map(({ kx, kz }) => SWELL_SHARE / Math.hypot(kx, kz)));
}

/** The same height everywhere. */
function flatAt(height: number): Waves {
  return {
    addTo(point) {
      point.height += height;
    },
  };
}

function overGround({ ground }: SeaState, parts: readonly Waves[]): Waves {
  return ground ? new ShoaledWaves(sumOf(parts), ground) : sumOf(parts);
}

/** The longest last step in m, given that of open water. */
function lastStep({ ground }: SeaState, open: number): number {
  return ground ? Math.min(open, RAMP_SHARE / steepestRamp(ground)) : open;
}

function chooseSubset(state: SeaState, chooser: PairChooser, kernel: PairKernel): Subset {
  const running = runningCascades(state);
  const cascades = runningSlots(state);
  const pairs = cascades.map((cascade) => chooser.choose(cascade));
  const kept = keptMoments(pairs).addSwell(state.swell);
  // Following the slope for a last step δ misses about curvature · δ² of the height.
  const omittedRms = Math.sqrt(chooser.omittedVariance(cascades));
  const allowed = Math.max(INVERSION_FLOOR, INVERSION_SHARE * omittedRms);
  let budget: ErrorBudget | undefined;
  return {
    sums: modeSums(kernel, pairs, state.depth).flatMap((sum, at) =>
      pairs[at].cells.length > 0 ? [{ slot: running[at].slot, sum }] : [],
    ),
    tolerance: Math.sqrt(allowed / Math.sqrt(kept.curvatureVariance)),
    budget() {
      if (!budget) {
        const omitted = omittedMoments(
          cascades.map((cascade, at) => ({ ...pairs[at], modes: cascade.modes() })),
        );
        budget = { kept, whole: kept.plus(omitted), lost: omitted, omitted };
      }
      return budget;
    },
  };
}

/** A body that makes waves: its pose at each tick, and the way from one pose to the next. */
import { type Body, bodyNumbers } from "../surface/hull/body.js";
import { Hull } from "../surface/hull/hull.js";
import type { HullShape } from "../surface/hull/shape.js";
import { slicedMesh } from "../surface/hull/sliced-mesh.js";
import type { WakeWaves, XZ } from "../surface/point.js";
import type { SummedSurface } from "../surface/surface.js";
import { Footprint } from "./footprint.js";
import { onLattice, type WakeLayout } from "./planner.js";
import type { Sources } from "./sources.js";

/** A body in a wake. */
export interface WakeSource {
  /** Says where the body is, as for `hull.forces`. Its velocities are not read. It counts from the next tick. */
  move(body: Body): void;
  /** Takes the body out without a ripple. The waves that it has made run on. */
  remove(): void;
}

export interface HullSettings {
  /** A factor on the height of its waves, from 0 to 2. Default 1. */
  readonly strength: number;
  /** The foam that it leaves at speed, from 0 to 1, which is white. Default 0.6. */
  readonly foam: number;
}

/**
 * In cells. A source that went farther in one step would keep in step with waves that it does not
 * make, as a wheel seems to turn back in a film.
 */
const LONGEST_STRIDE = 2;
/** A body that needs more steps than this for one tick has been put down somewhere else. */
const MOST_STEPS = 8;
/** The Froude number U / √(g L) at which a hull's foam is at its fullest: "hull speed". */
const FULL_FROUDE = 0.4;

/** In cells. Waves this short are all but absent, so points this far apart miss none. */
const FELT_SPACING = 2;

/** What a source needs of its wake. */
export interface SourceHome {
  readonly layout: WakeLayout;
  readonly waves: WakeWaves;
  /** The sources, which it joins. */
  readonly hulls: Set<HullSource>;
  /** In m: where the caller's frame lies in the sea's own. */
  readonly origin: XZ;
}

export class HullSource implements WakeSource {
  readonly #hull: Hull;
  readonly #shape: HullShape;
  readonly #settings: HullSettings;
  readonly #wake: SourceHome;
  readonly #footprint: Footprint;
  /** Each vertex's place on the lattice and depth: at the last tick, at this one, and between. */
  #from: Float64Array;
  #to: Float64Array;
  readonly #between: Float64Array;
  /** Its last pose, and the origin of the frame that this was given in. */
  #pose: { body: Float64Array; origin: XZ } | undefined;
  #isPlaced = false;
  /** The foam that this tick's move leaves, or undefined if it makes no waves. */
  #stirred: number | undefined;

  constructor(hull: Hull, settings: HullSettings, wake: SourceHome) {
    const { cell } = wake.layout;
    this.#hull = hull;
    this.#shape = Hull.shapeOf(hull);
    this.#settings = settings;
    this.#wake = wake;
    this.#footprint = new Footprint(slicedMesh(this.#shape.mesh, cell), this.#shape.wavenumber);
    const array = () => new Float64Array(this.#shape.mesh.vertices.length);
    [this.#from, this.#to, this.#between] = [array(), array(), array()];
    Hull.feelFinely(hull, wake.waves, FELT_SPACING * cell);
    wake.hulls.add(this);
  }

  move(body: Body): void {
    if (!this.#wake.hulls.has(this)) {
      throw new Error("this source was removed from its wake: make another with wake.addHull");
    }
    this.#pose = { body: bodyNumbers(body), origin: this.#wake.origin };
  }

  remove(): void {
    this.#wake.hulls.delete(this);
  }

  /** In m in the sea's own frame, once it has been moved. */
  get position(): XZ | undefined {
    if (!this.#pose) return undefined;
    const { body, origin } = this.#pose;
    return [origin[0] + body[0], origin[1] + body[2]];
  }

  /** Its next pose makes no waves. */
  forget(): void {
    this.#isPlaced = false;
  }

  /** Takes up the pose for a tick, and returns how many steps its move needs. */
  aim(
    surface: SummedSurface,
    { centre, drift }: Record<"centre" | "drift", XZ>,
    dt: number,
  ): number {
    const { size, cell } = this.#wake.layout;
    const reach = (size * cell) / 2 + this.#shape.radius;
    const isNear = this.position?.every((at, axis) => Math.abs(at - centre[axis]) < reach);
    const wasPlaced = this.#isPlaced;
    this.#stirred = undefined;
    this.#isPlaced = Boolean(isNear);
    if (!(this.#pose && isNear)) return 1;

    const [from, to] = [this.#to, this.#from];
    [this.#from, this.#to] = [from, to];
    const { gravity } = Hull.immerse(this.#hull, surface, this.#pose.origin, this.#pose.body, to);
    let [farthest, sumU, sumV] = [0, 0, 0];
    for (let at = 0; at < to.length; at += 3) {
      to[at] = onLattice(to[at], drift[0], cell);
      to[at + 1] = onLattice(to[at + 1], drift[1], cell);
      const u = to[at] - from[at];
      const v = to[at + 1] - from[at + 1];
      farthest = Math.max(farthest, u * u + v * v);
      sumU += u;
      sumV += v;
    }
    const steps = Math.ceil(Math.sqrt(farthest) / LONGEST_STRIDE);
    if (!wasPlaced || steps > MOST_STEPS) {
      this.#footprint.moveTo(to);
      return 1;
    }
    // Water that the whole length passes over gains the full amount.
    const { length } = this.#shape;
    const way = (cell * Math.hypot(sumU, sumV)) / (to.length / 3);
    const fullness = Math.min(1, (way / dt / FULL_FROUDE) ** 2 / (gravity * length));
    this.#stirred = (this.#settings.foam * fullness * way) / length;
    return steps;
  }

  /** Adds what it does in one of a tick's steps, counted from 1. */
  disturb(sources: Sources, step: number, steps: number): void {
    if (this.#stirred === undefined) return;
    const [from, to, between] = [this.#from, this.#to, this.#between];
    const left = 1 - step / steps;
    for (let at = 0; at < to.length; at++) between[at] = to[at] + left * (from[at] - to[at]);
    this.#footprint.moveTo(between);
    this.#footprint.addChange(sources, this.#settings.strength, this.#stirred / steps);
  }
}

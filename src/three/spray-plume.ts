/**
 * Where and when the wind tears a plume of spray off a crest. The figures are chosen by eye.
 *
 * Nothing is stored. Each cell of the lattice throws a plume once a cycle, and the clock gives its
 * age. Foam fades at a known rate, so the foam now at its source says whether that was breaking then.
 */
import {
  cameraProjectionMatrix,
  cameraViewMatrix,
  exp,
  Fn,
  float,
  If,
  mix,
  uniform,
  vec2,
  vec3,
  vec4,
} from "three/tsl";
import { type Node, Vector2 } from "three/webgpu";
import type { FoamConfig } from "../config/foam-schema.js";
import type { SeaState } from "../surface/state.js";
import { ease } from "./domain.js";
import type { FoamFields } from "./foam.js";
import type { Float, Vec2, Vec3 } from "./nodes.js";
import { NOISE_PERIOD } from "./noise.js";
import type { SeaNodes } from "./sea-nodes.js";
import { CYCLE, drawsOf } from "./spray-draws.js";
import type { SprayLattice } from "./spray-lattice.js";
import { displacementAt, placeCorner } from "./spray-quad.js";

/** The wind in m/s at which spray begins, in Beaufort 6, and at which it is fullest, in 11. */
export const SPRAY_WINDS = [12, 30] as const;
/** The mean wind in m/s over which spray sets in, so that no gust brings it on at once. */
const ONSET = 2;
/** The spacing in m at which gusts are read, their part in its wind, and their largest factor. */
const GUSTS = { spacing: 16, share: 0.5, most: 1.5 };
/** In RMS heights: troughs below the first are sheltered, and crests above the second stand in the full wind. */
const EXPOSED = [-0.7, 1.8] as const;
/** Foam's amounts over which water counts as breaking. */
const BREAKING = [0.3, 0.7] as const;
/** Foam that would have been this fresh at a plume's birth comes from a later crest. */
const TOO_FRESH = [3, 8] as const;
/** The most e-foldings of foam that are undone, which keeps the result finite. */
const MOST_FADING = 20;
/** The fullest spray on the scale of a plume's `chance`, and the excess over that at which it is whole. */
const LUCK = { fullest: 1.2, whole: 0.25 };
/** No part of a plume lies farther than this from its source, in m. */
const REACH = 50;

export class Plumes {
  /** A factor on how much spray there is. */
  readonly amount = uniform(1);
  /** A factor on each plume's opacity, which partly makes up for cells that are not drawn. */
  readonly weight = uniform(1);
  readonly #cycles = uniform(0);
  readonly #windSpeed = uniform(0);
  readonly #downwind = uniform(new Vector2());
  /** How fast foam's density and freshness fade, in 1/s. */
  readonly #fading = uniform(new Vector2());

  place(state: SeaState, { lifetime, freshLifetime }: FoamConfig): void {
    const { speed, velocity } = state.wind();
    this.#cycles.value = (state.time / CYCLE) % NOISE_PERIOD;
    this.#windSpeed.value = speed;
    // It is shorter than 1 while two winds pull against each other.
    this.#downwind.value.set(...velocity).divideScalar(speed || 1);
    this.#fading.value.set(1 / lifetime, 1 / freshLifetime);
  }

  /** A vertex's position in the scene. A quad that has no plume shrinks to a point. */
  vertex(sea: SeaNodes, foam: FoamFields, lattice: SprayLattice): Vec3 {
    return Fn(() => {
      const cell = lattice.cell();
      const position = vec3(0).toVar();
      If(isInSight(vec3(cell.at.x, 0, cell.at.y).add(sea.anchor)), () => {
        const draws = drawsOf(cell, this.#cycles);
        const source = cell.at.add(draws.spot.mul(cell.side)).toVar();
        const share = lattice.shareOf(cell, source).toVar();
        const broke = this.#breaking(foam, source, draws.age).toVar();
        If(broke.mul(share).greaterThan(0), () => {
          const crest = displacementAt(sea, source).toVar();
          const gust = sea.ripples.gusts(source, float(GUSTS.spacing), sea.look).z.toVar();
          const wind = this.#windSpeed.mul(mix(1, gust, GUSTS.share)).toVar();
          const exposure = ease(...EXPOSED, crest.y.div(sea.heightRms)).toVar();
          const plenty = this.#plenty(wind).mul(exposure).mul(broke).mul(LUCK.fullest);
          // Less spray is fewer plumes, and not fainter ones, which would cost as many pixels.
          const shown = ease(0, LUCK.whole, plenty.sub(draws.chance)).mul(share).toVar();
          If(shown.greaterThan(0), () => {
            const [downwind, weight] = [this.#downwind, shown.mul(this.weight)];
            const flight = { source, crest, wind, downwind, exposure, weight };
            position.assign(placeCorner(sea, cell, draws, flight));
          });
        });
      });
      return position.add(sea.anchor);
    })();
  }

  /** How much spray a wind in m/s raises, with its gust. It is 1 at the fullest, times `amount`. */
  #plenty(wind: Float): Float {
    return ease(...SPRAY_WINDS, wind.min(this.#windSpeed.mul(GUSTS.most)))
      .mul(ease(SPRAY_WINDS[0], SPRAY_WINDS[0] + ONSET, this.#windSpeed))
      .mul(this.amount);
  }

  /** From 0 to 1: whether the water at a point was breaking `age` seconds ago. */
  #breaking(foam: FoamFields, at: Vec2, age: Float): Float {
    const { density, freshness } = foam.read({ at });
    const then = vec2(density, freshness)
      .mul(exp(this.#fading.mul(age).min(MOST_FADING)))
      .toVar();
    return ease(...BREAKING, then.x.min(then.y)).mul(ease(...TOO_FRESH, then.y).oneMinus());
  }
}

/** Whether a plume from a point of the scene can reach between the view's left and right sides. */
function isInSight(point: Vec3): Node<"bool"> {
  const inView = cameraViewMatrix.mul(vec4(point, 1)).toVar();
  const [left, right] = [1, -1].map((side) => {
    const plane = cameraProjectionMatrix
      .transpose()
      .mul(vec4(side, 0, 0, 1))
      .toVar();
    return plane.dot(inView).add(plane.xyz.length().mul(REACH));
  });
  return left.min(right).greaterThan(0);
}

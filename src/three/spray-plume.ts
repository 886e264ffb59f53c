/**
 * A plume of spray, from the crest that it is torn off to the mist that it ends as.
 *
 * Nothing is stored. Each cell of the lattice throws a plume once a cycle, and the clock gives its
 * age. Foam fades at a known rate, so the foam now at its source says whether that was breaking then.
 */
import {
  cameraPosition,
  cameraProjectionMatrix,
  cameraViewMatrix,
  exp,
  exp2,
  Fn,
  float,
  floor,
  If,
  mix,
  step,
  uniform,
  varyingProperty,
  vec2,
  vec3,
  vec4,
} from "three/tsl";
import { type Node, Vector2 } from "three/webgpu";
import type { FoamConfig } from "../config/foam-schema.js";
import type { SeaState } from "../surface/state.js";
import { ease, root, unit } from "./domain.js";
import type { FoamFields } from "./foam.js";
import type { Float, Vec2, Vec3 } from "./nodes.js";
import { cellHash, NOISE_PERIOD } from "./noise.js";
import type { SeaNodes } from "./sea-nodes.js";
import { type Cell, shareOf } from "./spray-lattice.js";

/**
 * The two kinds of plume: white water that tumbles on a crest, and spindrift that streams off it.
 * Lengths are in m, on a sea 10 m high.
 */
const KINDS = {
  /** How many times it is thrown in `CYCLE`. */
  throws: [3, 1],
  /** Its top speed as a share of the wind's at 10 m. */
  speed: [0.4, 0.8],
  rise: [0.35, 1.3],
  /** Its radius at the start and its growth, and how many radii it spreads across the wind. */
  radius: [0.45, 0.45],
  growth: [0.35, 1.1],
  spread: [2, 2.6],
  /** Its optical depth. */
  depth: [10, 1.1],
  /** How much darker its underside is than its top. */
  shading: [1, 0.1],
  /** The share of the pattern that it shows from its middle to its end, and to its side. */
  along: [0.17, 0.06],
  across: [0.17, 0.17],
} as const;

/** The share of the cells that throw spindrift. */
const DRIFT_SHARE = 0.25;
/** In s. */
const CYCLE = 2.1;
/** The wind in m/s at which spray begins, in Beaufort 6, and at which it is fullest, in 11. */
export const SPRAY_WINDS = [12, 30] as const;
/** The time in s in which drops take up the wind's speed. */
const DRAG_TIME = 0.35;
/** No part of a plume lies farther than this from its source, in m. */
const REACH = 50;
/** The side of a tuft in cells. It divides `NOISE_PERIOD`. */
const TUFT = 4;
/** The spacing in m of the surface that a plume leaves and clears. */
const SPACING = 1;

/** What a plume's vertices hand to its pixels. */
export const PLUME = {
  /** From −1 to 1 along it and across it; and the place in the pattern. */
  place: varyingProperty("vec4", "spray_place"),
  /** Its opacity, and its height over its own middle and over the water, in radii. */
  state: varyingProperty("vec3", "spray_state"),
};

/** One plume's draws from 0 to 1, and its age in s. */
interface Draws {
  readonly age: Float;
  /** The share of its life that is over. */
  readonly spent: Float;
  /** Its value of one of `KINDS`. */
  trait(name: keyof typeof KINDS): Float;
  readonly spot: Vec2;
  readonly chance: Float;
  readonly size: Float;
  readonly speed: Float;
  readonly veer: Float;
}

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
  vertex(sea: SeaNodes, foam: FoamFields, cellOf: () => Cell): Vec3 {
    return Fn(() => {
      const cell = cellOf();
      const position = vec3(0).toVar();
      const camera = cameraPosition.sub(sea.anchor).toVar();
      If(isInSight(vec3(cell.at.x, 0, cell.at.y).add(sea.anchor)), () => {
        const draws = this.#draw(cell);
        const source = cell.at.add(draws.spot.mul(cell.side)).toVar();
        const share = shareOf(cell, source.distance(camera.xz)).toVar();
        const broke = this.#breaking(foam, source, draws.age).toVar();
        If(broke.mul(share).greaterThan(0), () => {
          const crest = sea.shoal(sea.openDisplacement(source, float(SPACING)), source).toVar();
          const gust = sea.ripples.gusts(source, float(16), sea.look).z.toVar();
          const wind = this.#windSpeed.mul(mix(1, gust, 0.5)).toVar();
          // High crests stand in the full wind, and troughs are sheltered.
          const exposure = ease(-0.7, 1.8, crest.y.div(sea.heightRms)).toVar();
          const plenty = ease(...SPRAY_WINDS, wind.min(this.#windSpeed.mul(1.5)))
            .mul(ease(SPRAY_WINDS[0], SPRAY_WINDS[0] + 2, this.#windSpeed))
            .mul(exposure)
            .mul(this.amount)
            .toVar();
          // Less spray is fewer plumes, and not fainter ones, which would cost as many pixels.
          const shown = ease(0, 0.25, broke.mul(plenty).mul(1.2).sub(draws.chance))
            .mul(share)
            .toVar();
          If(shown.greaterThan(0), () => {
            const flight = { source, crest, wind, exposure, shown, camera };
            position.assign(this.#corner(sea, cell, draws, flight));
          });
        });
      });
      return position.add(sea.anchor);
    })();
  }

  #draw({ name }: Cell): Draws {
    const { x: phase, y: kind } = cellHash(name).toVar();
    const isDrift = step(kind, DRIFT_SHARE).toVar();
    const trait = (name: keyof typeof KINDS) => mix(KINDS[name][0], KINDS[name][1], isDrift);
    const cycles = this.#cycles.mul(trait("throws")).add(phase).toVar();
    const cycle = floor(cycles).toVar();
    const [spot, first, second] = [1, 2, 3].map((salt) =>
      cellHash(name.add(cycle.add(salt * 83).mul(vec2(37, 59 + 2 * salt)))).toVar(),
    );
    const spent = cycles.sub(cycle).toVar();
    const age = spent.mul(CYCLE).div(trait("throws")).toVar();
    // Neighbours share much of their luck, so a crest throws tufts and not one even bank.
    const tuft = cellHash(floor(name.div(TUFT)).mul(TUFT).add(131)).toVar();
    const [chance, size] = [mix(first.x, 1, tuft.x.mul(0.9)), mix(first.y, tuft.y, 0.5)];
    const [speed, veer] = [second.x, second.y];
    return { age, spent, trait, spot, chance, size, speed, veer };
  }

  /** From 0 to 1: whether the water at a point was breaking `age` seconds ago. */
  #breaking(foam: FoamFields, at: Vec2, age: Float): Float {
    const { density, freshness } = foam.read({ at });
    const then = vec2(density, freshness)
      .mul(exp(this.#fading.mul(age).min(20)))
      .toVar();
    // Foam that is too fresh for that age comes from a later crest.
    return ease(0.3, 0.7, then.x.min(then.y)).mul(ease(3, 8, then.y).oneMinus());
  }

  /** Places a corner, in m from the anchor, and sets `PLUME`. */
  #corner(
    sea: SeaNodes,
    { corner, level }: Cell,
    { age, spent, trait, spot, size, speed, veer }: Draws,
    { source, crest, wind, exposure, shown, camera }: Flight,
  ): Vec3 {
    const caught = exp(age.div(-DRAG_TIME)).oneMinus().toVar();
    const pace = wind.mul(trait("speed")).mul(mix(0.6, 1, speed));
    const travel = age.sub(caught.mul(DRAG_TIME)).mul(pace).toVar();
    const scale = root(sea.heightRms.div(2.5))
      .min(1.2)
      .mul(mix(0.6, 2, size.pow2()))
      .mul(exposure.mul(0.7).add(0.4))
      .mul(exp2(level.mul(0.2)))
      .toVar();
    const radius = scale.mul(trait("growth").mul(spent).add(trait("radius"))).toVar();
    const rise = scale
      .mul(caught)
      .mul(trait("rise"))
      .mul(mix(1.4, 0.3, speed));
    const aside = vec3(this.#downwind.y.negate(), 0, this.#downwind.x).toVar();
    const heading = this.#downwind.add(aside.xz.mul(veer.sub(0.5).mul(0.3)));
    const run = heading.mul(travel.add(scale.mul(2.5))).toVar();
    const path = vec3(run.x, rise.add(scale.mul(0.3)), run.y).toVar();
    const middle = vec3(source.x, 0, source.y).add(crest).add(path.mul(0.5)).toVar();

    // The quad holds the outline of a flattened spindle along the path, as the camera sees it.
    const sight = unit(middle.sub(camera)).toVar();
    const seen = path
      .sub(sight.mul(sight.dot(path)))
      .mul(0.6)
      .toVar();
    const along = unit(seen).toVar();
    const across = along.cross(sight).toVar();
    const wing = aside.mul(radius).mul(trait("spread")).toVar();
    const length = vec3(seen.length(), radius, wing.dot(along)).length().toVar();
    const width = vec2(radius, wing.dot(across)).length().toVar();
    const point = middle
      .add(along.mul(length).mul(corner.x))
      .add(across.mul(width).mul(corner.y))
      .toVar();

    const overMiddle = point.y.sub(middle.y).div(radius).mul(trait("shading")).toVar();

    // It rides up over water that is higher than its crest.
    const below = point.xz.sub(crest.xz).toVar();
    const water = sea.shoal(sea.openDisplacement(below, float(SPACING)), below).y.toVar();
    point.y.addAssign(water.sub(crest.y).max(0));

    // Close to the lens a plume would fill the picture.
    const clear = ease(2, 6, middle.distance(camera).div(length)).toVar();
    const opacity = ease(0, 0.15, spent)
      .mul(ease(0.15, 1, spent).oneMinus())
      .mul(shown.mul(clear).mul(this.weight))
      // Far plumes are enlarged, and would show as solid balls.
      .mul(trait("depth").mul(exp2(level.mul(-0.7))));
    // A far plume shows less of the pattern, or the mips would smooth it to a round blot.
    const span = vec2(trait("along"), trait("across")).mul(exp2(level.mul(-0.8)));
    const inPattern = corner.mul(span).add(spot);
    PLUME.place.assign(vec4(corner, inPattern.sub(vec2(spent.mul(span.x).mul(0.6), 0))));
    PLUME.state.assign(vec3(opacity, overMiddle, point.y.sub(water).div(radius)));
    return clear.greaterThan(0).select(point, vec3(0));
  }
}

/** Where a plume starts, and what carries it. Places are in m from the anchor. */
interface Flight {
  /** The undisplaced x and z of its source, and the displacement there. */
  readonly source: Vec2;
  readonly crest: Vec3;
  /** With the gust, in m/s. */
  readonly wind: Float;
  /** From 0 to 1: how high its crest stands, and how far it has faded in. */
  readonly exposure: Float;
  readonly shown: Float;
  readonly camera: Vec3;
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

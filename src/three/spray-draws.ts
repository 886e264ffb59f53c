/** What chance gives a plume of spray. Each cell of the lattice throws one once a cycle. */
import { floor, mix, step, vec2 } from "three/tsl";
import type { Float, Vec2 } from "./nodes.js";
import { cellHash } from "./noise.js";
import type { Cell } from "./spray-lattice.js";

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
export const CYCLE = 2.1;
/**
 * Neighbours share much of their luck, so a crest throws tufts and not one even bank. A tuft's side
 * in cells, which divides `NOISE_PERIOD`, and its part in a plume's chance and in its size.
 */
const TUFT = { side: 4, chance: 0.9, size: 0.5 };
/** Arbitrary steps through the hash, which keep the draws apart. */
const SALT = { draw: 83, cycle: [37, 59], tuft: 131 };

/** One plume's draws from 0 to 1, and its age in s. */
export interface Draws {
  readonly age: Float;
  /** The share of its life that is over. */
  readonly spent: Float;
  /** Its value of one of `KINDS`. */
  trait(name: keyof typeof KINDS): Float;
  /** Its source's place in the cell. */
  readonly spot: Vec2;
  /** How much spray there must be for it to be thrown. */
  readonly chance: Float;
  readonly size: Float;
  readonly speed: Float;
  readonly veer: Float;
}

/** @param clock The time in `CYCLE`s. */
export function drawsOf({ name }: Cell, clock: Float): Draws {
  const { x: phase, y: kind } = cellHash(name).toVar();
  const isDrift = step(kind, DRIFT_SHARE).toVar();
  const trait = (name: keyof typeof KINDS) => mix(KINDS[name][0], KINDS[name][1], isDrift);
  const cycles = clock.mul(trait("throws")).add(phase).toVar();
  const cycle = floor(cycles).toVar();
  const [spot, first, second] = [1, 2, 3].map((draw) => {
    const stride = vec2(SALT.cycle[0], SALT.cycle[1] + 2 * draw);
    return cellHash(name.add(cycle.add(draw * SALT.draw).mul(stride))).toVar();
  });
  const spent = cycles.sub(cycle).toVar();
  const age = spent.mul(CYCLE).div(trait("throws")).toVar();
  const tuft = cellHash(floor(name.div(TUFT.side)).mul(TUFT.side).add(SALT.tuft)).toVar();
  const chance = mix(first.x, 1, tuft.x.mul(TUFT.chance));
  const size = mix(first.y, tuft.y, TUFT.size);
  return { age, spent, trait, spot, chance, size, speed: second.x, veer: second.y };
}

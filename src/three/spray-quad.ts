/** The flight of a plume of spray, and the quad that shows it. The figures are chosen by eye. */
import {
  cameraPosition,
  cameraViewMatrix,
  exp,
  exp2,
  float,
  mix,
  varyingProperty,
  vec2,
  vec3,
  vec4,
} from "three/tsl";
import { ease, root, unit } from "./domain.js";
import { toWorld } from "./lighting.js";
import type { Float, Vec2, Vec3 } from "./nodes.js";
import type { SeaNodes } from "./sea-nodes.js";
import { perspective, sightInView } from "./sight.js";
import type { Draws } from "./spray-draws.js";
import type { Cell } from "./spray-lattice.js";

/** The spacing in m of the surface that a plume leaves and clears. */
const SPACING = 1;
/** The time in s in which drops take up the wind's speed. */
const DRAG_TIME = 0.35;
/** The RMS height in m of the sea that a kind's lengths are for, and the most that they grow by. */
const SEA = { heightRms: 2.5, mostScale: 1.2 };
/** Factors on a kind's traits, from a draw of 0 to one of 1. A slow plume rises higher. */
const BY_DRAW = { speed: [0.6, 1], rise: [1.4, 0.3], size: [0.6, 2] } as const;
/** A factor on a plume's size, from a trough to a high crest. */
const BY_EXPOSURE = [0.4, 1.1] as const;
/**
 * In octaves for each level of the lattice. A far plume is enlarged. It is also thinner, or it would
 * show as a solid ball, and shows less of the pattern, or the mips would smooth it to a round blot.
 */
const BY_LEVEL = { size: 0.2, depth: -0.7, pattern: -0.8 };
/** The angle in rad over which plumes' headings are spread. */
const VEER = 0.3;
/** A new plume's run and rise in m, before it is scaled. */
const START = { run: 2.5, rise: 0.3 };
/** A quad reaches this share of the path each way from its middle. */
const HALF_LENGTH = 0.6;
/** The share of its life in which a plume fades in. It fades out over the rest. */
const FADE_IN = 0.15;
/** A plume would fill the picture close to the lens, so it fades in between these many half lengths. */
const NEAR_LENS = [2, 6] as const;
/** How far the pattern slides along a plume in its life, in half lengths. */
const SLIDE = 0.6;

/** What a plume's vertices hand to its pixels. */
export const PLUME = {
  /** From −1 to 1 along it and across it; and the place in the pattern. */
  place: varyingProperty("vec4", "spray_place"),
  /** Its opacity, and its height over its own middle and over the water, in radii. */
  state: varyingProperty("vec3", "spray_state"),
};

/** Where a plume starts, and what carries it. */
export interface Flight {
  /** The undisplaced x and z of its source in m from the anchor, and the displacement there. */
  readonly source: Vec2;
  readonly crest: Vec3;
  /** The wind's speed with the gust, in m/s, and its direction. */
  readonly wind: Float;
  readonly downwind: Vec2;
  /** From 0 to 1: how high its crest stands. */
  readonly exposure: Float;
  /** A factor on its opacity. */
  readonly weight: Float;
}

/** A plume's shape, in m from the anchor. */
interface Spindle {
  readonly middle: Vec3;
  /** From its tail to its head. */
  readonly path: Vec3;
  readonly radius: Float;
  /** From its middle to its side, across the wind. */
  readonly wing: Vec3;
}

/** The water's displacement at an undisplaced place. */
export const displacementAt = (sea: SeaNodes, at: Vec2): Vec3 =>
  sea.shoal(sea.openDisplacement(at, float(SPACING)), at);

/** Places a corner of a plume's quad, in m from the anchor, and sets `PLUME`. */
export function placeCorner(sea: SeaNodes, cell: Cell, draws: Draws, flight: Flight): Vec3 {
  const { corner, level } = cell;
  const { spent, trait, spot } = draws;
  const { crest, weight } = flight;
  const spindle = spindleOf(sea, cell, draws, flight);
  const { middle, radius } = spindle;
  const fromCamera = middle.sub(cameraPosition.sub(sea.anchor)).toVar();
  const sight = toWorld(sightInView(cameraViewMatrix.mul(vec4(fromCamera, 0)).xyz)).toVar();
  const { along, across } = outlineOf(spindle, sight);
  const point = middle.add(along.mul(corner.x)).add(across.mul(corner.y)).toVar();
  const overMiddle = point.y.sub(middle.y).div(radius).mul(trait("shading")).toVar();

  // It rides up over water that is higher than its crest.
  const water = displacementAt(sea, point.xz.sub(crest.xz).toVar()).y.toVar();
  point.y.addAssign(water.sub(crest.y).max(0));

  const halfLengths = fromCamera.length().div(along.length());
  const clear = mix(1, ease(...NEAR_LENS, halfLengths), perspective()).toVar();
  const opacity = ease(0, FADE_IN, spent)
    .mul(ease(FADE_IN, 1, spent).oneMinus())
    .mul(clear.mul(weight))
    .mul(trait("depth").mul(exp2(level.mul(BY_LEVEL.depth))));
  const span = vec2(trait("along"), trait("across")).mul(exp2(level.mul(BY_LEVEL.pattern)));
  const slid = vec2(spent.mul(span.x).mul(SLIDE), 0);
  PLUME.place.assign(vec4(corner, corner.mul(span).add(spot).sub(slid)));
  PLUME.state.assign(vec3(opacity, overMiddle, point.y.sub(water).div(radius)));
  return clear.greaterThan(0).select(point, vec3(0));
}

function spindleOf(
  sea: SeaNodes,
  { level }: Cell,
  { age, spent, trait, size, speed, veer }: Draws,
  { source, crest, wind, downwind, exposure }: Flight,
): Spindle {
  const scale = root(sea.heightRms.div(SEA.heightRms))
    .min(SEA.mostScale)
    .mul(mix(...BY_DRAW.size, size.pow2()))
    .mul(mix(...BY_EXPOSURE, exposure))
    .mul(exp2(level.mul(BY_LEVEL.size)))
    .toVar();
  // The share of their top speed that its drops have reached.
  const caught = exp(age.div(-DRAG_TIME)).oneMinus().toVar();
  const topSpeed = wind.mul(trait("speed")).mul(mix(...BY_DRAW.speed, speed));
  const travel = age.sub(caught.mul(DRAG_TIME)).mul(topSpeed);
  const rise = caught.mul(trait("rise")).mul(mix(...BY_DRAW.rise, speed));
  const aside = vec3(downwind.y.negate(), 0, downwind.x).toVar();
  const heading = downwind.add(aside.xz.mul(veer.sub(0.5).mul(VEER)));
  const run = heading.mul(travel.add(scale.mul(START.run))).toVar();
  const path = vec3(run.x, rise.add(START.rise).mul(scale), run.y).toVar();
  const middle = vec3(source.x, 0, source.y).add(crest).add(path.div(2)).toVar();
  const radius = scale.mul(trait("growth").mul(spent).add(trait("radius"))).toVar();
  return { middle, path, radius, wing: aside.mul(radius).mul(trait("spread")).toVar() };
}

/** The half sides of the quad that holds a spindle, as it is seen along a direction. */
function outlineOf({ path, radius, wing }: Spindle, sight: Vec3): { along: Vec3; across: Vec3 } {
  const seen = path.sub(sight.mul(sight.dot(path))).toVar();
  const along = unit(seen).toVar();
  const across = along.cross(sight).toVar();
  const halfLength = vec3(seen.length().mul(HALF_LENGTH), radius, wing.dot(along)).length();
  const halfWidth = vec2(radius, wing.dot(across)).length();
  return { along: along.mul(halfLength).toVar(), across: across.mul(halfWidth).toVar() };
}

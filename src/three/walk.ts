/**
 * One walk over the frame's depth and colour serves a whole fan of rays: each point of an object
 * takes the share of them between it and the highest point before it. So the blur needs no noise.
 */

import {
  Break,
  bool,
  cameraNear,
  cameraProjectionMatrix,
  float,
  getScreenPosition,
  If,
  Loop,
  positionView,
  screenSize,
  screenUV,
  vec2,
  vec3,
  vec4,
} from "three/tsl";
import { type Backdrop, perspective } from "./backdrop.js";
import { ease, unit } from "./domain.js";
import { type Fan, type Spread, turnOf } from "./fan.js";
import type { BoxNodes } from "./mirrored.js";
import type { Float, Vec2, Vec3 } from "./nodes.js";

/** A step is halved if it takes more than this share of the rays: on one surface, or over an edge. */
const LARGEST_SHARE = { surface: 0.3, edge: 0.03 };
/** It is not halved below a pixel, nor below this share of the fan's width. */
const FINEST = 0.08;
/** The most samples that a walk may spend on halving its steps. */
const HALVINGS = 48;
/** A surface goes on between two samples if it comes no more than this much nearer for its width. */
const STEEPEST = 4;
/** The walk starts this many pixels early and ends as many late, so that its samples straddle a face. */
const MARGIN = 2;
/** What is within this share of the screen from its edge fades out. */
const EDGE = 0.1;

interface Target {
  readonly box: BoxNodes;
  /** The box's middle from the water, and how far the object goes on behind what is seen, in m. */
  readonly middle: Vec3;
  readonly thickness: Float;
}

/**
 * The line on the screen along which the fan is in a box: its direction a pixel, and its ends in
 * pixels from the water.
 */
function lineOver({ across, sight, inPlane, first, last }: Fan & Spread, { box, middle }: Target) {
  const [centre, reach] = [inPlane(middle), vec2(box.reach(across), box.reach(sight)).toVar()];
  const [least, most] = [centre.sub(reach).toVar(), centre.add(reach).toVar()];
  const converging = perspective().div(positionView.length()).toVar();
  // The line's points must stay in front of the camera.
  const farthest = positionView.z.negate().sub(cameraNear).div(across.z.max(1e-6));
  const seenAt = (x: Float, y: Float) => x.div(y.mul(converging).add(1).max(0.01));
  const crossing = (edge: Vec2, y: Float) => seenAt(edge.x.div(edge.y.max(1e-6)).mul(y), y);
  const ends = [
    seenAt(least.x, most.y).max(crossing(first, least.y.max(0))),
    seenAt(most.x, least.y).min(last.y.greaterThan(0).select(crossing(last, most.y), farthest)),
  ];
  const [from, to] = ends.map((out) => {
    const aside = across.mul(out.min(farthest).max(0));
    const uv = getScreenPosition(positionView.add(aside), cameraProjectionMatrix);
    return uv.sub(screenUV).mul(screenSize).toVar();
  });
  const pixel = unit(to).div(screenSize).toVar();
  const room = pixel.sign().mul(screenUV.oneMinus().sub(0.5)).add(0.5);
  const toEdge = room.div(pixel.abs().max(1e-9)).toVar();
  const end = to.length().add(MARGIN).min(toEdge.x.min(toEdge.y).sub(0.25));
  return { pixel, start: from.length().sub(MARGIN).max(0.25).toVar(), end: end.toVar() };
}

/** 0 at the screen's edge. It spares what the water beside that edge mirrors straight up. */
function onScreen(uv: Vec2): Float {
  const band = uv.sub(screenUV).abs().clamp(1e-4, EDGE);
  const { x, y } = uv.min(uv.oneMinus()).div(band).toVar();
  return ease(0, 1, x.min(y));
}

/** Gives an object's radiance times its share of the rays, and that share. It widens `hidden`. */
export function walk(
  backdrop: Backdrop,
  fan: Fan & Spread,
  target: Target,
  steps: number,
  hidden: Vec2,
) {
  const { pixel, start, end } = lineOver(fan, target);
  // Steps grow along the way, since what is near the water fills more of its sky.
  const firstStride = end
    .sub(start)
    .mul(0.4 / steps)
    .max(1)
    .toVar();
  const met = vec4(0).toVar();
  /** In pixels: the last sample that was kept, and one beyond an edge that is being closed in on. */
  const [done, beyond] = [start.sub(0.5).toVar(), start.toVar()];
  /** Whether that sample was on the object, and the share of the rays that is behind the walk. */
  const [wasOn, passed] = [bool(false).toVar(), float(0).toVar()];
  /** The last point on the object, and its pixels from the water. */
  const last = vec3(0, 0, 1).toVar();
  /** A limit on the step, which halves and doubles as the object nears the fan and leaves it. */
  const longest = end.toVar();
  const loop = { start: 0, end: steps + HALVINGS, name: "attempt" };
  Loop(loop, () => {
    If(done.greaterThanEqual(end).or(passed.greaterThanEqual(1)), () => {
      Break();
    });
    const stride = firstStride.add(done.sub(start).mul(1.4 / steps));
    const finest = done.mul(fan.width).mul(FINEST).max(1).toVar();
    const gap = beyond.sub(done).toVar();
    const closing = gap.greaterThan(finest).select(gap.mul(0.5), gap);
    const step = gap.greaterThan(0).select(closing, stride).min(longest.max(finest)).toVar();
    const at = done.add(step).min(end).toVar();
    const uv = screenUV.add(pixel.mul(at)).toVar();
    const offset = backdrop.position(uv).sub(positionView).toVar();
    const point = fan.inPlane(offset);
    const fromMiddle = offset.sub(target.middle).toVar();
    const perPixel = point.x.div(at).toVar();
    // The water's own pixel follows on from the water, so no ray passes under what lies in it.
    const follows = wasOn.or(at.lessThan(0.5)).toVar();
    // How much nearer one surface may have come. Either depth may be that of a pixel aside.
    const width = point.x.sub(last.x).max(0).add(perPixel.mul(2));
    const nearing = width.mul(STEEPEST).mul(float(follows)).toVar();
    // A surface that the rays meet may run on to behind them, as a hull does at its waterline.
    const runsOn = follows.and(last.y.sub(point.y).lessThan(nearing));
    const isAhead = offset.dot(fan.ray).greaterThan(0);
    const isOn = target.box.holds(fromMiddle, perPixel).and(isAhead.or(runsOn)).toVar();
    // What stands in front of the object is stepped over, and the object is taken to go on behind it.
    const isInFront = isOn.not().and(fromMiddle.dot(fan.sight).lessThan(0)).toVar();
    const share = fan.shareTo(point);
    // The last surface may have risen on, and ended, short of this sample.
    const risen = last.x.mul(at).div(last.z).toVar();
    const skipped = fan.shareTo(vec2(risen, last.y.sub(risen).add(last.x)));
    const recedes = point.y.greaterThan(last.y).or(isOn.not());
    const missed = skipped.sub(passed.max(share.mul(float(isOn))));
    const mayMiss = wasOn.and(
      missed.greaterThan(recedes.select(LARGEST_SHARE.edge, LARGEST_SHARE.surface)),
    );
    const isPast = isOn
      .and(wasOn.not().or(share.sub(passed).greaterThan(LARGEST_SHARE.surface)))
      .toVar();
    const isCoarse = isPast.or(mayMiss);
    If(isCoarse.and(isInFront.not()).and(at.sub(done).greaterThan(finest.mul(1.01))), () => {
      longest.assign(at.sub(done).mul(0.5));
      beyond.assign(isPast.or(isOn.not()).select(at, beyond));
    }).Else(() => {
      done.assign(at);
      longest.assign(longest.mul(2).min(end));
      If(isOn, () => {
        const x = follows.select(last.x.min(point.x), point.x).toVar();
        const from = vec2(x, point.y.add(target.thickness).add(nearing)).toVar();
        const taken = share.sub(passed.max(fan.shareTo(from))).toVar();
        If(taken.greaterThan(0), () => {
          // The tail of a fan that this step leaps over lies beside the last sample.
          const isTail = wasOn.and(share.greaterThanEqual(1)).and(passed.greaterThan(0.5));
          const seen = screenUV.add(pixel.mul(isTail.select(last.z, at))).toVar();
          met.addAssign(vec4(backdrop.color(seen), 1).mul(taken.mul(onScreen(seen))));
        });
        hidden.assign(vec2(hidden.x.min(turnOf(from)), hidden.y.max(turnOf(point))));
        passed.assign(passed.max(share));
        last.assign(vec3(point, at));
      });
      wasOn.assign(isOn.or(wasOn.and(isInFront)));
    });
  });
  return met;
}

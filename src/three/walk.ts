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
  vec2,
  vec4,
  viewportSize,
  viewportUV,
} from "three/tsl";
import type { Backdrop } from "./backdrop.js";
import { ease, unit } from "./domain.js";
import { type Fan, pseudoAngle, type Spread } from "./fan.js";
import type { BoxNodes } from "./mirrored.js";
import type { Float, Vec2, Vec3 } from "./nodes.js";
import { perspective } from "./sight.js";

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
    return uv.sub(viewportUV).mul(viewportSize).toVar();
  });
  const pixel = unit(to).div(viewportSize).toVar();
  const room = pixel.sign().mul(viewportUV.oneMinus().sub(0.5)).add(0.5);
  const toEdge = room.div(pixel.abs().max(1e-9)).toVar();
  const end = to.length().add(MARGIN).min(toEdge.x.min(toEdge.y).sub(0.25));
  return { pixel, start: from.length().sub(MARGIN).max(0.25).toVar(), end: end.toVar() };
}

/** 0 at the screen's edge. It spares what the water beside that edge mirrors straight up. */
function onScreen(uv: Vec2): Float {
  const band = uv.sub(viewportUV).abs().clamp(1e-4, EDGE);
  const { x, y } = uv.min(uv.oneMinus()).div(band).toVar();
  return ease(0, 1, x.min(y));
}

/** What a walk remembers from one sample to the next. Places along its line are in pixels from the water. */
function startWalk(start: Float, end: Float) {
  return {
    /** The last sample that was kept, and whether it was on the object. */
    kept: start.sub(0.5).toVar(),
    wasOn: bool(false).toVar(),
    /** A sample beyond an edge, which the walk closes in on while it lies ahead. */
    bracket: start.toVar(),
    /** A limit on the step, which halves and doubles as the object nears the fan and leaves it. */
    longestStep: end.toVar(),
    /** The share of the rays that is behind the walk. */
    swept: float(0).toVar(),
    /** The last point on the object, in the fan's plane, and its place along the line. */
    lastPoint: vec2(0).toVar(),
    lastAt: float(1).toVar(),
  };
}

type Walk = ReturnType<typeof startWalk>;

/** What is drawn at one place along the line. */
function sampleAt(
  backdrop: Backdrop,
  fan: Fan & Spread,
  target: Target,
  { wasOn, lastPoint }: Walk,
  pixel: Vec2,
  at: Float,
) {
  const uv = viewportUV.add(pixel.mul(at)).toVar();
  const offset = backdrop.position(uv).sub(positionView).toVar();
  const point = fan.inPlane(offset);
  const fromMiddle = offset.sub(target.middle).toVar();
  const pixelWidth = point.x.div(at).toVar();
  // The water's own pixel follows on from the water, so no ray passes under what lies in it.
  const follows = wasOn.or(at.lessThan(0.5)).toVar();
  // How much nearer one surface may have come. Either depth may be that of a pixel aside.
  const width = point.x.sub(lastPoint.x).max(0).add(pixelWidth.mul(2));
  const nearing = width.mul(STEEPEST).mul(float(follows)).toVar();
  // A surface that the rays meet may run on to behind them, as a hull does at its waterline.
  const runsOn = follows.and(lastPoint.y.sub(point.y).lessThan(nearing));
  const isAhead = offset.dot(fan.ray).greaterThan(0);
  const isOn = target.box.holds(fromMiddle, pixelWidth).and(isAhead.or(runsOn)).toVar();
  // What stands in front of the object is stepped over, and the object is taken to go on behind it.
  const isInFront = isOn.not().and(fromMiddle.dot(fan.sight).lessThan(0)).toVar();
  return { at, point, share: fan.shareTo(point), follows, nearing, isOn, isInFront };
}

type Sample = ReturnType<typeof sampleAt>;

/** Whether the step to a sample may have leapt over more than its share of rays that end on the object. */
function mayHaveMissed(
  fan: Spread,
  { wasOn, swept, lastPoint, lastAt }: Walk,
  { at, point, share, isOn }: Sample,
) {
  // The last surface may have risen on to this height, and ended, just short of the sample.
  const top = lastPoint.x.mul(at).div(lastAt).toVar();
  const shareToTop = fan.shareTo(vec2(top, lastPoint.y.sub(top).add(lastPoint.x)));
  const missed = shareToTop.sub(swept.max(share.mul(float(isOn))));
  const recedes = point.y.greaterThan(lastPoint.y).or(isOn.not());
  return wasOn.and(missed.greaterThan(recedes.select(LARGEST_SHARE.edge, LARGEST_SHARE.surface)));
}

/**
 * Gives an object's radiance times its share of the rays, and that share.
 *
 * @param blocked The least and greatest pseudo-angle at which an object is met. It is widened.
 */
export function walk(
  backdrop: Backdrop,
  fan: Fan & Spread,
  target: Target,
  steps: number,
  blocked: Vec2,
) {
  const { pixel, start, end } = lineOver(fan, target);
  // Steps grow along the way, since what is near the water fills more of its sky.
  const firstStride = end
    .sub(start)
    .mul(0.4 / steps)
    .max(1)
    .toVar();
  const hits = vec4(0).toVar();
  const state = startWalk(start, end);
  const { kept, wasOn, bracket, longestStep, swept, lastPoint, lastAt } = state;

  /** Gives a sample on the object the rays that end on it. */
  const gather = ({ at, point, share, follows, nearing }: Sample) => {
    const lowest = follows.select(lastPoint.x.min(point.x), point.x).toVar();
    const back = vec2(lowest, point.y.add(target.thickness).add(nearing)).toVar();
    const taken = share.sub(swept.max(fan.shareTo(back))).toVar();
    If(taken.greaterThan(0), () => {
      // The tail of a fan that this step leaps over lies beside the last sample.
      const isTail = wasOn.and(share.greaterThanEqual(1)).and(swept.greaterThan(0.5));
      const seen = viewportUV.add(pixel.mul(isTail.select(lastAt, at))).toVar();
      hits.addAssign(vec4(backdrop.color(seen), 1).mul(taken.mul(onScreen(seen))));
    });
    blocked.assign(vec2(blocked.x.min(pseudoAngle(back)), blocked.y.max(pseudoAngle(point))));
    swept.assign(swept.max(share));
    lastPoint.assign(point);
    lastAt.assign(at);
  };

  const loop = { start: 0, end: steps + HALVINGS, name: "attempt" };
  Loop(loop, () => {
    If(kept.greaterThanEqual(end).or(swept.greaterThanEqual(1)), () => {
      Break();
    });
    const stride = firstStride.add(kept.sub(start).mul(1.4 / steps));
    const finest = kept.mul(fan.width).mul(FINEST).max(1).toVar();
    const gap = bracket.sub(kept).toVar();
    const closing = gap.greaterThan(finest).select(gap.mul(0.5), gap);
    const step = gap.greaterThan(0).select(closing, stride).min(longestStep.max(finest)).toVar();
    const sample = sampleAt(backdrop, fan, target, state, pixel, kept.add(step).min(end).toVar());
    const { at, share, isOn, isInFront } = sample;
    // It has landed well inside the object, past its edge or past many rays.
    const overshoots = isOn
      .and(wasOn.not().or(share.sub(swept).greaterThan(LARGEST_SHARE.surface)))
      .toVar();
    const isCoarse = overshoots.or(mayHaveMissed(fan, state, sample));
    If(isCoarse.and(isInFront.not()).and(at.sub(kept).greaterThan(finest.mul(1.01))), () => {
      longestStep.assign(at.sub(kept).mul(0.5));
      bracket.assign(overshoots.or(isOn.not()).select(at, bracket));
    }).Else(() => {
      kept.assign(at);
      longestStep.assign(longestStep.mul(2).min(end));
      If(isOn, () => gather(sample));
      wasOn.assign(isOn.or(wasOn.and(isInFront)));
    });
  });
  return hits;
}

/** What one pixel sees of the sea's shape: its mean slope, its roughness and its foam. */
import { dFdx, dFdy, float, positionView, vec2, vec3 } from "three/tsl";
import type { Footprint } from "./cascade.js";
import type { FoamLook } from "./foam.js";
import { toWorld } from "./lighting.js";
import type { Float, Vec2, Vec3 } from "./nodes.js";
import { jacobianOf, mapPoint, normalOf } from "./point.js";
import { gustFactor } from "./ripples.js";
import { type SeaNodes, widthOf } from "./sea-nodes.js";

export interface Patch {
  /** The direction to the camera, and its distance in m. */
  readonly eye: Vec3;
  readonly distance: Float;
  /** The mean slope along x and z, and the variance about it. */
  readonly slope: Vec2;
  readonly variance: Vec2;
  /** The normal without ripples. */
  readonly normal: Vec3;
  /** The height above still water, over the sea's RMS height. */
  readonly crest: Float;
  /** 1 − J: how far the waves press the water together. */
  readonly squeeze: Float;
  readonly foam: FoamLook;
}

/** The least upward part of a normal that is shaded. A fold's is below 0. */
const STEEPEST = 0.25;

export function footprintAt(rest: Vec2): Footprint {
  const at = rest.toVar();
  return { at, steps: [dFdx(at).toVar(), dFdy(at).toVar()] };
}

/** @param height The mesh's own height above still water, in m. */
export function seePatch(sea: SeaNodes, pixel: Footprint, height: Float): Patch {
  const { look, ripples, showDetail } = sea;
  const distance = positionView.length().toVar();
  const weather = ripples.weather(pixel).mul(showDetail).toVar();
  const gust = gustFactor(weather, look).toVar();

  let [slope, variance]: Vec2[] = [vec2(0), vec2(0)];
  let partials: Vec3 = vec3(0);
  let held: Float = float(0);
  for (const cascade of sea.cascades) {
    const one = cascade.filtered(pixel, distance, look.repeat_hiding.mul(showDetail));
    // Gusts stir the shortest waves, unless those are all that there is.
    const gain = cascade === sea.finest && sea.cascades.length > 1 ? gust.sqrt() : float(1);
    slope = slope.add(one.slope.mul(gain));
    partials = partials.add(one.partials.mul(gain));
    variance = variance.add(one.variance.mul(gain.mul(gain)));
    held = held.add(cascade.slopeVariance().dot(vec2(1)));
  }
  const point = sea.finish(mapPoint(vec3(0), slope, partials), pixel.at, widthOf(pixel)).toVar();
  const normal = normalOf(point).toVar();
  const squeeze = jacobianOf(point).oneMinus().toVar();
  const fine = ripples.filtered(sea.finest, pixel, { held, weather, drawn: showDetail }, look);

  const amount = sea.foam?.read(pixel).mul(sea.showFoam).toVar();
  const detail = look.foam_detail.mul(showDetail);
  const foam = amount && sea.painter?.paint(pixel, amount, squeeze, detail, look);
  return {
    eye: toWorld(positionView.negate()).toVar(),
    distance,
    slope: fine.slope.sub(normal.xz.div(normal.y.max(STEEPEST))).toVar(),
    variance: variance.add(fine.variance).toVar(),
    normal,
    crest: height.div(sea.heightRms).toVar(),
    squeeze,
    foam: foam ?? { cover: float(0), veil: float(0), shade: float(1) },
  };
}

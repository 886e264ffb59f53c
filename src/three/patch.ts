/** What one pixel sees of the sea's shape: its mean slope, its roughness and its foam. */
import { dFdx, dFdy, float, fwidth, mix, positionLocal, vec2, vec3 } from "three/tsl";
import type { Bodies } from "./bodies.js";
import type { Filtered, Footprint } from "./cascade.js";
import { type ContactFoam, contactFoam } from "./contact.js";
import { ease, power } from "./domain.js";
import type { FoamShading } from "./foam.js";
import { toWorld } from "./lighting.js";
import type { Float, Vec2, Vec3 } from "./nodes.js";
import { jacobianOf, mapPoint, normalOf, shoalPoint } from "./point.js";
import { type SeaNodes, widthOf } from "./sea-nodes.js";
import type { Wash } from "./shore.js";
import { sightInView, sightLength } from "./sight.js";
import type { Varyings } from "./vertex.js";

export interface PixelSurface {
  readonly pixel: Footprint;
  /** The direction to the camera, and its distance in m. */
  readonly eye: Vec3;
  readonly distance: Float;
  /** The mean slope along x and z, and the variance about it. */
  readonly slope: Vec2;
  readonly variance: Vec2;
  /** The normal without ripples. */
  readonly normal: Vec3;
  /** The height above still water in m. */
  readonly height: Float;
  /** The depth in m under the moving waterline, where there is a ground. */
  readonly depth: Float | undefined;
  /** 1 − J: how far the waves press the water together. */
  readonly squeeze: Float;
  /** Undefined where no foam is drawn. */
  readonly foam: FoamShading | undefined;
}

/** The least upward part of a normal that is shaded. A fold's is below 0. */
const STEEPEST = 0.25;

export function footprintAt(rest: Vec2): Footprint {
  const at = rest.toVar();
  return { at, steps: [dFdx(at).toVar(), dFdy(at).toVar()] };
}

/** The shoaling ramp that shades the finest cascade. Short waves live on almost to the shore. */
export const shortWaveRamp = (ramp: Float): Float => power(ramp, 0.2);

/** Over these values of the ramp the longer cascades come into the shading. Below them they are too flat to see. */
const SHALLOWS = [0.1, 0.3] as const;

/** The most that a value reaches in the pixels that share this one's derivatives. */
const nearbyMost = (value: Float): Float => value.add(fwidth(value).mul(2)).toVar();

export function surfaceInPixel(sea: SeaNodes, fromVertex: Varyings, bodies: Bodies): PixelSurface {
  const { look, ripples, shading, shore } = sea;
  const { gusts, rippleGains: gains } = fromVertex;
  const pixel = footprintAt(fromVertex.rest);
  const distance = sightLength();
  const bed = shore?.read(pixel.at);
  const ramp = bed?.ramp.toVar();
  const wash = bed && shore?.wash(fromVertex.unevenness, bed.depth, sea.heightRms, look);
  const hasLongWaves =
    ramp && nearbyMost(ramp.x).greaterThan(SHALLOWS[0]).or(ripples.steadiness.lessThan(1));
  const hiding = {
    distance,
    farthest: nearbyMost(distance),
    strength: look.repeat_hiding,
    noise: sea.noise,
  };

  let [slope, variance]: Vec2[] = [vec2(0), vec2(0)];
  let partials: Vec3 = vec3(0);
  let spared: Vec2 = vec2(0);
  for (const cascade of sea.cascades) {
    const isLong = cascade !== sea.finest;
    let one = cascade.filtered(
      pixel,
      shading.hiding ? hiding : undefined,
      isLong ? hasLongWaves : undefined,
    );
    // When a transition makes another cascade the finest, none is faded.
    if (isLong && ramp)
      one = scaled(one, mix(1, ease(...SHALLOWS, ramp.x), ripples.steadiness).toVar());
    let shown: Float | undefined = ramp?.x;
    // Gusts stir the shortest waves, unless those are all that there is.
    if (shading.detail && !isLong && sea.cascades.length > 1) {
      one = scaled(one, gusts.w);
      if (ramp) {
        shown = mix(ramp.x, shortWaveRamp(ramp.x), ripples.steadiness).toVar();
        spared = one.slope.mul(shown.sub(ramp.x));
      }
    }
    slope = slope.add(one.slope);
    partials = partials.add(one.partials);
    variance = variance.add(shown ? one.variance.mul(shown.pow2()) : one.variance);
  }
  // Only the ramp's product rule needs the displacement, and the vertices' is near enough for that.
  const [, alongX, alongZ] = sea.addOthers(
    mapPoint(vec3(0), slope, partials),
    pixel.at,
    widthOf(pixel),
  );
  const open = [fromVertex.openDisplacement, alongX, alongZ] as const;
  const point = ramp ? shoalPoint(open, ramp) : open;
  const normal = normalOf(point).toVar();
  const squeeze = jacobianOf(point).oneMinus().toVar();
  const fine = shading.detail
    ? ripples.filtered(sea.finest, shading.ripples, { at: pixel.at, gains, gusts, squeeze })
    : { slope: vec2(0), variance: vec2(gains.w) };
  const contact = shading.contactFoam
    ? contactFoam(bodies, { point: positionLocal, clearance: fromVertex.clearance }, sea.noise)
    : undefined;
  return {
    pixel,
    eye: toWorld(sightInView().negate()).toVar(),
    distance,
    slope: fine.slope
      .add(spared)
      .sub(normal.xz.div(normal.y.max(STEEPEST)))
      .toVar(),
    variance: variance.add(fine.variance).max(0).toVar(),
    normal,
    height: positionLocal.y,
    depth: wash?.depth,
    squeeze,
    foam: foamInPixel(sea, pixel, squeeze, wash, contact),
  };
}

function scaled({ slope, partials, variance }: Filtered, gain: Float): Filtered {
  return {
    slope: slope.mul(gain),
    partials: partials.mul(gain),
    variance: variance.mul(gain.pow2()),
  };
}

function foamInPixel(
  sea: SeaNodes,
  pixel: Footprint,
  squeeze: Float,
  wash?: Wash,
  contact?: ContactFoam,
) {
  if (!sea.painter) return undefined;
  const field = sea.foam?.read(pixel);
  const stirred = sea.shading.foam ? sea.wake?.foam(pixel.at, widthOf(pixel)) : undefined;
  const either = (name: "density" | "freshness") => {
    const own = (field?.[name] ?? float(0)).max(wash?.[name] ?? 0);
    return [contact, stirred]
      .reduce((most, one) => (one ? most.max(one[name]) : most), own)
      .toVar();
  };
  const amounts = {
    density: either("density"),
    freshness: either("freshness"),
    nearby: field?.nearby ?? float(0),
  };
  return sea.painter.paint(pixel, amounts, squeeze, sea.look);
}

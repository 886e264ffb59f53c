/** The water between the surface and what lies behind it, seen from above. */
import {
  cameraProjectionMatrix,
  cameraViewMatrix,
  getScreenPosition,
  mix,
  positionView,
  refract,
  vec3,
  vec4,
  viewportUV,
} from "three/tsl";
import type { Backdrop } from "./backdrop.js";
import { ease, unit } from "./domain.js";
import { UP } from "./lighting.js";
import type { Float, Vec2, Vec3 } from "./nodes.js";
import { REFRACTIVE_INDEX } from "./optics.js";
import type { PixelSurface } from "./patch.js";
import type { SeaNodes } from "./sea-nodes.js";
import { sightInView } from "./sight.js";
import { transmittance } from "./water.js";

/** In m. Deeper things are bent no further: only what is on the screen can be shown. */
const DEEPEST_BEND = 4;
/** What a bent ray shows must be this share of the way to what the straight one does, or more. */
const NEAREST_BENT = 0.5;
/** The surface fades in over this much water, in m, so that it meets nothing in a hard line. */
const SOFT_EDGE = 0.03;

export interface Column {
  /** What lies behind, bent by the waves, and the share of it that comes through. */
  readonly behind: Vec3;
  readonly through: Vec3;
  /** From 0, where there is no water to see, to 1. */
  readonly presence: Float;
}

export function seeColumn(
  backdrop: Backdrop,
  { eye, slope, height, depth }: PixelSurface,
  sea: SeaNodes,
): Column {
  const { look } = sea;
  const inward = (normal: Vec3) => refract(eye.negate(), normal, 1 / REFRACTIVE_INDEX);
  const level = inward(UP).toVar();
  const stretch = sightInView().z.reciprocal().toVar();
  /**
   * What is drawn at a place: the path in m through the water to it, which is below 0 in front of the
   * surface, and from 0 to 1 whether it stands in the air.
   */
  const lookAt = (uv: Vec2) => {
    const sight = backdrop.position(uv).z.sub(positionView.z).mul(stretch).toVar();
    const rise = sight.mul(eye.y).negate().toVar();
    // A refracted ray is steeper than the line of sight, and reaches the same depth sooner.
    const refracted = rise.div(level.y).max(sight.mul(0.02));
    // What stands above the level is seen through a crest, and not on the bed.
    const inAir = ease(0, 0.2, rise.add(height)).toVar();
    return { path: mix(refracted, sight, inAir).min(sight).toVar(), inAir };
  };
  const { path: straight, inAir } = lookAt(viewportUV);
  const water = depth ? straight.min(depth) : straight;
  const presence = ease(0, SOFT_EDGE, water).toVar();
  if (!sea.shading.refraction) {
    const through = transmittance(look, straight).toVar();
    return { behind: backdrop.color(viewportUV).toVar(), through, presence };
  }

  // Only the waves' share of the bend is drawn. A level surface's would slide the whole bed.
  const bend = inward(unit(vec3(slope.x.negate(), 1, slope.y.negate()))).sub(level);
  const reach = straight.clamp(0, DEEPEST_BEND).mul(look.refraction).mul(presence);
  const aside = positionView.add(cameraViewMatrix.mul(vec4(bend.mul(reach), 0)).xyz);
  const bentUv = getScreenPosition(aside, cameraProjectionMatrix).clamp(0.001, 0.999).toVar();
  const { path: bent, inAir: bentInAir } = lookAt(bentUv);
  // The bend is that of a long path. A hull that is much nearer than the bed, or is dry, must not take it.
  const isNearer = bent.lessThanEqual(straight.clamp(0, DEEPEST_BEND).mul(NEAREST_BENT));
  const valid = isNearer.not().and(bentInAir.lessThanEqual(inAir));
  return {
    behind: backdrop.color(valid.select(bentUv, viewportUV)).toVar(),
    through: transmittance(look, valid.select(bent, straight)).toVar(),
    presence,
  };
}

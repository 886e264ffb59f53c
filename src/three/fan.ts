/**
 * Rough water fans its rays out mostly within one plane, which holds the line of sight, so on the
 * screen they all run along one line. On still water the fan is one ray.
 *
 * In that plane y runs on along the line of sight, and x across it. Angles are from y toward x.
 */
import { cameraViewMatrix, vec2, vec3, vec4 } from "three/tsl";
import { ease, root, unit } from "./domain.js";
import type { Float, Vec2, Vec3 } from "./nodes.js";
import { sightInView } from "./sight.js";

/** The rays are spread as smoothstep's slope is, which ends this many deviations from its mean. */
const FAN_REACH = Math.sqrt(5);
/** Half the narrowest fan and half the widest, in rad. */
const FAN_WIDTH = [0.002, 0.7] as const;

/** The rays that leave a pixel of water into the air. Directions are in the world's frame. */
export interface Rays {
  readonly mean: Vec3;
  /** Their standard deviation in rad, along the line of sight. */
  readonly deviation: Float;
  /** How far objects are taken to go on behind what the camera sees of them, in half their width. */
  readonly hiddenDepth: Float;
}

/** The standard deviation of the slopes along a line of sight. */
export function slopeDeviation(variance: Vec2, sight: Vec3): Float {
  return root(variance.dot(unit(sight.xz.add(1e-6)).pow2()));
}

export const toView = (direction: Vec3) => cameraViewMatrix.mul(vec4(direction, 0)).xyz.toVar();

/** Rises with a direction's angle, from −1 to 1 as that runs from 0 to π. */
export function pseudoAngle(direction: Vec2): Float {
  const halved = vec2(direction.x.max(0), direction.length().add(direction.y)).toVar();
  return halved.x.sub(halved.y).div(halved.x.add(halved.y).max(1e-12));
}

/** The plane of the rays in the camera's frame, and where they lie in it. */
export function fanOf({ mean, deviation }: Rays) {
  const [ray, sight] = [toView(mean), sightInView()];
  const normal = unit(ray.add(vec3(0, 1e-5, 0)).cross(sight)).toVar();
  const across = sight.cross(normal).toVar();
  const inPlane = (vector: Vec3) => vec2(vector.dot(across), vector.dot(sight)).toVar();
  return {
    ray,
    sight,
    normal,
    across,
    inPlane,
    /** The directions of its two edges, and the share of the rays that are short of a direction. */
    spread() {
      const width = deviation
        .mul(FAN_REACH)
        .clamp(...FAN_WIDTH)
        .toVar();
      const [middle, up] = [inPlane(ray), inPlane(toView(vec3(0, 1, 0)))];
      const cosine = root(width.pow2().oneMinus()).toVar();
      const [first, last] = [-1, 1].map((side) => {
        const edge = middle
          .mul(cosine)
          .add(vec2(middle.y, middle.x.negate()).mul(width.mul(side)))
          .toVar();
        // No ray goes on under the horizon, nor on the other side of the line of sight.
        edge.subAssign(up.mul(edge.dot(up).min(0).div(up.lengthSq().max(1e-6))));
        return vec2(edge.x.max(1e-6), edge.y).toVar();
      });
      const [low, high] = [pseudoAngle(first).toVar(), pseudoAngle(last).toVar()];
      return {
        first,
        last,
        width,
        shareTo: (to: Vec2) => ease(low, high, pseudoAngle(to)).toVar(),
      };
    },
  };
}

export type Fan = ReturnType<typeof fanOf>;
export type Spread = ReturnType<Fan["spread"]>;

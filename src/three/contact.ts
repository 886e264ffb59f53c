/** Where bodies meet the water: none is drawn inside a mask, and foam gathers along a waterline. */
import { bool, float, If, Loop, vec2, vec3 } from "three/tsl";
import type { Node } from "three/webgpu";
import type { Bodies, BodyNodes } from "./bodies.js";
import { ease, unit } from "./domain.js";
import type { Float, Vec2, Vec3 } from "./nodes.js";
import type { NoiseTable } from "./noise.js";

/** Farther than any body, in m. */
const FAR = 1e6;
/**
 * A mask is read this many cells nearer the eye. Its rounded edge then lies behind the hull's wall,
 * on the near side and on the far one, and the depth test draws the waterline exactly.
 */
const TOWARD_EYE = 1.5;
/** The length in m of waterline over which foam thickens and thins. */
const CLUMP = 0.8;
/** Beyond a field's grid the gradient is rough, so the first step only comes near. */
const NEWTON_STEPS = 2;

/** The amounts of foam that bodies gather. */
export interface ContactFoam {
  readonly density: Float;
  readonly freshness: Float;
}

/** How far in m a point is from all that any body can change. */
export function clearanceAt(bodies: Bodies, point: Vec3): Float {
  const least = float(FAR).toVar();
  Loop(bodies.count, ({ i }) => {
    const { xyz, w } = bodies.sphere(i);
    least.assign(least.min(point.distance(xyz).sub(w)));
  });
  return least;
}

/** Visits each body whose sphere holds the point that `nearest` gives for the sphere's middle. */
function forBodies(
  bodies: Bodies,
  nearest: (middle: Vec3) => Vec3,
  visit: (body: BodyNodes) => void,
): void {
  Loop(bodies.count, ({ i }) => {
    const { xyz, w } = bodies.sphere(i);
    If(nearest(xyz).sub(xyz).lengthSq().lessThan(w.pow2()), () => visit(bodies.at(i)));
  });
}

/** How far in m a point lies outside every mask. It is below 0 inside one. */
export function outsideMasks(bodies: Bodies, point: Vec3): Float {
  const least = float(FAR).toVar();
  forBodies(
    bodies,
    () => point,
    (body) => {
      If(body.isMask, () => {
        least.assign(least.min(body.distance(body.toCells(point))));
      });
    },
  );
  return least;
}

/** Where a pixel of the sea lies. */
export interface SeaPixel {
  /** In m from the anchor. */
  readonly point: Vec3;
  /** From the vertices. No body is near where it is above 0. */
  readonly clearance: Float;
}

/** @param isBacking The backing lies on no wave, so it is left out wherever a mask may be in the way. */
export function isMasked(
  bodies: Bodies,
  { point, clearance }: SeaPixel,
  eye: Vec3,
  isBacking: Node<"bool">,
): Node<"bool"> {
  const masked = bool(false).toVar();
  If(clearance.lessThanEqual(0), () => {
    const onSight = (middle: Vec3) =>
      point.add(eye.mul(middle.sub(point).dot(eye).mul(float(isBacking))));
    forBodies(bodies, onSight, (body) => {
      If(body.isMask, () => {
        const place = body.toCells(point).add(unit(body.toCells(eye, 0)).mul(TOWARD_EYE));
        masked.assign(masked.or(isBacking).or(body.distance(place.toVar()).lessThan(0)));
      });
    });
  });
  return masked;
}

export function contactFoam(
  bodies: Bodies,
  { point, clearance }: SeaPixel,
  noise: NoiseTable,
): ContactFoam {
  const near = float(0).toVar();
  If(clearance.lessThanEqual(0), () => {
    forBodies(
      bodies,
      () => point,
      (body) => {
        const place = body.toCells(point);
        const distance = body.distance(place);
        // Beyond the grid a distance is up to √2 times too long.
        If(distance.max(0).lessThan(body.foamWidth.mul(Math.SQRT2)), () => {
          // The clumps ride with the body, and change as the water climbs it.
          const { x, y, z } = place.mul(body.cell).div(CLUMP).toVar();
          const clump = noise.at(vec2(x.add(y), z.sub(y))).toVar();
          const reach = body.foamWidth.mul(clump.x.mul(0.65).add(0.35));
          const own = gapToWaterline(body, place, distance).div(reach).oneMinus();
          near.assign(near.max(own.mul(clump.y.mul(0.35).add(0.65))));
        });
      },
    );
  });
  return { density: near.mul(0.9), freshness: near.pow2().mul(0.55) };
}

/**
 * The way in m along the water to where a body pierces it, by Newton's method. A body that hangs
 * above the water, or lies under it, is not there at the end of that way, and counts as far.
 */
function gapToWaterline(body: BodyNodes, place: Vec3, distance: Float): Float {
  const step = body.foamWidth.mul(0.1).toVar();
  const [alongX, alongZ] = [vec3(1, 0, 0), vec3(0, 0, 1)].map((axis) => body.toCells(axis, 0));
  const after = ({ x, y }: Vec2) =>
    body.distance(place.add(alongX.mul(x)).add(alongZ.mul(y)).toVar());
  const [way, left] = [vec2(0).toVar(), distance.toVar()];
  for (let turn = 0; turn < NEWTON_STEPS; turn++) {
    const [x, z] = [vec2(step, 0), vec2(0, step)].map((aside) => after(way.add(aside)));
    const gradient = vec2(x, z).sub(left).div(step).toVar();
    way.subAssign(gradient.mul(left.max(0).div(gradient.lengthSq().max(0.04))));
    left.assign(after(way));
  }
  return way.length().add(ease(step.mul(0.5), step.mul(2.5), left).mul(body.foamWidth));
}

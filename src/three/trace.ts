/** Finds the objects in the rays that leave the water, from what was drawn before it. */

import { float, If, Loop, positionView, vec2, vec4 } from "three/tsl";
import type { Backdrop } from "./backdrop.js";
import { ease } from "./domain.js";
import { fanOf, pseudoAngle, type Rays, toView } from "./fan.js";
import type { Mirrored } from "./mirrored.js";
import type { Float, Vec2, Vec3 } from "./nodes.js";
import { walk } from "./walk.js";

/** What the rays meet. */
export interface Hits {
  /** The share of them that meets an object, and that share times its radiance. */
  readonly cover: Float;
  readonly radiance: Vec3;
  /** The share of a light that gets past the objects, for a direction within the fan. */
  passes(light: Vec3): Float;
}

export type Tracer = (rays: Rays) => Hits;

/** @param steps How many samples cross an object, before any is halved. */
export function tracer(backdrop: Backdrop, objects: Mirrored, steps: number): Tracer {
  return (rays) => {
    const fan = fanOf(rays);
    const hits = vec4(0).toVar();
    /** The least and greatest pseudo-angle at which an object is met. */
    const blocked = vec2(2, -2).toVar();
    Loop(objects.count, ({ i }) => {
      const sphere = objects.sphere(i);
      const middle = sphere.xyz.sub(positionView).toVar();
      const aside = middle.dot(fan.normal).abs().toVar();
      // Nearly every pixel of the sea stops here.
      If(aside.max(middle.dot(fan.ray).negate()).lessThan(sphere.w), () => {
        const [box, spread] = [objects.at(i), fan.spread()];
        const clearOf = ({ x, y }: Vec2, side: number) => {
          const outward = fan.across.mul(y).sub(fan.sight.mul(x)).mul(side).toVar();
          return middle.dot(outward).sub(box.reach(outward));
        };
        const clear = aside
          .sub(box.reach(fan.normal))
          .max(clearOf(spread.first, -1))
          .max(clearOf(spread.last, 1));
        If(clear.lessThan(0), () => {
          const thickness = box.halfThickness.mul(rays.hiddenDepth).toVar();
          const own = walk(
            backdrop,
            { ...fan, ...spread },
            { box, middle, thickness },
            steps,
            blocked,
          );
          hits.addAssign(own.mul(hits.a.oneMinus()));
        });
      });
    });
    return {
      cover: hits.a,
      radiance: hits.rgb,
      passes(light) {
        const share = float(1).toVar();
        If(hits.a.greaterThan(0), () => {
          const angle = pseudoAngle(fan.inPlane(toView(light))).toVar();
          const within = ease(-0.01, 0.01, angle.sub(blocked.x).min(blocked.y.sub(angle)));
          share.subAssign(within.mul(ease(0, 0.15, hits.a)).max(ease(0.8, 1, hits.a)));
        });
        return share;
      },
    };
  };
}

/** The air between the camera and what it sees. */
import { exp, mix, vec3 } from "three/tsl";
import type { Surroundings } from "./lighting.js";
import type { Look } from "./look.js";
import type { Float, Vec3 } from "./nodes.js";

/** ln(50): at the visibility, haze leaves 2% of the contrast (Koschmieder). */
const HAZE_DEPTH = 3.912;

/** A radiance after a distance in m. `eye` is the direction to the camera. */
export function throughHaze(
  radiance: Vec3,
  { eye, distance }: { eye: Vec3; distance: Float },
  look: Look,
  around: Surroundings,
): Vec3 {
  const horizon = around.sky(vec3(eye.x.negate(), 0.008, eye.z.negate()), 0);
  return mix(horizon, radiance, exp(distance.mul(-HAZE_DEPTH).div(look.visibility)));
}

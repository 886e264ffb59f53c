/** The work that is done at the vertices: all that changes too slowly to need it at every pixel. */
import {
  cameraProjectionMatrix,
  Fn,
  If,
  modelViewMatrix,
  varyingProperty,
  vec3,
  vec4,
} from "three/tsl";
import type { Node } from "three/webgpu";
import type { Bodies } from "./bodies.js";
import { clearanceAt } from "./contact.js";
import type { Float, Vec2, Vec3, Vec4 } from "./nodes.js";
import { SKIRT_SPACING } from "./rings.js";
import type { SeaNodes } from "./sea-nodes.js";

/** No point of a vertex's triangles is more than this many spacings from it. */
const TRIANGLE_REACH = 4;

/** What a vertex hands to the pixels around it. */
export interface Varyings {
  /** Its undisplaced x and z from the anchor, in m. */
  readonly rest: Vec2;
  /** See `Ripples`. Without detail there are no gusts. */
  readonly gusts: Vec4;
  readonly rippleGains: Vec4;
  /** Over a ground: its displacement before the ramp, and `Shore.unevenness`. */
  readonly openDisplacement: Vec3;
  readonly unevenness: Vec2;
  /** With masks or their foam: no body is near a pixel where this is above 0. */
  readonly clearance: Float;
}

export const VARYINGS: Varyings = {
  rest: varyingProperty("vec2", "sea_rest"),
  gusts: varyingProperty("vec4", "sea_gusts"),
  rippleGains: varyingProperty("vec4", "sea_ripple_gains"),
  openDisplacement: varyingProperty("vec3", "sea_open_displacement"),
  unevenness: varyingProperty("vec2", "sea_unevenness"),
  clearance: varyingProperty("float", "sea_clearance"),
};

/**
 * A vertex's position from the anchor. It also sets `VARYINGS`.
 *
 * @param vertex From `Rings`.
 * @param isLit Whether the picture is drawn. A view of one quantity needs only `rest`.
 */
export function placeVertex(sea: SeaNodes, vertex: Vec3, isLit: boolean, bodies: Bodies): Vec3 {
  return Fn(() => {
    const { xy: at, z: spacing } = vertex.toVar();
    const position = vec3(at.x, 0, at.y).toVar();
    VARYINGS.rest.assign(at);
    // Most vertices are beside the camera or behind it, with all their triangles, and stay flat.
    const margin = sea.sway.add(spacing.mul(TRIANGLE_REACH));
    If(isInSight(position, margin).or(spacing.greaterThanEqual(SKIRT_SPACING)), () => {
      const open = sea.openDisplacement(at, spacing).toVar();
      position.addAssign(sea.shoal(open, at));
      if (isLit) setVaryings(sea, at, spacing, open);
      if (isLit && (sea.shading.masks || sea.shading.contactFoam)) {
        VARYINGS.clearance.assign(clearanceAt(bodies, position).sub(spacing.mul(TRIANGLE_REACH)));
      }
    });
    return position;
  })();
}

/** Whether a point is within a margin in m of the space between the view's left and right sides. */
function isInSight(position: Vec3, margin: Float): Node<"bool"> {
  const inView = modelViewMatrix.mul(vec4(position, 1)).toVar();
  const [left, right] = [1, -1].map((side) => {
    const plane = cameraProjectionMatrix
      .transpose()
      .mul(vec4(side, 0, 0, 1))
      .toVar();
    return plane.dot(inView).add(margin.mul(plane.xyz.length()));
  });
  return left.min(right).greaterThan(0);
}

function setVaryings(sea: SeaNodes, at: Vec2, spacing: Float, open: Vec3): void {
  const { ripples, shore } = sea;
  VARYINGS.rippleGains.assign(
    ripples.gains(sea.cascades, sea.finest, sea.shading.ripples, sea.look),
  );
  if (sea.shading.detail) VARYINGS.gusts.assign(ripples.gusts(at, spacing, sea.look));
  if (!shore) return;
  VARYINGS.openDisplacement.assign(open);
  VARYINGS.unevenness.assign(shore.unevenness(at, spacing));
}

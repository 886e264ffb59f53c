/** Lines of sight, which meet in the eye of a perspective camera and are parallel for an orthographic one. */
import { Fn, float, positionView, vec3 } from "three/tsl";
import type { Camera, PerspectiveCamera } from "three/webgpu";
import { unit } from "./domain.js";
import type { Float, Vec3 } from "./nodes.js";

export const isPerspective = (camera: Camera | null): boolean =>
  (camera as PerspectiveCamera).isPerspectiveCamera === true;

/** 1 for a perspective camera, and 0 for an orthographic one. */
export const perspective = (): Float => Fn(({ camera }) => float(isPerspective(camera) ? 1 : 0))();

/** The direction of sight to a point. Both are in the camera's frame. */
export const sightInView = (point: Vec3 = positionView): Vec3 =>
  Fn(({ camera }) => (isPerspective(camera) ? unit(point) : vec3(0, 0, -1)))().toVar();

/** The length in m of the line of sight to a point in the camera's frame. */
export const sightLength = (point: Vec3 = positionView): Float =>
  Fn(({ camera }) => (isPerspective(camera) ? point.length() : point.z.abs()))().toVar();

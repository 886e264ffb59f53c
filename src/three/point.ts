/** The surface at one undisplaced position, as src/gpu-backend/point.ts lays it out. */
import type { Node } from "three/webgpu";
import { MAP_POINT, POINT_JACOBIAN } from "../gpu-backend/point.js";
import { shader } from "./nodes.js";

/** The displacement, and its derivatives along x and z. */
export type Point = Node<"mat3">;

export const mapPoint = shader<"mat3">(MAP_POINT);
export const jacobianOf = shader<"float">(POINT_JACOBIAN);

export const displacementOf = shader<"vec3">(/* wgsl */ `
fn point_displacement(point: mat3x3f) -> vec3f { return point[0]; }`);

/** The exact normal: the cross product of the two tangents. It points down in a fold. */
export const normalOf = shader<"vec3">(/* wgsl */ `
fn point_normal(point: mat3x3f) -> vec3f {
  return normalize(cross(point[2] + vec3f(0, 0, 1), point[1] + vec3f(1, 0, 0)));
}`);

export const addPoints = shader<"mat3">(/* wgsl */ `
fn add_points(sum: mat3x3f, point: mat3x3f, weight: f32) -> mat3x3f { return sum + weight * point; }`);

/**
 * The surface at one undisplaced position q, in WGSL, as src/surface/point.ts states it. A point is
 * a `mat3x3f`, so waves add with `+`. Its columns are the displacement and its two derivatives:
 *
 *     (dx, height, dz)        ∂/∂qx = (dxx, hx, dzx)        ∂/∂qz = (dxz, hz, dzz)
 *
 * Each constant is one function that calls no other and binds nothing, so that a three.js `wgslFn`
 * can take it as it is.
 */

/** A cascade's point, from the `xyz`, `xy` and `xyz` of its three maps. */
export const MAP_POINT = /* wgsl */ `fn map_point(displacement: vec3f, slope: vec2f, partials: vec3f) -> mat3x3f {
  return mat3x3f(displacement, vec3f(partials.x, slope.x, partials.z), vec3f(partials.z, slope.y, partials.y));
}`;

/** J, the area that a unit square of q covers once displaced. */
export const POINT_JACOBIAN = /* wgsl */ `fn point_jacobian(point: mat3x3f) -> f32 {
  return (1 + point[1].x) * (1 + point[2].z) - point[2].x * point[1].z;
}`;

/** The measures of a hull that its wake depends on. */
import type { ClosedMesh } from "./closed-mesh.js";

export interface HullShape {
  readonly mesh: ClosedMesh;
  /** In m: the longer of its extents along the body's x and z, and the longest of all three. */
  readonly length: number;
  readonly span: number;
  /** In m: no vertex is farther than this from the body's position. */
  readonly radius: number;
  /** In rad/m: that of a wave of its own length, which it makes at hull speed. */
  readonly wavenumber: number;
}

export function hullShape(mesh: ClosedMesh): HullShape {
  const [least, most] = [Infinity, -Infinity].map((start) => [start, start, start]);
  for (const [at, value] of mesh.vertices.entries()) {
    least[at % 3] = Math.min(least[at % 3], value);
    most[at % 3] = Math.max(most[at % 3], value);
  }
  const [x, y, z] = most.map((value, axis) => value - least[axis]);
  const length = Math.max(x, z);
  const radius = Math.hypot(...most.map((value, axis) => Math.max(value, -least[axis])));
  return { mesh, length, span: Math.max(length, y), radius, wavenumber: (2 * Math.PI) / length };
}

/** Checks that triangles enclose a volume, as the pressure's integral over them needs. */

import { shown } from "../../config/quantity.js";
import { largestMagnitude } from "../../oracle/metrics.js";

export interface ClosedMesh {
  /** x, y, z of each distinct vertex, in m. */
  readonly vertices: Float64Array;
  /** Three vertices for each triangle, anticlockwise from outside. */
  readonly triangles: Int32Array;
  /** In m³. */
  readonly volume: number;
}

/** Vertices are one if they agree to this share of the mesh's extent: a few roundings in f32. */
const WELD = 1e-6;

/**
 * Joins the vertices that a mesh repeats for its normals or seams, and drops the triangles that
 * this leaves with no area.
 *
 * @param indices Without them, every three vertices are a triangle.
 * @throws RangeError that names the cause, and a place in the mesh.
 */
export function closedMesh(positions: ArrayLike<number>, indices?: ArrayLike<number>): ClosedMesh {
  const numbers = triples("positions", positions, "a finite number of metres", Number.isFinite);
  const count = numbers.length / 3;
  const corners = triples(
    indices ? "indices" : "positions without indices, counted in vertices,",
    indices ?? Array.from({ length: count }, (_, vertex) => vertex),
    `a whole number from 0 to ${count - 1}`,
    (index) => Number.isInteger(index) && index >= 0 && index < count,
  );
  const extent = Math.max(1e-9, largestMagnitude(numbers));
  const { vertices, welded } = weld(numbers, corners, WELD * extent);
  const triangles: number[][] = [];
  for (let at = 0; at < welded.length; at += 3) {
    const triangle = welded.slice(at, at + 3);
    if (new Set(triangle).size === 3) triangles.push(triangle);
  }
  const place = (vertex: number) =>
    `(${vertices[vertex].map((one) => +one.toPrecision(6)).join(", ")})`;
  checkEdges(triangles, place);

  // A part that is thinner than the weld is a sheet, whose volume is rounding of either sign.
  const shells = [...measureShells(vertices, triangles)].filter(
    ([, { volume, area }]) => Math.abs(volume) > (WELD * extent * area) / 2,
  );
  for (const [vertex, { volume }] of shells) {
    if (volume > 0) continue;
    throw new RangeError(
      `the hull's mesh is inside out: the part with the vertex ${place(vertex)} has a volume of ${+volume.toPrecision(3)} m³. Wind each triangle anticlockwise, as seen from outside.`,
    );
  }
  const volume = shells.reduce((sum, [, part]) => sum + part.volume, 0);
  if (volume === 0) throw new RangeError("the hull's mesh is flat: it encloses no volume.");
  return {
    vertices: Float64Array.from(vertices.flat()),
    triangles: Int32Array.from(triangles.flat()),
    volume,
  };
}

function triples(
  name: string,
  list: ArrayLike<number>,
  rule: string,
  isValid: (value: number) => boolean,
) {
  if (!(list?.length > 0 && list.length % 3 === 0)) {
    const got = Number.isInteger(list?.length) ? `${list.length}` : shown(list);
    throw new RangeError(`${name} must be a flat list whose length is a multiple of 3, got ${got}`);
  }
  const copy = Array.from(list);
  const bad = copy.findIndex((value) => !isValid(value));
  if (bad >= 0) throw new RangeError(`${name}[${bad}] must be ${rule}, got ${shown(copy[bad])}`);
  return copy;
}

/**
 * The distinct vertices that the corners use, and each corner's index among them.
 *
 * @param cell Vertices about this close, in m, are one.
 */
function weld(numbers: readonly number[], corners: readonly number[], cell: number) {
  const known = new Map<string, number>();
  const vertices: number[][] = [];
  const welded = corners.map((corner) => {
    const vertex = numbers.slice(3 * corner, 3 * corner + 3);
    // Two near values may round apart, so each is looked for in the cells on both sides of it.
    for (let side = 0; side < 8; side++) {
      const key = vertex.map((value, axis) => Math.floor(value / cell) + ((side >> axis) & 1));
      const found = known.get(`${key}`);
      if (found !== undefined) return found;
    }
    known.set(`${vertex.map((value) => Math.round(value / cell))}`, vertices.length);
    return vertices.push(vertex) - 1;
  });
  return { vertices, welded };
}

/** In a closed mesh, each edge is walked as often in one direction as in the other. */
function checkEdges(triangles: readonly number[][], place: (vertex: number) => string): void {
  const walks = new Map<string, number>();
  const edges = triangles.flatMap((triangle) =>
    triangle.map((from, at) => [from, triangle[(at + 1) % 3]]),
  );
  for (const edge of edges) walks.set(`${edge}`, (walks.get(`${edge}`) ?? 0) + 1);
  for (const [from, to] of edges) {
    const excess = (walks.get(`${from},${to}`) ?? 0) - (walks.get(`${to},${from}`) ?? 0);
    if (excess === 0) continue;
    const edge = `the edge from ${place(from)} to ${place(to)}`;
    throw new RangeError(
      excess % 2
        ? `the hull's mesh is open: ${edge} has a triangle on one side only. Close it, with a deck if it has none.`
        : `the hull's mesh is wound both ways: one of the triangles at ${edge} is inside out.`,
    );
  }
}

/** The signed volume in m³ and the area in m² of each connected part, by one of its vertices. */
function measureShells(vertices: readonly number[][], triangles: readonly number[][]) {
  const parent = vertices.map((_, vertex) => vertex);
  const root = (vertex: number) => {
    let top = vertex;
    while (parent[top] !== top) top = parent[top] = parent[parent[top]];
    return top;
  };
  for (const [a, b, c] of triangles) parent[root(b)] = parent[root(c)] = root(a);
  const shells = new Map<number, { volume: number; area: number }>();
  for (const triangle of triangles) {
    const apex = root(triangle[0]);
    const [a, b, c] = triangle.map((vertex) =>
      vertices[vertex].map((value, axis) => value - vertices[apex][axis]),
    );
    // (b − a) × (c − a), whose length is twice the triangle's area.
    const normal = [1, 2, 0].map((i) => {
      const j = (i + 1) % 3;
      return (b[i] - a[i]) * (c[j] - a[j]) - (b[j] - a[j]) * (c[i] - a[i]);
    });
    const { volume, area } = shells.get(apex) ?? { volume: 0, area: 0 };
    shells.set(apex, {
      volume: volume + (a[0] * normal[0] + a[1] * normal[1] + a[2] * normal[2]) / 6,
      area: area + Math.hypot(...normal) / 2,
    });
  }
  return shells;
}

/** A mesh whose large triangles are cut into small ones, so that it can be sampled finely. */
import type { ClosedMesh } from "./closed-mesh.js";

export interface SlicedMesh {
  /** How many vertices it has. The whole mesh's own come first. */
  readonly count: number;
  /** Three vertices for each triangle, anticlockwise from outside. */
  readonly triangles: Int32Array;
  /** For each added vertex: two earlier ones, and the share of the way from the first to the second. */
  readonly added: Float64Array;
}

/** A mesh as it is, with no vertex added. */
export function uncut({ vertices, triangles }: ClosedMesh): SlicedMesh {
  return { count: vertices.length / 3, triangles, added: new Float64Array(0) };
}

/**
 * Cuts each triangle across the body's axes, until no piece is longer than `spacing` m along any.
 * So a long, thin triangle gives pieces in proportion to its length, and not to the square of that.
 */
export function slicedMesh(mesh: ClosedMesh, spacing: number): SlicedMesh {
  const places = Array.from(mesh.vertices);
  const [triangles, added]: number[][] = [[], []];

  const addVertex = (from: number, to: number, share: number) => {
    added.push(from, to, share);
    for (let axis = 0; axis < 3; axis++) {
      places.push(places[3 * from + axis] * (1 - share) + places[3 * to + axis] * share);
    }
    return places.length / 3 - 1;
  };

  /** The parts of a convex polygon on either side of a plane. */
  const split = (polygon: number[], axis: number, plane: number) => {
    const [below, above]: number[][] = [[], []];
    for (const [at, from] of polygon.entries()) {
      const to = polygon[(at + 1) % polygon.length];
      const [start, end] = [from, to].map((vertex) => places[3 * vertex + axis] - plane);
      if (start <= 0) below.push(from);
      if (start >= 0) above.push(from);
      if (start * end >= 0) continue;
      const crossing = addVertex(from, to, start / (start - end));
      below.push(crossing);
      above.push(crossing);
    }
    return [below, above];
  };

  const slice = (polygon: number[]): void => {
    for (let axis = 0; axis < 3; axis++) {
      const along = polygon.map((vertex) => places[3 * vertex + axis]);
      const [least, most] = [Math.min(...along), Math.max(...along)];
      const parts = Math.ceil((most - least) / spacing);
      if (parts <= 1) continue;
      const plane = least + ((most - least) * Math.floor(parts / 2)) / parts;
      for (const part of split(polygon, axis, plane)) slice(part);
      return;
    }
    for (let at = 2; at < polygon.length; at++) {
      triangles.push(polygon[0], polygon[at - 1], polygon[at]);
    }
  };

  for (let at = 0; at < mesh.triangles.length; at += 3) {
    slice(Array.from(mesh.triangles.subarray(at, at + 3)));
  }
  return {
    count: places.length / 3,
    triangles: Int32Array.from(triangles),
    added: Float64Array.from(added),
  };
}

/** Fills in the added vertices' values, `width` for each, from those of the whole mesh's own. */
export function interpolate({ count, added }: SlicedMesh, values: Float64Array, width: number) {
  let to = width * (count - added.length / 3);
  for (let at = 0; at < added.length; at += 3) {
    const first = width * added[at];
    const second = width * added[at + 1];
    for (let part = 0; part < width; part++) {
      const start = values[first + part];
      values[to++] = start + added[at + 2] * (values[second + part] - start);
    }
  }
}

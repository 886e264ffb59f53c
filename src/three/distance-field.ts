/** The signed distance to an object's triangles, on a grid that is stretched to fit them. */
import { Box3, Plane, Triangle, Vector3 } from "three/webgpu";

/** The grid's points along each axis. */
export const FIELD_SIZE = 48;
/** The cells between the triangles and the grid's edge. No face then lies on a plane of points. */
const MARGIN = 1.5;
/** The shortest side of the grid over the longest. A flat object has no thickness of its own. */
const THINNEST = 0.02;
/** In cells. Columns are moved this far, so that none runs along an edge of a regular mesh. */
const ASIDE = [1.234e-4, 2.718e-4];
/** The share of an object's columns that may end inside it, through cracks, if it counts as closed. */
const CRACKS = 0.01;
/** One round along the three axes leaves errors of several cells beside a slanted face. */
const ROUNDS = 2;

const STRIDES = [1, FIELD_SIZE, FIELD_SIZE ** 2];

export interface DistanceField {
  /** In m, and below 0 inside. x runs fastest, then y. */
  readonly distances: Float32Array;
  /** The first point's place, and a cell's sides, in m. */
  readonly corner: Vector3;
  readonly cell: Vector3;
  /** Whether the triangles enclose anything, with no opening above or below. */
  readonly isClosed: boolean;
}

type Grid = Pick<DistanceField, "corner" | "cell">;

/** @param corners Three for each triangle, in m. */
export function distanceField(corners: readonly Vector3[]): DistanceField {
  const bounds = new Box3().setFromPoints(corners as Vector3[]);
  const sides = bounds.getSize(new Vector3());
  sides.clampScalar(THINNEST * Math.max(...sides), Infinity);
  const cell = sides.divideScalar(FIELD_SIZE - 1 - 2 * MARGIN);
  const corner = bounds.getCenter(new Vector3()).addScaledVector(cell, (1 - FIELD_SIZE) / 2);
  const triangles = Array.from(
    { length: Math.floor(corners.length / 3) },
    (_, at) => new Triangle(corners[3 * at], corners[3 * at + 1], corners[3 * at + 2]),
  ).filter((triangle) => triangle.getArea() > 0);
  const grid = { corner, cell };
  const distances = spread(offsetsNear(triangles, grid), grid);
  return { ...grid, distances, isClosed: negateInside(distances, triangles, grid) };
}

/** The first and last index, along each axis, of the points within some cells of a triangle's bounds. */
function pointsAround({ a, b, c }: Triangle, { corner, cell }: Grid, cells: number) {
  const { min, max } = new Box3().setFromPoints([a, b, c]);
  const inCells = (point: Vector3, more: number) => point.sub(corner).divide(cell).addScalar(more);
  return [inCells(min, -cells).ceil(), inCells(max, cells).floor()];
}

/** From each point within a cell of a triangle, the exact way to the nearest one. The rest are infinite. */
function offsetsNear(triangles: readonly Triangle[], grid: Grid): Float32Array {
  const { corner, cell } = grid;
  const offsets = new Float32Array(3 * FIELD_SIZE ** 3).fill(Infinity);
  const [plane, point, offset, known] = [new Plane(), new Vector3(), new Vector3(), new Vector3()];
  for (const triangle of triangles) {
    const [first, last] = pointsAround(triangle, grid, 1);
    const { x: a, y: b, z: c } = point.copy(triangle.getPlane(plane).normal).multiply(cell);
    const band = Math.abs(a) + Math.abs(b) + Math.abs(c);
    for (let z = first.z; z <= last.z; z++) {
      for (let y = first.y; y <= last.y; y++) {
        for (let x = first.x; x <= last.x; x++) {
          point.set(x, y, z).multiply(cell).add(corner);
          if (Math.abs(plane.distanceToPoint(point)) > band) continue;
          const at = 3 * (x + STRIDES[1] * y + STRIDES[2] * z);
          triangle.closestPointToPoint(point, offset).sub(point);
          if (offset.lengthSq() < known.fromArray(offsets, at).lengthSq()) {
            offset.toArray(offsets, at);
          }
        }
      }
    }
  }
  return offsets;
}

/** Hands each point's nearest place on to its neighbours, both ways along each axis. Gives the distances. */
function spread(offsets: Float32Array, { cell }: Grid): Float32Array {
  const count = FIELD_SIZE ** 3;
  const squares = new Float32Array(count);
  for (let at = 0; at < count; at++) {
    squares[at] = offsets[3 * at] ** 2 + offsets[3 * at + 1] ** 2 + offsets[3 * at + 2] ** 2;
  }
  for (let sweep = 0; sweep < 3 * ROUNDS; sweep++) {
    const [axis, stride] = [sweep % 3, STRIDES[sweep % 3]];
    for (const way of [1, -1]) {
      const step = new Vector3().setComponent(axis, way * cell.getComponent(axis));
      const edge = way > 0 ? 0 : FIELD_SIZE - 1;
      for (let at = way > 0 ? 0 : count - 1; at >= 0 && at < count; at += way) {
        if (Math.floor(at / stride) % FIELD_SIZE === edge) continue;
        const from = 3 * (at - way * stride);
        const x = offsets[from] - step.x;
        const y = offsets[from + 1] - step.y;
        const z = offsets[from + 2] - step.z;
        const square = x * x + y * y + z * z;
        if (square >= squares[at]) continue;
        squares[at] = square;
        offsets[3 * at] = x;
        offsets[3 * at + 1] = y;
        offsets[3 * at + 2] = z;
      }
    }
  }
  return squares.map(Math.sqrt);
}

/**
 * Counts the faces that each column of points passes in and out through, from below. A column that
 * does not come out as often as it goes in has no inside. Gives whether the triangles are closed.
 */
function negateInside(distances: Float32Array, triangles: readonly Triangle[], grid: Grid) {
  const { corner, cell } = grid;
  const crossings = new Int16Array(distances.length);
  for (const triangle of triangles) {
    const { a, b, c } = triangle;
    const [first, last] = pointsAround(triangle, grid, 0.01);
    for (let z = first.z; z <= last.z; z++) {
      for (let x = first.x; x <= last.x; x++) {
        const [atX, atZ] = [corner.x + (x + ASIDE[0]) * cell.x, corner.z + (z + ASIDE[1]) * cell.z];
        const area = (p: Vector3, q: Vector3) =>
          (p.x - atX) * (q.z - atZ) - (p.z - atZ) * (q.x - atX);
        const [u, v, w] = [area(b, c), area(c, a), area(a, b)];
        if (!(u * v > 0 && u * w > 0)) continue;
        const y = Math.ceil(((u * a.y + v * b.y + w * c.y) / (u + v + w) - corner.y) / cell.y);
        crossings[x + STRIDES[1] * y + STRIDES[2] * z] += Math.sign(u);
      }
    }
  }
  let [closed, open] = [0, 0];
  for (let z = 0; z < FIELD_SIZE; z++) {
    for (let x = 0; x < FIELD_SIZE; x++) {
      const inside: number[] = [];
      let winding = 0;
      for (let y = 0, at = x + STRIDES[2] * z; y < FIELD_SIZE; y++, at += STRIDES[1]) {
        winding += crossings[at];
        if (winding !== 0) inside.push(at);
      }
      if (winding !== 0) open++;
      else if (inside.length > 0) {
        closed++;
        for (const at of inside) distances[at] *= -1;
      }
    }
  }
  return open < CRACKS * closed;
}

/** The signed distance to an object's triangles, on a grid that is stretched to fit them. */
import { Box3, Plane, Triangle, Vector3 } from "three/webgpu";

/** The grid's points along each axis. */
export const FIELD_SIZE = 48;
/** The cells between the triangles and the grid's edge. No face then lies on a plane of points. */
const MARGIN = 1.5;
/** The shortest side of the grid over the longest. A flat object has no thickness of its own. */
const THINNEST = 0.02;
/** In cells. Points are judged this far aside, so that none lies in line with an edge of a regular mesh. */
const ASIDE = [1.234e-4, 3.183e-4, 2.718e-4];
/** The share of an object's inside that may see out through cracks, if it counts as closed. */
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
  /** Whether the triangles enclose anything, with no opening on any side. */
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
  const [byX, byY, byZ] = [0, 1, 2].map((axis) => insideAlong(axis, triangles, grid));
  // The lines along all three axes agree on the inside of a closed shape.
  let [agreed, disputed] = [0, 0];
  for (let at = 0; at < distances.length; at++) {
    if (byY[at]) distances[at] *= -1;
    const votes = byX[at] + byY[at] + byZ[at];
    if (votes === 3) agreed++;
    else if (votes > 0) disputed++;
  }
  return { ...grid, distances, isClosed: disputed < CRACKS * agreed };
}

/** The first and last index, along each axis, of the points within a cell of a triangle's bounds. */
function pointsAround({ a, b, c }: Triangle, { corner, cell }: Grid) {
  const { min, max } = new Box3().setFromPoints([a, b, c]);
  const inCells = (point: Vector3, more: number) => point.sub(corner).divide(cell).addScalar(more);
  return [inCells(min, -1).ceil(), inCells(max, 1).floor()];
}

/** From each point within a cell of a triangle, the exact way to the nearest one. The rest are infinite. */
function offsetsNear(triangles: readonly Triangle[], grid: Grid): Float32Array {
  const { corner, cell } = grid;
  const offsets = new Float32Array(3 * FIELD_SIZE ** 3).fill(Infinity);
  const [plane, point, offset, known] = [new Plane(), new Vector3(), new Vector3(), new Vector3()];
  for (const triangle of triangles) {
    const [first, last] = pointsAround(triangle, grid);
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
 * Gives 1 for each point that is inside, by the faces that its line along an axis passes in and out
 * through. A line that does not come out as often as it goes in has no inside.
 */
function insideAlong(axis: number, triangles: readonly Triangle[], grid: Grid): Uint8Array {
  // u and v run across the lines, and w along them.
  const axes = [(axis + 1) % 3, (axis + 2) % 3, axis];
  const [strideU, strideV, strideW] = axes.map((one) => STRIDES[one]);
  const [corner, cell] = [grid.corner.toArray(), grid.cell.toArray()];
  const inCells = (point: Vector3) =>
    axes.map((one) => (point.getComponent(one) - corner[one]) / cell[one] - ASIDE[one]);
  const crossings = new Int16Array(FIELD_SIZE ** 3);
  for (const triangle of triangles) {
    const [a, b, c] = [inCells(triangle.a), inCells(triangle.b), inCells(triangle.c)];
    const first = (at: number) => Math.ceil(Math.min(a[at], b[at], c[at]));
    const [lastU, lastV] = [Math.max(a[0], b[0], c[0]), Math.max(a[1], b[1], c[1])];
    for (let v = first(1); v <= lastV; v++) {
      for (let u = first(0); u <= lastU; u++) {
        const area = (p: number[], q: number[]) =>
          (p[0] - u) * (q[1] - v) - (p[1] - v) * (q[0] - u);
        const [ofA, ofB, ofC] = [area(b, c), area(c, a), area(a, b)];
        if (!(ofA * ofB > 0 && ofA * ofC > 0)) continue;
        const w = Math.ceil((ofA * a[2] + ofB * b[2] + ofC * c[2]) / (ofA + ofB + ofC));
        crossings[strideU * u + strideV * v + strideW * w] += Math.sign(ofA);
      }
    }
  }
  const inside = new Uint8Array(crossings.length);
  for (let line = 0; line < FIELD_SIZE ** 2; line++) {
    const start = strideU * (line % FIELD_SIZE) + strideV * Math.floor(line / FIELD_SIZE);
    const end = start + strideW * FIELD_SIZE;
    let winding = 0;
    for (let at = start; at < end; at += strideW) {
      winding += crossings[at];
      if (winding !== 0) inside[at] = 1;
    }
    if (winding !== 0) for (let at = start; at < end; at += strideW) inside[at] = 0;
  }
  return inside;
}

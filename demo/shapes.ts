/** The shapes that the boat and the buoys are built of. Lengths are in m. */
import { RoundedBoxGeometry } from "three/addons/geometries/RoundedBoxGeometry.js";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import {
  BufferGeometry,
  CatmullRomCurve3,
  CylinderGeometry,
  Float32BufferAttribute,
  LatheGeometry,
  MathUtils,
  Mesh,
  MeshStandardNodeMaterial,
  Object3D,
  Quaternion,
  TubeGeometry,
  Vector2,
  Vector3,
} from "three/webgpu";

export type Point = readonly [number, number, number];

/** Both ends, and the numbers that cut the way between them into equal parts. */
export const spaced = (from: number, to: number, parts: number) =>
  Array.from({ length: parts + 1 }, (_, at) => MathUtils.lerp(from, to, at / parts));

/**
 * A smooth sheet through lines of points. Seen from its front, with the lines in order to the right,
 * each runs upward. Its u and v are a point's line and its place in that line, from 0 to 1.
 */
export function loft(lines: readonly (readonly Vector3[])[]): BufferGeometry {
  const points = lines.flat();
  const { length } = lines[0];
  const triangles = lines.slice(1).flatMap((line, across) =>
    line.slice(1).flatMap((_, up) => {
      const [a, b] = [across * length + up, (across + 1) * length + up];
      return [
        [a, b, b + 1],
        [a, b + 1, a + 1],
      ];
    }),
  );
  const isWhole = (corners: number[]) =>
    corners.every((corner, at) => !points[corner].equals(points[corners[(at + 1) % 3]]));
  const uv = lines.flatMap((line, across) =>
    line.flatMap((_, up) => [across / (lines.length - 1), up / (length - 1)]),
  );
  const sheet = new BufferGeometry()
    .setFromPoints(points)
    .setIndex(triangles.filter(isWhole).flat())
    .setAttribute("uv", new Float32BufferAttribute(uv, 2));
  sheet.computeVertexNormals();
  return sheet;
}

export const joined = (shapes: readonly BufferGeometry[]): BufferGeometry =>
  mergeGeometries(shapes.map((shape) => (shape.index ? shape.toNonIndexed() : shape)));

/** An indexed shape, and its mirror image in z = 0. */
export function bothSides(shape: BufferGeometry): BufferGeometry {
  const image = shape.clone().scale(1, 1, -1);
  image.index?.array.reverse();
  return joined([shape, image]);
}

/** A box with rounded edges, between two opposite corners. */
export function block(from: Point, to: Point, radius = 0.012): BufferGeometry {
  const [x, y, z] = to.map((end, axis) => Math.abs(end - from[axis]));
  const middle = to.map((end, axis) => (end + from[axis]) / 2);
  return new RoundedBoxGeometry(x, y, z, 2, radius).translate(middle[0], middle[1], middle[2]);
}

export function rod(from: Point | Vector3, to: Point | Vector3, radius: number): BufferGeometry {
  const [start, end] = [from, to].map((point) => new Vector3(...point));
  const way = end.sub(start);
  return new CylinderGeometry(radius, radius, way.length(), 8)
    .translate(0, way.length() / 2, 0)
    .applyQuaternion(new Quaternion().setFromUnitVectors(Object3D.DEFAULT_UP, way.normalize()))
    .translate(...start.toArray());
}

/** A round bar that is bent smoothly through some points. */
export const bent = (points: Vector3[], radius: number): BufferGeometry =>
  new TubeGeometry(new CatmullRomCurve3(points), 3 * points.length, radius, 8);

/** A shape turned about y, from radii and heights in turn, from the bottom up. */
export function turned(profile: readonly number[], sides = 20): BufferGeometry {
  const points = Array.from({ length: profile.length / 2 }, (_, at) =>
    new Vector2().fromArray(profile, 2 * at),
  );
  return new LatheGeometry(points, sides);
}

export const paint = (color: string, roughness = 0.5, metalness = 0) =>
  new MeshStandardNodeMaterial({ color, roughness, metalness });

/** All that is of one material, as one mesh that casts shadows and takes them. */
export const part = (material: MeshStandardNodeMaterial, ...shapes: BufferGeometry[]): Mesh =>
  Object.assign(new Mesh(joined(shapes), material), { castShadow: true, receiveShadow: true });

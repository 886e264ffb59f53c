/** The objects that the sea mirrors, each as the box that it fills in the camera's frame. */
import { uniform, uniformArray, vec3 } from "three/tsl";
import { type Camera, Matrix4, type Node, type Object3D, Vector3, Vector4 } from "three/webgpu";
import type { Float, Vec3, Vec4 } from "./nodes.js";
import { boundsOf, checkRoom, isIn, MOST_OBJECTS, meshesOf } from "./object-parts.js";

/** A box's rows in the uniforms: its sphere, and each axis with half the side along it. */
const ROWS = 4;
/** A box grows by this share of its distance, for the rounding of depths and the width of a pixel. */
const SLACK = 0.004;

/** One box in a shader. */
export interface BoxNodes {
  /** Half its shortest side, in m. */
  readonly halfThickness: Float;
  /** How far in m it reaches from its middle along a direction. */
  reach(direction: Vec3): Float;
  /** Whether it holds the point at an offset from its middle, give or take some m. */
  holds(offset: Vec3, slack: Float): Node<"bool">;
}

export class Mirrored {
  /** How many are in the scene. They run from the nearest to the farthest. */
  readonly count = uniform(0, "int");
  readonly #objects = new Set<Object3D>();
  readonly #values = Array.from({ length: ROWS * MOST_OBJECTS }, () => new Vector4());
  readonly #rows = uniformArray<"vec4">(this.#values, "vec4");

  get isEmpty(): boolean {
    return this.#objects.size === 0;
  }

  add(object: Object3D): void {
    checkRoom(object, this.#objects);
    this.#objects.add(object);
  }

  delete(object: Object3D): void {
    this.#objects.delete(object);
  }

  /** Brings the uniforms up to date, once the scene's matrices are. */
  place(scene: Object3D, camera: Camera): void {
    const boxes = [...this.#objects]
      .filter((object) => object.visible && isIn(scene, object))
      .flatMap((object) => boxOf(object, camera))
      .sort(([one], [other]) => other.z - one.z);
    for (const [at, row] of boxes.flat().entries()) this.#values[at].copy(row);
    this.count.value = boxes.length;
  }

  /** The middle of a box, and the radius of the sphere around it. */
  sphere(index: Node<"int">): Vec4 {
    return this.#rows.element(index.mul(ROWS)).toVar();
  }

  at(index: Node<"int">): BoxNodes {
    const [x, y, z] = [1, 2, 3].map((row) => this.#rows.element(index.mul(ROWS).add(row)).toVar());
    const halves = vec3(x.w, y.w, z.w).toVar();
    const along = (vector: Vec3) =>
      vec3(x.xyz.dot(vector), y.xyz.dot(vector), z.xyz.dot(vector)).abs();
    return {
      halfThickness: x.w.min(y.w).min(z.w),
      reach: (direction) => along(direction).dot(halves),
      holds: (offset, slack) => along(offset).sub(halves).max(0).length().lessThanEqual(slack),
    };
  }

  dispose(): void {
    this.#objects.clear();
  }
}

/** The rows of an object's box, or none if it is empty or behind the camera. */
function boxOf(object: Object3D, camera: Camera): Vector4[][] {
  const bounds = boundsOf(meshesOf(object));
  if (bounds.isEmpty()) return [];
  const toView = new Matrix4().multiplyMatrices(camera.matrixWorldInverse, object.matrixWorld);
  const middle = bounds.getCenter(new Vector3()).applyMatrix4(toView);
  const axes = [...bounds.getSize(new Vector3())].map((side, at) => {
    const axis = new Vector3().setFromMatrixColumn(toView, at);
    const half = (side * axis.length()) / 2 + SLACK * middle.length();
    return new Vector4(...axis.setLength(1), half);
  });
  const radius = Math.hypot(...axes.map(({ w }) => w));
  return middle.z < radius ? [[new Vector4(...middle, radius), ...axes]] : [];
}

/** The meshes that make up an object of the scene, as they lie in its own frame. */
import { Box3, type InstancedMesh, Matrix4, type Mesh, type Object3D, Vector3 } from "three/webgpu";
import { shown } from "../config/quantity.js";

/** The most objects that the sea mirrors, and the most that mask it or gather foam. */
export const MOST_OBJECTS = 64;

export interface Part {
  readonly mesh: Mesh;
  /** From the mesh's frame to the object's. */
  readonly matrix: Matrix4;
}

/** The object if it is a mesh, and the visible meshes under it. */
export function partsOf(object: Object3D, matrix = new Matrix4()): Part[] {
  const parts = object.children.flatMap((child) => {
    if (!child.visible) return [];
    if (child.matrixAutoUpdate) child.updateMatrix();
    return partsOf(child, matrix.clone().multiply(child.matrix));
  });
  const mesh = object as Mesh;
  return mesh.isMesh && mesh.geometry.attributes.position ? [{ mesh, matrix }, ...parts] : parts;
}

/** It uses the bounds that three.js keeps, which are a mesh's own if it is instanced or skinned. */
export function boundsOf(parts: readonly Part[]): Box3 {
  const [all, one] = [new Box3(), new Box3()];
  for (const { mesh, matrix } of parts) {
    const holder = "boundingBox" in mesh ? (mesh as InstancedMesh) : mesh.geometry;
    if (!holder.boundingBox) holder.computeBoundingBox();
    all.union(one.copy(holder.boundingBox as Box3).applyMatrix4(matrix));
  }
  return all;
}

/** A part for each instance of an instanced mesh. */
export function eachInstance({ mesh, matrix }: Part): Part[] {
  const instanced = mesh as InstancedMesh;
  if (!instanced.isInstancedMesh) return [{ mesh, matrix }];
  return Array.from({ length: instanced.count }, (_, at) => {
    const own = new Matrix4();
    instanced.getMatrixAt(at, own);
    return { mesh, matrix: own.premultiply(matrix) };
  });
}

/** Three corners for each triangle. */
export function cornersOf({ mesh, matrix }: Part): Vector3[] {
  const { index, attributes } = mesh.geometry;
  const { count } = index ?? attributes.position;
  return Array.from({ length: count - (count % 3) }, (_, at) =>
    mesh.getVertexPosition(index ? index.getX(at) : at, new Vector3()).applyMatrix4(matrix),
  );
}

/** Whether an object is in a scene, under nothing that is hidden. It may be hidden itself. */
export function isIn(scene: Object3D, object: Object3D): boolean {
  const { parent } = object;
  return object === scene || (parent?.visible === true && isIn(scene, parent));
}

/** @param sea It has no shape of its own on the CPU, so it can be no part of an object. */
export function checkObject(object: Object3D, sea: Object3D): Object3D {
  if (object?.isObject3D !== true) {
    throw new TypeError(
      `object must be a three.js Object3D, such as a Mesh or a Group, got ${shown(object)}.`,
    );
  }
  if (object.getObjectById(sea.id)) {
    throw new RangeError("object must not hold the sea itself: give each boat or pier in turn.");
  }
  return object;
}

/** @param held Those that the sea already treats in the same way. */
export function checkRoom(object: Object3D, held: { has(one: Object3D): boolean; size: number }) {
  if (held.size >= MOST_OBJECTS && !held.has(object)) {
    throw new RangeError(
      `the sea takes at most ${MOST_OBJECTS} such objects: release one, or give several as one Group.`,
    );
  }
}

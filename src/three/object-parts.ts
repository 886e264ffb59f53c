/** The meshes and triangles that make up an object of the scene. */
import {
  type BatchedMesh,
  Box3,
  type InstancedMesh,
  type LOD,
  Matrix4,
  type Mesh,
  type Object3D,
  Vector3,
} from "three/webgpu";
import { shown } from "../config/quantity.js";

/** The most objects that the sea mirrors, and the most that mask it or gather foam. */
export const MOST_OBJECTS = 64;

/** Objects that take their shape in a shader, as the sea does. They are no part of any other. */
export const shapedInShader = new WeakSet<Object3D>();

export interface PlacedMesh {
  readonly mesh: Mesh;
  /** From the frame of its geometry to the one that it is wanted in. */
  readonly matrix: Matrix4;
}

/** A mesh, or one of its instances: the triangles' corners from `start` to before `end`. */
export interface Part extends PlacedMesh {
  readonly start: number;
  readonly end: number;
}

/** The object if it is a mesh, and the visible meshes under it, in its own frame times `matrix`. */
export function meshesOf(object: Object3D, matrix = new Matrix4()): PlacedMesh[] {
  if (shapedInShader.has(object)) return [];
  // Which level of detail is visible depends on the camera, so the finest is taken.
  const levels = (object as LOD).isLOD ? (object as LOD).levels.map((one) => one.object) : [];
  const below = object.children.flatMap((child) => {
    if (!(levels.includes(child) ? child === levels[0] : child.visible)) return [];
    if (child.matrixAutoUpdate) child.updateMatrix();
    return meshesOf(child, matrix.clone().multiply(child.matrix));
  });
  const mesh = object as Mesh;
  return mesh.isMesh && mesh.geometry.attributes.position ? [{ mesh, matrix }, ...below] : below;
}

/** It uses the bounds that three.js keeps, which are a mesh's own if it has instances or bones. */
export function boundsOf(meshes: readonly PlacedMesh[]): Box3 {
  const [all, one] = [new Box3(), new Box3()];
  for (const { mesh, matrix } of meshes) {
    const holder = "boundingBox" in mesh ? (mesh as InstancedMesh) : mesh.geometry;
    if (!holder.boundingBox) holder.computeBoundingBox();
    all.union(one.copy(holder.boundingBox as Box3).applyMatrix4(matrix));
  }
  return all;
}

/** What a mesh draws: one part, or one for each visible instance. */
export function partsOf({ mesh, matrix }: PlacedMesh): Part[] {
  const { index, attributes, drawRange } = mesh.geometry;
  const part = ({ start, count }: typeof drawRange, own: Matrix4): Part => {
    const drawn = Math.max(0, Math.min(count, (index ?? attributes.position).count - start));
    return { mesh, matrix: own.premultiply(matrix), start, end: start + drawn - (drawn % 3) };
  };
  const [instanced, batched] = [mesh as InstancedMesh, mesh as BatchedMesh];
  if (instanced.isInstancedMesh) {
    return Array.from({ length: instanced.count }, (_, id) =>
      part(drawRange, new Matrix4().fromArray(instanced.instanceMatrix.array, 16 * id)),
    );
  }
  if (!batched.isBatchedMesh) return [part(drawRange, new Matrix4())];
  return visibleInstances(batched).flatMap((id) => {
    const range = batched.getGeometryRangeAt(batched.getGeometryIdAt(id));
    return range ? part(range, batched.getMatrixAt(id, new Matrix4())) : [];
  });
}

function visibleInstances(mesh: BatchedMesh): number[] {
  const ids: number[] = [];
  for (let id = 0, left = mesh.instanceCount; left > 0 && id < mesh.maxInstanceCount; id++) {
    try {
      if (mesh.getVisibleAt(id)) ids.push(id);
      left--;
    } catch {
      // It was deleted, which three.js tells only by throwing.
    }
  }
  return ids;
}

/** Three corners for each of an object's triangles, as it is posed, in its own frame times `matrix`. */
export function cornersOf(object: Object3D, matrix?: Matrix4): Vector3[] {
  return meshesOf(object, matrix)
    .flatMap(partsOf)
    .flatMap(({ mesh, matrix, start, end }) =>
      Array.from({ length: end - start }, (_, at) => {
        const vertex = mesh.geometry.index?.getX(start + at) ?? start + at;
        return mesh.getVertexPosition(vertex, new Vector3()).applyMatrix4(matrix);
      }),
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

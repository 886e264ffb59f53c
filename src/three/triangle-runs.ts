/** The triangles of three.js objects, in short runs whose bounds let most of them be skipped. */
import {
  type BatchedMesh,
  Box3,
  type BufferAttribute,
  type BufferGeometry,
  type InstancedMesh,
  type InterleavedBufferAttribute,
  type LOD,
  Matrix4,
  type Mesh,
  type Object3D,
} from "three/webgpu";
import { OceanMesh } from "./ocean-mesh.js";
import type { OceanSky } from "./sky.js";

/** The corners in a run, which are three to a triangle. */
const RUN = 3 * 256;

/** Some triangles that follow each other in a geometry: the corners from `start` to before `end`. */
export class Run {
  readonly start: number;
  readonly end: number;
  readonly #geometry: BufferGeometry;
  #bounds: Box3 | undefined;

  constructor(geometry: BufferGeometry, start: number, end: number) {
    this.#geometry = geometry;
    this.start = start;
    this.end = end;
  }

  /** In the geometry's own frame. They are measured at the first use. */
  get bounds(): Box3 {
    this.#bounds ??= this.#measure();
    return this.#bounds;
  }

  #measure(): Box3 {
    const { index, attributes } = this.#geometry;
    const [indices, { position }] = [index?.array, attributes];
    const bounds = new Box3();
    const { min, max } = bounds;
    let sum = 0;
    for (let corner = this.start; corner < this.end; corner++) {
      const at = indices ? indices[corner] : corner;
      const x = position.getX(at);
      const y = position.getY(at);
      const z = position.getZ(at);
      if (x < min.x) min.x = x;
      if (y < min.y) min.y = y;
      if (z < min.z) min.z = z;
      if (x > max.x) max.x = x;
      if (y > max.y) max.y = y;
      if (z > max.z) max.z = z;
      sum += x + y + z;
    }
    // A comparison passes over NaN, which must not be lost.
    return Number.isNaN(sum) ? bounds.expandByScalar(NaN) : bounds;
  }
}

/** A mesh, or one of its instances. */
export interface Part {
  readonly mesh: Mesh;
  readonly runs: readonly Run[];
  /** From the geometry's frame to the scene's. */
  readonly matrix: Matrix4;
}

type Attribute = BufferAttribute | InterleavedBufferAttribute;

const versionOf = (attribute: Attribute | null) =>
  attribute && ("data" in attribute ? attribute.data : attribute).version;

/** Each geometry's runs, for as long as three.js would not upload it again. */
export class TriangleRuns {
  readonly #known = new WeakMap<BufferGeometry, { state: unknown[]; ranges: Map<string, Run[]> }>();

  /** Every part of some objects and of their visible descendants, where they stand now. */
  partsOf(objects: readonly Object3D[]): Part[] {
    const parts: Part[] = [];
    const visit = (object: Object3D) => {
      if (object instanceof OceanMesh || (object as OceanSky).isOceanSky) return;
      if ((object as Mesh).isMesh) this.#addMesh(object as Mesh, parts);
      // Which level of detail is visible depends on the camera, so the finest is taken.
      const levels = (object as LOD).isLOD ? (object as LOD).levels.map((one) => one.object) : [];
      for (const child of object.children) {
        if (levels.includes(child) ? child === levels[0] : child.visible) visit(child);
      }
    };
    for (const object of objects) {
      object.updateWorldMatrix(true, true);
      visit(object);
    }
    return parts;
  }

  #addMesh(mesh: Mesh, parts: Part[]): void {
    const { geometry, matrixWorld } = mesh;
    if (!geometry.attributes.position) return;
    const add = (range: { start: number; count: number }, matrix: Matrix4) =>
      parts.push({
        mesh,
        runs: this.#runs(geometry, range.start, range.count),
        matrix: matrix.premultiply(matrixWorld),
      });
    const [instanced, batched] = [mesh as InstancedMesh, mesh as BatchedMesh];
    if (instanced.isInstancedMesh) {
      for (let id = 0; id < instanced.count; id++) {
        add(geometry.drawRange, new Matrix4().fromArray(instanced.instanceMatrix.array, 16 * id));
      }
    } else if (batched.isBatchedMesh) {
      for (const id of visibleInstances(batched)) {
        const range = batched.getGeometryRangeAt(batched.getGeometryIdAt(id));
        if (range) add(range, batched.getMatrixAt(id, new Matrix4()));
      }
    } else {
      add(geometry.drawRange, new Matrix4());
    }
  }

  #runs(geometry: BufferGeometry, start: number, count: number): Run[] {
    const { index, attributes } = geometry;
    const state = [attributes.position, index].flatMap((one) => [one, versionOf(one)]);
    let known = this.#known.get(geometry);
    if (!known?.state.every((one, at) => one === state[at])) {
      known = { state, ranges: new Map() };
      this.#known.set(geometry, known);
    }
    const end = Math.min(start + count, (index ?? attributes.position).count);
    const key = `${start} ${end}`;
    const runs = known.ranges.get(key) ?? split(geometry, start, end - ((end - start) % 3));
    known.ranges.set(key, runs);
    return runs;
  }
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

function split(geometry: BufferGeometry, start: number, end: number): Run[] {
  return Array.from({ length: Math.ceil((end - start) / RUN) }, (_, at) => {
    return new Run(geometry, start + at * RUN, Math.min(start + (at + 1) * RUN, end));
  });
}

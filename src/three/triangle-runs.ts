/** The triangles of three.js objects, in short runs whose bounds let most of them be skipped. */
import {
  Box3,
  type BufferAttribute,
  type BufferGeometry,
  type InterleavedBufferAttribute,
  type Object3D,
} from "three/webgpu";
import { meshesOf, type Part, type PlacedMesh, partsOf } from "./object-parts.js";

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

/** A part in the scene's frame, split into runs. */
export interface SplitPart extends PlacedMesh {
  readonly runs: readonly Run[];
}

type Attribute = BufferAttribute | InterleavedBufferAttribute;

const versionOf = (attribute: Attribute | null) =>
  attribute && ("data" in attribute ? attribute.data : attribute).version;

/** Each geometry's runs, for as long as three.js would not upload it again. */
export class TriangleRuns {
  readonly #known = new WeakMap<BufferGeometry, { state: unknown[]; ranges: Map<string, Run[]> }>();

  /** Every part of some objects and of their visible descendants, where they stand now. */
  partsOf(objects: readonly Object3D[]): SplitPart[] {
    for (const object of objects) object.updateWorldMatrix(true, true);
    return objects
      .flatMap((object) => meshesOf(object))
      .flatMap(({ mesh }) => partsOf({ mesh, matrix: mesh.matrixWorld }))
      .map((part) => ({ mesh: part.mesh, matrix: part.matrix, runs: this.#runs(part) }));
  }

  #runs({ mesh: { geometry }, start, end }: Part): Run[] {
    const { index, attributes } = geometry;
    const state = [attributes.position, index].flatMap((one) => [one, versionOf(one)]);
    let known = this.#known.get(geometry);
    if (!known?.state.every((one, at) => one === state[at])) {
      known = { state, ranges: new Map() };
      this.#known.set(geometry, known);
    }
    const key = `${start} ${end}`;
    const runs = known.ranges.get(key) ?? split(geometry, start, end);
    known.ranges.set(key, runs);
    return runs;
  }
}

function split(geometry: BufferGeometry, start: number, end: number): Run[] {
  return Array.from({ length: Math.ceil((end - start) / RUN) }, (_, at) => {
    return new Run(geometry, start + at * RUN, Math.min(start + (at + 1) * RUN, end));
  });
}

/** The objects that mask the sea or gather foam, each as a distance field that moves with it. */
import { int, texture3D, uniform, uniformArray, vec3, vec4 } from "three/tsl";
import {
  Data3DTexture,
  HalfFloatType,
  LinearFilter,
  Matrix4,
  type Node,
  type Object3D,
  RedFormat,
  Vector3,
  Vector4,
} from "three/webgpu";
import { type DistanceField, distanceField, FIELD_SIZE } from "./distance-field.js";
import { writeHalves } from "./half-texels.js";
import type { Float, Vec3, Vec4 } from "./nodes.js";
import { checkRoom, cornersOf, isIn, MOST_OBJECTS } from "./object-parts.js";

/** A body's rows in the uniforms: its sphere, three of its matrix, its cell and foam, and its tile. */
const ROWS = 6;
/** The most fields in a line of the atlas. A device in compatibility mode has 1024 texels a side. */
const LINE = 16;

/** What a body does to the sea. */
interface Effects {
  readonly isMask: boolean;
  /** How far its foam reaches in m, or 0. */
  readonly foamWidth: number;
}

interface Body extends Effects {
  /** Whether it was invisible when it was given. It then stands in for its parent, and hides with it. */
  readonly isProxy: boolean;
  /** Its triangles' coordinates. Bodies of one shape share a field. */
  readonly shape: Float32Array;
  readonly field: DistanceField;
  /** From the field's cells to the object's frame. */
  readonly fromCells: Matrix4;
}

/** One body in a shader. Points are in m from the anchor. */
export interface BodyNodes {
  readonly isMask: Node<"bool">;
  readonly foamWidth: Float;
  /** A cell's sides in m. */
  readonly cell: Vec3;
  /** A point, or with a `w` of 0 a direction, in the field's cells. */
  toCells(point: Vec3, w?: number): Vec3;
  /** In m, at a place in cells, and below 0 inside. */
  distance(place: Vec3): Float;
}

export class Bodies {
  /** How many are in the scene. */
  readonly count = uniform(0, "int");
  readonly #bodies = new Map<Object3D, Body>();
  readonly #values = Array.from({ length: ROWS * MOST_OBJECTS }, () => new Vector4());
  readonly #rows = uniformArray<"vec4">(this.#values, "vec4");
  readonly #atlas = texture3D(atlasOf([]));
  readonly #atlasSize = uniform(new Vector3(1, 1, 1));
  /** The fields in the atlas. */
  #fields: DistanceField[] = [];

  get hasMasks(): boolean {
    return [...this.#bodies.values()].some(({ isMask }) => isMask);
  }

  get hasFoam(): boolean {
    return [...this.#bodies.values()].some(({ foamWidth }) => foamWidth > 0);
  }

  /** Takes the object's shape as it is now, and adds to the effects that it has. */
  add(object: Object3D, effects: Partial<Effects>): void {
    checkRoom(object, this.#bodies);
    // Distances are in m, so the field is made at the object's size in the scene.
    const scale = new Matrix4().scale(object.getWorldScale(new Vector3()));
    const corners = cornersOf(object, scale);
    const own = new Float32Array(3 * corners.length);
    for (const [at, corner] of corners.entries()) corner.toArray(own, 3 * at);
    const { shape, field } = [...this.#bodies.values()].find((one) => isSame(one.shape, own)) ?? {
      shape: own,
      field: distanceField(own.every(Number.isFinite) ? corners : []),
    };
    if (!Number.isFinite(field.distances[0])) {
      throw new RangeError(
        "object must hold a visible mesh with triangles, of a finite size above 0.",
      );
    }
    const body = { isMask: false, foamWidth: 0, ...this.#bodies.get(object), ...effects };
    if (body.isMask && !field.isClosed) {
      throw new RangeError(
        "a mask must be closed, and this one is open: give it a lid and no holes, and wind all its faces alike.",
      );
    }
    const fromCells = new Matrix4().scale(field.cell).setPosition(field.corner);
    fromCells.premultiply(scale.clone().invert());
    this.#bodies.set(object, { ...body, isProxy: !object.visible, shape, field, fromCells });
  }

  delete(object: Object3D): void {
    this.#bodies.delete(object);
  }

  /** Brings the uniforms up to date, once the scene's matrices are. */
  place(scene: Object3D, anchor: Vector3): void {
    this.#fillAtlas();
    const [matrix, middle, scale] = [new Matrix4(), new Vector3(), new Vector3()];
    let count = 0;
    for (const [object, { field, fromCells, isProxy, isMask, foamWidth }] of this.#bodies) {
      if (!(isProxy || object.visible) || !isIn(scene, object)) continue;
      matrix.multiplyMatrices(object.matrixWorld, fromCells);
      if (!(Math.abs(matrix.determinant()) > 0)) continue;
      const [sphere, ...rows] = this.#values.slice(ROWS * count, ROWS * ++count);
      matrix.setPosition(middle.setFromMatrixPosition(matrix).sub(anchor));
      middle.setScalar((FIELD_SIZE - 1) / 2).applyMatrix4(matrix);
      const radius = (scale.setFromMatrixScale(matrix).length() * FIELD_SIZE) / 2;
      sphere.set(middle.x, middle.y, middle.z, radius + foamWidth);
      const { elements } = matrix.invert().transpose();
      for (let row = 0; row < 3; row++) rows[row].fromArray(elements, 4 * row);
      rows[3].set(scale.x, scale.y, scale.z, foamWidth);
      rows[4].set(0, ...tileOf(this.#fields.indexOf(field), this.#fields.length), Number(isMask));
    }
    this.count.value = count;
  }

  /** The middle and the radius of all that a body can change. */
  sphere(index: Node<"int">): Vec4 {
    return this.#row(index, 0);
  }

  at(index: Node<"int">): BodyNodes {
    const [x, y, z, cell, tile] = [1, 2, 3, 4, 5].map((row) => this.#row(index, row));
    return {
      isMask: tile.w.greaterThan(0),
      foamWidth: cell.w,
      cell: cell.xyz,
      toCells(point, w = 1) {
        const whole = vec4(point, w).toVar();
        return vec3(x.dot(whole), y.dot(whole), z.dot(whole)).toVar();
      },
      distance: (place) => {
        const onGrid = place.clamp(0, FIELD_SIZE - 1).toVar();
        const uvw = onGrid.add(tile.xyz).add(0.5).div(this.#atlasSize);
        const beyond = place.sub(onGrid).mul(cell.xyz).length();
        return this.#atlas.sample(uvw).level(int(0)).x.add(beyond).toVar();
      },
    };
  }

  dispose(): void {
    this.#bodies.clear();
    this.#fields = [];
    this.#atlas.value.dispose();
  }

  #row(index: Node<"int">, row: number): Vec4 {
    return this.#rows.element(index.mul(ROWS).add(row)).toVar();
  }

  #fillAtlas(): void {
    const wanted = new Set([...this.#bodies.values()].map(({ field }) => field));
    const held = this.#fields;
    if (wanted.size === held.length && held.every((field) => wanted.has(field))) return;
    this.#fields = [...wanted];
    const atlas = atlasOf(this.#fields);
    this.#atlas.value.dispose();
    this.#atlas.value = atlas;
    this.#atlasSize.value.set(atlas.width, atlas.height, atlas.depth);
  }
}

/** To a part in 10⁵, since the rounding of a turned object's scale must not make it another shape. */
const isSame = (one: Float32Array, other: Float32Array) =>
  one.length === other.length &&
  one.every((value, at) => Math.abs(value - other[at]) <= 1e-5 * Math.abs(value));

/** The lines of an atlas for some fields, and the fields in each. At most 3 places are left over. */
function layoutOf(count: number): [number, number] {
  const lines = Math.ceil(count / LINE);
  return [lines, Math.ceil(count / lines)];
}

/** The y and z of a field's first texel. */
function tileOf(index: number, count: number): [number, number] {
  const [, line] = layoutOf(count);
  return [FIELD_SIZE * Math.floor(index / line), FIELD_SIZE * (index % line)];
}

function atlasOf(fields: readonly DistanceField[]): Data3DTexture {
  const count = fields.length;
  if (count === 0) return atlasTexture(new Uint16Array(1), 1, 1, 1);
  const [height, depth] = layoutOf(count).map((tiles) => tiles * FIELD_SIZE);
  const halves = new Uint16Array(FIELD_SIZE * height * depth);
  const slice = FIELD_SIZE ** 2;
  for (const [index, { distances }] of fields.entries()) {
    const [y, z] = tileOf(index, count);
    for (let at = 0; at < FIELD_SIZE; at++) {
      const first = FIELD_SIZE * (y + height * (z + at));
      writeHalves(
        distances.subarray(slice * at, slice * (at + 1)),
        halves.subarray(first, first + slice),
      );
    }
  }
  return atlasTexture(halves, FIELD_SIZE, height, depth);
}

function atlasTexture(halves: Uint16Array, width: number, height: number, depth: number) {
  return Object.assign(new Data3DTexture(halves, width, height, depth), {
    name: "bodies",
    format: RedFormat,
    type: HalfFloatType,
    minFilter: LinearFilter,
    magFilter: LinearFilter,
    needsUpdate: true,
  });
}

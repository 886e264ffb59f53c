/**
 * The water's force on a closed mesh. Each triangle is cut where it leaves the water, and over the
 * wet part, with n its outward normal and u its velocity through the water, each m² bears
 *
 *     −p n  −  ρ (drag · max(u·n, 0)² / 2  +  damping · u·n) n  −  ρ friction · |t| t / 2
 *
 * where t is the part of u along the triangle. The pressure p is that of the waves as they would
 * be without the body, with that of a wake if the ocean has one. It is taken to be linear between
 * vertices.
 */
import * as v from "valibot";
import { parseFields } from "../../config/parse-fields.js";
import { between, fields, flag, shown } from "../../config/quantity.js";
import type { Vector3, WakeWaves, XZ } from "../point.js";
import { checkNames, SurfaceQueries } from "../queries.js";
import type { SummedSurface } from "../surface.js";
import {
  ANSWER,
  BODY,
  type Body,
  bodyNumbers,
  checkBodies,
  QUATERNION,
  SPIN,
  VELOCITY,
} from "./body.js";
import { type ClosedMesh, closedMesh } from "./closed-mesh.js";
import { nearSurface } from "./near-surface.js";
import { type HullShape, hullShape } from "./shape.js";
import { interpolate, type SlicedMesh, slicedMesh, uncut } from "./sliced-mesh.js";
import { DEPTH, FLOW, HEAD, type HullWater, RECORD, wakeHeight, wholeFlow } from "./water.js";

export interface HullOptions {
  /** x, y, z of each vertex, in m in the body's frame. */
  readonly positions: ArrayLike<number>;
  /** Three for each triangle, anticlockwise from outside. Without them, every three vertices are one. */
  readonly indices?: ArrayLike<number>;
  /** The drag coefficient of a face that meets the water head on. Default 1. */
  readonly drag?: number;
  /** The coefficient of skin friction. Default 0.005. */
  readonly friction?: number;
  /** In m/s: a drag in proportion to speed, which stands for the waves that a body makes. Default 0.3. */
  readonly damping?: number;
  /** Takes the water at each vertex from `ocean.flow`, which is exact and far slower. Default false. */
  readonly everyMode?: boolean;
}

/** What the water does to a body, in the world frame. The body's weight is not in it. */
export interface HullForces {
  /** In N. */
  force: Vector3;
  /** In N·m, about the body's `position`. */
  torque: Vector3;
  /** In m³. */
  submergedVolume: number;
}

type Settings = Required<Pick<HullOptions, "drag" | "friction" | "damping" | "everyMode">>;

/** A mesh, with room for what is known of the water at its vertices. */
interface Panels {
  readonly mesh: SlicedMesh;
  /** A record for each vertex, and then two for the points where a triangle is cut. */
  readonly records: Float64Array;
  /** The records of the vertices that the hull was given. */
  readonly ownRecords: Float64Array;
  /** For a wake: the x and z at rest of the water over each vertex. */
  readonly rests: Float64Array;
}

function panelsOf(whole: ClosedMesh, mesh: SlicedMesh): Panels {
  const records = new Float64Array(RECORD * (mesh.count + 2));
  const ownRecords = records.subarray(0, (RECORD * whole.vertices.length) / 3);
  return { mesh, records, ownRecords, rests: new Float64Array(2 * mesh.count) };
}

/**
 * A hull, which any number of bodies may share.
 *
 * @throws RangeError if the mesh is open or inside out, with the place.
 */
export function createHull(options: HullOptions): Hull {
  const schema = fields({
    drag: v.optional(between(0, 1000), 1),
    friction: v.optional(between(0, 1000), 0.005),
    damping: v.optional(between(0, 1000, "m/s"), 0.3),
    everyMode: v.optional(flag(), false),
  });
  checkNames("a hull", options, ["positions", "indices", ...Object.keys(schema.entries)]);
  const { positions, indices, ...settings } = options;
  return new Hull(closedMesh(positions, indices), parseFields(schema, settings));
}

export class Hull {
  /** The volume that it encloses, in m³. */
  readonly volume: number;
  readonly #shape: HullShape;
  readonly #settings: Settings;
  /** The body that is being summed. Its sums are force / ρ, torque / ρ and the wet volume. */
  readonly #body = new Float64Array(BODY);
  readonly #sums = new Float64Array(ANSWER);
  readonly #whole: Panels;
  /** For each wake that it makes waves in: panels that are small enough to feel them. */
  readonly #sliced = new WeakMap<WakeWaves, Panels>();
  /** Those that are being summed. */
  #panels: Panels;

  /** @internal `createHull` is the public form. */
  constructor(mesh: ClosedMesh, settings: Settings) {
    this.volume = mesh.volume;
    this.#shape = hullShape(mesh);
    this.#settings = settings;
    this.#whole = this.#panels = panelsOf(mesh, uncut(mesh));
  }

  /** @internal For a wake. */
  static shapeOf(hull: Hull): HullShape {
    return hull.#shape;
  }

  /**
   * @internal Has a hull feel a wake at points that are `spacing` m apart. At its own vertices alone,
   * it could take its short waves for a long one, and be rocked ever harder by them.
   */
  static feelFinely(hull: Hull, wake: WakeWaves, spacing: number): void {
    const { mesh } = hull.#shape;
    if (!hull.#sliced.has(wake)) hull.#sliced.set(wake, panelsOf(mesh, slicedMesh(mesh, spacing)));
  }

  /**
   * @internal How a body lies in the sea without its wake.
   * @param into Gets for each vertex the x and z at rest of the water over it, and its depth, in m.
   */
  static immerse(
    hull: Hull,
    surface: SummedSurface,
    origin: XZ,
    body: Float64Array,
    into: Float64Array,
  ): HullWater {
    const water = nearSurface(surface);
    const { ownRecords, rests } = hull.#whole;
    hull.#body.set(body);
    hull.#turnVertices(ownRecords);
    water.fill(ownRecords, body, origin, rests);
    for (let vertex = 0; 2 * vertex < rests.length; vertex++) {
      into[3 * vertex] = rests[2 * vertex];
      into[3 * vertex + 1] = rests[2 * vertex + 1];
      into[3 * vertex + 2] = ownRecords[RECORD * vertex + DEPTH];
    }
    return water;
  }

  /** @param ocean An ocean, or `ocean.at(time)`. */
  forces(ocean: SurfaceQueries, body: Body): HullForces {
    const sums = this.forcesMany(ocean, bodyNumbers(body), new Float64Array(ANSWER));
    return {
      force: [sums[0], sums[1], sums[2]],
      torque: [sums[3], sums[4], sums[5]],
      submergedVolume: sums[6],
    };
  }

  /**
   * The same for many bodies, with nothing allocated for each.
   *
   * @param bodies 13 numbers for each: position, quaternion, velocity and angular velocity.
   * @param into Gets 7 for each: force, torque and submerged volume.
   */
  forcesMany<T extends Float32Array | Float64Array | number[]>(
    ocean: SurfaceQueries,
    bodies: ArrayLike<number>,
    into: T,
  ): T {
    if (!(ocean instanceof SurfaceQueries)) {
      throw new TypeError(`ocean must be an ocean or ocean.at(time), got ${shown(ocean)}`);
    }
    checkBodies(bodies, into);
    const { surface, origin } = SurfaceQueries.sourceOf(ocean);
    const water = this.#settings.everyMode ? wholeFlow(ocean, surface) : nearSurface(surface);
    this.#panels = (surface.wake && this.#sliced.get(surface.wake)) ?? this.#whole;
    const { ownRecords, rests } = this.#panels;
    for (let index = 0; index * BODY < bodies.length; index++) {
      for (let at = 0; at < BODY; at++) this.#body[at] = bodies[index * BODY + at];
      this.#turnVertices(ownRecords);
      water.fill(ownRecords, this.#body, origin, surface.wake && rests);
      if (surface.wake) this.#addWake(surface, surface.wake.felt);
      this.#sumTriangles(water);
      for (let at = 0; at < ANSWER; at++) {
        into[index * ANSWER + at] = this.#sums[at] * (at < 6 ? water.density : 1);
      }
    }
    return into;
  }

  /** A wake's pressure fades with depth as the hull's pressure on it does, so that no energy is made. */
  #addWake(surface: SummedSurface, felt: number): void {
    const { mesh, records, rests } = this.#panels;
    interpolate(mesh, records, RECORD);
    interpolate(mesh, rests, 2);
    for (let record = 0, at = 0; at < rests.length; record += RECORD, at += 2) {
      const height = felt * wakeHeight(surface, rests[at], rests[at + 1]);
      const depth = Math.max(0, records[record + DEPTH]);
      records[record + HEAD] += height * Math.exp(-this.#shape.wavenumber * depth);
      records[record + DEPTH] += height;
    }
  }

  /** r′ = r + w t + q × t, with t = 2 q × r over the quaternion's squared length. */
  #turnVertices(records: Float64Array): void {
    const { vertices } = this.#shape.mesh;
    const x = this.#body[QUATERNION];
    const y = this.#body[QUATERNION + 1];
    const z = this.#body[QUATERNION + 2];
    const w = this.#body[QUATERNION + 3];
    const scale = 2 / (x * x + y * y + z * z + w * w);
    for (let at = 0, to = 0; at < vertices.length; at += 3, to += RECORD) {
      const tx = scale * (y * vertices[at + 2] - z * vertices[at + 1]);
      const ty = scale * (z * vertices[at] - x * vertices[at + 2]);
      const tz = scale * (x * vertices[at + 1] - y * vertices[at]);
      records[to] = vertices[at] + w * tx + y * tz - z * ty;
      records[to + 1] = vertices[at + 1] + w * ty + z * tx - x * tz;
      records[to + 2] = vertices[at + 2] + w * tz + x * ty - y * tx;
    }
  }

  #sumTriangles(water: HullWater): void {
    const { mesh, records } = this.#panels;
    const { triangles } = mesh;
    const first = RECORD * mesh.count;
    const second = first + RECORD;
    this.#sums.fill(0);
    for (let at = 0; at < triangles.length; at += 3) {
      let wet = 0;
      for (let corner = 0; corner < 3; corner++) {
        if (records[RECORD * triangles[at + corner] + DEPTH] > 0) wet |= 1 << corner;
      }
      if (wet === 0) continue;
      // Corner a is the one that is alone on its side of the surface, if any is.
      const isOneWet = (wet & (wet - 1)) === 0;
      const alone = (isOneWet ? wet : 7 - wet) >> 1;
      const a = RECORD * triangles[at + alone];
      const b = RECORD * triangles[at + ((alone + 1) % 3)];
      const c = RECORD * triangles[at + ((alone + 2) % 3)];
      if (wet === 7) {
        this.#addTriangle(water, a, b, c);
        continue;
      }
      this.#cut(a, b, first);
      this.#cut(a, c, second);
      if (isOneWet) {
        this.#addTriangle(water, a, first, second);
      } else {
        this.#addTriangle(water, first, b, c);
        this.#addTriangle(water, first, c, second);
      }
    }
  }

  /** Makes the record of the point where an edge meets the surface. The pressure there is zero. */
  #cut(a: number, b: number, to: number): void {
    const { records } = this.#panels;
    const part = records[a + DEPTH] / (records[a + DEPTH] - records[b + DEPTH]);
    for (let at = 0; at < RECORD; at++) {
      records[to + at] = records[a + at] + part * (records[b + at] - records[a + at]);
    }
    records[to + HEAD] = 0;
  }

  /** Integrates at the middles of the three edges, which is exact for a linear pressure's torque. */
  #addTriangle(water: HullWater, a: number, b: number, c: number): void {
    const r = this.#panels.records;
    const body = this.#body;
    const sums = this.#sums;
    const { drag, friction, damping } = this.#settings;
    let nx =
      (r[b + 1] - r[a + 1]) * (r[c + 2] - r[a + 2]) - (r[b + 2] - r[a + 2]) * (r[c + 1] - r[a + 1]);
    let ny = (r[b + 2] - r[a + 2]) * (r[c] - r[a]) - (r[b] - r[a]) * (r[c + 2] - r[a + 2]);
    let nz = (r[b] - r[a]) * (r[c + 1] - r[a + 1]) - (r[b + 1] - r[a + 1]) * (r[c] - r[a]);
    const doubleArea = Math.sqrt(nx * nx + ny * ny + nz * nz);
    if (doubleArea === 0) return;
    // The columns of water that the wet faces bound add up to the wet volume.
    sums[6] -= (ny * (r[a + DEPTH] + r[b + DEPTH] + r[c + DEPTH])) / 6;
    const inverse = 1 / doubleArea;
    nx *= inverse;
    ny *= inverse;
    nz *= inverse;
    const share = doubleArea / 6;
    for (let edge = 0; edge < 3; edge++) {
      const from = edge === 0 ? c : a;
      const to = edge === 2 ? c : b;
      const x = (r[from] + r[to]) / 2;
      const y = (r[from + 1] + r[to + 1]) / 2;
      const z = (r[from + 2] + r[to + 2]) / 2;
      let ux = body[VELOCITY] + body[SPIN + 1] * z - body[SPIN + 2] * y;
      let uy = body[VELOCITY + 1] + body[SPIN + 2] * x - body[SPIN] * z;
      let uz = body[VELOCITY + 2] + body[SPIN] * y - body[SPIN + 1] * x;
      ux -= (r[from + FLOW] + r[to + FLOW]) / 2;
      uy -= (r[from + FLOW + 1] + r[to + FLOW + 1]) / 2;
      uz -= (r[from + FLOW + 2] + r[to + FLOW + 2]) / 2;
      const into = ux * nx + uy * ny + uz * nz;
      ux -= into * nx;
      uy -= into * ny;
      uz -= into * nz;
      const pressure = (water.gravity * (r[from + HEAD] + r[to + HEAD])) / 2;
      const push = share * (pressure + into * (damping + (drag * (into + Math.abs(into))) / 4));
      const rub = (share * friction * Math.sqrt(ux * ux + uy * uy + uz * uz)) / 2;
      const fx = -push * nx - rub * ux;
      const fy = -push * ny - rub * uy;
      const fz = -push * nz - rub * uz;
      sums[0] += fx;
      sums[1] += fy;
      sums[2] += fz;
      sums[3] += y * fz - z * fy;
      sums[4] += z * fx - x * fz;
      sums[5] += x * fy - y * fx;
    }
  }
}

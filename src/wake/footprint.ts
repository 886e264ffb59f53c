/**
 * A hull's pressure on a wake's cells. Each wet face adds its depth d over the area that it covers
 * from above: a bottom presses, and a deck under water takes that back. Waves are made less from
 * deeper down, so d counts as (1 − exp(−k d)) / k, where k is the hull's own wavenumber.
 *
 * The faces are summed at points that are fixed in the body, a cell apart or less. A cubic B-spline
 * shares each among its 16 nearest cells, so that a hull that glides makes no ripple at each cell.
 */
import { interpolate, type SlicedMesh } from "../surface/hull/sliced-mesh.js";
import type { Sources } from "./sources.js";

/** A rectangle of the lattice, with a pressure head in m and a share of waterplane for each cell. */
interface Stamp {
  left: number;
  top: number;
  width: number;
  height: number;
  cells: Float64Array;
}

const emptyStamp = (): Stamp => ({
  left: 0,
  top: 0,
  width: 0,
  height: 0,
  cells: new Float64Array(0),
});

export class Footprint {
  readonly #mesh: SlicedMesh;
  readonly #wavenumber: number;
  /** For each of its vertices: the place on the lattice, and the depth. */
  readonly #vertices: Float64Array;
  /** The four cells' weights along x, and then along z. */
  readonly #weights = new Float64Array(8);
  #now = emptyStamp();
  #before = emptyStamp();

  /**
   * @param mesh The hull's, in pieces no longer than a cell.
   * @param wavenumber The hull's own, in rad/m.
   */
  constructor(mesh: SlicedMesh, wavenumber: number) {
    this.#mesh = mesh;
    this.#wavenumber = wavenumber;
    this.#vertices = new Float64Array(3 * mesh.count);
  }

  /** @param vertices For each of the hull's own: its place on the lattice, and its depth under the sea in m. */
  moveTo(vertices: Float64Array): void {
    [this.#now, this.#before] = [this.#before, this.#now];
    this.#frame(vertices);
    this.#vertices.set(vertices);
    interpolate(this.#mesh, this.#vertices, 3);
    const { triangles } = this.#mesh;
    for (let at = 0; at < triangles.length; at += 3) {
      this.#addTriangle(3 * triangles[at], 3 * triangles[at + 1], 3 * triangles[at + 2]);
    }
  }

  /**
   * Adds what the last move changed.
   *
   * @param strength A factor on the pressure.
   * @param foam What a cell gains that lies wholly within the waterline.
   */
  addChange(sources: Sources, strength: number, foam: number): void {
    addStamp(sources, this.#now, strength, foam);
    addStamp(sources, this.#before, -strength, 0);
  }

  /** Makes the present stamp an empty one that the vertices' splines fit in. */
  #frame(vertices: Float64Array): void {
    const stamp = this.#now;
    let [left, right, top, bottom] = [Infinity, -Infinity, Infinity, -Infinity];
    for (let at = 0; at < vertices.length; at += 3) {
      left = Math.min(left, vertices[at]);
      right = Math.max(right, vertices[at]);
      top = Math.min(top, vertices[at + 1]);
      bottom = Math.max(bottom, vertices[at + 1]);
    }
    stamp.left = Math.floor(left) - 1;
    stamp.top = Math.floor(top) - 1;
    stamp.width = Math.floor(right) + 3 - stamp.left;
    stamp.height = Math.floor(bottom) + 3 - stamp.top;
    const length = 2 * stamp.width * stamp.height;
    if (stamp.cells.length < length) stamp.cells = new Float64Array(2 * length);
    stamp.cells.fill(0, 0, length);
  }

  /** Sums a triangle at its middle. */
  #addTriangle(a: number, b: number, c: number): void {
    const vertices = this.#vertices;
    const depth = (vertices[a + 2] + vertices[b + 2] + vertices[c + 2]) / 3;
    // In square cells, and above 0 for a face that looks down.
    const area =
      ((vertices[b] - vertices[a]) * (vertices[c + 1] - vertices[a + 1]) -
        (vertices[b + 1] - vertices[a + 1]) * (vertices[c] - vertices[a])) /
      2;
    if (depth <= 0 || area === 0) return;
    const { left, top, width, cells } = this.#now;
    const weights = this.#weights;
    const pressure = (area * (1 - Math.exp(-this.#wavenumber * depth))) / this.#wavenumber;
    const u = (vertices[a] + vertices[b] + vertices[c]) / 3 - left;
    const v = (vertices[a + 1] + vertices[b + 1] + vertices[c + 1]) / 3 - top;
    const first = (Math.floor(v) - 1) * width + Math.floor(u) - 1;
    weighSpline(weights, 0, u - Math.floor(u));
    weighSpline(weights, 4, v - Math.floor(v));
    for (let j = 0; j < 4; j++) {
      for (let i = 0, at = 2 * (first + j * width); i < 4; i++, at += 2) {
        const weight = weights[i] * weights[4 + j];
        cells[at] += weight * pressure;
        cells[at + 1] += weight * area;
      }
    }
  }
}

/** The cubic B-spline's weights, for a point that is `t` of the way from the second cell to the third. */
function weighSpline(weights: Float64Array, at: number, t: number): void {
  const s = 1 - t;
  weights[at] = (s * s * s) / 6;
  weights[at + 1] = 2 / 3 + t * t * (t / 2 - 1);
  weights[at + 2] = 2 / 3 + s * s * (s / 2 - 1);
  weights[at + 3] = (t * t * t) / 6;
}

function addStamp(sources: Sources, stamp: Stamp, strength: number, foam: number): void {
  const { left, top, width, height, cells } = stamp;
  for (let j = 0, at = 0; j < height; j++) {
    for (let i = 0; i < width; i++, at += 2) {
      if (cells[at] === 0) continue;
      sources.add(left + i, top + j, strength * cells[at], foam * Math.max(0, cells[at + 1]));
    }
  }
}

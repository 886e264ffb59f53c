/**
 * A hull's pressure on a wake's cells. Each wet face adds its depth d over the area that it covers
 * from above: a bottom presses, and a deck under water takes that back. Waves are made less from
 * deeper down, so d counts as (1 − exp(−k d)) / k, where k is the hull's own wavenumber.
 *
 * The faces are summed at points that are fixed in the body, a cell apart or less. A cubic B-spline
 * shares each among its 16 nearest cells, so that a hull that glides makes no ripple at each cell.
 */
import type { HullShape } from "../surface/hull/shape.js";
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
  readonly #shape: HullShape;
  /** Into how many parts each triangle's edges are cut. */
  readonly #cuts: Int32Array;
  /** The four cells' weights along x, and then along z. */
  readonly #weights = new Float64Array(8);
  #now = emptyStamp();
  #before = emptyStamp();

  /** @param cell Its width in m. */
  constructor(shape: HullShape, cell: number) {
    const { vertices, triangles } = shape.mesh;
    this.#shape = shape;
    this.#cuts = new Int32Array(triangles.length / 3).map((_, triangle) => {
      const edges = [0, 1, 2].map((corner) => {
        const [a, b] = [corner, (corner + 1) % 3].map((one) => 3 * triangles[3 * triangle + one]);
        return Math.hypot(...[0, 1, 2].map((axis) => vertices[a + axis] - vertices[b + axis]));
      });
      return Math.ceil(Math.max(...edges) / cell);
    });
  }

  /** @param vertices For each: its place on the lattice, and its depth under the sea in m. */
  moveTo(vertices: Float64Array): void {
    [this.#now, this.#before] = [this.#before, this.#now];
    this.#frame(vertices);
    const { triangles } = this.#shape.mesh;
    for (let at = 0; at < triangles.length; at += 3) {
      const a = 3 * triangles[at];
      const b = 3 * triangles[at + 1];
      const c = 3 * triangles[at + 2];
      if (vertices[a + 2] > 0 || vertices[b + 2] > 0 || vertices[c + 2] > 0) {
        this.#addTriangle(vertices, a, b, c, this.#cuts[at / 3]);
      }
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

  /** Sums a triangle at the middles of the `cuts`² small ones that tile it. */
  #addTriangle(vertices: Float64Array, a: number, b: number, c: number, cuts: number): void {
    const { left, top, width, cells } = this.#now;
    const k = this.#shape.wavenumber;
    const weights = this.#weights;
    const bu = (vertices[b] - vertices[a]) / cuts;
    const bv = (vertices[b + 1] - vertices[a + 1]) / cuts;
    const bd = (vertices[b + 2] - vertices[a + 2]) / cuts;
    const cu = (vertices[c] - vertices[a]) / cuts;
    const cv = (vertices[c + 1] - vertices[a + 1]) / cuts;
    const cd = (vertices[c + 2] - vertices[a + 2]) / cuts;
    // In square cells, and above 0 for a face that looks down.
    const area = (bu * cv - bv * cu) / 2;
    if (area === 0) return;
    for (let row = 0; row < cuts; row++) {
      for (let small = 0; small < 2 * (cuts - row) - 1; small++) {
        const third = (1 + (small & 1)) / 3;
        const s = row + third;
        const t = (small >> 1) + third;
        const depth = vertices[a + 2] + s * bd + t * cd;
        if (depth <= 0) continue;
        const pressure = (area * (1 - Math.exp(-k * depth))) / k;
        const u = vertices[a] - left + s * bu + t * cu;
        const v = vertices[a + 1] - top + s * bv + t * cv;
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

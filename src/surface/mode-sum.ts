/**
 * Some of a cascade's ±k pairs, summed directly at any position. A pair adds 2 Re[H e^(i k·q)]
 * to the height, and the multipliers of `fields.ts` give the rest.
 *
 * Wave vectors lie on a lattice, so e^(i k·q) = e^(i kx qx) e^(i kz qz), and each factor is a
 * power of one phasor. An evaluation costs two sines and two cosines, however many pairs it sums.
 */
import { displacementGain } from "../spectrum/fields.js";
import { type Modes, partnerIndex } from "../spectrum/modes.js";
import { wrapAngle } from "../spectrum/wave-system.js";
import type { MovingWaves, SurfacePoint, Waves } from "./point.js";

/** Where the pairs lie on a cascade's lattice, grouped in rows of one kz. */
class Lattice {
  /** Δk in rad/m. */
  readonly spacing: number;
  /** The signed mode along z of each row that holds a pair, and where its pairs end. */
  readonly rows: Int32Array;
  readonly rowEnds: Int32Array;
  /** For each pair, where `phasors` holds its column. */
  readonly columns: Int32Array;
  /** e^(i kx qx) for the modes −reach to reach, as re, im. */
  readonly phasors: Float64Array;
  readonly reach: number;

  constructor({ size, patchSize }: Modes, cells: Int32Array) {
    const modeX = cells.map((cell) => (cell % size) - size / 2);
    const ends = new Map<number, number>();
    for (const [pair, cell] of cells.entries()) {
      ends.set(Math.floor(cell / size) - size / 2, pair + 1);
    }
    this.spacing = (2 * Math.PI) / patchSize;
    this.rows = Int32Array.from(ends.keys());
    this.rowEnds = Int32Array.from(ends.values());
    this.reach = modeX.reduce((most, mode) => Math.max(most, Math.abs(mode)), 0);
    this.columns = modeX.map((mode) => 2 * (mode + this.reach));
    this.phasors = new Float64Array(2 * (2 * this.reach + 1));
  }

  /** Fills `phasors` for a position in m. */
  moveTo(qx: number): void {
    const { phasors, reach } = this;
    const angle = wrapAngle(this.spacing * qx);
    const stepRe = Math.cos(angle);
    const stepIm = Math.sin(angle);
    let re = 1;
    let im = 0;
    for (let up = 2 * reach, down = up; down >= 0; up += 2, down -= 2) {
      phasors[up] = phasors[down] = re;
      phasors[up + 1] = im;
      phasors[down + 1] = -im;
      const turned = re * stepRe - im * stepIm;
      im = re * stepIm + im * stepRe;
      re = turned;
    }
  }
}

/** One spectrum over a lattice's pairs. */
class LatticeWaves implements Waves {
  /** Four numbers for each pair: 2 H as re and im, kx, and the displacement gain c. */
  readonly terms: Float64Array;
  readonly #lattice: Lattice;

  constructor(lattice: Lattice, terms: Float64Array) {
    this.#lattice = lattice;
    this.terms = terms;
  }

  addTo(point: SurfacePoint, qx: number, qz: number): void {
    this.#lattice.moveTo(qx);
    const { rows, rowEnds, columns, phasors, spacing } = this.#lattice;
    const { terms } = this;
    const angle = wrapAngle(spacing * qz);
    const stepRe = Math.cos(angle);
    const stepIm = Math.sin(angle);
    let rowRe = 1;
    let rowIm = 0;
    for (let row = 0, mode = 0, pair = 0; row < rows.length; row++) {
      for (; mode < rows[row]; mode++) {
        const turned = rowRe * stepRe - rowIm * stepIm;
        rowIm = rowRe * stepIm + rowIm * stepRe;
        rowRe = turned;
      }
      // Along a row, with v = 2 H e^(i kx qx): the sums of v, kx v, c v, c kx v and c kx² v.
      let vRe = 0;
      let vIm = 0;
      let kRe = 0;
      let kIm = 0;
      let cRe = 0;
      let cIm = 0;
      let ckRe = 0;
      let ckIm = 0;
      let ckkRe = 0;
      let ckkIm = 0;
      for (const end = rowEnds[row]; pair < end; pair++) {
        const at = pair << 2;
        const column = columns[pair];
        const kx = terms[at | 2];
        const c = terms[at | 3];
        let re = terms[at] * phasors[column] - terms[at | 1] * phasors[column | 1];
        let im = terms[at] * phasors[column | 1] + terms[at | 1] * phasors[column];
        vRe += re;
        vIm += im;
        kRe += kx * re;
        kIm += kx * im;
        re *= c;
        im *= c;
        cRe += re;
        cIm += im;
        re *= kx;
        im *= kx;
        ckRe += re;
        ckIm += im;
        ckkRe += kx * re;
        ckkIm += kx * im;
      }
      const kz = mode * spacing;
      const shear = kz * (ckRe * rowRe - ckIm * rowIm);
      point.height += vRe * rowRe - vIm * rowIm;
      point.hx -= kRe * rowIm + kIm * rowRe;
      point.hz -= kz * (vRe * rowIm + vIm * rowRe);
      point.dx -= ckRe * rowIm + ckIm * rowRe;
      point.dz -= kz * (cRe * rowIm + cIm * rowRe);
      point.dxx -= ckkRe * rowRe - ckkIm * rowIm;
      point.dzz -= kz * kz * (cRe * rowRe - cIm * rowIm);
      point.dxz -= shear;
      point.dzx -= shear;
    }
  }
}

/** The kept pairs of one cascade. */
export class ModeSum implements MovingWaves {
  readonly shape: LatticeWaves;
  readonly rate: LatticeWaves;
  readonly orbit: LatticeWaves;
  /** Six numbers for each pair: 2 a(k) and 2 conj a(−k), each as re and im, then ω and k·U. */
  readonly #pairs: Float64Array;
  #time = Number.NaN;

  /**
   * @param cells Cells of the upper half-plane, in storage order.
   * @param depth The water's depth in m, which sets the width of the true orbits.
   */
  constructor(modes: Modes, cells: Int32Array, depth: number) {
    const { size, coefficients: a, current } = modes;
    const lattice = new Lattice(modes, cells);
    const trueOrbits = { choppiness: 1, orbitDepth: depth };
    const shape = new Float64Array(4 * cells.length);
    const orbit = new Float64Array(4 * cells.length);
    const pairs = new Float64Array(6 * cells.length);
    for (const [pair, cell] of cells.entries()) {
      const x = cell % size;
      const z = (cell - x) / size;
      const partner = partnerIndex(x, z, size);
      const kx = (x - size / 2) * lattice.spacing;
      const kz = (z - size / 2) * lattice.spacing;
      const k = Math.sqrt(kx * kx + kz * kz);
      shape[4 * pair + 2] = orbit[4 * pair + 2] = kx;
      shape[4 * pair + 3] = displacementGain(k, modes);
      orbit[4 * pair + 3] = displacementGain(k, trueOrbits);
      pairs[6 * pair] = 2 * a[2 * cell];
      pairs[6 * pair + 1] = 2 * a[2 * cell + 1];
      pairs[6 * pair + 2] = 2 * a[2 * partner];
      pairs[6 * pair + 3] = -2 * a[2 * partner + 1];
      pairs[6 * pair + 4] = modes.omega[cell];
      pairs[6 * pair + 5] = kx * current[0] + kz * current[1];
    }
    this.#pairs = pairs;
    this.shape = new LatticeWaves(lattice, shape);
    this.rate = new LatticeWaves(lattice, shape.slice());
    this.orbit = new LatticeWaves(lattice, orbit);
  }

  /** Brings the shape and its motion to a time in s. */
  evolve(time: number): this {
    if (time === this.#time) return this;
    this.#time = time;
    const pairs = this.#pairs;
    const [shape, rate, orbit] = [this.shape.terms, this.rate.terms, this.orbit.terms];
    for (let from = 0, to = 0; from < pairs.length; from += 6, to += 4) {
      const omega = pairs[from + 4];
      const doppler = pairs[from + 5];
      // The wave along k turns by −(ω + k·U) t, and the one against it by +(ω − k·U) t.
      const along = wrapAngle((omega + doppler) * time);
      const against = wrapAngle((omega - doppler) * time);
      let cos = Math.cos(along);
      let sin = Math.sin(along);
      const alongRe = pairs[from] * cos + pairs[from + 1] * sin;
      const alongIm = pairs[from + 1] * cos - pairs[from] * sin;
      if (doppler !== 0) {
        cos = Math.cos(against);
        sin = Math.sin(against);
      }
      const againstRe = pairs[from + 2] * cos - pairs[from + 3] * sin;
      const againstIm = pairs[from + 3] * cos + pairs[from + 2] * sin;
      shape[to] = alongRe + againstRe;
      shape[to + 1] = alongIm + againstIm;
      orbit[to] = omega * (alongIm - againstIm);
      orbit[to + 1] = omega * (againstRe - alongRe);
      rate[to] = orbit[to] + doppler * shape[to + 1];
      rate[to + 1] = orbit[to + 1] - doppler * shape[to];
    }
    return this;
  }
}

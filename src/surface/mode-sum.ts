/**
 * Some of a cascade's ±k pairs, summed directly at any position. A pair adds 2 Re[H e^(i k·q)]
 * to the height, and the multipliers of `fields.ts` give the rest. An evaluation costs two sines
 * and two cosines, however many pairs it sums: `assembly/pairs.ts` shows how.
 */
import { largestMagnitude } from "../oracle/metrics.js";
import { displacementGain } from "../spectrum/fields.js";
import { type Modes, partnerIndex } from "../spectrum/modes.js";
import { wrapAngle } from "../spectrum/wave-system.js";
import type { KeptPairs } from "./kept-pairs.js";
import type { PairKernel } from "./pair-kernel.js";
import { type MovingWaves, SurfacePoint, sumOf, type Waves } from "./point.js";

/** Bytes in each of the kernel's phasors. */
const PHASOR = 32;

/** Where a cascade's pairs lie on its lattice, as the kernel reads it: addresses are in bytes. */
interface Lattice {
  readonly kernel: PairKernel;
  readonly sums: Float64Array;
  readonly sumsAddress: number;
  readonly columns: number;
  readonly rows: number;
  readonly rowCount: number;
  readonly phasors: number;
  readonly reach: number;
  /** Δk in rad/m. */
  readonly spacing: number;
}

function layOut(kernel: PairKernel, { size, patchSize }: Modes, cells: Int32Array): Lattice {
  const modeX = cells.map((cell) => (cell % size) - size / 2);
  const reach = largestMagnitude(modeX);
  const rows: number[] = [];
  for (const cell of cells) {
    const modeZ = Math.floor(cell / size) - size / 2;
    if (rows.at(-2) === modeZ) rows[rows.length - 1]++;
    else rows.push(modeZ, 1);
  }
  const sums = kernel.reals(8);
  const phasors = kernel.reals(4 * (2 * reach + 1)).byteOffset + reach * PHASOR;
  return {
    kernel,
    sums,
    sumsAddress: sums.byteOffset,
    columns: kernel.integers(modeX.map((mode) => phasors + mode * PHASOR)).byteOffset,
    rows: kernel.integers(rows).byteOffset,
    rowCount: rows.length / 2,
    phasors,
    reach,
    spacing: (2 * Math.PI) / patchSize,
  };
}

/** One spectrum over a lattice's pairs. */
class LatticeWaves implements Waves {
  /** Four numbers for each pair: 2 H as re and im, kx, and the displacement gain c. */
  readonly terms: Float64Array;
  readonly #address: number;
  readonly #lattice: Lattice;

  constructor(lattice: Lattice, pairs: number) {
    this.#lattice = lattice;
    this.terms = lattice.kernel.reals(4 * pairs);
    this.#address = this.terms.byteOffset;
  }

  addTo(point: SurfacePoint, qx: number, qz: number): void {
    const { kernel, sums, sumsAddress, columns, rows, rowCount, phasors, reach, spacing } =
      this.#lattice;
    const angleX = wrapAngle(spacing * qx);
    const angleZ = wrapAngle(spacing * qz);
    kernel.sumPairs(
      sumsAddress,
      this.#address,
      columns,
      rows,
      rowCount,
      phasors,
      reach,
      spacing,
      Math.cos(angleX),
      Math.sin(angleX),
      Math.cos(angleZ),
      Math.sin(angleZ),
    );
    point.height += sums[0];
    point.hz += sums[1];
    point.dzz += sums[2];
    point.dz += sums[3];
    point.dxz += sums[4];
    point.dzx += sums[4];
    point.dx += sums[5];
    point.dxx += sums[6];
    point.hx += sums[7];
  }
}

/**
 * The sums of each cascade's kept pairs. They replace any that the kernel held before.
 *
 * @param depth The water's depth in m, which sets the width of the true orbits.
 */
export function modeSums(
  kernel: PairKernel,
  cascades: readonly KeptPairs[],
  depth: number,
): ModeSum[] {
  // Each cascade has seven arrays: 100 bytes for each pair, and under 40 for each column. A
  // changing displacement gain takes one more, of 32 bytes for each pair.
  const bytes = cascades.map(
    ({ modes, cells, change }) =>
      (change?.gainRate ? 132 : 100) * cells.length + 40 * modes.size + 64,
  );
  kernel.reset(
    8 * cascades.length,
    bytes.reduce((sum, part) => sum + part),
  );
  return cascades.map((pairs) => new ModeSum(kernel, pairs, depth));
}

/** Only the horizontal displacement of some waves. */
function displacementOf(waves: Waves): Waves {
  const own = new SurfacePoint();
  return {
    addTo(point, qx, qz) {
      waves.addTo(own.clear(), qx, qz);
      point.dx += own.dx;
      point.dz += own.dz;
    },
  };
}

/** The numbers that `ModeSum` keeps for each pair. */
const PAIR_STRIDE = 10;

/** The kept pairs of one cascade. */
export class ModeSum implements MovingWaves {
  readonly shape: LatticeWaves;
  readonly rate: Waves;
  readonly orbit: LatticeWaves;
  readonly #spectralRate: LatticeWaves;
  /** The product rule's term for a displacement gain that changes: the shape, with dc/dt for c. */
  readonly #widening: LatticeWaves | undefined;
  /**
   * For each pair: 2 a(k) and 2 conj a(−k) as re and im, ω, k·U, the growth of each wave, and the
   * frequency at which the water sees each turn.
   */
  readonly #pairs: Float64Array;
  #time = Number.NaN;

  constructor(kernel: PairKernel, { modes, cells, shares, change }: KeptPairs, depth: number) {
    const { size, coefficients: a, current } = modes;
    const lattice = layOut(kernel, modes, cells);
    const trueOrbits = { choppiness: 1, orbitDepth: depth };
    const gainRate = change?.gainRate;
    this.shape = new LatticeWaves(lattice, cells.length);
    this.#spectralRate = new LatticeWaves(lattice, cells.length);
    this.orbit = new LatticeWaves(lattice, cells.length);
    this.#widening = gainRate && new LatticeWaves(lattice, cells.length);
    const [shape, orbit] = [this.shape.terms, this.orbit.terms];
    const pairs = new Float64Array(PAIR_STRIDE * cells.length);
    for (let pair = 0, at = 0; pair < cells.length; pair++, at += PAIR_STRIDE) {
      const cell = cells[pair];
      const x = cell % size;
      const z = (cell - x) / size;
      const partner = partnerIndex(x, z, size);
      const kx = (x - size / 2) * lattice.spacing;
      const kz = (z - size / 2) * lattice.spacing;
      const k = Math.sqrt(kx * kx + kz * kz);
      const scale = 2 * (shares?.[pair] ?? 1);
      shape[4 * pair + 2] = orbit[4 * pair + 2] = kx;
      shape[4 * pair + 3] = displacementGain(k, modes);
      orbit[4 * pair + 3] = displacementGain(k, trueOrbits);
      if (gainRate) this.#widening?.terms.set([kx, gainRate(k)], 4 * pair + 2);
      pairs[at] = scale * a[2 * cell];
      pairs[at + 1] = scale * a[2 * cell + 1];
      pairs[at + 2] = scale * a[2 * partner];
      pairs[at + 3] = -scale * a[2 * partner + 1];
      pairs[at + 4] = modes.omega[cell];
      pairs[at + 5] = kx * current[0] + kz * current[1];
      pairs[at + 6] = change?.growth(cell) ?? 0;
      pairs[at + 7] = change?.growth(partner) ?? 0;
      pairs[at + 8] = modes.omega[cell] - (change?.turning(cell) ?? 0);
      pairs[at + 9] = modes.omega[cell] - (change?.turning(partner) ?? 0);
    }
    this.#pairs = pairs;
    this.#spectralRate.terms.set(shape);
    this.rate = this.#widening
      ? sumOf([this.#spectralRate, displacementOf(this.#widening)])
      : this.#spectralRate;
  }

  /** Brings the shape and its motion to a time in s. */
  evolve(time: number): this {
    if (time === this.#time) return this;
    this.#time = time;
    const pairs = this.#pairs;
    const [shape, rate, orbit] = [this.shape.terms, this.#spectralRate.terms, this.orbit.terms];
    const widening = this.#widening?.terms;
    for (let from = 0, to = 0; from < pairs.length; from += PAIR_STRIDE, to += 4) {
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
      orbit[to] = pairs[from + 8] * alongIm - pairs[from + 9] * againstIm;
      orbit[to + 1] = pairs[from + 9] * againstRe - pairs[from + 8] * alongRe;
      const grownRe = pairs[from + 6] * alongRe + pairs[from + 7] * againstRe;
      const grownIm = pairs[from + 6] * alongIm + pairs[from + 7] * againstIm;
      rate[to] = orbit[to] + doppler * shape[to + 1] + grownRe;
      rate[to + 1] = orbit[to + 1] - doppler * shape[to] + grownIm;
      if (widening) {
        widening[to] = shape[to];
        widening[to + 1] = shape[to + 1];
      }
    }
    return this;
  }
}

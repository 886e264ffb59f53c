/** One cascade in a block of kernel memory. `assembly/evolve.ts` describes the tables. */

import {
  createKernels,
  type KernelBuild,
  type Kernels,
  REALS,
  type Reals,
  type SimdPrecision,
} from "../fft/simd-kernels.js";
import type { Block } from "../fft/simd-memory.js";
import type { FieldView } from "../ocean/backend.js";
import { displacementGain, FIELD_NAMES, mapFields } from "../spectrum/fields.js";
import type { Modes } from "../spectrum/modes.js";

const VECTOR_BYTES = 16;

/**
 * Amplitudes in m below this are stored as zero. A spectrum's tails pass through the subnormal
 * numbers, on which a processor is about a hundred times slower.
 */
const NEGLIGIBLE = { f32: 2 ** -100, f64: 2 ** -900 } as const;

export class Cascade {
  readonly view: FieldView;
  /** Release it when the cascade is no longer needed. */
  readonly block: Block;
  readonly #precision: SimdPrecision;
  readonly kernels: Kernels;
  readonly #lanes: number;
  readonly #amplitudes: Reals;
  readonly #omegas: Float64Array;
  readonly #gains: Reals;
  #modes: Omit<Modes, "size" | "coefficients"> | undefined;
  /** Whether the fields already show the still water that it holds, so steps can be skipped. */
  #resting = false;

  constructor(build: KernelBuild, size: number) {
    const { precision } = build;
    const { kernels, block } = createKernels("layOutCascade", build, size);
    const { buffer } = block.memory;
    const RealArray = REALS[precision];
    const stride = kernels.planeStride();
    const plane = (index: number) =>
      new RealArray(buffer, kernels.planeAddress(index), size * stride);
    this.view = { size, stride, fields: mapFields((name) => plane(FIELD_NAMES.indexOf(name))) };
    this.block = block;
    this.#precision = precision;
    this.kernels = kernels;
    this.#lanes = VECTOR_BYTES / RealArray.BYTES_PER_ELEMENT;
    this.#amplitudes = new RealArray(buffer, kernels.amplitudesAddress(), 2 * size * size);
    this.#omegas = new Float64Array(buffer, kernels.omegasAddress(), (size * size) / 4);
    this.#gains = new RealArray(buffer, kernels.gainsAddress(), (size * size) / 4);
  }

  load(modes: Modes): void {
    const { size, patchSize, reach, omega, current, choppiness, orbitDepth } = modes;
    // The tables hold only what lies within the reach.
    const last = this.#modes?.reach === reach ? this.#modes : undefined;
    if (omega !== last?.omega) {
      this.#fillQuadrant(
        this.#omegas,
        reach,
        (x, z) => omega[(size / 2 + z) * size + size / 2 + x],
      );
    }
    if (
      patchSize !== last?.patchSize ||
      choppiness !== last.choppiness ||
      orbitDepth !== last.orbitDepth
    ) {
      const spacing = (2 * Math.PI) / patchSize;
      this.kernels.setPatchSize(patchSize);
      this.#fillQuadrant(this.#gains, reach, (x, z) =>
        displacementGain(spacing * Math.sqrt(x * x + z * z), modes),
      );
    }
    this.#fillAmplitudes(modes);
    this.#resting = false;
    this.#modes = { patchSize, reach, omega, current: [...current], choppiness, orbitDepth };
  }

  /** @param forSpline Computes only height, dx and dz, for `spline-grid.ts`. */
  step(time: number, forSpline = false): void {
    if (!this.#modes) throw new Error("Every slot must be loaded before it is stepped.");
    const { reach, current, patchSize } = this.#modes;
    if (this.#resting) return;
    this.#resting = reach === 0;
    this.kernels.step(
      time,
      reach,
      (current[0] * time) / patchSize,
      (current[1] * time) / patchSize,
      forSpline,
    );
  }

  /** Fills a table over the modes with x and z from 0 to the reach, from a value that depends on |k| alone. */
  #fillQuadrant(table: Reals, reach: number, value: (x: number, z: number) => number): void {
    const half = this.view.size / 2;
    const lanes = this.#lanes;
    const start = (z: number) => (z & -lanes) * half + (z % lanes);
    for (let z = 0; z <= reach; z++) {
      for (let x = 0; x <= z; x++) {
        table[start(z) + x * lanes] = table[start(x) + z * lanes] = value(x, z);
      }
    }
  }

  /** P = a(k) + conj a(−k) and Q = −i (a(k) − conj a(−k)), over every strip within the reach. */
  #fillAmplitudes({ size, reach, coefficients: a }: Modes): void {
    const table = this.#amplitudes;
    const lanes = this.#lanes;
    const negligible = NEGLIGIBLE[this.#precision];
    const centre = size / 2;
    const rows = reach - (reach % lanes) + lanes;
    for (let z = 0; z < rows; z++) {
      const lane = z % lanes;
      let at = 4 * ((z - lane) * size + (centre - reach) * lanes) + lane;
      let here = 2 * ((centre + z) * size + centre - reach);
      let there = 2 * ((centre - z) * size + centre + reach);
      for (let x = -reach; x <= reach; x++, at += 4 * lanes, here += 2, there -= 2) {
        const re = a[here];
        const im = a[here + 1];
        const partnerRe = a[there];
        const partnerIm = a[there + 1];
        const extent = Math.abs(re) + Math.abs(im) + Math.abs(partnerRe) + Math.abs(partnerIm);
        const keep = extent < negligible ? 0 : 1;
        table[at] = keep * (re + partnerRe);
        table[at + lanes] = keep * (im - partnerIm);
        table[at + 2 * lanes] = keep * (im + partnerIm);
        table[at + 3 * lanes] = keep * (partnerRe - re);
      }
    }
  }
}

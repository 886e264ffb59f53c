/** The host's side of `assembly/series.ts`: every mode of one cascade, at any position and time. */
import { SERIES_BINARY } from "../../fft/simd-binaries.generated.js";
import { compileKernels } from "../../fft/simd-kernels.js";
import { createMemory, FIRST_ADDRESS } from "../../fft/simd-memory.js";
import { type Check, checkAtMost } from "../../gates/report.js";
import { displacementGain, FIELD_NAMES } from "../../spectrum/fields.js";
import type { Modes } from "../../spectrum/modes.js";
import { bandedCase, denseCase, knownModeCase } from "../../step/gate-cases.js";
import { fieldError, fieldLimit } from "../../step/limits.js";
import { flattened } from "../../step/plane.js";
import { SurfacePoint, type Waves } from "../point.js";

interface Exports {
  evolve(sources: number, cells: number, count: number, time: number): void;
  sum(...addressesAndValues: number[]): void;
}

/** The f32 values in the kernel's records. */
const [SUMS, SOURCE, CELL, AXIS] = [32, 40, 20, 28];
/** Amplitudes in m below this are dropped, since subnormal products are a hundred times slower. */
const NEGLIGIBLE = 1e-20;

let module: WebAssembly.Module | undefined;

export class EveryMode implements Waves {
  /** The greatest reach that it has room for. */
  readonly reach: number;
  readonly #kernel: Exports;
  readonly #singles: Float32Array;
  readonly #doubles: Float64Array;
  readonly #lengths: Int32Array;
  /** Where each table starts, in f32 values. */
  readonly #at: Record<"sums" | "axis" | "cells" | "sources", number>;
  #count = 0;
  #current: Modes["current"] = [0, 0];
  #time = 0;

  constructor(reach: number) {
    const across = (reach >> 2) + 1;
    const most = across * (reach + 1);
    const sums = FIRST_ADDRESS / 4;
    const axis = sums + SUMS;
    const cells = axis + AXIS * across;
    const sources = cells + CELL * most;
    const lengths = sources + SOURCE * most;
    const memory = createMemory(4 * (lengths + reach + 1));
    module ??= compileKernels(SERIES_BINARY);
    this.reach = reach;
    this.#kernel = new WebAssembly.Instance(module, { env: { memory } })
      .exports as unknown as Exports;
    this.#singles = new Float32Array(memory.buffer);
    this.#doubles = new Float64Array(memory.buffer);
    this.#lengths = new Int32Array(memory.buffer, 4 * lengths, reach + 1);
    this.#at = { sums, axis, cells, sources };
  }

  load(modes: Modes): void {
    const { size, reach, coefficients: a, omega } = modes;
    const { axis, cells, sources } = this.#at;
    const singles = this.#singles.fill(0, axis);
    const spacing = (2 * Math.PI) / modes.patchSize;
    const origin = (size * size + size) / 2;
    let count = 0;
    for (let z = 0; z <= reach; z++) {
      const own = axis + AXIS * (z >> 2);
      this.#doubles[own / 2 + (z & 3)] = singles[own + 8 + (z & 3)] = spacing * z;
      let length = 0;
      for (let x = 0; x <= reach; x++) {
        const source = sources + SOURCE * (count + (x >> 2));
        const lane = source + 8 + (x & 3);
        // On an axis, the mirror image is this same pair.
        for (let side = 1; side > (x && z ? -2 : 0); side -= 2) {
          const here = 2 * (origin + z * size + side * x);
          const there = 4 * origin - here;
          if (Math.hypot(a[here], a[here + 1], a[there], a[there + 1]) < NEGLIGIBLE) continue;
          // What cos ωt and sin ωt multiply in Re H, and then in Im H.
          const parts = [
            a[here] + a[there],
            a[here + 1] + a[there + 1],
            a[here + 1] - a[there + 1],
            a[there] - a[here],
          ];
          for (let part = 0; part < 4; part++) {
            singles[lane + 4 * part] += 2 * parts[part];
            singles[lane + 4 * part + 16] += 2 * side * parts[part];
          }
          this.#doubles[source / 2 + (x & 3)] = omega[here / 2];
          const gain = displacementGain(spacing * Math.sqrt(x * x + z * z), modes);
          singles[cells + CELL * (count + (x >> 2)) + 16 + (x & 3)] = gain;
          length = (x >> 2) + 1;
        }
      }
      this.#lengths[z] = length;
      count += length;
    }
    this.#count = count;
    this.#current = modes.current;
  }

  /** Brings the waves to a time in s. */
  evolve(time: number): this {
    this.#time = time;
    this.#kernel.evolve(4 * this.#at.sources, 4 * this.#at.cells, this.#count, time);
    return this;
  }

  addTo(point: SurfacePoint, qx: number, qz: number): void {
    const { sums, cells, axis } = this.#at;
    const { byteOffset, length } = this.#lengths;
    // A current carries the whole cascade along.
    const x = qx - this.#current[0] * this.#time;
    const z = qz - this.#current[1] * this.#time;
    this.#kernel.sum(4 * sums, 4 * cells, byteOffset, length, 4 * axis, x, z);
    point.height += this.#total(0);
    point.hx -= this.#total(1);
    point.hz -= this.#total(2);
    point.dx -= this.#total(3);
    point.dz -= this.#total(4);
    point.dxx -= this.#total(5);
    point.dzz -= this.#total(6);
    point.dxz -= this.#total(7);
    point.dzx -= this.#total(7);
  }

  #total(field: number): number {
    const [singles, at] = [this.#singles, this.#at.sums + 4 * field];
    return singles[at] + singles[at + 1] + singles[at + 2] + singles[at + 3];
  }
}

/** The gate: the backends' own cases at 16², held to their limit at every cell of every field. */
export function checkEveryMode(
  waves: Pick<EveryMode, "load" | "evolve" | "addTo"> = new EveryMode(7),
): Check[] {
  const size = 16;
  return [knownModeCase(), denseCase([size]), bandedCase([size])].flatMap(
    ({ name, time, forSlot }) => {
      const { modes, fields, scale } = forSlot(0, size);
      waves.load(modes);
      waves.evolve(time(0));
      const points = Array.from({ length: size * size }, (_, cell) => {
        const point = new SurfacePoint();
        const spacing = modes.patchSize / size;
        waves.addTo(point, spacing * (cell % size), spacing * Math.floor(cell / size));
        return point;
      });
      return FIELD_NAMES.map((field) => {
        const { relativeL2 } = fieldError(
          flattened(fields[field], size),
          points.map((point) => point[field]),
          scale,
        );
        return checkAtMost(
          `series ${field}`,
          relativeL2,
          fieldLimit("f32", modes, 0),
          `the ${name} case`,
        );
      });
    },
  );
}

/** A cascade's modes, laid out as the column pass reads them. */
import { largestMagnitude } from "../../oracle/metrics.js";
import { displacementGain } from "../../spectrum/fields.js";
import type { Modes } from "../../spectrum/modes.js";
import { frequencyUnit, writeFrequency } from "./phase.js";

const WAVE_WORDS = 3;

/** Packing turns rows into columns. This many rows fill two cache lines of a column at each visit. */
const ROWS_AT_ONCE = 8;

/** The room that one cascade's coefficients may need. */
export function coefficientBytes(size: number): number {
  return 16 * size * (size / 2);
}

export function waveBytes(size: number): number {
  return 4 * WAVE_WORDS * (size / 2) ** 2;
}

/**
 * Writes a(k) and a(−k) for mx from 0 to `reach`, and within that for mz from −reach to reach.
 *
 * @returns How many numbers were written.
 */
export function packCoefficients(modes: Modes, packed: Float32Array): number {
  const { size, reach, coefficients } = modes;
  for (let first = -reach; first <= reach; first += ROWS_AT_ONCE) {
    packRows(packed, coefficients, size, reach, first);
  }
  return 4 * (reach + 1) * (2 * reach + 1);
}

function packRows(
  packed: Float32Array,
  coefficients: Float64Array,
  size: number,
  reach: number,
  first: number,
): void {
  const origin = size * size + size;
  const column = 4 * (2 * reach + 1);
  const last = Math.min(first + ROWS_AT_ONCE - 1, reach);
  for (let mx = 0; mx <= reach; mx++) {
    for (let mz = first, at = mx * column + 4 * (first + reach); mz <= last; mz++, at += 4) {
      const offset = 2 * (mz * size + mx);
      packed[at] = coefficients[origin + offset];
      packed[at + 1] = coefficients[origin + offset + 1];
      packed[at + 2] = coefficients[origin - offset];
      packed[at + 3] = coefficients[origin - offset + 1];
    }
  }
}

export type WaveSource = Pick<Modes, "size" | "reach" | "omega" | "patchSize" | "orbitDepth">;

/** Whether the table of waves that was packed for some modes serves others. */
export function coversWaves(packed: WaveSource, wanted: WaveSource): boolean {
  const { omega, patchSize, orbitDepth, reach } = wanted;
  const isSame = packed.omega === omega && packed.patchSize === patchSize;
  return isSame && packed.orbitDepth === orbitDepth && packed.reach >= reach;
}

/**
 * The frequency and the gain g of each mode within reach, by mx and then by mz, which has room up to
 * N/2 − 1. They depend on |k| alone, so one quadrant serves all four, and is its own transpose.
 */
export function packWaves({ size, reach, omega, patchSize, orbitDepth }: WaveSource) {
  const half = size / 2;
  /** The octant's frequencies at one mx, by mz. */
  const octantRow = (mx: number) => omega.subarray((half + mx) * size + half).subarray(0, mx + 1);
  let highest = 0;
  for (let mx = 0; mx < half; mx++) highest = Math.max(highest, largestMagnitude(octantRow(mx)));
  if (!Number.isFinite(highest))
    throw new RangeError(`modes.omega must be finite, got ${highest}.`);

  const unit = frequencyUnit(highest);
  const spacing = (2 * Math.PI) / patchSize;
  const orbits = { choppiness: spacing, orbitDepth };
  const words = new Uint32Array(WAVE_WORDS * half * (reach + 1));
  const floats = new Float32Array(words.buffer);
  // V8 compiles a function that is called often much sooner than one long loop.
  const packRow = (mx: number, frequencies: Float64Array) => {
    for (let mz = 0; mz <= mx; mz++) {
      const at = WAVE_WORDS * (mx * half + mz);
      const transposed = WAVE_WORDS * (mz * half + mx);
      writeFrequency(words, at, frequencies[mz], unit);
      floats[at + 2] = displacementGain(spacing * Math.sqrt(mx * mx + mz * mz), orbits);
      for (let word = 0; word < WAVE_WORDS; word++) words[transposed + word] = words[at + word];
    }
  };
  for (let mx = 0; mx <= reach; mx++) packRow(mx, octantRow(mx));
  return { words, unit };
}

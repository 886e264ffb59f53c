/** What is still wrong with an answer once the known faults are allowed for, and where. */
import { storedCells } from "../../fft/layout.js";
import { cellCount, type Shape } from "../../fft/shape.js";
import { PEAK_FACTOR } from "../../gates/tolerances.js";
import { difference, largestModulus, norm, ratio } from "../../oracle/metrics.js";
import { readConjugation, type Setup } from "../setup.js";

/** An answer's error on its finite cells. */
export interface Residual {
  /** Zero where the answer is not finite. */
  readonly error: Float64Array;
  /** How many cells are finite. */
  readonly cells: number;
  /** The RMS of the right answer on those cells. */
  readonly fieldRms: number;
  readonly relativeL2: number;
  /** The worst cell's error over `fieldRms`. */
  readonly peak: number;
}

export function measureResidual(expected: Float64Array, actual: Float64Array): Residual {
  const error = difference(expected, actual);
  let cells = 0;
  for (let at = 0; at < error.length; at += 2) {
    if (Number.isFinite(error[at]) && Number.isFinite(error[at + 1])) cells++;
    else error[at] = error[at + 1] = 0;
  }
  let squares = 0;
  let known = 0;
  for (const value of expected) {
    if (!Number.isFinite(value)) continue;
    squares += value * value;
    known += 0.5;
  }
  const fieldRms = Math.sqrt(ratio(squares, known));
  const relativeL2 = ratio(norm(error), fieldRms * Math.sqrt(cells));
  return { error, cells, fieldRms, relativeL2, peak: ratio(largestModulus(error), fieldRms) };
}

/** The smallest ε that passes both the L2 gate and the peak gate. */
export function severity({ relativeL2, peak }: Pick<Residual, "relativeL2" | "peak">): number {
  return Math.max(relativeL2, peak / PEAK_FACTOR);
}

/** The absolute error that the peak gate allows in one cell of these values. */
export function cellLimitOf(values: Float64Array, { shape, limit }: Setup): number {
  return (PEAK_FACTOR * limit * norm(values)) / Math.sqrt(cellCount(shape));
}

const gcd = (a: number, b: number): number => (b === 0 ? a : gcd(b, a % b));

/** Up to `most` wanted cells, as z·width + x, scattered over those that the output stores. */
export function sampleCells(setup: Setup, most: number, isWanted: (cell: number) => boolean) {
  const stored = storedCells(setup.shape, setup.convention.output);
  const count = cellCount(stored);
  // A stride near the golden section scatters best. With no common factor, it visits each cell once.
  let stride = Math.round(0.618 * count);
  while (gcd(stride, count) > 1) stride++;
  const cells: number[] = [];
  for (let step = 0, at = 0; step < count && cells.length < most; step++) {
    const cell = Math.floor(at / stored.width) * setup.shape.width + (at % stored.width);
    if (isWanted(cell)) cells.push(cell);
    at = (at + stride) % count;
  }
  return cells;
}

/** Runs of indices, each from its first to its last. */
export type Ranges = readonly (readonly [first: number, last: number])[];

function toRanges(flags: Uint8Array): Ranges {
  const ranges: [number, number][] = [];
  flags.forEach((flag, index) => {
    if (flag && flags[index - 1]) ranges[ranges.length - 1][1] = index;
    else if (flag) ranges.push([index, index]);
  });
  return ranges;
}

/** Where an answer is wrong. */
export interface Location {
  /** The worst cell, with values as [re, im]. */
  readonly cell: {
    readonly x: number;
    readonly z: number;
    readonly expected: readonly number[];
    readonly actual: readonly number[];
  };
  /** The values of z that hold a wrong cell. */
  readonly rows: Ranges;
  /** The values of x that hold a wrong cell. */
  readonly columns: Ranges;
  readonly wrongCells: number;
  /** How many of the wrong cells are exactly zero. */
  readonly zeroCells: number;
}

/** How wrong the cell that starts at an offset is: 0 when it is right. */
type Badness = (at: number) => number;

/** `locateCells` for an output that may store only some columns, or hold its cells' conjugates. */
export function locate(
  expected: Float64Array,
  actual: Float64Array,
  setup: Setup,
  badness: Badness,
): Location {
  const { shape, convention } = setup;
  const { width } = storedCells(shape, convention.output);
  return locateCells(expected, actual, shape, badness, width, readConjugation(setup));
}

/**
 * Finds an answer's wrong cells.
 *
 * @param width How many columns are judged.
 * @param conjugate −1 to report the conjugates of the worst cell's values.
 */
export function locateCells(
  expected: Float64Array,
  actual: Float64Array,
  shape: Shape,
  badness: Badness,
  width = shape.width,
  conjugate = 1,
): Location {
  const rows = new Uint8Array(shape.height);
  const columns = new Uint8Array(width);
  let [worst, worstBadness, wrongCells, zeroCells] = [0, 0, 0, 0];
  for (let z = 0; z < rows.length; z++) {
    for (let x = 0; x < columns.length; x++) {
      const cell = z * shape.width + x;
      const bad = badness(2 * cell);
      if (bad === 0) continue;
      if (bad > worstBadness) [worst, worstBadness] = [cell, bad];
      rows[z] = columns[x] = 1;
      wrongCells++;
      if (actual[2 * cell] === 0 && actual[2 * cell + 1] === 0) zeroCells++;
    }
  }
  // Adding 0 turns −0 into 0, as JSON would.
  const pair = (field: Float64Array) => [
    field[2 * worst] + 0,
    conjugate * field[2 * worst + 1] + 0,
  ];
  const [x, z] = [worst % shape.width, Math.floor(worst / shape.width)];
  const cell = { x, z, expected: pair(expected), actual: pair(actual) };
  return { cell, rows: toRanges(rows), columns: toRanges(columns), wrongCells, zeroCells };
}

/** Locates the cells over the peak gate or, if there are none, those that break the L2 gate. */
export function locateResidual(
  expected: Float64Array,
  actual: Float64Array,
  setup: Setup,
  { error, fieldRms, peak }: Residual,
): Location {
  const { limit } = setup;
  const floor = fieldRms * limit * (peak > PEAK_FACTOR * limit ? PEAK_FACTOR : 1);
  return locate(expected, actual, setup, (at) => {
    const square = error[at] ** 2 + error[at + 1] ** 2;
    return square > floor * floor ? square : 0;
  });
}

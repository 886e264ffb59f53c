/**
 * The f64 transform for all that `createOcean` reaches, such as a backend's gate. It stands in for
 * fft.js, which would add 1 kB to every page. A test holds it to fft.js, the gate checks it by
 * direct sums, and it shares no code with the backends' kernels.
 */
import { type LineTransform, zeros } from "./lines.js";

/** One radix-4 pass of Stockham's algorithm, on `stride` / 2 transforms that are interleaved. */
function pass(from: number[], to: number[], turns: number[], stride: number): void {
  const quarter = from.length >> 2;
  for (let at = 0; at < quarter; at += 2) {
    const turn = at & -stride;
    const sumRe = from[at] + from[at + 2 * quarter];
    const sumIm = from[at + 1] + from[at + 2 * quarter + 1];
    const gapRe = from[at] - from[at + 2 * quarter];
    const gapIm = from[at + 1] - from[at + 2 * quarter + 1];
    const oddSumRe = from[at + quarter] + from[at + 3 * quarter];
    const oddSumIm = from[at + quarter + 1] + from[at + 3 * quarter + 1];
    const oddGapRe = from[at + quarter] - from[at + 3 * quarter];
    const oddGapIm = from[at + quarter + 1] - from[at + 3 * quarter + 1];
    const first = at + 3 * turn;
    to[first] = sumRe + oddSumRe;
    to[first + 1] = sumIm + oddSumIm;
    store(to, first + stride, gapRe + oddGapIm, gapIm - oddGapRe, turns, turn);
    store(to, first + 2 * stride, sumRe - oddSumRe, sumIm - oddSumIm, turns, 2 * turn);
    store(to, first + 3 * stride, gapRe - oddGapIm, gapIm + oddGapRe, turns, 3 * turn);
  }
}

/** Stores re + i im, turned back by one of the `turns`. */
function store(
  to: number[],
  at: number,
  re: number,
  im: number,
  turns: number[],
  turn: number,
): void {
  to[at] = re * turns[turn] + im * turns[turn + 1];
  to[at + 1] = im * turns[turn] - re * turns[turn + 1];
}

/** For a power of two. */
export function stockhamLine(length: number): LineTransform {
  const turns = zeros(length);
  for (let at = 0; at < 2 * length; at += 2) {
    turns[at] = Math.cos((Math.PI * at) / length);
    turns[at + 1] = Math.sin((Math.PI * at) / length);
  }
  const spare = zeros(length);
  return (line) => stockham(line, spare, turns, 2);
}

/** The passes from one stride on. An odd power of two ends in one of radix 2. */
function stockham(from: number[], to: number[], turns: number[], stride: number): number[] {
  if (stride > from.length / 2) return from;
  if (stride < from.length / 2) pass(from, to, turns, stride);
  else {
    for (let at = 0; at < stride; at++) {
      to[at] = from[at] + from[at + stride];
      to[at + stride] = from[at] - from[at + stride];
    }
  }
  return stockham(to, from, turns, 4 * stride);
}

/** The transform of `port.ts`, where `size` is a power of two. The spectrum is left as it is. */
export function gridTransform(
  spectrum: ArrayLike<number>,
  size: number,
  transform: InPlaceTransform = transformInPlace,
): Float64Array {
  const grid = new Float64Array(spectrum);
  transform(grid, size, 2 * size, size);
  return grid;
}

/**
 * The same in place, on rows that are `down` numbers apart.
 *
 * @param reach Columns further than this from mode 0 hold only zeros.
 */
export type InPlaceTransform = (
  grid: Float64Array,
  size: number,
  down: number,
  reach: number,
) => void;

export function transformInPlace(grid: Float64Array, size: number, down: number, reach: number) {
  const transform = stockhamLine(size);
  const line = zeros(size);
  for (let x = 0; x < size; x++) {
    if (Math.abs(x - size / 2) <= reach) transformCells(grid, 2 * x, down, line, transform);
  }
  for (let z = 0; z < size; z++) transformCells(grid, z * down, 2, line, transform);
}

/** Transforms one row or column, whose cells are `step` numbers apart. */
function transformCells(
  grid: Float64Array,
  first: number,
  step: number,
  line: number[],
  transform: LineTransform,
): void {
  const half = line.length >> 1;
  // The forward transform has the negative exponent and no scale, so mode n goes in at −n. Each
  // turn takes a cell from both halves, since V8 checks each array afresh on every turn.
  const gap = (half >> 1) * step;
  for (let index = 0, at = first; index < half; index += 2, at += step) {
    const lowRe = grid[at];
    const lowIm = grid[at + 1];
    const highRe = grid[at + gap];
    const highIm = grid[at + gap + 1];
    const slot = (2 * half - index) & (2 * half - 1);
    line[half - index] = lowRe;
    line[half - index + 1] = lowIm;
    line[slot] = highRe;
    line[slot + 1] = highIm;
  }
  const result = transform(line);
  for (let index = 0, at = first; index < half; index += 2, at += step) {
    grid[at] = result[index];
    grid[at + 1] = result[index + 1];
    grid[at + gap] = result[index + half];
    grid[at + gap + 1] = result[index + half + 1];
  }
}

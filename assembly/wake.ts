/**
 * A wake's step, as `src/wake/step.ts` states it, in f32.
 *
 * The one transform takes a centred spectrum to a field. Given s·conj(ζ) it makes s·conj(T ζ), where
 * s is (−1)^(column + row). So the grid holds s·conj(ζ) between steps, and no pass only reorders.
 */
import {
  add,
  ENTRY,
  loadSplat,
  max,
  min,
  mul,
  productIm,
  productRe,
  REAL,
  splat,
  storeEntry,
  sub,
  unzipIm,
  unzipRe,
  VECTOR,
  zipHigh,
  zipLow,
} from "./lanes";
import { allocate, laidOut, padded } from "./memory";
import { planStrips, size } from "./plan";
import { planRows } from "./rows";
import { gridAddress, gridStride, layOutTransform, transform } from "./transform";
import { cosLanes, sinLanes } from "./turns";

export { gridAddress, gridStride };

/** For each |nz| from 0 to N/2, entries for |nx| from 0 to N/2 + 3: ω / 2π in one vector, and γ in the other. */
export let modes = 0;
export let edges = 0;
export let sources = 0;
/**
 * Planes of reals, each with the plane that it replaced. A row is `planeRow` bytes from the next,
 * and has a copy of its last cell before it and of its first cell after it.
 */
export let heights = 0;
export let oldHeights = 0;
export let foam = 0;
let oldFoam = 0;
export let planeRow = 0;

/** Lays out a wake of one size, from an address on. Returns the bytes that it takes. */
export function layOutWake(length: i32, start: i32): i32 {
  layOutTransform(length, start);
  planeRow = padded(size * REAL);
  modes = allocate((size / 2 + 1) * (size * REAL + ENTRY));
  edges = allocate(4 * size * REAL);
  sources = allocate(2 * size * size * REAL);
  heights = allocate(size * planeRow) + VECTOR;
  oldHeights = allocate(size * planeRow) + VECTOR;
  foam = allocate(size * planeRow) + VECTOR;
  oldFoam = allocate(size * planeRow) + VECTOR;
  return laidOut();
}

export function planWake(): void {
  planStrips();
  planRows();
}

/** s, for four cells of a row. */
// @inline
function checkerboard(row: i32): v128 {
  return mul(f32x4(1, -1, 1, -1), splat(row & 1 ? -1 : 1));
}

/** Rounds away all under 1e-16. Left to decay into subnormal numbers, a step would take far longer. */
// @inline
function flush(value: v128): v128 {
  return sub(add(value, splat(1e-9)), splat(1e-9));
}

/** Replaces four cells by their conjugates times a factor. */
// @inline
function turnCells(cells: i32, factorRe: v128, factorIm: v128): void {
  const re = unzipRe(cells);
  const im = f32x4.neg(unzipIm(cells));
  const turnedRe = productRe(re, im, factorRe, factorIm);
  const turnedIm = productIm(re, im, factorRe, factorIm);
  storeEntry(cells, zipLow(turnedRe, turnedIm), zipHigh(turnedRe, turnedIm));
}

/** The factors of four modes from −nx − 4 to −nx − 1, given those from nx on and from nx + 4 on. */
// @inline
function mirrored(inner: v128, outer: v128): v128 {
  return f32x4.shuffle(inner, outer, 4, 3, 2, 1);
}

/** Turns and damps each mode, and divides by N². The four modes at ±nx and ±nz share a factor. */
function turnModes(dt: f64): void {
  const rowBytes = gridStride() * REAL;
  const halfRow = size * REAL;
  const centre = gridAddress() + (size / 2) * rowBytes + halfRow;
  let entry = modes;
  for (let nz = 0; nz <= size / 2; nz++) {
    const scale = mul(checkerboard(nz), splat(1 / f64(size * size)));
    const hasMirror = nz > 0 && nz < size / 2;
    const below = centre - nz * rowBytes;
    const above = centre + nz * rowBytes;
    let innerRe = splat(0);
    let innerIm = splat(0);
    for (let column = 0; column <= halfRow; column += ENTRY, entry += ENTRY) {
      const whole = mul(v128.load(entry), splat(-dt));
      const turns = sub(whole, f32x4.nearest(whole));
      const gain = f32x4.div(scale, add(splat(1), mul(v128.load(entry, VECTOR), splat(dt))));
      const re = mul(gain, cosLanes(turns));
      const im = mul(gain, sinLanes(turns));
      if (column < halfRow) {
        turnCells(below + column, re, im);
        if (hasMirror) turnCells(above + column, re, im);
      }
      if (column > 0) {
        const leftRe = mirrored(innerRe, re);
        const leftIm = mirrored(innerIm, im);
        turnCells(below - column, leftRe, leftIm);
        if (hasMirror) turnCells(above - column, leftRe, leftIm);
      }
      innerRe = re;
      innerIm = im;
    }
  }
}

// @inline
function wrapRow(row: i32): void {
  store<f32>(row - REAL, load<f32>(row + (size - 1) * REAL));
  store<f32>(row + size * REAL, load<f32>(row));
}

/** Adds the sources to ζ, absorbs it at the edges, and writes the heights. */
function disturb(): void {
  const width = size * REAL;
  for (let z = 0; z < size; z++) {
    const cells = gridAddress() + z * gridStride() * REAL;
    const pressures = sources + 2 * z * width;
    const row = heights + z * planeRow;
    const sign = checkerboard(z);
    const rowAbsorb = loadSplat(edges, size + z);
    const rowFade = loadSplat(edges, 3 * size + z);
    let x = 0;
    do {
      const at = cells + 2 * x;
      const absorb = mul(rowAbsorb, v128.load(edges + x));
      const w = flush(mul(absorb, add(unzipRe(at), unzipRe(pressures + 2 * x))));
      const re = mul(sign, w);
      const im = mul(f32x4.neg(sign), flush(mul(absorb, unzipIm(at))));
      storeEntry(at, zipLow(re, im), zipHigh(re, im));
      v128.store(row + x, mul(w, mul(rowFade, v128.load(edges + 2 * width + x))));
      x += VECTOR;
    } while (x < width);
    wrapRow(row);
  }
}

export function stepWaves(dt: f64): void {
  const spare = oldHeights;
  oldHeights = heights;
  heights = spare;
  transform();
  turnModes(dt);
  transform();
  disturb();
}

/** @param cell Its width in m. */
export function stepFoam(kept: f64, spread: f64, gain: f64, onset: f64, cell: f64): void {
  const spare = oldFoam;
  oldFoam = foam;
  foam = spare;
  const width = size * REAL;
  const own = splat(kept * (1 - 4 * spread));
  const shared = splat(kept * spread);
  // Both are scaled for the rise over two cells, in place of the slope.
  const riseGain = splat(gain / (4 * cell * cell));
  const riseOnset = splat(onset * 4 * cell * cell);
  for (let z = 0; z < size; z++) {
    const before = (((z - 1) & (size - 1)) - z) * planeRow;
    const after = (((z + 1) & (size - 1)) - z) * planeRow;
    const stirred = sources + 2 * z * width;
    const rowAbsorb = loadSplat(edges, size + z);
    const heightRow = heights + z * planeRow;
    const oldRow = oldFoam + z * planeRow;
    const row = foam + z * planeRow;
    let x = 0;
    do {
      const height = heightRow + x;
      const old = oldRow + x;
      const riseX = sub(v128.load(height + REAL), v128.load(height - REAL));
      const riseZ = sub(v128.load(height + after), v128.load(height + before));
      const excess = max(splat(0), sub(add(mul(riseX, riseX), mul(riseZ, riseZ)), riseOnset));
      const beside = add(v128.load(old - REAL), v128.load(old + REAL));
      const around = add(beside, add(v128.load(old + before), v128.load(old + after)));
      const left = add(mul(own, v128.load(old)), mul(shared, around));
      const made = add(unzipIm(stirred + 2 * x), mul(riseGain, excess));
      const absorb = mul(rowAbsorb, v128.load(edges + x));
      v128.store(row + x, min(splat(1), flush(mul(absorb, add(left, made)))));
      x += VECTOR;
    } while (x < width);
    wrapRow(row);
  }
}

/**
 * A cascade's modes, and their evolution under a uniform current U:
 *
 *     H(k, t) = e^(−i k·U t) [ a(k) e^(−iωt) + conj(a(−k)) e^(+iωt) ]
 *
 * Storage is centred: cell (x, z) has index z·N + x and wave vector (2π/L)·(x − N/2, z − N/2).
 */
import { copyWith } from "./copy-with.js";

/** The values that N may take. */
export const GRID_SIZES: readonly number[] = [8, 16, 32, 64, 128, 256, 512, 1024, 2048];

/** Everything that fixes one cascade's fields at every time. */
export interface Modes {
  /** N, the cells along each axis: a power of two from 8 to 2048. */
  readonly size: number;
  /** L in m: the fields repeat at this distance. */
  readonly patchSize: number;
  /**
   * a(k) in m, as N² pairs of re, im. Zero at k = 0, on the two Nyquist lines (row 0 and
   * column 0), and wherever a signed mode exceeds `reach`.
   */
  readonly coefficients: Float64Array;
  /** No coefficient lies further than this many cells from k = 0 along either axis. Under N/2. */
  readonly reach: number;
  /**
   * ω(k) in rad/s, N² values. It depends on |k| alone, and the array is never changed: a backend
   * that is given the same array again may keep what it derived from it.
   */
  readonly omega: Float64Array;
  /** U in m/s, along x and z. */
  readonly current: readonly [number, number];
  /** χ, the gain on horizontal displacement. Positive values sharpen crests. */
  readonly choppiness: number;
  /** Displacement is widened by coth(k · orbitDepth), in m; `Infinity` leaves it as it is. */
  readonly orbitDepth: number;
}

type Defaulted = "current" | "orbitDepth";

/** It fixes the order of the keys, and NaN tells V8 that a number need not be whole. */
const BLANK = {
  size: 0,
  patchSize: NaN,
  coefficients: [],
  reach: 0,
  omega: [],
  current: [],
  choppiness: NaN,
  orbitDepth: Infinity,
};

/**
 * Modes of the one hidden class that `copyWith` keeps. By default there is no current, and orbits
 * are those of deep water.
 */
export const makeModes = (parts: Omit<Modes, Defaulted> & Partial<Modes>) =>
  copyWith<object>(BLANK, { current: [0, 0], ...parts }) as Modes;

/** Modes that hold no waves. */
export const stillWater = (size: number, choppiness: number) =>
  makeModes({
    size,
    patchSize: size,
    coefficients: new Float64Array(2 * size * size),
    reach: 0,
    omega: new Float64Array(size * size),
    choppiness,
  });

/** Index of the cell that holds −k. On a Nyquist line −k wraps round to that same line. */
export function partnerIndex(x: number, z: number, size: number): number {
  return (z === 0 ? 0 : size - z) * size + (x === 0 ? 0 : size - x);
}

/**
 * The height spectrum H(k, t) in m, as N² pairs of re, im. This is the plain f64 statement of
 * the formula, which every backend is held to.
 *
 * @param time t in s.
 */
export function heightSpectrum(modes: Modes, time: number): Float64Array {
  const height = new Float64Array(2 * modes.size ** 2);
  Array.from(heightRows(height, modes, time));
  return height;
}

/**
 * For a table of ω: the last ωt, and its cosine and sine, for one quadrant. Eight mirror images
 * share them, and the gate asks for the same time after every change of wind.
 */
const lastTurns = new WeakMap<Float64Array, Float64Array>();

/** Writes `heightSpectrum` times a gain into an array of zeros. It yields each z once rows ±z are written. */
export function* heightRows(
  height: Float64Array,
  modes: Modes,
  time: number,
  gain = 1,
): Generator<number> {
  const { size, reach, current } = modes;
  // e^(−i k·U t) is a factor along x times a factor along z.
  const drift = (-2 * Math.PI * time) / modes.patchSize;
  const drifts = [phasors(size, drift * current[0], gain), phasors(size, drift * current[1], 1)];
  const turns = lastTurns.get(modes.omega) ?? new Float64Array((3 * size * size) / 4);
  lastTurns.set(modes.omega, turns);
  for (let z = 0; z <= reach; yield z++) evolveRow(height, modes, time, z, drifts, turns);
}

/** Writes one row, and the row of its partners. */
function evolveRow(
  height: Float64Array,
  { size, reach, coefficients: a, omega }: Modes,
  time: number,
  modeZ: number,
  [alongX, alongZ]: Float64Array[],
  turns: Float64Array,
): void {
  const centre = size >> 1;
  const z = centre + modeZ;
  const [cosZ, sinZ] = [alongZ[2 * z], alongZ[2 * z + 1]];
  const [partnerCosZ, partnerSinZ] = [alongZ[2 * (size - z)], alongZ[2 * (size - z) + 1]];
  for (let x = centre - reach; x <= centre + reach; x++) {
    const here = 2 * (z * size + x);
    const there = 2 * ((size - z) * size + size - x);
    const re = a[here];
    const im = a[here + 1];
    const partnerRe = a[there];
    const partnerIm = a[there + 1];
    if (re === 0 && im === 0 && partnerRe === 0 && partnerIm === 0) continue;
    const turn = 3 * (modeZ * centre + Math.abs(x - centre));
    const frequency = omega[here >> 1];
    const angle = frequency * time;
    if (turns[turn] !== angle || angle === 0) {
      const transposed = 3 * (Math.abs(x - centre) * centre + modeZ);
      turns[turn] = turns[transposed] = angle;
      turns[turn + 1] = turns[transposed + 1] = Math.cos(angle);
      turns[turn + 2] = turns[transposed + 2] = Math.sin(angle);
    }
    let cos = turns[turn + 1];
    let sin = turns[turn + 2];
    let stillRe = (re + partnerRe) * cos + (im + partnerIm) * sin;
    let stillIm = (im - partnerIm) * cos - (re - partnerRe) * sin;
    storeCarried(height, here, stillRe, stillIm, alongX, 2 * x, cosZ, sinZ);
    // The same at −k, by its own ω, so that a table which is not even shows.
    if (omega[there >> 1] !== frequency) {
      cos = Math.cos(omega[there >> 1] * time);
      sin = Math.sin(omega[there >> 1] * time);
    }
    stillRe = (partnerRe + re) * cos + (partnerIm + im) * sin;
    stillIm = (partnerIm - im) * cos - (partnerRe - re) * sin;
    storeCarried(height, there, stillRe, stillIm, alongX, 2 * (size - x), partnerCosZ, partnerSinZ);
  }
}

/** Stores re + i im times the current's factors along x and along z. */
function storeCarried(
  height: Float64Array,
  at: number,
  re: number,
  im: number,
  alongX: Float64Array,
  column: number,
  cosZ: number,
  sinZ: number,
): void {
  const cosX = alongX[column];
  const sinX = alongX[column + 1];
  const cos = cosX * cosZ - sinX * sinZ;
  const sin = sinX * cosZ + cosX * sinZ;
  height[at] = re * cos - im * sin;
  height[at + 1] = re * sin + im * cos;
}

/** gain · e^(i · angle · mode) for each cell along one axis, as pairs of re, im. */
function phasors(size: number, angle: number, gain: number): Float64Array {
  const pairs = new Float64Array(2 * size);
  for (let at = 0; at < size; at++) {
    pairs[2 * at] = gain * Math.cos(angle * (at - size / 2));
    pairs[2 * at + 1] = gain * Math.sin(angle * (at - size / 2));
  }
  return pairs;
}

/**
 * A cascade's modes, and their evolution under a uniform current U:
 *
 *     H(k, t) = e^(−i k·U t) [ a(k) e^(−iωt) + conj(a(−k)) e^(+iωt) ]
 *
 * Storage is centred: cell (x, z) has index z·N + x and wave vector (2π/L)·(x − N/2, z − N/2).
 */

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
  const { size, reach, coefficients: a, omega, current } = modes;
  const centre = size / 2;
  // e^(−i k·U t) is a factor along x times a factor along z.
  const drift = (-2 * Math.PI * time) / modes.patchSize;
  const [alongX, alongZ] = current.map((speed) => phasors(size, drift * speed));
  const height = new Float64Array(2 * size * size);
  let frequency = 0;
  let cos = 1;
  let sin = 0;
  for (let modeZ = 0; modeZ <= reach; modeZ++) {
    for (let modeX = 0; modeX <= reach; modeX++) {
      // A mode's mirror images in the axes come together, since they share their ω.
      for (let mirror = 0; mirror < 4; mirror++) {
        const x = mirror & 1 ? centre - modeX : centre + modeX;
        const z = mirror & 2 ? centre - modeZ : centre + modeZ;
        const here = 2 * (z * size + x);
        const there = 2 * partnerIndex(x, z, size);
        if (omega[here / 2] !== frequency) {
          frequency = omega[here / 2];
          cos = Math.cos(frequency * time);
          sin = Math.sin(frequency * time);
        }
        const re = (a[here] + a[there]) * cos + (a[here + 1] + a[there + 1]) * sin;
        const im = (a[here + 1] - a[there + 1]) * cos - (a[here] - a[there]) * sin;
        const carriedCos = alongX.cos[x] * alongZ.cos[z] - alongX.sin[x] * alongZ.sin[z];
        const carriedSin = alongX.sin[x] * alongZ.cos[z] + alongX.cos[x] * alongZ.sin[z];
        height[here] = re * carriedCos - im * carriedSin;
        height[here + 1] = re * carriedSin + im * carriedCos;
      }
    }
  }
  return height;
}

/** e^(i · angle · mode) for each cell along one axis. */
function phasors(size: number, angle: number): { cos: Float64Array; sin: Float64Array } {
  const angles = Float64Array.from({ length: size }, (_, index) => angle * (index - size / 2));
  return { cos: angles.map(Math.cos), sin: angles.map(Math.sin) };
}

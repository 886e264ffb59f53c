/**
 * A cascade's modes, and their evolution under a uniform current U:
 *
 *     H(k, t) = e^(−i k·U t) [ a(k) e^(−iωt) + conj(a(−k)) e^(+iωt) ]
 *
 * Storage is centred: cell (x, z) has index z·N + x and wave vector (2π/L)·(x − N/2, z − N/2).
 */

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
  return ((size - z) % size) * size + ((size - x) % size);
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
  const drift = (-2 * Math.PI * time) / modes.patchSize;
  const height = new Float64Array(2 * size * size);
  for (let z = centre - reach; z <= centre + reach; z++) {
    for (let x = centre - reach; x <= centre + reach; x++) {
      const here = 2 * (z * size + x);
      const there = 2 * partnerIndex(x, z, size);
      const cos = Math.cos(omega[here / 2] * time);
      const sin = Math.sin(omega[here / 2] * time);
      const re = (a[here] + a[there]) * cos + (a[here + 1] + a[there + 1]) * sin;
      const im = (a[here + 1] - a[there + 1]) * cos - (a[here] - a[there]) * sin;
      const carried = drift * ((x - centre) * current[0] + (z - centre) * current[1]);
      const carriedCos = Math.cos(carried);
      const carriedSin = Math.sin(carried);
      height[here] = re * carriedCos - im * carriedSin;
      height[here + 1] = re * carriedSin + im * carriedCos;
    }
  }
  return height;
}

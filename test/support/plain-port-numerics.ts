/** The plain port's random numbers, transform and half floats. */

/** Marsaglia's xorshift128, as uniforms in (0, 1). */
export function uniforms(seed: number): () => number {
  let [x, y, z, w] = [Math.imul(seed + 1, 0x9e3779b1), 362436069, 521288629, 88675123];
  const next = () => {
    const t = x ^ (x << 11);
    x = y;
    y = z;
    z = w;
    w = w ^ (w >>> 19) ^ t ^ (t >>> 8);
    return ((w >>> 0) + 0.5) / 2 ** 32;
  };
  for (let skip = 0; skip < 64; skip++) next();
  return next;
}

/** In place, with the positive exponent, in natural order and with no scale. */
export function inverseFft(grid: Float64Array, n: number): void {
  const cos = Float64Array.from({ length: n }, (_, at) => Math.cos((2 * Math.PI * at) / n));
  const sin = Float64Array.from({ length: n }, (_, at) => Math.sin((2 * Math.PI * at) / n));
  const reversed = new Uint32Array(n);
  for (let at = 1; at < n; at++) reversed[at] = (reversed[at >> 1] >> 1) | (at & 1 ? n / 2 : 0);
  const [re, im] = [new Float64Array(n), new Float64Array(n)];
  const line = (start: number, stride: number) => {
    for (let at = 0; at < n; at++) {
      re[reversed[at]] = grid[start + at * stride];
      im[reversed[at]] = grid[start + at * stride + 1];
    }
    for (let half = 1; half < n; half *= 2) {
      for (let block = 0; block < n; block += 2 * half) {
        for (
          let a = block, b = a + half, turn = 0;
          a < block + half;
          a++, b++, turn += n / half / 2
        ) {
          const tr = re[b] * cos[turn] - im[b] * sin[turn];
          const ti = re[b] * sin[turn] + im[b] * cos[turn];
          re[b] = re[a] - tr;
          im[b] = im[a] - ti;
          re[a] += tr;
          im[a] += ti;
        }
      }
    }
    for (let at = 0; at < n; at++) {
      grid[start + at * stride] = re[at];
      grid[start + at * stride + 1] = im[at];
    }
  };
  for (let row = 0; row < n; row++) line(2 * n * row, 2);
  for (let column = 0; column < n; column++) line(2 * column, 2 * n);
}

/** Rounds to 11 significant bits, or to a multiple of 2⁻²⁴. */
export function toHalf(value: number): number {
  const spacing = 2 ** Math.max(-24, Math.floor(Math.log2(Math.abs(value))) - 10);
  return Math.round(value / spacing) * spacing;
}

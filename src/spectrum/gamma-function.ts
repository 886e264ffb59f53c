/** Coefficients B₂ₙ / (2n (2n − 1)) of Stirling's series. */
const STIRLING = [1 / 12, -1 / 360, 1 / 1260, -1 / 1680, 1 / 1188, -691 / 360360];

/**
 * ln Γ(x), by Stirling's series from x = 10 on, where the first omitted term is under 1e-15.
 *
 * @param x Above 0.
 */
export function logGamma(x: number): number {
  let shifted = x;
  let product = 1;
  for (; shifted < 10; shifted++) product *= shifted;
  let series = 0;
  for (let n = STIRLING.length - 1; n >= 0; n--) {
    series = series / (shifted * shifted) + STIRLING[n];
  }
  const leading = (shifted - 0.5) * Math.log(shifted) - shifted;
  return leading + series / shifted + Math.log(Math.sqrt(2 * Math.PI) / product);
}

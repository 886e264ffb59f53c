/**
 * The Phillips spectrum of computer graphics (Tessendorf 2001), with L = U²/g:
 *
 *     P(k, θ) = A exp(−1 / (kL)²) cos²θ / k⁴        so that        S(k) = π A exp(−1 / (kL)²) / k³
 *
 * and Hs = L √(8πA). Nothing calibrates A.
 */
import type { WavenumberSpectrum } from "./by-wavenumber.js";

/**
 * @param amplitude A, without unit.
 * @param windSpeed U at 10 m, in m/s, > 0.
 * @param gravity In m/s².
 */
export function phillips(
  amplitude: number,
  windSpeed: number,
  gravity: number,
): WavenumberSpectrum {
  const length = windSpeed ** 2 / gravity;
  return {
    density: (k) => (Math.PI * amplitude * Math.exp(-1 / (k * length) ** 2)) / (k * k * k),
    peak: Math.sqrt(0.8) / length, // Where S(ω) peaks in deep water.
  };
}

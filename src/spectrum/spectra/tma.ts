/**
 * TMA (Bouws et al. 1985): a deep-water spectrum times Kitaigorodskii's depth factor
 *
 *     Φ = tanh²(kd) / (1 + 2kd / sinh 2kd)
 */
import { type Water, wavenumber } from "../dispersion.js";
import type { FrequencySpectrum } from "../wave-system.js";

/** Φ at ω in rad/s. It is a result for gravity waves, so k is found without surface tension. */
export function depthFactor(omega: number, { gravity, depth }: Water): number {
  if (omega * omega * depth > 22 * gravity) return 1; // 1 − Φ is under 1e-17.
  if (omega === 0) return 0;
  const kd = wavenumber(omega, { gravity, depth, capillarity: 0 }) * depth;
  return Math.tanh(kd) ** 2 / (1 + (2 * kd) / Math.sinh(2 * kd));
}

/** What is left of a deep-water spectrum at the water's depth. */
export function tma(deep: FrequencySpectrum, water: Water): FrequencySpectrum {
  return { ...deep, density: (omega) => deep.density(omega) * depthFactor(omega, water) };
}

/**
 * Ochi and Hubble (1976). Each peak has a height H and a shape λ, and with x = ω / ωp:
 *
 *     S(ω) = H² / (4 ωp) · (λ + ¼)^λ / Γ(λ) · x^−(4λ + 1) · exp(−(λ + ¼) x⁻⁴)
 *
 * λ = 1 is Bretschneider's spectrum.
 */
import { logGamma } from "../gamma-function.js";
import type { FrequencySpectrum } from "../wave-system.js";
import { sumOfSpectra } from "./combine.js";

/**
 * One peak.
 *
 * @param hs In m, ≥ 0.
 * @param peak ωp in rad/s, > 0.
 * @param shape λ, > 0. More is sharper.
 */
export function ochiHubblePeak(hs: number, peak: number, shape: number): FrequencySpectrum {
  const level = hs ** 2 / (4 * peak);
  const logScale = shape * Math.log(shape + 0.25) - logGamma(shape);
  const density = (omega: number) => {
    if (omega === 0) return 0;
    const x = omega / peak;
    return level * Math.exp(logScale - (4 * shape + 1) * Math.log(x) - (shape + 0.25) / x ** 4);
  };
  return { density, peak };
}

/**
 * The most probable swell and wind sea for a height. Its published constants are rounded, so it
 * holds 0.9986 of the height asked for.
 *
 * @param hs In m, ≥ 0.
 */
export function ochiHubble(hs: number): FrequencySpectrum {
  return sumOfSpectra([
    ochiHubblePeak(0.84 * hs, 0.7 * Math.exp(-0.046 * hs), 3),
    ochiHubblePeak(0.54 * hs, 1.15 * Math.exp(-0.039 * hs), 1.54 * Math.exp(-0.062 * hs)),
  ]);
}

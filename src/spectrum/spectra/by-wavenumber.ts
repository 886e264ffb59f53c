import { angularFrequency, groupSpeed, type Water, wavenumber } from "../dispersion.js";
import type { FrequencySpectrum } from "../wave-system.js";

/** A one-sided variance density over wavenumber, summed over direction. */
export interface WavenumberSpectrum {
  /** S(k) in m³/rad, at k > 0 in rad/m. */
  readonly density: (k: number) => number;
  /** kp in rad/m. */
  readonly peak: number;
}

/** S(ω) = S(k) / (dω/dk), so that the same wavelengths keep their variance at any depth. */
export function byWavenumber(spectrum: WavenumberSpectrum, water: Water): FrequencySpectrum {
  const density = (omega: number) => {
    // Both models have underflowed to 0 at a hundredth of the peak, where k⁻³ could overflow.
    const k = wavenumber(omega, water);
    return k > spectrum.peak / 100 ? spectrum.density(k) / groupSpeed(k, water) : 0;
  };
  return { density, peak: angularFrequency(spectrum.peak, water) };
}

/**
 * One cascade of a sea before any randomness, and the variance density that it stands for:
 *
 *     P(kx, kz) = S(ω) D(ω, θ) (dω/dk) / k        in m⁴
 */
import { type Band, powerWindow, windowEdges } from "./bands.js";
import { angularFrequency, groupSpeed, type Water, wavenumber } from "./dispersion.js";
import type { Modes } from "./modes.js";
import type { Key } from "./noise.js";
import { integrateSpectrum } from "./quadrature.js";
import type { WaveSystem } from "./wave-system.js";

export interface Cascade
  extends Pick<Modes, "size" | "patchSize" | "current" | "choppiness" | "orbitDepth"> {
  /** Its place in the configuration, which is part of its seed. */
  readonly index: number;
  readonly key: Key;
  readonly water: Water;
  /** The time in s after which it repeats, if it does. `current` is already rounded for it. */
  readonly loopPeriod?: number;
  readonly band: Band;
  /** Their densities add. */
  readonly systems: readonly WaveSystem[];
  /** A length l in m that multiplies P by exp(−k² l²). */
  readonly suppression: number;
  /** A factor on P: 1 unless there is art direction. */
  readonly powerGain: number;
}

/** What a cascade multiplies P by at k in rad/m, its window aside. */
export function artGain(k: number, { suppression, powerGain }: Cascade): number {
  return suppression === 0 ? powerGain : powerGain * Math.exp(-((k * suppression) ** 2));
}

/**
 * One system's P in a cascade, without the window and without D, in m⁴·rad.
 *
 * @param k Wavenumber in rad/m, > 0.
 * @param omega Its frequency in rad/s.
 */
export function radialDensity(k: number, omega: number, system: WaveSystem, of: Cascade): number {
  return densityGain(k, of) * system.density(omega);
}

/** What turns S(ω) into that: the art direction times (dω/dk) / k, in m²/s. */
export function densityGain(k: number, of: Cascade): number {
  return (artGain(k, of) * groupSpeed(k, of.water)) / k;
}

/** The variance in m² that a cascade should hold: an integral over frequency, with no grid. */
export function bandVariance(cascade: Cascade): number {
  const { band, water } = cascade;
  const [from, risen, falling, to] = windowEdges(band).map((k) => angularFrequency(k, water));
  const weight = (omega: number) => {
    const k = wavenumber(omega, water);
    return powerWindow(k, band) * artGain(k, cascade);
  };
  return cascade.systems.reduce((sum, system) => {
    const knots = [...(system.knots ?? []), risen, falling];
    return sum + integrateSpectrum({ ...system, knots }, weight, from, to);
  }, 0);
}

/** The variance in m² of whole wave systems, between two frequencies in rad/s. */
export function totalVariance(systems: readonly WaveSystem[], from = 0, to = Infinity): number {
  return systems.reduce((sum, system) => sum + integrateSpectrum(system, undefined, from, to), 0);
}

/** How many cells from k = 0, along either axis, the band reaches. */
export function bandReach({ band, size, patchSize }: Cascade): number {
  if (band.kMin === band.kMax) return 0;
  const radius = (windowEdges(band)[3] * patchSize) / (2 * Math.PI);
  return Math.min(Math.ceil(radius - 0.5), size / 2 - 1);
}

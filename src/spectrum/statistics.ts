/**
 * The figures that describe a sea state, from its moments mn = ∫ fⁿ S(f) df and its first
 * directional moment M = ∫∫ S D e^(iθ) dθ df:
 *
 *     Hs = 4 √m0        Tm01 = m0 / m1        Tm02 = √(m0 / m2)        Te = m₋₁ / m0
 *     mean direction = arg M        spread = √(2 (1 − |M| / m0))
 */
import { angularFrequency, type Water, wavenumber } from "./dispersion.js";
import { frequencyNodes, occupiedRange, roundCircle } from "./polar-nodes.js";
import { integrateSpectrum } from "./quadrature.js";
import { sumOfSpectra } from "./spectra/combine.js";
import { peakIndex } from "./spectra/table.js";
import type { FrequencySpectrum, WaveSystem } from "./wave-system.js";

/** Frequency moments, with f in Hz and S in m²/Hz. */
export interface Moments {
  readonly mMinus1: number;
  readonly m0: number;
  readonly m1: number;
  readonly m2: number;
}

/** A figure is null where it has no meaning, as a flat sea's periods have none. */
export interface SeaState {
  /** Significant wave height in m. */
  readonly hs: number;
  /** Period of the highest density, in s. */
  readonly tp: number | null;
  /** Mean period, mean zero-crossing period and energy period, in s. */
  readonly tm01: number | null;
  readonly tm02: number | null;
  readonly te: number | null;
  /** Nautical: where the waves come from, in degrees clockwise from north, in [0, 360). */
  readonly meanDirection: number | null;
  /** In degrees: 0 for one direction, 81 for no preference. */
  readonly spread: number | null;
}

/** The statistics of a sea's wave systems. */
export interface SeaStatistics extends SeaState {
  /** The mean direction as a configuration gives it: travelling to, from +x toward +z. */
  readonly directionDeg: number | null;
  readonly moments: Moments;
  /** Mean square slope, both axes together, of the waves up to `slopeCutoff`. */
  readonly slopeVariance: number;
  /** In rad/m. Most spectra's slope variance grows without limit as shorter waves are counted. */
  readonly slopeCutoff: number;
}

const DEGREES = 180 / Math.PI;
const onCompass = (degrees: number) => ((degrees % 360) + 360) % 360;

/** From a nautical bearing in degrees to a direction of travel in radians. North is −z. */
export function travelAngle(bearing: number): number {
  return (bearing + 90) / DEGREES;
}

/** The nautical bearing in degrees that waves come from when they travel along (x, z). */
export function bearingOf(x: number, z: number): number {
  return onCompass(Math.atan2(z, x) * DEGREES - 90);
}

/** S(f) in m²/Hz at a frequency in Hz. */
export function densityInHertz({ density }: FrequencySpectrum, frequency: number): number {
  return 2 * Math.PI * density(2 * Math.PI * frequency);
}

/** The four moments, given a way to find the nth. */
export function momentsBy(moment: (order: number) => number): Moments {
  return { mMinus1: moment(-1), m0: moment(0), m1: moment(1), m2: moment(2) };
}

/**
 * @param peakFrequency In Hz.
 * @param first M along x and z in m², or null where directions are not known.
 */
export function seaState(
  { mMinus1, m0, m1, m2 }: Moments,
  peakFrequency: number,
  first: readonly [number, number] | null,
): SeaState {
  if (!(m0 > 0)) {
    return { hs: 0, tp: null, tm01: null, tm02: null, te: null, meanDirection: null, spread: null };
  }
  const length = first ? Math.min(Math.hypot(...first) / m0, 1) : 0;
  return {
    hs: 4 * Math.sqrt(m0),
    tp: 1 / peakFrequency,
    tm01: m0 / m1,
    tm02: Math.sqrt(m0 / m2),
    te: mMinus1 / m0,
    // What is left of a standing sea's M is rounding.
    meanDirection: first && length > 1e-9 ? bearingOf(...first) : null,
    spread: first && Math.sqrt(2 * (1 - length)) * DEGREES,
  };
}

/** The ω in rad/s of the highest density: the best of a scan, narrowed by thirds. */
function highestPeak({ density, peak, knots = [] }: FrequencySpectrum): number {
  const scan = Array.from({ length: 385 }, (_, n) => peak * 2 ** (n / 48 - 4));
  const omegas = [...new Set([...knots, ...scan])].sort((a, b) => a - b);
  const best = peakIndex(omegas.map(density));
  let [low, high] = [omegas[best - 1] ?? omegas[best], omegas[best + 1] ?? omegas[best]];
  while (high - low > 1e-9 * high) {
    const third = (high - low) / 3;
    if (density(low + third) < density(high - third)) low += third;
    else high -= third;
  }
  // A peak that sits on a knot is known exactly.
  return density(low) > density(omegas[best]) * (1 + 1e-12) ? low : omegas[best];
}

/** A system's M along x and z, in m². */
function firstMoment(system: WaveSystem): [number, number] {
  let [x, z, held] = [0, 0, 0];
  for (const { omega, width } of frequencyNodes(system, ...occupiedRange(system, 1e-6))) {
    const variance = system.density(omega) * width;
    if (variance === 0) continue;
    held += variance;
    roundCircle(system, omega, (angle, share) => {
      x += variance * share * Math.cos(angle);
      z += variance * share * Math.sin(angle);
    });
  }
  // The far tails take the mean of the rest.
  const scale = held && integrateSpectrum(system) / held;
  return [scale * x, scale * z];
}

/**
 * The statistics of wave systems that run at once, over all frequencies.
 *
 * @param slopeCutoff In rad/m.
 */
export function systemStatistics(
  systems: readonly WaveSystem[],
  water: Water,
  slopeCutoff: number,
): SeaStatistics {
  const sum = (weight: (omega: number) => number, to?: number) =>
    systems.reduce((total, system) => total + integrateSpectrum(system, weight, 0, to), 0);
  const moments = momentsBy((order) => sum((omega) => (omega / (2 * Math.PI)) ** order));
  const first = systems.map(firstMoment).reduce((a, b) => [a[0] + b[0], a[1] + b[1]], [0, 0]);
  const state = seaState(moments, highestPeak(sumOfSpectra(systems)) / (2 * Math.PI), first);
  return {
    ...state,
    directionDeg: state.meanDirection === null ? null : onCompass(state.meanDirection + 90),
    moments,
    slopeVariance: sum(
      (omega) => wavenumber(omega, water) ** 2,
      angularFrequency(slopeCutoff, water),
    ),
    slopeCutoff,
  };
}

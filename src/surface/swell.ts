/**
 * The Gerstner swell bank: a few long waves that are summed directly, so they never repeat with
 * a cascade's patch. Under a uniform current U, each adds
 *
 *     θ = k·q − (ω + k·U) t + φ        height = A cos θ        (dx, dz) = −gain · A (k/|k|) sin θ
 */

import { angularFrequency, type Water } from "../spectrum/dispersion.js";
import { displacementGain } from "../spectrum/fields.js";
import { loopedFrequency, loopedSpeed } from "../spectrum/loop.js";
import type { Modes } from "../spectrum/modes.js";
import { seededRandom } from "../spectrum/random.js";
import { wrapAngle } from "../spectrum/wave-system.js";
import type { MovingWaves, SurfacePoint, Waves } from "./point.js";

export { MAX_SWELL_BANDS } from "../config/swell-schema.js";

/** What a bank is made from. */
export interface SwellSettings {
  /** Significant height of the whole bank in m: its variance is (hs/4)² at any band count. */
  readonly hs: number;
  /** The middle wavelength in m. */
  readonly wavelength: number;
  /** The wavelengths lie within this factor of the middle one, ≥ 1. */
  readonly wavelengthRatio: number;
  /** Where the waves travel to, in degrees from +x toward +z. */
  readonly directionDeg: number;
  /** The directions lie within this angle of it, in radians. */
  readonly spread: number;
  /** The number of waves, from 1 to `MAX_SWELL_BANDS`. */
  readonly bands: number;
  /** χ for the bank alone. */
  readonly choppiness: number;
}

/** What a bank shares with the rest of its sea. */
export interface SwellSea extends Pick<Modes, "current" | "orbitDepth"> {
  readonly seed: number | string;
  readonly water: Water;
  /** The time in s after which the bank must repeat, if it must. */
  readonly loopPeriod?: number;
}

/** One wave of the bank. */
export interface SwellWave {
  /** k in rad/m. */
  readonly kx: number;
  readonly kz: number;
  /** The intrinsic ω in rad/s. */
  readonly omega: number;
  /** k·U in rad/s: what the current adds to ω. */
  readonly doppler: number;
  /** A in m. */
  readonly amplitude: number;
  /** φ in radians. */
  readonly phase: number;
  /** Horizontal amplitude over vertical amplitude. */
  readonly gain: number;
}

/** Successive multiples of this, modulo 1, spread evenly however many are taken. */
const GOLDEN = (Math.sqrt(5) - 1) / 2;

/**
 * The bank's waves, of equal energy. Wavelengths are evenly spaced in their logarithm, directions
 * are scattered about an exact mean, and the seed sets the phases alone.
 */
export function swellBank(settings: SwellSettings, sea: SwellSea): SwellWave[] {
  const { bands } = settings;
  const random = seededRandom(`swell:${sea.seed}`);
  const orbits = { choppiness: settings.choppiness, orbitDepth: sea.orbitDepth };
  return Array.from({ length: bands }, (_, band) => {
    const place = band - (bands - 1) / 2;
    const wavelength = settings.wavelength * settings.wavelengthRatio ** ((2 * place) / bands);
    const scatter = 2 * (place * GOLDEN - Math.round(place * GOLDEN));
    const direction = (settings.directionDeg * Math.PI) / 180 + scatter * settings.spread;
    const k = (2 * Math.PI) / wavelength;
    const kx = k * Math.cos(direction);
    const kz = k * Math.sin(direction);
    return {
      kx,
      kz,
      omega: loopedFrequency(angularFrequency(k, sea.water), sea.loopPeriod),
      // k·U is the speed of a phase, which repeats every 2π.
      doppler: loopedSpeed(kx * sea.current[0] + kz * sea.current[1], 2 * Math.PI, sea.loopPeriod),
      amplitude: (settings.hs / 4) * Math.sqrt(2 / bands),
      phase: 2 * Math.PI * random(),
      gain: k * displacementGain(k, orbits),
    };
  });
}

/**
 * θ in [−π, π] at the undisplaced position (qx, qz) in m and a time in s. A shader is given this
 * at a nearby anchor and adds k·(q − anchor), so that f32 never meets a large angle.
 */
export function swellPhase(wave: SwellWave, qx: number, qz: number, time: number): number {
  return wrapAngle(wave.kx * qx + wave.kz * qz - (wave.omega + wave.doppler) * time + wave.phase);
}

/** Adds the bank times a weight to `point`, at the undisplaced position (qx, qz) in m and a time in s. */
export function addSwell(
  point: SurfacePoint,
  bank: readonly SwellWave[],
  qx: number,
  qz: number,
  time: number,
  weight = 1,
): void {
  for (const wave of bank) {
    const { kx, kz } = wave;
    const angle = swellPhase(wave, qx, qz, time);
    const cos = weight * wave.amplitude * Math.cos(angle);
    const sin = weight * wave.amplitude * Math.sin(angle);
    const c = wave.gain / Math.sqrt(kx * kx + kz * kz);
    point.height += cos;
    point.hx -= kx * sin;
    point.hz -= kz * sin;
    point.dx -= c * kx * sin;
    point.dz -= c * kz * sin;
    point.dxx -= c * kx * kx * cos;
    point.dzz -= c * kz * kz * cos;
    point.dxz -= c * kx * kz * cos;
    point.dzx -= c * kx * kz * cos;
  }
}

/** A bank at a time in s. */
export function swellWaves(bank: readonly SwellWave[], time: number): Waves {
  return { addTo: (point, qx, qz) => addSwell(point, bank, qx, qz, time) };
}

/** The bank and its motion at a time in s, on water of a depth in m. */
export function movingSwell(bank: readonly SwellWave[], time: number, depth: number): MovingWaves {
  const waves = (list: readonly SwellWave[]): Waves => swellWaves(list, time);
  // The time derivative of a wave is that wave a quarter turn on, times its frequency.
  const derivative = (wave: SwellWave, frequency: number, gain: number) => ({
    ...wave,
    amplitude: wave.amplitude * frequency,
    phase: wave.phase - Math.PI / 2,
    gain,
  });
  const trueGain = ({ kx, kz }: SwellWave) => 1 / Math.tanh(Math.hypot(kx, kz) * depth);
  return {
    shape: waves(bank),
    rate: waves(bank.map((wave) => derivative(wave, wave.omega + wave.doppler, wave.gain))),
    orbit: waves(bank.map((wave) => derivative(wave, wave.omega, trueGain(wave)))),
  };
}

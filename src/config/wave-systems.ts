/** From a wave system's configuration to its spectrum and spreading. */
import type { Water } from "../spectrum/dispersion.js";
import { FLAT_SEA } from "../spectrum/spectra/flat.js";
import { jonswapByHeight, jonswapByWind } from "../spectrum/spectra/jonswap.js";
import { cosine2s } from "../spectrum/spreading/cosine.js";
import { DONELAN_BANNER_JOINS, donelanBanner } from "../spectrum/spreading/donelan-banner.js";
import { type FrequencySpectrum, type WaveSystem, wrapAngle } from "../spectrum/wave-system.js";
import { type Forcing, forcingOf } from "./wave-forcing.js";
import type { WaveConfig } from "./wave-schema.js";

export type { Forcing };

/** The schema has made sure that every field which a model reads is there. */
type Wave = Required<WaveConfig>;

function spectrumOf(wave: Wave, { wind }: Forcing, water: Water): FrequencySpectrum {
  if (!wind) return jonswapByHeight(wave.hs, wave.tp, wave.gamma);
  if (wind.speed10 < 1e-3 || wind.effectiveFetch < 1e-6) return FLAT_SEA;
  return jonswapByWind(wind.speed10, wind.effectiveFetch, wave.gamma, water.gravity);
}

/** The system that a valid entry of `waves` describes, and the record of its forcing. */
export function resolveWave(
  config: WaveConfig,
  water: Water,
): { system: WaveSystem; forcing: Forcing } {
  const wave = config as Wave;
  const forcing = forcingOf(wave, water);
  const { density, peak, knots = [] } = spectrumOf(wave, forcing, water);
  const joins = wave.spreading === "cos-2s" ? [] : DONELAN_BANNER_JOINS.map((x) => x * peak);
  const system = {
    density,
    peak,
    knots: [...knots, ...joins].sort((a, b) => a - b),
    spreading: wave.spreading === "cos-2s" ? cosine2s(wave.s) : donelanBanner(peak),
    direction: wrapAngle((wave.directionDeg * Math.PI) / 180),
  };
  return { system, forcing };
}

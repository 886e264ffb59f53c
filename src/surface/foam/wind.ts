/** The wind that foam answers to: the strongest behind any of a sea's wave systems. */
import type { OceanConfig } from "../../config/schema.js";
import { cascadeWaves, type Sea } from "../../config/sea.js";
import { earlierConfigs, transitionWeights } from "../../config/transition.js";
import { resolveWave } from "../../config/wave-systems.js";
import type { Water } from "../../spectrum/dispersion.js";
import { integrateSpectrum } from "../../spectrum/quadrature.js";
import type { WaveSystem } from "../../spectrum/wave-system.js";

export interface FoamWind {
  /** At 10 m, in m/s. */
  readonly speed: number;
  /** Where it blows to, in radians from +x toward +z. */
  readonly direction: number;
}

/** Makes a function that gives a sea's wind at a time in s. It follows a transition. */
export function windOverTime({ config, water, cascades }: Sea): (time: number) => FoamWind {
  const winds = [...earlierConfigs(config), config].map((one) =>
    strongestWind(one, cascades[0].index, water),
  );
  return (time) => {
    const weights = transitionWeights(config, time);
    return {
      speed: winds.reduce((sum, { speed }, at) => sum + weights[at] * speed, 0),
      direction: winds[weights.indexOf(Math.max(...weights))].direction,
    };
  };
}

/** @param cascade The index of the cascade whose own wind counts, if it has one. */
function strongestWind(config: OceanConfig, cascade: number, water: Water): FoamWind {
  return cascadeWaves(config, config.cascades[cascade])
    .map((wave) => {
      const { system, forcing } = resolveWave(wave, water);
      const speed = forcing.wind?.speed10 ?? impliedWind(system, water.gravity);
      return { speed, direction: system.direction };
    })
    .reduce((best, wind) => (wind.speed > best.speed ? wind : best), { speed: 0, direction: 0 });
}

const TOBA = 0.062;
/** The significant period over the mean period m0/m1, in a JONSWAP sea. */
const PERIOD_RATIO = 1.14;
/** (u* ÷ U)² in a strong breeze. */
const DRAG = 1.5e-3;

/**
 * The wind in m/s that keeps waves this steep, by Toba's law (1972): Hs = 0.062 √(g u*) Ts^1.5.
 * Swell is far less steep than any wind sea, so it implies almost none.
 */
function impliedWind(system: WaveSystem, gravity: number): number {
  const variance = integrateSpectrum(system);
  if (variance === 0) return 0;
  const meanPeriod = (2 * Math.PI * variance) / integrateSpectrum(system, (omega) => omega);
  const friction = (16 * variance) / (TOBA ** 2 * gravity * (PERIOD_RATIO * meanPeriod) ** 3);
  return friction / Math.sqrt(DRAG);
}

/** From a configuration to the physics that it describes. */

import { assignBands, type Band } from "../spectrum/bands.js";
import { bandVariance, type Cascade, totalVariance } from "../spectrum/cascade.js";
import { copyWith } from "../spectrum/copy-with.js";
import type { Water } from "../spectrum/dispersion.js";
import { loopedSpeed } from "../spectrum/loop.js";
import { seedKey } from "../spectrum/noise.js";
import type { WaveSystem } from "../spectrum/wave-system.js";
import { sameData } from "./data.js";
import type { CascadeConfig, OceanConfig } from "./schema.js";
import { withWind } from "./wave-merge.js";
import type { WaveConfig } from "./wave-schema.js";
import { type Forcing, resolveWave } from "./wave-systems.js";

/** A sea before any randomness. */
export interface Sea {
  readonly config: OceanConfig;
  readonly water: Water;
  /** The configuration's wave systems, without art direction. */
  readonly systems: readonly WaveSystem[];
  /** What drives each of them. */
  readonly forcing: readonly Forcing[];
  /** Every cascade's band by index, also where it is switched off. */
  readonly bands: readonly Band[];
  /** The cascades that are switched on. */
  readonly cascades: readonly Cascade[];
}

export function waterOf({
  gravity,
  depth = Infinity,
  surfaceTension,
  density,
}: OceanConfig): Water {
  return { gravity, depth, capillarity: surfaceTension / density };
}

/** The wave systems as one cascade sees them, under its own wind if it has one. */
export function cascadeWaves(config: OceanConfig, cascade: CascadeConfig): WaveConfig[] {
  const { windSpeed, fetch, windDirection: directionDeg } = cascade;
  if ([windSpeed, fetch, directionDeg].every((value) => value === undefined)) return config.waves;
  return config.waves.map((wave) => withWind(wave, { windSpeed, fetch, directionDeg }));
}

/**
 * Resolves a configuration.
 *
 * @param previous An earlier sea. A cascade whose waves are unchanged keeps that sea's array of
 *   systems, which tells seeding that its variances may still hold.
 */
export function resolveSea(config: OceanConfig, previous?: Sea): Sea {
  const water = waterOf(config);
  const resolved = config.waves.map((wave) => resolveWave(wave, water));
  const systems = resolved.map(({ system }) => system);
  const grids = config.cascades.map(({ patchSize, band, resolution }) => ({
    size: resolution ?? config.resolution,
    patchSize,
    band,
  }));
  const bands = assignBands(grids, config);

  const systemsOf = (index: number) => {
    const waves = cascadeWaves(config, config.cascades[index]);
    const old = previous?.cascades.find((cascade) => cascade.index === index);
    const oldWaves =
      previous && old && cascadeWaves(previous.config, previous.config.cascades[index]);
    if (old && sameData([oldWaves, old.water], [waves, water])) return old.systems;
    return waves === config.waves ? systems : waves.map((wave) => resolveWave(wave, water).system);
  };

  const cascades = config.cascades.flatMap((settings, index) => {
    if (settings.enabled === false) return [];
    const { loopPeriod } = config;
    const drift = (speed: number) => loopedSpeed(speed, settings.patchSize, loopPeriod);
    const plain: Cascade = {
      index,
      key: seedKey(config.seed),
      size: grids[index].size,
      patchSize: settings.patchSize,
      water,
      loopPeriod,
      current: [drift(config.current[0]), drift(config.current[1])],
      band: bands[index],
      systems: systemsOf(index),
      choppiness: settings.choppiness ?? config.choppiness,
      orbitDepth: config.finiteDepthOrbits ? water.depth : Infinity,
      suppression: 0,
      powerGain: 1,
    };
    const { suppression = 0, heightScale = 1 } = settings;
    const powerGain = heightScale ** 2 * (config.rescaleBands ? rescaling(plain) : 1);
    return [copyWith(plain, { suppression, powerGain })];
  });
  return {
    config,
    water,
    systems,
    forcing: resolved.map(({ forcing }) => forcing),
    bands,
    cascades,
  };
}

/** The factor that gives a band the whole spectrum's variance. An all but empty band keeps its own. */
function rescaling(cascade: Cascade): number {
  const total = totalVariance(cascade.systems);
  const held = bandVariance(cascade);
  return held > 1e-12 * total ? total / held : 1;
}

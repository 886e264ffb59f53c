/** `cascades: "auto"`: patches and bands fitted to a configuration's wave systems. */
import { type FittedCascade, fitCascades, PEAK_WAVES } from "../spectrum/fit-cascades.js";
import { sumOfSpectra } from "../spectrum/spectra/combine.js";
import type { SpectrumTable } from "../spectrum/spectra/table.js";
import { densityInHertz } from "../spectrum/statistics.js";
import type { FrequencySpectrum } from "../spectrum/wave-system.js";
import { parseFields } from "./parse-fields.js";
import type { OceanConfig } from "./schema.js";
import { waterOf } from "./sea.js";
import { waveSchema } from "./wave-schema.js";
import { resolveWave } from "./wave-systems.js";

/** A spectrum is sampled this often an octave, over these octaves of frequency about its peak. */
const PER_OCTAVE = 24;
const OCTAVES_BELOW = 4;
const OCTAVES_ABOVE = 8;

/** The sum of several spectra as a table, with a row at each one's peak and corners. */
function tabulate(spectra: readonly FrequencySpectrum[]): SpectrumTable {
  const omegas = spectra.flatMap(({ peak, knots = [] }) => [
    ...knots,
    ...Array.from(
      { length: PER_OCTAVE * (OCTAVES_BELOW + OCTAVES_ABOVE) },
      (_, n) => peak * 2 ** (n / PER_OCTAVE - OCTAVES_BELOW),
    ),
  ]);
  const frequency = [...new Set(omegas)]
    .sort((a, b) => a - b)
    .map((omega) => omega / (2 * Math.PI));
  const total = sumOfSpectra(spectra);
  return { frequency, density: frequency.map((hertz) => densityInHertz(total, hertz)) };
}

/** The cascades for a configuration's waves, water and resolution. Its own cascades play no part. */
export function autoCascades(config: OceanConfig): FittedCascade[] {
  const { waves, resolution } = config;
  const water = waterOf(config);
  // A lone table is fitted from its own rows, exactly as a buoy record is.
  const { frequency, density } = waves.length === 1 ? waves[0] : {};
  if (frequency && density) return fitCascades({ frequency, density }, water, resolution);

  const systems = waves
    .map((wave) => resolveWave(wave, water))
    .filter(({ forcing }) => forcing.regime !== "calm");
  // A calm has no peak. It gets the default wind's cascades, ready for the wind to rise.
  if (systems.length === 0) systems.push(resolveWave(parseFields(waveSchema, {}), water));
  // On a grid of under 64 cells, a patch of 16 peak wavelengths would leave the peak to the next.
  const peakWaves = Math.min(PEAK_WAVES, resolution / 4);
  return fitCascades(tabulate(systems.map(({ system }) => system)), water, resolution, peakWaves);
}

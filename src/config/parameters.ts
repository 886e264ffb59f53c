/** The parameters of a sea that `configure` can change, from the configuration's own schema. */
import type { Data } from "./data.js";
import { type LiveParameter, listParameters, type Path } from "./parameter-list.js";
import { parseConfig, readConfig } from "./parse.js";
import { configSchema, type OceanConfig, type OceanConfigInput } from "./schema.js";
import { SURFACE_DEFAULTS } from "./surface-schema.js";
import { termsOf } from "./wave-terms.js";

/** The fields that `configure` writes for itself. */
const RECORDS = ["version", "drift", "transition.start", "transition.end", "transition.from"];

/** The defaults that a saved configuration leaves unsaid. */
const UNSAID: Readonly<Record<string, Data>> = {
  foamTexture: { foamTexture: "crest" },
  surface: SURFACE_DEFAULTS,
  waves: { capFetch: true, scale: 1, isotropic: 0, backscatter: 0, swell: 0 },
  cascades: { enabled: true, heightScale: 1, suppression: 0 },
};

/**
 * Every value of a sea that can be changed while it runs, with its limits, unit and default. A wave
 * system gives the fields that its spectrum and its spreading take, so ask again after a change.
 *
 * @param config Such as `ocean.getConfig()`. Without it, the default sea.
 * @throws RangeError that names a bad field of the configuration.
 */
export function oceanParameters(config: OceanConfigInput = {}): LiveParameter<OceanConfigInput>[] {
  const whole = readConfig(config);
  const terms = whole.waves.map(termsOf);
  const isOfWave = (path: Path) => path[0] === "waves" && path.length === 3;
  const termAt = (path: Path) => (isOfWave(path) ? terms[+path[1]][path[2]] : undefined);
  const written = [...RECORDS, ...followers(whole)];
  const all = listParameters<OceanConfigInput>(configSchema, whole, {
    skips: (path) =>
      written.includes(path.join(".")) || (isOfWave(path) && termAt(path) === undefined),
    defaultOf(path) {
      const term = termAt(path);
      if (term !== undefined && typeof term !== "symbol") return term;
      return UNSAID[path[0]]?.[path[path.length - 1]];
    },
    offers: (path, choice) => !isOfWave(path) || takes(whole, path, choice),
  });
  return all.map((one) => (isOff(whole, one.path) ? { ...one, value: undefined } : one));
}

/** Whether a field lies in a block, such as `foam`, whose absence switches something off. */
function isOff(config: OceanConfig, [block, field]: Path): boolean {
  return field !== undefined && !(block in config) && block !== "surface" && block !== "transition";
}

/** The swell bank's fields that the wind sets. */
function followers({ swell, waves }: OceanConfig): string[] {
  if (waves.every(({ windSpeed }) => windSpeed === undefined)) return [];
  return [
    ...(swell?.hsPerWind === undefined ? [] : ["swell.hs"]),
    ...(swell?.windAngleDeg === undefined ? [] : ["swell.directionDeg"]),
  ];
}

/** Whether a wave system can take a model with no other change. A table, for one, needs its rows. */
function takes(config: OceanConfig, [, at, field]: Path, model: string | number): boolean {
  const { config: base } = parseConfig({});
  try {
    parseConfig({ waves: [{ [field]: model }] }, { ...base, waves: [config.waves[+at]] });
    return true;
  } catch (error) {
    if (error instanceof RangeError) return false;
    throw error;
  }
}

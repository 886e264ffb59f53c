/** From what a user wrote to a whole, checked configuration. */
import * as v from "valibot";
import { autoCascades } from "./auto-cascades.js";
import { copyData, type Data, isData } from "./data.js";
import { mergeConfig } from "./merge.js";
import { parseFields } from "./parse-fields.js";
import {
  PRESET_FIELDS,
  PRESETS,
  type PresetName,
  presets,
  type QualityName,
  qualities,
} from "./presets.js";
import { qualityWarnings, withQuality } from "./quality.js";
import { fields, must, oneOf, shown, text } from "./quantity.js";
import { configSchema, type OceanConfig, QUERY_MODES } from "./schema.js";
import { unknownFields } from "./unknown-fields.js";

export interface ParsedConfig {
  readonly config: OceanConfig;
  /** One line for each field that was ignored or overridden. */
  readonly warnings: readonly string[];
}

/** The names that stand for other fields. A parsed configuration holds those fields instead. */
const shorthandSchema = fields({
  /** A named sea, which the other fields override. */
  preset: v.optional(v.nullable(oneOf(presets() as PresetName[]))),
  /** A tier: a resolution, and which cascades run. */
  quality: v.optional(v.nullable(oneOf(qualities() as QualityName[]))),
});

/** Every field that a configuration file may hold. */
export const fileSchema = fields({
  /** Where an editor finds this schema. */
  $schema: v.optional(text()),
  ...shorthandSchema.entries,
  ...configSchema.entries,
});

/** A swell bank that follows the wind has it written in, so that all that reads a bank follows too. */
function check(data: Data): OceanConfig {
  const config = parseFields(configSchema, data) as OceanConfig;
  const { swell } = config;
  const wind = config.waves.find((wave) => wave.windSpeed !== undefined);
  if (wind && swell?.hsPerWind !== undefined) {
    swell.hs = swell.hsPerWind * (wind.windSpeed as number);
  }
  if (wind && swell?.windAngleDeg !== undefined) {
    swell.directionDeg = swell.windAngleDeg + wind.directionDeg;
  }
  return config;
}

/** A preset replaces the whole sea, but not the tier: which cascades run stays as it was. */
function withPreset(base: Data, name: PresetName): Data {
  const kept = Object.entries(base).filter(([field]) => !PRESET_FIELDS.includes(field));
  const preset = PRESETS[name];
  const running = (base.cascades ?? []) as Data[];
  const cascades = preset.cascades.map((_, at) => ({ enabled: running[at]?.enabled }));
  return mergeConfig({ ...Object.fromEntries(kept), ...preset }, { cascades });
}

/** Fitted cascades keep the tier too. Any that are added run only if the last old one did. */
function withAutoCascades(config: OceanConfig): Data {
  const last = config.cascades.length - 1;
  const fitted = autoCascades(config);
  const cascades = fitted.map((_, at) => ({
    enabled: config.cascades[Math.min(at, last)].enabled,
  }));
  return mergeConfig({ ...config, cascades: fitted }, { cascades });
}

/** Whether the input asks for `cascades: "auto"`. Any other text there is refused. */
function asksForAuto({ cascades }: Data): boolean {
  if (typeof cascades !== "string") return false;
  if (cascades === "auto") return true;
  throw new RangeError(`cascades ${must('a list or "auto"')({ input: cascades })}`);
}

/**
 * A stated `queryModes` asks for that sum, so it turns the grids off, and removing it turns them
 * on. A saved configuration states both, and has the grids only beside the default count.
 */
function queryChoice({ queryModes, queryGrids }: Data): Data {
  if (queryModes === undefined) return queryGrids === true ? { queryModes: null } : {};
  if (queryModes === null) return { queryGrids: queryGrids ?? null };
  return { queryGrids: queryGrids && queryModes !== QUERY_MODES ? false : (queryGrids ?? false) };
}

/**
 * Checks a configuration and fills it in. `preset`, `quality` and `cascades: "auto"` are carried
 * out here, once, so the result stands on its own.
 *
 * @param base A whole configuration, of which `input` is a change. An input that states its
 *   `version` is whole itself, and takes nothing from it.
 * @throws RangeError that names the field.
 */
export function parseConfig(input: unknown, base?: OceanConfig): ParsedConfig {
  if (!isData(input)) {
    throw new TypeError(`a configuration must be an object, got ${shown(input)}`);
  }
  const { preset, quality } = parseFields(shorthandSchema, input);
  const auto = asksForAuto(input);
  const patch = {
    ...input,
    // In a program, deep water is often written as an infinite depth.
    ...(input.depth === Infinity && { depth: null }),
    ...(auto && { cascades: undefined }),
    ...queryChoice(input),
  };
  const atTier = (config: Data) => (quality ? withQuality(config, quality, patch) : config);

  const start: Data = input.version ? {} : { ...base };
  let config = check(atTier(mergeConfig(preset ? withPreset(start, preset) : start, patch)));
  if (auto) config = check(atTier(withAutoCascades(config)));
  return {
    config: copyData(config),
    warnings: [
      ...unknownFields(fileSchema, input),
      ...(quality ? qualityWarnings(quality, config) : []),
    ],
  };
}

/** A whole configuration, for a function that has no `onWarning`: warnings go to the console. */
export function readConfig(input: unknown): OceanConfig {
  const { config, warnings } = parseConfig(input);
  for (const warning of warnings) console.warn(`spectral-ocean: ${warning}`);
  return config;
}

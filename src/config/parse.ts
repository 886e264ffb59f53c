/** From what a user wrote to a whole, checked configuration. */
import { z } from "zod";
import { copyData, type Data, isData, mergeConfig } from "./merge.js";
import { PRESET_FIELDS, PRESETS, presets, QUALITIES, qualities } from "./presets.js";
import { oneOf, shown } from "./quantity.js";
import { configSchema, type OceanConfig } from "./schema.js";
import { fieldPath, unknownFields } from "./unknown-fields.js";

export interface ParsedConfig {
  readonly config: OceanConfig;
  /** One line for each field that was ignored. */
  readonly warnings: readonly string[];
}

const basesSchema = z.object({
  preset: oneOf(presets()).nullish().describe("A named sea, which the other fields override."),
  quality: oneOf(qualities()).nullish().describe("A tier: a resolution, and which cascades run."),
});

/** Everything that a configuration file may hold. */
export const fileSchema = z.object({
  $schema: z.string().optional().describe("Where an editor finds this schema."),
  ...basesSchema.shape,
  ...configSchema.shape,
});

/** Parses, or throws one line that names the first bad field. */
export function parseFields<Schema extends z.ZodType>(
  schema: Schema,
  value: unknown,
): z.output<Schema> {
  const result = schema.safeParse(value, {
    error: (issue) =>
      issue.code === "invalid_type"
        ? `must be of type ${issue.expected}, got ${shown(issue.input)}`
        : undefined,
  });
  if (result.success) return result.data;
  const [{ path, message }] = result.error.issues;
  throw new RangeError(`${fieldPath(path)} ${message}`);
}

/** A preset replaces the whole sea, but not the tier: which cascades run stays as it was. */
function withPreset(base: Data, name: string): Data {
  const kept = Object.entries(base).filter(([field]) => !PRESET_FIELDS.includes(field));
  const preset = PRESETS[name as keyof typeof PRESETS];
  const running = (base.cascades ?? []) as Data[];
  const cascades = preset.cascades.map((_, at) => ({ enabled: running[at]?.enabled }));
  return mergeConfig({ ...Object.fromEntries(kept), ...preset }, { cascades });
}

/** Pairs a tier with the cascades by index. What the patch itself says of them wins. */
function withQuality(config: Data, name: string, patch: Data): Data {
  const tier = QUALITIES[name as keyof typeof QUALITIES];
  const { cascades } = parseFields(configSchema.pick({ cascades: true }), config);
  const stated = Array.isArray(patch.cascades) ? patch.cascades.filter((one) => one !== null) : [];
  return mergeConfig(
    { ...config, cascades },
    {
      resolution: patch.resolution ?? tier.resolution,
      cascades: cascades.map((_, at) => ({
        enabled: stated[at]?.enabled ?? (at < tier.cascades ? null : false),
      })),
    },
  );
}

/**
 * Checks a configuration and fills it in.
 *
 * @param base A whole configuration, of which `input` is a change. An input that states its
 *   `version` is whole itself, and takes nothing from it.
 * @throws RangeError that names the field.
 */
export function parseConfig(input: unknown, base?: OceanConfig): ParsedConfig {
  if (!isData(input)) {
    throw new TypeError(`a configuration must be an object, got ${shown(input)}`);
  }
  const { preset, quality } = parseFields(basesSchema, input);
  const start: Data = input.version ? {} : { ...base };
  // In a program, deep water is often written as an infinite depth.
  const patch = input.depth === Infinity ? { ...input, depth: null } : input;
  const merged = mergeConfig(preset ? withPreset(start, preset) : start, patch);
  const config = parseFields(configSchema, quality ? withQuality(merged, quality, patch) : merged);
  return { config: copyData(config as OceanConfig), warnings: unknownFields(fileSchema, input) };
}

/** A whole configuration, for a function that has no `onWarning`: warnings go to the console. */
export function readConfig(input: unknown): OceanConfig {
  const { config, warnings } = parseConfig(input);
  for (const warning of warnings) console.warn(`spectral-ocean: ${warning}`);
  return config;
}

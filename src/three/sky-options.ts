/** What a sky can be told, and the skies that have names. */
import * as v from "valibot";
import { type LiveParameter, listParameters } from "../config/parameter-list.js";
import { between, fields, finite, flag, oneOf, tuple } from "../config/quantity.js";
import { parseOptions } from "./options.js";

/** Each leaves the sun's direction alone, since that belongs to the scene. */
const SKIES = {
  clear: { elevationDeg: 45, cloudCover: 0, haze: 0.02 },
  fair: {},
  hazy: { elevationDeg: 35, cloudCover: 0.15, haze: 0.2 },
  cloudy: { elevationDeg: 35, cloudCover: 0.58 },
  overcast: { elevationDeg: 35, cloudCover: 1, cloudThickness: 0.25 },
  stormy: { elevationDeg: 18, cloudCover: 0.8, cloudThickness: 1 },
  sunset: { elevationDeg: 3, cloudCover: 0.3, haze: 0.03 },
} satisfies Record<string, SkyValues>;

export type SkyPresetName = keyof typeof SKIES;

interface SkyValues {
  /** The sun's height above the horizon, from 0 to 90 degrees. Default 25. */
  readonly elevationDeg?: number;
  /** Where the sun stands, in degrees from +x toward +z. Default 200. */
  readonly directionDeg?: number;
  /** From 0, clear, to 1, overcast. Default 0.35. */
  readonly cloudCover?: number;
  /** From 0, a thin and even deck, to 1, a storm's. It shows above a cover of 0.5. Default 0.4. */
  readonly cloudThickness?: number;
  /** The optical depth of the haze straight up, from 0 to 1. Default 0.04. */
  readonly haze?: number;
}

/** The shadows of the clouds, on the materials that `sky.shade` is given. */
export interface ShadowSettings {
  /** Default false. */
  readonly enabled: boolean;
  /** Their drift along x and z, in m/s. Default (8, 3). */
  readonly speed: readonly [number, number];
  /** How fast they change shape: from 0, never, to 1, wholly in 30 s. Default 0.2. */
  readonly variability: number;
  /** A typical cloud's width in m. Default 300. */
  readonly size: number;
}

export interface SkyOptions extends SkyValues {
  /** A name from `skyPresets()`. It keeps `directionDeg` and `shadows`. Options beside it win. */
  readonly preset?: SkyPresetName;
  /** Those that are left out stay as they are. */
  readonly shadows?: Partial<ShadowSettings>;
}

/** A whole sky, with its defaults filled in and its preset written out. */
export type SkySettings = Required<SkyValues> & { readonly shadows: ShadowSettings };

/** The names of the skies that `OceanSky` knows. */
export function skyPresets(): SkyPresetName[] {
  return Object.keys(SKIES) as SkyPresetName[];
}

const speed = between(-1000, 1000, "m/s");

const shadowsSchema = fields({
  enabled: v.optional(flag(), false),
  speed: v.optional(tuple([speed, speed], "a pair [x, z] in m/s"), [8, 3]),
  variability: v.optional(between(0, 1), 0.2),
  size: v.optional(between(1, 100_000, "m"), 300),
});

const skySchema = fields({
  elevationDeg: v.optional(between(0, 90, "degrees"), 25),
  directionDeg: v.optional(finite("degrees"), 200),
  cloudCover: v.optional(between(0, 1), 0.35),
  cloudThickness: v.optional(between(0, 1), 0.4),
  haze: v.optional(between(0, 1), 0.04),
  shadows: v.optional(shadowsSchema, {}),
});

const optionsSchema = fields({ ...skySchema.entries, preset: v.optional(oneOf(skyPresets())) });

/** The sky that some options, or a preset's name, make of the one before. */
export function parseSky(given: SkyOptions | SkyPresetName, before?: SkySettings): SkySettings {
  const options = typeof given === "string" ? { preset: given } : given;
  const { preset } = parseOptions(optionsSchema, options);
  const kept = preset ? { directionDeg: before?.directionDeg, ...SKIES[preset] } : before;
  const { preset: _, ...settings } = parseOptions(optionsSchema, options, kept);
  const shadows = parseOptions(shadowsSchema, options.shadows ?? {}, before?.shadows);
  return { ...settings, shadows };
}

/**
 * Every option of a sky, with its limits, unit and default. Each one's `patch` is for `sky.set`.
 *
 * @param options Such as `sky.options`, for each parameter's `value`.
 */
export function skyParameters(
  options: SkyOptions | SkyPresetName = {},
): LiveParameter<SkyOptions>[] {
  return listParameters(skySchema, parseSky(options));
}

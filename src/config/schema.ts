/** The configuration's fields, with their units, limits and defaults. */
import { z } from "zod";
import { GRID_SIZES } from "../spectrum/modes.js";
import { foamSchema, foamTextureSchema } from "./foam-schema.js";
import { groundSchema } from "./ground-schema.js";
import { between, finite, flag, must, positive, whole } from "./quantity.js";
import { surfaceSchema } from "./surface-schema.js";
import { swellSchema } from "./swell-schema.js";
import { waveSchema } from "./wave-schema.js";

/** The version of the format that `getConfig` writes. */
export const CONFIG_VERSION = 1;
export const MAX_CASCADES = 8;
export const MAX_WAVE_SYSTEMS = 16;
/** The most earlier seas that a transition can start from. */
export const MAX_EARLIER_SEAS = 8;

/** The patch sizes in m of cascades that state none, by index. No ratio is near a whole number. */
const PATCH_SIZES = [400, 73, 13, 2.3, 0.41, 0.073, 0.013, 0.0023];

const resolution = z.literal(GRID_SIZES, must("a power of two from 8 to 2048")) as z.ZodType<
  number,
  number
>;

const choppiness = between(0, 10);

const wavenumber = between(0, 1e9, "rad/m");

function list<Entry extends z.ZodType>(entry: Entry, most: number) {
  return z.array(entry, must("a list")).max(most, {
    error: ({ input }) => `must have at most ${most} entries, got ${(input as unknown[]).length}`,
  });
}

/** What a cascade may do for looks, against the physics. */
const artDirectionSchema = z.object(
  {
    windSpeed: between(0, 100, "m/s")
      .optional()
      .describe("Art direction: this cascade's own wind speed in m/s."),
    windDirection: finite("degrees")
      .optional()
      .describe("Art direction: where its own wind blows to, in degrees from +x toward +z."),
    fetch: positive(1e8, "m").optional().describe("Art direction: its own fetch in m."),
    suppression: between(0, 1000, "m")
      .optional()
      .describe("Art direction: a length l in m that multiplies its power by exp(−k²l²)."),
    heightScale: between(0, 100).optional().describe("Art direction: a factor on all its fields."),
    choppiness: choppiness.optional().describe("Art direction: its own choppiness."),
  },
  must("an object"),
);

export const ART_FIELDS = artDirectionSchema.keyof().options;

const cascadeSchema = artDirectionSchema.extend({
  patchSize: between(0.001, 1e6, "m")
    .optional()
    .describe("The distance in m at which it repeats. By index: 400, 73, 13, 2.3 and so on."),
  resolution: resolution.optional().describe("Its own cells along each axis."),
  band: z
    .tuple([wavenumber, wavenumber], must("a pair [kMin, kMax] in rad/m"))
    .refine(([kMin, kMax]) => kMin < kMax, must("a pair [kMin, kMax] with kMin below kMax"))
    .optional()
    .describe("The wavenumbers [kMin, kMax) that it holds, in rad/m. Assigned if absent."),
  enabled: flag().optional().describe("False switches it off, and moves no other cascade."),
});

const earlierSeaSchema = z.object(
  {
    weight: positive(1).describe("Its share of the variance at the start."),
    waves: list(waveSchema, MAX_WAVE_SYSTEMS),
    choppiness,
    cascades: list(artDirectionSchema, MAX_CASCADES).default([]),
  },
  must("an object"),
);

const transitionSchema = z.object(
  {
    duration: between(0, 1e6, "s").default(0).describe("How long a change of sea takes, in s."),
    start: finite("seconds").default(0).describe("When the last change began, in s."),
    from: list(earlierSeaSchema, MAX_EARLIER_SEAS)
      .default([])
      .describe("The seas that the last change began from. `configure` writes this and `start`."),
  },
  must("an object"),
);

const speed = between(-100, 100, "m/s");

export const configSchema = z.object({
  version: z
    .literal(CONFIG_VERSION, must(`${CONFIG_VERSION}, the newest that this release reads`))
    .default(CONFIG_VERSION)
    .describe("The version of this format."),
  seed: z
    .union([whole(0, Number.MAX_SAFE_INTEGER), z.string()], must("a whole number from 0, or text"))
    .default(0)
    .describe("Chooses the sea: a whole number, or any text."),
  resolution: resolution.default(256).describe("The cells along each axis of a cascade."),
  choppiness: choppiness.default(1).describe("The gain on horizontal displacement."),
  finiteDepthOrbits: flag()
    .default(false)
    .describe("Widens horizontal displacement by coth(kd), as true orbits are over a bed."),
  depth: between(0.001, 1e12, "m").optional().describe("In m. Without it the water is deep."),
  gravity: between(0.01, 1000, "m/s²").default(9.81).describe("In m/s²."),
  surfaceTension: between(0, 10, "N/m").default(0.074).describe("In N/m."),
  density: between(1, 1e5, "kg/m³").default(1025).describe("The water's, in kg/m³."),
  current: z
    .tuple([speed, speed], must("a pair [x, z] in m/s"))
    .default([0, 0])
    .describe("A uniform current along x and z, in m/s."),
  waves: list(waveSchema, MAX_WAVE_SYSTEMS).prefault([{}]).describe("Wave systems, which add."),
  cascades: list(cascadeSchema, MAX_CASCADES)
    .refine((all) => all.some(({ enabled }) => enabled !== false), {
      error: "must have at least one cascade that is switched on",
    })
    .overwrite((all) => all.map((one, at) => ({ patchSize: PATCH_SIZES[at], ...one })))
    .prefault([{}, {}, {}])
    .describe("Periodic grids, which share out the wavenumbers."),
  guardBand: between(0, 0.9)
    .default(0.125)
    .describe("The share of each grid's Nyquist wavenumber that is left empty below it."),
  overlap: between(0, 4, "octaves")
    .default(0)
    .describe("The octaves of wavenumber over which neighbouring bands cross-fade."),
  rescaleBands: flag()
    .default(false)
    .describe("Art direction: gives each cascade the variance of the whole spectrum."),
  transition: transitionSchema.optional().describe("Makes changes of wind and waves gradual."),
  swell: swellSchema.optional(),
  level: between(-1e5, 1e5, "m").default(0).describe("The height y of still water, in m."),
  ground: groundSchema.optional(),
  foam: foamSchema.optional(),
  foamTexture: foamTextureSchema.optional(),
  surface: surfaceSchema.optional(),
  queryModes: whole(0, 2 ** 24)
    .default(2048)
    .describe("The ±k pairs that queries sum."),
  simulationRate: positive(10_000, "Hz").default(60).describe("Ticks a second of `advance`."),
  timeScale: between(0, 1000).default(1).describe("Seconds of sea to a second of `advance`."),
  staggered: flag().default(false).describe("Makes `advance` tick the cascades in turn."),
});

export type CascadeConfig = z.output<typeof cascadeSchema> & { patchSize: number };

export type EarlierSea = z.output<typeof earlierSeaSchema>;

/** A whole configuration, with its defaults filled in and its preset written out. */
export interface OceanConfig extends z.output<typeof configSchema> {
  cascades: CascadeConfig[];
}

/** Any part of a value. `null` removes a field or an entry. */
type Patch<T> = T extends (...args: never[]) => unknown
  ? T
  : T extends readonly (infer Entry)[]
    ? readonly (Patch<Entry> | null)[]
    : T extends object
      ? { readonly [Field in keyof T]?: Patch<T[Field]> | null }
      : T;

/** A configuration as a user writes it, or a change to one. Every field has a default. */
export type OceanConfigInput = Patch<z.input<typeof configSchema>> & {
  /** A name from `presets()`: a sea that the other fields override. */
  readonly preset?: string | null;
  /** A name from `qualities()`: a resolution, and which cascades run. */
  readonly quality?: string | null;
};

/** The `surface` block of the configuration: how a renderer draws the sea. It moves no water. */
import { z } from "zod";
import { between, must } from "./quantity.js";

const COLOR_RULE = must('a colour, as "#rrggbb" or as [r, g, b] from 0 to 1');
const channel = between(0, 1);

/** In sRGB, either way. */
const color = z.union(
  [z.string().regex(/^#[0-9a-f]{6}$/i, COLOR_RULE), z.tuple([channel, channel, channel])],
  COLOR_RULE,
);

const settings = z.object(
  {
    water_color: color.describe("The share of daylight that deep water sends back up."),
    sss_color: color.describe("The light that comes through a crest."),
    sss_strength: between(0, 100).describe("A factor on the light through the crests."),
    reflection_strength: between(0, 10).describe("A factor on the reflected sky."),
    glitter_strength: between(0, 10).describe("A factor on the reflected sun and lamps."),
    roughness: between(0, 10).describe(
      "A factor on the slope variance of the waves that are too short for the cascades.",
    ),
    ripple_strength: between(0, 1).describe(
      "The share of that variance that is drawn as ripples. The rest is a blur.",
    ),
    gustiness: between(0, 1).describe("How much that variance differs from place to place."),
    repeat_hiding: between(0, 1).describe(
      "How far distant shading departs from the exact sea, to hide its repeat.",
    ),
    foam_color: color.describe("Fresh foam's colour."),
    foam_opacity: between(0, 1).describe("A factor on all that foam adds to the picture."),
    foam_veil: between(0, 1).describe("How milky the water is around foam."),
    foam_detail: between(0, 1).describe("How far a pattern breaks foam up into lace."),
    visibility: between(1, 1e9, "m").describe(
      "The distance in m at which haze leaves 2% of the sea's contrast with the sky.",
    ),
  },
  must("an object"),
);

export const surfaceSchema = settings
  .partial()
  .describe("Overrides of the colours and strengths that the sea is drawn with.");

export type SurfaceSettings = z.output<typeof settings>;

/** What a setting is without an override. A saved configuration holds only the overrides. */
export const SURFACE_DEFAULTS: Readonly<SurfaceSettings> = {
  water_color: "#0a2535",
  sss_color: "#1f6b66",
  sss_strength: 1,
  reflection_strength: 1,
  glitter_strength: 1,
  roughness: 1,
  ripple_strength: 0.6,
  gustiness: 0.5,
  repeat_hiding: 1,
  foam_color: "#ebeeee",
  foam_opacity: 1,
  foam_veil: 0.3,
  foam_detail: 1,
  visibility: 40_000,
};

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

const depth = between(0, 1e4, "m");

const settings = z.object(
  {
    water_color: color.describe("The share of daylight that deep water sends back up."),
    sss_color: color.describe("The light that comes through a crest."),
    sss_strength: between(0, 100).describe("A factor on the light through the crests."),
    reflection_strength: between(0, 10).describe("A factor on the reflected sky."),
    glitter_strength: between(0, 10).describe("A factor on the reflected sun and lamps."),
    glitter_grain: between(0, 1).describe(
      "How far the reflected sun breaks up into single glints.",
    ),
    roughness: between(0, 10).describe(
      "A factor on the slope variance of the waves that are too short for the cascades.",
    ),
    ripple_strength: between(0, 1).describe(
      "The share of those waves that is drawn as ripples, and not as a blur.",
    ),
    gustiness: between(0, 1).describe("How much the short waves differ from place to place."),
    repeat_hiding: between(0, 1).describe(
      "How far distant shading departs from the exact sea, to hide its repeat.",
    ),
    foam_color: color.describe("Fresh foam's colour."),
    foam_opacity: between(0, 1).describe("A factor on all that foam adds to the picture."),
    foam_veil: between(0, 1).describe("How milky the water is around foam."),
    foam_detail: between(0, 1).describe("How far a pattern breaks foam up into lace."),
    shore_color: color.describe("What `water_color` is over the shallows."),
    shore_depth: depth.describe("The depth in m down to which water has `shore_color`."),
    deep_depth: depth.describe("The depth in m from which it has `water_color`."),
    absorption_color: color.describe("What white becomes after `absorption_distance` of water."),
    absorption_distance: between(0.01, 1e4, "m").describe("In m: the longer, the clearer."),
    refraction: between(0, 10).describe("A factor on how far waves bend what lies behind them."),
    caustics: between(0, 1).describe("How strongly waves focus light on what lies below them."),
    wash_strength: between(0, 10).describe("A factor on the foam that washes up a shore."),
    wash_height: depth.describe("How far in m the waterline falls between washes."),
    wash_period: between(0.1, 1e3, "s").describe("The time in s from one wash to the next."),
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
  water_color: "#0c2b3d",
  sss_color: "#1c6470",
  sss_strength: 1,
  reflection_strength: 1,
  glitter_strength: 1,
  glitter_grain: 1,
  roughness: 1,
  ripple_strength: 0.9,
  gustiness: 0.5,
  repeat_hiding: 1,
  foam_color: "#f3f6f6",
  foam_opacity: 1,
  foam_veil: 0.3,
  foam_detail: 1,
  shore_color: "#1f7f86",
  shore_depth: 1,
  deep_depth: 18,
  absorption_color: "#7cd6e8",
  absorption_distance: 4,
  refraction: 1,
  caustics: 1,
  wash_strength: 1,
  wash_height: 0.2,
  wash_period: 8,
  visibility: 60_000,
};

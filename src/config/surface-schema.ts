/** The `surface` block of the configuration: how a renderer draws the sea. It moves no water. */
import * as v from "valibot";
import { between, either, fields, text, tuple } from "./quantity.js";

const COLOR_RULE = 'a colour, as "#rrggbb" or as [r, g, b] from 0 to 1';
const channel = between(0, 1);

/** In sRGB, either way. */
const color = either(
  [text(COLOR_RULE, /^#[0-9a-fA-F]{6}$/), tuple([channel, channel, channel], COLOR_RULE)],
  COLOR_RULE,
);

const depth = between(0, 1e4, "m");

export const surfaceSchema = fields({
  /** The share of daylight that deep water sends back up. */
  water_color: v.optional(color),
  /** The light that comes through a crest. */
  sss_color: v.optional(color),
  /** A factor on the light through the crests. */
  sss_strength: v.optional(between(0, 100)),
  /** A factor on the reflected sky. */
  reflection_strength: v.optional(between(0, 10)),
  /** A factor on the reflected sun and lamps. */
  glitter_strength: v.optional(between(0, 10)),
  /** How far the reflected sun breaks up into single glints. */
  glitter_grain: v.optional(between(0, 1)),
  /** A factor on the slope variance of the waves that are too short for the cascades. */
  roughness: v.optional(between(0, 10)),
  /** The share of those waves that is drawn as ripples, and not as a blur. */
  ripple_strength: v.optional(between(0, 1)),
  /** How much the short waves differ from place to place. */
  gustiness: v.optional(between(0, 1)),
  /** How far distant shading departs from the exact sea, to hide its repeat. */
  repeat_hiding: v.optional(between(0, 1)),
  /** Fresh foam's colour. */
  foam_color: v.optional(color),
  /** A factor on all that foam adds to the picture. */
  foam_opacity: v.optional(between(0, 1)),
  /** How milky the water is around foam. */
  foam_veil: v.optional(between(0, 1)),
  /** How far a pattern breaks foam up into lace. */
  foam_detail: v.optional(between(0, 1)),
  /** A factor on how fast that pattern changes. At 0 it stands still in the water. */
  foam_churn: v.optional(between(0, 10)),
  /** What `water_color` is over the shallows. */
  shore_color: v.optional(color),
  /** The depth in m down to which water has `shore_color`. */
  shore_depth: v.optional(depth),
  /** The depth in m from which it has `water_color`. */
  deep_depth: v.optional(depth),
  /** What white becomes after `absorption_distance` of water. */
  absorption_color: v.optional(color),
  /** In m: the longer, the clearer. */
  absorption_distance: v.optional(between(0.01, 1e4, "m")),
  /** A factor on how far waves bend what lies behind them. */
  refraction: v.optional(between(0, 10)),
  /** How strongly waves focus light on what lies below them. */
  caustics: v.optional(between(0, 1)),
  /** A factor on the foam that washes up a shore. */
  wash_strength: v.optional(between(0, 10)),
  /** How far in m the waterline falls between washes. */
  wash_height: v.optional(depth),
  /** The time in s from one wash to the next. */
  wash_period: v.optional(between(0.1, 1e3, "s")),
  /** The distance in m at which haze leaves 2% of the sea's contrast with the sky. */
  visibility: v.optional(between(1, 1e9, "m")),
});

export type SurfaceSettings = Required<v.InferOutput<typeof surfaceSchema>>;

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
  foam_churn: 1,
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

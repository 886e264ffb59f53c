/** The `foam` block of the configuration, and the pattern that a renderer draws foam with. */
import * as v from "valibot";
import { between, crossCheck, fields, flag, oneOf } from "./quantity.js";

const settings = fields({
  /** False switches foam off, and keeps its settings. */
  enabled: v.optional(flag(), true),
  /** The cover to aim for, as a multiple of Monahan's for the wind. */
  amount: v.optional(between(0, 100), 1),
  /** Foam is made where the Jacobian is below this. Without it, `amount` sets it. */
  bias: v.optional(between(-10, 1)),
  /** The source, per second, for each unit that the Jacobian is below the bias. */
  rate: v.optional(between(0, 1e6, "per second"), 120),
  /** The length in m over which the Jacobian is averaged: ripples trap no air. */
  smoothing: v.optional(between(0, 1000, "m"), 1),
  /** The time in s over which density falls by a factor of e. */
  lifetime: v.optional(between(0.001, 1e12, "s"), 4),
  /** The same for freshness. */
  freshLifetime: v.optional(between(0.001, 1e12, "s"), 0.8),
  /** How fast density spreads along the wind, in m²/s. Across it, a fifth of that. */
  diffusion: v.optional(between(0, 1000, "m²/s"), 0.2),
  /**
   * The texels along each side of a field. Without it, twice the sea's, up to 1024 on a GPU and
   * 128 on the CPU.
   */
  resolution: v.optional(
    oneOf([16, 32, 64, 128, 256, 512, 1024, 2048], "a power of two from 16 to 2048"),
  ),
  /** The near field's side in m. */
  nearExtent: v.optional(between(0.01, 1e6, "m"), 256),
  /** The far field's side in m. */
  farExtent: v.optional(between(0.01, 1e6, "m"), 2048),
});

export const foamSchema = v.pipe(
  settings,
  crossCheck(({ nearExtent, farExtent }) =>
    nearExtent > farExtent
      ? [[["nearExtent"], `must be at most farExtent (${farExtent} m), got ${nearExtent}`]]
      : [],
  ),
);

export type FoamConfig = v.InferOutput<typeof foamSchema>;

export const foamTextureSchema = oneOf(["crest", "ambientcg_001", "procedural"]);

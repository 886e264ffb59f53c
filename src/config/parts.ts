/**
 * A configuration in three parts. Only a change of the sea seeds anything, or needs a transition.
 *
 * - The sea: all that moves the water.
 * - Its pace: how often, and in how much detail, the sea is computed.
 * - Its look: the colours, the foam and the ground.
 */
import type { OceanConfig } from "./schema.js";
import type { seaEntries } from "./sea-schema.js";

/** A field that is added to the configuration, beside the sea's, does not compile without a line here. */
const PART_OF = {
  transition: "none",
  queryModes: "pace",
  queryGrids: "pace",
  simulationRate: "pace",
  timeScale: "pace",
  staggered: "pace",
  surface: "look",
  foam: "look",
  foamTexture: "look",
  ground: "look",
} as const satisfies Record<Exclude<keyof OceanConfig, SeaField>, "pace" | "look" | "none">;

type SeaField = keyof typeof seaEntries;
type Field = keyof typeof PART_OF;
type PartName = "sea" | "pace" | "look";
type Part<Name extends PartName> = Pick<
  OceanConfig,
  Name extends "sea"
    ? SeaField
    : { [F in Field]: (typeof PART_OF)[F] extends Name ? F : never }[Field]
>;

export type SeaConfig = Part<"sea">;
export type PaceConfig = Part<"pace">;
export type LookConfig = Part<"look">;

/** One part's fields, which are shared with `config` and not copied. */
export function partOf<Name extends PartName>(name: Name, config: OceanConfig): Part<Name> {
  const fields = Object.entries(config).filter(
    ([field]) => (PART_OF[field as Field] ?? "sea") === name,
  );
  return Object.fromEntries(fields) as Part<Name>;
}

/** A whole configuration, without a transition, that has `sea` in place of its own. */
export function withSea(config: OceanConfig, sea: SeaConfig): OceanConfig {
  return { ...sea, ...partOf("pace", config), ...partOf("look", config) };
}

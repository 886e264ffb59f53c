/** What goes into the sea's shaders: a tier's budget, less whatever is switched off. */
import { QUALITIES } from "../config/presets.js";
import { SURFACE_DEFAULTS, type SurfaceSettings } from "../config/surface-schema.js";
import type { SeaState } from "../surface/state.js";
import type { Objects } from "./objects.js";

/** How much work a pixel of the sea is given. `"auto"` follows the sea's resolution. */
export type OceanShading = "auto" | "low" | "medium" | "high";

/** The most samples that one read of a texture may take along a line of sight. */
export interface Anisotropy {
  /** For the cascades' slopes, which make the picture. */
  readonly sharp: number;
  /** For ripples and foam's pattern. */
  readonly fine: number;
  /** For fields that only tint or scale the rest: the Jacobian's parts, and foam's amounts. */
  readonly soft: number;
}

interface Tier {
  readonly anisotropy: Anisotropy;
  /** How many facets stand for the slopes in a pixel, and in how many samples they mirror the sky. */
  readonly facets: 2 | 4;
  readonly skySamples: 1 | 2 | 4;
  /** Whether the last traces of foam are drawn, as streaks. They cover most of a windy sea. */
  readonly foamStreaks: boolean;
  /** How many samples of the frame cross a mirrored object. */
  readonly traceSteps: number;
  /** How many quarters of the plumes of spray are drawn. */
  readonly sprayQuarters: 1 | 2 | 4;
}

const TIERS: Record<Exclude<OceanShading, "auto">, Tier> = {
  // The low quality runs no fine cascade, so its ripples are kept sharp in that one's place.
  low: {
    anisotropy: { sharp: 4, fine: 4, soft: 1 },
    facets: 2,
    skySamples: 1,
    foamStreaks: false,
    traceSteps: 6,
    sprayQuarters: 1,
  },
  medium: {
    anisotropy: { sharp: 8, fine: 2, soft: 1 },
    facets: 4,
    skySamples: 2,
    foamStreaks: true,
    traceSteps: 10,
    sprayQuarters: 2,
  },
  high: {
    anisotropy: { sharp: 16, fine: 4, soft: 2 },
    facets: 4,
    skySamples: 4,
    foamStreaks: true,
    traceSteps: 16,
    sprayQuarters: 4,
  },
};

export const SHADINGS = ["auto", ...Object.keys(TIERS)] as readonly OceanShading[];

/** The mesh's own settings. */
export interface Switches {
  readonly shading: OceanShading;
  readonly showFoam: boolean;
  readonly showDetail: boolean;
  readonly objects?: Objects;
}

export type Shading = ReturnType<typeof shadingOf>;

/** Each flag says whether that effect is in the shaders at all. */
export function shadingOf({ slots, look }: SeaState, switches: Switches) {
  const { shading, showFoam, showDetail, objects } = switches;
  const isOn = (name: keyof SurfaceSettings) =>
    (look.surface?.[name] ?? SURFACE_DEFAULTS[name]) !== 0;
  const detail = Boolean(showDetail);
  const foam = Boolean(showFoam) && isOn("foam_opacity");
  return {
    ...TIERS[shading === "auto" ? tierFor(Math.max(...slots.map(({ size }) => size))) : shading],
    detail,
    ripples: detail && isOn("ripple_strength"),
    hiding: detail && isOn("repeat_hiding"),
    glitter: isOn("glitter_strength"),
    glints: detail && isOn("glitter_grain"),
    crestLight: isOn("sss_strength"),
    foam,
    foamPattern: foam && detail && isOn("foam_detail"),
    refraction: isOn("refraction"),
    caustics: isOn("caustics"),
    mirrors: objects?.mirrored.isEmpty === false,
    masks: objects?.bodies.hasMasks === true,
    contactFoam: foam && objects?.bodies.hasFoam === true,
  };
}

function tierFor(resolution: number): keyof typeof TIERS {
  if (resolution <= QUALITIES.low.resolution) return "low";
  return resolution <= QUALITIES.medium.resolution ? "medium" : "high";
}

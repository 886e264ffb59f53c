/** The configuration's `surface` block as uniforms. */
import { uniform } from "three/tsl";
import { Color, SRGBColorSpace, type UniformNode, Vector3 } from "three/webgpu";
import type { OceanConfig } from "../config/schema.js";
import { SURFACE_DEFAULTS, type SurfaceSettings } from "../config/surface-schema.js";

type Name = keyof SurfaceSettings;

/** One uniform a setting. Colours are linear. */
export type Look = {
  readonly [Setting in Name]: SurfaceSettings[Setting] extends number
    ? UniformNode<"float", number>
    : UniformNode<"vec3", Vector3>;
};

const NAMES = Object.keys(SURFACE_DEFAULTS) as Name[];

export function createLook(): Look {
  const node = (name: Name) =>
    typeof SURFACE_DEFAULTS[name] === "number" ? uniform(0) : uniform(new Vector3());
  return Object.fromEntries(NAMES.map((name) => [name, node(name)])) as Look;
}

export function applyLook(look: Look, overrides: OceanConfig["surface"]): void {
  for (const name of NAMES) {
    const setting = overrides?.[name] ?? SURFACE_DEFAULTS[name];
    look[name].value = typeof setting === "number" ? setting : linear(setting);
  }
}

function linear(srgb: string | readonly [number, number, number]): Vector3 {
  const color =
    typeof srgb === "string" ? new Color(srgb) : new Color().setRGB(...srgb, SRGBColorSpace);
  return new Vector3().setFromColor(color);
}

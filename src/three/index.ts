export { type BakeGroundOptions, bakeGround } from "./bake-ground.js";
export { createOceanMesh, OceanMesh } from "./ocean-mesh.js";
export { type CellColor, CellOverlay, type CellOverlayOptions } from "./overlay.js";
export type { OceanShading } from "./shading.js";
export { OceanSky } from "./sky.js";
export { type SkyOptions, type SkyPresetName, skyParameters, skyPresets } from "./sky-options.js";
export { OceanSpray } from "./spray.js";
export type { OceanView } from "./views.js";

export { createOceanMesh, OceanMesh } from "./ocean-mesh.js";
export { OceanSky, type SkyOptions } from "./sky.js";
export type { OceanView } from "./views.js";

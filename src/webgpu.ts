export {
  type WebGpuBackend,
  type WebGpuBackendOptions,
  webgpuBackend,
} from "./gpu-backend/backend.js";
export { GpuError } from "./gpu-backend/errors.js";
export type { CascadeMaps, MapName } from "./gpu-backend/maps.js";
export type { GpuSimulation } from "./gpu-backend/simulation.js";
export { type WgslJob, wgslPort } from "./gpu-backend/wgsl-port.js";

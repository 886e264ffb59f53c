// biome-ignore assist/source/organizeImports: Bundles keep this order, and gzip best with like code together.
export {} from "./fft/simd-binaries.generated.js";
export {} from "./config/parse.js";
export {} from "./config/transition-plan.js";
export {} from "./ocean/gated-sea.js";
export {} from "./create-ocean.js";

export { type AuditReport, auditOcean } from "./audit/audit.js";
export type { Capture } from "./audit/capture.js";
export type { LiveParameter } from "./config/parameter-list.js";
export { oceanParameters } from "./config/parameters.js";
export { presets, qualities } from "./config/presets.js";
export type { OceanConfig, OceanConfigInput } from "./config/schema.js";
export { seaStatistics, spectralDensity } from "./config/sea-statistics.js";
export { type CpuBackendOptions, cpuBackend } from "./cpu-backend/cpu-backend.js";
export { createOcean } from "./create-ocean.js";
export type { Convention } from "./fft/convention.js";
export { liftTo2D } from "./fft/lift.js";
export type { Port, Precision } from "./fft/port.js";
export type { Size } from "./fft/shape.js";
export {} from "./fft/simd-binaries.generated.js";
export { recordAt } from "./formats/buoy/choice.js";
export { readBuoy } from "./formats/buoy/read.js";
export { type ReadSpectraOptions, readSpectra } from "./formats/buoy/read-spectra.js";
export {
  type BuoyFile,
  type BuoyRecord,
  type RecordStatistics,
  recordStatistics,
} from "./formats/buoy/record.js";
export { swanBoundary } from "./formats/buoy/swan-boundary.js";
export { buoyConfig } from "./formats/buoy/to-config.js";
export { encodeGlb } from "./formats/gltf.js";
export { type Check, type Finding, GateError, type Report } from "./gates/report.js";
export { applyTolerances } from "./gates/tolerances.js";
export type { Backend, Probe, ProbeScene, Simulation } from "./ocean/backend.js";
export { declareBlending } from "./ocean/backend-gate.js";
export { diagnoseBackend } from "./ocean/diagnose-backend.js";
export type { Foam, FoamField } from "./ocean/foam.js";
export type { OceanReport } from "./ocean/gated-sea.js";
export type { GroundHeights } from "./ocean/ground.js";
export { type GroundRectangle, updateGround } from "./ocean/ground-update.js";
export type { HandOff, HandOffFrame, HandOffOptions } from "./ocean/hand-off.js";
export type { Ocean, OceanOptions, OceanResources } from "./ocean/ocean.js";
export type { ProbeAnswer } from "./ocean/probe.js";
export { positiveInverseDft2D } from "./oracle/dft.js";
export { type ConventionFixture, makeConventionFixtures } from "./oracle/fixtures.js";
export { measureTransform, type TransformMetrics } from "./oracle/metrics.js";
export type { Blend } from "./spectrum/blend.js";
export { angularFrequency, groupSpeed, type Water, wavenumber } from "./spectrum/dispersion.js";
export { type FieldName, type Fields, fieldSpectra } from "./spectrum/fields.js";
export type { Modes } from "./spectrum/modes.js";
export type { SeaStatistics } from "./spectrum/statistics.js";
export {
  type ActionBand,
  type ActionNode,
  type ActionSpectrum,
  actionSpectrum,
} from "./surface/action-spectrum.js";
export type { Discharge } from "./surface/discharge.js";
export type { Flow } from "./surface/flow.js";
export type { FoamFieldReading, FoamReading } from "./surface/foam/reading.js";
export type { FoamStep, FoamStore } from "./surface/foam/step.js";
export type { GeometryReport, MeshOptions, SurfaceMesh } from "./surface/geometry.js";
export type { Ground } from "./surface/ground.js";
export {
  createHull,
  type Hull,
  type HullForces,
  type HullOptions,
} from "./surface/hull/hull.js";
export type { Body } from "./surface/hull/body.js";
export type { FlowArrays, SampleArrays, SurfaceQueries } from "./surface/queries.js";
export type { QueryError } from "./surface/query-error.js";
export type { RayHit } from "./surface/rays.js";
export type { SurfaceSample } from "./surface/site.js";
export type { SwellWave } from "./surface/swell.js";
export type { VerifyOptions } from "./verify/options.js";
export { type TransformReport, verifyTransform } from "./verify/verify-transform.js";
export type { WakeSource } from "./wake/hull-source.js";
export { createWake, type Wake, type WakeOptions, type WakeReading } from "./wake/wake.js";

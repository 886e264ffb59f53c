export { type CpuBackendOptions, cpuBackend } from "./cpu-backend/cpu-backend.js";
export type { Port, Precision } from "./fft/port.js";
export { type Check, type Finding, GateError, type Report } from "./gates/report.js";
export type { Backend, Simulation } from "./ocean/backend.js";
export { angularFrequency, groupSpeed, type Water, wavenumber } from "./spectrum/dispersion.js";
export { type FieldName, type Fields, fieldSpectra } from "./spectrum/fields.js";
export type { Modes } from "./spectrum/modes.js";

/** The WebGPU backend, on a device that the caller owns. */
import type { Backend } from "../ocean/backend.js";
import { requireLength, requireSize } from "../ocean/backend-arguments.js";
import { declareBlending } from "../ocean/backend-gate.js";
import { gateKernels } from "../ocean/gates/kernels.js";
import { ORACLE_SIZES, show } from "../oracle/arguments.js";
import { wakeStores } from "../wake/step.js";
import { compileStockhamLines } from "./fft/stockham.js";
import { compileWorkgroupLines } from "./fft/workgroup.js";
import { compileFoam } from "./foam/fields.js";
import { openGateKernels } from "./gate-kernels.js";
import { type GpuSimulation, WebGpuSimulation } from "./simulation.js";
import { compileStep, mapLayers } from "./step/batch.js";
import { compileTransform, transformOnce } from "./transform.js";
import { openGpuWakeStore } from "./wake/store.js";

export interface WebGpuBackendOptions {
  /**
   * `"workgroup"`, the default, keeps each line of the transform in workgroup memory. `"global"`
   * takes one dispatch for each stage: it is many times slower, and serves as a cross-check.
   */
  readonly kernel?: "workgroup" | "global";
  /** Whether the maps have mip chains. Without them, none is allocated or filled. Default true. */
  readonly mips?: boolean;
}

export interface WebGpuBackend extends Backend<GpuSimulation> {
  readonly transform: (spectrum: Float64Array, size: number) => Promise<Float32Array>;
  createSimulation(sizes: readonly number[]): Promise<GpuSimulation>;
}

const KERNELS = { workgroup: compileWorkgroupLines, global: compileStockhamLines };

const backends = new WeakMap<GPUDevice, Map<string, WebGpuBackend>>();

/**
 * The backend for a device. The same device and options give the same object, so a pass of the
 * gate is remembered. It needs no optional feature, and never destroys the device.
 */
export function webgpuBackend(
  device: GPUDevice,
  { kernel = "workgroup", mips = true }: WebGpuBackendOptions = {},
): WebGpuBackend {
  if (typeof device?.createComputePipelineAsync !== "function") {
    throw new TypeError(
      `device must be a GPUDevice, got ${show(device)}. Pass \`await adapter.requestDevice()\`.`,
    );
  }
  if (!Object.hasOwn(KERNELS, kernel)) {
    throw new RangeError(`kernel must be "workgroup" or "global", got ${show(kernel)}.`);
  }
  if (typeof mips !== "boolean") {
    throw new TypeError(`mips must be true or false, got ${show(mips)}.`);
  }
  const variants = backends.get(device) ?? new Map<string, WebGpuBackend>();
  const variant = `${kernel} kernel${mips ? "" : ", no mips"}`;
  const backend =
    variants.get(variant) ?? declareBlending(createBackend(device, { kernel, mips }, variant));
  backends.set(device, variants.set(variant, backend));
  return backend;
}

function createBackend(
  device: GPUDevice,
  { kernel, mips }: Required<WebGpuBackendOptions>,
  variant: string,
): WebGpuBackend {
  const backend = Object.freeze<WebGpuBackend>({
    name: "webgpu",
    precision: "f32",
    description: `${adapterName(device.adapterInfo)}, ${variant}`,
    async transform(spectrum: Float64Array, size: number) {
      requireSize(size);
      requireLength("spectrum", spectrum, 2 * size * size);
      return transformOnce(device, KERNELS[kernel], spectrum, size);
    },
    prepare(sizes: readonly number[], foamSize?: number) {
      // The gate's order. An error is told when its pipeline is asked for again.
      void Promise.allSettled([
        ...[...new Set([...ORACLE_SIZES, ...sizes])].map((size) =>
          compileTransform(device, KERNELS[kernel], size),
        ),
        ...[...new Set(sizes)].map((size) => compileStep(device, KERNELS[kernel], size, mips)),
        foamSize && compileFoam(device, mapLayers(sizes), foamSize),
      ]);
    },
    createSimulation: (sizes: readonly number[]) =>
      WebGpuSimulation.create(device, [...sizes], KERNELS[kernel], mips),
  });
  gateKernels.set(backend.createSimulation, openGateKernels);
  wakeStores.set(backend.createSimulation, (size) => openGpuWakeStore(device, size));
  return backend;
}

/** Browsers blank the model and keep the vendor and the architecture. */
export function adapterName(info: GPUAdapterInfo | undefined): string {
  const model = info?.device.replace(/-+$/, "");
  return model || `${info?.vendor ?? ""} ${info?.architecture ?? ""}`.trim() || "unnamed adapter";
}

/** Opens a WebGPU device in Node, through the optional `webgpu` package (Dawn). */
import { adapterName } from "../gpu-backend/backend.js";

/** An open device. Node cannot exit until it is closed. */
export interface NodeGpu {
  readonly available: true;
  readonly adapter: GPUAdapter;
  readonly device: GPUDevice;
  /** False for an adapter that runs on the CPU, such as SwiftShader or lavapipe. */
  readonly hardware: boolean;
  /** The adapter's name, for reports. */
  readonly name: string;
  /** Destroys the device and lets go of Dawn. It is safe to call twice. */
  close(): void;
}

/** Why there is no device. */
export interface NoGpu {
  readonly available: false;
  /** The cause, and how to get an adapter. */
  readonly reason: string;
}

export interface NodeGpuOptions {
  /** Asks for `timestamp-query` where the adapter has it, at the clock's full resolution. */
  readonly timestamps?: boolean;
  /** Keeps WebGPU's default limits. Otherwise the device gets the adapter's own. */
  readonly defaultLimits?: boolean;
}

const NO_PACKAGE = "WebGPU in Node needs the optional webgpu package: run `npm install webgpu`.";

const NO_ADAPTER =
  "No WebGPU adapter was found. Install your GPU's driver (on Linux, its Vulkan driver and loader). " +
  "For a software adapter on Debian, install the chromium package and set " +
  "VK_DRIVER_FILES=/usr/lib/chromium/vk_swiftshader_icd.json.";

const SOFTWARE_NAMES = /swiftshader|llvmpipe|lavapipe|software|basic render/i;

/** The limits that let the backend choose larger kernels and seas. */
const RAISED_LIMITS = [
  "maxBufferSize",
  "maxStorageBufferBindingSize",
  "maxComputeWorkgroupStorageSize",
  "maxComputeInvocationsPerWorkgroup",
  "maxComputeWorkgroupSizeX",
] as const;

/** Dawn aborts the process if an instance is collected while its device is in use. */
const liveInstances = new Set<GPU>();

/** Opens the fastest adapter, or says why there is none. */
export async function openGpu(options: NodeGpuOptions = {}): Promise<NodeGpu | NoGpu> {
  let dawn: typeof import("webgpu");
  try {
    dawn = await import("webgpu");
  } catch (error) {
    const missing = (error as NodeJS.ErrnoException).code === "ERR_MODULE_NOT_FOUND";
    const cause = missing ? "" : ` It failed to load: ${(error as Error).message}`;
    return { available: false, reason: NO_PACKAGE + cause };
  }
  // Libraries such as three.js expect `GPUBufferUsage` and its kin, as in a browser.
  Object.assign(globalThis, dawn.globals);
  const instance = dawn.create(
    options.timestamps ? ["disable-dawn-features=timestamp_quantization"] : [],
  );
  const adapter = await instance.requestAdapter({ powerPreference: "high-performance" });
  if (!adapter) return { available: false, reason: NO_ADAPTER };

  liveInstances.add(instance);
  const device = await adapter.requestDevice(describeDevice(adapter, options)).catch((error) => {
    liveInstances.delete(instance);
    throw error;
  });
  // Left alone, Dawn prints these on standard output, which belongs to the command's results.
  device.addEventListener("uncapturederror", (event) => {
    event.preventDefault();
    process.stderr.write(`WebGPU error: ${event.error.message}\n`);
  });
  const { architecture, device: model, description, isFallbackAdapter } = adapter.info;
  return {
    available: true,
    adapter,
    device,
    hardware: !isFallbackAdapter && !SOFTWARE_NAMES.test([architecture, model, description].join()),
    name: adapterName(adapter.info),
    close() {
      device.destroy();
      liveInstances.delete(instance);
    },
  };
}

function describeDevice(adapter: GPUAdapter, options: NodeGpuOptions): GPUDeviceDescriptor {
  const timed = options.timestamps && adapter.features.has("timestamp-query");
  const raised = options.defaultLimits ? [] : RAISED_LIMITS;
  return {
    label: "spectral-ocean",
    requiredFeatures: timed ? ["timestamp-query"] : [],
    requiredLimits: Object.fromEntries(raised.map((name) => [name, adapter.limits[name]])),
  };
}

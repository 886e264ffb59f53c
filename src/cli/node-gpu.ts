/** Opens a WebGPU device in Node, through the optional `webgpu` package (Dawn). */
import { execFile } from "node:child_process";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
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
  /** Asks for every feature that the adapter has, for shaders that are not ours. */
  readonly allFeatures?: boolean;
  /** Keeps WebGPU's default limits. Otherwise the device gets the adapter's own. */
  readonly defaultLimits?: boolean;
  /** "compatibility" asks for no more than OpenGL ES can do, as three.js does. Default "core". */
  readonly featureLevel?: "core" | "compatibility";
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
  "maxComputeWorkgroupSizeY",
  "maxStorageTexturesPerShaderStage",
] as const;

/**
 * With this off Dawn clears workgroup memory itself, which SwiftShader compiles twice as fast. A card
 * runs faster with it on.
 */
const SLOW_TO_COMPILE = "use_vulkan_zero_initialize_workgroup_memory_extension";

/** Runs in a process of its own, with Dawn's URL as its argument. */
const LOOK_FOR_ADAPTER = `
globalThis.instance = (await import(process.argv[1])).create([]);
const { info } = await instance.requestAdapter({ powerPreference: "high-performance" });
const { architecture, device, description, isFallbackAdapter } = info;
const text = JSON.stringify({ architecture, device, description, isFallbackAdapter });
process.stdout.write(text, () => process.exit());`;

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
  // Mesa prints errors without this, though it needs it only for windows.
  if (process.platform === "linux") process.env.XDG_RUNTIME_DIR ??= tmpdir();
  const find = async (...disabled: string[]) => {
    if (options.timestamps) disabled.push("timestamp_quantization");
    const instance = dawn.create([`disable-dawn-features=${disabled.join()}`]);
    const { featureLevel = "core" } = options;
    const request = { powerPreference: "high-performance", featureLevel } as const;
    return { instance, adapter: await instance.requestAdapter(request) };
  };
  const first = await find(SLOW_TO_COMPILE);
  const { instance, adapter } =
    first.adapter && isHardware(first.adapter.info) ? await find() : first;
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
  return {
    available: true,
    adapter,
    device,
    hardware: isHardware(adapter.info),
    name: adapterName(adapter.info),
    close() {
      device.destroy();
      liveInstances.delete(instance);
    },
  };
}

/**
 * Whether `openGpu` would find a hardware adapter. Dawn warns on standard error about each driver
 * that it rejects, and cannot be told not to, so the search runs in a silent child process.
 */
export async function hasHardwareGpu(): Promise<boolean> {
  try {
    const dawn = pathToFileURL(createRequire(import.meta.url).resolve("webgpu")).href;
    const args = ["--input-type=module", "--eval", LOOK_FOR_ADAPTER, dawn];
    const { stdout } = await promisify(execFile)(process.execPath, args);
    return isHardware(JSON.parse(stdout));
  } catch {
    return false; // There is no package, or no adapter.
  }
}

function isHardware({ architecture, device, description, isFallbackAdapter }: GPUAdapterInfo) {
  return !isFallbackAdapter && !SOFTWARE_NAMES.test([architecture, device, description].join());
}

function describeDevice(adapter: GPUAdapter, options: NodeGpuOptions): GPUDeviceDescriptor {
  const timed = options.timestamps && adapter.features.has("timestamp-query");
  const features: GPUFeatureName[] = timed ? ["timestamp-query"] : [];
  const raised = options.defaultLimits ? [] : RAISED_LIMITS;
  return {
    label: "spectral-ocean",
    requiredFeatures: options.allFeatures ? ([...adapter.features] as GPUFeatureName[]) : features,
    requiredLimits: Object.fromEntries(raised.map((name) => [name, adapter.limits[name]])),
  };
}

/** The backend that `--backend` and `--precision` name. */
import { cpuBackend } from "../cpu-backend/cpu-backend.js";
import { webgpuBackend } from "../gpu-backend/backend.js";
import type { Backend } from "../ocean/backend.js";
import { hasHardwareGpu, openGpu } from "./node-gpu.js";

export interface BackendFlags {
  readonly backend: "auto" | "cpu" | "webgpu";
  readonly precision: Backend["precision"];
}

export interface ChosenBackend {
  readonly backend: Backend;
  /** Which it is and why, for the user. */
  readonly choice: string;
  /** Lets the process exit. */
  close(): void;
}

function onCpu(precision: Backend["precision"], why = ""): ChosenBackend {
  return {
    backend: cpuBackend({ precision }),
    choice: `the CPU in ${precision}${why}`,
    close() {},
  };
}

/** `auto` takes a hardware GPU, and else the CPU, which is faster than a software adapter. */
export async function chooseBackend({ backend, precision }: BackendFlags): Promise<ChosenBackend> {
  if (precision === "f64" && backend === "webgpu") {
    throw new Error("--precision f64 needs --backend cpu: WebGPU computes in f32");
  }
  if (backend === "cpu" || precision === "f64") return onCpu(precision);
  if (backend === "auto" && !(await hasHardwareGpu())) {
    return onCpu(precision, ", as no hardware GPU is open to Node");
  }
  const gpu = await openGpu();
  if (!gpu.available) throw new Error(gpu.reason);
  const choice = `WebGPU on ${gpu.name}${gpu.hardware ? "" : ", a software adapter"}`;
  return { backend: webgpuBackend(gpu.device, { mips: false }), choice, close: gpu.close };
}

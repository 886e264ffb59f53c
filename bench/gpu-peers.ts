/** What the WebGPU kernels are measured against: cuFFT, luma.gl, and plain copies. */
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { GPUFFT2D } from "@luma.gl/gpgpu/gpu-core";
import { WebGPUDevice } from "@luma.gl/webgpu";
import type { NodeGpu } from "../src/cli/node-gpu.js";
import { bind, compile } from "../src/gpu-backend/pipelines.js";
import { readBuffer } from "../src/gpu-backend/readback.js";
import type { Transforms } from "../src/gpu-backend/transform.js";
import { BUFFER } from "../src/gpu-backend/usage.js";
import type { GpuTimer, Sampler } from "./gpu-timer.js";

export interface CuFft {
  /** The card that CUDA runs on. */
  readonly card: string;
  sampler(size: number, count: number): Sampler;
  close(): void;
}

/** Starts bench/cufft.py. Gives undefined without Python, PyTorch or a CUDA card. */
export async function openCuFft(): Promise<CuFft | undefined> {
  const script = fileURLToPath(new URL("cufft.py", import.meta.url));
  const python = spawn("python3", [script], { stdio: ["pipe", "pipe", "ignore"] });
  python.on("error", () => python.stdout.destroy());
  const lines = createInterface({ input: python.stdout })[Symbol.asyncIterator]();
  const card = python.pid === undefined ? undefined : (await lines.next()).value;
  if (!card) return undefined;
  const sampler = (size: number, count: number) => async () => {
    python.stdin.write(`${size} ${count}\n`);
    const { value, done } = await lines.next();
    if (done) throw new Error(`bench/cufft.py failed at size ${size}.`);
    return Number(value);
  };
  return { card, sampler, close: () => python.stdin.end() };
}

/** luma.gl's `GPUFFT2D`, with the whole batch in each of its dispatches. */
export function lumaTransforms(
  { device, adapter }: NodeGpu,
  timer: GpuTimer,
  spectra: Float32Array,
  size: number,
) {
  // luma.gl asks the browser for its canvas format, even without a canvas.
  Object.defineProperty(globalThis, "navigator", {
    value: { userAgent: "", gpu: { getPreferredCanvasFormat: () => "rgba8unorm" } },
    configurable: true,
  });
  const luma = new WebGPUDevice({ debug: false }, device, adapter, adapter.info);
  const batchCount = spectra.length / (2 * size * size);
  const fft = new GPUFFT2D(luma, { width: size, height: size, batchCount });
  const usage = BUFFER.STORAGE | BUFFER.COPY_SRC | BUFFER.COPY_DST;
  const inputBuffer = luma.createBuffer({ data: spectra, usage });
  const outputBuffer = luma.createBuffer({ byteLength: spectra.byteLength, usage });
  return {
    sampler: timer.encoded((repeats) => {
      const encoder = luma.createCommandEncoder();
      for (let run = 0; run < repeats; run++) {
        fft.encode(encoder, { inputBuffer, outputBuffer, direction: "inverse" });
      }
      return encoder.finish().handle;
    }),
    /** Its output in our convention: it divides by N², and its spectrum is not centred. */
    async fields() {
      const values = new Float32Array(await readBuffer(device, outputBuffer.handle));
      return values.map((value, at) => {
        const cell = at >> 1;
        return value * size * size * ((cell + Math.floor(cell / size)) % 2 ? -1 : 1);
      });
    },
    destroy() {
      for (const resource of [fft, inputBuffer, outputBuffer]) resource.destroy();
    },
  };
}

const COPY = /* wgsl */ `
@group(0) @binding(0) var<storage> source: array<vec4f>;
@group(0) @binding(1) var<storage, read_write> sink: array<vec4f>;

@compute @workgroup_size(256)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  let at = id.y * groups.x * 256 + id.x;
  sink[at] = source[at];
}`;

/** Copies the spectra there and back: all the memory traffic of two passes, and no arithmetic. */
export async function twoCopies(
  device: GPUDevice,
  timer: GpuTimer,
  { spectra }: Transforms,
  spare: GPUBuffer,
  count: number,
): Promise<Sampler> {
  const pipeline = await compile(device, "copy", COPY);
  const copies = [
    bind(device, pipeline, [spectra, spare]),
    bind(device, pipeline, [spare, spectra]),
  ];
  return timer.recorded((recorder) => {
    for (const copy of copies) recorder.dispatch(copy, spectra.size / count / 16 / 256, count);
  });
}

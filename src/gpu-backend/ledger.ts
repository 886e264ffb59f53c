/** Allocates on a device, and keeps count, so that an owner frees exactly what it made. */
import { GpuError } from "./errors.js";
import { BUFFER } from "./usage.js";

type Resource = GPUBuffer | GPUTexture;

const TEXEL_BYTES = {
  r32float: 4,
  rg32float: 8,
  rgba8unorm: 4,
  rgba16float: 8,
  rgba32float: 16,
} as const;

export interface TextureRequest {
  readonly label: string;
  /** Texels in a row. */
  readonly size: number;
  /** Default `size`. */
  readonly rows?: number;
  readonly format: keyof typeof TEXEL_BYTES;
  readonly usage: number;
  readonly layers?: number;
  readonly mipLevelCount?: number;
}

export class Ledger {
  readonly device: GPUDevice;
  /** Bytes asked for and not yet released. A driver may round each allocation up. */
  liveBytes = 0;
  peakBytes = 0;
  readonly #bytes = new Map<Resource, number>();

  constructor(device: GPUDevice) {
    this.device = device;
  }

  /** A buffer of zeros. Throws if it is larger than the device can hold or bind. */
  buffer(label: string, size: number, usage: number): GPUBuffer {
    this.#assertWithin("maxBufferSize", size, label);
    if (usage & BUFFER.STORAGE) this.#assertWithin("maxStorageBufferBindingSize", size, label);
    return this.#enter(this.device.createBuffer({ label: labelled(label), size, usage }), size);
  }

  /** A buffer that starts with these contents. */
  filled(label: string, contents: ArrayBufferView<ArrayBuffer>, usage: number): GPUBuffer {
    const buffer = this.buffer(label, contents.byteLength, usage | BUFFER.COPY_DST);
    this.device.queue.writeBuffer(buffer, 0, contents);
    return buffer;
  }

  /** A 2D texture, or an array of them. */
  texture(request: TextureRequest): GPUTexture {
    const { label, size, rows = size, format, usage, layers = 1, mipLevelCount = 1 } = request;
    this.#assertWithin("maxTextureDimension2D", Math.max(size, rows), label);
    let texels = 0;
    for (let level = 0; level < mipLevelCount; level++) {
      texels += Math.max(1, size >> level) * Math.max(1, rows >> level);
    }
    const texture = this.device.createTexture({
      label: labelled(label),
      size: [size, rows, layers],
      format,
      usage,
      mipLevelCount,
    });
    return this.#enter(texture, texels * layers * TEXEL_BYTES[format]);
  }

  /** Destroys something that this ledger made. Work already submitted still completes. */
  release(resource: Resource): void {
    this.liveBytes -= this.#bytes.get(resource) ?? 0;
    if (this.#bytes.delete(resource)) resource.destroy();
  }

  releaseAll(): void {
    for (const resource of this.#bytes.keys()) this.release(resource);
  }

  /** Counts toward the peak some bytes that are held for a moment elsewhere. */
  notePeak(extraBytes: number): void {
    this.peakBytes = Math.max(this.peakBytes, this.liveBytes + extraBytes);
  }

  #enter<R extends Resource>(resource: R, bytes: number): R {
    this.#bytes.set(resource, bytes);
    this.liveBytes += bytes;
    this.notePeak(0);
    return resource;
  }

  #assertWithin(
    limit: Extract<keyof GPUSupportedLimits, `max${string}`>,
    needed: number,
    label: string,
  ): void {
    const allowed = this.device.limits[limit];
    if (needed <= allowed) return;
    throw new GpuError(
      "limit",
      `${labelled(label)} needs a ${limit} of ${needed}, and this device has ${allowed}. ` +
        "Use a lower resolution, or raise that limit in requestDevice().",
    );
  }
}

/** The label that an object carries in WebGPU's messages and in GPU debuggers. */
export function labelled(name: string): string {
  return `spectral-ocean ${name}`;
}

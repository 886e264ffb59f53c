/** Copies buffers and textures back to the CPU. */
import { halfValue } from "../fft/half-float.js";
import { assertAlive, checked, deviceLost } from "./errors.js";
import { Spares } from "./spares.js";
import { BUFFER, MAP_MODE_READ } from "./usage.js";

/** WebGPU pads each row of a texture copy to a multiple of this many bytes. */
const ROW_ALIGNMENT = 256;

/** The value of every f16, by its bits. */
let halfValues: Float32Array | undefined;

/** One level and layer of a texture. Texels have 8 bytes, unless it says otherwise. */
export interface Texels {
  readonly texture: GPUTexture;
  readonly mipLevel?: number;
  readonly layer?: number;
  readonly bytesPerTexel?: number;
}

/** Something with `COPY_SRC` usage. Of a buffer, `size` bytes are read, or else all. */
export type Source = Texels | { readonly buffer: GPUBuffer; readonly size?: number };

/** The bytes of a buffer with `COPY_SRC` usage, as they are after all work submitted so far. */
export function readBuffer(
  device: GPUDevice,
  buffer: GPUBuffer,
  size = buffer.size,
): Promise<ArrayBuffer> {
  return readAll(device, [{ buffer, size }], ([bytes]) => bytes.slice().buffer);
}

/** One level and layer of a texture with `COPY_SRC` usage: its texels, by rows with no padding. */
export function readTexture(
  device: GPUDevice,
  texture: GPUTexture,
  bytesPerTexel: number,
  mipLevel = 0,
  layer = 0,
): Promise<Uint8Array<ArrayBuffer>> {
  return readAll(device, [{ texture, mipLevel, layer, bytesPerTexel }], ([bytes]) => bytes.slice());
}

/** One level of an `rgba16float` texture with `COPY_SRC` usage: four numbers a texel, by rows. */
export function readHalfTexture(
  device: GPUDevice,
  texture: GPUTexture,
  mipLevel = 0,
  layer = 0,
): Promise<Float32Array> {
  return readAll(device, [{ texture, mipLevel, layer }], ([bytes]) => decodeHalves(bytes));
}

/** Every mip level of a texture's layer, from level 0. */
export function levelsOf(texture: GPUTexture, layer = 0): Texels[] {
  return Array.from({ length: texture.mipLevelCount }, (_, mipLevel) => {
    return { texture, mipLevel, layer };
  });
}

/** An array of this length: the one that is offered, if it fits. */
export function floatsOf(length: number, offered?: ArrayLike<number>): Float32Array {
  const fits = offered instanceof Float32Array && offered.length === length;
  return fits ? offered : new Float32Array(length);
}

/** The values of the f16 numbers with index `first`, `first + stride` and so on. */
export function decodeHalves(bytes: Uint8Array, reuse?: Float32Array, first = 0, stride = 1) {
  halfValues ??= new Float32Array(2 ** 16).map((_, bits) => halfValue(bits));
  const { buffer, byteOffset, length } = bytes;
  const halves = new Uint16Array(buffer, byteOffset, length / 2);
  const values = floatsOf(halves.length / stride, reuse);
  const words = new Int32Array(buffer, byteOffset, length >> 2);
  let at = 0;
  for (; at + RUN <= values.length; at += RUN) {
    if (stride === 1) decodeRun(values, halfValues, words, at);
    else decodeSpacedRun(values, halfValues, halves, at, first, stride);
  }
  for (; at < values.length; at++) values[at] = halfValues[halves[first + at * stride]];
  return values;
}

/** The numbers in a run. Its loop takes several at a time, since V8 checks each array on every turn. */
const RUN = 512;

function decodeRun(to: Float32Array, table: Float32Array, words: Int32Array, from: number): void {
  for (let at = from; at < from + RUN; at += 8) {
    const a = words[at >> 1];
    const b = words[(at >> 1) + 1];
    const c = words[(at >> 1) + 2];
    const d = words[(at >> 1) + 3];
    to[at] = table[a & 0xffff];
    to[at + 1] = table[a >>> 16];
    to[at + 2] = table[b & 0xffff];
    to[at + 3] = table[b >>> 16];
    to[at + 4] = table[c & 0xffff];
    to[at + 5] = table[c >>> 16];
    to[at + 6] = table[d & 0xffff];
    to[at + 7] = table[d >>> 16];
  }
}

function decodeSpacedRun(
  to: Float32Array,
  table: Float32Array,
  halves: Uint16Array,
  from: number,
  first: number,
  stride: number,
): void {
  for (let at = from, half = first + from * stride; at < from + RUN; at += 4, half += 4 * stride) {
    to[at] = table[halves[half]];
    to[at + 1] = table[halves[half + stride]];
    to[at + 2] = table[halves[half + 2 * stride]];
    to[at + 3] = table[halves[half + 3 * stride]];
  }
}

/** A source's shape in a staging buffer. A buffer is one row. */
function layoutOf(source: Source) {
  const padded = (bytes: number) => Math.ceil(bytes / ROW_ALIGNMENT) * ROW_ALIGNMENT;
  if ("buffer" in source) {
    const tight = source.size ?? source.buffer.size;
    return { width: 0, rows: 1, tight, bytesPerRow: padded(tight) };
  }
  const { texture, mipLevel = 0, bytesPerTexel = 8 } = source;
  const [width, rows] = [texture.width, texture.height].map((side) =>
    Math.max(1, side >> mipLevel),
  );
  return { width, rows, tight: bytesPerTexel * width, bytesPerRow: padded(bytesPerTexel * width) };
}

/**
 * Reads several sources through one staging buffer. The copies are submitted before this returns,
 * so later work cannot change what is read.
 *
 * @param take Is given each source's bytes, with no padding between rows. They are gone when it returns.
 * @param spares Lends the staging buffer. Without it, one is made for this read alone.
 */
export async function readAll<T>(
  device: GPUDevice,
  sources: readonly Source[],
  take: (parts: Uint8Array<ArrayBuffer>[]) => T,
  spares = new Spares(device, Infinity),
): Promise<T> {
  let size = 0;
  const parts = sources.map((source) => {
    const part = { source, offset: size, ...layoutOf(source) };
    size += part.rows * part.bytesPerRow;
    return part;
  });
  const [first] = sources;
  const name = ("buffer" in first ? first.buffer : first.texture).label;
  let staging: GPUBuffer | undefined;
  let isSound = false;
  try {
    const filled = await checked(device, `reading ${name}`, () => {
      const buffer = spares.borrow("readback", size, BUFFER.MAP_READ | BUFFER.COPY_DST);
      staging = buffer;
      const encoder = device.createCommandEncoder({ label: `${name} readback` });
      for (const { source, offset, width, rows, tight, bytesPerRow } of parts) {
        if ("buffer" in source) {
          encoder.copyBufferToBuffer(source.buffer, 0, buffer, offset, tight);
          continue;
        }
        const { texture, mipLevel, layer = 0 } = source;
        const from = { texture, mipLevel, origin: [0, 0, layer] };
        encoder.copyTextureToBuffer(from, { buffer, offset, bytesPerRow }, [width, rows]);
      }
      device.queue.submit([encoder.finish()]);
      return buffer;
    });
    await filled.mapAsync(MAP_MODE_READ, 0, size).catch((error) => {
      assertAlive(device);
      // Nothing else can abort this buffer's mapping, though `device.lost` may not have said so yet.
      throw error.name === "AbortError" ? deviceLost(error.message) : error;
    });
    if (filled.mapState !== "mapped") throw deviceLost("destroyed");
    const mapped = filled.getMappedRange(0, size);
    const result = take(
      parts.map(({ offset, rows, tight, bytesPerRow }) => {
        if (rows === 1 || tight === bytesPerRow)
          return new Uint8Array(mapped, offset, rows * tight);
        const bytes = new Uint8Array(rows * tight);
        for (let row = 0; row < rows; row++) {
          bytes.set(new Uint8Array(mapped, offset + row * bytesPerRow, tight), row * tight);
        }
        return bytes;
      }),
    );
    filled.unmap();
    isSound = true;
    return result;
  } finally {
    if (staging && isSound) spares.giveBack(staging);
    else staging?.destroy();
  }
}

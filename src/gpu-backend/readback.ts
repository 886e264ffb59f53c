/** Copies buffers and textures back to the CPU. */
import { assertAlive, checked, deviceLost } from "./errors.js";
import { Spares } from "./spares.js";
import { decodeHalves } from "./unpack.js";
import { BUFFER, MAP_MODE_READ } from "./usage.js";

/** WebGPU pads each row of a texture copy to a multiple of this many bytes. */
const ROW_ALIGNMENT = 256;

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

import { expect, test } from "vitest";
import { checked } from "../../src/gpu-backend/errors.js";
import { readBuffer, readHalfTexture } from "../../src/gpu-backend/readback.js";
import { BUFFER, TEXTURE } from "../../src/gpu-backend/usage.js";
import { describeGpu, ownDevice, testDevice } from "../support/gpu.js";

describeGpu("error scopes and readback", () => {
  test("the restated flags are WebGPU's own", () => {
    for (const [name, value] of Object.entries(BUFFER)) expect(value).toBe(GPUBufferUsage[name]);
    for (const [name, value] of Object.entries(TEXTURE)) expect(value).toBe(GPUTextureUsage[name]);
  });

  test("a validation error says what was being done", async () => {
    const device = testDevice();
    await expect(
      checked(device, "making a buffer", () => device.createBuffer({ size: 4, usage: 0 })),
    ).rejects.toMatchObject({
      kind: "validation",
      message: expect.stringContaining("while making a buffer"),
    });
  });

  test("a lost device is an error, not a buffer of zeros", async () => {
    const device = await ownDevice();
    const buffer = device.createBuffer({ size: 4, usage: BUFFER.COPY_SRC });
    device.destroy();
    await expect(readBuffer(device, buffer)).rejects.toMatchObject({ kind: "device-lost" });
  });

  test("a texture comes back without its row padding, and half floats are decoded", async () => {
    const device = testDevice();
    const texture = device.createTexture({
      size: [1, 2],
      format: "rgba16float",
      usage: TEXTURE.COPY_SRC | TEXTURE.COPY_DST,
    });
    const bits = Uint16Array.of(0x3c00, 0xc000, 0x0001, 0x7bff, 0x0400, 0xfc00, 0x7e00, 0x3555);
    device.queue.writeTexture({ texture }, bits, { bytesPerRow: 8 }, [1, 2]);
    expect([...(await readHalfTexture(device, texture))]).toEqual([
      ...[1, -2, 2 ** -24, 65504],
      ...[2 ** -14, -Infinity, Number.NaN, 1365 / 4096],
    ]);
    texture.destroy();
  });
});

import { describe, expect, test, vi } from "vitest";
import { halfValue } from "../../src/fft/half-float.js";
import * as host from "../../src/gpu-backend/readback-kernels.js";
import { decodeHalves, splitPairs } from "../../src/gpu-backend/unpack.js";

const firstDifference = (actual, expected) =>
  expected.findIndex((value, at) => !Object.is(value, actual[at]));

describe.each(["with", "without"])("%s WebAssembly", (mode) => {
  const useMode = ({ onTestFinished }) => {
    if (mode === "with") return expect(host.readbackKernels()).not.toBeNull();
    const spy = vi.spyOn(host, "readbackKernels").mockReturnValue(null);
    onTestFinished(() => spy.mockRestore());
  };

  // An odd multiplier visits every f16 in each channel. The second length is that of a last mip.
  test.for([
    [1, 2 ** 16 + 12],
    [1, 4],
    [4, 2 ** 18 + 16],
  ])("halves that are %i apart are decoded, from %i in all", ([stride, count], context) => {
    useMode(context);
    const halves = new Uint16Array(count).map(
      (_, at) => 40503 * Math.floor(at / stride) + (at % stride),
    );
    const expected = Float32Array.from({ length: count / stride }, (_, at) =>
      halfValue(halves[at * stride + stride - 1]),
    );
    const actual = decodeHalves(new Uint8Array(halves.buffer), undefined, stride);
    expect([actual.length, firstDifference(actual, expected)]).toEqual([expected.length, -1]);
  });

  test("pairs are dealt into two arrays, from the middle of a buffer", (context) => {
    useMode(context);
    const count = 10_000;
    const pairs = new Float32Array(2 * count + 2).map((_, at) => at - 2);
    const [firsts, seconds] = [new Float32Array(count), new Float32Array(count)];
    splitPairs(new Uint8Array(pairs.buffer, 8), firsts, seconds);
    expect(
      firstDifference(
        firsts,
        firsts.map((_, at) => 2 * at),
      ),
    ).toBe(-1);
    expect(
      firstDifference(
        seconds,
        seconds.map((_, at) => 2 * at + 1),
      ),
    ).toBe(-1);
  });
});

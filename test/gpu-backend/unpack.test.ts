import { expect, test } from "vitest";
import { halfValue } from "../../src/fft/half-float.js";
import { decodeHalves } from "../../src/gpu-backend/readback.js";

test.each([
  [0, 1],
  [3, 4],
])("halves from %i, %i apart, are decoded in whole runs and in what is left", (first, stride) => {
  const halves = new Uint16Array(2 ** 16 + 12).map((_, at) => 40503 * at);
  const expected = Float32Array.from({ length: halves.length / stride }, (_, at) =>
    halfValue(halves[first + at * stride]),
  );
  const actual = decodeHalves(new Uint8Array(halves.buffer), undefined, first, stride);
  expect(actual.findIndex((value, at) => !Object.is(value, expected[at]))).toBe(-1);
  expect(actual.length).toBe(expected.length);
});

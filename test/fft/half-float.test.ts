import { expect, test } from "vitest";
import { fromBytes, halfBits, halfValue, toBytes } from "../../src/fft/half-float.js";

test.each([
  [0x3c00, 1],
  [0xc000, -2],
  [0x3555, 1365 / 4096],
  [0x7bff, 65504],
  [0x0400, 2 ** -14],
  [0x0001, 2 ** -24],
  [0x8000, -0],
  [0xfc00, -Infinity],
  [0x7e00, Number.NaN],
])("the bits %i are %d, as IEEE 754 defines", (bits, value) => {
  expect([halfValue(bits), halfBits(value)]).toEqual([value, bits]);
});

test("between any two neighbours, rounding is to the nearer, and ties go to the even one", () => {
  const wrong = [];
  for (let bits = 0; bits < 0x7c00; bits++) {
    const [low, high] = [halfValue(bits), Math.min(halfValue(bits + 1), 2 ** 16)];
    const found = [0, 0.499999, 0.5, 0.500001].map((share) => halfBits(low + share * (high - low)));
    if (`${found}` !== `${[bits, bits, bits + (bits % 2), bits + 1]}`) wrong.push(bits);
  }
  expect(wrong).toEqual([]);
});

test.each([
  ["f16", [0, 0xc0]],
  ["f32", [0, 0, 0, 0xc0]],
  ["f64", [0, 0, 0, 0, 0, 0, 0, 0xc0]],
])("−2 in %s is stored little-endian, and read from any offset", (precision, bytes) => {
  expect([...toBytes(Float64Array.of(-2), precision)]).toEqual(bytes);
  expect([...fromBytes(Uint8Array.of(7, ...bytes).subarray(1), precision)]).toEqual([-2]);
});

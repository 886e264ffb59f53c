import { expect, test } from "vitest";
import { liftTo2D } from "../../src/index.js";

const cells = () => Float64Array.of(1, 0, 2, 0, 3, 0, 4, 10);
const butterfly = ([a, b, c, d]) => [a + c, b + d, a - c, b - d];

test("a line's transform, returned or in place, is applied along both axes", () => {
  for (const transform of [butterfly, (line) => line.set(butterfly(line))]) {
    expect([...liftTo2D(transform)(cells(), 2)]).toEqual([10, 10, -2, -10, -4, -10, 0, 10]);
  }
});

test("a line of the wrong length, a promise, or another layout is refused", () => {
  expect(() => liftTo2D(() => [1])(cells(), 2)).toThrow(/must return 4 numbers at once, got 1/);
  expect(() => liftTo2D(async (line) => line)(cells(), 2)).toThrow(/at once, got \[object Promise/);
  expect(() => liftTo2D(butterfly)(new Float64Array(16), 2)).toThrow(/interleaved/);
});

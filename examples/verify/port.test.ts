// npx vitest run examples/verify
import FFT from "fft.js";
import { liftTo2D } from "spectral-ocean";
import { conventionProperties, matchers } from "spectral-ocean/testing";
import { expect, test } from "vitest";

expect.extend(matchers);

const port = liftTo2D((line, size) => {
  const result = new Float64Array(2 * size);
  new FFT(size).inverseTransform(result, line);
  return result;
});
const options = { precision: "f64", convention: "fft.js" } as const;

test("the port is a correct transform", async () => {
  await expect(port).toBeCorrectTransform({ ...options, sizes: [8, 64] });
});

for (const [name, check] of Object.entries(conventionProperties(port, options))) {
  test(`the port ${name}`, check);
}

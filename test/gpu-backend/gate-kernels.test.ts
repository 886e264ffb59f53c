import { expect, onTestFinished, test, vi } from "vitest";
import { gridTransform } from "../../src/fft/grid-transform.js";
import { referenceTransform } from "../../src/fft/reference.js";
import { openGateKernels } from "../../src/gpu-backend/gate-kernels.js";
import { readbackKernels } from "../../src/gpu-backend/readback-kernels.js";
import { checkMaps } from "../../src/ocean/gates/textures.js";
import { relativeL2 } from "../../src/oracle/metrics.js";
import { randomSpectrum } from "../../src/oracle/spectra.js";
import { seededAlea } from "../../src/spectrum/random.js";
import { planeOf, relativeErrors } from "../../src/step/plane.js";
import { slopeChain } from "../ocean/slope-chain.js";

const kernels = openGateKernels();

const check = (chain, size, using) =>
  checkMaps(
    chain.map((level) => ({ displacement: level, slope: level, jacobian: level })),
    size,
    "map",
    using,
  );

test("the kernels change no verdict on a map, whatever one number is changed to", () => {
  const random = seededAlea("changes");
  const sound = slopeChain(16);
  const statuses = new Set();
  for (let trial = 0; trial < 600; trial++) {
    const chain = sound.map((level) => level.slice());
    const level = chain[trial % 2];
    const at = Math.floor(random() * level.length);
    // Limits lie from 6e-5 to 2e-3, so these changes fall on both sides of them.
    const change = (random() - 0.5) * 10 ** (-1.5 - 3 * random());
    level[at] += [Number.NaN, Infinity, -Infinity, 3e38][trial % 21] ?? change;
    const [plain, fast] = [undefined, kernels].map((using) => check(chain, 16, using));
    expect(fast).toEqual(plain);
    for (const { status } of plain) statuses.add(status);
  }
  expect(statuses.size).toBe(2);
});

test("a row of the largest maps fits", () => {
  const [over, mip] = [16, 4].map((count) => new Float32Array(count * 1024 * 1024).fill(0.5));
  over[over.length - 1] = 1;
  mip[4 * 1024 * 8 - 1] = 1;
  expect(kernels.mipRows(over, mip, 1024)).toEqual([7, 1023]);
  expect(kernels.slopeRows(over.fill(0).with(4 * 2048 * 5 - 1, 1), 2048)).toEqual([4]);
});

test("a level that is too short is not made up from an earlier one", () => {
  const [top, mip] = slopeChain(16);
  expect(check([top, mip], 16, kernels).every(({ status }) => status === "passed")).toBe(true);
  const cut = check([top.subarray(0, -8), mip], 16, kernels);
  expect(cut.every(({ status }) => status === "failed")).toBe(true);
});

test("isWithin takes both ends, and sees any one value outside them", () => {
  const values = new Float32Array(20_000).map((_, at) => at % 2);
  expect(kernels.isWithin(values, 0, 1)).toBe(true);
  for (const at of [0, 1, 2, 3, 8191, 8192, 19_999]) {
    for (const wrong of [-1e-45, 1 + 2 ** -23, Number.NaN]) {
      expect(kernels.isWithin(values.with(at, wrong), 0, 1)).toBe(false);
    }
  }
});

test("the references' transform agrees with fft.js, as the size changes", () => {
  for (const size of [8, 64, 64, 16]) {
    const spectrum = randomSpectrum(size, `${size}`);
    const actual = gridTransform(spectrum, size, kernels.transformInPlace);
    // Each of the two errs by under 1e-15.
    expect(relativeL2(referenceTransform(spectrum, size), actual)).toBeLessThan(2e-15);
  }
});

test("with no WebAssembly memory left, the references take the plain transform", () => {
  vi.spyOn(WebAssembly, "Memory").mockImplementation(
    class {
      constructor() {
        throw new RangeError("out of memory");
      }
    },
  );
  onTestFinished(() => vi.restoreAllMocks());
  const spectrum = randomSpectrum(32, "plain");
  const actual = gridTransform(spectrum, 32, openGateKernels().transformInPlace);
  expect(actual).toEqual(gridTransform(spectrum, 32));
});

/** A reference's two fields, a plane wave that runs backward, and a map's channels, each against f32. */
function comparisonsAt(size) {
  const random = seededAlea(`planes ${size}`);
  const noise = (Reals, length) => new Reals(length).map(random);
  const pitch = 2 * size + 8;
  const [pair, wave] = [noise(Float64Array, size * pitch), noise(Float64Array, 12 * size)];
  const [field, map] = [1, 4].map((channels) => noise(Float32Array, channels * size * size));
  const read = planeOf(field, size);
  return [
    ...[1, 0].map((lane) => ({ expected: [pair, lane, 2, pitch], actual: read, scale: 0.5 })),
    { expected: [wave, 6 * size, -1, 3], actual: read, scale: 1 },
    { expected: [wave, 6 * size, 2, -1], actual: read, scale: 1 },
    ...[1, 0, 3].map((at) => ({ expected: read, actual: planeOf(map, size, at, 4), scale: 1 })),
  ];
}

test.each([8, 64, 128, 256])("the kernel's relative errors are the plain loop's at %i", (size) => {
  const comparisons = comparisonsAt(size);
  const plain = relativeErrors(comparisons, size);
  const spy = vi.spyOn(readbackKernels(), "write");
  onTestFinished(() => spy.mockRestore());
  for (const [at, error] of kernels.relativeErrors(comparisons, size).entries()) {
    // The same N² positive terms in another order: each addition rounds once at most.
    expect(Math.abs(error / plain[at] - 1)).toBeLessThan(size * size * Number.EPSILON);
  }
  expect(spy).toHaveBeenCalled();
});

test("the kernel finds one wrong cell in any corner, and a field that is too short", () => {
  const size = 128;
  const expected = planeOf(new Float64Array(size * size).fill(2), size);
  const errorOf = (field) =>
    kernels.relativeErrors([{ expected, actual: planeOf(field, size), scale: 1 }], size)[0];
  const sound = new Float32Array(size * size).fill(2);
  expect(errorOf(sound)).toBe(0);
  for (const cell of [0, size - 1, size * (size - 1), size * size - 1]) {
    expect(errorOf(sound.with(cell, 4))).toBe(1 / size);
    expect(errorOf(sound.with(cell, Number.NaN))).toBeNaN();
  }
  expect(errorOf(sound.subarray(1))).toBeNaN();
});

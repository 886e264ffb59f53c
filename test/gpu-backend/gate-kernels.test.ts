import { expect, onTestFinished, test, vi } from "vitest";
import { gridTransform } from "../../src/fft/grid-transform.js";
import { referenceTransform } from "../../src/fft/reference.js";
import { openGateKernels } from "../../src/gpu-backend/gate-kernels.js";
import { checkMaps } from "../../src/ocean/gates/textures.js";
import { relativeL2 } from "../../src/oracle/metrics.js";
import { randomSpectrum } from "../../src/oracle/spectra.js";
import { seededAlea } from "../../src/spectrum/random.js";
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

import { expect, test } from "vitest";
import { roundToHalf } from "../../src/fft/half-float.js";
import { checkMaps, checkMips } from "../../src/ocean/gates/textures.js";
import { seededAlea } from "../../src/spectrum/random.js";

const SIZE = 8;

/** Two levels of a slope map, each stored in f16. */
function slopeChain() {
  const random = seededAlea("slopes");
  const texels = Array.from({ length: SIZE ** 2 }, () => [random() - 0.5, random() - 0.5]);
  const top = Float32Array.from(texels.flatMap(([x, z]) => [x, z, x * x, z * z]));
  const mip = new Float32Array(SIZE ** 2);
  top.forEach((value, at) => {
    const [x, z] = [(at >> 2) % SIZE, Math.floor(at / 4 / SIZE)];
    mip[4 * ((z >> 1) * (SIZE / 2) + (x >> 1)) + (at % 4)] += value / 4;
  });
  return [top, mip].map((level) => level.map(roundToHalf));
}

const texelOf = (at, side) => `texel (${(at >> 2) % side}, ${Math.floor(at / 4 / side)})`;

// No value is over 0.5, so no limit is over 3 · 2⁻¹¹ + 3 · 2⁻¹⁴ = 0.0017.
const FAULTS = [0.003, Number.NaN, Infinity];

test.each(FAULTS)("any one number of a mip that is off by %f is found", (fault) => {
  const [top, mip] = slopeChain();
  const check = (level) => checkMips("mips", [top, level], SIZE, "map")[0];
  expect(check(mip).status).toBe("passed");
  for (const at of mip.keys()) {
    expect(check(mip.with(at, mip[at] + fault))).toMatchObject({
      status: "failed",
      detail: expect.stringContaining(`channel ${at % 4} at ${texelOf(at, SIZE / 2)}`),
    });
  }
});

test.each(FAULTS)("any one squared slope that is off by %f is found", (fault) => {
  const [top] = slopeChain();
  const check = (slope) => checkMaps([{ displacement: top, slope, jacobian: top }], SIZE, "map")[0];
  expect(check(top).status).toBe("passed");
  for (const at of [...top.keys()].filter((index) => index % 4 > 1)) {
    expect(check(top.with(at, top[at] + fault))).toMatchObject({
      status: "failed",
      detail: expect.stringContaining(`${at % 2 ? "hz²" : "hx²"} at ${texelOf(at, SIZE)}`),
    });
  }
});

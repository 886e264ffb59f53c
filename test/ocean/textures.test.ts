import { expect, test } from "vitest";
import { checkMaps, checkMips } from "../../src/ocean/gates/textures.js";
import { slopeChain } from "./slope-chain.js";

const SIZE = 8;

const texelOf = (at, side) => `texel (${(at >> 2) % side}, ${Math.floor(at / 4 / side)})`;

// No value is over 0.5, so no limit is over 3 · 2⁻¹¹ + 3 · 2⁻¹⁴ = 0.0017.
const FAULTS = [0.003, Number.NaN, Infinity];

test.each(FAULTS)("any one number of a mip that is off by %f is found", (fault) => {
  const [top, mip] = slopeChain(SIZE);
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
  const [top] = slopeChain(SIZE);
  const check = (slope) => checkMaps([{ displacement: top, slope, jacobian: top }], SIZE, "map")[0];
  expect(check(top).status).toBe("passed");
  for (const at of [...top.keys()].filter((index) => index % 4 > 1)) {
    expect(check(top.with(at, top[at] + fault))).toMatchObject({
      status: "failed",
      detail: expect.stringContaining(`${at % 2 ? "hz²" : "hx²"} at ${texelOf(at, SIZE)}`),
    });
  }
});

test("an infinite texel fails the mip above it, though it makes the limit infinite too", () => {
  const [top, mip] = slopeChain(SIZE);
  const [check] = checkMips("mips", [top.with(-1, Infinity), mip], SIZE, "map");
  expect(check.status).toBe("failed");
});

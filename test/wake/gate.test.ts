import { describe, expect, test } from "vitest";
import { CpuWakeStore } from "../../src/wake/cpu-store.js";
import { gateWake } from "../../src/wake/gates/gate.js";
import { openWake } from "./support.js";

/** The checks that fail when the CPU's store is given altered steps. */
async function failedChecks(alter) {
  class Faulty extends CpuWakeStore {
    step(step) {
      super.step({ ...step, ...alter(step) });
    }
  }
  const error = await gateWake((size) => new Faulty(size), 128, "it").catch((thrown) => thrown);
  expect(error.name).toBe("GateError");
  return error.report.checks.filter(({ status }) => status === "failed").map(({ name }) => name);
}

/** Alters each mode's frequency and damping. */
function inModes(alter) {
  const made = new WeakMap();
  return ({ modes }) => {
    if (!made.has(modes))
      made.set(
        modes,
        modes.map((value, at) => alter(value, at & 1)),
      );
    return { modes: made.get(modes) };
  };
}

test("the CPU's wake passes every check", async () => {
  const { wake } = await openWake();
  const names = ["step", "foam", "heights", "reset", "wedge", "wavelength", "ring", "energy"];
  expect(wake.checks.map(({ name, status }) => `${name} ${status}`)).toEqual(
    names.map((name) => `wake ${name} passed`),
  );
});

describe("the gate refuses", () => {
  test.each([
    [
      "a clock 1% fast",
      ({ dt }) => ({ dt: 1.01 * dt }),
      ["wake step", "wake wavelength", "wake ring"],
    ],
    // ω ∝ k^0.6, with the ship's own waves left as they were.
    [
      "a wrong power of k",
      inModes((value, isDamping) => (isDamping ? value : 0.395 * (value / 0.395) ** 1.2)),
      ["wake step", "wake wedge", "wake ring"],
    ],
    [
      "damping that feeds the waves",
      inModes((value, isDamping) => (isDamping ? value - 0.01 : value)),
      ["wake step", "wake energy"],
    ],
    [
      "sources that are never taken back",
      ({ changed }) => ({ changed: changed.slice(-1) }),
      ["wake step"],
    ],
    ["edges that absorb nothing", ({ edges }) => ({ edges: edges.map(() => 1) }), ["wake step"]],
    ["foam that does not spread", ({ foam }) => ({ foam: { ...foam, spread: 0 } }), ["wake foam"]],
  ])("%s", async (_, alter, checks) => {
    expect(await failedChecks(alter)).toEqual(expect.arrayContaining(checks));
  });
});

test("the gate refuses a store that shows queries the heights of a step ago", async () => {
  class Late extends CpuWakeStore {
    view() {
      return { ...super.view(), heights: super.view().oldHeights };
    }
  }
  await expect(gateWake((size) => new Late(size), 128, "it")).rejects.toThrow("wake heights");
});

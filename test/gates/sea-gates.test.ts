import { describe, expect, onTestFinished, test, vi } from "vitest";
import { referenceTransform } from "../../src/fft/reference.js";
import { checkWindowSum } from "../../src/gates/sea-gates.js";
import { judgeCascade } from "../../src/gates/sea-verdict.js";
import { createOcean, GateError } from "../../src/index.js";
import * as modesModule from "../../src/spectrum/modes.js";
import { seedKey } from "../../src/spectrum/noise.js";
import { seedCascade } from "../../src/spectrum/seeding.js";
import { seeded } from "../support/seas.js";

const SEA = { resolution: 64, cascades: [{ patchSize: 300 }] };
const [sound] = seeded(SEA);
const exact = { precision: "f64", transform: referenceTransform };

async function failures(cascade, backend = exact) {
  const { checks } = await judgeCascade(cascade, backend);
  return checks.filter(({ status }) => status === "failed").map(({ name }) => name);
}

const withModes = (change) => ({ ...sound, modes: { ...sound.modes, ...change } });
const scaled = (factor) =>
  withModes({ coefficients: sound.modes.coefficients.map((a) => a * factor) });
const withSystem = (change) => {
  const [system] = sound.cascade.systems;
  return seedCascade({ ...sound.cascade, systems: [{ ...system, ...change(system) }] });
};

test("a sound sea passes on every one of many seeds", async () => {
  for (let seed = 0; seed < 100; seed++) {
    expect(await failures(seedCascade({ ...sound.cascade, key: seedKey(seed) }, sound))).toEqual(
      [],
    );
  }
});

describe("each gate rejects its planted fault", () => {
  test("normalisation: cos² over the whole circle", async () => {
    const twice = () => ({ spreading: () => (angle) => (2 / Math.PI) * Math.cos(angle) ** 2 });
    expect(await failures(withSystem(twice))).toEqual(["normalisation", "expected-variance"]);
  });

  test("window sum: bands that overlap, or fades that do not match", () => {
    const band = (kMin, kMax, fadeIn = 0, fadeOut = 0) => ({ kMin, kMax, fadeIn, fadeOut });
    expect(checkWindowSum([band(1, 2), band(2, 4)]).status).toBe("passed");
    expect(checkWindowSum([band(1, 2.001), band(2, 4)])).toMatchObject({
      status: "failed",
      value: 1,
    });
    expect(checkWindowSum([band(1, 2, 0, 0.2), band(2, 4, 0.3)]).status).toBe("failed");
  });

  test("expected variance: cells that are 0.6% high", async () => {
    const high = { ...sound, variances: sound.variances.map((v) => v * 1.006) };
    expect(await failures(high)).toEqual(["expected-variance"]);
  });

  test("realised variance: the common amplitude that gives four times the variance", async () => {
    expect(await failures(scaled(2))).toContain("realised-variance");
    expect(await failures(scaled(0.2))).toContain("realised-variance");
  });

  test("mode power: amplitudes 10% high, which the total's scatter hides", async () => {
    const failed = await failures(scaled(1.1));
    expect(failed).toContain("mode-power");
    expect(failed).not.toContain("realised-variance");
  });

  test("determinism: a spectrum that drifts, or noise that depends on the grid", async () => {
    let calls = 0;
    const drifting = ({ density }) => ({
      density: (omega) => density(omega) * (1 + 1e-12 * calls++),
    });
    expect(await failures(withSystem(drifting))).toEqual(["determinism"]);
    const { modes } = seedCascade({ ...sound.cascade, key: [64, 0] });
    expect(await failures({ ...sound, modes })).toEqual(["determinism"]);
  });

  test("Hermitian residual and leakage: ω that differs at k and −k", async () => {
    const omega = sound.modes.omega.map((value, cell) => value + 1e-9 * (cell % 64));
    expect(await failures(withModes({ omega }))).toEqual(["hermitian", "leakage"]);
  });

  test("Parseval: a transform that is scaled", async () => {
    const transform = (spectrum, size) =>
      referenceTransform(spectrum, size).map((v) => v * 1.000001);
    expect(await failures(sound, { precision: "f64", transform })).toEqual(["parseval"]);
  });

  test("leakage: a transform that turns the field", async () => {
    const transform = (spectrum, size) =>
      referenceTransform(spectrum, size).map((v, at, all) => (at & 1 ? v + 1e-7 * all[at - 1] : v));
    expect(await failures(sound, { precision: "f64", transform })).toEqual(["leakage"]);
  });

  test("a spectrum that is NaN or negative somewhere", async () => {
    for (const bad of [Number.NaN, -1e-3]) {
      const holed = ({ density }) => ({
        density: (w) => (w > 2 && w < 2.1 ? bad : density(w)),
        knots: [2, 2.1],
      });
      expect(await failures(withSystem(holed))).toContain("mode-power");
    }
  });
});

test("a spreading that was refused for a fault is taken once it is mended", async () => {
  let gain = 1;
  const spreading = () => (angle) => (gain * (1 + Math.cos(angle))) / (2 * Math.PI);
  const ocean = await createOcean({ ...SEA, waves: [{ windSpeed: 9, spreading }] });
  const change = () => ocean.configure({ cascades: [{ heightScale: 2 }] });
  gain = 2;
  await expect(change()).rejects.toBeInstanceOf(GateError);
  gain = 1;
  await change();
  expect(ocean.report.passed).toBe(true);
  ocean.destroy();
});

test("the Hermitian residual is that of the array which the backend is given", async () => {
  const { heightRows } = modesModule;
  const spy = vi.spyOn(modesModule, "heightRows").mockImplementation(function* (height, ...rest) {
    for (const z of heightRows(height, ...rest)) {
      if (z === 5) height[2 * (64 * 27 + 30)] *= 1 + 1e-7;
      yield z;
    }
  });
  onTestFinished(() => spy.mockRestore());
  expect(await failures(sound)).toContain("hermitian");
});

test("createOcean refuses overlapping explicit bands, with the report", async () => {
  const cascades = [
    { patchSize: 100, band: [0, 0.4] },
    { patchSize: 30, band: [0.3, 1] },
  ];
  const error = await createOcean({ resolution: 16, cascades }).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(GateError);
  expect(error.report.findings).toEqual([
    { fault: "window-sum", message: expect.stringContaining("overlap") },
  ]);
});

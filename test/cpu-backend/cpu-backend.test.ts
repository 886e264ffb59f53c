import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { cpuBackend } from "../../src/cpu-backend/cpu-backend.js";
import { relativeL2 } from "../../src/oracle/metrics.js";
import { sparseSpectrum } from "../../src/oracle/spectra.js";
import { FIELD_NAMES } from "../../src/spectrum/fields.js";
import { errorShare, exactFields, LATE, noiseModes, PRECISIONS } from "./support.js";

function fieldsAt(precision, modes, time) {
  const simulation = cpuBackend({ precision }).createSimulation([modes.size]);
  simulation.load(0, modes);
  simulation.step(time);
  return simulation.read(0);
}

test("there is one frozen backend for each precision, and f32 is the default", () => {
  expect(cpuBackend()).toBe(cpuBackend({ precision: "f32" }));
  expect(cpuBackend({ precision: "f64" })).toBe(cpuBackend({ precision: "f64" }));
  expect(cpuBackend({ precision: "f64" }).precision).toBe("f64");
  expect(Object.isFrozen(cpuBackend())).toBe(true);
  expect(() => cpuBackend({ precision: "f16" })).toThrow(
    'precision must be "f32" or "f64", got "f16"',
  );
});

test.each([0, LATE])("f32 agrees with f64 to 2e-5 in every field at t = %d s", (time) => {
  const modes = noiseModes(256, { patchSize: 5, current: [1.5, -0.7], orbitDepth: 2 });
  const [single, double] = PRECISIONS.map((precision) => fieldsAt(precision, modes, time));
  for (const name of FIELD_NAMES)
    expect(relativeL2(double[name], single[name]), name).toBeLessThan(2e-5);
});

describe.each(PRECISIONS)("a simulation in %s", (precision) => {
  const create = (...sizes) => cpuBackend({ precision }).createSimulation(sizes);
  const share = (modes, time) =>
    errorShare(precision, fieldsAt(precision, modes, time), modes, time);

  test.each([8, 16, 32, 64, 128, 256])("matches the plain formulas late, at %i", (size) => {
    expect(share(noiseModes(size), LATE)).toBeLessThanOrEqual(1);
  });

  test("the comparison rejects a time in f32, a reversed current and exchanged fields", () => {
    const modes = noiseModes(16, { current: [0.3, 0.1] });
    const fields = fieldsAt(precision, modes, LATE);
    expect(errorShare(precision, fields, modes, LATE)).toBeLessThanOrEqual(1);
    expect(errorShare(precision, fields, modes, Math.fround(LATE))).toBeGreaterThan(100);
    expect(errorShare(precision, fields, { ...modes, current: [-0.3, 0.1] }, LATE)).toBeGreaterThan(
      100,
    );
    expect(errorShare(precision, { ...fields, dxx: fields.dzz }, modes, LATE)).toBeGreaterThan(100);
  });

  test("one wave is a cosine that travels along k, with sharp crests", () => {
    const [size, patchSize, time] = [8, 16, 0.6];
    const coefficients = sparseSpectrum(size, [[1, 0, 0.5, 0]]);
    const modes = noiseModes(size, { patchSize, coefficients, reach: 1, current: [0.25, 0] });
    const k = (2 * Math.PI) / patchSize;
    const rate = modes.omega[4 * size + 5] + 0.25 * k;
    const { height, dx, hx, hz, dz } = fieldsAt(precision, modes, time);
    for (let cell = 0; cell < size * size; cell++) {
      const phase = k * 2 * (cell % size) - rate * time;
      expect(height[cell]).toBeCloseTo(Math.cos(phase), 6);
      expect(dx[cell]).toBeCloseTo(-0.9 * Math.sin(phase), 6);
      expect(hx[cell]).toBeCloseTo(-k * Math.sin(phase), 6);
      expect(Math.abs(hz[cell]) + Math.abs(dz[cell])).toBe(0);
    }
  });

  test("a reload forgets all that went before, whichever settings change", () => {
    const simulation = create(16);
    const speed = fc.constantFrom(0, 0.4, -2);
    const settings = fc.record({
      reach: fc.nat(7),
      patchSize: fc.constantFrom(3, 50),
      current: fc.tuple(speed, speed),
      choppiness: fc.constantFrom(1, -0.5),
      orbitDepth: fc.constantFrom(Infinity, 0.7),
    });
    fc.assert(
      fc.property(settings, fc.constantFrom(0, -7.25, 3600.5, LATE), (chosen, time) => {
        const modes = noiseModes(16, chosen);
        simulation.load(0, modes);
        simulation.step(time);
        expect(errorShare(precision, simulation.read(0), modes, time)).toBeLessThanOrEqual(1);
      }),
      { numRuns: 150 },
    );
  });

  test.each([0, 1, 3, 4, 9])("NaN in every buffer leaves no trace at a reach of %i", (reach) => {
    const simulation = create(32);
    const dense = noiseModes(32);
    simulation.load(0, { ...dense, coefficients: dense.coefficients.map(() => Number.NaN) });
    simulation.step(1);
    for (const plane of Object.values(simulation.view(0).fields)) plane.fill(Number.NaN);
    const modes = noiseModes(32, { reach, omega: dense.omega });
    simulation.load(0, modes);
    simulation.step(2);
    expect(errorShare(precision, simulation.read(0), modes, 2)).toBeLessThanOrEqual(1);
  });

  test.each([1e-3, 1e6])("each field keeps its own accuracy on a patch of %d m", (patchSize) => {
    expect(share(noiseModes(32, { patchSize, choppiness: 1e-4 }), 0.01)).toBeLessThanOrEqual(1);
  });

  test("without choppiness, nothing moves sideways at all", () => {
    const fields = fieldsAt(precision, noiseModes(16, { choppiness: 0, current: [1, 2] }), 5);
    for (const name of ["dx", "dz", "dxx", "dzz", "dxz"]) {
      expect(
        fields[name].every((value) => value === 0),
        name,
      ).toBe(true);
    }
    expect(fields.height.some((value) => value !== 0)).toBe(true);
  });

  test("the fields depend on the time alone, to the bit", () => {
    const modes = noiseModes(16, { current: [0.3, 0.2] });
    const simulation = create(16);
    simulation.load(0, modes);
    for (const time of [9, LATE, -1, 4.5]) simulation.step(time);
    expect(simulation.read(0)).toEqual(fieldsAt(precision, modes, 4.5));
  });

  test("a time too late for any phase to be known still gives a sea of the same height", () => {
    const modes = noiseModes(16, { current: [0.3, 0.2] });
    const ceiling = 2 * modes.coefficients.reduce((sum, value) => sum + Math.abs(value), 0);
    const { height } = fieldsAt(precision, modes, 1e30);
    expect(height.every((value) => Math.abs(value) < ceiling)).toBe(true);
  });

  test("eight cascades of mixed sizes step together or one at a time", () => {
    const sizes = [8, 64, 16, 8, 32, 16, 64, 32];
    const all = sizes.map((size, slot) => noiseModes(size, { patchSize: 10 + slot }));
    const simulation = create(...sizes);
    for (const [slot, modes] of all.entries()) simulation.load(slot, modes);
    simulation.step(1);
    simulation.step(2, 0);
    simulation.step(2, 4);
    for (const [slot, modes] of all.entries()) {
      const time = slot % 4 === 0 ? 2 : 1;
      expect(errorShare(precision, simulation.read(slot), modes, time)).toBeLessThanOrEqual(1);
    }
  });

  test("a view follows the steps, and what was read does not", () => {
    const modes = noiseModes(16);
    const simulation = create(16);
    simulation.load(0, modes);
    simulation.step(1);
    const kept = simulation.read(0);
    simulation.step(2);
    expect(errorShare(precision, kept, modes, 1, exactFields(modes, 1))).toBeLessThanOrEqual(1);
    const { size, stride, fields } = simulation.view(0);
    const copy = simulation.read(0);
    for (const name of FIELD_NAMES) {
      const seen = copy[name].map(
        (_, cell) => fields[name][Math.floor(cell / size) * stride + (cell % size)],
      );
      expect(seen).toEqual(copy[name]);
    }
  });

  test("it counts its memory, and lets go of it when destroyed", () => {
    const simulation = create(64, 128);
    const bytes = simulation.resources().liveBytes;
    // Eight fields and two numbers of each amplitude are ten reals a cell. The rest is small.
    const reals = bytes / simulation.view(0).fields.height.BYTES_PER_ELEMENT;
    expect(reals / (64 ** 2 + 128 ** 2)).toBeGreaterThan(10);
    expect(reals / (64 ** 2 + 128 ** 2)).toBeLessThan(13);
    expect(simulation.resources()).toEqual({
      liveBytes: bytes,
      peakBytes: bytes,
      dispatchesPerStep: 2,
    });
    simulation.destroy();
    simulation.destroy();
    expect(simulation.resources()).toMatchObject({ liveBytes: 0, peakBytes: bytes });
    expect(() => simulation.step(0)).toThrow(/destroyed/);
    expect(() => simulation.read(0)).toThrow(/destroyed/);
  });

  test("bad input is refused by name, and what was loaded stays", () => {
    expect(() => create()).toThrow(/1 to 8 cascades, got 0/);
    expect(() => create(...Array(9).fill(8))).toThrow(/1 to 8 cascades, got 9/);
    expect(() => create(8, 4096)).toThrow(/from 8 to 2048, got 4096/);
    const simulation = create(8);
    const modes = noiseModes(8);
    expect(() => simulation.step(0)).toThrow(/loaded before/);
    simulation.load(0, modes);
    expect(() => simulation.load(1, modes)).toThrow(/slot must be .* 0 to 0, got 1/);
    expect(() => simulation.load(0, noiseModes(16))).toThrow(/modes.size/);
    expect(() => simulation.load(0, { ...modes, reach: 4 })).toThrow(/modes.reach/);
    expect(() => simulation.load(0, { ...modes, omega: new Float64Array(3) })).toThrow(
      /modes.omega/,
    );
    expect(() => simulation.step(Number.NaN)).toThrow(/time must be finite/);
    simulation.step(3);
    expect(errorShare(precision, simulation.read(0), modes, 3)).toBeLessThanOrEqual(1);
  });
});

test("a step that was put off is of its own modes, whatever is loaded before it is read", () => {
  const [first, second, third] = [3, 5, 7].map((reach) => noiseModes(16, { reach }));
  for (const readsBetween of [true, false]) {
    const simulation = cpuBackend().createSimulation([16]);
    for (const modes of [first, second]) {
      simulation.load(0, modes);
      simulation.step(2);
    }
    simulation.load(0, first);
    if (readsBetween) expect(simulation.read(0)).toEqual(fieldsAt("f32", second, 2));
    simulation.load(0, third);
    simulation.step(2);
    expect(simulation.read(0)).toEqual(fieldsAt("f32", third, 2));
    simulation.destroy();
  }
});

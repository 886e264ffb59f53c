import { describe, expect, test } from "vitest";
import { fftjsBackend } from "../../examples/fftjs-backend.js";
import { cpuBackend, createOcean, GateError } from "../../src/index.js";
import { relativeL2 } from "../../src/oracle/metrics.js";
import { FIELD_NAMES } from "../../src/spectrum/fields.js";

/** No gate case has a patch of these sizes, so they mark production modes. */
const SEA = { resolution: 64, cascades: [{ patchSize: 211.5 }, { patchSize: 37.5 }] };
const sound = cpuBackend();

/** The CPU backend with some of its parts replaced, and a log of what it was given. */
function planted({ transform = sound.transform, ...parts } = {}) {
  const log = { transforms: 0, simulations: 0, destroyed: 0, production: 0 };
  const backend = {
    name: "planted",
    precision: "f32",
    transform(spectrum, size) {
      log.transforms++;
      return transform(spectrum, size);
    },
    createSimulation(sizes) {
      log.simulations++;
      const inner = sound.createSimulation(sizes);
      return {
        load(slot, modes) {
          if (modes.patchSize % 1 === 0.5) log.production++;
          if (parts.skips?.(modes, slot)) return;
          inner.load(slot, parts.modes?.(modes, slot) ?? modes);
        },
        step: (time, slot) => (parts.step ? parts.step(inner, time, slot) : inner.step(time, slot)),
        read: (slot) => parts.read?.(inner, slot) ?? inner.read(slot),
        view: (slot) => parts.view?.(inner, slot) ?? inner.view(slot),
        destroy() {
          log.destroyed++;
          inner.destroy();
        },
      };
    },
  };
  return { backend, log };
}

const changing = (name, change) => ({
  read(inner, slot) {
    const fields = inner.read(slot);
    return { ...fields, [name]: change(fields[name], fields) };
  },
});

function keepsOldModes() {
  const held = [];
  return {
    modes(modes, slot) {
      const old = held[slot] ?? modes;
      held[slot] = modes;
      const coefficients = modes.coefficients.map((a, at) => a || old.coefficients[at]);
      return { ...modes, coefficients, reach: Math.max(old.reach, modes.reach) };
    },
  };
}

function skipsTheSame(array) {
  const held = [];
  return {
    skips(modes, slot) {
      const same = held[slot] === modes[array];
      held[slot] = modes[array];
      return same;
    },
  };
}

describe("a faulty backend is refused, and has seen no production coefficient", () => {
  test.each([
    [
      "a transform that is scaled",
      { transform: (s, n) => sound.transform(s, n).map((v) => v / n) },
    ],
    [
      "a transform that fails only at the production size",
      { transform: (s, n) => (n > 32 ? s : sound.transform(s, n)) },
    ],
    ["time that runs backward", { step: (inner, time, slot) => inner.step(-time, slot) }],
    ["time in f32", { step: (inner, time, slot) => inner.step(Math.fround(time), slot) }],
    ["a slot that does not move alone", { step: (inner, time, slot) => slot ?? inner.step(time) }],
    ["ω in f32", { modes: (modes) => ({ ...modes, omega: modes.omega.map(Math.fround) }) }],
    ["no current", { modes: (modes) => ({ ...modes, current: [0, 0] }) }],
    ["no depth in the orbits", { modes: (modes) => ({ ...modes, orbitDepth: Infinity }) }],
    ["negated choppiness", { modes: (modes) => ({ ...modes, choppiness: -modes.choppiness }) }],
    ["a reach one short", { modes: (modes) => ({ ...modes, reach: modes.reach - 1 }) }],
    ["modes left from an earlier load", keepsOldModes()],
    ["no load while the coefficients are the same array", skipsTheSame("coefficients")],
    ["no load while ω is the same array", skipsTheSame("omega")],
    ["every slot viewing the first", { view: (inner) => inner.view(0) }],
    [
      "a view with a wrong stride",
      { view: (inner, slot) => ({ ...inner.view(slot), stride: 63 }) },
    ],
    ["every slot reading the first", { read: (inner) => inner.read(0) }],
    ["slopes exchanged", changing("hx", (_, { hz }) => hz)],
    ["a field that is missing", changing("dxz", () => undefined)],
    ["a field that is short", changing("dz", (field) => field.subarray(1))],
    ["one NaN", changing("height", (field) => field.with(77, Number.NaN))],
    ...FIELD_NAMES.map((name) => [
      `${name} 0.01% high`,
      changing(name, (field) => field.map((v) => v * 1.0001)),
    ]),
  ])("%s", async (_, fault) => {
    const { backend, log } = planted(fault);
    const error = await createOcean(SEA, { backend }).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(GateError);
    expect(error.report.passed).toBe(false);
    expect(error.report.findings).not.toEqual([]);
    expect(log.production).toBe(0);
    expect(log.destroyed).toBe(log.simulations);
  });

  test("f32 that claims to be f64", async () => {
    const backend = {
      ...sound,
      precision: "f64",
      transform: cpuBackend({ precision: "f64" }).transform,
    };
    await expect(createOcean(SEA, { backend })).rejects.toThrow(/step height is off by/);
  });
});

test("the same harness passes with no fault, and the pass is remembered for those sizes", async () => {
  const { backend, log } = planted();
  (await createOcean(SEA, { backend })).destroy();
  expect(log).toMatchObject({ simulations: 2, production: 2 });
  (await createOcean({ ...SEA, seed: 1 }, { backend })).destroy();
  expect(log.simulations).toBe(3);
  (await createOcean({ ...SEA, resolution: 32 }, { backend })).destroy();
  expect(log.simulations).toBe(5);
});

test("a pass does not carry over to a changed or a copied backend", async () => {
  const { backend } = planted();
  (await createOcean(SEA, { backend })).destroy();
  const transform = (spectrum) => spectrum;
  await expect(createOcean(SEA, { backend: { ...backend, transform } })).rejects.toThrow(GateError);
  backend.transform = transform;
  await expect(createOcean(SEA, { backend })).rejects.toThrow(GateError);
});

test("a failure is not remembered", async () => {
  let broken = true;
  const { backend } = planted({ step: (inner, time, slot) => inner.step(broken ? 0 : time, slot) });
  await expect(createOcean(SEA, { backend })).rejects.toThrow(GateError);
  broken = false;
  expect((await createOcean(SEA, { backend })).report.passed).toBe(true);
});

test("something that is no backend is named", async () => {
  await expect(createOcean(SEA, { backend: cpuBackend })).rejects.toThrow(/backend must have/);
  await expect(createOcean(SEA, { backend: { ...sound, precision: "f16" } })).rejects.toThrow(
    /precision/,
  );
});

test("the example backend and both SIMD precisions give one sea, early and late", async () => {
  const config = { ...SEA, depth: 30, current: [0.5, -0.2] };
  const backends = [fftjsBackend, cpuBackend({ precision: "f64" }), sound];
  const oceans = await Promise.all(backends.map((backend) => createOcean(config, { backend })));
  for (const time of [0, 1_000_000.03]) {
    for (const ocean of oceans) ocean.update(time);
    const [plain, double, single] = await Promise.all(oceans.map((ocean) => ocean.readFields(1)));
    for (const name of FIELD_NAMES) {
      // In f64 the phase, up to 1e7 rad, is itself rounded to 1e-9.
      expect(relativeL2(plain[name], double[name])).toBeLessThan(time ? 4e-9 : 1e-14);
      expect(relativeL2(double[name], single[name])).toBeLessThan(2e-5);
    }
  }
});

import { expect, test, vi } from "vitest";
import { parseConfig } from "../../src/config/parse.js";
import { cpuBackend, createOcean } from "../../src/index.js";
import { Engine } from "../../src/ocean/engine.js";

const SEA = { resolution: 16, cascades: [{ patchSize: 200 }, { patchSize: 37 }, { patchSize: 7 }] };
const open = (config) => createOcean({ ...SEA, ...config });

/** Runs frames, and gives the number that ticked. */
function run(ocean, frames, dt) {
  return Array.from({ length: frames }, (_, frame) => ocean.advance(dt(frame))).filter(Boolean)
    .length;
}

test.each([30, 60, 75, 144, 1000])("at %d frames a second the sea ends the same", async (rate) => {
  const ocean = await open({ timeScale: 2.5 });
  expect(run(ocean, 2 * rate, () => 1 / rate)).toBe(2 * Math.min(rate, 60));
  expect(ocean.time).toBeCloseTo(5, 11);
  const direct = await open();
  direct.update(ocean.time);
  expect(await ocean.readFields(1)).toEqual(await direct.readFields(1));
  expect(ocean.sample(1, 2)).toEqual(direct.sample(1, 2));
});

test("a display at the tick rate loses no tick to jitter", async () => {
  expect(run(await open(), 300, (frame) => (1 + 0.05 * Math.sin(frame)) / 60)).toBe(300);
});

test("between ticks every reader stays at one instant", async () => {
  const ocean = await open({ simulationRate: 10, swell: {} });
  ocean.update(7);
  const read = async () => [
    ocean.time,
    ocean.sample(1, 2),
    ocean.grid.sample(1, 2),
    await ocean.readFields(0),
  ];
  const before = await read();
  expect(ocean.advance(0.06)).toBe(false);
  expect(await read()).toEqual(before);
  expect(ocean.advance(0.06)).toBe(true);
  expect(ocean.time).toBeCloseTo(7.12, 12);
});

test("staggered, a fast frame steps one cascade at most, and queries follow each", async () => {
  const ocean = await open({ staggered: true });
  const step = vi.spyOn(ocean.simulation, "step");
  run(ocean, 10, () => 1 / 480);
  const steps = step.mock.calls.map(([time, slot]) => [Math.round(480 * time), slot]);
  expect(steps).toEqual([
    [2, 0],
    [4, 1],
    [6, 2],
    [10, 0],
  ]);
  const atOrigin = await Promise.all(
    [0, 1, 2].map(async (slot) => (await ocean.readFields(slot)).height[0]),
  );
  // The fields are f32, and a frame's lag would be 1e-3 m.
  expect(ocean.sampleUndisplaced(0, 0).height).toBeCloseTo(
    atOrigin[0] + atOrigin[1] + atOrigin[2],
    5,
  );

  step.mockClear();
  ocean.advance(1 / 30);
  expect(step.mock.calls).toEqual([[ocean.time, undefined]]);
});

test("a time scale of 0 holds the sea, and a bad frame is refused", async () => {
  const ocean = await open({ timeScale: 0 });
  ocean.advance(0.5);
  expect(ocean.time).toBe(0);
  expect(() => ocean.advance(-1)).toThrow(/dt must be .* got -1/);
  expect(() => ocean.advance(NaN)).toThrow(/got NaN/);
});

/** An engine with a feature that writes down what it is told. */
async function watched(config) {
  const engine = await Engine.start(
    parseConfig({ ...SEA, ...config }).config,
    cpuBackend(),
    () => {},
  );
  const told = [];
  engine.live.allocation.foam = {
    tick: (_, { dt }) => told.push(dt),
    reset: () => told.push("reset"),
  };
  return { engine, told };
}

test("a history is told each step, and is reset by a jump or a new origin", async () => {
  const { engine, told } = await watched({ timeScale: 4 });
  engine.update(0.5);
  engine.update(0.25);
  engine.update(100);
  engine.advance(0.5);
  engine.advance(30);
  engine.setOrigin([0, 0]);
  engine.setOrigin([5, 0]);
  expect(told).toEqual([0.5, "reset", 0, "reset", 0, 2, "reset", 0, "reset", 0]);
});

test("staggered, a history ticks once an interval, after the last cascade", async () => {
  const { engine, told } = await watched({ staggered: true, simulationRate: 64 });
  run(engine, 16, () => 1 / 512);
  expect(told).toEqual([3 / 256, 4 / 256]);
});

test.each([
  [{ queryModes: 3, timeScale: 2 }, true],
  [{ waves: [{ windSpeed: 20 }], transition: { duration: 5 } }, true],
  [{ waves: [{ windSpeed: 20 }] }, false],
  [{ waves: [{ windSpeed: 20 }], seed: 1, transition: { duration: 5 } }, true],
  [{ level: 2 }, true],
  [{ choppiness: 0.5 }, false],
  [{ resolution: 32 }, false],
  [{ swell: {} }, false],
])("after the change %j, that histories hold is %s", async (patch, holds) => {
  const engine = await Engine.start(parseConfig(SEA).config, cpuBackend(), () => {});
  const old = engine.live;
  await engine.change({ patch });
  expect(engine.live.continues(old)).toBe(holds);
});

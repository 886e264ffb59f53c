import { expect, onTestFinished, test, vi } from "vitest";
import { pauses } from "../../src/spectrum/slices.js";

const openPorts = () => process.getActiveResourcesInfo().filter((kind) => kind === "MessagePort");
const turn = () => new Promise((resolve) => setImmediate(resolve));

test("the event loop turns in every pause, and the job leaves no port open", async () => {
  const before = openPorts().length;
  const pause = pauses();
  for (let count = 0; count < 20; count++) {
    if (count === 10) for (let idle = 0; idle < 5; idle++) await turn();
    let hasTurned = false;
    setImmediate(() => (hasTurned = true));
    await pause(Infinity);
    expect(hasTurned).toBe(true);
  }
  expect(openPorts().length).toBeGreaterThan(before);
  for (let idle = 0; idle < 5; idle++) await turn();
  expect(openPorts().length).toBe(before);
});

test("a pause comes before a block only if the block would overrun", async () => {
  let now = 0;
  vi.spyOn(performance, "now").mockImplementation(() => now);
  onTestFinished(() => vi.restoreAllMocks());
  const pause = pauses();
  now = 1;
  expect([pause(), pause(256 ** 2)]).toEqual([undefined, undefined]);
  const paused = pause(512 ** 2);
  expect(paused).toBeInstanceOf(Promise);
  await paused;
  expect(pause(512 ** 2)).toBeUndefined();
});

test("with no MessageChannel, as in Jest's jsdom, the work runs without a pause", () => {
  vi.stubGlobal("MessageChannel", undefined);
  onTestFinished(() => vi.unstubAllGlobals());
  expect(pauses()(Infinity)).toBeUndefined();
});

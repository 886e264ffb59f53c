import { expect, test } from "vitest";
import { verifyTransform } from "../../src/index.js";
import { wgslPort } from "../../src/webgpu.js";
import { describeGpu, testDevice } from "../support/gpu.js";

const copy = ({ encoder, input, output }) =>
  encoder.copyBufferToBuffer(input, 0, output, 0, input.size);
const ramp = Float64Array.from({ length: 128 }, (_, at) => at - 0.5);

describeGpu("wgslPort", () => {
  test.each([
    ["f16", 256],
    ["f32", 512],
  ])("uploads and reads back %s", async (precision, bytes) => {
    const encode = (job) => {
      expect([job.input.size, job.output.size, job.size]).toEqual([bytes, bytes, 8]);
      copy(job);
    };
    expect(await wgslPort(testDevice(), encode, { precision })(ramp, 8)).toEqual(ramp);
  });

  test("sizes the output by the convention, and leaves NaN where nothing is written", async () => {
    const output = await wgslPort(testDevice(), copy, { convention: { layout: "rgba" } })(ramp, 8);
    expect([...output]).toEqual([...ramp, ...Array(128).fill(Number.NaN)]);
  });

  test.each([
    ["writes nothing", () => {}, "non-finite", /never written/],
    [
      "is invalid",
      ({ encoder, input }) => encoder.copyBufferToBuffer(input, 0, input, 0, 4),
      "unknown",
      /port input/,
    ],
    ["is asynchronous", async () => {}, "unknown", /must not be async/],
  ])("a function that %s fails the gate, with the cause", async (_, encode, fault, words) => {
    const { findings } = await verifyTransform(wgslPort(testDevice(), encode), { sizes: [8] });
    expect(findings).toMatchObject([{ fault, message: expect.stringMatching(words) }]);
  });
});

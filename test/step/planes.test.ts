import { expect, test } from "vitest";
import { relativeL2 } from "../../src/oracle/metrics.js";
import { FIELD_NAMES } from "../../src/spectrum/fields.js";
import { bandedCase, denseCase, knownModeCase } from "../../src/step/gate-cases.js";
import { fieldLimit } from "../../src/step/limits.js";
import { flattened, planeOf, relativeErrors } from "../../src/step/plane.js";
import { exactFields } from "../cpu-backend/support.js";

test.each([8, 32, 64])("the gate's cases at %i hold the plain formulas' fields", (size) => {
  const room = {};
  for (const make of [denseCase, bandedCase, knownModeCase]) {
    const { time, forSlot } = make([size], room);
    for (const slot of [0, 1]) {
      const { modes, fields, scale } = forSlot(slot, size);
      const exact = exactFields(modes, time(slot));
      for (const name of FIELD_NAMES) {
        const actual = flattened(fields[name], size).map((value) => scale * value);
        // Both take the same phases, so the limit is the transform's alone.
        expect(relativeL2(exact[name], actual)).toBeLessThan(fieldLimit("f64", modes, 0));
      }
    }
  }
});

test("a plane's error counts every cell, and no other number", () => {
  const ones = planeOf(new Float64Array(64).fill(1), 8);
  const errorOf = (actual, scale) => relativeErrors([{ expected: ones, actual, scale }], 8)[0];
  for (let at = 0; at < 128; at++) {
    const pairs = new Float32Array(128).fill(2).with(at, 6);
    // One cell is off by 4, and the right field's norm is 2 · 8.
    expect(errorOf(planeOf(pairs, 8, 1, 2), 2)).toBe(at % 2 ? 0.25 : 0);
  }
  for (const wrong of [undefined, new Float64Array(65).fill(1)]) {
    expect(errorOf(planeOf(wrong, 8), 1)).toBeNaN();
  }
});

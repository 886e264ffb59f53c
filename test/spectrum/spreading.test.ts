import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  firstMomentLobe,
  maximumEntropy,
  sampledDistribution,
} from "../../src/spectrum/spreading/measured.js";
import { expectRelative, overCircle, systemOf } from "../support/waves.js";

const between = (min, max) => fc.double({ min, max, noNaN: true });
const MODELS = ["donelan-banner", "cos-2s", "mitsuyasu", "hasselmann", "half-plane", "elfouhaily"];

/** a1, b1, a2 and b2. */
const momentsOf = (distribution) =>
  [1, 2].flatMap((order) =>
    [Math.cos, Math.sin].map((wave) => overCircle(distribution, (t) => wave(order * t))),
  );
const near = (values) => values.map((value) => expect.closeTo(value, 9));

// 1e-9 is the tolerance of the reference values; the swell term's fit is good to about 1e-10.
test.each(MODELS)(
  "%s integrates to 1 at every frequency, with swell and back-scatter",
  (spreading) => {
    const shares = fc.constantFrom(0, 0.1, 1);
    const logRatios = fc.integer({ min: -300, max: 600 }).map((n) => n / 100);
    fc.assert(
      fc.property(shares, shares, logRatios, (swell, backscatter, logRatio) => {
        const system = systemOf({ spreading, swell, backscatter });
        expectRelative(overCircle(system.spreading(system.peak * Math.exp(logRatio))), 1, 1e-9);
      }),
    );
  },
);

test("the swell term is normalised on both sides of each of Donelan–Banner's joins", () => {
  const { spreading, knots } = systemOf({ swell: 0.6 });
  expect(knots).toHaveLength(4);
  for (const omega of knots.flatMap((knot) => [knot * (1 - 1e-9), knot * (1 + 1e-9)])) {
    expectRelative(overCircle(spreading(omega)), 1, 1e-9);
  }
});

test("on cos-2s the swell term adds 16 tanh(ωp/ω) ξ² to s", () => {
  const { spreading, peak } = systemOf({ spreading: "cos-2s", s: 3, swell: 0.5 });
  const s = 3 + 4 * Math.tanh(0.5);
  expectRelative(overCircle(spreading(2 * peak), Math.cos), s / (s + 1), 1e-10);
});

test("a wind sea gives Mitsuyasu's spreading its age", () => {
  const { spreading, peak } = systemOf({ spreading: "mitsuyasu", windSpeed: 14 });
  const s = 11.5 * ((14 * peak) / 9.81) ** -2.5;
  expectRelative(overCircle(spreading(peak), Math.cos), s / (s + 1), 1e-10);
});

test("back-scatter is the energy sent back over the energy sent on", () => {
  const distribution = systemOf({ spreading: "half-plane", backscatter: 0.25 }).spreading(1);
  expectRelative(
    overCircle(distribution, (t) => Number(Math.cos(t) < 0)),
    0.2,
    1e-10,
  );
});

describe("maximum entropy", () => {
  test("keeps the four moments of any two lobes", () => {
    const lobes = fc.tuple(between(0, 0.9), between(-3, 3));
    fc.assert(
      fc.property(lobes, lobes, between(0, 1), (one, other, share) => {
        const [a, b] = [one, other].map(([r, t]) =>
          firstMomentLobe(r * Math.cos(t), r * Math.sin(t)),
        );
        const moments = momentsOf(
          (t) => 0.98 * (share * a(t) + (1 - share) * b(t)) + 0.01 / Math.PI,
        );
        const distribution = maximumEntropy(...moments);
        expect([overCircle(distribution), ...momentsOf(distribution)]).toEqual(
          near([1, ...moments]),
        );
      }),
    );
  });

  test("stays positive where the Fourier series does not", () => {
    const series = (t) => (0.5 + 0.88 * Math.cos(t) + 0.66 * Math.cos(2 * t)) / Math.PI;
    expect(series(1.9)).toBeLessThan(0);
    expect(maximumEntropy(0.88, 0, 0.66, 0)(1.9)).toBeGreaterThan(0);
  });

  test.each([
    [0.9, 0.1, 0, 0],
    [0, 0, 1, 0],
    [0.6, -0.7, -1, 0],
  ])("keeps the first moment where no distribution has both: %d %d %d %d", (...moments) => {
    const distribution = maximumEntropy(...moments);
    expectRelative(overCircle(distribution), 1, 1e-9);
    expect(momentsOf(distribution).slice(0, 2)).toEqual(near(moments.slice(0, 2)));
  });
});

describe("a sampled distribution", () => {
  test("wraps round a full circle", () => {
    const distribution = sampledDistribution(
      [0, 1, 2, 3].map((n) => (n * Math.PI) / 2),
      [4, 0, 0, 2],
    );
    expectRelative(distribution(-Math.PI / 4), 3 / (3 * Math.PI), 1e-14);
  });

  test("is empty outside its sector", () => {
    const distribution = sampledDistribution([3, 3.5], [1, 1]);
    expect([2.4, 2.75, 3.1, -2, 0].map(distribution)).toEqual(near([0, 0.5, 1, 0, 0]));
  });

  test("favours no direction when it has no weight", () => {
    expect(sampledDistribution([0, 1], [0, 0])(2)).toBe(1 / (2 * Math.PI));
  });
});

test("between a table's rows, directions mix by energy", () => {
  const rows = { frequency: [0.1, 0.2], density: [3, 1], a1: [0.8, 0], b1: [0, 0.4] };
  const { spreading } = systemOf({ spectrum: "table", ...rows });
  expect(momentsOf(spreading(2 * Math.PI * 0.15)).slice(0, 2)).toEqual(near([0.6, 0.1]));
});

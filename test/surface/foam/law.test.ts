import fc from "fast-check";
import { expect, test } from "vitest";
import { monahanCover } from "../../../src/surface/foam/cover.js";
import { react, spreading, spreadingStencil } from "../../../src/surface/foam/law.js";

const between = (min, max) => fc.double({ min, max, noNaN: true });

test("a step is the solution of f′ = s (1 − f) − f/T", () => {
  const [source, lifetime, steps] = [3, 0.8, 1e4];
  const slope = (f) => source * (1 - f) - f / lifetime;
  let foam = 0.2;
  for (let step = 0; step < steps; step++) foam += slope(foam + slope(foam) / (2 * steps)) / steps;
  // The midpoint rule's error is under (r dt)² = 2e-7.
  expect(Math.abs(react(0.2, source, lifetime, 1) - foam)).toBeLessThan(2e-7);
});

test("two steps are one, and stay in [0, 1], however stiff or slow", () => {
  const cases = [between(0, 1), between(0, 1e7), between(1e-3, 1e12), between(0, 1)] as const;
  fc.assert(
    fc.property(...cases, (foam, source, lifetime, dt) => {
      const whole = react(foam, source, lifetime, dt);
      const half = (f) => react(f, source, lifetime, dt / 2);
      expect(half(half(foam))).toBeCloseTo(whole, 14);
      expect(Math.fround(whole)).toBeGreaterThanOrEqual(0);
      expect(Math.fround(whole)).toBeLessThanOrEqual(1);
    }),
  );
});

test("a spot spreads by 2 K dt along the wind and a fifth of that across, and none is lost", () => {
  const [size, middle] = [32, 16];
  const spot = new Float32Array(size * size);
  spot[middle * size + middle] = 1;
  fc.assert(
    fc.property(between(0, 30), between(-7, 7), (along, direction) => {
      const stencil = spreadingStencil(along, direction);
      const sums = { all: 0, along: 0, across: 0, least: 0 };
      for (const [at, before] of spot.entries()) {
        const [x, z] = [at % size, Math.floor(at / size)];
        const foam = before + spreading(spot, size, x, z, stencil);
        const [cos, sin] = [Math.cos(direction), Math.sin(direction)];
        sums.all += foam;
        sums.along += foam * ((x - middle) * cos + (z - middle) * sin) ** 2;
        sums.across += foam * ((z - middle) * cos - (x - middle) * sin) ** 2;
        sums.least = Math.min(sums.least, foam);
      }
      expect(sums.all).toBeCloseTo(1, 12);
      expect(sums.along).toBeCloseTo(2 * along, 10);
      expect(sums.across).toBeCloseTo((2 * along) / 5, 10);
      expect(sums.least).toBe(0);
    }),
    { numRuns: 40 },
  );
});

test("Monahan's law covers 1% of the sea at 10 m/s, and never more than all", () => {
  expect(monahanCover(10)).toBeCloseTo(0.00987, 5);
  expect([monahanCover(0), monahanCover(60)]).toEqual([0, 1]);
});

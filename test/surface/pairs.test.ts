import fc from "fast-check";
import { expect, test } from "vitest";
import { partnerIndex } from "../../src/spectrum/modes.js";
import { strongestPairs } from "../../src/surface/pairs.js";
import { seeded } from "../support/seas.js";
import { sparseModes } from "./support.js";

/** Every pair with energy, by a full stable sort. */
function ranked(cascades) {
  const pairs = cascades.flatMap(({ size, coefficients: a }, slot) => {
    const power = (cell) => a[2 * cell] ** 2 + a[2 * cell + 1] ** 2;
    const first = (size * size + size) / 2 + 1;
    return Array.from({ length: size * size - first }, (_, at) => {
      const cell = first + at;
      const partner = partnerIndex(cell % size, Math.floor(cell / size), size);
      return { slot, cell, variance: 2 * (power(cell) + power(partner)) };
    });
  });
  return pairs
    .filter(({ variance }) => variance > 0)
    .sort((a, b) => Math.fround(b.variance) - Math.fround(a.variance));
}

test("the choice is that of a full sort, at any count", () => {
  const cascades = seeded({ resolution: 32 }).map(({ modes }) => modes);
  const all = ranked(cascades);
  const check = (count) => {
    const { cells, omittedVariance } = strongestPairs(cascades, count);
    for (const [slot, kept] of cells.entries()) {
      const expected = all.slice(0, count).filter((pair) => pair.slot === slot);
      expect([...kept]).toEqual(expected.map(({ cell }) => cell).sort((a, b) => a - b));
    }
    // The variances are ranked in f32.
    const omitted = all.slice(count).reduce((sum, { variance }) => sum + variance, 0);
    expect(Math.abs(omittedVariance - omitted)).toBeLessThanOrEqual(2 ** -23 * omitted + 1e-40);
  };
  for (const count of [0, 1, all.length - 1, all.length, all.length + 1]) check(count);
  fc.assert(fc.property(fc.nat(all.length), check));
});

test("of equal pairs the earlier cascade wins, and then the earlier cell", () => {
  const equal = sparseModes([
    [0, 2, 1],
    [3, 0, 1],
    [1, -1, 1],
  ]);
  const cell = (x, z) => (z + 16) * 32 + x + 16;
  const { cells } = strongestPairs([equal, equal], 5);
  expect(cells.map((kept) => [...kept])).toEqual([
    [cell(3, 0), cell(-1, 1), cell(0, 2)],
    [cell(3, 0), cell(-1, 1)],
  ]);
});

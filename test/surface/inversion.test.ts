import { expect, test } from "vitest";
import { createOcean } from "../../src/index.js";
import { Inversion } from "../../src/surface/inversion.js";
import { furthest, pairsOf, queriesOf, scatter, sparseModes, surfaceOf } from "./support.js";

const k = (2 * Math.PI * 5) / 100;

test.each([0.9, 1, 1.1, 1.5, 2.5])(
  "a trochoid of steepness %d folds where algebra says",
  (steepness) => {
    const queries = queriesOf(surfaceOf([sparseModes([[3, 4, steepness / k]])]));
    // X = q − a sin kq turns back where cos kq = 1/(ak), and its loop reaches this far from the crest.
    const turn = Math.acos(Math.min(1, 1 / steepness));
    const loop = (steepness * Math.sin(turn) - turn) / k;
    const spread = Array.from({ length: 200 }, (_, at) => (at - 99.5) / 10);
    const inside = loop > 0 ? [0, 0.3 * loop, -0.9 * loop] : [];
    for (const along of [...spread, ...inside]) {
      const { position, error } = queries.sample(0.6 * along, 0.8 * along);
      expect(furthest([position[0], position[2]], [0.6 * along, 0.8 * along])).toBeLessThan(1e-9);
      expect(error.residual).toBeLessThan(1e-9);
      expect(error.folded).toBe(Math.abs(along) < loop);
    }
    const crest = queries.sampleUndisplaced(0, 0);
    expect(crest.jacobian).toBeCloseTo(1 - steepness, 12);
    if (steepness !== 1) expect(crest.error.folded).toBe(steepness > 1);
    expect(Math.hypot(...crest.normal)).toBeCloseTo(1, 12);
  },
);

test("every query converges on a sea that is full of folds, and most folds are found", async () => {
  const config = { preset: "storm", resolution: 32, choppiness: 8, queryModes: 1e5 };
  const ocean = await createOcean({ ...config, cascades: [{ band: null }, { band: null }] });
  expect(ocean.geometry().foldCount).toBeGreaterThan(50);
  const samples = pairsOf(scatter(400, 3000)).map(([x, z]) => ocean.sample(x, z));
  expect(Math.max(...samples.map(({ error }) => error.residual))).toBeLessThan(1e-8);
  // Every folded position has a sheet with J < 0, and such sheets cover the mean of max(0, −J) of
  // the plane. Some lie over each other, so that is an upper limit, here 44 ± 7 of 400 positions.
  const { jacobian } = ocean.sampleManyUndisplaced(scatter(4000, 3000), { jacobian: Array(4000) });
  const covered = jacobian.reduce((sum, value) => sum + Math.max(0, -value), 0) / 10;
  const found = samples.filter(({ error }) => error.folded).length;
  expect(found).toBeGreaterThan(covered / 2);
  expect(found).toBeLessThan(covered + 2 * Math.sqrt(covered));
  // On grids the last step is at most a tenth of the finest cell, which is 1.35 m.
  const { residual } = ocean.grid.sampleMany(scatter(400, 3000), {
    residual: new Float64Array(400),
  });
  expect(Math.max(...residual)).toBeLessThan(0.135);
});

test("with no root to find it still ends, at a finite place", () => {
  const torn = {
    addTo(point, qx) {
      point.dx += qx > 0 ? 1 : -1;
    },
  };
  const { qx, qz } = new Inversion().solve(torn, 0.5, 0, 1e-6);
  expect(Math.abs(qx)).toBeLessThan(1);
  expect(qz).toBe(0);
});

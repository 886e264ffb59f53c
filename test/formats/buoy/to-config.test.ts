import { buoyConfig, createOcean, readBuoy, recordStatistics, seaStatistics } from "spectral-ocean";
import { expect, test } from "vitest";
import { gridSeaState } from "../../../scripts/grid-sea-state.js";
import { parseConfig } from "../../../src/config/parse.js";
import { HISTORICAL, historical, swan, swanBlock } from "../../support/buoy-files.js";
import { expectRelative } from "../../support/waves.js";

const directions = [0, 90, 180, 270];
const RECORDS = {
  "four moments": readBuoy(HISTORICAL)[2],
  "two moments": readBuoy([swan(["LOCATION 1", "2 100 30", "4 120 6", "1 200 40"])])[0],
  "two dimensions": readBuoy([swan(swanBlock([0.25, 0.75, 0, 0]), { directions })])[0],
  "negative densities": readBuoy([swan(swanBlock([-0.25, 1, 0.25, 0]), { directions })])[0],
};

test.each(Object.entries(RECORDS))("the grids hold a record with %s", (_, record) => {
  const { hs, meanDirection } = recordStatistics(record);
  const sea = gridSeaState(JSON.parse(JSON.stringify(buoyConfig(record))));
  // What is promised for every record: 1% and 2°.
  expectRelative(sea.hs, hs, 0.01);
  expect(Math.abs(sea.meanDirection - meanDirection)).toBeLessThan(2);
});

test.each([
  [100, 100],
  [90, 100],
  [99, 30],
  [100, 999],
])(
  "a record as narrow as r1 = %d and r2 = %d hundredths passes the sea's gates",
  async (r1, r2) => {
    const files = [287, 287, r1, r2].map((value, at) =>
      historical("dijk"[at], [Array(3).fill(value)]),
    );
    const [record] = readBuoy([HISTORICAL[0], ...files]);
    const ocean = await createOcean({ ...buoyConfig(record), resolution: 128 });
    expectRelative(ocean.report.hs.represented, 4, 0.01);
    ocean.destroy();
  },
);

test("the spectrum keeps a record's height, direction and spread exactly", () => {
  const [record] = readBuoy(HISTORICAL);
  const [found, expected] = [seaStatistics(buoyConfig(record)), recordStatistics(record)];
  for (const name of ["hs", "tp", "meanDirection", "spread"]) {
    expectRelative(found[name], expected[name], 1e-9);
  }
});

test("over another sea it replaces all waves and cascades, and fits that sea's water", () => {
  const record = RECORDS["two moments"];
  const base = parseConfig({ preset: "swell", depth: 2, resolution: 32, seed: 5 }).config;
  const patch = buoyConfig(record, base);
  expect(parseConfig(patch, base).config).toMatchObject({
    seed: 5,
    waves: [{ spectrum: "table" }],
  });
  expectRelative(gridSeaState(patch, base).hs, recordStatistics(record).hs, 0.01);
});

test("a flat record is a flat sea, and a missing one is refused", () => {
  const [flat] = readBuoy([swan(["ZERO"], { directions })]);
  expect(gridSeaState(buoyConfig(flat)).hs).toBe(0);
  expect(() => buoyConfig(readBuoy(HISTORICAL)[1])).toThrow("at 2021-03-04T01:40:00Z is missing");
});

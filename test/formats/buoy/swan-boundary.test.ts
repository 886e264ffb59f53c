import {
  buoyConfig,
  readBuoy,
  recordStatistics,
  seaStatistics,
  swanBoundary,
} from "spectral-ocean";
import { expect, test } from "vitest";
import { HISTORICAL, swan, swanBlock } from "../../support/buoy-files.js";
import { expectRelative } from "../../support/waves.js";

const readBack = (text) => recordStatistics(readBuoy([{ name: "sea.sp2", text }])[0]);
const turn = (a, b) => Math.abs(((a - b + 540) % 360) - 180);
const DEGREES = 180 / Math.PI;

/**
 * 0.5% and 1° are promised. The file leaves out at most 2e-4 of the variance, so 1e-4 of Hs, and
 * sharing between columns 5° apart turns a direction by at most (5°)³ / 62, which is 0.0006°.
 * What is left out turns a mean of length r by at most 2e-4 / r radians: 0.05° at r = ¼.
 */
function expectKept(config, hs, meanDirection) {
  const found = readBack(swanBoundary(config));
  expectRelative(found.hs, hs, 1e-4);
  expect(turn(found.meanDirection, meanDirection)).toBeLessThan(0.05);
  return found;
}

// Waves that travel toward directionDeg come from the bearing directionDeg − 90.
test.each([
  [
    "a developed wind sea",
    { spectrum: "pierson-moskowitz", windSpeed: 20, windHeight: 19.5 },
    (2 * 400 * Math.sqrt(0.0081 / 0.74)) / 9.81,
  ],
  ["a young wind sea", { hs: 0.05, tp: 0.9, spreading: "hasselmann" }, 0.05],
  ["a swell longer than the cascades", { hs: 6, tp: 22, gamma: 20, spreading: "cos-2s", s: 40 }, 6],
  ["a swell narrower than a column", { hs: 1, tp: 14, spreading: "half-plane", s: 1000 }, 1],
  ["a shallow sea", { spectrum: "tma", hs: 0.8, tp: 9 }, 0.8, { depth: 2 }],
])("%s keeps its height and direction", (_, wave, hs, water = {}) => {
  const found = expectKept({ ...water, waves: [{ ...wave, directionDeg: 121.3 }] }, hs, 31.3);
  if (wave.tp && !water.depth) expectRelative(found.tp, wave.tp, 1e-6);
});

test("a mixed sea adds by variance, with its swell bank", () => {
  const lobe = { spreading: "cos-2s", s: 4 };
  const waves = [
    { ...lobe, hs: 2, tp: 5, directionDeg: 90 },
    { ...lobe, hs: 1, tp: 15, directionDeg: 270 },
  ];
  const swell = { hs: 2, wavelength: 3000, spread: 0, directionDeg: 180 };
  // From the north, (4 − 1) s / (s + 1); from the east, 4.
  expectKept({ waves, swell }, 3, Math.atan2(4, 3 * 0.8) * DEGREES);
});

test.each([
  ["NDBC's four moments", readBuoy(HISTORICAL)[2]],
  ["a SWAN table", readBuoy([swan(swanBlock([0.25, 0.75]), { directions: [10, 31] })])[0]],
])("a sea made from %s comes back as its record", (_, record) => {
  const { hs, meanDirection } = recordStatistics(record);
  expectKept(buoyConfig(record), hs, meanDirection);
});

test("the file makes the same sea again", () => {
  const config = { waves: [{ hs: 3, tp: 9, directionDeg: 200 }] };
  const [record] = readBuoy([{ name: "sea.sp2", text: swanBoundary(config) }]);
  const again = seaStatistics(buoyConfig(record));
  expectRelative(again.hs, 3, 1e-4);
  expect(turn(again.directionDeg, 200)).toBeLessThan(0.05);
});

test("its layout is the manual's, read without our reader", () => {
  const swell = { hs: 4, bands: 1, directionDeg: 0 };
  const lines = swanBoundary({ waves: [], swell, current: [1, 0] })
    .trimEnd()
    .split("\n");
  const words = lines.map((line) => line.trim().split(/\s+/));
  const keywords = words.map(([word]) => word).filter((word) => /^[a-z]/i.test(word));
  expect(keywords.join(" ")).toBe("SWAN LOCATIONS RFREQ NDIR QUANT VaDens m2/Hz/degr FACTOR");
  const after = (keyword) => words.slice(words.findIndex(([word]) => word === keyword) + 1);
  const [[count], ...frequency] = after("RFREQ").map(([word]) => [Number(word)]);
  const [[factor], ...rows] = after("FACTOR").map((row) => row.map(Number));
  expect(rows).toHaveLength(count);
  // Waves that travel east come from 270°. SWAN's own bins are f ln(ratio) wide, which is
  // narrower than centred ones by ln²(ratio) / 6 = 1.4e-4.
  const west = after("NDIR").findIndex(([word]) => word === "270.0") - 1;
  const area = (at) => frequency[at][0] * Math.log(frequency[1][0] / frequency[0][0]) * 5;
  expectRelative(
    rows.reduce((sum, row, at) => sum + factor * row[west] * area(at), 0),
    1,
    2e-4,
  );
});

test("a flat sea is ZERO, and not missing", () => {
  const text = swanBoundary({ waves: [{ windSpeed: 0 }] });
  expect(text).toMatch(/\nZERO\n$/);
  expect(readBack(text)).toMatchObject({ hs: 0, missing: false });
});

test("a tail that no file can hold is refused", () => {
  const waves = [{ spectrum: "ochi-hubble", hs: 60 }];
  expect(() => swanBoundary({ waves })).toThrow("falls too slowly");
});

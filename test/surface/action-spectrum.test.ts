import { actionSpectrum } from "spectral-ocean";
import { expect, test } from "vitest";
import { parseConfig } from "../../src/config/parse.js";
import { resolveSea } from "../../src/config/sea.js";
import { bandVariance } from "../../src/spectrum/cascade.js";
import { expectRelative } from "../support/waves.js";

const RHO_G = 1025 * 9.81;
const SWELL = { spectrum: "bretschneider", hs: 2, tp: 10, spreading: "cos-2s", s: 7 };
/** One band that holds all but 1e-7 of that swell. */
const WIDE = {
  resolution: 2048,
  surfaceTension: 0,
  cascades: [{ patchSize: 900 }, { patchSize: 20 }],
};
const total = ({ bands }, of) => bands.reduce((sum, band) => sum + of(band), 0);
// Each of some hundred panels is good to 1e-8 of the variance.
const QUADRATURE = 1e-6;

test("a deep-water swell has the energy, action and power of the textbooks", () => {
  const sea = actionSpectrum({ ...WIDE, waves: [{ ...SWELL, directionDeg: 90 }] });
  const energy = (RHO_G * 2 ** 2) / 16;
  // Bretschneider's Te is Γ(5/4) (4/5)^¼ Tp.
  const te = 0.906402477055477 * 0.8 ** 0.25 * 10;
  expectRelative(
    total(sea, (band) => band.energy),
    energy,
    QUADRATURE,
  );
  expectRelative(
    total(sea, (band) => band.action),
    (energy * te) / (2 * Math.PI),
    QUADRATURE,
  );
  // ρg² Hs² Te / 64π, times the mean cosine s / (s + 1). Sharing a direction between two nodes
  // that are Δ apart shortens that by sinc²(Δ/2).
  const sharing = (Math.sin(Math.PI / 72) / (Math.PI / 72)) ** 2;
  const power = ((energy * 9.81 * te) / (4 * Math.PI)) * (7 / 8) * sharing;
  expectRelative(
    total(sea, (band) => band.energyFlux[1]),
    power,
    QUADRATURE,
  );
  expect(Math.abs(total(sea, (band) => band.energyFlux[0]))).toBeLessThan(1e-9 * power);
});

test("the weights are areas of wave vectors, and the energy is a density over them", () => {
  const waves = [
    { spectrum: "phillips", windSpeed: 8, amplitude: 0.002, spreading: "cos-2s", s: 0 },
  ];
  const config = { waves, depth: 3, cascades: [{ patchSize: 2, band: [50, 300] }] };
  const [{ nodes }] = actionSpectrum(config, { directions: 8 }).bands;
  const area = nodes.reduce((sum, { weight }) => sum + weight, 0);
  expectRelative(area, Math.PI * (300 ** 2 - 50 ** 2), QUADRATURE);
  for (const node of [nodes[0], nodes.at(-1)]) {
    const k = Math.hypot(...node.k);
    const density = (0.002 * Math.exp(-((9.81 / (64 * k)) ** 2))) / (2 * k ** 4);
    // Ripples keep much of their energy in surface tension.
    expectRelative(node.energy, (RHO_G + 0.074 * k * k) * density, 1e-12);
    expectRelative(node.omega ** 2, 9.81 * k + (0.074 / 1025) * k ** 3, 1e-12);
    expect(node.action).toBe(node.energy / node.omega);
  }
});

test("the bands hold what the cascades hold, with overlap and art direction", () => {
  const cascades = [{ heightScale: 2 }, { windSpeed: 4 }, { suppression: 0.1 }];
  const config = { preset: "shallow", overlap: 0.5, cascades };
  const { bands } = actionSpectrum(config, { directions: 8 });
  for (const cascade of resolveSea(parseConfig(config).config).cascades) {
    expectRelative(bands[cascade.index].variance, bandVariance(cascade), QUADRATURE);
  }
});

test("a cascade that is switched off moves no other band, and its variance is reported", () => {
  const [all, fewer] = [true, false].map((enabled) =>
    actionSpectrum(
      { preset: "breeze", waves: [SWELL], cascades: [{}, { enabled }] },
      { directions: 8 },
    ),
  );
  expect(fewer.bands.map(({ id }) => id)).toEqual([0, 2]);
  expect(fewer.bands[1]).toEqual(all.bands[2]);
  expectRelative(total(fewer, (band) => band.variance) + fewer.omittedVariance, 0.25, QUADRATURE);
});

test("a long wave of the swell bank travels at √(gd) plus the current", () => {
  const swell = { hs: 0.4, wavelength: 10_000, bands: 1, directionDeg: 90 };
  const sea = actionSpectrum({ waves: [], swell, depth: 2, current: [0.5, -1] }, { directions: 8 });
  const { id, energy, nodes } = sea.bands.at(-1);
  expect([id, nodes.length, sea.depth]).toEqual(["swell", 1, 2]);
  expectRelative(energy, RHO_G * 0.01, 1e-10);
  // It falls short by (kd)² / 2, which is 8e-7.
  const velocity = [0.5, Math.sqrt(9.81 * 2) - 1];
  expect(nodes[0].groupVelocity).toEqual(velocity.map((speed) => expect.closeTo(speed, 5)));
});

test("a user's spectrum with steps keeps its variance", () => {
  const spectrum = (omega) => Number(omega > 0.777 && omega < 1.234);
  const sea = actionSpectrum({ waves: [{ spectrum, tp: 6 }] }, { directions: 8 });
  expectRelative(
    total(sea, (band) => band.variance),
    1.234 - 0.777,
    QUADRATURE,
  );
});

test("a flat sea has no energy, and no figure that JSON cannot hold", () => {
  const sea = actionSpectrum({ waves: [{ windSpeed: 0 }] }, { directions: 8 });
  expect(total(sea, (band) => band.action)).toBe(0);
  expect(JSON.stringify(sea.bands)).not.toContain("null");
});

test("bad input is named", () => {
  expect(() => actionSpectrum({}, { directions: 7.5 })).toThrow("from 8 to 720, got 7.5");
  const waves = [{ spreading: () => () => 1 }];
  expect(() => actionSpectrum({ waves })).toThrow(/waves\[0\] must integrate to 1, got 6.28/);
});

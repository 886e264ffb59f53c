import { expect, test } from "vitest";
import { parseConfig } from "../../src/config/parse.js";
import { SURFACE_DEFAULTS } from "../../src/config/surface-schema.js";

/** A configuration in the style of a game engine's, with every cascade tuned by hand. */
const ENGINE_STYLE = {
  resolution: 512,
  simulationRate: 60,
  cascades: [
    {
      patchSize: 400,
      windSpeed: 16,
      windDirection: 20,
      fetch: 300000,
      suppression: 0.5,
      heightScale: 1.3,
      choppiness: 0.9,
    },
    {
      patchSize: 73,
      windSpeed: 11,
      windDirection: 35,
      fetch: 60000,
      suppression: 0.1,
      heightScale: 0.85,
    },
    {},
  ],
  foam: { bias: 0.64 },
  foamTexture: "crest",
  surface: { foam_veil: 0.3, sss_color: "#14383d" },
};

test("an engine's configuration loads whole, with no warning, and survives save and load", () => {
  const loaded = parseConfig(ENGINE_STYLE);
  expect(loaded.warnings).toEqual([]);
  expect(loaded.config).toMatchObject(ENGINE_STYLE);
  expect(loaded.config.surface).toEqual(ENGINE_STYLE.surface);
  expect(parseConfig(JSON.parse(JSON.stringify(loaded.config)))).toEqual(loaded);
});

test("every setting is a valid override, and survives save and load", () => {
  const saved = JSON.stringify(parseConfig({ surface: SURFACE_DEFAULTS }).config);
  expect(parseConfig(JSON.parse(saved)).config.surface).toEqual(SURFACE_DEFAULTS);
});

test("a colour in one form replaces one in the other, and null removes it", () => {
  let { config } = parseConfig(ENGINE_STYLE);
  for (const sss_color of [[0.1, 0.2, 0.3], "#AABBCC", null]) {
    ({ config } = parseConfig({ surface: { sss_color } }, config));
    expect(config.surface).toEqual({ foam_veil: 0.3, sss_color: sss_color ?? undefined });
  }
});

test.each([["teal"], ["#123"], [[0, 0]], [[20, 56, 61]], [7]])("%j is no colour", (sss_color) => {
  expect(() => parseConfig({ surface: { sss_color } })).toThrow(/^surface\.sss_color.* must be /);
});

test("a misspelt setting draws a warning with the nearest name", () => {
  expect(parseConfig({ surface: { foamVeil: 1 } }).warnings).toEqual([
    "surface.foamVeil is unknown and was ignored. The nearest name is foam_veil.",
  ]);
});

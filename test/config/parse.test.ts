import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { parseConfig } from "../../src/config/parse.js";
import {
  presets,
  qualities,
  seaStatistics,
  spectralDensity,
  swanBoundary,
} from "../../src/index.js";
import { coefficient, seaOf, seeded } from "../support/seas.js";

const parse = (input, base) => parseConfig(input, base).config;

test("every field has a default", () => {
  expect(parse({})).toMatchObject({
    version: 1,
    resolution: 256,
    waves: [{ spectrum: "jonswap", windSpeed: 10, spreading: "donelan-banner" }],
    cascades: [{ patchSize: 400 }, { patchSize: 73 }, { patchSize: 13 }],
  });
  expect(parse({ depth: Infinity })).toEqual(parse({}));
  expect(parse({ cascades: [{ patchSize: 9 }] }).cascades).toEqual([{ patchSize: 9 }]);
});

test.each([
  [{ waves: [{ spectrum: "jonswop" }] }, /^waves\[0\]\.spectrum .*jonswop/],
  [{ depth: -3 }, /^depth must be .* m, got -3$/],
  [{ depth: 0 }, /^depth must be from 0.001 to 1e12 m, got 0$/],
  [{ depth: "30" }, /^depth .* got the text "30"$/],
  [{ current: new Float32Array(2) }, /^current .* got a typed array \(Float32Array\)$/],
  [{ gravity: Number.NaN }, /^gravity .*NaN$/],
  [{ current: [0, Infinity] }, /^current\[1\] /],
  [{ current: [1] }, /^current/],
  [{ resolution: 100 }, /^resolution must be a power of two from 8 to 2048, got 100$/],
  [{ resolution: 4096 }, /^resolution /],
  [{ resolution: "256" }, /^resolution .*"256"$/],
  [{ cascades: Array(9).fill({}) }, /^cascades must have at most 8 entries, got 9$/],
  [{ cascades: [] }, /^cascades must have at least one/],
  [{ cascades: [{}, { band: [3, 2] }] }, /^cascades\[1\]\.band /],
  [{ cascades: [{}, 5] }, /^cascades\[1\] must be an object/],
  [{ waves: {} }, /^waves must be a list/],
  [{ seed: 1.5 }, /^seed /],
  [{ seed: -1 }, /^seed /],
  [{ preset: "constructor" }, /^preset must be one of calm, /],
  [{ quality: "best" }, /^quality must be one of low, /],
  [{ version: 2 }, /^version /],
  [[], /must be an object/],
  [null, /must be an object/],
])("%j is refused in one line that names the field", (input, message) => {
  expect(() => parse(input)).toThrow(message);
  expect(() => parse(input)).not.toThrow(/\n/);
});

test("no JSON in any field gives anything but a configuration or a one-line error", () => {
  const names = [...Object.keys(parse({})), "preset", "quality", "transition", "swell", "depth"];
  fc.assert(
    fc.property(
      fc.dictionary(fc.constantFrom(...names), fc.jsonValue({ maxDepth: 3 }), { maxKeys: 2 }),
      (input) => {
        try {
          parse(input, parse({}));
        } catch (error) {
          expect(error).toBeInstanceOf(RangeError);
          expect(error.message).toMatch(/^\w+\S* [^\n]+$/);
        }
      },
    ),
    { numRuns: 500 },
  );
});

test("an unknown field, at any depth, is a warning with the nearest name", () => {
  const input = {
    resolutoin: 64,
    waves: [{ windspeed: 3 }],
    cascades: [{}, { patchsize: 3 }],
    swell: { HS: 1 },
  };
  const { config, warnings } = parseConfig({ ...input, $schema: "x" });
  expect(config.resolution).toBe(256);
  expect(warnings).toEqual([
    expect.stringMatching(/^resolutoin .* resolution\.$/),
    expect.stringMatching(/^waves\[0\]\.windspeed .* windSpeed\.$/),
    expect.stringMatching(/^cascades\[1\]\.patchsize .* patchSize\.$/),
    expect.stringMatching(/^swell\.HS .* hs\.$/),
  ]);
});

test.each([
  [{ windSpeed: 12 }, "waves[0].windSpeed"],
  [{ hs: 2 }, "waves[0].hs"],
  [{ patchSize: 100 }, "cascades[0].patchSize"],
  [{ waves: [{ direction: 30 }] }, "directionDeg"],
  [{ waves: [{ wind: 3 }] }, "windSpeed"],
  [{ waves: [{ Tp: 3 }] }, "tp"],
  [{ DEPTH: 3 }, "depth"],
])("%j, misplaced or shortened, is pointed to %s", (input, meant) => {
  expect(parseConfig(input).warnings[0]).toContain(`The nearest name is ${meant}.`);
});

test("a field named __proto__ is only an unknown field", () => {
  const { config, warnings } = parseConfig(JSON.parse('{"__proto__": {"depth": 4}}'));
  expect(config.depth).toBeUndefined();
  expect(warnings).toHaveLength(1);
});

describe("a merge", () => {
  const swell = parse({ preset: "swell", depth: 40 });

  test("goes leaf by leaf, with arrays by index, and changes neither side", () => {
    const patch = Object.freeze({ cascades: [{}, { patchSize: 200 }], waves: [{}, { tp: 11 }] });
    const before = structuredClone(swell);
    const expected = structuredClone(swell);
    expected.cascades[1].patchSize = 200;
    expected.waves[1].tp = 11;
    expect(parse(patch, swell)).toEqual(expected);
    expect(swell).toEqual(before);
  });

  test("removes a field or an entry at null", () => {
    const merged = parse({ depth: null, waves: [null], cascades: [{ band: null }, null] }, swell);
    expect(merged.depth).toBeUndefined();
    expect(merged.waves).toEqual([swell.waves[1]]);
    expect(merged.cascades).toEqual([
      { patchSize: swell.cascades[0].patchSize },
      swell.cascades[2],
    ]);
  });

  test("replaces a wave system's terms with others", () => {
    const [wave] = parse({ preset: "breeze", waves: [{ hs: 2, tp: 9 }] }).waves;
    expect(wave).toMatchObject({ hs: 2, tp: 9, directionDeg: 30 });
    expect(wave).not.toHaveProperty("windSpeed");
  });

  test("of a preset replaces the sea, and keeps the seed and the tier", () => {
    const running = parse({ seed: 9, quality: "low", current: [1, 0] }, swell);
    expect(parse({ preset: "calm" }, running)).toEqual(
      parse({ preset: "calm", seed: 9, quality: "low" }),
    );
  });

  test("of a saved configuration keeps nothing of the running one", () => {
    const saved = parse({ cascades: [{ patchSize: 90 }] });
    expect(parse(JSON.parse(JSON.stringify(saved)), swell)).toEqual(saved);
  });

  test("of a tier can be undone, and yields to the other fields", () => {
    expect(parse({ quality: "medium" }, parse({ quality: "low" }, swell))).toEqual(swell);
    const own = parse({ quality: "low", resolution: 32, cascades: [{}, {}, { enabled: true }] });
    expect([own.resolution, own.cascades[2].enabled]).toEqual([32, true]);
  });
});

test("every preset at every tier survives save and load", () => {
  for (const preset of presets()) {
    for (const quality of qualities()) {
      const config = parse({ preset, quality });
      expect(parseConfig(JSON.parse(JSON.stringify(config)))).toEqual({ config, warnings: [] });
    }
  }
});

test("a sea with a function of its own is not loaded again as another", () => {
  const spectrum = () => 0;
  const config = parse({ waves: [{ spectrum, hs: 2, tp: 6 }] });
  expect(parse(config).waves[0].spectrum).toBe(spectrum);
  expect(() => parse(JSON.parse(JSON.stringify(config)))).toThrow(
    /^waves\[0\]\.spectrum .*JSON cannot hold/,
  );
});

test("a spreading that takes both arguments at once is told its form", () => {
  const waves = [{ spreading: (_omega, _angle) => 1 / (2 * Math.PI) }];
  expect(() => seeded({ resolution: 8, waves })).toThrow("(omega) => (angle) => D");
});

test("the functions that take a configuration warn of its unknown fields", () => {
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  for (const use of [seaStatistics, (config) => spectralDensity(config, []), swanBoundary]) {
    warn.mockClear();
    use({ windSpeed: 12 });
    expect(warn.mock.calls).toEqual([[expect.stringContaining("windSpeed is unknown")]]);
  }
  warn.mockRestore();
});

test("a cascade that is switched off shifts no other", () => {
  const all = seeded({ resolution: 32 });
  const some = seeded({ resolution: 32, cascades: [{}, { enabled: false }, {}] });
  expect(some.map(({ modes }) => modes)).toEqual([all[0].modes, all[2].modes]);
});

test("a higher tier refines the same sea", () => {
  const [low, medium] = ["low", "medium"].map((quality) => seeded({ preset: "breeze", quality }));
  expect([low.length, medium.length]).toEqual([2, 3]);
  low.forEach(({ modes }, at) => {
    for (let x = -63; x < 64; x++)
      expect(coefficient(medium[at].modes, x, 7)).toEqual(coefficient(modes, x, 7));
  });
  for (const preset of presets()) {
    const bands = qualities().map((quality) => seaOf({ preset, quality }).bands);
    for (const [first, second, third] of bands) {
      expect([first, second, third.kMin]).toEqual([bands[0][0], bands[0][1], bands[0][2].kMin]);
    }
  }
});

import { readFileSync } from "node:fs";
import { createOcean, oceanParameters } from "spectral-ocean";
import { expect, test } from "vitest";
import { parseConfig } from "../../src/config/parse.js";

const SEA = { preset: "swell", current: [0.5, -1], swell: {}, foam: {}, ground: {} };
const byId = (config) => Object.fromEntries(oceanParameters(config).map((one) => [one.id, one]));
const valueAt = (config, path) => path.reduce((part, key) => part?.[key], config);

test("a parameter has the limits, unit and default that the manual gives it", () => {
  expect(byId(SEA)).toMatchObject({
    "waves[0].windSpeed": { kind: "number", min: 0, max: 100, unit: "m/s", default: 10, value: 5 },
    "waves[0].fetch": { path: ["waves", 0, "fetch"], min: 0, exclusiveMin: true, unit: "m" },
    "waves[1].tp": { value: 13, default: undefined, unit: "s" },
    "waves[1].directionDeg": { min: -Infinity, max: Infinity, unit: "degrees" },
    "current[1]": { value: -1, default: 0, unit: "m/s" },
    "swell.bands": { integer: true, min: 1, max: 16, unit: "" },
    "surface.water_color": { kind: "color", value: "#0c2b3d" },
    "cascades[2].enabled": { kind: "boolean", value: true },
    resolution: { kind: "choice", choices: [8, 16, 32, 64, 128, 256, 512, 1024, 2048] },
    depth: { value: undefined, default: undefined },
  });
  expect(byId(SEA)).not.toHaveProperty(["waves[1].windSpeed"]);
  expect(byId({})["foam.enabled"]).toMatchObject({ value: undefined, default: true });
});

test("every field of the published schema is listed, but for those that the manual leaves out", () => {
  const { properties } = JSON.parse(readFileSync("schema/config.schema.json", "utf8"));
  const fields = Object.entries(properties).flatMap(([name, field]) => {
    const inner = Object.keys((field.items ?? field).properties ?? {});
    return inner.length > 0 ? inner.map((one) => `${name}.${one}`) : name;
  });
  const listed = oceanParameters(SEA).map(({ id }) => id.replace(/\[\d+\]/g, ""));
  expect(fields.filter((name) => !listed.includes(name))).toEqual([
    ...["$schema", "preset", "quality", "version", "drift", "waves"],
    ...["transition.start", "transition.end", "transition.from"],
  ]);
});

test("a patch sets its one value, up to its limits and no further", () => {
  const { config } = parseConfig(SEA);
  const isBound = ({ id }) => /\.band\[|Extent$/.test(id); // By a rule between two fields.
  for (const one of oceanParameters(config).filter((one) => !isBound(one))) {
    const after = (value) => parseConfig(one.patch(value), config).config;
    const ends = [one.exclusiveMin ? 1 : one.min, one.max].filter(Number.isFinite);
    const others = { number: [...ends], boolean: [true, false], color: ["#102030"] };
    for (const value of one.choices ?? others[one.kind]) {
      expect(valueAt(after(value), one.path), one.id).toBe(value);
    }
    if (one.max < Infinity) {
      expect(() => after(2 * one.max + 1), one.id).toThrow(RangeError);
      expect(() => after(one.exclusiveMin ? one.min : one.min - 1), one.id).toThrow(RangeError);
    }
  }
  const moved = parseConfig(byId(config)["current[1]"].patch(2), config).config;
  expect(moved).toEqual({ ...config, current: [0.5, 2] });
  const turned = parseConfig(byId(config)["waves[1].directionDeg"].patch(7), config).config;
  expect(turned.waves).toEqual([config.waves[0], { ...config.waves[1], directionDeg: 7 }]);
});

test("stating every wave's and cascade's value, defaults too, leaves the sea as it is", async () => {
  const ocean = await createOcean({ preset: "swell", resolution: 16 }, { onWarning() {} });
  const before = ocean.sample(3, 4);
  let config = ocean.getConfig();
  for (const { path, value, patch } of oceanParameters(config)) {
    if (["waves", "cascades"].includes(path[0])) config = parseConfig(patch(value), config).config;
  }
  expect(config.waves[0]).toMatchObject({ capFetch: true, scale: 1, swell: 0 });
  await ocean.configure(config);
  expect(ocean.sample(3, 4)).toEqual(before);
  ocean.destroy();
});

test("a swell bank's height is no parameter while the wind sets it", () => {
  const ids = Object.keys(byId({ swell: { hsPerWind: 0.1 } }));
  expect(ids).not.toContain("swell.hs");
  expect(ids).toContain("swell.directionDeg");
});

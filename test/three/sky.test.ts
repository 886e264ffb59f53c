import { OceanSky, skyParameters, skyPresets } from "spectral-ocean/three";
import { expect, test } from "vitest";

test("a named sky is the same by its name, as a preset, and after any other", () => {
  const used = new OceanSky({ elevationDeg: 80, cloudCover: 0.9, cloudThickness: 0, haze: 0.7 });
  const all = skyPresets().map((preset) => {
    const { options } = new OceanSky(preset);
    expect(new OceanSky({ preset }).options).toEqual(options);
    used.set(preset);
    expect(used.options).toEqual(options);
    expect(new OceanSky(options).options).toEqual(options);
    return JSON.stringify(options);
  });
  expect(new Set(all).size).toBe(7);
  expect(new OceanSky("fair").options).toEqual(new OceanSky().options);
});

test("a preset keeps the sun's direction, yields to the options beside it, and does not linger", () => {
  const sky = new OceanSky({ directionDeg: 10 });
  sky.set({ preset: "overcast", elevationDeg: 4 });
  expect(sky.options).toMatchObject({ directionDeg: 10, elevationDeg: 4, cloudCover: 1 });
  expect(sky.sun.intensity).toBe(0);
  sky.set({ cloudCover: 0.2 });
  sky.set({ haze: 0.5 });
  expect(sky.options).toMatchObject({ elevationDeg: 4, cloudCover: 0.2, haze: 0.5 });
  expect(() => sky.set("grey")).toThrow(/^preset must be one of clear, fair, .* got "grey"/);
});

test("the sky's parameters hold its values, and each patch changes one", () => {
  const sky = new OceanSky("sunset");
  const parameters = skyParameters(sky.options);
  expect(parameters.map(({ id }) => id).join(" ")).toBe(
    "elevationDeg directionDeg cloudCover cloudThickness haze " +
      "shadows.enabled shadows.speed[0] shadows.speed[1] shadows.variability shadows.size",
  );
  expect(parameters[0]).toMatchObject({ min: 0, max: 90, unit: "degrees", default: 25, value: 3 });
  sky.set(parameters[0].patch(60));
  expect(sky.options).toEqual({ ...new OceanSky("sunset").options, elevationDeg: 60 });
});

test("the shadows' options merge, outlast a preset, and are checked", () => {
  const sky = new OceanSky({ shadows: { enabled: true, size: 50 } });
  sky.set({ preset: "cloudy", shadows: { speed: [1, 2] } });
  const { shadows } = sky.options;
  expect(shadows).toEqual({ enabled: true, size: 50, speed: [1, 2], variability: 0.2 });
  expect(() => sky.set({ shadows: true })).toThrow(/^shadows must be an object/);
  expect(() => sky.set({ shadows: { speed: 3 } })).toThrow(/^shadows.speed must be a pair/);
  expect(() => sky.set({ shadows: { sped: 3 } })).toThrow(/^"sped" is not an option/);
  expect(() => sky.update(0.016)).toThrow(/^clock must be an ocean/);
  expect(() => sky.update({ time: NaN })).toThrow(/^time must be/);
  expect(() => sky.shade({})).toThrow(/^material must be a lit node material/);
  expect(sky.options.shadows).toEqual(shadows);
});

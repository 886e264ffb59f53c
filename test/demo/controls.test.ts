import { createOcean, oceanParameters, presets } from "spectral-ocean";
import { skyParameters } from "spectral-ocean/three";
import { expect, test } from "vitest";
import { spanOf } from "../../demo/parameter-controls.js";
import { readsAtOnePlace } from "../../demo/records.js";
import { seaControls } from "../../demo/sea-controls.js";
import { taper } from "../../demo/slider.js";
import { decodeState, encodeState, skyOf } from "../../demo/state.js";

const numbers = [...presets().map((preset) => oceanParameters({ preset })), skyParameters()]
  .flat()
  .filter(({ kind, min }) => kind === "number" && Number.isFinite(min));

test("each slider runs from the library's least value to its greatest, and never back", () => {
  for (const parameter of numbers) {
    const { id, min, max, exclusiveMin } = parameter;
    const { valueAt } = taper(spanOf(parameter));
    const values = Array.from({ length: 21 }, (_, at) => valueAt(at / 20));
    expect([id, values[0] > min, values[20]]).toEqual([id, exclusiveMin, max]);
    expect(values, id).toEqual(values.toSorted((a, b) => a - b));
  }
});

test("the presets' winds and fetches lie clear of a slider's ends, and can be dragged to", () => {
  for (const parameter of numbers.filter(({ id }) => /^waves.*(windSpeed|fetch)$/.test(id))) {
    const { placeOf, valueAt } = taper(spanOf(parameter));
    const place = placeOf(parameter.value);
    expect(Math.abs(place - 0.5), parameter.id).toBeLessThan(0.4);
    expect(valueAt(place)).toBe(parameter.value);
  }
});

test("each of the sea's parameters has one control, but for the island's grid", async () => {
  const config = (await createOcean({ preset: "swell", resolution: 128 })).getConfig();
  const shown = Object.values(seaControls(config)).flat();
  const wanted = oceanParameters(config).filter(({ path }) => path[0] !== "ground");
  expect(shown.map(({ parameter }) => parameter.id).sort()).toEqual(
    wanted.map(({ id }) => id).sort(),
  );
});

test("a link from before the boat keeps its camera and its sky", async () => {
  const saved = {
    version: 1,
    config: { preset: "rough" },
    time: 4,
    look: {
      ...{ view: "final", showFoam: true, showDetail: true, showBuoys: true, showOverlay: true },
      ...{ paused: false, elevationDeg: 12, directionDeg: 200, cloudCover: 0.6 },
    },
    camera: { position: [22, 6, 12], target: [0, 2.5, 0] },
  };
  const state = await decodeState(await encodeState(saved));
  expect(state).toMatchObject({ ...saved, look: { ...saved.look, followBoat: false } });
  const values = (sky) => skyParameters(sky).map(({ value }) => value);
  expect(values(skyOf(state.look))).toEqual(values({ elevationDeg: 12, cloudCover: 0.6 }));
});

test("the starting view has the sun well outside it", async () => {
  const { camera, look } = await decodeState("");
  const [x, , z] = camera.target.map((to, axis) => to - camera.position[axis]);
  // A screen of 21:9 sees 47° to each side.
  expect(Math.cos(Math.atan2(z, x) - (look.directionDeg * Math.PI) / 180)).toBeLessThan(0.5);
});

test("a position is asked for only of files that can be read at one", async () => {
  const swan = (places) =>
    `SWAN 1\n${places}\n1\n10 50\nAFREQ\n3\n0.08\n0.1\n0.12\nQUANT\n1\nVaDens\nm2/Hz\n-99\nLOCATION 1\n0\n1\n0\n`;
  const reads = (text) => readsAtOnePlace([new File([text], "a.sp1")]);
  expect(await Promise.all([swan("LONLAT"), swan("LOCATIONS"), "junk"].map(reads))).toEqual([
    true,
    false,
    false,
  ]);
});

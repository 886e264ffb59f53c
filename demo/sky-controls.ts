/** The controls of the sky: its name, and its live parameters. */
import type GUI from "lil-gui";
import { type SkyOptions, skyParameters, skyPresets } from "spectral-ocean/three";
import { parameterControls } from "./parameter-controls.js";
import { NO_NAME, skyOf } from "./state.js";
import type { Viewer } from "./viewer.js";

const LABELS: Readonly<Record<string, string | undefined>> = {
  elevationDeg: "sun's height",
  directionDeg: "sun's bearing",
  cloudCover: "cloud",
  cloudThickness: "cloud's thickness",
  "shadows.enabled": "cloud shadows",
  "shadows.speed[0]": "their drift in x",
  "shadows.speed[1]": "their drift in z",
  "shadows.variability": "their variability",
  "shadows.size": "their size",
};

/** The named sky that has these values, whatever the sun's bearing and the shadows. */
function skyName(sky: SkyOptions): string {
  const valuesOf = (options: SkyOptions) => `${skyParameters(options).map(({ value }) => value)}`;
  const { directionDeg, shadows } = sky;
  const isIt = (preset: SkyOptions["preset"]) =>
    valuesOf({ preset, directionDeg, shadows }) === valuesOf(sky);
  return skyPresets().find(isIt) ?? NO_NAME;
}

/** @param top Takes the list of named skies. */
export function addSky(top: GUI, folder: GUI, viewer: Viewer): void {
  const change = (options: SkyOptions) => {
    viewer.paintSky(options);
    follow();
  };
  const named = { sky: NO_NAME };
  const list = top
    .add(named, "sky", skyPresets())
    .onChange((preset: SkyOptions["preset"]) => change({ preset }));
  const show = parameterControls(folder, change);
  const follow = () => {
    const sky = skyOf(viewer.look);
    named.sky = skyName(sky);
    list.updateDisplay();
    show(
      skyParameters(sky).map((parameter) => ({
        parameter,
        label: LABELS[parameter.id] ?? parameter.id,
      })),
    );
  };
  follow();
}

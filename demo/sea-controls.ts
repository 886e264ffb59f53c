/** Sorts the sea's live parameters into folders, and gives the common ones plain names. */
import {
  type LiveParameter,
  type OceanConfig,
  type OceanConfigInput,
  oceanParameters,
  seaStatistics,
} from "spectral-ocean";
import type { Control } from "./parameter-controls.js";

type Parameter = LiveParameter<OceanConfigInput>;
type Folder = "sea" | "shore" | "rest";

/** Of each wave system that has them. */
const WAVE_LABELS: Readonly<Record<string, string | undefined>> = {
  windSpeed: "wind",
  fetch: "fetch",
  hs: "Hs",
  tp: "Tp",
  directionDeg: "toward",
};

const LABELS: Readonly<Record<string, string | undefined>> = {
  choppiness: "choppiness",
  timeScale: "speed of time",
  "foam.amount": "foam × Monahan",
};

/** Measured directions have a mean of their own in degrees, which `directionDeg` turns further. */
function withOwnDirection(parameter: Parameter, wave: OceanConfig["waves"][number]): Parameter {
  if (parameter.kind !== "number" || !(wave.a1 || wave.distribution)) return parameter;
  const own = seaStatistics({ waves: [{ ...wave, directionDeg: 0 }] }).directionDeg ?? 0;
  const value = Math.round(own + (parameter.value ?? 0));
  return { ...parameter, value, patch: (to: number) => parameter.patch(to - own) };
}

/** The amount of foam is 0 while foam is off, and any other amount switches it on. */
function withFoamSwitch(parameter: Parameter, { foam }: OceanConfig): Parameter {
  if (parameter.kind !== "number") return parameter;
  const patch = (amount: number) => ({ foam: { amount, enabled: amount !== 0 } });
  return { ...parameter, value: foam?.enabled ? parameter.value : 0, patch };
}

function place(parameter: Parameter, config: OceanConfig): [Folder, Control<OceanConfigInput>] {
  const { id, path } = parameter;
  const [block, at, field] = path;
  if (id === "level") return ["shore", { parameter, label: "water level" }];
  if (block === "waves" && WAVE_LABELS[field]) {
    const label = (config.waves.length > 1 ? `${+at + 1}: ` : "") + WAVE_LABELS[field];
    const turned = field === "directionDeg" && withOwnDirection(parameter, config.waves[+at]);
    return ["sea", { parameter: turned || parameter, label }];
  }
  const label = LABELS[id];
  if (label) {
    const switched = block === "foam" && withFoamSwitch(parameter, config);
    return ["sea", { parameter: switched || parameter, label }];
  }
  const [group, inner] = id.split(".");
  return [
    "rest",
    inner ? { parameter, group, label: `.${inner}` } : { parameter, group: "general", label: id },
  ];
}

/** Each parameter is in one folder, but for the ground's grid, which is the island's. */
export function seaControls(config: OceanConfig): Record<Folder, Control<OceanConfigInput>[]> {
  const folders: ReturnType<typeof seaControls> = { sea: [], shore: [], rest: [] };
  for (const parameter of oceanParameters(config)) {
    if (parameter.path[0] === "ground") continue;
    const [folder, control] = place(parameter, config);
    folders[folder].push(control);
  }
  const isOfWave = ({ parameter }: Control<unknown>) => Number(parameter.path[0] === "waves");
  folders.sea.sort((a, b) => isOfWave(b) - isOfWave(a));
  return folders;
}

/** The controls, folder by folder. */
import GUI from "lil-gui";
import { type OceanConfig, type OceanConfigInput, presets, qualities } from "spectral-ocean";
import { describeCheck } from "./drawn-height.js";
import { saveConfig } from "./files.js";
import { element, isRoomy, say, sayError } from "./page.js";
import { parameterControls } from "./parameter-controls.js";
import { seaControls } from "./sea-controls.js";
import { addSky } from "./sky-controls.js";
import { encodeState, NO_NAME, POSES, START_NAMES } from "./state.js";
import type { Viewer } from "./viewer.js";

/** Each list of names, and the part of the configuration that its name stands for. */
const NAMED = {
  preset: [presets(), ({ waves, choppiness }: OceanConfig) => [waves, choppiness]],
  quality: [qualities(), ({ resolution }: OceanConfig) => resolution],
} as const;

/**
 * A name is shown for as long as the sea is the one that it stands for. A configuration has its
 * preset and its tier written out, so a link or a file keeps neither name.
 */
function addNames(gui: GUI, viewer: Viewer): void {
  for (const key of ["preset", "quality"] as const) {
    const [options, partOf] = NAMED[key];
    const part = () => JSON.stringify(partOf(viewer.ocean.getConfig()));
    const shown = { [key]: location.hash ? NO_NAME : START_NAMES[key] };
    let named = part();
    /** How many choices are still on their way. */
    let waiting = 0;
    const list = gui.add(shown, key, options).onChange(async (name: string) => {
      waiting++;
      const taken = await viewer.configure({ [key]: name });
      waiting--;
      named = part();
      if (!taken) clear();
    });
    const clear = () => {
      shown[key] = NO_NAME;
      list.updateDisplay();
    };
    viewer.addEventListener("load", clear);
    viewer.addEventListener("sea", () => waiting === 0 && part() !== named && clear());
  }
}

/** Keeps the folders filled with the running sea's parameters. */
function addParameters(folders: Record<keyof ReturnType<typeof seaControls>, GUI>, viewer: Viewer) {
  const configure = (patch: OceanConfigInput) => viewer.configure(patch);
  const [sea, shore, rest] = [folders.sea, folders.shore, folders.rest].map((folder) =>
    parameterControls(folder, configure),
  );
  const follow = () => {
    const controls = seaControls(viewer.ocean.getConfig());
    sea(controls.sea);
    shore(controls.shore);
    rest(controls.rest);
  };
  follow();
  viewer.addEventListener("sea", follow);
}

function addBoat(folder: GUI, viewer: Viewer): void {
  const { look } = viewer;
  folder
    .add(look, "showBoat")
    .name("boat")
    .onChange(() => viewer.launchOrHaulOut());
  folder
    .add(look, "followBoat")
    .name("follow her")
    .listen()
    .onChange(() => viewer.closeOnBoat());
  folder.add({ home: () => viewer.sendBoatHome() }, "home").name("Back to her berth");
}

function addShore(folder: GUI, viewer: Viewer): void {
  const shore = { island: false };
  const island = folder.add(shore, "island").onChange((on: boolean) => viewer.showIsland(on));
  folder.$children.prepend(island.domElement);
  folder.add(viewer.look, "showOverlay").name("depth chart");
  const addView = (name: string, take: () => void) => {
    const leaveBoat = () => {
      viewer.look.followBoat = false;
      take();
    };
    folder.add({ [name]: leaveBoat }, name);
  };
  addView("From above", () => viewer.camera.moveTo(POSES.island));
  addView("From below", () => viewer.camera.dive());
  const follow = () => {
    shore.island = viewer.ocean.ground !== undefined;
    for (const each of folder.controllers)
      each.updateDisplay().show(shore.island || each === island);
  };
  follow();
  viewer.addEventListener("sea", follow);
}

const VIEWS = {
  final: "final",
  height: "height",
  normal: "normal",
  "Jacobian and folds": "jacobian",
  foam: "foam",
};

function addView(folder: GUI, viewer: Viewer): void {
  const { look } = viewer;
  const list = folder.add(look, "view", VIEWS);
  const follow = () => {
    const cascades = viewer.ocean
      .getConfig()
      .cascades.flatMap(({ enabled }, index) =>
        enabled === false ? [] : [[`cascade ${index}`, `cascade${index}`]],
      );
    const views = { ...VIEWS, ...Object.fromEntries(cascades) };
    if (!Object.values(views).includes(look.view)) look.view = "final";
    list.options(views);
  };
  follow();
  viewer.addEventListener("sea", follow);
  folder.add(look, "showFoam").name("foam");
  folder.add(look, "showDetail").name("detail");
  folder.add(look, "showSpray").name("spray");
  folder.add(look, "showBuoys").name("buoys");
  folder.add(look, "paused");
}

function addActions(gui: GUI, viewer: Viewer): void {
  const actions: Record<string, () => unknown> = {
    "Open files": () => element("files").click(),
    "Save configuration": () => saveConfig(viewer.ocean.getConfig()),
    "Copy link": async () => {
      history.replaceState(null, "", `#${await encodeState(viewer.state)}`);
      const copied = await navigator.clipboard?.writeText(location.href).then(
        () => true,
        () => false,
      );
      say(`The address now restores this moment.${copied ? " It is on the clipboard too." : ""}`);
    },
    "Check the buoy": async () => say(describeCheck(await viewer.checkBuoy())),
  };
  for (const [name, act] of Object.entries(actions)) {
    gui.add({ [name]: () => Promise.resolve().then(act).catch(sayError) }, name);
  }
}

const FOLDERS = ["Sea", "Boat", "Shore", "View", "Sky", "Other parameters"];

/** @returns The folder for the choice of a record, which is hidden until there are some. */
export function addControls(viewer: Viewer): GUI {
  const gui = new GUI({ title: "Controls", container: element("panels") }).open(isRoomy());
  addNames(gui, viewer);
  const records = gui.addFolder("Record").hide();
  records.domElement.id = "record";
  const [sea, boat, shore, view, sky, rest] = FOLDERS.map((title) => gui.addFolder(title));
  addSky(gui, sky.close(), viewer);
  // Its list goes with the other names, above the folders.
  records.domElement.before(gui.controllers[gui.controllers.length - 1].domElement);
  addParameters({ sea, shore, rest: rest.close() }, viewer);
  addBoat(boat, viewer);
  addShore(shore, viewer);
  addView(view, viewer);
  addActions(gui, viewer);
  return records;
}

/** The viewer. It uses nothing but the package's public entry points. */
import { addControls } from "./controls.js";
import { openDevice } from "./device.js";
import { loadFiles, onFiles } from "./files.js";
import { sayError, sayUnlessWarned } from "./page.js";
import { addPanel } from "./panel.js";
import { decodeState } from "./state.js";
import { Viewer } from "./viewer.js";

async function start(): Promise<void> {
  const device = await openDevice();
  const viewer = await Viewer.start(device, await decodeState(location.hash.slice(1)));
  sayUnlessWarned();
  addPanel(viewer);
  addControls(viewer);
  onFiles(async (files) => {
    try {
      const { config, title } = await loadFiles(files, viewer.ocean.getConfig());
      if (await viewer.load(config)) sayUnlessWarned(title);
    } catch (error) {
      sayError(error);
    }
  });
  // For the browser's console: `viewer.ocean.sample(0, 0)`.
  Object.assign(globalThis, { viewer });
}

addEventListener("hashchange", () => location.reload());
start().catch(sayError);

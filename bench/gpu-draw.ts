/** What a frame of the three.js sea costs, beside a plain lit plane in the same light. */
import { createWake } from "spectral-ocean";
import { Color, Mesh, MeshStandardNodeMaterial, type Object3D, PlaneGeometry } from "three/webgpu";
import { openCaptureScene } from "../scripts/capture-scenes.js";
import { Stage } from "../scripts/capture-stage.js";
import type { NodeGpu } from "../src/cli/node-gpu.js";
import { printTable, shortest, type Target, verdict } from "./timing.js";

const PLANE = "A lit plane";
const SKY = "The sky alone";
const SHORE = "The island's shore, high";
const openSea = (tier: string) => `Open sea, ${tier}`;

const TARGETS: readonly (Target & { readonly row: string; readonly over: string })[] = [
  { row: openSea("low"), over: PLANE, must: 3, aim: 2 },
  { row: openSea("high"), over: PLANE, must: 6, aim: 4 },
  { row: SKY, over: PLANE, must: 1.2, aim: 1 },
  { row: SHORE, over: openSea("high"), must: 1.3, aim: 1.1 },
];

/** A frame is timed as the shortest of this many runs. */
const RUNS = 5;

/** In pixels. Software draws a small frame. */
export const frameSize = (gpu: NodeGpu) =>
  gpu.hardware ? { width: 1920, height: 1080 } : { width: 320, height: 180 };

/** One camera of `npm run capture`, before a plain background. The sky still lights it. */
export async function openShot(
  gpu: NodeGpu,
  stage: Stage,
  name: string,
  pose: string,
  tier: string,
) {
  const shot = await openCaptureScene(stage.renderer, name, tier);
  const { sea, sky, scene } = shot;
  const camera = shot.goTo(pose, stage.width / stage.height);
  stage.render(scene, camera); // It paints the sky's textures.
  const background = sky.children.find((child) => child !== sky.sun) as Object3D;
  background.visible = false;
  scene.background = new Color("#8fb4d9");
  const frames = gpu.hardware ? 15 : 1;
  const run = () => {
    for (let frame = 0; frame < frames; frame++) {
      sea.update(camera);
      stage.render(scene, camera);
    }
    return gpu.device.queue.onSubmittedWorkDone();
  };
  /** In ms a frame. */
  const time = async () => (await shortest(run, gpu.hardware ? RUNS : 1)) / frames;
  return { ...shot, camera, background, time };
}

/** Each row's time in ms. */
async function timeRows(gpu: NodeGpu, stage: Stage): Promise<Map<string, number>> {
  const times = new Map<string, number>();
  const tiers = gpu.hardware ? ["low", "medium", "high"] : ["low"];
  for (const tier of tiers) {
    const { sea, scene, background, time, dispose } = await openShot(
      gpu,
      stage,
      "breeze",
      "near",
      tier,
    );
    if (tier === "low") {
      sea.visible = false;
      times.set("An empty scene", await time());
      const plane = new Mesh(
        new PlaneGeometry(16_000, 16_000).rotateX(-Math.PI / 2),
        new MeshStandardNodeMaterial({ color: "#0c2b3d", roughness: 0.2 }),
      );
      scene.add(plane);
      times.set(PLANE, await time());
      scene.remove(plane);
      background.visible = true;
      times.set(SKY, await time());
      [background.visible, sea.visible] = [false, true];
    }
    times.set(openSea(tier), await time());
    const wake = await createWake(sea.ocean);
    times.set(`${openSea(tier)}, with a wake`, await time());
    wake.destroy();
    sea.showFoam = sea.showDetail = false;
    times.set(`${openSea(tier)}, without foam and detail`, await time());
    dispose();
  }
  if (!gpu.hardware) return times;

  const storm = await openShot(gpu, stage, "storm", "near", "high");
  times.set("A storm, high, with spray", await storm.time());
  storm.sea.shading = "low";
  times.set("A storm, shaded as low, with spray", await storm.time());
  storm.spray?.dispose();
  times.set("A storm, shaded as low", await storm.time());
  storm.sea.shading = "auto";
  times.set("A storm, high", await storm.time());
  storm.dispose();

  const { sea, land, time, dispose } = await openShot(gpu, stage, "island", "shore", "high");
  times.set(`${SHORE}, with the viewer's ground material`, await time());
  // That material's own nine octaves of noise are no cost of the sea's.
  const sand = new MeshStandardNodeMaterial({ color: "#bfaf90", roughness: 1 });
  sea.submerge(sand);
  Object.assign(land as Mesh, { material: sand });
  times.set(SHORE, await time());
  Object.assign(land as Mesh, { visible: false });
  times.set(`${SHORE}, with no mesh for the ground`, await time());
  dispose();
  return times;
}

export async function printDrawTimes(gpu: NodeGpu): Promise<void> {
  const size = frameSize(gpu);
  const columns: Map<string, number>[] = [];
  for (const antialias of gpu.hardware ? [false, true] : [false]) {
    const stage = new Stage(gpu.device, { ...size, antialias });
    columns.push(await timeRows(gpu, stage));
    stage.dispose();
  }
  const [plain, multisampled] = columns;
  const ratio = (row: string, over: string) => (plain.get(row) ?? NaN) / (plain.get(over) ?? NaN);
  printTable(
    `Drawing with three.js at ${size.width} × ${size.height}, in ms a frame`,
    ["Scene", "No antialiasing", "÷ the plane", "4× antialiasing"],
    [...plain].map(([row, ms]) => [row, ms, ratio(row, PLANE), multisampled?.get(row) ?? "-"]),
  );
  if (!gpu.hardware) return;
  printTable(
    "Targets for drawing, without antialiasing",
    ["Measure", "Measured", "Must", "Aim", "Reached"],
    TARGETS.map((target) => {
      const { row, over, must, aim } = target;
      const value = ratio(row, over);
      return [`${row} ÷ ${over.toLowerCase()}`, value, must, aim, verdict(value, target)];
    }),
  );
}

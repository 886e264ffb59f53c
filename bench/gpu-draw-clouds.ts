/** What the shadows of clouds add to a frame, when they are asked for but off, and when they are on. */
import type { Mesh, NodeMaterial } from "three/webgpu";
import { Stage } from "../scripts/capture-stage.js";
import type { NodeGpu } from "../src/cli/node-gpu.js";
import { frameSize, openShot } from "./gpu-draw.js";
import { printTable } from "./timing.js";

const SHOTS = [
  { row: "Open sea, low", name: "breeze", pose: "near", tier: "low" },
  { row: "Open sea, high", name: "breeze", pose: "near", tier: "high" },
  { row: "The island and its sea, high", name: "island", pose: "above", tier: "high" },
];

export async function printCloudTimes(gpu: NodeGpu): Promise<void> {
  const size = frameSize(gpu);
  const stage = new Stage(gpu.device, size);
  const rows = [];
  for (const { row, name, pose, tier } of gpu.hardware ? SHOTS : SHOTS.slice(0, 1)) {
    const { sea, sky, land, time, dispose } = await openShot(gpu, stage, name, pose, tier);
    const without = await time();
    for (const mesh of [sea, land] as (Mesh | undefined)[]) {
      if (mesh) sky.shade(mesh.material as NodeMaterial);
    }
    const off = await time();
    sky.set({ shadows: { enabled: true } });
    const on = await time();
    rows.push([row, without, off, on, on / without]);
    dispose();
  }
  stage.dispose();
  printTable(
    `The shadows of clouds at ${size.width} × ${size.height}, in ms a frame`,
    ["Scene", "Without", "Off", "On", "On ÷ without"],
    rows,
  );
}

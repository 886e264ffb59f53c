/** `npm run capture -- DIR`: pictures of the sea from fixed cameras, as DIR/SHOT/VARIANT.png. */
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { Command, InvalidArgumentError, Option } from "commander";
import { encode } from "fast-png";
import { qualities } from "spectral-ocean";
import { ACESFilmicToneMapping, NoToneMapping } from "three/webgpu";
import { openGpu } from "../src/cli/node-gpu.js";
import { openBoatScene } from "./capture-boat.js";
import { openCaptureScene, SCENES } from "./capture-scenes.js";
import { Stage } from "./capture-stage.js";

const VARIANTS = ["final", "no-foam", "no-detail", "no-post"];
const POSES: Record<string, string[]> = {
  ...Object.fromEntries(
    Object.entries(SCENES).map(([name, { poses }]) => [name, Object.keys(poses)]),
  ),
  boat: ["wake"],
};
const SHOTS = Object.entries(POSES).flatMap(([scene, poses]) =>
  poses.map((pose) => `${scene}-${pose}`),
);

interface Flags {
  readonly width: number;
  readonly quality: string;
  readonly shots: string[];
  readonly variants: string[];
}

function parseWidth(text: string): number {
  const width = Number(text);
  if (width >= 64 && width <= 4096 && width % 64 === 0) return width;
  throw new InvalidArgumentError("It must be a multiple of 64, up to 4096.");
}

async function captureScene(stage: Stage, name: string, folder: string, flags: Flags) {
  const chosen = POSES[name].filter((pose) => flags.shots.includes(`${name}-${pose}`));
  if (chosen.length === 0) return;
  const { renderer, width, height } = stage;
  const { sea, scene, goTo, dispose } = await (name === "boat"
    ? openBoatScene(renderer, flags.quality)
    : openCaptureScene(renderer, name, flags.quality));

  for (const pose of chosen) {
    const camera = goTo(pose, width / height);
    const shot = join(folder, `${name}-${pose}`);
    await mkdir(shot, { recursive: true });
    for (const variant of flags.variants) {
      sea.showFoam = variant !== "no-foam";
      sea.showDetail = variant !== "no-detail";
      renderer.toneMapping = variant === "no-post" ? NoToneMapping : ACESFilmicToneMapping;
      sea.update(camera);
      const file = join(shot, `${variant}.png`);
      await writeFile(file, encode({ width, height, data: await stage.picture(scene, camera) }));
      console.log(file);
    }
  }
  dispose();
}

const choices = (flags: string, about: string, all: string[]) =>
  new Option(flags, about).choices(all).default(all, "all");

const command = new Command("capture")
  .argument("<dir>", "where the pictures go")
  .option("--width <pixels>", "of each picture, which is 16 by 9", parseWidth, 1280)
  .addOption(new Option("--quality <tier>", "of the sea").choices(qualities()).default("medium"))
  .addOption(choices("--shots <names...>", "which cameras", SHOTS))
  .addOption(choices("--variants <names...>", "which pictures from each", VARIANTS))
  .parse();
const flags = command.opts<Flags>();

const gpu = await openGpu();
if (!gpu.available) throw command.error(gpu.reason, { exitCode: 2 });
try {
  const { width } = flags;
  // Multisampling makes a software adapter ten times slower.
  const stage = new Stage(gpu.device, { width, height: (width * 9) / 16, antialias: gpu.hardware });
  for (const name of Object.keys(POSES)) await captureScene(stage, name, command.args[0], flags);
  stage.dispose();
} finally {
  gpu.close();
}

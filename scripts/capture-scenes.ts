/** The fixed seas, skies and cameras of `npm run capture` and of the benchmark of drawing. */
import type { OceanConfigInput } from "spectral-ocean";
import { createOceanMesh, OceanSky, OceanSpray, type SkyOptions } from "spectral-ocean/three";
import { MathUtils, PerspectiveCamera, Scene, type WebGPURenderer } from "three/webgpu";
import { groundMesh, ISLAND_GROUND, island } from "../demo/terrain.js";

export interface Pose {
  /** The camera's place in m. */
  readonly from: readonly [number, number, number];
  /** Where it looks, in degrees from +x toward +z, and in degrees above the horizon. */
  readonly directionDeg: number;
  readonly pitchDeg: number;
  /** The picture's height in degrees. Default 42. */
  readonly fovDeg?: number;
}

export interface CaptureScene {
  readonly config: OceanConfigInput;
  readonly sky: SkyOptions;
  readonly hasSpray?: boolean;
  /** The ground's height in m at x and z. */
  readonly ground?: (x: number, z: number) => number;
  readonly poses: Readonly<Record<string, Pose>>;
}

export const SCENES: Readonly<Record<string, CaptureScene>> = {
  calm: {
    config: { preset: "calm", foam: {} },
    sky: { elevationDeg: 10, directionDeg: 200, cloudCover: 0.3 },
    poses: {
      near: { from: [0, 2, 0], directionDeg: 185, pitchDeg: -10 },
      far: { from: [0, 60, 0], directionDeg: 235, pitchDeg: -15 },
    },
  },
  breeze: {
    config: { preset: "breeze", foam: {} },
    sky: { elevationDeg: 32, directionDeg: 200, cloudCover: 0.35 },
    poses: {
      near: { from: [0, 4, 0], directionDeg: 240, pitchDeg: -10 },
      far: { from: [0, 120, 0], directionDeg: 225, pitchDeg: -16 },
    },
  },
  rough: {
    config: { preset: "rough", choppiness: 1.25, foam: {} },
    sky: { elevationDeg: 22, directionDeg: 185, cloudCover: 0.4 },
    poses: { near: { from: [-150.5, 3.7, 96.5], directionDeg: 222, pitchDeg: -7 } },
  },
  storm: {
    config: {
      preset: "storm",
      choppiness: 1.4,
      foam: { amount: 1.3 },
      surface: { visibility: 4000, water_color: "#0c252e", sss_color: "#206468" },
    },
    sky: { preset: "stormy", elevationDeg: 35, directionDeg: 85, cloudCover: 0.74, haze: 0.12 },
    hasSpray: true,
    poses: {
      near: { from: [-318, 1.4, 322], directionDeg: 262, pitchDeg: 3, fovDeg: 32 },
      far: { from: [-170, 28, 330], directionDeg: 235, pitchDeg: -9 },
    },
  },
  island: {
    config: { preset: "breeze", foam: {}, ground: ISLAND_GROUND },
    sky: { elevationDeg: 48, directionDeg: 100, cloudCover: 0.35 },
    ground: island,
    poses: {
      above: { from: [190, 65, 90], directionDeg: 205, pitchDeg: -18 },
      shore: { from: [92, 4, 22], directionDeg: 235, pitchDeg: -14 },
      below: { from: [122, -1.1, 33], directionDeg: 150, pitchDeg: -2 },
      window: { from: [150, -4, 40], directionDeg: 130, pitchDeg: 42 },
    },
  },
};

/** Every picture shows this time in s. Foam has the steps before it to build up. */
const TIME = 60;
const FOAM_STEPS = 40;
const FOAM_STEP = 0.25;

function aim(
  { from, directionDeg, pitchDeg, fovDeg = 42 }: Pose,
  aspect: number,
): PerspectiveCamera {
  const camera = new PerspectiveCamera(fovDeg, aspect, 0.2, 8000);
  camera.position.set(...from);
  camera.rotation.set(
    MathUtils.degToRad(pitchDeg),
    MathUtils.degToRad(270 - directionDeg),
    0,
    "YXZ",
  );
  return camera;
}

/** Builds one of `SCENES` at a tier. `land` is the mesh of its ground, if it has one. */
export async function openCaptureScene(renderer: WebGPURenderer, name: string, quality: string) {
  const { config, sky: skyOptions, hasSpray, ground, poses } = SCENES[name];
  const sea = await createOceanMesh(renderer, { ...config, quality });
  const sky = new OceanSky(skyOptions);
  const scene = new Scene().add(sea, sky);
  scene.environment = sky.texture;
  const spray = hasSpray ? new OceanSpray(sea) : undefined;
  if (spray) scene.add(spray);
  if (ground) await sea.ocean.setGround(ground);
  const land = ground && groundMesh(sea);
  if (land) scene.add(land);
  return {
    sea,
    sky,
    spray,
    scene,
    land,
    /** Gives a pose's camera, and runs the sea up to the moment of the picture around it. */
    goTo(pose: string, aspect: number): PerspectiveCamera {
      const camera = aim(poses[pose], aspect);
      sea.update(camera);
      for (let step = FOAM_STEPS; step >= 0; step--) sea.ocean.update(TIME - step * FOAM_STEP);
      return camera;
    },
    dispose(): void {
      land?.geometry.dispose();
      land?.material.dispose();
      sea.dispose();
      sky.dispose();
    },
  };
}

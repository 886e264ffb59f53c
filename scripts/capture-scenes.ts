/** The fixed seas, skies and cameras of `npm run capture`. */
import type { OceanConfigInput } from "spectral-ocean";
import type { SkyOptions } from "spectral-ocean/three";

export interface Pose {
  /** The camera's place in m. */
  readonly from: readonly [number, number, number];
  /** Where it looks, in degrees from +x toward +z, and in degrees above the horizon. */
  readonly directionDeg: number;
  readonly pitchDeg: number;
}

export interface CaptureScene {
  readonly config: OceanConfigInput;
  readonly sky: SkyOptions;
  readonly poses: Readonly<Record<string, Pose>>;
}

export const SCENES: Readonly<Record<string, CaptureScene>> = {
  calm: {
    config: { preset: "calm", foam: {} },
    sky: { elevationDeg: 9, directionDeg: 200, cloudCover: 0.3 },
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
  storm: {
    config: { preset: "storm", foam: {}, surface: { visibility: 9000 } },
    sky: { elevationDeg: 25, directionDeg: 170, cloudCover: 0.88 },
    poses: {
      near: { from: [0, 13, 0], directionDeg: 215, pitchDeg: -9 },
      far: { from: [0, 150, 0], directionDeg: 235, pitchDeg: -16 },
    },
  },
};

/** The fixed seas, skies and cameras of `npm run capture`. */
import type { Ground, OceanConfigInput } from "spectral-ocean";
import type { OceanMesh, SkyOptions } from "spectral-ocean/three";
import { color, mix, mx_fractal_noise_float, positionWorld } from "three/tsl";
import { MathUtils, Mesh, MeshStandardNodeMaterial, PlaneGeometry } from "three/webgpu";

const { smoothstep } = MathUtils;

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
  /** The ground's height in m at x and z. */
  readonly ground?: (x: number, z: number) => number;
  readonly poses: Readonly<Record<string, Pose>>;
}

/** A low island with a lagoon on one side, on a bed 40 m down. */
function island(x: number, z: number): number {
  const angle = Math.atan2(z, x);
  const coast = 60 * (1 + 0.2 * Math.sin(2 * angle + 1) + 0.09 * Math.sin(5 * angle));
  const out = Math.hypot(x, z) - coast;
  const hill = 13 * smoothstep(-out, 12, 55) * (1 + 0.2 * Math.sin(x / 9) * Math.cos(z / 11));
  const beach = -5 * Math.tanh(out / 75);
  const banks = 0.9 * Math.sin(x / 17 + 2 * Math.sin(z / 23)) * Math.sin(z / 13);
  const drop = 35 * smoothstep(out, 50 + 25 * Math.cos(angle), 170);
  return hill + beach + banks * smoothstep(out, 5, 50) - drop;
}

/** The ocean's own ground grid as a mesh of sand and grass, lit through the sea. */
export function groundMesh(sea: OceanMesh): Mesh<PlaneGeometry, MeshStandardNodeMaterial> {
  const { corner, spacing, columns, rows, heights } = sea.ocean.ground as Ground;
  const geometry = new PlaneGeometry(1, 1, columns - 1, rows - 1);
  for (const [at, y] of heights.entries()) {
    const [column, row] = [at % columns, Math.floor(at / columns)];
    const [x, z] = [corner[0] + column * spacing[0], corner[1] + row * spacing[1]];
    geometry.attributes.position.setXYZ(at, x, y, z);
  }
  geometry.computeVertexNormals();
  const material = new MeshStandardNodeMaterial({ roughness: 1 });
  const patches = mx_fractal_noise_float(positionWorld.mul(0.09), 5);
  const inland = positionWorld.y.add(patches.mul(1.2)).smoothstep(1.3, 1.9);
  const reef = patches.sub(positionWorld.y.add(3.5).max(0).mul(0.25)).smoothstep(0.2, 0.35);
  const sand = mix(color("#c4b18c"), color("#4b4a36"), reef);
  const grass = mix(color("#2c431c"), color("#59622c"), patches.add(0.5).saturate());
  material.colorNode = mix(sand, grass, inland);
  sea.submerge(material);
  return new Mesh(geometry, material);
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
    poses: { near: { from: [-152, 3.5, 95], directionDeg: 222, pitchDeg: -8 } },
  },
  storm: {
    config: { preset: "storm", foam: {}, surface: { visibility: 14_000 } },
    sky: { elevationDeg: 30, directionDeg: 115, cloudCover: 0.72 },
    poses: {
      near: { from: [-258, 5, 246], directionDeg: 200, pitchDeg: -6 },
      far: { from: [0, 150, 0], directionDeg: 235, pitchDeg: -16 },
    },
  },
  island: {
    config: { preset: "breeze", foam: {}, ground: { size: 560, resolution: 256, shoalDepth: 5 } },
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

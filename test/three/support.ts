import { createOceanMesh } from "spectral-ocean/three";
import { PerspectiveCamera, Scene, Vector3 } from "three/webgpu";
import { onTestFinished } from "vitest";
import { Stage } from "../../scripts/capture-stage.js";
import { testDevice } from "../support/gpu.js";

/** Every wave is at least eight texels long, and sixteen of the finest spacing. */
export const SMOOTH_SEA = {
  resolution: 64,
  queryModes: 4096,
  waves: [{ hs: 0.8, tp: 3.6, directionDeg: 30 }],
  cascades: [
    { patchSize: 61, band: [0, 0.8] },
    { patchSize: 17, band: [0.8, 1.5] },
  ],
};

/** No waves, and nothing to see but the surface itself. */
export const MIRROR = {
  resolution: 64,
  waves: [{ windSpeed: 0 }],
  cascades: [{ patchSize: 61 }],
  surface: { water_color: "#000000", shore_color: "#000000", sss_strength: 0, visibility: 1e9 },
};

/** A sea in a scene of its own, which lasts until the test ends. */
export async function openScene(config, { width = 64, height = 32, ...parameters } = {}) {
  const stage = new Stage(testDevice(), { width, height, ...parameters });
  const sea = await createOceanMesh(stage.renderer, config);
  const scene = new Scene().add(sea);
  onTestFinished(() => {
    sea.dispose();
    stage.dispose();
  });

  /** Each pixel's linear value, and the direction of sight through it. */
  async function look(camera, follow = camera) {
    sea.update(follow);
    const values = await stage.values(scene, camera);
    return Array.from({ length: width * height }, (_, at) => {
      const x = (2 * ((at % width) + 0.5)) / width - 1;
      const y = 1 - (2 * (Math.floor(at / width) + 0.5)) / height;
      const ray = new Vector3(x, y, 0.5).unproject(camera).sub(camera.position).normalize();
      return { value: [...values.subarray(4 * at, 4 * at + 3)], alpha: values[4 * at + 3], ray };
    });
  }
  return { stage, sea, scene, look };
}

/** Draws the innermost ring alone, the 16 m around the camera. Software is slow at vertices. */
export function innermostRing(sea) {
  sea.geometry.setDrawRange(0, 6 * 132 ** 2);
}

export function cameraAt(from, to, fov = 40, aspect = 2) {
  const camera = new PerspectiveCamera(fov, aspect, 0.1, 500);
  camera.position.set(...from);
  camera.lookAt(...to);
  camera.updateMatrixWorld();
  return camera;
}

export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
export const rms = (values) => Math.sqrt(mean(values.map((value) => value * value)));
export const worst = (values) => values.reduce((most, value) => Math.max(most, Math.abs(value)), 0);

/** Fresnel's reflectance in its sine and tangent form, which the shader does not use. */
export function reflectance(cosine, ratio) {
  const incident = Math.max(1e-6, Math.acos(cosine));
  if (Math.sin(incident) >= ratio) return 1;
  const refracted = Math.asin(Math.sin(incident) / ratio);
  const share = (f) => (f(incident - refracted) / f(incident + refracted)) ** 2;
  return (share(Math.sin) + share(Math.tan)) / 2;
}

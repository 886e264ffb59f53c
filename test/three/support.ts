import { createOceanMesh } from "spectral-ocean/three";
import { Scene, Vector3 } from "three/webgpu";
import { onTestFinished } from "vitest";
import { Stage } from "../../scripts/capture-stage.js";
import { testDevice } from "../support/gpu.js";

export { cameraAt, innermostRing, MIRROR, reflectance, SMOOTH_SEA } from "./gallery.js";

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

export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
export const rms = (values) => Math.sqrt(mean(values.map((value) => value * value)));
export const worst = (values) => values.reduce((most, value) => Math.max(most, Math.abs(value)), 0);

/** The RMS change between two pictures, as a share of the contrast. Unrelated ones differ by √2. */
export function changeBetween(before, after) {
  const level = mean(before);
  const changes = before.map((value, at) => value - after[at]);
  return rms(changes) / rms(before.map((value) => value - level));
}

/** The sun's shadows, in a box that follows one object. */
import type { OceanSky } from "spectral-ocean/three";
import type { Vector3, WebGPURenderer } from "three/webgpu";

/** Half the box's width in m, which holds the boat and her mast. */
const REACH = 5;

/** @returns What moves the box to a point. */
export function castShadows(renderer: WebGPURenderer, sky: OceanSky): (around: Vector3) => void {
  const { sun } = sky;
  const distance = sun.position.length();
  renderer.shadowMap.enabled = true;
  sun.castShadow = true;
  sun.shadow.mapSize.setScalar(1024);
  sun.shadow.normalBias = 0.03;
  Object.assign(sun.shadow.camera, { left: -REACH, right: REACH, bottom: -REACH, top: REACH });
  Object.assign(sun.shadow.camera, { near: distance - REACH, far: distance + 8 * REACH });
  // The sky is drawn about the camera wherever it is put, so it can carry the sun and its target.
  sky.add(sun.target);
  return (around) => sky.position.copy(around);
}

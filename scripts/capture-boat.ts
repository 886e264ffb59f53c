/** The capture of the viewer's boat under way. She is driven by her physics from a standing start. */
import { createOceanMesh, OceanSky } from "spectral-ocean/three";
import {
  MathUtils,
  Object3D,
  PerspectiveCamera,
  Scene,
  Vector3,
  type WebGPURenderer,
} from "three/webgpu";
import { Boat } from "../demo/boat.js";
import { Buoys } from "../demo/buoys.js";
import { castShadows } from "../demo/sun-shadow.js";

const SEA = { preset: "calm", waves: [{ windSpeed: 1.6, fetch: 3000 }] };
const SKY = { elevationDeg: 30, directionDeg: 105, cloudCover: 0.42 };
const WAKE = { extent: 160, resolution: 512, foamLifetime: 11 } as const;

/** Her run: its length and its step in s, and her wheel. */
const [RUN, STEP] = [30, 1 / 20];
const STEER = 0.08;
/** In m/s. Much faster, and she climbs her bow wave and her wedge narrows. */
const SPEED = 3.9;

/** In m from the boat at the end: ahead of her, above the level, and to starboard. */
const CAMERA = { from: [17, 8, 5.5], to: [-10, 0, 0], fovDeg: 42 };
const BUOYS = [
  [-6, 0, -12],
  [-75, 0, -42],
  [-90, 0, 14],
];

export async function openBoatScene(renderer: WebGPURenderer, quality: string) {
  const sea = await createOceanMesh(renderer, { ...SEA, quality });
  const sky = new OceanSky(SKY);
  const [boat, buoys] = [new Boat(), new Buoys()];
  const scene = new Scene().add(sea, sky, boat, buoys);
  scene.environment = sky.texture;
  const moveShadows = castShadows(renderer, sky);
  sea.receiveShadow = true;
  buoys.meet(sea);
  await boat.launch(sea, [0, 0, 0], WAKE);

  const fromBoat = (offset: number[]) => {
    const [x, z, heading] = boat.physics.berth;
    return new Vector3(...offset).applyAxisAngle(Object3D.DEFAULT_UP, -heading).add({ x, y: 0, z });
  };
  return {
    sea,
    sky,
    scene,
    goTo(_pose: string, aspect: number): PerspectiveCamera {
      for (let step = 0; step < RUN / STEP; step++) {
        const throttle = MathUtils.clamp(2 * (SPEED - boat.physics.velocity.length()), 0, 1);
        boat.advance(STEP, { throttle, steer: STEER });
        sea.ocean.setViewer(boat.position.x, boat.position.z);
        sea.ocean.advance(STEP);
      }
      for (const [at, place] of BUOYS.entries()) buoys.children[at].position.copy(fromBoat(place));
      buoys.float(sea.ocean, 2 * STEP);
      moveShadows(boat.position);
      const camera = new PerspectiveCamera(CAMERA.fovDeg, aspect, 0.2, 8000);
      camera.position.copy(fromBoat(CAMERA.from));
      camera.lookAt(fromBoat(CAMERA.to));
      return camera;
    },
    dispose(): void {
      renderer.shadowMap.enabled = false;
      sea.dispose();
      sky.dispose();
    },
  };
}

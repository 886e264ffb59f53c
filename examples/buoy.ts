/**
 * Floats a moored buoy: `npx tsx examples/buoy.ts`. It is an upright cylinder that is light enough
 * to lie along the surface. Buoyancy drives its heave, and the water's drag its drift.
 */
import { fileURLToPath } from "node:url";
import { createOcean, type Ocean } from "spectral-ocean";

const GRAVITY = 9.81;
/** In m: how deep it floats at rest, and how tall it is. Its natural period is 2π √(DRAFT/g). */
const DRAFT = 0.4;
const HEIGHT = 1.2;
/** In 1/s: how fast it takes on the water's velocity. */
const DRAG = 4;
/** In 1/s²: the pull of its mooring, for each metre from the anchor at (0, 0). */
const MOORING = 0.05;

export class Buoy {
  /** Of its waterline at rest, in m. */
  readonly position = [0, 0, 0];
  readonly velocity = [0, 0, 0];
  /** The direction of its mast. */
  up = [0, 1, 0];

  /** Moves it on by `dt` seconds, up to about 0.1, on the sea as it is now. */
  step(ocean: Ocean, dt: number): void {
    const { position, velocity } = this;
    const { height, normal, waterVelocity } = ocean.sample(position[0], position[2]);
    const wetted = Math.max(0, Math.min(HEIGHT, DRAFT + height - position[1])) / DRAFT;
    const pull = [-MOORING * position[0], GRAVITY * (wetted - 1), -MOORING * position[2]];
    for (const axis of [0, 1, 2]) {
      velocity[axis] += dt * (pull[axis] + DRAG * wetted * (waterVelocity[axis] - velocity[axis]));
      position[axis] += dt * velocity[axis];
    }
    this.up = normal;
  }
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const ocean = await createOcean({ preset: "breeze", quality: "low", current: [0.3, 0] });
  const buoy = new Buoy();
  console.log(" time       x       z   water    buoy    tilt");
  for (let frame = 1; frame <= 20 * 60; frame++) {
    ocean.advance(1 / 60);
    buoy.step(ocean, 1 / 60);
    if (frame % 30 !== 0) continue;
    const [x, y, z] = buoy.position;
    const metres = [x, z, ocean.sampleHeight(x, z), y].map((value) => value.toFixed(2).padStart(7));
    const tilt = `${((Math.acos(buoy.up[1]) * 180) / Math.PI).toFixed(1).padStart(6)}°`;
    console.log(ocean.time.toFixed(1).padStart(5), ...metres, tilt, "o".padStart(15 + 15 * y));
  }
  console.log(
    `Heights are within ${ocean.sample(0, 0).error.heightRms.toFixed(3)} m RMS of the whole sea's.`,
  );
  ocean.destroy();
}

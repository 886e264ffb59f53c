import { createOcean } from "spectral-ocean";
import { BoatPhysics } from "../../demo/boat-physics.js";

export const ADRIFT = { throttle: 0, steer: 0 };
/** The viewer's longest frame, in s. */
export const FRAME = 0.1;

/** The boat in a sea, and what runs both for some seconds, calling back after each frame. */
export async function afloat(config, berth = [0, 0, 0], heel = 0) {
  const [ocean, boat] = [await createOcean(config), new BoatPhysics()];
  boat.launch(ocean, berth, heel);
  const run = (seconds, helm = ADRIFT, each = () => {}) => {
    for (let frame = 0; frame < seconds / FRAME; frame++) {
      boat.advance(ocean, FRAME, helm);
      ocean.advance(FRAME);
      each();
    }
  };
  return { ocean, boat, run };
}

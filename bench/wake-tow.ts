/** A boat towed over still water, for the benchmarks of a wake. */
import { createWake, type Hull, type Ocean, type WakeOptions } from "spectral-ocean";

/** No waves, on so few cells that a tick is nearly all the wake's. */
export const FLAT = { resolution: 8 as const, cascades: [{}], waves: [{ windSpeed: 0 }] };
/** A band that fills its grid, so that no work is skipped. */
export const ONE_CASCADE = { cascades: [{ patchSize: 100 }], waves: [{ windSpeed: 8 }] };

/** In m/s, and in s. */
const [SPEED, FRAME] = [3.5, 1 / 60];

export async function openTow(
  ocean: Ocean,
  hull: Hull,
  resolution: WakeOptions["resolution"],
  queries = true,
) {
  const wake = await createWake(ocean, { resolution, queries });
  const source = wake.addHull(hull);
  const frame = (dt = FRAME) => {
    const x = SPEED * (ocean.time + dt);
    source.move({ position: [x, 0.1, 0] });
    ocean.setViewer(x - 30, 0);
    ocean.update(ocean.time + dt);
  };
  return { wake, frame };
}

/** Throws unless the waves behind the boat are 2πU²/g long, to a cell or two over their run. */
export async function requireKelvinWaves({ wake, frame }: Awaited<ReturnType<typeof openTow>>) {
  for (let step = 0; step < 300; step++) frame(0.2);
  const { height, size, extent } = await wake.read();
  const track = height.subarray((size * size) / 2 + size / 6, (size * size) / 2 + size * 0.65);
  const rises = [...track.keys()].filter((at) => track[at] < 0 && track[at + 1] >= 0);
  const run = rises[rises.length - 1] - rises[0];
  const expected = ((rises.length - 1) * 2 * Math.PI * SPEED ** 2 * size) / (9.81 * extent);
  if (!(rises.length > 3 && Math.abs(run - expected) <= 1 + 0.02 * expected)) {
    throw new Error(`The timed wake's waves span ${run} cells, and should span ${expected}.`);
  }
}

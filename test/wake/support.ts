import { createHull, createOcean, createWake } from "spectral-ocean";
import { onTestFinished } from "vitest";

export const FLAT = { resolution: 8, cascades: [{}], waves: [{ windSpeed: 0 }] };

/** A box about the body's origin. */
export function box(length, height, beam, options = {}) {
  const positions = [0, 1, 2, 3, 4, 5, 6, 7].flatMap((at) =>
    [length, height, beam].map((side, axis) => side * (((at >> axis) & 1) - 0.5)),
  );
  // biome-ignore format: a face to each six
  const indices = [0,2,1,1,2,3, 4,5,6,5,7,6, 0,1,4,1,5,4, 2,6,3,3,6,7, 0,4,2,2,4,6, 1,3,5,3,7,5];
  return createHull({ positions, indices, ...options });
}

/** A sea with a wake, which lasts until the test ends. */
export async function openWake(config = FLAT, options = {}, backend = undefined) {
  const ocean = await createOcean(config, { backend });
  onTestFinished(() => ocean.destroy());
  return { ocean, wake: await createWake(ocean, options) };
}

/** Ticks for some seconds, and calls `each` with the time of each tick before it. */
export function run(ocean, seconds, rate, each = () => {}) {
  const start = ocean.time;
  for (let tick = 1; tick <= seconds * rate; tick++) {
    each(start + tick / rate);
    ocean.update(start + tick / rate);
  }
}

export const largest = (values) => values.reduce((most, one) => Math.max(most, Math.abs(one)), 0);

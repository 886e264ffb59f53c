import { expect, test } from "vitest";
import { Buoy } from "../../examples/buoy.js";
import { createOcean } from "../../src/index.js";

test("the example's buoy rides a long swell, and a current stretches its mooring", async () => {
  const calm = { resolution: 8, cascades: [{}], waves: [{ windSpeed: 0 }] };
  const swell = { hs: 2 * Math.SQRT2, bands: 1, directionDeg: 90 };
  const ocean = await createOcean({ ...calm, swell, current: [0.1, 0], simulationRate: 20 });
  const buoy = new Buoy();
  const lags = [];
  for (let frame = 0; frame < 8000; frame++) {
    ocean.advance(0.05);
    buoy.step(ocean, 0.05);
    const [x, y, z] = buoy.position;
    if (frame > 7500) lags.push(Math.abs(y - ocean.sampleHeight(x, z)));
  }
  // Of a 1 m wave: (ω/ω₀)² is 1.7%, and the buoy is a frame ahead, which is ω dt = 3.2%.
  expect(Math.max(...lags)).toBeLessThan(0.05);
  // Drag, 4/s × 0.1 m/s, balances the mooring's 0.05/s² at 8 m. Five time constants leave 0.7%.
  expect(buoy.position[0]).toBeCloseTo(8 * (1 - Math.exp(-5)), 1);
});

import { expect, test } from "vitest";
import { afloat } from "../demo/support.js";

test("the viewer's boat rides out ten minutes of a storm, under power and adrift, with no relaunch", async () => {
  const { ocean, boat, run } = await afloat({ preset: "storm", quality: "low" });
  const [heights, gaps, speeds] = [[], [], []];
  const note = () => {
    const { x, y, z } = boat.position;
    heights.push(y);
    gaps.push(Math.abs(y - ocean.sampleHeight(x, z)));
    speeds.push(boat.velocity.length());
  };
  for (let minute = 0; minute < 10; minute++)
    run(60, { throttle: Number(minute % 3 > 0), steer: minute % 2 }, note);
  expect(Math.max(...heights) - Math.min(...heights)).toBeGreaterThan(8);
  // She is never clear of the water, or under it, by her own height of 2.4 m. NaN fails too.
  expect(Math.max(...gaps)).toBeLessThan(2.4);
  // A relaunch would leave her at rest.
  expect(Math.min(...speeds)).toBeGreaterThan(0);
});

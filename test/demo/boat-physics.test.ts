import { Vector3 } from "three/webgpu";
import { expect, test } from "vitest";
import { buoyantShape } from "../../demo/boat-lines.js";
import { CENTRE, MASS } from "../../demo/boat-physics.js";
import { BERTHS } from "../../demo/state.js";
import { bedAt, ISLAND_GROUND, island } from "../../demo/terrain.js";
import { FLAT } from "../wake/support.js";
import { ADRIFT, afloat, FRAME } from "./support.js";

const upright = ({ quaternion }) => new Vector3(0, 1, 0).applyQuaternion(quaternion).y;

/** The m³ of her that lie under y = 0: the flux of (0, y, 0) through her skin, cut at the water. */
function volumeUnderWater({ position, quaternion }): number {
  const shape = buoyantShape().translate(-CENTRE.x, -CENTRE.y, 0).applyQuaternion(quaternion);
  const points = shape.translate(...position).attributes.position;
  let volume = 0;
  for (let first = 0; first < points.count; first += 3) {
    const corners = [0, 1, 2].map((at) => new Vector3().fromBufferAttribute(points, first + at));
    const wet = corners.flatMap((from, at) => {
      const to = corners[(at + 1) % 3];
      const crossing = from.y < 0 !== to.y < 0 && from.clone().lerp(to, from.y / (from.y - to.y));
      return [from.y < 0 && from, crossing].filter(Boolean);
    });
    for (let at = 2; at < wet.length; at++) {
      const [a, b, c] = [wet[0], wet[at - 1], wet[at]];
      volume += ((b.clone().sub(a).cross(c.clone().sub(a)).y / 2) * (a.y + b.y + c.y)) / 3;
    }
  }
  return volume;
}

test.each([1025, 700])("she displaces her own mass of water of %d kg/m³", async (density) => {
  const { boat, run } = await afloat({ ...FLAT, density });
  run(15);
  // Her waterplane is about 10 m², so this is a millimetre of draught.
  expect(Math.abs(volumeUnderWater(boat) - MASS / density)).toBeLessThan(0.01);
  // In sea water she floats at the line that is painted on her, and in lighter water deeper.
  const sunk = CENTRE.y - boat.position.y;
  expect(density === 1025 ? Math.abs(sunk) < 0.01 : sunk > 0.05).toBe(true);
});

// She starts toward +x, so starboard is +z. Going astern, her stern goes the way of the wheel.
test.each([
  [1, 1],
  [1, -1],
  [-1, 1],
  [-1, -1],
])("at a throttle of %d and a wheel of %d she goes that way", async (throttle, steer) => {
  const { boat, run } = await afloat(FLAT);
  run(5, { throttle, steer });
  const [x, z, heading] = boat.berth;
  expect([x, z, heading].map(Math.sign)).toEqual([throttle, steer, throttle * steer]);
  expect(Math.abs(heading)).toBeGreaterThan(0.2);
});

test("with the wheel amidships she holds her course", async () => {
  const { boat, run } = await afloat(FLAT);
  run(10, { throttle: 1, steer: 0 });
  const [x, z] = boat.berth;
  expect(x).toBeGreaterThan(30);
  expect(Math.abs(z)).toBeLessThan(0.01 * x);
});

test("launched again from full throttle, she stays where she is put", async () => {
  const { ocean, boat, run } = await afloat(FLAT);
  run(2, { throttle: 1, steer: 1 });
  boat.launch(ocean, [0, 0, 0]);
  run(2);
  // An engine that ran down from full would take her over a metre.
  expect(Math.hypot(boat.position.x, boat.position.z)).toBeLessThan(0.01);
});

test("she rights herself from upside down, before she would be set upright", async () => {
  const { boat, run } = await afloat(FLAT, [0, 0, 0], 3);
  let best = -1;
  run(5, ADRIFT, () => {
    best = Math.max(best, upright(boat));
  });
  expect(best).toBeGreaterThan(0.95);
});

test.each([-500, 500])("she is put afloat again when the level jumps to %d m", async (level) => {
  const { ocean, boat, run } = await afloat(FLAT);
  await ocean.configure({ level });
  run(FRAME);
  expect(boat.position.y).toBeCloseTo(level + CENTRE.y, 6);
});

test("the island's beach stops her, and she can back off it", async () => {
  const [x, z] = BERTHS.island;
  const { ocean, boat, run } = await afloat(FLAT, [x, z, Math.atan2(-z, -x)]);
  await ocean.setGround(island, ISLAND_GROUND);
  const depth = () => -bedAt(ocean.ground, boat.position.x, boat.position.z);
  run(40, { throttle: 1, steer: 0 });
  expect([boat.velocity.length() < 0.3, Math.abs(depth()) < 1]).toEqual([true, true]);
  run(30, { throttle: -1, steer: 0 });
  expect(depth()).toBeGreaterThan(1);
});

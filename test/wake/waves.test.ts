/** The wake's waves as users see them, against linear theory worked out another way. */
import { createHull } from "spectral-ocean";
import { BoxGeometry } from "three";
import { expect, test } from "vitest";
import { boat } from "../../examples/boat.js";
import { box, FLAT, largest, openWake, run } from "./support.js";

const G = 9.81;
const sum = (values) => values.reduce((total, one) => total + one, 0);

/** Bessel's J₀, by its integral, on which the midpoint rule converges at once. */
function besselJ0(x) {
  let total = 0;
  for (let at = 0; at < 64; at++) total += Math.cos(x * Math.sin((Math.PI * (at + 0.5)) / 64));
  return total / 64;
}

/** Cauchy and Poisson's ring from a crater of radius R and depth 1: its height, and its rate. */
function ring(r, t, radius, depth) {
  let [height, rate] = [0, 0];
  for (let k = 0.0025; k < 7 / radius; k += 0.005) {
    const omega = Math.sqrt(G * k * Math.tanh(k * depth));
    const part = (-0.005 * k ** 3 * radius ** 4 * Math.exp(-((k * radius) ** 2) / 4)) / 8;
    height += part * besselJ0(k * r) * Math.cos(omega * t);
    rate -= part * besselJ0(k * r) * omega * Math.sin(omega * t);
  }
  return { height, rate };
}

test.each([
  ["deep water", { depth: 1000 }],
  ["1 m of water", { depth: 1 }],
  ["a current, far from the origin", { depth: 1000, current: [1.3, -0.7] }, [3e6, -5e6]],
])("a splash makes Cauchy and Poisson's rings, on %s", async (_, water, origin = [0, 0]) => {
  const { ocean, wake } = await openWake({ ...FLAT, ...water }, { resolution: 256, extent: 80 });
  const [u, w] = water.current ?? [0, 0];
  ocean.setOrigin(...origin);
  ocean.setViewer(0, 0);
  ocean.update(1000);
  wake.splash(2.1, -3.3, { radius: 2.5, depth: 1 });
  ocean.update(1000 + 1e-6);
  // The viewer wanders, which must move no wave.
  run(ocean, 3, 30, (time) => ocean.setViewer(2 * (time - 1000), 1000 - time));
  for (const r of [0, 1.7, 4, 6.3, 9, 14]) {
    const [x, z] = [2.1 + 3 * u + 0.6 * r, -3.3 + 3 * w - 0.8 * r];
    const { height, normal, velocity, waterVelocity } = ocean.sample(x, z);
    const exact = (dr, dt) => ring(Math.abs(r + dr), 3 + dt, 2.5, water.depth);
    const slope = (exact(0.01, 0).height - exact(-0.01, 0).height) / 0.02;
    // At the spectrum's peak γ t is 0.0003, and at twice that k it is 0.007. The rings are under 0.4 m.
    expect(Math.abs(height - exact(0, 0).height)).toBeLessThan(0.003);
    // The spline's slope is off by (k h)² / 6, which at twice the peak's k is 5% of under 0.2.
    expect(Math.abs(-normal[0] / normal[1] - 0.6 * slope)).toBeLessThan(0.01);
    // A rate is that of half a tick ago, and ω is about 3 rad/s.
    const { rate } = exact(0, -1 / 60);
    expect(Math.abs(waterVelocity[1] - rate)).toBeLessThan(0.01);
    expect(Math.abs(velocity[1] - rate + slope * (0.6 * u - 0.8 * w))).toBeLessThan(0.025);
  }
  expect(Math.abs(ring(6.3, 3, 2.5, water.depth).height)).toBeGreaterThan(0.02);
});

test.each([
  [3, 1000, 10],
  [3, 1.2, 10],
  // Here the hull goes three cells in a tick.
  [3, 1000, 2],
])(
  "at %d m/s over %d m, ticked at %d Hz, a hull's waves keep pace with it",
  async (speed, depth, rate) => {
    const { ocean, wake } = await openWake({ ...FLAT, depth }, { extent: 64 });
    const source = wake.addHull(box(3, 1, 1.5));
    run(ocean, 60, rate, (time) => {
      source.move({ position: [0, 0.3, -speed * time] });
      ocean.setViewer(0, 19 - speed * time);
    });
    const height = (astern) => ocean.sampleHeight(0, astern - speed * ocean.time);
    const crossings = [];
    for (let astern = 10; astern < 36; astern += 0.02) {
      if (height(astern) < 0 && height(astern + 0.02) >= 0) crossings.push(astern);
    }
    const k = (2 * Math.PI * (crossings.length - 1)) / (crossings.at(-1) - crossings[0]);
    // The far field's next term moves a crest by 1/(k r) = 0.1 rad of about 20.
    expect(Math.sqrt((G * Math.tanh(k * depth)) / k) / speed).toBeCloseTo(1, 2);
    // The bow heaps water up, and the stern draws it down.
    expect([height(-1.2), height(1.2)].map(Math.sign)).toEqual([1, -1]);
  },
);

test("the edges give back under 0.1% of a crater's depth, and no energy stays or grows", async () => {
  const [small, large] = [
    await openWake(FLAT, { extent: 64 }),
    await openWake(FLAT, { extent: 256, resolution: 512 }),
  ];
  for (const { ocean, wake } of [small, large]) {
    wake.splash(9, 4, { radius: 1.2, depth: 1 });
    ocean.update(1e-6);
  }
  const points = Array.from({ length: 400 }, (_, at) => [
    (at % 20) * 2.4 - 23,
    (at / 20) * 2.3 - 23,
  ]).flat();
  const energies = [(await small.wake.read()).energy];
  let echo = 0;
  for (let second = 0; second < 40; second++) {
    const [heights, free] = [small, large].map(({ ocean }) => {
      run(ocean, 1, 4);
      return ocean.sampleHeights(points);
    });
    echo = Math.max(echo, largest(heights.map((height, at) => height - free[at])));
    energies.push((await small.wake.read()).energy);
  }
  // A crater holds ½ ρ g ∫ w² = ρ g π R² / 8.
  expect(energies[0] / ((1025 * G * Math.PI * 1.2 ** 2) / 8)).toBeCloseTo(1, 3);
  expect(echo).toBeLessThan(0.001);
  expect(energies).toEqual(energies.toSorted((a, b) => b - a));
  expect(energies.at(-1) / energies[0]).toBeLessThan(0.02);
});

test("a hull that is pressed down raises the water that it displaces, however it is turned", async () => {
  for (const quaternion of [undefined, [0, 0.3, 0, 0.9]]) {
    const { ocean, wake } = await openWake();
    const source = wake.addHull(box(8, 1, 3), { strength: 0.5 });
    for (const [tick, y] of [0.3, 0.2].entries()) {
      source.move({ position: [1.234, y, -5.6], quaternion });
      ocean.update((tick + 1) / 60);
    }
    const { height, extent, size } = await wake.read();
    const k = (2 * Math.PI) / 8;
    const displaced = (8 * 3 * (Math.exp(-k * 0.2) - Math.exp(-k * 0.3))) / k;
    expect(sum(height) * (extent / size) ** 2).toBeCloseTo(0.5 * displaced, 5);
  }
});

test("a hull makes no ripple as it is put down, rests, jumps or is taken out", async () => {
  const { ocean, wake } = await openWake();
  const source = wake.addHull(box(4, 1, 2));
  run(ocean, 0.2, 30);
  for (const x of [0, 0, 20, 20, 1e300, -3, -3]) {
    source.move({ position: [x, 0.1, 0] });
    run(ocean, 0.2, 30);
  }
  source.remove();
  run(ocean, 0.2, 30);
  const { height, foam } = await wake.read();
  // The old pressure and the new are each rounded to f32.
  expect(largest(height)).toBeLessThan(1e-6);
  expect(largest(foam)).toBe(0);
});

test("a post scatters a swell, and a raft that rides it barely does", async () => {
  const energyOf = async (poseAt) => {
    const sea = { ...FLAT, swell: { hs: 0.6, wavelength: 30, bands: 1 } };
    const { ocean, wake } = await openWake(sea, { extent: 50 });
    const source = wake.addHull(box(1.5, 2, 1.5));
    run(ocean, 8, 20, (time) => source.move({ position: poseAt(ocean.at(time)) }));
    return (await wake.read()).energy;
  };
  const riding = await energyOf((sea) =>
    sea.sampleUndisplaced(0, 0).position.with(1, sea.sampleUndisplaced(0, 0).height + 0.7),
  );
  expect(riding).toBeLessThan(0.05 * (await energyOf(() => [0, 0.7, 0])));
});

test("a hull leaves its foam along its track, where it fades with its lifetime", async () => {
  const { ocean, wake } = await openWake(FLAT, { foamLifetime: 2 });
  const source = wake.addHull(box(4, 1, 2), { foam: 0.4, strength: 0 });
  // From the first tick to the last it sweeps 2 m by 19.9 m.
  let expected = 0;
  run(ocean, 4, 50, (time) => {
    source.move({ position: [5 * time - 10, 0.3, 7] });
    expected = expected * Math.exp(-0.01) + (time > 0.02 ? 0.4 * 2 * 0.1 : 0);
  });
  const { foam, origin, extent, size } = await wake.read();
  const cell = extent / size;
  const middle = sum(
    foam.map((amount, at) => amount * (origin[1] + (Math.floor(at / size) + 0.5) * cell)),
  );
  expect(sum(foam) * cell ** 2).toBeCloseTo(expected, 3);
  expect(middle / sum(foam)).toBeCloseTo(7, 3);
});

/** Lets a boat bob from 0.1 m too high. Its physics steps at 120 Hz, and the sea ticks at `rate`. */
async function bob(rate, seconds, options) {
  const { ocean, wake } = await openWake(FLAT, { extent: 50 });
  const hull = createHull({ ...boat(), ...options });
  const source = wake.addHull(hull);
  const mass = 1025 * hull.forces(ocean, { position: [0, 0.1, 0] }).submergedVolume;
  const body = { position: [0, 0.2, 0], velocity: [0, 0, 0] };
  let lastSecond = 0;
  for (let step = 1; step <= 120 * seconds; step++) {
    body.velocity[1] += (hull.forces(ocean, body).force[1] / mass - G) / 120;
    body.position[1] += body.velocity[1] / 120;
    source.move(body);
    if (step % (120 / rate) === 0) ocean.update(step / 120);
    if (step > 120 * (seconds - 1))
      lastSecond = Math.max(lastSecond, Math.abs(body.position[1] - 0.1));
  }
  return lastSecond;
}

test.each([60, 20, 4])(
  "a boat that feels its own waves settles, when the sea ticks at %d Hz",
  async (rate) => {
    expect(await bob(rate, 8)).toBeLessThan(0.025);
  },
);

test("with no drag or damping, the waves that it makes are what calms it", async () => {
  expect(await bob(120, 8, { drag: 0, friction: 0, damping: 0 })).toBeLessThan(0.05);
});

test("a flat raft with a vertex for each of its own waves' crests is calmed by them, and not rocked", async () => {
  const { ocean, wake } = await openWake(FLAT, { extent: 50 });
  // It bobs at √(g / draught), and waves of that frequency are 2π · 0.3 m long.
  const { attributes, index } = new BoxGeometry(8, 1, 4, 4, 1, 2);
  const hull = createHull({ positions: attributes.position.array, indices: index.array });
  const source = wake.addHull(hull);
  const body = { position: [0, 0.25, 0], velocity: [0, 0, 0] };
  let late = 0;
  run(ocean, 16, 60, (time) => {
    body.velocity[1] += (hull.forces(ocean, body).force[1] / (1025 * 8 * 4 * 0.3) - G) / 60;
    body.position[1] += body.velocity[1] / 60;
    source.move(body);
    if (time > 14) late = Math.max(late, Math.abs(body.position[1] - 0.2));
  });
  expect(late).toBeLessThan(0.05 / 10);
});

test("in still water, a hull bears the same force and torque once it is a source", async () => {
  const { ocean, wake } = await openWake(FLAT, { extent: 20 });
  const hull = box(5, 1, 2);
  const body = { position: [1, 0.1, 2], quaternion: [0.1, 0.3, 0.05, 0.9] };
  const numbers = () => Object.values(hull.forces(ocean, body)).flat();
  const whole = numbers();
  wake.addHull(hull);
  expect(largest(numbers().map((one, at) => one - whole[at]))).toBeLessThan(1e-10 * largest(whole));
});

test("a hull that is left where it is makes no waves when the origin moves", async () => {
  const { ocean, wake } = await openWake();
  const source = wake.addHull(box(4, 1, 2));
  source.move({ position: [3, 0.1, 0] });
  run(ocean, 0.1, 30);
  ocean.setOrigin(3, 0);
  run(ocean, 0.1, 30);
  source.move({ position: [0, 0.1, 0] });
  run(ocean, 0.1, 30);
  expect(largest((await wake.read()).height)).toBeLessThan(1e-6);
});

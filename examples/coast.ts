/** Hands one long wave to a shallow-water receiver, and measures what arrives: `npx tsx examples/coast.ts`. */
import { fileURLToPath } from "node:url";
import { createOcean, type HandOffFrame } from "spectral-ocean";
import { Channel } from "./shallow-water.js";

const DEPTH = 4;
const WAVELENGTH = 400;
const AMPLITUDE = 0.1;
const GRAVITY = 9.81;
/** The channel is two wavelengths long. Its gauge lies on the faces half way along. */
const COLUMNS = 80;
const ROWS = 32;
const SPACING = (2 * WAVELENGTH) / COLUMNS;

/** What the receiver is given at its open end. */
type Feed = (frame: HandOffFrame, channel: Channel) => Float64Array;

/** Rises from 0 to 1 so gently that it adds no other frequency to speak of. */
const fadeIn = (part: number) => Math.sin((Math.PI / 2) * Math.max(0, Math.min(1, part))) ** 2;

async function setUp(angleDeg: number, farEnd: "open" | "wall") {
  const ocean = await createOcean({
    depth: DEPTH,
    resolution: 8,
    waves: [{ windSpeed: 0 }],
    cascades: [{}],
    swell: {
      hs: 2 * Math.SQRT2 * AMPLITUDE,
      wavelength: WAVELENGTH,
      directionDeg: angleDeg,
      bands: 1,
    },
  });
  const [{ kx, kz, omega }] = ocean.swell;
  const cosine = kx / Math.hypot(kx, kz);
  const width = kz === 0 ? WAVELENGTH : (2 * Math.PI) / Math.abs(kz);
  const channel = new Channel({
    cells: [COLUMNS, ROWS],
    spacing: [SPACING, width / ROWS],
    speed: Math.sqrt(GRAVITY * DEPTH),
    absorbs: farEnd === "wall" ? 0 : cosine,
  });
  const boundary = ocean.handOff({ points: channel.line(0), normals: [1, 0] });
  return { ocean, channel, boundary, cosine, omega, period: (2 * Math.PI) / omega };
}

/** The wave at the gauge against the offshore sea's own: two ratios, and a phase lead in radians. */
export async function transmit(angleDeg: number, feed: Feed = ({ incoming }) => incoming) {
  const { ocean, channel, boundary, cosine, omega, period } = await setUp(angleDeg, "open");
  const step = () => {
    const strength = fadeIn(channel.time / (4 * period));
    channel.step(feed(boundary.read(channel.time), channel).map((value) => strength * value));
  };
  while (channel.time < 8 * period) step();

  const gauge = ocean.handOff({ points: channel.line(WAVELENGTH), normals: [1, 0] });
  const atGauge = (row: number) => {
    const cell = row * COLUMNS + COLUMNS / 2;
    return (channel.elevation[cell - 1] + channel.elevation[cell]) / 2;
  };
  const sums = { inPhase: 0, ahead: 0, flux: 0, count: 0 };
  for (const end = channel.time + 10 * period; channel.time < end; ) {
    const before = Array.from({ length: ROWS }, (_, row) => atGauge(row));
    const now = gauge.read(channel.time).elevation;
    const soon = gauge.read(channel.time + Math.PI / (2 * omega)).elevation;
    step();
    for (const [row, elevation] of before.entries()) {
      sums.inPhase += elevation * now[row];
      sums.ahead += elevation * soon[row];
      sums.flux += (channel.qx[row * (COLUMNS + 1) + COLUMNS / 2] * (elevation + atGauge(row))) / 2;
      sums.count++;
    }
  }
  ocean.destroy();
  // Airy's wave carries ρ g (A²/2) cg cos θ across each metre of the gauge.
  const kd = (2 * Math.PI * DEPTH) / WAVELENGTH;
  const groupSpeed = (WAVELENGTH / period) * (0.5 + kd / Math.sinh(2 * kd));
  const variance = (sums.count * AMPLITUDE ** 2) / 2;
  return {
    elevation: Math.hypot(sums.inPhase, sums.ahead) / variance,
    phase: Math.atan2(sums.ahead, sums.inPhase),
    power: sums.flux / (variance * groupSpeed * cosine),
  };
}

/** Sends a train of waves at a wall. Gives the share of its energy that stays once it should have left. */
export async function reflect(angleDeg: number, feed: Feed = ({ incoming }) => incoming) {
  const { ocean, channel, boundary, cosine, period } = await setUp(angleDeg, "wall");
  // The train is all inside before its head comes back, so only the open end can let it out.
  const duration = 4 * period;
  const roundTrip = (4 * period) / cosine;
  let peak = 0;
  while (channel.time < duration + roundTrip) {
    const frame = boundary.read(channel.time);
    const strength = fadeIn(Math.min(channel.time, duration - channel.time) / (2 * period));
    for (const values of [frame.elevation, frame.incoming]) {
      values.set(values.map((value) => strength * value));
    }
    channel.step(feed(frame, channel));
    peak = Math.max(peak, channel.energy());
  }
  ocean.destroy();
  return channel.energy() / peak;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  for (const angle of [0, 30]) {
    const { elevation, phase, power } = await transmit(angle);
    console.log(
      `At ${angle}°: elevation × ${elevation.toFixed(4)}, phase ${phase.toFixed(4)} rad, ` +
        `power × ${power.toFixed(4)}. Off a wall, ${(100 * (await reflect(angle))).toFixed(3)}% of the energy stays.`,
    );
  }
}

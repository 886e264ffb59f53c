/** The swell bank in WGSL. It states `addSwell` once, for foam and for the probe. */
import { MAX_SWELL_BANDS, type SwellWave, swellPhase } from "../surface/swell.js";

const TURN = 2 * Math.PI;

export const SWELL_CODE = /* wgsl */ `
// The eight fields at one undisplaced position, laid out as in the maps.
struct Point {
  displacement: vec3f, // dx, height, dz
  slope: vec2f, // hx, hz
  partials: vec3f, // dxx, dzz, dxz
}

fn jacobian(partials: vec3f) -> f32 {
  return (1 + partials.x) * (1 + partials.y) - partials.z * partials.z;
}

struct SwellWave {
  k: vec2f, // rad/m
  amplitude: f32, // m
  shift: f32, // gain / |k|, in m
}

struct Swell { waves: array<SwellWave, ${MAX_SWELL_BANDS}>, count: u32 }

// Adds a wave at an offset in m from an anchor, where its phase is known.
fn add_swell(point: ptr<function, Point>, wave: SwellWave, phase: f32, offset: vec2f) {
  let k = wave.k;
  let turns = (phase + dot(k, offset)) * ${1 / TURN};
  let angle = (turns - round(turns)) * ${TURN}; // WGSL bounds sin and cos only within ±π.
  let c = wave.amplitude * cos(angle);
  let s = wave.amplitude * sin(angle);
  (*point).displacement += vec3f(-wave.shift * k.x * s, c, -wave.shift * k.y * s);
  (*point).slope -= k * s;
  (*point).partials -= wave.shift * c * k.xyx * k.xyy;
}
`;

/** The size of a `Swell`, in 4-byte words. */
export const SWELL_WORDS = 4 * MAX_SWELL_BANDS + 4;

/** Writes a `Swell` at the start of two views of one buffer. */
export function writeSwell(floats: Float32Array, integers: Int32Array, bank: readonly SwellWave[]) {
  for (const [band, { kx, kz, amplitude, gain }] of bank.entries()) {
    floats.set([kx, kz, amplitude, gain / Math.hypot(kx, kz)], 4 * band);
  }
  integers[4 * MAX_SWELL_BANDS] = bank.length;
}

/** Writes each wave's phase at an anchor in m and a time in s. It is reduced in f64. */
export function writeSwellPhases(
  floats: Float32Array,
  at: number,
  bank: readonly SwellWave[],
  [x, z]: readonly [number, number],
  time: number,
): void {
  for (let band = 0; band < bank.length; band++) {
    floats[at + band] = swellPhase(bank[band], x, z, time);
  }
}

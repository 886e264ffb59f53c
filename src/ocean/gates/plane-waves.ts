/**
 * The synthetic sea that foam and probes are gated on: two plane waves in each cascade, a swell bank
 * and a ground. Its surface is known in closed form at any point and mip level, so the reference
 * needs no transform, and costs the same at every size.
 */
import { copyWith } from "../../spectrum/copy-with.js";
import { type Modes, makeModes } from "../../spectrum/modes.js";
import { type Ground, Ramp } from "../../surface/ground.js";
import { SurfacePoint } from "../../surface/point.js";
import { addSwell, type SwellWave } from "../../surface/swell.js";
import type { Backend, ProbeScene, Simulation } from "../backend.js";
import { HALF_STORE, HALF_UNDERFLOW } from "./textures.js";

type Position = readonly [x: number, z: number];

/** Far enough out, in m, that a position in f32 would show. */
export const FAR_OUT: Position = [100_000.3, -70_000.7];

/** The parts of a surface point, in the order that a probe gives them. */
export const PARTS = ["dx", "height", "dz", "dxx", "hx", "dzx", "dxz", "hz", "dzz"] as const;

/**
 * In rad/s. No gate here is about dispersion, so one frequency serves every wave. It is high, so
 * that a time in f32, which is 0.03 s off at `LATE_TIME`, turns each wave by a quarter of a radian.
 */
const OMEGA = 8.3;
const CHOPPINESS = 0.9;

/**
 * Σ k·A of each kind of wave. With the ground's share they sum to under 1, so the surface never
 * folds, and one piece of water lies at each position.
 */
const STEEPNESS = { short: 0.3, long: 0.15, swell: 0.2 };

/** WGSL lets `sin` and `cos` be off by this much. */
const SINE_ERROR = 2 ** -11;

/** A cascade whose fields are those of its `waves`. */
export interface WaveCascade extends Pick<Modes, "size" | "patchSize"> {
  readonly waves: readonly SwellWave[];
}

/** The synthetic sea at one instant. */
export interface WaveScene extends ProbeScene {
  /** `level` is the mip level that a cascade is read at. */
  readonly cascades: readonly (WaveCascade & { readonly level: number })[];
}

function planeWave(kx: number, kz: number, steepness: number, phase: number): SwellWave {
  const amplitude = steepness / Math.hypot(kx, kz);
  return copyWith({ kx, kz, amplitude, phase, omega: OMEGA, doppler: 0, gain: CHOPPINESS });
}

/** Each has a wave of about 7 cells, which shows half a cell's shift, and one of about 30. */
export function waveCascades(sizes: readonly number[]): WaveCascade[] {
  return sizes.map((size, slot) => {
    const patchSize = size * (0.5 + 0.07 * slot);
    const wave = (along: number, across: number, steepness: number) => {
      const modes = slot % 2 ? [-across, along] : [along, across];
      const [kx, kz] = modes.map((mode) => (2 * Math.PI * mode) / patchSize);
      return planeWave(kx, kz, steepness / sizes.length, 0.7 + slot);
    };
    const short = wave(size / 8 + 1, -Math.ceil(size / 16), STEEPNESS.short);
    const long = wave(Math.ceil(size / 64), Math.ceil(size / 32), STEEPNESS.long);
    return { size, patchSize, waves: [short, long] };
  });
}

function modesOf({ size, patchSize, waves }: WaveCascade): Modes {
  const coefficients = new Float64Array(2 * size * size);
  const index = (k: number) => size / 2 + Math.round((k * patchSize) / (2 * Math.PI));
  for (const { kx, kz, amplitude, phase } of waves) {
    const at = 2 * (index(kz) * size + index(kx));
    coefficients[at] = (amplitude / 2) * Math.cos(phase);
    coefficients[at + 1] = (amplitude / 2) * Math.sin(phase);
  }
  const omega = new Float64Array(size * size).fill(OMEGA);
  return makeModes({
    size,
    patchSize,
    coefficients,
    reach: size / 8 + 1,
    omega,
    choppiness: CHOPPINESS,
  });
}

/** Runs `use` on a simulation of its own that holds these cascades, and then frees that. */
export async function withWaves<T>(
  backend: Backend,
  cascades: readonly WaveCascade[],
  use: (simulation: Simulation) => Promise<T>,
): Promise<T> {
  const simulation = await backend.createSimulation(cascades.map(({ size }) => size));
  try {
    for (const [slot, cascade] of cascades.entries()) simulation.load(slot, modesOf(cascade));
    return await use(simulation);
  } finally {
    simulation.destroy();
  }
}

/** A swell bank whose waves all differ, on a current. */
export function waveBank(bands: number): SwellWave[] {
  return Array.from({ length: bands }, (_, band) => {
    const [k, direction] = [0.4 + 0.01 * band, 0.5 + 2.4 * band];
    // The last wave has half of the whole, so that a bank which is cut short shows.
    const share = 0.5 / bands + (band === bands - 1 ? 0.5 : 0);
    const [kx, kz] = [k * Math.cos(direction), k * Math.sin(direction)];
    return copyWith(planeWave(kx, kz, STEEPNESS.swell * share, band), { doppler: 0.3 * kx });
  });
}

/**
 * Hills and hollows, from dry land to deep water.
 *
 * @param extent About the length of a side, in m.
 * @param variant Grounds of two variants differ in their heights and in their level.
 */
export function hillyGround(centre: Position, extent: number, variant: number): Ground {
  const spacing = [3.1, 3.7] as const;
  const [columns, rows] = spacing.map((step) => Math.ceil(extent / step) + 1);
  const level = 1.5 + variant;
  const heights = new Float32Array(columns * rows).map((_, at) => {
    const [x, z] = [(at % columns) - columns / 2, Math.floor(at / columns) - rows / 2];
    return level - 1.3 + 2.2 * Math.sin(0.45 * x + variant) * Math.cos(0.5 * z - 0.3 * variant);
  });
  const corner = [centre[0] - extent / 2, centre[1] - extent / 2] as const;
  return { corner, spacing, columns, rows, heights, level, shoalDepth: 2.5 };
}

/** The point with this index in a sequence that fills the unit square evenly (Roberts's R₂). */
export function scattered(index: number): Position {
  return [(0.5 + 0.7548776662466927 * index) % 1, (0.5 + 0.5698402909980532 * index) % 1];
}

/** Visits the four lattice points around (x, z), with their bilinear weights. */
export function bilinear(x: number, z: number, visit: (x: number, z: number, w: number) => void) {
  for (let row = Math.floor(z); row <= Math.floor(z) + 1; row++) {
    for (let column = Math.floor(x); column <= Math.floor(x) + 1; column++) {
      visit(column, row, (1 - Math.abs(x - column)) * (1 - Math.abs(z - row)));
    }
  }
}

/** The surface at a point, and how far from it a sound backend may be. */
export interface Expectation {
  readonly point: SurfacePoint;
  /** Of `dx`, `height` and `dz`, in m. */
  readonly displacementError: number;
  /** Of each derivative. */
  readonly derivativeError: number;
  /** Whether the point is on dry land. Undefined when it is too near the shoreline to say. */
  readonly dry: boolean | undefined;
}

/** The mean of a wave over `width` cells, as a share of its value at their centre. */
function blockGain(radiansPerCell: number, width: number): number {
  return Math.sin((width * radiansPerCell) / 2) / (width * Math.sin(radiansPerCell / 2));
}

/** The reference for a scene. */
export class ExpectedSurface {
  readonly #scene: WaveScene;
  readonly #slip: number;
  /** By slot: the waves that a mip level holds, and where its texels lie, in m. */
  readonly #levels: { waves: SwellWave[]; texel: number; first: number }[] = [];
  /** Σ A and Σ k·A over all waves: no displacement or derivative is larger. */
  readonly #most = { displacement: 0, derivative: 0 };
  /** The errors that a sound backend may have in open water. */
  readonly #error = { displacement: 0, derivative: 0 };

  /**
   * @param slip How far in m from a point the backend may have evaluated it.
   * @param weightError The error of the backend's bilinear weights.
   */
  constructor(scene: WaveScene, slip: number, weightError: number) {
    this.#scene = scene;
    this.#slip = slip;
    for (const { size, patchSize, waves, level } of scene.cascades) {
      const [cell, width] = [patchSize / size, 2 ** level];
      const texel = cell * width;
      // Each level is stored in f16 once, and read through a sampler that may round to f16 too.
      const roundings = 2 * (level + 1);
      const smoothed = waves.map((wave) => {
        const gain = blockGain(wave.kx * cell, width) * blockGain(wave.kz * cell, width);
        const stepTo = (k: number) => 2 * Math.abs(gain * Math.sin((k * texel) / 2));
        const interpolation = weightError * (stepTo(wave.kx) + stepTo(wave.kz));
        this.#allow(wave, roundings * HALF_STORE + interpolation);
        return copyWith(wave, { amplitude: gain * wave.amplitude });
      });
      this.#error.displacement += roundings * HALF_UNDERFLOW;
      this.#error.derivative += roundings * HALF_UNDERFLOW;
      this.#levels.push({ waves: smoothed, texel, first: (texel - cell) / 2 });
    }
    for (const wave of scene.swell) this.#allow(wave, SINE_ERROR);
  }

  /** At an undisplaced position in m. */
  at(qx: number, qz: number): Expectation {
    const { time, swell, ground } = this.#scene;
    const point = new SurfacePoint();
    for (const { waves, texel, first } of this.#levels) {
      bilinear((qx - first) / texel, (qz - first) / texel, (x, z, weight) => {
        addSwell(point, waves, first + x * texel, first + z * texel, time, weight);
      });
    }
    addSwell(point, swell, qx, qz, time);
    if (ground) return this.#overGround(point, ground, qx, qz);
    const { displacement, derivative } = this.#error;
    return { point, displacementError: displacement, derivativeError: derivative, dry: false };
  }

  /** Counts a wave that a backend knows to within a share of its amplitude, and of the slip. */
  #allow({ kx, kz, amplitude }: SwellWave, share: number): void {
    const k = Math.hypot(kx, kz);
    this.#most.displacement += amplitude;
    this.#most.derivative += k * amplitude;
    this.#error.displacement += (share + k * this.#slip) * amplitude;
    this.#error.derivative += (share + k * this.#slip) * k * amplitude;
  }

  /** The ramp's gradient jumps between the ground's cells, so the slip's effect on it is measured. */
  #overGround(point: SurfacePoint, ground: Ground, qx: number, qz: number): Expectation {
    const ramp = new Ramp().read(ground, qx, qz);
    const slipped = [-this.#slip, this.#slip].flatMap((x) =>
      [-this.#slip, this.#slip].map((z) => new Ramp().read(ground, qx + x, qz + z)),
    );
    const change = (part: "value" | "alongX" | "alongZ") =>
      Math.max(...slipped.map((other) => Math.abs(other[part] - ramp[part])));
    const [most, error] = [this.#most, this.#error];
    const dry = ramp.value === 0;
    return {
      point: ramp.fade(point),
      displacementError: error.displacement + change("value") * most.displacement,
      // The product rule, on s·∂D + D·∂s.
      derivativeError:
        error.derivative +
        change("value") * most.derivative +
        Math.hypot(ramp.alongX, ramp.alongZ) * error.displacement +
        Math.max(change("alongX"), change("alongZ")) * most.displacement,
      dry: slipped.every(({ value }) => (value === 0) === dry) ? dry : undefined,
    };
  }
}

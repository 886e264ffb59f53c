/**
 * The backend gate's cases as any engine can take them: in deep water, with no current, and with
 * every input exact in the type that it is stored in.
 */
import { ROUND } from "../fft/half-float.js";
import type { Precision } from "../fft/port.js";
import { angularFrequency } from "../spectrum/dispersion.js";
import { type Fields, fieldSpectrum, mapFields } from "../spectrum/fields.js";
import { heightSpectrum, type Modes } from "../spectrum/modes.js";
import { noiseInReach, oneWave, transformSpectra } from "./cases.js";
import { evolved } from "./evolution.js";
import { flattened } from "./plane.js";

export const DEEP_WATER = { gravity: 9.81, depth: Infinity, capillarity: 0 };

/** In s. The fastest mode has turned by 5 rad, which f32 holds to 3e-7 rad. */
const EARLY_TIME = 0.75;

export interface CaseSettings {
  readonly precision: Precision;
  readonly seed: number;
  /** The time of the late case, in s. */
  readonly maxTime: number;
  readonly choppiness: number;
}

/** One way to read a case, and the fields that follow from it. */
export interface Solution {
  readonly modes: Modes;
  readonly fields: () => Fields;
  /** What to tell a user whose engine reads the case this way. */
  readonly note?: string;
}

export const CASE_NAMES = ["dense", "late", "nyquist", "one-wave"] as const;

export interface EngineCase {
  readonly name: (typeof CASE_NAMES)[number];
  readonly time: number;
  /** All are right. The first holds the inputs as they are written. */
  readonly solutions: readonly Solution[];
}

/** f16 would not hold a frequency. */
export const frequencyType = (precision: Precision) => (precision === "f64" ? "f64" : "f32");

/** The cells of row 0 and column 0, where +k and −k are one cell. */
export const nyquistCells = (size: number) =>
  Array.from({ length: 2 * size - 1 }, (_, at) => (at < size ? at : (at - size + 1) * size));

/** ω = √(g k) for every cell, those of the Nyquist lines too. */
function frequencies(size: number, patchSize: number): Float64Array {
  return new Float64Array(size * size).map((_, cell) => {
    const mode = Math.sqrt(
      ((cell % size) - size / 2) ** 2 + (Math.floor(cell / size) - size / 2) ** 2,
    );
    return angularFrequency((2 * Math.PI * mode) / patchSize, DEEP_WATER);
  });
}

function solve(modes: Modes, time: number, note?: string): Solution {
  const fields = () => {
    const height = heightSpectrum(modes, time);
    for (const cell of nyquistCells(modes.size)) {
      height.set(evolved(modes, cell, modes.omega[cell] * time), 2 * cell);
    }
    return transformSpectra(
      mapFields((name) => fieldSpectrum(name, height, modes)),
      modes.size,
    );
  };
  return { modes, fields, note };
}

/** The cases of one size. The last is nearly empty, so that what the others left would show. */
export function engineCases(size: number, settings: CaseSettings): EngineCase[] {
  const { precision, seed, maxTime, choppiness } = settings;
  const roundOmega = (omega: Float64Array) => omega.map(ROUND[frequencyType(precision)]);
  const reach = size / 2 - 1;
  const { patchSize, coefficients: noise } = noiseInReach(size, reach, seed);
  const omega = frequencies(size, patchSize);
  const shared = { size, choppiness, current: [0, 0] } as const;
  const dense: Modes = {
    ...shared,
    patchSize,
    reach,
    coefficients: noise.map(ROUND[precision]),
    omega: roundOmega(omega),
    orbitDepth: Infinity,
  };

  const filled = dense.coefficients.slice();
  const more = noiseInReach(size, reach, ~seed >>> 0).coefficients.filter((value) => value !== 0);
  nyquistCells(size).forEach((cell, at) => {
    filled.set(more.subarray(2 * at, 2 * at + 2).map(ROUND[precision]), 2 * cell);
  });

  // a = 0.25 + 0.1875i is exact in f16, and k is near 1 rad/m, so all fields are of one order.
  const shape = {
    mode: [2, -1],
    amplitude: 0.625,
    phase: Math.atan2(3, 4),
    patchSize: 12,
  } as const;
  const wave = oneWave(
    { ...shared, ...shape, omega: roundOmega(frequencies(size, 12)) },
    EARLY_TIME,
  );

  return [
    { name: "dense", time: EARLY_TIME, solutions: [solve(dense, EARLY_TIME)] },
    {
      name: "late",
      time: maxTime,
      // An engine that works out ω by itself is not held to the file's rounding.
      solutions: [solve(dense, maxTime), solve({ ...dense, omega }, maxTime)],
    },
    {
      name: "nyquist",
      time: EARLY_TIME,
      solutions: [
        solve({ ...dense, coefficients: filled }, EARLY_TIME),
        solve(dense, EARLY_TIME, "The engine leaves the Nyquist lines out, which is sound."),
      ],
    },
    {
      name: "one-wave",
      time: EARLY_TIME,
      solutions: [
        {
          modes: wave.modes,
          fields: () => mapFields((name) => flattened(wave.fields[name], size)),
        },
      ],
    },
  ];
}

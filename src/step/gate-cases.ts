/** The cases of the step's gate. */

import type { InPlaceTransform } from "../fft/grid-transform.js";
import { copyWith } from "../spectrum/copy-with.js";
import { type Modes, makeModes } from "../spectrum/modes.js";
import { frequencyTable } from "../spectrum/seeding.js";
import { LATE_TIME, oneWave, type SlotCase, scaled, type Wave } from "./cases.js";
import { referencePlanes, roomForPlanes } from "./reference-planes.js";

export interface GateCase {
  readonly name: string;
  /** The time in s at which a slot is read. */
  readonly time: (slot: number) => number;
  /** Whether each slot is stepped by itself. */
  readonly oneByOne: boolean;
  readonly forSlot: (slot: number, size: number) => SlotCase;
}

/** Not a whole depth, which V8 would store in another way than a sea's, and compile its loops again for. */
const WATER = { gravity: 9.81, depth: 12.5, capillarity: 7.2e-5 };

/** One wave, with other settings in each slot. */
function knownMode(slot: number, size: number, time: number): SlotCase {
  const patchSize = 60 / (1 + slot);
  const wave: Wave = {
    size,
    patchSize,
    omega: frequencyTable({ size, patchSize, water: WATER }),
    mode: slot % 2 ? [-1, 3] : [2, -1],
    amplitude: 0.5 + 0.1 * slot,
    phase: 0.7,
    current: [0.4, -0.3 + 0.1 * slot],
    choppiness: 0.9 + 0.05 * slot,
  };
  return oneWave(wave, time);
}

/** Noise in every mode within reach but k = 0, with no current, on a patch that suits it. */
export function noiseModes(size: number, reach: number, seed = 0): Modes {
  const coefficients = new Float64Array(2 * size * size);
  // Marsaglia's xorshift. The noise need only be uniform, with no symmetry.
  let state = 0x6a7e5eed + seed;
  for (let z = size / 2 - reach; z <= size / 2 + reach; z++) {
    const middle = 2 * z * size + size;
    for (let at = middle - 2 * reach; at < middle + 2 * reach + 2; at++) {
      state ^= state << 13;
      state ^= state >>> 17;
      state ^= state << 5;
      coefficients[at] = state / 2 ** 31 / size;
    }
  }
  coefficients.fill(0, size * (size + 1), size * (size + 1) + 2);
  // The highest wavenumber is about 3 rad/m at every size, so all eight fields are of one order.
  const patchSize = 2 * reach + 3;
  const omega = frequencyTable({ size, patchSize, water: WATER });
  return makeModes({ size, patchSize, coefficients, reach, omega, choppiness: 0.8 });
}

/** By size: the arrays that hold a case's fields. A later case that is given them overwrites those. */
export type Room = Record<number, Float64Array>;

/** Slots of one size differ only by a scale. Their references are computed at once. */
function noiseCase(
  name: string,
  time: number,
  sizes: readonly number[],
  room: Room,
  transform: InPlaceTransform | undefined,
  modesOf: (size: number) => Modes,
): GateCase {
  const bySize = [...new Set(sizes)].map((size) => {
    const modes = modesOf(size);
    room[size] = room[size]?.fill(0) ?? roomForPlanes(size);
    return { modes, fields: referencePlanes(modes, time, room[size], transform) };
  });
  const forSlot = (slot: number, size: number) => {
    const [{ modes, fields }] = bySize.filter((one) => one.modes.size === size);
    const scale = 2 ** -slot;
    const coefficients = slot ? scaled(modes.coefficients, scale) : modes.coefficients;
    return { modes: copyWith(modes, { coefficients }), fields, scale };
  };
  return { name, time: () => time, oneByOne: false, forSlot };
}

export function denseCase(
  sizes: readonly number[],
  room: Room = {},
  transform?: InPlaceTransform,
): GateCase {
  const settings = { current: [0.37, -0.21], choppiness: 1.3, orbitDepth: 1.5 } as const;
  return noiseCase("dense", LATE_TIME, sizes, room, transform, (size) =>
    copyWith(noiseModes(size, size / 2 - 1), settings),
  );
}

/** It comes after the dense case, so that what that left would show. */
export function bandedCase(
  sizes: readonly number[],
  room: Room = {},
  transform?: InPlaceTransform,
): GateCase {
  // As wide as the bands that a backend may take a shorter way with: see the WebGPU kernel.
  return noiseCase("banded", 0.75, sizes, room, transform, (size) =>
    noiseModes(size, Math.max(2, size / 8 - 1)),
  );
}

export function knownModeCase(): GateCase {
  const time = (slot: number) => 2.5 + slot;
  const forSlot = (slot: number, size: number) => knownMode(slot, size, time(slot));
  return { name: "known mode", time, oneByOne: true, forSlot };
}

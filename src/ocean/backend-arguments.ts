/** Checks what callers hand to a backend. A kernel would run on it without complaint. */

import { shown } from "../config/quantity.js";
import { MAX_CASCADES } from "../spectrum/fit-cascades.js";
import { GRID_SIZES, type Modes } from "../spectrum/modes.js";

export function requireSize(size: number): void {
  if (!GRID_SIZES.includes(size)) {
    throw new RangeError(`size must be a power of two from 8 to 2048, got ${shown(size)}.`);
  }
}

export function requireSizes(sizes: readonly number[]): void {
  if (!(sizes.length >= 1 && sizes.length <= MAX_CASCADES)) {
    throw new RangeError(`A simulation has 1 to ${MAX_CASCADES} cascades, got ${sizes.length}.`);
  }
  for (const size of sizes) requireSize(size);
}

export function requireLength(name: string, values: ArrayLike<number>, length: number): void {
  if (values.length !== length) {
    throw new RangeError(`${name} must hold ${length} numbers, got ${values.length}.`);
  }
}

export function requireModes(modes: Modes, slotSize: number): void {
  requireGrid(modes, slotSize);
  requireLength("modes.coefficients", modes.coefficients, 2 * slotSize * slotSize);
}

/** Checks all that modes and blends share. */
export function requireGrid(
  { size, reach, omega }: Omit<Modes, "coefficients">,
  slotSize: number,
): void {
  if (size !== slotSize) {
    throw new RangeError(`modes.size must be this slot's size, ${slotSize}, got ${shown(size)}.`);
  }
  if (!(Number.isInteger(reach) && reach >= 0 && reach < size / 2)) {
    throw new RangeError(
      `modes.reach must be a whole number from 0 to ${size / 2 - 1}, got ${shown(reach)}.`,
    );
  }
  requireLength("modes.omega", omega, size * size);
}

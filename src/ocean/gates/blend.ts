/**
 * The gate on `loadBlend`. The step has passed its own gate, so a blend must give the fields that the
 * same simulation gives when it is loaded with that blend's coefficients, as f64 makes them.
 */

import { type Check, checkAtMost } from "../../gates/report.js";
import { type Blend, blendModes, MAX_BLEND_TERMS } from "../../spectrum/blend.js";
import { FIELD_NAMES, type Fields } from "../../spectrum/fields.js";
import { noiseModes } from "../../step/gate-cases.js";
import { fieldLimit } from "../../step/limits.js";
import { planeOf, relativeErrors } from "../../step/plane.js";
import type { Backend } from "../backend.js";
import { kernelsOf } from "./kernels.js";

const TIME = 0.75;

/** Slot 0 has every mode, and each later one has fewer. */
function blendOf(size: number, slot: number, count: number): Blend {
  const reach = Math.ceil((size / 2 - 1) / (1 + slot));
  const { coefficients: noise, ...modes } = noiseModes(size, reach, slot);
  const terms = Array.from({ length: count }, (_, term) => {
    // Where the noise is 0, so are these. Elsewhere they are scattered, and some are 0 too.
    const variances = new Float64Array(size * size);
    for (let cell = 0; cell < variances.length; cell++) {
      const scattered = Math.abs(noise[2 * cell] * size * (97 + 13 * term));
      variances[cell] = Math.max(0, scattered - Math.floor(scattered) - 0.2);
    }
    return { variances, weight: (1 + term) / count ** 2 };
  });
  return { ...modes, noise, terms, turn: 0.7 - slot };
}

export async function checkBlend(backend: Backend, sizes: readonly number[]): Promise<Check[]> {
  const simulation = await backend.createSimulation([...sizes]);
  const last = sizes.length - 1;
  const blends = sizes.map((size, slot) =>
    blendOf(size, slot, slot === last ? MAX_BLEND_TERMS : 2 + slot),
  );
  const errorsOf = kernelsOf(backend)?.relativeErrors ?? relativeErrors;
  const checks: Check[] = [];
  const compare = async (slot: number, expected: Fields, after: string) => {
    const actual = await simulation.read(slot);
    const size = sizes[slot];
    const limit = fieldLimit(backend.precision, blends[slot], TIME);
    for (const field of FIELD_NAMES) {
      const [right, given] = [expected, actual].map((fields) => planeOf(fields?.[field], size));
      const [error] = errorsOf([{ expected: right, actual: given, scale: 1 }], size);
      checks.push(
        checkAtMost("blend", error, limit, `relative L2 of ${field} in slot ${slot}, ${after}`),
      );
    }
  };
  const load = (slot: number) => simulation.load(slot, blendModes(blends[slot]));
  /** Steps each slot with other tables, or with the same tables and other figures, or as it is. */
  const step = (change: (blend: Blend) => Partial<Blend>) => {
    for (const [slot, one] of blends.entries())
      simulation.loadBlend?.(slot, { ...one, ...change(one) });
    simulation.step(TIME);
  };
  try {
    for (const slot of sizes.keys()) load(slot);
    simulation.step(TIME);
    const expected: Fields[] = [];
    for (const slot of sizes.keys()) expected.push(await simulation.read(slot));

    step(({ noise, terms }) => ({
      noise: noise.map((value) => -value),
      terms: terms.toReversed(),
    }));
    const faint = ({ terms }: Blend) => {
      return { terms: terms.map((term) => ({ ...term, weight: 0.01 })), turn: 0, choppiness: 0 };
    };
    step(faint);
    step(() => ({}));
    for (const slot of sizes.keys()) await compare(slot, expected[slot], "after other blends");

    step(faint);
    load(0);
    if (last > 0) simulation.loadBlend?.(last, blends[last]);
    simulation.step(TIME, last);
    if (last > 0) await compare(last, expected[last], "stepped alone");
    simulation.step(TIME);
    await compare(0, expected[0], "loaded after a blend");
  } finally {
    simulation.destroy();
  }
  return checks;
}

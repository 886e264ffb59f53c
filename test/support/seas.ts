import { parseConfig } from "../../src/config/parse.js";
import { resolveSea } from "../../src/config/sea.js";
import { seedCascade } from "../../src/spectrum/seeding.js";

export const seaOf = (input) => resolveSea(parseConfig(input).config);

/** Every cascade of a configuration, seeded, with no gate. */
export const seeded = (input) => seaOf(input).cascades.map((cascade) => seedCascade(cascade));

export const total = (values) => values.reduce((sum, value) => sum + value, 0);

export const meanSquare = (values) => total(values.map((value) => value * value)) / values.length;

/** a(k) at a signed mode, as [re, im]. */
export function coefficient({ size, coefficients }, x, z) {
  const at = 2 * ((z + size / 2) * size + x + size / 2);
  return [coefficients[at], coefficients[at + 1]];
}

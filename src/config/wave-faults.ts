/** What can be wrong with a wave system whose fields are each in range. */
import { type GivenSea, type MeasuredDirections, REQUIRED } from "../spectrum/model.js";
import { SPREADINGS } from "../spectrum/spreading/models.js";
import type { Fault } from "./quantity.js";
import {
  FORM_FIELDS,
  type RawWave,
  spreadingTerms,
  statedSpreading,
  termsOf,
} from "./wave-terms.js";

/** A wave system whose fields each have the right type. */
type TypedWave = RawWave & Partial<GivenSea & MeasuredDirections>;

const TABLE_FIELDS = ["frequency", "density", ...FORM_FIELDS.moments, ...FORM_FIELDS.samples];

const nameOf = (model: unknown) => (typeof model === "function" ? "your own" : `the ${model}`);

/** Whether a field belongs to some spreading, and not to a spectrum. */
const isOfSpreading = (name: string) =>
  Object.values(SPREADINGS).some((model) => name in spreadingTerms(model));

function* termFaults(wave: TypedWave, names: readonly string[]): Generator<Fault> {
  const has = (name: string) => wave[name] !== undefined;
  const terms = termsOf(wave);
  const chosen = wave.spreading ?? terms.spreading;
  const model = statedSpreading(wave);
  const given = names
    .filter((name) => terms[name] === REQUIRED && !TABLE_FIELDS.includes(name))
    .join(" and ");
  const spectrum = `${nameOf(wave.spectrum ?? terms.spectrum)} spectrum${given && ` given by ${given}`}`;
  const owner = (name: string) => (isOfSpreading(name) ? `${nameOf(chosen)} spreading` : spectrum);

  for (const name of names.filter((name) => has(name) && !(name in terms))) {
    const takenWithoutWind = model && name in spreadingTerms(model);
    yield [
      [name],
      `does not apply to ${takenWithoutWind ? "a sea that is given by its wind" : owner(name)}`,
    ];
  }
  for (const name of names.filter((name) => terms[name] === REQUIRED && !has(name))) {
    yield [[name], `is needed by ${owner(name)}`];
  }
  if (model?.kind === "measured" && wave.spectrum !== "table") {
    yield [["spreading"], `can be ${chosen} only with the table spectrum`];
  }
  if (model?.kind === "formula" && model.needsWind && !("windSpeed" in terms)) {
    yield [["spreading"], `can be ${chosen} only with a wind, which ${spectrum} has not`];
  }
  if (has("a2") !== has("b2"))
    yield has("a2") ? [["b2"], "is needed with a2"] : [["a2"], "is needed with b2"];
}

function* orderFaults(name: string, values: readonly number[]): Generator<Fault> {
  const at = values.findIndex((value, index) => value <= values[index - 1]);
  if (at > 0)
    yield [[name, at], `must be above the ${values[at - 1]} before it, got ${values[at]}`];
}

function* tableFaults(wave: TypedWave): Generator<Fault> {
  const { frequency, density, a1, b1, angles, distribution } = wave;
  if (!frequency || !density) return;
  yield* orderFaults("frequency", frequency);
  if (frequency[0] === 0 && density[0] > 0) {
    yield [["density", 0], `must be 0 at 0 Hz, where there is no wave, got ${density[0]}`];
  }
  for (const name of ["density", "a1", "b1", "a2", "b2", "distribution"] as const) {
    const rows = wave[name]?.length ?? frequency.length;
    if (rows === frequency.length) continue;
    yield [
      [name],
      `must have an entry for each of the ${frequency.length} frequencies, got ${rows}`,
    ];
  }
  // Figures that were rounded to two decimals can pass 1 by this much.
  const long = a1 && b1 ? a1.findIndex((a, at) => Math.hypot(a, b1[at]) > 1.01) : -1;
  if (long >= 0) yield [["a1", long], `and b1[${long}] must make a vector no longer than 1`];

  if (!angles || !distribution) return;
  yield* orderFaults("angles", angles);
  const span = angles[angles.length - 1] - angles[0];
  if (span >= 2 * Math.PI) yield [["angles"], `must span less than 2π radians, got ${span}`];
  const ragged = distribution.findIndex((row) => row.length !== angles.length);
  if (ragged >= 0) {
    const rule = `must have an entry for each of the ${angles.length} angles`;
    yield [["distribution", ragged], `${rule}, got ${distribution[ragged].length}`];
  }
}

/**
 * Terms that contradict each other or are lacking, and tables whose parts do not fit.
 *
 * @param names Every field of a wave system.
 */
export function waveFaults(wave: TypedWave, names: readonly string[]): Fault[] {
  return [...termFaults(wave, names), ...tableFaults(wave)];
}

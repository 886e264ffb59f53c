/** One entry of a configuration's `waves`: its fields, their limits, and what may go together. */
import { z } from "zod";
import type { Water } from "../spectrum/dispersion.js";
import type { Spreading } from "../spectrum/wave-system.js";
import {
  OPTIONAL,
  type RawWave,
  REQUIRED,
  SPECTRA,
  SPREADINGS,
  type SpectrumName,
  type SpreadingName,
  termsOf,
} from "./wave-terms.js";

/** A user's own spectrum: S(ω) in m²·s/rad, finite and ≥ 0, at ω in rad/s. */
export type SpectrumFunction = (omega: number, water: Water) => number;

const shown = (value: unknown) =>
  typeof value === "object" || typeof value === "string" ? JSON.stringify(value) : String(value);

const mustBe = (rule: string) => ({
  error: ({ input }: { input?: unknown }) => `must be ${rule}, got ${shown(input)}`,
});

/** A number in a range, whose lower end is excluded when it is given as `{ above }`. */
function quantity(least: number | { above: number }, most: number, unit = "") {
  const rule = (words: string, limit: number) => mustBe(`${words} ${limit} ${unit}`.trimEnd());
  const bounded = z.number(mustBe("a finite number")).max(most, rule("at most", most));
  return typeof least === "number"
    ? bounded.min(least, rule("at least", least))
    : bounded.gt(least.above, rule("above", least.above));
}

/** The name of a model, or a user's own function, which JSON cannot hold. */
function model<T>(models: object, description: string) {
  const names = Object.keys(models);
  const known = (value: unknown) => typeof value === "function" || names.includes(value as string);
  return z
    .custom<T>(known, mustBe(`one of ${names.join(", ")}`))
    .meta({ type: "string", enum: names })
    .optional()
    .describe(description);
}

const field = <T extends z.ZodType>(type: T, description: string) =>
  type.optional().describe(description);

const fields = z.object(
  {
    spectrum: model<SpectrumName | SpectrumFunction>(SPECTRA, "The frequency spectrum."),
    windSpeed: field(quantity(0, 100, "m/s"), "Mean wind speed at windHeight, in m/s."),
    windHeight: field(quantity(1, 300, "m"), "Height at which the wind was measured, in m."),
    windAveraging: field(
      quantity({ above: 0 }, 86_400, "s"),
      "Time over which the wind was averaged, in s. It is recorded, and changes no wave.",
    ),
    fetch: field(quantity({ above: 0 }, 1e9, "m"), "Open water upwind, in m."),
    duration: field(quantity(0, 1e9, "s"), "How long the wind has blown, in s."),
    hs: field(quantity(0, 100, "m"), "Significant wave height, in m."),
    tp: field(quantity(0.1, 1000, "s"), "Peak period, in s."),
    gamma: field(quantity(1, 20), "JONSWAP's peak enhancement, without unit."),
    spreading: model<SpreadingName | Spreading>(SPREADINGS, "The directional spreading."),
    s: field(
      quantity(0, 1000),
      "Exponent of cos-2s or half-plane, without unit. More is narrower.",
    ),
    directionDeg: field(
      quantity(-1e6, 1e6, "degrees"),
      "Where the waves travel to, in degrees from +x toward +z.",
    ),
  },
  mustBe("an object"),
);

/** A wave system as a user writes it. */
export type WaveInput = z.input<typeof fields>;

/** A valid wave system, with the defaults of its models. */
export type WaveConfig = WaveInput &
  Required<Pick<WaveInput, "spectrum" | "spreading" | "directionDeg">>;

const nameOf = (model: unknown) => (typeof model === "function" ? "your own" : `the ${model}`);

/** The fields that a system lacks or must not have, each with what to say of it. */
function* termFaults(wave: RawWave): Generator<[field: string, message: string]> {
  const terms = termsOf(wave);
  const spectrum = `${nameOf(wave.spectrum ?? terms.spectrum)} spectrum`;
  const spreading = `${nameOf(wave.spreading ?? terms.spreading)} spreading`;
  const given = "hs" in terms ? ` given by hs${"tp" in terms ? " and tp" : ""}` : "";
  for (const name of Object.keys(fields.shape)) {
    if (wave[name] === undefined || name in terms) continue;
    yield [name, `does not apply to ${spectrum}${given}, with ${spreading}`];
  }
  for (const [name, term] of Object.entries(terms)) {
    if (term !== REQUIRED || wave[name] !== undefined) continue;
    const shapesSpreading = name in (SPREADINGS[wave.spreading as SpreadingName] ?? {});
    yield [name, `is needed by ${shapesSpreading ? spreading : spectrum + given}`];
  }
}

function withDefaults(wave: RawWave): WaveInput {
  const entries = Object.entries(termsOf(wave)).map(([name, term]) => [name, wave[name] ?? term]);
  return Object.fromEntries(
    entries.filter(([, value]) => value !== OPTIONAL && value !== REQUIRED),
  );
}

/** Validates one wave system and fills in its defaults. Unknown fields are dropped. */
export const waveSchema = fields
  .check(({ value, issues }) => {
    if (issues.length > 0) return;
    for (const [name, message] of termFaults(value)) {
      issues.push({ code: "custom", path: [name], message, input: value });
    }
  })
  .overwrite(withDefaults) as z.ZodType as z.ZodType<WaveConfig, WaveInput> &
  Pick<typeof fields, "shape">;

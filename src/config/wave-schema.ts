/** One entry of a configuration's `waves`: its fields, their limits, and what may go together. */
import * as v from "valibot";
import { OPTIONAL, type Parameter, REQUIRED } from "../spectrum/model.js";
import type { SpectrumFunction } from "../spectrum/own-model.js";
import { SPECTRA, type SpectrumName } from "../spectrum/spectra/models.js";
import { SPREADINGS, type SpreadingName } from "../spectrum/spreading/models.js";
import type { Spreading } from "../spectrum/wave-system.js";
import { between, crossCheck, fields, finite, flag, list, positive, scalar } from "./quantity.js";
import { waveFaults } from "./wave-faults.js";
import { type RawWave, termsOf } from "./wave-terms.js";

/** The name of a model, or a user's own function, which JSON cannot hold. */
function modelName<T>(models: object) {
  const names = Object.keys(models);
  const known = (value: T) => typeof value === "function" || names.includes(value as string);
  return scalar(known, `one of ${names.join(", ")}`, { type: "string", enum: names });
}

/** The name of any parameter of any of these records. */
type ParameterName<Model> = Model extends { parameters: infer Own } ? keyof Own : never;

/** A field for each parameter that the models' records declare. */
function parameterFields<Model extends { parameters: object }>(models: Record<string, Model>) {
  const entries = Object.values(models)
    .flatMap(({ parameters }) => Object.entries(parameters as Record<string, Parameter>))
    .map(([name, { range, description }]) => [
      name,
      v.optional(v.pipe(between(...range), v.metadata({ description }))),
    ]);
  type NumberField = v.OptionalSchema<v.GenericSchema<number>, undefined>;
  return Object.fromEntries(entries) as Record<ParameterName<Model>, NumberField>;
}

export const MAX_WAVE_SYSTEMS = 16;
const MOST_ROWS = 2048;
const MOST_ANGLES = 720;

/** A column or a row of a table. */
function column<T>(entry: v.GenericSchema<T>, most = MOST_ROWS): v.GenericSchema<T[]> {
  return v.pipe(
    list(entry, most),
    v.check(({ length }) => length >= 2, "must have at least 2 entries"),
    v.metadata({ minItems: 2 }),
  );
}

const moment = v.optional(column(between(-1, 1)));

const waveFields = fields({
  /** The frequency spectrum. */
  spectrum: v.optional(modelName<SpectrumName | SpectrumFunction>(SPECTRA)),
  /** Mean wind speed at windHeight, in m/s. */
  windSpeed: v.optional(between(0, 100, "m/s")),
  /** Height at which the wind was measured, in m. */
  windHeight: v.optional(between(1, 300, "m")),
  /** Time over which the wind was averaged, in s. It is recorded, and changes no wave. */
  windAveraging: v.optional(positive(86_400, "s")),
  /** Open water upwind, in m. */
  fetch: v.optional(positive(1e9, "m")),
  /** How long the wind has blown, in s. */
  duration: v.optional(between(0, 1e9, "s")),
  /** False lets jonswap and tma grow past full development. Default true. */
  capFetch: v.optional(flag()),
  /** Significant wave height, in m. */
  hs: v.optional(between(0, 100, "m")),
  /** Peak period, in s. */
  tp: v.optional(between(0.1, 1000, "s")),
  ...parameterFields(SPECTRA),
  /** A table's frequencies, rising, in Hz. */
  frequency: v.optional(column(between(0, 1000, "Hz"))),
  /** Density at each frequency, in m²/Hz. */
  density: v.optional(column(between(0, 1e6, "m²/Hz"))),
  /** A factor on the system's variance. Default 1. */
  scale: v.optional(between(0, 1e6)),
  /** The directional spreading. */
  spreading: v.optional(modelName<SpreadingName | Spreading>(SPREADINGS)),
  ...parameterFields(SPREADINGS),
  /** Wind speed over the peak's phase speed, without unit, where no wind is given. */
  inverseWaveAge: v.optional(between(0.2, 10)),
  /** Mean of cos θ at each frequency, without unit, with θ measured from directionDeg. */
  a1: moment,
  /** Mean of sin θ at each frequency, without unit, with θ measured from directionDeg. */
  b1: moment,
  /** Mean of cos 2θ at each frequency, without unit, with θ measured from directionDeg. */
  a2: moment,
  /** Mean of sin 2θ at each frequency, without unit, with θ measured from directionDeg. */
  b2: moment,
  /** The angles of distribution's columns, rising, in radians from directionDeg. */
  angles: v.optional(column(between(-13, 13, "rad"), MOST_ANGLES)),
  /** For each frequency, a weight at each angle, in any unit: each row is normalised. */
  distribution: v.optional(column(column(between(0, 1e30), MOST_ANGLES))),
  /** Horvath's swell term, without unit: 1 gives long crests. */
  swell: v.optional(between(0, 2)),
  /** Energy that travels back over energy that travels on. */
  backscatter: v.optional(between(0, 1)),
  /** The share of the energy that is spread evenly over the circle. Default 0. */
  isotropic: v.optional(between(0, 1)),
  /** Where the waves travel to, in degrees from +x toward +z. */
  directionDeg: v.optional(finite("degrees")),
});

/** A wave system as a user writes it. */
export type WaveInput = v.InferInput<typeof waveFields>;

/** A valid wave system, with the defaults of its models. */
export type WaveConfig = Omit<WaveInput, Always> & Required<Pick<WaveInput, Always>>;

type Always = "spectrum" | "spreading" | "directionDeg";

/** The name of every field. */
export const WAVE_FIELDS = Object.keys(waveFields.entries);

function withDefaults(wave: RawWave): WaveConfig {
  const entries = Object.entries(termsOf(wave)).map(([name, term]) => [name, wave[name] ?? term]);
  return Object.fromEntries(
    entries.filter(([, value]) => value !== OPTIONAL && value !== REQUIRED),
  );
}

/** Validates one wave system and fills in its defaults. Unknown fields are dropped. */
export const waveSchema: v.GenericSchema<WaveInput, WaveConfig> = v.pipe(
  waveFields,
  crossCheck((wave) => waveFaults(wave, WAVE_FIELDS)),
  v.transform(withDefaults),
);

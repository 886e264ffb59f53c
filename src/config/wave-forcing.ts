/** What drives a wave system: the wind as given, the wind as used, and how far to trust it. */
import type { Water } from "../spectrum/dispersion.js";
import { FULL_DEVELOPMENT } from "../spectrum/spectra/jonswap.js";
import { equivalentFetch, windProfile } from "../spectrum/wind.js";
import type { WaveConfig } from "./wave-schema.js";
import { spectrumModel } from "./wave-terms.js";

/** The wind behind a wind sea. */
export interface WindForcing {
  /** As given, in m/s. */
  readonly speed: number;
  /** Where it was measured, in m. */
  readonly height: number;
  /** The time it was averaged over, in s, or null when not stated. */
  readonly averaging: number | null;
  /** How it was brought to 10 m: a logarithmic profile with Charnock's roughness. */
  readonly profile: "log-charnock";
  /** No correction is made for the air's stability. */
  readonly stability: "neutral";
  /** At 10 m, in m/s. */
  readonly speed10: number;
  /** u* of the profile, in m/s. */
  readonly frictionVelocity: number;
  /** As given, in m, or null for no limit. */
  readonly fetch: number | null;
  /** As given, in s, or null for no limit. */
  readonly duration: number | null;
  /** The fetch that the spectrum is given, in m. */
  readonly effectiveFetch: number;
  /** What keeps the sea from growing further. */
  readonly limitedBy: "fetch" | "duration" | "full-development";
}

/** The record of one wave system's forcing, as plain JSON. */
export interface Forcing {
  /** The models' names, or `custom` for a user's function. */
  readonly spectrum: string;
  readonly spreading: string;
  /** Where the waves travel to, in degrees from +x toward +z. */
  readonly directionDeg: number;
  /** Null for a system that is given by its sea and not by a wind. */
  readonly wind: WindForcing | null;
  /** Whether the inputs are calm, within what the model was fitted to, or outside it. */
  readonly regime: "calm" | "calibrated" | "out-of-calibration";
  /** What a user should know, one sentence each. */
  readonly notes: readonly string[];
}

/** Force 0 on Beaufort's scale, in m/s. */
const CALM = 0.5;
/** The winds in m/s, and the least gF/U², that the field data behind the growth laws cover. */
const LEAST_WIND = 3;
const MOST_WIND = 30;
const LEAST_SCALED_FETCH = 10;

const growthOf = (wave: WaveConfig) => spectrumModel(wave.spectrum).byWind?.growth;

const rounded = (value: number) => Number(value.toPrecision(3));

/** The fetch of a fully developed sea, in m. */
const developedFetch = (speed10: number, gravity: number) =>
  (FULL_DEVELOPMENT * speed10 ** 2) / gravity;

function windForcing(wave: WaveConfig, gravity: number): WindForcing | null {
  const { windSpeed: speed, windHeight: height = 10, fetch = null, duration = null } = wave;
  if (speed === undefined) return null;
  const { speedAt, frictionVelocity } = windProfile(speed, height, gravity);
  const speed10 = speedAt(10);
  const isCapped = growthOf(wave) !== "saturating" && wave.capFetch !== false;
  const limits = [
    ["full-development", isCapped ? developedFetch(speed10, gravity) : Infinity],
    ["fetch", fetch ?? Infinity],
    ["duration", duration === null ? Infinity : equivalentFetch(speed10, duration, gravity)],
  ] as const;
  const [limitedBy, effectiveFetch] =
    growthOf(wave) === "developed"
      ? limits[0]
      : limits.reduce((least, next) => (next[1] < least[1] ? next : least));
  return {
    speed,
    height,
    averaging: wave.windAveraging ?? null,
    profile: "log-charnock",
    stability: "neutral",
    speed10,
    frictionVelocity,
    fetch,
    duration,
    effectiveFetch,
    limitedBy,
  };
}

/** Whether `capFetch: false` has let the sea grow higher than its wind could raise it. */
function isOvergrown(wave: WaveConfig, wind: WindForcing, gravity: number): boolean {
  return (
    wave.capFetch === false &&
    wind.speed10 > 0 &&
    wind.effectiveFetch > developedFetch(wind.speed10, gravity)
  );
}

/** What the spectrum's own record holds against the inputs. */
function modelDoubts(wave: WaveConfig): string[] {
  const doubt = spectrumModel(wave.spectrum).doubt?.(wave);
  return doubt ? [doubt] : [];
}

/** Why a wind lies outside what its spectrum was fitted to. */
function* windDoubts(wave: WaveConfig, wind: WindForcing, gravity: number): Generator<string> {
  const { speed10, effectiveFetch, averaging, fetch, duration } = wind;
  const { leastScaledFetch = LEAST_SCALED_FETCH } = spectrumModel(wave.spectrum).byWind ?? {};
  if (speed10 < LEAST_WIND || speed10 > MOST_WIND) {
    yield `A wind of ${rounded(speed10)} m/s is outside the calibrated ${LEAST_WIND} to ${MOST_WIND} m/s.`;
  }
  const scaledFetch = (gravity * effectiveFetch) / speed10 ** 2;
  if (scaledFetch < leastScaledFetch) {
    yield `The sea is younger than the calibrated range: gF/U² is ${rounded(scaledFetch)}, under ${leastScaledFetch}.`;
  }
  if (isOvergrown(wave, wind, gravity)) {
    yield `The sea has grown past full development: gF/U² is ${rounded(scaledFetch)}, over ${FULL_DEVELOPMENT}.`;
  }
  if (averaging !== null && averaging < 60) {
    yield `A wind averaged over ${averaging} s is a gust, and is used as if it were the mean wind.`;
  }
  yield* modelDoubts(wave);
  if (growthOf(wave) === "developed") {
    const byDuration = equivalentFetch(speed10, duration ?? Infinity, gravity);
    if (Math.min(fetch ?? Infinity, byDuration) < effectiveFetch) {
      yield `The ${wave.spectrum} spectrum is fully developed, which this fetch or duration does not allow: use jonswap.`;
    }
  }
}

/** Why a height and period lie outside what the sea does. */
function* seaDoubts(wave: WaveConfig, gravity: number): Generator<string> {
  yield* modelDoubts(wave);
  const { hs, tp, scale = 1 } = wave;
  if (hs === undefined || tp === undefined) return;
  // The limit on 2π Hs / (g Tp²) for short periods in DNV-RP-C205.
  const steepness = (2 * Math.PI * hs * Math.sqrt(scale)) / (gravity * tp ** 2);
  if (steepness > 1 / 15) {
    yield `A steepness of ${rounded(steepness)} is above 1/15, at which a real sea breaks.`;
  }
}

function* remarks(wave: WaveConfig, wind: WindForcing | null, water: Water): Generator<string> {
  const remark = spectrumModel(wave.spectrum).remark?.(water);
  if (remark) yield remark;
  if (!wind || growthOf(wave) === "developed") return;
  const fetch = `${rounded(wind.effectiveFetch / 1000)} km`;
  if (wind.limitedBy === "duration") yield `The duration limits the fetch to ${fetch}.`;
  if (wind.limitedBy === "full-development") {
    yield `The sea is fully developed at a fetch of ${fetch}, and grows no further.`;
  }
}

/** Brings a system's wind to 10 m, finds what limits its growth, and classes its inputs. */
export function forcingOf(wave: WaveConfig, water: Water): Forcing {
  const { gravity } = water;
  const name = (model: unknown) => (typeof model === "string" ? model : "custom");
  const wind = windForcing(wave, gravity);
  const models = {
    spectrum: name(wave.spectrum),
    spreading: name(wave.spreading),
    directionDeg: wave.directionDeg,
    wind,
  };
  if (
    wave.scale === 0 ||
    (wind ? wind.speed10 < CALM && !isOvergrown(wave, wind, gravity) : wave.hs === 0)
  ) {
    return { ...models, regime: "calm", notes: ["It is calm: this system is flat, or nearly so."] };
  }
  const doubts = [...(wind ? windDoubts(wave, wind, gravity) : seaDoubts(wave, gravity))];
  return {
    ...models,
    regime: doubts.length > 0 ? "out-of-calibration" : "calibrated",
    notes: [...doubts, ...remarks(wave, wind, water)],
  };
}

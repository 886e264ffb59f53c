/** Which fields each spectrum and each spreading takes, and their defaults. */

/** Marks a field that a model cannot do without. */
export const REQUIRED = Symbol("required");
/** Marks a field that a model takes, but has no default for. */
export const OPTIONAL = Symbol("optional");

/** For each field that a model takes, its default. */
export type Terms = Readonly<Record<string, number | string | typeof REQUIRED | typeof OPTIONAL>>;

/** A wave system before it is validated. */
export type RawWave = Readonly<Record<string, unknown>>;

const WIND: Terms = {
  windSpeed: 10,
  windHeight: 10,
  windAveraging: OPTIONAL,
  fetch: OPTIONAL,
  duration: OPTIONAL,
};
const FETCH: Terms = { ...WIND, fetch: 100_000 };
const HEIGHT: Terms = { hs: REQUIRED, tp: REQUIRED };

/** A spectrum is given by the wind that raises it, or by the sea itself. */
interface Forms {
  readonly wind?: Terms;
  readonly sea?: Terms;
}

const JONSWAP: Forms = { wind: { ...FETCH, gamma: 3.3 }, sea: { ...HEIGHT, gamma: 3.3 } };

export const SPECTRA = {
  jonswap: JONSWAP,
} satisfies Record<string, Forms>;

export const SPREADINGS = {
  "donelan-banner": {},
  "cos-2s": { s: 10 },
} satisfies Record<string, Terms>;

export type SpectrumName = keyof typeof SPECTRA;
export type SpreadingName = keyof typeof SPREADINGS;

/** The fields that say that a system is given by its wind, and by its sea. */
export const FORM_FIELDS = { wind: Object.keys(WIND), sea: Object.keys(HEIGHT) };

/** Whether any of the fields has a value. */
export function hasAny(wave: RawWave, fields: readonly string[]): boolean {
  return fields.some((field) => wave[field] !== undefined && wave[field] !== null);
}

/** The terms of a system's spectrum. An unknown spectrum has none. */
export function spectrumTerms(wave: RawWave): Terms {
  const { spectrum = "jonswap" } = wave;
  const forms: Forms = SPECTRA[spectrum as SpectrumName] ?? {};
  return (hasAny(wave, FORM_FIELDS.sea) ? forms.sea : undefined) ?? forms.wind ?? forms.sea ?? {};
}

/** Every field that a system takes, given its spectrum and its spreading. */
export function termsOf(wave: RawWave): Terms {
  const { spreading = "donelan-banner" } = wave;
  return {
    spectrum: "jonswap",
    ...spectrumTerms(wave),
    spreading: "donelan-banner",
    ...SPREADINGS[spreading as SpreadingName],
    directionDeg: 0,
  };
}

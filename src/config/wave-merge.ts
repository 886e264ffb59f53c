/** Changing a wave system without leaving terms behind that its new models do not take. */
import { WAVE_FIELDS, type WaveConfig } from "./wave-schema.js";
import { defaultSpreading, FORM_FIELDS, hasAny, type RawWave, termsOf } from "./wave-terms.js";

/**
 * Lays a patch over a wave system, field by field. `null` removes a field, and an array replaces
 * the old one whole. Where the patch speaks in other terms (`hs` over `windSpeed`, another
 * spectrum, another spreading), the old terms that no longer apply go. Nothing that the patch
 * holds is dropped, so the schema still sees its contradictions and its unknown fields.
 */
export function mergeWave(base: RawWave, patch: RawWave): Record<string, unknown> {
  const changes = Object.entries(patch).filter(([, value]) => value !== undefined);
  const merged = { ...base, ...Object.fromEntries(changes) };
  const dropOld = (names: readonly string[]) => {
    for (const name of names) if (patch[name] === undefined) delete merged[name];
  };
  for (const name of Object.keys(merged)) if (merged[name] === null) delete merged[name];

  if (hasAny(patch, FORM_FIELDS.wind)) dropOld(FORM_FIELDS.sea);
  // A spectrum that cannot be given in the patch's terms gives way to the default.
  const terms = termsOf(merged);
  const forms = [FORM_FIELDS.wind, FORM_FIELDS.sea];
  if (forms.some((form) => hasAny(patch, form) && !form.some((name) => name in terms))) {
    dropOld(["spectrum"]);
  }
  // Directions measured at other frequencies, or in another way, do not belong with new rows.
  if (hasAny(patch, ["frequency", ...FORM_FIELDS.samples])) dropOld(FORM_FIELDS.moments);
  if (hasAny(patch, ["frequency", ...FORM_FIELDS.moments])) dropOld(FORM_FIELDS.samples);
  // A spreading that came with the old spectrum goes with it.
  const usual = defaultSpreading(base);
  if (base.spreading === usual && defaultSpreading(merged) !== usual) dropOld(["spreading"]);
  const [before, after] = [termsOf(base), termsOf(merged)];
  dropOld(WAVE_FIELDS.filter((name) => name in before && !(name in after)));
  return merged;
}

/**
 * A wind sea under another wind. A swell or a measured sea is returned as it is.
 *
 * @param wind `windSpeed` in m/s at the system's `windHeight`, `fetch` in m, `directionDeg`.
 */
export function withWind(
  wave: WaveConfig,
  wind: Pick<Partial<WaveConfig>, "windSpeed" | "fetch" | "directionDeg">,
): WaveConfig {
  if (wave.windSpeed === undefined) return wave;
  return mergeWave(wave, wind) as WaveConfig;
}

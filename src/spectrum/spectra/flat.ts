import type { FrequencySpectrum } from "../wave-system.js";

/** A sea without waves. Its peak means nothing, but keeps every spreading finite. */
export const FLAT_SEA: FrequencySpectrum = { density: () => 0, peak: 1 };

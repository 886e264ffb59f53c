/** Ways to build centred test spectra. */
import seedrandom from "seedrandom";
import { partnerIndex } from "../spectrum/modes.js";

/** One coefficient, at signed modes from −N/2 to N/2 − 1. */
export type Bin = readonly [modeX: number, modeZ: number, re: number, im: number];

/** A spectrum that holds the sum of these bins and nothing else. */
export function sparseSpectrum(size: number, bins: Iterable<Bin>): Float64Array {
  const spectrum = new Float64Array(2 * size * size);
  for (const [modeX, modeZ, re, im] of bins) {
    const at = 2 * ((modeZ + size / 2) * size + modeX + size / 2);
    spectrum[at] += re;
    spectrum[at + 1] += im;
  }
  return spectrum;
}

/** Parts uniform on [−1, 1), from the Alea generator with the text seed `seed`. */
export function randomSpectrum(size: number, seed: string): Float64Array {
  const random = seedrandom.alea(seed);
  const spectrum = new Float64Array(2 * size * size);
  for (let at = 0; at < spectrum.length; at++) spectrum[at] = 2 * random() - 1;
  return spectrum;
}

/** (F(k) + conj F(−k)) / 2: the spectrum of the real part of F's field. */
export function hermitianPart(spectrum: Float64Array, size: number): Float64Array {
  const part = new Float64Array(spectrum.length);
  for (let z = 0, at = 0; z < size; z++) {
    for (let x = 0; x < size; x++, at += 2) {
      const partner = 2 * partnerIndex(x, z, size);
      part[at] = (spectrum[at] + spectrum[partner]) / 2;
      part[at + 1] = (spectrum[at + 1] - spectrum[partner + 1]) / 2;
    }
  }
  return part;
}

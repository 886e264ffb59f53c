/** The random fields that the shadows of clouds are cut from. They repeat along both axes. */
import { DataTexture, HalfFloatType, LinearFilter, RepeatWrapping, RGFormat } from "three/webgpu";
import { gridTransform } from "../fft/grid-transform.js";
import { seededAlea } from "../spectrum/random.js";
import { writeHalves } from "./half-texels.js";

const SIZE = 512;
/** The pattern's side, in clouds. A cloud and a gap make one wavelength. */
export const CLOUDS_ACROSS = 32;
/** In standard deviations: no blend of the two fields goes further from 0. */
const FURTHEST = 4.5;

/**
 * Two independent Gaussian fields of variance 1, interleaved. Below a cloud's size their power falls
 * as k^(−11/3), as turbulence's does. It ends at four texels a wave, which a sampler blends smoothly.
 */
function gaussianFields(): Float32Array {
  const random = seededAlea("clouds");
  const spectrum = new Float64Array(2 * SIZE ** 2);
  const most = SIZE / 4;
  let power = 0;
  for (let v = -most; v <= most; v++) {
    for (let u = -most; u <= most; u++) {
      const squared = u * u + v * v;
      if (squared === 0 || squared > most ** 2) continue;
      const taper = 1 - squared / most ** 2;
      const amplitude = taper * (1 + squared / (CLOUDS_ACROSS / 2) ** 2) ** (-11 / 12);
      const phase = 2 * Math.PI * random();
      const at = 2 * ((v + SIZE / 2) * SIZE + u + SIZE / 2);
      spectrum[at] = amplitude * Math.cos(phase);
      spectrum[at + 1] = amplitude * Math.sin(phase);
      power += amplitude ** 2;
    }
  }
  const fields = new Float32Array(gridTransform(spectrum, SIZE));
  // By Parseval's theorem the real and the imaginary part share the power.
  const deviation = Math.sqrt(power / 2);
  for (let at = 0; at < fields.length; at += 2) {
    const length = Math.sqrt(fields[at] ** 2 + fields[at + 1] ** 2);
    const scale = 1 / Math.max(deviation, length / FURTHEST);
    fields[at] *= scale;
    fields[at + 1] *= scale;
  }
  return fields;
}

/** The two fields, as red and green. */
export function cloudPattern(): DataTexture {
  const halves = new Uint16Array(2 * SIZE ** 2);
  writeHalves(gaussianFields(), halves);
  return Object.assign(new DataTexture(halves, SIZE, SIZE, RGFormat, HalfFloatType), {
    name: "cloud shadows",
    wrapS: RepeatWrapping,
    wrapT: RepeatWrapping,
    minFilter: LinearFilter,
    magFilter: LinearFilter,
    needsUpdate: true,
  });
}

/**
 * The value below which a share of such a field lies, by Tukey's lambda distribution at 0.14. The
 * share is right to 0.002. At 0 and 1 it is ∓4.91, beyond all of the field.
 */
export const quantile = (share: number) => 4.91 * (share ** 0.14 - (1 - share) ** 0.14);

/** Laws that every transform obeys, which tie a port's answers to each other. */
import { twiddles } from "./dft.js";

/** The spectra of the cases `dense` and `sea`, or the fields that a port made of them. */
interface Sources {
  readonly dense: Float64Array;
  readonly sea: Float64Array;
  readonly size: number;
  /** Whether a Hermitian spectrum must stay so. */
  readonly realOnly: boolean;
}

export interface Law {
  readonly name: string;
  /** A new spectrum, from the sources' spectra. */
  spectrum(spectra: Sources): Float64Array;
  /** Its field, from the sources' fields. */
  field(fields: Sources): Float64Array;
}

type Step = readonly [x: number, z: number];

/** Moves every cell forward by a step, around the edges. */
export function roll(field: Float64Array, size: number, [stepX, stepZ]: Step): Float64Array {
  const rolled = new Float64Array(field.length);
  for (let z = 0, at = 0; z < size; z++) {
    for (let x = 0; x < size; x++, at += 2) {
      const target = 2 * (((z + stepZ) & (size - 1)) * size + ((x + stepX) & (size - 1)));
      rolled[target] = field[at];
      rolled[target + 1] = field[at + 1];
    }
  }
  return rolled;
}

/** Multiplies cell (x, z) by exp(2πi (step·(x, z) + offset) / N). */
function modulate(field: Float64Array, size: number, [stepX, stepZ]: Step, offset = 0) {
  const table = twiddles(size);
  const product = new Float64Array(field.length);
  for (let z = 0, at = 0; z < size; z++) {
    for (let x = 0; x < size; x++, at += 2) {
      const turn = 2 * ((stepX * x + stepZ * z + offset) & (size - 1));
      product[at] = field[at] * table[turn] - field[at + 1] * table[turn + 1];
      product[at + 1] = field[at] * table[turn + 1] + field[at + 1] * table[turn];
    }
  }
  return product;
}

/** F[n] exp(−2πi n·s / N), whose field is f[j − s]. */
export function shiftSpectrumInSpace(spectrum: Float64Array, size: number, [x, z]: Step) {
  return modulate(spectrum, size, [-x, -z], ((x + z) * size) / 2);
}

/** f[j] exp(2πi s·j / N), whose spectrum is F[n − s]. */
export function shiftFieldInFrequency(field: Float64Array, size: number, step: Step) {
  return modulate(field, size, step);
}

/** a·first + b·second. */
export function combine(a: number, first: Float64Array, b: number, second: Float64Array) {
  const sum = new Float64Array(first.length);
  for (let at = 0; at < sum.length; at++) sum[at] = a * first[at] + b * second[at];
  return sum;
}

const mix = ({ dense, sea }: Sources) => combine(0.5, dense, -1, sea);
/** Quarter turns only, so the new spectrum needs no rounding. */
const spaceStep = ({ size }: Sources): Step => [size / 4, size / 2];
/** Only a shift by N/2 keeps a spectrum Hermitian. */
const frequencyStep = ({ size, realOnly }: Sources): Step => (realOnly ? [size / 2, 0] : [1, 3]);

export const LAWS: readonly Law[] = [
  { name: "linearity", spectrum: mix, field: mix },
  {
    name: "space-shift",
    spectrum: (from) => shiftSpectrumInSpace(from.dense, from.size, spaceStep(from)),
    field: (from) => roll(from.dense, from.size, spaceStep(from)),
  },
  {
    name: "frequency-shift",
    spectrum: (from) => roll(from.dense, from.size, frequencyStep(from)),
    field: (from) => shiftFieldInFrequency(from.dense, from.size, frequencyStep(from)),
  },
];

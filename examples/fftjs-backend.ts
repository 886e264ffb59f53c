/** A whole backend over fft.js. `createOcean` gates it as it does the built-in ones. */
import FFT from "fft.js";
import { type Backend, type Fields, fieldSpectra, type Modes } from "spectral-ocean";

/** The unnormalised inverse transform of a centred spectrum. */
export function fftjsTransform(spectrum: Float64Array, size: number): Float64Array {
  const fft = new FFT(size);
  const [line, result] = [fft.createComplexArray(), fft.createComplexArray()];
  const field = spectrum.slice();
  for (const [along, across] of [
    [1, size],
    [size, 1],
  ]) {
    for (let row = 0; row < size; row++) {
      const at = (index: number) => 2 * (row * across + (index >> 1) * along) + (index & 1);
      // Half a turn of the index undoes the centring, and the factor undoes fft.js's 1/N.
      for (let index = 0; index < 2 * size; index++) line[index ^ size] = field[at(index)];
      fft.inverseTransform(result, line);
      for (let index = 0; index < 2 * size; index++) field[at(index)] = size * result[index];
    }
  }
  return field;
}

export const fftjsBackend: Backend = {
  name: "fft.js",
  precision: "f64",
  transform: fftjsTransform,
  createSimulation() {
    const slots: Modes[] = [];
    let now = 0;
    return {
      load(slot, modes) {
        slots[slot] = modes;
      },
      step(time) {
        now = time;
      },
      read(slot) {
        const fields = Object.entries(fieldSpectra(slots[slot], now)).map(([name, spectrum]) => [
          name,
          fftjsTransform(spectrum, slots[slot].size).filter((_, at) => at % 2 === 0),
        ]);
        return Object.fromEntries(fields) as Fields;
      },
      destroy() {},
    };
  },
};

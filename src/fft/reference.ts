/** The f64 reference transform, over fft.js. It shares no code with the backends' kernels. */
import FFT from "fft.js";

const plans = new Map<number, FFT>();

/**
 * The transform of `port.ts`, at any power of two from 2 up. The spectrum is left as it is.
 */
export function referenceTransform(spectrum: ArrayLike<number>, size: number): Float64Array {
  const plan = plans.get(size) ?? new FFT(size);
  plans.set(size, plan);
  // fft.js is fastest on plain arrays.
  const line: number[] = plan.createComplexArray();
  const result: number[] = plan.createComplexArray();

  /** Transforms each row, and stores it as a column: twice over, that is the 2D transform. */
  const rowsToColumns = (source: ArrayLike<number>): Float64Array => {
    const target = new Float64Array(2 * size * size);
    for (let row = 0; row < size; row++) {
      // The forward transform has the negative exponent and no scale, so mode n goes in at −n.
      for (let index = 0; index < size; index++) {
        const slot = 2 * ((size / 2 - index) & (size - 1));
        line[slot] = source[2 * (row * size + index)];
        line[slot + 1] = source[2 * (row * size + index) + 1];
      }
      plan.transform(result, line);
      for (let index = 0; index < size; index++) {
        target[2 * (index * size + row)] = result[2 * index];
        target[2 * (index * size + row) + 1] = result[2 * index + 1];
      }
    }
    return target;
  };
  return rowsToColumns(rowsToColumns(spectrum));
}

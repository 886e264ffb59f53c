// spectral-ocean verify examples/verify/fft-js.mjs
import FFT from "fft.js";
import { liftTo2D } from "spectral-ocean";

export const precision = "f64";
export const convention = "fft.js";

const plans = {};

export default liftTo2D((line, size) => {
  plans[size] ??= new FFT(size);
  const result = new Float64Array(2 * size);
  plans[size].inverseTransform(result, line);
  return result;
});

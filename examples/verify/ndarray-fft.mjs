// spectral-ocean verify examples/verify/ndarray-fft.mjs
import ndarray from "ndarray";
import fft from "ndarray-fft";

export const precision = "f64";
// This library's inverse has the negative exponent.
export const convention = { sign: -1, scale: "1/N^2", order: "natural", layout: "split" };

export default function port(planes, size) {
  const plane = (index) => ndarray(planes, [size, size], [size, 1], index * size * size);
  fft(-1, plane(0), plane(1));
  return planes;
}

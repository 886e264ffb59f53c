// spectral-ocean verify examples/verify/ml-fft.mjs
import { FFT } from "ml-fft";

export const precision = "f64";
export const convention = { scale: "1/N^2", order: "natural", layout: "split" };

export default function port(planes, size) {
  FFT.init(size);
  FFT.ifft2d(planes.subarray(0, size * size), planes.subarray(size * size));
  return planes;
}

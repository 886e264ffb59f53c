import { roundToHalf } from "../../src/fft/half-float.js";
import { seededAlea } from "../../src/spectrum/random.js";

/** Two levels of a slope map, each stored in f16. */
export function slopeChain(size) {
  const random = seededAlea("slopes");
  const texels = Array.from({ length: size ** 2 }, () => [random() - 0.5, random() - 0.5]);
  const top = Float32Array.from(texels.flatMap(([x, z]) => [x, z, x * x, z * z]));
  const mip = new Float32Array(size ** 2);
  top.forEach((value, at) => {
    const [x, z] = [(at >> 2) % size, Math.floor(at / 4 / size)];
    mip[4 * ((z >> 1) * (size / 2) + (x >> 1)) + (at % 4)] += value / 4;
  });
  return [top, mip].map((level) => level.map(roundToHalf));
}

/**
 * The SIMD kernels, in AssemblyScript. An instance is laid out once, either for bare transforms or
 * for a cascade. `src/fft/simd-kernels.ts` states the same exports for the host.
 *
 * The hottest loops test at their end, since only then does V8 lift invariants out of them.
 */
export { amplitudesAddress, gainsAddress, omegasAddress } from "./evolve";
export { layOutCascade, planeAddress, planeStride, step } from "./fields";
export { sumPairs } from "./pairs";
export { planStrips, setPatchSize } from "./plan";
export { planRows } from "./rows";
export { readSpline } from "./spline";
export {
  gridAddress,
  gridStride,
  layOutTransform,
  narrowRow,
  transform,
  wideRowAddress,
} from "./transform";

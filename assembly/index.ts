/**
 * The SIMD kernels, in AssemblyScript. An instance is planned once, either for bare transforms or
 * for a cascade. `src/fft/simd-kernels.ts` states the same exports for the host.
 */
export { amplitudesAddress, gainsAddress, omegasAddress } from "./evolve";
export { planCascade, planeAddress, planeStride, step } from "./fields";
export { heapStart, sumPairs } from "./pairs";
export { setPatchSize } from "./plan";
export { gridAddress, gridStride, planTransform, transform } from "./transform";

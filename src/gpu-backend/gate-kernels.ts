/** The longest loops of this backend's gates, in WebAssembly SIMD on the CPU. */

import { transformInPlace } from "../fft/grid-transform.js";
import { SimdTransform } from "../fft/simd.js";
import { BUILDS } from "../fft/simd-kernels.js";
import { meansCouldNotRun } from "../gates/could-not-run.js";
import type { GateKernels } from "../ocean/gates/kernels.js";
import { planeErrors } from "./plane-errors.js";
import { FIRST_PART, INPUT, readbackKernels } from "./readback-kernels.js";

/** A share that is computed in f32 errs by under 1e-3, so a row below this is within its limits. */
const SURELY_WITHIN = 0.99;

/**
 * Each row that is not surely within its limits, or else the worst.
 *
 * @param isWhole Whether the texels have the right length. If not, no row is passed over.
 */
function rowsToJudge(side: number, isWhole: boolean, shareOf: (z: number) => number): number[] {
  const shares = Array.from({ length: side }, (_, z) => (isWhole ? shareOf(z) : Number.NaN));
  const worst = shares.indexOf(Math.max(...shares));
  return [...shares.keys()].filter((z) => z === worst || !(shares[z] < SURELY_WITHIN));
}

/** The CPU backend's f64 transform, or undefined if the page has no WebAssembly memory left. */
function planTransform(size: number) {
  try {
    return new SimdTransform(BUILDS.f64, size);
  } catch (error) {
    if (meansCouldNotRun(error)) return undefined;
    throw error;
  }
}

/** It shares nothing with the WGSL that it is a reference for. */
function referenceTransform(): GateKernels["transformInPlace"] {
  let plan: SimdTransform | undefined;
  return (grid, size, down, reach) => {
    if (plan?.size !== size) plan = planTransform(size);
    if (!plan) return transformInPlace(grid, size, down, reach);
    for (const [z, row] of plan.rows.entries())
      row.set(grid.subarray(z * down, z * down + 2 * size));
    plan.run();
    for (const [z, row] of plan.rows.entries()) grid.set(row, z * down);
  };
}

/** The kernels for one run of a gate, or undefined in a page that forbids WebAssembly. */
export function openGateKernels(): GateKernels | undefined {
  const kernels = readbackKernels();
  if (!kernels) return undefined;
  const { isWithin, mipShare, squareShare } = kernels.exports;
  const row = (texels: Float32Array, length: number, z: number) =>
    texels.subarray(z * length, (z + 1) * length);
  return {
    transformInPlace: referenceTransform(),
    relativeErrors: (comparisons, size) => planeErrors(kernels, comparisons, size),
    isWithin({ buffer, byteOffset, byteLength }, low, high) {
      let isAllWithin = byteLength % 16 === 0;
      kernels.eachRun(new Uint8Array(buffer, byteOffset, byteLength), (_, length) => {
        isAllWithin &&= isWithin(INPUT, INPUT + length, low, high) !== 0;
      });
      return isAllWithin;
    },
    mipRows: (over, mip, side) =>
      rowsToJudge(side, over.length === 16 * side ** 2, (z) => {
        kernels.write(FIRST_PART, row(over, 16 * side, z));
        return mipShare(INPUT, kernels.write(INPUT, row(mip, 4 * side, z)), FIRST_PART);
      }),
    slopeRows: (texels, side) =>
      rowsToJudge(side, texels.length === 4 * side ** 2, (z) =>
        squareShare(INPUT, kernels.write(INPUT, row(texels, 4 * side, z))),
      ),
  };
}

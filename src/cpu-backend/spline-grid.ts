/** The grids that queries read on every backend: a cascade's positions, as a cubic B-spline. */
import { F32_BUILD } from "../fft/simd-kernels.js";
import { checkAtMost, GateError } from "../gates/report.js";
import { bandedCase, denseCase } from "../step/gate-cases.js";
import { fieldLimit } from "../step/limits.js";
import { cellOf } from "../step/plane.js";
import type { SplineGrid } from "../surface/query-grids.js";
import { Cascade } from "./cascade.js";

const FIELDS = ["height", "dx", "dz"] as const;
const passed = new Set<number>();

/**
 * A grid of N² cells. The first of each size is gated.
 *
 * @throws GateError with the report.
 */
export function openSplineGrid(size: number): SplineGrid {
  const cascade = new Cascade(F32_BUILD, size);
  const { block } = cascade;
  const { readSpline } = cascade.kernels;
  // The plane of hx is not computed, so it has room for the kernel's arguments and results.
  const { buffer, byteOffset } = cascade.view.fields.hx;
  const grid: SplineGrid = {
    size,
    block,
    place: new Float64Array(buffer, byteOffset, 2),
    values: new Float32Array(buffer, byteOffset + 16, 12),
    load: (modes) => cascade.load(modes),
    step: (time) => cascade.step(time, true),
    read: () => readSpline(byteOffset),
  };
  if (passed.has(size)) return grid;
  const checks = checkSplineGrid(grid);
  if (checks.some(({ status }) => status !== "passed")) {
    block.release();
    const findings = [{ fault: "step", message: `its grid of ${size}² differs from the oracle.` }];
    throw new GateError("the queries' kernel", { passed: false, findings, checks });
  }
  passed.add(size);
  return grid;
}

/** The cubic B-spline at t cells from its middle, and its derivative. */
function basis(t: number): [value: number, slope: number] {
  const [outer, inner] = [2, 1].map((edge) => Math.max(0, edge - Math.abs(t)));
  return [(outer ** 3 - 4 * inner ** 3) / 6, Math.sign(t) * (2 * inner ** 2 - outer ** 2 / 2)];
}

/**
 * Steps the backends' own noise cases, and holds what is read to the plain spline of the reference
 * fields. The points' 4 × 4 cells cover every row and every column, and wrap round both edges.
 */
export function checkSplineGrid(grid: SplineGrid) {
  const { size, place, values } = grid;
  return [denseCase([size]), bandedCase([size])].map(({ name, time, forSlot }) => {
    const { modes, fields } = forSlot(0, size);
    grid.load(modes);
    grid.step(time(0));
    let [error, whole] = [0, 0];
    for (let point = -size; point < size; point++) {
      const [x, z] = [1.618 * point, 1.382 * point + 0.3 * point * point];
      place.set([x, z]);
      grid.read();
      const exact = Array(12).fill(0);
      for (let tap = 0; tap < 16; tap++) {
        const [column, row] = [Math.floor(x) - 1 + (tap & 3), Math.floor(z) - 1 + (tap >> 2)];
        const [[u, du], [v, dv]] = [basis(x - column), basis(z - row)];
        const cells = FIELDS.map((name) =>
          cellOf(fields[name], column & (size - 1), row & (size - 1)),
        );
        [u * v, du * v, u * dv].forEach((weight, order) => {
          for (const at of [0, 1, 2]) exact[4 * at + order] += weight * cells[at];
        });
      }
      exact.forEach((value, at) => {
        if (at % 4 < 3) error += (values[at] - value) ** 2;
        whole += value ** 2;
      });
    }
    const limit = fieldLimit("f32", modes, 0);
    return checkAtMost("query grid", Math.sqrt(error / whole), limit, `the ${name} case`);
  });
}

/** Holds a store, cell by cell, to the equations of `step.ts` in f64, with random sources in every mode. */
import { UNIT_ROUNDOFF } from "../../fft/port.js";
import type { Check } from "../../gates/report.js";
import { defaultTolerances, PEAK_FACTOR } from "../../gates/tolerances.js";
import { checkMips, halfError } from "../../ocean/gates/textures.js";
import { WorstError } from "../../ocean/gates/worst-error.js";
import { exactGrid } from "../../oracle/exact-field.js";
import { largestMagnitude, norm } from "../../oracle/metrics.js";
import { seededAlea } from "../../spectrum/random.js";
import { pauses } from "../../spectrum/slices.js";
import { WakePlanner } from "../planner.js";
import type { WakeCells, WakePlanes, WakeStep, WakeStore } from "../step.js";

const SHALLOW = { gravity: 9.81, depth: 3, capillarity: 7e-5 };
const DEEP = { gravity: 9.81, depth: Infinity, capillarity: 0 };

/**
 * Steps of unequal lengths, in a window that lies askew in the store and then moves, on water that
 * changes. Each has sources in a band of rows, given as shares of the window. The last is the
 * longest that a wake takes, on small cells, in which waves turn many times.
 */
const SCENES = [
  { dt: 0.05, cell: 0.4, centre: [11, -7], water: SHALLOW, band: [0, 1] },
  { dt: 0.7, cell: 0.4, centre: [11, -7], water: SHALLOW, band: [0.3, 0.4] },
  { dt: 0.02, cell: 0.4, centre: [13, -10], water: DEEP, band: [0.6, 0.65] },
  { dt: 1, cell: 0.03, centre: [1, -0.7], water: DEEP, band: [0.5, 0.55] },
] as const;

/** In m. On cells of 0.4 m, noise this high is steep enough to break in some cells and not in others. */
const NOISE = 0.3;
/** Below this an f32 keeps fewer digits. */
const SMALLEST_NORMAL = 2 ** -126;

export async function checkSteps(store: WakeStore, size: number): Promise<Check[]> {
  const [random, pause] = [seededAlea("wake"), pauses()];
  const checks: Check[] = [];
  const still = { field: new Float32Array(2 * size * size), foam: new Float32Array(size * size) };
  let before: WakeCells = still;
  let oldHeights = new Float64Array(size * size);
  let planner: WakePlanner | undefined;
  for (const [count, { band, cell, ...scene }] of SCENES.entries()) {
    if (planner?.layout.cell !== cell) planner = new WakePlanner({ size, cell, foamLifetime: 3 });
    await pause();
    const step = planner.plan({ ...scene, drift: [0, 0] }, (sources, [left, top]) => {
      for (let row = Math.floor(band[0] * size); row < band[1] * size; row++) {
        for (let column = 0; column < size; column++) {
          sources.add(left + column, top + row, NOISE * (2 * random() - 1), random() / 2);
        }
      }
    });
    // A new planner knows nothing of the rows that the last one wrote.
    store.step(count === SCENES.length - 1 ? { ...step, changed: [[0, size]] } : step);
    const [after, levels] = await Promise.all([store.read(), store.readTexture?.()]);
    const where = `step ${count + 1}`;
    checks.push(checkWaves(before, after, step, size, where));
    const heights = fadedHeights(after, step, size);
    checks.push(...checkShown(before, after, heights, levels, step, size, where));
    if (store.view) checks.push(checkPlanes(store.view(), { heights, oldHeights }, size, where));
    [before, oldHeights] = [after, heights];
  }
  store.clear();
  const [after, levels = []] = await Promise.all([store.read(), store.readTexture?.()]);
  const left = new WorstError("wake reset");
  for (const part of [after.field, after.foam, ...levels]) {
    left.add(norm(part), 0, 0, () => "the norm of what is left");
  }
  return [...checks, left.check];
}

const cellName = (cell: number, size: number, where: string) =>
  `cell (${cell % size}, ${Math.floor(cell / size)}) after ${where}`;

/** T⁻¹[T ζ · exp(−iω dt) / (1 + γ dt)], where T ζ is the conjugate of the oracle's transform of conj(ζ). */
function propagate(field: Float32Array, { dt, modes }: WakeStep, size: number): Float64Array {
  // The oracle's modes are centred, which puts the sign (−1)^(x + z) on both sides of T.
  const sign = (cell: number) => ((cell + Math.floor(cell / size)) & 1 ? -1 : 1);
  const conjugate = new Float64Array(field).map(
    (value, at) => sign(at >> 1) * (at & 1 ? -value : value),
  );
  const spectrum = exactGrid(conjugate, size);
  const half = size / 2;
  for (let cell = 0; cell < size * size; cell++) {
    const mode =
      Math.abs(Math.floor(cell / size) - half) * (half + 1) + Math.abs((cell % size) - half);
    const angle = -2 * Math.PI * modes[2 * mode] * dt;
    const gain = sign(cell) / size ** 2 / (1 + modes[2 * mode + 1] * dt);
    const re = gain * spectrum[2 * cell];
    const im = -gain * spectrum[2 * cell + 1];
    spectrum[2 * cell] = re * Math.cos(angle) - im * Math.sin(angle);
    spectrum[2 * cell + 1] = re * Math.sin(angle) + im * Math.cos(angle);
  }
  return exactGrid(spectrum, size);
}

/**
 * A step has two transforms, and a store may keep its state one more away from what it reads out.
 * Each phase is rounded twice in f32, and a cell four times as it gains its source and is absorbed.
 */
function checkWaves(
  before: WakeCells,
  after: WakeCells,
  step: WakeStep,
  size: number,
  where: string,
) {
  const { dt, modes, edges, sources } = step;
  const moved = propagate(before.field, step, size);
  const phase = 2 * Math.PI * modes[modes.length - 2] * dt;
  const relative = 3 * defaultTolerances("f32", size).relativeL2 + 2 * UNIT_ROUNDOFF.f32 * phase;
  const limit =
    (PEAK_FACTOR * relative * norm(before.field)) / size + 4 * UNIT_ROUNDOFF.f32 * NOISE;
  const worst = new WorstError("wake step");
  for (let at = 0; at < moved.length; at++) {
    const cell = at >> 1;
    const absorb = edges[cell % size] * edges[size + Math.floor(cell / size)];
    const expected = absorb * (moved[at] + (at & 1 ? 0 : sources[at]));
    if (!worst.mayBeWorse(after.field[at] - expected, limit)) continue;
    const locate = () => `${at & 1 ? "ψ" : "w"} in ${cellName(cell, size, where)}`;
    worst.add(after.field[at], expected, limit, locate);
  }
  return worst.check;
}

function fadedHeights({ field }: WakeCells, { edges }: WakeStep, size: number) {
  return new Float64Array(size * size).map(
    (_, cell) =>
      field[2 * cell] * edges[2 * size + (cell % size)] * edges[3 * size + Math.floor(cell / size)],
  );
}

/** What queries read, given the store's own waves. A height is rounded twice as it fades. */
function checkPlanes(
  planes: WakePlanes,
  expected: Record<"heights" | "oldHeights", Float64Array>,
  size: number,
  where: string,
): Check {
  const worst = new WorstError("wake heights");
  for (const name of ["heights", "oldHeights"] as const) {
    for (let cell = 0; cell < size * size; cell++) {
      const actual = planes[name][Math.floor(cell / size) * planes.stride + (cell % size)];
      const height = expected[name][cell];
      const limit = 2 * UNIT_ROUNDOFF.f32 * Math.abs(height) + SMALLEST_NORMAL;
      if (!worst.mayBeWorse(actual - height, limit)) continue;
      worst.add(actual, height, limit, () => `${name} in ${cellName(cell, size, where)}`);
    }
  }
  return worst.check;
}

/** Foam and the texture, given the store's own waves. */
function checkShown(
  before: WakeCells,
  after: WakeCells,
  heights: Float64Array,
  levels: readonly Float32Array[] | undefined,
  { cell: width, edges, sources, foam }: WakeStep,
  size: number,
  where: string,
): Check[] {
  // A height is rounded twice as it fades, and a slope twice more.
  const highest = largestMagnitude(heights);
  const slopeError = (4 * UNIT_ROUNDOFF.f32 * highest) / width;
  const [amounts, texels] = [new WorstError("wake foam"), new WorstError("wake texture")];
  const last = size - 1;
  for (let cell = 0; cell < size * size; cell++) {
    const x = cell & last;
    const z = (cell - x) / size;
    const left = cell - x + ((x - 1) & last);
    const right = cell - x + ((x + 1) & last);
    const above = ((z - 1) & last) * size + x;
    const below = ((z + 1) & last) * size + x;
    const hx = (heights[right] - heights[left]) / (2 * width);
    const hz = (heights[below] - heights[above]) / (2 * width);
    const old = before.foam;
    const curvature = old[left] + old[right] + old[above] + old[below] - 4 * old[cell];
    const square = hx * hx + hz * hz;
    const made = sources[2 * cell + 1] + foam.gain * Math.max(0, square - foam.onset);
    const sum = foam.kept * (old[cell] + foam.spread * curvature) + made;
    const expected = Math.min(1, edges[x] * edges[size + z] * sum);
    // Foam takes under 16 roundings, of terms no larger than these.
    const rounding = 16 * UNIT_ROUNDOFF.f32 * (1 + foam.gain * (square + foam.onset));
    const limit = rounding + 2 * foam.gain * slopeError * (Math.abs(hx) + Math.abs(hz));
    if (amounts.mayBeWorse(after.foam[cell] - expected, limit)) {
      amounts.add(after.foam[cell], expected, limit, () => cellName(cell, size, where));
    }
    if (!levels) continue;
    for (const [channel, value] of [heights[cell], hx, hz, after.foam[cell]].entries()) {
      const locate = () => `channel ${channel} of ${cellName(cell, size, where)}`;
      texels.add(levels[0][4 * cell + channel], value, halfError(value) + slopeError, locate);
    }
  }
  if (!levels) return [amounts.check];
  return [
    amounts.check,
    texels.check,
    ...checkMips("wake mips", levels, size, `wake after ${where}`),
  ];
}

/**
 * The variance of each cell of a cascade's grid: V = ∫ w P d²k over the cell.
 *
 * The centre's value stands for a cell where P is smooth. A cell is integrated instead when it
 * is near k = 0, when a band edge, a knot of the spectrum or a ray of the spreading crosses it, or
 * when P curves sharply there. Each wave system is judged alone, and no rule looks at the
 * resolution. These rules are fixed for good, since they decide which sea a seed gives.
 *
 * Lengths here are in cells. The work runs over one octant, 0 ≤ z ≤ x, since a cell and its
 * seven mirror images share their radii.
 */

import { powerWindow, windowEdges } from "./bands.js";
import { bandReach, type Cascade, densityGain } from "./cascade.js";
import { imageAngle, integrateCell, type PolarDensity } from "./cell-integral.js";
import { copyWith } from "./copy-with.js";
import { angularFrequency, wavenumber } from "./dispersion.js";
import { rayFinder } from "./rays.js";
import { atOnce, type Sliced } from "./slices.js";
import { QUARTER_SAMPLERS, type WaveSystem, wrapAngle } from "./wave-system.js";

/** Cells whose centres are nearer than this to k = 0 are always integrated. */
const NEAR_RADIUS = 12;
/**
 * A cell is integrated when P's five-point Laplacian exceeds this share of P, and of P's mean
 * round the ring. The centre errs by a 24th of the Laplacian, so by 0.2% at most elsewhere.
 */
const ROUGHNESS = 0.048;

/** V in m² for each cell, centred, with index z·N + x. It is zero outside the band. */
export function cellVariances(cascade: Cascade): Float64Array {
  return atOnce(slicedVariances(cascade));
}

export function* slicedVariances(cascade: Cascade): Sliced<Float64Array> {
  const variances = new Float64Array(cascade.size ** 2);
  if (bandReach(cascade) === 0) return variances;
  for (const system of cascade.systems) yield* addSystem(variances, cascade, system);
  return variances;
}

/** One system's way through the octant, a column of one x at a time. */
interface Sweep extends PolarDensity {
  readonly variances: Float64Array;
  /** The radii between which the window is open. */
  readonly inner: number;
  readonly outer: number;
  readonly raysThrough: ReturnType<typeof rayFinder>;
  /**
   * Three columns, for x − 1, x and x + 1. Each has the cells from z = −1 to x + 1: the octant's,
   * and a neighbour beyond each of its edges. It is one array, since V8 checks each array in a loop
   * afresh on every turn.
   */
  readonly cells: Float64Array;
  /** The variances of one cell's eight images. */
  readonly parts: Float64Array;
}

/** A cell's numbers: P Δk² without the window at each image's centre, and that without D. */
const CELL = 9;

/** The index of cell (x, 0) in `cells`. */
const columnAt = ({ cells }: Sweep, x: number) => (((x % 3) * cells.length) / 3 + CELL) | 0;

function* addSystem(variances: Float64Array, cascade: Cascade, system: WaveSystem): Sliced<void> {
  const step = (2 * Math.PI) / cascade.patchSize;
  const reach = bandReach(cascade);
  const edges = windowEdges(cascade.band).map((k) => k / step);
  const knots = (system.knots ?? []).map((omega) => wavenumber(omega, cascade.water) / step);
  const sweep = copyWith<Sweep>({
    cascade,
    system,
    sampleQuarters: QUARTER_SAMPLERS.get(system.spreading),
    step,
    breaks: Float64Array.of(...edges, ...knots, Infinity).sort(),
    variances,
    inner: edges[0],
    outer: edges[3],
    raysThrough: rayFinder(system),
    cells: new Float64Array(3 * CELL * (reach + 4)),
    parts: new Float64Array(8),
  });
  sampleColumn(sweep, 1);
  for (let x = 1; x <= reach; x++) {
    sampleColumn(sweep, x + 1);
    for (let z = 0; z <= x; yield) z = addCells(sweep, x, z);
  }
}

/**
 * Each step of a cell's arithmetic waits for the last. So the work is cut into short loops, in which a
 * processor overlaps several cells. They build in each cell the input of a `QuarterSampler`: two
 * angles, ω, and at the end a gain.
 */
function sampleColumn(sweep: Sweep, x: number): void {
  const { system, inner, outer, sampleQuarters, cells } = sweep;
  const first = columnAt(sweep, x);
  cells.fill(0, first, first + CELL * (x + 2));
  // The neighbours of a cell in the window lie within two cells of it.
  const low = cellsWithin(x, inner - 2);
  const from = first + CELL * low;
  const end = first + CELL * cellsWithin(x, outer + 2);
  setRadialParts(sweep, from, end, x, low);
  for (let at = from; at < end; at += CELL) cells[at + 8] *= system.density(cells[at + 2]);
  for (let at = from, z = low; at < end; at += CELL, z++) {
    const angle = Math.atan(z / x);
    if (cells[at + 8] === 0) cells[at + 2] = 0;
    else if (sampleQuarters) {
      cells[at] = angle - system.direction;
      cells[at + 1] = Math.PI / 2 - angle - system.direction;
    } else sampleImages(cells, at, system, angle);
  }
  sampleQuarters?.(cells, from, end, 2);
  joinEdges(cells, first, first + CELL * x, columnAt(sweep, x + 2) + CELL * x);
}

/** How many of a column's cells in the octant have their centres within a radius. */
function cellsWithin(x: number, radius: number): number {
  return radius < x ? 0 : (Math.min(x, Math.sqrt(radius * radius - x * x)) | 0) + 1;
}

/** Gives each cell its ω, and its factor on S(ω). `z` is that of the cell at `from`. */
function setRadialParts(
  { cascade, step, cells }: Sweep,
  from: number,
  end: number,
  x: number,
  z: number,
): void {
  for (let at = from; at < end; at += CELL, z++) {
    const k = step * Math.sqrt(x * x + z * z);
    cells[at + 2] = angularFrequency(k, cascade.water);
    cells[at + 8] = densityGain(k, cascade) * step * step;
  }
}

/** For a spreading that has no `QuarterSampler`. */
function sampleImages(cells: Float64Array, at: number, system: WaveSystem, angle: number): void {
  const spreading = system.spreading(cells[at + 2]);
  for (let image = 0; image < 8; image++) {
    cells[at + image] =
      cells[at + 8] * spreading(wrapAngle(imageAngle(image, angle) - system.direction));
  }
}

/**
 * Two images meet at each edge of the octant. A cell on it takes the later one's value, and one
 * beyond is the other's.
 *
 * @param axis The index of cell (x, 0). `diagonal` is that of (x, x), and `beyond` of (x − 1, x).
 */
function joinEdges(cells: Float64Array, axis: number, diagonal: number, beyond: number): void {
  for (let image = 0; image < 8; image++) cells[diagonal + image] = cells[diagonal + (image | 1)];
  for (let image = 0; image < 8; image++) {
    const overAxis = (image + (image & 1 ? 1 : 7)) % 8;
    cells[axis + image] = cells[axis + Math.max(image, overAxis)];
    cells[axis - CELL + image] = cells[axis + CELL + overAxis];
  }
  // Cell (x − 1, x) mirrors (x, x − 1), and both diagonal cells beside it need it.
  for (let image = 0; image < 8; image++)
    cells[beyond + image] = cells[diagonal - CELL + (image ^ 1)];
}

/** Adds a column's cells from `z` on. An integral is slow, so it stops after one, and gives the next z. */
function addCells(sweep: Sweep, x: number, z: number): number {
  const { variances, inner, outer, breaks, cells, parts, step } = sweep;
  const here = columnAt(sweep, x);
  const next = columnAt(sweep, x + 1) - here;
  const last = columnAt(sweep, x + 2) - here;
  const { size, band } = sweep.cascade;
  const origin = (size >> 1) * (size + 1);
  for (let nextBreak = 0; z <= x; z++) {
    const nearest = Math.sqrt((x - 0.5) ** 2 + (z === 0 ? 0 : z - 0.5) ** 2);
    const furthest = Math.sqrt((x + 0.5) ** 2 + (z + 0.5) ** 2);
    if (furthest <= inner || nearest >= outer) continue;
    while (breaks[nextBreak] <= nearest) nextBreak++;
    const radius = Math.sqrt(x * x + z * z);
    const rays = sweep.raysThrough(x, z);
    const crossed = breaks[nextBreak] < furthest || rays.length > 0;
    const at = here + CELL * z;
    const isIntegrated = radius < NEAR_RADIUS || crossed || isRough(cells, at, last, next);
    if (isIntegrated) integrateCell(parts, sweep, x, z, rays);
    // On an axis or a diagonal, two images are the same cell.
    const share = isIntegrated
      ? 1
      : powerWindow(radius * step, band) * (z === 0 || z === x ? 0.5 : 1);
    const images = isIntegrated ? parts : cells;
    const first = isIntegrated ? 0 : at;
    addImages(variances, origin, z * size + x, images, first, share);
    addImages(variances, origin, x * size + z, images, first + 1, share);
    addImages(variances, origin, x * size - z, images, first + 2, share);
    addImages(variances, origin, z * size - x, images, first + 3, share);
    if (isIntegrated) return z + 1;
  }
  return z;
}

/** Adds one of the first four images, at its offset from k = 0, and the image opposite. */
function addImages(
  variances: Float64Array,
  origin: number,
  offset: number,
  parts: Float64Array,
  image: number,
  share: number,
): void {
  variances[origin + offset] += share * parts[image];
  variances[origin - offset] += share * parts[image + 4];
}

/**
 * Whether P curves sharply at any image of a cell.
 *
 * @param last From the cell's index to its neighbour's at x − 1. `next` leads to x + 1.
 */
function isRough(cells: Float64Array, cell: number, last: number, next: number): boolean {
  const floor = ROUGHNESS * (cells[cell + 8] / (2 * Math.PI));
  for (let at = cell; at < cell + 8; at++) {
    const value = cells[at];
    const around = cells[at + last] + cells[at + next] + cells[at - CELL] + cells[at + CELL];
    const curve = Math.abs(around - 4 * value);
    if (curve > floor && curve > ROUGHNESS * value) return true;
  }
  return false;
}

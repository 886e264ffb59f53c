/**
 * The integral of a directional density over one square cell, in polar coordinates, so that a
 * circular band edge is followed exactly. Lengths are in cells.
 *
 * The radii are split at the cell's corners and at the density's breaks, and then into panels.
 * At each radius the circle crosses the cell in one arc. Both directions take the three-point
 * Gauss rule, and an arc is halved for as long as the spreading is sharp along it. A ray of the
 * spreading cuts the arcs, and splits the radii where it enters and leaves the cell.
 *
 * What runs for every cell is in top-level functions, here and in `cells.ts`. V8 forgets the
 * compiled code of a closure that has died, and would compile it again for each change of wind.
 */
import { powerWindow } from "./bands.js";
import { type Cascade, radialDensity } from "./cascade.js";
import { angularFrequency } from "./dispersion.js";
import { type Ray, rayEnds } from "./rays.js";
import { type QuarterSampler, type WaveSystem, wrapAngle } from "./wave-system.js";

/** D on one circle round k = 0. */
type RingSpreading = (angle: number) => number;

/** One wave system in one cascade. */
export interface PolarDensity {
  readonly cascade: Cascade;
  readonly system: WaveSystem;
  readonly sampleQuarters: QuarterSampler | undefined;
  /** Δk in rad/m. */
  readonly step: number;
  /** The radii, ascending, where the density or the window has a jump or a corner. */
  readonly breaks: Float64Array;
}

/** Some images of a cell, and the angles from the direction, rising, at which rays cut their arcs. */
interface Work {
  readonly polar: PolarDensity;
  /** The integral of each image so far. */
  readonly parts: Float64Array;
  readonly x: number;
  readonly z: number;
  readonly images: readonly number[];
  readonly cuts: readonly number[] | undefined;
  /** How many of `arcs` are its own. */
  queued: number;
}

const IMAGES = [0, 1, 2, 3, 4, 5, 6, 7];

/** The three-point rule on [−1, 1]: nodes 0 and ±NODE, with weights 8/9 and 5/9. */
const NODE = Math.sqrt(0.6);
/** The widest radial panel, as a share of its radius. A JONSWAP peak's σ is 0.14 of its k. */
const RADIAL_PANEL = 1 / 16;
/** The longest arc in radians that is taken whole. */
const LONGEST_ARC = 1 / 8;
/** An arc is halved while its middle and its Gauss mean differ by more than this share. */
const SHARPNESS = 0.02;
const SHORTEST_ARC = 2 ** -14;

/** Image n of an octant is its mirror in the diagonal if n is odd, turned by ⌊n/2⌋ quarters. */
export function imageAngle(image: number, angle: number): number {
  return (image >> 1) * (Math.PI / 2) + (image & 1 ? Math.PI / 2 - angle : angle);
}

const gaussMean = (centre: number, sides: number) => (8 * centre + 5 * sides) / 18;

/** Whether an arc needs no more halving. */
function isSettled(mean: number, centre: number, half: number): boolean {
  const gap = Math.abs(mean - centre);
  const isSharp = gap > SHARPNESS * mean && gap > SHARPNESS * (0.01 / (2 * Math.PI));
  return !isSharp || 2 * half <= SHORTEST_ARC;
}

/** ∫ D dθ over `middle` ± `half`. */
function integrateArc(spreading: RingSpreading, middle: number, half: number): number {
  if (2 * half <= LONGEST_ARC) {
    const centre = spreading(wrapAngle(middle));
    const sides =
      spreading(wrapAngle(middle - NODE * half)) + spreading(wrapAngle(middle + NODE * half));
    const mean = gaussMean(centre, sides);
    if (isSettled(mean, centre, half)) return 2 * half * mean;
  }
  return (
    integrateArc(spreading, middle - half / 2, half / 2) +
    integrateArc(spreading, middle + half / 2, half / 2)
  );
}

/** The same, in pieces between those of the rising `cuts` that lie inside. */
function integrateCutArc(
  spreading: RingSpreading,
  middle: number,
  half: number,
  cuts: readonly number[],
): number {
  let from = middle - half;
  let sum = 0;
  for (const cut of cuts) {
    if (cut <= from || cut >= middle + half) continue;
    sum += integrateArc(spreading, (from + cut) / 2, (cut - from) / 2);
    from = cut;
  }
  return sum + integrateArc(spreading, (from + middle + half) / 2, (middle + half - from) / 2);
}

/** A ring for `sampleQuarters`: the Gauss nodes of an arc's images 0 and 1, and their quarter turns. */
const RING = 25;
const MOST_ARCS = 32;
const rings = new Float64Array(RING * MOST_ARCS);
/** The arcs that wait to be sampled: ω, middle, half the length, and weight. */
const arcs = new Float64Array(4 * MOST_ARCS);

function addArcs(work: Work, radius: number, width: number): void {
  const { polar, parts, x, z, images, cuts } = work;
  const { cascade, system, step, sampleQuarters } = polar;
  const window = powerWindow(radius * step, cascade.band);
  if (!(window > 0)) return;
  const omega = angularFrequency(radius * step, cascade.water);
  const density = radialDensity(radius * step, omega, system, cascade) * step * step;
  if (density === 0) return;
  // The arc's ends, as distances along z: where it enters the cell and where it leaves.
  const enters = Math.max(z - 0.5, Math.sqrt(Math.max(0, radius ** 2 - (x + 0.5) ** 2)));
  const leaves = Math.min(z + 0.5, Math.sqrt(radius ** 2 - (x - 0.5) ** 2), radius / Math.SQRT2);
  const from = Math.asin(enters / radius);
  const half = (Math.asin(leaves / radius) - from) / 2;
  if (!(half > 0)) return;
  const weight = window * density * radius * width;
  if (sampleQuarters && images === IMAGES) {
    queueArc(work, omega, from + half, half, weight);
    return;
  }
  const spreading = system.spreading(omega);
  for (const image of images) {
    const middle = imageAngle(image, from + half) - system.direction;
    const arc = cuts
      ? integrateCutArc(spreading, middle, half, cuts)
      : integrateArc(spreading, middle, half);
    parts[image] += weight * arc;
  }
}

function queueArc(work: Work, omega: number, middle: number, half: number, weight: number): void {
  if (2 * half > LONGEST_ARC) {
    queueArc(work, omega, middle - half / 2, half / 2, weight);
    queueArc(work, omega, middle + half / 2, half / 2, weight);
    return;
  }
  const { direction } = work.polar.system;
  const ring = RING * work.queued;
  const arc = 4 * work.queued;
  for (let node = 0; node < 3; node++) {
    const angle = middle + (node - 1) * NODE * half;
    rings[ring + node] = angle - direction;
    rings[ring + 3 + node] = Math.PI / 2 - angle - direction;
  }
  rings[ring + 6] = arcs[arc] = omega;
  rings[ring + RING - 1] = 1;
  arcs[arc + 1] = middle;
  arcs[arc + 2] = half;
  arcs[arc + 3] = weight;
  if (++work.queued === MOST_ARCS) addQueuedArcs(work);
}

/** `integrateArc` for all eight images at once, of which a sharp one goes on alone. */
function addQueuedArcs(work: Work): void {
  const { parts, polar, queued } = work;
  const { direction, spreading } = polar.system;
  polar.sampleQuarters?.(rings, 0, RING * queued, 6);
  for (let arc = 0, at = 0; arc < 4 * queued; arc += 4, at++) {
    const half = arcs[arc + 2];
    const weight = arcs[arc + 3];
    for (let image = 0; image < 8; image++, at += 3) {
      const centre = rings[at + 1];
      const mean = gaussMean(centre, rings[at] + rings[at + 2]);
      const integral = isSettled(mean, centre, half)
        ? 2 * half * mean
        : integrateArc(spreading(arcs[arc]), imageAngle(image, arcs[arc + 1]) - direction, half);
      parts[image] += weight * integral;
    }
  }
  work.queued = 0;
}

function addPiece(work: Work, from: number, to: number): void {
  const panels = Math.ceil((to - from) / (RADIAL_PANEL * from));
  const half = (to - from) / panels / 2;
  for (let panel = 0; panel < panels; panel++) {
    const middle = from + (2 * panel + 1) * half;
    addArcs(work, middle - NODE * half, (5 / 9) * half);
    addArcs(work, middle, (8 / 9) * half);
    addArcs(work, middle + NODE * half, (5 / 9) * half);
  }
}

function addCell(work: Work, breaks: Float64Array): void {
  const low = Math.max(0, work.z - 0.5) ** 2;
  const high = (work.z + 0.5) ** 2;
  const left = (work.x - 0.5) ** 2;
  const right = (work.x + 0.5) ** 2;
  let from = Math.sqrt(left + low);
  let next = 0;
  while (breaks[next] <= from) next++;
  // In the octant, the corners come in this order of radius.
  for (const square of [left + high, right + low, right + high]) {
    const corner = Math.sqrt(square);
    while (from < corner) {
      const to = breaks[next] < corner ? breaks[next++] : corner;
      addPiece(work, from, to);
      from = to;
    }
  }
  addQueuedArcs(work);
}

/**
 * Integrates over the part of cell (x, z) that lies in the octant 0 ≤ z ≤ x, and over its images.
 *
 * @param parts Is given the eight integrals.
 */
export function integrateCell(
  parts: Float64Array,
  polar: PolarDensity,
  x: number,
  z: number,
  rays: readonly Ray[],
): void {
  parts.fill(0);
  // Images that no ray crosses share their radii.
  const plain =
    rays.length === 0 ? IMAGES : IMAGES.filter((image) => !rays.some((ray) => ray.image === image));
  if (plain.length > 0)
    addCell({ polar, parts, x, z, images: plain, cuts: undefined, queued: 0 }, polar.breaks);
  if (plain === IMAGES) return;
  for (const image of IMAGES) {
    if (plain.includes(image)) continue;
    const angles = rays.filter((ray) => ray.image === image).map(({ angle }) => angle);
    const cuts = angles
      .map((angle) => imageAngle(image, angle) - polar.system.direction)
      .sort((a, b) => a - b);
    const ends = angles.flatMap((angle) => rayEnds(angle, x, z));
    addCell(
      { polar, parts, x, z, images: [image], cuts, queued: 0 },
      Float64Array.of(...polar.breaks, ...ends).sort(),
    );
  }
}

/**
 * The integral of a directional density over one square cell, in polar coordinates, so that a
 * circular band edge is followed exactly. Lengths are in cells.
 *
 * The radii are split at the cell's corners and at the density's breaks, and then into panels.
 * At each radius the circle crosses the cell in one arc. Both directions take the three-point
 * Gauss rule, and an arc is halved for as long as the spreading is sharp along it. A ray of the
 * spreading cuts the arcs, and splits the radii where it enters and leaves the cell.
 */
import { type Ray, rayEnds } from "./rays.js";
import { wrapAngle } from "./wave-system.js";

/** The density on one circle round k = 0: `density` times `spreading`. */
export interface Ring {
  readonly density: number;
  readonly spreading: (angle: number) => number;
}

export interface PolarDensity {
  /** Undefined where there is no energy. */
  readonly ringAt: (radius: number) => Ring | undefined;
  readonly windowAt: (radius: number) => number;
  /** The radii, ascending, where the density or the window has a jump or a corner. */
  readonly breaks: readonly number[];
  /** The direction in radians that the spreading is measured from. */
  readonly direction: number;
}

/** Some images of a cell, and the angles from the direction, rising, at which rays cut their arcs. */
interface Work {
  readonly x: number;
  readonly z: number;
  readonly images: readonly number[];
  readonly cuts?: readonly number[];
}

const IMAGES = [0, 1, 2, 3, 4, 5, 6, 7];

const rising = (a: number, b: number) => a - b;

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

/** The index of a cell's image, less that of k = 0, in a grid of this width. */
export function imageOffset(image: number, x: number, z: number, width: number): number {
  const along = image & 1 ? z : x;
  const across = image & 1 ? x : z;
  const offset = image & 2 ? along * width - across : across * width + along;
  return image & 4 ? -offset : offset;
}

/** ∫ D dθ over `middle` ± `half`. */
function integrateArc(spreading: Ring["spreading"], middle: number, half: number): number {
  if (2 * half <= LONGEST_ARC) {
    const centre = spreading(wrapAngle(middle));
    const sides =
      spreading(wrapAngle(middle - NODE * half)) + spreading(wrapAngle(middle + NODE * half));
    const mean = (8 * centre + 5 * sides) / 18;
    const sharp = Math.abs(mean - centre) > SHARPNESS * Math.max(mean, 0.01 / (2 * Math.PI));
    if (!sharp || 2 * half <= SHORTEST_ARC) return 2 * half * mean;
  }
  return (
    integrateArc(spreading, middle - half / 2, half / 2) +
    integrateArc(spreading, middle + half / 2, half / 2)
  );
}

/** The same, in pieces between those of the rising `cuts` that lie inside. */
function integrateCutArc(
  spreading: Ring["spreading"],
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

/**
 * Makes a function that integrates over the part of cell (x, z) that lies in the octant
 * 0 ≤ z ≤ x, and over its images. It returns the eight integrals in an array that it reuses.
 */
export function cellIntegrator(
  polar: PolarDensity,
): (x: number, z: number, rays: readonly Ray[]) => Float64Array {
  const parts = new Float64Array(8);

  const addArcs = ({ x, z, images, cuts }: Work, radius: number, width: number) => {
    const window = polar.windowAt(radius);
    const ring = window > 0 && polar.ringAt(radius);
    if (!ring) return;
    // The arc's ends, as distances along z: where it enters the cell and where it leaves.
    const enters = Math.max(z - 0.5, Math.sqrt(Math.max(0, radius ** 2 - (x + 0.5) ** 2)));
    const leaves = Math.min(z + 0.5, Math.sqrt(radius ** 2 - (x - 0.5) ** 2), radius / Math.SQRT2);
    const from = Math.asin(enters / radius);
    const half = (Math.asin(leaves / radius) - from) / 2;
    if (!(half > 0)) return;
    const weight = window * ring.density * radius * width;
    for (const image of images) {
      const middle = imageAngle(image, from + half) - polar.direction;
      const arc = cuts
        ? integrateCutArc(ring.spreading, middle, half, cuts)
        : integrateArc(ring.spreading, middle, half);
      parts[image] += weight * arc;
    }
  };

  const addPiece = (work: Work, from: number, to: number) => {
    const panels = Math.ceil((to - from) / (RADIAL_PANEL * from));
    const half = (to - from) / panels / 2;
    for (let panel = 0; panel < panels; panel++) {
      const middle = from + (2 * panel + 1) * half;
      addArcs(work, middle - NODE * half, (5 / 9) * half);
      addArcs(work, middle, (8 / 9) * half);
      addArcs(work, middle + NODE * half, (5 / 9) * half);
    }
  };

  const addCell = (work: Work, breaks: readonly number[]) => {
    const low = Math.max(0, work.z - 0.5) ** 2;
    const high = (work.z + 0.5) ** 2;
    const left = (work.x - 0.5) ** 2;
    const right = (work.x + 0.5) ** 2;
    let from = Math.sqrt(left + low);
    let next = breaks.findLastIndex((radius) => radius <= from) + 1;
    // In the octant, the corners come in this order of radius.
    for (const corner of [left + high, right + low, right + high].map(Math.sqrt)) {
      while (from < corner) {
        const to = breaks[next] < corner ? breaks[next++] : corner;
        addPiece(work, from, to);
        from = to;
      }
    }
  };

  return (x, z, rays) => {
    parts.fill(0);
    // Images that no ray crosses share their radii.
    const plain = IMAGES.filter((image) => !rays.some((ray) => ray.image === image));
    if (plain.length > 0) addCell({ x, z, images: plain }, polar.breaks);
    for (const image of IMAGES.filter((image) => !plain.includes(image))) {
      const angles = rays.filter((ray) => ray.image === image).map(({ angle }) => angle);
      const cuts = angles.map((angle) => imageAngle(image, angle) - polar.direction).sort(rising);
      const ends = angles.flatMap((angle) => rayEnds(angle, x, z));
      addCell({ x, z, images: [image], cuts }, [...polar.breaks, ...ends].sort(rising));
    }
    return parts;
  };
}

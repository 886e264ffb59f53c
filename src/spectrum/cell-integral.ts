/**
 * The integral of a directional density over one square cell, in polar coordinates, so that a
 * circular band edge is followed exactly. Lengths are in cells.
 *
 * The radii are split at the cell's corners and at the density's breaks, and then into panels.
 * At each radius the circle crosses the cell in one arc. Both directions take the three-point
 * Gauss rule, and an arc is halved for as long as the spreading is sharp along it.
 */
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

/**
 * Makes a function that integrates over the part of cell (x, z) that lies in the octant
 * 0 ≤ z ≤ x, and over its images. It returns the eight integrals in an array that it reuses.
 */
export function cellIntegrator(polar: PolarDensity): (x: number, z: number) => Float64Array {
  const parts = new Float64Array(8);

  const addArcs = (x: number, z: number, radius: number, width: number) => {
    const window = polar.windowAt(radius);
    const ring = window > 0 && polar.ringAt(radius);
    if (!ring) return;
    // The arc's ends, as distances along z: where it enters the cell and where it leaves.
    const enters = Math.max(z - 0.5, Math.sqrt(Math.max(0, radius ** 2 - (x + 0.5) ** 2)));
    const leaves = Math.min(z + 0.5, Math.sqrt(radius ** 2 - (x - 0.5) ** 2), radius / Math.SQRT2);
    const from = Math.asin(enters / radius);
    const half = (Math.asin(leaves / radius) - from) / 2;
    const weight = window * ring.density * radius * width;
    for (let image = 0; image < 8 && half > 0; image++) {
      const middle = imageAngle(image, from + half) - polar.direction;
      parts[image] += weight * integrateArc(ring.spreading, middle, half);
    }
  };

  const addPiece = (x: number, z: number, from: number, to: number) => {
    const panels = Math.ceil((to - from) / (RADIAL_PANEL * from));
    const half = (to - from) / panels / 2;
    for (let panel = 0; panel < panels; panel++) {
      const middle = from + (2 * panel + 1) * half;
      addArcs(x, z, middle - NODE * half, (5 / 9) * half);
      addArcs(x, z, middle, (8 / 9) * half);
      addArcs(x, z, middle + NODE * half, (5 / 9) * half);
    }
  };

  return (x, z) => {
    parts.fill(0);
    const low = Math.max(0, z - 0.5) ** 2;
    const high = (z + 0.5) ** 2;
    const left = (x - 0.5) ** 2;
    const right = (x + 0.5) ** 2;
    let from = Math.sqrt(left + low);
    let next = polar.breaks.findLastIndex((radius) => radius <= from) + 1;
    // In the octant, the corners come in this order of radius.
    for (const corner of [left + high, right + low, right + high].map(Math.sqrt)) {
      while (from < corner) {
        const to = polar.breaks[next] < corner ? polar.breaks[next++] : corner;
        addPiece(x, z, from, to);
        from = to;
      }
    }
    return parts;
  };
}

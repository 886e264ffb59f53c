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
import { bandReach, type Cascade, radialDensity } from "./cascade.js";
import { cellIntegrator, imageAngle, imageOffset, type Ring } from "./cell-integral.js";
import { angularFrequency, wavenumber } from "./dispersion.js";
import { rayFinder } from "./rays.js";
import { type WaveSystem, wrapAngle } from "./wave-system.js";

/** Cells whose centres are nearer than this to k = 0 are always integrated. */
const NEAR_RADIUS = 12;
/**
 * A cell is integrated when P's five-point Laplacian exceeds this share of P, and of P's mean
 * round the ring. The centre errs by a 24th of the Laplacian, so by 0.2% at most elsewhere.
 */
const ROUGHNESS = 0.048;

/** V in m² for each cell, centred, with index z·N + x. It is zero outside the band. */
export function cellVariances(cascade: Cascade): Float64Array {
  const variances = new Float64Array(cascade.size ** 2);
  if (bandReach(cascade) === 0) return variances;
  for (const system of cascade.systems) addSystem(variances, cascade, system);
  return variances;
}

function addSystem(variances: Float64Array, cascade: Cascade, system: WaveSystem): void {
  const { size, band, water } = cascade;
  const step = (2 * Math.PI) / cascade.patchSize;
  const reach = bandReach(cascade);
  const edges = windowEdges(band).map((k) => k / step);
  const [inner, , , outer] = edges;
  const knots = (system.knots ?? []).map((omega) => wavenumber(omega, water) / step);
  const breaks = [...edges, ...knots].sort((a, b) => a - b);

  const ringAt = (radius: number): Ring | undefined => {
    const omega = angularFrequency(radius * step, water);
    const density = radialDensity(radius * step, omega, system, cascade) * step * step;
    return density === 0 ? undefined : { density, spreading: system.spreading(omega) };
  };
  const windowAt = (radius: number) => powerWindow(radius * step, band);
  const centres = sampleCentres(ringAt, system.direction, reach + 1, inner - 2, outer + 2);
  const integrate = cellIntegrator({ ringAt, windowAt, breaks, direction: system.direction });
  const raysThrough = rayFinder(system);
  const origin = (size / 2) * (size + 1);

  for (let x = 1; x <= reach; x++) {
    for (let z = 0, nextBreak = 0; z <= x; z++) {
      const nearest = Math.sqrt((x - 0.5) ** 2 + Math.max(0, z - 0.5) ** 2);
      const furthest = Math.sqrt((x + 0.5) ** 2 + (z + 0.5) ** 2);
      if (furthest <= inner || nearest >= outer) continue;
      while (breaks[nextBreak] <= nearest) nextBreak++;
      const radius = Math.sqrt(x * x + z * z);
      const rays = raysThrough(x, z);
      const crossed = breaks[nextBreak] < furthest || rays.length > 0;

      if (radius < NEAR_RADIUS || crossed || isRough(centres, x, z)) {
        const parts = integrate(x, z, rays);
        for (let image = 0; image < 8; image++) {
          variances[origin + imageOffset(image, x, z, size)] += parts[image];
        }
      } else {
        // On an axis or a diagonal, two images are the same cell.
        const share = windowAt(radius) * (z === 0 || z === x ? 0.5 : 1);
        for (let image = 0; image < 8; image++) {
          const value = centres.values[centres.origin + imageOffset(image, x, z, centres.width)];
          variances[origin + imageOffset(image, x, z, size)] += share * value;
        }
      }
    }
  }
}

/** P Δk² without the window, at the cells' centres, on a square with k = 0 at `origin`. */
interface Centres {
  readonly width: number;
  readonly origin: number;
  readonly values: Float64Array;
  /** The mean of the values round each octant cell's ring, at index z·width + x. */
  readonly ringMeans: Float64Array;
}

function sampleCentres(
  ringAt: (radius: number) => Ring | undefined,
  direction: number,
  reach: number,
  inner: number,
  outer: number,
): Centres {
  const width = 2 * reach + 1;
  const origin = reach * (width + 1);
  const values = new Float64Array(width * width);
  const ringMeans = new Float64Array(width * (reach + 1));
  for (let x = 1; x <= reach; x++) {
    for (let z = 0; z <= x; z++) {
      const radius = Math.sqrt(x * x + z * z);
      const ring = radius > inner && radius < outer && ringAt(radius);
      if (!ring) continue;
      ringMeans[z * width + x] = ring.density / (2 * Math.PI);
      const angle = Math.atan2(z, x);
      for (let image = 0; image < 8; image++) {
        values[origin + imageOffset(image, x, z, width)] =
          ring.density * ring.spreading(wrapAngle(imageAngle(image, angle) - direction));
      }
    }
  }
  return { width, origin, values, ringMeans };
}

/** Whether P curves sharply at an octant cell or at any of its images. */
function isRough({ width, origin, values, ringMeans }: Centres, x: number, z: number): boolean {
  const ringMean = ringMeans[z * width + x];
  for (let image = 0; image < 8; image++) {
    const at = origin + imageOffset(image, x, z, width);
    const around = values[at - 1] + values[at + 1] + values[at - width] + values[at + width];
    if (Math.abs(around - 4 * values[at]) > ROUGHNESS * Math.max(values[at], ringMean)) return true;
  }
  return false;
}

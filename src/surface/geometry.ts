/** The summed surface on a square mesh: its vertices, and a report on its folds and its limits. */

import { parseFields } from "../config/parse-fields.js";
import { shown, whole } from "../config/quantity.js";
import { type FieldName, fieldSpectrum, packSpectra } from "../spectrum/fields.js";
import { heightSpectrum, type Modes } from "../spectrum/modes.js";
import { Ramp } from "./ground.js";
import { Moments } from "./moments.js";
import { forEachPair } from "./pairs.js";
import type { XZ } from "./point.js";
import { SurfacePoint } from "./point.js";
import { checkNames, checkPosition } from "./queries.js";
import { resampler, type Square } from "./resample.js";
import { runningCascades, runningSlots, type SeaState } from "./state.js";
import { addSwell, type SwellWave } from "./swell.js";

/** A square of water at rest. By default it is one patch of the largest cascade, cell for cell. */
export interface MeshOptions {
  /** Its middle (x, z) in m. Default (0, 0). */
  readonly center?: readonly [number, number];
  /** The distance between neighbouring vertices in m, above 0. */
  readonly spacing?: number;
  /** The cells along each side, from 1 to 2048. */
  readonly cells?: number;
}

/** What the whole sea does at a mesh's vertices, and what that mesh cannot show. */
export interface GeometryReport {
  readonly time: number;
  readonly spacing: number;
  /** The number of vertices that the next three figures are measured at. */
  readonly points: number;
  /** In m, about the still-water level. */
  readonly heightRms: number;
  readonly minimumJacobian: number;
  /** The vertices with a Jacobian of 0 or less. */
  readonly foldCount: number;
  /** The distance in m at which the longest spectral waves repeat: the largest patch. */
  readonly repeatDistance: number;
  /** Where all cascades repeat together, with patches taken to 1 µm. Null with a swell bank. */
  readonly exactRepeatDistance: number | null;
  /** The RMS height in m and the RMS slope of the waves that are too short for the spacing, in open water. */
  readonly omitted: { readonly heightRms: number; readonly slopeRms: number };
}

/** Triangles that face up, over vertices with index z·(cells + 1) + x. */
export interface SurfaceMesh {
  readonly center: readonly [number, number];
  /** x, y, z in m from `center`, so that f32 holds them however far away that is. */
  readonly positions: Float32Array;
  readonly normals: Float32Array;
  readonly indices: Uint32Array;
}

const MAX_CELLS = 2048;

/** Fields share a transform in twos. */
type Couples = readonly (readonly [FieldName, FieldName])[];
const MEASURED: Couples = [
  ["height", "dxz"],
  ["dxx", "dzz"],
];
const DRAWN: Couples = [...MEASURED, ["dx", "dz"], ["hx", "hz"]];

/** The displaced surface, without the waves that the spacing cannot resolve: they would alias. */
export function surfaceMesh(state: SeaState, origin: XZ, options: MeshOptions): SurfaceMesh {
  const { center, square } = layOut(state, origin, options);
  const { count, spacing } = square;
  const positions = new Float32Array(3 * count * count);
  const normals = new Float32Array(3 * count * count);
  const middle = (count - 1) / 2;
  visitVertices(state, square, DRAWN, Math.PI / spacing, (point, x, z) => {
    const at = 3 * (z * count + x);
    positions[at] = (x - middle) * spacing + point.dx;
    positions[at + 1] = state.level.value + point.height;
    positions[at + 2] = (z - middle) * spacing + point.dz;
    normals.set(point.normal(), at);
  });
  const indices = new Uint32Array(6 * (count - 1) ** 2);
  for (let z = 0, at = 0; z < count - 1; z++) {
    for (let near = z * count; near < (z + 1) * count - 1; near++, at += 6) {
      indices.set([near, near + count, near + 1, near + 1, near + count, near + count + 1], at);
    }
  }
  return { center, positions, normals, indices };
}

/** Measures every wave, resolved or not, at a mesh's vertices. */
export function geometryReport(state: SeaState, origin: XZ, options: MeshOptions): GeometryReport {
  const { square } = layOut(state, origin, options);
  let squares = 0;
  let minimumJacobian = Infinity;
  let foldCount = 0;
  // Over a ground the displacement itself enters the Jacobian.
  visitVertices(state, square, state.ground ? DRAWN : MEASURED, Infinity, (point) => {
    squares += point.height ** 2;
    minimumJacobian = Math.min(minimumJacobian, point.jacobian());
    if (point.jacobian() <= 0) foldCount++;
  });
  const points = square.count ** 2;
  const patches = modesOf(state).map(({ patchSize }) => patchSize);
  const omitted = unresolvedMoments(state, Math.PI / square.spacing);
  return {
    time: state.time,
    spacing: square.spacing,
    points,
    heightRms: Math.sqrt(squares / points),
    minimumJacobian,
    foldCount,
    repeatDistance: Math.max(...patches),
    exactRepeatDistance: state.swell.length > 0 ? null : commonMultiple(patches),
    omitted: {
      heightRms: Math.sqrt(omitted.heightVariance),
      slopeRms: Math.sqrt(omitted.slopeXX + omitted.slopeZZ),
    },
  };
}

function modesOf(state: SeaState): Modes[] {
  return runningSlots(state).map((cascade) => cascade.modes());
}

function layOut(state: SeaState, origin: XZ, options: MeshOptions) {
  checkNames("a mesh", options, ["center", "spacing", "cells"]);
  const largest = modesOf(state).reduce((a, b) => (b.patchSize > a.patchSize ? b : a));
  const { center = [0, 0], cells = largest.size } = options;
  const { spacing = largest.patchSize / cells } = options;
  checkPosition(center[0], center[1]);
  parseFields(whole(1, MAX_CELLS), cells, "cells");
  if (!(Number.isFinite(spacing) && spacing > 0)) {
    throw new RangeError(`spacing must be above 0 m, got ${shown(spacing)}`);
  }
  const [x, z] = [0, 1].map((axis) => origin[axis] + center[axis] - (cells * spacing) / 2);
  return { center: [center[0], center[1]] as const, square: { x, z, spacing, count: cells + 1 } };
}

/** The furthest mode of a cascade that is under a wavenumber in rad/m along both axes. */
function reachUnder({ reach, patchSize }: Modes, limit: number): number {
  return Math.max(0, Math.min(reach, Math.ceil((limit * patchSize) / (2 * Math.PI) - 1e-9) - 1));
}

function isUnder({ kx, kz }: SwellWave, limit: number): boolean {
  return Math.max(Math.abs(kx), Math.abs(kz)) < limit;
}

/** Sums some fields of the waves under a wavenumber in rad/m, at each point of a square. */
function visitVertices(
  state: SeaState,
  square: Square,
  couples: Couples,
  limit: number,
  visit: (point: SurfacePoint, x: number, z: number) => void,
): void {
  const { count, spacing } = square;
  const sums = couples.map(() => new Float64Array(2 * count * count));
  for (const { cascade, time } of runningCascades(state)) {
    const all = cascade.modes();
    const modes = { ...all, reach: reachUnder(all, limit) };
    if (modes.reach === 0) continue;
    const height = heightSpectrum(modes, time);
    const resample = resampler(modes.size, modes.patchSize, modes.reach, square);
    for (const [couple, sum] of sums.entries()) {
      const [first, second] = couples[couple].map((name) => fieldSpectrum(name, height, modes));
      const field = resample(packSpectra(first, second));
      for (let at = 0; at < sum.length; at++) sum[at] += field[at];
    }
  }
  const swell = state.swell.filter((wave) => isUnder(wave, limit));
  const point = new SurfacePoint();
  const ramp = new Ramp();
  for (let z = 0, at = 0; z < count; z++) {
    for (let x = 0; x < count; x++, at += 2) {
      point.clear();
      for (const [couple, [first, second]] of couples.entries()) {
        point[first] = sums[couple][at];
        point[second] = sums[couple][at + 1];
      }
      point.dzx = point.dxz;
      const qx = square.x + x * spacing;
      const qz = square.z + z * spacing;
      addSwell(point, swell, qx, qz, state.time);
      if (state.ground) ramp.read(state.ground, qx, qz).fade(point);
      visit(point, x, z);
    }
  }
}

function unresolvedMoments(state: SeaState, limit: number): Moments {
  const moments = new Moments().addSwell(state.swell.filter((wave) => !isUnder(wave, limit)));
  for (const modes of modesOf(state)) {
    const reach = reachUnder(modes, limit);
    forEachPair(modes, (x, z) => {
      if (Math.abs(x) > reach || z > reach) moments.addPair(modes, x, z);
    });
  }
  return moments;
}

/** The least common multiple of lengths in m, each rounded to 1 µm. */
function commonMultiple(lengths: readonly number[]): number {
  const divisor = (a: bigint, b: bigint): bigint => (b === 0n ? a : divisor(b, a % b));
  const microns = lengths.map((length) => BigInt(Math.round(length * 1e6)));
  return Number(microns.reduce((a, b) => (a * b) / divisor(a, b))) / 1e6;
}

/** What a hull needs to know of the water at its vertices, and the exact way to learn it. */
import { meanWater } from "../flow.js";
import { Ramp } from "../ground.js";
import type { XZ } from "../point.js";
import type { SurfaceQueries } from "../queries.js";
import type { SummedSurface } from "../surface.js";

/**
 * A vertex's record starts with its offset x, y, z from the body's position, in m. At these places
 * follow how far below the surface it is in m, its pressure over ρ g in m, and the flow in m/s.
 */
export const DEPTH = 3;
export const HEAD = 4;
export const FLOW = 5;
export const RECORD = 8;

export interface HullWater {
  /** In kg/m³ and m/s². */
  readonly density: number;
  readonly gravity: number;
  /**
   * Fills in the records of a body's vertices, given their offsets. They leave a wake out.
   *
   * @param position The body's, in m in the caller's frame.
   * @param rests Gets the x and z at rest of the water over each vertex, in the sea's own frame.
   */
  fill(records: Float64Array, position: Float64Array, origin: XZ, rests?: Float64Array): void;
}

const ramp = new Ramp();

/** What a wake adds to the surface's height in m, at a place at rest. */
export function wakeHeight({ wake, ground }: SummedSurface, qx: number, qz: number): number {
  return (wake?.heightAt(qx, qz) ?? 0) * (ground ? ramp.read(ground, qx, qz).value : 1);
}

/**
 * The queries' own height and flow. A vertex above the surface, or below the bed or the ground, has
 * the flow of the nearest water in its column, so that no force jumps as a body runs aground.
 */
export function wholeFlow(queries: SurfaceQueries, surface: SummedSurface): HullWater {
  const { state, level, ground } = surface;
  const [density, gravity] = [meanWater(state, "density"), meanWater(state, "gravity")];
  const fill: HullWater["fill"] = (records, position, origin, rests) => {
    for (let record = 0; record < records.length; record += RECORD) {
      const [x, y, z] = [0, 1, 2].map((axis) => position[axis] + records[record + axis]);
      const top = queries.sampleHeight(x, z);
      const bed = ground ? ramp.read(ground, x + origin[0], z + origin[1]).bed : -Infinity;
      const nearest = Math.min(top, Math.max(y, level - state.depth, bed));
      const { velocity, pressure } = queries.flow(x, nearest, z);
      records[record + DEPTH] = top - y;
      records[record + HEAD] = level - y + pressure / (density * gravity);
      records.set(velocity, record + FLOW);
      if (!rests) continue;
      const [dx, , dz] = queries.sampleDisplacement(x, z);
      const [qx, qz] = [origin[0] + x - dx, origin[1] + z - dz];
      rests.set([qx, qz], (2 * record) / RECORD);
      records[record + DEPTH] -= wakeHeight(surface, qx, qz);
    }
  };
  return { density, gravity, fill };
}

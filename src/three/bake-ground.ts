/** Lays an ocean's ground from the meshes of a scene. */
import { Box3, type Object3D } from "three/webgpu";
import * as v from "valibot";
import { sameData } from "../config/data.js";
import { type GroundConfig, groundSchema } from "../config/ground-schema.js";
import { between, fields, shown } from "../config/quantity.js";
import { type Block, FURTHEST, GroundBaker, type GroundHeights } from "../ocean/ground.js";
import { checkOcean } from "../ocean/ground-update.js";
import type { Ocean } from "../ocean/ocean.js";
import { atOnce, inSlices, pauses, type Sliced } from "../spectrum/slices.js";
import type { GroundGrid } from "../surface/ground.js";
import type { XZ } from "../surface/point.js";
import { rasterize } from "./height-raster.js";
import { parseOptions } from "./options.js";
import { type SplitPart, TriangleRuns } from "./triangle-runs.js";

/** The configuration's `ground`, in which a `center` or `size` that is left out fits the objects. */
export interface BakeGroundOptions extends Partial<GroundConfig> {
  /** The ground's y in m where there is no object. Default 100 m below `level − shoalDepth`. */
  readonly floor?: number;
}

/** In m below the depth from which waves fade, so that no tide brings the floor into play. */
const FLOOR_DEPTH = 100;
/** In m. A wall has no width, and a ground must have one. */
const LEAST_REACH = 0.001;

const optionsSchema = fields({
  ...groundSchema.entries,
  floor: v.optional(between(-FURTHEST, FURTHEST, "m")),
});

/**
 * Makes the tops of some objects the ocean's ground, a few ms at a time. It takes its turn and fails
 * as `setGround` does. The ocean keeps the objects, so `updateGround` can follow an edit of them.
 *
 * @param objects Meshes of any kind, and groups of them. Hidden descendants are left out.
 */
export async function bakeGround(
  ocean: Pick<Ocean, "getConfig" | "level" | "origin" | "setGround">,
  objects: Object3D | readonly Object3D[],
  options: BakeGroundOptions = {},
): Promise<void> {
  checkOcean(ocean);
  const roots = [objects].flat();
  const stranger = roots.findIndex((root) => root?.isObject3D !== true);
  if (stranger >= 0) {
    throw new TypeError(
      `objects must be a three.js object or an array of them, got ${shown(roots[stranger])}`,
    );
  }
  const parsed = parseOptions(optionsSchema, options, ocean.getConfig().ground);
  const { floor = ocean.level - parsed.shoalDepth - FLOOR_DEPTH, resolution, shoalDepth } = parsed;
  const runs = new TriangleRuns();
  const { center, size } = placed(options, parsed, () =>
    spansOf(atOnce(boundsOf(runs.partsOf(roots))), ocean.origin),
  );
  let fittedCorner: XZ | undefined;
  const baker = new GroundBaker(async (grid, block, afterPause) => {
    const [parts, { origin }, next] = [runs.partsOf(roots), ocean, pauses()];
    const pause = () => next()?.then(afterPause);
    await inSlices(boundsOf(parts), pause); // It refuses a bad vertex.
    // A mesh may lie below the floor, so the floor comes last.
    forRows(grid, block, (row) => row.fill(-Infinity));
    await inSlices(rasterize(parts, origin, grid, block), pause);
    forRows(grid, block, (row) => {
      for (let at = 0; at < row.length; at++) if (row[at] === -Infinity) row[at] = floor;
    });
    fittedCorner ??= grid.corner;
    if (!options.size && sameData(grid.corner, fittedCorner)) sinkRim(grid, floor);
  });
  // `setGround` takes a baker, though its public type does not say so.
  const heights = baker as unknown as GroundHeights;
  await ocean.setGround(heights, { center, size, resolution, shoalDepth });
}

function forRows(grid: GroundGrid, block: Block, use: (row: Float32Array) => void): void {
  const [left, top, right, bottom] = block;
  for (let start = top * grid.columns; start < bottom * grid.columns; start += grid.columns) {
    use(grid.heights.subarray(start + left, start + right));
  }
}

/** The edges carry on outward, so an object that was moved onto one would reach the horizon. */
function sinkRim({ heights, columns }: GroundGrid, floor: number): void {
  heights.fill(floor, 0, columns).fill(floor, -columns);
  for (let start = columns; start < heights.length; start += columns) {
    heights[start - 1] = heights[start] = floor;
  }
}

/** A box round all the parts, in the scene's frame. It throws if one could not be a ground. */
function* boundsOf(parts: readonly SplitPart[]): Sliced<Box3> {
  const [all, box] = [new Box3(), new Box3()];
  for (const { mesh, runs, matrix } of parts) {
    for (const { bounds } of runs) {
      const { min, max } = box.copy(bounds).applyMatrix4(matrix);
      const isPlaced = Number.isFinite(min.x + max.x + min.z + max.z);
      if (!(isPlaced && min.y >= -FURTHEST && max.y <= FURTHEST)) {
        throw new RangeError(
          `the vertices of ${mesh.name ? shown(mesh.name) : "a mesh"} must be finite, with y within ` +
            `±${FURTHEST} m, got (${min.toArray()}) to (${max.toArray()}). Check its geometry and matrix.`,
        );
      }
      all.union(box);
      yield;
    }
  }
  return all;
}

/** The lowest and highest x, and then z, in the sea's own frame. */
function spansOf(bounds: Box3, origin: XZ): XZ[] {
  if (bounds.isEmpty()) {
    throw new RangeError(
      "objects must hold a visible mesh with triangles, to fit the ground to. " +
        "Wait until they have loaded, or give both center and size.",
    );
  }
  return (["x", "z"] as const).map((name, axis) => [
    bounds.min[name] + origin[axis],
    bounds.max[name] + origin[axis],
  ]);
}

/**
 * The rectangle that is given, with the rest fitted. The grid's edges carry on outward, so a fitted
 * size keeps them a cell clear of the objects.
 */
function placed(given: BakeGroundOptions, parsed: GroundConfig, measure: () => XZ[]) {
  if (given.center && given.size) return parsed;
  const { resolution } = parsed;
  const spans = measure();
  const middle = (axis: number) => (spans[axis][0] + spans[axis][1]) / 2;
  const center: [number, number] = given.center ? parsed.center : [middle(0), middle(1)];
  const [width, length] = spans.map(([low, high], axis) => {
    const cells = (typeof resolution === "number" ? resolution : resolution[axis]) - 1;
    const reach = Math.max(high - center[axis], center[axis] - low, LEAST_REACH);
    return (2 * reach * cells) / Math.max(cells - 2, 0.5);
  });
  const size: GroundConfig["size"] = given.size ? parsed.size : [width, length];
  return { center, size };
}

/** Bakes a rectangle of the ground again. It is no method, so that only those who edit download it. */
import { shown } from "../config/quantity.js";
import { carrySteepest, type GroundGrid } from "../surface/ground.js";
import type { XZ } from "../surface/point.js";
import {
  type Block,
  badHeight,
  fill,
  GroundBaker,
  GroundEdit,
  type GroundHeights,
  isHeight,
  type LaidGround,
} from "./ground.js";
import type { Ocean } from "./ocean.js";

interface Vector {
  readonly x: number;
  readonly z: number;
}

/**
 * The lowest and the highest x and z, in m. Pairs [x, z] lie in the sea's own frame, as the ground
 * does. A box of vectors, such as a three.js `Box3`, lies in the scene's, which `setOrigin` moves.
 */
export type GroundRectangle =
  | { readonly min: readonly number[]; readonly max: readonly number[] }
  | { readonly min: Vector; readonly max: Vector };

/** In cells. A height this near to a rectangle or a triangle is in it: f32 places an edge no better. */
export const EDGE_TOLERANCE = 2 ** -10;

/**
 * Finds the ground's heights again within a rectangle, and keeps the rest. It takes its turn and
 * fails as `setGround` does.
 *
 * @param heights As for `setGround`, but read only within the rectangle, at any time until the
 *   promise settles. The default is the function or the objects that the ground was baked from.
 */
export async function updateGround(
  ocean: Pick<Ocean, "origin" | "setGround">,
  rectangle: GroundRectangle,
  heights?: GroundHeights,
): Promise<void> {
  checkOcean(ocean);
  const [min, max] = cornersOf(rectangle, ocean.origin);
  const edit = new GroundEdit(async (running) => {
    const old = running();
    if (!old) throw new Error("There is no ground to update. Lay one with setGround first.");
    const block = blockWithin(old.ground, min, max);
    const [left, top, right, bottom] = block;
    const source = heights ?? ownSource(old);
    if (left >= right || top >= bottom) return old;
    const ground = { ...old.ground, heights: old.ground.heights.slice() };
    const isArray = typeof source !== "function" && !(source instanceof GroundBaker);
    if (isArray) copyBlock(source, ground, block);
    else await fill(source, ground, block, running);
    carrySteepest(old.ground, ground, top, bottom);
    // Other heights were patched in, so only the grid itself now describes the ground.
    return { source: source === old.source ? old.source : ground.heights, ground };
  });
  // `setGround` takes an edit, though its public type does not say so.
  await ocean.setGround(edit as unknown as GroundHeights);
}

export function checkOcean(ocean: Pick<Ocean, "setGround">): void {
  if (typeof ocean?.setGround === "function") return;
  throw new TypeError("ocean must be one from createOcean. For a three.js mesh, pass sea.ocean.");
}

/** In the sea's own frame. */
function cornersOf(rectangle: GroundRectangle, origin: XZ): XZ[] {
  const [min, max] = (["min", "max"] as const).map((name) => {
    const corner = rectangle?.[name];
    const isPair = Array.isArray(corner);
    const given: unknown[] = isPair ? corner : [(corner as Vector)?.x, (corner as Vector)?.z];
    if (given.length !== 2 || given.some((one) => typeof one !== "number" || Number.isNaN(one))) {
      throw new TypeError(
        `rectangle.${name} must be a pair [x, z] in m, or a Box3's vector, got ${shown(corner)}`,
      );
    }
    const [x, z] = given as number[];
    return (isPair ? [x, z] : [x + origin[0], z + origin[1]]) as XZ;
  });
  // An empty Box3 runs from Infinity to −Infinity.
  if (min.some((low, axis) => low > max[axis] && low !== Infinity)) {
    throw new RangeError(
      `rectangle.min must not lie above rectangle.max, got ${shown(min)} and ${shown(max)}. ` +
        "Give the lowest x and z first.",
    );
  }
  return [min, max];
}

/** The heights that lie within a rectangle, or on its edge. */
function blockWithin({ corner, spacing, columns, rows }: GroundGrid, min: XZ, max: XZ): Block {
  const cell = (place: XZ, axis: number) => (place[axis] - corner[axis]) / spacing[axis];
  const first = (axis: number) => Math.max(0, Math.ceil(cell(min, axis) - 2 * EDGE_TOLERANCE));
  const end = (axis: number) => Math.floor(cell(max, axis) + 2 * EDGE_TOLERANCE) + 1;
  return [first(0), first(1), Math.min(columns, end(0)), Math.min(rows, end(1))];
}

function ownSource({ source }: LaidGround) {
  if (!(source instanceof Float32Array)) return source;
  throw new TypeError(
    "heights must be given, since this ground is an array or has been patched with other heights. " +
      "Call updateGround(ocean, rectangle, heights).",
  );
}

function copyBlock(source: ArrayLike<number>, grid: GroundGrid, block: Block): void {
  const { columns, rows, heights } = grid;
  if (source.length !== heights.length) {
    throw new RangeError(
      `heights must be a function (x, z) => y, or the whole grid's ${columns} × ${rows} values, ` +
        `got ${typeof source === "object" && "length" in source ? source.length : shown(source)}`,
    );
  }
  const [left, top, right, bottom] = block;
  for (let row = top; row < bottom; row++) {
    for (let at = row * columns + left; at < row * columns + right; at++) {
      if (!isHeight(source[at])) throw badHeight(`heights[${at}]`, source[at]);
      heights[at] = source[at];
    }
  }
}

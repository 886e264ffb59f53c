/** Bakes the ground's heights on the rectangle that the configuration describes. */

import { sameData } from "../config/data.js";
import type { GroundConfig } from "../config/ground-schema.js";
import { shown } from "../config/quantity.js";
import type { OceanConfig } from "../config/schema.js";
import type { Ground, GroundGrid } from "../surface/ground.js";

type HeightAt = (x: number, z: number) => number;

/** The ground's y in m: values with index z·columns + x, or a function of the sea's own x and z. */
export type GroundHeights = ArrayLike<number> | HeightAt;

/** Part of a grid: the first column and row, and the column and row after the last. */
export type Block = readonly [left: number, top: number, right: number, bottom: number];

/** What a ground is baked from. An array is one that the caller can no longer change. */
export type Heights = Float32Array | HeightAt | GroundBaker;

/** What `setGround` is given, once it is checked. */
export type GroundSource = Heights | GroundEdit;

/** Heights that are found faster all together than one by one. */
export class GroundBaker {
  /** Writes a block of the heights. It calls `afterPause` whenever it has let other work run. */
  readonly fill: (grid: GroundGrid, block: Block, afterPause: () => void) => Promise<void>;

  constructor(fill: GroundBaker["fill"]) {
    this.fill = fill;
  }
}

/** Makes a ground from the one that runs when its turn comes. */
export class GroundEdit {
  readonly apply: (running: () => LaidGround | undefined) => Promise<LaidGround>;

  constructor(apply: GroundEdit["apply"]) {
    this.apply = apply;
  }
}

/** A ground, and what it is baked from again if its rectangle changes. */
export interface LaidGround {
  readonly source: Heights;
  readonly ground: Ground;
}

type Layout = Omit<GroundGrid, "heights">;

/** A bake works for this many ms, and then lets a frame be drawn. */
const CHUNK_MS = 4;
/** It looks at the clock once in this many heights. */
const CLOCK_EVERY = 16;
/** In m. The squares of slopes between such heights stay within f32. */
export const FURTHEST = 1e6;

/** Checks and copies an array of heights. */
export function groundSource(heights: GroundHeights): GroundSource {
  const isOwn = heights instanceof GroundBaker || heights instanceof GroundEdit;
  if (isOwn || typeof heights === "function") return heights;
  if (typeof heights !== "object" || !Number.isInteger(heights.length)) {
    throw new TypeError(
      `the ground's heights must be an array, a function (x, z) => y, or null, got ${shown(heights)}`,
    );
  }
  for (let at = 0; at < heights.length; at++) {
    if (!isHeight(heights[at])) throw badHeight(`heights[${at}]`, heights[at]);
  }
  return new Float32Array(heights);
}

/**
 * The ground of a sea that is about to run. Whatever has not changed is the same object as before.
 *
 * @param given New heights, null for none, or undefined for those of the running sea.
 * @param running Gives the running sea's ground. It throws once the ocean is destroyed, which ends
 *   a bake.
 */
export async function layGround(
  { ground: settings, level }: OceanConfig,
  given: GroundSource | null | undefined,
  running: () => LaidGround | undefined,
): Promise<LaidGround | undefined> {
  if (given instanceof GroundEdit) return given.apply(running);
  const old = given === undefined ? running() : undefined;
  const source = given ?? old?.source;
  if (!settings || !source) return undefined;
  const layout = layoutOf(settings);
  const rest = { ...layout, level, shoalDepth: settings.shoalDepth };
  const holds = (part: object) => old && sameData(old.ground, { ...old.ground, ...part });
  if (holds(rest)) return old;
  const heights = old && holds(layout) ? old.ground.heights : await bake(source, layout, running);
  return { source, ground: { ...rest, heights } };
}

function layoutOf({ center, size, resolution }: GroundConfig): Layout {
  const [width, length] = typeof size === "number" ? [size, size] : size;
  const [columns, rows] = typeof resolution === "number" ? [resolution, resolution] : resolution;
  return {
    corner: [center[0] - width / 2, center[1] - length / 2],
    spacing: [width / (columns - 1), length / (rows - 1)],
    columns,
    rows,
  };
}

async function bake(source: Heights, layout: Layout, afterPause: () => void) {
  const { columns, rows } = layout;
  if (source instanceof Float32Array) {
    if (source.length === columns * rows) return source;
    throw new RangeError(
      `ground.resolution asks for ${columns} × ${rows} heights, got ${source.length}. ` +
        "Give both together, as in setGround(heights, { resolution: [columns, rows] }).",
    );
  }
  const heights = new Float32Array(columns * rows);
  await fill(source, { ...layout, heights }, [0, 0, columns, rows], afterPause);
  return heights;
}

/** Writes a block of a grid's heights, a few ms at a time. */
export async function fill(
  source: HeightAt | GroundBaker,
  grid: GroundGrid,
  block: Block,
  afterPause: () => void,
): Promise<void> {
  if (source instanceof GroundBaker) return source.fill(grid, block, afterPause);
  const { corner, spacing, columns, heights } = grid;
  const [left, top, right, bottom] = block;
  let pauseAt = Date.now() + CHUNK_MS;
  for (let row = top; row < bottom; row++) {
    for (let column = left; column < right; column++) {
      const x = corner[0] + column * spacing[0];
      const z = corner[1] + row * spacing[1];
      const height = source(x, z);
      if (!isHeight(height)) throw badHeight(`the ground's height at (${x}, ${z})`, height);
      heights[row * columns + column] = height;
      if ((column - left) % CLOCK_EVERY === 0 && Date.now() >= pauseAt) {
        await new Promise((resume) => setTimeout(resume));
        afterPause();
        pauseAt = Date.now() + CHUNK_MS;
      }
    }
  }
}

export function isHeight(value: unknown): boolean {
  return typeof value === "number" && Math.abs(value) <= FURTHEST;
}

export function badHeight(name: string, value: unknown): RangeError {
  return new RangeError(
    `${name} must be a number within ±${FURTHEST} m, got ${shown(value)}. ` +
      "Where there is no ground, give any height below level − shoalDepth.",
  );
}

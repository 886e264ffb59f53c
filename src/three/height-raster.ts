/** Raises a grid's heights to the top of some triangles, as a ray down through each would find it. */
import { Box3, Matrix4, Vector3 } from "three/webgpu";
import type { Block } from "../ocean/ground.js";
import { EDGE_TOLERANCE } from "../ocean/ground-update.js";
import type { Sliced } from "../spectrum/slices.js";
import type { GroundGrid } from "../surface/ground.js";
import type { XZ } from "../surface/point.js";
import type { SplitPart } from "./triangle-runs.js";

/** A run that spans more heights than this is drawn in bands of rows, with a pause between them. */
const BAND = 2 ** 15;

const firstFrom = (cell: number) => Math.ceil(cell - EDGE_TOLERANCE);
const endAfter = (cell: number) => Math.floor(cell + EDGE_TOLERANCE) + 1;

/**
 * A height depends on neither the block nor the order of the parts, so a grid that is drawn in
 * blocks is the same, bit for bit, as one that is drawn whole.
 *
 * @param origin Where the scene's (0, 0) lies in the grid's frame, in m.
 */
export function* rasterize(
  parts: readonly SplitPart[],
  origin: XZ,
  grid: GroundGrid,
  block: Block,
): Sliced<void> {
  const { corner, spacing } = grid;
  const sceneToCells = new Matrix4()
    .makeScale(1 / spacing[0], 1, 1 / spacing[1])
    .multiply(new Matrix4().makeTranslation(origin[0] - corner[0], 0, origin[1] - corner[1]));
  const [toCells, box] = [new Matrix4(), new Box3()];
  for (const { mesh, runs, matrix } of parts) {
    toCells.multiplyMatrices(sceneToCells, matrix);
    for (const { start, end, bounds } of runs) {
      const { min, max } = box.copy(bounds).applyMatrix4(toCells);
      const left = Math.max(block[0], firstFrom(min.x));
      const right = Math.min(block[2], endAfter(max.x));
      const bottom = Math.min(block[3], endAfter(max.z));
      if (left >= right) continue;
      const rows = Math.ceil(BAND / (right - left));
      for (let top = Math.max(block[1], firstFrom(min.z)); top < bottom; top += rows) {
        const band: Block = [left, top, right, Math.min(bottom, top + rows)];
        drawRun(mesh, start, end, toCells, grid, band);
        yield;
      }
    }
  }
}

const corners = [new Vector3(), new Vector3(), new Vector3()] as const;

function drawRun(
  { geometry: { index, attributes } }: SplitPart["mesh"],
  start: number,
  end: number,
  toCells: Matrix4,
  grid: GroundGrid,
  block: Block,
): void {
  for (let first = start; first < end; first += 3) {
    for (let corner = 0; corner < 3; corner++) {
      const at = index ? index.array[first + corner] : first + corner;
      corners[corner].fromBufferAttribute(attributes.position, at).applyMatrix4(toCells);
    }
    drawTriangle(corners[0], corners[1], corners[2], grid, block);
  }
}

/** The corners' x and z are in cells. Either side of it counts. */
function drawTriangle(a: Vector3, b: Vector3, c: Vector3, grid: GroundGrid, block: Block): void {
  const left = Math.max(block[0], firstFrom(Math.min(a.x, b.x, c.x)));
  const right = Math.min(block[2], endAfter(Math.max(a.x, b.x, c.x)));
  const top = Math.max(block[1], firstFrom(Math.min(a.z, b.z, c.z)));
  const bottom = Math.min(block[3], endAfter(Math.max(a.z, b.z, c.z)));
  if (left >= right || top >= bottom) return;
  const bx = b.x - a.x;
  const bz = b.z - a.z;
  const cx = c.x - a.x;
  const cz = c.z - a.z;
  const area = bx * cz - bz * cx;
  if (area === 0) return;
  // A corner's weight falls by the opposite edge's length over `area` for each cell beyond that edge.
  const slack = -EDGE_TOLERANCE / Math.abs(area);
  const leastA = slack * Math.max(Math.abs(bx - cx), Math.abs(bz - cz));
  const leastB = slack * Math.max(Math.abs(cx), Math.abs(cz));
  const leastC = slack * Math.max(Math.abs(bx), Math.abs(bz));
  // Just beyond the edge of a wall, its plane is far above its top.
  const highest = Math.max(a.y, b.y, c.y);
  const lowest = Math.min(a.y, b.y, c.y);
  const { heights, columns } = grid;
  for (let row = top; row < bottom; row++) {
    for (let column = left; column < right; column++) {
      const ofB = ((column - a.x) * cz - (row - a.z) * cx) / area;
      const ofC = ((row - a.z) * bx - (column - a.x) * bz) / area;
      if (ofB < leastB || ofC < leastC || 1 - ofB - ofC < leastA) continue;
      const y = Math.max(lowest, Math.min(highest, a.y + ofB * (b.y - a.y) + ofC * (c.y - a.y)));
      if (y > heights[row * columns + column]) heights[row * columns + column] = y;
    }
  }
}

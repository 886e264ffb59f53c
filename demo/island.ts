/** The island's mesh, with a chart on it: depth bands, and the waves at a hand-off boundary. */
import type { Ground } from "spectral-ocean";
import { type CellColor, CellOverlay, type OceanMesh } from "spectral-ocean/three";
import { CanvasTexture } from "three/webgpu";
import { groundMesh, island } from "./terrain.js";

const CELLS = 80;
/** In m. */
const CELL_SIZE = 5;

/** Each band's greatest depth, as a share of `shoalDepth`, and its colour. */
const DEPTH_BANDS: readonly (readonly [number, CellColor])[] = [
  [0, [0, 0, 0, 0]],
  [0.25, [1, 0.85, 0.2, 0.7]],
  [0.5, [0.35, 0.85, 0.3, 0.7]],
  [0.75, [0.1, 0.7, 0.85, 0.7]],
  [Infinity, [0.15, 0.3, 0.9, 0.7]],
];

/** The seconds of sea between readings of the boundary. */
const READING_STEP = 0.1;

type Cell = readonly [column: number, row: number];

function roundedSquare(): CanvasTexture {
  const canvas = Object.assign(document.createElement("canvas"), { width: 64, height: 64 });
  const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
  pen.fillStyle = "white";
  pen.roundRect(4, 4, 56, 56, 10);
  pen.fill();
  return new CanvasTexture(canvas);
}

const centre = (index: number) => (index + 0.5 - CELLS / 2) * CELL_SIZE;

export class Island {
  readonly ground: Ground;
  readonly mesh: ReturnType<typeof groundMesh>;
  readonly #ocean: OceanMesh["ocean"];
  readonly #sprite = roundedSquare();
  readonly #overlay: CellOverlay;
  /** The first cells at which waves are whole. A coastal model would take over there. */
  readonly #boundary: Cell[] = [];
  readonly #handOff: ReturnType<OceanMesh["ocean"]["handOff"]> | undefined;
  #shown = true;
  #readAt = Number.NaN;

  constructor(sea: OceanMesh, ground: Ground) {
    const corner = (-CELLS / 2) * CELL_SIZE;
    this.ground = ground;
    this.#ocean = sea.ocean;
    this.#overlay = new CellOverlay({
      columns: CELLS,
      rows: CELLS,
      cellSize: CELL_SIZE,
      origin: [corner, corner],
      sprite: this.#sprite,
    });
    this.mesh = groundMesh(sea, this.#overlay);

    const depth = (column: number, row: number) =>
      (ground.level - island(centre(column), centre(row))) / ground.shoalDepth;
    const [points, normals]: number[][] = [[], []];
    for (let row = 0; row < CELLS; row++) {
      for (let column = 0; column < CELLS; column++) {
        const here = depth(column, row);
        const [west, east] = [depth(column - 1, row), depth(column + 1, row)];
        const [north, south] = [depth(column, row - 1), depth(column, row + 1)];
        const band = DEPTH_BANDS.find(([most]) => here <= most);
        if (band && here < 1) this.#overlay.paint(column, row, band[1]);
        else if (Math.min(west, east, north, south) < 1) {
          this.#boundary.push([column, row]);
          points.push(centre(column), centre(row));
          normals.push(west - east, north - south); // Up the slope.
        }
      }
    }
    this.#handOff = points.length
      ? sea.ocean.handOff({ points, normals, modes: 256, depth: ground.shoalDepth })
      : undefined;
  }

  /** Shows or hides the chart. The boundary is white, and darkens where a trough comes in. */
  chart(shown: boolean): void {
    if (shown !== this.#shown) this.#overlay[shown ? "pop" : "push"]();
    this.#shown = shown;
    const { time, report } = this.#ocean;
    if (!shown || !this.#handOff || Math.abs(time - this.#readAt) < READING_STEP) return;
    this.#readAt = time;
    const { incoming } = this.#handOff.read();
    for (const [at, cell] of this.#boundary.entries()) {
      const trough = Math.min(1, Math.max(0, -incoming[at] / (report.hs.represented / 4) || 0));
      this.#overlay.paint(...cell, [1, 1, 1, 1]);
      this.#overlay.blend(...cell, [0, 0, 0, trough]);
    }
  }

  dispose(): void {
    const { mesh } = this;
    mesh.removeFromParent();
    for (const part of [mesh.geometry, mesh.material, this.#overlay, this.#sprite]) part.dispose();
  }
}

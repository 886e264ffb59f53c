/** A grid of coloured cells that a ground material lays over its own colour. */
import { all, floor, fract, ivec2, mix, positionWorld, texture, uniform, vec2 } from "three/tsl";
import {
  DataTexture,
  LinearFilter,
  type Node,
  SRGBColorSpace,
  type Texture,
  Vector2,
} from "three/webgpu";
import * as v from "valibot";
import { parseFields } from "../config/parse-fields.js";
import {
  between,
  fields,
  finite,
  must,
  positive,
  shown,
  tuple,
  whole,
} from "../config/quantity.js";
import { checkPosition } from "../surface/queries.js";
import { parseOptions } from "./options.js";

/** Red, green and blue in sRGB, and opacity, each from 0 to 1. They are kept to 8 bits. */
export type CellColor = readonly [number, number, number, number];

export interface CellOverlayOptions {
  /** The cells along x and along z, each from 1 to 4096. */
  readonly columns: number;
  readonly rows: number;
  /** A cell's side in m. Default 1. */
  readonly cellSize?: number;
  /** The world x and z of cell (0, 0)'s lowest corner, in m. Default (0, 0). */
  readonly origin?: readonly [number, number];
  /** A picture that each cell's colour tints, with u along x and v along z. It stays yours. */
  readonly sprite?: Texture | null;
}

/** Pixels of four bytes in sRGB, row by row, as an `ImageData` has them. */
interface Pixels {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8Array | Uint8ClampedArray;
}

/** A rectangle of cells. It may reach beyond the grid. */
interface Cells {
  /** Its lowest cell. Default (0, 0). */
  readonly column?: number;
  readonly row?: number;
  /** Default: as many as the image has pixels. */
  readonly columns?: number;
  readonly rows?: number;
}

const optionsSchema = fields({
  columns: whole(1, 4096),
  rows: whole(1, 4096),
  cellSize: v.optional(positive(1e6, "m"), 1),
  origin: v.optional(tuple([finite("m"), finite("m")], "a pair [x, z] in m"), [0, 0]),
  sprite: v.nullish(v.custom<Texture>((value) => (value as Texture)?.isTexture, must("a texture"))),
});
const channel = between(0, 1);
const colorSchema = fields({
  color: tuple([channel, channel, channel, channel], "[r, g, b, a], each from 0 to 1"),
});

const FAR = 2 ** 20;
/** The tag holds for a subclass, such as Node's `Buffer`, and for an array from another frame. */
const isBytes = (value: unknown) =>
  ArrayBuffer.isView(value) &&
  /^Uint8(Clamped)?Array$/.test((value as Uint8Array)[Symbol.toStringTag]);
const pixelsSchema = fields({
  width: whole(1, FAR),
  height: whole(1, FAR),
  data: v.custom<Pixels["data"]>(isBytes, must("bytes, as getImageData gives them")),
});
const cellsSchema = fields({
  column: v.optional(whole(-FAR, FAR), 0),
  row: v.optional(whole(-FAR, FAR), 0),
  columns: whole(1, FAR),
  rows: whole(1, FAR),
});

/** The sprite of an overlay that has none. */
function whiteSprite(): DataTexture {
  const white = new DataTexture(new Uint8Array(4).fill(255), 1, 1);
  return Object.assign(white, {
    minFilter: LinearFilter,
    magFilter: LinearFilter,
    needsUpdate: true,
  });
}

export class CellOverlay {
  readonly columns: number;
  readonly rows: number;
  readonly cellSize: number;
  readonly #origin = uniform(new Vector2());
  readonly #white = whiteSprite();
  /** Merged, it would share its binding with any other use of the same texture. */
  readonly #sprite = Object.assign(texture(this.#white), { mergeable: false });
  readonly #cells: Uint8ClampedArray;
  readonly #texture: DataTexture;
  readonly #saved: Uint8ClampedArray[] = [];

  constructor(options: CellOverlayOptions) {
    const { columns, rows, cellSize, origin, sprite } = parseOptions(optionsSchema, options);
    this.columns = columns;
    this.rows = rows;
    this.cellSize = cellSize;
    this.origin = origin;
    this.sprite = sprite;
    this.#cells = new Uint8ClampedArray(4 * columns * rows);
    this.#texture = new DataTexture(new Uint8Array(this.#cells.buffer), columns, rows);
    this.#texture.colorSpace = SRGBColorSpace;
    this.#texture.needsUpdate = true;
  }

  /** The world x and z of the lowest corner, in m. Set it to move the grid with its ground. */
  get origin(): readonly [number, number] {
    return Object.freeze(this.#origin.value.toArray());
  }

  set origin(origin: readonly [number, number]) {
    this.#origin.value.fromArray(parseFields(optionsSchema.entries.origin, origin, "origin"));
  }

  /**
   * The picture that each cell's colour tints, if there is one. A new one shows at the next frame.
   * As with any map, one of another type or filter also needs `material.needsUpdate`.
   */
  get sprite(): Texture | undefined {
    return this.#sprite.value === this.#white ? undefined : this.#sprite.value;
  }

  set sprite(sprite: Texture | null | undefined) {
    this.#sprite.value = parseFields(optionsSchema.entries.sprite, sprite, "sprite") ?? this.#white;
  }

  /** The column and row that hold a world position in m, or undefined outside the grid. */
  cellAt(x: number, z: number): [number, number] | undefined {
    checkPosition(x, z);
    const column = Math.floor((x - this.origin[0]) / this.cellSize);
    const row = Math.floor((z - this.origin[1]) / this.cellSize);
    return this.#holds(column, row) ? [column, row] : undefined;
  }

  read(column: number, row: number): CellColor {
    const at = this.#offset(column, row);
    const [r, g, b, a] = this.#cells.subarray(at, at + 4);
    return [r / 255, g / 255, b / 255, a / 255];
  }

  /** Replaces a cell's colour. */
  paint(column: number, row: number, color: CellColor): void {
    const bytes = parseFields(colorSchema, { color }).color.map((value) => 255 * value);
    this.#cells.set(bytes, this.#offset(column, row));
    this.#texture.needsUpdate = true;
  }

  /**
   * Replaces the colours of a rectangle of cells with an image's, each by the pixel at its middle.
   * The image's x runs along the columns, and its rows follow the grid's.
   *
   * @param cells Without it, the image is stretched over the whole grid.
   */
  paintImage(image: Pixels, cells: Cells = { columns: this.columns, rows: this.rows }): void {
    // An `ImageData` is no plain object.
    const given = { data: image?.data, width: image?.width, height: image?.height };
    const { width, height, data } = parseFields(pixelsSchema, given, "image");
    if (data.length !== 4 * width * height) {
      throw new RangeError(
        `image.data must hold 4 bytes for each of ${width} × ${height} pixels, got ${data.length}`,
      );
    }
    const own = { columns: width, rows: height };
    const { column, row, columns, rows } = parseOptions(cellsSchema, cells, own);
    const lastColumn = Math.min(this.columns, column + columns);
    for (let z = Math.max(0, row); z < Math.min(this.rows, row + rows); z++) {
      const line = width * Math.floor(((z - row + 0.5) * height) / rows);
      for (let x = Math.max(0, column); x < lastColumn; x++) {
        const from = 4 * (line + Math.floor(((x - column + 0.5) * width) / columns));
        const to = 4 * (z * this.columns + x);
        for (let channel = 0; channel < 4; channel++)
          this.#cells[to + channel] = data[from + channel];
      }
    }
    this.#texture.needsUpdate = true;
  }

  /** Lays a colour over a cell's own, by Porter and Duff's "over" in sRGB, as a canvas does. */
  blend(column: number, row: number, color: CellColor): void {
    const top = parseFields(colorSchema, { color }).color;
    const below = this.read(column, row);
    const opacity = top[3] + below[3] * (1 - top[3]);
    if (opacity === 0) return;
    const mixed = (at: number) => below[at] + (top[at] - below[at]) * (top[3] / opacity);
    this.paint(column, row, [mixed(0), mixed(1), mixed(2), opacity]);
  }

  /** Makes one cell transparent, or all of them. */
  clear(...cell: [] | [column: number, row: number]): void {
    const at = cell.length === 0 ? undefined : this.#offset(...cell);
    this.#cells.fill(0, at, at === undefined ? undefined : at + 4);
    this.#texture.needsUpdate = true;
  }

  /** Saves every cell and clears them, as for a preview. */
  push(): void {
    this.#saved.push(this.#cells.slice());
    this.clear();
  }

  /** Brings back the cells of the last `push`. */
  pop(): void {
    const saved = this.#saved.pop();
    if (!saved) throw new Error("pop has no push to undo");
    this.#cells.set(saved);
    this.#texture.needsUpdate = true;
  }

  /** A ground colour with the cells laid over it, in linear light: for a material's `colorNode`. */
  over(ground: Node<"vec3">): Node<"vec3"> {
    if (ground?.isNode !== true) {
      throw new TypeError(
        'ground must be a colour node, such as materialColor or color("#bfaf90") from "three/tsl".',
      );
    }
    const place = positionWorld.xz.sub(this.#origin).div(this.cellSize);
    const cell = floor(place);
    const inside = all(cell.equal(cell.clamp(0, vec2(this.columns - 1, this.rows - 1))));
    // `fract` jumps at a cell's edge, so the sprite's mip is chosen from the smooth coordinate.
    const sprite = this.#sprite.sample(fract(place)).grad(place.dFdx(), place.dFdy());
    const tinted = texture(this.#texture).load(ivec2(cell)).mul(sprite);
    return mix(ground, tinted.rgb, inside.select(tinted.a, 0));
  }

  /** Frees the cells' texture. */
  dispose(): void {
    this.#texture.dispose();
    this.#white.dispose();
  }

  #holds(column: number, row: number): boolean {
    const within = (index: number, count: number) =>
      Number.isInteger(index) && index >= 0 && index < count;
    return within(column, this.columns) && within(row, this.rows);
  }

  #offset(column: number, row: number): number {
    if (this.#holds(column, row)) return 4 * (row * this.columns + column);
    throw new RangeError(
      `a cell must be whole numbers from (0, 0) to (${this.columns - 1}, ${this.rows - 1}), got (${shown(column)}, ${shown(row)})`,
    );
  }
}

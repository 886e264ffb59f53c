/** What bodies and splashes do to a wake in one step, gathered cell by cell. */
import type { XZ } from "../surface/point.js";
import type { WakeStep } from "./step.js";

/** A row's flags. */
const [WRITTEN, WAS_WRITTEN] = [1, 2];

export class Sources {
  readonly cells: WakeStep["sources"];
  readonly #size: number;
  readonly #rows: Uint8Array;
  #first: XZ = [0, 0];

  constructor(size: number) {
    this.cells = new Float32Array(2 * size * size);
    this.#size = size;
    this.#rows = new Uint8Array(size);
  }

  /** Starts a step with no sources, in the window that begins at this cell of the lattice. */
  begin(first: XZ): void {
    const width = 2 * this.#size;
    this.#first = first;
    for (let row = 0; row < this.#size; row++) {
      this.#rows[row] = this.#rows[row] & WRITTEN ? WAS_WRITTEN : 0;
      if (this.#rows[row]) this.cells.fill(0, row * width, (row + 1) * width);
    }
  }

  /** Adds a change of pressure head in m, and foam, at a cell of the lattice that is in the window. */
  add(i: number, j: number, pressure: number, foam: number): void {
    const size = this.#size;
    const x = i - this.#first[0];
    const z = j - this.#first[1];
    if (x < 0 || x >= size || z < 0 || z >= size) return;
    const row = j & (size - 1);
    const at = 2 * (row * size + (i & (size - 1)));
    this.#rows[row] |= WRITTEN;
    this.cells[at] += pressure;
    this.cells[at + 1] += foam;
  }

  /** Adds what `shape` gives for each squared distance, in cells, up to `reach` cells from a place. */
  addRound(
    [u, v]: XZ,
    reach: number,
    shape: (square: number) => readonly [pressure: number, foam: number],
  ): void {
    const span = (middle: number, first: number) => [
      Math.max(first, Math.ceil(middle - reach)),
      Math.min(first + this.#size - 1, Math.floor(middle + reach)),
    ];
    const [left, right] = span(u, this.#first[0]);
    const [top, bottom] = span(v, this.#first[1]);
    for (let row = 0; row <= bottom - top; row++) {
      for (let column = 0; column <= right - left; column++) {
        const [i, j] = [left + column, top + row];
        this.add(i, j, ...shape((i - u) ** 2 + (j - v) ** 2));
      }
    }
  }

  changed(): WakeStep["changed"] {
    const runs: [number, number][] = [];
    for (let row = 0; row < this.#size; row++) {
      if (!this.#rows[row]) continue;
      const last = runs.at(-1);
      if (last?.[1] === row) last[1]++;
      else runs.push([row, row + 1]);
    }
    return runs;
  }
}

/** In cells. A narrower crater would have much of its energy in waves that the cells cannot hold. */
const NARROWEST = 1.5;
/** In radii. Beyond this a crater is under 2e-6 of its depth. */
const CRATER_REACH = 4;

/**
 * A crater −depth · (1 − r²/R²) · exp(−r²/R²), whose rim holds the water that it lacks. One that is
 * too narrow for the cells is widened, and keeps its energy.
 *
 * @param place In cells of the lattice, as `radius` is.
 * @param depth In m.
 * @param foam At its middle.
 */
export function addSplash(
  sources: Sources,
  place: XZ,
  { radius, depth, foam }: Readonly<Record<"radius" | "depth" | "foam", number>>,
): void {
  const wide = Math.max(radius, NARROWEST);
  const share = radius / wide;
  sources.addRound(place, CRATER_REACH * wide, (square) => {
    const out = square / wide ** 2;
    const bell = share * Math.exp(-out);
    return [depth * (out - 1) * bell, foam * bell];
  });
}

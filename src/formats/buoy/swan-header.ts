/** The header of a SWAN spectrum file, and the cursor that reads on from it. */
import { shown } from "../../config/quantity.js";
import { travelAngle } from "../../spectrum/statistics.js";
import { wrapAngle } from "../../spectrum/wave-system.js";
import { type Line, linesOf } from "./lines.js";
import type { BuoyFile } from "./record.js";

/** Steps through a file's lines, past its comments. */
export class Cursor {
  private readonly lines: Generator<Line, undefined>;
  /** The line that was taken last. */
  line!: Line;
  /** The line that comes next. */
  ahead?: Line;

  constructor(file: BuoyFile) {
    this.lines = linesOf(file);
    this.advance();
  }

  private advance(): void {
    do this.ahead = this.lines.next().value;
    while (/^[$!]/.test(this.ahead?.words[0] ?? ""));
  }

  /** Takes a line, and returns its first word. The rest is often a remark. */
  word(what: string): string {
    if (!this.ahead) throw this.line.fault(`the file is cut off here, before ${what}`);
    this.line = this.ahead;
    this.advance();
    return this.line.words[0].toUpperCase();
  }

  /** Takes a line if it starts with this keyword. */
  skip(keyword: string): boolean {
    return this.ahead?.words[0].toUpperCase() === keyword && Boolean(this.word(keyword));
  }

  /** Takes a line that must start with one of the keywords. */
  keyword(...keywords: string[]): string {
    const what = keywords.join(" or ");
    const word = this.word(what);
    if (!keywords.includes(word)) throw this.line.fault(`expected ${what}, got ${shown(word)}`);
    return word;
  }

  number(what: string): number {
    const word = this.word(what);
    return this.line.numberIn(word, what);
  }

  /** A count, and then that many lines, each read by `read`. */
  list<T>(what: string, read: () => T): T[] {
    const count = this.number(`the number of ${what}`);
    if (!Number.isInteger(count) || count < 1) {
      throw this.line.fault(`the number of ${what} must be a whole number above 0, got ${count}`);
    }
    const entries: T[] = [];
    while (entries.length < count) entries.push(read());
    return entries;
  }

  /** A row of a table, which may run over several lines. */
  row(length: number): number[] {
    const values: number[] = [];
    while (values.length < length) {
      this.word("the end of a spectrum");
      for (const word of this.line.words) values.push(this.line.numberIn(word));
    }
    if (values.length > length) {
      throw this.line.fault(
        `expected a row of ${length} values, but it ends after ${values.length}`,
      );
    }
    return values;
  }
}

/** A column of the tables, and the value that stands in it for none. */
export interface Column {
  readonly name: string;
  readonly exception: number;
}

export interface SwanHeader {
  readonly timed: boolean;
  readonly locations: number;
  /** In Hz. */
  readonly frequency: readonly number[];
  /** Of a two-dimensional file: its directions of travel in radians, rising or falling. */
  readonly angles?: readonly number[];
  readonly columns: readonly Column[];
}

/** From SWAN's degrees to a direction of travel. Cartesian ones turn from east toward north. */
export function swanAngle(convention: string, degrees: number): number {
  return travelAngle(convention === "CDIR" ? 270 - degrees : degrees);
}

function readAngles(cursor: Cursor): number[] | undefined {
  const convention = ["NDIR", "CDIR"].find((keyword) => cursor.skip(keyword));
  if (!convention) return undefined;
  const angles = cursor.list("directions", () =>
    swanAngle(convention, cursor.number("a direction")),
  );
  const steps = angles.slice(1).map((angle, at) => wrapAngle(angle - angles[at]));
  const span = Math.abs(steps.reduce((sum, step) => sum + step, 0));
  const oneWay = steps.every((step) => step * steps[0] > 0);
  if (steps.length === 0 || !oneWay || span > 2 * Math.PI - 1e-6) {
    throw cursor.line.fault("there must be 2 or more directions, in order, and none twice");
  }
  angles[0] = wrapAngle(angles[0]);
  for (const [at, step] of steps.entries()) angles[at + 1] = angles[at] + step;
  return angles;
}

function readColumns(cursor: Cursor, twoDimensional: boolean): Column[] {
  const density = ["VADENS", "ENDENS"];
  const spread = ["DSPRDEGR", "DSPRD", "DEGR", "DSPR", "DSPRP", "POWER"];
  const names = twoDimensional ? [density] : [density, ["NDIR", "CDIR"], spread];
  cursor.keyword("QUANT");
  return cursor.list("quantities", () => {
    const allowed = names.shift();
    if (!allowed) throw cursor.line.fault("there are more quantities than a spectrum has");
    const name = cursor.keyword(...allowed);
    cursor.word("a unit");
    return { name, exception: cursor.number("an exception value") };
  });
}

export function readSwanHeader(cursor: Cursor): SwanHeader {
  cursor.keyword("SWAN");
  const timed = cursor.skip("TIME");
  if (timed && cursor.number("the time coding option") !== 1) {
    throw cursor.line.fault("only time coding option 1, as in 20161011.000000, can be read");
  }
  cursor.keyword("LOCATIONS", "LONLAT");
  const locations = cursor.list("locations", () => cursor.number("a location")).length;
  cursor.keyword("AFREQ", "RFREQ");
  const frequency = cursor.list("frequencies", () => cursor.number("a frequency"));
  cursor.line.checkFrequencies(frequency);
  const angles = readAngles(cursor);
  return { timed, locations, frequency, angles, columns: readColumns(cursor, Boolean(angles)) };
}

/**
 * One station's NDBC files, joined by time. NDBC gives the directional moments in polar form,
 * as bearings that the waves come from:
 *
 *     c1 = r1 e^(i alpha1)        c2 = r2 e^(2i alpha2)
 */
import { travelAngle } from "../../spectrum/statistics.js";
import { faultAt } from "./lines.js";
import { baseName, type NdbcFile, type Quantity, type Row, readNdbcFile } from "./ndbc-file.js";
import type { BuoyFile, BuoyRecord } from "./record.js";

const FILE_NAMES: Record<Quantity, string> = {
  density: "density (.data_spec, or w in the name)",
  alpha1: "alpha1 (.swdir, or d in the name)",
  alpha2: "alpha2 (.swdir2, or i in the name)",
  r1: "r1 (.swr1, or j in the name)",
  r2: "r2 (.swr2, or k in the name)",
};

/** The quantities without which each is of no use. */
const NEEDS: Record<Quantity, readonly Quantity[]> = {
  density: [],
  alpha1: ["density", "r1"],
  r1: ["density", "alpha1"],
  alpha2: ["density", "r2", "alpha1"],
  r2: ["density", "alpha2", "alpha1"],
};

function checkSet(files: readonly NdbcFile[]): void {
  const station = ({ name }: NdbcFile) =>
    /^([a-z\d]{4}\d)([wdijk]b?\d{4}|\.(data_spec|sw))/.exec(baseName(name))?.[1];
  const named = files.filter(station);
  const stranger = named.find((file) => station(file) !== station(named[0]));
  if (stranger) {
    throw new Error(`${named[0].name} and ${stranger.name} are of different stations: give one`);
  }
  for (const { name, quantity, rows } of files) {
    if (rows.length === 0) throw faultAt(name, 1, "the header is followed by no record");
    const lacking = NEEDS[quantity].find((need) => !files.some((file) => file.quantity === need));
    if (lacking) {
      throw new Error(`${name} holds ${quantity}, which needs the file of ${FILE_NAMES[lacking]}`);
    }
  }
}

/** Finds a quantity's values at a density row's time. */
function finder(files: readonly NdbcFile[], quantity: Quantity) {
  const byTime = new Map<string, readonly [string, Row]>();
  for (const { name, rows } of files.filter((file) => file.quantity === quantity)) {
    for (const row of rows) if (!byTime.has(row.time)) byTime.set(row.time, [name, row]);
  }
  return ({ time, frequency }: Row): readonly number[] | undefined => {
    const found = byTime.get(time);
    if (!found) return undefined;
    const [name, row] = found;
    // Realtime files round their frequencies to three decimals.
    const near = (value: number, at: number) => Math.abs(value - frequency[at]) < 6e-4;
    if (row.frequency.length === frequency.length && row.frequency.every(near)) return row.values;
    throw faultAt(name, row.line, "its frequencies are not those of the density file");
  };
}

/** The real and imaginary parts of r e^(i n θ), NaN where unmeasured; nothing if all are. */
function moment(order: number, alpha?: readonly number[], r?: readonly number[]) {
  if (!alpha || !r || alpha.every((value, at) => Number.isNaN(value + r[at]))) return undefined;
  const part = (wave: (angle: number) => number) =>
    alpha.map((bearing, at) => r[at] * wave(order * travelAngle(bearing)));
  return [part(Math.cos), part(Math.sin)];
}

/** A frequency without c1 favours no direction. One without c2 takes c1², which adds no detail. */
function directions(first?: number[][], second?: number[][]): Partial<BuoyRecord> {
  if (!first) return {};
  const [a1, b1] = first.map((part) => part.map((value) => value || 0));
  if (!second) return { a1, b1 };
  const a2 = second[0].map((value, at) =>
    Number.isNaN(value) ? a1[at] ** 2 - b1[at] ** 2 : value,
  );
  const b2 = second[1].map((value, at) => (Number.isNaN(value) ? 2 * a1[at] * b1[at] : value));
  return { a1, b1, a2, b2 };
}

/**
 * A record for each row of density, in its file's order. Several files of density follow each
 * other by date, and a time that two of them share is taken from the earlier.
 */
export function readNdbc(sources: readonly BuoyFile[]): BuoyRecord[] {
  const files = sources.map(readNdbcFile);
  checkSet(files);
  const order = ({ rows, name }: NdbcFile) => `${rows[0].time} ${name}`;
  files.sort((a, b) => (order(a) < order(b) ? -1 : 1));
  const [alpha1, alpha2, r1, r2] = (["alpha1", "alpha2", "r1", "r2"] as const).map((quantity) =>
    finder(files, quantity),
  );
  const recordOf = (row: Row): BuoyRecord => {
    const { time, frequency, values } = row;
    if (values.some(Number.isNaN)) return { time, frequency, density: null };
    const measured = directions(moment(1, alpha1(row), r1(row)), moment(2, alpha2(row), r2(row)));
    return { time, frequency, density: values, ...measured };
  };

  const taken = new Set<string>();
  return files.flatMap(({ quantity, rows }) => {
    const fresh = quantity === "density" ? rows.filter(({ time }) => !taken.has(time)) : [];
    for (const { time } of fresh) taken.add(time);
    return fresh.map(recordOf);
  });
}

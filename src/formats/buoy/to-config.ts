/** From a record to a configuration: its spectrum as a table, on cascades that hold it. */
import { MAX_CASCADES, type OceanConfig, type OceanConfigInput } from "../../config/schema.js";
import type { WaveInput } from "../../config/wave-schema.js";
import { wavenumber } from "../../spectrum/dispersion.js";
import { binWidths, padded, peakIndex, type SpectrumTable } from "../../spectrum/spectra/table.js";
import type { BuoyRecord } from "./record.js";

/** The share of the variance that may lie below the cascades, and again above them. */
const LEFT_OUT = 0.002;
/** The largest patch holds at least this many peak wavelengths, so that the peak is resolved. */
const PEAK_WAVES = 16;
/** A band ends this share of a grid's cells from k = 0, which is inside the default guard band. */
const REACH = 0.4;
/** Each patch is this many times the next. It is no simple ratio, so their repeats never meet. */
const RATIO = 5.77;

const rounded = (value: number) => Number(value.toPrecision(3));

function waveOf(record: BuoyRecord, density: number[]): WaveInput {
  const { a1, b1, a2, b2, angles, distribution } = record;
  const table = { spectrum: "table" as const, frequency: [...record.frequency], density };
  // A model's ringing can go negative. Cutting that off would turn the mean direction, so such a
  // record is given by its moments, which keep it.
  if (angles && distribution?.every((row) => row.every((value) => value >= 0))) {
    const rows = distribution.map((row) => [...row]);
    return { ...table, spreading: "table", angles: [...angles], distribution: rows };
  }
  if (!a1 || !b1) return table;
  const withinUnit = (part: readonly number[]) =>
    part.map((value, at) => value / Math.max(1, Math.hypot(a1[at], b1[at])));
  const second = a2 && b2 && { a2: [...a2], b2: [...b2] };
  return { ...table, spreading: "moments", a1: withinUnit(a1), b1: withinUnit(b1), ...second };
}

/** The frequencies in Hz between which all but `LEFT_OUT` at either end lies. */
function occupiedRange({ frequency, density }: SpectrumTable): [number, number] {
  let total = 0;
  const running = binWidths(frequency).map((width, at) => {
    total += width * density[at];
    return total;
  });
  const first = running.findIndex((sum) => sum >= LEFT_OUT * total);
  const last = running.findIndex((sum) => sum >= (1 - LEFT_OUT) * total);
  // A row's variance reaches to the rows beside it.
  const edges = padded(frequency);
  return [Math.max(edges[first], frequency[first] / 8), edges[last + 2]];
}

/** Bands are pinned to what 128 cells hold, so that a higher resolution gives the same sea. */
function fitCascades(table: SpectrumTable, base: Partial<OceanConfig>) {
  const water = { gravity: base.gravity ?? 9.81, depth: base.depth ?? Infinity, capillarity: 0 };
  const k = (hertz: number) => wavenumber(2 * Math.PI * hertz, water);
  const [lowest, highest] = occupiedRange(table).map(k);
  const peak = k(table.frequency[peakIndex(table.density)]);
  const cells = REACH * Math.min(base.resolution ?? 128, 128);
  const cascades: { patchSize: number; band?: [number, number] }[] = [];
  let patchSize = rounded(Math.min((2 * Math.PI) / Math.min(lowest, peak / PEAK_WAVES), 1e6));
  for (let from = 0; cascades.length < MAX_CASCADES - 1; patchSize = rounded(patchSize / RATIO)) {
    const to = rounded((2 * Math.PI * cells) / patchSize);
    if (to >= highest) break;
    cascades.push({ patchSize, band: [from, to] });
    from = to;
  }
  return [...cascades, { patchSize }];
}

/**
 * The configuration of a record's sea: plain JSON, which replays without the files.
 *
 * @param base The configuration that the result will be laid over, or just its `depth`. The
 *   cascades are fitted to its water and resolution, and its own waves and cascades are removed.
 * @throws RangeError if the record is missing.
 */
export function buoyConfig(record: BuoyRecord, base: Partial<OceanConfig> = {}): OceanConfigInput {
  if (!record.density) {
    const which = record.time ? `at ${record.time}` : `for location ${record.location}`;
    throw new RangeError(`the record ${which} is missing: choose another`);
  }
  const density = record.density.map((value) => Math.max(value, 0));
  const cascades = fitCascades({ frequency: record.frequency, density }, base);
  const removed = (entries: readonly unknown[] = []) => entries.map(() => null);
  return {
    ...(base.depth !== undefined && { depth: base.depth }),
    waves: [...removed(base.waves), waveOf(record, density)],
    cascades: [...removed(base.cascades), ...cascades],
  };
}

/**
 * The ±k pairs that a query sums. Each sea has its own strongest pairs. In a transition a pair is
 * summed with the share of its variance that comes from seas that keep it. So no pair enters or
 * leaves the sum at a stroke, and the sum is the old sea's at the start and the new one's at the end.
 */
import { type Modes, partnerIndex } from "../spectrum/modes.js";
import { memoised } from "./memoised.js";
import { type Selection, strongestPairs } from "./pairs.js";
import type { CascadeState, ModeChange } from "./state.js";

/** Some of one cascade's pairs. */
export interface KeptPairs {
  readonly modes: Modes;
  /** Cells of the upper half-plane, in storage order. */
  readonly cells: Int32Array;
  /** For each, the part of its amplitude that is summed. Without this, all of it. */
  readonly shares?: Float64Array;
  /** How the summed amplitudes change, their shares included. */
  readonly change?: ModeChange;
}

export class PairChooser {
  /** How many pairs of each sea are kept. */
  readonly count: number;
  readonly #selection: (seeded: readonly Modes[]) => Selection;

  /** @param candidates Gives those of a cascade's modes that may be chosen. Default all. */
  constructor(count: number, candidates = (modes: Modes) => modes) {
    this.count = count;
    this.#selection = memoised((seeded) => strongestPairs(seeded.map(candidates), count));
  }

  /** The height variance in m² that the seas of some cascades leave out, at its greatest. */
  omittedVariance(cascades: readonly CascadeState[]): number {
    const parts = cascades.flatMap((cascade) => cascade.parts);
    return Math.max(...parts.map(({ seeded }) => this.#selection(seeded).omittedVariance));
  }

  choose(cascade: CascadeState): KeptPairs {
    const { size, parts, change } = cascade;
    const modes = cascade.modes();
    const lists = parts.map(({ seeded, member }) =>
      regridded(this.#selection(seeded).cells[member], seeded[member].size, size),
    );
    if (parts.length === 1) return { modes, cells: lists[0], change };

    const cells = Int32Array.from(new Set(lists.flatMap((list) => [...list]))).sort();
    const next = lists.map(() => 0);
    const shares = new Float64Array(cells.length);
    const shareGrowth = new Map<number, number>();
    for (let pair = 0; pair < cells.length; pair++) {
      const cell = cells[pair];
      const partner = partnerIndex(cell % size, Math.floor(cell / size), size);
      let [kept, keptRate, all, allRate] = [0, 0, 0, 0];
      for (let at = 0; at < parts.length; at++) {
        const { weight, variances } = parts[at];
        const variance = variances[cell] + variances[partner];
        all += weight.value * variance;
        allRate += weight.rate * variance;
        if (lists[at][next[at]] !== cell) continue;
        next[at]++;
        kept += weight.value * variance;
        keptRate += weight.rate * variance;
      }
      if (kept === 0) continue;
      shares[pair] = kept / all;
      const growth = keptRate / kept - allRate / all;
      if (kept < all) shareGrowth.set(cell, growth).set(partner, growth);
    }
    const growth = (cell: number) => (change?.growth(cell) ?? 0) + (shareGrowth.get(cell) ?? 0);
    return { modes, cells, shares, change: { turning: () => 0, ...change, growth } };
  }
}

/** The same signed modes, as cells of a grid of another size. */
function regridded(cells: Int32Array, from: number, to: number): Int32Array {
  const shift = (to - from) / 2;
  if (shift === 0) return cells;
  return cells.map((cell) => (Math.floor(cell / from) + shift) * to + (cell % from) + shift);
}

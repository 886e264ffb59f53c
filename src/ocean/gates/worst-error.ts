/** Judges many values that each have a limit of their own, and reports where the worst one is. */
import { type Check, checkAtMost } from "../../gates/report.js";

export class WorstError {
  readonly #name: string;
  /** The worst error so far over its limit. */
  #shareOfLimit = -1;
  #check: Check;

  /** @param name The check's. It fails until a value has been added. */
  constructor(name: string) {
    this.#name = name;
    this.#check = checkAtMost(name, Number.NaN, 0, "nothing was measured");
  }

  /** The value that came nearest its limit, or went furthest past it. NaN is the worst of all. */
  get check(): Check {
    return this.#check;
  }

  /**
   * A quick test for a loop over millions of values: if it is false, `add` would change nothing.
   *
   * @param leastLimit The value's limit, or less.
   */
  mayBeWorse(error: number, leastLimit: number): boolean {
    // As a difference, an infinite error within an infinite limit is NaN, and is not passed over.
    const excess = Math.abs(error) - this.#shareOfLimit * leastLimit;
    return !(excess <= 0) && !Number.isNaN(this.#shareOfLimit);
  }

  /**
   * @param limit An infinite one fails, since it can only come from an infinite value.
   * @param where Is called only for the worst value so far.
   */
  add(actual: number, expected: number, limit: number, where: () => string): void {
    const error = limit < Infinity ? Math.abs(actual - expected) : Number.NaN;
    const share = error === 0 ? 0 : error / limit;
    if (Number.isNaN(this.#shareOfLimit) || share <= this.#shareOfLimit) return;
    this.#shareOfLimit = share;
    const values = `expected ${expected.toPrecision(6)}, got ${actual?.toPrecision(6)}`;
    this.#check = checkAtMost(this.#name, error, limit, `${where()}: ${values}`);
  }
}

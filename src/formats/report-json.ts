/** A report for programs. */

/**
 * JSON in which a figure that is not finite becomes the text "NaN", "Infinity" or "-Infinity",
 * which JavaScript's `Number` and Python's `float` both read back. Plain JSON would make it null.
 */
export function reportJson(report: unknown): string {
  const keepNonFinite = (_key: string, value: unknown) =>
    typeof value === "number" && !Number.isFinite(value) ? String(value) : value;
  return JSON.stringify(report, keepNonFinite, 2);
}

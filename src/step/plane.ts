/** A field's cells, wherever they lie in an array, so that a gate compares them without a copy. */

/** Cell (x, z) is `values[first + x·across + z·down]`. */
export type Plane = readonly [
  values: ArrayLike<number>,
  first: number,
  across: number,
  down: number,
];

/**
 * The field that is every `across`th number of an array, from `first`. An array that is missing, or
 * of the wrong length, gives a plane of NaN.
 */
export function planeOf(
  values: ArrayLike<number> | undefined,
  size: number,
  first = 0,
  across = 1,
): Plane {
  return [values?.length === across * size * size ? values : [], first, across, across * size];
}

/** A field, and the one that it should equal once that is multiplied by `scale`. */
export interface Comparison {
  readonly expected: Plane;
  readonly actual: Plane;
  readonly scale: number;
}

/** The relative L2 error of N² cells in each comparison. NaN stays NaN. */
export function relativeErrors(comparisons: readonly Comparison[], size: number): number[] {
  const sums = comparisons.map(() => new Float64Array(2));
  // Planes may share an array, so all take a row in turn, while the cache still holds it.
  for (let z = 0; z < size; z++) {
    for (let at = 0; at < sums.length; at++) addRow(sums[at], comparisons[at], size, z);
  }
  return sums.map(([error, whole], at) => Math.sqrt(error / whole) / comparisons[at].scale);
}

/** Four cells at a time, since V8 checks each array afresh on every turn of a loop. */
function addRow(
  sums: Float64Array,
  { expected, actual, scale }: Comparison,
  size: number,
  z: number,
): void {
  const [right, rightFirst, rightStep, rightDown] = expected;
  const [given, givenFirst, givenStep, givenDown] = actual;
  let error = 0;
  let whole = 0;
  let from = rightFirst + z * rightDown;
  let at = givenFirst + z * givenDown;
  for (let x = 0; x < size; x += 4) {
    const a = right[from];
    const b = right[from + rightStep];
    const c = right[from + 2 * rightStep];
    const d = right[from + 3 * rightStep];
    whole += a * a + b * b + c * c + d * d;
    error +=
      (given[at] - scale * a) ** 2 +
      (given[at + givenStep] - scale * b) ** 2 +
      (given[at + 2 * givenStep] - scale * c) ** 2 +
      (given[at + 3 * givenStep] - scale * d) ** 2;
    from += 4 * rightStep;
    at += 4 * givenStep;
  }
  sums[0] += error;
  sums[1] += whole;
}

/** The value of one cell. */
export const cellOf = ([values, first, across, down]: Plane, x: number, z: number) =>
  values[first + x * across + z * down];

/** A copy of N² cells, with its rows end to end. */
export function flattened(plane: Plane, size: number): Float64Array {
  return new Float64Array(size * size).map((_, cell) =>
    cellOf(plane, cell % size, Math.floor(cell / size)),
  );
}

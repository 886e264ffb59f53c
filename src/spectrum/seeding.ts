/**
 * A cascade's coefficients, from each cell's variance V and its unit noise ζ:
 *
 *     a(k) = √(V / 2) · ζ
 *
 * The half is there because a(k) enters the surface twice, at k and conjugated at −k.
 */
import { bandReach, type Cascade } from "./cascade.js";
import { slicedVariances } from "./cells.js";
import { angularFrequency, type Water } from "./dispersion.js";
import { loopedFrequency } from "./loop.js";
import { type Modes, makeModes } from "./modes.js";
import { slicedNoise } from "./noise.js";
import { atOnce, type Sliced } from "./slices.js";

/** A cascade with its randomness. */
export interface SeededCascade {
  readonly cascade: Cascade;
  /** V in m², N² values. */
  readonly variances: Float64Array;
  /** ζ within the modes' reach, N² pairs of re, im. */
  readonly noise: Float64Array;
  readonly modes: Modes;
}

type FrequencyGrid = Pick<Cascade, "size" | "patchSize" | "water" | "loopPeriod">;

/** ω in rad/s at the centre of every cell. */
export function frequencyTable(grid: FrequencyGrid): Float64Array {
  return atOnce(slicedFrequencies(grid));
}

function* slicedFrequencies(grid: FrequencyGrid): Sliced<Float64Array> {
  const { size, patchSize, water, loopPeriod } = grid;
  const omega = new Float64Array(size * size);
  for (let z = 0; z <= size / 2; z++, yield)
    setFrequencies(omega, z, size, patchSize, water, loopPeriod);
  return omega;
}

/** Fills the rows of modes ±z, once those nearer to k = 0 are full. There is no mode +N/2. */
function setFrequencies(
  omega: Float64Array,
  z: number,
  size: number,
  patchSize: number,
  water: Water,
  loopPeriod?: number,
): void {
  const centre = size >> 1;
  const origin = centre * (size + 1);
  const middle = origin - z * size;
  for (let x = 0; x <= centre; x++) {
    const k = (2 * Math.PI * Math.sqrt(x * x + z * z)) / patchSize;
    omega[middle - x] =
      x < z
        ? omega[origin - x * size - z]
        : loopedFrequency(angularFrequency(k, water), loopPeriod);
    if (x < centre) omega[middle + x] = omega[middle - x];
  }
  omega.copyWithin((centre + z) * size, middle - centre, middle + centre);
}

/** Writes a(k) for one cell. */
export function setCoefficient(
  coefficients: Float64Array,
  cell: number,
  variance: number,
  noise: Float64Array,
): void {
  const amplitude = Math.sqrt(variance / 2);
  coefficients[2 * cell] = amplitude * noise[2 * cell];
  coefficients[2 * cell + 1] = amplitude * noise[2 * cell + 1];
}

/** Two cells at a time, since V8 checks each array afresh on every turn of a loop. */
function setCoefficients(
  coefficients: Float64Array,
  from: number,
  to: number,
  variances: Float64Array,
  noise: Float64Array,
): void {
  for (let cell = from; cell < to; cell += 2) {
    if (variances[cell] !== 0) setCoefficient(coefficients, cell, variances[cell], noise);
    if (variances[cell + 1] !== 0)
      setCoefficient(coefficients, cell + 1, variances[cell + 1], noise);
  }
}

/** Whether two cascades agree in these plain-data fields. */
function agree(a: Cascade, b: Cascade, ...fields: (keyof Cascade)[]): boolean {
  return fields.every((field) => JSON.stringify(a[field]) === JSON.stringify(b[field]));
}

/**
 * Seeds a cascade.
 *
 * @param previous An earlier cascade. Whatever it has that still holds is shared, not remade.
 */
export function seedCascade(cascade: Cascade, previous?: SeededCascade): SeededCascade {
  return atOnce(slicedSeeding(cascade, previous));
}

/** @param sharesVariances False computes them afresh, even where the previous ones still hold. */
export function* slicedSeeding(
  cascade: Cascade,
  previous?: SeededCascade,
  sharesVariances = true,
): Sliced<SeededCascade> {
  const { size, patchSize, current, choppiness, orbitDepth } = cascade;
  const reach = bandReach(cascade);
  const sharing = (...fields: (keyof Cascade)[]) =>
    previous && agree(previous.cascade, cascade, "size", ...fields) ? previous : undefined;

  const sameNoise = previous?.modes.reach === reach ? sharing("key", "index") : undefined;
  const noise = sameNoise?.noise ?? (yield* slicedNoise(cascade.key, cascade.index, size, reach));
  const omega =
    sharing("patchSize", "water", "loopPeriod")?.modes.omega ?? (yield* slicedFrequencies(cascade));
  const sameEnergy =
    sharesVariances && previous?.cascade.systems === cascade.systems
      ? sharing("patchSize", "water", "band", "suppression", "powerGain")
      : undefined;
  const variances = sameEnergy?.variances ?? (yield* slicedVariances(cascade));

  const coefficients = new Float64Array(2 * size * size);
  for (let cell = 0; cell < variances.length; cell += 8 * size) {
    setCoefficients(coefficients, cell, cell + 8 * size, variances, noise);
    yield;
  }
  const modes = makeModes({
    size,
    patchSize,
    coefficients,
    reach,
    omega,
    current,
    choppiness,
    orbitDepth,
  });
  return { cascade, variances, noise, modes };
}

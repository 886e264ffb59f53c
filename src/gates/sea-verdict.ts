/** Runs the sea gates on each cascade, and words what they found. */
import { copyWith } from "../spectrum/copy-with.js";
import type { SeededCascade } from "../spectrum/seeding.js";
import { inSlices, type Pause } from "../spectrum/slices.js";
import { type Check, type Finding, formatFigure } from "./report.js";
import {
  checkDeterminism,
  checkExpectedVariance,
  checkHeightField,
  checkModePower,
  checkNormalisation,
  checkRealisedVariance,
  sumPairs,
} from "./sea-gates.js";

/** A cascade with its gates' figures. */
export interface JudgedCascade extends SeededCascade {
  readonly checks: readonly Check[];
  /** The sum of its cells' variances, in m². */
  readonly expected: number;
  /** The sum of the squares of the shares that its ±k pairs have in that. */
  readonly squaredShares: number;
  /** Its height's variance at t = 0, in m². */
  readonly realised: number;
}

const ADVICE: Record<string, string> = {
  normalisation: "A spreading must integrate to 1 over the full circle at every frequency.",
  "window-sum": "Explicit bands overlap and count waves twice. Let them meet, and set `overlap`.",
  "expected-variance":
    "The spectrum or its spreading is not finite, not normalised, or too sharp for this grid.",
  "realised-variance": "The coefficients do not carry the spectrum's variance.",
  "mode-power": "The coefficients do not carry their cells' variances, which must be 0 or more.",
  determinism: "A spectrum and a spreading must give the same values on every call.",
  hermitian: "The surface would not be real.",
  parseval: "The transform does not keep this spectrum's energy.",
  leakage: "The transform leaks this spectrum into the imaginary part.",
};

export async function judgeCascade(
  seeded: SeededCascade,
  backend: Parameters<typeof checkHeightField>[2],
  pause?: Pause,
): Promise<JudgedCascade> {
  const figures = await inSlices(sumPairs(seeded), pause);
  const { expected, realised, squares } = figures;
  const checks = [
    checkNormalisation(seeded),
    checkExpectedVariance(seeded, expected),
    checkRealisedVariance(figures),
    checkModePower(figures),
    await inSlices(checkDeterminism(seeded), pause),
  ];
  // Coefficients that are already known to be wrong go to no backend.
  if (checks.every(({ status }) => status === "passed")) {
    checks.push(...(await checkHeightField(seeded, realised, backend, pause)));
  }
  const labelled = checks.map((check) => ({
    ...check,
    detail: `${check.detail}, cascade ${seeded.cascade.index}`,
  }));
  return copyWith(seeded as JudgedCascade, {
    checks: labelled,
    expected,
    realised,
    squaredShares: squares,
  });
}

/** Of the checks with each name, the one that is nearest its limit or furthest past it. */
export function worstChecks(checks: readonly Check[]): Check[] {
  const isFailed = ({ status }: Check) => status === "failed";
  // A failure with no figure, or with NaN, is the worst of all.
  const shareOfLimit = (check: Check) =>
    Number(check.value) / Number(check.limit) || (isFailed(check) ? Infinity : 0);
  const isWorse = (a: Check, b: Check) =>
    isFailed(a) === isFailed(b) ? shareOfLimit(a) > shareOfLimit(b) : isFailed(a);
  const worst = new Map<string, Check>();
  for (const check of checks) {
    const rival = worst.get(check.name);
    if (!rival || isWorse(check, rival)) worst.set(check.name, check);
  }
  return [...worst.values()];
}

/** One finding for each failed sea gate. */
export function seaFindings(checks: readonly Check[]): Finding[] {
  return checks
    .filter(({ status }) => status === "failed")
    .map(({ name, value, limit, detail }) => ({
      fault: name,
      message: `${name} is ${formatFigure(value)}, over its limit of ${formatFigure(limit)} (${detail}). ${ADVICE[name]}`,
    }));
}

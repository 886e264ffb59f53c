/**
 * The gate on a backend's bare transform: the fixtures at 8, 16 and 32, and one dense case at each
 * larger size, held to the limits of `verifyTransform`. Every page that makes a sea carries this
 * code, so it names only the commonest faults, and leaves the rest to `verifyTransform`.
 */

import { sameData } from "../../config/data.js";
import { DEFAULT_CONVENTION } from "../../fft/convention.js";
import type { Precision } from "../../fft/port.js";
import { shapeOf } from "../../fft/shape.js";
import { REALS } from "../../fft/simd-kernels.js";
import { meansCouldNotRun } from "../../gates/could-not-run.js";
import { type Check, checkAtMost, formatFigure } from "../../gates/report.js";
import { worstChecks } from "../../gates/sea-verdict.js";
import { defaultTolerances, PEAK_FACTOR, roundingScale } from "../../gates/tolerances.js";
import { ORACLE_SIZES } from "../../oracle/arguments.js";
import { leadingCases, type TransformCase } from "../../oracle/cases.js";
import { exactGrid } from "../../oracle/exact-field.js";
import { DEFAULT_SEED } from "../../oracle/fixtures.js";
import { fieldErrors, imaginaryLeakage, norm, ratio } from "../../oracle/metrics.js";
import { locateCells } from "../../verify/diagnosis/residual.js";
import type { TransformFinding } from "../../verify/findings/rule.js";
import type { TransformReport } from "../../verify/report.js";
import type { Backend } from "../backend.js";
import { kernelsOf } from "./kernels.js";
import { type Explanation, explain } from "./transform-faults.js";

/** A case, with the answer that was fixed before the backend ran. */
interface SolvedCase extends TransformCase {
  readonly expected: Float64Array;
}

const solvedFixtures = new Map<string, SolvedCase[]>();

/** The fixtures are solved once. A larger size's case is too large to keep. */
function casesAt(size: number, backend: Transform): SolvedCase[] {
  const { precision } = backend;
  const key = `${precision} ${size}`;
  const hasFixtures = ORACLE_SIZES.includes(size);
  const solved =
    solvedFixtures.get(key) ??
    leadingCases(shapeOf(size), DEFAULT_SEED, hasFixtures).map((one) => {
      one.spectrum.set(new REALS[precision](one.spectrum)); // Storing it then adds no error.
      const expected = exactGrid(one.spectrum, size, kernelsOf(backend)?.transformInPlace);
      return { ...one, expected };
    });
  if (hasFixtures) solvedFixtures.set(key, solved);
  return solved;
}

type Transform = Pick<Backend, "transform" | "precision">;

/** The backend is given a copy, since it may transform in place. */
async function answer(backend: Transform, { spectrum }: SolvedCase, size: number) {
  const output = await backend.transform(spectrum.slice(), size, shapeOf(size));
  if (output?.length === spectrum.length) return new Float64Array(output);
  throw new Error(`the output's length is ${output?.length}, and should be ${spectrum.length}`);
}

function judge(solved: SolvedCase, actual: Float64Array, size: number, precision: Precision) {
  const { name, spectrum, expected, expectReal } = solved;
  const limits = defaultTolerances(precision, size);
  const errors = fieldErrors(spectrum, expected, actual, shapeOf(size));
  const check = (figure: string, value: number, limit: number) =>
    checkAtMost(
      `size ${size} ${figure}`,
      value,
      limit,
      value === 0 ? undefined : `worst case: ${name}`,
    );
  return [
    check("relativeL2", errors.relativeL2, limits.relativeL2),
    check("peak", ratio(errors.maximum, norm(spectrum)), PEAK_FACTOR * limits.relativeL2),
    check("parseval", errors.parseval, limits.parseval),
    ...(expectReal
      ? [check("imaginaryLeakage", imaginaryLeakage(actual), limits.imaginaryLeakage)]
      : []),
  ];
}

const isFailed = ({ status }: Check) => status === "failed";

/** Where an answer is wrong: the worst cell, and the rows and columns that hold a wrong one. */
function whereWrong(solved: SolvedCase, actual: Float64Array, size: number, precision: Precision) {
  const { name, spectrum, expected } = solved;
  const limit = PEAK_FACTOR * defaultTolerances(precision, size).relativeL2 * norm(spectrum);
  const { cell, rows, columns } = locateCells(expected, actual, shapeOf(size), (at) => {
    const error = Math.hypot(actual[at] - expected[at], actual[at + 1] - expected[at + 1]);
    return error <= limit ? 0 : error || Infinity;
  });
  return { fixture: name, ...(rows.length > 0 && { cell, rows, columns }) };
}

/** The checks at one size, and the faults that the first wrong answer shows. */
async function trySize(backend: Transform, size: number) {
  const { precision } = backend;
  const checks: Check[] = [];
  let found: Explanation | undefined;
  for (const [at, solved] of casesAt(size, backend).entries()) {
    let actual: Float64Array;
    try {
      actual = await answer(backend, solved, size);
    } catch (error) {
      if (meansCouldNotRun(error)) throw error;
      const detail = `${solved.name}: ${error instanceof Error ? error.message : error}`;
      const name = `size ${size} output`;
      checks.push({ name, status: "failed", value: null, limit: null, detail });
      const message = `No field came back for ${detail}.`;
      found ??= { faults: [{ fault: "unknown", message, fixture: solved.name }] };
      break;
    }
    const judged = judge(solved, actual, size, precision);
    checks.push(...judged);
    const failed = judged.find(isFailed);
    if (!failed || found) continue;

    const located = (fault: string, message: string) => ({
      faults: [{ fault, message, ...whereWrong(solved, actual, size, precision) }],
    });
    const again = await answer(backend, solved, size).catch(() => actual);
    if (again.some((value, cell) => !Object.is(value, actual[cell]))) {
      found = located("nondeterministic", "The same input gave two different outputs.");
    } else if (!actual.every(Number.isFinite)) {
      found = located("non-finite", "The output holds NaN or infinity.");
    } else {
      // Only the dense case has no symmetry that could pass one fault off as another.
      const named = at === 0 ? explain(solved, actual, size, precision) : undefined;
      const seen = `${failed.name} is ${formatFigure(failed.value)}, over the limit of ${formatFigure(failed.limit)} (${solved.name}).`;
      found = named?.faults.length ? named : located("unknown", seen);
    }
  }
  return { size, checks: worstChecks(checks), faults: [], ...found };
}

/**
 * The report has the keys of `verifyTransform`'s.
 *
 * @param sizes Those of the sea. The fixtures' sizes are added to them.
 */
export async function gateTransform(
  backend: Transform,
  sizes: readonly number[],
): Promise<TransformReport> {
  const { precision } = backend;
  const trials = [];
  const byFault = new Map<string, TransformFinding>();
  for (const size of [...new Set([...ORACLE_SIZES, ...sizes])].sort((a, b) => a - b)) {
    const trial = await trySize(backend, size);
    trials.push(trial);
    for (const finding of trial.faults) {
      const known = byFault.get(finding.fault) ?? { ...finding, sizes: [] };
      byFault.set(finding.fault, { ...known, sizes: [...known.sizes, size] });
    }
  }
  const advice = ` For a full diagnosis, run verifyTransform(backend.transform, { precision: "${precision}" }).`;
  const findings = [...byFault.values()].map((finding, at) => ({
    ...finding,
    message: `Size ${finding.sizes.join(", ")}: ${finding.message}${at === byFault.size - 1 ? advice : ""}`,
  }));
  const [{ convention }] = trials;
  const isAgreed = trials.every((trial) => sameData(trial.convention, convention));
  const checks = trials.flatMap((trial) => trial.checks);
  return {
    passed: !checks.some(isFailed),
    findings,
    notes: [],
    suggestedConvention: (isAgreed && convention) || null,
    precision,
    seed: DEFAULT_SEED,
    convention: { ...DEFAULT_CONVENTION },
    sizes: trials.map(({ size, checks }) => {
      const relativeL2 = checks.find(({ name }) => name.endsWith("relativeL2"))?.value ?? null;
      const c = relativeL2 && relativeL2 / roundingScale(precision, size);
      return { size, ...shapeOf(size), passed: !checks.some(isFailed), relativeL2, c };
    }),
    checks,
  };
}

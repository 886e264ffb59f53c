/** Judges anybody's ocean from a few of its frames, with neither its code nor its random numbers. */
import type { OceanConfig } from "../../config/schema.js";
import { resolveSea } from "../../config/sea.js";
import { formatFigure, type Report } from "../report.js";
import { analyse } from "./analysis.js";
import { filledBand, judgeBands } from "./band-checks.js";
import { type Capture, checkCapture, type FieldSource } from "./capture.js";
import { type AuditCheck, type AuditFinding, isFailed } from "./checks.js";
import { type Curves, curves } from "./curves.js";
import { judgeDispersion } from "./dispersion.js";
import { explain, explainByLaw } from "./explain.js";
import { checkFields, fieldFindings, fitFields, leaksIntoHeight } from "./field-checks.js";
import { type Observed, observe } from "./pairs.js";
import { powerFindings } from "./power-findings.js";
import { patternChecks, read, survey } from "./reading.js";
import { adviseTimes, chooseFrames } from "./times.js";

/** What the audit found of one captured cascade. */
export interface CascadeAudit {
  readonly index: number;
  readonly resolution: number;
  /** The times in s of the frames that the modes were taken from, and the best times to dump. */
  readonly times: { readonly used: readonly number[]; readonly best: readonly number[] };
  /** The wavenumbers in rad/m between which the frames hold waves. */
  readonly band: readonly [number, number];
  /** The measured variance over the claimed, or null if it was not judged. */
  readonly variance: number | null;
  /** As fitted, or null without a horizontal displacement. */
  readonly choppiness: number | null;
  readonly curves: Curves;
}

export interface AuditReport extends Report {
  readonly findings: readonly AuditFinding[];
  readonly checks: readonly AuditCheck[];
  readonly cascades: readonly CascadeAudit[];
  /** What was assumed, and what a user should know. */
  readonly notes: readonly string[];
}

/** All that the heights say, under one reading of the configuration. */
function judgeHeights(config: OceanConfig, observations: readonly Observed[]) {
  const { cascades } = resolveSea(config);
  const surveys = cascades.flatMap((cascade) => {
    const observed = observations.find(({ index }) => index === cascade.index);
    const hasCoarser = cascades.some(({ patchSize }) => patchSize > cascade.patchSize);
    const hasFiner = cascades.some(({ patchSize }) => patchSize < cascade.patchSize);
    return observed ? [survey(cascade, observed, [hasCoarser, hasFiner])] : [];
  });
  const dispersion = judgeDispersion(surveys);
  const claimed = surveys.map((surveyed) => read(surveyed, dispersion.law));
  const explanation =
    explain(claimed, dispersion.law, config) ??
    (dispersion.finding ? undefined : explainByLaw(claimed));
  const variants = explanation?.suspects.filter(({ fault }) => !fault) ?? [];
  const isExcused = explanation && variants.length === explanation.suspects.length;
  const readings = isExcused ? explanation.readings : claimed;
  const bands = judgeBands(explanation?.readings ?? claimed, config);
  const checks = [
    ...readings.flatMap((reading) => [reading.variance, ...patternChecks(reading)]),
    ...dispersion.checks,
    ...bands.checks,
  ];
  const notes = [
    ...variants.map(({ cause }) => cause),
    ...(checks.some(isFailed) ? [] : bands.notes),
  ];
  return { dispersion, readings, explanation, bands, checks, notes };
}

type Heights = ReturnType<typeof judgeHeights>;

/** A wrong ω outweighs all other checks, since it keeps some of them from being judged. */
const failures = ({ checks, dispersion }: Heights) =>
  checks.filter(isFailed).length + (dispersion.finding ? checks.length : 0);

/** Surface tension that changes ω by less than this, on the finest grid, changes no verdict. */
const SLIGHT_TENSION = 0.002;

/** Most ports have no surface tension, so it is theirs to leave out unless it is stated. */
function judgeEitherWater(
  capture: Capture,
  config: OceanConfig,
  observations: Observed[],
): Heights {
  const stated = judgeHeights(config, observations);
  const kMax = Math.max(...observations.map(({ step, size }) => (step * size) / Math.SQRT2));
  const effect = (config.surfaceTension * kMax ** 2) / (2 * config.density * config.gravity);
  const isFree = capture.config.surfaceTension == null && effect > SLIGHT_TENSION;
  const isConfirmed = stated.dispersion.checks.every(({ status }) => status === "passed");
  if (!isFree || isConfirmed || failures(stated) === 0) return stated;
  const plain = judgeHeights({ ...config, surfaceTension: 0 }, observations);
  if (failures(plain) >= failures(stated)) return stated;
  return {
    ...plain,
    notes: [...plain.notes, "The sea has no surface tension, and was judged so."],
  };
}

/** The heights' findings, less those that only echo another. */
function heightFindings({ dispersion, readings, explanation, bands }: Heights, leaks: boolean) {
  const { finding, law } = dispersion;
  // A wrong ω may have been used for seeding too, and a leak distorts the height in any way.
  const isMasked = leaks || (finding !== undefined && !law?.isTurned);
  const power = powerFindings(readings, explanation).filter(({ fault }) =>
    explanation ? !(leaks && fault !== "variance") : !isMasked,
  );
  const isEcho = law?.isTurned && power.some(({ fault }) => fault === "direction");
  return [isEcho ? undefined : finding, ...power, explanation && bands.finding].filter(
    (found) => found !== undefined,
  );
}

const INCONCLUSIVE: AuditFinding = {
  fault: "inconclusive",
  message: "Not even the variance could be judged. Each check says what it lacks.",
};

/**
 * Judges a capture against the sea that it claims to show.
 *
 * @throws RangeError that names a bad field of the configuration, or a frame that is missing a
 *   height, has the wrong size, or is not finite.
 */
export function auditOcean(capture: Capture): AuditReport {
  const { config, frames, warnings } = checkCapture(capture);
  const all = resolveSea(config).cascades;
  if (frames.size === 0) {
    const wanted = all
      .map(adviseTimes)
      .map(({ cascade, times }) => `cascade ${cascade} at ${times.join(", ")} s`);
    const findings = [
      { ...INCONCLUSIVE, message: `There are no frames. Dump ${wanted.join("; ")}.` },
    ];
    return { passed: false, findings, checks: [], cascades: [], notes: warnings };
  }

  const cascades = all.filter(({ index }) => frames.has(index));
  const measured = cascades.map((cascade) => {
    const own = frames.get(cascade.index) ?? [];
    const analysis = (source: FieldSource) => analyse(source, cascade.size, capture.precision);
    const chosen = chooseFrames(own, cascade);
    const times = chosen.map(({ time }) => time);
    const observed = observe(
      cascade,
      times,
      chosen.map(({ height }) => analysis(height)),
    );
    return { observed, fields: fitFields(own, cascade, analysis) };
  });
  const fields = measured.flatMap((one) => one.fields);
  const heights = judgeEitherWater(
    capture,
    config,
    measured.map(({ observed }) => observed),
  );
  const isStated = (index: number) =>
    (capture.config.choppiness ?? config.cascades[index].choppiness) !== undefined;
  const fieldChecks = cascades.map(({ index }) => checkFields(index, fields, isStated(index)));
  const checks = [...heights.checks, ...fieldChecks.flatMap(Object.values)].sort(
    (a, b) => a.cascade - b.cascade,
  );

  const ofHeights = heightFindings(heights, leaksIntoHeight(fields));
  const isTurned = ofHeights.some(({ fault }) => fault === "direction");
  const findings = [...ofHeights, ...fieldFindings(fields, fieldChecks, isTurned)].filter(
    (finding, at, list) =>
      finding.fault === "variance" || list.findIndex(({ fault }) => fault === finding.fault) === at,
  );
  if (findings.length === 0 && heights.readings.every(({ ratio }) => !ratio)) {
    findings.push(INCONCLUSIVE);
  }

  const summaries = heights.readings.map((reading, at): CascadeAudit => {
    const { index, size } = reading.cascade;
    const horizontal = fields.find(({ cascade, name }) => cascade === index && name[0] === "d");
    return {
      index,
      resolution: size,
      times: { used: reading.observed.times, best: adviseTimes(reading.cascade).times },
      band: filledBand(reading),
      variance: reading.ratio?.factor ?? null,
      choppiness: horizontal?.gain ?? null,
      curves: curves(reading, heights.dispersion.measured[at]),
    };
  });
  const notes = [
    ...warnings,
    ...heights.notes,
    ...all.flatMap(({ index }) => (frames.has(index) ? [] : `Cascade ${index} has no frames.`)),
    ...summaries.flatMap(({ index, choppiness }) =>
      choppiness === null || isStated(index) || Math.abs(Math.abs(choppiness) - 1) < 0.02
        ? []
        : `Cascade ${index} has a choppiness of ${formatFigure(choppiness)}, and none is stated.`,
    ),
  ];
  return { passed: findings.length === 0, findings, checks, cascades: summaries, notes };
}

/** One sea made ready for a backend: seeded, and gated once the backend has been. */
import { sameData } from "../config/data.js";
import { partOf, type SeaConfig } from "../config/parts.js";
import type { OceanConfig } from "../config/schema.js";
import { resolveSea, type Sea } from "../config/sea.js";
import { type Check, GateError, type Report } from "../gates/report.js";
import { describeSea, type SeaDescription } from "../gates/sea-description.js";
import { checkWindowSum } from "../gates/sea-gates.js";
import {
  type JudgedCascade,
  judgeCascade,
  seaFindings,
  worstChecks,
} from "../gates/sea-verdict.js";
import type { Modes } from "../spectrum/modes.js";
import { type SeededCascade, slicedSeeding } from "../spectrum/seeding.js";
import { inSlices, type Pause } from "../spectrum/slices.js";
import { type SeaWind, strongestWind } from "../surface/wind.js";
import type { Backend } from "./backend.js";
import { gateBackend } from "./backend-gate.js";
import { foamSize } from "./foam.js";

/** The verdict on a backend and its sea, and what that sea is. */
export interface OceanReport extends Report, SeaDescription {
  /** The backend's name, such as `cpu` or `webgpu`. */
  readonly backend: string;
  readonly precision: Backend["precision"];
  /** The backend's hardware and kernel variant, where it states them. */
  readonly adapter: string | null;
  /** The cascades that run. One states its slot of the simulation if that is not its place here. */
  readonly cascades: readonly (SeaDescription["cascades"][number] & { readonly slot?: number })[];
}

/** One sea's physics and coefficients, which have passed their gates. */
export interface GatedSea {
  /** No other gated sea has this number. */
  readonly id: number;
  readonly sea: Sea;
  /** Those that are switched on. One that a change left alone is the same object as before. */
  readonly cascades: readonly JudgedCascade[];
  /** Each of those cascades' modes. */
  readonly modes: readonly Modes[];
  readonly checks: readonly Check[];
  readonly description: SeaDescription;
  wind(): SeaWind;
}

let seasGated = 0;

/** Whether a sea's cascades are those of a gated one. Its level, swell and drift seed nothing. */
export function isSeededAs(sea: SeaConfig, gated: GatedSea): boolean {
  const seeded = ({ level, swell, drift, ...rest }: SeaConfig) => rest;
  return sameData(seeded(sea), seeded(partOf("sea", gated.sea.config)));
}

/**
 * Seeds a sea, gates the backend, and only then gates the sea, which hands the backend its spectra.
 * Seeding comes first because a GPU compiles its kernels meanwhile.
 *
 * @param similar A sea that was gated on this backend. What still holds of it is shared.
 * @param pause Lets the event loop run between slices of the work.
 * @throws GateError when the backend or the sea fails.
 */
export async function gateSea(
  config: OceanConfig,
  backend: Backend,
  similar?: GatedSea,
  pause?: Pause,
): Promise<GatedSea> {
  const sea = resolveSea(config, similar?.sea);
  const sizes = sea.cascades.map(({ size }) => size);
  if (!similar)
    backend?.prepare?.(sizes, config.foam?.enabled ? foamSize(config, "device") : undefined);
  const seeded: (SeededCascade | JudgedCascade)[] = [];
  for (const cascade of sea.cascades) {
    const old = similar?.cascades.find((judged) => judged.cascade.index === cascade.index);
    const unchanged = old?.cascade.systems === cascade.systems && sameData(old.cascade, cascade);
    seeded.push(unchanged ? old : await inSlices(slicedSeeding(cascade, old), pause));
  }
  const backendReport = await gateBackend(backend, sizes);
  const cascades: JudgedCascade[] = [];
  for (const one of seeded)
    cascades.push("checks" in one ? one : await judgeCascade(one, backend, pause));
  const checks = worstChecks([checkWindowSum(sea.bands), ...cascades.flatMap((one) => one.checks)]);
  const description = describeSea(sea, cascades);
  const report = { ...verdict(backend, backendReport.checks, checks), ...description };
  if (!report.passed) throw new GateError("the sea", report);
  await pause?.(sizes.reduce((cells, size) => cells + size * size, 0)); // The hand-over comes next.
  let wind: SeaWind | undefined;
  return {
    id: seasGated++,
    sea,
    cascades,
    modes: cascades.map(({ modes }) => modes),
    checks,
    description,
    wind: () => (wind ??= strongestWind(sea)),
  };
}

/** The part of a report that says what was gated, and with what result. */
export function verdict(
  backend: Backend,
  backendChecks: readonly Check[],
  seaChecks: readonly Check[],
): Omit<OceanReport, keyof SeaDescription> {
  const findings = seaFindings(seaChecks);
  return {
    passed: findings.length === 0,
    findings,
    backend: backend.name,
    precision: backend.precision,
    adapter: backend.description ?? null,
    checks: [...backendChecks, ...seaChecks],
  };
}

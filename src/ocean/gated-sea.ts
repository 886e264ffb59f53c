/** A configuration made ready for a backend: the backend gated, then the sea seeded and gated. */
import { sameData } from "../config/merge.js";
import type { OceanConfig } from "../config/schema.js";
import { resolveSea, type Sea } from "../config/sea.js";
import { earlierConfigs } from "../config/transition.js";
import { GateError, type Report } from "../gates/report.js";
import { describeSea, type SeaDescription } from "../gates/sea-description.js";
import { checkWindowSum } from "../gates/sea-gates.js";
import {
  type JudgedCascade,
  judgeCascade,
  seaFindings,
  worstChecks,
} from "../gates/sea-verdict.js";
import { seedCascade } from "../spectrum/seeding.js";
import type { Backend } from "./backend.js";
import { gateBackend } from "./backend-gate.js";

/** The verdict on a backend and its sea, and what that sea is. */
export interface OceanReport extends Report, SeaDescription {
  /** The backend's name, such as `cpu` or `webgpu`. */
  readonly backend: string;
  readonly precision: Backend["precision"];
  /** The backend's hardware and kernel variant, where it states them. */
  readonly adapter: string | null;
}

/** One sea's physics and coefficients. */
export interface SeaLayer {
  readonly sea: Sea;
  /** By slot. A cascade that a change left alone is the same object as before. */
  readonly cascades: readonly JudgedCascade[];
}

export interface GatedSea extends SeaLayer {
  /** The seas that its transition starts from. */
  readonly earlier: readonly SeaLayer[];
  readonly report: OceanReport;
}

/** The resolution of each cascade that is switched on. */
export function slotSizes({ cascades }: Sea): number[] {
  return cascades.map(({ size }) => size);
}

async function seedLayer(sea: Sea, backend: Backend, previous?: SeaLayer): Promise<SeaLayer> {
  const cascades: JudgedCascade[] = [];
  for (const cascade of sea.cascades) {
    const old = previous?.cascades.find((judged) => judged.cascade.index === cascade.index);
    const unchanged = old?.cascade.systems === cascade.systems && sameData(old.cascade, cascade);
    cascades.push(unchanged ? old : await judgeCascade(seedCascade(cascade, old), backend));
  }
  return { sea, cascades };
}

/**
 * Gates the backend, and only then makes the sea.
 *
 * @param previous The sea that runs on this backend. It is left as it is, and what still holds
 *   of it is shared.
 * @throws GateError when the backend or the sea fails.
 */
export async function gateSea(
  config: OceanConfig,
  backend: Backend,
  previous?: GatedSea,
): Promise<GatedSea> {
  const sea = resolveSea(config, previous?.sea);
  const backendReport = await gateBackend(backend, slotSizes(sea));
  const target = await seedLayer(sea, backend, previous);
  const earlier: SeaLayer[] = [];
  for (const before of earlierConfigs(config)) {
    const layers = previous ? [previous, ...previous.earlier] : [];
    const like = layers.find((layer) => sameData(layer.sea.config.waves, before.waves)) ?? target;
    earlier.push(await seedLayer(resolveSea(before, like.sea), backend, like));
  }

  const judged = [target, ...earlier].flatMap(({ cascades }) => cascades);
  const checks = worstChecks([checkWindowSum(sea.bands), ...judged.flatMap((one) => one.checks)]);
  const findings = seaFindings(checks);
  const report: OceanReport = {
    passed: findings.length === 0,
    findings,
    backend: backend.name,
    precision: backend.precision,
    adapter: backend.description ?? null,
    checks: [...backendReport.checks, ...checks],
    ...describeSea(sea, target.cascades),
  };
  if (!report.passed) throw new GateError("the sea", report);
  return { ...target, earlier, report };
}

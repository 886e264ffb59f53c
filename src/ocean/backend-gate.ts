/** The gates that a backend passes before any part of it is given a production sea. */
import { type Check, formatFigure, GateError, type Report } from "../gates/report.js";
import { worstChecks } from "../gates/sea-verdict.js";
import type { Backend } from "./backend.js";
import { checkBlend } from "./gates/blend.js";
import { checkFoam } from "./gates/foam.js";
import { checkProbe } from "./gates/probe.js";
import { checkStep } from "./gates/step.js";
import { gateTransform } from "./gates/transform.js";

/**
 * Gates a backend for a sea of these sizes: its bare transform, and then its whole step, with its
 * maps and `together` if it has them.
 *
 * @throws GateError with the report.
 */
export function gateBackend(backend: Backend, sizes: readonly number[]): Promise<Report> {
  return remembered(backend, `step ${sizes}`, async () => {
    const subject = `backend "${backend.name}"`;
    const transform = await gateTransform(backend, sizes);
    if (!transform.passed) throw new GateError(subject, transform);
    return verdict(subject, "step", await checkStep(backend, sizes), transform.checks);
  });
}

/**
 * Gates `loadBlend` in a backend's simulations of these sizes, which have passed `gateBackend`.
 *
 * @throws GateError with the report.
 */
export function gateBlend(backend: Backend, sizes: readonly number[]): Promise<Report> {
  return remembered(backend, `blend ${sizes}`, async () =>
    verdict(`the blend of backend "${backend.name}"`, "blend", await checkBlend(backend, sizes)),
  );
}

/** By a backend's `createSimulation`: the gate of its `loadBlend`, if that was declared. */
export const blendGates = new WeakMap<object, typeof gateBlend>();

/**
 * Declares that a backend's simulations have `loadBlend`, and returns that backend. Without this it
 * is never called. This brings in its gate, which a page whose backend does not blend can leave out.
 */
export function declareBlending<B extends Backend>(backend: B): B {
  requireBackend(backend);
  blendGates.set(backend.createSimulation, gateBlend);
  return backend;
}

/**
 * Gates the foam that a backend's simulations of these sizes make with `createFoam`.
 *
 * @param size The texels along each side of a field.
 * @throws GateError with the report.
 */
export function gateFoam(
  backend: Backend,
  sizes: readonly number[],
  size: number,
): Promise<Report> {
  return remembered(backend, `foam ${size} on ${sizes}`, async () =>
    verdict(`the foam of backend "${backend.name}"`, "foam", await checkFoam(backend, sizes, size)),
  );
}

/**
 * Gates the probe that a backend's simulations of these sizes make with `createProbe`.
 *
 * @throws GateError with the report.
 */
export function gateProbe(backend: Backend, sizes: readonly number[]): Promise<Report> {
  return remembered(backend, `probe ${sizes}`, async () =>
    verdict(`the probe of backend "${backend.name}"`, "probe", await checkProbe(backend, sizes)),
  );
}

/** What each backend has passed. It holds only while the backend's functions are the same. */
const passes = new WeakMap<Backend, { tested: unknown[]; byGate: Map<string, Promise<Report>> }>();

/** Runs a gate, unless the backend has passed it before. A failure is not remembered. */
async function remembered(backend: Backend, gate: string, run: () => Promise<Report>) {
  requireBackend(backend);
  const tested = [backend.transform, backend.createSimulation, backend.precision];
  const known = passes.get(backend);
  const isSame = known?.tested.every((part, at) => part === tested[at]);
  const byGate = known && isSame ? known.byGate : new Map<string, Promise<Report>>();
  passes.set(backend, { tested, byGate });

  const pass = byGate.get(gate) ?? run();
  byGate.set(gate, pass);
  try {
    // Each caller gets checks of its own, since a user may change those in a report.
    const report = await pass;
    return { ...report, checks: report.checks.map((check) => ({ ...check })) };
  } catch (error) {
    byGate.delete(gate);
    throw error;
  }
}

function requireBackend(backend: Backend): void {
  if (typeof backend?.transform !== "function" || typeof backend.createSimulation !== "function") {
    throw new TypeError(
      "backend must have the functions transform and createSimulation, as cpuBackend() has",
    );
  }
  if (backend.precision !== "f32" && backend.precision !== "f64") {
    throw new RangeError(`backend.precision must be "f32" or "f64", got ${backend.precision}`);
  }
}

/**
 * The report of a pass, with the worst check of each name.
 *
 * @param earlier Checks that have already passed.
 * @throws GateError with a finding for each check that failed.
 */
export function verdict(
  subject: string,
  fault: string,
  checks: Check[],
  earlier: readonly Check[] = [],
) {
  const worst = worstChecks(checks);
  const findings = worst
    .filter(({ status }) => status === "failed")
    .map(({ name, value, limit, detail }) => ({
      fault,
      message: `${name} is off by ${formatFigure(value)}, over the limit of ${formatFigure(limit)} (${detail}).`,
    }));
  if (worst.some(({ name, status }) => status === "failed" && name.startsWith("step "))) {
    findings[findings.length - 1].message += " To name the cause, call diagnoseBackend.";
  }
  const report = { passed: findings.length === 0, findings, checks: [...earlier, ...worst] };
  if (!report.passed) throw new GateError(subject, report);
  return report;
}

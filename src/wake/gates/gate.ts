/** The gate that a wake's store passes before it is given a user's hulls. */
import type { Check } from "../../gates/report.js";
import { verdict } from "../../ocean/backend-gate.js";
import type { OpenWakeStore, WakeStore } from "../step.js";
import { checkPhysics, PHYSICS_SIZE } from "./physics.js";
import { checkSteps } from "./steps.js";

/** What each kind of store has passed, by size. A failure is not remembered. */
const passes = new WeakMap<OpenWakeStore, Map<number, Promise<Check[]>>>();

/**
 * Holds a kind of store to a step in f64 at one size, and to the laws of ships' waves.
 *
 * @param subject What is judged, for the error.
 * @throws GateError with the report.
 */
export async function gateWake(
  open: OpenWakeStore,
  size: number,
  subject: string,
): Promise<Check[]> {
  const bySize = passes.get(open) ?? new Map<number, Promise<Check[]>>();
  const pass = bySize.get(size) ?? judge(open, size, subject);
  passes.set(open, bySize.set(size, pass));
  pass.catch(() => bySize.delete(size));
  return structuredClone(await pass);
}

async function judge(open: OpenWakeStore, size: number, subject: string): Promise<Check[]> {
  const run = async (side: number, check: (store: WakeStore, size: number) => Promise<Check[]>) => {
    const store = await open(side);
    try {
      return await check(store, side);
    } finally {
      store.destroy();
    }
  };
  const checks = [...(await run(size, checkSteps)), ...(await run(PHYSICS_SIZE, checkPhysics))];
  return verdict(subject, "wake", checks).checks;
}

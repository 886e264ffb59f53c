/** The step's gate: synthetic modes go through a simulation of the production sizes. */

import { type Check, checkAtMost } from "../../gates/report.js";
import { largestMagnitude } from "../../oracle/metrics.js";
import { copyWith } from "../../spectrum/copy-with.js";
import { FIELD_NAMES, type FieldName, type Fields } from "../../spectrum/fields.js";
import { stillWater } from "../../spectrum/modes.js";
import type { SlotCase } from "../../step/cases.js";
import { bandedCase, denseCase, type GateCase, knownModeCase } from "../../step/gate-cases.js";
import { fieldLimit } from "../../step/limits.js";
import { type Plane, planeOf, relativeErrors } from "../../step/plane.js";
import type { Backend, MapLevel, Simulation } from "../backend.js";
import { type GateKernels, kernelsOf } from "./kernels.js";
import { checkMaps, HALF_STORE, mapPlane } from "./textures.js";

/** A simulation under test, and the last that was read from it. New arrays cost more than checks. */
interface Trial {
  readonly simulation: Simulation;
  readonly sizes: readonly number[];
  readonly precision: Backend["precision"];
  readonly kernels: GateKernels | undefined;
  fields?: Fields;
  maps?: readonly MapLevel[];
}

export async function checkStep(backend: Backend, sizes: readonly number[]): Promise<Check[]> {
  // The reference comes first, since a GPU's kernels may still be compiling.
  const room = {};
  const kernels = kernelsOf(backend);
  const dense = denseCase(sizes, room, kernels?.transformInPlace);
  const simulation = await backend.createSimulation([...sizes]);
  const trial = { simulation, sizes, precision: backend.precision, kernels };
  const checks: Check[] = [];
  try {
    checks.push(
      ...(await runCase(dense, trial)),
      ...(await runCase(bandedCase(sizes, room, kernels?.transformInPlace), trial)),
    );
    const isSound = checks.every(({ status }) => status === "passed");
    if (isSound) checks.push(await checkFlat(trial));
    checks.push(...(await runCase(knownModeCase(), trial)));
  } finally {
    simulation.destroy();
  }
  return checks;
}

async function runCase(
  { name, time, oneByOne, forSlot }: GateCase,
  trial: Trial,
): Promise<Check[]> {
  const { simulation, sizes, precision, kernels } = trial;
  const slots = sizes.map((size, slot) => forSlot(slot, size));
  // Limits are fixed before the backend sees the modes, which it could change.
  const limits = slots.map(({ modes }, slot) => fieldLimit(precision, modes, time(slot)));
  if (oneByOne) rehearse(simulation, slots);
  for (const [slot, { modes }] of slots.entries()) simulation.load(slot, modes);
  const checks: Check[] = [];
  if (name === "dense" && simulation.together) checks.push(stepTogether(simulation, time(0)));
  else simulation.step(oneByOne ? 0 : time(0));

  for (const [slot, slotCase] of slots.entries()) {
    if (oneByOne) simulation.step(time(slot), slot);
    const size = sizes[slot];
    const detail = `relative L2 on the ${name} case at N = ${size}, t = ${time(slot)} s`;
    const againstCase = (plane: (field: FieldName) => Plane) =>
      FIELD_NAMES.map((field) => ({
        expected: slotCase.fields[field],
        actual: plane(field),
        scale: slotCase.scale,
      }));
    // The view is judged first, since a `read` may bring it up to date.
    const view = simulation.view?.(slot);
    const viewed =
      view &&
      relativeErrors(
        againstCase((field) => [view.size === size ? view.fields[field] : [], 0, 1, view.stride]),
        size,
      );

    // Maps are judged after a step of every slot, and of the last alone. `read` may rewrite them.
    const judgesMaps = name === "dense" || (oneByOne && slot === sizes.length - 1);
    const levels = judgesMaps ? await simulation.readMaps?.(slot, trial.maps) : undefined;
    trial.maps = levels ?? trial.maps;
    const stated = name === "dense" && !levels ? await simulation.mapErrors?.(slot) : undefined;
    if (levels)
      checks.push(...checkMaps(levels, size, `slot ${slot} on the ${name} case`, kernels));

    const actual = await simulation.read(slot, trial.fields);
    trial.fields = actual;
    const read = (field: FieldName) => planeOf(actual?.[field], size);
    // A map is held to the field that was read, so a fault is told once, where it arises.
    const mapped = levels
      ? FIELD_NAMES.map((field) => ({
          expected: read(field),
          actual: mapPlane(levels[0], field, size),
          scale: 1,
        }))
      : [];
    const errors = (kernels?.relativeErrors ?? relativeErrors)(
      [...againstCase(read), ...mapped],
      size,
    );
    for (const [at, field] of FIELD_NAMES.entries()) {
      checks.push(checkAtMost(`step ${field}`, errors[at], limits[slot], detail));
      if (viewed)
        checks.push(checkAtMost(`step ${field}`, viewed[at], limits[slot], `${detail}, in view`));
      if (levels || stated) {
        const inMap = errors[FIELD_NAMES.length + at] ?? stated?.[field];
        checks.push(checkAtMost(`map ${field}`, Number(inMap), HALF_STORE, detail));
      }
    }
  }
  return checks;
}

/** Steps inside `together`, and checks that it ran the tick once before it returned. */
function stepTogether(simulation: Simulation, time: number): Check {
  simulation.step(0); // A backend may keep its first step apart, to watch it for errors.
  let calls = 0;
  simulation.together?.(() => {
    if (++calls === 1) simulation.step(time);
  });
  const detail = `it must call its tick once before it returns, and made ${calls} calls`;
  const check = checkAtMost("together", Math.abs(calls - 1), 0, detail);
  calls = 1; // A tick that comes late must not step a simulation that is gone.
  return check;
}

/**
 * Empties the last slot, as a sea does with one that it no longer needs. A backend may skip such a
 * slot, but only once it shows still water. The next case finds out whether it wakes again.
 */
async function checkFlat({ simulation, sizes, kernels, ...last }: Trial): Promise<Check> {
  const slot = sizes.length - 1;
  simulation.load(slot, stillWater(sizes[slot], 1));
  simulation.step(1);
  const maps = (await simulation.readMaps?.(slot, last.maps)) ?? [];
  const shown = maps.length > 0 ? maps : [await simulation.read(slot, last.fields)];
  let largest = 0;
  for (const values of shown.flatMap((one): Float32Array[] => Object.values(one))) {
    if (!kernels?.isWithin(values, 0, 0))
      largest = Math.max(largest, largestMagnitude(values ?? []));
  }
  return checkAtMost("step flat", largest, 0, "the largest value in a slot that holds no waves");
}

/**
 * Loads and steps other values in the very arrays that come next, as a change of wind does, so
 * that a backend which takes the same array for the same modes is found out.
 */
function rehearse(simulation: Simulation, slots: readonly SlotCase[]): void {
  const negate = () => {
    for (const { modes } of slots) {
      const { coefficients, size, reach } = modes;
      const end = size * (size + 2 * reach + 2);
      for (let at = size * (size - 2 * reach); at < end; at++) coefficients[at] *= -1;
    }
  };
  negate();
  for (const [slot, { modes }] of slots.entries()) {
    simulation.load(slot, copyWith(modes, { current: [0, 0], choppiness: 0 }));
  }
  simulation.step(0);
  negate();
}

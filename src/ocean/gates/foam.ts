/**
 * The foam's gate, at the production size. The Jacobian is held to the closed form of the sea. The
 * history is held to the law, from the store's own Jacobian and its own history one step before: so
 * errors do not pile up, and the limit stays tight.
 */
import { UNIT_ROUNDOFF } from "../../fft/port.js";
import { type Check, checkAtMost } from "../../gates/report.js";
import { foamSource, inField, react, spreading } from "../../surface/foam/law.js";
import type { FoamPlanes, FoamStore, NearAndFar } from "../../surface/foam/step.js";
import type { Backend, Simulation } from "../backend.js";
import { FIRST_READ, foamSteps, type GateStep, TEXELS } from "./foam-steps.js";
import { type GateKernels, kernelsOf } from "./kernels.js";
import {
  bilinear,
  type Expectation,
  ExpectedSurface,
  scattered,
  waveCascades,
  withWaves,
} from "./plane-waves.js";
import { checkMips, halfError } from "./textures.js";
import { WorstError } from "./worst-error.js";

type FieldName = keyof NearAndFar<unknown>;
type Texel = readonly [x: number, z: number];

const FIELDS = ["near", "far"] as const;
const HISTORY = ["density", "freshness"] as const;

/** A sampler's bilinear weights have eight bits. */
const WEIGHT_ERROR = 2 ** -8;
/** A step of the history takes some 30 operations in f32, on numbers from 0 to 1. */
const HISTORY_ROUNDING = 32 * UNIT_ROUNDOFF.f32;

/** How many texels of a field the reference is computed for. Half lie along the edges. */
const SAMPLES = 320;
/** In texels: as far from an edge as a step's shift and stencil feel it. */
const BORDER = 5;

/** @param size The texels along each side of a field. */
export function checkFoam(backend: Backend, sizes: readonly number[], size: number) {
  const cascades = waveCascades(sizes);
  return withWaves(backend, cascades, async (simulation): Promise<Check[]> => {
    const stores: FoamStore[] = [];
    try {
      if (!simulation.createFoam) return [];
      stores.push(await simulation.createFoam(size));
      if (stores[0].adopt) stores.push(await simulation.createFoam(size));
      return await runSteps(
        simulation,
        stores,
        foamSteps(cascades, size, stores[0].topLevel),
        size,
        kernelsOf(backend),
      );
    } finally {
      for (const store of stores) store.destroy();
    }
  });
}

/** @param heir A second store, which adopts the history once there is one to judge it by, and takes the remaining steps. */
async function runSteps(
  simulation: Simulation,
  [first, heir]: FoamStore[],
  steps: GateStep[],
  size: number,
  kernels: GateKernels | undefined,
) {
  let store = first;
  const take = async (step: GateStep | undefined) => {
    if (!step) return;
    if (heir && step === steps[FIRST_READ + 1]) {
      heir.adopt?.(first);
      store = heir;
    }
    const tick = () => {
      simulation.step(step.time);
      store.step(step);
    };
    if (simulation.together) simulation.together(tick);
    else tick();
  };
  const checks: Check[] = [];
  let before: NearAndFar<FoamPlanes> | undefined;
  let spare: typeof before;
  for (const step of steps.slice(0, FIRST_READ + 1)) await take(step);
  for (let index = FIRST_READ; index < steps.length; index++) {
    const step = steps[index];
    // The next step is taken while the copies are awaited, as it is in a game.
    const [after, textures] = await Promise.all([
      store.read(spare),
      index === FIRST_READ + 1 ? store.readTextures?.() : undefined,
      take(steps[index + 1]),
    ]);
    for (const field of FIELDS) {
      const fieldCase = { step, field, size, before };
      checks.push(
        checkRange(fieldCase, after[field], kernels),
        ...checkField(fieldCase, after[field]),
      );
      if (!textures) continue;
      checks.push(
        checkTexture(fieldCase, after[field], textures[field][0]),
        ...checkMips("foam mips", textures[field], size, `${field} field`, kernels),
      );
    }
    [spare, before] = [before, after];
  }
  return checks;
}

/** Every texel, where the other checks take samples: it holds two shares from 0 to 1, and a J. */
function checkRange(
  { step, field, size }: FieldCase,
  { density, freshness, jacobian }: FoamPlanes,
  kernels?: GateKernels,
) {
  const isSound =
    kernels?.isWithin(density, 0, 1) &&
    kernels.isWithin(freshness, 0, 1) &&
    kernels.isWithin(jacobian, -1e38, 1e38);
  let wrong = 0;
  for (let at = 0; !isSound && at < size * size; at++) {
    // x (1 − x) ≥ 0 for a share, and 0 · J = 0 for a finite J. NaN fails both.
    const isInRange =
      density[at] * (1 - density[at]) >= 0 &&
      freshness[at] * (1 - freshness[at]) + 0 * jacobian[at] >= 0;
    if (!isInRange) wrong++;
  }
  const where = `the ${field} field after the ${step.name}`;
  return checkAtMost("foam range", wrong, 0, `texels that are out of range in ${where}`);
}

function sampleTexels(size: number): Texel[] {
  return Array.from({ length: SAMPLES }, (_, index) => {
    const texel = scattered(index).map((share) => Math.floor(share * size));
    const fromEdge = ((index >> 2) % (2 * BORDER)) - BORDER;
    if (index % 4 < 2) texel[index % 2] = (size + fromEdge) % size;
    return [texel[0], texel[1]];
  });
}

/** One field's step, and both fields as they were before it. Undefined stands for no foam. */
interface FieldCase {
  readonly step: GateStep;
  readonly field: FieldName;
  readonly size: number;
  readonly before: NearAndFar<FoamPlanes> | undefined;
}

function checkField(fieldCase: FieldCase, after: FoamPlanes): Check[] {
  const { step, field, size } = fieldCase;
  const { first, texel } = step[field];
  const { law, dt } = step;
  // An offset across the far field, and a place in a patch, are each rounded a few times in f32.
  const span = size * TEXELS.far + Math.max(...step.cascades.map(({ patchSize }) => patchSize));
  const surface = new ExpectedSurface(step, 4 * UNIT_ROUNDOFF.f32 * span, WEIGHT_ERROR);
  const jacobians = new WorstError("foam jacobian");
  const histories = HISTORY.map((plane) => new WorstError(`foam ${plane}`));
  for (const [x, z] of sampleTexels(size)) {
    const where = () => `${field} texel (${x}, ${z}) after the ${step.name}`;
    const jacobian = after.jacobian[z * size + x];
    const expected = surface.at(first[0] + x * texel, first[1] + z * texel);
    jacobians.add(jacobian, expected.point.jacobian(), jacobianLimit(expected), where);
    if (expected.dry === undefined) continue;

    for (const [index, plane] of HISTORY.entries()) {
      const actual = after[plane][z * size + x];
      if (expected.dry) {
        histories[index].add(actual, 0, 0, where);
        continue;
      }
      const { foam, error } = carried(fieldCase, plane, [x, z]);
      const lifetime = plane === "density" ? law.lifetime : law.freshLifetime;
      // J may have been read back in f16, and an error in the source acts for dt at most.
      const limit = error + HISTORY_ROUNDING + law.rate * halfError(jacobian) * dt;
      histories[index].add(
        actual,
        react(foam, foamSource(jacobian, law), lifetime, dt),
        limit,
        where,
      );
    }
  }
  return [jacobians, ...histories].map(({ check }) => check);
}

/** J = (1 + dxx)(1 + dzz) − dxz·dzx, from four derivatives that may each be off, stored in f16. */
function jacobianLimit({ point, derivativeError: error }: Expectation): number {
  const factors = [1 + point.dxx, 1 + point.dzz, point.dxz, point.dzx].map(Math.abs);
  const carriedError = error * factors.reduce((sum, factor) => sum + factor, 2 * error);
  return carriedError + halfError(Math.abs(point.jacobian()) + carriedError);
}

/** What a texel holds once the window has moved and the density has spread. */
function carried(
  { step, field, size, before }: FieldCase,
  plane: (typeof HISTORY)[number],
  [x, z]: Texel,
): { foam: number; error: number } {
  if (!before) return { foam: 0, error: 0 };
  const { shift, stencil } = step[field];
  const [fromX, fromZ] = [x + shift[0], z + shift[1]];
  if (inField(fromX, fromZ, size)) {
    const old = before[field][plane];
    const spread = plane === "density" ? spreading(old, size, fromX, fromZ, stencil) : 0;
    return { foam: old[fromZ * size + fromX] + spread, error: 0 };
  }
  if (field === "far") return { foam: 0, error: 0 };
  // The near field lies well inside the far one, and takes its foam from there.
  const [farX, farZ] = [x, z].map(
    (at, axis) => (at * TEXELS.near) / TEXELS.far + step.nearInFar[axis],
  );
  let foam = 0;
  bilinear(farX, farZ, (column, row, weight) => {
    foam += weight * before.far[plane][row * size + column];
  });
  // Two coordinates of up to `size` texels are each rounded four times, and foam changes by 1 a texel at most.
  return { foam, error: 8 * UNIT_ROUNDOFF.f32 * size };
}

/** Holds what a renderer samples to the planes that were read. */
function checkTexture(
  { step: { law }, field, size }: FieldCase,
  { density, freshness, jacobian }: FoamPlanes,
  texels: Float32Array,
): Check {
  const worst = new WorstError("foam texture");
  for (const [x, z] of sampleTexels(size)) {
    const at = z * size + x;
    const channels = [density[at], freshness[at], foamSource(jacobian[at], law), jacobian[at]];
    for (const [channel, value] of channels.entries()) {
      const inherited = channel === 2 ? law.rate * halfError(jacobian[at]) : 0;
      const where = () => `channel ${channel} of ${field} texel (${x}, ${z})`;
      worst.add(texels[4 * at + channel], value, inherited + halfError(value + inherited), where);
    }
  }
  return worst.check;
}

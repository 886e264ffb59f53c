/** The steps that foam takes in its gate, over the sea of plane-waves.ts. */
import { LATE_TIME } from "../../step/cases.js";
import { spreadingStencil } from "../../surface/foam/law.js";
import type { FieldStep, FoamStep } from "../../surface/foam/step.js";
import { MAX_SWELL_WAVES } from "../backend.js";
import { FAR_OUT, hillyGround, type WaveCascade, type WaveScene, waveBank } from "./plane-waves.js";

/** In m. They do not depend on the field's size, so a shift of half a texel always shows. */
export const TEXELS = { near: 0.4, far: 1.3 };

/** More than half of the sea makes foam, and none of it saturates. */
const LAW = { bias: 1.04, rate: 6, lifetime: 2.5, freshLifetime: 0.7 };

/** One reaches the next texel and slants one way. The other reaches two, and slants the other. */
const STENCILS = [spreadingStencil(0.2, 0.6), spreadingStencil(0.9, -1.1)];

/**
 * `near` and `far` are the texels that each window moves by, and `ground` is a variant of it. Reading
 * the fields costs more than a step, so the first three steps are judged by what they leave: nothing.
 */
const SCRIPT = [
  { name: "first step", dt: 0, reset: true },
  { name: "step that is dropped", dt: 0.5 },
  { name: "reset", dt: 0.1, reset: true },
  { name: "long step from a reset", dt: 0.7 },
  { name: "step over a ground", dt: 0.1, bands: 3, near: [3, -2], far: [1, -1], ground: 0 },
  // So short that the history must be kept in more bits than f16 has.
  {
    name: "short step",
    dt: 1 / 240,
    bands: MAX_SWELL_WAVES,
    near: [-2, 1],
    far: [-1, 2],
    ground: 1,
  },
];

/** The index of the first step whose fields are read. */
export const FIRST_READ = 3;

export type GateStep = FoamStep & WaveScene & { readonly name: string };

/**
 * @param size The texels along each side of a field.
 * @param topLevel The highest mip level that the store can read.
 */
export function foamSteps(cascades: readonly WaveCascade[], size: number, topLevel: number) {
  const corner = (texel: number) => FAR_OUT.map((centre) => centre - (size * texel) / 2);
  const firsts = { near: corner(TEXELS.near), far: corner(TEXELS.far) };
  // The steps with a swell come at `LATE_TIME`, where a time that is rounded to f32 is furthest off.
  let time = SCRIPT.slice(0, FIRST_READ + 2).reduce((start, { dt }) => start - dt, LATE_TIME);
  return SCRIPT.map(
    ({ name, dt, reset = false, bands = 0, ground, ...shifts }, index): GateStep => {
      const farBefore = firsts.far;
      const move = (field: "near" | "far", turn: number): FieldStep => {
        const [texel, [x, z]] = [TEXELS[field], shifts[field] ?? [0, 0]];
        const first = [firsts[field][0] + x * texel, firsts[field][1] + z * texel] as const;
        firsts[field] = [...first];
        return { texel, first, shift: [x, z], stencil: STENCILS[turn % 2] };
      };
      const [near, far] = [move("near", index), move("far", index + 1)];
      const inFar = (axis: number) => (near.first[axis] - farBefore[axis]) / TEXELS.far;
      const groundExtent = Math.max(24, 0.8 * size * TEXELS.near);
      time += dt;
      return {
        name,
        time,
        dt,
        reset,
        law: LAW,
        // Each cascade is read at three of the levels 0 to 3 in the steps that are judged.
        cascades: cascades.map((cascade, slot) => {
          return { ...cascade, level: Math.min((index + slot + 1) % 4, topLevel) };
        }),
        swell: waveBank(bands),
        ground: ground === undefined ? undefined : hillyGround(FAR_OUT, groundExtent, ground),
        near,
        far,
        nearInFar: [inFar(0), inFar(1)],
      };
    },
  );
}

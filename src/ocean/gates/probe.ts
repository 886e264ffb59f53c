/**
 * The probe's gate. An answer's displacement says where its water was at rest, so the reference is
 * evaluated there, and needs no search of its own: only the right water has that displacement.
 */

import { UNIT_ROUNDOFF } from "../../fft/port.js";
import type { Check } from "../../gates/report.js";
import { LATE_TIME } from "../../step/cases.js";
import { type Backend, MAX_SWELL_WAVES, PROBE_STRIDE } from "../backend.js";
import {
  ExpectedSurface,
  FAR_OUT,
  hillyGround,
  PARTS,
  scattered,
  type WaveScene,
  waveBank,
  waveCascades,
  withWaves,
} from "./plane-waves.js";
import { WorstError } from "./worst-error.js";

/** In m: how far from a point the water that is found may lie. */
const RESIDUAL_LIMIT = 1e-4;
/** In each scene. It is more than one workgroup of 64, and no multiple of one. */
const POINTS = 75;
/** The side in m of the square that they cover. The ground covers its middle. */
const EXTENT = 60;

export async function checkProbe(backend: Backend, sizes: readonly number[]): Promise<Check[]> {
  const cascades = waveCascades(sizes).map((cascade) => ({ ...cascade, level: 0 }));
  const ground = (variant: number) => hillyGround(FAR_OUT, 0.7 * EXTENT, variant);
  const scenes = [
    { name: "in open water", centre: [0, 0], time: 2.5, swell: [] },
    { name: "over a ground", time: LATE_TIME, swell: waveBank(MAX_SWELL_WAVES), ground: ground(0) },
    { name: "over a new ground", time: LATE_TIME + 1, swell: waveBank(3), ground: ground(1) },
  ];
  return withWaves(backend, cascades, async (simulation) => {
    const probe = await simulation.createProbe?.();
    if (!probe) return [];
    const checks: Check[] = [];
    for (const { name, centre = FAR_OUT, ...rest } of scenes) {
      const scene = { ...rest, cascades };
      const points = new Float64Array(2 * POINTS).map(
        (_, at) => centre[at % 2] + EXTENT * (scattered(at >> 1)[at % 2] - 0.5),
      );
      simulation.step(scene.time);
      probe.keepOnly?.(scene.ground);
      // The sea moves on while the answer is awaited, as it does in a game.
      const moveOn = async () => simulation.step(scene.time + 0.5);
      const [answer] = await Promise.all([probe.read(scene, points.slice()), moveOn()]);
      checks.push(...judge(answer, points, scene, name));
    }
    return checks;
  });
}

function judge(answer: Float32Array, points: Float64Array, scene: WaveScene, name: string) {
  // A place in a patch is held in f32, and rounded a few times on its way to a texel.
  const rounding =
    4 * UNIT_ROUNDOFF.f32 * Math.max(EXTENT, ...scene.cascades.map((one) => one.patchSize));
  const surface = new ExpectedSurface(scene, RESIDUAL_LIMIT + rounding, 0);
  const parts = PARTS.map((part) => new WorstError(`probe ${part}`));
  const residual = new WorstError("probe residual");
  for (let index = 0; index < POINTS; index++) {
    const given = (word: number) =>
      answer?.length === PROBE_STRIDE * POINTS ? answer[PROBE_STRIDE * index + word] : Number.NaN;
    const where = () => `point ${index}, ${name}`;
    const expected = surface.at(points[2 * index] - given(0), points[2 * index + 1] - given(2));
    for (const [word, part] of PARTS.entries()) {
      const limit = word < 3 ? expected.displacementError : expected.derivativeError;
      parts[word].add(given(word), expected.point[part], limit, where);
    }
    residual.add(given(PARTS.length), 0, RESIDUAL_LIMIT, where);
  }
  return [...parts, residual].map(({ check }) => check);
}

/** Turns a sea's clock and its viewer into steps of the foam fields. It holds no foam. */
import { isFrom } from "../../config/data.js";
import { type FoamConfig, foamSchema } from "../../config/foam-schema.js";
import { parseFields } from "../../config/parse-fields.js";
import type { Blend } from "../../spectrum/blend.js";
import type { Modes } from "../../spectrum/modes.js";
import { Drift } from "../drift.js";
import type { Ground } from "../ground.js";
import type { XZ } from "../point.js";
import type { SwellWave } from "../swell.js";
import type { SeaWind } from "../wind.js";
import { biasForCover, monahanCover, Stretch, smoothingLevel } from "./cover.js";
import { type FoamLaw, spreadingStencil } from "./law.js";
import {
  type FieldStep,
  type FoamStep,
  type NearAndFar,
  type Window,
  windowAround,
} from "./step.js";

/** The bias is set for the default rate and lifetime, so that changing either changes the cover. */
const CALIBRATED = parseFields(foamSchema, {});

/** The sea at the end of a step. */
export interface FoamScene {
  /** The time in s, and the seconds since the last step. */
  readonly time: number;
  readonly dt: number;
  /** In m, in the sea's own frame. */
  readonly viewer: XZ;
  /** The water's U in m/s. */
  readonly current: XZ;
  readonly settings: FoamConfig;
  /** By slot. Modes that have changed are a new object. */
  readonly cascades: readonly (Modes | Blend)[];
  readonly swell: readonly SwellWave[];
  readonly ground?: Ground;
  readonly wind: SeaWind;
}

interface Tuning extends Pick<FoamStep, "law" | "cascades"> {
  /** All that it was derived from. */
  readonly inputs: readonly unknown[];
}

export class FoamPlanner {
  readonly #size: number;
  readonly #topLevel: number;
  #last: (NearAndFar<Window> & { texels: NearAndFar<number> }) | undefined;
  #tuning: Tuning | undefined;
  #drift = new Drift();

  /** @param size The texels along each side of a field. */
  constructor(size: number, topLevel: number) {
    this.#size = size;
    this.#topLevel = topLevel;
  }

  /** Makes the next step drop the history. */
  reset(): void {
    this.#last = undefined;
    this.#drift = new Drift();
  }

  /** A planner for another store, which carries on from this one's last step. */
  continued(topLevel: number): FoamPlanner {
    const planner = new FoamPlanner(this.#size, topLevel);
    planner.#last = this.#last;
    planner.#drift = this.#drift;
    return planner;
  }

  next(scene: FoamScene): FoamStep {
    const { time, dt, viewer, settings, wind, swell, ground } = scene;
    const size = this.#size;
    const drift = this.#drift.advance(time, scene.current);
    const texels = { near: settings.nearExtent / size, far: settings.farExtent / size };
    const now = {
      texels,
      near: windowAround(viewer, drift, texels.near, size),
      far: windowAround(viewer, drift, texels.far, size),
    };
    const last = this.#last;
    const continues = last?.texels.near === texels.near && last.texels.far === texels.far;
    const before = continues ? last : now;
    this.#last = now;

    const field = (name: "near" | "far"): FieldStep => {
      const texel = texels[name];
      const { corner, index } = now[name];
      const moved = (axis: number) => index[axis] - before[name].index[axis];
      return {
        texel,
        first: [corner[0] + texel / 2, corner[1] + texel / 2],
        shift: [limited(moved(0), size), limited(moved(1), size)],
        stencil: spreadingStencil((settings.diffusion * dt) / (texel * texel), wind.direction),
      };
    };
    const inFar = (axis: number) =>
      ((now.near.index[axis] + 0.5) * texels.near) / texels.far - before.far.index[axis] - 0.5;
    const { law, cascades } = this.#tune(scene);
    return {
      time,
      dt,
      reset: !continues,
      law,
      cascades,
      swell,
      ground,
      near: field("near"),
      far: field("far"),
      nearInFar: [limited(inFar(0), 2 * size), limited(inFar(1), 2 * size)],
    };
  }

  #tune({ settings, cascades: modes, swell, wind }: FoamScene): Tuning {
    const inputs = [modes.length, settings, swell, wind.speed, ...modes];
    if (isFrom(this.#tuning, inputs)) return this.#tuning;
    const cascades = modes.map((one) => ({
      patchSize: one.patchSize,
      level: Math.min(smoothingLevel(one, settings.smoothing), this.#topLevel),
    }));
    const calibratedBias = () => {
      const stretch = new Stretch().addSwell(swell);
      for (const [slot, one] of modes.entries()) {
        if ("terms" in one) stretch.addBlend(one, cascades[slot].level);
        else stretch.addCascade(one, cascades[slot].level);
      }
      return biasForCover(settings.amount * monahanCover(wind.speed), stretch, CALIBRATED);
    };
    const { bias = calibratedBias(), rate, lifetime, freshLifetime } = settings;
    const law: FoamLaw = { bias, rate, lifetime, freshLifetime };
    this.#tuning = { inputs, law, cascades };
    return this.#tuning;
  }
}

function limited(value: number, most: number): number {
  return Math.max(-most, Math.min(most, value));
}

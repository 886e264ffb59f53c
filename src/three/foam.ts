/** Foam as it is drawn: the two fields say how much there is, and a pattern says where. */

import { exp, float, If, mix, texture, uniform, vec2 } from "three/tsl";
import { MathUtils } from "three/webgpu";
import type { Foam } from "../ocean/foam.js";
import type { XZ } from "../surface/point.js";
import type { SeaState } from "../surface/state.js";
import type { Footprint } from "./cascade.js";
import { ease, inverseRoot, octaves, power, root } from "./domain.js";
import { FoamLayers, LAYERS, type LayerSample } from "./foam-layers.js";
import type { Look } from "./look.js";
import type { Float, Vec2 } from "./nodes.js";
import type { Shading } from "./shading.js";
import type { SeaTextures } from "./textures.js";
import { Tiling } from "./tiling.js";

/** The mip level of the far field that holds the foam nearby. Every backend's has it. */
const NEARBY_LEVEL = 3;
/** The amount below which foam is not painted, with streaks and without them. */
const UNSEEN = { streaked: 3e-4, plain: 0.01 };
/** The winds in m/s over which streaks grow dense: from Beaufort 6 to 10. */
const STREAK_WINDS = [11, 25] as const;

/**
 * The share of a pixel where a pattern of variance 1 is high enough to cover `amount` of the sea.
 * `seen` is the pattern's mean over the pixel, and `lost` the variance that this hides, so the
 * mean cover is the same at every distance. The logistic curve stands in for the normal one.
 */
function covered(amount: Float, seen: Float, lost: Float, softness: number): Float {
  const share = amount.clamp(1e-6, 0.999).toVar();
  const odds = octaves(share.div(share.oneMinus())).mul(Math.LN2 * Math.hypot(1, softness));
  const above = odds.add(seen.mul(1.7)).mul(inverseRoot(lost.add(softness ** 2)));
  return exp(above.negate().min(60)).add(1).reciprocal();
}

/** What the fields hold over a pixel. */
export interface FoamAmounts {
  readonly density: Float;
  readonly freshness: Float;
  /** The density over the tens of metres around. */
  readonly nearby: Float;
}

export class FoamFields {
  readonly #fields;

  constructor(foam: Foam, textures: SeaTextures, anisotropy: number) {
    this.#fields = (["near", "far"] as const).map((name) => ({
      field: foam[name],
      texture: textures.foam(name).texture(anisotropy),
      tiling: new Tiling(),
    }));
  }

  /** @param anchor In the caller's frame. */
  place([x, z]: XZ): void {
    for (const { field, tiling } of this.#fields) {
      const { origin, extent } = field;
      tiling.place([x - origin[0], z - origin[1]], { size: [extent, extent], period: 2 ** 20 });
    }
  }

  /** The far field repeats beyond its edge, so that whitecaps reach the horizon. */
  read({ at }: Pick<Footprint, "at">): FoamAmounts {
    const [near, far] = this.#fields;
    const [inNear, inFar] = [near, far].map((one) => texture(one.texture, one.tiling.at(at)).xy);
    const fromMiddle = near.tiling.at(at).sub(0.5).abs();
    const both = mix(inNear, inFar, ease(0.38, 0.48, fromMiddle.x.max(fromMiddle.y))).toVar();
    const nearby = texture(far.texture, far.tiling.at(at)).level(float(NEARBY_LEVEL)).x;
    return { density: both.x, freshness: both.y, nearby };
  }
}

/** What foam does to a pixel. */
export interface FoamShading {
  /** The share of it that is white. */
  readonly cover: Float;
  /** The share of the rest that bubbles below the surface turn milky. */
  readonly milkiness: Float;
  /** Foam's own light and shade, about 1. */
  readonly shade: Float;
  /** The slopes of its lumps along x and z, on top of the water's. */
  readonly relief: Vec2;
}

/** The pattern over a pixel: its layers, their sum, and the variance that the pixel hides. */
interface Pattern {
  readonly layers: readonly Omit<LayerSample, "level">[];
  readonly seen: Float;
  readonly lost: Float;
}

export class FoamPainter {
  readonly #layers: FoamLayers | undefined;
  readonly #hasStreaks: boolean;
  readonly #streakiness = uniform(0);

  constructor({ foamPattern, foamStreaks, anisotropy }: Shading) {
    this.#hasStreaks = foamStreaks;
    this.#layers = foamPattern ? new FoamLayers(anisotropy.fine) : undefined;
  }

  /** @param anchor In the frame of the water, which drifts with the current. */
  place(anchor: XZ, state: SeaState): void {
    this.#layers?.place(anchor, state);
    this.#streakiness.value =
      0.08 + 0.32 * MathUtils.smoothstep(state.wind().speed, ...STREAK_WINDS);
  }

  /** @param squeeze 1 − J. Foam is thick where the water is pressed together. */
  paint(pixel: Footprint, amounts: FoamAmounts, squeeze: Float, look: Look): FoamShading {
    const [cover, milkiness, shade] = [0, 0, 1].map((value) => float(value).toVar());
    const relief = vec2(0).toVar();
    // Foam fades to nothing before the branch ends it, which then shows no edge.
    const shown = (amount: Float) =>
      amount
        .sub(UNSEEN[this.#hasStreaks ? "streaked" : "plain"])
        .max(0)
        .toVar();
    const foam = {
      density: shown(amounts.density),
      freshness: shown(amounts.freshness),
      nearby: this.#hasStreaks ? shown(amounts.nearby) : float(0),
    };
    // Streaks leave few pixels out, and their sharp pattern cannot be read in a branch.
    const pattern = this.#hasStreaks ? this.#pattern(pixel, look.foam_detail) : undefined;
    If(foam.density.max(foam.freshness).max(foam.nearby).greaterThan(0), () => {
      const painted = this.#paint(
        pattern ?? this.#pattern(pixel, look.foam_detail),
        foam,
        squeeze,
        look,
      );
      cover.assign(painted.cover);
      milkiness.assign(painted.milkiness);
      shade.assign(painted.shade);
      relief.assign(painted.relief);
    });
    return { cover, milkiness, shade, relief };
  }

  #pattern(pixel: Footprint, detail: Float): Pattern {
    if (!this.#layers) {
      const blank = { pattern: float(0), other: float(0), relief: vec2(0) };
      return { layers: LAYERS.map(() => blank), seen: float(0), lost: float(1) };
    }
    let [seen, lost]: Float[] = [float(0), float(0)];
    const layers = this.#layers.read(pixel, !this.#hasStreaks).map((layer, at) => {
      const { weight } = LAYERS[at];
      const pattern = layer.pattern.mul(detail).toVar();
      const kept = ease(0, 7, layer.level).oneMinus().mul(detail);
      seen = seen.add(pattern.mul(weight));
      lost = lost.add(kept.oneMinus().mul(weight ** 2));
      return { pattern, other: layer.other.mul(detail), relief: layer.relief.mul(detail) };
    });
    return { layers, seen: seen.toVar(), lost: lost.toVar() };
  }

  #paint(
    { layers, seen, lost }: Pattern,
    foam: FoamAmounts,
    squeeze: Float,
    look: Look,
  ): FoamShading {
    const [small, large, long] = layers;
    const pressed = squeeze.mul(1.2).clamp(-0.6, 0.6).add(1).toVar();
    const old = foam.density.mul(0.6).mul(pressed).toVar();
    const fresh = power(foam.freshness, 1.4).mul(pressed).min(0.93).toVar();
    const cap = covered(fresh, seen.add(small.other.mul(0.3)), lost, 0.3).toVar();
    // Old foam is a faint lace in a soft haze of bubbles.
    const lace = covered(old.mul(0.8), seen.add(small.pattern.mul(0.25)), lost, 0.45);
    let trail = lace.mul(0.4).add(covered(old.mul(1.3), seen, lost, 0.9).mul(0.24));
    let milky = foam.density.mul(1.3);
    if (this.#hasStreaks) {
      // The wind draws the last of the foam out into streaks, which the finer layers fray.
      const amount = root(foam.nearby).mul(pressed).mul(this.#streakiness).min(0.2).toVar();
      const lines = long.pattern.mul(0.85).add(small.pattern.mul(0.5)).add(large.other.mul(0.35));
      const streak = covered(amount, lines, lost.mul(0.6), 0.4);
      const thickness = amount.mul(1.6).add(0.25).mul(small.pattern.mul(0.22).add(1).max(0));
      trail = mix(trail, 1, streak.mul(thickness));
      milky = milky.add(amount.mul(long.pattern.add(1.7)).mul(0.9));
    }
    // Fresh foam is heaped up. Light is lost in its hollows, and old foam lies flat.
    const heaped = cap.mul(0.8).add(0.2).toVar();
    const hollows = small.other.mul(0.07).add(large.other.mul(0.07)).add(seen.mul(0.09));
    return {
      cover: mix(trail, 1, cap).mul(look.foam_opacity),
      milkiness: milky
        .mul(large.other.mul(0.25).add(1.2))
        .saturate()
        .mul(look.foam_veil)
        .mul(look.foam_opacity),
      shade: hollows.add(cap.mul(0.2)).add(0.85).clamp(0.3, 1.2),
      relief: small.relief.mul(0.35).add(large.relief.mul(0.5)).mul(heaped),
    };
  }

  dispose(): void {
    this.#layers?.dispose();
  }
}

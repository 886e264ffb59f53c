/** Foam as it is drawn: the two fields say how much there is, and a pattern says where. */
import { mix, smoothstep, texture, uniform, vec2 } from "three/tsl";
import { type Texture, Vector4 } from "three/webgpu";
import type { OceanConfig } from "../config/schema.js";
import type { Foam } from "../ocean/foam.js";
import type { Footprint } from "./cascade.js";
import { foamPattern, PATTERN_SIZE } from "./foam-pattern.js";
import type { Look } from "./look.js";
import { borrow, type Float, type Pair, shader, type Vec2, type Vec4 } from "./nodes.js";
import { Tiling } from "./tiling.js";

/** The pattern's channel for each `foamTexture`. */
const CHANNELS = { crest: 0, ambientcg_001: 1, procedural: 2 };

/** The pattern is laid three times, in m along the wind and across it, and turned by radians. */
const LAYERS = {
  fine: { size: [5.3, 4.1], turn: 0.2 },
  coarse: { size: [31, 17.7], turn: -0.07 },
  streaks: { size: [263, 47], turn: 0 },
} as const;

const meanOver = (source: Texture, tiling: Tiling, { at, steps }: Footprint): Vec4 =>
  texture(source, tiling.at(at)).grad(tiling.step(steps[0]), tiling.step(steps[1]));

/**
 * The share of a pixel where a pattern, spread evenly from 0 to 1, lies above 1 − `amount`.
 * `blur` is the spread of the pattern within the pixel. At 1 the result is `amount` itself.
 */
const covered = shader<"float">(/* wgsl */ `
fn foam_cover(amount: f32, pattern: f32, blur: f32) -> f32 {
  let edge = (1 - pattern) * (1 - blur);
  return saturate((amount - edge) / blur);
}`);

export class FoamFields {
  readonly #fields;

  constructor(foam: Foam<GPUTexture>) {
    this.#fields = [foam.near, foam.far].map((field) => ({
      field,
      texture: borrow(field.texture),
      tiling: new Tiling(),
    }));
  }

  /** @param anchor In the caller's frame. */
  place([x, z]: Pair): void {
    for (const { field, tiling } of this.#fields) {
      const { origin, extent } = field;
      tiling.place([x - origin[0], z - origin[1]], { size: [extent, extent], period: 2 ** 20 });
    }
  }

  /** Density and freshness. The far field repeats beyond its edge, so whitecaps reach the horizon. */
  read(pixel: Footprint): Vec2 {
    const [near, far] = this.#fields.map((one) => meanOver(one.texture, one.tiling, pixel).xy);
    const fromMiddle = this.#fields[0].tiling.at(pixel.at).sub(0.5).abs();
    return mix(near, far, smoothstep(0.38, 0.48, fromMiddle.x.max(fromMiddle.y)));
  }

  dispose(): void {
    for (const { texture } of this.#fields) texture.dispose();
  }
}

/** What foam does to a pixel. */
export interface FoamLook {
  /** The share of it that is white. */
  readonly cover: Float;
  /** The share of the rest that bubbles below the surface turn milky. */
  readonly veil: Float;
  /** Foam's own light and shade, about 1. */
  readonly shade: Float;
}

export class FoamPainter {
  readonly #texture = foamPattern();
  readonly #channel = uniform(new Vector4());
  readonly #tilings = { fine: new Tiling(), coarse: new Tiling(), streaks: new Tiling() };

  /** @param anchor In the frame of the water, which drifts with the current. */
  place(anchor: Pair, windDirection: number, name: OceanConfig["foamTexture"] = "crest"): void {
    this.#channel.value.setScalar(0).setComponent(CHANNELS[name], 1);
    for (const layer of ["fine", "coarse", "streaks"] as const) {
      const { size, turn } = LAYERS[layer];
      this.#tilings[layer].place(anchor, { size, angle: windDirection + turn });
    }
  }

  /**
   * @param foam Density and freshness.
   * @param detail From 0, for no pattern, to 1.
   */
  paint(pixel: Footprint, foam: Vec2, squeeze: Float, detail: Float, look: Look): FoamLook {
    const { fine, coarse, streaks } = this.#tilings;
    const [small, large, long] = [fine, coarse, streaks].map((tiling) =>
      meanOver(this.#texture, tiling, pixel).toVar(),
    );
    const [density, fresh] = [foam.x, foam.y];
    const lace = vec2(small.dot(this.#channel), large.dot(this.#channel));
    // The mean of two even spreads is peaked, and this evens it out again.
    const pattern = smoothstep(0.08, 0.92, lace.dot(vec2(0.45, 0.55))).toVar();
    const [across, down] = pixel.steps.map((step) => coarse.step(step).length());
    const texels = across.mul(down).sqrt().mul(PATTERN_SIZE);
    const lost = smoothstep(0, 5.5, texels.log2()).max(detail.oneMinus()).toVar();

    const capAmount = smoothstep(0.05, 0.85, fresh.mul(squeeze.mul(0.9).add(0.7)));
    const cap = covered(capAmount, mix(pattern, large.w, 0.3), mix(0.3, 1, lost));
    const trailAmount = density.mul(mix(1, long.x.mul(1.1).add(0.45), detail));
    const trail = covered(trailAmount.mul(0.85), pattern, mix(0.45, 1, lost)).mul(0.75);
    const cover = cap.oneMinus().mul(trail).add(cap).mul(look.foam_opacity);
    const veil = density.mul(2).saturate().mul(look.foam_veil).mul(look.foam_opacity);
    return {
      cover: cover.toVar(),
      veil: veil.mul(mix(1, large.w.add(0.5), detail)).toVar(),
      shade: mix(1, small.y.mul(0.16).add(large.z.mul(0.14)).add(0.8), detail),
    };
  }

  dispose(): void {
    this.#texture.dispose();
  }
}

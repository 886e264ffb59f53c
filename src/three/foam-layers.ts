/**
 * Lays foam's pattern on the sea, along the wind. A pattern that turned with the wind would sweep
 * over the water, so in a transition each wind has its own, and they fade into each other.
 *
 * Slow waves bend each layer, so that it never repeats, and it dissolves to and fro between the
 * texture's two patterns, so that it churns. Neither takes a sample more.
 */

import { fract, int, Loop, texture, uniform, uniformArray, vec2, vec4 } from "three/tsl";
import { type DataTexture, type Node, Vector3, Vector4 } from "three/webgpu";
import { SURFACE_DEFAULTS } from "../config/surface-schema.js";
import { MAX_EARLIER_SEAS } from "../config/transition-schema.js";
import { Drift } from "../surface/drift.js";
import type { XZ } from "../surface/point.js";
import type { SeaState } from "../surface/state.js";
import type { Footprint } from "./cascade.js";
import { ease, octaves, unit } from "./domain.js";
import { PATTERN_SIZE, patternTexture, RELIEF_DEVIATION, showPattern } from "./foam-pattern.js";
import type { Float, Vec2 } from "./nodes.js";
import { alongAxes, layOut, Tiling } from "./tiling.js";

/**
 * The pattern is laid three times, at sizes that share no period: in m along the wind and across
 * it, turned by radians. The squares of the weights sum to 1. `bend` is the length in m of the waves
 * that bend a layer, and `churn` the time in s from one pattern to the other and back.
 */
export const LAYERS = [
  { size: [4.3, 3.1], turn: 0.2, weight: 0.6, bend: 9.7, churn: 3.1 },
  { size: [29, 17.7], turn: -0.1, weight: 0.7, bend: 59, churn: 9.7 },
  { size: [379, 37], turn: 0.02, weight: 0.38, bend: 263, churn: 61 },
] as const;

/** The most that a bend stretches the pattern. */
const STRAIN = [0.33, 0.25, 0.12];
/** How fast the bends travel, in m/s. They move the pattern at `STRAIN` times this. */
const BEND_SPEED = 0.5;

/** One layer over a pixel. Each value is a mean, about 0, of what has a variance of 1 up close. */
export interface LayerSample {
  readonly pattern: Float;
  /** Another pattern, unrelated to the first. */
  readonly other: Float;
  /** The relief's slopes along x and z. */
  readonly relief: Vec2;
  readonly level: Float;
}

export class FoamLayers {
  readonly #texture: DataTexture;
  /** For each wind and layer, the axes, and then the offset and the gain. */
  readonly #rows = Array.from(
    { length: 2 * LAYERS.length * (MAX_EARLIER_SEAS + 1) },
    () => new Vector4(),
  );
  readonly #table = uniformArray<"vec4">(this.#rows, "vec4");
  readonly #winds = uniform(1);
  readonly #bends = LAYERS.map(() => new Tiling());
  /** Each layer's place in its cycle, from 0 to 1. */
  readonly #cycles = uniform(new Vector3());
  readonly #clock = new Drift();

  constructor(anisotropy: number) {
    this.#texture = patternTexture(anisotropy);
  }

  /** @param anchor In the frame of the water, which drifts with the current. */
  place(anchor: XZ, state: SeaState): void {
    const { foamTexture = "crest", surface } = state.look;
    showPattern(this.#texture, foamTexture);
    const rate = surface?.foam_churn ?? SURFACE_DEFAULTS.foam_churn;
    const [time] = this.#clock.advance(state.time, [rate, 0]);
    for (const [at, { bend, churn }] of LAYERS.entries()) {
      const travelled = (BEND_SPEED * time) / bend;
      const shift: XZ = [travelled, -0.73 * travelled];
      this.#bends[at].place(anchor, { size: [bend, 1.27 * bend], angle: 0.9 + 2.1 * at, shift });
      this.#cycles.value.setComponent(at, (time / churn) % 1);
    }

    const winds = state.wind().shares;
    this.#winds.value = winds.size;
    let row = 0;
    for (const [direction, share] of winds) {
      for (const { size, turn } of LAYERS) {
        const { axes, offset } = layOut(anchor, { size, angle: direction + turn });
        this.#rows[row++].fromArray(axes);
        // The squares of the gains sum to 1, so the blend keeps its contrast and its cover.
        this.#rows[row++].set(...offset, Math.sqrt(share), 0);
      }
    }
  }

  /**
   * @param isPlain Whether each read is of one stated mip level. That blurs the pattern at a grazing
   *   angle, and needs no neighbouring pixel, so it may stand in a branch.
   */
  read({ at, steps }: Footprint, isPlain: boolean): LayerSample[] {
    // A pixel's size in texels is taken without its direction, which the winds do not share.
    const inMetres = octaves(steps[0].dot(steps[0]).mul(steps[1].dot(steps[1])))
      .div(4)
      .toVar();
    const levels = LAYERS.map(({ size }) =>
      inMetres.add(Math.log2(PATTERN_SIZE / Math.sqrt(size[0] * size[1]))).toVar(),
    );
    const { waves, places } = this.#bend(at);
    const sample = (wind: Node<"int">, layer: number) => {
      const row = wind.mul(LAYERS.length).add(layer).mul(2);
      const [axes, rest] = [row, row.add(1)].map((index) => this.#table.element(index).toVar());
      const mean = texture(this.#texture, alongAxes(axes, places[layer]).add(rest.xy));
      const { xy, z, w } = (isPlain ? mean.level(levels[layer].add(0.5)) : mean)
        .sub(0.5)
        .mul(rest.z)
        .toVar();
      const [along, across] = LAYERS[layer].size;
      return vec4(xy, axes.xy.mul(z.mul(along)).add(axes.zw.mul(w.mul(across))));
    };
    // In steady weather there is one wind, and the loop has nothing to do.
    const sums = LAYERS.map((_, layer) => sample(int(0), layer).toVar());
    Loop({ start: int(1), end: int(this.#winds) }, ({ i: wind }) => {
      for (const [layer, sum] of sums.entries()) sum.addAssign(sample(wind, layer));
    });
    const cycles = [this.#cycles.x, this.#cycles.y, this.#cycles.z];
    return sums.map(({ xy, zw }, layer) => {
      // The bends put each place at its own point of the cycle, so the sea does not pulse.
      const cycle = fract(waves[layer].dot(vec2(0.43, 0.31)).add(cycles[layer]));
      const share = ease(0, 0.5, cycle.sub(0.5).abs()).toVar();
      // A channel is uniform, with a variance of 1/12.
      const gains = unit(vec2(share, share.oneMinus())).mul(Math.sqrt(12)).toVar();
      return {
        pattern: xy.dot(gains),
        other: xy.dot(vec2(gains.y, gains.x.negate())),
        relief: zw.div(RELIEF_DEVIATION),
        level: levels[layer],
      };
    });
  }

  /** For each layer, two waves from −1 to 1, and a point bent by those and all longer ones. */
  #bend(at: Vec2): { waves: Vec2[]; places: Vec2[] } {
    const waves = this.#bends.map((tiling) =>
      fract(tiling.at(at))
        .sub(0.5)
        .mul(2 * Math.PI)
        .sin()
        .toVar(),
    );
    const places: Vec2[] = [];
    for (let layer = LAYERS.length - 1; layer >= 0; layer--) {
      const height = (STRAIN[layer] * LAYERS[layer].bend) / (2 * Math.PI);
      places[layer] = (places[layer + 1] ?? at).add(waves[layer].mul(height)).toVar();
    }
    return { waves, places };
  }

  dispose(): void {
    this.#texture.dispose();
  }
}

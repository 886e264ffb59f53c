/**
 * The waves that are too short for any cascade, and the gusts that raise them.
 *
 * Cox and Munk (1954) measured the whole sea's slope variance. What the cascades lack of it belongs
 * to these waves. Short wind waves look alike at every scale, so they are drawn as two shrunken
 * copies of the finest cascade, and what the copies leave is roughness.
 */
import { float, smoothstep, uniform, vec2 } from "three/tsl";
import type { FoamWind } from "../surface/foam/wind.js";
import type { CascadeNodes, Filtered, Footprint } from "./cascade.js";
import type { Look } from "./look.js";
import type { Float, Pair, Vec2 } from "./nodes.js";
import { fractalNoise, NOISE_PERIOD } from "./noise.js";
import { Tiling } from "./tiling.js";

/** The slope variance of a clean sea, along x and z together, for each m/s of wind. */
const VARIANCE_PER_WIND = 5.12e-3;
/** The share of that which is left to ripples, even if the cascades hold more than it all. */
const LEAST_SHARE = 0.1;
/** The wavenumber in rad/m at which ripples end: the slowest wave, 1.7 cm long. */
const SHORTEST = 370;
/** A copy's slopes are at most this many times the cascade's. */
const STEEPEST_COPY = 1.3;
/** The length in m of the largest gusts, along the wind and across it. */
const GUST_SIZE: Pair = [260, 150];

/** The finest cascade. */
export interface Finest {
  readonly patchSize: number;
  readonly band: readonly [number, number];
}

export class Ripples {
  readonly #variance = uniform(0);
  readonly #copies = [new Tiling(), new Tiling()];
  readonly #gusts = new Tiling();

  /** @param drift How far the current has carried the water, in m. */
  place(anchor: Pair, drift: Pair, time: number, wind: FoamWind, finest: Finest): void {
    this.#variance.value = VARIANCE_PER_WIND * wind.speed;
    // Two steps reach the shortest ripple. The irrational factor keeps the lattices apart.
    const step =
      Math.max(2, Math.sqrt(SHORTEST / Math.max(1, finest.band[1]))) * Math.SQRT1_2 * 1.5;
    for (const [at, copy] of this.#copies.entries()) {
      const scale = step ** -(at + 1);
      const size = finest.patchSize * scale;
      // The maps already drift, but a shrunken copy drifts less.
      copy.place([anchor[0] - drift[0] * (1 - scale), anchor[1] - drift[1] * (1 - scale)], {
        size: [size, size],
      });
    }
    const blown = 0.5 * wind.speed * time;
    const { direction: angle } = wind;
    this.#gusts.place([anchor[0] - blown * Math.cos(angle), anchor[1] - blown * Math.sin(angle)], {
      size: GUST_SIZE,
      angle,
      period: NOISE_PERIOD,
    });
  }

  /** Two noises about 0 that drift with the wind. The first is the gust. */
  weather({ at, steps }: Footprint): Vec2 {
    const [across, down] = steps.map((step) => this.#gusts.step(step).length());
    return fractalNoise(this.#gusts.at(at), 4, across.max(down).mul(0.5));
  }

  /**
   * @param held The slope variance of all cascades together.
   * @param weather From `weather`.
   * @param drawn From 0, where all is roughness, to 1.
   */
  filtered(
    finest: CascadeNodes,
    pixel: Footprint,
    { held, weather, drawn }: { held: Float; weather: Vec2; drawn: Float },
    look: Look,
  ): Omit<Filtered, "partials"> {
    const missing = this.#variance.sub(held).max(this.#variance.mul(LEAST_SHARE));
    const total = missing.mul(look.roughness).mul(gustFactor(weather, look).pow(2)).toVar();
    const own = finest.slopeVariance().dot(vec2(1)).add(1e-9).toVar();
    const share = total.mul(look.ripple_strength).mul(drawn).div(this.#copies.length);
    const power = share
      .div(own)
      .min(STEEPEST_COPY ** 2)
      .toVar();

    let slope: Vec2 = vec2(0);
    let variance: Vec2 = vec2(total.sub(power.mul(own).mul(this.#copies.length)).div(2));
    // Each copy is bent by the one before it, so that none lies in rows.
    let bend: Vec2 = weather.mul(8);
    for (const tiling of this.#copies) {
      const copy = finest.slopes(pixel, tiling, bend);
      slope = slope.add(copy.slope.mul(power.sqrt()));
      variance = variance.add(copy.variance.mul(power));
      bend = weather.yx.mul(30);
    }
    return { slope, variance };
  }
}

/** The factor on short waves' slopes: below 1 in a lull, and above 1 in a gust. */
export function gustFactor(weather: Vec2, look: Look): Float {
  return float(1).add(smoothstep(-0.5, 0.5, weather.x).mul(2).sub(1).mul(look.gustiness).mul(0.8));
}

/**
 * The shadows of clouds, as a factor on the sun's light. With A and B two Gaussian fields that drift,
 *
 *     g = A cos θ + B sin θ
 *
 * is Gaussian at any θ, so the share of the ground where it lies below a quantile is the cover. θ
 * turns with time, which changes the clouds' shapes, and across the ground, which hides the repeat.
 */
import { float, fwidth, mix, positionWorld, texture, uniform } from "three/tsl";
import {
  type DataTexture,
  type DirectionalLight,
  type LightingModel,
  Vector2,
  type Vector3,
} from "three/webgpu";
import type { XZ } from "../surface/point.js";
import { CLOUDS_ACROSS, cloudPattern, quantile } from "./cloud-pattern.js";
import { ease } from "./domain.js";
import { HookedMaterials } from "./lighting-hooks.js";
import type { Float, Vec3 } from "./nodes.js";
import type { ShadowSettings } from "./sky-options.js";
import { Tiling } from "./tiling.js";

/** Half the width of a shadow's soft edge, in standard deviations of g. */
const PENUMBRA = 0.3;
/** The soft edge adds its own variance to g's: a fifth of its half-width squared. */
const SPREAD = Math.sqrt(1 + PENUMBRA ** 2 / 5);
/** At a variability of 1, the time in s of the quarter turn of θ that renews every cloud. */
const RENEWAL = 30;
/** The pattern lies askew, so that no drift along x or z brings the same clouds back. */
const PATTERN_ANGLE = 0.55;
/** The turns that θ makes over the pattern's side, along each of its axes. */
const TURNS = [0.2361, 0.2929] as const;
/** The sine of the lowest sun that slants the shadows. Lower, each wave would tear their edges. */
const LOWEST_SUN = 0.15;

/** How far the clouds have drifted along x and z in m, and θ in turns, or the rates of the three. */
type Motion = readonly number[];

const ratesOf = ({ speed, variability }: ShadowSettings): Motion => [
  ...speed,
  variability / (4 * RENEWAL),
];

export class CloudShadows {
  readonly materials = new HookedMaterials("cloud shadows", {
    apply: (model) => this.#shade(model),
    key: () => (this.#pattern ? `clouds ${this.#edge.id} ${this.#pattern.id}` : ""),
  });
  readonly #sun: DirectionalLight;
  readonly #tiling = new Tiling();
  readonly #turning = new Tiling();
  /** How far a shadow moves along x and z for each metre that the ground rises. */
  readonly #slant = uniform(new Vector2());
  readonly #edge = uniform(0);
  readonly #gain = uniform(1);
  /** There is none while the shadows are off. */
  #pattern: DataTexture | undefined;
  #size = 1;
  #rates: Motion = [0, 0, 0];
  /** Where the present rates would have had the clouds at time 0. */
  #start: Motion = [0, 0, 0];
  #time = 0;
  #origin: XZ = [0, 0];

  /** @param sun Its intensity must be the mean over sun and shade. */
  constructor(sun: DirectionalLight) {
    this.#sun = sun;
  }

  /** A new speed or variability carries on from where the clouds are. */
  set(settings: ShadowSettings, cover: number, toSun: Vector3): void {
    const [rates, now] = [ratesOf(settings), this.#motion];
    this.#start = now.map((value, at) => value - rates[at] * this.#time);
    this.#rates = rates;
    this.#size = settings.size;
    this.#slant.value.set(toSun.x, toSun.z).divideScalar(Math.max(toSun.y, LOWEST_SUN));
    this.#edge.value = SPREAD * quantile(cover);
    this.#gain.value = cover < 1 ? 1 / (1 - cover) : 0;
    this.update(this.#time, this.#origin);
    if (settings.enabled === (this.#pattern !== undefined)) return;
    this.#pattern?.dispose();
    this.#pattern = settings.enabled ? cloudPattern() : undefined;
    this.materials.refresh();
  }

  /** @param origin Where the scene's (0, 0) lies in the world, in m. */
  update(time: number, origin: XZ): void {
    this.#time = time;
    this.#origin = origin;
    const [driftX, driftZ, turns] = this.#motion;
    const anchor: XZ = [origin[0] - driftX, origin[1] - driftZ];
    const [side, angle] = [CLOUDS_ACROSS * this.#size, PATTERN_ANGLE];
    this.#tiling.place(anchor, { size: [side, side], angle });
    const size: XZ = [side / TURNS[0], side / TURNS[1]];
    this.#turning.place(anchor, { size, angle, shift: [turns, 0] });
  }

  dispose(): void {
    this.materials.dispose();
    this.#pattern?.dispose();
  }

  get #motion(): Motion {
    return this.#start.map((start, at) => start + this.#rates[at] * this.#time);
  }

  #shade(model: LightingModel): void {
    const pattern = this.#pattern;
    if (!pattern) return;
    const direct = model.direct.bind(model);
    model.direct = (input, builder) => {
      const { light } = input.lightNode as { light?: DirectionalLight };
      if (light !== this.#sun) return direct(input, builder);
      const lightColor = (input.lightColor as Vec3).mul(this.#factor(pattern)).toVar();
      direct({ ...input, lightColor }, builder);
    };
  }

  /** The sun's light at a pixel, over its mean. */
  #factor(pattern: DataTexture): Float {
    const ground = positionWorld.xz.sub(this.#slant.mul(positionWorld.y)).toVar();
    const place = this.#tiling.at(ground).toVar();
    const fields = texture(pattern, place).level(float(0)).toVar();
    const turns = this.#turning.at(ground).toVar();
    // WGSL bounds the error of a sine only within ±π.
    const angle = turns.x
      .add(turns.y)
      .fract()
      .sub(0.5)
      .mul(2 * Math.PI)
      .toVar();
    const value = fields.x.mul(angle.cos()).add(fields.y.mul(angle.sin()));
    const lit = ease(-PENUMBRA, PENUMBRA, value.sub(this.#edge)).mul(this.#gain);
    // Where a pixel spans much of a cloud, it takes the mean.
    return mix(lit, 1, ease(0.25, 1, fwidth(place).length().mul(CLOUDS_ACROSS)));
  }
}

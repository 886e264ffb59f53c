/** The ocean's ground grid as nodes: the depth, the shoaling ramp, and the wash along a shore. */

import { exp, float, floor, fract, ivec2, texture, uniform, vec2, vec3 } from "three/tsl";
import { DataTexture, FloatType, RedFormat, type TextureNode, Vector2 } from "three/webgpu";
import { groundCell } from "../gpu-backend/ground.js";
import type { Ground } from "../surface/ground.js";
import type { XZ } from "../surface/point.js";
import { ease, power, root } from "./domain.js";
import type { Look } from "./look.js";
import type { Float, Vec2, Vec3 } from "./nodes.js";
import { fractalNoise, NOISE_PERIOD } from "./noise.js";
import { Tiling } from "./tiling.js";

/** The length in m of shore over which the wash keeps time. */
const WASH_SIZE = 37;
/** The washes that are on their way in at one time. */
const WASHES = 1.8;

/** The wash at one place. It is a look: no wave of the sea breaks. */
export interface Wash {
  /** The depth in m under the moving waterline. It is below 0 where the water has drawn back. */
  readonly depth: Float;
  readonly freshness: Float;
  readonly density: Float;
}

function heightTexture({ heights, columns, rows }: Ground): DataTexture {
  const map = new DataTexture(heights, columns, rows, RedFormat, FloatType);
  return Object.assign(map, { name: "ground", needsUpdate: true });
}

export class Shore {
  readonly #map: TextureNode;
  readonly #cell = uniform(new Vector2());
  readonly #lastCell = uniform(new Vector2());
  readonly #cellsPerMetre = uniform(new Vector2());
  readonly #level = uniform(0);
  readonly #shoalDepth = uniform(1);
  readonly #washPhase = uniform(0);
  readonly #tiling = new Tiling();

  constructor(ground: Ground) {
    this.#map = texture(heightTexture(ground));
  }

  /** @param washes The time over the wash's period. */
  place(anchor: XZ, ground: Ground, washes: number): void {
    this.#upload(ground);
    this.#cell.value.set(groundCell(ground, 0, anchor[0]), groundCell(ground, 1, anchor[1]));
    this.#lastCell.value.set(ground.columns - 1, ground.rows - 1);
    this.#cellsPerMetre.value.set(1 / ground.spacing[0], 1 / ground.spacing[1]);
    this.#level.value = ground.level;
    this.#shoalDepth.value = ground.shoalDepth;
    this.#washPhase.value = washes - Math.floor(washes);
    this.#tiling.place(anchor, { size: [WASH_SIZE, WASH_SIZE], period: NOISE_PERIOD });
  }

  /** New heights on a grid of the same shape, as after an edit, go into the same texture. */
  #upload(ground: Ground): void {
    const map = this.#map.value as DataTexture;
    const { image } = map;
    if (image.data === ground.heights && image.width === ground.columns) return;
    if (image.width === ground.columns && image.height === ground.rows) {
      image.data = ground.heights;
      map.needsUpdate = true;
    } else {
      map.dispose();
      this.#map.value = heightTexture(ground);
    }
  }

  /** The still water's depth in m at x and z from the anchor, and the ramp with its gradient. */
  read(at: Vec2): { depth: Float; ramp: Vec3 } {
    const bed = this.#bed(at).toVar();
    const depth = this.#level.sub(bed.x).toVar();
    const t = depth.div(this.#shoalDepth).saturate().toVar();
    const gradient = bed.yz.mul(t.mul(t.oneMinus()).mul(-6).div(this.#shoalDepth));
    return { depth, ramp: vec3(ease(0, 1, t), gradient) };
  }

  /** The ground's y in m, and its slopes along x and z, as src/surface/ground.ts states them. */
  #bed(at: Vec2): Vec3 {
    const cell = at.mul(this.#cellsPerMetre).add(this.#cell).toVar();
    const inside = cell.clamp(vec2(0), this.#lastCell).toVar();
    const low = floor(inside).min(this.#lastCell.sub(1)).toVar();
    const part = inside.sub(low).toVar();
    const height = (x: number, z: number) => this.#map.load(ivec2(low).add(ivec2(x, z))).x;
    const corner = height(0, 0).toVar();
    const rise = vec2(height(1, 0), height(0, 1)).sub(corner).toVar();
    const twist = height(1, 1).sub(corner).sub(rise.x).sub(rise.y).toVar();
    // Beyond its edge the ground is level.
    const onGrid = vec2(float(inside.x.equal(cell.x)), float(inside.y.equal(cell.y)));
    const slope = rise.add(part.yx.mul(twist)).mul(this.#cellsPerMetre).mul(onGrid);
    return vec3(corner.add(part.dot(rise)).add(part.x.mul(part.y).mul(twist)), slope);
  }

  /** Two noises about 0 at a vertex, which keep the wash from arriving everywhere at once. */
  unevenness(at: Vec2, spacing: Float): Vec2 {
    return fractalNoise(this.#tiling.at(at), 4, spacing.mul(0.5 / WASH_SIZE));
  }

  /**
   * Lines of foam that follow the depth's contours in, and slow as √depth does.
   *
   * @param along From `unevenness`.
   * @param heightRms The open sea's, in m. Its waves would break at about five times that depth.
   */
  wash(along: Vec2, depth: Float, heightRms: Float, look: Look): Wash {
    const phase = this.#washPhase.add(along.x.mul(0.45)).toVar();
    // The water runs up quickly and drains slowly.
    const drained = power(fract(phase), 0.6).mul(Math.PI).cos().pow2();
    const moving = depth.sub(drained.mul(look.wash_height)).toVar();
    const out = root(moving.div(heightRms.mul(5))).toVar();
    const behind = fract(out.mul(WASHES).add(phase)).toVar();
    const broken = ease(0.45, 1.1, out.add(along.y.mul(0.7))).oneMinus();
    const front = ease(0, 0.03, behind).mul(broken).toVar();
    const lip = ease(0.01, 0.07, moving).oneMinus().mul(heightRms.mul(20).saturate());
    return {
      depth: moving,
      freshness: front
        .mul(exp(behind.mul(-7)))
        .max(lip.mul(0.75))
        .mul(look.wash_strength),
      density: front.mul(behind.oneMinus()).mul(0.7).max(lip).mul(look.wash_strength),
    };
  }

  dispose(): void {
    this.#map.value.dispose();
  }
}

/** An ocean's wake, in the mesh and in the material. */
import { If, texture, uniform, vec3, vec4 } from "three/tsl";
import { DataTexture, ExternalTexture, type Texture, Vector2 } from "three/webgpu";
import { Ocean } from "../ocean/ocean.js";
import type { XZ } from "../surface/point.js";
import { CpuWakeStore } from "../wake/cpu-store.js";
import { EDGE_SHARE, type WakeLayout } from "../wake/planner.js";
import type { RunningWake } from "../wake/running-wake.js";
import { WAKE_LEVELS, type WakePlanes, type WakeStore } from "../wake/step.js";
import { ease, octaves } from "./domain.js";
import type { FoamAmounts } from "./foam.js";
import { writeHalves } from "./half-texels.js";
import type { Float, Vec2, Vec4 } from "./nodes.js";
import type { Point } from "./point.js";
import { SAMPLING } from "./textures.js";

/** The wake that runs on an ocean, if it has one. */
export const wakeOf = (ocean: Ocean) => Ocean.engineOf(ocean).wake as RunningWake | undefined;

export class WakeNodes {
  readonly #wake: RunningWake;
  readonly #store: WakeStore;
  readonly #texture: Texture;
  /** The window's middle from the anchor in m, and its coordinates in the texture. */
  readonly #middle = uniform(new Vector2());
  readonly #middleUv = uniform(new Vector2());
  #version: number | undefined;

  /** @param store The wake's present one. */
  constructor(wake: RunningWake, store: WakeStore) {
    const { size } = wake.layout;
    this.#wake = wake;
    this.#store = store;
    this.#texture = store.texture
      ? new ExternalTexture(store.texture as GPUTexture)
      : new DataTexture(new Uint16Array(4 * size * size), size, size);
    Object.assign(this.#texture, SAMPLING, { name: "wake", generateMipmaps: !store.texture });
  }

  /** @param anchor In the sea's own frame. */
  place(anchor: XZ): void {
    const { layout, window, version } = this.#wake;
    const { size, cell } = layout;
    for (const axis of [0, 1]) {
      this.#middle.value.setComponent(axis, window.corner[axis] + (size * cell) / 2 - anchor[axis]);
      this.#middleUv.value.setComponent(axis, (window.index[axis] & (size - 1)) / size + 0.5);
    }
    if (this.#store instanceof CpuWakeStore && version !== this.#version) {
      packWake(
        this.#store.view(),
        layout,
        (this.#texture as DataTexture).image.data as Uint16Array,
      );
      this.#texture.needsUpdate = true;
    }
    this.#version = version;
  }

  /** Adds the waves that samples `spacing` m apart can show. */
  addTo([displacement, alongX, alongZ]: Point, at: Vec2, spacing: Float): Point {
    const { x: height, y: hx, z: hz } = this.#read(at, spacing);
    const up = (value: Float) => vec3(0, value, 0);
    return [displacement.add(up(height)), alongX.add(up(hx)), alongZ.add(up(hz))];
  }

  /** The thickest foam is the newest. */
  foam(at: Vec2, spacing: Float): Pick<FoamAmounts, "density" | "freshness"> {
    const density = this.#read(at, spacing).w;
    return { density, freshness: density.mul(ease(0.1, 0.7, density)) };
  }

  /** Height, its slopes and foam. The texture repeats, so nothing is read outside the window. */
  #read(at: Vec2, spacing: Float): Vec4 {
    const { size, cell } = this.#wake.layout;
    const value = vec4(0).toVar();
    const level = octaves(spacing.div(cell).max(1)).toVar();
    const offset = at
      .sub(this.#middle)
      .div(size * cell)
      .toVar();
    const out = offset.x.abs().max(offset.y.abs()).toVar();
    If(out.lessThan(0.5), () => {
      const coarsest = WAKE_LEVELS - 1;
      const texel = texture(this.#texture, offset.add(this.#middleUv)).level(level.min(coarsest));
      const waves = ease(coarsest, coarsest + 1, level).oneMinus();
      // The heights already fade at the edges.
      const foam = ease(0.5 - EDGE_SHARE, 0.5, out).oneMinus();
      value.assign(texel.mul(vec4(vec3(waves), foam)));
    });
    return value;
  }

  /** It leaves a GPU's own texture alive. */
  dispose(): void {
    this.#texture.dispose();
  }
}

/** Writes the texels that a GPU's store would hold. */
function packWake(
  { heights, foam, stride }: WakePlanes,
  { size, cell }: WakeLayout,
  texels: Uint16Array,
): void {
  const row = new Float32Array(4 * size);
  const last = size - 1;
  for (let z = 0; z < size; z++) {
    const first = z * stride;
    const before = ((z - 1) & last) * stride;
    const after = ((z + 1) & last) * stride;
    for (let x = 0; x < size; x++) {
      row[4 * x] = heights[first + x];
      row[4 * x + 1] =
        (heights[first + ((x + 1) & last)] - heights[first + ((x - 1) & last)]) / (2 * cell);
      row[4 * x + 2] = (heights[after + x] - heights[before + x]) / (2 * cell);
      row[4 * x + 3] = foam[first + x];
    }
    writeHalves(row, texels, 4 * size * z);
  }
}

/** Lays a repeating pattern on the sea, so that f32 never meets a large coordinate. */
import { uniform, vec2 } from "three/tsl";
import { Vector2, Vector4 } from "three/webgpu";
import type { Pair, Vec2 } from "./nodes.js";

export interface TilingLayout {
  /** The length in m of one unit of the pattern, along its first axis and its second. */
  readonly size: Pair;
  /** Where its first axis points, in radians from +x toward +z. */
  readonly angle?: number;
  /** The units after which it repeats. */
  readonly period?: number;
  /** Added to the pattern's coordinates. */
  readonly shift?: Pair;
}

export class Tiling {
  readonly #axes = uniform(new Vector4());
  readonly #offset = uniform(new Vector2());

  /** @param anchor The point in m that shaders measure from, in the pattern's own frame. */
  place([x, z]: Pair, { size, angle = 0, period = 1, shift = [0, 0] }: TilingLayout): void {
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    const axes = this.#axes.value.set(cos / size[0], sin / size[0], -sin / size[1], cos / size[1]);
    const wrap = (value: number) => value - period * Math.round(value / period);
    this.#offset.value.set(
      wrap(axes.x * x + axes.y * z + shift[0]),
      wrap(axes.z * x + axes.w * z + shift[1]),
    );
  }

  /** The pattern's coordinates at x and z from the anchor. */
  at(point: Vec2): Vec2 {
    return this.step(point).add(this.#offset);
  }

  /** The change in the pattern's coordinates over a step on the sea. */
  step(step: Vec2): Vec2 {
    return vec2(this.#axes.xy.dot(step), this.#axes.zw.dot(step));
  }
}

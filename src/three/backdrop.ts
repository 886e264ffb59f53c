/** What was drawn before: its colour, and where it lies. */
import {
  cameraFar,
  cameraProjectionMatrixInverse,
  getViewPosition,
  screenUV,
  viewportTexture,
} from "three/tsl";
import { DepthTexture, FramebufferTexture, ViewportDepthTextureNode } from "three/webgpu";
import type { Vec2, Vec3 } from "./nodes.js";

/** Where nothing was drawn lies this many times as far as the far plane. */
const BEYOND = 1e4;

/** three.js copies the frame into it just before the first object that reads it. */
export class Backdrop {
  readonly #color = viewportTexture(screenUV, null, new FramebufferTexture(1, 1));
  readonly #depth = new ViewportDepthTextureNode(screenUV, null, new DepthTexture(1, 1));

  color(uv: Vec2): Vec3 {
    return this.#color.sample(uv).rgb;
  }

  /** In m, in the camera's frame. */
  position(uv: Vec2): Vec3 {
    const at = getViewPosition(uv, this.#depth.sample(uv).x, cameraProjectionMatrixInverse).toVar();
    return at.mul(at.z.negate().greaterThan(cameraFar.mul(0.98)).select(BEYOND, 1)).toVar();
  }

  dispose(): void {
    this.#color.dispose();
    this.#depth.dispose();
  }
}

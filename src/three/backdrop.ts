/** What was drawn before: its colour, and where it lies. */
import {
  cameraFar,
  cameraNear,
  cameraProjectionMatrixInverse,
  Fn,
  float,
  getViewPosition,
  ivec2,
  logarithmicDepthToViewZ,
  mix,
  positionView,
  screenSize,
  screenUV,
  vec3,
  viewportTexture,
} from "three/tsl";
import {
  type Camera,
  DepthTexture,
  FloatType,
  FramebufferTexture,
  type PerspectiveCamera,
  ViewportDepthTextureNode,
} from "three/webgpu";
import { unit } from "./domain.js";
import type { Float, Vec2, Vec3 } from "./nodes.js";

/** Where nothing was drawn lies this many times as far as the far plane. */
const BEYOND = 1e4;

const isPerspective = (camera: Camera | null) => (camera as PerspectiveCamera).isPerspectiveCamera;

/** 1 for a perspective camera, and 0 for an orthographic one. */
export const perspective = (): Float => Fn(({ camera }) => float(isPerspective(camera) ? 1 : 0))();

/** The direction of sight through this pixel, in the camera's frame. */
export const sightInView = (): Vec3 =>
  mix(vec3(0, 0, -1), unit(positionView), perspective()).toVar();

const pixelAt = (uv: Vec2) => ivec2(uv.mul(screenSize));

/** three.js copies the frame into it just before the first object that reads it. */
export class Backdrop {
  readonly #depthTexture = new DepthTexture(1, 1);
  readonly #color = viewportTexture(screenUV, null, new FramebufferTexture(1, 1));
  readonly #depth = new ViewportDepthTextureNode(screenUV, null, this.#depthTexture);

  color(uv: Vec2): Vec3 {
    return this.#color.load(pixelAt(uv)).rgb;
  }

  /** In m, in the camera's frame. */
  position(uv: Vec2): Vec3 {
    return Fn(({ renderer, camera }) => {
      // The copy must have the format of the renderer's own.
      if (renderer.reversedDepthBuffer) this.#depthTexture.type = FloatType;
      const depth = this.#depth.load(pixelAt(uv)).x;
      const logarithmic = renderer.logarithmicDepthBuffer && isPerspective(camera);
      const at = (logarithmic ? fromLogarithmic(uv, depth) : fromDepth(uv, depth)).toVar();
      return at.mul(at.z.negate().greaterThan(cameraFar.mul(0.98)).select(BEYOND, 1));
    })().toVar();
  }

  dispose(): void {
    this.#color.dispose();
    this.#depth.dispose();
  }
}

function fromDepth(uv: Vec2, depth: Float): Vec3 {
  return getViewPosition(uv, depth, cameraProjectionMatrixInverse);
}

function fromLogarithmic(uv: Vec2, depth: Float): Vec3 {
  const onRay = fromDepth(uv, float(0.5));
  return onRay.mul(logarithmicDepthToViewZ(depth, cameraNear, cameraFar).div(onRay.z));
}

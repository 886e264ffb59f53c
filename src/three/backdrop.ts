/** What was drawn before: its colour, and where it lies. Places on the screen are shares of the viewport. */
import {
  cameraFar,
  cameraNear,
  cameraProjectionMatrixInverse,
  Fn,
  float,
  getViewPosition,
  ivec2,
  logarithmicDepthToViewZ,
  screenUV,
  viewport,
  viewportTexture,
} from "three/tsl";
import {
  DepthFormat,
  DepthStencilFormat,
  DepthTexture,
  FloatType,
  FramebufferTexture,
  type NodeFrame,
  NodeMaterial,
  type Renderer,
  UnsignedInt248Type,
  UnsignedIntType,
  ViewportDepthTextureNode,
} from "three/webgpu";
import type { Float, Vec2, Vec3 } from "./nodes.js";
import { isPerspective } from "./sight.js";

/** Where nothing was drawn lies this many times as far as the far plane. */
const BEYOND = 1e4;

const pixelAt = (uv: Vec2) => ivec2(uv.mul(viewport.zw).add(viewport.xy));

/** The format and type of the depth buffer that is being drawn into. */
function depthFormatOf(renderer: Renderer): Pick<DepthTexture, "format" | "type"> {
  const target = renderer.getRenderTarget();
  if (target?.depthTexture) return target.depthTexture;
  const hasStencil = target ? target.stencilBuffer : renderer.stencil;
  const whole = hasStencil ? UnsignedInt248Type : UnsignedIntType;
  return {
    format: hasStencil ? DepthStencilFormat : DepthFormat,
    type: renderer.reversedDepthBuffer ? FloatType : whole,
  };
}

/** Each target has its own copy, which must be of that target's format. */
class DepthCopy extends ViewportDepthTextureNode {
  override updateReference(frame: NodeFrame) {
    const { format, type } = depthFormatOf(frame.renderer as Renderer);
    return Object.assign(super.updateReference(frame) as DepthTexture, { format, type });
  }
}

/** three.js copies the frame into it just before the first object that reads it. */
export class Backdrop {
  readonly #color = viewportTexture(screenUV, null, new FramebufferTexture(1, 1));
  readonly #depth = new DepthCopy(screenUV, null, new DepthTexture(1, 1));

  color(uv: Vec2): Vec3 {
    return this.#color.load(pixelAt(uv)).rgb;
  }

  /** In m, in the camera's frame. */
  position(uv: Vec2): Vec3 {
    return Fn(({ renderer, camera }) => {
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

/** A material with a backdrop of its own. */
export class BackdropMaterial extends NodeMaterial {
  /**
   * Reading a multisampled depth takes another shader. three.js shares shaders among targets unless
   * some public field of the material differs.
   */
  multisampled = false;
  readonly #backdrop = new Backdrop();

  protected get backdrop(): Backdrop {
    return this.#backdrop;
  }

  /** Its mesh calls this before each draw. */
  noteTarget(renderer: Renderer): void {
    this.multisampled = renderer.currentSamples > 1;
  }

  override dispose(): void {
    this.#backdrop.dispose();
    super.dispose();
  }
}

function fromDepth(uv: Vec2, depth: Float): Vec3 {
  return getViewPosition(uv, depth, cameraProjectionMatrixInverse);
}

function fromLogarithmic(uv: Vec2, depth: Float): Vec3 {
  const onRay = fromDepth(uv, float(0.5));
  return onRay.mul(logarithmicDepthToViewZ(depth, cameraNear, cameraFar).div(onRay.z));
}

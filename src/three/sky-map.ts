/**
 * The sky above the horizon, painted once into a texture. The projection is stereographic, with the
 * zenith in the middle: it has no seam, and its texels are finest at the horizon, as clouds are.
 */
import { Fn, mix, texture, uv, vec2, vec3 } from "three/tsl";
import {
  HalfFloatType,
  LinearMipmapLinearFilter,
  MathUtils,
  NodeMaterial,
  QuadMesh,
  RenderTarget,
  Vector2,
  type WebGPURenderer,
} from "three/webgpu";
import { ease, unit } from "./domain.js";
import type { Vec3 } from "./nodes.js";
import { skyRadiance, sunDisc, type Weather } from "./sky-shader.js";

/** The horizon's radius, as a share of the texture's side. The rest is a margin for filtering. */
const HORIZON = 0.49;
/** The fewest and the most texels a side. The most take 45 MB with their mips. */
const SIZES = [512, 2048] as const;

const drawingBuffer = new Vector2();

export class SkyMap {
  readonly #target = new RenderTarget(1, 1, {
    type: HalfFloatType,
    depthBuffer: false,
    generateMipmaps: true,
    minFilter: LinearMipmapLinearFilter,
  });
  readonly #material = new NodeMaterial();
  /** three.js keeps uniforms for each object that it has drawn, until its material is disposed of. */
  readonly #quad = new QuadMesh(this.#material);
  readonly #weather: Weather;

  constructor(weather: Weather) {
    this.#weather = weather;
    this.#material.name = "sky map";
    this.#material.fragmentNode = Fn(() => {
      const { x, y } = uv().sub(0.5).div(HORIZON).toVar();
      const rise = x.pow2().add(y.pow2()).oneMinus().div(2);
      return skyRadiance(unit(vec3(x, rise, y)).toVar(), weather);
    })();
  }

  /** Whether it has too few texels for the renderer's canvas. */
  isCoarseFor(renderer: WebGPURenderer): boolean {
    return this.#target.width < sizeFor(renderer);
  }

  paint(renderer: WebGPURenderer): void {
    const size = sizeFor(renderer);
    const before = [
      renderer.getRenderTarget(),
      renderer.getActiveCubeFace(),
      renderer.getActiveMipmapLevel(),
    ] as const;
    this.#target.setSize(size, size);
    renderer.setRenderTarget(this.#target);
    this.#quad.render(renderer);
    renderer.setRenderTarget(...before);
  }

  /** The radiance from a direction, with the sun's disc or without it. */
  radiance(direction: Vec3, withDisc: boolean): Vec3 {
    const ray = unit(direction).toVar();
    const above = unit(vec3(ray.x, ray.y.max(0), ray.z)).toVar();
    const sky = texture(
      this.#target.texture,
      vec2(above.xz.div(above.y.add(1)).mul(HORIZON).add(0.5)),
    ).toVar();
    const light = withDisc ? sky.rgb.add(sunDisc(ray, this.#weather).mul(sky.a)) : sky.rgb;
    // Below the horizon lies a sea, for whatever floats on it to mirror.
    return light.mul(mix(vec3(1), vec3(0.08, 0.13, 0.17), ease(0.03, 0.3, ray.y.negate())));
  }

  dispose(): void {
    this.#target.dispose();
    this.#material.dispose();
  }
}

/** Through a lens 45° high, a texel at the horizon is then one to two pixels wide, up to the limit. */
function sizeFor(renderer: WebGPURenderer): number {
  const { height } = renderer.getDrawingBufferSize(drawingBuffer);
  return MathUtils.clamp(MathUtils.ceilPowerOfTwo(1.5 * height), ...SIZES);
}

/** A three.js renderer in Node, which has no canvas and no frames: it draws into a texture. */
import {
  ACESFilmicToneMapping,
  type Camera,
  FloatType,
  RenderTarget,
  type Scene,
  WebGPURenderer,
  type WebGPURendererParameters,
} from "three/webgpu";

export interface StageOptions extends WebGPURendererParameters {
  /** In pixels. The width is a multiple of 64, so that rows are read back without padding. */
  readonly width: number;
  readonly height: number;
}

export class Stage {
  readonly renderer: WebGPURenderer;
  readonly width: number;
  readonly height: number;
  readonly #picture: RenderTarget;
  readonly #values: RenderTarget;

  constructor(device: GPUDevice, { width, height, ...parameters }: StageOptions) {
    Object.assign(globalThis, {
      self: { requestAnimationFrame: () => 0, cancelAnimationFrame() {} },
    });
    const canvas = { width, height } as OffscreenCanvas;
    this.renderer = new WebGPURenderer({ ...parameters, device, canvas });
    this.renderer.toneMapping = ACESFilmicToneMapping;
    this.width = width;
    this.height = height;
    this.#picture = new RenderTarget(width, height);
    this.#values = new RenderTarget(width, height, { type: FloatType });
    this.renderer.setOutputRenderTarget(this.#picture);
  }

  /** What a canvas would show: sRGB bytes, four a pixel, from the top left. */
  async picture(scene: Scene, camera: Camera): Promise<Uint8Array> {
    return (await this.#draw(scene, camera, null)) as Uint8Array;
  }

  /** What the materials give, before the output transform. */
  async values(scene: Scene, camera: Camera): Promise<Float32Array> {
    return (await this.#draw(scene, camera, this.#values)) as Float32Array;
  }

  dispose(): void {
    this.#picture.dispose();
    this.#values.dispose();
    this.renderer.dispose();
  }

  #draw(scene: Scene, camera: Camera, target: RenderTarget | null) {
    const { renderer, width, height } = this;
    renderer.setRenderTarget(target);
    renderer.updateFrame();
    renderer.render(scene, camera);
    return renderer.readRenderTargetPixelsAsync(target ?? this.#picture, 0, 0, width, height);
  }
}

/** The same mesh on WebGL 2, in compatibility mode and under a RenderPipeline. */
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { OceanSky } from "spectral-ocean/three";
import { mrt, normalView, output, pass, vec4 } from "three/tsl";
import {
  Mesh,
  MeshLambertNodeMaterial,
  PlaneGeometry,
  ReinhardToneMapping,
  RenderPipeline,
} from "three/webgpu";
import { expect, onTestFinished, test } from "vitest";
import { Stage } from "../../scripts/capture-stage.js";
import { describeBrowser, launch, openPage } from "../support/browser.js";
import { describeGpu, ownDevice, testDevice } from "../support/gpu.js";
import { drawGallery, drawSpray, HEIGHT, WIDTH } from "../three/gallery.js";
import {
  cameraAt,
  innermostRing,
  mean,
  openScene,
  rms,
  SMOOTH_SEA,
  worst,
} from "../three/support.js";

const PAGE = `
  import { WebGPURenderer } from "three/webgpu";
  import { drawGallery, drawSpray } from "./gallery.ts";
  globalThis.draw = () => drawGallery(new WebGPURenderer());
  globalThis.spray = () => drawSpray(new WebGPURenderer());`;

/**
 * How far two rasterisers' pictures may differ. Each may misplace a vertex by 1/32 of a pixel, and the
 * finest detail changes by all its contrast from one pixel to the next.
 */
const RASTERISERS = 2 / 32;

async function galleryOn(device) {
  const stage = new Stage(device, { width: WIDTH, height: HEIGHT });
  const gallery = await drawGallery(stage.renderer);
  stage.dispose();
  return gallery;
}

let onCore;
const coreGallery = () => (onCore ??= galleryOn(testDevice()));

/** How far two pictures differ, as a share of the first's contrast. Unrelated ones differ by √2. */
function difference(...pictures) {
  // Glints are far brighter than white, and would be all that counted.
  const [one, other] = pictures.map((pixels) => pixels.map(([, green]) => green / (1 + green)));
  const level = mean(one);
  return rms(one.map((value, at) => value - other[at])) / rms(one.map((value) => value - level));
}

describeGpu("the three.js sea on other devices", () => {
  describeBrowser("in Chromium with WebGPU off", () => {
    test("runs on WebGL 2 and the gated CPU backend, and draws what sample gives and WebGPU draws", async () => {
      const resolveDir = fileURLToPath(new URL("../three", import.meta.url));
      const { outputFiles } = await build({
        stdin: { contents: PAGE, resolveDir },
        bundle: true,
        write: false,
      });
      const browser = await launch(["--use-angle=swiftshader", "--enable-unsafe-swiftshader"]);
      onTestFinished(() => browser.close());
      const { page, complaints } = await openPage(browser);
      expect(await page.evaluate("navigator.gpu")).toBeUndefined();
      await page.addScriptTag({ content: outputFiles[0].text });
      const { backend, checks, heights, pictures } = await page.evaluate("draw()");
      const spray = await page.evaluate("spray()");

      expect(complaints.filter((text) => !/running under WebGL2|GPU stall/.test(text))).toEqual([]);
      expect(backend).toBe("cpu");
      expect([...new Set(checks.map(({ status }) => status))]).toEqual(["passed"]);
      // As on WebGPU, straight lines between vertices lose up to 2% of the shortest wave.
      const error = (exact) =>
        rms(heights.drawn.map((y, at) => y - exact[at])) / rms(heights.drawn);
      expect(error(heights.sampled)).toBeLessThan(0.02);
      expect(error(heights.aside)).toBeGreaterThan(0.02);

      const core = await coreGallery();
      for (const name in pictures)
        expect(difference(core.pictures[name], pictures[name])).toBeLessThan(RASTERISERS);
      expect(difference(core.pictures.above, pictures.below)).toBeGreaterThan(1);

      const stage = new Stage(testDevice(), { width: WIDTH, height: HEIGHT });
      onTestFinished(() => stage.dispose());
      // Without spray there is no contrast, and the difference is not a number.
      expect(difference(await drawSpray(stage.renderer), spray)).toBeLessThan(RASTERISERS);
    }, 300_000);
  });

  test("a device in compatibility mode draws what a core one does", async () => {
    const device = await ownDevice({ defaultLimits: true, featureLevel: "compatibility" });
    expect(device.features.has("core-features-and-limits")).toBe(false);
    device.pushErrorScope("validation");
    const { pictures, heights } = await galleryOn(device);
    expect((await device.popErrorScope())?.message).toBeUndefined();
    const core = await coreGallery();
    // The same kernels and rasteriser run, so what is left is the rounding of a half float.
    expect(heights).toEqual(core.heights);
    for (const name in pictures)
      expect(difference(core.pictures[name], pictures[name])).toBeLessThan(2 ** -10);
  });

  test.each([
    ["one output", undefined],
    ["colour and normals", mrt({ output, normal: normalView })],
  ])("a RenderPipeline with %s takes linear light, and transforms it once", async (_, outputs) => {
    const { stage, sea, scene } = await openScene(SMOOTH_SEA);
    innermostRing(sea);
    await sea.ocean.setGround(() => -2, { resolution: 2 });
    const sky = new OceanSky({ cloudCover: 0 });
    const bed = new Mesh(
      new PlaneGeometry(30, 30).rotateX(-Math.PI / 2),
      new MeshLambertNodeMaterial(),
    );
    bed.position.y = -2;
    scene.add(sky, bed).environment = sky.texture;
    // This camera is near enough to the water for the pass under it to be drawn too.
    const camera = cameraAt([0, 0.9, 0], [5, 0, 0], 60);
    sea.update(camera);

    // The pipeline comes first, so that the sky is painted from inside its pass.
    const scenePass = pass(scene, camera).setMRT(outputs ?? null);
    if (outputs) scenePass.getTexture("normal");
    const color = scenePass.getTextureNode("output");
    stage.renderer.toneMapping = ReinhardToneMapping;
    const pipeline = new RenderPipeline(stage.renderer, color.mul(vec4(0.5, 0.5, 0.5, 1)));
    const bytes = await stage.pictureOf(() => pipeline.render());
    const linear = [...(await stage.values(scene, camera))];
    const toSrgb = (value) =>
      value < 0.0031308 ? 12.92 * value : 1.055 * value ** (1 / 2.4) - 0.055;
    const error = (transform) =>
      worst(
        linear.map((value, at) => (at % 4 === 3 ? 0 : bytes[at] - 255 * toSrgb(transform(value)))),
      );
    const reinhard = (value) => value / (1 + value);
    expect(error((value) => reinhard(value / 2))).toBeLessThan(1);
    // A second transform, before the effect, would show.
    expect(error((value) => reinhard(reinhard(value) / 2))).toBeGreaterThan(10);
    sky.dispose();
  });
});

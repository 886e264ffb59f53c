/** What the sea draws around objects, against rays traced on the CPU. */
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { createOceanMesh } from "spectral-ocean/three";
import {
  BoxGeometry,
  Color,
  DepthTexture,
  FloatType,
  Group,
  HalfFloatType,
  OrthographicCamera,
  Scene,
} from "three/webgpu";
import { expect, onTestFinished, test, vi } from "vitest";
import { Stage } from "../../scripts/capture-stage.js";
import { describeBrowser, launch, openPage } from "../support/browser.js";
import { describeGpu, ownDevice, testDevice } from "../support/gpu.js";
import { cameraAt, draw, HEIGHT, reflectance, SMOOTH_SEA, WIDTH } from "../three/gallery.js";
import {
  block,
  judgeFoam,
  judgeImage,
  judgeMask,
  LOST,
  openBoat,
  openPond,
  post,
  runTrials,
} from "../three/object-trials.js";
import { worst } from "../three/support.js";

const PAGE = `
  import { WebGPURenderer } from "three/webgpu";
  import { runTrials } from "./object-trials.ts";
  globalThis.run = () => runTrials(new WebGPURenderer(), { samples: 4 });`;

function rendererOn(device = testDevice(), parameters = {}) {
  const stage = new Stage(device, { width: WIDTH, height: HEIGHT, ...parameters });
  onTestFinished(() => stage.dispose());
  return stage.renderer;
}

async function pond(samples = 0) {
  const renderer = rendererOn();
  const opened = await openPond(renderer, samples);
  onTestFinished(() => opened.sea.dispose());
  return { ...opened, renderer };
}

/** The names of the checks that some pixel fails. Each must have had pixels to look at. */
const failed = (checks) =>
  Object.entries(checks).flatMap(([name, { pixels, wrong }]) => {
    expect(pixels, name).toBeGreaterThan(40);
    return wrong > 0 ? [name] : [];
  });
const failures = (trials) =>
  Object.entries(trials).flatMap(([trial, checks]) =>
    failed(checks).map((one) => `${trial} ${one}`),
  );

const overhead = cameraAt([0, 8, 0], [0, 0, -0.01], 28);

describeGpu("objects in the three.js sea", () => {
  test("a sea that is not told of them fails each trial", async () => {
    expect(failures(await runTrials(rendererOn(), { isOn: false }))).toEqual([
      "mirror image",
      "mirror joined",
      "window image",
      "window joined",
      "mask dry",
      "foam ring",
    ]);
  });

  test("every trial passes with antialiasing and a reversed depth", async () => {
    const renderer = rendererOn(testDevice(), { reversedDepthBuffer: true });
    expect(failures(await runTrials(renderer, { samples: 4 }))).toEqual([]);
  });

  test("every trial passes in compatibility mode, with a logarithmic depth", async () => {
    const device = await ownDevice({ defaultLimits: true, featureLevel: "compatibility" });
    device.pushErrorScope("validation");
    const trials = await runTrials(rendererOn(device, { logarithmicDepthBuffer: true }));
    expect((await device.popErrorScope())?.message).toBeUndefined();
    expect(failures(trials)).toEqual([]);
  });

  describeBrowser("in Chromium with WebGPU off", () => {
    test("every trial passes on WebGL 2, with antialiasing", async () => {
      const resolveDir = fileURLToPath(new URL("../three", import.meta.url));
      const stdin = { contents: PAGE, resolveDir };
      const { outputFiles } = await build({ stdin, bundle: true, write: false });
      const browser = await launch(["--use-angle=swiftshader", "--enable-unsafe-swiftshader"]);
      onTestFinished(() => browser.close());
      const { page, complaints } = await openPage(browser);
      expect(await page.evaluate("navigator.gpu")).toBeUndefined();
      await page.addScriptTag({ content: outputFiles[0].text });
      const trials = await page.evaluate("run()");
      expect(complaints.filter((text) => !/running under WebGL2|GPU stall/.test(text))).toEqual([]);
      expect(failures(trials)).toEqual([]);
    });
  });

  test("one sea is drawn alike into targets of any depth format, sample count and viewport", async () => {
    const { sea, scene, renderer } = await pond();
    const pillar = block([2, 3.4, 1.5], [0, 0.4, 0], 0.5);
    scene.add(pillar);
    sea.mirror(pillar);
    for (const from of [
      [-5, 1.5, 6],
      [2, -5, -3.5],
    ]) {
      const camera = cameraAt(from, [0.5, 0, 0], 45);
      for (const [samples, options] of [
        [4, {}],
        [0, { type: HalfFloatType, inset: 32 }],
        [0, { stencilBuffer: true }],
        [0, { depthTexture: new DepthTexture(WIDTH, HEIGHT, FloatType) }],
      ]) {
        const picture = await draw(renderer, scene, sea, camera, FloatType, samples, options);
        expect(
          failed(judgeImage(picture, camera, pillar)),
          `${from} ${Object.keys(options)}`,
        ).toEqual([]);
      }
    }
  });

  test("an orthographic camera sees Fresnel's reflectance at one angle, and true images", async () => {
    const { sea, scene, see } = await pond();
    const pillar = block([2, 3.4, 1.5], [0, 0.4, 0], 0.5);
    scene.add(pillar);
    sea.mirror(pillar);
    const camera = new OrthographicCamera(-6, 6, 3, -3, 0.1, 50);
    camera.position.set(0, 6, 8);
    camera.lookAt(0, 0, 0);
    camera.updateMatrixWorld();
    const picture = await see(camera);
    expect(failed(judgeImage(picture, camera, pillar))).toEqual([]);
    const sky = picture.filter(([red]) => red === 0).map(([, , blue]) => blue);
    expect(worst(sky.map((blue) => blue / reflectance(0.6, 1.34) - 1))).toBeLessThan(LOST);
  });

  test("an image follows a moving camera, and fades where its object leaves the screen", async () => {
    const { sea, scene, see } = await pond();
    const pillar = block([2, 3.4, 1.5], [0, 0.4, 0], 0.5);
    scene.add(pillar);
    sea.mirror(pillar);
    for (const from of [
      [7.6, 0.4, 2.4],
      [-5, 1.5, 6],
      [-4, 6, -4.5],
      [2, -5, -3.5],
      [-1, -6, 5],
    ]) {
      const camera = cameraAt(from, [0.5, 0, 0], 45);
      expect(failed(judgeImage(await see(camera), camera, pillar)), `${from}`).toEqual([]);
    }

    // The pillar runs off the top, and the column below it holds the image of all that is seen.
    pillar.scale.y = 20;
    const picture = await see(cameraAt([0, 2, 7], [0, -1.2, 0], 45));
    const column = Array.from({ length: HEIGHT }, (_, y) => picture[y * WIDTH + WIDTH / 2]);
    const shares = column.filter(([red]) => red < 1).map(([red, , blue]) => red / (red + blue));
    const falls = shares.slice(1).map((share, at) => shares[at] - share);
    expect(shares[0]).toBeGreaterThan(1 - LOST);
    expect(shares.at(-1)).toBe(0);
    expect(Math.min(...falls)).toBeGreaterThan(-LOST);
    // It eases over a tenth of the screen, 6.4 pixels, and two rows read up to two pixels apart.
    expect(Math.max(...falls)).toBeLessThan((2 * 1.5) / 6.4);
  });

  test("foam and masks follow their objects, and only a waterline gathers foam", async () => {
    const { sea, scene, see } = await pond();
    const pile = post(0.5, [0, 0, 0]);
    const { boat, hull } = openBoat([40, 0.1, 0], 0.6);
    scene.add(pile, boat);
    sea.foamAround(pile, { width: 1 });
    sea.mask(hull);
    // Each end is then 0.3 m from the surface, well within the foam's width.
    for (const [y, failing] of [
      [1.3, ["ring"]],
      [-1.3, ["ring"]],
      [-0.9, []],
    ]) {
      pile.position.set(0.3, y, -0.2);
      const checks = judgeFoam(await see(overhead), overhead, pile, 1);
      expect(failed(checks)).toEqual(failing);
      if (failing.length > 0) expect(checks.ring.wrong).toBe(checks.ring.pixels);
    }

    // Far from the origin, and larger than when its shape was taken.
    const far = cameraAt([40, 3.5, 3.5], [40, 0, 0]);
    boat.scale.setScalar(1.2);
    sea.ocean.setOrigin(1e7, -1e7);
    expect(failed(judgeMask(await see(far), far, hull))).toEqual([]);

    await sea.ocean.configure({ surface: { absorption_color: "#808080" } });
    const aboard = cameraAt([40, -0.15, 0], [41, -0.4, 0]);
    expect(worst((await see(aboard)).map(([, green]) => green - 1))).toBe(0);
    hull.removeFromParent();
    expect(Math.max(...(await see(aboard)).map(([, green]) => green))).toBeLessThan(1);
  });

  test("the picture depends on which objects the sea has, not on their order, and nothing of them is left", async () => {
    const { sea, scene, see, renderer } = await pond();
    const shaders = [];
    const device = testDevice();
    const create = device.createShaderModule.bind(device);
    const spy = vi.spyOn(device, "createShaderModule").mockImplementation((module) => {
      if (module.label.endsWith("_ocean")) shaders.push(module.code.replace(/_?\d{3,}\b/g, ""));
      return create(module);
    });
    onTestFinished(() => spy.mockRestore());
    const camera = cameraAt([0, 4, 6], [0, 0, 0]);
    const { boat, hull } = openBoat([0, 0.1, 0], 0.6);
    // More shapes than a line of the atlas holds.
    const piles = Array.from({ length: 17 }, (_, at) =>
      block([0.2, 1 + at / 20, 0.2], [0.5 * at - 4, 0, 2]),
    );
    const pier = new Group().add(...piles);
    scene.add(boat, pier);
    const bare = await see(camera);
    const openShaders = shaders.splice(0);
    const calls = [
      () => sea.mirror(boat),
      () => sea.mask(hull),
      () => sea.foamAround(hull),
      () => sea.mirror(pier),
      ...piles.map((pile) => () => sea.foamAround(pile, { width: 0.3 })),
    ];
    for (const call of calls) call();
    const whole = await see(camera);
    expect(whole).not.toEqual(bare);

    const { version } = sea.material;
    const { texturesSize } = renderer.info.memory;
    sea.release(piles[0]);
    sea.release(piles[1]);
    await see(camera);
    // 18 shapes have become 16, each of 48³ half floats.
    expect(texturesSize - renderer.info.memory.texturesSize).toBe(2 * 2 * 48 ** 3);
    for (const object of [pier, ...piles]) sea.release(object);
    const geometry = hull.geometry;
    hull.geometry = geometry.clone();
    sea.mask(hull);
    const boatAlone = await see(camera);
    expect(boatAlone).not.toEqual(whole);
    hull.geometry.setAttribute("position", new BoxGeometry(0.5, 1, 1).attributes.position);
    sea.mask(hull);
    expect(await see(camera)).not.toEqual(boatAlone);
    hull.geometry = geometry;
    for (const object of [boat, hull]) sea.release(object);
    for (const call of calls.toReversed()) call();
    // A field lies elsewhere in the atlas, where its texels' weights round otherwise: to 8 bits at worst.
    const again = (await see(camera)).flat();
    expect(worst(whole.flat().map((value, at) => value - again[at]))).toBeLessThan(2 ** -8);
    expect(sea.material.version).toBe(version);

    shaders.length = 0;
    for (const object of [boat, hull, pier, ...piles]) sea.release(object);
    expect(await see(camera)).toEqual(bare);
    expect(openShaders).toHaveLength(2);
    expect(shaders).toEqual(openShaders);
    sea.dispose();
    expect(renderer.info.memory.textures).toBe(0);
  });

  test("under water, antialiasing leaves no fringe of the background on an object", async () => {
    const { scene, see } = await pond(4);
    const stone = block([1, 1, 1], [0, -4, -3], 0.5);
    stone.rotation.z = 0.3;
    scene.add(stone).background = new Color(0, 1, 0);
    const picture = await see(cameraAt([0, -2, 0], [0, -4, -3]));
    expect(picture.filter(([red]) => red > 0 && red < 1).length).toBeGreaterThan(10);
    expect(worst(picture.map(([, green]) => green))).toBe(0);
  });
});

describeGpu("clear water", () => {
  test("bends no part of a dry object into the bed", async () => {
    const config = { ...SMOOTH_SEA, surface: { refraction: 4, absorption_color: "#ffffff" } };
    const renderer = rendererOn();
    const sea = await createOceanMesh(renderer, config, { onWarning() {} });
    onTestFinished(() => sea.dispose());
    await sea.ocean.setGround(() => -8, { size: 100, resolution: 4, shoalDepth: 2 });
    const deck = block([9, 1, 1], [0, 1.8, -3]);
    const scene = new Scene().add(sea, deck);
    const camera = cameraAt([0, 4, 9], [0, 1, -3], 20);
    const redPixels = async () =>
      (await draw(renderer, scene, sea, camera)).filter(([red]) => red > 0).length;
    const bent = await redPixels();
    sea.visible = false;
    expect(bent).toBe(await redPixels());
  });
});

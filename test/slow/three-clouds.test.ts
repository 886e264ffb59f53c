/** The shadows of clouds, as they are drawn on a white floor under the sun alone. */
import { OceanSky } from "spectral-ocean/three";
import {
  Mesh,
  MeshLambertNodeMaterial,
  OrthographicCamera,
  PlaneGeometry,
  Scene,
} from "three/webgpu";
import { expect, onTestFinished, test } from "vitest";
import { Stage } from "../../scripts/capture-stage.js";
import { describeGpu, testDevice } from "../support/gpu.js";
import { changeBetween, innermostRing, MIRROR, mean, openScene, worst } from "../three/support.js";

const SIDE = 256;
/** A pixel is a metre, and a cloud ten. */
const SHADOWS = { enabled: true, size: 10, speed: [0, 0], variability: 0 };
/** A sampler's weights may have 8 bits, and over one texel a shadow's edge can go from 0 to 1. */
const SAMPLED = 2 ** -7;

const level = (width, material) =>
  new Mesh(new PlaneGeometry(width, width).rotateX(-Math.PI / 2), material);

/** Looks straight down, with x to the right and z down. */
function fromAbove(width) {
  const camera = new OrthographicCamera(-width / 2, width / 2, width / 2, -width / 2, 1, 200);
  camera.position.y = 100;
  camera.rotation.x = -Math.PI / 2;
  return camera;
}

const redsOf = (values) => [...values.filter((_, at) => at % 4 === 0)];

function addSun(scene, options) {
  const sky = new OceanSky({ elevationDeg: 45, directionDeg: 0, cloudCover: 0, ...options });
  scene.add(sky.sun);
  onTestFinished(() => sky.dispose());
  return sky;
}

async function openFloor() {
  const stage = new Stage(testDevice(), { width: SIDE, height: SIDE });
  onTestFinished(() => stage.dispose());
  await stage.renderer.init();
  const floor = level(1e5, new MeshLambertNodeMaterial());
  const scene = new Scene().add(floor);
  const sky = addSun(scene);
  const draw = async (width = SIDE) => redsOf(await stage.values(scene, fromAbove(width)));
  const [clear] = await draw();
  sky.shade(floor.material);
  sky.set({ cloudCover: 0.4, shadows: SHADOWS });
  /** Each pixel's light, as a share of that under a clear sky. */
  const see = async (width) => (await draw(width)).map((value) => value / clear);
  return { stage, scene, sky, floor, see };
}

/** The greatest difference between a picture and another that is moved by whole pixels. */
function mismatch(before, after, [x, z] = [0, 0]) {
  const isInside = (at) => (at % SIDE) + x < SIDE && at / SIDE + z < SIDE;
  return worst(before.flatMap((one, at) => (isInside(at) ? one - after[at + z * SIDE + x] : [])));
}

describeGpu("the shadows of clouds", () => {
  test("cover the sky's share of the ground, and leave the sun whole between them", async () => {
    const { sky, see, floor } = await openFloor();
    const plain = new MeshLambertNodeMaterial();
    for (const cloudCover of [0, 0.1, 0.5, 0.9, 1]) {
      sky.set({ cloudCover });
      const light = await see();
      // Three standard errors, with one draw for each square of a cloud and its gap, 20 m a side.
      const scatter = (3 * Math.sqrt(cloudCover * (1 - cloudCover))) / (SIDE / 20) + 1e-6;
      const shaded = mean(light.map((one) => Number(one < 0.5)));
      expect(Math.abs(shaded - cloudCover)).toBeLessThan(scatter);
      expect(Math.abs(mean(light) - (1 - cloudCover))).toBeLessThan(scatter);
      expect(worst(light)).toBeCloseTo(cloudCover < 1 ? 1 : 0, 5);
      // From afar, and on a material that has not asked for them, every pixel has the mean.
      const far = await see(20 * SIDE);
      const shadedMaterial = floor.material;
      floor.material = plain;
      const even = [...far, ...(await see())];
      floor.material = shadedMaterial;
      expect(worst(even.map((one) => one - (1 - cloudCover)))).toBeLessThan(1e-5);
    }
  });

  test("shade that share closely over many clouds", async () => {
    const { sky, see } = await openFloor();
    const PLACES = 16;
    for (const cloudCover of [0.1, 0.35, 0.6, 0.9]) {
      sky.set({ cloudCover });
      const shares = [];
      for (let place = 0; place < PLACES; place++) {
        sky.update({ time: 0, origin: [1000 * place, 0] });
        shares.push(mean((await see()).map((one) => Number(one < 0.5))));
      }
      // As above, but the pattern has only two fields of 16² such squares, and the quantile errs by 0.002.
      const scatter = 3 * Math.sqrt((cloudCover * (1 - cloudCover)) / (2 * 16 ** 2)) + 0.002;
      expect(Math.abs(mean(shares) - cloudCover)).toBeLessThan(scatter);
    }
  });

  test("drift by their clock, stay with the world, and slant along the sun's rays", async () => {
    const { sky, see, floor } = await openFloor();
    const start = await see();
    sky.set({ shadows: { speed: [3, 1] } });
    sky.update({ time: 4 });
    const later = await see();
    expect(mismatch(start, later)).toBeGreaterThan(0.99);
    expect(mismatch(start, later, [12, 4])).toBeLessThan(SAMPLED);
    expect(await see()).toEqual(later);
    sky.set({ shadows: { speed: [0, 5] } });
    expect(mismatch(later, await see())).toBeLessThan(SAMPLED);
    sky.update({ time: 6 });
    expect(mismatch(later, await see(), [0, 10])).toBeLessThan(SAMPLED);

    sky.update({ time: 1e7, origin: [1e9 + 7, -1e9 + 2] });
    const far = await see();
    sky.update({ time: 1e7, origin: [1e9, -1e9] });
    const moved = await see();
    expect(mismatch(far, moved, [7, 2])).toBeLessThan(SAMPLED);
    // The sun stands 45° high toward +x.
    floor.position.y = 9;
    expect(mismatch(moved, await see(), [9, 0])).toBeLessThan(SAMPLED);
  });

  test("change shape by their variability, and do not repeat with their texture", async () => {
    const { sky, see } = await openFloor();
    sky.set({ shadows: { variability: 1 } });
    const start = await see();
    const changeAt = async (clock) => {
      sky.update(clock);
      return changeBetween(start, await see());
    };
    // Unrelated pictures differ by √2. Over 1 means a correlation under ½.
    expect(await changeAt({ time: 1 / 60 })).toBeLessThan(0.01);
    expect(await changeAt({ time: 30 })).toBeGreaterThan(1);
    const [along, across] = [Math.cos(0.55), Math.sin(0.55)].map((part) => 32 * 10 * part);
    expect(await changeAt({ time: 0, origin: [along, across] })).toBeGreaterThan(1);
    expect(await changeAt({ time: 0, origin: [-across, along] })).toBeGreaterThan(1);
  });

  test("multiply with the sun's shadow map, and cost one sample, or none when off", async () => {
    const { stage, scene, sky, floor, see } = await openFloor();
    const clouds = await see();
    const roof = level(60, new MeshLambertNodeMaterial({ side: 2, colorWrite: false }));
    roof.position.set(140, 140, 0);
    stage.renderer.shadowMap.enabled = true;
    roof.castShadow = sky.sun.castShadow = floor.receiveShadow = true;
    Object.assign(sky.sun.shadow.camera, { left: -99, right: 99, top: 99, bottom: -99, far: 999 });
    scene.add(roof);
    const samples = async () => {
      const shaders = await stage.renderer.debug.getShaderAsync(scene, fromAbove(SIDE), floor);
      return shaders.fragmentShader.match(/textureSample(Level)?\(/g)?.length ?? 0;
    };

    const both = await see();
    const reach = (at) => worst([(at % SIDE) - 127.5, Math.floor(at / SIDE) - 127.5]);
    const under = (picture) => picture.filter((_, at) => reach(at) < 27);
    expect([worst(under(clouds)), worst(under(both))]).toEqual([expect.closeTo(1, 5), 0]);
    expect(worst(both.map((one, at) => (reach(at) > 33 ? one - clouds[at] : 0)))).toBeLessThan(
      1e-5,
    );
    expect(await samples()).toBe(1);
    sky.set({ shadows: { enabled: false } });
    expect(worst((await see()).map((one, at) => (reach(at) > 33 ? one - 1 : 0)))).toBeLessThan(
      1e-5,
    );
    expect(await samples()).toBe(0);
  });

  test("fall alike on the sea and under it, and either comes off alone", async () => {
    const surface = { ...MIRROR.surface, water_color: "#ffffff", glitter_strength: 0 };
    const { stage, sea, scene } = await openScene({ ...MIRROR, surface }, { height: 64 });
    innermostRing(sea);
    const shadows = { ...SHADOWS, size: 2 };
    const sky = addSun(scene, { elevationDeg: 90, cloudCover: 0.4 });
    const camera = fromAbove(16);
    sea.update(camera);
    const see = async () => redsOf(await stage.values(scene, camera));
    const floor = level(99, new MeshLambertNodeMaterial()).translateY(-1);
    const dimming = async () => {
      sky.set({ shadows: { enabled: false } });
      const whole = await see();
      sky.set({ shadows });
      return (await see()).map((one, at) => one / whole[at]);
    };
    sky.shade(sea.material);
    const onSea = await dimming();
    expect([Math.min(...onSea), worst(onSea)]).toEqual([0, expect.closeTo(1, 4)]);

    scene.remove(sea).add(floor);
    const [dry] = await see();
    sea.submerge(floor.material);
    sky.shade(floor.material);
    expect(worst((await dimming()).map((one, at) => one - onSea[at]))).toBeLessThan(SAMPLED);
    // Without shadows it had the mean light, which is 0.6 of the sun's.
    expect(worst(await see())).toBeLessThan((0.62 * dry) / 0.6);
    sea.dispose();
    const ashore = (await see()).map((one, at) => (0.6 * one) / dry - onSea[at]);
    expect(worst(ashore)).toBeLessThan(SAMPLED);
  });

  test("a plain material under the sea follows the tide, though nothing of it moves", async () => {
    const { stage, sea, scene } = await openScene(MIRROR);
    const floor = level(99, new MeshLambertNodeMaterial()).translateY(-1);
    addSun(scene.remove(sea).add(floor));
    sea.submerge(floor.material);
    const camera = fromAbove(16);
    const redAt = async (level) => {
      await sea.ocean.configure({ level });
      sea.update(camera);
      return (await stage.values(scene, camera))[0];
    };
    const [low, , high] = [await redAt(0), await redAt(0), await redAt(3)];
    expect(high).toBeLessThan(low / 2);
  });
});

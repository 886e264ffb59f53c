/** What makes a storm: spray, foam's moving pattern, and glitter that leaves the waves in sight. */
import { createOcean } from "spectral-ocean";
import { OceanSpray } from "spectral-ocean/three";
import { Fn, float, positionWorld, vec2, vec4 } from "three/tsl";
import {
  AmbientLight,
  DirectionalLight,
  Mesh,
  NodeMaterial,
  OrthographicCamera,
  PlaneGeometry,
  RenderTarget,
  Scene,
} from "three/webgpu";
import { expect, onTestFinished, test } from "vitest";
import { Stage } from "../../scripts/capture-stage.js";
import { Ocean } from "../../src/ocean/ocean.js";
import { FoamLayers, LAYERS } from "../../src/three/foam-layers.js";
import { describeGpu, testDevice } from "../support/gpu.js";
import { STORM } from "../three/gallery.js";
import {
  cameraAt,
  changeBetween,
  innermostRing,
  MIRROR,
  mean,
  openScene,
  rms,
  worst,
} from "../three/support.js";

const SIDE = 128;

/** Looks straight down on a square, with +x to the right and +z downward. */
function mapCamera(metres) {
  const half = metres / 2;
  const camera = new OrthographicCamera(-half, half, half, -half, 1, 500);
  camera.position.y = 200;
  camera.rotation.x = -Math.PI / 2;
  camera.updateMatrixWorld();
  return camera;
}

/** The shift in pixels, up to `reach` along x and z, that best lays one map over another. */
function bestShift(from, to, reach) {
  let best = { overlap: 0 };
  for (let z = -reach; z <= reach; z++) {
    for (let x = -reach; x <= reach; x++) {
      const overlap = from.reduce(
        (sum, value, at) => sum + value * (to[at + z * SIDE + x] ?? 0),
        0,
      );
      if (overlap > best.overlap) best = { overlap, x, z };
    }
  }
  return best;
}

/** A storm whose spray is drawn alone, at a metre a pixel. */
async function openStorm(config = STORM) {
  const { sea, scene, stage } = await openScene(config, { width: SIDE, height: SIDE });
  const spray = new OceanSpray(sea);
  scene.add(spray, new AmbientLight(0xffffff, Math.PI));
  sea.material.visible = false;
  const camera = mapCamera(SIDE);
  // Not every device blends into floats.
  const target = new RenderTarget(SIDE, SIDE);
  const brightness = async (follow = camera) => {
    sea.update(follow);
    stage.render(scene, camera, target);
    const bytes = await stage.renderer.readRenderTargetPixelsAsync(target, 0, 0, SIDE, SIDE);
    return [...bytes].filter((_, at) => at % 4 === 1);
  };
  for (let step = 0; step <= 10; step++) sea.ocean.update(step / 4);
  return { sea, spray, scene, stage, camera, brightness };
}

describeGpu("spray", () => {
  test("flies with the wind, and no faster", async () => {
    const waves = [{ ...STORM.waves[0], directionDeg: 270 }];
    const { sea, brightness } = await openStorm({ ...STORM, waves });
    const before = await brightness();
    const seconds = 0.3;
    sea.ocean.update(sea.ocean.time + seconds);
    const shift = bestShift(before, await brightness(), 10);
    expect(-shift.z).toBeGreaterThan(Math.abs(shift.x));
    expect(-shift.z).toBeLessThan(waves[0].windSpeed * seconds);
  });

  test("leaves from breaking water, and from no other", async () => {
    const { sea, brightness } = await openStorm();
    const spray = await brightness();
    const heights = spray.map((_, at) =>
      sea.ocean.sampleHeight((at % SIDE) + 0.5 - SIDE / 2, Math.floor(at / SIDE) + 0.5 - SIDE / 2),
    );
    // Spray that was strewn at random would lie over the mean height.
    const underSpray = mean(heights.map((height, at) => height * spray[at])) / mean(spray);
    expect(underSpray - mean(heights)).toBeGreaterThan(rms(heights) / 2);

    // No water is pressed this far, so nothing breaks under the same wind and crests.
    await sea.ocean.configure({ foam: { bias: -10 } });
    for (let step = 0; step < 20; step++) sea.ocean.update(sea.ocean.time + 0.25);
    expect(worst(await brightness())).toBe(0);
  });

  test("follows the gusts and its amount, and stays with the sea as the camera moves", async () => {
    const { sea, spray, camera, brightness } = await openStorm();
    const first = await brightness();
    expect(await brightness()).toEqual(first);

    spray.amount = 0.5;
    expect(mean(await brightness())).toBeLessThan(mean(first) / 2);
    spray.amount = 1;

    const { simulation } = sea.ocean;
    const height = sea.ocean.sampleHeight(3, 4);
    await sea.ocean.configure({ surface: { gustiness: 1 } });
    const gusty = await brightness();
    expect(changeBetween(first, gusty)).toBeGreaterThan(0.1);
    expect(sea.ocean.simulation).toBe(simulation);
    expect(sea.ocean.sampleHeight(3, 4)).toBe(height);

    // The camera passes a step of the finest lattice, and its frustum keeps to the same water.
    camera.position.x = 3;
    Object.assign(camera, { left: camera.left - 3, right: camera.right - 3 });
    camera.updateProjectionMatrix();
    // Only the blend between lattices moves. Plumes that were drawn afresh would differ by about 1.
    expect(changeBetween(gusty, await brightness())).toBeLessThan(0.1);
  });

  test("looks the same to an orthographic camera at any distance", async () => {
    const { sea, scene, camera, brightness } = await openStorm();
    await sea.ocean.configure({ surface: { visibility: 1e6 } });
    scene.add(new DirectionalLight());
    Object.assign(camera, { near: -500 }).updateProjectionMatrix();
    const from = (distance) => {
      camera.position.set(0, 0.6 * distance, 0.8 * distance);
      camera.lookAt(0, 0, 0);
      return brightness(mapCamera(SIDE));
    };
    const [near, far] = [await from(20), await from(300)];
    expect(worst(near)).toBeGreaterThan(100);
    // Rounding moves a byte by 1, and the haze of 280 m by 0.3. Seen from a point, they differ wholly.
    expect(worst(near.map((value, at) => value - far[at]))).toBeLessThanOrEqual(2);
  });

  test("draws no triangle when there is none to show, and goes with its sea", async () => {
    const { sea, spray, scene, stage, brightness } = await openStorm();
    const triangles = async () => {
      stage.renderer.info.reset();
      await brightness();
      return stage.renderer.info.render.triangles;
    };
    const all = await triangles();
    expect(all).toBeGreaterThan(0);
    for (const [object, name, off] of [
      [spray, "amount", 0],
      [sea, "visible", false],
      [sea, "showFoam", false],
      [sea, "view", "height"],
    ]) {
      const on = object[name];
      object[name] = off;
      expect(await triangles(), name).toBe(0);
      object[name] = on;
    }
    await sea.ocean.configure({ foam: null });
    expect(await triangles()).toBe(0);
    await sea.ocean.configure({ foam: STORM.foam });
    expect(await triangles()).toBe(all);
    await sea.ocean.configure({ waves: [{ windSpeed: 11 }], transition: { duration: 0 } });
    expect(await triangles()).toBe(0);

    expect(() => Object.assign(spray, { amount: -1 })).toThrow(/amount .*0 to 10.*-1/);
    expect(() => new OceanSpray(sea.ocean)).toThrow("sea must be an OceanMesh");
    sea.dispose();
    expect(scene.children).not.toContain(spray);
    expect(() => new OceanSpray(sea)).toThrow("disposed of");
  });
});

describeGpu("foam's pattern", () => {
  /** Maps the finest layer over 32 m, for a place and a time. */
  async function openPattern() {
    const ocean = await createOcean({ ...STORM, foam: null }, { onWarning() {} });
    const stage = new Stage(testDevice(), { width: SIDE, height: SIDE });
    await stage.renderer.init();
    const layers = new FoamLayers(1);
    onTestFinished(() => {
      for (const made of [layers, stage]) made.dispose();
      ocean.destroy();
    });
    // Steps of 0 read the sharpest mip.
    const pixel = { at: positionWorld.xz, steps: [vec2(0), vec2(0)] };
    const fragmentNode = Fn(() => vec4(layers.read(pixel, true)[0].pattern, float(0), 0, 1))();
    const material = Object.assign(new NodeMaterial(), { fragmentNode });
    const scene = new Scene().add(
      new Mesh(new PlaneGeometry(40, 40).rotateX(-Math.PI / 2), material),
    );
    const draw = async (time, anchor = [0, 0]) => {
      ocean.update(time);
      layers.place(anchor, Ocean.stateOf(ocean));
      return [...(await stage.values(scene, mapCamera(32)))].filter((_, at) => at % 4 === 0);
    };
    return { ocean, draw };
  }

  test("churns with the clock at an even contrast, and stops where it is told to", async () => {
    const { ocean, draw } = await openPattern();
    const first = await draw(10);
    expect(changeBetween(first, await draw(10.001))).toBeLessThan(0.1);
    for (const time of [10.8, 11.6]) {
      const later = await draw(time);
      expect(changeBetween(first, later)).toBeGreaterThan(1);
      // A plain dissolve would lose 29% halfway. Filtering between texels takes a few percent.
      expect(rms(later)).toBeCloseTo(1, 1);
    }
    const last = await draw(12);
    await ocean.configure({ surface: { foam_churn: 0 } });
    await draw(12);
    expect(changeBetween(last, await draw(500))).toBe(0);
  });

  test("does not come again after any number of its tiles", async () => {
    const { draw } = await openPattern();
    const { size, turn } = LAYERS[0];
    const first = await draw(10);
    for (let tiles = 1; tiles <= 16; tiles++) {
      const anchor = [Math.cos(turn), Math.sin(turn)].map((part) => part * tiles * size[0]);
      // A repeat differs by 0, and this is a correlation of under a half.
      expect(changeBetween(first, await draw(10, anchor)), `${tiles} tiles`).toBeGreaterThan(1);
    }
  });
});

describeGpu("glitter", () => {
  test("toward a low sun grows as the logarithm of the law", async () => {
    const { sea, scene, look } = await openScene({
      ...MIRROR,
      waves: [{ windSpeed: 4 }],
      cascades: [{ patchSize: 5000, band: [0, 0.01] }],
    });
    innermostRing(sea);
    const sun = new DirectionalLight(0xffffff, 1);
    sun.position.set(4, 1, 0);
    scene.add(sun);
    const camera = cameraAt([0, 2, 0], [8, 0, 0], 4);
    /** The picture at two roughnesses. They have the same glints, which cancel in a ratio. */
    const pair = async (glitter_grain) => {
      const pictures = [];
      for (const roughness of [1, 4]) {
        await sea.ocean.configure({ surface: { glitter_grain, roughness } });
        pictures.push((await look(camera)).map(({ value }) => value[1]));
      }
      return pictures;
    };
    const [law, drawn] = [await pair(0), await pair(1)];
    const knee = 0.06;
    expect(Math.min(...law.flat())).toBeGreaterThan(knee);
    const errors = (curve) =>
      law[0].map((one, at) => (drawn[0][at] / drawn[1][at]) * (curve(law[1][at]) / curve(one)) - 1);
    // WGSL's exp2 and log2 are good to a few parts in 10⁶.
    expect(worst(errors((value) => 1 + Math.log(value / knee)))).toBeLessThan(1e-4);
    expect(worst(errors((value) => value))).toBeGreaterThan(0.5);
  });
});

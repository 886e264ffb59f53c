import { CellOverlay } from "spectral-ocean/three";
import { vec3 } from "three/tsl";
import {
  DataTexture,
  LinearFilter,
  Mesh,
  MeshBasicNodeMaterial,
  OrthographicCamera,
  PlaneGeometry,
  Scene,
} from "three/webgpu";
import { expect, test } from "vitest";
import { Stage } from "../../scripts/capture-stage.js";
import { describeGpu, testDevice } from "../support/gpu.js";

const [RED, BLUE, NONE] = [
  [1, 0, 0, 1],
  [0, 0, 1, 1],
  [0, 0, 0, 0],
];
const bytes = (color) => color.map((value) => Math.round(255 * value));

test("blending follows Porter and Duff's over", () => {
  const overlay = new CellOverlay({ columns: 3, rows: 2 });
  overlay.blend(2, 1, [1, 1, 1, 0]);
  expect(overlay.read(2, 1)).toEqual(NONE);
  overlay.blend(2, 1, [1, 0, 0, 0.6]);
  expect(bytes(overlay.read(2, 1))).toEqual([255, 0, 0, 153]);
  // Blue covers 0.4, and red 0.6 · 0.6 = 0.36, of 0.76 in all.
  overlay.blend(2, 1, [0, 0, 1, 0.4]);
  expect(bytes(overlay.read(2, 1))).toEqual(bytes([0.36 / 0.76, 0, 0.4 / 0.76, 0.76]));
});

test("push clears, pop restores, and they nest", () => {
  const overlay = new CellOverlay({ columns: 2, rows: 1 });
  const cells = () => [overlay.read(0, 0), overlay.read(1, 0)];
  overlay.paint(0, 0, RED);
  overlay.paint(1, 0, BLUE);
  overlay.push();
  overlay.paint(1, 0, RED);
  overlay.push();
  expect(cells()).toEqual([NONE, NONE]);
  overlay.pop();
  expect(cells()).toEqual([NONE, RED]);
  overlay.pop();
  overlay.clear(0, 0);
  expect(cells()).toEqual([NONE, BLUE]);
  expect(() => overlay.pop()).toThrow("no push");
});

test("a cell holds its lower edges and not its upper ones", () => {
  const overlay = new CellOverlay({ columns: 3, rows: 2, cellSize: 2, origin: [-3, 10] });
  const cells = [
    [-3, 10],
    [2.9, 12],
    [3, 12],
    [0, 9.9],
  ].map(([x, z]) => overlay.cellAt(x, z));
  expect(cells).toEqual([[0, 0], [2, 1], undefined, undefined]);
});

test("a bad size, cell or colour is refused, and changes nothing", () => {
  expect(() => new CellOverlay({ columns: 5000, rows: 1 })).toThrow(/^columns must be/);
  expect(() => new CellOverlay({ columns: 1, rows: 1, cellsize: 5 })).toThrow(/cellsize/);
  expect(() => new CellOverlay({ columns: 1, rows: 1, sprite: "a.png" })).toThrow(/^sprite must/);
  const overlay = new CellOverlay({ columns: 2, rows: 2 });
  expect(() => Object.assign(overlay, { origin: [1] })).toThrow(/^origin must be a pair/);
  expect(() => new CellOverlay()).toThrow(/^options must be an object/);
  expect(() => overlay.over(null)).toThrow(/^ground must be a colour node/);
  expect(() => overlay.paint(2, 0, RED)).toThrow("(1, 1), got (2, 0)");
  expect(() => overlay.paint("1", 0, RED)).toThrow('got ("1", 0)');
  expect(() => overlay.cellAt({ x: 1, z: 1 })).toThrow(/^a position must be two finite numbers/);
  expect(() => overlay.paint(0, 1, [255, 0, 0, 1])).toThrow(/^color\[0\] must be from 0 to 1/);
  expect(overlay.read(0, 1)).toEqual(NONE);
});

test("an image fills the grid, or a rectangle that may overhang it", () => {
  const overlay = new CellOverlay({ columns: 4, rows: 2 });
  const data = Uint8ClampedArray.from([1, 2, 3, 4].flatMap((red) => [red, 10, 20, 30]));
  const image = { width: 2, height: 2, data };
  const reds = () =>
    [0, 1].map((row) => [0, 1, 2, 3].map((x) => bytes(overlay.read(x, row))[0]).join(""));
  overlay.paintImage(image);
  expect(reds()).toEqual(["1122", "3344"]);
  expect(bytes(overlay.read(3, 1))).toEqual([4, 10, 20, 30]);
  overlay.clear();
  overlay.paintImage(image, { column: 3 });
  overlay.paintImage(image, { column: -2, row: -1, columns: 4 });
  expect(reds()).toEqual(["4401", "0003"]);
  expect(() => overlay.paintImage({ ...image, width: 3 })).toThrow(/3 × 2 pixels, got 16$/);
  expect(() => overlay.paintImage({ width: 2, height: 2 })).toThrow(/^image.data .* getImageData/);
  expect(() => overlay.paintImage(image, { column: 0.5 })).toThrow(/^column must be a whole/);
  expect(() => Object.assign(overlay, { sprite: "a.png" })).toThrow(/^sprite must be a texture/);
  expect(reds()).toEqual(["4401", "0003"]);
});

test("an image's bytes may be a Buffer, and null takes the sprite away", () => {
  const overlay = new CellOverlay({ columns: 1, rows: 1, sprite: new DataTexture() });
  overlay.paintImage({ width: 1, height: 1, data: Buffer.from([255, 0, 0, 255]) });
  expect(overlay.read(0, 0)).toEqual(RED);
  const signed = { width: 1, height: 1, data: new Int8Array(4) };
  expect(() => overlay.paintImage(signed)).toThrow(/^image.data must be bytes/);
  overlay.sprite = null;
  expect(overlay.sprite).toBeUndefined();
});

describeGpu("the overlay on a material", () => {
  test("tints its sprite in each cell, in linear light, and nowhere else", async () => {
    // The sprite's half at low x is opaque, and the other is clear.
    const sprite = new DataTexture(new Uint8Array([255, 255, 255, 255, 255, 255, 255, 0]), 2, 1);
    sprite.needsUpdate = true;
    const overlay = new CellOverlay({
      columns: 3,
      rows: 2,
      cellSize: 16,
      origin: [-24, 0],
      sprite,
    });
    const material = new MeshBasicNodeMaterial({ colorNode: overlay.over(vec3(0, 1, 0)) });
    const scene = new Scene().add(
      new Mesh(new PlaneGeometry(64, 64).rotateX(-Math.PI / 2), material),
    );
    // From above, a pixel is a metre, with x to the right and z down.
    const camera = new OrthographicCamera(-32, 32, 32, -32, 1, 20);
    camera.position.y = 10;
    camera.rotation.x = -Math.PI / 2;
    const stage = new Stage(testDevice(), { width: 64, height: 64 });
    await stage.renderer.init();
    const look = async (...places) => {
      const values = await stage.values(scene, camera);
      return places.map(([x, z]) => {
        const at = 4 * (64 * (z + 32) + x + 32);
        return [...values.subarray(at, at + 3)].map((value) => Number(value.toFixed(2)));
      });
    };
    const GREEN = [0, 1, 0];

    overlay.paint(0, 0, RED);
    overlay.paint(2, 1, [0, 0, 0.5, 0.6]);
    // 0.5 in sRGB is 0.216 in linear light, and 0.6 of that is 0.13.
    expect(await look([-20, 8], [12, 24])).toEqual([
      [1, 0, 0],
      [0, 0.4, 0.13],
    ]);
    expect(await look([-12, 8], [-4, 8], [-20, -8], [28, 24])).toEqual(Array(4).fill(GREEN));
    // The world moves by (−4, −24), as after `setOrigin(4, 24)`.
    overlay.origin = [-28, -24];
    expect(await look([-24, -16], [-20, 8])).toEqual([[1, 0, 0], GREEN]);
    expect(overlay.cellAt(-24, -16)).toEqual([0, 0]);
    overlay.clear();
    expect(await look([-24, -16])).toEqual([GREEN]);

    overlay.paintImage({ width: 1, height: 1, data: new Uint8Array([255, 0, 0, 255]) });
    const acrossACell = () => look([-24, -16], [-21, -16], [-16, -16]);
    expect(await acrossACell()).toEqual([[1, 0, 0], [1, 0, 0], GREEN]);
    overlay.sprite = undefined;
    expect(await acrossACell()).toEqual(Array(3).fill([1, 0, 0]));
    // This one is clear at low x, and is blended: the pixels lie 1/16, 7/16 and 15/16 of the way.
    const ramp = new DataTexture(new Uint8Array([255, 0, 0, 0, 255, 0, 0, 255]), 2, 1);
    overlay.sprite = Object.assign(ramp, { magFilter: LinearFilter, needsUpdate: true });
    material.needsUpdate = true;
    expect((await look([-24, -16], [-21, -16], [-17, -16])).map(([red]) => red)).toEqual([
      0.06, 0.44, 0.94,
    ]);
    stage.dispose();
  });
});

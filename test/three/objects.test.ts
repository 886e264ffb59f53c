import { readFileSync } from "node:fs";
import * as THREE from "three/webgpu";
import { expect, test } from "vitest";
import { distanceField, FIELD_SIZE } from "../../src/three/distance-field.js";
import { cornersOf } from "../../src/three/object-parts.js";
import { describeGpu } from "../support/gpu.js";
import { block } from "./object-trials.js";
import { cameraAt, MIRROR, openScene } from "./support.js";

const { BoxGeometry, CylinderGeometry, Group, Matrix4, Mesh, PlaneGeometry, Vector3 } = THREE;

const fieldOf = (geometry, matrix = new Matrix4()) =>
  distanceField(cornersOf({ mesh: new Mesh(geometry), matrix }));

test("a turned box's distance field is its formula's to a cell, with every sign right", () => {
  const halves = new Vector3(2, 0.5, 1);
  const turn = new Matrix4().makeRotationFromEuler(new THREE.Euler(0.3, 0.7, -0.2));
  const back = turn.clone().invert();
  const { distances, corner, cell, isClosed } = fieldOf(new BoxGeometry(4, 1, 2), turn);
  let [error, wrongSigns, inside] = [0, 0, 0];
  for (const [at, distance] of distances.entries()) {
    const place = [0, 1, 2].map((axis) => Math.floor(at / FIELD_SIZE ** axis) % FIELD_SIZE);
    const point = new Vector3(...place).multiply(cell).add(corner).applyMatrix4(back);
    const beyond = [...point].map((value, axis) => Math.abs(value) - halves.getComponent(axis));
    const exact =
      Math.hypot(...beyond.map((value) => Math.max(0, value))) + Math.min(0, Math.max(...beyond));
    error = Math.max(error, Math.abs(distance - exact));
    // Columns are moved by under a thousandth of a cell.
    if (Math.abs(exact) > 1e-3 * cell.x && distance * exact <= 0) wrongSigns++;
    if (distance < 0) inside++;
  }
  expect([isClosed, wrongSigns]).toEqual([true, 0]);
  expect(inside).toBeGreaterThan(1000);
  // A point takes its nearest place from a point by the surface, a cell's diagonal aside at most.
  expect(error).toBeLessThan(cell.length());
});

test("a shape is closed whichever way it is wound, and not without a lid", () => {
  expect(fieldOf(new BoxGeometry(), new Matrix4().makeScale(-1, 1, 1)).isClosed).toBe(true);
  expect(fieldOf(new THREE.SphereGeometry(1, 8, 4, 0, 2 * Math.PI, 1.5)).isClosed).toBe(false);
  expect(fieldOf(new CylinderGeometry(1, 1, 1, 8, 1, true)).isClosed).toBe(false);
});

describeGpu("objects in the three.js sea", () => {
  test("bad input is refused with its rule, and leaves the shaders as they were", async () => {
    const { sea, scene } = await openScene(MIRROR);
    const { version } = sea.material;
    for (const call of ["mirror", "mask", "foamAround", "release"]) {
      for (const object of [undefined, {}, new BoxGeometry()]) {
        expect(() => sea[call](object)).toThrow(/^object must be a three.js Object3D/);
      }
      for (const object of [sea, scene]) {
        expect(() => sea[call](object)).toThrow(/^object must not hold the sea/);
      }
    }
    const cube = block([1, 1, 1], [0, 0, 0]);
    const shapeless = [
      new Group(),
      new Mesh(),
      block([1, NaN, 1], [0, 0, 0]),
      new Mesh(new BoxGeometry(1, 1, Infinity)),
    ];
    for (const object of shapeless) {
      expect(() => sea.mask(object)).toThrow(/^object must hold a visible mesh/);
      expect(() => sea.foamAround(object)).toThrow(/^object must hold a visible mesh/);
    }
    expect(() => sea.mask(new Mesh(new PlaneGeometry()))).toThrow(/closed.*give it a lid/);
    for (const width of [0, -1, NaN, 101, "1"]) {
      expect(() => sea.foamAround(cube, { width })).toThrow(/^width /);
    }
    expect(() => sea.foamAround(cube, { reach: 1 })).toThrow(/"reach" is not an option/);
    sea.release(cube); // It was never given.
    sea.update(cameraAt([0, 5, 0], [1, 0, 0]));
    expect(sea.material.version).toBe(version);

    sea.dispose();
    for (const call of ["mirror", "mask", "foamAround"]) {
      expect(() => sea[call](cube)).toThrow(/disposed of/);
    }
    sea.release(cube);
  });

  test.each(["mirror", "foamAround"])(
    "%s takes 64 objects, and one more after a release",
    async (call) => {
      const { sea } = await openScene(MIRROR);
      const [extra, ...cubes] = Array.from({ length: 65 }, () => block([1, 1, 1], [0, 0, 0]));
      for (const cube of cubes) sea[call](cube);
      sea[call](cubes[0]);
      expect(() => sea[call](extra)).toThrow(/at most 64.*release one/);
      sea.release(cubes[7]);
      sea[call](extra);
    },
  );

  test("the page's example gives the sea a boat", async () => {
    const { sea, scene } = await openScene(MIRROR);
    const [, code] = readFileSync("docs/objects.md", "utf8").match(/```js\n(.*?)```/s);
    new Function("THREE", "sea", "scene", code)(THREE, sea, scene);
    sea.update(cameraAt([0, 5, 0], [1, 0, 0]));
    const { shading } = sea.constructor.nodesOf(sea);
    expect(shading).toMatchObject({ mirrors: true, masks: true, contactFoam: true });
  });
});

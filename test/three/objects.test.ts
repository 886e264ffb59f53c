import { readFileSync } from "node:fs";
import { OceanSky, OceanSpray } from "spectral-ocean/three";
import * as THREE from "three/webgpu";
import { expect, test } from "vitest";
import { Bodies } from "../../src/three/bodies.js";
import { distanceField, FIELD_SIZE } from "../../src/three/distance-field.js";
import { cornersOf } from "../../src/three/object-parts.js";
import { describeGpu } from "../support/gpu.js";
import { block } from "./object-trials.js";
import { cameraAt, MIRROR, openScene } from "./support.js";

const { BoxGeometry, CylinderGeometry, Group, Matrix4, Mesh, PlaneGeometry, Vector3 } = THREE;

const fieldOf = (geometry, matrix = new Matrix4()) =>
  distanceField(cornersOf(new Mesh(geometry), matrix));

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
    // Points are moved by under a thousandth of a cell.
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

/** A box of 1 m without some faces, which are numbered +x, −x, +y, −y, +z, −z. */
function boxWithout(...faces) {
  const box = new BoxGeometry();
  return box.setIndex([...box.index.array].filter((_, at) => !faces.includes(Math.floor(at / 6))));
}

test.each([[0], [3], [5], [0, 1]])("a box that lacks face %i is open", (...faces) => {
  expect(fieldOf(boxWithout(...faces)).isClosed).toBe(false);
});

test("boxes that overlap are closed, though a face lies on a plane of the field's points", () => {
  // The bounds are 44 cells of 1 m, and the points lie at half metres.
  const steps = new Group().add(block([44, 11, 44], [0, -16.5, 0]), block([11, 44, 11], [0, 0, 0]));
  expect(distanceField(cornersOf(steps)).isClosed).toBe(true);
});

test("an object's triangles are those that it draws", () => {
  const cube = new BoxGeometry(2, 2, 2);
  const batch = new THREE.BatchedMesh(4, 100, 200);
  batch.addGeometry(new BoxGeometry(50, 50, 50));
  const shape = batch.addGeometry(cube);
  const instanced = new THREE.InstancedMesh(cube, undefined, 2);
  for (const [at, x] of [-5, 7, 20, 30].entries()) {
    const matrix = new Matrix4().makeTranslation(x, 0, 0);
    batch.setMatrixAt(batch.addInstance(shape), matrix);
    if (at < 2) instanced.setMatrixAt(at, matrix);
  }
  batch.setVisibleAt(2, false).deleteInstance(3);
  const [fine, coarse] = [block([2, 2, 2], [3, 0, 0]), block([9, 9, 9], [0, 0, 0])];
  fine.visible = false; // As a far camera leaves it.
  const face = new Mesh(cube.clone());
  face.geometry.setDrawRange(6, 7);
  const spanOf = (object) => {
    const xs = cornersOf(object).map(({ x }) => x);
    return [xs.length / 3, Math.min(...xs), Math.max(...xs)];
  };
  expect(spanOf(batch)).toEqual([24, -6, 8]);
  expect(spanOf(instanced)).toEqual([24, -6, 8]);
  expect(spanOf(new THREE.LOD().addLevel(fine).addLevel(coarse, 50))).toEqual([12, 2, 4]);
  expect(spanOf(face)).toEqual([2, -1, -1]);
});

test("a body stops while it is hidden, and one that was given invisible while its parent is", () => {
  const [buoy, hull] = [block([1, 1, 1], [0, 0, 0]), block([1, 1, 1], [5, 0, 0])];
  hull.visible = false;
  const boat = new Group().add(hull);
  const scene = new THREE.Scene().add(buoy, boat);
  const bodies = new Bodies();
  for (const object of [buoy, hull]) bodies.add(object, { foamWidth: 1 });
  const countWith = (object, visible) => {
    object.visible = visible;
    bodies.place(scene, new Vector3());
    return bodies.count.value;
  };
  expect(countWith(buoy, true)).toBe(2);
  expect(countWith(buoy, false)).toBe(1);
  expect(countWith(boat, false)).toBe(0);
  expect(countWith(buoy, true)).toBe(1);
});

describeGpu("objects in the three.js sea", () => {
  test("the sea, its spray and the sky have no triangles to give", async () => {
    const { sea, scene } = await openScene(MIRROR);
    expect(cornersOf(scene.add(new OceanSpray(sea), new OceanSky()))).toEqual([]);
  });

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

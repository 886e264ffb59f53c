import { createOcean, updateGround } from "spectral-ocean";
import { bakeGround, OceanMesh, OceanSky } from "spectral-ocean/three";
import {
  BatchedMesh,
  Box3,
  BoxGeometry,
  DoubleSide,
  Euler,
  Group,
  IcosahedronGeometry,
  InstancedMesh,
  LOD,
  Matrix4,
  Mesh,
  MeshBasicMaterial,
  PlaneGeometry,
  Raycaster,
  Scene,
  TorusGeometry,
  Vector3,
} from "three/webgpu";
import { expect, test } from "vitest";
import { worst } from "./support.js";

const SEA = { resolution: 16, cascades: [{ patchSize: 200 }] };
const GRID = { center: [0.13, -0.27], size: [60, 50], resolution: [31, 24], floor: -30 };
const material = new MeshBasicMaterial({ side: DoubleSide });
const mesh = (geometry) => new Mesh(geometry, material);
const plane = (width, segments = 1) =>
  new PlaneGeometry(width, width, segments, segments).rotateX(-Math.PI / 2);
const pose = (x, y, z, turn) =>
  new Matrix4().makeRotationFromEuler(new Euler(turn, 2 * turn, 0)).setPosition(x, y, z);

/** A function's values at a ground's heights, in their order. */
const onGrid = ({ corner, spacing, columns, heights }, valueAt) =>
  Array.from(heights, (_, at) =>
    valueAt(
      corner[0] + (at % columns) * spacing[0],
      corner[1] + Math.floor(at / columns) * spacing[1],
    ),
  );

/** A bumpy bed, and on it one of each kind of mesh, in a group that is turned and mirrored. */
function harbour() {
  const bed = mesh(plane(44, 20));
  const { position } = bed.geometry.attributes;
  for (let at = 0; at < position.count; at++) position.setY(at, Math.sin(at) - 6);
  const arch = mesh(new TorusGeometry(6, 2, 6, 12));
  arch.applyMatrix4(pose(-9, 0, 7, 0.4));
  const rocks = new InstancedMesh(new IcosahedronGeometry(3), material, 4);
  for (let id = 0; id < 4; id++) rocks.setMatrixAt(id, pose(7 * id - 9, -3, -12, id));
  rocks.count = 3;
  const piles = new BatchedMesh(4, 99, 99, material);
  const shapes = [3, 5].map((side) => piles.addGeometry(new BoxGeometry(side, 9, side)));
  for (let id = 0; id < 4; id++) {
    piles.setMatrixAt(piles.addInstance(shapes[id % 2]), pose(12, 0, 7 * id - 8, id / 9));
  }
  piles.deleteInstance(1).setVisibleAt(2, false);
  const things = new Group().add(arch, rocks, piles);
  things.rotation.y = 0.3;
  things.scale.set(-1.1, 0.8, 1);
  return { bed, arch, rocks, all: new Group().add(bed, things).translateX(2) };
}

test("the heights are those of rays cast down on meshes, instances and batches", async () => {
  const ocean = await createOcean(SEA);
  const { all } = harbour();
  ocean.setOrigin(3, -4);
  await bakeGround(ocean, all, GRID);
  const hits = onGrid(ocean.ground, (x, z) => {
    const ray = new Raycaster(new Vector3(x - 3, 99, z + 4), new Vector3(0, -1, 0));
    return ray.intersectObject(all)[0];
  });
  expect(new Set(hits.map((hit) => hit?.object)).size).toBe(5);
  const errors = hits.map((hit, at) => ocean.ground.heights[at] - (hit?.point.y ?? GRID.floor));
  // Within 2⁻¹⁰ of a cell of an edge, which is 3 mm of a triangle over 1 m wide, the higher side wins.
  const isSnapped = (at) => hits[at] && Math.min(...hits[at].barycoord) < 0.003 && errors[at] > 0;
  // Heights under 32 m round to f32 within 2⁻²⁰.
  expect(worst(errors.filter((_, at) => !isSnapped(at)))).toBeLessThan(2 ** -20);
  expect(errors.filter((_, at) => isSnapped(at)).length).toBeLessThan(0.01 * errors.length);
});

test("a slope has no hole where the grid lies on its vertices, its edges and its rim", async () => {
  const ocean = await createOcean(SEA);
  const slope = mesh(plane(600.1, 21).applyMatrix4(new Matrix4().makeShear(0.1, 0, 0, 0, 0, -0.2)));
  // It lies below the floor, which is only for where there is nothing.
  await bakeGround(ocean, slope, { center: [0, 0], size: 600.1, resolution: 43, floor: 0 });
  const expected = onGrid(ocean.ground, (x, z) => 0.1 * x - 0.2 * z);
  // A vertex's y and a height each round within 2⁻¹⁸, and its x and z within 2⁻¹⁶ on slopes of 0.3 in all.
  const limit = 2 * 2 ** -18 + 2 * 0.3 * 2 ** -16;
  expect(worst(expected.map((y, at) => y - ocean.ground.heights[at]))).toBeLessThan(limit);
});

test("the grid fits the objects, with a rim of floor, and leaves out what is no ground", async () => {
  const ocean = await createOcean({ ...SEA, level: 2, ground: { shoalDepth: 5 } });
  const at = (y) => mesh(plane(999)).translateY(y);
  const dock = mesh(new BoxGeometry(8, 2, 4)).translateX(10);
  const detail = new LOD().addLevel(dock).addLevel(at(7), 50);
  const hidden = Object.assign(new Group().add(at(9)), { visible: false });
  dock.visible = false;
  const scene = new Scene().add(detail, hidden, new OceanSky(), new OceanMesh(ocean));
  ocean.setOrigin(100, 200);
  await bakeGround(ocean, scene, { resolution: [7, 5] });
  const fitted = { center: [110, 200], size: [12, 8], resolution: [7, 5], shoalDepth: 5 };
  expect(ocean.getConfig().ground).toEqual(fitted);
  const isDock = (x, z) => Math.abs(x - 110) <= 4 && Math.abs(z - 200) <= 2;
  const expected = onGrid(ocean.ground, (x, z) => (isDock(x, z) ? 1 : 2 - 5 - 100));
  expect([...ocean.ground.heights]).toEqual(expected);

  // An object that is named is taken though it is hidden, and a new rectangle is baked anew.
  await bakeGround(ocean, [dock], { center: [106, 200], floor: -9 });
  expect(ocean.getConfig().ground.size).toEqual([24, 8]);
  await ocean.configure({ ground: { center: [114, 200], size: 2, resolution: 2 } });
  expect([...ocean.ground.heights]).toEqual([1, -9, 1, -9]);
});

test("an update after a move, a removal or a dig equals a whole new bake", async () => {
  const [ocean, whole] = [await createOcean(SEA), await createOcean(SEA)];
  const { all, arch, bed, rocks } = harbour();
  for (const one of [ocean, whole]) one.setOrigin(3, -4);
  await bakeGround(ocean, all, GRID);
  const boxOf = (object) => new Box3().setFromObject(object);
  const { position } = bed.geometry.attributes;
  const edits = [
    () => boxOf(arch).union(boxOf(arch.translateZ(5))),
    () => {
      const box = boxOf(rocks);
      rocks.removeFromParent();
      return box;
    },
    () => {
      // This corner goes beyond the bounds that the first bake measured.
      position.setXYZ(0, -27, 1, -22).needsUpdate = true;
      return new Box3(new Vector3(-25, 0, -22), new Vector3(-17.8, 0, -19.8));
    },
  ];
  for (const edit of edits) {
    const before = ocean.ground.heights;
    await updateGround(ocean, edit());
    await bakeGround(whole, all, GRID);
    expect(ocean.ground.heights).not.toEqual(before);
    expect(ocean.ground).toEqual(whole.ground);
  }
});

test("a long bake lets other work run, and ends with its ocean", async () => {
  const ocean = await createOcean(SEA);
  const sheets = new InstancedMesh(plane(9), material, 1000);
  const baking = bakeGround(ocean, sheets, { resolution: 1024 });
  setTimeout(() => ocean.destroy());
  await expect(baking).rejects.toThrow(/destroyed/);
});

test("bad objects and options are refused", async () => {
  const ocean = await createOcean(SEA);
  const refused = (...given) => expect(bakeGround(ocean, ...given)).rejects;
  const bed = Object.assign(mesh(plane(9)), { name: "bed" });
  await refused([bed, undefined]).toThrow(/^objects must be a three.js object .* got nothing/);
  await refused(new Group()).toThrow(/^objects must hold a visible mesh/);
  await refused(bed, { flor: 1 }).toThrow(/^"flor" is not an option/);
  await refused(bed, { resolution: 1 }).toThrow(/^resolution must be/);
  const torn = mesh(plane(9));
  torn.geometry.attributes.position.setX(1, NaN);
  await refused(torn, GRID).toThrow(/^the vertices of a mesh must be finite/);
  await refused(bed.translateY(NaN)).toThrow(/^the vertices of "bed" must be finite/);
  await expect(bakeGround(bed, bed)).rejects.toThrow(/pass sea.ocean/);
  expect(ocean.ground).toBeUndefined();
});

test("an object that is moved over a fitted grid's rim does not reach the horizon", async () => {
  const ocean = await createOcean(SEA);
  const [isle, pier] = [mesh(new BoxGeometry(60, 4, 60)), mesh(new BoxGeometry(20, 4, 6))];
  await bakeGround(ocean, [isle, pier], { resolution: 32 });
  for (const [x, z] of [
    [35, 0],
    [-35, 0],
    [0, 31],
    [0, -31],
  ]) {
    pier.position.set(x, 0, z);
    await updateGround(ocean, new Box3().setFromObject(pier));
    expect(ocean.flow(50 * x, -5, 50 * z).wet).toBe(true);
  }
  ocean.destroy();
});

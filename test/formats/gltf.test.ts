import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { expect, test } from "vitest";
import { createOcean, encodeGlb } from "../../src/index.js";

test("three.js's own loader reads back the mesh, in its place and facing up", async () => {
  const ocean = await createOcean({ resolution: 16, level: 3, cascades: [{ patchSize: 100 }] });
  const mesh = ocean.mesh({ center: [1e5, -7], cells: 5 });
  const { scene } = await new GLTFLoader().parseAsync(encodeGlb(mesh).buffer, "");
  const [{ geometry, position }] = scene.children;
  expect(position.toArray()).toEqual([1e5, 0, -7]);
  expect(geometry.attributes.position.array).toEqual(mesh.positions);
  expect(geometry.attributes.normal.array).toEqual(mesh.normals);
  expect(geometry.index.array).toEqual(mesh.indices);

  const stated = geometry.boundingBox.clone();
  geometry.computeBoundingBox();
  expect(stated).toEqual(geometry.boundingBox);
  geometry.computeVertexNormals(); // From the triangles' winding.
  expect(
    Math.min(...geometry.attributes.normal.array.filter((_, at) => at % 3 === 1)),
  ).toBeGreaterThan(0.9);
});

import { updateGround } from "spectral-ocean";
import { bakeGround } from "spectral-ocean/three";
import { Box3, BoxGeometry, Mesh, OrthographicCamera } from "three/webgpu";
import { expect, test } from "vitest";
import { describeGpu } from "../support/gpu.js";
import { innermostRing, openScene, SMOOTH_SEA } from "../three/support.js";

describeGpu("a ground that is edited", () => {
  test("is drawn and probed as a whole new one is", async () => {
    const { stage, sea, scene } = await openScene(SMOOTH_SEA);
    const { ocean } = sea;
    const shoal = new Mesh(new BoxGeometry(4, 2, 20)).translateX(-4);
    const grid = { center: [0, 0], size: 32, resolution: 33 };
    await bakeGround(ocean, shoal, grid);
    // From above, four pixels to a metre.
    const camera = new OrthographicCamera(-8, 8, 4, -4, 1, 99);
    camera.position.y = 50;
    camera.rotation.x = -Math.PI / 2;
    sea.view = "height";
    innermostRing(sea);
    const see = async () => {
      sea.update(camera);
      const picture = await stage.values(scene, camera);
      const { height } = await ocean.probe([-4, 0, 4, 0]);
      // Where there are no waves, the view is grey.
      const isGrey = (at) => Math.abs(picture[at] - picture[at + 2]) < 1e-6;
      const drawn = [16, 48].map((x) => isGrey(4 * (16 * 64 + x)));
      return { picture, drawn, probed: [...height].map((y) => y === 0) };
    };
    expect(await see()).toMatchObject({ drawn: [true, false], probed: [true, false] });

    const moved = new Box3().setFromObject(shoal);
    await updateGround(ocean, moved.expandByObject(shoal.translateX(8)));
    const updated = await see();
    expect(updated).toMatchObject({ drawn: [false, true], probed: [false, true] });
    // A grid of another shape comes between, so that nothing is kept.
    await bakeGround(ocean, shoal, { ...grid, resolution: 2 });
    await see();
    await bakeGround(ocean, shoal, grid);
    expect(await see()).toEqual(updated);
  });
});

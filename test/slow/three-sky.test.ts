import { OceanSky } from "spectral-ocean/three";
import { Scene } from "three/webgpu";
import { expect, onTestFinished, test } from "vitest";
import { Stage } from "../../scripts/capture-stage.js";
import { describeGpu, testDevice } from "../support/gpu.js";
import { cameraAt, rms } from "../three/support.js";

/** Measures the greens that a screen shows of a sky, on its darker side: away from the sun. */
async function openSky() {
  const stage = new Stage(testDevice(), { width: 64, height: 32 });
  await stage.renderer.init();
  const sky = new OceanSky({ directionDeg: 180 });
  const scene = new Scene().add(sky);
  onTestFinished(() => {
    sky.dispose();
    stage.dispose();
  });
  const see = async (options) => {
    sky.set(options);
    const picture = await stage.picture(scene, cameraAt([0, 0, 0], [1, 0.6, 0], 50));
    const greens = [...picture.filter((_, at) => at % 4 === 1)];
    // Between pixels 12° apart in a row, where a sky without cloud hardly differs.
    const structure = rms(greens.flatMap((one, at) => (at % 64 < 56 ? one - greens[at + 8] : [])));
    greens.sort((a, b) => a - b);
    return { dark: greens[100], middle: greens[1024], structure };
  };
  return { see, memory: stage.renderer.info.memory };
}

describeGpu("the sky", () => {
  test("takes no more memory for being painted again", async () => {
    const { see, memory } = await openSky();
    await see("clear");
    const before = { ...memory };
    await see("hazy");
    expect({ ...memory }).toEqual(before);
  });

  test("is never black, at any height of the sun, cover or haze", async () => {
    const { see } = await openSky();
    const skies = [0, 6, 90].flatMap((elevationDeg) =>
      [0, 0.6, 1].map((cloudCover) => ({ elevationDeg, cloudCover })),
    );
    const hardest = [
      { elevationDeg: 0, cloudCover: 0, haze: 1 },
      { elevationDeg: 0, cloudCover: 1, haze: 1, cloudThickness: 1 },
    ];
    for (const options of [...skies, ...hardest]) {
      // Two stops under a grey card's 118 is 60.
      expect((await see(options)).middle, JSON.stringify(options)).toBeGreaterThan(60);
    }
  });

  test("is a light grey with structure when overcast, and has more contrast in a storm", async () => {
    const { see } = await openSky();
    const [overcast, stormy] = [await see("overcast"), await see("stormy")];
    expect(overcast.dark).toBeGreaterThan(118);
    expect(overcast.structure).toBeGreaterThan(2 * (await see("clear")).structure);
    expect(stormy.structure).toBeGreaterThan(overcast.structure);
    expect(stormy.middle).toBeLessThan(overcast.middle);
  });
});

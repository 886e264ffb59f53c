/** Scenes that hold every effect, to be drawn alike on each kind of device. It runs in a page too. */
import { createWake } from "spectral-ocean";
import { createOceanMesh, OceanSky, OceanSpray } from "spectral-ocean/three";
import {
  AmbientLight,
  DataUtils,
  FloatType,
  HalfFloatType,
  Mesh,
  MeshLambertNodeMaterial,
  PerspectiveCamera,
  PlaneGeometry,
  RenderTarget,
  Scene,
  UnsignedByteType,
} from "three/webgpu";

export const [WIDTH, HEIGHT] = [128, 64];

/** Every wave is at least eight texels long, and sixteen of the finest spacing. */
export const SMOOTH_SEA = {
  resolution: 64,
  queryModes: 4096,
  waves: [{ hs: 0.8, tp: 3.6, directionDeg: 30 }],
  cascades: [
    { patchSize: 61, band: [0, 0.8] },
    { patchSize: 17, band: [0.8, 1.5] },
  ],
};

/** No waves, and nothing to see but the surface itself. */
export const MIRROR = {
  resolution: 64,
  waves: [{ windSpeed: 0 }],
  cascades: [{ patchSize: 61 }],
  surface: { water_color: "#000000", shore_color: "#000000", sss_strength: 0, visibility: 1e9 },
};

/** Fresnel's reflectance in its sine and tangent form, which the shader does not use. */
export function reflectance(cosine, ratio) {
  const incident = Math.max(1e-6, Math.acos(cosine));
  if (Math.sin(incident) >= ratio) return 1;
  const refracted = Math.asin(Math.sin(incident) / ratio);
  const share = (f) => (f(incident - refracted) / f(incident + refracted)) ** 2;
  return (share(Math.sin) + share(Math.tan)) / 2;
}

export function cameraAt(from, to, fov = 40, aspect = 2) {
  const camera = new PerspectiveCamera(fov, aspect, 0.1, 500);
  camera.position.set(...from);
  camera.lookAt(...to);
  camera.updateMatrixWorld();
  return camera;
}

/** Draws the innermost ring alone, the 16 m around the camera. Software is slow at vertices. */
export function innermostRing(sea) {
  sea.geometry.setDrawRange(0, 6 * 132 ** 2);
}

/** The linear colour of each pixel, from the top left. WebGPU multisamples only half floats. */
export async function draw(
  renderer,
  scene,
  sea,
  camera,
  type = FloatType,
  samples = 0,
  { inset = 0, ...options } = {},
) {
  const target = new RenderTarget(WIDTH + 2 * inset, HEIGHT + inset, {
    type: samples ? HalfFloatType : type,
    samples,
    ...options,
  });
  target.viewport.set(2 * inset, inset, WIDTH, HEIGHT);
  sea.update(camera);
  renderer.setRenderTarget(target);
  renderer.render(scene, camera);
  const values = await renderer.readRenderTargetPixelsAsync(
    target,
    2 * inset,
    inset,
    WIDTH,
    HEIGHT,
  );
  renderer.setRenderTarget(null);
  target.dispose();
  return Array.from({ length: WIDTH * HEIGHT }, (_, at) => {
    const row = Math.floor(at / WIDTH);
    const first =
      4 * ((renderer.backend.isWebGLBackend ? HEIGHT - 1 - row : row) * WIDTH + (at % WIDTH));
    return [...values.subarray(first, first + 3)].map(
      target.texture.type === HalfFloatType ? DataUtils.fromHalfFloat : Number,
    );
  });
}

/** A foaming sea over a shelving bed, with a swell, a wake and a sky: its pictures, and its drawn heights. */
export async function drawGallery(renderer) {
  const sea = await createOceanMesh(
    renderer,
    {
      ...SMOOTH_SEA,
      swell: { hs: 0.5, wavelength: 40, bands: 3 },
      foam: { resolution: 128, bias: 0.95 },
    },
    { onWarning() {} },
  );
  const { ocean } = sea;
  const wake = await createWake(ocean, { extent: 24 });
  innermostRing(sea);
  sea.shading = "high";
  const sky = new OceanSky({ elevationDeg: 30, directionDeg: 10 });
  const bed = new Mesh(
    new PlaneGeometry(30, 30)
      .rotateX(-Math.PI / 2)
      .rotateZ(Math.atan(0.1))
      .translate(0, -3, 0),
    new MeshLambertNodeMaterial({ color: "#bfaf90" }),
  );
  sea.submerge(bed.material);
  const scene = new Scene().add(sea, sky, bed);
  scene.environment = sky.texture;
  await ocean.setGround((x) => 0.1 * x - 3, { size: 60, resolution: 4, shoalDepth: 4 });

  const above = cameraAt([0, 3, 0], [9, 1.5, 1], 60);
  const overhead = cameraAt([1.1, 13, -0.6], [1.1, 0, -0.7]);
  const see = (camera) => draw(renderer, scene, sea, camera);
  // A frame at another time comes first, so a texture that is sent only once would show.
  await see(above);
  ocean.update(1234);
  wake.splash(4, 1, { radius: 2.5, depth: 0.8 });
  for (const time of [1234.25, 1234.5]) ocean.update(time);
  const pictures = {
    above: await see(above),
    below: await see(cameraAt([0, -1.5, 0], [4, 0, 1], 80)),
  };
  sea.view = "foam";
  const foam = await see(overhead);
  sea.view = "position";
  const points = await see(overhead);
  const sampled = (shift) => points.map(([x, , z]) => ocean.sampleHeight(x + shift, z));
  const heights = { drawn: points.map(([, y]) => y), sampled: sampled(0), aside: sampled(0.13) };
  const { backend, report } = ocean;
  sea.dispose();
  sky.dispose();
  return { backend: backend.name, checks: report.checks, pictures: { ...pictures, foam }, heights };
}

/** A storm that blows along +x, on a grid that is quick to run. */
export const STORM = {
  resolution: 64,
  waves: [{ windSpeed: 25, fetch: 100_000, directionDeg: 0 }],
  cascades: [{ patchSize: 401 }, { patchSize: 67 }],
  foam: { resolution: 128, farExtent: 256 },
};

/** A storm's spray alone, white on black, from above. */
export async function drawSpray(renderer) {
  const sea = await createOceanMesh(renderer, STORM, { onWarning() {} });
  const scene = new Scene().add(new OceanSpray(sea), new AmbientLight(0xffffff, Math.PI));
  for (let step = 0; step <= 10; step++) sea.ocean.update(step / 4);
  // Not every device blends into floats.
  const camera = cameraAt([0, 110, 0], [0, 0, -0.1]);
  const picture = await draw(renderer, scene, sea, camera, UnsignedByteType);
  sea.dispose();
  return picture.map((bytes) => bytes.map((byte) => byte / 255));
}

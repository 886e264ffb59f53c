/**
 * Objects in still water, drawn and then compared with rays traced on the CPU. It runs in a page too.
 * Objects are red, a boat's inside is green, and the only light is blue, so each has its own channel.
 */
import { createOceanMesh } from "spectral-ocean/three";
import {
  AmbientLight,
  BackSide,
  Box3,
  BoxGeometry,
  CylinderGeometry,
  FloatType,
  Group,
  Mesh,
  MeshBasicNodeMaterial,
  Raycaster,
  Scene,
  Vector2,
  Vector3,
} from "three/webgpu";
import { cameraAt, draw, HEIGHT, innermostRing, MIRROR, reflectance, WIDTH } from "./gallery.js";

const INDEX = 1.34;
/** In pixels. A depth is read up to half a pixel aside, and the walk over the frame steps by one. */
const BLUR = 1.5;
/** The share of the rays that the walk may lose at an edge. */
export const LOST = 0.03;

const paint = (color, more = {}) => new MeshBasicNodeMaterial({ color, ...more });

/** A cube of 1 m, stretched, turned about y and put somewhere. */
export function block(sides, position, turn = 0, material = paint(0xff0000)) {
  const mesh = new Mesh(new BoxGeometry(), material);
  mesh.scale.set(...sides);
  mesh.position.set(...position);
  mesh.rotation.y = turn;
  return mesh;
}

/** An open box, red outside and green inside, and `hull`, which closes it. */
export function openBoat(position, turn) {
  const lidless = (material) =>
    [0, 1, 2, 3, 4, 5].map((face) => (face === 2 ? undefined : material));
  const [outside, inside, hull] = [
    lidless(paint(0xff0000)),
    lidless(paint(0x00ff00, { side: BackSide })),
    undefined,
  ].map((material) => block([3, 1.2, 1.6], [0, 0, 0], 0, material));
  hull.visible = false;
  inside.scale.multiplyScalar(0.99); // Their depths must not tie along an edge.
  const boat = new Group().add(outside, inside, hull);
  boat.position.set(...position);
  boat.rotation.set(0.12, turn, -0.08);
  return { boat, hull };
}

/** Where a ray first meets a `block`, in the world and in the block's own cube. */
function hit(ray, mesh) {
  const cube = new Box3().setFromCenterAndSize(new Vector3(), new Vector3(1, 1, 1));
  const own = ray.clone().applyMatrix4(mesh.matrixWorld.clone().invert());
  const local = own.intersectBox(cube, new Vector3());
  return local && { local, point: local.clone().applyMatrix4(mesh.matrixWorld) };
}

const onWater = (ray) => ray.at(-ray.origin.y / ray.direction.y, new Vector3());

/** Each pixel's colour, what `trace` gives for its ray, and the same for the rays around it. */
function traced(picture, camera, trace) {
  const caster = new Raycaster();
  const at = (x, y) => {
    caster.setFromCamera(new Vector2((2 * x) / WIDTH - 1, 1 - (2 * y) / HEIGHT), camera);
    return trace(caster.ray.clone());
  };
  return picture.map((color, pixel) => {
    const [x, y] = [(pixel % WIDTH) + 0.5, Math.floor(pixel / WIDTH) + 0.5];
    const around = [0, 1, 2, 3].map((corner) =>
      at(x + (corner & 1 ? BLUR : -BLUR), y + (corner & 2 ? BLUR : -BLUR)),
    );
    return { color, own: at(x, y), around };
  });
}

/** How many pixels should pass a check, and how many of those do not. */
const tally = (pixels, isRight) => ({
  pixels: pixels.length,
  wrong: pixels.filter((pixel) => !isRight(pixel)).length,
});

/** The red that a ray brings from a block: straight, mirrored from above, or refracted from below. */
export function redAlong(ray, mesh) {
  const { origin, direction } = ray;
  if ((hit(ray, mesh)?.point.y ?? 0) * origin.y > 0) return { red: 1 };
  if (direction.y * origin.y >= 0) return { red: 0 };
  const cosine = Math.abs(direction.y);
  const share = origin.y > 0 ? reflectance(cosine, INDEX) : 1 - reflectance(cosine, 1 / INDEX);
  const gain = origin.y > 0 ? 1 : INDEX;
  origin.copy(onWater(ray));
  direction.setY(0).multiplyScalar(gain);
  direction.y = Math.sqrt(Math.max(0, 1 - direction.lengthSq()));
  const isImage = share > 0 && hit(ray, mesh) !== null;
  return { red: isImage ? share * gain ** 2 : 0, isImage };
}

/** An image must have its brightness, meet its object with no gap, and lie nowhere else. */
export function judgeImage(picture, camera, mesh) {
  const pixels = traced(picture, camera, (ray) => redAlong(ray, mesh));
  const where = (is) => pixels.filter(({ own, around }) => is(own) && around.every(is));
  const least = ({ own, around }) => Math.min(own.red, ...around.map(({ red }) => red));
  return {
    image: tally(
      where(({ isImage }) => isImage),
      ({ color, own }) => Math.abs(color[0] / own.red - 1) < LOST,
    ),
    joined: tally(
      where(({ red }) => red > 0),
      (pixel) => pixel.color[0] > (1 - LOST) * least(pixel),
    ),
    elsewhere: tally(
      where(({ red }) => red === 0),
      ({ color }) => color[0] === 0,
    ),
  };
}

/** Through a hull's lid there must be no water, and all round the hull there must be. */
export function judgeMask(picture, camera, hull) {
  const pixels = traced(picture, camera, (ray) => {
    const met = hit(ray, hull);
    if (!met || met.point.y < 0) return ray.direction.y < 0 ? "water" : "sky";
    return met.local.y > 0.4999 ? "inside" : "outside";
  });
  const where = (part) =>
    pixels.filter(({ own, around }) => [own, ...around].every((one) => one === part));
  return {
    dry: tally(where("inside"), ({ color: [, green, blue] }) => green === 1 && blue === 0),
    wet: tally(where("water"), ({ color: [, green, blue] }) => green === 0 && blue > 0),
  };
}

export const post = (radius, position) => {
  const mesh = new Mesh(new CylinderGeometry(radius, radius, 2, 32), paint(0xff0000));
  mesh.position.set(...position);
  return mesh;
};

/** From straight above, foam must ring an upright post, and lie nowhere beyond its width. */
export function judgeFoam(picture, camera, mesh, width) {
  const { radiusTop } = mesh.geometry.parameters;
  const pixels = traced(picture, camera, (ray) => {
    const { x, z } = onWater(ray).sub(mesh.position);
    return (Math.hypot(x, z) - radiusTop) / width;
  }).filter(({ color: [red] }) => red === 0);
  // Bare water mirrors 2.1% of the light from straight above, and under 2.3% out to 35°.
  const isFoam = ({ color: [, , blue] }) => blue > 0.023;
  return {
    // It thins to a third of its width in places.
    ring: tally(
      pixels.filter(({ own }) => own < 0.25),
      isFoam,
    ),
    bare: tally(
      pixels.filter(({ around }) => Math.min(...around) > 1),
      (pixel) => !isFoam(pixel),
    ),
  };
}

/** Still, black and perfectly clear water under an even blue sky. */
export async function openPond(renderer, samples = 0) {
  const surface = { ...MIRROR.surface, roughness: 0, absorption_color: "#ffffff" };
  const sea = await createOceanMesh(renderer, { ...MIRROR, surface });
  innermostRing(sea);
  const scene = new Scene().add(sea, new AmbientLight(0x0000ff, Math.PI));
  return { sea, scene, see: (camera) => draw(renderer, scene, sea, camera, FloatType, samples) };
}

/** Every effect in one pair of shaders, each object on its own. With `isOn` false the sea is not told. */
export async function runTrials(renderer, { samples = 0, isOn = true } = {}) {
  const { sea, scene, see } = await openPond(renderer, samples);
  const pillar = block([2, 3.4, 1.5], [0.3, 0.4, -7], 0.5);
  const { boat, hull } = openBoat([0.4, 0.1, -3], 0.6);
  const pile = post(0.5, [0.3, -0.9, -0.2]);
  if (isOn) {
    sea.mirror(pillar);
    sea.mask(hull);
    sea.foamAround(pile, { width: 1 });
  }
  const trial = async (object, camera, judge) => {
    scene.add(object);
    const picture = await see(camera);
    scene.remove(object);
    return judge(picture, camera);
  };
  const ofPillar = (picture, camera) => judgeImage(picture, camera, pillar);
  const results = {
    mirror: await trial(pillar, cameraAt([1, 2.4, 1], [0, 0, -7], 42), ofPillar),
    window: await trial(pillar, cameraAt([1, -5, -3], [0.4, 0, -6], 40), ofPillar),
    mask: await trial(boat, cameraAt([-0.6, 3.5, -0.2], [0.4, 0, -3]), (...seen) =>
      judgeMask(...seen, hull),
    ),
    foam: await trial(pile, cameraAt([0, 8, 0], [0, 0, -0.01], 28), (...seen) =>
      judgeFoam(...seen, pile, 1),
    ),
  };
  sea.dispose();
  return results;
}

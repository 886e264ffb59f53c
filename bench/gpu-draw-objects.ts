/** What mirror images, a mask and foam around objects add to a frame of the three.js sea. */
import {
  BoxGeometry,
  type BufferGeometry,
  CylinderGeometry,
  Group,
  Mesh,
  MeshStandardNodeMaterial,
} from "three/webgpu";
import { Stage } from "../scripts/capture-stage.js";
import type { NodeGpu } from "../src/cli/node-gpu.js";
import { frameSize, openShot } from "./gpu-draw.js";
import { printTable } from "./timing.js";

type Shot = Awaited<ReturnType<typeof openShot>>;

const BUOYS = 16;

/** A boat 6 m long and 14 m ahead, and buoys from 10 to 40 m ahead. */
function harbour({ sea, camera }: Shot) {
  const paint = new MeshStandardNodeMaterial({ color: "#c8402c" });
  const afloat = (geometry: BufferGeometry, right: number, ahead: number) => {
    const mesh = new Mesh(geometry, paint);
    const { x, z } = camera.localToWorld(mesh.position.set(right, 0, -ahead));
    mesh.position.y = sea.ocean.sampleHeight(x, z);
    return mesh;
  };
  const hull = afloat(new CylinderGeometry(1, 0.8, 1.6, 24).scale(3, 1, 1.1), 0, 14);
  const cabin = afloat(new BoxGeometry(2, 1.4, 1.4).translate(0, 1.5, 0), 0, 14);
  const cone = new CylinderGeometry(0.1, 0.6, 2.4, 16).translate(0, 0.7, 0);
  const buoys = Array.from({ length: BUOYS }, (_, at) =>
    afloat(cone, (at % 2 ? 1 : -1) * (4.5 + 0.4 * at), 10 + 2 * at),
  );
  const boat = new Group();
  boat.position.copy(hull.position);
  return { boat: boat.attach(hull).attach(cabin), hull, buoys };
}

/** Each row's scene and effects, its time in ms, and that over the same scene's with no effect. */
async function timeRows(shot: Shot): Promise<[string, number, number][]> {
  const { sea, scene, camera, time } = shot;
  const { boat, hull, buoys } = harbour(shot);
  const rows: [string, number, number][] = [];
  const compare = async (name: string, effects: Record<string, () => void>) => {
    const plain = await time();
    rows.push([`${name}, no effect`, plain, 1]);
    for (const [effect, switchOn] of Object.entries(effects)) {
      switchOn();
      const ms = await time();
      rows.push([`${name}, ${effect}`, ms, ms / plain]);
      for (const object of [boat, hull, ...buoys]) sea.release(object);
    }
  };
  const each = {
    mirror: () => sea.mirror(boat),
    mask: () => sea.mask(hull),
    foamAround: () => sea.foamAround(hull),
  };
  const all = () => {
    for (const switchOn of Object.values(each)) switchOn();
  };

  scene.add(boat);
  await compare("A boat", { ...each, "all three": all });
  scene.add(...buoys);
  await compare(`A boat and ${BUOYS} buoys`, {
    "all three"() {
      all();
      for (const buoy of buoys) {
        sea.mirror(buoy);
        sea.foamAround(buoy);
      }
    },
  });
  scene.remove(...buoys);
  camera.position.set(2, -5, 3).add(boat.position);
  camera.lookAt(boat.position);
  await compare("A boat from below", { "all three": all });
  return rows;
}

export async function printObjectTimes(gpu: NodeGpu): Promise<void> {
  const size = frameSize(gpu);
  const cases: [string, boolean][] = [
    ["low", false],
    ["high", false],
    ["high", true],
  ];
  for (const [tier, antialias] of gpu.hardware ? cases : cases.slice(0, 1)) {
    const stage = new Stage(gpu.device, { ...size, antialias });
    const shot = await openShot(gpu, stage, "breeze", "near", tier);
    printTable(
      `Objects in the water at ${size.width} × ${size.height}, ${tier}${antialias ? ", with 4× antialiasing" : ""}`,
      ["Scene", "ms a frame", "÷ no effect"],
      await timeRows(shot),
    );
    shot.dispose();
    stage.dispose();
  }
}

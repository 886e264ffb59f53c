/** What it costs one core to bake a ground from meshes, to update part of it, and to paint an overlay. */
import { createOcean, updateGround } from "spectral-ocean";
import { bakeGround, CellOverlay } from "spectral-ocean/three";
import { Box3, Group, IcosahedronGeometry, Mesh, PlaneGeometry } from "three/webgpu";
import { ISLAND_GROUND, island } from "../demo/terrain.js";
import { longestStall, machine, printTable, race, shortest } from "./timing.js";

const { size } = ISLAND_GROUND;
const RUNS = 7;

/** The viewer's island with a vertex for each height, and a rock 20 m wide on its beach. */
function buildLand(resolution: number) {
  const geometry = new PlaneGeometry(size, size, resolution - 1, resolution - 1);
  const { position } = geometry.rotateX(-Math.PI / 2).attributes;
  for (let at = 0; at < position.count; at++) {
    position.setY(at, island(position.getX(at), position.getZ(at)));
  }
  const rock = new Mesh(new IcosahedronGeometry(10, 2)).translateX(90);
  return { position, rock, land: new Group().add(new Mesh(geometry), rock) };
}

async function timeGround(resolution: number): Promise<Record<string, number>> {
  const ocean = await createOcean({ preset: "breeze", quality: "low" });
  const { position, rock, land } = buildLand(resolution);
  const settings = { ...ISLAND_GROUND, center: [0, 0] as [number, number], resolution };
  const box = new Box3().setFromObject(rock).expandByScalar(1);
  const andQuery = (change: () => Promise<void>) => () =>
    change().then(() => ocean.sampleHeight(0, 0));
  const time = (change: () => Promise<void>) => shortest(andQuery(change), RUNS);
  const bake = () => bakeGround(ocean, land, settings);
  const update = () => updateGround(ocean, box);
  const times = {
    "`configure` that changes nothing": await time(() => ocean.configure({})),
    "`setGround` from a function": await time(() => ocean.setGround(island, settings)),
    "`updateGround` of it": await time(update),
    "`bakeGround` from meshes": await time(bake),
    "Its longest stall": Math.min(await longestStall(bake), await longestStall(bake)),
    "`updateGround` after the rock moves": await time(() => {
      rock.position.x = 180.5 - rock.position.x;
      return update();
    }),
    "`updateGround` after vertices change": await time(() => {
      position.needsUpdate = true;
      return update();
    }),
  };
  ocean.destroy();
  return times;
}

const SIDES = [256, 1024];
const columns: Record<string, number>[] = [];
for (const side of SIDES) {
  const overlay = new CellOverlay({ columns: side, rows: side });
  const image = { width: side, height: side, data: new Uint8Array(4 * side ** 2).fill(200) };
  const { paint } = race({ paint: () => overlay.paintImage(image) }, { seconds: 0.3 });
  columns.push({ ...(await timeGround(side)), "The overlay's `paintImage`": paint });
}
printTable(
  `In ms, each change with the first query after it. An update is 22 m of ${size} m (${machine()})`,
  ["Grid", ...SIDES.map((side) => `${side}²`)],
  Object.keys(columns[0]).map((row) => [row, ...columns.map((times) => times[row])]),
);

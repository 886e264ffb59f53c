/** The launch as she is drawn, in the frame of her lines. */
import { color, float, mix, positionGeometry, uv } from "three/tsl";
import {
  type BufferGeometry,
  CapsuleGeometry,
  Group,
  Mesh,
  type Node,
  TorusGeometry,
  Vector3,
} from "three/webgpu";
import { closedHull, HOUSE, onCentreline, skeg, skin } from "./boat-lines.js";
import { bent, block, bothSides, loft, paint, part, rod, spaced, turned } from "./shapes.js";

const [WHITE, BLUE, ORANGE] = ["#e9e6dc", "#14507e", "#e8541a"];
/** The planks on each side, and the cockpit floor's height in m, which is under the waterline. */
const STRAKES = 13;
const FLOOR = -0.1;
/** Where the foredeck begins, as a share of her length. */
const FOREDECK = 0.71;

/** From 0 to 1 as a value passes an edge, over the width of a pixel. */
const past = (value: Node<"float">, edge: number) =>
  value.sub(edge).div(value.fwidth().max(1e-5)).add(0.5).saturate();

/** From 1 down to `darkest` at each seam, where a count of planks is whole. Far off they fade. */
function seams(planks: Node<"float">, darkest: number): Node<"float"> {
  const seam = planks.fract().sub(0.5).abs().smoothstep(0.36, 0.5);
  const seen = mix(seam, 0.14, planks.fwidth().smoothstep(0.15, 0.5));
  return mix(float(1), darkest, seen);
}

/** Red antifouling, a dark boot stripe, and white topsides under a blue sheer strake. */
function hullPaint(isPlanked: boolean) {
  const { y } = positionGeometry;
  const strake = uv().y.mul(STRAKES);
  const topsides = mix(color(WHITE), color(BLUE), past(strake, STRAKES - 2));
  const boot = mix(color("#101c2a"), topsides, past(y, 0.17));
  const coat = mix(color("#7c2418"), boot, past(y, 0.07));
  const colorNode = isPlanked ? coat.mul(seams(strake, 0.55)) : coat;
  return Object.assign(paint(WHITE, 0.32), { colorNode });
}

/** Boards that run fore and aft, each of its own shade. */
function planked(shade: string) {
  const planks = positionGeometry.z.div(0.13);
  const tint = planks.floor().mul(12.9).sin().mul(0.12).add(1);
  const colorNode = color(shade).mul(seams(planks, 0.4)).mul(tint);
  return Object.assign(paint(shade, 0.7), { colorNode });
}

const section = (along: number) => spaced(0, 1, 20).map((up) => skin(along, up));

/** The point of the skin at a height in m, moved inboard by some m. */
function inside(along: number, y: number, by = 0.05): Vector3 {
  const points = section(along);
  const over = points.findIndex((point) => point.y >= y);
  const [low, high] = points.slice(over < 0 ? -2 : over - 1);
  const point = low.lerp(high, (y - low.y) / (high.y - low.y));
  return point.setZ(Math.max(0, point.z - by));
}

/** The sheer, raised and moved inboard by some m. */
function sheer(along: number, raised = 0, inboard = 0): Vector3 {
  const { x, y, z } = skin(along, 1);
  return new Vector3(x, y + raised, Math.max(0, z - inboard));
}

/** The cockpit's side, from the sheer down to the floor. */
const lining = (along: number, by?: number) =>
  spaced(sheer(along).y, FLOOR, 6).map((y) => inside(along, y, by));

/** A cambered deck between two stations. */
const deck = (from: number, to: number) =>
  bothSides(
    loft(
      spaced(from, to, 12).map((along) => {
        const { x, y, z } = sheer(along);
        return spaced(1, 0, 4).map((out) => new Vector3(x, y + 0.06 * z * (1 - out ** 2), z * out));
      }),
    ),
  );

function hull(): Mesh[] {
  const stations = spaced(0, 1, 48);
  const cockpit = spaced(0.02, FOREDECK, 20);
  const [aft, fore] = [lining(0.07), lining(FOREDECK)];
  const thwart = (along: number) => {
    const { x, y, z } = inside(along, 0.36, 0.03);
    return block([x - 0.16, y, -z], [x + 0.16, y + 0.045, z]);
  };
  const floor = cockpit.map((along) => inside(along, FLOOR));
  const stem = section(1).map(onCentreline);
  return [
    part(hullPaint(true), bothSides(loft(stations.map(section)))),
    part(hullPaint(false), bothSides(loft([section(0).map(onCentreline), section(0)])), skeg()),
    part(
      paint("#b9c2bd", 0.6),
      bothSides(loft(cockpit.map((along) => lining(along)))),
      bothSides(loft([aft.map(onCentreline), aft])),
      bothSides(loft([fore, fore.map(onCentreline)])),
      ...spaced(0.11, 0.66, 10).map((along) => bothSides(bent(lining(along, 0.06), 0.022))),
    ),
    part(planked("#80705a"), bothSides(loft(floor.map((edge) => [edge, onCentreline(edge)])))),
    part(planked("#b08d5e"), deck(FOREDECK, 1), deck(0, 0.07)),
    part(
      paint("#5e3a1e", 0.35),
      bothSides(
        loft(
          stations.map((along) => [
            sheer(along, -0.04, -0.025),
            sheer(along, 0.03, -0.025),
            sheer(along, 0.04, 0.02),
            sheer(along, 0.04, 0.11),
            sheer(along, 0.03, 0.14),
            sheer(along, -0.04, 0.14),
          ]),
        ),
      ),
      bothSides(rod(sheer(0), onCentreline(sheer(0)), 0.04)),
      bothSides(
        bent(
          spaced(0, 1, 16).map((along) => skin(along, 1 - 2 / STRAKES)),
          0.022,
        ),
      ),
      bent([...stem, sheer(1, 0.14, 1).add(new Vector3(0.05, 0, 0))], 0.05),
      rod([2.75, 1, 0], [2.75, 1.3, 0], 0.05),
      thwart(0.19),
      thwart(0.36),
    ),
  ];
}

function wheelhouse(): Mesh[] {
  const { aft, fore, side, top } = HOUSE;
  const [sill, head, middle] = [1.27, top - 0.14, (aft + fore) / 2];
  /** The windows, each grown by a margin and standing proud of its wall, in m. */
  const windows = (margin: number, proud: number): BufferGeometry[] => {
    const [low, high] = [sill - margin, head + margin];
    const abeam = (from: number, to: number) =>
      block([from - margin, low, -side - proud], [to + margin, high, side + proud]);
    const ahead = (from: number, to: number) =>
      block([aft - proud, low, from - margin], [fore + proud, high, to + margin]);
    return [
      abeam(aft + 0.14, middle - 0.06),
      abeam(middle + 0.06, fore - 0.14),
      ahead(0.07, side - 0.13),
      ahead(0.13 - side, -0.07),
    ];
  };
  const lamp = (z: number) => block([1.1, top + 0.06, z - 0.04], [1.26, top + 0.17, z + 0.04]);
  return [
    part(
      paint(WHITE, 0.35),
      block([aft, 0.4, -side], [fore, top, side], 0.06),
      block([aft, FLOOR, -side], [aft + 0.3, 0.55, side], 0.06),
      turned([0, 0, 0.2, 0, 0.22, 0.05, 0.2, 0.13, 0, 0.17]).translate(1.05, top + 0.1, 0),
      rod([0.5, top, 0], [0.42, top + 1.05, 0], 0.025),
      rod([0.45, top + 0.7, -0.35], [0.45, top + 0.7, 0.35], 0.014),
      rod([0.42, top + 1.05, 0], [0.42, top + 1.15, 0], 0.04),
      rod([0.25, top, -0.5], [0.1, top + 1.5, -0.5], 0.008),
    ),
    part(
      paint(BLUE, 0.4),
      block([aft - 0.25, top - 0.02, -side - 0.07], [fore + 0.14, top + 0.07, side + 0.07], 0.04),
    ),
    part(
      paint("#5e3a1e", 0.35),
      ...windows(0.035, 0.012),
      block([aft - 0.01, FLOOR + 0.1, 0.035], [aft + 0.05, sill, side - 0.095]),
    ),
    part(paint("#3d525c", 0.06, 0.9), ...windows(0, 0.02)),
    part(paint("#b01510"), lamp(-side + 0.05)),
    part(paint("#0c7a3a"), lamp(side - 0.05)),
  ];
}

/** The bow rail, fenders, a lifebuoy, fish boxes and a coil of rope. */
function gear(): Mesh[] {
  const rail = (along: number) => sheer(along, 0.42, 0.07);
  const fender = (along: number) => {
    const { x, y, z } = sheer(along, -0.3, -0.08);
    return new CapsuleGeometry(0.085, 0.26, 4, 12).translate(x, y, z);
  };
  const lanyard = (along: number) => rod(sheer(along, 0.05), sheer(along, -0.1, -0.08), 0.01);
  const ring = (radius: number, thickness: number) => new TorusGeometry(radius, thickness, 8, 24);
  const coil = (y: number) =>
    ring(0.2 - y / 2, 0.022)
      .rotateX(Math.PI / 2)
      .translate(2.2, 1.01 + y, 0.15);
  return [
    part(
      paint("#d4d7d9", 0.25, 1),
      bothSides(bent([sheer(0.64, 0, 0.07), ...spaced(0.67, 1, 8).map(rail)], 0.017)),
      ...[0.76, 0.86, 0.95].map((at) => bothSides(rod(sheer(at, 0, 0.07), rail(at), 0.014))),
    ),
    part(
      paint(ORANGE, 0.45),
      ...[0.2, 0.46].map((along) => bothSides(fender(along))),
      ring(0.22, 0.055)
        .rotateY(Math.PI / 2)
        .translate(HOUSE.aft - 0.06, 0.88, -0.33),
    ),
    part(
      paint("#cbbd98", 0.9),
      ...[0, 0.035, 0.07].map(coil),
      ...[0.2, 0.46].map((along) => bothSides(lanyard(along))),
    ),
    part(paint("#d9a514"), block([-1.62, FLOOR, -0.72], [-1.02, 0.2, -0.25], 0.03)),
    part(paint("#2b7a66"), block([-1.58, 0.2, -0.74], [-1, 0.46, -0.3], 0.03)),
  ];
}

/** About its pivot on the transom. */
const outboard = () => [
  part(
    paint("#1d2126", 0.3),
    block([-0.58, 0.2, -0.19], [0.04, 0.62, 0.19], 0.13),
    block([-0.36, -1.1, -0.05], [-0.14, 0.25, 0.05], 0.045),
    block([-0.55, -0.78, -0.12], [-0.12, -0.755, 0.12]),
    block([-0.2, -0.25, -0.12], [0.1, 0.14, 0.12], 0.03),
    rod([-0.52, -0.98, 0], [-0.1, -0.98, 0], 0.06),
  ),
  part(paint("#aab0b5", 0.35), block([-0.585, 0.3, -0.195], [0.045, 0.35, 0.195], 0.024)),
];

export class BoatModel extends Group {
  /** Her outer skin with a lid, unseen, for `mask` and `foamAround`. */
  readonly closed = Object.assign(new Mesh(closedHull(24, 10)), { visible: false });
  /** It turns about y. */
  readonly outboard = new Group().add(...outboard());

  constructor() {
    super();
    this.outboard.position.set(-3.16, 0.66, 0);
    this.add(this.closed, this.outboard, ...hull(), ...wheelhouse(), ...gear());
  }
}

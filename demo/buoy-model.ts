/** A pillar buoy: a float, a lattice tower, a lamp and a topmark. Its waterline is at y = 0. */
import { color, mix, positionGeometry } from "three/tsl";
import { type BufferGeometry, Group, type Mesh, TorusGeometry, Vector3 } from "three/webgpu";
import { block, paint, part, rod, turned } from "./shapes.js";

/** How far in m the float reaches below its waterline. */
export const DRAUGHT = 0.9;

/** The heights in m of the tower's foot, its middle and its top. */
const STAGES = [0.5, 1.4, 2.3];
const TOPMARK = 3.2;

/** The colours and topmarks of IALA's region A. */
const MARKS = {
  special: {
    shade: "#e8b012",
    topmark: () =>
      [1, -1].map((way) =>
        block([-0.33, -0.05, -0.05], [0.33, 0.05, 0.05])
          .rotateZ((way * Math.PI) / 4)
          .translate(0, 0.22, 0),
      ),
  },
  port: {
    shade: "#c22a18",
    topmark: () => [turned([0, 0, 0.2, 0, 0.21, 0.01, 0.21, 0.49, 0.2, 0.5, 0, 0.5])],
  },
  starboard: { shade: "#128044", topmark: () => [turned([0, 0, 0.28, 0, 0.28, 0.01, 0, 0.55])] },
};

export type Mark = keyof typeof MARKS;

const FLOAT = [0, -DRAUGHT, 0.5, -0.8, 0.9, -0.35, 0.92, -0.3, 0.92, 0.36, 0.86, 0.44, 0, 0.54];

const hoop = (radius: number, thickness: number, y: number) =>
  new TorusGeometry(radius, thickness, 8, 24).rotateX(Math.PI / 2).translate(0, y, 0);

/** One of the tower's four sides: a leg, with its braces and a day board. */
function towerSide(): BufferGeometry[] {
  const [left, right] = [1, -1].map((side) =>
    STAGES.map((y, stage) => new Vector3(0.46 - 0.13 * stage, y, side * (0.46 - 0.13 * stage))),
  );
  return [
    rod(left[0], left[2], 0.035),
    ...[1, 2].flatMap((stage) => [
      rod(left[stage], right[stage], 0.025),
      rod(left[stage - 1], right[stage], 0.018),
      rod(right[stage - 1], left[stage], 0.018),
    ]),
    block([0.26, 1.85, -0.22], [0.28, 2.25, 0.22]),
    rod(left[2], [0.2, 2.8, 0.2], 0.014),
    rod([0.2, 2.8, 0.2], [0, 3.02, 0], 0.014),
  ];
}

export class BuoyModel extends Group {
  /** What pierces the surface, for `foamAround`. */
  readonly float: Mesh;

  constructor(mark: Mark) {
    super();
    const { shade, topmark } = MARKS[mark];
    const clean = positionGeometry.y.smoothstep(0.02, 0.22);
    const weedy = { colorNode: mix(color("#23291a"), color(shade), clean) };
    this.float = part(Object.assign(paint(shade), weedy), turned(FLOAT, 28));
    const tower = [0, 1, 2, 3].flatMap((side) =>
      towerSide().map((shape) => shape.rotateY((side * Math.PI) / 2)),
    );
    const lens = Object.assign(paint("#f4f0e0", 0.15), { emissiveNode: color(shade).mul(0.8) });
    this.add(
      this.float,
      part(
        paint(shade),
        ...tower,
        block([-0.27, 2.28, -0.27], [0.27, 2.33, 0.27]),
        hoop(0.283, 0.016, 2.8),
        rod([0, 3, 0], [0, TOPMARK + 0.2, 0], 0.022),
        ...topmark().map((shape) => shape.translate(0, TOPMARK, 0)),
      ),
      part(
        paint("#1a1c1e", 0.7),
        hoop(0.92, 0.05, 0.33),
        rod([0, 2.33, 0], [0, 2.47, 0], 0.11),
        rod([0, 2.67, 0], [0, 2.71, 0], 0.11),
      ),
      part(lens, rod([0, 2.47, 0], [0, 2.67, 0], 0.09)),
    );
  }
}

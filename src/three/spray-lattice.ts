/**
 * The places that spray may leave from: square lattices that are fixed to the sea, each twice as
 * coarse as the last and drawn twice as far from the viewer. Every cell has one quad.
 */
import { attribute, exp2, floor, int, uniform, uniformArray, vec2 } from "three/tsl";
import { BufferAttribute, BufferGeometry, Vector2, Vector4 } from "three/webgpu";
import type { XZ } from "../surface/point.js";
import { ease } from "./domain.js";
import type { Float, Vec2 } from "./nodes.js";
import { NOISE_PERIOD } from "./noise.js";

/** The finest cell's side in m. */
const FINEST_CELL = 1.25;
const LEVELS = 4;
/** Between these distances from the viewer, in cells, a lattice gives way to the next. */
const FADE = [72, 92] as const;
/** A lattice's middle lies within √2 cells of the viewer, and a source within √2 of its cell's corner. */
const SPARE = 3;
/** Each level's names start this much further on, so that no two levels throw alike. */
const NAME_STEP = 97;
/** A vertex is four signed bytes. They are normalised, or three.js would widen each to 32 bits. */
const BYTE_SCALE = 127;

/** The cells come in four interleaved sets, so that the first one or two cover the sea evenly. */
const SETS = [
  [0, 0],
  [1, 1],
  [0, 1],
  [1, 0],
] as const;

/** A vertex's `position` is (cell along x, level, cell along z, corner). */
export class LatticeGeometry extends BufferGeometry {
  /** The number of indices up to the end of each set. */
  readonly #ends: number[] = [];

  constructor() {
    super();
    const vertices: number[] = [];
    const indices: number[] = [];
    const reach = 2 * Math.ceil((FADE[1] + SPARE) / 2);
    for (const [oddX, oddZ] of SETS) {
      for (let level = LEVELS - 1; level >= 0; level--) {
        const hole = level === 0 ? 0 : FADE[0] / 2 - SPARE;
        for (let z = oddZ - reach; z < reach; z += 2) {
          for (let x = oddX - reach; x < reach; x += 2) {
            if (Math.hypot(x, z) < hole || Math.hypot(x, z) > FADE[1] + SPARE) continue;
            const first = vertices.length / 4;
            for (let corner = 0; corner < 4; corner++) vertices.push(x, level, z, corner);
            indices.push(first, first + 1, first + 2, first + 2, first + 1, first + 3);
          }
        }
      }
      this.#ends.push(indices.length);
    }
    this.setAttribute("position", new BufferAttribute(new Int8Array(vertices), 4, true));
    this.setIndex(new BufferAttribute(new Uint32Array(indices), 1));
  }

  /** Draws from 0 to 4 of the sets. */
  drawSets(count: number): void {
    // three.js skips a count below 0. It sends one of 0, at which browsers warn.
    this.setDrawRange(0, this.#ends[count - 1] ?? -1);
  }
}

/** What a vertex knows of its cell. */
export interface Cell {
  /** Its lowest corner in m from the anchor, and its side. */
  readonly at: Vec2;
  readonly side: Float;
  readonly level: Float;
  /** Whole numbers that stay with it as the camera and the origin move. */
  readonly name: Vec2;
  /** Which of the quad's corners the vertex is, as ±1. */
  readonly corner: Vec2;
}

export class SprayLattice {
  /** For each level, its middle in m from the anchor, and that cell's name. */
  readonly #middles = Array.from({ length: LEVELS }, () => new Vector4());
  readonly #table = uniformArray<"vec4">(this.#middles, "vec4");
  /** In m from the anchor. */
  readonly #viewer = uniform(new Vector2());

  /** Both are in the sea's own frame. */
  follow(viewer: XZ, anchor: XZ): void {
    this.#viewer.value.set(viewer[0] - anchor[0], viewer[1] - anchor[1]);
    for (const [level, middle] of this.#middles.entries()) {
      const side = FINEST_CELL * 2 ** level;
      // An even step keeps each cell in its set.
      const [x, z] = viewer.map((along) => 2 * Math.round(along / side / 2));
      const name = (cell: number) => (cell + NAME_STEP * level) % NOISE_PERIOD;
      middle.set(x * side - anchor[0], z * side - anchor[1], name(x), name(z));
    }
  }

  cell(): Cell {
    const vertex = attribute<"vec4">("position", "vec4").mul(BYTE_SCALE).round().toVar();
    const { xz, y: level, w: corner } = vertex;
    const middle = this.#table.element(int(level)).toVar();
    const side = exp2(level).mul(FINEST_CELL).toVar();
    return {
      at: xz.mul(side).add(middle.xy),
      side,
      level,
      name: xz.add(middle.zw).toVar(),
      corner: vec2(corner.mod(2), floor(corner.div(2)))
        .mul(2)
        .sub(1),
    };
  }

  /** A cell's share of the spray from a place in m from the anchor. The levels' shares sum to 1. */
  shareOf({ side, level }: Cell, source: Vec2): Float {
    const cells = source.distance(this.#viewer).div(side).toVar();
    return ease(...FADE, cells.mul(2))
      .max(level.oneMinus())
      .sub(ease(...FADE, cells));
  }
}

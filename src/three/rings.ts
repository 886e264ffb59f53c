/**
 * The mesh: square rings about the camera, each with twice the spacing of the one inside it.
 *
 * A ring's vertices lie on a lattice that is fixed to the sea, so nothing swims. Toward its outer
 * edge every second vertex slides onto its neighbour, until the ring is the next one's lattice.
 * That edge is then cut to the next ring's hole, so the two share their vertices exactly.
 *
 * Near the horizon triangles are thinner than a pixel, and a rasteriser that clips one at the
 * frame's side may drop it. So a flat backing of wide triangles comes last, behind everything.
 */

import { attribute, float, fract, int, uniform, uniformArray, vec3 } from "three/tsl";
import { BufferAttribute, BufferGeometry, type Node, Vector2, Vector4 } from "three/webgpu";
import type { XZ } from "../surface/point.js";
import type { Vec2, Vec3, Vec4 } from "./nodes.js";

/** The innermost spacing in m. */
export const FINEST_SPACING = 0.25;
/** The cells from a ring's middle to its outer edge. Its hole reaches half as far. */
const CELLS = 64;
/** They reach 0.25 · 64 · 2⁸ = 4096 m. */
const RINGS = 9;
/** The next ring's hole lies up to two cells off centre, so a ring has two to spare. */
const EDGE = CELLS + 2;
/** Between these distances from the camera, in cells, a ring turns into the next. */
const MORPH = [CELLS - 18, CELLS - 2];
/** A flat skirt carries the last edge this many times as far: to the horizon. */
const SKIRT = 64;

/** The backing's inner and outer radius in m, and its sectors. It ends short of the skirt. */
const BACKING = { radii: [32, 250_000], sectors: 64 };

const spacingOf = (ring: number) => FINEST_SPACING * 2 ** ring;

/** The spacing in m at the last ring's edge, where the skirt begins. */
export const SKIRT_SPACING = spacingOf(RINGS);

/**
 * A vertex's `position` is (cell along x, ring, cell along z), and the material places it. The
 * backing counts as one more ring, whose cells are metres.
 */
export function ringGeometry(): BufferGeometry {
  const rings = Array.from({ length: RINGS }, (_, ring) => {
    return { ring, edge: ring === RINGS - 1 ? EDGE + 1 : EDGE, hole: ring === 0 ? 0 : CELLS / 2 };
  });
  const count = 2 * BACKING.sectors;
  const points = rings.reduce((sum, { edge }) => sum + (2 * edge + 1) ** 2, count);
  const quads = rings.reduce((sum, { edge, hole }) => sum + 4 * (edge ** 2 - hole ** 2), count / 2);
  const [vertices, indices] = [new Float32Array(3 * points), new Uint32Array(6 * quads)];
  const filled = { vertices, indices, vertex: 0, index: 0 };
  for (const ring of rings) for (let z = -ring.edge; z <= ring.edge; z++) addRow(filled, ring, z);
  for (let at = 0; at < count; at += 2) {
    const angle = (2 * Math.PI * at) / count;
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    const ends = BACKING.radii.flatMap((radius) => [radius * cos, RINGS, radius * sin]);
    vertices.set(ends, 3 * (filled.vertex + at));
    const corners = [0, 2, 1, 1, 2, 3].map((corner) => filled.vertex + ((at + corner) % count));
    indices.set(corners, filled.index + 3 * at);
  }
  return new BufferGeometry()
    .setAttribute("position", new BufferAttribute(vertices, 3))
    .setIndex(new BufferAttribute(indices, 1));
}

/** Appends a ring's vertices at one z, and the triangles between them and the next row's. */
function addRow(
  filled: { vertices: Float32Array; indices: Uint32Array; vertex: number; index: number },
  { ring, edge, hole }: Record<"ring" | "edge" | "hole", number>,
  z: number,
): void {
  const { vertices, indices } = filled;
  const side = 2 * edge + 1;
  const crossesHole = -hole <= z && z < hole;
  let { vertex, index } = filled;
  for (let x = -edge; x <= edge; x++, vertex++) {
    vertices[3 * vertex] = x;
    vertices[3 * vertex + 1] = ring;
    vertices[3 * vertex + 2] = z;
    if ((-hole <= x && x < hole && crossesHole) || x === edge || z === edge) continue;
    indices[index] = indices[index + 3] = vertex;
    indices[index + 1] = vertex + side;
    indices[index + 2] = indices[index + 4] = vertex + side + 1;
    indices[index + 5] = vertex + 1;
    index += 6;
  }
  filled.vertex = vertex;
  filled.index = index;
}

function ringVertex(vertex: Vec3, middles: Vec4, camera: Vec2): Vec3 {
  // A shift is exact, as the shared edges need, and exp2 is not.
  const spacing = float(int(1).shiftLeft(int(vertex.y))).mul(FINEST_SPACING);
  const reach = spacing.mul(CELLS);
  const onLattice = middles.xy
    .add(vertex.xz.mul(spacing))
    .clamp(middles.zw.sub(reach), middles.zw.add(reach));
  const away = onLattice.sub(camera).abs().div(spacing);
  const morph = away.x
    .max(away.y)
    .sub(MORPH[0])
    .div(MORPH[1] - MORPH[0])
    .saturate();
  const odd = fract(onLattice.sub(middles.xy).div(spacing.mul(2))).mul(2);
  const skirt = vertex.x.abs().max(vertex.z.abs()).greaterThan(EDGE).select(SKIRT, 1);
  return vec3(onLattice.sub(odd.mul(morph).mul(spacing)), spacing.mul(morph.add(1))).mul(skirt);
}

/** Where the rings lie. */
export class Rings {
  /** The innermost ring's middle in the sea's own frame. Shaders measure from here. */
  anchor: XZ = [0, 0];
  /** The camera's x and z from the anchor. */
  readonly camera = uniform(new Vector2());
  /** Each ring's middle from the anchor, and then the next one's. */
  readonly #middles = Array.from({ length: RINGS }, () => new Vector4());

  /** A vertex's undisplaced x and z from the anchor, and the spacing there, all in m. */
  readonly vertex: Vec3;
  /** Whether the vertex is the backing's. */
  readonly isBacking: Node<"bool">;

  constructor() {
    const vertex = attribute<"vec3">("position", "vec3");
    const middles = uniformArray<"vec4">(this.#middles, "vec4").element(
      int(vertex.y.min(RINGS - 1)),
    );
    this.isBacking = vertex.y.equal(RINGS);
    const flat = vec3(vertex.xz, SKIRT * SKIRT_SPACING);
    this.vertex = this.isBacking.select(flat, ringVertex(vertex, middles, this.camera));
  }

  /** Centres the rings on a point in the sea's own frame. */
  follow([x, z]: XZ): void {
    const snap = (value: number, ring: number) =>
      2 * spacingOf(ring) * Math.round(value / (2 * spacingOf(ring)));
    this.anchor = [snap(x, 0), snap(z, 0)];
    const [anchorX, anchorZ] = this.anchor;
    const middle = (ring: number) => [snap(x, ring) - anchorX, snap(z, ring) - anchorZ];
    this.camera.value.set(x - anchorX, z - anchorZ);
    for (const [ring, middles] of this.#middles.entries()) {
      middles.fromArray([...middle(ring), ...middle(ring + 1)]);
    }
  }

  /** The spacing in m at a point in the sea's own frame. It is infinite on the skirt. */
  spacingAt([x, z]: XZ): number {
    const { anchor, camera } = this;
    const away = Math.max(
      Math.abs(x - anchor[0] - camera.value.x),
      Math.abs(z - anchor[1] - camera.value.y),
    );
    for (let ring = 0; ring < RINGS; ring++) {
      const spacing = spacingOf(ring);
      const morph = (away / spacing - MORPH[0]) / (MORPH[1] - MORPH[0]);
      if (morph <= 1) return spacing * (1 + Math.max(0, morph));
    }
    return Infinity;
  }
}

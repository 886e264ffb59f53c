/** The one material: it places the rings' vertices, and shades what lies between them. */
import { cameraViewMatrix, Fn, float, positionLocal, varying, vec3, vec4 } from "three/tsl";
import { DoubleSide, type Node, type NodeBuilder, NodeMaterial } from "three/webgpu";
import { FromAbove } from "./above.js";
import { ShadingModel, UP } from "./lighting.js";
import type { Vec2, Vec4 } from "./nodes.js";
import { footprintAt, seePatch } from "./patch.js";
import type { Rings } from "./rings.js";
import type { SeaNodes } from "./sea-nodes.js";
import { type OceanView, paintView } from "./views.js";

/** The farthest depth that is still drawn, as a share of the far plane's. */
const FARTHEST = 1 - 2 ** -22;

export class OceanMaterial extends NodeMaterial {
  #sea: SeaNodes | undefined;
  #rest: Vec2 | undefined;

  constructor() {
    super();
    this.name = "ocean";
    this.side = DoubleSide;
    this.forceSinglePass = true;
    // Only shadows and hemisphere lights read this.
    this.normalNode = cameraViewMatrix.mul(vec4(UP, 0)).xyz;
  }

  /** Makes new shaders at the next frame. */
  show(sea: SeaNodes, { vertex }: Rings, view: OceanView): void {
    const rest = varying(vertex.xy);
    this.#sea = sea;
    this.#rest = rest;
    this.positionNode = Fn(() => {
      const { xy, z: spacing } = vertex.toVar();
      return vec3(xy.x, 0, xy.y).add(sea.displacement(xy, spacing));
    })();
    this.lights = view === "final";
    this.fog = this.lights;
    this.fragmentNode = this.lights
      ? null
      : Fn(() => vec4(paintView(view, sea, footprintAt(rest)), 1))();
    this.needsUpdate = true;
  }

  /** Keeps the far plane from cutting the sea short of the horizon. */
  override setupModelViewProjection(builder?: NodeBuilder): Node {
    const { xy, z, w } = (super.setupModelViewProjection() as Vec4).toVar();
    const limit = w.mul(builder?.renderer.reversedDepthBuffer ? 1 - FARTHEST : FARTHEST);
    const depth = builder?.renderer.reversedDepthBuffer ? z.max(limit) : z.min(limit);
    return vec4(xy, w.greaterThan(0).select(depth, z), w);
  }

  override setupLightingModel(): ShadingModel {
    const sea = this.#sea as SeaNodes;
    const patch = seePatch(sea, footprintAt(this.#rest as Vec2), float(positionLocal.y));
    return new ShadingModel(new FromAbove(patch, sea.look));
  }
}

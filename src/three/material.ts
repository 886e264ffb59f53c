/** The one material: it places the rings' vertices, and shades what lies between them. */
import {
  cameraPosition,
  cameraViewMatrix,
  Fn,
  float,
  frontFacing,
  If,
  positionLocal,
  varying,
  vec3,
  vec4,
} from "three/tsl";
import { DoubleSide, NoBlending, type Node, type NodeBuilder } from "three/webgpu";
import { fromAbove } from "./above.js";
import { BackdropMaterial } from "./backdrop.js";
import { fromBelow } from "./below.js";
import { seeColumn } from "./column.js";
import { isMasked } from "./contact.js";
import { ShadingModel, type Surroundings, UP } from "./lighting.js";
import type { Vec3, Vec4 } from "./nodes.js";
import type { Objects } from "./objects.js";
import { footprintAt, surfaceInPixel } from "./patch.js";
import type { Rings } from "./rings.js";
import type { SeaNodes } from "./sea-nodes.js";
import { tracer } from "./trace.js";
import { placeVertex, VARYINGS } from "./vertex.js";
import { type OceanView, paintView } from "./views.js";
import { transmittance } from "./water.js";

/** How far short of the far plane's depth the sea stops, and the backing behind it. */
const MARGIN = { sea: 2 ** -20, backing: 2 ** -22 };
/** A transmittance that shows nothing, even of the sky. */
const UNSEEN = 1e-3;

export const readsBackdrop = ({ shore, shading }: SeaNodes): boolean =>
  shore !== undefined || shading.mirrors;

export class OceanMaterial extends BackdropMaterial {
  #sea: SeaNodes | undefined;
  #rings: Rings | undefined;
  #objects: Objects | undefined;

  constructor() {
    super();
    this.name = "ocean";
    this.blending = NoBlending;
    this.side = DoubleSide;
    this.forceSinglePass = true;
    // Only shadows and hemisphere lights read this.
    this.normalNode = cameraViewMatrix.mul(vec4(UP, 0)).xyz;
  }

  /** Makes new shaders at the next frame. */
  bind(sea: SeaNodes, rings: Rings, view: OceanView, objects: Objects): void {
    this.#objects = objects;
    this.#sea = sea;
    this.#rings = rings;
    this.lights = view === "final";
    this.positionNode = placeVertex(sea, rings.vertex, this.lights, objects.bodies);
    this.fog = this.lights;
    // Water that is clear, or mirrors objects, is drawn after all that is opaque, and reads it.
    this.transparent = this.lights && readsBackdrop(sea);
    this.fragmentNode = this.lights
      ? null
      : Fn(() => vec4(paintView(view, sea, footprintAt(VARYINGS.rest)), 1))();
    this.needsUpdate = true;
  }

  /** Keeps the far plane from cutting the sea short of the horizon, and puts the backing behind it. */
  override setupModelViewProjection(builder?: NodeBuilder): Node {
    const { reversedDepthBuffer: isReversed, logarithmicDepthBuffer } = builder?.renderer ?? {};
    const { xy, z, w } = (super.setupModelViewProjection() as Vec4).toVar();
    const depthAt = (margin: number) => w.mul(isReversed ? margin : 1 - margin);
    const within = isReversed ? z.max(depthAt(MARGIN.sea)) : z.min(depthAt(MARGIN.sea));
    // From under the level the backing would hide sky. A logarithmic depth would bring it forward.
    const isBacked = cameraPosition.y.greaterThan((this.#sea as SeaNodes).anchor.y);
    const unseen = vec4(2, 2, 2, 1);
    const backing = logarithmicDepthBuffer
      ? unseen
      : isBacked.select(vec4(xy, depthAt(MARGIN.backing), w), unseen);
    return (this.#rings as Rings).isBacking.select(
      backing,
      vec4(xy, w.greaterThan(0).select(within, z), w),
    );
  }

  override setupLightingModel(): ShadingModel {
    const sea = this.#sea as SeaNodes;
    return new ShadingModel((around) => this.#radiance(sea, around));
  }

  #radiance(sea: SeaNodes, around: Surroundings): Vec3 {
    const { bodies, mirrored } = this.#objects as Objects;
    const { mirrors, masks, traceSteps } = sea.shading;
    const trace = mirrors ? tracer(this.backdrop, mirrored, traceSteps) : undefined;
    const patch = surfaceInPixel(sea, VARYINGS, bodies);
    const column = sea.shore && seeColumn(this.backdrop, patch, sea);
    // From above, the back of the surface shows in a fold, and where depths tie on a distant
    // crest. From below, the water hides all that is so distant.
    const isAbove = frontFacing.or(patch.squeeze.greaterThan(sea.foldSqueeze)).toVar();
    If(isAbove.not(), () => {
      const { x, y, z } = transmittance(sea.look, patch.distance);
      isAbove.assign(x.max(y).max(z).lessThan(UNSEEN));
    });
    const radiance = vec3(0).toVar();
    If(isAbove, () => {
      radiance.assign(fromAbove(sea, patch, around, column, trace));
    }).Else(() => {
      radiance.assign(fromBelow(sea, patch, around, trace));
    });
    // It comes last, since GLSL leaves derivatives undefined beside a pixel that was discarded.
    if (masks) {
      const isBacking = varying(float((this.#rings as Rings).isBacking))
        .greaterThan(0.5)
        .toVar();
      const sighting = { point: positionLocal, clearance: VARYINGS.clearance };
      isMasked(bodies, sighting, patch.eye, isBacking).discard();
    }
    return radiance;
  }
}

/** The water in front of a camera that is under it: one pass over the frame, drawn last. */
import {
  cameraProjectionMatrixInverse,
  cameraWorldMatrix,
  Fn,
  float,
  getViewPosition,
  Loop,
  mix,
  positionGeometry,
  screenUV,
  varying,
  vec2,
  vec3,
  vec4,
} from "three/tsl";
import { Mesh, NoBlending, NodeMaterial, PlaneGeometry } from "three/webgpu";
import { Backdrop } from "./backdrop.js";
import type { Bodies } from "./bodies.js";
import { outsideMasks } from "./contact.js";
import { ShadingModel, type Surroundings, toWorld } from "./lighting.js";
import type { Float, Vec2, Vec3 } from "./nodes.js";
import { FINEST_SPACING } from "./rings.js";
import type { SeaNodes } from "./sea-nodes.js";
import { glow, transmittance } from "./water.js";

/** The waterline across the lens is found at the corners of this many cells a side. */
const CELLS = 16;
/** The steps that find the water above a point, which the waves have moved there from aside. */
const INVERSION_STEPS = 5;

/** The point of the near plane behind a place on the screen, from the anchor and the level. */
function onLens(sea: SeaNodes, uv: Vec2): Vec3 {
  return Fn(({ renderer }) => {
    const near = float(renderer.reversedDepthBuffer ? 1 : 0);
    const inView = getViewPosition(uv, near, cameraProjectionMatrixInverse);
    return cameraWorldMatrix.mul(vec4(inView, 1)).xyz.sub(sea.anchor);
  })();
}

/** How far in m the surface lies above a point. */
function submersion(sea: SeaNodes, point: Vec3): Float {
  const moved = vec3(0).toVar();
  Loop(INVERSION_STEPS, () => {
    const at = point.xz.sub(moved.xz).toVar();
    moved.assign(sea.shoal(sea.openDisplacement(at, float(FINEST_SPACING)), at));
  });
  return moved.y.sub(point.y);
}

function throughWater(sea: SeaNodes, backdrop: Backdrop, { daylight }: Surroundings): Vec3 {
  const { look, shore } = sea;
  const lens = onLens(sea, screenUV).toVar();
  const seen = backdrop.position(screenUV);
  const near = glow(look, shore?.read(lens.xz).depth, toWorld(seen).y).mul(daylight);
  // Daylight is scattered on down as well as absorbed, so it fades more slowly than a beam.
  const haze = near.mul(transmittance(look, lens.y.mul(-0.5)));
  return mix(haze, backdrop.color(screenUV), transmittance(look, seen.length()));
}

class VolumeMaterial extends NodeMaterial {
  readonly backdrop = new Backdrop();
  sea: SeaNodes | undefined;

  override setupLightingModel(): ShadingModel {
    return new ShadingModel((around) => throughWater(this.sea as SeaNodes, this.backdrop, around));
  }
}

export class Volume extends Mesh<PlaneGeometry, VolumeMaterial> {
  constructor() {
    super(new PlaneGeometry(2, 2, CELLS, CELLS), new VolumeMaterial());
    this.name = "under water";
    this.frustumCulled = false;
    this.renderOrder = Number.MAX_SAFE_INTEGER;
    Object.assign(this.material, {
      name: this.name,
      transparent: true,
      blending: NoBlending,
      depthTest: false,
      depthWrite: false,
      lights: true,
      fog: false,
      vertexNode: vec4(positionGeometry.xy, 0.5, 1),
    });
  }

  bind(sea: SeaNodes, bodies: Bodies): void {
    const uv = positionGeometry.xy.mul(vec2(0.5, -0.5)).add(0.5);
    const depth = varying(
      Fn(() => {
        const lens = onLens(sea, uv).toVar();
        const under = submersion(sea, lens);
        // A camera in a hull is dry, even below the waterline.
        return sea.shading.masks ? under.min(outsideMasks(bodies, lens)) : under;
      })(),
    );
    Object.assign(this.material, { sea, maskNode: depth.greaterThan(0), needsUpdate: true });
  }

  override raycast(): void {}

  override dispose(): void {
    this.geometry.dispose();
    this.material.backdrop.dispose();
    this.material.dispose();
    super.dispose();
  }
}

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
  uniform,
  varying,
  vec2,
  vec3,
  vec4,
  viewportUV,
} from "three/tsl";
import { type Layers, Mesh, NoBlending, PlaneGeometry, type Renderer } from "three/webgpu";
import { type Backdrop, BackdropMaterial } from "./backdrop.js";
import type { Bodies } from "./bodies.js";
import { outsideMasks } from "./contact.js";
import { ShadingModel, type Surroundings, toWorld } from "./lighting.js";
import type { Float, Vec2, Vec3 } from "./nodes.js";
import { FINEST_SPACING } from "./rings.js";
import type { SeaNodes } from "./sea-nodes.js";
import { sightInView, sightLength } from "./sight.js";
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

/** The light of water with nothing in it, toward a point in the camera's frame. */
function hazeToward(sea: SeaNodes, point: Vec3, { daylight }: Surroundings): Vec3 {
  const { look, shore } = sea;
  const lens = onLens(sea, viewportUV).toVar();
  const near = glow(look, shore?.read(lens.xz).depth, toWorld(sightInView(point)).y).mul(daylight);
  // Daylight is scattered on down as well as absorbed, so it fades more slowly than a beam.
  return near.mul(transmittance(look, lens.y.mul(-0.5)));
}

function throughWater(sea: SeaNodes, around: Surroundings, backdrop: Backdrop): Vec3 {
  const seen = backdrop.position(viewportUV);
  const through = transmittance(sea.look, sightLength(seen));
  return mix(hazeToward(sea, seen, around), backdrop.color(viewportUV), through);
}

const onFarPlane = (xy: Vec2) =>
  Fn(({ renderer }) => vec4(xy, renderer.reversedDepthBuffer ? 0 : 1, 1))();

type Radiance = (sea: SeaNodes, around: Surroundings, backdrop: Backdrop) => Vec3;

/** It covers the frame, wherever the lens is under water. */
class LensMaterial extends BackdropMaterial {
  sea: SeaNodes | undefined;
  readonly #radiance: Radiance;

  constructor(name: string, radiance: Radiance) {
    super();
    this.#radiance = radiance;
    Object.assign(this, {
      name,
      transparent: true,
      blending: NoBlending,
      depthWrite: false,
      lights: true,
      fog: false,
      vertexNode: onFarPlane(positionGeometry.xy),
    });
  }

  /** It stays on the far plane with a logarithmic depth buffer too. */
  override setupDepth(): void {}

  override setupLightingModel(): ShadingModel {
    return new ShadingModel((around) =>
      this.#radiance(this.sea as SeaNodes, around, this.backdrop),
    );
  }
}

class Lens extends Mesh<PlaneGeometry, LensMaterial> {
  constructor(material: LensMaterial, renderOrder: number) {
    super(new PlaneGeometry(2, 2, CELLS, CELLS), material);
    Object.assign(this, { name: material.name, frustumCulled: false, renderOrder });
  }

  override onBeforeRender(renderer: unknown): void {
    this.material.noteTarget(renderer as Renderer);
  }

  override raycast(): void {}

  override dispose(): void {
    this.geometry.dispose();
    this.material.dispose();
    super.dispose();
  }
}

export class Volume extends Lens {
  /**
   * Hides the scene's background first, sample by sample. Antialiasing blends that into each
   * object's edge, which the pass over the frame would then keep as a bright fringe.
   */
  readonly #background = new Lens(
    new LensMaterial("under water, background", (sea, around) =>
      hazeToward(
        sea,
        getViewPosition(viewportUV, float(0.5), cameraProjectionMatrixInverse),
        around,
      ),
    ),
    this.renderOrder - 1,
  );

  /** @param layers The sea's. */
  constructor(layers: Layers) {
    super(new LensMaterial("under water", throughWater), Number.MAX_SAFE_INTEGER);
    this.material.depthTest = false;
    // Without antialiasing it shrinks to a point.
    const size = uniform(0).onRenderUpdate(({ renderer }) =>
      (renderer?.currentSamples ?? 0) > 1 ? 1 : 0,
    );
    this.#background.material.vertexNode = onFarPlane(positionGeometry.xy.mul(size));
    this.add(this.#background);
    this.layers = this.#background.layers = layers;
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
    for (const { material } of [this, this.#background]) {
      Object.assign(material, { sea, maskNode: depth.greaterThan(0), needsUpdate: true });
    }
  }

  override dispose(): void {
    this.#background.dispose();
    super.dispose();
  }
}

/** A gated sea as one object in a three.js scene. */

import {
  type BufferGeometry,
  type Camera,
  type Intersection,
  Mesh,
  type NodeMaterial,
  type Object3D,
  type Raycaster,
  type Scene,
  Vector3,
  type WebGPURenderer,
} from "three/webgpu";
import * as v from "valibot";
import { parseConfig } from "../config/parse.js";
import { fields, positive, shown } from "../config/quantity.js";
import type { OceanConfigInput } from "../config/schema.js";
import { createOcean } from "../create-ocean.js";
import { webgpuBackend } from "../gpu-backend/backend.js";
import type { GpuSimulation } from "../gpu-backend/simulation.js";
import type { Simulation } from "../ocean/backend.js";
import type { Ocean, OceanOptions } from "../ocean/ocean.js";
import { pauses } from "../spectrum/slices.js";
import { checkPosition } from "../surface/queries.js";
import { foamPatternBytes } from "./foam-pattern.js";
import { OceanMaterial, readsBackdrop } from "./material.js";
import { noiseHalves } from "./noise.js";
import { checkObject, shapedInShader } from "./object-parts.js";
import { Objects } from "./objects.js";
import { parseOptions } from "./options.js";
import { intersectSea } from "./raycast.js";
import { Rings, ringGeometry } from "./rings.js";
import { Ripples } from "./ripples.js";
import { hasMaps, SeaNodes } from "./sea-nodes.js";
import { type OceanShading, SHADINGS, type Switches } from "./shading.js";
import { Submerged } from "./submerged.js";
import { type OceanView, skipToneMapping, VIEWS } from "./views.js";
import { Volume } from "./volume.js";

/** In RMS heights: a Gaussian sea passes it for 3 parts in 10⁷ of the time. */
const HIGHEST_CREST = 5;
/** How far in m a camera's near plane may reach below the camera. */
const LENS = 0.5;
/** Values of 1 − J: one that a fold has passed, and one that no sea reaches. */
const NEAR_FOLD = 0.75;
const NO_FOLD = 1e9;

const FOAM_OPTIONS = fields({ width: v.optional(positive(100, "m"), 0.8) });

/** The meshes whose ocean is theirs to destroy. */
const owners = new WeakSet<object>();

/**
 * Gates a backend, makes a sea on it, and gives a mesh to add to a scene. The backend is the
 * renderer's own WebGPU device, or the CPU where the renderer runs on WebGL 2. There
 * `ocean.simulation` has no `maps`: `ocean.backend.name` says which it is.
 *
 * @throws GateError as `createOcean` does.
 */
export async function createOceanMesh<
  Preset extends string = string,
  Quality extends string = string,
>(
  renderer: WebGPURenderer,
  config: OceanConfigInput<Preset, Quality> = {},
  { onWarning }: Pick<OceanOptions, "onWarning"> = {},
): Promise<OceanMesh> {
  if (renderer?.isWebGPURenderer !== true) {
    throw new TypeError('renderer must be a WebGPURenderer, from "three/webgpu".');
  }
  await renderer.init();
  const { device } = renderer.backend as { device?: GPUDevice };
  const backend = device && webgpuBackend(device);
  const [ocean] = await Promise.all([
    createOcean(config, { backend, onWarning }),
    device && paintAhead(config),
  ]);
  const mesh = new OceanMesh(ocean);
  owners.add(mesh);
  return mesh;
}

/** Paints the noise and foam's pattern while the device compiles the pipelines that `createOcean` has asked for. */
async function paintAhead(input: unknown): Promise<void> {
  await pauses()(Infinity);
  noiseHalves();
  const { foam, foamTexture } = parseConfig(input).config;
  if (foam?.enabled) foamPatternBytes(foamTexture ?? "crest");
}

/** It places itself, so add it to the scene and not to anything that is moved, turned or scaled. */
export class OceanMesh<S extends Simulation = GpuSimulation> extends Mesh<
  BufferGeometry,
  OceanMaterial
> {
  readonly ocean: Ocean<S>;
  /** Whether foam is drawn. It is simulated either way. */
  showFoam = true;
  /** Whether ripples, gusts, foam's pattern and the hiding of repeats are drawn. */
  showDetail = true;
  readonly #rings = new Rings();
  readonly #ripples = new Ripples();
  readonly #eye = new Vector3();
  readonly #volume = new Volume(this.layers);
  readonly #submerged = new Submerged();
  readonly #objects = new Objects();
  #sea: SeaNodes | undefined;
  #view: OceanView = "final";
  #shading: OceanShading = "auto";

  /** @param ocean One that runs on the renderer's device, or on the CPU. `dispose` leaves it alive. */
  constructor(ocean: Ocean<S>) {
    requireFields(ocean);
    super(ringGeometry(), new OceanMaterial());
    this.name = "ocean";
    this.ocean = ocean;
    this.frustumCulled = false;
    shapedInShader.add(this);
    this.add(this.#volume);
    this.#bind();
    this.#follow();
  }

  /** @internal For what is drawn with the sea, such as spray. `update` may replace them. */
  static nodesOf(mesh: OceanMesh<Simulation>): SeaNodes {
    return mesh.#live;
  }

  /** What is drawn: the picture, or one quantity. */
  get view(): OceanView {
    return this.#view;
  }

  set view(view: OceanView) {
    requireOneOf("view", VIEWS, view);
    if (view !== this.#view) this.material.bind(this.#live, this.#rings, view, this.#objects);
    this.#view = view;
  }

  /** How much work a pixel is given. A change makes new shaders at the next `update`. */
  get shading(): OceanShading {
    return this.#shading;
  }

  set shading(shading: OceanShading) {
    requireOneOf("shading", SHADINGS, shading);
    this.#shading = shading;
  }

  /**
   * Follows the camera and the ocean. Call it before each render.
   *
   * @param dt The frame's length in real seconds, for `ocean.advance`. At 0 the sea stands still.
   */
  update(camera: Camera, dt = 0): void {
    const sea = this.#live;
    if (camera?.isCamera !== true) {
      throw new TypeError("camera must be a three.js camera, as in update(camera, dt).");
    }
    const { x, z } = camera.getWorldPosition(this.#eye);
    this.ocean.setViewer(x, z);
    if (dt !== 0) this.ocean.advance(dt);
    if (!sea.fits(this.#switches)) this.#bind();
    this.#follow();
  }

  /** The distance in m between the vertices around a point, as of the last `update`. */
  spacingAt(x: number, z: number): number {
    checkPosition(x, z);
    const { origin } = this.ocean;
    return this.#rings.spacingAt([origin[0] + x, origin[1] + z]);
  }

  /**
   * Lights a material as things are lit under this sea: with caustics, by what the water lets down,
   * and darker where it is wet. It lasts until the material or the mesh is disposed of, or
   * another sea takes the material.
   */
  submerge(material: NodeMaterial): void {
    this.#submerged.add(material, this.#live);
  }

  /**
   * Mirrors an object in the water, and shows it in Snell's window from below, as far as it is
   * opaque and on the screen.
   */
  mirror(object: Object3D): void {
    this.#liveObjects.mirrored.add(checkObject(object, this));
  }

  /**
   * Draws no water inside a closed mesh, wherever that moves. It must be in the scene, and may be
   * invisible. Its shape is taken now: call again after a change.
   */
  mask(hull: Object3D): void {
    this.#liveObjects.bodies.add(checkObject(hull, this), { isMask: true });
  }

  /**
   * Gathers foam where an object pierces the surface. Its shape is taken as a mask's is.
   *
   * @param options `width` is how far the foam reaches, in m. It is 0.8 unless given.
   */
  foamAround(object: Object3D, options: { readonly width?: number } = {}): void {
    const { width } = parseOptions(FOAM_OPTIONS, options);
    this.#liveObjects.bodies.add(checkObject(object, this), { foamWidth: width });
  }

  /** Undoes `mirror`, `mask` and `foamAround` for an object. */
  release(object: Object3D): void {
    this.#objects.delete(checkObject(object, this));
  }

  override onBeforeRender(renderer: unknown, scene: Scene, camera: Camera): void {
    this.material.noteTarget(renderer as WebGPURenderer);
    this.#objects.place(scene, camera, this.position);
    if (this.#view !== "final") skipToneMapping(renderer as WebGPURenderer, scene);
  }

  /** The mesh has no shape on the CPU, so a `Raycaster` hits the surface that queries read. */
  override raycast(raycaster: Raycaster, hits: Intersection[]): void {
    hits.push(...intersectSea(this.ocean, raycaster, this));
  }

  /** Leaves the scene and frees all that it made. It is safe to call twice. */
  override dispose(): void {
    this.removeFromParent();
    this.geometry.dispose();
    this.material.dispose();
    this.#volume.dispose();
    this.#submerged.dispose();
    this.#objects.dispose();
    this.#sea?.dispose();
    this.#sea = undefined;
    if (owners.has(this)) this.ocean.destroy();
    super.dispose();
  }

  get #live(): SeaNodes {
    if (!this.#sea) throw new Error("this mesh was disposed of: make another");
    return this.#sea;
  }

  get #liveObjects(): Objects {
    this.#live; // It throws once the mesh is disposed of.
    return this.#objects;
  }

  get #switches(): Switches {
    const { shading, showFoam, showDetail } = this;
    return { shading, showFoam, showDetail, objects: this.#objects };
  }

  #bind(): void {
    requireFields(this.ocean);
    this.#sea?.dispose();
    this.#sea = new SeaNodes(this.ocean, this.#ripples, this.#switches);
    this.material.bind(this.#sea, this.#rings, this.#view, this.#objects);
    this.#volume.bind(this.#sea, this.#objects.bodies);
    this.#submerged.bind(this.#sea);
    // Water that reads the frame comes before whatever else is transparent, which then shows over it.
    this.renderOrder = readsBackdrop(this.#sea) ? -1 : 0;
  }

  #follow(): void {
    const sea = this.#live;
    const { origin } = this.ocean;
    this.#rings.follow([origin[0] + this.#eye.x, origin[1] + this.#eye.z]);
    sea.place(this.#rings.anchor);
    this.position.copy(sea.anchor.value);
    // The shaders find the waterline. A camera above every crest skips the underwater pass.
    const above = this.#eye.y - this.ocean.level;
    const wet = above < HIGHEST_CREST * sea.heightRms.value + LENS;
    sea.foldSqueeze.value = above < 0 ? NO_FOLD : wet ? NEAR_FOLD : -NO_FOLD;
    this.#volume.visible = wet && this.#view === "final";
  }
}

function requireOneOf(name: string, allowed: readonly string[], value: string): void {
  if (allowed.includes(value)) return;
  throw new RangeError(`${name} must be one of ${allowed.join(", ")}, got ${shown(value)}`);
}

function requireFields(ocean: Ocean): void {
  const simulation = ocean?.simulation;
  if (!simulation || !(hasMaps(simulation) || simulation.view)) {
    throw new TypeError(
      "ocean must run on webgpuBackend(device), with the renderer's device, or on cpuBackend().",
    );
  }
  if (hasMaps(simulation) && simulation.maps(0).texture.mipLevelCount === 1) {
    throw new Error("the mesh reads the maps' mips: leave `mips: false` out of webgpuBackend.");
  }
}

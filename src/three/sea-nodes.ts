/** An ocean's state as nodes. It holds for as long as the shaders' text and textures stay the same. */

import { uniform, vec2, vec3 } from "three/tsl";
import { Vector3 } from "three/webgpu";
import { MAP_NAMES, type MapName } from "../gpu-backend/maps.js";
import type { GpuSimulation } from "../gpu-backend/simulation.js";
import type { Simulation } from "../ocean/backend.js";
import type { Foam } from "../ocean/foam.js";
import { Ocean } from "../ocean/ocean.js";
import type { XZ } from "../surface/point.js";
import type { SeaState } from "../surface/state.js";
import { BorrowedTextures } from "./borrowed-textures.js";
import { CascadeNodes, type Footprint } from "./cascade.js";
import { FoamFields, FoamPainter } from "./foam.js";
import { Glints } from "./glints.js";
import { applyLook, createLook } from "./look.js";
import type { Float, Vec2, Vec3, Vec4 } from "./nodes.js";
import { NoiseTable } from "./noise.js";
import { mapPoint, type Point, shoalPoint } from "./point.js";
import { finestCascade, type Ripples } from "./ripples.js";
import { type Shading, type Switches, shadingOf } from "./shading.js";
import { Shore } from "./shore.js";
import { SwellNodes } from "./swell.js";
import type { SeaTextures } from "./textures.js";
import { UploadedTextures } from "./uploaded-textures.js";
import { WakeNodes, wakeOf } from "./wake.js";

/** In RMS heights. It leaves room for the wider orbits of shallow water. */
const SWAY = 16;

/** Whether a simulation keeps its fields in WebGPU's textures. */
export const hasMaps = (simulation: Simulation): simulation is GpuSimulation =>
  "maps" in simulation;

function texturesOf(ocean: Ocean, { anisotropy }: Shading): SeaTextures {
  const { simulation, foam } = ocean;
  const state = Ocean.stateOf(ocean);
  if (hasMaps(simulation)) {
    return new BorrowedTextures(simulation, foam as Foam<GPUTexture>, state, anisotropy);
  }
  const view = (simulation as Required<Simulation>).view.bind(simulation);
  return new UploadedTextures(view, foam, state, anisotropy);
}

/** Whether slot 0 has the longest waves of three cascades or more. They curve too little to focus. */
function isFirstTooLong({ slots: [first, ...others] }: SeaState): boolean {
  return others.length >= 2 && others.every(({ patchSize }) => patchSize <= first.patchSize);
}

/** All that a shader's text and its textures depend on. The rest is uniforms. */
function shaderInputs(ocean: Ocean, switches: Switches): unknown[] {
  const state = Ocean.stateOf(ocean);
  const shape = [state.swell.length > 0, finestCascade(state).slot, !state.ground];
  const shading = Object.values(shadingOf(state, switches));
  const stores = [ocean.simulation, ocean.foam, wakeOf(ocean)?.stores];
  return [...stores, ...shape, isFirstTooLong(state), ...shading];
}

export class SeaNodes {
  /** By slot of the simulation. */
  readonly cascades: readonly CascadeNodes[];
  readonly finest: CascadeNodes;
  /** The others that make caustics with it. */
  readonly focusing: readonly CascadeNodes[];
  readonly shading: Shading;
  readonly ripples: Ripples;
  readonly foam: FoamFields | undefined;
  readonly painter: FoamPainter | undefined;
  readonly shore: Shore | undefined;
  readonly wake: WakeNodes | undefined;
  readonly noise = new NoiseTable();
  readonly glints = new Glints(this.noise);
  /** The anchor in the scene, at the still water's level. */
  readonly anchor = uniform(new Vector3());
  /** The back of the surface is taken for a fold where 1 − J is above this, and else for its underside. */
  readonly foldSqueeze = uniform(0);
  readonly look = createLook();
  /** The RMS height in m. */
  readonly heightRms = uniform(1);
  /** In m: no water lies farther than this from its undisplaced position. */
  readonly sway = uniform(1);
  readonly #ocean: Ocean;
  readonly #shaderInputs: unknown[];
  readonly #textures: SeaTextures;
  readonly #swell: SwellNodes | undefined;
  #look: SeaState["look"] | undefined;

  /** @param ripples They outlive the textures, since they know where the gusts have blown to. */
  constructor(ocean: Ocean, ripples: Ripples, switches: Switches) {
    this.ripples = ripples;
    this.#ocean = ocean;
    this.#shaderInputs = shaderInputs(ocean, switches);
    const state = Ocean.stateOf(ocean);
    this.shading = shadingOf(state, switches);
    const { anisotropy } = this.shading;
    this.#textures = texturesOf(ocean, this.shading);
    const finest = finestCascade(state).slot;
    this.cascades = state.slots.map(
      (_, slot) => new CascadeNodes(this.#textures.maps(slot), anisotropy, slot > finest),
    );
    this.finest = this.cascades[finest];
    this.focusing = this.cascades
      .slice(isFirstTooLong(state) ? 1 : 0)
      .filter((one) => one !== this.finest);
    this.foam = ocean.foam && new FoamFields(ocean.foam, this.#textures, anisotropy.soft);
    this.shore = state.ground && new Shore(state.ground);
    const wake = wakeOf(ocean);
    this.wake = wake?.stores && new WakeNodes(wake, wake.stores.drawn);
    const hasFoam = this.foam ?? this.shore ?? this.wake;
    const isPainted = this.shading.contactFoam || (this.shading.foam && hasFoam);
    this.painter = isPainted ? new FoamPainter(this.shading) : undefined;
    this.#swell = state.swell.length > 0 ? new SwellNodes() : undefined;
  }

  /** Whether the ocean and the mesh's switches still call for these shaders and textures. */
  fits(switches: Switches): boolean {
    return shaderInputs(this.#ocean, switches).every((part, at) => part === this.#shaderInputs[at]);
  }

  /** Brings every uniform and texture up to date, for an anchor in the sea's own frame. */
  place(anchor: XZ): void {
    const { origin } = this.#ocean;
    const state = Ocean.stateOf(this.#ocean);
    const { time, look, ground } = state;
    this.#textures.update(state);
    if (this.#look !== look) applyLook(this.look, look.surface);
    this.#look = look;
    this.heightRms.value = Math.sqrt(state.variance + 1e-6);
    const choppiness = state.seas.flatMap(({ sea }) => sea.cascades.map((one) => one.choppiness));
    this.sway.value = SWAY * this.heightRms.value * Math.max(1, ...choppiness);
    for (const [slot, cascade] of this.cascades.entries()) cascade.place(anchor, state.slots[slot]);
    this.#swell?.place(anchor, state.swell, time);
    this.wake?.place(anchor);
    const inWater = this.ripples.place(anchor, state);
    const [x, z] = [anchor[0] - origin[0], anchor[1] - origin[1]];
    this.anchor.value.set(x, state.level.value, z);
    this.foam?.place([x, z]);
    if (ground) this.shore?.place(anchor, ground, time / this.look.wash_period.value);
    this.glints.place(anchor, time);
    this.painter?.place(inWater, state);
  }

  /** The displacement in open water at x and z from the anchor, of the waves that a spacing in m can show. */
  openDisplacement(at: Vec2, spacing: Float): Vec3 {
    const sum = this.cascades
      .map((cascade) => cascade.displacement(at, spacing))
      .reduce((total, one) => total.add(one));
    return this.addOthers(mapPoint(sum, vec2(0), vec3(0)), at, spacing)[0];
  }

  /** What the ground leaves of a displacement in open water. */
  shoal(open: Vec3, at: Vec2): Vec3 {
    return this.shore ? open.mul(this.shore.read(at).ramp.x) : open;
  }

  /** The sum of one map of every cascade, over a pixel. */
  sum(name: MapName, pixel: Footprint): Vec4 {
    return this.cascades
      .map((cascade) => cascade.read(name, pixel))
      .reduce((total, one) => total.add(one));
  }

  /** The exact surface, filtered over a pixel. */
  point(pixel: Footprint): Point {
    const [displacement, slope, partials] = MAP_NAMES.map((name) => this.sum(name, pixel));
    const sum = mapPoint(displacement.xyz, slope.xy, partials.xyz);
    const open = this.addOthers(sum, pixel.at, widthOf(pixel));
    return this.shore ? shoalPoint(open, this.shore.read(pixel.at).ramp.toVar()) : open;
  }

  /** Adds the swell and the wake that a spacing in m can show to the sum of the cascades. */
  addOthers(cascades: Point, at: Vec2, spacing: Float): Point {
    const point = this.#swell?.addTo(cascades, at, spacing) ?? cascades;
    return this.wake?.addTo(point, at, spacing) ?? point;
  }

  dispose(): void {
    this.#textures.dispose();
    this.noise.dispose();
    this.painter?.dispose();
    this.shore?.dispose();
    this.wake?.dispose();
  }
}

/** The longer side of a pixel in m. */
export function widthOf({ steps }: Footprint): Float {
  return steps[0].length().max(steps[1].length());
}

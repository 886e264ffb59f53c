/** Spray that the wind tears off a sea's breaking crests, as an object of its own. */
import { exp, mix, positionView, texture, vec3 } from "three/tsl";
import {
  type BufferGeometry,
  type Camera,
  DoubleSide,
  Mesh,
  NodeMaterial,
  Vector3,
} from "three/webgpu";
import * as v from "valibot";
import { between, fields } from "../config/quantity.js";
import type { Simulation } from "../ocean/backend.js";
import { Ocean } from "../ocean/ocean.js";
import { ease, inverseRoot } from "./domain.js";
import { patternTexture, showPattern } from "./foam-pattern.js";
import { throughHaze } from "./haze.js";
import { ShadingModel, type Surroundings, sumOver, toWorld } from "./lighting.js";
import type { Float, Vec3 } from "./nodes.js";
import { shapedInShader } from "./object-parts.js";
import { OceanMesh } from "./ocean-mesh.js";
import { parseOptions } from "./options.js";
import type { SeaNodes } from "./sea-nodes.js";
import { LatticeGeometry, SprayLattice } from "./spray-lattice.js";
import { PLUME, Plumes, SPRAY_WINDS } from "./spray-plume.js";

const amountSchema = fields({ amount: v.optional(between(0, 10), 1) });

/** An opacity that changes no byte of the picture. */
const UNSEEN = 1 / 255;
/** How many times finer than its wisps the pattern of a plume's drops is. */
const DROP_SCALE = 3.7;
/** The mean cosine of the angle through which drops turn light. */
const FORWARD = 0.6;

/**
 * The radiance of spray for a unit of irradiance. Thin spray throws light forward, by Henyey and
 * Greenstein's law, and thick spray scatters it evenly and shades itself from behind.
 */
function scattered(light: Vec3, eye: Vec3, cover: Float): Float {
  const cosine = light.dot(eye).toVar();
  const lobe = inverseRoot(cosine.mul(2 * FORWARD).add(1 + FORWARD ** 2)).pow3();
  const thin = lobe.mul((1 - FORWARD ** 2) / (8 * Math.PI)).add(0.6 / Math.PI);
  const thick = cosine.mul(0.25).add(0.55).div(Math.PI);
  return mix(thin, thick, cover).mul(light.y.mul(20).saturate());
}

class SprayMaterial extends NodeMaterial {
  readonly #pattern = patternTexture(1);
  readonly #wisps = texture(this.#pattern, PLUME.place.zw);
  readonly #drops = texture(this.#pattern, PLUME.place.zw.mul(DROP_SCALE));
  sea: SeaNodes | undefined;

  constructor() {
    super();
    showPattern(this.#pattern, "procedural");
    const { place, state } = PLUME;
    const [opacity, clearance] = [state.x, state.z];
    // The pattern eats into the plume from its rim, so that no outline of the quad is left.
    const core = place.xy.dot(place.xy).oneMinus().saturate();
    const left = core.sub(mix(this.#wisps.x, this.#drops.y, 0.45)).max(0);
    const thickness = left.mul(left.add(0.15));
    const cover = exp(
      thickness
        .mul(opacity)
        .mul(ease(-0.1, 0.5, clearance))
        .negate(),
    ).oneMinus();
    Object.assign(this, {
      name: "spray",
      transparent: true,
      depthWrite: false,
      side: DoubleSide,
      forceSinglePass: true,
      lights: true,
      opacityNode: cover,
      maskNode: cover.greaterThan(UNSEEN),
      normalNode: vec3(0, 0, 1),
    });
  }

  override setupLightingModel(): ShadingModel {
    return new ShadingModel((around) => this.#radiance(around));
  }

  #radiance(around: Surroundings): Vec3 {
    const { look } = this.sea as SeaNodes;
    const eye = toWorld(positionView.negate()).toVar();
    // A plume is lit from above, and its thin parts let the light in. Its shade takes the sea's colour.
    const thin = this.#wisps.x.mul(0.6).add(this.#drops.y.mul(0.5));
    const exposure = PLUME.state.y.mul(0.45).add(thin).add(0.18).max(0);
    const shade = mix(vec3(0.42, 0.6, 0.68), vec3(1.35), exposure);
    const cover = this.opacityNode as Float;
    const lit = sumOver(around.lights, (light) => scattered(light, eye, cover)).add(
      around.skylight,
    );
    const air = { eye, distance: positionView.length() };
    return throughHaze(lit.mul(shade).mul(look.foam_color), air, look, around);
  }

  override dispose(): void {
    this.#pattern.dispose();
    super.dispose();
  }
}

/**
 * Add it to the scene that holds the sea. It follows the sea and the camera by itself, and draws
 * nothing while the sea shows no foam, or its wind is under 12 m/s.
 */
export class OceanSpray extends Mesh<BufferGeometry, NodeMaterial> {
  readonly #sea: OceanMesh<Simulation>;
  readonly #lattice = new SprayLattice();
  readonly #plumes = new Plumes();
  readonly #eye = new Vector3();
  readonly #dispose = () => this.dispose();

  constructor(sea: OceanMesh<Simulation>) {
    if (!(sea instanceof OceanMesh)) {
      throw new TypeError("sea must be an OceanMesh, as createOceanMesh gives.");
    }
    const nodes = OceanMesh.nodesOf(sea);
    super(new LatticeGeometry(), new SprayMaterial());
    this.name = "spray";
    this.frustumCulled = false;
    shapedInShader.add(this);
    this.#sea = sea;
    this.#bind(nodes);
    sea.addEventListener("dispose", this.#dispose);
  }

  /** A factor on how many crests throw spray, from 0 to 10. */
  get amount(): number {
    return this.#plumes.amount.value;
  }

  set amount(amount: number) {
    this.#plumes.amount.value = parseOptions(amountSchema, { amount }).amount;
  }

  override onBeforeRender(_renderer: unknown, _scene: unknown, camera: Camera): void {
    const { ocean, view } = this.#sea;
    const nodes = OceanMesh.nodesOf(this.#sea);
    const state = Ocean.stateOf(ocean);
    const { foam } = state.look;
    this.#bind(nodes);
    const isBlowing = this.amount > 0 && state.wind().speed > SPRAY_WINDS[0];
    // A tier has as many quarters of the plumes as it has samples of the sky: 1, 2 or 4.
    const sets = nodes.shading.skySamples;
    const showsFoam = nodes.foam && nodes.shading.foam && view === "final";
    (this.geometry as LatticeGeometry).drawSets(showsFoam && isBlowing ? sets : 0);
    if (!foam) return;
    const inSea = ({ x, z }: Vector3) => [ocean.origin[0] + x, ocean.origin[1] + z] as const;
    this.#lattice.follow(inSea(camera.getWorldPosition(this.#eye)), inSea(nodes.anchor.value));
    this.#plumes.place(state, foam);
    this.#plumes.weight.value = 1 / Math.sqrt(sets);
  }

  override raycast(): void {}

  /** Leaves the scene and frees all that it made. Disposing of the sea does this too. */
  override dispose(): void {
    this.#sea.removeEventListener("dispose", this.#dispose);
    this.removeFromParent();
    this.geometry.dispose();
    this.material.dispose();
    super.dispose();
  }

  #bind(sea: SeaNodes): void {
    if (sea === (this.material as SprayMaterial).sea) return;
    const positionNode = sea.foam
      ? this.#plumes.vertex(sea, sea.foam, () => this.#lattice.cell())
      : vec3(0);
    Object.assign(this.material, { sea, positionNode, needsUpdate: true });
  }
}

/** Spray that the wind tears off a sea's breaking crests, as an object of its own. */
import { vec3 } from "three/tsl";
import {
  type BufferGeometry,
  type Camera,
  Mesh,
  type NodeMaterial,
  type Object3D,
  type OrthographicCamera,
  Vector3,
} from "three/webgpu";
import * as v from "valibot";
import { between, fields } from "../config/quantity.js";
import type { Simulation } from "../ocean/backend.js";
import { Ocean } from "../ocean/ocean.js";
import { shapedInShader } from "./object-parts.js";
import { OceanMesh } from "./ocean-mesh.js";
import { parseOptions } from "./options.js";
import type { SeaNodes } from "./sea-nodes.js";
import { LatticeGeometry, SprayLattice } from "./spray-lattice.js";
import { SprayMaterial } from "./spray-material.js";
import { Plumes, SPRAY_WINDS } from "./spray-plume.js";

const amountSchema = fields({ amount: v.optional(between(0, 10), 1) });

const isShown = (object: Object3D | null): boolean =>
  !object || (object.visible && isShown(object.parent));

const [viewer, sight] = [new Vector3(), new Vector3()];

/**
 * The point around which plumes are finest. An orthographic camera may stand at any distance, so
 * there it is where the middle of its view meets the sea, if it does.
 */
function viewerOf(camera: Camera, level: number): Vector3 {
  camera.getWorldPosition(viewer);
  const { isOrthographicCamera, near, far } = camera as OrthographicCamera;
  if (!isOrthographicCamera) return viewer;
  const distance = (level - viewer.y) / camera.getWorldDirection(sight).y;
  return distance >= near && distance <= far ? viewer.addScaledVector(sight, distance) : viewer;
}

/**
 * Add it to the scene that holds the sea. It follows the sea and the camera by itself, and draws
 * nothing while the sea is hidden or shows no foam, or its wind is under 12 m/s.
 */
export class OceanSpray extends Mesh<BufferGeometry, NodeMaterial> {
  readonly #sea: OceanMesh<Simulation>;
  readonly #lattice = new SprayLattice();
  readonly #plumes = new Plumes();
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
    const sets = nodes.shading.sprayQuarters;
    const showsFoam = nodes.foam && nodes.shading.foam && view === "final" && isShown(this.#sea);
    (this.geometry as LatticeGeometry).drawSets(showsFoam && isBlowing ? sets : 0);
    if (!foam) return;
    const inSea = ({ x, z }: Vector3) => [ocean.origin[0] + x, ocean.origin[1] + z] as const;
    this.#lattice.follow(inSea(viewerOf(camera, ocean.level)), inSea(nodes.anchor.value));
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
    const positionNode = sea.foam ? this.#plumes.vertex(sea, sea.foam, this.#lattice) : vec3(0);
    Object.assign(this.material, { sea, positionNode, needsUpdate: true });
  }
}

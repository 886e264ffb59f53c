/** The launch in a sea: her model, moved by her physics, with her wake, mirror image and dry floor. */
import { createWake, type Wake, type WakeOptions, type WakeSource } from "spectral-ocean";
import type { OceanMesh } from "spectral-ocean/three";
import { Group } from "three/webgpu";
import { BoatModel } from "./boat-model.js";
import { type Berth, BoatPhysics, CENTRE, type Helm, SWING } from "./boat-physics.js";

export class Boat extends Group {
  readonly physics = new BoatPhysics();
  readonly model = new BoatModel();
  #afloat: { sea: OceanMesh; wake: Wake; source: WakeSource } | undefined;

  constructor() {
    super();
    this.model.position.copy(CENTRE).negate();
    this.add(this.model);
    this.visible = false;
  }

  /** Undefined while she is out of the water. */
  get wake(): Wake | undefined {
    return this.#afloat?.wake;
  }

  /** Gates a wake on a sea, and puts her in it. She leaves any other. */
  async launch(sea: OceanMesh, berth: Berth, options?: WakeOptions): Promise<void> {
    this.haulOut();
    const wake = await createWake(sea.ocean, options);
    // At full strength her stern waves are steep enough to whiten half of the wedge.
    const source = wake.addHull(this.physics.hull, { strength: 0.75, foam: 0.8 });
    wake.follow(source);
    sea.mirror(this.model);
    sea.mask(this.model.closed);
    sea.foamAround(this.model.closed, { width: 0.5 });
    this.#afloat = { sea, wake, source };
    this.visible = true;
    this.moveTo(berth);
  }

  haulOut(): void {
    if (!this.#afloat) return;
    const { sea, wake } = this.#afloat;
    wake.destroy();
    sea.release(this.model);
    sea.release(this.model.closed);
    this.#afloat = undefined;
    this.visible = false;
  }

  /** Puts her at rest on the water. */
  moveTo(berth: Berth): void {
    if (this.#afloat) this.physics.launch(this.#afloat.sea.ocean, berth);
    this.#applyPose();
  }

  /** Call it before the sea passes the same `dt`, in s of the sea's time. */
  advance(dt: number, helm: Helm): void {
    if (this.#afloat) this.physics.advance(this.#afloat.sea.ocean, dt, helm);
    this.#applyPose();
  }

  #applyPose(): void {
    const { position, quaternion, helm } = this.physics;
    this.position.copy(position);
    this.quaternion.copy(quaternion);
    this.model.outboard.rotation.y = SWING * helm.steer;
    this.#afloat?.source.move({ position: position.toArray(), quaternion: quaternion.toArray() });
  }
}

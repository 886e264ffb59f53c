/** The objects of a scene that meet one sea. */
import type { Camera, Object3D, Vector3 } from "three/webgpu";
import { Bodies } from "./bodies.js";
import { Mirrored } from "./mirrored.js";

export class Objects {
  readonly mirrored = new Mirrored();
  readonly bodies = new Bodies();

  delete(object: Object3D): void {
    this.mirrored.delete(object);
    this.bodies.delete(object);
  }

  /** Call it while a frame is drawn, when the scene's matrices are those of that frame. */
  place(scene: Object3D, camera: Camera, anchor: Vector3): void {
    this.mirrored.place(scene, camera);
    this.bodies.place(scene, anchor);
  }

  dispose(): void {
    this.mirrored.dispose();
    this.bodies.dispose();
  }
}

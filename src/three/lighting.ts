/** Hands a scene's lights and environment to a shader that works in the world's frame. */
import {
  cameraWorldMatrix,
  float,
  materialEnvIntensity,
  pmremTexture,
  vec3,
  vec4,
} from "three/tsl";
import {
  LightingModel,
  type LightingModelDirectInput,
  type Node,
  type NodeBuilder,
} from "three/webgpu";
import type { Float, Vec3 } from "./nodes.js";

/** The light that comes from no lamp. */
export interface Surroundings {
  /** The radiance from a direction, blurred by a roughness from 0 to 1. */
  radiance(direction: Vec3, roughness: Float | number): Vec3;
  /** The irradiance on a surface with this normal. */
  irradiance(normal: Vec3): Vec3;
}

export interface Shading {
  /** Is told of each light: the direction to it, and its irradiance after shadows. */
  addLight(direction: Vec3, irradiance: Vec3): void;
  /** The radiance toward the eye. */
  radiance(surroundings: Surroundings): Vec3;
}

export const UP = vec3(0, 1, 0);

/** A direction in the camera's frame, in the world's. */
export const toWorld = (direction: Node): Vec3 =>
  cameraWorldMatrix.mul(vec4(direction as Vec3, 0)).xyz.normalize();

export class ShadingModel extends LightingModel {
  readonly #shading: Shading;

  constructor(shading: Shading) {
    super();
    this.#shading = shading;
  }

  /** An environment is light enough. */
  override isRequired(): boolean {
    return true;
  }

  override direct({ lightDirection, lightColor }: LightingModelDirectInput): void {
    this.#shading.addLight(toWorld(lightDirection).toVar(), (lightColor as Vec3).toVar());
  }

  override finish(builder: NodeBuilder): void {
    const { irradiance: ambient, outgoingLight } = builder.context as Record<string, Vec3>;
    const map = builder.scene?.environment;
    const fromMap = (direction: Vec3, roughness: Float | number): Vec3 =>
      map
        ? pmremTexture(map, direction, float(roughness as Float)).mul(materialEnvIntensity)
        : vec3(0);
    outgoingLight.assign(
      this.#shading.radiance({
        radiance: (direction, roughness) =>
          map ? fromMap(direction, roughness) : ambient.div(Math.PI),
        irradiance: (normal) => fromMap(normal, 1).mul(Math.PI).add(ambient),
      }),
    );
  }
}

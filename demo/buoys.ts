/** Moored buoys that ride the sea, placed by `sample` alone. */
import type { Ocean } from "spectral-ocean";
import type { OceanMesh } from "spectral-ocean/three";
import { Group, Object3D, Quaternion, Vector3 } from "three/webgpu";
import { BuoyModel, DRAUGHT } from "./buoy-model.js";
import { bedAt } from "./terrain.js";

/** x and z in m from the first, and its kind. */
const MOORINGS = [
  [0, 0, "special"],
  [-12, -26, "port"],
  [-34, 14, "starboard"],
] as const;

/** The time in s that a hull takes to follow the slope, so that ripples do not rock it. */
const ROLL_TIME = 0.4;

/** Where the mast of a buoy that is aground points. */
const HEELED = [0.4, 1, 0.2];

type Water = Pick<Ocean, "sample" | "ground">;

export class Buoys extends Group {
  declare children: BuoyModel[];
  #sea: OceanMesh | undefined;
  readonly #normal = new Vector3();
  readonly #leaning = new Quaternion();

  constructor() {
    super();
    this.add(...MOORINGS.map(([, , mark]) => new BuoyModel(mark)));
    this.moor([0, 0]);
  }

  /** Has a sea mirror them, and gather foam round them, unless it does already. */
  meet(sea: OceanMesh): void {
    if (sea === this.#sea) return;
    this.#sea = sea;
    for (const buoy of this.children) {
      sea.mirror(buoy);
      sea.foamAround(buoy.float, { width: 0.5 });
    }
  }

  /** Puts the first buoy over a world x and z, and the others about it. */
  moor([x, z]: readonly [number, number]): void {
    for (const [at, [alongX, alongZ]] of MOORINGS.entries()) {
      this.children[at].position.set(x + alongX, 0, z + alongZ);
    }
  }

  /** Whether the first buoy stands on the bed, with too little water to float it. */
  isAground(ocean: Water): boolean {
    const { x, z } = this.children[0].position;
    return ocean.sample(x, z).height < bedAt(ocean.ground, x, z) + DRAUGHT;
  }

  /** @param dt The frame's length in s. */
  float(ocean: Water, dt: number): void {
    for (const { position, quaternion } of this.children) {
      const { height, normal } = ocean.sample(position.x, position.z);
      const standing = bedAt(ocean.ground, position.x, position.z) + DRAUGHT;
      position.y = Math.max(height, standing);
      this.#normal.fromArray(height < standing ? HEELED : normal).normalize();
      this.#leaning.setFromUnitVectors(Object3D.DEFAULT_UP, this.#normal);
      quaternion.slerp(this.#leaning, 1 - Math.exp(-dt / ROLL_TIME));
    }
  }
}

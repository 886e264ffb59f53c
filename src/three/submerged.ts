/** Puts the sea's light on other materials: caustics, absorption on the way down, and wet sand. */
import { fwidth, mix, positionWorld } from "three/tsl";
import type { LightingModel, NodeMaterial } from "three/webgpu";
import { caustics } from "./caustics.js";
import { ease } from "./domain.js";
import { directionTo } from "./lighting.js";
import { HookedMaterials } from "./lighting-hooks.js";
import type { Vec3 } from "./nodes.js";
import type { SeaNodes } from "./sea-nodes.js";
import { transmittance } from "./water.js";

/** Daylight's path through the water, over the depth that it reaches. */
const SLANT = 1.15;
/** The share of its light that ground keeps when it is wet. */
const WET = 0.62;

function underSea(model: LightingModel, sea: SeaNodes): void {
  const point = positionWorld.sub(sea.anchor).toVar();
  const pixel = fwidth(point.xz).length().mul(0.7).toVar();
  const [direct, finish] = [model.direct.bind(model), model.finish.bind(model)];
  model.direct = (light, builder) => {
    const focus = sea.shading.caustics ? caustics(sea, point, directionTo(light), pixel) : 1;
    direct({ ...light, lightColor: (light.lightColor as Vec3).mul(focus).toVar() }, builder);
  };
  model.finish = (builder) => {
    finish(builder);
    const wetness = mix(WET, 1, ease(0, sea.look.wash_height.add(0.01), point.y));
    const { outgoingLight } = builder.context as Record<string, Vec3>;
    outgoingLight.mulAssign(transmittance(sea.look, point.y.mul(-SLANT)).mul(wetness));
  };
}

/** The materials that lie under one sea. A material lies under one sea at a time. */
export class Submerged {
  readonly #materials = new HookedMaterials("under water", {
    apply: (model) => underSea(model, this.#sea as SeaNodes),
    key: () => `under ${this.#sea?.anchor.id}`,
  });
  #sea: SeaNodes | undefined;

  add(material: NodeMaterial, sea: SeaNodes): void {
    this.#sea = sea;
    this.#materials.add(material);
  }

  bind(sea: SeaNodes): void {
    this.#sea = sea;
    this.#materials.refresh();
  }

  /** Leaves each material as it was. */
  dispose(): void {
    this.#materials.dispose();
  }
}

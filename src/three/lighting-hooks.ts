/** Changes how other people's materials are lit, in ways that stack and come off in any order. */
import { float } from "three/tsl";
import { type LightingModel, type NodeBuilder, NodeMaterial } from "three/webgpu";

export interface LightingHook {
  /** Changes a material's lighting model while its shader is being made. */
  apply(model: LightingModel): void;
  /** Differs whenever that shader must. */
  key(): string;
}

type Methods = {
  setupLightingModel(builder?: NodeBuilder): LightingModel;
  customProgramCacheKey(): string;
};

/** three.js skips the uniforms of a still object, unless its material has a node as a property. */
const HAS_NODES = float(0);

/** Each material's own methods, and the one hook of each kind that it has. */
const hooked = new WeakMap<NodeMaterial, { own: Methods; hooks: Map<string, HookedMaterials> }>();

function isLit(material: NodeMaterial): boolean {
  // The sea's material has its lights off in some views.
  const hasModel = material?.setupLightingModel !== NodeMaterial.prototype.setupLightingModel;
  return material?.isNodeMaterial === true && (material.lights || hasModel);
}

/** The materials that have one hook. */
export class HookedMaterials {
  readonly #kind: string;
  readonly #hook: LightingHook;
  readonly #materials = new Set<NodeMaterial>();

  /** @param kind A material has one hook of a kind: the last that was given it. */
  constructor(kind: string, hook: LightingHook) {
    this.#kind = kind;
    this.#hook = hook;
  }

  /** It lasts until the material is disposed of. */
  add(material: NodeMaterial): void {
    if (!isLit(material)) {
      throw new TypeError(
        "material must be a lit node material, such as MeshStandardNodeMaterial.",
      );
    }
    const holder = hooked.get(material)?.hooks.get(this.#kind);
    if (holder === this) return;
    if (holder) holder.#remove({ target: material });
    (hooked.get(material) ?? HookedMaterials.#takeOver(material)).hooks.set(this.#kind, this);
    this.#materials.add(material);
    material.needsUpdate = true;
    material.addEventListener("dispose", this.#remove);
  }

  /** Makes their shaders again, after the hook's key has changed. */
  refresh(): void {
    for (const material of this.#materials) material.needsUpdate = true;
  }

  /** Leaves each material as it would be without the hook. */
  dispose(): void {
    for (const target of this.#materials) this.#remove({ target });
  }

  readonly #remove = ({ target }: { target: NodeMaterial }) => {
    const state = hooked.get(target);
    state?.hooks.delete(this.#kind);
    this.#materials.delete(target);
    target.removeEventListener("dispose", this.#remove);
    target.needsUpdate = true;
    if (state?.hooks.size !== 0) return;
    Object.assign(target, state.own, { hooksNode: null });
    hooked.delete(target);
  };

  static #takeOver(material: NodeMaterial) {
    const { setupLightingModel, customProgramCacheKey }: Methods = material;
    const state = { own: { setupLightingModel, customProgramCacheKey }, hooks: new Map() };
    const hooks = () => [...state.hooks.values()].map((one: HookedMaterials) => one.#hook);
    const methods: Methods = {
      setupLightingModel(builder) {
        const model = setupLightingModel.call(material, builder);
        for (const hook of hooks()) hook.apply(model);
        return model;
      },
      customProgramCacheKey: () =>
        [customProgramCacheKey.call(material), ...hooks().map((hook) => hook.key())].join(" "),
    };
    Object.assign(material, methods, { hooksNode: HAS_NODES });
    hooked.set(material, state);
    return state;
  }
}

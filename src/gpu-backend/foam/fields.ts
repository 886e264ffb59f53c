/** The foam fields on a device. */
import type { FoamPlanes, FoamStep, FoamStore, NearAndFar } from "../../surface/foam/step.js";
import {
  isCompatibilityMode,
  levelView,
  type MipTargets,
  mipTargets,
  outputUsage,
} from "../compatibility.js";
import { checked } from "../errors.js";
import { GroundTexture, noGround } from "../ground.js";
import { Ledger, labelled } from "../ledger.js";
import type { CascadeMaps } from "../maps.js";
import { bind, compile } from "../pipelines.js";
import { levelsOf, readAll } from "../readback.js";
import { type BoundKernel, Recorder } from "../recorder.js";
import type { Spares } from "../spares.js";
import { decodeHalves, floatsOf, splitPairs } from "../unpack.js";
import { BUFFER, TEXTURE } from "../usage.js";
import { FOAM_LEVELS, FOAM_TILE, foamCode } from "./kernel.js";
import { FoamStepData } from "./uniform.js";

/** What a renderer sees of one field. */
interface Field {
  readonly texture: GPUTexture;
  /** The texture's levels from 1 up. */
  readonly mips: MipTargets;
}

/** What foam shares with its simulation. */
interface Host {
  readonly spares: Spares;
  /** Records some work, and sees that it is submitted. */
  submit(record: (recorder: Recorder) => void): void;
}

/** Each store, by its near texture: that finds it behind a wrapper too. */
const stores = new WeakMap<object, GpuFoam>();

export class GpuFoam implements FoamStore<GPUTexture> {
  readonly textures: NearAndFar<GPUTexture>;
  readonly topLevel: number;
  readonly dispatches: number;
  readonly #ledger: Ledger;
  readonly #host: Host;
  readonly #data: FoamStepData;
  readonly #uniform: GPUBuffer;
  readonly #fields: NearAndFar<Field>;
  /** Steps read these two in turn, and write the other. Each holds the near field, then the far. */
  readonly #histories: readonly GPUBuffer[];
  readonly #ground: GroundTexture;
  readonly #noGround: GPUTextureView;
  /** Makes the kernels of a step, by the history that it reads. */
  readonly #bind: (heights: GPUTextureView) => BoundKernel[][];
  #bound: { heights: GPUTextureView; kernels: BoundKernel[][] };
  #current = 0;

  /** @param size The texels along each side of a field. */
  static async create(device: GPUDevice, maps: readonly CascadeMaps[], size: number, host: Host) {
    const pipeline = await compileFoam(
      device,
      maps.map(({ layers }) => layers),
      size,
    );
    const ledger = new Ledger(device);
    try {
      const make = () => new GpuFoam(ledger, maps, size, pipeline, host);
      return await checked(device, `allocating foam of size ${size}`, make);
    } catch (error) {
      ledger.releaseAll();
      throw error;
    }
  }

  private constructor(
    ledger: Ledger,
    maps: readonly CascadeMaps[],
    size: number,
    pipeline: GPUComputePipeline,
    host: Host,
  ) {
    const { device } = ledger;
    const near = allocateField(ledger, "near", size);
    const far = allocateField(ledger, "far", size);
    this.textures = { near: near.texture, far: far.texture };
    stores.set(near.texture, this);
    this.topLevel = Math.max(...maps.map(({ texture }) => texture.mipLevelCount - 1));
    this.#ledger = ledger;
    this.#host = host;
    this.#fields = { near, far };
    this.#data = new FoamStepData(maps.map(({ texture }) => texture.width));
    this.#uniform = ledger.filled("foam step", this.#data.bytes, BUFFER.UNIFORM);
    const sampler = device.createSampler({
      label: labelled("foam"),
      minFilter: "linear",
      magFilter: "linear",
      addressModeU: "repeat",
      addressModeV: "repeat",
    });
    const views = maps.map(({ texture }) => texture.createView({ dimension: "2d-array" }));
    const usage = BUFFER.STORAGE | BUFFER.COPY_SRC | BUFFER.COPY_DST;
    this.#histories = [0, 1].map(() => ledger.buffer("foam history", 16 * size * size, usage));
    const levels = [near, far].map(({ texture, mips }) => [levelView(texture, 0), ...mips.views]);
    const which = (field: number) =>
      ledger.filled("foam field", Int32Array.of(field), BUFFER.UNIFORM);
    const outputs =
      fieldsAtOnce(device) === 2 ? [levels.flat()] : levels.map((own, at) => [...own, which(at)]);
    this.dispatches = outputs.length;
    this.#bind = (heights) =>
      [this.#histories, this.#histories.toReversed()].map((histories) => {
        const inputs = [this.#uniform, sampler, heights, ...views, ...histories];
        return outputs.map((output) => bind(device, pipeline, [...inputs, ...output]));
      });
    this.#ground = new GroundTexture(ledger);
    this.#noGround = noGround(ledger);
    this.#bound = { heights: this.#noGround, kernels: this.#bind(this.#noGround) };
  }

  get bytes(): number {
    return this.#ledger.liveBytes;
  }

  step(step: FoamStep): void {
    this.#host.submit((recorder) => this.record(recorder, step));
  }

  /** Records what `step` submits. The uniform is written at once, so a submission has one step. */
  record(recorder: Recorder, step: FoamStep): void {
    const groups = this.textures.near.width / FOAM_TILE;
    const heights = this.#ground.view(step.ground) ?? this.#noGround;
    if (heights !== this.#bound.heights) this.#bound = { heights, kernels: this.#bind(heights) };
    this.#data.write(step);
    this.#ledger.device.queue.writeBuffer(this.#uniform, 0, this.#data.bytes);
    for (const kernel of this.#bound.kernels[this.#current]) {
      recorder.dispatch(kernel, groups, groups, 2 / this.dispatches);
    }
    this.#fields.near.mips.finish(recorder);
    this.#fields.far.mips.finish(recorder);
    this.#current = 1 - this.#current;
  }

  adopt({ textures }: FoamStore): void {
    const previous = stores.get(textures.near as object);
    if (!previous) throw new TypeError("foam on a GPU can adopt only other foam on a GPU.");
    // It is submitted at once, so the caller may destroy `previous` at once.
    const recorder = new Recorder(this.#ledger.device, "foam hand-over");
    const [from, to] = [previous, this].map((store) => store.#histories[store.#current]);
    recorder.encoder().copyBufferToBuffer(from, 0, to, 0, to.size);
    recorder.submit();
  }

  read(reuse?: NearAndFar<FoamPlanes>): Promise<NearAndFar<FoamPlanes>> {
    const { near, far } = this.textures;
    const cells = near.width ** 2;
    const sources = [
      { buffer: this.#histories[this.#current] },
      { texture: near },
      { texture: far },
    ];
    const planes = ([history, ...texels]: Uint8Array[]) => {
      const field = (index: number, old?: FoamPlanes) => {
        const [density, freshness] = [old?.density, old?.freshness].map((one) =>
          floatsOf(cells, one),
        );
        splitPairs(
          history.subarray(8 * cells * index, 8 * cells * (index + 1)),
          density,
          freshness,
        );
        return { density, freshness, jacobian: decodeHalves(texels[index], old?.jacobian, 4) };
      };
      return { near: field(0, reuse?.near), far: field(1, reuse?.far) };
    };
    return readAll(this.#ledger.device, sources, planes, this.#host.spares);
  }

  readTextures(): Promise<NearAndFar<Float32Array[]>> {
    const sources = [this.textures.near, this.textures.far].flatMap((texture) => levelsOf(texture));
    const decode = (parts: Uint8Array[]) => {
      const levels = parts.map((bytes) => decodeHalves(bytes));
      return { near: levels.slice(0, FOAM_LEVELS), far: levels.slice(FOAM_LEVELS) };
    };
    return readAll(this.#ledger.device, sources, decode, this.#host.spares);
  }

  destroy(): void {
    this.#ledger.releaseAll();
  }
}

/** Where the limit on storage textures was raised, one dispatch steps both fields. */
function fieldsAtOnce({ limits }: GPUDevice): number {
  return limits.maxStorageTexturesPerShaderStage >= 2 * FOAM_LEVELS ? 2 : 1;
}

/** @param layers By slot. */
export function compileFoam(
  device: GPUDevice,
  layers: readonly CascadeMaps["layers"][],
  size: number,
) {
  return compile(device, "foam", foamCode(fieldsAtOnce(device), size, layers));
}

function allocateField(ledger: Ledger, name: string, size: number): Field {
  // Dawn clears a new render target on the card, but uploads zeros to any other texture.
  const clearable = isCompatibilityMode(ledger.device) ? 0 : TEXTURE.RENDER_ATTACHMENT;
  const texture = ledger.texture({
    label: `${name} foam`,
    size,
    format: "rgba16float",
    usage: outputUsage(ledger.device) | clearable,
    mipLevelCount: FOAM_LEVELS,
  });
  return { texture, mips: mipTargets(ledger, texture, 1, FOAM_LEVELS - 1) };
}

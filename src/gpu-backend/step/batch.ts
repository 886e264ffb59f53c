/** Cascades of one size that step together, in the same dispatches and into the same texture. */
import type { Blend } from "../../spectrum/blend.js";
import type { Modes } from "../../spectrum/modes.js";
import { levelView, type MipTargets, mipTargets } from "../compatibility.js";
import type { CompileLines, LineKernel, RunLines } from "../fft/line-pass.js";
import type { Ledger } from "../ledger.js";
import { type CascadeMaps, cascadeLayers, createMapTexture } from "../maps.js";
import { compileMips, type MipKernel, type RunMips } from "../mips.js";
import type { Dispatcher } from "../recorder.js";
import { BUFFER } from "../usage.js";
import { Blender, compileBlend } from "./blend.js";
import { columnPass } from "./columns.js";
import { PLANES } from "./planes.js";
import { ROW_MIPS, rowPass } from "./rows.js";
import {
  coefficientBytes,
  coversWaves,
  packCoefficients,
  packWaves,
  type WaveSource,
  waveBytes,
} from "./tables.js";
import { type CascadeState, type PlacedBlend, TickData } from "./tick.js";

/**
 * A dispatch has a fixed cost, which small cascades should share. Past this many cells that cost no
 * longer matters, and the tables of a blend would outgrow the default limit on a binding.
 */
const MOST_CELLS = 2 ** 22;

/** Which slots step together. */
export interface BatchPlan {
  readonly size: number;
  readonly slots: number[];
}

export function planBatches(sizes: readonly number[]): BatchPlan[] {
  const plans: BatchPlan[] = [];
  for (const [slot, size] of sizes.entries()) {
    const open = plans.find(
      (plan) => plan.size === size && (plan.slots.length + 1) * size * size <= MOST_CELLS,
    );
    if (open) open.slots.push(slot);
    else plans.push({ size, slots: [slot] });
  }
  return plans;
}

/** By slot: where its maps will lie in its batch's texture. */
export function mapLayers(sizes: readonly number[]): CascadeMaps["layers"][] {
  const members = planBatches(sizes).flatMap(({ slots }) => [...slots.entries()]);
  return members.sort((a, b) => a[1] - b[1]).map(([member]) => cascadeLayers(member));
}

/** The room that a batch needs between its two passes. Batches run in turn, so they share it. */
export function planeBytes({ size, slots }: BatchPlan): number {
  return slots.length * PLANES * 8 * size * (size / 2);
}

export interface StepKernels {
  readonly blend: GPUComputePipeline;
  readonly columns: LineKernel;
  readonly rows: LineKernel;
  readonly mips: MipKernel | undefined;
}

export async function compileStep(
  device: GPUDevice,
  compileLines: CompileLines,
  size: number,
  withMips: boolean,
): Promise<StepKernels> {
  const [columns, rows, blend] = await Promise.all([
    compileLines(device, columnPass(size)),
    compileLines(device, rowPass(size, withMips)),
    compileBlend(device),
    // Most row passes make the first mips, so that kernel for the rest need not wait for this one.
    withMips && compileMips(device, size, ROW_MIPS),
  ]);
  const made = rows.summarises ? ROW_MIPS : 0;
  return {
    blend,
    columns,
    rows,
    mips: withMips ? await compileMips(device, size, made) : undefined,
  };
}

/** What all of a sea's batches share. */
export interface Workspace {
  readonly ledger: Ledger;
  readonly planes: GPUBuffer;
  /** Where coefficients are packed on their way to the device. */
  readonly staging: Float32Array<ArrayBuffer>;
}

/** A member is an index into `slots`. */
export class Batch {
  readonly size: number;
  readonly slots: readonly number[];
  readonly texture: GPUTexture;
  readonly #workspace: Workspace;
  readonly #kernels: StepKernels;
  readonly #tickData: TickData;
  readonly #tick: GPUBuffer;
  readonly #coefficients: GPUBuffer;
  readonly #waves: GPUBuffer;
  readonly #blender: Blender;
  readonly #columns: RunLines;
  readonly #rows: RunLines;
  readonly #rowMips: MipTargets;
  readonly #mips: RunMips | undefined;
  readonly #states: (CascadeState & { readonly waves: WaveSource })[] = [];
  /** By member: the blend that it holds, if it holds one. */
  readonly #blends: (Blend | undefined)[] = [];
  /** The same, once their tables are on the device. Undefined after one of them changes. */
  #placed: readonly (PlacedBlend | undefined)[] | undefined;
  /** By member: whether its maps already show the still water that it holds, so steps can skip it. */
  readonly #resting: boolean[] = [];

  constructor({ size, slots }: BatchPlan, kernels: StepKernels, workspace: Workspace) {
    const { ledger, planes } = workspace;
    const count = slots.length;
    const table = (name: string, bytes: number) =>
      ledger.buffer(`${size}² ${name}`, count * bytes, BUFFER.STORAGE | BUFFER.COPY_DST);
    this.size = size;
    this.slots = slots;
    this.#workspace = workspace;
    this.#kernels = kernels;
    this.texture = createMapTexture(ledger, size, count, kernels.mips !== undefined);
    this.#tickData = new TickData(size);
    this.#tick = ledger.filled(`${size}² tick`, this.#tickData.bytes, BUFFER.UNIFORM);
    this.#coefficients = table("coefficients", coefficientBytes(size));
    this.#waves = table("waves", waveBytes(size));
    this.#blender = new Blender(ledger, kernels.blend, this.#tick, this.#coefficients);
    const inputs = [this.#tick, this.#coefficients, this.#waves, planes];
    this.#columns = kernels.columns.bind(ledger, inputs, count);
    const unused = ledger.buffer(`${size}² no inspection`, 4, BUFFER.STORAGE);
    this.#rowMips = mipTargets(ledger, this.texture, 1, kernels.rows.summarises ? ROW_MIPS : 0);
    this.#rows = this.#bindRows(ledger, unused, count);
    this.#mips = kernels.mips?.(ledger, this.texture, this.#tick);
  }

  /** Sends a member's modes to the device. Only the coefficients within `reach` travel. */
  upload(member: number, modes: Modes | Blend): void {
    const { ledger, staging } = this.#workspace;
    const { queue } = ledger.device;
    const { size, reach, patchSize, choppiness, omega, orbitDepth } = modes;
    let { waves, unit } = this.#states[member] ?? {};
    if (!waves || !coversWaves(waves, modes)) {
      waves = { size, reach, patchSize, omega, orbitDepth };
      const packed = packWaves(waves);
      queue.writeBuffer(this.#waves, member * waveBytes(size), packed.words);
      unit = packed.unit;
    }
    if ("coefficients" in modes) {
      const length = packCoefficients(modes, staging);
      queue.writeBuffer(this.#coefficients, member * coefficientBytes(size), staging, 0, length);
    }
    const current = [...modes.current] as const;
    this.#states[member] = { reach, patchSize, choppiness, current, waves, unit };
    this.#blends[member] = "coefficients" in modes ? undefined : modes;
    this.#placed = undefined;
    this.#resting[member] = false;
  }

  /** Records a step of one member, or of all. One submission holds one time for each batch. */
  record(recorder: Dispatcher, time: number, member?: number): void {
    let [first, last] = member === undefined ? [0, this.slots.length - 1] : [member, member];
    while (first <= last && this.#resting[first]) first++;
    while (first <= last && this.#resting[last]) last--;
    const count = last - first + 1;
    if (count === 0) return;
    this.#placed ??= this.#blender.place(this.#blends);
    this.#dispatch(recorder, count, this.#setTick(time, first, count, false));
    for (let at = first; at <= last; at++) this.#resting[at] = this.#states[at].reach === 0;
  }

  /** How many dispatches `record` makes. */
  get dispatches(): number {
    let count = 0;
    this.#dispatch({ dispatch: () => count++, copyTexture() {} }, 1, 1);
    return count;
  }

  /**
   * Records the same step again for one member, with its f32 fields stored into `inspection`.
   *
   * @param ledger Takes what is allocated for this run alone.
   */
  recordInspection(
    recorder: Dispatcher,
    time: number,
    member: number,
    inspection: GPUBuffer,
    ledger: Ledger,
  ): void {
    this.#columns(recorder, 1, this.#setTick(time, member, 1, true));
    this.#bindRows(ledger, inspection, 1)(recorder, 1, this.size / 2);
  }

  #dispatch(recorder: Dispatcher, members: number, columns: number): void {
    this.#blender.record(recorder, members, columns - 1);
    this.#columns(recorder, members, columns);
    this.#rows(recorder, members, this.size / 2);
    this.#rowMips.finish(recorder);
    this.#mips?.(recorder, members);
  }

  #bindRows(ledger: Ledger, inspection: GPUBuffer, count: number): RunLines {
    const resources = [this.#tick, this.#workspace.planes, levelView(this.texture, 0), inspection];
    return this.#kernels.rows.bind(ledger, [...resources, ...this.#rowMips.views], count);
  }

  /** @returns How many columns hold any coefficient. */
  #setTick(time: number, first: number, count: number, inspect: boolean): number {
    let reach = 0;
    this.#tickData.setRange(first, inspect);
    for (let member = first; member < first + count; member++) {
      this.#tickData.setCascade(member - first, this.#states[member], time);
      this.#tickData.setBlend(member - first, this.#placed?.[member]);
      reach = Math.max(reach, this.#states[member].reach);
    }
    this.#workspace.ledger.device.queue.writeBuffer(this.#tick, 0, this.#tickData.bytes);
    return reach + 1;
  }
}

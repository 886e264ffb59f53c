/** One sea on a device: its batches of cascades, and the submission that steps them. */
import type { MapLevel, Probe, Resources, Simulation } from "../ocean/backend.js";
import {
  requireGrid,
  requireLength,
  requireModes,
  requireSizes,
} from "../ocean/backend-arguments.js";
import { show } from "../oracle/arguments.js";
import { type Blend, MAX_BLEND_TERMS } from "../spectrum/blend.js";
import { FIELD_NAMES, type FieldName, type Fields, mapFields } from "../spectrum/fields.js";
import type { Modes } from "../spectrum/modes.js";
import type { FoamStore } from "../surface/foam/step.js";
import { isCompatibilityMode, LayerCopy } from "./compatibility.js";
import { assertAlive, checked, watch } from "./errors.js";
import type { CompileLines } from "./fft/line-pass.js";
import { GpuFoam } from "./foam/fields.js";
import { Ledger } from "./ledger.js";
import {
  type CascadeMaps,
  cascadeMaps,
  fieldErrors,
  readMapFields,
  readMapLevels,
} from "./maps.js";
import { compileProbe } from "./probe.js";
import { readAll } from "./readback.js";
import { Recorder } from "./recorder.js";
import { Spares } from "./spares.js";
import { Batch, compileStep, planBatches, planeBytes } from "./step/batch.js";
import { INSPECTED } from "./step/rows.js";
import { coefficientBytes } from "./step/tables.js";
import { floatsOf } from "./unpack.js";
import { BUFFER } from "./usage.js";

/** A sea on a WebGPU device. Each step is one submission, and reads nothing back. */
export interface GpuSimulation extends Simulation {
  readonly device: GPUDevice;
  /** The textures that each step fills for a slot. */
  maps(slot: number): CascadeMaps;
  /** Reads a slot's maps back, and gives each field's relative L2 error against its f32 values. */
  mapErrors(slot: number): Promise<Record<FieldName, number>>;
  loadBlend(slot: number, blend: Blend): void;
  read(slot: number, reuse?: Fields): Promise<Fields>;
  readMaps(slot: number, reuse?: readonly MapLevel[]): Promise<MapLevel[]>;
  together(tick: () => void): void;
  createFoam(size: number): Promise<FoamStore<GPUTexture>>;
  createProbe(): Promise<Required<Probe>>;
  resources(): Resources;
}

interface Slot {
  readonly batch: Batch;
  readonly member: number;
  readonly maps: CascadeMaps;
  /** In compatibility mode, what `maps.views` shows, once it has been asked for. */
  readonly copies: LayerCopy[];
  /** Modes wait here for the next step, so that `read` can still repeat the last one. */
  pending?: Modes | Blend;
  /** The time of the last step, in s. */
  time?: number;
}

export class WebGpuSimulation implements GpuSimulation {
  readonly device: GPUDevice;
  /** Whatever is allocated here counts in `resources()`, and is freed by `destroy()`. */
  readonly ledger: Ledger;
  readonly #batches: readonly Batch[];
  readonly #spares: Spares;
  readonly #slots: Slot[] = [];
  /** Error scopes cost more than a step, so steps are watched only until every slot has run. */
  #watched = false;
  /** The submission that `together` holds open. */
  #open: Recorder | undefined;
  #failure: unknown;
  #destroyed = false;

  static async create(
    device: GPUDevice,
    sizes: readonly number[],
    compileLines: CompileLines,
    mips: boolean,
  ): Promise<WebGpuSimulation> {
    requireSizes(sizes);
    const plans = planBatches(sizes);
    const kernels = await Promise.all(
      plans.map(({ size }) => compileStep(device, compileLines, size, mips)),
    );
    const ledger = new Ledger(device);
    try {
      return await checked(device, `allocating cascades of size ${sizes.join(", ")}`, () => {
        const planes = ledger.buffer("planes", Math.max(...plans.map(planeBytes)), BUFFER.STORAGE);
        const staging = new Float32Array(coefficientBytes(Math.max(...sizes)) / 4);
        const workspace = { ledger, planes, staging };
        const batches = plans.map((plan, index) => new Batch(plan, kernels[index], workspace));
        return new WebGpuSimulation(ledger, batches);
      });
    } catch (error) {
      ledger.releaseAll();
      throw error;
    }
  }

  private constructor(ledger: Ledger, batches: readonly Batch[]) {
    this.device = ledger.device;
    this.ledger = ledger;
    this.#batches = batches;
    this.#spares = new Spares(ledger.device);
    for (const batch of batches) {
      for (const [member, slot] of batch.slots.entries()) {
        const maps = cascadeMaps(batch.texture, member, (layer) => this.#plainView(slot, layer));
        this.#slots[slot] = { batch, member, maps, copies: [] };
      }
    }
  }

  /** A 2D view of one layer of a slot's maps. */
  #plainView(slot: number, layer: number): GPUTextureView {
    const {
      batch: { texture },
      copies,
    } = this.#slots[slot];
    if (!isCompatibilityMode(this.device)) {
      const label = `${texture.label}, layer ${layer}`;
      return texture.createView({
        label,
        dimension: "2d",
        baseArrayLayer: layer,
        arrayLayerCount: 1,
      });
    }
    this.#assertUsable();
    const copy = new LayerCopy(this.ledger, texture, layer);
    copies.push(copy);
    this.#submit((recorder) => copy.refresh(recorder));
    return copy.view;
  }

  load(slot: number, modes: Modes): void {
    const state = this.#slot(slot);
    requireModes(modes, state.batch.size);
    state.pending = modes;
  }

  loadBlend(slot: number, blend: Blend): void {
    const state = this.#slot(slot);
    const { size, noise, terms } = blend;
    requireGrid(blend, state.batch.size);
    if (!(terms.length >= 1 && terms.length <= MAX_BLEND_TERMS)) {
      throw new RangeError(`A blend has 1 to ${MAX_BLEND_TERMS} terms, got ${terms.length}.`);
    }
    requireLength("blend.noise", noise, 2 * size * size);
    for (const { variances } of terms) requireLength("a term's variances", variances, size * size);
    state.pending = blend;
  }

  step(time: number, slot?: number): void {
    this.#assertUsable();
    const submit = () => this.#submit((recorder) => this.record(recorder, time, slot));
    if (this.#watched) {
      submit();
      return;
    }
    watch(this.device, "stepping the sea", submit).catch((error) => {
      this.#failure ??= error;
    });
    this.#watched = slot === undefined || this.#slots.every((state) => state.time !== undefined);
  }

  /** Gives a step and its foam one submission, unless that step is to be watched. */
  together(tick: () => void): void {
    if (this.#watched) this.#submit(tick);
    else tick();
  }

  /** Records into the open submission, or else into one of its own. */
  #submit(record: (recorder: Recorder) => void): void {
    const outer = this.#open;
    const recorder = outer ?? new Recorder(this.device, "step");
    this.#open = recorder;
    try {
      record(recorder);
    } finally {
      this.#open = outer;
      // Even after a throw: a batch counts on every step that it has recorded.
      if (!outer) recorder.submit();
    }
  }

  /** Records what `step` submits. Uniforms are written at once, so a submission has one time. */
  record(recorder: Recorder, time: number, slot?: number): void {
    if (!Number.isFinite(time)) {
      throw new RangeError(`time must be finite, in s, got ${show(time)}.`);
    }
    const only = slot === undefined ? undefined : this.#slot(slot);
    const moving = only ? [only] : this.#slots;
    if (moving.some((state) => !state.pending && state.time === undefined)) {
      throw new Error("Every slot must be loaded before it is stepped.");
    }
    for (const state of moving) {
      if (state.pending) state.batch.upload(state.member, state.pending);
      state.pending = undefined;
      state.time = time;
    }
    if (only) only.batch.record(recorder, time, only.member);
    else for (const batch of this.#batches) batch.record(recorder, time);
    for (const { copies } of moving) for (const copy of copies) copy.refresh(recorder);
  }

  /** Runs the slot's last step again, through the same pipelines, keeping the f32 values. */
  async read(slot: number, reuse?: Fields): Promise<Fields> {
    const { batch, member, time } = this.#slot(slot);
    if (time === undefined) throw new Error(`Slot ${slot} must be stepped before it is read.`);
    const cells = batch.size ** 2;
    const ledger = new Ledger(this.device);
    try {
      const bytes = 4 * FIELD_NAMES.length * cells;
      const buffer = await checked(this.device, `inspecting slot ${slot}`, () => {
        const inspection = ledger.buffer("inspection", bytes, BUFFER.STORAGE | BUFFER.COPY_SRC);
        const recorder = new Recorder(this.device, "inspection");
        batch.recordInspection(recorder, time, member, inspection, ledger);
        recorder.submit();
        // The readback's staging buffer is as large again.
        this.ledger.notePeak(ledger.liveBytes + bytes);
        return inspection;
      });
      const copyOut = ([{ buffer: mapped }]: Uint8Array[]) =>
        mapFields((name) => {
          const field = floatsOf(cells, reuse?.[name]);
          field.set(new Float32Array(mapped, 4 * cells * INSPECTED.indexOf(name), cells));
          return field;
        });
      const fields = await readAll(this.device, [{ buffer }], copyOut, this.#spares);
      if (this.#failure) throw this.#failure;
      return fields;
    } finally {
      ledger.releaseAll();
    }
  }

  maps(slot: number): CascadeMaps {
    return this.#slot(slot).maps;
  }

  async readMaps(slot: number, reuse?: readonly MapLevel[]): Promise<MapLevel[]> {
    const maps = this.maps(slot);
    return readMapLevels(this.device, maps, maps.texture.mipLevelCount, this.#spares, reuse);
  }

  async mapErrors(slot: number): Promise<Record<FieldName, number>> {
    // The maps are copied first, as the step left them: `read` writes them again.
    const [stored, exact] = await Promise.all([
      readMapFields(this.device, this.maps(slot)),
      this.read(slot),
    ]);
    return fieldErrors(exact, stored);
  }

  createFoam(size: number) {
    return GpuFoam.create(this.device, this.#allMaps(), size, {
      spares: this.#spares,
      submit: (record) => this.#submit(record),
    });
  }

  createProbe() {
    return compileProbe(this.ledger, this.#allMaps());
  }

  resources(): Resources {
    const { liveBytes, peakBytes } = this.ledger;
    const dispatches = this.#batches.reduce((sum, batch) => sum + batch.dispatches, 0);
    return { liveBytes, peakBytes, dispatchesPerStep: this.#destroyed ? 0 : dispatches };
  }

  destroy(): void {
    this.#destroyed = true;
    this.#spares.close();
    this.ledger.releaseAll();
  }

  #allMaps(): CascadeMaps[] {
    return this.#slots.map((_, slot) => this.maps(slot));
  }

  #assertUsable(): void {
    if (this.#destroyed) throw new Error("This simulation has been destroyed.");
    assertAlive(this.device);
    if (this.#failure) throw this.#failure;
  }

  #slot(slot: number): Slot {
    this.#assertUsable();
    if (!Number.isInteger(slot) || !this.#slots[slot]) {
      throw new RangeError(
        `slot must be a whole number from 0 to ${this.#slots.length - 1}, got ${show(slot)}.`,
      );
    }
    return this.#slots[slot];
  }
}

/** The waves that bodies and splashes make, on a patch of the sea around the viewer. */
import * as v from "valibot";
import { parseFields } from "../config/parse-fields.js";
import { between, fields, flag, oneOf, positive, shown } from "../config/quantity.js";
import type { Check } from "../gates/report.js";
import type { Resources, Simulation } from "../ocean/backend.js";
import type { Engine } from "../ocean/engine.js";
import { Ocean } from "../ocean/ocean.js";
import { norm } from "../oracle/metrics.js";
import { meanWater } from "../surface/flow.js";
import { Hull } from "../surface/hull/hull.js";
import { checkNames, checkPosition } from "../surface/queries.js";
import { SurfaceCursor } from "../surface/site.js";
import { type HullSettings, HullSource, type WakeSource } from "./hull-source.js";
import { RunningWake } from "./running-wake.js";
import { inWindow } from "./step.js";

const RESOLUTIONS = [128, 256, 512, 1024] as const;

export interface WakeOptions {
  /** The patch's width in m, from 1 to 10,000. Its outer eighths absorb. Default 100. */
  readonly extent?: number;
  /** The cells along each side. Default 256, or 128 if no cascade has more. */
  readonly resolution?: (typeof RESOLUTIONS)[number];
  /** Whether queries and hulls feel it. On WebGPU that takes a copy on the CPU. Default true. */
  readonly queries?: boolean;
  /** The time in s over which its foam fades to 1/e, up to 600. Default 6. */
  readonly foamLifetime?: number;
}

export interface SplashOptions {
  /** The crater's, in m, up to an eighth of the extent. Default 0.5, or that eighth. */
  readonly radius?: number;
  /** At its middle, in m, within ±100. Below 0 it is a mound. Default half the radius. */
  readonly depth?: number;
  /** At its middle, from 0 to 1, which is white. Default 1. */
  readonly foam?: number;
}

/** A copy of a wake's cells, by rows along z. Cell (i, j) is centred on origin + (i + ½, j + ½) · extent / size. */
export interface WakeReading {
  /** In s. */
  readonly time: number;
  /** In m, in the caller's frame. */
  readonly origin: readonly [number, number];
  readonly extent: number;
  readonly size: number;
  /** In m, before the fade at the edges and over a ground. */
  readonly height: Float32Array;
  /** From 0 to 1. */
  readonly foam: Float32Array;
  /** Of the waves, kinetic and potential, in J. */
  readonly energy: number;
}

/** Checks options against their schemas, and refuses a name that is not among them. */
function parseOptions<Entries extends v.ObjectEntries>(
  subject: string,
  entries: Entries,
  given: object,
) {
  checkNames(subject, given, Object.keys(entries));
  return parseFields(fields(entries), given);
}

/**
 * Gates a wake on an ocean's backend, and lays it on that ocean. It takes its turn as `configure` does.
 *
 * @throws RangeError that names a bad option, or GateError with the report.
 */
export async function createWake<S extends Simulation>(
  ocean: Ocean<S>,
  options: WakeOptions = {},
): Promise<Wake> {
  if (!(ocean instanceof Ocean)) {
    throw new TypeError(`ocean must be what createOcean resolves to, got ${shown(ocean)}`);
  }
  const engine = Ocean.engineOf(ocean);
  const isCoarse = engine.live.allocation.sizes.every((size) => size <= 128);
  const schema = {
    extent: v.optional(between(1, 10_000, "m"), 100),
    resolution: v.optional(oneOf(RESOLUTIONS), isCoarse ? 128 : 256),
    queries: v.optional(flag(), true),
    foamLifetime: v.optional(positive(600, "s"), 6),
  };
  const {
    extent,
    resolution: size,
    queries,
    foamLifetime,
  } = parseOptions("a wake", schema, options);
  if (engine.wake) throw new Error("this ocean already has a wake: destroy that one first");
  const running = new RunningWake(engine, { size, cell: extent / size, foamLifetime }, queries);
  try {
    await engine.change({ patch: {} });
  } catch (error) {
    running.destroy();
    throw error;
  }
  return new Wake(engine, running);
}

export class Wake {
  /** In m. */
  readonly extent: number;
  readonly resolution: number;
  readonly #engine: Engine<Simulation>;
  readonly #running: RunningWake;

  /** @internal `createWake` is the public form. */
  constructor(engine: Engine<Simulation>, running: RunningWake) {
    this.resolution = running.layout.size;
    this.extent = running.layout.size * running.layout.cell;
    this.#engine = engine;
    this.#running = running;
  }

  get #live() {
    const running = this.#running;
    if (!running.stores) throw new Error("this wake was destroyed: make another with createWake");
    return { running, stores: running.stores };
  }

  /** The figures of the gate that it passed on the ocean's backend. */
  get checks(): readonly Check[] {
    return this.#live.stores.checks;
  }

  /** Adds a body of this hull's shape. It makes waves as its `move` moves it through the water. */
  addHull(hull: Hull, options: Partial<HullSettings> = {}): WakeSource {
    const { running } = this.#live;
    if (!(hull instanceof Hull)) {
      throw new TypeError(`hull must be what createHull returns, got ${shown(hull)}`);
    }
    const schema = { strength: v.optional(between(0, 2), 1), foam: v.optional(between(0, 1), 0.6) };
    const settings = parseOptions("a wake's hull", schema, options);
    const { span } = Hull.shapeOf(hull);
    if (span > this.extent / 2) {
      throw new RangeError(
        `a hull ${Number(span.toPrecision(3))} m across needs a wake with an extent of at least ` +
          `${Math.ceil(2 * span)} m, and this one has ${this.extent} m`,
      );
    }
    return new HullSource(hull, settings, running);
  }

  /** Makes a crater at a world position in m, at the next tick. Rings spread from it. */
  splash(x: number, z: number, options: SplashOptions = {}): void {
    const { splashes } = this.#live.running;
    checkPosition(x, z);
    const widest = this.extent / 8;
    const schema = {
      radius: v.optional(positive(widest, "m"), Math.min(0.5, widest)),
      depth: v.optional(between(-100, 100, "m")),
      foam: v.optional(between(0, 1), 1),
    };
    const { radius, depth = radius / 2, foam } = parseOptions("a splash", schema, options);
    const { origin, surface, live } = this.#engine;
    const cursor = new SurfaceCursor(surface.forQueries(live.state), origin, true);
    // The cells are fixed in the water, which the waves have displaced.
    const [dx, , dz] = cursor.moveTo(x, z).displacement();
    splashes.push({ x: origin[0] + x - dx, z: origin[1] + z - dz, radius, depth, foam });
  }

  /** Centres the patch on one of its sources, or with null on the viewer again. */
  follow(source: WakeSource | null): void {
    const { running } = this.#live;
    if (source !== null && !running.hulls.has(source as HullSource)) {
      throw new TypeError("follow takes a source that this wake's addHull returned, or null");
    }
    running.followed = (source as HullSource | null) ?? undefined;
  }

  /** A copy of its cells at the last tick. On a GPU it waits for a readback. */
  async read(): Promise<WakeReading> {
    const { running, stores } = this.#live;
    const { layout, window } = running;
    const { origin, live } = this.#engine;
    const { state } = live;
    const { field, foam } = inWindow(await stores.drawn.read(), window.index, layout.size);
    const weight = meanWater(state, "density") * meanWater(state, "gravity");
    return {
      time: state.time,
      origin: [window.corner[0] - origin[0], window.corner[1] - origin[1]],
      extent: this.extent,
      size: layout.size,
      height: foam.map((_, at) => field[2 * at]),
      foam,
      energy: (weight * layout.cell ** 2 * norm(field) ** 2) / 2,
    };
  }

  /** What it holds, on the backend and on the CPU. The ocean's own figures leave this out. */
  resources(): Resources {
    const parts = this.#running.stores?.all.map((store) => store.resources()) ?? [];
    const sum = (name: keyof Resources) => parts.reduce((total, part) => total + part[name], 0);
    return {
      liveBytes: sum("liveBytes"),
      peakBytes: sum("peakBytes"),
      dispatchesPerStep: parts[0]?.dispatchesPerStep ?? 0,
    };
  }

  /** Takes it off the sea. It is safe to call twice, and the ocean's `destroy` calls it too. */
  destroy(): void {
    this.#running.destroy();
  }
}

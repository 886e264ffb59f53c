/** Reads the surface with every mode, from wherever the backend keeps it, without stalling. */
import type { XZ } from "../surface/point.js";
import { SurfacePoint } from "../surface/point.js";
import { checkBatch, SurfaceQueries } from "../surface/queries.js";
import { PROBE_STRIDE, type Probe, type Simulation } from "./backend.js";
import { gateProbe } from "./backend-gate.js";
import type { Engine } from "./engine.js";

/** The surface at some world positions, in m. */
export interface ProbeAnswer {
  /** The sea's time in s when it was read, which may be some frames ago. */
  readonly time: number;
  /** One number for each point. Heights include the water level, and displacements do not. */
  readonly height: Float32Array;
  readonly jacobian: Float32Array;
  /** How far the water that was found lies from the position that was asked for. */
  readonly residual: Float32Array;
  /** Three numbers for each point: x, y, z. */
  readonly displacement: Float32Array;
  readonly normal: Float32Array;
}

/** The most points in a call, and in a readback. Their data fit WebGPU's least limits. */
export const MOST_PROBE_POINTS = 2 ** 18;

interface Request {
  /** In the sea's own frame. */
  readonly points: Float64Array;
  resolve(answer: ProbeAnswer): void;
  reject(error: unknown): void;
}

/** Keeps one readback in flight. Calls that come meanwhile share the next, so none piles up. */
export class Prober {
  readonly #engine: Engine<Simulation>;
  readonly #probes = new WeakMap<Simulation, Probe>();
  readonly #waiting: Request[] = [];
  #busy = false;

  constructor(engine: Engine<Simulation>) {
    this.#engine = engine;
  }

  probe(asked: ArrayLike<number>, origin: XZ): Promise<ProbeAnswer> {
    return new Promise((resolve, reject) => {
      if (asked?.length > 2 * MOST_PROBE_POINTS) {
        const got = asked.length / 2;
        throw new RangeError(`a probe takes at most ${MOST_PROBE_POINTS} points, got ${got}.`);
      }
      checkBatch(asked, {});
      const points = Float64Array.from(asked).map((value, at) => value + origin[at % 2]);
      const { state, allocation } = this.#engine.live;
      if (points.length === 0) return resolve(blankAnswer(state.time, 0));
      if (!allocation.simulation.createProbe) return resolve(fromGrids(this.#engine, points));
      this.#waiting.push({ points, resolve, reject });
      if (!this.#busy) void this.#serve();
    });
  }

  /** Frees what was held for a ground that has gone. */
  freeOldGround(): void {
    const { allocation, state } = this.#engine.live;
    this.#probes.get(allocation.simulation)?.keepOnly?.(state.ground);
  }

  async #serve(): Promise<void> {
    this.#busy = true;
    while (this.#waiting.length > 0) {
      const requests = this.#takeBatch();
      try {
        const answers = await this.#answer(requests);
        for (const [at, { resolve }] of requests.entries()) resolve(answers[at]);
      } catch (error) {
        for (const { reject } of requests) reject(error);
      }
    }
    this.#busy = false;
  }

  #takeBatch(): Request[] {
    let total = 0;
    const over = this.#waiting.findIndex(({ points }) => {
      total += points.length / 2;
      return total > MOST_PROBE_POINTS;
    });
    return this.#waiting.splice(0, over < 0 ? Infinity : over);
  }

  async #answer(requests: readonly Request[]): Promise<ProbeAnswer[]> {
    const { allocation, state } = this.#engine.live;
    const { simulation, backend, sizes } = allocation;
    if (!simulation.createProbe)
      return requests.map(({ points }) => fromGrids(this.#engine, points));
    const probe = this.#probes.get(simulation);
    if (!probe) {
      await gateProbe(backend, sizes);
      const isRunning = this.#engine.live.allocation.simulation === simulation;
      if (isRunning) this.#probes.set(simulation, await simulation.createProbe());
      return this.#answer(requests); // The sea may have been replaced meanwhile.
    }
    const all = new Float64Array(requests.reduce((sum, { points }) => sum + points.length, 0));
    let end = 0;
    const spans = requests.map(({ points }) => {
      all.set(points, end);
      end += points.length;
      return [end - points.length, end].map((at) => (at / 2) * PROBE_STRIDE);
    });
    const { time, level, slots, swell, ground } = state;
    const addWake = this.#engine.wake?.probe(state);
    const words = await probe.read({ time, cascades: slots, swell, ground }, all);
    addWake?.(all, words);
    return spans.map((span) => fromWords(time, level.value, words.subarray(...span)));
  }
}

function blankAnswer(time: number, count: number): ProbeAnswer {
  const array = (width: number) => new Float32Array(width * count);
  const scalars = { height: array(1), jacobian: array(1), residual: array(1) };
  return { time, ...scalars, displacement: array(3), normal: array(3) };
}

function fromWords(time: number, level: number, words: Float32Array): ProbeAnswer {
  const answer = blankAnswer(time, words.length / PROBE_STRIDE);
  const point = new SurfacePoint();
  for (let index = 0, at = 0; at < words.length; index++, at += PROBE_STRIDE) {
    point.dxx = words[at + 3];
    point.hx = words[at + 4];
    point.dzx = words[at + 5];
    point.dxz = words[at + 6];
    point.hz = words[at + 7];
    point.dzz = words[at + 8];
    answer.height[index] = level + words[at + 1];
    answer.jacobian[index] = point.jacobian();
    answer.residual[index] = words[at + 9];
    answer.displacement.set(words.subarray(at, at + 3), 3 * index);
    answer.normal.set(point.normal(), 3 * index);
  }
  return answer;
}

function fromGrids(engine: Engine<Simulation>, points: Float64Array) {
  const answer = blankAnswer(engine.live.state.time, points.length / 2);
  const { time: _, ...arrays } = answer;
  new SurfaceQueries(
    () => engine.sumGrids(),
    () => [0, 0],
  ).sampleMany(points, arrays);
  return answer;
}

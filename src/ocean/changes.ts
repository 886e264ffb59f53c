/** The queue of changes to a running sea. They take effect in the order that they were asked for. */
import { parseConfig } from "../config/parse.js";
import type { OceanConfig, OceanConfigInput } from "../config/schema.js";
import { type ChangeRequest, changeRequest } from "../config/transition-plan.js";
import { type Pause, pauses } from "../spectrum/slices.js";
import type { Backend, Simulation } from "./backend.js";
import type { GroundSource } from "./ground.js";

/** What one call asks for. */
export interface Change<S extends Simulation> {
  readonly patch: OceanConfigInput;
  /** With a backend, nothing is shared with the sea that runs. */
  readonly backend?: Backend<S>;
  /** New heights for the ground, or null for none. Otherwise the ground keeps its own. */
  readonly heights?: GroundSource | null;
}

/** The sea that the queue changes. */
export interface Changeable<S extends Simulation> {
  /** The configuration that runs. It throws once the ocean is destroyed. */
  config(): OceanConfig;
  warn(message: string): void;
  /** Makes several changes at once. If it rejects, the old sea runs on. */
  apply(
    requests: readonly ChangeRequest[],
    change: Omit<Change<S>, "patch">,
    pause: Pause,
  ): Promise<void>;
}

interface Call<S extends Simulation> extends Change<S> {
  resolve(): void;
  reject(error: unknown): void;
  /** It was part of a batch that failed, and is tried again alone. */
  isRetry?: boolean;
}

/**
 * Gradual changes that wait together are made together, and only the seas that will be seen are
 * seeded. So calls may come faster than seas can be made, and no backlog grows.
 */
export class ChangeQueue<S extends Simulation> {
  readonly #sea: Changeable<S>;
  readonly #waiting: Call<S>[] = [];
  #isBusy = false;

  constructor(sea: Changeable<S>) {
    this.#sea = sea;
  }

  /** Settles when the change has taken effect, or has failed. */
  add(change: Change<S>): Promise<void> {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ ...change, resolve, reject });
      if (!this.#isBusy) void this.#serve();
    });
  }

  async #serve(): Promise<void> {
    this.#isBusy = true;
    await undefined; // The caller may have more calls to make.
    while (this.#waiting.length > 0) {
      const { calls, requests } = this.#takeBatch();
      try {
        if (calls.length > 0)
          await this.#sea.apply(requests, calls[0], this.#pauses(calls[0], requests[0]));
        for (const { resolve } of calls) resolve();
      } catch (error) {
        if (calls.length === 1) calls[0].reject(error);
        else this.#waiting.unshift(...calls.map((call) => ({ ...call, isRetry: true })));
      }
    }
    this.#isBusy = false;
  }

  /** Calls that each need a turn could come faster than paused work is done, so a backlog ends the pauses. */
  #pauses(call: Call<S>, request: ChangeRequest): Pause {
    const pause = pauses();
    if (canShareTurn(call, request)) return pause;
    return (cells) => (this.#waiting.length > 1 ? undefined : pause(cells));
  }

  /** Takes the next call, and the gradual ones after it. A bad patch is rejected on the way. */
  #takeBatch(): { calls: Call<S>[]; requests: ChangeRequest[] } {
    const calls: Call<S>[] = [];
    const requests: ChangeRequest[] = [];
    for (let call = this.#waiting.shift(); call; call = this.#waiting.shift()) {
      try {
        const base = requests.at(-1)?.config ?? this.#sea.config();
        const { config, warnings } = parseConfig(call.patch, base);
        const request = changeRequest(base, call.patch, config);
        const isAlone = !canShareTurn(call, request);
        if (isAlone && calls.length > 0) {
          this.#waiting.unshift(call);
          break;
        }
        if (!call.isRetry) for (const warning of warnings) this.#sea.warn(warning);
        calls.push(call);
        requests.push(request);
        if (isAlone) break;
      } catch (error) {
        call.reject(error);
      }
    }
    return { calls, requests };
  }
}

function canShareTurn(call: Call<Simulation>, { config, isReplay }: ChangeRequest): boolean {
  const isPlain = !call.isRetry && !call.backend && call.heights === undefined;
  return isPlain && !isReplay && Boolean(config.transition?.duration);
}

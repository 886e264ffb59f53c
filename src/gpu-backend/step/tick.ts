/** The uniform that tells a step's kernels which cascades to move, and to when. */
import { MAX_CASCADES } from "../../config/schema.js";
import type { Modes } from "../../spectrum/modes.js";
import { writeClock, writeFinePhase } from "./phase.js";

export const TICK_CODE = /* wgsl */ `
struct Cascade {
  clock: vec3u,
  reach: i32,
  drift: vec4u, // −Δk·U·t along x and along z, as 48-bit phases
  spacing: f32, // Δk in rad/m
  choppiness: f32,
}

// A dispatch's layer 0 is cascades[first]. Unless inspect is 0, f32 values are stored as well.
struct Tick { first: u32, inspect: u32, cascades: array<Cascade, ${MAX_CASCADES}> }

@group(0) @binding(0) var<uniform> tick: Tick;
`;

const HEADER_WORDS = 4;
const CASCADE_WORDS = 12;

/** What a step needs to know of a cascade, besides its tables. */
export interface CascadeState
  extends Pick<Modes, "reach" | "patchSize" | "current" | "choppiness"> {
  /** The unit of its frequencies, in Hz. */
  readonly unit: number;
}

/** The bytes of a `Tick`. */
export class TickData {
  readonly words = new Uint32Array(HEADER_WORDS + MAX_CASCADES * CASCADE_WORDS);
  readonly #floats = new Float32Array(this.words.buffer);

  setRange(first: number, inspect: boolean): void {
    this.words[0] = first;
    this.words[1] = Number(inspect);
  }

  /** @param time In s. */
  setCascade(member: number, state: CascadeState, time: number): void {
    const at = HEADER_WORDS + member * CASCADE_WORDS;
    writeClock(this.words, at, time, state.unit);
    this.words[at + 3] = state.reach;
    writeFinePhase(this.words, at + 4, (-state.current[0] * time) / state.patchSize);
    writeFinePhase(this.words, at + 6, (-state.current[1] * time) / state.patchSize);
    this.#floats[at + 8] = (2 * Math.PI) / state.patchSize;
    this.#floats[at + 9] = state.choppiness;
  }
}

/**
 * Blocks of WebAssembly memory for the kernels.
 *
 * An engine reserves about 8 GiB of addresses for each memory, however small, so Chromium gives a
 * page some 120 of them. Small blocks therefore share a memory, called an arena here. An arena never
 * grows, since growing would detach every array that views it.
 *
 * The pool remembers only arenas that have had room since it last ran out, and that are in use.
 * Any other lives through its blocks alone, or weakly, so the garbage collector frees it once they are all
 * released or forgotten.
 */
import { weakSlot } from "../spectrum/weak-slot.js";

const PAGE = 65536;
/** Blocks start on a cache line. */
const ALIGNMENT = 64;
/** The kernels keep their constant tables below this address, in every memory. */
export const FIRST_ADDRESS = 4096;
/** A block of more than half of this has a memory to itself. */
const LARGEST_ARENA = 64 * 2 ** 20;
/** A new arena has room for this many blocks like the one that it is made for. */
const FEWEST_BLOCKS = 8;

/** Zeroed bytes in a memory that may hold other blocks too. */
export interface Block {
  readonly memory: WebAssembly.Memory;
  /** The address of its first byte. */
  readonly start: number;
  readonly bytes: number;
  /** Gives the bytes back. Nothing may read or write them afterwards. It is safe to call twice. */
  release(): void;
}

/** The addresses from `start` up to, but without, `end`. */
interface Span {
  start: number;
  end: number;
}

interface Arena {
  readonly memory: WebAssembly.Memory;
  /** The bytes that it was made for. */
  readonly room: number;
  /** In order of address. No two touch. */
  readonly gaps: Span[];
  blocks: number;
}

/** A memory with room for this many bytes from `FIRST_ADDRESS` on. */
export function createMemory(bytes: number): WebAssembly.Memory {
  const pages = Math.ceil((FIRST_ADDRESS + bytes) / PAGE);
  try {
    return new WebAssembly.Memory({ initial: pages, maximum: pages });
  } catch (cause) {
    const message =
      `There is not enough WebAssembly memory for ${Math.ceil(bytes / 1e6)} MB more. ` +
      "Lower the resolution, or destroy the oceans that are no longer needed.";
    // The flag keeps a gate from taking this for a fault of the code that it judges.
    throw Object.assign(new RangeError(message, { cause }), { couldNotRun: true });
  }
}

/** A block with a memory to itself. It needs no release: it is freed when nothing refers to it. */
export function unsharedBlock(bytes: number): Block {
  return { memory: createMemory(bytes), start: FIRST_ADDRESS, bytes, release() {} };
}

/** The arenas of one WebAssembly module. */
export class MemoryPool {
  readonly #open = new Set<Arena>();
  /** The last arena to be emptied. A sea takes over its gate's, whose pages the system has already mapped. */
  readonly #emptied = weakSlot<Arena>();

  /** @throws RangeError if the engine has no memory left. */
  allocate(wanted: number): Block {
    const bytes = Math.max(1, Math.ceil(wanted / ALIGNMENT)) * ALIGNMENT;
    if (bytes > LARGEST_ARENA / 2) return unsharedBlock(bytes);
    for (const arena of this.#open) {
      const gap = arena.gaps.find(({ start, end }) => end - start >= bytes);
      if (gap) return this.#take(arena, gap, bytes);
    }
    const arena = this.#newArena(bytes);
    return this.#take(arena, arena.gaps[0], bytes);
  }

  /** Each is twice as large as the last, so one ocean takes little and hundreds take few. */
  #newArena(bytes: number): Arena {
    const doubled = [...this.#open].map(({ memory }) => 2 * memory.buffer.byteLength);
    const room = Math.min(LARGEST_ARENA, Math.max(FEWEST_BLOCKS * bytes, ...doubled));
    const emptied = this.#emptied().value;
    this.#emptied().value = undefined;
    const memory = emptied?.room === room ? emptied.memory : createMemory(room);
    const gaps = [{ start: FIRST_ADDRESS, end: memory.buffer.byteLength }];
    const arena = { memory, room, gaps, blocks: 0 };
    this.#open.clear();
    this.#open.add(arena);
    return arena;
  }

  #take(arena: Arena, gap: Span, bytes: number): Block {
    const { memory, gaps } = arena;
    const { start } = gap;
    gap.start += bytes;
    if (gap.start === gap.end) gaps.splice(gaps.indexOf(gap), 1);
    arena.blocks++;
    new Uint8Array(memory.buffer, start, bytes).fill(0);
    let isHeld = true;
    const release = () => {
      if (isHeld) this.#giveBack(arena, { start, end: start + bytes });
      isHeld = false;
    };
    return { memory, start, bytes, release };
  }

  #giveBack(arena: Arena, freed: Span): void {
    const { gaps } = arena;
    let at = gaps.filter(({ start }) => start < freed.start).length;
    if (gaps[at]?.start === freed.end) freed.end = gaps.splice(at, 1)[0].end;
    if (gaps[at - 1]?.end === freed.start) freed.start = gaps.splice(--at, 1)[0].start;
    gaps.splice(at, 0, freed);
    if (--arena.blocks > 0) this.#open.add(arena);
    else {
      this.#open.delete(arena);
      this.#emptied().value = arena;
    }
  }
}

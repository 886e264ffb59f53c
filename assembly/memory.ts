/** An instance serves one grid for life, so memory is handed out once and never taken back. */

export const CACHE_LINE: i32 = 64;
const PAGE: i32 = 65536;

let end: i32 = i32(__heap_base);

/** The address of `bytes` zeroed bytes that start on a cache line. Usable after `commit`. */
export function allocate(bytes: i32): i32 {
  const start = (end + CACHE_LINE - 1) & ~(CACHE_LINE - 1);
  end = start + bytes;
  return start;
}

/** Grows the memory to hold all that has been allocated. False if the host has no room. */
export function commit(): bool {
  return memory.grow((end + PAGE - 1) / PAGE - memory.size()) >= 0;
}

/** An instance serves one grid for life, so memory is handed out once and never taken back. */

const CACHE_LINE: i32 = 64;
/** Bytes across the columns that `prefetchPanel` brings in. */
const PANEL: i32 = 4 * CACHE_LINE;
/** An instance with fewer bytes than this stays in cache, where prefetching only costs time. */
const CACHED: i32 = 4 << 20;
const PAGE: i32 = 65536;

const SINK: i32 = i32(memory.data(sizeof<i32>()));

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

/** Bytes from row to row of a grid. Unpadded, a whole column would fall into one set of the cache. */
export function padded(rowBytes: i32): i32 {
  return rowBytes + CACHE_LINE;
}

/**
 * Where `column` bytes along a row starts a panel, brings that panel into the cache. The processor
 * does not foresee a walk down columns, and WebAssembly has no prefetch, but the misses of a loop
 * that does nothing except load do overlap.
 */
export function prefetchPanel(grid: i32, rows: i32, rowBytes: i32, column: i32): void {
  if (end < CACHED || column % PANEL !== 0) return;
  let seen = 0;
  for (let at = grid + column; at < grid + rows * rowBytes; at += rowBytes) {
    seen |= load<i32>(at) | load<i32>(at, CACHE_LINE);
    seen |= load<i32>(at, 2 * CACHE_LINE) | load<i32>(at, 3 * CACHE_LINE);
  }
  // A load whose value is unused could be optimised away.
  store<i32>(SINK, seen);
}

/** An instance serves one grid for life. It divides up a block of memory that the host gives it. */

const CACHE_LINE: i32 = 64;
/** Bytes across the columns that `prefetchPanel` brings in. */
const PANEL: i32 = 4 * CACHE_LINE;
/** A block with fewer bytes than this stays in cache, where prefetching only costs time. */
const CACHED: i32 = 4 << 20;

const SINK: i32 = i32(memory.data(sizeof<i32>()));

let first = 0;
let end = 0;

/** Starts a layout at the address of a zeroed block, which must lie above the kernels' constants. */
export function beginLayout(start: i32): void {
  if (start < i32(__heap_base)) unreachable();
  first = end = start;
}

/** The address of the block's next `bytes` bytes, which start on a cache line. */
export function allocate(bytes: i32): i32 {
  const start = (end + CACHE_LINE - 1) & ~(CACHE_LINE - 1);
  end = start + bytes;
  return start;
}

/** The bytes that the layout has taken. */
export function laidOut(): i32 {
  return end - first;
}

/** Bytes from row to row of a grid. Unpadded, a whole column would fall into one set of the cache. */
export function padded(rowBytes: i32): i32 {
  return rowBytes + CACHE_LINE;
}

/**
 * Where `column` bytes along a row starts a panel, brings that panel into the cache. The processor
 * does not foresee a walk down columns, and WebAssembly has no prefetch, but the misses of a loop
 * that does nothing except load do overlap. An EPYC gains little by this, and a Xeon much.
 */
export function prefetchPanel(grid: i32, rows: i32, rowBytes: i32, column: i32): void {
  if (laidOut() < CACHED || column % PANEL !== 0) return;
  let seen = 0;
  for (let at = grid + column; at < grid + rows * rowBytes; at += rowBytes) {
    seen |= load<i32>(at) | load<i32>(at, CACHE_LINE);
    seen |= load<i32>(at, 2 * CACHE_LINE) | load<i32>(at, 3 * CACHE_LINE);
  }
  // A load whose value is unused could be optimised away.
  store<i32>(SINK, seen);
}

/** An instance serves one grid for life. It divides up a block of memory that the host gives it. */

const CACHE_LINE: i32 = 64;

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

/** Long work in slices, so that a caller may let the event loop run between them. */

/** Work that yields between its slices, each about one row of a grid, and returns a T. */
export type Sliced<T> = Generator<void, T, void>;

/**
 * Gives a promise when it is time to let other work run, and nothing until then.
 *
 * @param cells The cells in a block of work that comes next and cannot be sliced, such as a transform.
 */
export type Pause = (cells?: number) => Promise<void> | undefined;

/** A fifth of a frame at 60 Hz, in ms. A pause costs a few percent of that. */
const LONGEST_RUN = 3;

/** About the cells that a block gets through in 1 ms. */
const CELLS_PER_MS = 1e5;

export function atOnce<T>(work: Sliced<T>): T {
  for (;;) {
    const next = work.next();
    if (next.done) return next.value;
  }
}

export async function inSlices<T>(work: Sliced<T>, pause?: Pause): Promise<T> {
  for (;;) {
    const paused = pause?.();
    if (paused) await paused;
    const next = work.next();
    if (next.done) return next.value;
  }
}

/**
 * The pauses of one job. They wait for a message, since a timer is held back in a hidden tab and
 * stands still under a test's fake clock. Each has a new channel: Node empties an old one without
 * turning its loop.
 */
export function pauses(): Pause {
  let resumed = performance.now();
  return (cells = 0) => {
    if (performance.now() - resumed + cells / CELLS_PER_MS < LONGEST_RUN) return;
    return new Promise((resume) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => {
        port1.close();
        resumed = performance.now();
        resume();
      };
      port2.postMessage(0);
    });
  };
}

/** Long work in slices, so that a caller may let the event loop run between them. */

/** Work that yields between its slices, each a row of a grid or a few, and returns a T. */
export type Sliced<T> = Generator<void, T, void>;

/**
 * Gives a promise when it is time to let other work run, and nothing until then.
 *
 * @param cells The cells in a block of work that comes next and cannot be sliced, such as a transform.
 */
export type Pause = (cells?: number) => Promise<void> | undefined;

/** An eighth of a frame at 60 Hz, in ms. A pause costs a few percent of that. */
const LONGEST_RUN = 2;

/** About the cells that a block gets through in 1 ms. */
const CELLS_PER_MS = 15e4;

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
 * The pauses of one job, which waits for one at a time. They wait for a message, since a timer is held
 * back in a hidden tab and stands still under a test's fake clock. Where there are no messages, as in
 * some imitations of a browser, there are no pauses.
 */
export function pauses(): Pause {
  let resumed = performance.now();
  let resume: (() => void) | undefined;
  let isOpen = false;
  // A channel is slow to open, so it stays open for as long as each message finds a pause waiting.
  // The message goes there and back, since Node empties one port without turning its loop.
  const open = () => {
    const { port1, port2 } = new MessageChannel();
    port2.onmessage = () => port2.postMessage(0);
    port1.onmessage = () => {
      isOpen = resume !== undefined;
      if (!resume) return port1.close();
      port1.postMessage(0);
      resumed = performance.now();
      resume();
      resume = undefined;
    };
    port1.postMessage(0);
    isOpen = true;
  };
  return (cells = 0) => {
    if (performance.now() - resumed + cells / CELLS_PER_MS < LONGEST_RUN) return;
    if (!globalThis.MessageChannel) return;
    if (!isOpen) open();
    return new Promise((resolve) => {
      resume = resolve;
    });
  };
}

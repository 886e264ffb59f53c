/**
 * A place for one large thing that is worth using again, but that the garbage collector may take.
 * The function that is returned gives that place.
 *
 * A `WeakRef` keeps its target until the event loop turns. One for each thing would therefore keep
 * them all, in a loop that makes and destroys oceans. Here, only the last is kept.
 */
export function weakSlot<T>(): () => { value?: T } {
  let last: WeakRef<{ value?: T }> | undefined;
  return () => {
    const slot = last?.deref() ?? {};
    last = new WeakRef(slot);
    return slot;
  };
}

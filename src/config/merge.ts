/** The deep merge of configurations, on data that has not been checked yet. */
import { mergeWave } from "./wave-merge.js";

export type Data = Record<string, unknown>;

/** Whether a value is an object of named fields. */
export function isData(value: unknown): value is Data {
  return Object.prototype.toString.call(value) === "[object Object]";
}

type Merge = (base: unknown, patch: unknown) => unknown;

/** Merges lists by index. A `null` entry removes the one at its index. */
function mergeList(base: unknown, patch: readonly unknown[], mergeEntry: Merge): unknown[] {
  const old: unknown[] = Array.isArray(base) ? base : [];
  return Array.from({ length: Math.max(old.length, patch.length) }, (_, at) =>
    patch[at] === null ? undefined : mergeEntry(old[at], patch[at]),
  ).filter((entry) => entry !== undefined);
}

/** The patch wins leaf by leaf. `null` removes a field, and `undefined` leaves it. */
function merge(base: unknown, patch: unknown): unknown {
  if (patch === undefined) return base;
  if (Array.isArray(patch)) return mergeList(base, patch, merge);
  if (!isData(patch)) return patch;
  const fields = new Map(Object.entries(isData(base) ? base : {}));
  for (const [name, value] of Object.entries(patch)) {
    if (value === null) fields.delete(name);
    else if (value !== undefined) fields.set(name, merge(fields.get(name), value));
  }
  return Object.fromEntries(fields);
}

const mergeSystem: Merge = (base, patch) =>
  isData(patch) ? mergeWave(isData(base) ? base : {}, patch) : merge(base, patch);

/** Merges a patch over a configuration. Neither is changed. */
export function mergeConfig(base: Data, patch: Data): Data {
  const { waves, transition } = patch;
  // A transition's earlier seas belong together, so they are replaced whole.
  const startsAfresh = isData(transition) && transition.from !== undefined;
  const kept = startsAfresh ? merge(base, { transition: { from: null } }) : base;
  if (!Array.isArray(waves)) return merge(kept, patch) as Data;
  const rest = merge(kept, { ...patch, waves: undefined }) as Data;
  return { ...rest, waves: mergeList(base.waves, waves, mergeSystem) };
}

/** JSON would drop a function, and the sea would load as another. This text is refused instead. */
function namingFunctions(this: Data): Data {
  const named = (value: unknown) =>
    typeof value === "function" ? "a function, which JSON cannot hold" : value;
  return Object.fromEntries(Object.entries(this).map(([name, value]) => [name, named(value)]));
}

/** A deep copy. A user's functions are shared. */
export function copyData<T>(value: T): T {
  if (Array.isArray(value)) return value.map(copyData) as T;
  if (!isData(value)) return value;
  const copy = Object.fromEntries(Object.entries(value).map(([name, at]) => [name, copyData(at)]));
  const hasFunction = Object.values(copy).some((field) => typeof field === "function");
  if (hasFunction) Object.defineProperty(copy, "toJSON", { value: namingFunctions });
  return copy as T;
}

/** Deep equality. A user's functions are equal only to themselves. */
export function sameData(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (Array.isArray(a) && Array.isArray(b)) {
    return a.length === b.length && a.every((entry, at) => sameData(entry, b[at]));
  }
  return isData(a) && isData(b) && Object.keys({ ...a, ...b }).every((n) => sameData(a[n], b[n]));
}

/** Plain data, as a configuration holds it: telling it apart, copying it and comparing it. */

export type Data = Record<string, unknown>;

/** Whether a value is an object of named fields. */
export function isData(value: unknown): value is Data {
  return Object.prototype.toString.call(value) === "[object Object]";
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

/** Whether something was derived from these very inputs. */
export function isFrom<T extends { readonly inputs: readonly unknown[] }>(
  derived: T | undefined,
  inputs: readonly unknown[],
): derived is T {
  return derived?.inputs.every((input, at) => input === inputs[at]) ?? false;
}

/** Deep equality. A user's functions are equal only to themselves. */
export function sameData(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (Array.isArray(a) && Array.isArray(b)) {
    return a.length === b.length && a.every((entry, at) => sameData(entry, b[at]));
  }
  if (!isData(a) || !isData(b)) return false;
  // Merging the two would overwrite fields, and V8 would then compile every loop that reads them again.
  const names = new Set([...Object.keys(a), ...Object.keys(b)]);
  return [...names].every((name) => sameData(a[name], b[name]));
}

/** Warnings about fields that a schema does not have, with the nearest name that it does. */
import { closest } from "fastest-levenshtein";
import { z } from "zod";
import { isData } from "./merge.js";
import { shown } from "./quantity.js";

/** A path as a user would write it, such as `waves[0].fetch`. */
export function fieldPath(path: readonly PropertyKey[]): string {
  const step = (key: PropertyKey) => {
    if (typeof key === "number") return `[${key}]`;
    return /^[\w$]{1,60}$/.test(String(key)) ? `.${String(key)}` : `[${shown(key)}]`;
  };
  return path.map(step).join("").replace(/^\./, "");
}

/** A schema without its default or its optional wrapper. */
function bare(schema: z.core.$ZodType): z.core.$ZodType {
  if ("innerType" in schema._zod.def) return bare(schema._zod.def.innerType as z.core.$ZodType);
  return schema instanceof z.ZodPipe ? bare(schema.in) : schema;
}

/** The path to a field of this name one level down: in an object, or in a list's first entry. */
function homeOf(name: string, { shape }: z.ZodObject): PropertyKey[] | undefined {
  for (const [parent, wrapped] of Object.entries(shape)) {
    const child = bare(wrapped);
    const inner = child instanceof z.ZodArray ? bare(child.element) : child;
    if (inner instanceof z.ZodObject && Object.hasOwn(inner.shape, name)) {
      return inner === child ? [parent, name] : [parent, 0, name];
    }
  }
  return undefined;
}

/** A name that the given one begins, as `direction` does `directionDeg`, or else the closest. */
function nearestName(given: string, names: readonly string[]): string {
  const plain = (name: string) => name.slice(0, 60).toLowerCase().replace(/[-_ ]/g, "");
  const begun = names.filter((name) => plain(name).startsWith(plain(given)));
  const rivals = begun.length > 0 ? begun : names;
  return rivals[rivals.map(plain).indexOf(closest(plain(given), rivals.map(plain)))];
}

/** One warning for each field of `value`, at any depth, that the schema would drop. */
export function unknownFields(
  wrapped: z.core.$ZodType,
  value: unknown,
  path: readonly PropertyKey[] = [],
): string[] {
  const schema = bare(wrapped);
  if (schema instanceof z.ZodArray && Array.isArray(value)) {
    return value.flatMap((entry, at) => unknownFields(schema.element, entry, [...path, at]));
  }
  if (!(schema instanceof z.ZodObject && isData(value))) return [];
  return Object.entries(value).flatMap(([name, field]) => {
    const here = [...path, name];
    if (Object.hasOwn(schema.shape, name)) return unknownFields(schema.shape[name], field, here);
    const home = homeOf(name, schema);
    const nearest = home
      ? fieldPath([...path, ...home])
      : nearestName(name, Object.keys(schema.shape));
    return [`${fieldPath(here)} is unknown and was ignored. The nearest name is ${nearest}.`];
  });
}

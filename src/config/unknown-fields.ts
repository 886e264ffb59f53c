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

/** One warning for each field of `value`, at any depth, that the schema would drop. */
export function unknownFields(
  schema: z.core.$ZodType,
  value: unknown,
  path: readonly PropertyKey[] = [],
): string[] {
  if ("innerType" in schema._zod.def) {
    return unknownFields(schema._zod.def.innerType as z.core.$ZodType, value, path);
  }
  if (schema instanceof z.ZodPipe) return unknownFields(schema.in, value, path);
  if (schema instanceof z.ZodArray && Array.isArray(value)) {
    return value.flatMap((entry, at) => unknownFields(schema.element, entry, [...path, at]));
  }
  if (!(schema instanceof z.ZodObject && isData(value))) return [];
  return Object.entries(value).flatMap(([name, field]) => {
    const here = [...path, name];
    if (Object.hasOwn(schema.shape, name)) return unknownFields(schema.shape[name], field, here);
    const nearest = closest(name.slice(0, 60), Object.keys(schema.shape));
    return [`${fieldPath(here)} is unknown and was ignored. The nearest name is ${nearest}.`];
  });
}

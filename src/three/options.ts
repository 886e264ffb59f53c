/** The check of an options object, whose messages always start with a name. */
import type { z } from "zod";
import { parseFields } from "../config/parse.js";
import { shown } from "../config/quantity.js";

/** @param kept Values for the options that are left out. */
export function parseOptions<Schema extends z.ZodObject>(
  schema: Schema,
  options: unknown,
  kept: object = {},
): z.output<Schema> {
  if (typeof options !== "object" || options === null) {
    throw new RangeError(`options must be an object, got ${shown(options)}`);
  }
  const names = Object.keys(schema.shape);
  const unknown = Object.keys(options).find((name) => !names.includes(name));
  if (unknown !== undefined) {
    throw new RangeError(`${shown(unknown)} is not an option. They are ${names.join(", ")}.`);
  }
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  return parseFields(schema, { ...kept, ...Object.fromEntries(given) });
}

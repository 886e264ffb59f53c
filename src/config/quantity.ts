/** The schemas that all others are built from. Their messages read after the field's name. */
import * as v from "valibot";
import { isData } from "./data.js";

/** A value as an error message shows it: on one line, and not too long. */
export function shown(value: unknown): string {
  if (value === undefined) return "nothing";
  if (typeof value === "function") return "a function";
  if (typeof value === "bigint") return `${value}n`;
  if (ArrayBuffer.isView(value)) return `a typed array (${value.constructor.name})`;
  const written =
    typeof value === "object" || typeof value === "string" ? JSON.stringify(value) : value;
  return String(written).replace(/^(.{60}).+$/, "$1…");
}

/** The message "must be `rule`, got …". */
export function must(rule: string) {
  // A number in quotes would seem to meet the rule.
  const kind = (input: unknown) =>
    typeof input === "string" && /^\s*-?\.?\d/.test(input) ? "the text " : "";
  return ({ input }: { input: unknown }) => `must be ${rule}, got ${kind(input)}${shown(input)}`;
}

const inUnit = (value: number, unit: string) =>
  `${value < 1e7 ? value : value.toExponential().replace("+", "")} ${unit}`.trim();

type Quantity = v.GenericSchema<number>;

/** What a single value may be, in the keywords of JSON Schema. */
export interface Keywords {
  readonly type?: string;
  readonly enum?: readonly (string | number)[];
  readonly pattern?: string;
  readonly minimum?: number;
  readonly exclusiveMinimum?: number;
  readonly maximum?: number;
}

/**
 * A single value that passes a test. The keywords say the same as the test does, for the JSON
 * Schema and the list of parameters.
 */
export function scalar<T>(
  test: (value: T) => boolean,
  rule: string,
  keywords: Keywords = {},
): v.GenericSchema<T> {
  const schema = v.custom<T>(test as (value: unknown) => boolean, must(rule));
  return v.pipe(schema, v.metadata({ ...keywords }));
}

/** A finite number within bounds. Its unit stays on the schema, for the list of parameters. */
function quantity(unit: string, rule: string, bounds: Keywords): Quantity {
  const { type, minimum = -Infinity, exclusiveMinimum = -Infinity, maximum = Infinity } = bounds;
  const isNumber = type ? Number.isInteger : Number.isFinite;
  const holds = (value: number) =>
    isNumber(value) && value >= minimum && value > exclusiveMinimum && value <= maximum;
  return { ...scalar(holds, rule, { type: "number", ...bounds }), unit } as Quantity;
}

/** Any finite number. */
export function finite(unit: string): Quantity {
  return quantity(unit, `a finite number of ${unit}`, {});
}

/** A number from `minimum` to `maximum`, both included. */
export function between(minimum: number, maximum: number, unit = ""): Quantity {
  return quantity(unit, `from ${minimum} to ${inUnit(maximum, unit)}`, { minimum, maximum });
}

/** A number above 0, up to `maximum`. */
export function positive(maximum: number, unit = ""): Quantity {
  const rule = `above 0 and at most ${inUnit(maximum, unit)}`;
  return quantity(unit, rule, { exclusiveMinimum: 0, maximum });
}

/** A whole number from `minimum` to `maximum`, both included. */
export function whole(minimum: number, maximum: number): Quantity {
  const rule = `a whole number from ${minimum} to ${maximum}`;
  return quantity("", rule, { type: "integer", minimum, maximum });
}

/** True or false. */
export function flag() {
  return scalar<boolean>((value) => typeof value === "boolean", "true or false", {
    type: "boolean",
  });
}

/** Text, of a set form if one is given. */
export function text(rule = "text", form?: RegExp) {
  const holds = (value: string) => typeof value === "string" && (form?.test(value) ?? true);
  return scalar(holds, rule, { type: "string", ...(form && { pattern: form.source }) });
}

/** One of a few names or numbers. */
export function oneOf<const Options extends readonly (string | number)[]>(
  options: Options,
  rule = `one of ${options.join(", ")}`,
) {
  const keywords = { enum: options, type: typeof options[0] };
  return scalar<Options[number]>((value) => options.includes(value), rule, keywords);
}

/** A value that one of some schemas takes. It is left as it is, and is refused by one rule. */
export function either<const Options extends v.UnionOptions>(options: Options, rule: string) {
  const fits = (value: unknown) => options.some((option) => v.safeParse(option, value).success);
  const schema = v.custom<v.InferInput<Options[number]>>(fits, must(rule));
  // With these fields the JSON Schema lists the options, as it does those of valibot's own union.
  return { ...schema, type: "union", options } as v.GenericSchema<v.InferInput<Options[number]>>;
}

/** A list of up to `most` entries. */
export function list<In, Out>(
  entry: v.GenericSchema<In, Out>,
  most: number,
): v.GenericSchema<In[], Out[]> {
  return v.pipe(
    // The length is judged before any entry, so that a huge list is refused at once.
    v.custom<In[]>(Array.isArray, must("a list")),
    v.check(
      ({ length }) => length <= most,
      ({ input }) => `must have at most ${most} entries, got ${input.length}`,
    ),
    v.array(entry),
    v.metadata({ maxItems: most }),
  );
}

/** A schema behind a test of the whole value, which says what that value must be. */
function guarded<In, Out>(
  test: (value: unknown) => boolean,
  rule: string,
  schema: v.GenericSchema<In, Out>,
): v.GenericSchema<In, Out> {
  return v.pipe(v.custom<In>(test, must(rule)), schema);
}

/** A list of a fixed length, such as a pair [x, z]. */
export function tuple<const Items extends v.TupleItems>(items: Items, rule: string) {
  const fits = (value: unknown) => Array.isArray(value) && value.length === items.length;
  return v.pipe(guarded(fits, rule, v.tuple(items)), v.metadata({ items: false }));
}

/** Where a fault is, and words that read on from that field's name. */
export type Fault = [path: (string | number)[], message: string];

/** A check between the fields of an object, which runs once each of them is sound. */
export function crossCheck<Value>(faultsOf: (value: Value) => Fault[]) {
  return v.rawCheck<Value>(({ dataset, addIssue }) => {
    if (dataset.issues) return;
    for (const [keys, message] of faultsOf(dataset.value as Value)) {
      // Only the keys of a path are ever read.
      addIssue({ message, path: keys.map((key) => ({ key })) as [v.IssuePathItem] });
    }
  });
}

type ObjectOf<Entries extends v.ObjectEntries> = v.ObjectSchema<Entries, undefined>;

/** The schema of an object, and those of its fields. */
export interface ObjectSchema<Entries extends v.ObjectEntries>
  extends v.GenericSchema<v.InferInput<ObjectOf<Entries>>, v.InferOutput<ObjectOf<Entries>>> {
  readonly entries: Entries;
}

/** An object of named fields. Those that it does not know are dropped. */
export function fields<Entries extends v.ObjectEntries>(
  entries: Entries,
  rule = "an object",
): ObjectSchema<Entries> {
  // A field that is missing breaks its own rule, not the object's.
  const missing = ({ path }: v.ObjectIssue) =>
    v.safeParse(entries[String(path?.[0].key)], undefined).issues?.[0].message ?? "is needed";
  return { ...guarded(isData, rule, v.object(entries, missing)), entries };
}

/** Reads a schema as a flat list of parameters, from which a program can build its controls. */
import { type Data, isData } from "./data.js";
import { fieldPath } from "./parse-fields.js";
import type { Keywords } from "./quantity.js";

export type Path = readonly (string | number)[];
type Color = string | readonly [number, number, number];

interface Valued<Value, Patch> {
  /** The path as text, such as `waves[0].fetch`. No two parameters share one. */
  readonly id: string;
  readonly path: Path;
  /** What it is now: the stated value, or else the default. In a block that is off, undefined. */
  readonly value: Value | undefined;
  /** Undefined where leaving it out has a meaning of its own, as `depth` means deep water. */
  readonly default: Value | undefined;
  /** The change that sets it to a value, and leaves all else alone. */
  patch(value: Value): Patch;
}

interface Limits {
  /** The least and the greatest value that is taken, which are infinite for a direction. */
  readonly min: number;
  readonly max: number;
  /** Whether `min` itself is refused. */
  readonly exclusiveMin: boolean;
  readonly integer: boolean;
  /** Such as "m/s" or "degrees". It is empty for a pure number. */
  readonly unit: string;
}

/** One value that can be changed while the sea runs. A colour is in sRGB. */
export type LiveParameter<Patch> =
  | ({ readonly kind: "number" } & Limits & Valued<number, Patch>)
  | ({ readonly kind: "boolean" } & Valued<boolean, Patch>)
  | ({ readonly kind: "color" } & Valued<Color, Patch>)
  | ({ readonly kind: "choice"; readonly choices: Path } & Valued<string | number, Patch>);

/** What is read of a valibot schema, or of one step in its pipe. */
interface Step {
  readonly kind: string;
  readonly type: string;
  readonly default?: unknown;
  readonly unit?: string;
  readonly metadata?: Keywords;
  readonly wrapped?: Step;
  readonly pipe?: readonly Step[];
  /** The schemas of a union. */
  readonly options?: readonly Step[];
  readonly entries?: Readonly<Record<string, Step>>;
  readonly item?: Step;
  readonly items?: readonly Step[];
}

/** What a schema does not say about itself. */
export interface Remarks {
  /** Whether a field, and all that is in it, is left out. */
  skips?(path: Path): boolean;
  /** The default of a field whose schema has none. */
  defaultOf?(path: Path): unknown;
  /** Whether one of a field's choices is offered. */
  offers?(path: Path, choice: string | number): boolean;
}

/** A schema and all that it wraps or pipes its value through. */
function stepsOf(schema: Step): Step[] {
  return [schema, ...(schema.wrapped ? [schema.wrapped] : (schema.pipe ?? [])).flatMap(stepsOf)];
}

const keywordsOf = (steps: readonly Step[]) =>
  steps.find(({ metadata }) => metadata)?.metadata ?? {};

function limitsOf(steps: readonly Step[]): Limits {
  const { type, minimum, exclusiveMinimum, maximum } = keywordsOf(steps);
  return {
    min: minimum ?? exclusiveMinimum ?? -Infinity,
    max: maximum ?? Infinity,
    exclusiveMin: exclusiveMinimum !== undefined,
    integer: type === "integer",
    unit: steps.find(({ unit }) => unit)?.unit ?? "",
  };
}

/** The kind of a single value, with its limits or its choices. Any other schema has none. */
function kindOf(
  steps: readonly Step[],
  value: unknown,
): { kind: string; choices?: Path } | undefined {
  const { type, enum: choices } = keywordsOf(steps);
  if (choices) return { kind: "choice", choices };
  if (type === "boolean") return { kind: "boolean" };
  if (type === "number" || type === "integer") return { kind: "number", ...limitsOf(steps) };
  const [first] = steps.find(({ options }) => options)?.options ?? [];
  // Only a colour may be text of a set form.
  if (first && keywordsOf(stepsOf(first)).pattern) return { kind: "color" };
  // A number that may also be given another way, as a seed may be text, is listed while it is not.
  return first && typeof value === "number" ? kindOf(stepsOf(first), value) : undefined;
}

/**
 * Every parameter of an object's schema, in the schema's order. Lists give those of each entry that
 * they have, and an absent block gives its defaults.
 */
export function listParameters<Patch>(
  schema: object,
  values: object,
  { skips, defaultOf, offers }: Remarks = {},
): LiveParameter<Patch>[] {
  /** @param nest Wraps a value of this field in a patch of the whole. */
  function walk(
    field: Step,
    path: Path,
    stated: unknown,
    inherited: unknown,
    nest: (value: unknown) => unknown,
  ): object[] {
    if (path.length > 0 && skips?.(path)) return [];
    const usual = field.default ?? inherited ?? defaultOf?.(path);
    const value = stated ?? usual;
    const steps = stepsOf(field);
    const leaf = kindOf(steps, value);
    if (leaf) {
      const choices = "choices" in leaf && {
        choices: leaf.choices?.filter((choice) => offers?.(path, choice) ?? true),
      };
      const id = fieldPath(path);
      return [{ id, path, ...leaf, ...choices, value, default: usual, patch: nest }];
    }

    const { entries, item, items } = steps.findLast(({ kind }) => kind === "schema") as Step;
    if (entries) {
      return Object.entries(entries).flatMap(([name, entry]) =>
        walk(entry, [...path, name], (stated as Data)?.[name], undefined, (to) =>
          nest({ [name]: to }),
        ),
      );
    }
    // A list of numbers is a table's column, and no parameter.
    if (!Array.isArray(value) || !(items || value.every(isData))) return [];
    return value.flatMap((entry, at) =>
      // Lists merge by index, where `{}` leaves an entry alone. A pair is given whole.
      walk((items?.[at] ?? item) as Step, [...path, at], entry, (usual as [])?.[at], (to) =>
        nest(value.map((other, index) => (index === at ? to : items ? other : {}))),
      ),
    );
  }
  return walk(schema as Step, [], values, undefined, (patch) => patch) as LiveParameter<Patch>[];
}

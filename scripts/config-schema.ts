/** The JSON Schema of a configuration file, for editors and other languages. */
import { z } from "zod";
import { fileSchema } from "../src/config/parse.js";
import { waveSchema } from "../src/config/wave-schema.js";

type Node = z.core.JSONSchema.BaseSchema;

/** A file is merged over its preset, where `null` removes a field or an entry. */
function orNull({ const: only, ...node }: Node): Node {
  const names = only === undefined ? node.enum : [only];
  if (names) return { ...node, type: undefined, enum: [...names, null] };
  if (node.type) return Object.assign(node, { type: [node.type, "null"] });
  const { description, anyOf = [{ $ref: node.$ref }] } = node;
  return { description, anyOf: [...anyOf.filter(({ type }) => type !== "null"), { type: "null" }] };
}

export function configJsonSchema(): Node {
  z.globalRegistry.add(waveSchema, { ...waveSchema.meta(), id: "wave" });
  const schema = z.toJSONSchema(fileSchema, { io: "input", unrepresentable: "any" });
  const nullable = JSON.stringify(schema, (key, value) => {
    if (key === "waves" || key === "cascades") return { ...value, items: orNull(value.items) };
    if (key !== "properties") return value;
    const fields = Object.entries<Node>(value);
    return Object.fromEntries(fields.map(([name, field]) => [name, orNull(field)]));
  });
  return { title: "A spectral-ocean configuration", ...JSON.parse(nullable) };
}

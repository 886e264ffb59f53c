/** Writes the configuration's JSON Schema. A test fails when the stored one is out of date. */
import { writeFileSync } from "node:fs";
import { configJsonSchema } from "./config-schema.js";

const path = new URL("../schema/config.schema.json", import.meta.url);
writeFileSync(path, `${JSON.stringify(configJsonSchema(), null, 2)}\n`);

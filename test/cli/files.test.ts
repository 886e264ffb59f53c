import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readJson, writeFiles } from "../../src/cli/files.js";
import { scratchFolder } from "../support/cli.js";

test("broken JSON is placed by its line", () => {
  const path = join(scratchFolder(), "sea.json");
  writeFileSync(path, '{\r\n  "seed": 1\r\n  "depth": 3\r\n}');
  expect(() => readJson(path)).toThrow(/sea.json is not valid JSON: .* on line 3$/);
});

test.each(["file/a", "file/deeper/a"])("%s is refused, and nothing is left", async (path) => {
  const folder = scratchFolder();
  writeFileSync(join(folder, "file"), "");
  const files = ["new/first", path].map((name) => [join(folder, name), "text"]);
  await expect(writeFiles(files)).rejects.toThrow(
    /cannot make the folder .*: a file is in the way/,
  );
  expect(readdirSync(folder)).toEqual(["file"]);
});

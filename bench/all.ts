/**
 * `npm run bench [name] [arguments]`: the named benchmark, or all that need no GPU. A benchmark is
 * a file here with no hyphen in its name. Each gets a fresh process, so none warms up another.
 */
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";

const folder = new URL(".", import.meta.url);
const names = readdirSync(folder)
  .flatMap((file) => file.match(/^(\w+)\.ts$/)?.[1] ?? [])
  .filter((name) => name !== "all" && name !== "timing");
const [wanted, ...rest] = process.argv.slice(2);

if (wanted !== undefined && !names.includes(wanted)) {
  console.error(`There is no benchmark "${wanted}". Choose from: ${names.join(", ")}.`);
  process.exit(2);
}

for (const name of wanted === undefined ? names.filter((name) => name !== "gpu") : [wanted]) {
  console.log(`\n# ${name}`);
  const file = fileURLToPath(new URL(`${name}.ts`, folder));
  const { status } = spawnSync(process.execPath, [...process.execArgv, file, ...rest], {
    stdio: "inherit",
  });
  if (status !== 0) process.exitCode = 1;
}

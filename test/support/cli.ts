import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { main } from "../../src/cli/main.js";

/** Runs the command in this process. */
export async function run(...args) {
  let stdout = "";
  let stderr = "";
  const status = await main(args, {
    print: (text) => {
      stdout += `${text}\n`;
    },
    note: (text) => {
      stderr += `${text}\n`;
    },
  });
  return { status, stdout, stderr };
}

/** An empty folder that is removed when the test ends. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "spectral-ocean-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Compiles `assembly/` for each precision, and embeds the binaries in a TypeScript module. */
import { readFile, writeFile } from "node:fs/promises";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import asc from "assemblyscript/asc";

const root = fileURLToPath(new URL("..", import.meta.url));

/** Decorators on functions are not TypeScript, so the sources keep theirs in comments. */
async function readSource(name: string, folder: string): Promise<string | null> {
  const source = await readFile(resolve(folder, name), "utf8").catch(() => null);
  return source?.replace(/^\/\/ @inline\b/gm, "@inline") ?? null;
}

/** The binary in base 64, for vectors of this many reals. */
async function compile(lanes: number): Promise<string> {
  let binary = "";
  const options = `-O3 --enable simd --runtime stub --noAssert --use abort= --use LANES=${lanes}`;
  const { error, stderr } = await asc.main(
    ["assembly/index.ts", "--baseDir", root, "--outFile", "kernels.wasm", ...options.split(" ")],
    {
      readFile: readSource,
      writeFile: (_, contents) => {
        binary = Buffer.from(contents).toString("base64");
      },
    },
  );
  if (error) throw new Error(`The kernels do not compile:\n${stderr}`);
  return binary;
}

const binaries = { f32: await compile(4), f64: await compile(2) };
await writeFile(
  resolve(root, "src/fft/simd-binaries.generated.ts"),
  `// Made from assembly/ by \`npm run kernels\`. Do not edit.
export const BINARIES: Record<"f32" | "f64", string> = ${JSON.stringify(binaries, null, 2)};
`,
);

/** Compiles `assembly/` for each precision, and embeds the binaries in a TypeScript module. */
import { execFile } from "node:child_process";
import { mkdtemp, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { FIRST_ADDRESS } from "../src/fft/simd-memory.js";

const SOURCES = new URL("../assembly/", import.meta.url);
const OUTPUT = new URL("../src/fft/simd-binaries.generated.ts", import.meta.url);
const COMPILER = createRequire(import.meta.url).resolve("assemblyscript/bin/asc.js");
const OPTIONS =
  "-O3 --converge --enable simd --runtime stub --importMemory --noExportMemory --zeroFilledMemory --noAssert --use abort=";
/** The compiler refuses constants that would reach into the host's blocks. */
const LIMIT = `--lowMemoryLimit ${FIRST_ADDRESS}`;
/**
 * Every page carries the kernels of `index.ts`, so they are made small. Without `LIMIT`, the
 * compiler folds constant offsets into loads and stores, and `beginLayout` makes that check.
 */
const SMALL = "--shrinkLevel 1 --runPasses reorder-globals-always";

/** Decorators on functions are not TypeScript, so the sources keep theirs in comments. */
async function copySources(folder: string): Promise<void> {
  for (const name of await readdir(SOURCES)) {
    const source = await readFile(new URL(name, SOURCES), "utf8");
    await writeFile(join(folder, name), source.replace(/^\/\/ @inline\b/gm, "@inline"));
  }
}

/** The characters that need no escape in a string, apart from `~`: the commonest in minified code first. */
const LETTERS =
  "et,nrsai)(.o= luch:fd{}pm;*[]g+01yv2w>bM?-&#x/zkSF!`3$4A<6|q5PEIOjNB8RDT7HW9CL_ZXVGJUQ%YK'^@";

/**
 * A binary as text, for `compileKernels`. Each byte is one of the letters after up to two of `~`, and
 * the text opens with the spellings of the bytes 0 to 255. The commonest bytes get the commonest
 * letters, so one Huffman code suits both this and the code around it when a page is gzipped.
 */
function spell(binary: Uint8Array): string {
  const counts = new Array<number>(256).fill(0);
  for (const byte of binary) counts[byte]++;
  const ranked = [...counts.keys()].sort((a, b) => counts[b] - counts[a]);
  const spellings = counts.map((count, byte) => {
    // Bytes that never occur share the last spelling.
    const rank = count > 0 ? ranked.indexOf(byte) : 255;
    return "~".repeat(Math.floor(rank / LETTERS.length)) + LETTERS[rank % LETTERS.length];
  });
  return [...spellings, ...Array.from(binary, (byte) => spellings[byte])].join("");
}

/** The binary of an entry file for vectors of this many reals, as a string literal. */
async function compile(folder: string, entry: string, lanes: number, isRelaxed = false) {
  const file = `${entry}-${lanes}-${isRelaxed}.wasm`;
  const relaxed = isRelaxed ? "--use RELAXED=1 --enable relaxed-simd" : "--use RELAXED=0";
  const options = `${OPTIONS} ${entry === "index" ? SMALL : LIMIT}`;
  const command = `${entry}.ts ${options} --use LANES=${lanes} ${relaxed} --outFile ${file}`;
  await promisify(execFile)(process.execPath, [COMPILER, ...command.split(" ")], { cwd: folder });
  return JSON.stringify(spell(await readFile(join(folder, file))));
}

const folder = await mkdtemp(join(tmpdir(), "spectral-ocean-kernels-"));
try {
  await copySources(folder);
  const [f32, relaxed, f64, series, wake, readback] = await Promise.all([
    compile(folder, "index", 4),
    compile(folder, "index", 4, true),
    compile(folder, "index", 2),
    compile(folder, "series", 4),
    compile(folder, "wake", 4),
    compile(folder, "readback", 4),
  ]);
  await writeFile(
    OUTPUT,
    `// Made from assembly/ by \`npm run kernels\`. Do not edit.
export const F32_BINARY: string = ${f32};
export const RELAXED_BINARY: string = ${relaxed};
export const F64_BINARY: string = ${f64};
export const SERIES_BINARY: string = ${series};
export const WAKE_BINARY: string = ${wake};
export const READBACK_BINARY: string = ${readback};
`,
  );
} finally {
  await rm(folder, { recursive: true });
}
